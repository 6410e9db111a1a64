/** Takes in the files that the user chooses or drops. */

import { Fault } from "../engine/fault";
import type { DataFile } from "../worker/protocol";
import type { DataNeeds, Game } from "./game";
import { announce, complain } from "./notices";

async function openPosition(game: Game, { path, content }: DataFile): Promise<void> {
  await game.open(content).catch((thrown: unknown) => {
    throw Fault.of(thrown).inFile(path);
  });
  announce(`Opened ${path}`);
}

/** No files bring the built-in data back. It throws if they are refused. */
export async function adoptData({ engine, wants }: DataNeeds, files: DataFile[]): Promise<void> {
  const wanted = files.filter((file) => wants?.(file) ?? true);
  if (wanted.length === 0 && files.length > 0) throw new Fault("None of these is a data file.");
  await engine.use(wanted);
  await engine.remember().catch(() => {
    complain("The data is in use, but the browser has no room to keep it for your next visit.");
  });
}

/** One file is a position if it reads as one. Anything else can only be data. */
export async function takeFiles(game: Game, files: DataFile[]): Promise<void> {
  const { data } = game;
  const [first, second] = files;
  if (!first) return;
  const attempts: (() => Promise<void>)[] = [];
  if (!second || !data) attempts.push(() => openPosition(game, first));
  if (data) {
    attempts.push(async () => {
      await adoptData(data, files);
      announce(`${data.title} loaded`);
    });
  }
  const faults: Fault[] = [];
  for (const attempt of attempts) {
    try {
      return await attempt();
    } catch (thrown) {
      faults.push(Fault.of(thrown));
    }
  }
  complain(String(faults[0]));
}
