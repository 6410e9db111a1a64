import type { JSX } from "preact";
import { type Query, useAnswer } from "../../engine/query";
import { Answered, Figures, Headline } from "../../ui/answer";
import { NumberField, TextField } from "../../ui/fields";
import { counted, percent, range } from "../../ui/format";
import { NameField } from "../../ui/name-field";
import { Panel } from "../../ui/panel";
import { Bars } from "../../ui/plots";
import { Caveats, Problem } from "../../ui/problem";
import type { Cards } from "./cards";
import { Opponent } from "./opponent";
import { type DuelAnswer, engine } from "./verbs";
import { store, type Work } from "./work";

export function Deck({
  work,
  cards,
  duels,
}: {
  work: Work;
  cards: Cards;
  duels: Query<DuelAnswer>;
}): JSX.Element {
  const { fault } = useAnswer(engine, "deck", { deck: work.deck });
  const set = (change: Partial<Work>, field?: string): void =>
    store.edit((work) => Object.assign(work, change), field);
  const add = async (text: string): Promise<void> =>
    set({ deck: `${work.deck.trimEnd()}\n${await cards.checked(text)}\n`.trimStart() });
  return (
    <>
      <Panel title="Your deck">
        <NameField
          label="Add a card"
          placeholder="A name or a number"
          names={cards.names}
          onEnter={add}
        />
        <Problem fault={fault} withPlace />
        <TextField
          label="Forty cards, as “3 Name” or one a line"
          rows={18}
          value={work.deck}
          onChange={(deck) => set({ deck }, "deck")}
        />
      </Panel>
      <Panel title="Duels">
        <div class="fields">
          <Opponent cards={cards} />
          <NumberField
            label="Duels"
            min={1}
            value={work.games}
            onChange={(games) => set({ games }, "games")}
          />
        </div>
        <Answered query={duels} start="Run the duels">
          {({ games, win_rate, interval, turns, ranks, warnings }) => (
            <>
              <Headline>
                The deck wins {percent(win_rate)} of {counted(games, "duel")}
              </Headline>
              <Figures
                of={[
                  ["95% interval", range(interval)],
                  ["Mean length", `${turns.mean.toFixed(1)} turns`],
                ]}
              />
              <small>Played by our fast player, which sees only what a person sees.</small>
              <Caveats title="About this deck" lines={warnings} />
              <h3>Duels won at each rank</h3>
              <Bars
                label="Ranks"
                bars={Object.entries(ranks).map(([name, wins]) => ({
                  name,
                  size: wins,
                  text: percent(wins / games),
                }))}
              />
            </>
          )}
        </Answered>
      </Panel>
    </>
  );
}
