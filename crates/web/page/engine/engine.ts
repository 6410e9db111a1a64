import { signal } from "@preact/signals";
import * as storage from "idb-keyval";
import type { DataFile, GameId } from "../worker/protocol";
import { Connection } from "./connection";
import { Lane, type Watch } from "./lane";

/** A game's verbs are declared as an interface, with a method for each variant of its `Call`. */
export type CallOf<Verb> = Verb extends (call: infer Call) => unknown ? Call : never;
export type AnswerOf<Verb> = Verb extends (call: never) => infer Answer ? Answer : never;

/** A game's module and the user's data for it. Nothing is loaded until the first call. */
export class Engine<Verbs = unknown> {
  /** The user's files, once those of the last visit have been looked for. */
  readonly files = signal<DataFile[]>([]);
  /** Rises whenever the data changes, and every answer with it. */
  readonly edition = signal(0);
  // Long work has a worker of its own, so that the page goes on answering edits.
  readonly #quick = new Lane(() => this.#connect());
  readonly #long = new Lane(() => this.#connect());
  #recalled?: Promise<void>;

  constructor(readonly game: GameId) {}

  async ask<Verb extends keyof Verbs>(
    verb: Verb,
    call: CallOf<Verbs[Verb]>,
    options: Watch & { isLong?: boolean } = {},
  ): Promise<AnswerOf<Verbs[Verb]>> {
    const lane = options.isLong ? this.#long : this.#quick;
    return JSON.parse(await lane.call(JSON.stringify({ [verb]: call }), options));
  }

  /** Takes these files as the game's data. If they are refused, the old data stays. */
  async use(files: DataFile[]): Promise<void> {
    await this.#recall();
    const connection = new Connection(this.game, files);
    await connection.opened.catch((fault: unknown) => {
      connection.close();
      throw fault;
    });
    this.#quick.replace(connection);
    this.#long.replace();
    this.files.value = files;
    this.edition.value += 1;
  }

  /** Keeps the data for the next visit. It fails when the browser has no room. */
  remember(): Promise<void> {
    return storage.set(this.game, this.files.value);
  }

  #recall(): Promise<void> {
    this.#recalled ??= (async () => {
      this.files.value = (await storage.get<DataFile[]>(this.game)) ?? [];
    })().catch(() => {
      // A browser that denies storage has remembered nothing.
    });
    return this.#recalled;
  }

  async #connect(): Promise<Connection> {
    await this.#recall();
    return new Connection(this.game, this.files.value);
  }
}
