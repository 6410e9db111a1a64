/** Each verb that the page shares with a binary, on the example files. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { example } from "../places";
import type { Case } from "./session";

/** A batch or a solver would take every core, and the page has one. */
const ONE_THREAD = ["--threads", "1"];

function text(path: string): string {
  return readFileSync(path, "utf8");
}

const explain = true;

function mtg(verb: string, name: string, cards = "cards.json"): Case {
  const [file, data] = [example("mtg-combat", name), example("mtg-combat", cards)];
  const call = { [verb]: { file: text(file), request: { explain } } };
  const options = verb === "resolve" ? [] : ["--explain"];
  return { game: "mtg", data, call, command: [verb, file, "--cards", data, ...options] };
}

const mod = example("fm-hand-ai", "demo-mod");
const deck = example("fm-hand-ai", "deck.txt");

function fm(verb: string, call: object, options: string[]): Case {
  return {
    game: "fm",
    data: mod,
    call: { [verb]: call },
    command: [verb, ...options, "--cards", mod],
  };
}

function fmFile(verb: string, name: string, more: object = {}, options: string[] = []): Case {
  const file = example("fm-hand-ai", name);
  return fm(verb, { file: text(file), request: {}, ...more }, [file, ...options]);
}

function duels(games: number): Case {
  const options = ["--opponent", "7", "--deck", deck, "--games", `${games}`, ...ONE_THREAD];
  return fm("duel", { deck: text(deck), request: { opponent: "7", games } }, options);
}

function feh(verb: string, name: string, request: object = {}, options: string[] = []): Case {
  const file = example("feh-turn-ai", name);
  const call = { [verb]: { file: text(file), effort: 1, request: { explain, ...request } } };
  return { game: "feh", call, command: [verb, file, "--explain", ...options] };
}

function hanabi(verb: string, name: string, after?: number): Case {
  const file = example("hanabi-bot", name);
  const options = after === undefined ? [] : ["--after", `${after}`];
  return {
    game: "hanabi",
    call: { [verb]: { game: text(file), after, request: {} } },
    command: [verb, file, ...options],
  };
}

const starter = example("evo-discard-ai", "starter.csv");
const faulty = example("evo-discard-ai", "faulty.csv");

function simulation(games: number): Case {
  return {
    game: "evo",
    call: { simulate: { file: text(starter), request: { games, per_card: true } } },
    command: [
      "simulate",
      "tuned",
      "tuned",
      "--cards",
      starter,
      "--games",
      `${games}`,
      "--per-card",
      ...ONE_THREAD,
    ],
  };
}

// The crate's own examples of `odds` name real cards, which the page does not have.
const knownHand = join(import.meta.dirname, "known-hand.json");
const crowd = join(import.meta.dirname, "crowd.json");
const dancer = example("feh-turn-ai", "dancer.json");
const moves = example("feh-turn-ai", "moves.json");
const boards = ["wurm.json", "keywords.json", "named.json", "race.json", "swarm.json"];

export const CASES: Case[] = [
  ...boards.flatMap((name) => [mtg("block", name), mtg("attack", name)]),
  mtg("block", "lords.json", "modern.json"),
  mtg("resolve", "lords.json", "modern.json"),
  mtg("plan", "position.json", "set.json"),
  mtg("plan", "attacked.json", "set.json"),

  fmFile("predict", "board.json"),
  fmFile("predict", "history.json"),
  fmFile("best", "advice.json"),
  fmFile("best", "advice.json", { deck: text(deck) }, ["--deck", deck]),
  fmFile("rank", "won.json"),
  fm("odds", { file: text(knownHand), request: { explain } }, [knownHand, "--explain"]),
  fm("drops", { request: { opponent: "7" } }, ["--opponent", "7"]),
  duels(100),

  feh("turn", "dancer.json"),
  feh("turn", "saved-0.1.json"),
  feh("turn", "puzzle.json", { moves: JSON.parse(text(moves)) }, ["--moves", moves]),
  feh("solve", "puzzle.json"),
  {
    game: "feh",
    call: { standing: { file: text(dancer), moves: [] } },
    command: ["threat", dancer],
  },

  hanabi("review", "lost.json"),
  hanabi("review", "endgame.json"),
  hanabi("next", "lost.json", 30),
  hanabi("solve", "lost.json", 30),
  hanabi("play", "lost.json", 30),

  { game: "evo", call: { check: { file: text(faulty), request: {} } }, command: ["check", faulty] },
  simulation(200),
  {
    game: "evo",
    call: { sweep: { file: null, sweep: "income=2,4", request: { games: 50 } } },
    command: ["simulate", "tuned", "tuned", "--games", "50", "--sweep", "income=2,4"],
  },
];

/** One for each module, long enough to time. */
export const WORKLOADS: Case[] = [
  {
    game: "mtg",
    data: example("mtg-combat", "cards.json"),
    call: { attack: { file: text(crowd), request: {} } },
    command: ["attack", crowd, "--cards", example("mtg-combat", "cards.json")],
  },
  duels(300),
  feh("solve", "dancer.json", { turns: 2 }, ["--turns", "2", ...ONE_THREAD]),
  hanabi("review", "lost.json"),
  simulation(2000),
];
