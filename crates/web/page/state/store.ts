import { signal } from "@preact/signals";
import * as v from "valibot";

const MAX_UNDOS = 200;

interface History<Work> {
  past: Work[];
  present: Work;
  future: Work[];
}

/** The user's work on one game: all that a link holds. */
export class Store<Work = unknown> {
  readonly #history;
  #lastField?: string;

  constructor(
    private readonly shape: v.GenericSchema<unknown, Work>,
    private readonly example: Work,
  ) {
    this.#history = signal<History<Work>>({ past: [], present: example, future: [] });
  }

  get work(): Work {
    return this.#history.value.present;
  }

  get isExample(): boolean {
    return this.#equals(this.example);
  }

  get canUndo(): boolean {
    return this.#history.value.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.value.future.length > 0;
  }

  /** A change that can be undone. Changes in a row to one `field` are undone together. */
  edit(change: (work: Work) => void, field?: string): void {
    if (field !== undefined && field === this.#lastField) this.look(change);
    else this.#push(this.#changed(change));
    this.#lastField = field;
  }

  /** A change of view, such as the step on show, which is not worth an undo. */
  look(change: (work: Work) => void): void {
    this.#history.value = { ...this.#history.value, present: this.#changed(change) };
    this.#lastField = undefined;
  }

  /** Takes the work from a link. It throws if that has another shape. */
  restore(saved: unknown): void {
    this.#push(v.parse(this.shape, saved));
  }

  reset(): void {
    this.#push(this.example);
  }

  undo(): void {
    const { past, present, future } = this.#history.value;
    const earlier = past.at(-1);
    if (earlier)
      this.#go({ past: past.slice(0, -1), present: earlier, future: [present, ...future] });
  }

  redo(): void {
    const { past, present, future } = this.#history.value;
    const [later, ...rest] = future;
    if (later) this.#go({ past: [...past, present], present: later, future: rest });
  }

  #equals(other: Work): boolean {
    return JSON.stringify(other) === JSON.stringify(this.work);
  }

  #changed(change: (work: Work) => void): Work {
    const work = structuredClone(this.work);
    change(work);
    return work;
  }

  #push(work: Work): void {
    if (this.#equals(work)) return;
    const past = [...this.#history.value.past, this.work].slice(-MAX_UNDOS);
    this.#go({ past, present: work, future: [] });
  }

  #go(history: History<Work>): void {
    this.#history.value = history;
    this.#lastField = undefined;
  }
}
