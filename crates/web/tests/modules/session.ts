/** A module in the page's own worker, without the screens. */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "@playwright/test";
import type { GameId, Order, Report } from "../../page/worker/protocol";

/** The same question, as a call and as a command. */
export interface Case {
  game: GameId;
  /** The file or folder of the game's data. */
  data?: string;
  call: object;
  command: string[];
}

export const CRATES: Record<GameId, string> = {
  mtg: "mtg-combat",
  fm: "fm-hand-ai",
  feh: "feh-turn-ai",
  hanabi: "hanabi-bot",
  evo: "evo-discard-ai",
};

function filesAt(path: string): { path: string; text: string }[] {
  if (statSync(path).isFile()) return [{ path: basename(path), text: readFileSync(path, "utf8") }];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".json"),
  );
  return names.map((name) => ({ path: name, text: readFileSync(join(path, name), "utf8") }));
}

/** The answer, without its telling, and the least time that it took in so many runs. */
export async function ask(
  page: Page,
  { game, data, call }: Case,
  runs = 1,
): Promise<{ answer: unknown; ms: number }> {
  await page.goto("icon.svg");
  const { json, ms } = await page.evaluate(
    async ({ game, texts, call, runs }) => {
      const worker = new Worker("worker.js", { type: "module" });
      const send = (order: Order) =>
        new Promise<string>((resolve, reject) => {
          worker.onmessage = ({ data }: MessageEvent<Report>) => {
            if (data.kind === "done") resolve(data.json);
            else if (data.kind !== "progress") reject(new Error(JSON.stringify(data)));
          };
          worker.postMessage(order);
        });
      const files = texts.map(({ path, text }) => ({ path, content: new Blob([text]) }));
      await send({ kind: "open", game, files });
      let [json, ms] = ["", Number.POSITIVE_INFINITY];
      for (let run = 0; run < runs; run++) {
        const start = performance.now();
        json = await send({ kind: "call", json: call });
        ms = Math.min(ms, performance.now() - start);
      }
      return { json, ms };
    },
    { game, texts: data ? filesAt(data) : [], call: JSON.stringify(call), runs },
  );
  const reply = JSON.parse(json);
  return { answer: "telling" in reply ? reply.answer : reply, ms };
}
