//! The facts about a position that all routines share.

use strum::{Display, IntoStaticStr, VariantArray};

use super::hand::{Hand, Held, Run};
use crate::rules::{AnySetup, Combat, Damage, Fighter, Position, Row, Rules, Square, Unit};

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

/// A position, read for one decision.
pub(crate) struct Scan<'a> {
    pub position: &'a Position,
    pub hand: Hand<'a>,
    pub combat: Combat<'a>,
}

impl<'a> Scan<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, damage: Option<Damage<'a>>) -> Self {
        let combat = Combat::new(position.setup(), damage);
        let mut scan = Self { position, hand: Hand::empty(position.setup()), combat };
        scan.hand.fill();
        scan
    }

    pub fn setup(&self) -> &'a AnySetup {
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
        self.rules().squares().filter_map(|square| self.position.own(square))
    }

    pub fn enemy_mages(&self) -> impl Iterator<Item = Fighter<'a>> {
        let mages = self.rules().squares().filter(|&square| self.is_enemy_mage(square));
        mages.filter_map(|square| self.position.enemy(square))
    }

    #[inline]
    fn is_enemy_mage(&self, square: Square) -> bool {
        self.setup().enemy_board[square].is_some_and(|unit| self.setup().cards.card(unit.card).mage)
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.rules().squares().filter(|&square| self.setup().board[square].is_none())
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
    #[inline]
    pub fn is_row_maxed(&self, row: Row) -> bool {
        let mut squares = self.rules().squares_of(row);
        // An empty square is much quicker to find than a card in the pile.
        squares.clone().all(|square| self.setup().board[square].is_some())
            && squares.all(|square| self.is_maxed(square))
    }

    /// R14.
    fn is_maxed(&self, square: Square) -> bool {
        let AnySetup { cards, hand, board, draw_pile, .. } = self.setup();
        let can_come = |next| {
            hand.contains(&Some(next)) || draw_pile.as_ref().is_none_or(|pile| pile.contains(&next))
        };
        board[square].is_some_and(|unit| !cards.next_stage(unit.card).is_some_and(can_come))
    }

    /// The enemies that attack a square: the one facing it, and the mages of its row.
    pub fn attackers(&self, square: Square) -> impl Iterator<Item = Fighter<'a>> {
        let row = self.rules().squares_of(self.rules().row_of(square));
        let row = row.filter(move |&from| from == square || self.is_enemy_mage(from));
        row.filter_map(|from| self.position.enemy(from))
    }

    pub fn attack_on(&self, square: Square) -> u32 {
        self.attackers(square).map(|enemy| enemy.attack).sum()
    }

    #[inline]
    pub fn damage(&self, attacker: &Fighter<'_>, defender: &Fighter<'_>) -> u32 {
        self.combat.damage(attacker, defender)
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

    /// R24: one rear-only card keeps the whole run off the front row.
    #[inline]
    pub fn admits(&self, run: &Run<'_>, square: Square) -> bool {
        !run.rear_only || self.rules().row_of(square) == Row::Back
    }

    /// A run as it would stand on an empty square.
    pub fn placed(&self, run: &Run<'_>, square: Square) -> Fighter<'a> {
        let evolutions = run.len() as u8 - 1;
        self.position.fighter(Unit { evolutions, ..Unit::new(run.top.id) }, square)
    }

    /// A run as it would stand on each square that can take it.
    pub fn placements(&self, run: Run<'a>) -> impl Iterator<Item = Fighter<'a>> {
        let squares = self.empty_squares().filter(move |&square| self.admits(&run, square));
        squares.map(move |square| self.placed(&run, square))
    }
}
