/** The calls of `modules/mtg.rs`. A `file` is JSON text, as the binary reads it. */

import type { Reason } from "../../engine/answers";
import { Engine } from "../../engine/engine";

/** A creature as the engine understands it, before any bonuses. */
export interface Face {
  name?: string | null;
  power: number;
  toughness: number;
  keywords?: string[];
  colors?: string[];
}

/** A creature by its position, a planeswalker or battle by its, or words such as `token`. */
export type Party = string | { attacker: number } | { blocker: number } | { permanent: number };

export interface Trigger {
  source: Party;
  mode?: number | null;
  targets: Party[];
}

export interface Ignored {
  card: string;
  text: string;
}

export interface Outcome {
  dead_attackers: number[];
  dead_blockers: number[];
  attacker_life: number;
  defender_life: number;
  defender_poison: number;
}

export interface Fight {
  attacker: number;
  blockers: number[];
}

export interface Combat {
  score: number;
  lethal: boolean;
  outcome: Outcome;
  fights: Fight[];
  triggers?: Trigger[];
}

interface Searched {
  exact: boolean;
  ignored?: Ignored[];
  explanation?: Reason[];
}

export interface CombatAnswer extends Combat, Searched {
  attacked_permanents?: { attacker: number; permanent: number }[];
  counter_attack?: Omit<Combat, "lethal"> | null;
}

export type ResolveAnswer =
  ({ legal: true; ignored?: Ignored[] } & Combat) | { legal: false; reason: string };

export interface PlanAnswer extends Searched {
  score: number;
  lethal: boolean;
  steps: { step: string; text: string }[];
}

interface Question {
  file: string;
  request: { explain?: boolean };
}

interface Verbs {
  names(call: null): string[];
  read(call: { bytes: number[] }): unknown;
  check(call: { file: string }): null;
  faces(call: { creatures: string[] }): (Face | null)[];
  block(call: Question): CombatAnswer;
  attack(call: Question): CombatAnswer;
  resolve(call: { file: string }): ResolveAnswer;
  plan(call: Question): PlanAnswer;
}

export const engine = new Engine<Verbs>("mtg");
