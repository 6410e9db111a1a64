//! The strongest player: the fast one's best plans, each tried against hands that the AI may hold.

use tiebreak_core::{Budget, Seeded, Trace};

use super::sensible::Plan;
use super::{Sensible, Strategy};
use crate::analysis::hidden::{Evidence, Sampler};
use crate::analysis::turns;
use crate::rules::{Action, CardId, Ending, Game, Pile, Placement, Play, Seat, Veiled, View};

/// The most plans that are tried, and how far behind the best they may start.
const CANDIDATES: usize = 8;
const MAX_HANDICAP: f32 = 0.1;
/// Plans are weeded out after every so many deals.
const ROUND: usize = 24;
/// The fast player's own estimate of a plan counts for as much as so many deals.
const PRIOR_DEALS: f32 = 24.0;
/// A deal is used for much more work than in a prediction, so it is worth more care.
const STRIDE: usize = 4;

/// The strongest player. It deals the AI hands that fit all that it has seen, plays each of
/// [`Sensible`]'s best plans through the AI's real reply and its own next turn, and takes the one
/// that does best. A duel takes about 200 times as long.
///
/// Its choices may improve between releases.
#[derive(Clone, Debug)]
pub struct Search {
    player: Sensible,
    budget: u64,
}

impl Search {
    /// The work that it spends on one turn, at most. A unit is one plan tried on one deal.
    pub const DEFAULT_BUDGET: u64 = 600;

    /// A player that spends at most so many units on a turn.
    pub fn with_budget(budget: u64) -> Self {
        Self { player: Sensible::default(), budget }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::with_budget(Self::DEFAULT_BUDGET)
    }
}

/// Whole duels that look as a view does, with every unseen card and both decks' orders drawn.
pub struct Worlds<'a> {
    pub sampler: Sampler<'a>,
    /// With the player's hand, and no other card in either pile.
    pub start: Game<'a>,
    /// The cards that the player may still draw, and how many of them it has.
    pub undrawn: (Pile, usize),
}

impl<'a> Worlds<'a> {
    /// A duel, and the generator for the AI's rolls in it.
    pub fn next(&mut self) -> (Game<'a>, Seeded) {
        let (mut game, (deck, size)) = (self.start.clone(), &mut self.undrawn);
        let (pile, board) = self
            .sampler
            .next(STRIDE, &Veiled { board: game.field.board, links: game.memory.links });
        (game.piles[Seat::Ai as usize], game.field.board) = (pile.clone(), board);
        self.sampler.random.shuffle(deck);
        game.piles[Seat::Player as usize].extend(deck[..*size].iter().copied());
        (game, Seeded::new(self.sampler.random.next_u64()))
    }
}

/// The chance of winning after a plan, the AI's reply and the best play after that.
fn try_plan(plan: &Plan, player: &Sensible, (mut game, mut rolls): (Game<'_>, Seeded)) -> f32 {
    let mut player = player.clone();
    let play = player.adopt(plan);
    let ending = turns::player_turn(&mut game, play, &mut player, &mut ())
        .expect("our own player keeps the rules");
    let ending = (ending.or_else(|| game.begin_turn(&mut ())))
        .or_else(|| turns::ai_turn(&mut game, &mut rolls, &mut ()))
        .or_else(|| game.begin_turn(&mut ()));
    match ending {
        Some(ending) => f32::from(matches!(ending, Ending::Won(Seat::Player, _))),
        // A win this turn must beat one next turn.
        None => 0.995 * player.plans(&game.view(), 2)[0].value,
    }
}

/// Races the best of some plans, which are in order, on the same deals, and drops those that fall
/// clearly behind. It gives the plans that it tried, the best first.
pub fn look_ahead(
    mut plans: Vec<Plan>,
    player: &Sensible,
    worlds: &mut Worlds<'_>,
    budget: &mut Budget<'_>,
) -> Vec<Plan> {
    let floor = plans[0].value - MAX_HANDICAP;
    let mut shortlist: Vec<Plan> = Vec::new();
    for plan in plans.drain(..).take_while(|plan| plan.value >= floor) {
        // Leave room for other boards.
        let alike = shortlist.iter().filter(|other| other.result == plan.result).count();
        if shortlist.len() < CANDIDATES && alike < CANDIDATES / 2 {
            shortlist.push(plan);
        }
    }
    let mut racers: Vec<_> = shortlist.into_iter().map(|plan| (plan, Vec::new())).collect();
    let score = |(plan, values): &(Plan, Vec<f32>)| {
        (PRIOR_DEALS * plan.value + values.iter().sum::<f32>())
            / (PRIOR_DEALS + values.len() as f32)
    };
    while racers.len() > 1 && budget.spend((ROUND * racers.len()) as u64).is_ok() {
        for _ in 0..ROUND {
            let world = worlds.next();
            racers
                .iter_mut()
                .for_each(|(plan, values)| values.push(try_plan(plan, player, world.clone())));
        }
        racers.sort_by(|a, b| score(b).total_cmp(&score(a)));
        let (leader, lead) = (racers[0].1.clone(), score(&racers[0]));
        for index in (1..racers.len()).rev() {
            let squares: f32 =
                leader.iter().zip(&racers[index].1).map(|(a, b)| (a - b) * (a - b)).sum();
            let error = squares.sqrt() / (PRIOR_DEALS + leader.len() as f32);
            // One that hardly ever differs from the leader is not worth telling from it.
            if lead - score(&racers[index]) + 0.002 >= 1.5 * error {
                let racer = racers.remove(index);
                plans.push(Plan { value: score(&racer), ..racer.0 });
            }
        }
    }
    let finalists = racers.iter().map(|racer| Plan { value: score(racer), ..racer.0 });
    finalists.chain(plans.into_iter().rev()).collect()
}

impl Strategy for Search {
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play {
        let mut plans = self.player.plans(view, CANDIDATES);
        let is_open = (0.01..0.97).contains(&plans[0].value);
        if is_open
            && let Some(evidence) = Evidence::of_duel(view.cards(), view.briefing, view.memory)
            && let Some(sampler) = Sampler::new(&evidence, None, Seeded::new(view.turn().into()))
        {
            let mut worlds = Worlds {
                sampler,
                start: view.without_decks(),
                undrawn: (view.deck().collect(), view.deck().len()),
            };
            plans = look_ahead(plans, &self.player, &mut worlds, &mut Budget::new(self.budget));
        }
        Plan::explain(&plans, "chance of winning, a turn ahead", view, trace);
        self.player.adopt(&plans[0])
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        self.player.place(view, monster)
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        self.player.act(view, trace)
    }
}
