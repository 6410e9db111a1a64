//! A board and its actions as an SVG picture.

use std::fmt::{self, Display, Formatter};

use super::picture::tag;
use super::words::sentence;
use crate::rules::{Action, Board, Color, Deed, Team, Terrain, Tile, Unit};

const CELL: i32 = 64;
const MARGIN: i32 = 28;
const LINE: i32 = 20;
/// About the width of one character of the captions.
const LETTER: i32 = 7;

/// As much of a name as fits a tile.
const NAME_LETTERS: usize = 12;

/// Two boards side by side: the first with the danger and numbered arrows, then the last.
pub struct Picture<'a> {
    pub first: &'a Board<'a>,
    /// Whose attacks are the danger.
    pub side: Team,
    /// Each action, between the boards before and after it. With none, one board is drawn.
    pub steps: &'a [(Board<'a>, Action, Board<'a>)],
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [columns, rows] = [self.first.width(), self.first.height()].map(i32::from);
        let (panel, bottom) = (columns * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN + LINE);
        let captions = self.captions();
        let longest = captions.iter().map(|line| line.chars().count().min(200)).max().unwrap_or(0);
        let panels = if self.steps.is_empty() { 1 } else { 2 };
        let width = (panel * panels).max(longest as i32 * LETTER + 2 * MARGIN);
        let height = bottom + LINE * captions.len() as i32;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        open_panel(f, 0, if self.steps.is_empty() { "Danger" } else { "Before" }, self.first)?;
        self.threat(f)?;
        units(f, self.first)?;
        self.arrows(f)?;
        writeln!(f, "</g>")?;
        if let Some((.., last)) = self.steps.last() {
            open_panel(f, panel, "After", last)?;
            units(f, last)?;
            writeln!(f, "</g>")?;
        }
        for (line, caption) in (0..).zip(&captions) {
            let y = bottom + line * LINE;
            writeln!(f, r#"<text x="{MARGIN}" y="{y}">{}</text>"#, Escaped(caption))?;
        }
        writeln!(f, "</svg>")
    }
}

impl Picture<'_> {
    fn captions(&self) -> Vec<String> {
        let key = [
            format!(
                "Shaded: the tiles that the {} side can attack, with the number of attackers.",
                self.side
            ),
            "A unit has its side's colour, ringed with that of its weapon. Zz: asleep.".to_owned(),
        ];
        let numbered = (1..).zip(self.steps).map(|(number, (before, action, after))| {
            format!("{number}. {}", sentence(before, *action, after))
        });
        let unmodelled = self.first.battle().unmodelled().join(", ");
        let caveat = (!unmodelled.is_empty()).then(|| format!("Not wholly modelled: {unmodelled}"));
        key.into_iter().chain(numbered).chain(caveat).collect()
    }

    fn threat(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let threat = self.first.danger_map(self.side);
        let is_threatened =
            |&tile: &Tile| threat.at(tile) > 0 && self.first.terrain(tile) != Terrain::Wall;
        for tile in self.first.tiles().iter().filter(is_threatened) {
            let ((x, y), count) = (corner(tile), threat.at(tile));
            writeln!(
                f,
                r##"<g transform="translate({x} {y})"><rect width="{CELL}" height="{CELL}" fill="#e53935" opacity="0.13"/><path d="M0 0h24L0 24z" fill="#c62828"/><text x="2" y="11" font-size="11" fill="white">{count}</text></g>"##
            )?;
        }
        Ok(())
    }

    fn arrows(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut badges: Vec<Tile> = Vec::new();
        for (before, Action { unit, to, deed }, _) in self.steps {
            arrow(f, before.tile(*unit), *to, "#212121", "none")?;
            match *deed {
                Deed::Attack(target) => arrow(f, *to, before.tile(target), "#d50000", "5 3")?,
                Deed::Assist(target) => arrow(f, *to, before.tile(target), "#00796b", "5 3")?,
                Deed::Break(block) => arrow(f, *to, block, "#e65100", "5 3")?,
                Deed::Move | Deed::Canto | Deed::Duo => {}
            }
            badges.push(*to);
        }
        for (index, &tile) in badges.iter().enumerate() {
            let earlier = badges[..index].iter().filter(|&&other| other == tile).count() as i32;
            let (x, y) = corner(tile);
            let (x, y, number) = (x + CELL - 11, y + 11 + 19 * (earlier % 3), index + 1);
            writeln!(
                f,
                r##"<circle cx="{x}" cy="{y}" r="9" fill="#212121" stroke="white"/><text x="{x}" y="{y}" dy="4" font-size="11" text-anchor="middle" fill="white">{number}</text>"##
            )?;
        }
        Ok(())
    }
}

fn corner(tile: Tile) -> (i32, i32) {
    (i32::from(tile.x()) * CELL, i32::from(tile.y()) * CELL)
}

fn centre(tile: Tile) -> (i32, i32) {
    let (x, y) = corner(tile);
    (x + CELL / 2, y + CELL / 2)
}

/// Starts a group with a heading, the axes and the terrain.
fn open_panel(f: &mut Formatter<'_>, left: i32, heading: &str, board: &Board<'_>) -> fmt::Result {
    writeln!(f, r#"<g transform="translate({} {})">"#, left + MARGIN, MARGIN + LINE)?;
    writeln!(f, r#"<text y="-26" font-size="16" font-weight="bold">{heading}</text>"#)?;
    for tile in board.tiles().iter() {
        let ((x, y), (middle_x, middle_y)) = (corner(tile), centre(tile));
        if tile.y() == 0 {
            writeln!(f, r#"<text x="{middle_x}" y="-6" text-anchor="middle">{}</text>"#, tile.x())?;
        }
        if tile.x() == 0 {
            writeln!(f, r#"<text x="-14" y="{middle_y}" dy="4">{}</text>"#, tile.y())?;
        }
        let terrain = board.terrain(tile);
        let (fill, word) = match terrain {
            Terrain::Plain | Terrain::DefensivePlain => ("#f1efdc", ""),
            Terrain::Forest | Terrain::DefensiveForest => ("#8fc58a", "forest"),
            Terrain::Trench | Terrain::DefensiveTrench => ("#cdb48c", "trench"),
            Terrain::FliersOnly => ("#9cc7e8", "fliers"),
            Terrain::Wall => ("#55585c", ""),
            Terrain::CrackedBlock => ("#b9b2aa", "1 hit"),
            Terrain::Block => ("#9a9188", "2 hits"),
        };
        write!(
            f,
            r##"<g transform="translate({x} {y})"><rect width="{CELL}" height="{CELL}" fill="{fill}" stroke="#bbb"/>"##
        )?;
        if terrain.is_defensive() {
            write!(
                f,
                r##"<path d="M4 4h56v56H4z" fill="none" stroke="#b8860b" stroke-width="3"/>"##
            )?;
        }
        if !word.is_empty() {
            write!(f, r#"<text x="32" y="61" font-size="9" text-anchor="middle">{word}</text>"#)?;
        }
        writeln!(f, "</g>")?;
    }
    Ok(())
}

fn units(f: &mut Formatter<'_>, board: &Board<'_>) -> fmt::Result {
    let placed = |unit| Some((unit, Unit::tile(unit)?));
    for (unit, tile) in board.units().filter_map(placed) {
        let fill = if unit.team() == Team::Enemy { "#7d2535" } else { "#1f4788" };
        let ring = match unit.weapon().color() {
            Color::Red => "#ff3b30",
            Color::Blue => "#2f9bff",
            Color::Green => "#1db954",
            Color::Colorless => "#b5b5b5",
        };
        let ((x, y), tag, hp) = (centre(tile), tag(board, unit), unit.hp());
        let (weapon, move_type) = (unit.weapon().to_string(), unit.move_type());
        let kind = weapon.rsplit('_').next().unwrap_or_default();
        let name = unit.setup().label.as_deref().unwrap_or(unit.name());
        let short: String = name.chars().take(NAME_LETTERS).collect();
        write!(
            f,
            r##"<g transform="translate({x} {y})" text-anchor="middle" fill="white"><title>{}: {weapon} {move_type}</title><circle cy="-8" r="18" fill="{fill}" stroke="white" stroke-width="7"/><circle cy="-8" r="19" fill="none" stroke="{ring}" stroke-width="4"/><text y="-9" font-size="12" font-weight="bold">{}</text><text y="3" font-size="10">{hp}</text><rect x="-31" y="12" width="62" height="19" rx="3" opacity="0.85"/><g fill="#212121" font-size="9"><text y="20" font-weight="bold">{}</text><text y="29" font-size="8">{kind} {move_type}</text></g>"##,
            Escaped(name),
            Escaped(&tag),
            Escaped(&short),
        )?;
        if !unit.is_awake() {
            write!(
                f,
                r##"<text x="24" y="8" font-size="11" font-weight="bold" fill="#212121">Zz</text>"##
            )?;
        }
        writeln!(f, "</g>")?;
    }
    Ok(())
}

/// An arrow that leaves the middle of both tiles free for their units.
fn arrow(f: &mut Formatter<'_>, from: Tile, to: Tile, color: &str, dashes: &str) -> fmt::Result {
    if from == to {
        return Ok(());
    }
    let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
    let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
    let (angle, tip) = (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 14.0);
    let neck = tip - 11.0;
    writeln!(
        f,
        r#"<g transform="translate({x} {y}) rotate({angle:.0})"><path d="M16 0H{neck:.0}" stroke="{color}" stroke-width="3" stroke-dasharray="{dashes}"/><path d="M{tip:.0} 0l-12 -6v12z" fill="{color}"/></g>"#
    )
}

/// Text from the input, which must stay text.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                c.escape_default().fmt(f)
            }
            _ => c.fmt(f),
        })
    }
}
