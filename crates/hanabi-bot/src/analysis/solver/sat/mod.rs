//! The question of the prover as a SAT formula, with one step for each draw.
//!
//! The hardest decks turn on who draws which card, many turns before it is played. A search has
//! to guess that at once, while a SAT solver can learn it backwards from the ending.
//!
//! Hands have no size at first. When a solution overfills one, that way to overfill it is
//! forbidden, and the solver goes on.

mod accounts;
mod formula;

use batsat::Lit;
use tiebreak_core::{Budget, Exhausted};

use super::node::{Node, Step};
use super::pile::Pile;
use crate::analysis::outlook::{Deed, Outlook};
use crate::rules::{Kind, Kinds, Seat};
use accounts::Accounts;
use formula::{Formula, Number};

/// One draw, or one turn of the final round.
struct TurnLiterals {
    /// By seat.
    actor: Vec<Lit>,
    /// By the number of clues before it.
    clues: Vec<Lit>,
    /// No card is played.
    idle: Lit,
}

/// How one needed card gets played.
struct Route {
    card: Kind,
    /// The turns that come before its play.
    delay: Number,
    /// By turn.
    played_in: Vec<Lit>,
    /// By seat.
    player: Vec<Lit>,
    /// Each copy that could be the one, with the first turn in which it is held.
    copies: Vec<(usize, Lit)>,
}

pub(super) struct Encoding<'a, 'stop> {
    formula: Formula<'stop>,
    start: Outlook,
    pile: &'a Pile,
    draws: u8,
    turns: Vec<TurnLiterals>,
    routes: Vec<Route>,
}

impl<'a, 'stop> Encoding<'a, 'stop> {
    /// The root has a pile, and its pace is not negative.
    pub fn new(pile: &'a Pile, root: &Node) -> Self {
        let Node { outlook: start, left: draws, .. } = *root;
        let mut encoding = Self {
            formula: Formula::new(),
            start,
            pile,
            draws,
            turns: Vec::new(),
            routes: Vec::new(),
        };
        encoding.take_turns();
        start.needed.into_iter().for_each(|card| encoding.route(card));
        let pace = pile.pace(start.needed, draws).max(0).cast_unsigned();
        let idle_turns = encoding.play_one_card_a_turn(pace);
        let mut accounts = Accounts::open(&mut encoding.formula, root, pace);
        for (index, turn) in encoding.turns.iter().enumerate().take(draws.into()) {
            let fives =
                encoding.routes.iter().filter(|route| start.bonus_cards().contains(route.card));
            let fives: Vec<Lit> = fives.map(|route| route.played_in[index]).collect();
            accounts.book(&mut encoding.formula, turn, &fives, &idle_turns[index + 1]);
        }
        encoding
    }

    /// The steps that lead to a winning final round, if any do. It can be asked again after the
    /// budget ran out.
    pub fn winning_line(
        &mut self,
        budget: &mut Budget<'stop>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        while self.formula.is_satisfiable(budget)? {
            match self.line() {
                Ok(line) => return Ok(Some(line)),
                Err(remedies) => self.formula.require(remedies),
            }
        }
        Ok(None)
    }

    /// The card that a turn draws.
    fn drawn_in(&self, turn: usize) -> Kinds {
        self.pile.top(self.draws - turn as u8)
    }

    fn take_turns(&mut self) {
        let (formula, players) = (&mut self.formula, usize::from(self.start.players));
        let mut to_move: Vec<Lit> =
            (0..players).map(|seat| formula.constant(seat == self.start.to_move.index())).collect();
        for turn in 0..self.draws + self.start.players {
            let (actor, clues) = match turn < self.draws {
                true => (formula.choice(players), formula.choice(players + 1)),
                false => (to_move.clone(), Vec::new()),
            };
            for (seat, &waiting) in to_move.iter().enumerate() {
                for (count, &given) in clues.iter().enumerate() {
                    let next = actor[(seat + count) % players];
                    formula.equate_if(given, waiting, next);
                    let is_round = count % players == 0;
                    formula.require(
                        [!waiting, !next, given]
                            .into_iter()
                            .chain(is_round.then(|| clues[players - count])),
                    );
                }
            }
            to_move.clone_from(&actor);
            to_move.rotate_right(1);
            self.turns.push(TurnLiterals { actor, clues, idle: formula.fresh() });
        }
    }

    /// Lower cards come first, so the card under this one has its route already.
    fn route(&mut self, card: Kind) {
        let drawn: Vec<usize> =
            (0..self.draws.into()).filter(|&turn| self.drawn_in(turn).contains(card)).collect();
        let formula = &mut self.formula;
        let delay = formula.number(self.turns.len() as u8 - 1);
        let player = formula.choice(self.start.players.into());
        let mut played_in = Vec::new();
        for (index, turn) in (0..).zip(&self.turns) {
            let now = formula.both(delay.at_least(index), !delay.at_least(index + 1));
            turn.actor.iter().zip(&player).for_each(|(&a, &b)| formula.equate_if(now, a, b));
            played_in.push(now);
        }
        if let Some(under) =
            self.routes.iter().find(|route| route.card.alone().successors() == card.alone())
        {
            for index in 0..self.turns.len() as i32 {
                formula.require([!under.delay.at_least(index), delay.at_least(index + 1)]);
            }
        }
        let holders =
            (0..self.start.players).map(Seat).filter(|&seat| self.start.hand(seat).contains(card));
        let mut copies: Vec<(usize, Lit)> = holders.map(|seat| (0, player[seat.index()])).collect();
        for turn in drawn {
            let is_used = formula.fresh();
            self.turns[turn]
                .actor
                .iter()
                .zip(&player)
                .for_each(|(&a, &b)| formula.equate_if(is_used, a, b));
            let is_deck_play = !self.pile.deck_play(self.draws - turn as u8).is_empty();
            formula.require([!is_used, delay.at_least(turn as i32 + i32::from(!is_deck_play))]);
            copies.push((turn + 1, is_used));
        }
        formula.require(copies.iter().map(|&(_, is_used)| is_used));
        self.routes.push(Route { card, delay, played_in, player, copies });
    }

    /// A SAT solver cannot count, so it is also told what pace implies about idle turns. Gives
    /// their number before each turn.
    fn play_one_card_a_turn(&mut self, pace: u8) -> Vec<Number> {
        let mut idle_turns = vec![self.formula.fixed(0)];
        for (index, turn) in self.turns.iter().enumerate() {
            let plays = self.routes.iter().map(|route| route.played_in[index]);
            self.formula.exactly_one(&plays.chain([turn.idle]).collect::<Vec<_>>());
            idle_turns.push(self.formula.count(&idle_turns[index], turn.idle, pace));
        }
        self.formula.require([idle_turns[self.turns.len()].at_least(pace.into())]);
        for backlog in self.pile.backlogs(self.start.needed, self.start.held().0, self.draws) {
            let before = self.turns.len() - usize::from(backlog.turns);
            let fewest = i32::from(pace) - i32::from(backlog.slack());
            self.formula.require([idle_turns[before].at_least(fewest)]);
        }
        idle_turns
    }

    /// The solution as steps. If a player has to discard with a hand full of cards that they are
    /// to play later, this gives the literals of which one has to become true.
    fn line(&self) -> Result<Vec<Step>, Vec<Lit>> {
        let formula = &self.formula;
        let mut outlook = self.start;
        let mut line = Vec::new();
        for (index, turn) in self.turns.iter().enumerate().take(self.draws.into()) {
            let clues = formula.chosen(&turn.clues) as u8;
            outlook = outlook.after_clues(clues).unwrap_or(outlook);
            let seat = outlook.to_move.index();
            let deed = match self.routes.iter().find(|route| formula.holds(route.played_in[index]))
            {
                Some(route) => Deed::Play(route.card),
                None if outlook.has_trash() => Deed::DropTrash,
                None => {
                    let held =
                        || self.routes.iter().filter(|route| outlook.own().contains(route.card));
                    let can_go =
                        |route: &&Route| route.releases(seat, index).any(|l| formula.holds(l));
                    let Some(spare) = held().find(can_go) else {
                        let releases = held().flat_map(|route| route.releases(seat, index));
                        return Err(releases.chain([!turn.idle, !turn.actor[seat]]).collect());
                    };
                    Deed::GiveUp(spare.card)
                }
            };
            outlook = outlook.after(deed, self.drawn_in(index));
            line.push(Step { clues, deed });
        }
        Ok(line)
    }
}

impl Route {
    /// The literals that each free a seat from keeping this card through a turn: another player
    /// plays it, it has been played, or a later copy is used.
    fn releases(&self, seat: usize, turn: usize) -> impl Iterator<Item = Lit> {
        let later = self.copies.iter().filter(move |&&(held_from, _)| held_from > turn);
        later
            .map(|&(_, is_used)| is_used)
            .chain([!self.player[seat], !self.delay.at_least(turn as i32)])
    }
}

#[cfg(test)]
mod tests {
    use super::super::{bounds::Bounds, depth_first};
    use super::*;
    use crate::{Game, Rules, Setup, Tuned};

    /// The formula shares no bound but pace with the search, so each checks the other.
    #[test]
    fn sat_and_search_agree_where_tuned_loses() {
        let mut verdicts = [0; 2];
        for index in 0..450 {
            let names = [
                "3 Suits",
                "Clue Starved (3 Suits)",
                "Black (3 Suits)",
                "Throw It in a Hole & Orange (3 Suits)",
            ];
            let mut setup = Setup::new(2 + (index % 5) as u8);
            setup.variant = names[index % 7 % 4].parse().unwrap();
            setup.deck_plays = index % 4 == 0;
            let game = Game::seeded(Rules::new(setup).unwrap(), 1, index as u64);
            if game.final_view(&Tuned).unwrap().is_perfect() || game.view().pace() < 0 {
                continue;
            }
            let goal = game.view().needed();
            let (pile, root) = (Pile::new(&game, game.view(), goal), Node::new(game.view(), goal));
            let budget = &mut Budget::unlimited();
            let bounds = &mut Bounds::new(&pile, game.rules());
            bounds.endings.max_slack = 6;
            let searched = depth_first::winning_line(bounds, &root, budget).unwrap();
            let line = Encoding::new(&pile, &root).winning_line(budget).unwrap();
            assert_eq!(line.is_some(), searched.is_some(), "deck {index}");
            if let Some(line) = &line {
                let end = line.iter().fold(root, |node, &step| node.after(step, &pile));
                assert_eq!(end.result(), Some(true), "deck {index}");
            }
            verdicts[usize::from(line.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|&decks| decks > 10), "{verdicts:?}");
    }
}
