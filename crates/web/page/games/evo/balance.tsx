import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { Told } from "../../engine/answers";
import type { Query } from "../../engine/query";
import { download } from "../../state/files";
import { Answered, Figures, Headline } from "../../ui/answer";
import { Button } from "../../ui/button";
import { NumberField, Select, TextField } from "../../ui/fields";
import { capitalised, counted, percent, range, words } from "../../ui/format";
import { Panel } from "../../ui/panel";
import { type Estimate, Rates } from "../../ui/plots";
import { Caveats } from "../../ui/problem";
import type { Options, Report, SweepAnswer } from "./verbs";
import { store, type Work } from "./work";

interface Props {
  work: Work;
  options: Options | undefined;
  report: Query<Told<Report, { headline: string; svg: string }>>;
  sweep: Query<Told<SweepAnswer, { svg: string }>>;
}

function SavePlot({ name, svg }: { name: string; svg: string | undefined }): JSX.Element | null {
  return svg ? (
    <Button Icon={Download} label="Save as SVG" onClick={() => download(name, svg)} />
  ) : null;
}

function Lengths({ lengths }: Pick<Report, "lengths">): JSX.Element {
  const { games_by_turn: games, usual } = lengths;
  const most = Math.max(1, ...games);
  const summary = `Nine games in ten end between turns ${usual[0]} and ${usual[1]}`;
  return (
    <figure class="histogram">
      <svg
        role="img"
        aria-label={summary}
        viewBox={`0 0 ${games.length} 1`}
        preserveAspectRatio="none"
      >
        {games.map((count, turn) => (
          <rect key={turn} x={turn} y={1 - count / most} width={0.85} height={count / most} />
        ))}
      </svg>
      <figcaption>
        <span>Turn 0</span> <span>{summary}</span> <span>{games.length - 1}</span>
      </figcaption>
    </figure>
  );
}

function Findings({ report, a }: { report: Report; a: string }): JSX.Element {
  const concerns = [...report.too_strong, ...report.too_weak].map(
    (name) => `${name}: ${words(report.per_card.find((it) => it.card === name)?.concern ?? "")}`,
  );
  const rates = report.per_card.flatMap(({ card, win_rate_when_drawn_first: won }): Estimate[] =>
    won ? [{ name: card, rate: won.share, interval: won.interval }] : [],
  );
  return (
    <>
      <Figures
        of={[
          [`${capitalised(words(a))} (A) wins`, percent(report.win_rate), range(report.interval)],
          [
            "First mover wins",
            percent(report.first_mover.share),
            range(report.first_mover.interval),
          ],
          ["Stalled", percent(report.stalled.share), range(report.stalled.interval)],
          [
            "Median length",
            counted(report.lengths.median, "turn"),
            `in ${counted(report.games, "game")}`,
          ],
        ]}
      />
      <Caveats title="Cards to look at" lines={concerns} />
      <h3>How long games last</h3>
      <Lengths lengths={report.lengths} />
      <h3>Games won by whoever drew the card first, with 95% intervals</h3>
      <Rates label="Win rate by card" rates={rates.toSorted((a, b) => b.rate - a.rate)} />
    </>
  );
}

function Sweep({ sweep: { sweep, rows } }: { sweep: SweepAnswer }): JSX.Element {
  const name = (row: SweepAnswer["rows"][number]): JSX.Element => (
    <>
      {words(sweep)} {String(row.value)} <small>{row.mean_turns.toFixed(1)} turns</small>
    </>
  );
  return (
    <>
      <h3>Games won by A</h3>
      <Rates
        label="Games won by A"
        rates={rows.map((row) => ({ name: name(row), rate: row.win_rate, interval: row.interval }))}
      />
      <h3>Games won by the first mover</h3>
      <Rates
        label="Games won by the first mover"
        rates={rows.map((row) => ({
          name: name(row),
          rate: row.first_mover.share,
          interval: row.first_mover.interval,
        }))}
      />
    </>
  );
}

export function Balance({ work, options, report, sweep }: Props): JSX.Element {
  const bound = <Part extends "batch" | "sweep", Key extends keyof Work[Part] & string>(
    part: Part,
    key: Key,
  ) => ({
    value: work[part][key],
    onChange: (value: Work[Part][Key]) =>
      store.edit((work) => Object.assign(work[part], { [key]: value }), key),
  });
  const players = options?.players ?? [];
  return (
    <div class="columns">
      <Panel
        title="Balance report"
        actions={<SavePlot name="balance.svg" svg={report.answer?.telling.svg} />}
      >
        <div class="fields">
          <Select label="Player A" choices={players} {...bound("batch", "a")} />
          <Select label="Player B" choices={players} {...bound("batch", "b")} />
          <NumberField label="Games" min={1} {...bound("batch", "games")} />
          <NumberField label="Seed" {...bound("batch", "seed")} />
        </div>
        <Answered query={report} start="Run the report">
          {({ answer, telling }) => (
            <>
              <Headline>{telling.headline}</Headline>
              <Findings report={answer} a={work.batch.a} />
            </>
          )}
        </Answered>
      </Panel>
      <Panel
        title="Vary one rule"
        actions={<SavePlot name="sweep.svg" svg={sweep.answer?.telling.svg} />}
      >
        <div class="fields">
          <Select
            label="Rule"
            choices={options?.parameters.map(([name]) => name) ?? []}
            {...bound("sweep", "parameter")}
          />
          <TextField label="Values" {...bound("sweep", "values")} />
        </div>
        <Answered query={sweep} start="Run for each value">
          {({ answer }) => <Sweep sweep={answer} />}
        </Answered>
      </Panel>
    </div>
  );
}
