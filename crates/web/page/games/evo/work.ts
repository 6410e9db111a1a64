import * as v from "valibot";
import { Store } from "../../state/store";

const Card = v.object({
  name: v.string(),
  family: v.number(),
  stage: v.number(),
  rank: v.string(),
  cost: v.number(),
  life: v.number(),
  attack: v.number(),
  defense: v.number(),
  mage: v.boolean(),
  heal: v.number(),
  rear_only: v.boolean(),
  no_assassin: v.boolean(),
  always_build: v.boolean(),
  copies: v.optional(v.number()),
});
export type Card = v.InferOutput<typeof Card>;

const Action = v.union([
  v.literal("spacebar"),
  v.object({ discard: v.number() }),
  v.object({ play: v.object({ stack: v.array(v.number()), square: v.number() }) }),
]);
export type Action = v.InferOutput<typeof Action>;

const Work = v.object({
  tab: v.picklist(["play", "cards", "balance"]),
  /** Absent for the built-in set. */
  cards: v.optional(v.array(Card)),
  /** Those of an opened position, if it had its own. */
  rules: v.optional(v.record(v.string(), v.unknown())),
  /** The columns of an opened sheet that meant nothing to the game. */
  skipped: v.optional(v.array(v.string())),
  settings: v.record(v.string(), v.union([v.number(), v.boolean()])),
  game: v.object({ opponent: v.string(), seed: v.number(), actions: v.array(Action) }),
  batch: v.object({ a: v.string(), b: v.string(), seed: v.number(), games: v.number() }),
  sweep: v.object({ parameter: v.string(), values: v.string() }),
});
export type Work = v.InferOutput<typeof Work>;

export const store = new Store(Work, {
  tab: "play",
  settings: {},
  game: { opponent: "tuned", seed: 0, actions: [] },
  batch: { a: "tuned", b: "tuned", seed: 0, games: 4000 },
  sweep: { parameter: "income", values: "1,2,3,4,5,6" },
});

/** Changes the cards, the rules or the opponent, after which the moves so far mean nothing. */
export function redesign(change: (work: Work) => void, field?: string): void {
  store.edit((work) => {
    change(work);
    work.game.actions = [];
  }, field);
}

export function fileOf({ cards, rules }: Work): string | null {
  if (!cards) return null;
  return JSON.stringify(rules ? { cards, rules } : cards);
}

/** The card set, and a request with the parameters that were changed. */
export function question<Request>(
  work: Work,
  request: Request,
): { file: string | null; request: Request & { set: string[] } } {
  const set = Object.entries(work.settings).map(([name, value]) => `${name}=${value}`);
  return { file: fileOf(work), request: { ...request, set } };
}
