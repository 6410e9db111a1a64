/** How suits look. Every paint is light enough for dark figures, in both themes. */

import { capitalised } from "../../ui/format";

const PAINTS: [paint: string, suits: string][] = [
  ["#f58a80", "red tomato ruby"],
  ["#f3d65c", "yellow gold"],
  ["#79cf8e", "green emerald jungle geas"],
  ["#7db8f5", "blue berry ocean"],
  ["#bd9cf0", "purple violet indigo plum"],
  ["#62d3cc", "teal aqua cyan jade beatnik"],
  ["#c98080", "mahogany maroon cardinal"],
  ["#f8ae5a", "orange carrot tangerine peach yam"],
  ["#c0d665", "lime olive"],
  ["#bfe3fa", "sky ice"],
  ["#8b98dd", "navy cobalt"],
  ["#f8a9d2", "pink magenta"],
  ["#c29a74", "brown tan taupe"],
  ["#94969f", "black"],
  ["#f7f7f4", "white"],
];
const GRAY = "#c9cace";
const RAINBOW = PAINTS.slice(0, 5).map(([paint]) => paint);

export function paintOf(suit: string): string {
  const word = suit.split(" ").at(-1) ?? "";
  const paint = PAINTS.find(([, suits]) => suits.split(" ").includes(word))?.[0] ?? GRAY;
  const stops = ["rainbow", "omni", "prism"].includes(word) ? RAINBOW : [paint, paint];
  return `linear-gradient(160deg, ${stops.join()})`;
}

/** The fewest first letters that tell it from the other suits. */
export function lettersOf(suits: string[], suit: number): string {
  const name = suits[suit] ?? "";
  const others = suits.toSpliced(suit, 1);
  const initials = name.split(" ").map((word) => word.charAt(0));
  if (initials.length > 1) return initials.join("").toUpperCase();
  const length =
    [1, 2].find((count) => !others.some((other) => other.startsWith(name.slice(0, count)))) ?? 3;
  return capitalised(name.slice(0, length));
}
