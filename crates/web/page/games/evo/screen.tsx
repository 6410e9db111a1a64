import type { JSX } from "preact";
import { useAnswer, useJob } from "../../engine/query";
import { Segments } from "../../ui/fields";
import { Balance } from "./balance";
import { Play } from "./play";
import { Sheet } from "./sheet";
import { engine } from "./verbs";
import { fileOf, question, store, type Work } from "./work";

const TABS = [
  ["play", "Play"],
  ["cards", "Cards and rules"],
  ["balance", "Balance"],
] as const;

export function Screen(): JSX.Element {
  const { work } = store;
  const options = useAnswer(engine, "options", { file: fileOf(work) }).answer;
  // These go on while another tab is on show.
  const report = useJob(engine, "simulate", question(work, { ...work.batch, per_card: true }));
  const sweep = useJob(engine, "sweep", {
    ...question(work, work.batch),
    sweep: `${work.sweep.parameter}=${work.sweep.values}`,
  });
  const show = (tab: Work["tab"]): void => store.look((work) => Object.assign(work, { tab }));
  return (
    <>
      <Segments label="Job" value={work.tab} choices={TABS} onChange={show} />
      {work.tab === "play" && <Play work={work} players={options?.players ?? []} />}
      {work.tab === "cards" && <Sheet work={work} parameters={options?.parameters ?? []} />}
      {work.tab === "balance" && <Balance {...{ work, options, report, sweep }} />}
    </>
  );
}
