/** The one table, as the binary's two files: with the AI's hand unseen, or known. */

import type { Table } from "./work";

export function knowsHand(table: Table): boolean {
  return table.ai.hand.length > 0;
}

/** For `best` and `predict`. */
export function forTable(table: Table): object {
  return { ...table, ai: { ...table.ai, hand: undefined } };
}

/** For `odds`, which refuses what cannot matter to it. */
export function forOdds({ opponent, terrain, rules, ai, player }: Table): object {
  const rows = ({ lp, monsters, spells }: Table["ai"]) => ({ lp, monsters, spells });
  return {
    ...{ opponent, terrain, rules },
    ai: { ...rows(ai), hand: ai.hand, deck_size: ai.deck_size },
    player: { ...rows(player), swords_turns: player.swords_turns },
  };
}
