import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer, useSearch } from "../../engine/query";
import { Segments } from "../../ui/fields";
import { CombatAdvice, OwnBlock, PlanAdvice } from "./advice";
import { Battlefield } from "./battlefield";
import { faceFile, toFile } from "./files";
import { Inspector } from "./inspector";
import { Player } from "./player";
import type { Table } from "./table";
import { Hand, TurnOptions } from "./turn";
import { engine, type Fight } from "./verbs";
import { type Spot, store, type Work } from "./work";

const QUESTIONS = [
  ["block", "Best block"],
  ["attack", "Best attack"],
  ["plan", "Plan my turn"],
] as const;

/** The block that the user has made, which may be no legal one. */
function ownFights({ you, opponent }: Work): Fight[] {
  const blockersOf = (attacker: number): number[] =>
    you.creatures.flatMap(({ blocking }, index) => (blocking === attacker ? [index] : []));
  return opponent.creatures.flatMap(({ attacking }, attacker) =>
    attacking === false ? [] : [{ attacker, blockers: blockersOf(attacker) }],
  );
}

export function Screen(): JSX.Element {
  const { work } = store;
  const { question } = work;
  const [selected, select] = useState<Spot>();
  const file = JSON.stringify(toFile(work));
  const asked = { file, request: { explain: true } };
  const triesBlock = question === "block" && work.triesBlock;

  const { fault } = useAnswer(engine, "check", { file });
  const creatures = [...work.opponent.creatures, ...work.you.creatures].map(faceFile);
  const faces = useAnswer(engine, "faces", { creatures }).answer;
  const names = useAnswer(engine, "names", null).answer;
  const block = useSearch(engine, "block", question === "block" ? asked : undefined);
  const attack = useSearch(engine, "attack", question === "attack" ? asked : undefined);
  const plan = useSearch(engine, "plan", question === "plan" ? asked : undefined);
  const tried = triesBlock ? { file: JSON.stringify(toFile(work, true)) } : undefined;
  const own = useAnswer(engine, "resolve", tried);

  const search = question === "attack" ? attack : block;
  const best = search.fault ? undefined : search.answer;
  const resolved = own.answer?.legal && !own.fault ? own.answer : undefined;
  const table: Table = {
    work,
    names,
    fault,
    selected,
    select,
    fights: triesBlock ? ownFights(work) : (best?.fights ?? []),
    outcome: (triesBlock ? resolved : best)?.outcome,
    faceOf: ({ who, index }) => {
      const place = who === "you" ? work.opponent.creatures.length + index : index;
      return (work[who].creatures[index] && faces?.[place]) ?? undefined;
    },
  };
  const ask = (next: Work["question"]): void =>
    store.look((work) => {
      work.question = next;
    });

  return (
    <>
      <Segments label="Question" value={question} choices={QUESTIONS} onChange={ask} />
      <div class="columns">
        <section class="panel" aria-label="The table">
          <Player table={table} who="opponent" />
          <Battlefield table={table} />
          <Inspector table={table} />
          <Player table={table} who="you" />
          {question === "plan" && <Hand table={table} />}
          <TurnOptions work={work} />
        </section>
        <div class="stack">
          {triesBlock && <OwnBlock query={own} best={best} />}
          {question === "plan" ? (
            <PlanAdvice query={plan} />
          ) : (
            <CombatAdvice query={search} table={table} />
          )}
        </div>
      </div>
    </>
  );
}
