import * as v from "valibot";
import deck from "../../../../../fixtures/fm-hand-ai/examples/deck.txt";
import { Store } from "../../state/store";

/** A card or an opponent, by number or by name. */
const Reference = v.union([v.number(), v.string()]);
export type Reference = v.InferOutput<typeof Reference>;

/** What lies in a zone. Without a card it is one of the AI's that has not been seen. */
const Entry = v.looseObject({
  card: v.optional(Reference),
  modifier: v.optional(v.number()),
  face_down: v.optional(v.boolean()),
  stance: v.optional(v.string()),
  star: v.optional(v.string()),
});
export type Entry = v.InferOutput<typeof Entry>;

const Row = v.optional(
  v.array(
    v.nullable(
      v.union([
        v.pipe(
          Reference,
          v.transform((card): Entry => ({ card })),
        ),
        Entry,
      ]),
    ),
  ),
  () => [],
);

const Side = v.looseObject({
  lp: v.optional(v.number()),
  turn: v.optional(v.number()),
  hand: v.optional(v.array(Reference), () => []),
  seen: v.optional(v.array(Reference)),
  monsters: Row,
  spells: Row,
});

/** A position file. Keys that have no field are kept. */
export const Table = v.looseObject({
  opponent: v.optional(v.union([Reference, v.record(v.string(), v.unknown())]), 1),
  terrain: v.optional(v.string()),
  ai: v.optional(Side, {}),
  player: v.optional(Side, {}),
});
export type Table = v.InferOutput<typeof Table>;

/** The file of `rank`. */
export const Tally = v.record(v.string(), v.union([v.number(), v.string()]));

const Work = v.object({
  tab: v.picklist(["table", "drops", "deck"]),
  table: Table,
  drops: v.object({ opponent: v.string(), pool: v.string(), card: v.string() }),
  tally: Tally,
  deck: v.string(),
  games: v.number(),
});
export type Work = v.InferOutput<typeof Work>;

export type Who = "ai" | "player";

export interface Zone {
  who: Who;
  row: "monsters" | "spells";
  index: number;
}

// By number, so that the example is still a table under the real game's data.
export const store = new Store(Work, {
  tab: "table",
  table: {
    opponent: 7,
    terrain: "normal",
    ai: { turn: 2, hand: [], monsters: [{ card: 115 }], spells: [] },
    player: { hand: [101, 102, 106, 107, 301], monsters: [{ card: 103 }], spells: [] },
  },
  drops: { opponent: "7", pool: "", card: "" },
  tally: { turns: 6, effective_attacks: 4, fusions: 3, equips: 1, cards_used: 14, lp: 6500 },
  deck,
  games: 1000,
});

export function editTable(change: (table: Table) => void, field?: string): void {
  store.edit((work) => change(work.table), field);
}
