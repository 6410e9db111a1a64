//! The parts that the texts for people share.

use std::fmt::Display;

use tiebreak_support::names::Printable;

use crate::rules::{
    Board, CardId, CardTable, Link, Links, Monster, Seat, Slot, Stance, Step, Terrain, Veiled,
};

pub fn name(cards: &CardTable, card: CardId) -> Printable<'_> {
    Printable(cards.label(card))
}

pub fn names(cards: &CardTable, list: &[CardId]) -> String {
    list.iter().map(|&card| name(cards, card).to_string()).collect::<Vec<_>>().join(", ")
}

/// `[1] Baby Dragon + [3] Time Wizard`.
pub fn held(cards: &CardTable, hand: &[CardId], slots: &[Slot]) -> String {
    let card = |slot: &Slot| format!("[{}] {}", slot.index() + 1, name(cards, hand[slot.index()]));
    slots.iter().map(card).collect::<Vec<_>>().join(" + ")
}

/// `Baby Dragon + Time Wizard fuse into Thousand Dragon 2400/2000`.
pub fn step(cards: &CardTable, step: Step) -> String {
    let [under, added, result] =
        [step.under, step.added, step.result].map(|card| name(cards, card));
    let verb = match step.link {
        Link::Fusion => "fuse into",
        Link::Equip => "equip to give",
        Link::Failure => "do not combine, leaving",
    };
    let line = format!("{under} + {added} {verb} {result}");
    if cards.is_monster(step.result) { format!("{line} {}", step.stats) } else { line }
}

/// `Zanki 2000/2200`, with its true stats.
pub fn monster(cards: &CardTable, monster: Monster, terrain: Terrain) -> String {
    format!("{} {}", name(cards, monster.card), cards.stats(monster, terrain))
}

/// Both sides, with a line for each row that is not empty.
pub fn board(cards: &CardTable, board: &Board, ai_name: &str) -> String {
    veiled_board(cards, &Veiled { board: *board, links: Links::default() }, ai_name)
}

pub fn veiled_board(cards: &CardTable, Veiled { board, links }: &Veiled, ai_name: &str) -> String {
    let mut text = format!("Terrain: {}\n", board.terrain);
    for (seat, title, unseen) in
        [(Seat::Player, "Player", &Links::default()), (Seat::Ai, ai_name, links)]
    {
        let side = &board[seat];
        let swords = if side.swords_turns > 0 { ", under Swords" } else { "" };
        text += &format!("{}: {} LP{swords}\n", Printable(title), side.lp);
        let monsters = side.monsters.iter().map(|(zone, occupant)| {
            let shown = unseen.monsters[zone]
                .map_or_else(|| monster(cards, occupant, board.terrain), |_| "unseen".into());
            let state = match (occupant.face_down, occupant.stance) {
                (true, Stance::Defense) => " (face-down, in defence)",
                (true, Stance::Attack) => " (face-down)",
                (false, Stance::Defense) => " (in defence)",
                (false, Stance::Attack) => "",
            };
            (zone.index(), shown + state)
        });
        let spells = side.spells.iter().map(|(zone, card)| {
            (zone.index(), unseen.spells[zone].map_or(name(cards, card), |_| Printable("unseen")))
        });
        text += &numbered_line("monsters", monsters);
        text += &numbered_line("spells", spells);
    }
    text
}

/// `70.00% (61.20 to 77.51)`.
pub fn share(share: f64, [low, high]: [f64; 2]) -> String {
    format!("{:.2}% ({:.2} to {:.2})", 100.0 * share, 100.0 * low, 100.0 * high)
}

pub fn numbered_line(title: &str, items: impl Iterator<Item = (usize, impl Display)>) -> String {
    let items: Vec<_> = items.map(|(index, item)| format!("[{}] {item}", index + 1)).collect();
    if items.is_empty() { String::new() } else { format!("  {title:<9}{}\n", items.join("  ")) }
}
