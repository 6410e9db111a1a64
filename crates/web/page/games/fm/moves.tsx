import type { JSX } from "preact";
import { capitalised } from "../../ui/format";
import type { Cards } from "./cards";
import type { Move } from "./verbs";
import type { Reference } from "./work";

function deed(move: Move, held: string): string {
  const [zone, target, spell] = [move.zone, move.target, move.spell].map((it) => (it ?? -1) + 1);
  switch (move.action) {
    case "play":
      return `Play ${held} to monster zone ${zone}`;
    case "set":
      return `Set ${held} in spell zone ${zone}`;
    case "activate":
      return `Activate ${held}`;
    case "use":
      return `Use the card in spell zone ${spell}${zone ? ` on monster ${zone}` : ""}`;
    case "attack":
      return `Attack ${target ? `their monster ${target}` : "directly"} with monster ${zone}`;
    case "turn":
      return `Turn monster ${zone} to ${move.stance}`;
  }
}

/** The player's moves, with zones counted from 1 and from the left. */
export function Moves({
  moves,
  hand,
  cards,
}: {
  moves: Move[];
  hand: Reference[];
  cards: Cards;
}): JSX.Element {
  const sentence = (move: Move): string => {
    const held = move.hand?.map((slot) => cards.nameOf(hand[slot] ?? "")).join(" + ") ?? "";
    const manner = [move.face_down && "face-down", move.star && `under ${capitalised(move.star)}`];
    return [deed(move, held), ...manner].filter(Boolean).join(", ");
  };
  return (
    <ol class="lines numbered">
      {moves.map((move, index) => (
        <li key={index}>{sentence(move)}</li>
      ))}
    </ol>
  );
}
