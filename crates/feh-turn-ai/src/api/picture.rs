//! Boards drawn in text.

use std::fmt::Write;

use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use super::words::title;
use crate::rules::{Board, Team, Terrain, Tile, Unit, UnitSet};

const CELL: usize = 5;

/// What stands for a unit in a picture: its id if that is short, or else its team and slot.
pub fn tag(board: &Board<'_>, unit: Unit<'_>) -> String {
    let fits = |name: &str| name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_graphic());
    if board.units().all(|unit| fits(unit.name()) && !unit.name().is_empty()) {
        return unit.name().to_owned();
    }
    format!("{}{}", if unit.team() == Team::Enemy { 'e' } else { 'p' }, unit.slot())
}

/// A board under a heading, as lines of equal visible width.
pub struct Panel {
    lines: Vec<String>,
}

impl Panel {
    /// Each tile shows its unit, and its terrain unless that is plain.
    pub fn of(heading: &str, board: &Board<'_>, palette: Palette) -> Self {
        Self::with(heading, board, |tile| {
            let terrain = board.terrain(tile);
            let ground = |width| {
                let symbol = format!("{:<width$}", terrain.symbol());
                palette.paint(terrain_color(terrain), symbol)
            };
            let Some(unit) = board.unit_on(tile) else { return ground(CELL) };
            let tag = tag(board, unit);
            let room = CELL - tag.len();
            let color = if unit.team() == Team::Enemy { Color::RED } else { Color::BLUE };
            let rest = if terrain == Terrain::Plain { " ".repeat(room) } else { ground(room) };
            palette.paint(color, tag) + &rest
        })
    }

    /// Each tile shows a number, or a dot for 0.
    pub fn counts(
        heading: &str,
        board: &Board<'_>,
        palette: Palette,
        count: impl Fn(Tile) -> u8,
    ) -> Self {
        Self::with(heading, board, |tile| match count(tile) {
            0 => palette.paint(Color::DIM, format_args!("{:<CELL$}", '.')),
            count => palette.paint(Color::RED, format_args!("{count:<CELL$}")),
        })
    }

    fn with(heading: &str, board: &Board<'_>, cell: impl Fn(Tile) -> String) -> Self {
        let (width, height) = (board.width(), board.height());
        let inner = usize::from(width) * CELL;
        let full = (inner + 3).max(heading.len());
        let columns: String = (0..width).map(|x| format!("{x:<CELL$}")).collect();
        let row = |y| (0..width).filter_map(|x| Tile::new(x, y)).map(&cell).collect::<String>();
        let padding = " ".repeat(full - inner - 3);
        let rows = (0..height).map(|y| format!("{y}  {}{padding}", row(y)));
        let head = [format!("{heading:<full$}"), format!("   {columns}{padding}")];
        Self { lines: head.into_iter().chain(rows).collect() }
    }
}

/// Panels of one map, from left to right.
pub fn side_by_side(panels: &[Panel]) -> String {
    let height = panels.first().map_or(0, |panel| panel.lines.len());
    let line = |y: usize| {
        let parts: Vec<&str> = panels.iter().map(|panel| panel.lines[y].as_str()).collect();
        format!("{}\n", parts.join("  ").trim_end())
    };
    (0..height).map(line).collect()
}

/// One line for each unit on the board.
pub fn roster(board: &Board<'_>) -> String {
    roster_of(board, board.living())
}

pub fn roster_of(board: &Board<'_>, units: UnitSet) -> String {
    let mut text = String::new();
    for unit in board.units().filter(|unit| units.contains(unit.id())) {
        let (tag, title, setup) = (tag(board, unit), title(board, unit.id()), unit.setup());
        let name = if tag == unit.name() { title } else { format!("{tag} = {title}") };
        let [atk, spd, def, res] = unit.stats().values();
        let kind = format!("{} {}", unit.weapon(), unit.move_type());
        _ = write!(
            text,
            "{name}: {kind}, {}/{} HP, {atk}/{spd}/{def}/{res}",
            unit.hp(),
            unit.max_hp()
        );
        let skills = setup.weapon_skill.iter().chain(&setup.skills);
        let states = [
            (unit.has_acted() && unit.team() == board.phase(), "has acted"),
            (setup.unarmed, "unarmed"),
            (setup.brave, "brave"),
            (!unit.is_awake(), "asleep"),
        ];
        let notes = skills
            .map(|skill| Printable(&skill.name).to_string())
            .chain(unit.cooldown().map(|count| format!("special count {count}")))
            .chain(unit.status().iter().map(|status| status.to_string()))
            .chain(states.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word.to_owned()));
        notes.for_each(|note| _ = write!(text, ", {note}"));
        text.push('\n');
    }
    text
}

const fn terrain_color(terrain: Terrain) -> Color {
    match terrain {
        Terrain::Forest | Terrain::DefensiveForest => Color::GREEN,
        Terrain::FliersOnly => Color::CYAN,
        Terrain::Block | Terrain::CrackedBlock => Color::YELLOW,
        Terrain::Plain => Color::DIM,
        _ => Color::BOLD,
    }
}
