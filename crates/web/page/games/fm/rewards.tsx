import { Gift } from "lucide-preact";
import type { JSX } from "preact";
import { useAnswer } from "../../engine/query";
import { Answered, Figures } from "../../ui/answer";
import { Button } from "../../ui/button";
import { NumberField, Select } from "../../ui/fields";
import { capitalised, figure, words } from "../../ui/format";
import { NameField } from "../../ui/name-field";
import { Panel } from "../../ui/panel";
import type { Cards } from "./cards";
import { engine } from "./verbs";
import { store, type Work } from "./work";

const POOLS: [string, string][] = [
  ["", "Any rank"],
  ["SAPow", "S/A POW"],
  ["BCD", "B/C/D"],
  ["SATec", "S/A TEC"],
];

/** A pool's weights add up to this. */
const WHOLE_POOL = 2048;

/** The keys of `rank`'s file, with what each is when left out. */
const COUNTERS = {
  turns: 0,
  effective_attacks: 0,
  defensive_wins: 0,
  face_down_plays: 0,
  fusions: 0,
  equips: 0,
  pure_magic: 0,
  traps_triggered: 0,
  cards_used: 5,
  lp: 8000,
};

function look(change: Partial<Work["drops"]>): void {
  store.edit((work) => Object.assign(work.drops, change));
}

export function Drops({ work, cards }: { work: Work; cards: Cards }): JSX.Element {
  const { opponent, pool, card } = work.drops;
  const request = {
    opponent: opponent || undefined,
    rank: pool || undefined,
    card: card || undefined,
  };
  const query = useAnswer(engine, "drops", opponent || card ? { request } : undefined);
  const pools = new Map(POOLS);
  const find = async (text: string): Promise<void> => {
    if (text === "") look({ card: "" });
    else look({ card: await cards.checked(text), opponent: "" });
  };
  return (
    <Panel title="Drops">
      <div class="fields">
        <Select
          label="Dropped by"
          value={opponent}
          choices={[["", "Anyone"], ...cards.opponents]}
          onChange={(opponent) => look({ opponent })}
        />
        <Select label="For rank" value={pool} choices={POOLS} onChange={(pool) => look({ pool })} />
        <NameField
          label="Card"
          placeholder="Any card"
          names={cards.names}
          value={card}
          onEnter={find}
        />
      </div>
      {query.status === "idle" && <p class="quiet">Choose an opponent or a card.</p>}
      <Answered query={query}>
        {({ drops }) =>
          drops.length === 0 ? (
            <p class="quiet">No such drop.</p>
          ) : (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
            <div class="scrolls drops" tabIndex={0}>
              <table class="table">
                <thead>
                  <tr>
                    <th scope="col">Card</th>
                    <th scope="col">Opponent</th>
                    <th scope="col">Rank</th>
                    <th scope="col" class="number">
                      In {WHOLE_POOL}
                    </th>
                    <th scope="col" class="number">
                      Chance
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {drops.map((drop, index) => (
                    <tr key={index}>
                      <th scope="row">
                        <b>{drop.name}</b>
                      </th>
                      <td>{drop.opponent_name}</td>
                      <td class="pool">{pools.get(drop.pool)}</td>
                      <td class="number">{drop.weight}</td>
                      <td class="number">{((100 * drop.weight) / WHOLE_POOL).toFixed(2)}%</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Answered>
    </Panel>
  );
}

export function Rank({ work: { tally } }: { work: Work }): JSX.Element {
  const query = useAnswer(engine, "rank", { file: JSON.stringify(tally), request: {} });
  const set = (key: string, value: number | string): void =>
    store.edit((work) => Object.assign(work.tally, { [key]: value }), key);
  return (
    <Panel title="Rank of a duel">
      <div class="counters">
        {Object.entries(COUNTERS).map(([key, usual]) => (
          <NumberField
            key={key}
            label={key === "lp" ? "Your LP" : capitalised(words(key))}
            value={Number(tally[key] ?? usual)}
            fault={query.fault?.within(key)}
            onChange={(value) => set(key, value)}
          />
        ))}
        <Select
          label="Won by"
          value={String(tally.ending ?? "life_points")}
          choices={["life_points", "deck_out", "exodia"]}
          onChange={(ending) => set("ending", ending)}
        />
      </div>
      <Answered query={query}>
        {({ rank, score, starchips, pool }) => (
          <>
            <Figures
              of={[
                ["Rank", rank],
                ["Score", figure(score)],
                ["Starchips", figure(starchips)],
              ]}
            />
            <Button Icon={Gift} label="Show this rank’s drops" onClick={() => look({ pool })} />
          </>
        )}
      </Answered>
    </Panel>
  );
}
