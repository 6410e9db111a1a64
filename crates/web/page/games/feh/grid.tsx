import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { drag } from "../../ui/drag";
import { counted } from "../../ui/format";
import { TERRAINS } from "./terrain";
import { describe, type Piece, Token } from "./token";
import { isSame, type Tile } from "./work";

const ARROWS: Record<string, Tile> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What a tile means at the moment. Each is also said in its label. */
export type Mark = "selected" | "reachable" | "target" | "faulty";

/** An action on show: a walk, and what it was aimed at. */
export interface Trail {
  from: Tile;
  to: Tile;
  at: Tile | undefined;
}

interface Props {
  map: string[];
  units: Piece[];
  danger?: number[][];
  trail?: Trail;
  markOf?(tile: Tile): Mark | undefined;
  onPick?(tile: Tile): void;
  canDrag?(unit: Piece): boolean;
  onDrag?(unit: Piece, to: Tile): void;
}

function Arrows({ trail: { from, to, at }, size }: { trail: Trail; size: Tile }): JSX.Element {
  const line = (a: Tile, b: Tile) => ({ x1: a[0], y1: a[1], x2: b[0], y2: b[1] });
  return (
    <svg class="trail" aria-hidden="true" viewBox={`-0.5 -0.5 ${size[0]} ${size[1]}`}>
      <circle cx={from[0]} cy={from[1]} r={0.08} />
      <line {...line(from, to)} />
      {at && <line class="aim" {...line(to, at)} />}
      {at && <circle class="aim" cx={at[0]} cy={at[1]} r={0.44} />}
    </svg>
  );
}

/** The map and its units. It is one stop for the tab key, and the arrow keys move within it. */
export function Grid({
  map,
  units,
  danger,
  trail,
  markOf,
  onPick,
  canDrag,
  onDrag,
}: Props): JSX.Element {
  const size: Tile = [map[0]?.length ?? 0, map.length];
  const [[column, row], setCursor] = useState<Tile>([0, 0]);
  const cursor: Tile = [Math.min(column, size[0] - 1), Math.min(row, size[1] - 1)];

  const steer = (event: KeyboardEvent & { currentTarget: HTMLElement }, [x, y]: Tile): void => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = `[data-drop="${x + step[0]},${y + step[1]}"]`;
    event.currentTarget.parentElement?.querySelector<HTMLElement>(next)?.focus();
  };
  const cell = (symbol: string, tile: Tile): JSX.Element => {
    const terrain = TERRAINS[symbol];
    const unit = units.find(({ pos }) => isSame(pos, tile));
    const [threats, mark] = [
      symbol === "#" ? 0 : (danger?.[tile[1]]?.[tile[0]] ?? 0),
      markOf?.(tile),
    ];
    const facts = [
      unit && describe(unit),
      terrain?.name,
      threats > 0 && `in range of ${counted(threats, "enemy", "enemies")}`,
      mark,
    ];
    const label = `[${tile.join(", ")}] ${facts.filter(Boolean).join(", ")}`;
    const isLoose = unit !== undefined && canDrag?.(unit) === true;
    const drop = (target: string | undefined): void => {
      const [x, y] = target?.split(",").map(Number) ?? [];
      if (unit && x !== undefined && y !== undefined && !isSame([x, y], tile))
        onDrag?.(unit, [x, y]);
    };
    return (
      <button
        key={tile.join()}
        type="button"
        class="tile"
        title={label}
        aria-label={label}
        tabIndex={isSame(tile, cursor) ? 0 : -1}
        data-drop={tile.join()}
        data-look={terrain?.look}
        data-danger={threats > 0}
        data-mark={mark}
        onFocus={() => setCursor(tile)}
        onKeyDown={(event) => steer(event, tile)}
        onClick={() => onPick?.(tile)}
      >
        {tile[1] === 0 && <small class="column">{tile[0]}</small>}
        {tile[0] === 0 && <small class="rank">{tile[1]}</small>}
        <span class="ground" data-covered={unit !== undefined}>
          {terrain?.icons.map((Icon, index) => (
            <Icon key={index} />
          ))}
        </span>
        {threats > 0 && !unit && (
          <span class="threats" aria-hidden="true">
            {threats}
          </span>
        )}
        {unit && (
          <span
            class="piece"
            data-loose={isLoose}
            onPointerDown={(event) => isLoose && drag(event, drop)}
          >
            <Token unit={unit} />
          </span>
        )}
      </button>
    );
  };
  return (
    <fieldset class="grid" aria-label="The map" style={{ "--columns": size[0], "--rows": size[1] }}>
      {map.flatMap((symbols, y) => [...symbols].map((symbol, x) => cell(symbol, [x, y])))}
      {trail && <Arrows trail={trail} size={size} />}
    </fieldset>
  );
}
