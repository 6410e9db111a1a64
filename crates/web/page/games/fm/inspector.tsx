import { EyeOff, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Fault } from "../../engine/fault";
import { Button, IconButton } from "../../ui/button";
import { Checkbox, NumberField, Select } from "../../ui/fields";
import { NameField } from "../../ui/name-field";
import { Problem } from "../../ui/problem";
import { type Cards, starsOf } from "./cards";
import { zoneName } from "./field";
import { type Entry, editTable, type Table, type Zone } from "./work";

interface Props {
  table: Table;
  cards: Cards;
  zone: Zone;
  fault: Fault | undefined;
  onClose(): void;
}

/** The fields of the selected zone. */
export function Inspector({ table, cards, zone, fault, onClose }: Props): JSX.Element {
  const { who, row, index } = zone;
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => box.current?.querySelector("input")?.focus(), []);
  const entry = table[who][row][index];
  const stars = starsOf(cards.find(entry?.card));

  const put = (content: Entry | null, field?: string): void =>
    editTable((table) => {
      const zones = table[who][row];
      while (zones.length < index) zones.push(null);
      zones[index] = content;
    }, field);
  const name = async (text: string): Promise<void> =>
    put(text === "" ? null : { ...entry, star: undefined, card: await cards.checked(text) });

  return (
    <fieldset class="inspector" ref={box} aria-label={zoneName(zone)}>
      <div class="panel-head">
        <h2>{zoneName(zone)}</h2>
        {who === "ai" && (
          <Button Icon={EyeOff} label="Unseen card" onClick={() => put({ face_down: true })} />
        )}
        {entry && <Button Icon={Trash2} label="Empty it" onClick={() => put(null)} />}
        <IconButton Icon={X} label="Done" onClick={onClose} />
      </div>
      <div class="fields">
        <NameField
          label="Card"
          placeholder="A name or a number"
          names={cards.names}
          value={entry?.card === undefined ? "" : cards.nameOf(entry.card)}
          onEnter={name}
        />
        {entry && row === "monsters" && (
          <>
            <NumberField
              label="Boost"
              min={-9999}
              step={1}
              value={entry.modifier ?? 0}
              onChange={(modifier) => put({ ...entry, modifier }, zoneName(zone))}
            />
            <Select
              label="Position"
              value={entry.stance ?? "attack"}
              choices={["attack", "defense"]}
              onChange={(stance) => put({ ...entry, stance })}
            />
            {stars[0] && (
              <Select
                label="Guardian star"
                value={entry.star ?? stars[0]}
                choices={stars}
                onChange={(star) => put({ ...entry, star })}
              />
            )}
            {entry.card !== undefined && (
              <Checkbox
                label="Face-down"
                value={entry.face_down}
                onChange={(face_down) => put({ ...entry, face_down })}
              />
            )}
          </>
        )}
      </div>
      <Problem fault={fault?.within(`${who}.${row}[${index}]`)} />
    </fieldset>
  );
}
