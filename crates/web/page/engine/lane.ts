import type { Connection, OnProgress } from "./connection";

/** Starting a worker again means reading its data again, so a call gets this long to end itself. */
const GRACE_MS = 250;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/** Calls that take turns on one worker. A running call is stopped by ending the worker. */
export class Lane {
  #queue: Promise<unknown> = Promise.resolve();
  #connection?: Connection;

  constructor(private readonly connect: () => Promise<Connection>) {}

  call(json: string, watch: Watch): Promise<string> {
    const answer = this.#queue.then(() => this.#run(json, watch));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Ends the worker. Later calls go to `connection`, or to a new one. */
  replace(connection?: Connection): void {
    this.#connection?.close();
    this.#connection = connection;
  }

  async #run(json: string, { signal, onProgress }: Watch): Promise<string> {
    signal?.throwIfAborted();
    if (!this.#connection || this.#connection.isClosed) this.#connection = await this.connect();
    const connection = this.#connection;
    await connection.opened;
    signal?.throwIfAborted();

    let timer: number | undefined;
    const stop = (): void => {
      timer = setTimeout(() => connection.close(), GRACE_MS);
    };
    signal?.addEventListener("abort", stop);
    try {
      return await connection.send({ kind: "call", json }, onProgress);
    } finally {
      signal?.removeEventListener("abort", stop);
      clearTimeout(timer);
    }
  }
}
