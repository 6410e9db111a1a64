//! Determinization: a whole game that fits all that one player sees.

use tiebreak_core::{Chance, Seeded};

use crate::rules::{AnySetup, COPIES, CardId, MAX_SLOTS, Position, Seat, Side, Table};

/// No playout draws more from a pile than this, besides a hand.
const DEPTH_OF_A_PILE: usize = 8;

/// Deals what is hidden in one position. The searcher sits as A.
pub(super) struct Dealer {
    own: AnySetup,
    enemy: AnySetup,
    /// The searcher's pile, if it is known.
    pile: Option<Vec<CardId>>,
    /// A fresh pile, which is all that is known of the enemy's cards.
    deck: Vec<CardId>,
    dice: Seeded,
}

impl Dealer {
    pub fn new(position: &Position) -> Self {
        let mut own = position.setup().clone();
        let pile = own.draw_pile.take();
        let enemy = AnySetup {
            hand: [None; MAX_SLOTS],
            board: own.enemy_board,
            enemy_board: own.board,
            life: own.enemy_life,
            enemy_life: own.life,
            spawn_points: own.enemy_spawn_points.unwrap_or(own.income),
            latest_draw: None,
            ..own.clone()
        };
        let deck = own.cards.pile(COPIES);
        // The position seeds the deals, so the search is a pure function of it.
        let lives = u64::from(own.life) << 32 | u64::from(own.enemy_life);
        let dice = Seeded::for_game(lives, own.spawn_points.into());
        // Nor may the order in which the pile is listed matter.
        let pile = pile.map(|mut pile| {
            pile.sort_unstable();
            pile
        });
        Self { own, enemy, pile, deck, dice }
    }

    pub fn deal(&mut self) -> Table {
        let depth = DEPTH_OF_A_PILE * self.own.cards_per_turn.max(1) as usize;
        let own_pile = sample(self.pile.as_mut().unwrap_or(&mut self.deck), depth, &mut self.dice);
        let held = self.own.enemy_hand_size.unwrap_or(self.own.rules.hand_slots);
        // The enemy's pile is taken to run out when the searcher's does.
        let enemy_pile = sample(&mut self.deck, held as usize + own_pile.len(), &mut self.dice);
        let sides = [(&self.own, own_pile, 0), (&self.enemy, enemy_pile, held)].map(
            |(setup, pile, draws)| {
                let setup = AnySetup { draw_pile: Some(pile), ..setup.clone() };
                Side::new(setup, draws, Seeded::new(self.dice.next_u64()))
            },
        );
        Table::new(sides, Seat::A)
    }
}

/// So many of the cards at random, or all.
fn sample(cards: &mut [CardId], count: usize, dice: &mut Seeded) -> Vec<CardId> {
    let count = count.min(cards.len());
    for index in 0..count {
        cards.swap(index, index + dice.below("sample", (cards.len() - index) as u32) as usize);
    }
    cards[..count].into()
}
