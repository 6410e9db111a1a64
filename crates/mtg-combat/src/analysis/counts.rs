//! An attack as a number for each class.

use std::ops::{Index, IndexMut};

use crate::rules::{AttackerId, Keyword, Load, MAX_CLASSES, Model, requirements};

/// How many creatures of each class attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct AttackSet([u16; MAX_CLASSES]);

impl AttackSet {
    pub const NONE: Self = Self([0; MAX_CLASSES]);

    pub fn of(model: &Model, attackers: &[AttackerId]) -> Self {
        let mut counts = Self::NONE;
        attackers.iter().for_each(|&id| counts[model.attacker_class(id)] += 1);
        counts
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum::<u16>().into()
    }

    /// The first so many creatures of each class, in order of position.
    pub fn attackers(&self, model: &Model) -> Vec<AttackerId> {
        let mut left = *self;
        let mut attackers = Vec::with_capacity(model.attackers().len());
        for id in model.attackers() {
            let count = &mut left[model.attacker_class(id)];
            if *count > 0 {
                *count -= 1;
                attackers.push(id);
            }
        }
        attackers
    }

    /// What a legal block of this attack must keep within, if the defender is to survive.
    pub fn capacity(&self, model: &Model) -> Load {
        let mut capacity = model.survivable();
        capacity.0[Load::UNMET] = 0;
        let mut classes = model.attacker_classes().iter().zip(&self.0);
        if classes.any(|(class, &count)| count > 0 && class.body.has(Keyword::MustBeBlocked)) {
            capacity.0[Load::UNMET] =
                requirements::fulfil(model, &self.attackers(model)).unmet as i32;
        }
        capacity
    }
}

impl Index<usize> for AttackSet {
    type Output = u16;

    #[inline]
    fn index(&self, class: usize) -> &u16 {
        &self.0[class]
    }
}

impl IndexMut<usize> for AttackSet {
    #[inline]
    fn index_mut(&mut self, class: usize) -> &mut u16 {
        &mut self.0[class]
    }
}
