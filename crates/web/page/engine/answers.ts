/** The parts of answers that all games share. */

export interface Reason {
  rule: string;
  text: string;
  chosen?: string;
  runner_up?: string;
  values?: [string, string];
}

/** An answer exactly as the binary's `--json` has it, beside what only its text shows. */
export interface Told<Answer, Telling> {
  answer: Answer;
  telling: Telling;
}

/** A 95% interval. */
export type Interval = [number, number];
