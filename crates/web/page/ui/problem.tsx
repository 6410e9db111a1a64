import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Fault } from "../engine/fault";
import { capitalised } from "./format";

interface Props {
  fault?: Fault;
  /** For a fault that cannot be shown beside its place. */
  withPlace?: boolean;
}

export function Problem({ fault, withPlace }: Props): JSX.Element | null {
  if (!fault) return null;
  const isPlain = !withPlace || String(fault) === fault.message;
  return (
    <p class="problem" role="alert">
      <CircleAlert />
      <span>{isPlain ? capitalised(fault.message) : String(fault)}</span>
    </p>
  );
}

/** What an answer leaves out or rests on. */
export function Caveats({ title, lines }: { title: string; lines?: string[] }): JSX.Element | null {
  if (!lines?.length) return null;
  return (
    <div class="caveats">
      <h3>
        <TriangleAlert /> {title}
      </h3>
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
