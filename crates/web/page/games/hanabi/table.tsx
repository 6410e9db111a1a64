import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { Figures } from "../../ui/answer";
import { lettersOf, paintOf } from "./suits";
import type { Frame, StepsAnswer } from "./verbs";

/** The rank of the card that begins a stack in Up or Down. */
const START = 7;

interface FaceProps {
  suits: string[];
  suit: number;
  /** Absent for a stack that has no card yet. */
  rank?: number;
  isClued?: boolean;
  isTouched?: boolean;
}

/** The suit's letters say what its colour says. */
function Face({ suits, suit, rank, isClued, isTouched }: FaceProps): JSX.Element {
  const figure = rank === START ? "S" : rank;
  const name = [suits[suit], figure ?? "not started", isClued && "(clued)"]
    .filter(Boolean)
    .join(" ");
  return (
    <li
      class="firework"
      style={{ "--paint": paintOf(suits[suit] ?? "") }}
      title={name}
      data-empty={rank === undefined}
      data-clued={isClued}
      data-touched={isTouched}
    >
      <span class="unseen">{name}</span>
      <small aria-hidden="true">{lettersOf(suits, suit)}</small>
      <b aria-hidden="true">{figure}</b>
    </li>
  );
}

export function Table({ steps, frame }: { steps: StepsAnswer; frame: Frame }): JSX.Element {
  const { suits, deck, players } = steps;
  const face = (index: number, isClued?: boolean): JSX.Element => {
    const { suitIndex: suit = 0, rank } = deck[index] ?? {};
    return (
      <Face
        key={index}
        {...{ suits, suit, rank, isClued }}
        isTouched={frame.touched.includes(index)}
      />
    );
  };
  const order = (index: number): number =>
    10 * (deck[index]?.suitIndex ?? 0) + (deck[index]?.rank ?? 0);
  return (
    <>
      <Figures
        of={[
          ["Score", `${frame.score} / ${steps.top_score}`],
          ["Clues", String(frame.clues)],
          ["Strikes", String(frame.strikes)],
          ["In the pile", String(frame.pile)],
        ]}
      />
      <div class="hanabi-table">
        <div class="seats">
          {frame.hands.map((hand, seat) => (
            <div key={seat} class="seat" data-to-move={seat === frame.to_move}>
              <h3>
                {players[seat]}
                {seat === frame.to_move && (
                  <small>
                    <ChevronRight /> to move
                  </small>
                )}
              </h3>
              <ul aria-label={`The hand of ${players[seat]}`}>
                {hand.map((card) => face(card, frame.clued.includes(card)))}
              </ul>
            </div>
          ))}
        </div>
        <div class="piles">
          <h3>Stacks</h3>
          <ul aria-label="Stacks">
            {frame.stacks.map((top, suit) =>
              top === null ? <Face key={suits[suit]} suits={suits} suit={suit} /> : face(top),
            )}
          </ul>
          <h3>Discards</h3>
          <ul class="discards" aria-label="Discards">
            {frame.discards.toSorted((a, b) => order(a) - order(b)).map((index) => face(index))}
          </ul>
        </div>
      </div>
      <small>
        A dot marks a clued card, and a raised card was touched by the last action. The newest card
        is on the left.
      </small>
    </>
  );
}
