import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { site } from "../places";
import { expect, test } from "../user";
import { CASES } from "./cases";
import { run } from "./native";
import { ask, CRATES } from "./session";

for (const question of CASES) {
  const { game, command } = question;
  test(`${game} ${command.map((word) => basename(word)).join(" ")} is the binary's`, async ({
    page,
  }) => {
    const { answer } = await ask(page, question);
    expect(answer).toEqual(run(CRATES[game], command));
  });
}

for (const game of Object.keys(CRATES)) {
  test(`${game} is under 1 MB gzipped`, () => {
    const module = readFileSync(join(site, "modules", `${game}_bg.wasm`));
    expect(gzipSync(module).length).toBeLessThan(1_000_000);
  });
}
