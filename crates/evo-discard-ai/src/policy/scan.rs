//! The facts about a position that all routines share.

use strum::{Display, IntoStaticStr, VariantArray};

use super::hand::{Hand, Held, Run};
use crate::rules::{Fighter, Position, Row, Rules, Setup, Square, Unit};

/// The state of one of the player's own squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Status {
    /// It holds no card.
    Empty,
    /// Its card can still evolve, and faces no enemy.
    Occupied,
    /// Its card can still evolve, and faces an enemy.
    Locked,
    /// Its card is fully evolved, or the next stage is in neither the hand nor the pile.
    Maxed,
}

/// A caller's damage function: what one hit by the first card takes from the second.
pub(crate) type Damage<'a> = &'a dyn Fn(&Fighter<'_>, &Fighter<'_>) -> u32;

/// A position, read for one decision.
pub(crate) struct Scan<'a> {
    pub position: &'a Position,
    pub hand: Hand<'a>,
    /// `None` stands for the damage of our own game.
    damage: Option<Damage<'a>>,
}

impl<'a> Scan<'a> {
    pub fn new(position: &'a Position, damage: Option<Damage<'a>>) -> Self {
        Self { position, hand: Hand::of(position.setup()), damage }
    }

    pub fn setup(&self) -> &'a Setup {
        self.position.setup()
    }

    pub fn rules(&self) -> &'a Rules {
        &self.setup().rules
    }

    pub fn can_pay(&self, cost: u32) -> bool {
        cost <= self.setup().spawn_points
    }

    pub fn affordable_cards(&self) -> impl Iterator<Item = Held<'a>> {
        self.hand.cards().filter(|held| self.can_pay(held.card.cost))
    }

    pub fn own_cards(&self) -> impl Iterator<Item = Fighter<'a>> {
        Square::ALL.iter().filter_map(|&square| self.position.own(square))
    }

    pub fn enemy_mages(&self) -> impl Iterator<Item = Fighter<'a>> {
        Square::ALL
            .iter()
            .filter_map(|&square| self.position.enemy(square).filter(|enemy| enemy.card.mage))
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        Square::ALL.iter().copied().filter(|&square| self.setup().board[square].is_none())
    }

    /// R5, R6.
    pub fn status(&self, square: Square) -> Status {
        match (self.setup().board[square], self.setup().enemy_board[square]) {
            (None, _) => Status::Empty,
            _ if self.is_maxed(square) => Status::Maxed,
            (Some(_), Some(_)) => Status::Locked,
            (Some(_), None) => Status::Occupied,
        }
    }

    /// R13.
    pub fn is_row_maxed(&self, row: Row) -> bool {
        let squares = row.squares();
        // An empty square is much quicker to find than a card in the pile.
        squares.iter().all(|&square| self.setup().board[square].is_some())
            && squares.iter().all(|&square| self.is_maxed(square))
    }

    /// R14.
    fn is_maxed(&self, square: Square) -> bool {
        let Setup { cards, hand, board, draw_pile, .. } = self.setup();
        let can_come = |next| {
            hand.contains(&Some(next)) || draw_pile.as_ref().is_none_or(|pile| pile.contains(&next))
        };
        board[square].is_some_and(|unit| !cards.next_stage(unit.card).is_some_and(can_come))
    }

    /// The enemies that attack a square: the one facing it, and a mage beside that one.
    pub fn attackers(&self, square: Square) -> impl Iterator<Item = Fighter<'a>> {
        let row = [square, square.beside()].into_iter();
        row.filter_map(|from| self.position.enemy(from)).filter(move |enemy| enemy.reaches(square))
    }

    pub fn attack_on(&self, square: Square) -> u32 {
        self.attackers(square).map(|enemy| enemy.attack).sum()
    }

    pub fn damage(&self, attacker: &Fighter<'_>, defender: &Fighter<'_>) -> u32 {
        match self.damage {
            Some(damage) => damage(attacker, defender),
            None => self.rules().damage(attacker, defender),
        }
    }

    /// What one enemy turn would take from a card of the player's.
    pub fn damage_to(&self, own: &Fighter<'_>) -> u32 {
        let hits = self.attackers(own.square).map(|enemy| self.damage(&enemy, own));
        hits.fold(0, u32::saturating_add)
    }

    /// The survival scan (R25).
    pub fn survives(&self, own: &Fighter<'_>) -> bool {
        own.life > self.damage_to(own)
    }

    /// A run as it would stand on an empty square.
    pub fn placed(&self, run: &Run<'_>, square: Square) -> Fighter<'a> {
        let evolutions = run.len() as u8 - 1;
        self.position.fighter(Unit { evolutions, ..Unit::new(run.top.id) }, square)
    }

    /// A run as it would stand on each square that can take it.
    pub fn placements(&self, run: Run<'a>) -> impl Iterator<Item = Fighter<'a>> {
        let squares = self.empty_squares().filter(move |&square| run.may_stand_on(square));
        squares.map(move |square| self.placed(&run, square))
    }
}
