/** The table, which is the same for all three questions. Keys that have no field are kept. */

import * as v from "valibot";
import { Store } from "../../state/store";

const position = v.pipe(v.number(), v.integer(), v.minValue(0));

/** One copy of a card. */
export const Entry = v.looseObject({
  card: v.optional(v.string()),
  name: v.optional(v.string()),
  power: v.optional(v.number()),
  toughness: v.optional(v.number()),
  damage: v.optional(v.number()),
  tapped: v.optional(v.boolean()),
  summoning_sick: v.optional(v.boolean()),
  attacking: v.optional(v.union([v.boolean(), v.object({ permanent: position })])),
  blocking: v.optional(position),
});
export type Entry = v.InferOutput<typeof Entry>;

export const Side = v.looseObject({
  life: v.optional(v.number(), 20),
  poison: v.optional(v.number()),
  lands: v.optional(v.array(v.string()), () => []),
  creatures: v.optional(v.array(Entry), () => []),
  hand: v.optional(v.array(Entry), () => []),
  /** A position's artifacts, enchantments and the like. */
  permanents: v.optional(v.array(Entry)),
  /** What a board calls the defender's `permanents`. */
  planeswalkers: v.optional(v.array(Entry)),
});
export type Side = v.InferOutput<typeof Side>;

export const Work = v.object({
  question: v.picklist(["block", "attack", "plan"]),
  you: Side,
  opponent: Side,
  /** The block on show is the user's, in the `blocking` of their creatures. */
  triesBlock: v.boolean(),
  /** The other keys of a board file. */
  board: v.looseObject({
    objective: v.optional(v.looseObject({ kind: v.optional(v.string()) })),
    cannot_block: v.optional(v.array(v.object({ attacker: position, blocker: position }))),
  }),
  /** The other keys of a position file. */
  position: v.looseObject({
    phase: v.optional(v.string()),
    land_played: v.optional(v.boolean()),
  }),
});
export type Work = v.InferOutput<typeof Work>;

export type Who = "you" | "opponent";

/** A creature on the table. */
export interface Spot {
  who: Who;
  index: number;
}

const cards = (...names: string[]): Entry[] => names.map((card) => ({ card }));

export const store = new Store(Work, {
  question: "block",
  you: {
    life: 7,
    lands: ["2 mountain", "2 forest"],
    creatures: cards("Root Boar", "Fern Cub", "Bough Weaver", "1/1 deathtouch"),
    hand: cards("Mountain", "Cinder Dart", "Sudden Bulk"),
  },
  opponent: {
    life: 9,
    lands: [],
    creatures: cards("Old Tusker", "Ash Drake", "Kiln Guard", "3/2 menace"),
    hand: [],
  },
  triesBlock: false,
  board: {},
  position: {},
});

export function cardName({ name, card }: Entry): string {
  return name ?? card ?? "Unnamed";
}

export function attackerOf({ question }: Work): Who {
  return question === "block" ? "opponent" : "you";
}

export function otherThan(who: Who): Who {
  return who === "you" ? "opponent" : "you";
}

/** Takes a creature off the table, and renumbers whatever refers to those after it. */
export function removeCreature(work: Work, { who, index }: Spot): void {
  const renumbered = (old: number): number => (old > index ? old - 1 : old);
  work[who].creatures.splice(index, 1);
  for (const other of work[otherThan(who)].creatures) {
    if (other.blocking === index) delete other.blocking;
    else if (other.blocking !== undefined) other.blocking = renumbered(other.blocking);
  }
  const role = who === attackerOf(work) ? "attacker" : "blocker";
  work.board.cannot_block &&= work.board.cannot_block
    .filter((pair) => pair[role] !== index)
    .map((pair) => ({ ...pair, [role]: renumbered(pair[role]) }));
}
