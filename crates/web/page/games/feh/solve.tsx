import type { JSX } from "preact";
import type { Told } from "../../engine/answers";
import { type Query, useAnswer } from "../../engine/query";
import { Answered, Headline } from "../../ui/answer";
import { NumberField, Select } from "../../ui/fields";
import { counted } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Caveats } from "../../ui/problem";
import { Grid } from "./grid";
import { StoryControls, StoryText, useStory } from "./story";
import { engine, type Frame, type SolveAnswer } from "./verbs";
import { store, type Work } from "./work";

/** Multiples of the binary's default budget. */
const EFFORTS = [
  ["1", "Usual"],
  ["10", "10 times as long"],
  ["1000000", "Until I stop it"],
] as const;

function verdict({ solved, turn_limit, unmodelled }: SolveAnswer, survives: boolean): string {
  const aim = `${survives ? "live through" : "win within"} ${counted(turn_limit, "turn")} with nobody lost`;
  const reservation = unmodelled.length > 0 ? ", as far as it is modelled" : "";
  if (solved === null) return `Undecided: the search found no moves that ${aim}`;
  return solved ? `Solved${reservation}: these moves ${aim}` : `No solution: no moves ${aim}`;
}

interface Props {
  work: Work;
  query: Query<Told<SolveAnswer, Frame[]>>;
}

export function Solve({ work: { board, goal, moves }, query }: Props): JSX.Element {
  // The solver takes a board that does not say whose turn it is as the player's.
  const file = JSON.stringify({ phase: "player", ...board });
  const start = useAnswer(engine, "standing", { file, moves: [] }).answer;
  const story = useStory(start?.telling.view, query.answer?.telling);
  const aim = (change: Partial<Work["goal"]>): void =>
    store.edit((work) => Object.assign(work.goal, change), "goal");
  return (
    <>
      <section class="panel" aria-label="The board">
        <Grid
          map={story.view?.map ?? board.map}
          units={story.view?.units ?? []}
          trail={story.trail}
        />
        <StoryControls story={story} invitation="Step through the solution." />
      </section>
      <Panel title="Solution">
        <div class="fields">
          <Select
            label="Goal"
            value={goal.survive ? "survive" : "win"}
            choices={[
              ["win", "Defeat every enemy"],
              ["survive", "Lose nobody"],
            ]}
            onChange={(choice) => aim({ survive: choice === "survive" })}
          />
          <NumberField
            label="Turns"
            min={1}
            placeholder="auto"
            value={goal.turns}
            onChange={(turns) => aim({ turns })}
            onClear={() => aim({ turns: undefined })}
          />
          <Select
            label="Search"
            value={String(goal.effort)}
            choices={EFFORTS}
            onChange={(effort) => aim({ effort: Number(effort) })}
          />
        </div>
        {moves.length > 0 && (
          <p class="quiet">It starts from the beginning of this turn, without your moves.</p>
        )}
        <Answered query={query} start="Solve it">
          {({ answer }) => (
            <>
              <Headline>{verdict(answer, goal.survive)}</Headline>
              <Caveats title="Not modelled" lines={answer.unmodelled} />
              <StoryText label="The solution" story={story} />
            </>
          )}
        </Answered>
      </Panel>
    </>
  );
}
