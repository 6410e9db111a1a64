/** Between the table and the binary's two files: a board, and a position for a plan. */

import * as v from "valibot";
import { shaped } from "../../state/files";
import { attackerOf, Entry, otherThan, Side, type Who, Work } from "./work";

function without(object: object, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** On this page creatures attack unless told to stay home; in a file it is the other way round. */
function attackers(creatures: Entry[]): Entry[] {
  return creatures.map((creature) => ({ ...creature, attacking: creature.attacking ?? true }));
}

function written(creatures: Entry[], dropped: string[]): unknown[] {
  return creatures.map((creature) => {
    const kept = without(creature, dropped);
    return Object.keys(kept).join() === "card" ? creature.card : kept;
  });
}

function boardFile(work: Work, withBlock: boolean): object {
  const side = (who: Who, creatures: unknown[]): object => {
    const { life, poison, lands } = work[who];
    // A board asks only for the types of land, for landwalk.
    return { life, poison, lands: lands.map((land) => land.replace(/^\d+\s*/, "")), creatures };
  };
  const [attacker, defender] = [attackerOf(work), otherThan(attackerOf(work))];
  const army = work[attacker].creatures;
  const isGiven = work.question === "block" && army.some((it) => it.attacking !== undefined);
  const attack = isGiven
    ? written(attackers(army), ["blocking"])
    : written(army, ["attacking", "blocking"]);
  const defence = written(
    work[defender].creatures,
    withBlock ? ["attacking"] : ["attacking", "blocking"],
  );
  return {
    attacker: side(attacker, attack),
    defender: { ...side(defender, defence), permanents: work[defender].planeswalkers },
    ...work.board,
  };
}

function positionFile(work: Work): object {
  const { phase } = work.position;
  const side = (who: Who): object => {
    const { creatures, hand } = work[who];
    const attacks = phase === (who === "you" ? "blocked" : "attacked");
    const blocks = phase === "blocked" && who === "opponent";
    return {
      ...without(work[who], ["planeswalkers"]),
      creatures: attacks
        ? written(attackers(creatures), ["blocking"])
        : written(creatures, blocks ? ["attacking"] : ["attacking", "blocking"]),
      hand: who === "you" ? written(hand, []) : undefined,
    };
  };
  return { ...work.position, you: side("you"), opponent: side("opponent") };
}

/** The file for the question at hand. `withBlock` keeps the user's own block, for `resolve`. */
export function toFile(work: Work, withBlock = false): object {
  return work.question === "plan" ? positionFile(work) : boardFile(work, withBlock);
}

/** Only what is printed on a creature, as JSON. */
export function faceFile({ card, name, power, toughness, keywords, colors }: Entry): string {
  return JSON.stringify({ card, name, power, toughness, keywords, colors });
}

/** What a side is called in that file, and so in answers and faults. */
export function keyOf(work: Work, who: Who): string {
  if (work.question === "plan") return who;
  return who === attackerOf(work) ? "attacker" : "defender";
}

/** Each copy gets an entry of its own, so that it can be tapped or told to block. */
const Copies = v.pipe(
  v.array(
    v.union([v.string(), v.looseObject({ ...Entry.entries, count: v.optional(v.number()) })]),
  ),
  v.transform((entries) =>
    entries.flatMap((entry): Entry[] => {
      if (typeof entry === "string") return [{ card: entry }];
      const { count = 1, ...copy } = entry;
      return Array.from({ length: count }, () => ({ ...copy }));
    }),
  ),
  v.transform((entries): Entry[] =>
    entries.some((entry) => entry.attacking !== undefined)
      ? entries.map((entry) => ({ attacking: false, ...entry }))
      : entries,
  ),
);
const FileSide = v.looseObject({
  ...Side.entries,
  creatures: v.optional(Copies, []),
  hand: v.optional(Copies, []),
  permanents: v.optional(Copies),
});
const BoardFile = v.looseObject({
  ...Work.entries.board.entries,
  attacker: FileSide,
  defender: FileSide,
});
const PositionFile = v.looseObject({
  ...Work.entries.position.entries,
  you: FileSide,
  opponent: FileSide,
});

/** The table of a file that the engine has accepted. A board keeps the question that was asked. */
export function fromFile(file: unknown, asked: Work["question"]): Work {
  if (v.is(v.object({ you: v.object({}) }), file)) {
    const { you, opponent, ...position } = shaped(PositionFile, file);
    return { question: "plan", you, opponent, triesBlock: false, board: {}, position };
  }
  const { attacker, defender: listed, ...board } = shaped(BoardFile, file);
  const defender = { ...listed, permanents: undefined, planeswalkers: listed.permanents };
  const triesBlock = defender.creatures.some((it) => it.blocking !== undefined);
  const isGiven = triesBlock || attacker.creatures.some((it) => it.attacking !== undefined);
  return asked === "attack" && !isGiven
    ? { question: "attack", you: attacker, opponent: defender, triesBlock, board, position: {} }
    : { question: "block", you: defender, opponent: attacker, triesBlock, board, position: {} };
}
