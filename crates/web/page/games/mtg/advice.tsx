/** The answers, in words and figures. Scores are the attacker's in an answer, and yours here. */

import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Fault } from "../../engine/fault";
import type { Query } from "../../engine/query";
import { Answered, Badge, Figures, Headline, Reasons } from "../../ui/answer";
import { Button } from "../../ui/button";
import { counted, figure, signed } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Caveats, Problem } from "../../ui/problem";
import { Choices } from "./choices";
import { nameOf, type Table } from "./table";
import type { Combat, CombatAnswer, Fight, Ignored, PlanAnswer, ResolveAnswer } from "./verbs";
import { attackerOf, otherThan, store, type Who } from "./work";

/** The score of a won game. */
const WIN = 1_000_000;

function yours(score: number, attacker: Who): number {
  return attacker === "you" ? score : 0 - score;
}

function ending(yourScore: number): string | undefined {
  if (Math.abs(yourScore) < WIN) return undefined;
  return yourScore > 0 ? "You win the game" : "You lose the game";
}

function headline({ fights, score }: Combat, attacker: Who): string {
  const [verb, count] =
    attacker === "you"
      ? ["Attack", fights.length]
      : ["Block", fights.flatMap((it) => it.blockers).length];
  const play =
    count === 0 ? `Do not ${verb.toLowerCase()}` : `${verb} with ${counted(count, "creature")}`;
  return [play, ending(yours(score, attacker))?.toLowerCase()].filter(Boolean).join(": ");
}

function Proof({ query }: { query: Query<CombatAnswer | PlanAnswer> }): JSX.Element | null {
  const answer = query.fault ? undefined : query.answer;
  if (!answer) return null;
  if (!answer.exact) return <Badge isSure={false} label="Not proved best" />;
  if (answer.ignored?.length) return <Badge isSure={false} label="Best of what is modelled" />;
  return <Badge isSure label="Proved best" />;
}

function LeftOut({ ignored }: { ignored: Ignored[] | undefined }): JSX.Element {
  return <Caveats title="Ignored" lines={ignored?.map(({ card, text }) => `${card}: ${text}`)} />;
}

function Result({
  combat: { outcome, score },
  attacker,
}: {
  combat: Combat;
  attacker: Who;
}): JSX.Element {
  const after = (who: Who): [string, string, string] => {
    const [life, dead] =
      who === attacker
        ? [outcome.attacker_life, outcome.dead_attackers]
        : [outcome.defender_life, outcome.dead_blockers];
    const before = store.work[who].life;
    const poison =
      who !== attacker && outcome.defender_poison > 0 ? `, ${outcome.defender_poison} poison` : "";
    return [
      who === "you" ? "Your life" : "Their life",
      life === before ? figure(life) : `${figure(before)} → ${figure(life)}`,
      `${counted(dead.length, "creature")} lost${poison}`,
    ];
  };
  const worth = yours(score, attacker);
  const result = ending(worth) ? (worth > 0 ? "Win" : "Loss") : signed(worth);
  return <Figures of={[after("you"), after("opponent"), ["Score", result, "for you"]]} />;
}

function Fights({ table, fights, by }: { table: Table; fights: Fight[]; by: Who }): JSX.Element {
  const gang = (blockers: number[]): string =>
    blockers.map((index) => nameOf(table, { who: otherThan(by), index })).join(" and ");
  return (
    <ul class="lines">
      {fights.map(({ attacker, blockers }) => (
        <li key={attacker}>
          <b>{nameOf(table, { who: by, index: attacker })}</b>{" "}
          {blockers.length > 0 ? `is blocked by ${gang(blockers)}` : "is not blocked"}
        </li>
      ))}
    </ul>
  );
}

export function CombatAdvice(props: { query: Query<CombatAnswer>; table: Table }): JSX.Element {
  const { query, table } = props;
  const by = attackerOf(table.work);
  return (
    <Panel title={by === "you" ? "Best attack" : "Best block"} actions={<Proof query={query} />}>
      <Answered query={query}>
        {(answer) => (
          <>
            <Headline>{headline(answer, by)}</Headline>
            <Result combat={answer} attacker={by} />
            {by === "opponent" && table.work.triesBlock && (
              <Fights table={table} fights={answer.fights} by={by} />
            )}
            {answer.counter_attack && (
              <>
                <h3>The counter-attack</h3>
                <Fights table={table} fights={answer.counter_attack.fights} by={otherThan(by)} />
              </>
            )}
            <Choices table={table} answer={answer} />
            <LeftOut ignored={answer.ignored} />
            <Reasons
              of={answer.explanation}
              title={by === "you" ? "Why" : "Why, in the attacker’s scores"}
              isOpen
            />
          </>
        )}
      </Answered>
    </Panel>
  );
}

function comparison(own: Combat, best: CombatAnswer | undefined): string {
  if (own.lethal)
    return best?.lethal
      ? "You lose the game, as with the best block"
      : "You lose the game with this block";
  // With a counter-attack, the best block's score is of two combats and this one's of one.
  if (!best || best.counter_attack !== undefined) return "In this combat alone";
  if (own.score === best.score) return "As good as the best block";
  if (own.score < best.score) return "Better than the block that was found";
  return `${counted(own.score - best.score, "point")} worse than the best block`;
}

export function OwnBlock(props: {
  query: Query<ResolveAnswer>;
  best: CombatAnswer | undefined;
}): JSX.Element {
  const giveUp = (): void =>
    store.edit((work) => {
      work.triesBlock = false;
    });
  return (
    <Panel
      title="Your block"
      actions={<Button Icon={Undo2} label="Show the best" onClick={giveUp} />}
    >
      <Answered query={props.query}>
        {(own) =>
          own.legal ? (
            <>
              <Headline>{comparison(own, props.best)}</Headline>
              <Result combat={own} attacker="opponent" />
            </>
          ) : (
            <Problem fault={new Fault(`Not legal: ${own.reason}`)} />
          )
        }
      </Answered>
    </Panel>
  );
}

export function PlanAdvice({ query }: { query: Query<PlanAnswer> }): JSX.Element {
  return (
    <Panel title="Plan" actions={<Proof query={query} />}>
      <Answered query={query}>
        {(answer) => (
          <>
            <Headline>{ending(answer.score) ?? `Score ${signed(answer.score)} for you`}</Headline>
            <ol class="lines numbered">
              {answer.steps.map(({ text }, index) => (
                <li key={index}>{text}</li>
              ))}
            </ol>
            {answer.steps.length === 0 && <p>Nothing more happens this round.</p>}
            <LeftOut ignored={answer.ignored} />
            <Reasons of={answer.explanation} />
          </>
        )}
      </Answered>
    </Panel>
  );
}
