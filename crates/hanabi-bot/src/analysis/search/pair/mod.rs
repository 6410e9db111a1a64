//! Look-ahead for the standard game for two.
//!
//! Two players lose by many small choices, each worth a few games in ten thousand. Sampled games
//! cannot tell so little apart in time, so here every possible draw is tried instead, and what
//! follows is judged by a learnt [`model`].

mod model;
mod step;
#[cfg(feature = "cli")]
pub mod training;

use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::COUNTED_PILE;
use super::exact::Positions;
use crate::analysis::endgame::{Endgame, Node};
use crate::rules::{HandSize, Ply, View};
use model::LEARNT;
use step::Step;

/// One estimate counts as so many positions of the exact search.
const UNITS_PER_ESTIMATE: u64 = 4;
/// A step whose estimate trails the best by more is not looked at again.
const MARGIN: f32 = 0.005;

/// Whether the model was learnt for this game. Which clues are legal makes no difference.
pub(super) fn applies(view: &View) -> bool {
    let setup = view.rules().setup();
    (setup.players, setup.hand_size) == (2, HandSize::Standard)
        && !(setup.deck_plays || setup.all_or_nothing)
        && setup.variant.plays_like_the_standard_game()
        && view.pile_size() > COUNTED_PILE
        && view.may_become_perfect()
}

/// The move with the best chance; `None` if every move loses a card or the pace.
pub(super) fn best(
    view: &View,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) -> Result<Option<Ply>, Exhausted> {
    let ply = |step: &Step| match step.clues {
        0 => step.deed.ply(view, view.needed()),
        _ => Ply::Clue,
    };
    let mut judge = Judge(Endgame::new(view, Positions::new(), budget));
    let mut rivals: Vec<_> =
        Step::all_from(&Node::new(view)).into_iter().map(|s| (s, 0.0)).collect();
    // A second draw ahead doubles the work, for no gain that could be measured.
    for draws in 0..=1 {
        if rivals.iter().all(|(step, _)| ply(step) == ply(&rivals[0].0)) {
            break;
        }
        for (step, chance) in &mut rivals {
            *chance = judge.chance_after(step, draws)?;
        }
        rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (leader, best) = rivals[0];
        if trace.is_on()
            && let Some((other, second)) = rivals.iter().find(|(step, _)| ply(step) != ply(&leader))
        {
            let percent = |chance: f32| format!("{:.2}%", 100.0 * chance);
            let text = format_args!("chance of a perfect game, {draws} draw(s) ahead");
            trace.record(
                Reason::new("estimate", text)
                    .choosing(view.describe(view.move_of(ply(&leader))))
                    .over(view.describe(view.move_of(ply(other))))
                    .comparing(percent(best), percent(*second)),
            );
        }
        rivals.retain(|&(_, chance)| chance >= best - MARGIN);
    }
    Ok(rivals.first().map(|(step, _)| ply(step)))
}

struct Judge<'a, 'stop>(Endgame<'a, 'stop, Positions>);

impl Judge<'_, '_> {
    /// The chance of a perfect game after a step, trying all that the next `draws` can bring.
    fn chance_after(&mut self, step: &Step, draws: usize) -> Result<f32, Exhausted> {
        if step.node.outlook.needed.is_empty() {
            return Ok(1.0);
        }
        if draws == 0 {
            self.0.spend(UNITS_PER_ESTIMATE)?;
            return Ok(LEARNT.chance(step));
        }
        let mut sum = 0.0;
        for (card, copies) in step.draws() {
            sum += f32::from(copies) * self.chance_in(&step.drawing(card), draws - 1)?;
        }
        Ok(sum / f32::from(step.node.pile_size))
    }

    fn chance_in(&mut self, node: &Node, draws: usize) -> Result<f32, Exhausted> {
        if node.pile_size <= COUNTED_PILE {
            return self.0.chance(node);
        }
        let steps = Step::all_from(node);
        steps.iter().try_fold(0.0, |best, step| Ok(self.chance_after(step, draws)?.max(best)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Tuned;
    use crate::rules::{Game, Record, Rules, Setup};

    /// The positions of `tuned` games that the look-ahead is for.
    fn positions(games: u64) -> Vec<View> {
        let turns = |index| {
            let rules = Rules::new(Setup::new(2)).unwrap();
            let mut record = Record::new(Game::seeded(rules, 7, index));
            record.play_out(&Tuned).unwrap();
            record.turns().map(|(game, _)| *game.view()).collect::<Vec<_>>()
        };
        (0..games).flat_map(turns).filter(applies).collect()
    }

    #[test]
    fn a_step_and_its_draw_agree_with_the_engine() {
        let hands = |node: &Node| node.outlook.hands.map(|hand| hand & node.outlook.needed);
        let rest = |Node { outlook: o, pile, .. }: &Node| (o.needed, o.tokens, o.to_move, *pile);
        for view in positions(20) {
            for step in Step::all_from(&Node::new(&view)) {
                assert_eq!(step.draws().map(|(_, copies)| copies).sum::<u8>(), view.pile_size());
                let (card, _) = step.draws().next().unwrap();
                let mut next = view;
                for clues in (0..=step.clues).rev() {
                    let ply =
                        if clues > 0 { Ply::Clue } else { step.deed.ply(&next, next.needed()) };
                    assert_eq!(next.check(ply), Ok(()));
                    next.make_drawing(ply, Some(card));
                }
                let (ours, engines) = (step.drawing(card), Node::new(&next));
                assert_eq!((hands(&ours), rest(&ours)), (hands(&engines), rest(&engines)));
            }
        }
    }

    #[test]
    fn the_estimates_are_near_the_exact_chances() {
        let (mut error, mut loss) = (0.0, 0.0);
        for view in positions(150).iter().filter(|view| view.pile_size() == COUNTED_PILE + 1) {
            let budget = &mut Budget::unlimited();
            let mut judge = Judge(Endgame::new(view, Positions::new(), budget));
            for step in Step::all_from(&Node::new(view)) {
                let [estimate, exact] =
                    [0, 1].map(|draws| judge.chance_after(&step, draws).unwrap());
                error += (estimate - exact).abs();
                loss += 1.0 - exact;
            }
        }
        assert!(error < 0.15 * loss, "{error} against {loss}");
    }
}
