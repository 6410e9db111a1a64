import type { JSX } from "preact";
import { useJob } from "../../engine/query";
import { Segments } from "../../ui/fields";
import { Editor } from "./editor";
import { MapPicker } from "./map-picker";
import { Play } from "./play";
import { Solve } from "./solve";
import { engine } from "./verbs";
import { store, type Work } from "./work";

const TABS = [
  ["play", "Play"],
  ["solve", "Solve"],
  ["edit", "Edit the board"],
] as const;

export function Screen(): JSX.Element {
  const { work } = store;
  const { effort, ...goal } = work.goal;
  // It goes on while another tab is on show.
  const solution = useJob(engine, "solve", {
    file: JSON.stringify(work.board),
    effort,
    request: { ...goal, explain: true },
  });
  const show = (tab: Work["tab"]): void => store.look((work) => Object.assign(work, { tab }));
  return (
    <>
      <div class="row">
        <Segments label="Job" value={work.tab} choices={TABS} onChange={show} />
        <MapPicker />
      </div>
      <div class="columns even">
        {work.tab === "play" && <Play work={work} />}
        {work.tab === "solve" && <Solve work={work} query={solution} />}
        {work.tab === "edit" && <Editor board={work.board} />}
      </div>
    </>
  );
}
