/** The zones and the hand, drawn as cards. */

import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Fault } from "../../engine/fault";
import { IconButton } from "../../ui/button";
import { signed, words } from "../../ui/format";
import { type Cards, starsOf } from "./cards";
import { type Entry, editTable, type Table, type Zone } from "./work";

const ZONES = [0, 1, 2, 3, 4];

export function zoneName({ who, row, index }: Zone): string {
  return `${who === "ai" ? "Their" : "Your"} ${row === "monsters" ? "monster" : "spell"} zone ${index + 1}`;
}

function Face({ entry, cards }: { entry: Entry; cards: Cards }): JSX.Element {
  const card = cards.find(entry.card);
  const isMonster = card !== undefined && starsOf(card).length > 0;
  const notes = [
    entry.face_down && "face-down",
    entry.stance === "defense" && "defense",
    entry.modifier && signed(entry.modifier),
  ];
  return (
    <span class="duel-card" data-kind={isMonster ? "monster" : (card?.kind ?? "unseen")}>
      <b>{entry.card === undefined ? "Unseen" : cards.nameOf(entry.card)}</b>
      <small>{notes.filter(Boolean).join(", ") || words(card?.kind ?? "")}</small>
      {isMonster && (
        <span class="stats">
          {card.stats.attack}
          <small>/{card.stats.defense}</small>
        </span>
      )}
    </span>
  );
}

interface Props {
  table: Table;
  cards: Cards;
  fault: Fault | undefined;
  selected: Zone | undefined;
  select(zone: Zone): void;
}

export function Field({ table, cards, fault, selected, select }: Props): JSX.Element {
  const zones = (who: Zone["who"], row: Zone["row"]): JSX.Element => (
    <div class="zones" data-row={row}>
      {ZONES.map((index) => {
        const [zone, entry] = [{ who, row, index }, table[who][row][index]];
        return (
          <button
            key={index}
            type="button"
            class="zone"
            aria-pressed={selected !== undefined && zoneName(selected) === zoneName(zone)}
            data-faulty={fault?.within(`${who}.${row}[${index}]`) !== undefined}
            onClick={() => select(zone)}
          >
            <span class="unseen">{zoneName(zone)}</span>
            {entry ? (
              <Face entry={entry} cards={cards} />
            ) : (
              <span class="vacant" aria-hidden="true">
                <Plus /> {row === "monsters" ? "monster" : "spell"}
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
  return (
    <div class="duel-field">
      {zones("ai", "spells")}
      {zones("ai", "monsters")}
      <hr />
      {zones("player", "monsters")}
      {zones("player", "spells")}
    </div>
  );
}

/** `order` has the cards of the fusion on show, which are numbered as the game numbers them. */
export function Hand({
  table,
  cards,
  order,
}: {
  table: Table;
  cards: Cards;
  order: number[];
}): JSX.Element {
  return (
    <ul class="zones duel-hand" aria-label="Your hand">
      {table.player.hand.map((card, index) => (
        <li key={index} class="zone">
          {order.includes(index) && (
            <span class="order">
              <span class="unseen">pick </span>
              {order.indexOf(index) + 1}
            </span>
          )}
          <Face entry={{ card }} cards={cards} />
          <IconButton
            Icon={X}
            label={`Remove ${cards.nameOf(card)}`}
            onClick={() => editTable((table) => table.player.hand.splice(index, 1))}
          />
        </li>
      ))}
    </ul>
  );
}
