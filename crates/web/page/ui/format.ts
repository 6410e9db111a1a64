/** Figures and words as the page writes them. */

import type { Interval } from "../engine/answers";

export function figure(number: number): string {
  return number.toLocaleString("en").replace("-", "−");
}

export function signed(number: number): string {
  return number > 0 ? `+${figure(number)}` : figure(number);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1).replace(/\.0$/, "")}%`;
}

export function range([low, high]: Interval): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** `first_strike` as `first strike`. */
export function words(key: string): string {
  return key.replaceAll("_", " ");
}

/** An id such as `e1` stays as it is. */
export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?!\d)/u, (letter) => letter.toUpperCase());
}
