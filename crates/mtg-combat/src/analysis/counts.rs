//! An attack as a number for each class.

use std::ops::{Index, IndexMut};

use crate::rules::{AttackerId, Board, Keyword, Load, MAX_CLASSES, requirements};

/// How many creatures of each class attack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts([u16; MAX_CLASSES]);

impl Counts {
    pub const NONE: Self = Self([0; MAX_CLASSES]);

    pub fn of(board: &Board, attackers: &[AttackerId]) -> Self {
        let mut counts = Self::NONE;
        attackers.iter().for_each(|&id| counts[board.attacker_class(id)] += 1);
        counts
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum::<u16>().into()
    }

    /// The first so many creatures of each class, in order of position.
    pub fn attackers(&self, board: &Board) -> Vec<AttackerId> {
        let mut left = *self;
        let mut attackers = Vec::with_capacity(board.attackers().len());
        for id in board.attackers() {
            let count = &mut left[board.attacker_class(id)];
            if *count > 0 {
                *count -= 1;
                attackers.push(id);
            }
        }
        attackers
    }

    /// What a legal block of this attack must keep within, if the defender is to survive.
    pub fn capacity(&self, board: &Board) -> Load {
        let mut capacity = board.survivable();
        let mut classes = board.attacker_classes().iter().zip(&self.0);
        if classes.any(|(class, &count)| count > 0 && class.body.has(Keyword::MustBeBlocked)) {
            capacity.0[Load::UNMET] =
                requirements::fulfil(board, &self.attackers(board)).unmet as i32;
        }
        capacity
    }
}

impl Index<usize> for Counts {
    type Output = u16;

    #[inline]
    fn index(&self, class: usize) -> &u16 {
        &self.0[class]
    }
}

impl IndexMut<usize> for Counts {
    #[inline]
    fn index_mut(&mut self, class: usize) -> &mut u16 {
        &mut self.0[class]
    }
}
