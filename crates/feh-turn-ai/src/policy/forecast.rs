//! Steps III and V: the tile from which each attack would be made, and how it would end.

use std::fmt::Display;

use tiebreak_core::{Reason, Tiebreak, Trace};

use super::spot::{Spot, Spots, acting_tile};
use super::threats::Survey;
use crate::rules::{Attack, CombatModel, Forecast, TileSet, UnitId};

/// A debuffer has to make a penalty worse by this much.
const WORTHWHILE_PENALTY: i32 = 2;
/// In the damage ratio, the HP that the target loses counts so many times.
const DAMAGE_DEALT_WEIGHT: i32 = 3;

/// One possible attack, with its forecast.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub attack: Attack,
    pub spot: Spot,
    pub forecast: Forecast,
    pub result: CombatResult,
    /// The HP that the target loses, and the attacker.
    losses: [i16; 2],
    /// Three times the first less the second.
    pub damage_ratio: i32,
}

impl Prospect {
    /// Records the figures of a candidate of a list, under the name that it has there.
    pub fn note(&self, list: &str, name: impl Display, trace: &mut impl Trace) {
        let [dealt, taken] = self.losses;
        let end = match self.result {
            CombatResult::Win => ", defeats its foe",
            CombatResult::Draw => "",
            CombatResult::Loss => ", falls",
        };
        let figures = format_args!("deals {dealt}, takes {taken}{end}");
        trace.record(Reason::new(list, figures).choosing(name));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CombatResult {
    Loss,
    Draw,
    Win,
}

/// Chart G: how an attack counts as a debuff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Debuff {
    No,
    Yes,
    UpperTier,
}

impl<M: CombatModel> Survey<'_, M> {
    /// III.B and V.B: the foes that the unit can really attack, each with the tiles to do it from.
    #[inline]
    pub fn targets(
        &self,
        unit: UnitId,
        spots: &Spots<'_>,
    ) -> impl Iterator<Item = (UnitId, TileSet)> {
        let (board, range) = (self.board, self.board.profile(unit).range);
        board.foes(unit).iter().filter_map(move |foe| {
            let tiles = spots.around(board.tile(foe), range?);
            (!tiles.is_empty()).then_some((foe, tiles))
        })
    }

    pub fn can_attack(&self, unit: UnitId) -> bool {
        self.threatens(unit) && self.targets(unit, &self.spots(unit)).next().is_some()
    }

    /// III.C and III.D: the forecasts by which a unit decides whether to assist first.
    pub fn forecasts_for_assists(
        &self,
        unit: UnitId,
        spots: &Spots<'_>,
    ) -> impl Iterator<Item = Prospect> {
        self.targets(unit, spots).filter_map(move |(foe, tiles)| {
            let spot = acting_tile("III.C").best(spots.each(tiles), &mut ())?;
            Some(self.prospect(unit, spot, foe))
        })
    }

    /// V.C and V.D: the attack that a unit would really make on a foe.
    #[inline]
    pub fn forecast_for_attack(
        &self,
        unit: UnitId,
        spots: &Spots<'_>,
        (foe, tiles): (UnitId, TileSet),
        trace: &mut impl Trace,
    ) -> Option<Prospect> {
        Tiebreak::<Prospect>::new("V.C")
            .highest("combat result", |it| it.result)
            .highest("damage ratio", |it| it.damage_ratio)
            .prefer("defense tile", |it| it.spot.defensive)
            .lowest("enemy threat", |it| it.spot.threat)
            .prefer("requires teleportation", |it| it.spot.teleports)
            .highest("special terrain", |it| it.spot.terrain)
            .lowest("movement required", |it| it.spot.movement)
            .lowest("tile priority", |it| it.spot.priority)
            .named(|it| it.spot.tile)
            .best(spots.each(tiles).map(|spot| self.prospect(unit, spot, foe)), trace)
    }

    #[inline]
    fn prospect(&self, attacker: UnitId, spot: Spot, target: UnitId) -> Prospect {
        let attack = Attack { attacker, from: spot.tile, target };
        let (defender, forecast) = match &self.board.with_savior(attack) {
            Some((board, attack)) => (attack.target, self.model.forecast(board, *attack)),
            None => (target, self.model.forecast(self.board, attack)),
        };
        let lost = |unit, hp: i32| self.board.at(unit).hp - hp.clamp(0, i16::MAX.into());
        let result = match (forecast.attacker.hp, forecast.target.hp) {
            (_, ..=0) => CombatResult::Win,
            (..=0, _) => CombatResult::Loss,
            _ => CombatResult::Draw,
        };
        let [dealt, taken] =
            [lost(defender, forecast.target.hp), lost(attacker, forecast.attacker.hp)];
        let (losses, damage_ratio) =
            ([dealt as i16, taken as i16], DAMAGE_DEALT_WEIGHT * dealt - taken);
        Prospect { attack, spot, forecast, result, losses, damage_ratio }
    }

    /// VI.A and VI.B: how the attack counts as a debuff, and whether as an affliction.
    #[inline]
    pub fn hindrance(&self, prospect: &Prospect) -> (Debuff, bool) {
        let present = self.board.at(prospect.attack.target).penalties.widen();
        let mut debuff = Debuff::No;
        let afflicts =
            self.board.judge_hindrance(prospect.attack, &prospect.forecast, |penalty, is_upper| {
                let new = penalty.widen();
                if (present.def - new.def).max(present.res - new.res) >= WORTHWHILE_PENALTY {
                    debuff = debuff.max(if is_upper { Debuff::UpperTier } else { Debuff::Yes });
                }
            });
        (debuff, afflicts)
    }
}
