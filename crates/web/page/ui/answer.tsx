/** The parts that answers are shown with. */

import { BadgeCheck, CircleHelp, Play, Square } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Reason } from "../engine/answers";
import type { Query } from "../engine/query";
import { Button } from "./button";
import { capitalised, percent } from "./format";
import { Problem } from "./problem";

/** Most answers come sooner than this, and a bar would only flicker. */
const PATIENCE_MS = 300;

function Working({ query }: { query: Query }): JSX.Element | null {
  const [waited, setWaited] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setWaited((ms) => ms + PATIENCE_MS), PATIENCE_MS);
    return () => clearInterval(timer);
  }, []);
  if (waited === 0) return null;
  const { progress } = query;
  return (
    <div class="working">
      {progress === undefined ? (
        <progress key="endless" aria-label="Working" />
      ) : (
        <progress aria-label="Working" value={progress} />
      )}
      <span>{progress === undefined ? `${Math.floor(waited / 1000)} s` : percent(progress)}</span>
      <Button Icon={Square} label="Stop" onClick={query.stop} />
    </div>
  );
}

interface AnswerProps<Answer> {
  query: Query<Answer>;
  /** The label of the button that starts work which waits to be asked for. */
  start?: string;
  children(answer: Answer): ComponentChildren;
}

/** An answer, or what there is in its place: progress, a fault, or the button that asks. */
export function Answered<Answer>({ query, start, children }: AnswerProps<Answer>): JSX.Element {
  const { status, answer, fault } = query;
  return (
    <div class="answered" data-status={status} aria-busy={status === "working"}>
      {status === "working" && <Working query={query} />}
      {(status === "stopped" || (status === "idle" && start)) && (
        <div class="row">
          <Button isPrimary Icon={Play} label={start ?? "Start again"} onClick={query.start} />
          {status === "stopped" && <span class="quiet">Stopped</span>}
        </div>
      )}
      <Problem fault={fault} withPlace />
      {answer !== undefined && status !== "refused" && children(answer)}
    </div>
  );
}

/** The one line that answers the question. */
export function Headline({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="headline" aria-live="polite">
      {children}
    </p>
  );
}

export function Badge({ isSure, label }: { isSure: boolean; label: string }): JSX.Element {
  return (
    <span class="badge" data-sure={isSure}>
      {isSure ? <BadgeCheck /> : <CircleHelp />}
      {label}
    </span>
  );
}

export function Figures({
  of,
}: {
  of: [name: string, value: string, note?: string][];
}): JSX.Element {
  return (
    <dl class="figures">
      {of.map(([name, value, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A comparison leads with what was chosen, and a remark with its text. */
function Ground({ reason }: { reason: Reason }): JSX.Element {
  const { rule, text, chosen, runner_up: other, values } = reason;
  const choice = [chosen, other && `rather than ${other}`].filter(Boolean).join(", ");
  const ground = values ? `${text}: ${values.join(" against ")}` : text;
  return (
    <li>
      {capitalised(choice || ground)} <span class="rule">{rule}</span>
      {choice && <small>{ground}</small>}
    </li>
  );
}

interface ReasonsProps {
  of: Reason[] | null | undefined;
  title?: string;
  isOpen?: boolean;
}

export function Reasons({ of, title = "Why", isOpen }: ReasonsProps): JSX.Element | null {
  if (!of?.length) return null;
  return (
    <details class="reasons" open={isOpen}>
      <summary>{title}</summary>
      <ul>
        {of.map((reason, index) => (
          <Ground key={index} reason={reason} />
        ))}
      </ul>
    </details>
  );
}
