import { Heart, Shield, Sword } from "lucide-preact";
import type { JSX } from "preact";
import type { BoardCard } from "./verbs";
import type { Card } from "./work";

/** A card as printed, or with `now` as it stands on the board. */
export function Face({ card, now }: { card: Card; now?: BoardCard }): JSX.Element {
  const { life, attack, defense } = now ?? card;
  const traits = [card.mage && "mage", card.heal > 0 && `heals ${card.heal}`].filter(Boolean);
  return (
    <span class="face" style={{ "--family": (card.family * 137) % 360 }}>
      <span class="title">
        <b>{card.name}</b>
        {!now && (
          <span class="cost">
            <span class="unseen">cost </span>
            {card.cost}
          </span>
        )}
      </span>
      <small>{[`family ${card.family}`, `stage ${card.stage}`, ...traits].join(" · ")}</small>
      <span class="numbers">
        <span>
          <Sword role="img" aria-label="attack" /> {attack}
        </span>
        <span>
          <Shield role="img" aria-label="defense" /> {defense}
        </span>
        <span>
          <Heart role="img" aria-label="life" /> {life}
        </span>
      </span>
      {now && <span class="health" style={{ "--left": now.life / now.full_life }} />}
    </span>
  );
}
