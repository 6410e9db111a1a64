import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/query";
import { Checkbox, NumberField, Segments, Select } from "../../ui/fields";
import { capitalised } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { Problem } from "../../ui/problem";
import { Grid, type Mark } from "./grid";
import { TERRAINS } from "./terrain";
import type { Piece } from "./token";
import { UnitFields } from "./unit-fields";
import { engine } from "./verbs";
import { type Board, editBoard, isSame, phaseOf, type Team, type Tile, type Unit } from "./work";

const TOOLS = [
  ["select", "Select"],
  ["player", "Add yours"],
  ["enemy", "Add enemy"],
  ["paint", "Terrain"],
] as const;
const PAINTS = Object.entries(TERRAINS).map(
  ([symbol, { name }]) => [symbol, capitalised(name)] as const,
);
const LONGEST_SIDE = 32;

function recruit(team: Team, pos: Tile): Unit {
  return { team, pos, weapon: "sword", hp: 40, atk: 45, spd: 30, def: 25, res: 25 };
}

function paint(board: Board, [x, y]: Tile, symbol: string): void {
  board.map[y] = [...(board.map[y] ?? "")].with(x, symbol).join("");
}

function resize(board: Board, width: number, height: number): void {
  if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) return;
  board.map = Array.from({ length: height }, (_, y) =>
    (board.map[y] ?? "").padEnd(width, ".").slice(0, width),
  );
}

export function Editor({ board }: { board: Board }): JSX.Element {
  const [tool, setTool] = useState<(typeof TOOLS)[number][0]>("select");
  const [symbol, setSymbol] = useState("F");
  const [index, select] = useState(-1);
  const { answer, fault } = useAnswer(engine, "standing", {
    file: JSON.stringify(board),
    moves: [],
  });
  // While the board has a fault, its units are drawn as they last were.
  const known = answer?.telling.view.units ?? [];
  const views = known.length === board.units.length ? known : [];
  const pieces = board.units.map(({ team, pos }, index): Piece => {
    const view = views[index];
    // What is defeated or has yet to arrive is not on the map.
    return { id: `#${index + 1}`, ...view, team, pos: view?.pos === null ? null : pos };
  });
  const [width, height] = [board.map[0]?.length ?? 0, board.map.length];
  const unit = board.units[index];
  const indexAt = (tile: Tile): number => pieces.findIndex(({ pos }) => isSame(pos, tile));

  const move = (index: number, pos: Tile): void => {
    if (indexAt(pos) < 0) editBoard((board) => Object.assign(board.units[index] ?? {}, { pos }));
  };
  const pick = (tile: Tile): void => {
    if (tool === "paint") editBoard((board) => paint(board, tile, symbol));
    else if (indexAt(tile) >= 0) select(indexAt(tile) === index ? -1 : indexAt(tile));
    else if (tool === "select") move(index, tile);
    else {
      editBoard((board) => board.units.push(recruit(tool, tile)));
      select(board.units.length);
    }
  };
  const markOf = (tile: Tile): Mark | undefined => {
    if (fault?.within(`units[${indexAt(tile)}]`)) return "faulty";
    return isSame(unit?.pos, tile) ? "selected" : undefined;
  };
  const set = (change: Partial<Board>, field?: string): void =>
    editBoard((board) => Object.assign(board, change), field);

  return (
    <>
      <section class="panel" aria-label="The board">
        <div class="row">
          <Segments label="Tool" value={tool} choices={TOOLS} onChange={setTool} />
          {tool === "paint" && (
            <Select
              label="Terrain to paint"
              hidesLabel
              value={symbol}
              choices={PAINTS}
              onChange={setSymbol}
            />
          )}
        </div>
        <Grid
          map={board.map}
          units={pieces}
          markOf={markOf}
          onPick={pick}
          canDrag={() => tool !== "paint"}
          onDrag={(piece, to) => move(pieces.indexOf(piece), to)}
        />
        {!fault?.within(`units[${index}]`) && <Problem fault={fault} withPlace />}
      </section>
      <div class="stack">
        {unit ? (
          <UnitFields
            key={index}
            {...{ unit, index, fault }}
            view={views[index]}
            onRemoved={() => select(-1)}
          />
        ) : (
          <Panel title="Unit">
            <p class="quiet">
              Choose a unit to change it, and then an empty tile to move it there.
            </p>
          </Panel>
        )}
        <Panel title="Board">
          <div class="fields">
            <Select
              label="To move"
              value={phaseOf(board)}
              choices={[
                ["player", "You"],
                ["enemy", "The enemy"],
              ]}
              onChange={(phase) => set({ phase })}
            />
            <NumberField
              label="Width"
              min={1}
              value={width}
              onChange={(width) => editBoard((board) => resize(board, width, height))}
            />
            <NumberField
              label="Height"
              min={1}
              value={height}
              onChange={(height) => editBoard((board) => resize(board, width, height))}
            />
            <NumberField
              label="Last turn"
              placeholder="none"
              value={board.last_turn ?? undefined}
              onChange={(last_turn) => set({ last_turn }, "last turn")}
              onClear={() => set({ last_turn: undefined }, "last turn")}
            />
          </div>
          <Checkbox
            label="Start-of-turn skills have yet to act"
            value={board.start_of_turn}
            onChange={(start_of_turn) => set({ start_of_turn })}
          />
        </Panel>
      </div>
    </>
  );
}
