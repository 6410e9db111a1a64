//! The exact endgame with a memory, for piles beyond a card or two.

use tiebreak_core::{Budget, Exhausted};

use crate::analysis::endgame::{Endgame, Known, Memory, Node, orders};
use crate::analysis::table::{Key, Table};
use crate::rules::{Move, Ply, View};

pub(in crate::analysis) type Positions = Table<11, Known>;

fn key(&Node { outlook, pile, pile_size, strikes }: &Node) -> Key<11> {
    let counters =
        u32::from_le_bytes([pile_size, strikes, outlook.to_move.0, outlook.tokens.halves()]);
    let [any, twice, thrice] =
        [pile.any, pile.twice, pile.thrice].map(|set| (set & outlook.needed).bits());
    Key::of_cards(&outlook, &[any, twice, thrice, counters])
}

impl Memory for Positions {
    #[inline]
    fn recall(&self, node: &Node) -> Option<Known> {
        self.get(&key(node))
    }

    #[inline]
    fn remember(&mut self, node: &Node, known: Known) {
        self.insert(key(node), known);
    }
}

/// A move that wins the most orders of the pile: `favourite`, unless another wins more. `None` if no
/// order can be won.
pub(super) fn best(
    view: &View,
    favourite: Ply,
    budget: &mut Budget<'_>,
) -> Result<Option<Ply>, Exhausted> {
    let mut endgame = Endgame::new(view, Positions::new(), budget);
    let lost = endgame.lost_after(favourite)?;
    // The favourite plays the final round perfectly.
    let better = if lost > 0 && view.pile_size() > 0 { endgame.best(lost)? } else { None };
    Ok(better.map(|(ply, _)| ply).or((lost < orders(view.pile_size())).then_some(favourite)))
}

/// The share of orders that each move wins.
pub(super) fn chances(
    view: &View,
    moves: &[Move],
    budget: &mut Budget<'_>,
) -> Result<Vec<f64>, Exhausted> {
    let mut endgame = Endgame::new(view, Positions::new(), budget);
    let all = orders(view.pile_size());
    let plies = moves.iter().filter_map(|&chosen| view.ply_of(chosen).ok());
    plies.map(|ply| Ok((all - endgame.lost_after(ply)?) as f64 / all as f64)).collect()
}
