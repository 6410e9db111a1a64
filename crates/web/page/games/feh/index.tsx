import "./style.css";
import { Castle } from "lucide-preact";
import type { Game } from "../../shell/game";
import { bytesOf, downloadJson } from "../../state/files";
import { Screen } from "./screen";
import { engine } from "./verbs";
import { replaceBoard, store } from "./work";

/** The tables, English texts and maps, in a checkout or in its joined form. */
const NEEDED = /^([^/]*\/)?[^/]*\.json$|(^|\/)(SRPG|SRPGMap|maps|USEN\/Message\/Data)\/.*\.json$/i;

export const feh: Game = {
  id: "feh",
  name: "Heroes",
  shortName: "Heroes",
  purpose: "What the enemy will do and why, and the moves that beat the map.",
  Icon: Castle,
  Screen,
  store,
  async open(file) {
    replaceBoard(await engine.ask("read", { bytes: await bytesOf(file) }));
  },
  async save() {
    const { board, moves } = store.work;
    const file = JSON.stringify(board);
    downloadJson(
      "board.json",
      moves.length > 0 ? await engine.ask("save", { file, moves }) : board,
    );
  },
  data: {
    engine,
    title: "Game data",
    builtIn: "the common skills, and two invented heroes and maps",
    wants: ({ path }) => NEEDED.test(path),
    whereToGetIt: (
      <p>
        For the game’s heroes, skills and maps, download{" "}
        <a target="_blank" rel="noreferrer" href="https://github.com/HertzDevil/feh-assets-json">
          feh-assets-json
        </a>
        , unpack it, and choose its folder.
      </p>
    ),
  },
};
