/** The calls of `modules/hanabi.rs`. A `game` is a hanab.live game as JSON text. */

import type { Reason, Told } from "../../engine/answers";
import { Engine } from "../../engine/engine";
import type { Replay } from "./work";

export interface Card {
  suitIndex: number;
  rank: number;
}

/** The table at the deal, or after an action. Cards go by their index in the deck. */
export interface Frame {
  sentence: string | null;
  touched: number[];
  hands: number[][];
  clued: number[];
  stacks: (number | null)[];
  discards: number[];
  clues: number;
  strikes: number;
  pile: number;
  score: number;
  to_move: number | null;
}

export interface StepsAnswer {
  players: string[];
  variant: string;
  suits: string[];
  top_score: number;
  deck: Card[];
  link: string | null;
  frames: Frame[];
}

export interface Loss {
  action: number;
  best_score: number;
  mistake: boolean;
  cause: string;
  unclued: boolean;
  last_chance_to_clue: number | null;
}

export interface ReviewAnswer {
  score: number;
  winnable: boolean | null;
  lost_at: number | null;
  proved: boolean;
  /** Why the top score is out of reach, at the deal or after `lost_at`. */
  reason?: string;
  /** Of a perfect game, after the action at `lost_at` and after the best one. */
  chances?: { action: number; best: number; exact: boolean };
  best_score: number | null;
  losses: Loss[];
  warnings?: string[];
}

interface Verbs {
  read(call: { bytes: number[] }): Replay;
  steps(call: { game: string }): StepsAnswer;
  review(call: { game: string; request: object }): ReviewAnswer;
  next(call: {
    game: string;
    after: number;
    request: { explain: boolean };
  }): Told<{ explanation?: Reason[] }, string>;
  solve(call: { game: string; after: number; request: { best_score: true } }): { game: Replay };
  play(call: { game: string; after: number; request: object }): Replay;
}

export const engine = new Engine<Verbs>("hanabi");
