/** The calls of `modules/feh.rs`. A `file` is a board as JSON text, as the binary reads it. */

import type { Reason, Told } from "../../engine/answers";
import { Engine } from "../../engine/engine";
import type { Move, Team, Tile } from "./work";

/** A unit as it stands, with all that its hero and skills supply. */
export interface UnitView {
  id: string;
  label: string | null;
  team: Team;
  /** `null` once it is defeated, and until it arrives. */
  pos: Tile | null;
  move: string;
  weapon: string;
  hp: number;
  max_hp: number;
  atk: number;
  spd: number;
  def: number;
  res: number;
  cooldown: number | null;
  skills: string[];
  active: boolean;
  acted: boolean;
}

export interface View {
  map: string[];
  turn: number;
  phase: Team;
  units: UnitView[];
}

/** A move in words. */
export interface Option {
  move: Move;
  sentence: string;
}

/** An action, and the board after it. */
export interface Frame extends Option {
  reasons: Reason[];
  view: View;
}

/** The board after the player's moves so far. */
export interface Standing {
  view: View;
  options: Option[];
  played: Option[];
}

export interface ThreatAnswer {
  /** How many enemies can attack each tile, by row. */
  danger: number[][];
}

export interface TurnTelling {
  frames: Frame[];
  /** The board at the start of the player's next turn, as a file. */
  next: string;
  winner: Team | null;
}

export interface SolveAnswer {
  solved: boolean | null;
  turn_limit: number;
  unmodelled: string[];
}

export interface Names {
  heroes: string[];
  weapons: string[];
  assists: string[];
  specials: string[];
  skills: string[];
}

interface Verbs {
  names(call: null): Names;
  maps(call: null): { maps: { id: string; file: string; title?: string; enemies: string[] }[] };
  map(call: { file: string; team: string[] }): unknown;
  read(call: { bytes: number[] }): unknown;
  standing(call: { file: string; moves: Move[] }): Told<ThreatAnswer, Standing>;
  save(call: { file: string; moves: Move[] }): unknown;
  turn(call: {
    file: string;
    request: { moves?: Move[]; explain: boolean };
  }): Told<{ unmodelled: string[] }, TurnTelling>;
  solve(call: {
    file: string;
    effort: number;
    request: { turns?: number; survive: boolean; explain: boolean };
  }): Told<SolveAnswer, Frame[]>;
}

export const engine = new Engine<Verbs>("feh");
