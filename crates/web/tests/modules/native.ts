import { execFileSync } from "node:child_process";
import { binary } from "../places";

/** What a binary answers under `--json`, on one thread as in the page. */
export function run(crate: string, command: string[]): unknown {
  const env = { ...process.env, RAYON_NUM_THREADS: "1" };
  return JSON.parse(execFileSync(binary(crate), [...command, "--json"], { encoding: "utf8", env }));
}
