/** Plots that are tables too, so that they can be read without being seen. */

import type { ComponentChildren, JSX } from "preact";
import type { Interval } from "../engine/answers";
import { percent, range } from "./format";

export interface Bar {
  name: ComponentChildren;
  size: number;
  text: string;
}

/** `whole` is the size of a full bar, by default the largest. */
export function Bars(props: { label: string; bars: Bar[]; whole?: number }): JSX.Element {
  const whole = props.whole ?? Math.max(...props.bars.map((bar) => bar.size), Number.MIN_VALUE);
  return (
    <table class="plot" aria-label={props.label}>
      <tbody>
        {props.bars.map(({ name, size, text }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td class="track">
              <span class="bar" style={{ width: percent(size / whole) }} />
            </td>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export interface Estimate {
  name: ComponentChildren;
  rate: number;
  interval: Interval;
}

/** Rates with their intervals, around a line at one half. */
export function Rates({ label, rates }: { label: string; rates: Estimate[] }): JSX.Element {
  const reach = Math.max(
    0.1,
    ...rates.flatMap((it) => it.interval.map((end) => Math.abs(end - 0.5))),
  );
  const span = Math.ceil(reach * 10) / 10;
  const place = (rate: number): number => 0.5 + (rate - 0.5) / (2 * span);
  return (
    <table class="plot rates" aria-label={label}>
      <tbody>
        <tr>
          <td />
          <td class="axis" aria-hidden="true">
            {[-span, 0, span].map((offset) => (
              <span key={offset}>{percent(0.5 + offset)}</span>
            ))}
          </td>
          <td />
        </tr>
        {rates.map(({ name, rate, interval: [low, high] }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td class="track" title={range([low, high])}>
              <span
                class="whisker"
                style={{ left: percent(place(low)), right: percent(1 - place(high)) }}
              />
              <span class="dot" style={{ left: percent(place(rate)) }} />
              <span class="unseen">{range([low, high])}</span>
            </td>
            <td>{percent(rate)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
