//! Positions drawn as text.

use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use crate::policy::Assessment;
use crate::rules::{Card, Fighter, Position, Slot};

/// One side of the board, under a heading.
pub(super) struct Column<'a> {
    heading: String,
    cards: Vec<Option<Fighter<'a>>>,
}

impl<'a> Column<'a> {
    pub fn own(position: &'a Position, heading: String) -> Self {
        Self {
            heading,
            cards: position.setup().rules.squares().map(|square| position.own(square)).collect(),
        }
    }

    pub fn enemy(position: &'a Position, heading: String) -> Self {
        Self {
            heading,
            cards: position.setup().rules.squares().map(|square| position.enemy(square)).collect(),
        }
    }
}

/// The two sides as columns, so that facing squares share a line.
pub(super) fn board(left: &Column<'_>, right: &Column<'_>, palette: Palette) -> String {
    let left_cells: Vec<_> = left.cards.iter().copied().map(cell).collect();
    let widest = left_cells.iter().chain([&left.heading]).map(|text| text.chars().count()).max();
    let width = widest.unwrap_or(0).max(30);
    let mut picture = format!("            {:width$} | {}\n", left.heading, right.heading);
    for square in 0..left_cells.len() {
        let row = match square {
            0 => "front",
            _ if 2 * square == left_cells.len() => "back",
            _ => "",
        };
        let own = palette.paint(Color::GREEN, format_args!("{:width$}", left_cells[square]));
        let enemy = palette.paint(Color::RED, cell(right.cards[square]));
        picture += &format!("  {row:5}  {}  {own} | {enemy}\n", square + 1);
    }
    picture
}

fn cell(fighter: Option<Fighter<'_>>) -> String {
    let Some(Fighter { card, life, full_life, attack, defense, .. }) = fighter else {
        return ".".into();
    };
    let name = Printable(&card.name);
    format!("{name} {life}/{full_life} atk {attack} def {defense}{}", marks(card))
}

/// What is special about a card, such as ` (mage, rear only)`.
pub(super) fn marks(card: &Card) -> String {
    let all = [
        (card.mage, "mage"),
        (card.heal > 0, "healer"),
        (card.rear_only, "rear only"),
        (card.no_assassin, "no assassin"),
        (card.always_build, "always a build"),
    ];
    let marks: Vec<_> =
        all.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect();
    if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) }
}

/// Lines up rows of cells, the first `text_columns` to the left and the others to the right.
pub(super) fn table<const N: usize>(rows: &[[String; N]], text_columns: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if column < text_columns {
                format!("  {cell:<width$}")
            } else {
                format!("  {cell:>width$}")
            }
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

/// The hand as a table.
pub(super) fn hand(position: &Position) -> String {
    let relations = Assessment::of(position).relations;
    let row = |slot: Slot| {
        let Some(card) = position.held(slot) else {
            return [slot.to_string(), ".".into(), String::new(), String::new()];
        };
        [
            slot.to_string(),
            format!("{}{}", Printable(&card.name), marks(card)),
            format!("{}, cost {}", card.rank, card.cost),
            relations[slot].map(|relation| relation.to_string()).unwrap_or_default(),
        ]
    };
    table(&position.setup().rules.slots().map(row).collect::<Vec<_>>(), 4)
}
