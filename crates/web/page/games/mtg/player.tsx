import type { JSX } from "preact";
import { Chips } from "../../ui/chips";
import { NumberField } from "../../ui/fields";
import { NameField } from "../../ui/name-field";
import { keyOf } from "./files";
import { editIfSound, type Table } from "./table";
import { cardName, store, type Who } from "./work";

const LANDS = ["plains", "island", "swamp", "mountain", "forest"];

/** One player's life and lands, and the field that adds their creatures. */
export function Player({ table, who }: { table: Table; who: Who }): JSX.Element {
  const { work, names, fault } = table;
  const [side, key] = [work[who], keyOf(work, who)];
  const others = work.question === "plan" ? "permanents" : key === "defender" && "planeswalkers";
  const whose = who === "you" ? "your" : "their";
  const figure = (name: "life" | "poison", label: string) => (
    <NumberField
      label={label}
      value={side[name] ?? 0}
      fault={fault?.within(`${key}.${name}`)}
      onChange={(value) =>
        store.edit((work) => Object.assign(work[who], { [name]: value }), `${who} ${name}`)
      }
    />
  );
  const addCreature = (card: string): Promise<void> =>
    editIfSound(`${key}.creatures[${side.creatures.length}]`, (work) => {
      work[who].creatures.push({ card });
    });
  const addLand = (land: string): Promise<void> =>
    editIfSound(`${key}.lands`, (work) => work[who].lands.push(land));

  return (
    <fieldset class="player" aria-label={who === "you" ? "You" : "Opponent"}>
      <div class="fields">
        <h2>{who === "you" ? "You" : "Opponent"}</h2>
        {figure("life", "Life")}
        {figure("poison", "Poison")}
        <NameField
          label={`Add to ${whose} creatures`}
          placeholder="3/3 flying, or a card’s name"
          names={names}
          onEnter={addCreature}
        />
        <div class="lands">
          <NameField
            label="Add lands"
            placeholder="2 forest"
            names={LANDS}
            fault={fault?.within(`${key}.lands`)}
            onEnter={addLand}
          />
        </div>
      </div>
      <Chips
        label="Lands"
        names={side.lands}
        onRemove={(index) => store.edit((work) => work[who].lands.splice(index, 1))}
      />
      {others && (
        <Chips
          label="Other permanents"
          names={side[others]?.map(cardName) ?? []}
          onRemove={(index) => store.edit((work) => work[who][others]?.splice(index, 1))}
        />
      )}
    </fieldset>
  );
}
