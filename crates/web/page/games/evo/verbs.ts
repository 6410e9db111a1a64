/** The calls of `modules/evo.rs`. A `file` is a card set as text; `null` is the built-in one. */

import type { Interval, Reason, Told } from "../../engine/answers";
import { Engine } from "../../engine/engine";
import type { Action, Card, Work } from "./work";

export interface CheckAnswer {
  cards: Card[];
  families: number;
  faults: { message: string }[];
  skipped_columns?: string[];
}

export interface BoardCard {
  card: Card;
  life: number;
  full_life: number;
  attack: number;
  defense: number;
}

export interface PlayerView {
  life: number;
  spawn_points: number;
  hand_size: number;
  pile_size: number;
  /** The front row, then the back row. */
  board: (BoardCard | null)[];
}

export interface Choice {
  action: Action;
  text: string;
}

export interface LogEntry extends Choice {
  turn: number;
  seat: "A" | "B";
  events: string[];
  explanation?: Reason[];
}

export interface PlayAnswer {
  outcome: { Win: "A" | "B" } | "Draw" | null;
  turn: number;
  own: PlayerView;
  enemy: PlayerView;
  hand: (Card | null)[];
  choices: Choice[];
  hint: { reason: string } | null;
  log: LogEntry[];
}

export interface Share {
  share: number;
  interval: Interval;
}

export interface CardFigures {
  card: string;
  played: number;
  drawn: number;
  win_rate_when_drawn_first: Share | null;
  concern: string | null;
}

export interface Batch {
  games: number;
  win_rate: number;
  interval: Interval;
  first_mover: Share;
  mean_turns: number;
  stalled: Share;
}

export interface Report extends Batch {
  too_strong: string[];
  too_weak: string[];
  lengths: { median: number; usual: [number, number]; games_by_turn: number[] };
  per_card: CardFigures[];
}

export interface SweepAnswer {
  sweep: string;
  rows: (Batch & { value: number | boolean })[];
}

interface Question<Request> {
  file: string | null;
  request: Request & { set: string[] };
}

interface BatchRequest {
  a: string;
  b: string;
  seed: number;
  games: number;
  per_card?: boolean;
}

export interface Options {
  players: string[];
  /** Each parameter with its default; `null` is no limit. */
  parameters: [string, number | boolean | null][];
}

interface Verbs {
  options(call: { file: string | null }): Options;
  read(call: { bytes: number[] }): Told<CheckAnswer, { rules: Work["rules"] | null }>;
  write(call: { file: string | null }): string;
  check(call: Question<object>): CheckAnswer;
  play(
    call: Question<{
      opponent: string;
      seed: number;
      actions: Action[];
      hint: boolean;
      explain: true;
    }>,
  ): PlayAnswer;
  simulate(call: Question<BatchRequest>): Told<Report, { headline: string; svg: string }>;
  sweep(call: Question<BatchRequest> & { sweep: string }): Told<SweepAnswer, { svg: string }>;
}

export const engine = new Engine<Verbs>("evo");
