import * as v from "valibot";
import lost from "../../../../../fixtures/hanabi-bot/examples/lost.json";
import { Store } from "../../state/store";

/** A game in hanab.live's format, which only the engine looks into. */
const Replay = v.record(v.string(), v.unknown());
export type Replay = v.InferOutput<typeof Replay>;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const Work = v.object({
  game: Replay,
  /** A better line that is on show instead, and how many actions it shares with the game. */
  line: v.optional(v.object({ game: Replay, from: count })),
  /** How many actions have been played on show. */
  step: count,
});
export type Work = v.InferOutput<typeof Work>;

export const store = new Store(Work, { game: lost, step: 0 });

export function replaceGame(game: Replay, step = 0): void {
  store.edit((work) => Object.assign(work, { game, line: undefined, step }));
}

export function show(step: number, line?: Work["line"]): void {
  store.look((work) => Object.assign(work, { step, line }));
}
