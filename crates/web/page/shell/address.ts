/** Keeps the URL, `#game=work`, and the page in step. */

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { pack, unpack } from "../state/packing";
import type { Game } from "./game";
import { complain } from "./notices";

/** Browsers refuse a page that rewrites its URL more than about three times a second. */
const PAUSE_MS = 350;

export function linkTo({ id, store }: Game): string {
  return new URL(store.isExample ? `#${id}` : `#${id}=${pack(store.work)}`, location.href).href;
}

/** Follows the URL from now on, and gives the game that it names. */
export function followAddress(games: readonly [Game, ...Game[]]): ReadonlySignal<Game> {
  const current = signal(games[0]);
  const read = (): void => {
    const [id, packed] = location.hash.slice(1).split("=");
    const game = games.find((game) => game.id === id) ?? games[0];
    try {
      if (packed !== undefined) game.store.restore(unpack(packed));
    } catch {
      complain("This link is cut off or damaged, so its position could not be read.");
    }
    current.value = game;
  };
  read();
  addEventListener("hashchange", read);

  let timer: number | undefined;
  let lastWritten = Number.NEGATIVE_INFINITY;
  effect(() => {
    const link = linkTo(current.value);
    const from = location.href;
    const write = (): void => {
      // The user may have followed a link meanwhile.
      if (location.href === from) history.replaceState(null, "", link);
      lastWritten = performance.now();
    };
    document.title = `${current.value.name} · Tiebreak`;
    clearTimeout(timer);
    timer = setTimeout(write, lastWritten + PAUSE_MS - performance.now());
  });
  return current;
}
