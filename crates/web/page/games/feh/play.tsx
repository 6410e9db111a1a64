import { Check, SkipForward, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/query";
import { Answered, Figures, Headline } from "../../ui/answer";
import { Button } from "../../ui/button";
import { Panel } from "../../ui/panel";
import { Caveats, Problem } from "../../ui/problem";
import { Grid, type Mark } from "./grid";
import { StoryControls, StoryText, useStory } from "./story";
import { describe } from "./token";
import { engine, type Option, type UnitView } from "./verbs";
import { isSame, phaseOf, replaceBoard, store, type Tile, type Work } from "./work";

function Sheet({ unit }: { unit: UnitView }): JSX.Element {
  const charge = unit.cooldown !== null && `special in ${unit.cooldown}`;
  return (
    <div class="stack unit-sheet">
      <b>{describe(unit)}</b>
      <Figures
        of={(["atk", "spd", "def", "res"] as const).map((stat) => [
          stat.toUpperCase(),
          String(unit[stat]),
        ])}
      />
      <small>{[...unit.skills, charge].filter(Boolean).join(" · ")}</small>
    </div>
  );
}

export function Play({ work: { board, moves } }: { work: Work }): JSX.Element {
  const file = JSON.stringify(board);
  const isPlayers = phaseOf(board) === "player";
  const standing = useAnswer(engine, "standing", { file, moves });
  const turn = useAnswer(engine, "turn", {
    file,
    request: { moves: isPlayers ? moves : undefined, explain: true },
  });
  const now = standing.fault ? undefined : standing.answer?.telling;
  const story = useStory(now?.view, turn.fault ? undefined : turn.answer?.telling.frames);
  const [picked, setPicked] = useState<{ of: typeof now; id: string; aim?: Tile }>();

  const units = story.view?.units ?? [];
  const selection = picked?.of === now ? picked : undefined;
  const unit = units.find(({ id }) => id === selection?.id);
  const optionsOf = (id: string | undefined): Option[] =>
    story.step > 0 ? [] : (now?.options.filter(({ move }) => move.unit === id) ?? []);
  const targetOf = ({ move }: Option) =>
    move.block ?? units.find(({ id }) => id === move.target)?.pos;
  const optionsAt = (id: string | undefined, tile: Tile): Option[] =>
    optionsOf(id).filter(
      (option) => isSame(option.move.to, tile) || isSame(targetOf(option), tile),
    );

  const play = ({ move }: Option): void => store.edit((work) => work.moves.push(move));
  const send = (id: string, aim: Tile): void => {
    const [only, another] = optionsAt(id, aim);
    if (only && !another && !targetOf(only)) play(only);
    else setPicked({ of: now, id, aim });
  };
  const pick = (tile: Tile): void => {
    const there = units.find(({ pos }) => isSame(pos, tile));
    if (unit && optionsAt(unit.id, tile).length > 0 && !isSame(selection?.aim, tile))
      send(unit.id, tile);
    else setPicked(there && { of: now, id: there.id });
  };
  const markOf = (tile: Tile): Mark | undefined => {
    if (isSame(unit?.pos, tile) || isSame(selection?.aim, tile)) return "selected";
    const options = optionsAt(unit?.id, tile);
    if (options.some((option) => isSame(targetOf(option), tile))) return "target";
    return options.length > 0 ? "reachable" : undefined;
  };
  const offers = selection?.aim ? optionsAt(selection.id, selection.aim) : [];

  return (
    <>
      <section class="panel" aria-label="The board">
        <Problem fault={standing.fault} withPlace />
        <Grid
          map={story.view?.map ?? board.map}
          units={units}
          danger={story.step === 0 ? standing.answer?.answer.danger : undefined}
          trail={story.trail}
          markOf={markOf}
          onPick={pick}
          canDrag={({ id }) => optionsOf(id).length > 0}
          onDrag={({ id }, to) => send(id, to)}
        />
        {offers.length > 0 && (
          <fieldset class="inspector offers" aria-label="What to do there">
            {offers.map((option, index) => (
              <Button
                key={index}
                isPrimary
                Icon={Check}
                label={option.sentence}
                onClick={() => play(option)}
              />
            ))}
          </fieldset>
        )}
        <StoryControls story={story} invitation="Step through the enemy phase." />
        <small>
          Yours are round, the enemy’s square. Hatched tiles are in danger, from so many enemies.
        </small>
      </section>
      <div class="stack">
        <Panel
          title={`Turn ${now?.view.turn ?? 1}: ${isPlayers ? "your moves" : "the enemy is to move"}`}
          actions={
            moves.length > 0 && (
              <Button
                Icon={Undo2}
                label="Take back"
                onClick={() => store.edit((work) => work.moves.pop())}
              />
            )
          }
        >
          {moves.length === 0 && (
            <p class="quiet">
              {isPlayers
                ? "Drag one of your units, or choose it and then a tile or a target."
                : "Choose a unit to see its figures."}
            </p>
          )}
          {moves.length > 0 && (
            <ol class="lines numbered">
              {now?.played.map(({ sentence }, index) => (
                <li key={index}>{sentence}</li>
              ))}
            </ol>
          )}
          {unit && <Sheet unit={unit} />}
        </Panel>
        <Panel title="The enemy phase">
          <Answered query={turn}>
            {({ answer, telling: { frames, next, winner } }) => (
              <>
                {winner && (
                  <Headline>
                    {winner === "player" ? "You win" : "As things stand, the enemy wins"}
                  </Headline>
                )}
                {frames.length === 0 && !winner && <p>No enemy acts.</p>}
                <StoryText label="The enemy’s actions" story={story} />
                <Caveats title="Not modelled" lines={answer.unmodelled} />
                <div class="row">
                  {!winner && (
                    <Button
                      isPrimary
                      Icon={SkipForward}
                      label="Go on to the next turn"
                      onClick={() => replaceBoard(JSON.parse(next))}
                    />
                  )}
                </div>
              </>
            )}
          </Answered>
        </Panel>
      </div>
    </>
  );
}
