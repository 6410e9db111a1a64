import { ArrowDown, ArrowUp, Shield, Skull } from "lucide-preact";
import type { JSX } from "preact";
import { drag } from "../../ui/drag";
import { words } from "../../ui/format";
import { keyOf } from "./files";
import { nameOf, reblock, type Table } from "./table";
import type { Fight } from "./verbs";
import { attackerOf, otherThan, type Spot, type Who } from "./work";

function Creature({ table, spot }: { table: Table; spot: Spot }): JSX.Element {
  const { work, outcome, selected } = table;
  const { who, index } = spot;
  const [entry, face] = [work[who].creatures[index], table.faceOf(spot)];
  const dead = who === attackerOf(work) ? outcome?.dead_attackers : outcome?.dead_blockers;
  const dies = dead?.includes(index) ?? false;
  const isSelected = selected?.who === who && selected.index === index;
  const canBlock = work.question === "block" && who === "you";
  const fault = table.fault?.within(`${keyOf(work, who)}.creatures[${index}]`);
  const states = [
    entry?.tapped && "tapped",
    entry?.summoning_sick && "summoning sick",
    entry?.damage && `${entry.damage} damage`,
    fault && "needs mending",
  ].filter(Boolean);
  const dropOn = (target: string | undefined): void => {
    if (target !== undefined) reblock(table, index, target === "home" ? undefined : Number(target));
  };
  return (
    <button
      type="button"
      class="creature"
      aria-pressed={isSelected}
      data-color={face?.colors?.[1] ? "many" : face?.colors?.[0]}
      data-dies={dies}
      data-faulty={fault !== undefined}
      data-draggable={canBlock}
      onClick={() => table.select(isSelected ? undefined : spot)}
      onPointerDown={(event) => canBlock && drag(event, dropOn)}
    >
      <b>{nameOf(table, spot)}</b>
      {/* The reasons tell like creatures apart by this number. */}
      <small>
        #{index} {face?.keywords?.map(words).join(", ")}
      </small>
      {states.length > 0 && <em>{states.join(", ")}</em>}
      <span class="foot">
        {dies ? (
          <span class="dies">
            <Skull /> dies
          </span>
        ) : (
          <small>{face?.colors?.join("")}</small>
        )}
        {face && <span class="size">{`${face.power}/${face.toughness}`}</span>}
      </span>
    </button>
  );
}

/** An attacker, and facing it those that block it. */
function Lane({ table, fight }: { table: Table; fight: Fight }): JSX.Element {
  const who = attackerOf(table.work);
  const spot = { who, index: fight.attacker };
  const Onward = who === "you" ? ArrowUp : ArrowDown;
  const isBlocked = fight.blockers.length > 0;
  return (
    <li
      class="lane"
      data-by={who}
      data-drop={fight.attacker}
      aria-label={`${nameOf(table, spot)} attacks`}
    >
      <Creature table={table} spot={spot} />
      <span class="clash" data-blocked={isBlocked}>
        {isBlocked ? <Shield /> : <Onward />}
        {isBlocked ? "blocked by" : "unblocked"}
      </span>
      <div class="gang">
        {fight.blockers.map((index) => (
          <Creature key={index} table={table} spot={{ who: otherThan(who), index }} />
        ))}
      </div>
    </li>
  );
}

/** The creatures of one side that take no part in the combat. */
function Home({ table, who }: { table: Table; who: Who }): JSX.Element | null {
  const { work, fights } = table;
  const busy = fights.flatMap((it) => (who === attackerOf(work) ? [it.attacker] : it.blockers));
  const idle = [...work[who].creatures.keys()].filter((index) => !busy.includes(index));
  const takesDrops = work.question === "block" && who === "you";
  const isEmpty = work[who].creatures.length === 0;
  if (idle.length === 0 && !takesDrops && !isEmpty) return null;
  return (
    <div class="home" data-drop={takesDrops ? "home" : undefined}>
      {idle.map((index) => (
        <Creature key={index} table={table} spot={{ who, index }} />
      ))}
      {isEmpty && <p class="quiet">No creatures</p>}
      {takesDrops && !isEmpty && (
        <p class="quiet">
          To try a block of your own, drag a creature to an attacker or back here.
        </p>
      )}
    </div>
  );
}

export function Battlefield({ table }: { table: Table }): JSX.Element {
  return (
    <div class="battlefield">
      <Home table={table} who="opponent" />
      <ul class="lanes" aria-label="Combat">
        {table.fights.map((fight) => (
          <Lane key={fight.attacker} table={table} fight={fight} />
        ))}
      </ul>
      <Home table={table} who="you" />
    </div>
  );
}
