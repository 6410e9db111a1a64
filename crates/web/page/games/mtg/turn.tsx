/** The parts of the table that belong to one question only. */

import type { JSX } from "preact";
import { Chips } from "../../ui/chips";
import { Checkbox, Select } from "../../ui/fields";
import { NameField } from "../../ui/name-field";
import { editIfSound, type Table } from "./table";
import { cardName, store, type Work } from "./work";

const PHASES = [
  ["before_combat", "My turn, before combat"],
  ["after_combat", "My turn, after combat"],
  ["attacked", "I am being attacked"],
] as const;

export function Hand({ table: { work, names, fault } }: { table: Table }): JSX.Element {
  const { hand } = work.you;
  return (
    <>
      <NameField
        label="Add to your hand"
        placeholder="A card’s name"
        names={names}
        fault={fault?.within("you.hand")}
        onEnter={(card) =>
          editIfSound(`you.hand[${hand.length}]`, (work) => work.you.hand.push({ card }))
        }
      />
      <Chips
        label="Your hand"
        names={hand.map(cardName)}
        onRemove={(index) => store.edit((work) => work.you.hand.splice(index, 1))}
      />
    </>
  );
}

export function TurnOptions({ work: { question, board, position } }: { work: Work }): JSX.Element {
  if (question !== "plan") {
    const weigh = (on: boolean): void =>
      store.edit(({ board }) => {
        board.objective = { ...board.objective, kind: on ? "round" : "material" };
      });
    return (
      <Checkbox
        label="Weigh the counter-attack too"
        value={board.objective?.kind === "round"}
        onChange={weigh}
      />
    );
  }
  const set = (change: Work["position"]): void =>
    store.edit((work) => Object.assign(work.position, change));
  return (
    <div class="fields">
      <Select
        label="When"
        value={position.phase ?? "before_combat"}
        choices={PHASES}
        onChange={(phase) => set({ phase })}
      />
      <Checkbox
        label="I have played this turn’s land"
        value={position.land_played}
        onChange={(land_played) => set({ land_played })}
      />
    </div>
  );
}
