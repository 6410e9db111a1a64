import type { Fault } from "../../engine/fault";
import { toFile } from "./files";
import { engine, type Face, type Fight, type Outcome } from "./verbs";
import { type Spot, store, type Work } from "./work";

/** All that the parts of the screen draw from. */
export interface Table {
  work: Work;
  names: string[] | undefined;
  fault: Fault | undefined;
  /** The combat on show: the best one, or the user's own. */
  fights: Fight[];
  outcome: Outcome | undefined;
  selected: Spot | undefined;
  select(spot: Spot | undefined): void;
  faceOf(spot: Spot): Face | undefined;
}

/** Its name, or else what was typed for it. */
export function nameOf(table: Table, spot: Spot): string {
  const entry = table.work[spot.who].creatures[spot.index];
  const face = table.faceOf(spot);
  const { name, power, toughness } = face ?? entry ?? {};
  if (name) return name;
  if (power === undefined) return entry?.card ?? "Token";
  return `${power}/${toughness}`;
}

/** Makes a change, unless the engine then finds a fault at `place`. */
export async function editIfSound(place: string, change: (work: Work) => void): Promise<void> {
  const trial = structuredClone(store.work);
  change(trial);
  await engine.ask("check", { file: JSON.stringify(toFile(trial)) }).catch((fault: Fault) => {
    if (fault.within(place)) throw fault;
  });
  store.edit(change);
}

/** Sends one blocker elsewhere, or home. The others stay as they are on show. */
export function reblock({ fights }: Table, blocker: number, attacker: number | undefined): void {
  store.edit((work) => {
    work.triesBlock = true;
    work.you.creatures.forEach((creature, index) => {
      const shown = fights.find((fight) => fight.blockers.includes(index))?.attacker;
      creature.blocking = index === blocker ? attacker : shown;
      if (creature.blocking === undefined) delete creature.blocking;
    });
  });
}
