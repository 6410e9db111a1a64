import { Copy, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../ui/button";
import { Checkbox, NumberField, Select } from "../../ui/fields";
import { Problem } from "../../ui/problem";
import { keyOf } from "./files";
import { nameOf, reblock, type Table } from "./table";
import { type Entry, removeCreature, store } from "./work";

function Blocks({ table, blocker }: { table: Table; blocker: number }): JSX.Element {
  const blocked = table.fights.find((fight) => fight.blockers.includes(blocker));
  const attackers = table.fights.map(({ attacker }, place): [string, string] => [
    String(attacker),
    `${place + 1}. ${nameOf(table, { who: "opponent", index: attacker })}`,
  ]);
  return (
    <Select
      label="Blocks"
      value={String(blocked?.attacker ?? "")}
      choices={[["", "Nothing"], ...attackers]}
      onChange={(choice) => reblock(table, blocker, choice === "" ? undefined : Number(choice))}
    />
  );
}

/** The fields of the selected creature. */
export function Inspector({ table }: { table: Table }): JSX.Element | null {
  const { work, selected } = table;
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => selected && box.current?.focus(), [selected]);
  const entry = selected && work[selected.who].creatures[selected.index];
  if (!selected || !entry) return null;

  const { who, index } = selected;
  const face = table.faceOf(selected);
  const set = <Key extends keyof Entry>(key: Key, value: Entry[Key]): void =>
    store.edit((work) => {
      const edited = work[who].creatures[index];
      if (edited && value !== undefined) edited[key] = value;
      else delete edited?.[key];
    }, `${who} ${index} ${key}`);
  const figure = (key: "power" | "toughness" | "damage", label: string, usual: unknown) => (
    <NumberField
      label={label}
      value={entry[key]}
      placeholder={String(usual ?? "")}
      onChange={(value) => set(key, value)}
      onClear={() => set(key, undefined)}
    />
  );
  const flag = (key: "tapped" | "summoning_sick", label: string) => (
    <Checkbox label={label} value={entry[key]} onChange={(on) => set(key, on || undefined)} />
  );
  const isAttacked =
    work.question === "block" || (work.question === "plan" && work.position.phase === "attacked");
  const remove = (): void => {
    store.edit((work) => removeCreature(work, selected));
    table.select(undefined);
  };
  const copy = (): void => store.edit((work) => work[who].creatures.push({ ...entry }));

  return (
    <fieldset class="inspector" ref={box} tabIndex={-1} aria-label="Selected creature">
      <div class="panel-head">
        <h2>{nameOf(table, selected)}</h2>
        <Button Icon={Copy} label="Add another" onClick={copy} />
        <Button Icon={Trash2} label="Remove" onClick={remove} />
        <IconButton Icon={X} label="Done" onClick={() => table.select(undefined)} />
      </div>
      <div class="fields">
        {work.question === "block" && who === "you" && <Blocks table={table} blocker={index} />}
        {figure("power", "Power", face?.power)}
        {figure("toughness", "Toughness", face?.toughness)}
        {figure("damage", "Damage", 0)}
        {isAttacked && who === "opponent" && (
          <Checkbox
            label="Attacking"
            value={entry.attacking !== false}
            onChange={(on) => set("attacking", on)}
          />
        )}
        {flag("tapped", "Tapped")}
        {flag("summoning_sick", "Summoning sick")}
      </div>
      <Problem fault={table.fault?.within(`${keyOf(work, who)}.creatures[${index}]`)} />
    </fieldset>
  );
}
