//! The best moves for one turn, and the chance of winning the duel with them.

use std::collections::BTreeMap;

use tiebreak_core::{Budget, Rate, Trace};

use super::{Move, Tabletop};
use crate::analysis::player::{Plan, Worlds, look_ahead};
use crate::analysis::{Sensible, Situation, SituationSetup, Strategy, turns};
use crate::rules::{
    Action, Briefing, CardId, DECK_SIZE, Deck, Ending, Field, Game, HELD, Pile, Placement, Play,
    Seat, SetupError, View,
};

/// The boards that get a close look.
const BREADTH: usize = 12;
/// Each so many duels come from a Markov chain of their own.
const DUELS_PER_CHAIN: u64 = 100;

/// What to do on one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Advice {
    /// The play, and then the likeliest course of the turn. If an unseen card turns out otherwise,
    /// ask again.
    pub moves: Vec<Move>,
    /// The simulated duels that were won after this play, with [`Sensible`] playing on. It is
    /// `None` for a sure win.
    pub wins: Option<Rate>,
}

impl Tabletop {
    /// The work that the command allows [`advise`](Self::advise).
    pub const ADVICE_BUDGET: u64 = 8000;

    /// The moves with the best chance of winning the duel, given the player's whole deck. A unit of
    /// the budget is about one simulated turn. Up to half go into the choice, and the rest into
    /// fresh duels that measure it, so an unlimited budget needs a stop callback.
    ///
    /// # Errors
    ///
    /// Fails on an empty hand, and where [`Situation::new`] would on what is known of the AI.
    pub fn advise(
        &self,
        deck: &Deck,
        seed: u64,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Advice, SetupError> {
        SetupError::unless_of_length("player.hand", self.setup.hand.len(), 1..=HELD)?;
        let situation = self.situation(deck)?;
        if let Ok(Some(moves)) = self.lethal(&mut Budget::new(Self::LETHAL_BUDGET)) {
            trace.note("player", "these moves win this turn, whatever the AI's unseen cards are");
            return Ok(Advice { moves, wins: None });
        }
        let duelist = &situation.setup.duelist;
        let (opponent, source) = (duelist.opponent, duelist.check(&self.cards)?.clone());
        let (rules, rulings, mut list) = (self.setup.rules, self.setup.rulings, *deck.cards());
        list.sort_unstable();
        let briefing = &Briefing { opponent, source, deck: list, rules, rulings };
        let start = Game {
            field: Field { board: situation.board.board, ..self.field() },
            briefing,
            turn: situation.turn,
            piles: [self.setup.hand.iter().copied().collect(), Pile::new()],
            held: self.setup.hand.len(),
            memory: situation.evidence.memory.clone(),
        };
        let worlds = |chain| Worlds {
            sampler: situation.sampler(seed, chain),
            start: start.clone(),
            undrawn: self.undrawn(&list),
        };

        let (mut player, mut racing) = (Sensible::default(), worlds(0));
        let (first, _) = racing.next();
        let plans = player.plans(&first.view(), BREADTH);
        let mut half = budget.portion((budget.remaining() / 2).min(Self::ADVICE_BUDGET * 100));
        let plans = look_ahead(plans, &player, &mut racing, &mut half);
        let _ = budget.spend(half.spent().min(budget.remaining()));
        Plan::explain(&plans, "chance of winning, a turn ahead", &first.view(), trace);

        let (mut wins, mut lines) = (Rate::default(), BTreeMap::<_, u64>::new());
        loop {
            if wins.trials % DUELS_PER_CHAIN == 0 {
                racing = worlds(1 + wins.trials / DUELS_PER_CHAIN);
            }
            let (mut game, mut rolls) = racing.next();
            let mut scribe = Scribe {
                player: player.clone(),
                moves: Move::of_play(plans[0].play).into_iter().collect(),
            };
            let play = scribe.player.adopt(&plans[0]);
            let ending =
                turns::player_turn(&mut game, play, &mut scribe, &mut ()).and_then(|ending| {
                    ending.map_or_else(
                        || turns::play_out(&mut game, &mut scribe.player, &mut rolls, &mut ()),
                        Ok,
                    )
                });
            wins.hits += u64::from(matches!(ending, Ok(Ending::Won(Seat::Player, _))));
            wins.trials += 1;
            *lines.entry(scribe.moves).or_default() += 1;
            if budget.spend(u64::from(game.turn - start.turn) + 1).is_err() {
                break;
            }
        }
        let likeliest = lines.into_iter().max_by_key(|&(_, count)| count);
        Ok(Advice {
            moves: likeliest.map(|(moves, _)| moves).unwrap_or_default(),
            wins: Some(wins),
        })
    }

    fn situation(&self, deck: &Deck) -> Result<Situation, SetupError> {
        let table = &self.setup;
        let mut setup = SituationSetup::new(self.duelist()?.clone());
        (setup.board, setup.hidden, setup.rules) = (table.board, table.hidden.clone(), table.rules);
        (setup.history, setup.seen, setup.player_deck) =
            (table.history.clone(), table.ai_seen.clone(), Some(*deck));
        setup.turn = table.ai_turn.or(table.history.is_none().then_some(table.turn));
        Situation::new(setup, &self.cards)
    }

    /// The cards of a deck that are not in sight, and how many of them are still to be drawn.
    fn undrawn(&self, deck: &[CardId; DECK_SIZE]) -> (Pile, usize) {
        let (mut rest, own) = (Pile::from(*deck), &self.setup.board.player);
        for card in self.setup.hand.iter().copied().chain(own.cards()) {
            rest.iter().position(|&left| left == card).map(|place| rest.remove(place));
        }
        let at_most = DECK_SIZE - HELD + 1 - usize::from(self.setup.turn);
        let size = self.setup.deck_size.map_or(at_most, usize::from).min(rest.len());
        (rest, size)
    }
}

/// Writes a player's moves down.
struct Scribe {
    player: Sensible,
    moves: Vec<Move>,
}

impl Strategy for Scribe {
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play {
        self.player.play(view, trace)
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        let placement = self.player.place(view, monster);
        if let Some(last) = self.moves.last_mut() {
            *last = last.under(view.cards().stars(monster)[usize::from(placement.second_star)]);
            if let Move::Play { face_down, .. } = last {
                *face_down = !placement.face_up;
            }
        }
        placement
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        let action = self.player.act(view, trace);
        self.moves.extend(Move::of_action(action));
        action
    }
}
