import { Shuffle } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/query";
import { Answered, Headline, Reasons } from "../../ui/answer";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { capitalised } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Table } from "./table";
import { engine, type LogEntry, type PlayAnswer } from "./verbs";
import { question, redesign, type Work } from "./work";

/** Older moves are left out, since a game has hundreds. */
const MOVES_SHOWN = 40;

function standing({ outcome, turn }: PlayAnswer): string {
  if (outcome === null) return `Turn ${turn}: your move`;
  if (outcome === "Draw") return "A draw";
  return outcome.Win === "A" ? `You win in turn ${turn}` : `The AI wins in turn ${turn}`;
}

function Move({ entry }: { entry: LogEntry }): JSX.Element {
  const reasons = entry.explanation ?? [];
  return (
    <li>
      <b>{entry.seat === "A" ? "You" : "AI"}:</b>{" "}
      {entry.action === "spacebar" ? "End the turn" : entry.text}
      {entry.events.map((event, index) => (
        <small key={index}>{capitalised(event)}</small>
      ))}
      {/* The sentence that sums them up comes last. */}
      <Reasons of={[...reasons.slice(-1), ...reasons.slice(0, -1)]} />
    </li>
  );
}

export function Play({ work, players }: { work: Work; players: string[] }): JSX.Element {
  const [hinted, setHinted] = useState<Work>();
  const query = useAnswer(
    engine,
    "play",
    question(work, { ...work.game, hint: hinted === work, explain: true as const }),
  );
  const game = query.fault ? undefined : query.answer;
  const set = (change: Partial<Work["game"]>): void =>
    redesign((work) => Object.assign(work.game, change));
  return (
    <div class="columns">
      <section class="panel" aria-label="The table">
        <Answered query={query}>
          {(game) => <Table game={game} onHint={() => setHinted(work)} />}
        </Answered>
      </section>
      <Panel title="The game">
        <div class="fields">
          <Select
            label="Opponent"
            value={work.game.opponent}
            choices={players}
            onChange={(opponent) => set({ opponent })}
          />
          <Button
            Icon={Shuffle}
            label="New game"
            onClick={() => set({ seed: work.game.seed + 1 })}
          />
        </div>
        {game && <Headline>{standing(game)}</Headline>}
        {game?.hint && <p class="callout">Hint: {game.hint.reason}</p>}
        {game?.log.length === 0 && (
          <p class="quiet">The moves will be listed here, with the AI’s reasons.</p>
        )}
        {game && game.log.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
          <ol class="lines log scrolls" aria-label="Moves, the latest first" tabIndex={0}>
            {game.log
              .map((entry, index) => <Move key={index} entry={entry} />)
              .slice(-MOVES_SHOWN)
              .reverse()}
          </ol>
        )}
      </Panel>
    </div>
  );
}
