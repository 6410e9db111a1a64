import { useMemo } from "preact/hooks";
import { useAnswer } from "../../engine/query";
import { type Card, engine } from "./verbs";
import type { Reference } from "./work";

/** The data's cards and opponents, for drawing and completing. */
export interface Cards {
  names: string[];
  opponents: [number: string, name: string][];
  startingTerrain(opponent: number): string | undefined;
  find(card: Reference | undefined): Card | undefined;
  /** Its name, or else what was given. */
  nameOf(card: Reference): string;
  /** The name of the card that was typed. It throws the engine's fault, with the nearest names. */
  checked(text: string): Promise<string>;
}

export function useCards(): Cards {
  const catalogue = useAnswer(engine, "catalogue", null).answer;
  return useMemo(() => {
    const { cards = [], opponents = [] } = catalogue ?? {};
    const byKey = new Map(
      cards.flatMap((it) => [[String(it.id), it] as const, [it.name.toLowerCase(), it]]),
    );
    const find = (card: Reference | undefined): Card | undefined =>
      byKey.get(String(card).toLowerCase());
    return {
      names: cards.map((card) => card.name),
      opponents: opponents.map(([id, name]) => [String(id), name]),
      startingTerrain: (opponent) => opponents.find(([id]) => id === opponent)?.[2],
      find,
      nameOf: (card) => find(card)?.name ?? String(card),
      checked: (card) => engine.ask("name", { card }),
    };
  }, [catalogue]);
}

export function starsOf(card: Card | undefined): string[] {
  return card?.stars.filter((star) => star !== null) ?? [];
}
