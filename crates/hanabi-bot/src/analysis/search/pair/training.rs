//! What the trainer of `learnt.bin` needs of the engine: the model, and games of self-play.

use std::collections::VecDeque;

use tiebreak_core::{Budget, Chance, Seeded};

use super::COUNTED_PILE;
pub use super::model::*;
use super::step::Step;
use crate::analysis::endgame::{Endgame, Node};
use crate::analysis::search::exact::Positions;
use crate::rules::{Game, Kind, Rules};

/// One step in so many is random, so that the model also knows the bad ones.
const STEPS_PER_SLIP: u32 = 30;
/// Most deals are easy, so only one game in so many starts from one. The others go on from a
/// recent position whose outcome was in doubt.
const GAMES_PER_DEAL: u64 = 4;
const DOUBTFUL_POSITIONS: usize = 500;

/// Games of a model against the pile.
#[derive(Debug)]
pub struct SelfPlay {
    rules: Rules,
    seed: u64,
    doubtful: VecDeque<Node>,
    chance: Seeded,
}

impl SelfPlay {
    /// Deals from `seed`, and leaves all else to `chance`.
    pub const fn new(rules: Rules, seed: u64, chance: Seeded) -> Self {
        Self { rules, seed, doubtful: VecDeque::new(), chance }
    }

    /// Plays a game. Gives each step's facts, with how much its chance rose over the next draw.
    ///
    /// The risk of the bottom card is known exactly, so the chance is that without it, and a game
    /// ends unjudged as soon as that card is fatal.
    pub fn play(&mut self, model: &Model, index: u64) -> Vec<(Facts, f32)> {
        let (deal, known) = (Game::seeded(self.rules, self.seed, index), self.doubtful.len());
        let is_deal = index.is_multiple_of(GAMES_PER_DEAL) || known < DOUBTFUL_POSITIONS;
        let mut node = match is_deal {
            true => Node::new(deal.view()),
            false => self.doubtful[self.chance.below("position", known as u32) as usize],
        };
        let mut pile: Vec<Kind> = node.pile.cards().collect();
        self.chance.shuffle(&mut pile);
        let mut lessons = Vec::new();
        let mut next = self.weigh(model, &deal, &node).1;
        while let Some((step, chance)) = next {
            let fatal = step.fatal_at_bottom();
            if fatal.contains(pile[0]) {
                break;
            }
            let estimate = chance / step.chance_of_a_safe_bottom();
            if is_deal
                && self.chance.below("doubt", 1 << 24) as f32 / ((1 << 24) as f32)
                    < 4.0 * estimate * (1.0 - estimate)
            {
                self.doubtful.truncate(DOUBTFUL_POSITIONS - 1);
                self.doubtful.push_front(node);
            }
            node = step.drawing(pile[usize::from(node.pile_size) - 1]);
            let later;
            (later, next) = self.weigh(model, &deal, &node);
            let safe = 1.0 - f32::from((fatal & node.pile.any).len()) / f32::from(node.pile_size);
            lessons.push((Facts::after(&step), later / safe - estimate));
        }
        lessons
    }

    /// A position's chance, and unless that is exact, the step to take with its own chance.
    fn weigh(&mut self, model: &Model, deal: &Game, node: &Node) -> (f32, Option<(Step, f32)>) {
        if node.pile_size <= COUNTED_PILE {
            let budget = &mut Budget::unlimited();
            return (
                Endgame::new(deal.view(), Positions::new(), budget).chance(node).unwrap_or(0.0),
                None,
            );
        }
        let steps = Step::all_from(node);
        if steps.iter().any(|step| step.node.outlook.needed.is_empty()) {
            return (1.0, None);
        }
        let slips = self.chance.below("slip", STEPS_PER_SLIP) == 0 && !steps.is_empty();
        let slip = slips.then(|| steps[self.chance.below("step", steps.len() as u32) as usize]);
        let weighed = |step: Step| (step, model.chance(&step));
        let best = steps.iter().copied().map(weighed).max_by(|a, b| a.1.total_cmp(&b.1));
        (best.map_or(0.0, |(_, chance)| chance), slip.map(weighed).or(best))
    }
}
