//! Winning this turn, and not losing in the next. Both are worked out exactly, over combinations
//! of plays, with the cards that are on the board.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use tiebreak_core::Trace;

use super::holding::Holding;
use super::play::{self, Play, Squares};
use super::scale::Scale;
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine};
use crate::rules::{Action, Board, MAX_SLOTS, MAX_SQUARES, Square, Unit};

/// The combinations tried at most. Five slots and four squares stay below it.
const MAX_COMBINATIONS: u32 = 5000;
/// Every stretch of a hand of one family, on every square.
const MAX_PLAYS: usize = MAX_SLOTS * (MAX_SLOTS + 1) / 2 * MAX_SQUARES;

/// What the player's strike and the enemy's answer lead to.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fate {
    Loses,
    Lives,
    Wins,
}

fn fate(scan: &Scan<'_>, mut own: Board) -> Fate {
    let (setup, mut enemy) = (scan.setup(), scan.setup().enemy_board);
    if scan.combat.strike(&mut own, &mut enemy, &mut ()) >= setup.enemy_life {
        Fate::Wins
    } else if scan.combat.strike(&mut enemy, &mut own, &mut ()) >= setup.life {
        Fate::Loses
    } else {
        Fate::Lives
    }
}

/// What a card deals to a player who blocks nothing.
#[inline]
fn threat(scan: &Scan<'_>, unit: Unit) -> u64 {
    let fighter = scan.position.fighter(unit, Square::One);
    u64::from(fighter.attack)
        * u64::from(if fighter.card.mage { scan.rules().row_squares } else { 1 })
}

/// The next step to a win in this turn, or away from a loss in the next, if either is at stake.
#[inline]
pub(crate) fn decide(
    scan: &Scan<'_>,
    scale: &Scale,
    holding: &Holding,
    trace: &mut impl Trace,
) -> Option<Decision> {
    let (setup, rules) = (scan.setup(), scan.rules());
    let (mut own, mut enemy, mut deepest) = (0, 0, 0);
    for square in rules.squares() {
        own += setup.board[square].map_or(0, |unit| threat(scan, unit));
        enemy += setup.enemy_board[square].map_or(0, |unit| threat(scan, unit));
        deepest = deepest.max(setup.board[square].map_or(0, |unit| unit.evolutions));
    }
    // No play adds more than its card's attack and the bonus for each card that ends up beneath.
    let bonus = u64::from(rules.evolve_bonus.attack) * (u64::from(deepest) + 1);
    let added: u64 = scan.affordable_cards().map(|held| u64::from(held.card.attack) + bonus).sum();
    let may_win = own + added * u64::from(rules.row_squares) >= u64::from(setup.enemy_life);
    if may_win || enemy >= u64::from(setup.life) {
        work_out(scan, scale, holding, trace)
    } else {
        None
    }
}

#[inline(never)]
fn work_out(
    scan: &Scan<'_>,
    scale: &Scale,
    holding: &Holding,
    trace: &mut impl Trace,
) -> Option<Decision> {
    let setup = scan.setup();
    let (life, enemy_life) = (setup.life, setup.enemy_life);
    let passing = fate(scan, setup.board);
    if passing == Fate::Wins {
        trace.note("tuned lethal", format_args!("the board takes the last {enemy_life} life"));
        return Some(Decision::new(Action::Spacebar, Routine::Draw, "this attack wins the game"));
    }
    if passing == Fate::Lives && most_damage(scan) < u64::from(enemy_life) {
        return None;
    }
    let mut plays = ArrayVec::<Play<'_>, MAX_PLAYS>::new();
    play::each(scan, scale, holding, Squares::All, |play| plays.push(*play));
    // Should the combinations run out, the cheap plays where they matter most have been tried.
    let mut urgency = [0; MAX_SQUARES];
    for square in scan.rules().squares() {
        let attack = scan.attack_on(square);
        urgency[square] = if passing == Fate::Loses { attack } else { u32::from(attack == 0) };
    }
    plays.sort_unstable_by_key(|&Play { run, square, .. }| {
        (Reverse(urgency[square as usize]), square, run.cost, run.stack.slots()[0], run.len())
    });
    let mut search =
        Combinations { scan, tries_left: MAX_COMBINATIONS, best: (passing, f32::MAX), first: None };
    search.extend(
        &plays,
        &Plan { own: setup.board, points: setup.spawn_points, slots: 0, net: 0.0, first: None },
    );
    let (routine, because) = if search.best.0 == Fate::Wins {
        (Routine::Build, "it leads to an attack that wins the game in this turn")
    } else {
        (Routine::Emergency, "without a play the enemy's next attack would end the game")
    };
    let first = search.first?;
    trace.note("tuned lethal", format_args!("life is {life} against {enemy_life}: {first}"));
    Some(Decision::new(first.action(), routine, because))
}

/// An upper bound on this turn's damage to the enemy player.
fn most_damage(scan: &Scan<'_>) -> u64 {
    let (setup, rules) = (scan.setup(), scan.rules());
    let has_mage = scan.own_cards().any(|own| own.card.mage)
        || scan.affordable_cards().any(|held| held.card.mage);
    let (mut standing, mut deepest, mut is_any_open) = (0, 0, false);
    // Only a mage can clear a square for another card in the same turn.
    for square in rules.squares().filter(|&square| has_mage || setup.enemy_board[square].is_none())
    {
        let own = setup.board[square];
        standing += own.map_or(0, |unit| threat(scan, unit));
        deepest = deepest.max(own.map_or(0, |unit| u64::from(unit.evolutions) + 1));
        is_any_open = true;
    }
    // The hand adds no more than all its cards, nor than all the points at its best rate.
    let (mut all, mut per_point) = (0, 0.0_f64);
    for held in scan.affordable_cards().filter(|_| is_any_open) {
        let has_base = setup.cards.previous_stage(held.id).is_some();
        let beneath =
            if has_base { deepest + scan.hand.longest_run(held).len() as u64 - 1 } else { 0 };
        let attack = u64::from(held.card.attack) + beneath * u64::from(rules.evolve_bonus.attack);
        let adds = attack * u64::from(if held.card.mage { rules.row_squares } else { 1 });
        all += adds;
        per_point = per_point.max(adds as f64 / f64::from(held.card.cost));
    }
    standing + all.min((per_point * (f64::from(setup.spawn_points) + 0.5)) as u64)
}

/// Some plays on different squares.
struct Plan<'p, 'a> {
    own: Board,
    points: u32,
    /// The slots used, a bit for each.
    slots: u16,
    net: f32,
    first: Option<&'p Play<'a>>,
}

/// A depth-first search for the plan with the best fate, and among those the best net worth.
struct Combinations<'p, 'a> {
    scan: &'p Scan<'a>,
    tries_left: u32,
    best: (Fate, f32),
    first: Option<&'p Play<'a>>,
}

impl<'p, 'a> Combinations<'p, 'a> {
    fn extend(&mut self, plays: &'p [Play<'a>], plan: &Plan<'p, 'a>) {
        for (index, play) in plays.iter().enumerate() {
            let is_open = play.run.cost <= plan.points && self.tries_left > 0;
            let Some(slots) = is_open.then(|| self.with_cards_of(play, plan.slots)).flatten()
            else {
                continue;
            };
            self.tries_left -= 1;
            let mut longer = Plan {
                own: plan.own,
                points: plan.points - play.run.cost,
                slots,
                net: plan.net + play.net,
                first: plan.first.or(Some(play)),
            };
            longer.own[play.square] = Some(play.unit);
            let fate = fate(self.scan, longer.own);
            if (fate, longer.net) > self.best {
                (self.best, self.first) = ((fate, longer.net), longer.first);
            }
            if fate != Fate::Wins {
                let here = plays[index..].iter().take_while(|other| other.square == play.square);
                self.extend(&plays[index + here.count()..], &longer);
            }
        }
    }

    /// The slots used once a play has taken the first free copy of each of its cards. A play from
    /// a later copy of its bottom card would only repeat that.
    fn with_cards_of(&self, play: &Play<'_>, used: u16) -> Option<u16> {
        let (hand, stack) = (&self.scan.setup().hand, play.run.stack.slots());
        if hand[..stack[0] as usize].contains(&hand[stack[0]]) {
            return None;
        }
        stack.iter().try_fold(used, |used, &slot| {
            let copy = (0..MAX_SLOTS).find(|&at| hand[at] == hand[slot] && used >> at & 1 == 0)?;
            Some(used | 1 << copy)
        })
    }
}
