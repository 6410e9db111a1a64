import { ExternalLink, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useAnswer, useSearch } from "../../engine/query";
import { Answered } from "../../ui/answer";
import { Button } from "../../ui/button";
import { Panel } from "../../ui/panel";
import { StepList, Stepper } from "../../ui/stepper";
import { Bot } from "./bot";
import { Review } from "./review";
import { Source } from "./source";
import { Table } from "./table";
import { engine } from "./verbs";
import { show, store } from "./work";

export function Screen(): JSX.Element {
  const { game, line, step: wanted } = store.work;
  const recorded = JSON.stringify(game);
  const shown = JSON.stringify(line?.game ?? game);
  const steps = useAnswer(engine, "steps", { game: shown });
  const review = useSearch(engine, "review", { game: recorded, request: {} });

  const frames = steps.fault ? [] : (steps.answer?.frames ?? []);
  const last = Math.max(frames.length - 1, 0);
  const step = Math.min(wanted, last);
  const frame = frames[step];
  const onStep = (to: number): void => show(to, line);
  const costly = line ? [] : (review.answer?.losses.map((loss) => loss.action) ?? []);
  const link = steps.answer?.link;

  const actions = (
    <>
      {line && <Button Icon={Undo2} label="Back to the game" onClick={() => show(line.from)} />}
      {link && (
        <a class="button" href={link} target="_blank" rel="noreferrer">
          <ExternalLink /> Open on hanab.live
        </a>
      )}
    </>
  );
  return (
    <>
      <Source />
      <div class="columns">
        <Panel
          title={
            line
              ? `A better line from turn ${line.from + 1}`
              : (steps.answer?.variant ?? "The game")
          }
          actions={actions}
        >
          <Stepper step={step} last={last} onStep={onStep} />
          <p class="callout" aria-live="polite">
            {frame?.sentence ?? "The cards are dealt."}
          </p>
          <Answered query={steps}>
            {(answer) => frame && <Table steps={answer} frame={frame} />}
          </Answered>
          <details>
            <summary>All turns</summary>
            <StepList label="Turns" step={step} onStep={onStep}>
              {frames.slice(1).map(({ sentence }, action) => (
                <>
                  {sentence} {costly.includes(action) && <span class="badge">points lost</span>}
                </>
              ))}
            </StepList>
          </details>
        </Panel>
        <div class="stack">
          <Review game={recorded} query={review} />
          {frame && frame.to_move !== null && <Bot game={shown} after={step} />}
        </div>
      </div>
    </>
  );
}
