/** Prints the figures of `docs/web.md`. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { binary, site } from "../places";
import { expect, test } from "../user";
import { WORKLOADS } from "./cases";
import { run } from "./native";
import { ask, CRATES } from "./session";

/** Each time is the least of so many. */
const RUNS = 5;

/** What holds each game's first answer. */
const FIRST_ANSWERS = {
  mtg: ".headline",
  fm: ".fusions li",
  feh: ".step-list li",
  hanabi: ".headline",
  evo: ".headline",
};

function leastMs(work: () => unknown): number {
  const once = (): number => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  return Math.min(...Array.from({ length: RUNS }, once));
}

for (const workload of WORKLOADS) {
  const { game, command } = workload;
  test(game, async ({ browser, page }) => {
    const { answer, ms } = await ask(page, workload, RUNS);
    expect(answer).toEqual(run(CRATES[game], command));
    const startUp = leastMs(() => execFileSync(binary(CRATES[game]), ["--help"]));
    const native = leastMs(() => run(CRATES[game], command)) - startUp;

    const firsts: number[] = [];
    for (let visit = 0; visit < RUNS; visit++) {
      // A new page has a new profile, with nothing in its caches.
      const fresh = await browser.newPage();
      await fresh.goto(`#${game}`, { waitUntil: "commit" });
      const shown = (part: string) => document.querySelector(part) && performance.now();
      firsts.push(
        Number(await (await fresh.waitForFunction(shown, FIRST_ANSWERS[game])).jsonValue()),
      );
      await fresh.close();
    }
    const kilobytes =
      gzipSync(readFileSync(join(site, "modules", `${game}_bg.wasm`))).length / 1000;
    const cells = [
      game,
      `${kilobytes.toFixed(0)} kB`,
      `${firsts.toSorted((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms`,
      `\`${command.map((word) => basename(word)).join(" ")}\``,
      `${native.toFixed(0)} ms`,
      (ms / native).toFixed(2),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  });
}
