//! What a declared combat leads to.

use tiebreak_core::Budget;

use super::fight::{Division, Replay, Step, best_division};
use super::setup::LETHAL_POISON;
use super::{AttackerId, BlockerId, Board, IllegalAction, Load, Play, Score, Scoring};

/// A weight that outranks any score of one fight.
const OVERRIDING: i64 = 1 << 34;

/// A combat played out, with damage assigned at the attacker's best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Combat {
    /// The score of the outcome.
    pub score: Score,
    /// False if the budget ran out, and some damage was assigned by a rule of thumb.
    pub exact: bool,
    /// The state afterwards.
    pub outcome: Outcome,
    /// One fight for each attacker, in order of position.
    pub fights: Vec<FightReport>,
}

/// The state at the end of combat, or at the end of the step in which the defender lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// The attacking creatures that died, in order of position.
    pub dead_attackers: Vec<AttackerId>,
    /// The blocking creatures that died, in order of position.
    pub dead_blockers: Vec<BlockerId>,
    /// The attacking player's life.
    pub attacker_life: i32,
    /// The defending player's life.
    pub defender_life: i32,
    /// The defending player's poison counters.
    pub defender_poison: i32,
}

/// One attacker and its gang.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightReport {
    /// The attacker.
    pub attacker: AttackerId,
    /// Its blockers, in order of position.
    pub blockers: Vec<BlockerId>,
    /// How it assigns its damage in the first-strike step, if it has any to assign.
    pub first_strike: Option<Assignment>,
    /// How it assigns its damage in the regular step, if it has any to assign.
    pub regular: Option<Assignment>,
    /// The fight's part of the score, short of a win.
    pub points: i64,
}

/// An attacker's damage in one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assignment {
    /// The damage to each of its blockers, in their order.
    pub to_blockers: Vec<i32>,
    /// The damage to the defending player.
    pub to_player: i32,
}

impl Board {
    /// Plays out a combat. The attacker assigns damage to win the game if it can, and otherwise
    /// for the best score.
    ///
    /// # Errors
    ///
    /// Fails when the blocks are illegal, as [`check_blocks`](Self::check_blocks) does.
    pub fn resolve(&self, play: &Play, budget: &mut Budget<'_>) -> Result<Combat, IllegalAction> {
        self.check_blocks(play)?;
        let mut exact = true;
        let scoring = self.aim(play, budget, &mut exact);
        let divide = |&attacker: &AttackerId| {
            let (striker, foes) = self.line_up(attacker, play.gang(attacker));
            let striker = striker.scored_by(scoring);
            let division =
                (!foes.is_empty()).then(|| best_division(&striker, self, &foes, budget))?;
            exact &= division.is_ok();
            division.ok()
        };
        let divisions: Vec<_> = play.attackers().iter().map(divide).collect();
        Ok(Combat { exact, ..self.replay(play, &divisions) })
    }

    /// What the attacker assigns damage for: a way to win, if there is one, before the score.
    fn aim(&self, play: &Play, budget: &mut Budget<'_>, exact: &mut bool) -> Scoring {
        let mut load = Load::default();
        for &attacker in play.attackers() {
            let fight = self.fight(attacker, play.gang(attacker), budget);
            *exact &= fight.is_ok();
            load = load + fight.unwrap_or_else(|estimate| estimate).load;
        }
        let mut scoring = self.scoring();
        let wins_by = |kind: usize| load.0[kind] > self.survivable().0[kind];
        if wins_by(Load::EARLY_LIFE) {
            scoring.early_life = OVERRIDING;
        } else if wins_by(Load::LIFE) {
            scoring.life = OVERRIDING;
        } else if wins_by(Load::POISON) {
            scoring.poison = OVERRIDING;
        }
        scoring
    }

    fn replay(&self, play: &Play, divisions: &[Option<Division>]) -> Combat {
        let mut fights = Vec::new();
        let mut replays = Vec::new();
        for &attacker in play.attackers() {
            let blockers = play.gang(attacker).collect();
            fights.push(FightReport {
                attacker,
                blockers,
                first_strike: None,
                regular: None,
                points: 0,
            });
            let bodies = play.gang(attacker).map(|id| self.blocker_body(id));
            replays.push(Replay::new(self.attacker_body(attacker), bodies));
        }
        for step in [Step::Early, Step::Late] {
            for ((fight, replay), division) in fights.iter_mut().zip(&mut replays).zip(divisions) {
                let (plan, assignment) = match step {
                    Step::Early => {
                        (division.as_ref().map(|d| &d.early[..]), &mut fight.first_strike)
                    }
                    Step::Late => (division.as_ref().map(|d| &d.late[..]), &mut fight.regular),
                };
                let blow = replay.step(step, plan);
                *assignment = (blow.to_player > 0
                    || blow.to_blockers.iter().any(|&damage| damage > 0))
                .then_some(Assignment { to_blockers: blow.to_blockers, to_player: blow.to_player });
                fight.points = replay.score(self.scoring());
            }
            let outcome = self.outcome(&fights, &replays);
            if outcome.defender_life <= 0 || outcome.defender_poison >= LETHAL_POISON {
                return Combat { score: Score::LETHAL, exact: true, outcome, fights };
            }
        }
        let score = Score::from_points(fights.iter().map(|fight| fight.points).sum());
        Combat { score, exact: true, outcome: self.outcome(&fights, &replays), fights }
    }

    fn outcome(&self, fights: &[FightReport], replays: &[Replay<'_>]) -> Outcome {
        let setup = self.setup();
        let mut outcome = Outcome {
            dead_attackers: Vec::new(),
            dead_blockers: Vec::new(),
            attacker_life: setup.attacker.life,
            defender_life: setup.defender.life,
            defender_poison: setup.defender.poison as i32,
        };
        for (fight, replay) in fights.iter().zip(replays) {
            outcome.dead_attackers.extend(replay.attacker.dead.then_some(fight.attacker));
            let dead =
                fight.blockers.iter().zip(&replay.blockers).filter(|(_, fighter)| fighter.dead);
            outcome.dead_blockers.extend(dead.map(|(&id, _)| id));
            outcome.attacker_life += replay.life_gained;
            outcome.defender_life -= replay.life_lost;
            outcome.defender_poison += replay.poison;
        }
        outcome.dead_blockers.sort_unstable();
        outcome
    }
}
