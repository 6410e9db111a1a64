/** What the player should do. */

import type { JSX } from "preact";
import { type Query, useJob } from "../../engine/query";
import { Answered, Headline } from "../../ui/answer";
import { percent, range, signed } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Caveats } from "../../ui/problem";
import type { Cards } from "./cards";
import { forTable } from "./files";
import { Moves } from "./moves";
import { type BestAnswer, engine, type Fusion } from "./verbs";
import type { Table } from "./work";

const FUSIONS_SHOWN = 5;

interface Props {
  query: Query<BestAnswer>;
  table: Table;
  cards: Cards;
  /** The fusion whose cards are numbered in the hand. */
  shown: number;
  onShow(index: number): void;
}

export function Fusions({ query, table: { player }, cards, shown, onShow }: Props): JSX.Element {
  const recipe = ({ hand, zone }: Fusion): string => {
    const base = player.monsters[zone]?.card;
    const held = hand.map((index) => cards.nameOf(player.hand[index] ?? ""));
    if (base === undefined && held.length === 1) return "straight from your hand";
    return held.join(" + ") + (base === undefined ? "" : `, on ${cards.nameOf(base)}`);
  };
  const row = (fusion: Fusion, index: number): JSX.Element => (
    <li key={index}>
      <button type="button" aria-pressed={index === shown} onClick={() => onShow(index)}>
        <span class="grow">
          <b>{fusion.name}</b> {fusion.modifier !== 0 && signed(fusion.modifier)}
          <small>{recipe(fusion)}</small>
        </span>
        <span class="stats">
          {fusion.stats.attack}
          <small>/{fusion.stats.defense}</small>
        </span>
      </button>
    </li>
  );
  return (
    <Panel title="Your best monsters">
      <Answered query={query}>
        {({ monsters, lethal, warnings }) => (
          <>
            {lethal !== null && <Headline>You can win this turn</Headline>}
            {lethal !== null && <Moves moves={lethal} hand={player.hand} cards={cards} />}
            <Caveats title="Mind" lines={warnings} />
            {monsters.length === 0 && <p class="quiet">This hand makes no monster.</p>}
            <ul class="fusions">{monsters.map(row).slice(0, FUSIONS_SHOWN)}</ul>
            {monsters.length > FUSIONS_SHOWN && (
              <details>
                <summary>{monsters.length - FUSIONS_SHOWN} more</summary>
                <ul class="fusions">{monsters.map(row).slice(FUSIONS_SHOWN)}</ul>
              </details>
            )}
          </>
        )}
      </Answered>
    </Panel>
  );
}

export function Advice({
  table,
  cards,
  deck,
}: {
  table: Table;
  cards: Cards;
  deck: string;
}): JSX.Element {
  const query = useJob(engine, "best", {
    file: JSON.stringify(forTable(table)),
    deck,
    request: {},
  });
  return (
    <Panel title="Your whole turn">
      <p class="quiet">
        The moves with the best chance of winning the duel, with the deck under “Try a deck”.
      </p>
      <Answered query={query} start="Advise me">
        {({ advice, warnings }) => (
          <>
            {advice && (
              <Headline>
                Wins {percent(advice.win_rate)} <small>({range(advice.interval)})</small>
              </Headline>
            )}
            <Moves moves={advice?.moves ?? []} hand={table.player.hand} cards={cards} />
            <Caveats title="Mind" lines={warnings} />
          </>
        )}
      </Answered>
    </Panel>
  );
}
