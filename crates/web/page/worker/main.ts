/** Runs one game's WebAssembly module, off the page's thread. */

import type { DataFile, GameId, Order, Report } from "./protocol";

/** `Source` of `src/file.rs`. */
interface Source {
  path: string;
  size: number;
  read(offset: number, into: Uint8Array): number;
}

/** What each file of `modules/` exports. */
interface Session {
  answer(call: string, watcher: { report(share: number): void }): string;
}

interface Module {
  default(): Promise<unknown>;
  Session: new (files: Source[]) => Session;
}

let session: Session | undefined;

function report(message: Report): void {
  postMessage(message);
}

function source({ path, content }: DataFile): Source {
  return {
    path,
    size: content.size,
    read(offset, into) {
      const piece = content.slice(offset, offset + into.length);
      into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece)));
      return piece.size;
    },
  };
}

async function open(game: GameId, files: DataFile[]): Promise<Session> {
  const module: Module = await import(new URL(`modules/${game}.js`, location.href).href);
  await module.default();
  return new module.Session(files.map(source));
}

async function carryOut(order: Order): Promise<string> {
  if (order.kind === "open") {
    session = await open(order.game, order.files);
    return "null";
  }
  if (!session) throw new Error("no game is open");
  return session.answer(order.json, { report: (share) => report({ kind: "progress", share }) });
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  try {
    report({ kind: "done", json: await carryOut(data) });
  } catch (thrown) {
    // A module throws its faults as text. Anything else is a trap or a failed download.
    if (typeof thrown === "string") report({ kind: "refused", refusal: JSON.parse(thrown) });
    else report({ kind: "crashed", message: String(thrown) });
  }
});
