//! A battle as plain data, before it is checked.

use super::{Modifiers, MoveType, Set, Skill, Stats, Status, Team, WeaponType};

/// A map and its units at one moment, after the start-of-turn effects of the phase.
/// [`Battle::new`](crate::Battle::new) checks it. Its serde form has these fields, and is not
/// that of a board file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Setup {
    /// The rows from the top, one [`Terrain`](crate::Terrain) character a tile; at most 8 by 10.
    pub map: Vec<String>,
    /// At most 20 a side on the board, and 48 in all with the reinforcements.
    pub units: Vec<UnitSetup>,
    /// From 1 to 99.
    pub turn: u8,
    /// The side that is to act.
    pub phase: Team,
    /// The turn by which the player has to win, if there is one.
    pub last_turn: Option<u8>,
    /// Whether that turn still has an enemy phase.
    pub last_enemy_phase: bool,
    /// What the setup leaves out of the real battle, besides skills. Answers repeat it.
    pub unmodelled: Vec<String>,
}

impl Setup {
    /// The enemy phase of turn 1, with no turn limit.
    pub fn new(
        map: impl IntoIterator<Item = impl Into<String>>,
        units: impl IntoIterator<Item = UnitSetup>,
    ) -> Self {
        Self {
            map: map.into_iter().map(Into::into).collect(),
            units: units.into_iter().collect(),
            turn: 1,
            phase: Team::Enemy,
            last_turn: None,
            last_enemy_phase: true,
            unmodelled: Vec::new(),
        }
    }
}

/// One unit of a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct UnitSetup {
    /// Its unique name in answers. Left out, it is `e` or `p` and then the slot.
    pub id: Option<String>,
    /// What people call it, such as a hero's name. It is only shown.
    pub label: Option<String>,
    /// Its side.
    pub team: Team,
    /// Its place in the team's order, from 1. Left out, it is its place among the team's units.
    pub slot: Option<u8>,
    /// `[x, y]` from the top left. Only once it is known to be on the map is it a
    /// [`Tile`](crate::Tile).
    pub pos: [u8; 2],
    /// How it moves.
    pub move_type: MoveType,
    /// Its weapon type, which gives its colour even when it is unarmed.
    pub weapon: WeaponType,
    /// The weapon's own effects. Left out, it is a plain weapon of its type: a bow is effective
    /// against fliers, a breath targets the lower of Def and Res of a ranged foe, and a dagger
    /// inflicts Def/Res-7 within 2 of its target.
    pub weapon_skill: Option<Skill>,
    /// It has no weapon equipped.
    pub unarmed: bool,
    /// It hits twice when it initiates.
    pub brave: bool,
    /// Its present HP, from 1 to 999. A unit with `defeated` has none.
    pub hp: i32,
    /// Left out, it is `hp`.
    pub max_hp: Option<i32>,
    /// With might and every permanent modifier, without bonuses and penalties; from 0 to 999.
    pub stats: Stats,
    /// Its bonuses, from 0 to 99.
    pub buffs: Modifiers,
    /// Its penalties, from -99 to 0.
    pub debuffs: Modifiers,
    /// Its statuses.
    pub status: Set<Status>,
    /// Its assist, special and passive skills, in any order; at most 64.
    pub skills: Vec<Skill>,
    /// The present count of its special, where 0 is ready. Left out, it is the full count.
    pub cooldown: Option<u8>,
    /// False for a unit that sleeps until it is engaged, its group wakes or `start_turn` comes.
    pub active: bool,
    /// The movement group that wakes together.
    pub group: Option<i32>,
    /// The turn on which it wakes by itself.
    pub start_turn: Option<u8>,
    /// How many turns it sleeps on after its group has woken.
    pub delay: u8,
    /// Whether the AI lets it attack blocks.
    pub breaks_blocks: bool,
    /// The tile to which the AI takes it back, in place of chasing foes.
    pub tether: Option<[u8; 2]>,
    /// For a reinforcement, when it enters at `pos`.
    pub arrival: Option<Arrival>,
    /// It has already fallen, and only counts towards reinforcements and a lost battle.
    pub defeated: bool,
    /// It has used its action in this phase.
    #[cfg_attr(feature = "serde", serde(default))]
    pub acted: bool,
    /// It has had the one extra action that its own skills can give it in a turn.
    #[cfg_attr(feature = "serde", serde(default))]
    pub acted_again: bool,
    /// It has used its Canto in this phase.
    #[cfg_attr(feature = "serde", serde(default))]
    pub used_canto: bool,
    /// It has been in a combat in this phase.
    #[cfg_attr(feature = "serde", serde(default))]
    pub fought: bool,
    /// The games that the hero comes from, one bit each, as the game's data numbers them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub origins: u32,
    /// It is a Mythic hero.
    #[cfg_attr(feature = "serde", serde(default))]
    pub mythic: bool,
    /// How many it has been given, for the skills that ask. Their stats are part of `stats`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub dragonflowers: u8,
}

impl UnitSetup {
    /// An infantry unit with a plain weapon, full HP and no skills. `pos` is `[x, y]`.
    pub fn new(team: Team, pos: [u8; 2], weapon: WeaponType, hp: i32, stats: Stats) -> Self {
        Self {
            id: None,
            label: None,
            team,
            slot: None,
            pos,
            move_type: MoveType::Infantry,
            weapon,
            weapon_skill: None,
            unarmed: false,
            brave: false,
            hp,
            max_hp: None,
            stats,
            buffs: Modifiers::NONE,
            debuffs: Modifiers::NONE,
            status: Set::EMPTY,
            skills: Vec::new(),
            cooldown: None,
            active: true,
            group: None,
            start_turn: None,
            delay: 0,
            breaks_blocks: true,
            tether: None,
            arrival: None,
            defeated: false,
            acted: false,
            acted_again: false,
            used_canto: false,
            fought: false,
            origins: 0,
            mythic: false,
            dragonflowers: 0,
        }
    }

    /// The same unit with one more skill.
    #[must_use]
    pub fn with(mut self, skill: Skill) -> Self {
        self.skills.push(skill);
        self
    }

    /// Fills in the slots and ids that were left out.
    pub(crate) fn name_all(units: &mut [Self]) {
        for (team, letter) in [(Team::Player, 'p'), (Team::Enemy, 'e')] {
            for (place, unit) in
                (1..=u8::MAX).zip(units.iter_mut().filter(|unit| unit.team == team))
            {
                let slot = *unit.slot.get_or_insert(place);
                unit.id.get_or_insert_with(|| format!("{letter}{slot}"));
            }
        }
    }
}

/// When a reinforcement enters: at the start of the first turn on which all of this holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Arrival {
    /// The earliest turn.
    pub turn: u8,
    /// The ids of the units that `defeated` and `remaining` count.
    pub watch: Vec<String>,
    /// At least so many of them have fallen.
    pub defeated: u8,
    /// At most so many of them are on the board.
    pub remaining: Option<u8>,
}

impl Arrival {
    /// An arrival that waits for a turn and nothing else.
    pub fn on_turn(turn: u8) -> Self {
        Self { turn, ..Self::default() }
    }
}
