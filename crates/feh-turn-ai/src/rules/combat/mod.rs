//! One combat: its forecast, and playing it on the board.

mod aftermath;
mod duel;
mod exchange;
mod savior;
mod side;

use duel::Duel;
use tiebreak_core::Trace;

use super::{Board, IllegalAction, Tile, UnitId};

/// Who attacks whom, from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Attack {
    /// The unit that starts the combat. On the board it has not moved yet.
    pub attacker: UnitId,
    /// The tile that it attacks from.
    pub from: Tile,
    /// The unit that it attacks.
    pub target: UnitId,
}

impl Attack {
    /// `attacker` moves to `from`, which may be where it stands, and attacks `target`.
    pub const fn new(attacker: UnitId, from: Tile, target: UnitId) -> Self {
        Self { attacker, from, target }
    }
}

/// All that the AI needs to know of a combat: how it ends, with specials but before any effect
/// that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Forecast {
    /// How it ends for the attacker.
    pub attacker: Fate,
    /// How it ends for the target.
    pub target: Fate,
    /// The damage of one of the attacker's hits, without specials.
    pub plain_damage: i32,
    /// Whether the attacker would follow up if both lived.
    pub follows_up: bool,
}

impl Forecast {
    /// A combat that leaves the two with so much HP, in which the attacker strikes and does not
    /// follow up, and no special fires or charges. Set the other fields where that is not so.
    pub const fn new(attacker_hp: i32, target_hp: i32, plain_damage: i32) -> Self {
        let idle = Fate {
            hp: target_hp,
            attacked: false,
            special_fired: false,
            cooldown: None,
            endured: false,
            wounded: false,
            mends: 0,
        };
        let attacker = Fate { hp: attacker_hp, attacked: true, ..idle };
        Self { attacker, target: idle, plain_damage, follows_up: false }
    }

    /// The plain damage, with the follow-up's.
    pub(crate) fn round_damage(&self) -> i32 {
        self.plain_damage.saturating_mul(1 + i32::from(self.follows_up))
    }
}

/// How a combat ends for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fate {
    /// The HP that it has left; 0 if it falls.
    pub hp: i32,
    /// Whether it strikes at least once.
    pub attacked: bool,
    /// Whether its special fires.
    pub special_fired: bool,
    /// Its special count afterwards; `None` leaves that as it was.
    pub cooldown: Option<u8>,
    /// Whether it survives a lethal hit by a skill that is no special.
    pub endured: bool,
    /// Whether its foe keeps it from regaining HP after the combat.
    pub wounded: bool,
    /// The HP that effects of the combat restore to it afterwards.
    pub mends: u8,
}

/// Where the AI gets its forecasts. Implement it to use the AI with a combat model of your own.
pub trait CombatModel {
    /// How the attack would end. When the AI makes it, the board takes its HP from here too.
    fn forecast(&self, board: &Board<'_>, attack: Attack) -> Forecast;

    /// The damage by which the AI picks whom to chase: one plain hit of the attacker, and its
    /// follow-up, as if nobody fell, nothing reduced damage and the two were alone on the map. `attack.from` is where it stands, which is mostly out of range.
    fn potential_damage(&self, board: &Board<'_>, attack: Attack) -> i32 {
        self.forecast(board, attack).round_damage()
    }
}

/// The game's own combat rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameCombat;

impl GameCombat {
    fn knows(board: &Board<'_>, attack: Attack) -> bool {
        board.living().contains(attack.attacker) && board.living().contains(attack.target)
    }
}

/// An attack by or on a unit that is not on the board harms nobody.
impl CombatModel for GameCombat {
    fn forecast(&self, board: &Board<'_>, attack: Attack) -> Forecast {
        if !Self::knows(board, attack) {
            return Forecast::new(board.at(attack.attacker).hp, board.at(attack.target).hp, 0);
        }
        exchange::fight(board, attack, &mut |_| {})
    }

    fn potential_damage(&self, board: &Board<'_>, attack: Attack) -> i32 {
        if !Self::knows(board, attack) {
            return 0;
        }
        Duel::new(board, attack).alone().settle().potential_damage()
    }
}

/// A combat, hit by hit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Combat {
    /// The target, or the savior that fights in its place.
    pub defender: UnitId,
    /// The hits, in order.
    pub hits: Vec<Hit>,
    /// How it ends.
    pub forecast: Forecast,
}

/// One hit of a [`Combat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hit {
    /// Who strikes.
    pub striker: UnitId,
    /// The damage, which may be more than the HP that was left.
    pub damage: i32,
    /// The HP that the striker regains.
    pub healed: i32,
    /// The HP that the unit struck has left.
    pub hp_left: i32,
    /// It is an area special, before the combat proper.
    pub area: bool,
    /// The striker's special fires.
    pub special: bool,
    /// The special of the unit struck fires.
    pub shielded: bool,
}

/// What an attacker's hits and its target's add up to, if no special fires, nobody falls and the
/// two are alone on the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matchup {
    pub dealt: i32,
    pub taken: i32,
}

impl Board<'_> {
    /// The two units need not have entered the board.
    pub(crate) fn matchup(&self, attacker: UnitId, target: UnitId) -> Matchup {
        let attack = Attack::new(attacker, self.tile(attacker), target);
        let [dealt, taken] = Duel::new(self, attack).alone().settle().plain_totals();
        Matchup { dealt, taken }
    }

    /// Forecasts a combat by the game's rules, whoever's phase it is and whether or not the
    /// attacker can reach `attack.from`.
    ///
    /// # Errors
    ///
    /// Fails unless both units are on the board, are foes, and the target is at the attacker's
    /// range from a tile that it could stand on.
    pub fn combat(&self, attack: Attack, trace: &mut impl Trace) -> Result<Combat, IllegalAction> {
        let Attack { attacker, from, target } = attack;
        if !GameCombat::knows(self, attack) {
            return Err(IllegalAction::Absent);
        }
        let in_range = self.profile(attacker).range == Some(from.spaces_to(self.tile(target)));
        if !in_range || !self.foes(attacker).contains(target) {
            return Err(IllegalAction::BadTarget);
        }
        if !self.footing(attacker).contains(from) {
            return Err(IllegalAction::OutOfReach);
        }
        let (board, attack) = self.with_savior(attack).unwrap_or((*self, attack));
        if trace.is_on() {
            Duel::new(&board, attack).settle().explain(trace);
        }
        let mut hits = Vec::new();
        let forecast = exchange::fight(&board, attack, &mut |hit| hits.push(hit));
        Ok(Combat { defender: attack.target, hits, forecast })
    }
}
