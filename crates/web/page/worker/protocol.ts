/** What the page and a worker say to each other. A worker does one order at a time. */

export type GameId = "mtg" | "fm" | "feh" | "hanabi" | "evo";

/** A file of the user's, with its name after those of the folders that were chosen with it. */
export interface DataFile {
  path: string;
  content: Blob;
}

export type Order =
  { kind: "open"; game: GameId; files: DataFile[] } | { kind: "call"; json: string };

/** The core's `ReadError`. */
export interface Refusal {
  file: string | null;
  place: string;
  message: string;
}

export type Report =
  | { kind: "progress"; share: number }
  | { kind: "done"; json: string }
  | { kind: "refused"; refusal: Refusal }
  | { kind: "crashed"; message: string };
