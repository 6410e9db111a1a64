//! The answer for a board under the `round` objective.

use super::Story;
use super::story::Episode;
use crate::rules::game::{Clash, Fought, Id, Ledger, Seat, State};
use crate::rules::{
    Assignment, AttackerId, BlockerId, Combat, FightReport, Outcome, Play, Round, Score,
};

/// A legal play, and what it leads to over both combats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RoundDecision {
    /// The attack and the blocks of the first combat.
    pub play: Play,
    /// The first combat's score less the second's. It is [`Score::LETHAL`] if the defender loses
    /// in the first, and [`Score::LOST`] if the attacker loses in the second.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// The first combat, with damage assigned for the best of the whole round.
    pub combat: Combat,
    /// The second combat, if the defender attacks back. The players have changed sides in it, and
    /// their creatures keep their positions.
    pub counter_attack: Option<Combat>,
}

impl RoundDecision {
    pub(super) fn new(round: &Round, ledger: &Ledger<'_>, story: Story) -> Self {
        let start = &round.state;
        let report = |attacking: Seat, episode: &Episode| {
            Reporter { ledger, start, attacking }.combat(episode, story.is_proved)
        };
        let peace = Episode { clash: Clash::default(), after: start.clone() };
        Self {
            score: ledger.score(ledger.balance(start), story.value),
            exact: story.is_proved,
            combat: report(Seat::Active, story.combat.as_ref().unwrap_or(&peace)),
            counter_attack: story
                .counter_attack
                .as_ref()
                .map(|episode| report(Seat::Defending, episode)),
            play: story.play,
        }
    }
}

/// Turns the cards of a combat back into positions on the board.
struct Reporter<'a> {
    ledger: &'a Ledger<'a>,
    start: &'a State,
    /// The seat that the combat's attacker had at the start.
    attacking: Seat,
}

impl Reporter<'_> {
    fn attacker(&self, id: Id) -> AttackerId {
        AttackerId(self.start[self.attacking].position(id).unwrap_or_default())
    }

    fn blocker(&self, id: Id) -> BlockerId {
        BlockerId(self.start[self.attacking.other()].position(id).unwrap_or_default())
    }

    fn combat(&self, Episode { clash, after }: &Episode, exact: bool) -> Combat {
        let fights: Vec<_> = clash.fights.iter().map(|fight| self.fight(fight)).collect();
        let dead =
            |seat| clash.deaths().filter(move |&(its_seat, _)| its_seat == seat).map(|(_, id)| id);
        let mut outcome = Outcome {
            dead_attackers: dead(Seat::Active).map(|id| self.attacker(id)).collect(),
            dead_blockers: dead(Seat::Defending).map(|id| self.blocker(id)).collect(),
            attacker_life: after[Seat::Active].life,
            defender_life: after[Seat::Defending].life,
            defender_poison: after[Seat::Defending].poison,
        };
        outcome.dead_blockers.sort_unstable();
        let points = fights.iter().map(|fight| fight.points).sum();
        let score = if after.is_over() { Score::LETHAL } else { Score::from_points(points) };
        Combat { score, exact, outcome, fights }
    }

    fn fight(&self, fight: &Fought) -> FightReport {
        let (ending, weights) = (&fight.ending, self.ledger.weights(Seat::Defending));
        let mut order: Vec<usize> = (0..fight.blockers.len()).collect();
        order.sort_by_key(|&index| fight.blockers[index]);
        let [first_strike, regular] = ending.assignments.each_ref().map(|assignment| {
            let Assignment { to_blockers, to_player } = assignment.as_ref()?;
            Some(Assignment {
                to_blockers: order.iter().map(|&index| to_blockers[index]).collect(),
                to_player: *to_player,
            })
        });
        let losses = fight.fates().filter(|(_, _, fate)| fate.dies).map(|(seat, id, _)| {
            self.ledger.pool.value(id) * if seat == Seat::Active { -1 } else { 1 }
        });
        let points = losses.sum::<i64>()
            + i64::from(weights.life) * i64::from(ending.life_lost + ending.life_gained)
            + i64::from(weights.poison) * i64::from(ending.poison);
        let blockers = order.iter().map(|&index| self.blocker(fight.blockers[index])).collect();
        FightReport {
            attacker: self.attacker(fight.attacker),
            blockers,
            first_strike,
            regular,
            points,
        }
    }
}
