import "./style.css";
import { Pyramid } from "lucide-preact";
import type { Game } from "../../shell/game";
import { bytesOf, download, downloadJson, shaped } from "../../state/files";
import { forOdds, forTable, knowsHand } from "./files";
import { Screen } from "./screen";
import { engine } from "./verbs";
import { store, Table, Tally } from "./work";

export const fm: Game = {
  id: "fm",
  name: "Forbidden Memories",
  shortName: "Memories",
  purpose: "Your best fusions, the opponent’s likely plays, drops, ranks and decks.",
  Icon: Pyramid,
  Screen,
  store,
  async open(file) {
    const content = await engine.ask("read", { bytes: await bytesOf(file) });
    store.edit((work) => {
      if ("table" in content)
        Object.assign(work, { tab: "table", table: shaped(Table, content.table) });
      else if ("rank" in content)
        Object.assign(work, { tab: "drops", tally: shaped(Tally, content.rank) });
      else Object.assign(work, { tab: "deck", deck: content.deck });
    });
  },
  async save() {
    const { tab, table, tally, deck } = store.work;
    if (tab === "deck") download("deck.txt", deck);
    else if (tab === "drops") downloadJson("rank.json", tally);
    else downloadJson("position.json", knowsHand(table) ? forOdds(table) : forTable(table));
  },
  data: {
    engine,
    title: "Game data",
    builtIn: "invented cards and one opponent",
    wants: ({ path }) => !path.includes(".git/"),
    whereToGetIt: (
      <>
        <p>The real cards are Konami’s, and are not part of this page. Any one of these will do:</p>
        <ul>
          <li>
            an image of your own disc, a mod or a randomizer (<code>.bin</code> or <code>.iso</code>
            )
          </li>
          <li>
            its two files <code>SLUS_014.11</code> and <code>WA_MRG.MRG</code>
          </li>
          <li>
            the folder <code>sqlite/json</code> of{" "}
            <a target="_blank" rel="noreferrer" href="https://github.com/sg4e/YGOFM-gamedata">
              YGOFM-gamedata
            </a>
          </li>
          <li>
            <code>Cards.json</code> of{" "}
            <a target="_blank" rel="noreferrer" href="https://github.com/Solumin/YGO-FM-FusionCalc">
              YGO-FM-FusionCalc
            </a>
            , which has fusions but no decks or drops
          </li>
        </ul>
      </>
    ),
  },
};
