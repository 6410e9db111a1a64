import {
  Axe,
  BookOpen,
  BowArrow,
  ChessKnight,
  Feather,
  Flame,
  type LucideIcon,
  Moon,
  MoveUpRight,
  PawPrint,
  Shield,
  Slice,
  Sword,
  Wand,
} from "lucide-preact";
import type { JSX } from "preact";
import { words } from "../../ui/format";
import type { UnitView } from "./verbs";

/** What is needed to draw a unit. A board with a fault has no more than this. */
export type Piece = Pick<UnitView, "id" | "team" | "pos"> & Partial<UnitView>;

const WEAPONS: Record<string, [LucideIcon, color?: string]> = {
  sword: [Sword, "red"],
  lance: [MoveUpRight, "blue"],
  axe: [Axe, "green"],
  staff: [Wand],
  bow: [BowArrow],
  dagger: [Slice],
  tome: [BookOpen],
  breath: [Flame],
  beast: [PawPrint],
};

const MOUNTS: Record<string, LucideIcon> = { armor: Shield, cavalry: ChessKnight, flier: Feather };

export function nameOf(unit: Piece): string {
  return unit.label ?? unit.id;
}

export function describe(unit: Piece): string {
  const kind = [unit.team === "player" ? "your" : "enemy", words(unit.weapon ?? ""), unit.move];
  const state = [
    unit.hp !== undefined && `${unit.hp} HP`,
    unit.active === false && "asleep",
    unit.acted && "has acted",
  ];
  return [nameOf(unit), kind.filter(Boolean).join(" "), ...state].filter(Boolean).join(", ");
}

/** Yours are round and the enemy's square. */
export function Token({ unit }: { unit: Piece }): JSX.Element {
  const parts = unit.weapon?.split("_") ?? [];
  const [Weapon, ownColor] = WEAPONS[parts.at(-1) ?? ""] ?? [];
  const color = ownColor ?? (parts.length > 1 ? parts[0] : "colorless");
  const Mount = MOUNTS[unit.move ?? ""];
  return (
    <span class="token" data-team={unit.team} data-acted={unit.acted} aria-hidden="true">
      <span class="name">{nameOf(unit).split(":")[0]}</span>
      <span class="body">{unit.hp ?? "?"}</span>
      {Weapon && (
        <span class="weapon" data-color={color}>
          <Weapon />
          {parts.length > 1 && color?.charAt(0).toUpperCase()}
        </span>
      )}
      {(Mount || unit.active === false) && (
        <span class="mount">
          {Mount && <Mount />}
          {unit.active === false && <Moon />}
        </span>
      )}
    </span>
  );
}
