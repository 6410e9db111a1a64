import type { Refusal } from "../worker/protocol";

/** What is wrong with some input, and where: a path such as `units[3].pos`, or `line 3`. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly place = "",
    readonly file = "",
  ) {
    super(message);
  }

  static refused({ file, place, message }: Refusal): Fault {
    return new Fault(message, place, file ?? "");
  }

  static of(thrown: unknown): Fault {
    if (thrown instanceof Fault) return thrown;
    return new Fault(thrown instanceof Error ? thrown.message : String(thrown));
  }

  /** The same fault in a file, unless it is known to be in another. */
  inFile(file: string): Fault {
    return new Fault(this.message, this.place, this.file || file);
  }

  /** This fault, if it is at `place` or inside what is there. */
  within(place: string): Fault | undefined {
    const isInside = this.place.startsWith(place) && !/^\w/.test(this.place.slice(place.length));
    return isInside ? this : undefined;
  }

  override toString(): string {
    return [this.file, this.place, this.message].filter(Boolean).join(": ");
  }
}
