import type { JSX } from "preact";
import { useJob } from "../../engine/query";
import { Segments } from "../../ui/fields";
import { useCards } from "./cards";
import { Deck } from "./deck";
import { Duel } from "./duel";
import { Drops, Rank } from "./rewards";
import { engine } from "./verbs";
import { store, type Work } from "./work";

const TABS = [
  ["table", "This turn"],
  ["drops", "Drops and ranks"],
  ["deck", "Try a deck"],
] as const;

export function Screen(): JSX.Element {
  const { work } = store;
  const cards = useCards();
  const { opponent } = work.table;
  const request = {
    opponent: String(typeof opponent === "object" ? (opponent.base ?? 1) : opponent),
    games: work.games,
  };
  // It goes on while another tab is on show.
  const duels = useJob(engine, "duel", { deck: work.deck, request });
  const show = (tab: Work["tab"]): void => store.look((work) => Object.assign(work, { tab }));
  return (
    <>
      <div class="row">
        <Segments label="Job" value={work.tab} choices={TABS} onChange={show} />
        {engine.files.value.length === 0 && (
          <small>These cards are invented. “Game data” loads the real ones.</small>
        )}
      </div>
      <div class={work.tab === "deck" ? "columns even" : "columns"}>
        {work.tab === "table" && <Duel work={work} cards={cards} />}
        {work.tab === "drops" && <Drops work={work} cards={cards} />}
        {work.tab === "drops" && <Rank work={work} />}
        {work.tab === "deck" && <Deck work={work} cards={cards} duels={duels} />}
      </div>
    </>
  );
}
