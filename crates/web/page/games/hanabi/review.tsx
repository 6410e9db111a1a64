import { Eye, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Query, useAnswer, useJob } from "../../engine/query";
import { Answered, Badge, Headline } from "../../ui/answer";
import { Button } from "../../ui/button";
import { counted, percent, words } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Caveats } from "../../ui/problem";
import { engine, type Loss, type ReviewAnswer, type StepsAnswer } from "./verbs";
import { show } from "./work";

/** A player sees no card of their own, so a fault is always the team's. */
const CAUSES: Record<string, string> = {
  luck: "Bad luck: no move was clearly better.",
  misplay: "The team could have avoided this: the card could not be played.",
  every_order: "The team could have avoided this: it costs points whatever the order of the pile.",
  kept_trash: "The team could have avoided this: that hand held a useless card.",
  worse_odds: "The team could have avoided this: another move had better odds.",
};

function summary(
  { score, winnable, best_score, losses, proved }: ReviewAnswer,
  isOver: boolean,
): string {
  const result = `${counted(score, "point")}${isOver ? "" : " so far"}`;
  const deal = winnable ? "a winnable deal" : `a deal that allowed ${best_score}`;
  if (best_score === null) return `${result}; the search could not settle this deal`;
  return `${result} on ${deal}${losses.length === 0 && proved ? ", with nothing given away" : ""}`;
}

function unclued({ last_chance_to_clue: chance }: Loss, { players, frames }: StepsAnswer): string {
  if (chance === null) return "No clue had touched that card, and nobody had a chance to clue it.";
  const name = players[frames[chance]?.to_move ?? 0];
  return `No clue had touched that card. The last chance to clue it was ${name}’s, on turn ${chance + 1}.`;
}

interface LossProps {
  game: string;
  loss: Loss;
  review: ReviewAnswer;
  steps: StepsAnswer;
}

function LostPoints({ game, loss, review, steps }: LossProps): JSX.Element {
  const { action } = loss;
  const line = useJob(engine, "solve", { game, after: action, request: { best_score: true } });
  const follow = (): void =>
    line.answer && show(action + 1, { game: line.answer.game, from: action });
  useEffect(follow, [line.answer]);
  const { reason, chances } = review.lost_at === action ? review : ({} as Partial<ReviewAnswer>);
  return (
    <li class="stack loss">
      <h3>
        Turn {action + 1}: the best score falls to {loss.best_score}
      </h3>
      <p>
        {steps.frames[action + 1]?.sentence}. {loss.unclued && unclued(loss, steps)}
      </p>
      <p>{CAUSES[loss.cause] ?? words(loss.cause)}</p>
      {reason && <small>After it the obstacle is {reason}.</small>}
      {chances && chances.best > chances.action && (
        <small>
          With all hands in sight, it left {chances.exact ? "" : "about "}
          {percent(chances.action)} for a perfect game, and the best move {percent(chances.best)}.
        </small>
      )}
      <div class="row">
        <Button Icon={Eye} label="Show the turn" onClick={() => show(action + 1)} />
        <Answered query={line} start="Better line">
          {() => <Button isPrimary Icon={Play} label="Better line" onClick={follow} />}
        </Answered>
      </div>
    </li>
  );
}

export function Review({ game, query }: { game: string; query: Query<ReviewAnswer> }): JSX.Element {
  const steps = useAnswer(engine, "steps", { game }).answer;
  const proved = query.fault ? undefined : query.answer?.proved;
  const badge = proved !== undefined && (
    <Badge isSure={proved} label={proved ? "Proved" : "Not proved"} />
  );
  return (
    <Panel title="Review" actions={badge}>
      <Answered query={query}>
        {(review) =>
          steps && (
            <>
              <Headline>{summary(review, steps.frames.at(-1)?.to_move === null)}</Headline>
              {review.winnable === false && <p>A perfect game was ruled out by {review.reason}.</p>}
              <ul class="lines">
                {review.losses.map((loss) => (
                  <LostPoints key={loss.action} {...{ game, loss, review, steps }} />
                ))}
              </ul>
              <Caveats title="Read but not used" lines={review.warnings} />
            </>
          )
        }
      </Answered>
    </Panel>
  );
}
