import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { Fault } from "../../engine/fault";
import { useAnswer } from "../../engine/query";
import { Answered } from "../../ui/answer";
import { Button, IconButton } from "../../ui/button";
import { Checkbox, NumberField, Select, TextField } from "../../ui/fields";
import { capitalised, counted, words } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Caveats, Problem } from "../../ui/problem";
import { engine, type Options } from "./verbs";
import { type Card, question, redesign, type Work } from "./work";

const RANKS = ["private", "corporal", "sergeant", "captain"];
const FIGURES = ["family", "stage", "cost", "life", "attack", "defense", "heal"] as const;
const FLAGS = ["mage", "rear_only", "no_assassin", "always_build"] as const;
const HEADINGS = ["name", "rank", ...FIGURES, "copies", ...FLAGS];

type Edit = (change: (cards: Card[]) => void, field?: string) => void;

function Row(props: { card: Card; index: number; fault?: Fault; edit: Edit }): JSX.Element {
  const { card, index, fault, edit } = props;
  const cell = <Key extends keyof Card>(key: Key) => ({
    label: `${capitalised(words(key))} of card ${index + 1}`,
    hidesLabel: true,
    value: card[key],
    onChange: (value: Card[Key]) =>
      edit((cards) => cards.splice(index, 1, { ...card, [key]: value }), `${index} ${key}`),
  });
  return (
    <>
      <tr data-faulty={fault !== undefined}>
        <td>
          <TextField {...cell("name")} />
        </td>
        <td>
          <Select {...cell("rank")} choices={RANKS} />
        </td>
        {FIGURES.map((key) => (
          <td key={key}>
            <NumberField {...cell(key)} />
          </td>
        ))}
        <td>
          <NumberField
            {...cell("copies")}
            placeholder="–"
            onClear={() => cell("copies").onChange(undefined)}
          />
        </td>
        {FLAGS.map((key) => (
          <td key={key}>
            <Checkbox {...cell(key)} />
          </td>
        ))}
        <td>
          <IconButton
            Icon={Trash2}
            label={`Remove ${card.name}`}
            onClick={() => edit((cards) => cards.splice(index, 1))}
          />
        </td>
      </tr>
      {fault && (
        <tr>
          <td colSpan={HEADINGS.length}>
            <Problem
              fault={new Fault(fault.message, capitalised(words(fault.place.split(".")[1] ?? "")))}
              withPlace
            />
          </td>
        </tr>
      )}
    </>
  );
}

function Rules(props: {
  work: Work;
  parameters: Options["parameters"];
  fault?: Fault;
}): JSX.Element {
  const field = ([name, usual]: Options["parameters"][number]): JSX.Element => {
    const label = capitalised(words(name).replace(".", ": "));
    const value = props.work.settings[name];
    const set = (value: number | boolean): void =>
      redesign((work) => Object.assign(work.settings, { [name]: value }), name);
    if (typeof usual === "boolean")
      return <Checkbox key={name} label={label} value={Boolean(value ?? usual)} onChange={set} />;
    return (
      <NumberField
        key={name}
        label={label}
        value={value === undefined ? undefined : Number(value)}
        placeholder={String(usual ?? "none")}
        fault={props.fault?.within(name) ?? props.fault?.within(`rules.${name}`)}
        onChange={set}
        onClear={() => redesign((work) => delete work.settings[name], name)}
      />
    );
  };
  return (
    <Panel title="Rules">
      <div class="parameters">{props.parameters.map(field)}</div>
    </Panel>
  );
}

function newCard(cards: Card[]): Card {
  const family = Math.max(0, ...cards.map((card) => card.family)) + 1;
  const figures = { family, stage: 1, cost: 3, life: 8, attack: 3, defense: 0, heal: 0 };
  const flags = { mage: false, rear_only: false, no_assassin: false, always_build: false };
  return { name: `New card ${family}`, rank: "private", ...figures, ...flags };
}

export function Sheet({
  work,
  parameters,
}: {
  work: Work;
  parameters: Options["parameters"];
}): JSX.Element {
  const check = useAnswer(engine, "check", question(work, {}));
  const builtIn = useAnswer(engine, "check", { file: null, request: { set: [] } });
  const cards = work.cards ?? builtIn.answer?.cards ?? [];
  const isPlaced = check.fault?.place.startsWith("cards[");
  const edit: Edit = (change, field) =>
    redesign((work) => {
      work.cards ??= structuredClone(cards);
      change(work.cards);
    }, field);
  return (
    <>
      <Panel
        title="Cards"
        actions={
          <Button
            Icon={Plus}
            label="Add a card"
            onClick={() => edit((cards) => cards.unshift(newCard(cards)))}
          />
        }
      >
        <Answered query={isPlaced ? { ...check, fault: undefined } : check}>
          {({ cards, families, faults }) => (
            <>
              <p class="quiet">
                {counted(cards.length, "card")} in {counted(families, "family", "families")}. Edit
                them here, or drop your own sheet (CSV) on the page.
              </p>
              <Caveats title="Probably not meant" lines={faults.map((fault) => fault.message)} />
              <Caveats
                title="Columns that were skipped"
                lines={work.skipped && [work.skipped.join(", ")]}
              />
            </>
          )}
        </Answered>
        <div class="scrolls sheet">
          <table class="table">
            <thead>
              <tr>
                {HEADINGS.map((heading) => (
                  <th key={heading} scope="col">
                    {capitalised(words(heading))}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {cards.map((card, index) => (
                <Row
                  key={index}
                  {...{ card, index, edit }}
                  fault={check.fault?.within(`cards[${index}]`)}
                />
              ))}
            </tbody>
          </table>
        </div>
      </Panel>
      <Rules work={work} parameters={parameters} fault={check.fault} />
    </>
  );
}
