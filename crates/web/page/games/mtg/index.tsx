import "./style.css";
import { Swords } from "lucide-preact";
import type { Game } from "../../shell/game";
import { bytesOf, downloadJson } from "../../state/files";
import { fromFile, toFile } from "./files";
import { Screen } from "./screen";
import { engine } from "./verbs";
import { store } from "./work";

export const mtg: Game = {
  id: "mtg",
  name: "Magic",
  shortName: "Magic",
  purpose: "The best block, attack or turn, and the reasons for it.",
  Icon: Swords,
  Screen,
  store,
  async open(file) {
    const content = await engine.ask("read", { bytes: await bytesOf(file) });
    store.edit((work) => Object.assign(work, fromFile(content, work.question)));
  },
  async save() {
    const { work } = store;
    const name = work.question === "plan" ? "position.json" : "board.json";
    downloadJson(name, toFile(work, work.question === "block" && work.triesBlock));
  },
  data: {
    engine,
    title: "Card data",
    builtIn: "a few invented cards",
    whereToGetIt: (
      <>
        <p>To name real cards, download one of these and choose it as it is, packed or not:</p>
        <ul>
          <li>
            “Oracle Cards” from{" "}
            <a target="_blank" rel="noreferrer" href="https://scryfall.com/docs/api/bulk-data">
              Scryfall
            </a>
          </li>
          <li>
            “AtomicCards”, or single sets, from{" "}
            <a target="_blank" rel="noreferrer" href="https://mtgjson.com/downloads/all-files/">
              MTGJSON
            </a>
          </li>
        </ul>
      </>
    ),
  },
};
