import * as v from "valibot";
import puzzle from "../../../../../fixtures/feh-turn-ai/examples/puzzle.json";
import { shaped } from "../../state/files";
import { Store } from "../../state/store";

/** Column and row, from the top left. */
const Tile = v.tuple([v.number(), v.number()]);
export type Tile = v.InferOutput<typeof Tile>;

const Team = v.pipe(v.string(), v.toLowerCase(), v.picklist(["player", "enemy"]));
export type Team = v.InferOutput<typeof Team>;

/** A name, or a whole definition. */
const Skill = v.union([v.string(), v.looseObject({ name: v.string() })]);
export type Skill = v.InferOutput<typeof Skill>;

const figure = v.nullish(v.number());
const word = v.nullish(v.string());

const Unit = v.looseObject({
  team: Team,
  pos: Tile,
  ...{ label: word, hero: word, move: word, weapon: word, asset: word, flaw: word, refine: word },
  ...{ hp: figure, max_hp: figure, atk: figure, spd: figure, def: figure, res: figure },
  ...{ cooldown: figure, merges: figure, dragonflowers: figure },
  weapon_skill: v.nullish(Skill),
  assist: v.nullish(Skill),
  special: v.nullish(Skill),
  skills: v.optional(v.array(Skill)),
  active: v.nullish(v.boolean()),
});
export type Unit = v.InferOutput<typeof Unit>;

/** A board file. Keys that have no field are kept. */
const Board = v.looseObject({
  map: v.pipe(v.array(v.pipe(v.string(), v.maxLength(32))), v.maxLength(32)),
  units: v.array(Unit),
  phase: v.nullish(Team),
  last_turn: figure,
  start_of_turn: v.optional(v.boolean()),
});
export type Board = v.InferOutput<typeof Board>;

const Move = v.object({
  unit: v.string(),
  action: v.string(),
  to: v.nullish(Tile),
  target: v.optional(v.string()),
  block: v.optional(Tile),
});
export type Move = v.InferOutput<typeof Move>;

const Work = v.object({
  tab: v.picklist(["play", "solve", "edit"]),
  board: Board,
  /** The player's moves in this turn. */
  moves: v.array(Move),
  goal: v.object({ turns: v.optional(v.number()), survive: v.boolean(), effort: v.number() }),
});
export type Work = v.InferOutput<typeof Work>;

export const store = new Store(Work, {
  tab: "play",
  board: v.parse(Board, puzzle),
  moves: [],
  goal: { survive: false, effort: 1 },
});

/** Changes the board, after which the moves so far mean nothing. */
export function editBoard(change: (board: Board) => void, field?: string): void {
  store.edit((work) => {
    change(work.board);
    work.moves = [];
  }, field);
}

export function replaceBoard(file: unknown): void {
  store.edit((work) => Object.assign(work, { board: shaped(Board, file), moves: [] }));
}

/** A board that does not say whose turn it is counts as the enemy's, as in the binary's `turn`. */
export function phaseOf(board: Board): Team {
  return board.phase ?? "enemy";
}

export function isSame(a: Tile | null | undefined, b: Tile | null | undefined): boolean {
  return Boolean(a && b && a[0] === b[0] && a[1] === b[1]);
}
