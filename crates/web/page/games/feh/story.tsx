/** Actions to step through, for the enemy phase and for a solution. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Reasons } from "../../ui/answer";
import { StepList, Stepper } from "../../ui/stepper";
import type { Trail } from "./grid";
import type { Frame, View } from "./verbs";

export interface Story {
  frames: Frame[];
  /** 0 is before the first action. */
  step: number;
  onStep(step: number): void;
  /** The board on show. */
  view: View | undefined;
  trail: Trail | undefined;
}

/** It starts again from `first` whenever there are other frames. */
export function useStory(first: View | undefined, frames: Frame[] | undefined): Story {
  const [shown, show] = useState({ frames, step: 0 });
  const step = shown.frames === frames ? shown.step : 0;
  const frame = frames?.[step - 1];
  const before = frames?.[step - 2]?.view ?? first;
  const tileOf = (id: string | undefined) =>
    before?.units.find((unit) => unit.id === id)?.pos ?? undefined;
  const from = tileOf(frame?.move.unit);
  return {
    frames: frames ?? [],
    step,
    onStep: (step) => show({ frames, step }),
    view: frame?.view ?? first,
    trail: frame &&
      from && {
        from,
        to: frame.move.to ?? from,
        at: frame.move.block ?? tileOf(frame.move.target),
      },
  };
}

/** The controls, which sit under the map so that both are in sight on a phone. */
export function StoryControls({
  story: { frames, step, onStep },
  invitation,
}: {
  story: Story;
  invitation: string;
}): JSX.Element | null {
  if (frames.length === 0) return null;
  return (
    <>
      <Stepper step={step} last={frames.length} onStep={onStep} />
      <p class="callout" aria-live="polite">
        {frames[step - 1]?.sentence ?? invitation}
      </p>
    </>
  );
}

export function StoryText({
  label,
  story: { frames, step, onStep },
}: {
  label: string;
  story: Story;
}): JSX.Element {
  const heading = ({ view, move }: Frame): string =>
    `Turn ${view.turn}, ${view.units.find((unit) => unit.id === move.unit)?.team === "player" ? "you" : "the enemy"}`;
  const headings = frames.map(heading);
  const hasPhases = new Set(headings).size > 1;
  return (
    <>
      <StepList label={label} step={step} onStep={onStep}>
        {frames.map(({ sentence }, index) => (
          <>
            {hasPhases && headings[index] !== headings[index - 1] && (
              <small class="phase">{headings[index]}</small>
            )}
            {sentence}
          </>
        ))}
      </StepList>
      <Reasons of={frames[step - 1]?.reasons} title={`Why step ${step}`} isOpen />
    </>
  );
}
