/** The calls of `modules/fm.rs`. A `file` or a `deck` is text, as the binary reads it. */

import type { Interval, Reason } from "../../engine/answers";
import { Engine } from "../../engine/engine";

export interface Stats {
  attack: number;
  defense: number;
}

export interface Card {
  id: number;
  name: string;
  kind: string;
  stats: Stats;
  /** The primary one first. A spell has none. */
  stars: (string | null)[];
}

export interface Catalogue {
  cards: Card[];
  opponents: [number: number, name: string, terrain: string][];
}

/** A monster that one play can bring to the field, and the cards of the hand that make it. */
export interface Fusion {
  hand: number[];
  zone: number;
  name: string;
  modifier: number;
  stats: Stats;
}

/** One of the player's moves. Zones and places in the hand count from 0. */
export interface Move {
  action: "play" | "set" | "activate" | "use" | "attack" | "turn";
  hand?: number[];
  zone?: number | null;
  spell?: number;
  target?: number | null;
  star?: string | null;
  stance?: string;
  face_down?: boolean;
}

export interface BestAnswer {
  monsters: Fusion[];
  lethal: Move[] | null;
  advice?: { moves: Move[]; win_rate: number; interval: Interval };
  warnings: string[];
}

export interface PredictAnswer {
  samples: number;
  conditions: string;
  plays: { action: string; name: string | null; combined: boolean; probability: number }[];
  attack: { mean: number; at_least: { attack: number; probability: number }[] };
}

export interface OddsAnswer {
  /** A probability is a fraction, such as `7/10`. */
  plays: { probability: string; action: string; hand?: number[]; name?: string }[];
  explanation?: Reason[];
}

export interface Drop {
  opponent_name: string;
  pool: string;
  card: number;
  name: string;
  weight: number;
}

export interface RankAnswer {
  score: number;
  rank: string;
  starchips: number;
  pool: string;
}

export interface DuelAnswer {
  games: number;
  win_rate: number;
  interval: Interval;
  turns: { mean: number };
  ranks: Record<string, number>;
  warnings: string[];
}

interface Verbs {
  catalogue(call: null): Catalogue;
  name(call: { card: string }): string;
  read(call: { bytes: number[] }): { table: unknown } | { rank: unknown } | { deck: string };
  best(call: { file: string; deck?: string; request: object }): BestAnswer;
  predict(call: { file: string; request: object }): PredictAnswer;
  odds(call: { file: string; request: { explain: boolean } }): OddsAnswer;
  drops(call: { request: { opponent?: string; rank?: string; card?: string } }): { drops: Drop[] };
  rank(call: { file: string; request: object }): RankAnswer;
  deck(call: { deck: string }): null;
  duel(call: { deck: string; request: { opponent: string; games: number } }): DuelAnswer;
}

export const engine = new Engine<Verbs>("fm");
