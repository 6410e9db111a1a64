import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, FunctionComponent } from "preact";
import type { Engine } from "../engine/engine";
import type { Store } from "../state/store";
import type { DataFile, GameId } from "../worker/protocol";

/** What the shell needs to know of a game. */
export interface Game {
  id: GameId;
  name: string;
  /** For the bar of a phone. */
  shortName: string;
  purpose: string;
  Icon: LucideIcon;
  Screen: FunctionComponent;
  store: Pick<Store, ShellMethods>;
  /** Takes the work from a file that the binary reads. */
  open(file: Blob): Promise<void>;
  /** Downloads it as such a file. */
  save(): Promise<void>;
  data?: DataNeeds;
}

type ShellMethods =
  "work" | "isExample" | "canUndo" | "canRedo" | "undo" | "redo" | "restore" | "reset";

/** The data that we do not ship. */
export interface DataNeeds {
  engine: Pick<Engine, "files" | "use" | "remember">;
  title: string;
  /** What stands in until the user has chosen. */
  builtIn: string;
  whereToGetIt: ComponentChildren;
  /** Whether a file can be part of it. A checkout has thousands that are not worth storing. */
  wants?(file: DataFile): boolean;
}
