//! What `cargo xtask train` needs to fit the value network. It may change in any release.

use std::sync::Arc;

use tiebreak_core::{Chance, Seeded, Trace};

pub use super::network::{INPUTS, NARROW, Network, Sums, WIDE};
use super::sensible::BREADTH;
use super::sketch::Sketch;
use super::{Sensible, Strategy};
use crate::rules::{Action, CardId, Placement, Play, View};

/// The end of one of the player's turns.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// What the network was told.
    pub inputs: [f32; INPUTS],
    /// What the turn's play gave up, by the network's own estimate, in order to try something else.
    pub regret: f32,
}

/// The fast player on weights that are still being fitted.
#[derive(Clone, Debug)]
pub struct Apprentice {
    player: Sensible,
    random: Seeded,
    exploration: u32,
    regret: f32,
    /// One for each turn that has ended without ending the duel.
    pub lessons: Vec<Lesson>,
}

impl Apprentice {
    /// A player that makes `exploration` percent of its plays at random among the better ones.
    pub fn new(network: Arc<Network>, exploration: u32, random: Seeded) -> Self {
        let mut player = Sensible::default();
        player.learning = Some(network);
        Self { player, random, exploration, regret: 0.0, lessons: Vec::new() }
    }
}

impl Strategy for Apprentice {
    fn play(&mut self, view: &View<'_>, _: &mut dyn Trace) -> Play {
        let explores = self.random.percent("explore", self.exploration);
        let plans = self.player.plans(view, if explores { 2 * BREADTH } else { BREADTH });
        let plan = &plans
            [if explores { self.random.below("plan", plans.len() as u32) as usize } else { 0 }];
        self.regret = plans[0].value - plan.value;
        self.player.adopt(plan)
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        self.player.place(view, monster)
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        let action = self.player.next_action(view, trace);
        if action == Action::EndTurn
            && let Some(judge) = self.player.judge.take()
        {
            let network = self.player.network();
            let board = Sketch::new(view, &judge, network).field.board;
            let inputs = judge.inputs(&board, self.player.kept, view.cards(), network);
            self.lessons.push(Lesson { inputs, regret: self.regret });
        }
        action
    }
}
