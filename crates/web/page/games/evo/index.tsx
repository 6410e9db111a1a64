import "./style.css";
import { Sprout } from "lucide-preact";
import type { Game } from "../../shell/game";
import { bytesOf, download, downloadJson } from "../../state/files";
import { Screen } from "./screen";
import { engine } from "./verbs";
import { fileOf, redesign, store } from "./work";

export const evo: Game = {
  id: "evo",
  name: "Evolving cards",
  shortName: "Evolving",
  purpose: "An opponent and a balance bench for your own card game.",
  Icon: Sprout,
  Screen,
  store,
  async open(file) {
    const { answer, telling } = await engine.ask("read", { bytes: await bytesOf(file) });
    redesign((work) => {
      work.tab = "cards";
      work.cards = answer.cards;
      work.rules = telling.rules ?? undefined;
      work.skipped = answer.skipped_columns;
    });
  },
  async save() {
    const { cards, rules } = store.work;
    // A sheet has no place for rules.
    if (rules) downloadJson("cards.json", { cards, rules });
    else download("cards.csv", await engine.ask("write", { file: fileOf(store.work) }));
  },
};
