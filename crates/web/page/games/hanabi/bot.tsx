import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useJob, useSearch } from "../../engine/query";
import { Answered, Reasons } from "../../ui/answer";
import { Panel } from "../../ui/panel";
import { engine } from "./verbs";
import { replaceGame } from "./work";

/** The bot's move at the step on show, and the game as it would go on. */
export function Bot({ game, after }: { game: string; after: number }): JSX.Element {
  const next = useSearch(engine, "next", { game, after, request: { explain: true } });
  const rest = useJob(engine, "play", { game, after, request: {} });
  useEffect(() => rest.answer && replaceGame(rest.answer, after), [rest.answer, after]);
  return (
    <Panel title="The bot’s move here">
      <Answered query={next}>
        {({ answer, telling }) => (
          <>
            <p class="callout">{telling}</p>
            <small>It sees every hand, but not the order of the pile.</small>
            <Reasons of={answer.explanation} />
          </>
        )}
      </Answered>
      <Answered query={rest} start="Let it play to the end">
        {() => null}
      </Answered>
    </Panel>
  );
}
