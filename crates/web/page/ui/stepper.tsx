import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "./button";

interface Props {
  /** From 0, the start, to `last`. */
  step: number;
  last: number;
  onStep(step: number): void;
}

export function Stepper({ step, last, onStep }: Props): JSX.Element {
  const to = (target: number) => ({
    disabled: target === step || target < 0 || target > last,
    onClick: () => onStep(target),
  });
  return (
    <div class="stepper">
      <IconButton Icon={ChevronFirst} label="First step" {...to(0)} />
      <IconButton Icon={ChevronLeft} label="Previous step" {...to(step - 1)} />
      <input
        type="range"
        aria-label="Step"
        max={last}
        value={step}
        onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
      />
      <IconButton Icon={ChevronRight} label="Next step" {...to(step + 1)} />
      <IconButton Icon={ChevronLast} label="Last step" {...to(last)} />
      <span class="count">
        {step} / {last}
      </span>
    </div>
  );
}

interface ListProps extends Omit<Props, "last"> {
  label: string;
  /** What led to step 1, and so on. */
  children: ComponentChildren[];
}

/** The steps in words. The keyboard has the stepper, so only the one on show takes a tab. */
export function StepList({ label, step, onStep, children }: ListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[Math.max(step - 1, 0)];
    if (!list.current || !(row instanceof HTMLElement)) return;
    list.current.scrollTop = row.offsetTop - (list.current.clientHeight - row.clientHeight) / 2;
  }, [step]);
  return (
    <ol class="step-list" aria-label={label} ref={list}>
      {children.map((words, index) => (
        <li key={index}>
          <button
            type="button"
            tabIndex={index + 1 === Math.max(step, 1) ? 0 : -1}
            aria-current={index + 1 === step && "step"}
            onClick={() => onStep(index + 1)}
          >
            <span class="count">{index + 1}</span>
            <span>{words}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
