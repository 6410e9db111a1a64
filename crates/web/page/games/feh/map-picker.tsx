import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Fault } from "../../engine/fault";
import { useSearch } from "../../engine/query";
import { NameField } from "../../ui/name-field";
import { engine } from "./verbs";
import { replaceBoard, store } from "./work";

/** The player's units as in a team file, where the map chooses the places. */
function team(): string[] {
  const own = store.work.board.units.filter((unit) => unit.team === "player");
  return own.map((unit) => JSON.stringify({ ...unit, pos: undefined }));
}

export function MapPicker(): JSX.Element {
  // The game has thousands of map files, so they are not read until somebody wants one.
  const [isWanted, setWanted] = useState(false);
  const { answer, fault, status } = useSearch(engine, "maps", isWanted ? null : undefined);
  const files = useMemo(() => {
    const named = answer?.maps.map(({ id, title, enemies, file }): [string, string] => {
      const foes = enemies.map((enemy) => enemy.split(":")[0]).join(", ");
      return [`${title ? `${title} (${id})` : id}: ${foes}`, file];
    });
    return new Map(named);
  }, [answer]);
  const names = useMemo(() => [...files.keys()], [files]);

  const load = async (text: string): Promise<void> => {
    const file = files.get(text);
    if (status === "working") throw new Fault("The maps are still being read.");
    if (!file)
      throw new Fault("No map has that title or enemy. “Game data” loads the game’s maps.");
    replaceBoard(await engine.ask("map", { file, team: team() }));
  };
  return (
    <div class="map-picker" onFocusIn={() => setWanted(true)}>
      <NameField
        label="Load a map"
        hidesLabel
        placeholder="Load a map by its title, number or an enemy"
        names={names}
        fault={fault}
        onEnter={load}
      />
    </div>
  );
}
