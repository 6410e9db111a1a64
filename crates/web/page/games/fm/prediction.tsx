import type { JSX } from "preact";
import { useAnswer, useSearch } from "../../engine/query";
import { Answered, Badge, Reasons } from "../../ui/answer";
import { capitalised, figure, percent, words } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { type Bar, Bars } from "../../ui/plots";
import type { Cards } from "./cards";
import { forOdds, forTable, knowsHand } from "./files";
import { engine, type PredictAnswer } from "./verbs";
import type { Table } from "./work";

const PLAYS_SHOWN = 6;

function playName(action: string, card: string | null | undefined): string {
  return action === "play" ? (card ?? "") : `${capitalised(words(action))} ${card ?? ""}`;
}

function bar({ action, name, combined, probability }: PredictAnswer["plays"][number]): Bar {
  const how = combined && <span class="rule">combo</span>;
  return {
    name: (
      <>
        {playName(action, name)} {how}
      </>
    ),
    size: probability,
    text: percent(probability),
  };
}

function share(fraction: string): number {
  const [above = 0, below = 1] = fraction.split("/").map(Number);
  return above / below;
}

/** The opponent's next play: exact when its hand is known, and else over the hands it may have. */
export function Prediction({ table, cards }: { table: Table; cards: Cards }): JSX.Element {
  const isExact = knowsHand(table);
  const odds = useAnswer(
    engine,
    "odds",
    isExact ? { file: JSON.stringify(forOdds(table)), request: { explain: true } } : undefined,
  );
  const guess = useSearch(
    engine,
    "predict",
    isExact ? undefined : { file: JSON.stringify(forTable(table)), request: {} },
  );
  return (
    <Panel title="Their likely play" actions={isExact && <Badge isSure label="Exact" />}>
      <Answered query={odds}>
        {(answer) => (
          <>
            <Bars
              label="Plays"
              whole={1}
              bars={answer.plays.map(({ probability, action, name, hand = [] }) => ({
                name: (
                  <>
                    {playName(action, name)}
                    <small>
                      {hand.length > 1 &&
                        hand.map((slot) => cards.nameOf(table.ai.hand[slot] ?? "")).join(" + ")}
                    </small>
                  </>
                ),
                size: share(probability),
                text: percent(share(probability)),
              }))}
            />
            <Reasons of={answer.explanation} />
          </>
        )}
      </Answered>
      <Answered query={guess}>
        {({ plays, attack, samples, conditions }) => (
          <>
            <Bars label="Plays" bars={plays.slice(0, PLAYS_SHOWN).map(bar)} />
            <details>
              <summary>How strong it will be</summary>
              <Bars
                label="Attack"
                whole={1}
                bars={attack.at_least.map((it) => ({
                  name: `${it.attack} ATK or more`,
                  size: it.probability,
                  text: percent(it.probability),
                }))}
              />
              <small>
                Over {figure(samples)} deals, given {conditions}.
              </small>
            </details>
          </>
        )}
      </Answered>
    </Panel>
  );
}
