import "./style.css";
import { Sparkles } from "lucide-preact";
import type { Game } from "../../shell/game";
import { bytesOf, downloadJson } from "../../state/files";
import { Screen } from "./screen";
import { engine } from "./verbs";
import { replaceGame, store } from "./work";

export const hanabi: Game = {
  id: "hanabi",
  name: "Hanabi",
  shortName: "Hanabi",
  purpose: "Where a game lost its points, and the line that would have kept them.",
  Icon: Sparkles,
  Screen,
  store,
  async open(file) {
    replaceGame(await engine.ask("read", { bytes: await bytesOf(file) }));
  },
  async save() {
    downloadJson("game.json", store.work.line?.game ?? store.work.game);
  },
  data: {
    engine,
    title: "Variants",
    builtIn: "the built-in variants",
    whereToGetIt: (
      <p>
        Nearly all of the site’s variants are built in. For a newer one, choose{" "}
        <code>variants.json</code> from{" "}
        <a target="_blank" rel="noreferrer" href="https://github.com/Hanabi-Live/hanabi-live">
          the source of hanab.live
        </a>
        .
      </p>
    ),
  },
};
