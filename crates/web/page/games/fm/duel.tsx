import { Eraser } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Fault } from "../../engine/fault";
import { useAnswer } from "../../engine/query";
import { Button } from "../../ui/button";
import { Chips } from "../../ui/chips";
import { NumberField, Select } from "../../ui/fields";
import { NameField } from "../../ui/name-field";
import { Advice, Fusions } from "./advice";
import type { Cards } from "./cards";
import { Field, Hand, zoneName } from "./field";
import { forTable } from "./files";
import { Inspector } from "./inspector";
import { Opponent } from "./opponent";
import { Prediction } from "./prediction";
import { engine } from "./verbs";
import { editTable, type Who, type Work, type Zone } from "./work";

const TERRAINS = [
  ["", "Not given"],
  "normal",
  "forest",
  "wasteland",
  "mountain",
  "sogen",
  "umi",
  "yami",
] as const;
const HAND_SIZE = 5;

function clear(): void {
  editTable((table) => {
    const side = () => ({ hand: [], monsters: [], spells: [] });
    Object.assign(table, { ai: side(), player: side(), history: undefined });
  });
}

/** One turn of a duel: the table, and what both sides should and will do on it. */
export function Duel({ work: { table, deck }, cards }: { work: Work; cards: Cards }): JSX.Element {
  const [zone, select] = useState<Zone>();
  const [picked, pick] = useState({ file: "", index: 0 });
  const file = JSON.stringify(forTable(table));
  const best = useAnswer(engine, "best", { file, request: {} });
  const { fault } = best;
  const shown = picked.file === file ? picked.index : 0;
  const order = fault ? [] : (best.answer?.monsters[shown]?.hand ?? []);

  const figure = (who: Who, key: "lp" | "turn", label: string, placeholder: string) => {
    const set = (value?: number): void =>
      editTable((table) => Object.assign(table[who], { [key]: value }), label);
    return (
      <NumberField
        {...{ label, placeholder }}
        value={table[who][key]}
        fault={fault?.within(`${who}.${key}`)}
        onChange={set}
        onClear={set}
      />
    );
  };
  const adder = (who: Who, key: "hand" | "seen", label: string) => {
    const add = async (text: string): Promise<void> => {
      if (who === "player" && table.player.hand.length >= HAND_SIZE)
        throw new Fault("Your hand is full; remove a card first.");
      const card = await cards.checked(text);
      editTable((table) =>
        Object.assign(table[who], { [key]: [...(table[who][key] ?? []), card] }),
      );
    };
    return (
      <NameField
        label={label}
        placeholder="A name or a number"
        names={cards.names}
        fault={fault?.within(`${who}.${key}`)}
        onEnter={add}
      />
    );
  };
  const known = (key: "hand" | "seen", label: string) => (
    <Chips
      label={label}
      names={table.ai[key]?.map(cards.nameOf) ?? []}
      onRemove={(index) => editTable((table) => table.ai[key]?.splice(index, 1))}
    />
  );

  return (
    <>
      <section class="panel" aria-label="The table">
        <div class="fields">
          <Opponent cards={cards} fault={fault} />
          <Select
            label="Terrain"
            value={table.terrain ?? ""}
            choices={TERRAINS}
            onChange={(terrain) =>
              editTable((table) => Object.assign(table, { terrain: terrain || undefined }))
            }
          />
          {figure("ai", "lp", "Their LP", "8000")}
          {figure("ai", "turn", "Their next turn", "–")}
          {figure("player", "lp", "Your LP", "8000")}
          <Button Icon={Eraser} label="Clear" onClick={clear} />
        </div>
        <Field {...{ table, cards, fault, select }} selected={zone} />
        {zone && (
          <Inspector
            key={zoneName(zone)}
            {...{ table, cards, zone, fault }}
            onClose={() => select(undefined)}
          />
        )}
        {adder("player", "hand", "Add to your hand")}
        <Hand table={table} cards={cards} order={order} />
        <details open={table.ai.hand.length > 0 || Boolean(table.ai.seen?.length)}>
          <summary>What you know of their cards</summary>
          <div class="stack">
            {adder("ai", "seen", "Add a card that they have played")}
            {known("seen", "Played")}
            {adder("ai", "hand", "Add to their hand, if you can see it")}
            {known("hand", "Their hand")}
          </div>
        </details>
      </section>
      <div class="stack">
        <Fusions
          {...{ table, cards, shown }}
          query={best}
          onShow={(index) => pick({ file, index })}
        />
        <Prediction table={table} cards={cards} />
      </div>
      <Advice {...{ table, cards, deck }} />
    </>
  );
}
