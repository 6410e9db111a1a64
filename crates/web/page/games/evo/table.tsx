import { Heart, Layers, Lightbulb, SkipForward, Trash2, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { drag } from "../../ui/drag";
import { Face } from "./card";
import type { Choice, PlayAnswer, PlayerView } from "./verbs";
import { type Action, store } from "./work";

function act({ action }: Choice): void {
  store.edit((work) => work.game.actions.push(action));
}

function Standing({ name, view }: { name: string; view: PlayerView }): JSX.Element {
  return (
    <div class="standing">
      <h2>{name}</h2>
      <span>
        <Heart /> <b>{view.life}</b> life
      </span>
      <span>
        <Zap /> <b>{view.spawn_points}</b> {view.spawn_points === 1 ? "point" : "points"}
      </span>
      <span>
        <Layers /> <b>{view.pile_size}</b> left
      </span>
    </div>
  );
}

interface SquaresProps {
  view: PlayerView;
  /** Only the person has this: the play of the chosen card to a square, numbered from 1. */
  playTo?(square: number): Choice | undefined;
}

function Squares({ view: { board }, playTo }: SquaresProps): JSX.Element {
  const width = board.length / 2;
  const squares = board.map((unit, index) => {
    const choice = playTo?.(index + 1);
    const content = unit ? (
      <Face card={unit.card} now={unit} />
    ) : (
      <small>
        {index < width ? "Front" : "Back"} {index + 1}
      </small>
    );
    if (!choice)
      return (
        <div key={index} class="square">
          {content}
        </div>
      );
    return (
      <button
        key={index}
        type="button"
        class="square"
        aria-label={choice.text}
        data-drop={index + 1}
        onClick={() => act(choice)}
      >
        {unit && content}
        <span class="invite">{unit ? "Evolve" : "Play here"}</span>
      </button>
    );
  });
  // The front rows face each other.
  const rows = playTo ? squares : [...squares.slice(width), ...squares.slice(0, width)];
  return (
    <div class="squares" style={{ "--width": width }}>
      {rows}
    </div>
  );
}

export function Table({ game, onHint }: { game: PlayAnswer; onHint(): void }): JSX.Element {
  const [held, hold] = useState<{ slot: number; at: number }>();
  const slot = held?.at === game.log.length ? held.slot : undefined;
  const find = (test: (action: Exclude<Action, string>) => boolean): Choice | undefined =>
    game.choices.find(({ action }) => typeof action !== "string" && test(action));
  const playOf = (slot: number | undefined, square?: number): Choice | undefined =>
    find(
      (it) =>
        "play" in it && it.play.stack[0] === slot && (square ?? it.play.square) === it.play.square,
    );
  const discard = find((it) => "discard" in it && it.discard === slot);
  const end = game.choices.find(({ action }) => action === "spacebar");

  const pickUp = (event: PointerEvent, slot: number): void => {
    hold({ slot, at: game.log.length });
    drag(event, (square) => {
      const choice = square && playOf(slot, Number(square));
      if (choice) act(choice);
    });
  };
  return (
    <>
      <Standing name="The AI" view={game.enemy} />
      <div class="arena">
        <Squares view={game.enemy} />
        <hr />
        <Squares view={game.own} playTo={(square) => playOf(slot, square)} />
      </div>
      <Standing name="You" view={game.own} />
      <ul class="hand" aria-label="Your hand">
        {game.hand.map((card, index) => (
          <li key={index} class="square">
            {card && (
              <button
                type="button"
                aria-pressed={slot === index + 1}
                data-playable={playOf(index + 1) !== undefined}
                onPointerDown={(event) => pickUp(event, index + 1)}
                onClick={() => hold({ slot: index + 1, at: game.log.length })}
              >
                <Face card={card} />
              </button>
            )}
          </li>
        ))}
      </ul>
      <div class="row">
        <p class="prompt quiet" aria-live="polite">
          {end &&
            (slot === undefined
              ? "Choose a card, then its square."
              : playOf(slot)
                ? "Choose its square."
                : "This card cannot be played now.")}
        </p>
        <Button Icon={Lightbulb} label="Hint" disabled={!end} onClick={onHint} />
        <Button
          Icon={Trash2}
          label="Discard"
          disabled={!discard}
          onClick={() => discard && act(discard)}
        />
        <Button
          isPrimary
          Icon={SkipForward}
          label="End turn"
          disabled={!end}
          onClick={() => end && act(end)}
        />
      </div>
    </>
  );
}
