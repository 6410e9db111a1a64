import type { DataFile, GameId, Order, Report } from "../worker/protocol";
import { Fault } from "./fault";

export type OnProgress = (share: number) => void;

/** One worker, with a game and its data open. */
export class Connection {
  readonly opened: Promise<unknown>;
  isClosed = false;
  readonly #worker = new Worker("worker.js", { type: "module" });
  #listener?: (report: Report) => void;

  constructor(game: GameId, files: DataFile[]) {
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#listener?.(data);
    this.#worker.onerror = () => this.close("its script could not be loaded");
    this.opened = this.send({ kind: "open", game, files });
  }

  /** The answer as JSON. The last order must have been answered. */
  send(order: Order, onProgress?: OnProgress): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#listener = (report) => {
        if (report.kind === "progress") onProgress?.(report.share);
        else if (report.kind === "done") resolve(report.json);
        else if (report.kind === "refused") reject(Fault.refused(report.refusal));
        else {
          this.#worker.terminate();
          this.isClosed = true;
          reject(new Fault(`The engine stopped: ${report.message}`));
        }
      };
      this.#worker.postMessage(order);
    });
  }

  close(message = "it was told to"): void {
    this.#listener?.({ kind: "crashed", message });
  }
}
