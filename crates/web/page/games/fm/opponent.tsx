import type { JSX } from "preact";
import type { Fault } from "../../engine/fault";
import { Select } from "../../ui/fields";
import type { Cards } from "./cards";
import { editTable, store } from "./work";

export function Opponent({ cards, fault }: { cards: Cards; fault?: Fault }): JSX.Element {
  const { opponent } = store.work.table;
  const given = typeof opponent === "object" ? "As in the file" : String(opponent);
  const choose = (opponent: number): void =>
    editTable((table) =>
      Object.assign(table, { opponent, terrain: cards.startingTerrain(opponent) }),
    );
  return (
    <Select
      label="Opponent"
      value={cards.opponents.find(([, name]) => name === given)?.[0] ?? given}
      choices={cards.opponents}
      fault={fault?.within("opponent")}
      onChange={(number) => choose(Number(number))}
    />
  );
}
