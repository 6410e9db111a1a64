//! How promising a position looks, without playing a combat.

use arrayvec::ArrayVec;

use super::weights::{Feature, Features, Moment, ONE, Score};
use crate::rules::limits::{MAX_PER_TEAM, MAX_UNITS};
use crate::rules::{Assist, Board, Matchup, Status, Team, Tile, TileSet, UnitId, UnitSet};

const MAX_ATTACKS_NEEDED: i32 = 4;
/// At this HP a unit is half as frail as it can be.
const FRAIL_HP: i32 = 10;

pub(super) struct Evaluator {
    /// By attacker and target, as things stood when the search began. For an unarmed attacker
    /// both figures are 0.
    matchups: Vec<[Matchup; MAX_UNITS]>,
}

/// One of the player's units, and what has been seen of its lot so far.
struct Fighter {
    unit: UnitId,
    tile: Tile,
    hp: i32,
    range: u8,
    /// Its movement and its range together.
    span: u8,
    /// The tiles from which it could attack now.
    posts: TileSet,
    can_attack: bool,
    /// The greatest share of a foe that it could take now.
    best_attack: i32,
    /// The damage of all the foes that could attack it, and of the worst.
    total_threat: i32,
    worst_threat: i32,
}

impl Evaluator {
    pub fn new(board: &Board<'_>, players: UnitSet) -> Self {
        let units = board.living() | board.state.waiting;
        let mut matchups = vec![[Matchup::default(); MAX_UNITS]; board.battle.profiles.len()];
        for attacker in units.iter().filter(|&unit| board.profile(unit).range.is_some()) {
            let targets = if players.contains(attacker) { units - players } else { players };
            for target in targets.iter() {
                matchups[attacker.index()][target.index()] = board.matchup(attacker, target);
            }
        }
        Self { matchups }
    }

    pub fn score(&self, board: &Board<'_>, turns_left: u8, moment: Moment) -> Score {
        let mut features = Features::default();
        let mut team: ArrayVec<_, MAX_PER_TEAM> =
            board.team(Team::Player).iter().map(|unit| Fighter::new(board, unit)).collect();
        let foes = board.team(Team::Enemy);
        for foe in foes.iter() {
            add_foe(&mut features, board, foe);
            self.add_attacks_on(&mut features, board, foe, &mut team);
            self.add_attacks_by(&mut features, board, foe, &mut team, moment);
        }
        for (index, fighter) in team.iter().enumerate() {
            fighter.add_to(&mut features, board, &team[..index]);
        }
        let actions = board.ready().len() + team.len() * usize::from(turns_left.saturating_sub(1));
        let to_defeat = (foes | board.state.waiting).len() as i32;
        features.add(Feature::Backlog, (ONE * to_defeat - ONE * actions as i32 * 3 / 4).max(0));
        let block_hits = board.state.blocks.len() + board.state.sturdy_blocks.len();
        features.add(Feature::BlockHits, ONE * block_hits as i32);
        features.score(moment)
    }

    #[inline]
    fn matchup(&self, attacker: UnitId, target: UnitId) -> Matchup {
        self.matchups[attacker.index()][target.index()]
    }

    #[inline]
    fn add_attacks_on(
        &self,
        features: &mut Features,
        board: &Board<'_>,
        foe: UnitId,
        team: &mut [Fighter],
    ) {
        let (tile, hp) = (board.tile(foe), board.at(foe).hp);
        let (mut best, mut total, mut detours, mut in_reach) = (1, 0, 0, 0);
        for fighter in team {
            let Matchup { dealt, taken } = self.matchup(fighter.unit, foe);
            let damage = dealt.min(hp);
            best = best.max(dealt);
            total += damage;
            detours +=
                damage * i32::from(tile.spaces_to(fighter.tile).saturating_sub(fighter.span));
            if tile.at_range(fighter.range).intersects(fighter.posts) {
                fighter.can_attack = true;
                if damage == hp || taken < fighter.hp {
                    in_reach += damage;
                    fighter.best_attack = fighter.best_attack.max(share(damage, hp));
                }
            }
        }
        features.add(Feature::AttacksNeeded, (ONE * hp / best).min(ONE * MAX_ATTACKS_NEEDED));
        features.count(Feature::SturdyFoes, best < hp);
        features.add(Feature::Detour, ONE * detours / total.max(1));
        features.add(Feature::FoesInReach, share(in_reach, hp));
    }

    #[inline]
    fn add_attacks_by(
        &self,
        features: &mut Features,
        board: &Board<'_>,
        foe: UnitId,
        team: &mut [Fighter],
        moment: Moment,
    ) {
        let area = match board.profile(foe).range {
            Some(range) if moment != Moment::LastTurn => board.passage(foe).at_range(range),
            _ => TileSet::EMPTY,
        };
        let (size, mut power, mut likeliest) = (team.len().max(1) as i32, 0, None);
        for fighter in team {
            let Matchup { dealt, taken } = self.matchup(foe, fighter.unit);
            power += share(dealt, fighter.hp);
            if area.contains(fighter.tile) {
                fighter.total_threat += dealt;
                fighter.worst_threat = fighter.worst_threat.max(dealt);
                likeliest = likeliest.max(Some((dealt, taken)));
            }
        }
        features.add(Feature::FoePower, power / size);
        if let Some((_, taken)) = likeliest {
            features.add(Feature::FoesThreatening, ONE);
            features.add(Feature::Counters, share(taken, board.at(foe).hp));
        }
    }
}

#[inline]
fn add_foe(features: &mut Features, board: &Board<'_>, foe: UnitId) {
    let (state, has_special) = (board.at(foe), board.kit(foe).special.is_some());
    features.add(Feature::Foes, ONE);
    features.add(Feature::FoeHp, state.hp);
    features.add(Feature::FoeBonuses, state.bonuses.widen().total());
    features.count(Feature::FoeSpecialsReady, has_special && state.cooldown == 0);
    features.count(Feature::FoesWithBadStatus, state.status.intersects(Status::BAD));
}

impl Fighter {
    #[inline]
    fn new(board: &Board<'_>, unit: UnitId) -> Self {
        let range = board.profile(unit).range.unwrap_or(0);
        let may_attack = range > 0 && board.ready().contains(unit);
        Self {
            unit,
            tile: board.tile(unit),
            hp: board.at(unit).hp,
            range,
            span: board.movement(unit) + range,
            posts: if may_attack { board.reach(unit).tiles } else { TileSet::EMPTY },
            can_attack: false,
            best_attack: 0,
            total_threat: 0,
            worst_threat: 0,
        }
    }

    #[inline]
    fn add_to(&self, features: &mut Features, board: &Board<'_>, earlier: &[Self]) {
        let state = board.at(self.unit);
        features.add(Feature::Frailty, share(FRAIL_HP, self.hp + FRAIL_HP));
        features.add(Feature::SpecialCount, ONE * i32::from(state.cooldown));
        features.add(Feature::Bonuses, state.bonuses.widen().total());
        let spaces = earlier.iter().map(|ally| i32::from(ally.tile.spaces_to(self.tile)));
        features.add(Feature::Spread, ONE * spaces.sum::<i32>() / 4);
        if board.ready().contains(self.unit) {
            features.add(Feature::Actions, ONE);
            features
                .count(Feature::Refreshes, board.kit(self.unit).assist == Some(Assist::Refresh));
            features.count(Feature::Attackers, self.can_attack);
            features.add(Feature::BestAttack, self.best_attack);
            features.count(Feature::MustLeave, self.total_threat >= self.hp);
        } else {
            features.count(Feature::Fought, board.state.spent.first_combat.contains(self.unit));
            features.count(Feature::Doomed, self.worst_threat >= self.hp);
            features.add(Feature::Exposure, ONE * self.total_threat.min(2 * self.hp) / self.hp);
        }
    }
}

/// The share of some HP that damage takes.
#[inline]
fn share(damage: i32, hp: i32) -> i32 {
    ONE * damage.min(hp) / hp
}
