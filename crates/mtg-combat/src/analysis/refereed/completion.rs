//! The least that the attackers still to come can cost, by dynamic programming over the subsets of
//! blockers. What the defender must survive enters as a Lagrangian term.

use tiebreak_core::{Budget, Exhausted};

use super::columns::Entrant;
use crate::rules::{Load, Model, Outlay, bits};

/// The tables tell apart the subsets of so many blockers, and take the others to be always free.
const TRACKED: usize = 12;
/// A class of more blockers is not worth its bits.
const MAX_COPIES: usize = 3;
/// A table is updated this many subsets at a time.
const LANES: usize = 8;
/// The tables hold floats, which compare in bulk on every processor, and are exact up to here.
const MAX_EXACT: i64 = 1 << 24;

/// The bits that stand for the blockers of each class.
pub(super) struct Tracking {
    pub masks: Vec<usize>,
    pub everyone: usize,
}

impl Tracking {
    /// Follows as many of the blockers that are `able` as it can, the small classes first.
    pub fn new(model: &Model, able: u64) -> Self {
        let classes = model.blocker_classes();
        let (mut masks, mut used) = (vec![0; classes.len()], 0);
        for copies in 1..=MAX_COPIES {
            for class in bits(able).filter(|&class| classes[class].members.len() == copies) {
                if used + copies <= TRACKED {
                    (masks[class], used) = (((1 << copies) - 1) << used, used + copies);
                }
            }
        }
        Self { masks, everyone: (1 << used).max(LANES) - 1 }
    }

    /// What is left `free` once a gang has taken the lowest of each of its classes.
    pub fn without(&self, free: usize, gang: &Entrant) -> usize {
        gang.members.iter().fold(free, |free, &class| {
            let own = free & self.masks[usize::from(class)];
            free ^ (own & own.wrapping_neg())
        })
    }

    /// Visits each set of bits that some members can be.
    fn each_set(&self, members: &[u8], taken: usize, visit: &mut dyn FnMut(usize)) {
        let Some((&class, rest)) = members.split_first() else { return visit(taken) };
        let mask = self.masks[usize::from(class)];
        if mask == 0 {
            return self.each_set(rest, taken, visit);
        }
        for bit in bits(mask as u64).filter(|&bit| (taken & mask) >> bit == 0) {
            self.each_set(rest, taken | 1 << bit, visit);
        }
    }
}

/// How much a point of cost, of damage and of drained life weigh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Multipliers {
    pub cost: i64,
    pub life: i64,
    pub drain: i64,
}

impl Multipliers {
    fn burden(self, outlay: &Outlay) -> i64 {
        self.life * i64::from(outlay.load.0[Load::LIFE]) + self.drain * i64::from(outlay.drain)
    }

    fn weight(self, outlay: &Outlay) -> i64 {
        self.cost * outlay.cost + self.burden(outlay)
    }
}

/// For each attacker and each set of free blockers, the least weight of the fights from there on.
pub(super) struct Completion {
    multipliers: Multipliers,
    /// One level after another, each with a margin of `LANES` before it.
    least: Vec<f32>,
    stride: usize,
}

impl Completion {
    /// `lists` has the gangs of each attacker.
    pub fn new(
        multipliers: Multipliers,
        lists: &[&[Entrant]],
        tracking: &Tracking,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let stride = LANES + tracking.everyone + 1;
        let mut least = vec![f32::INFINITY; stride * lists.len()];
        least.resize(least.len() + stride, 0.0);
        let limit = MAX_EXACT / (1 + lists.len() as i64);
        let mut kept: Vec<(usize, i64)> = Vec::new();
        for (depth, gangs) in lists.iter().enumerate().rev() {
            let (level, later) = least[depth * stride..].split_at_mut(stride);
            kept.clear();
            for gang in *gangs {
                // A lower weight only loosens the bound.
                let weight = Some(multipliers.weight(&gang.outlay).min(limit))
                    .filter(|&weight| weight >= -limit)
                    .ok_or(Exhausted)?;
                tracking.each_set(&gang.members, 0, &mut |set| {
                    if kept.iter().all(|&(part, less)| part & !set != 0 || less > weight) {
                        kept.push((set, weight));
                    }
                });
            }
            let cells: usize =
                kept.iter().map(|(set, _)| tracking.everyone >> (set / LANES).count_ones()).sum();
            budget.spend((gangs.len() + (stride + cells) / 48) as u64)?;
            kept.iter().for_each(|&(set, weight)| allow(level, later, set, weight as f32));
        }
        Ok(Self { multipliers, least, stride })
    }

    /// The least that a block can cost which goes on from the sums of the first `depth` fights;
    /// `None` if none keeps within the capacity.
    #[inline]
    pub fn bound(
        &self,
        depth: usize,
        free: usize,
        sums: &Outlay,
        capacity: &Outlay,
    ) -> Option<i64> {
        let (least, multipliers) =
            (self.least[depth * self.stride + LANES + free], self.multipliers);
        let weight = least.is_finite().then_some(least as i64)? + multipliers.weight(sums)
            - multipliers.burden(capacity);
        match multipliers.cost {
            0 => (weight <= 0).then_some(i64::MIN),
            1 => Some(weight),
            scale => Some((weight + scale - 1).div_euclid(scale)),
        }
    }
}

/// Lets a level's attacker take a set of blockers, with the `later` ones sharing the rest.
fn allow(level: &mut [f32], later: &[f32], set: usize, weight: f32) {
    let (high, low) = (set / LANES, set % LANES);
    let weights: [f32; LANES] =
        std::array::from_fn(|lane| if lane & low == low { weight } else { f32::INFINITY });
    let (blocks, _) = level[LANES..].as_chunks_mut::<LANES>();
    // Shifted like this, each subset lines up with what the gang leaves of it.
    let (rests, _) = later[LANES - low..].as_chunks::<LANES>();
    let mut free = high;
    while let (Some(block), Some(rest)) = (blocks.get_mut(free), rests.get(free ^ high)) {
        *block = std::array::from_fn(|lane| {
            let sum = weights[lane] + rest[lane];
            if sum < block[lane] { sum } else { block[lane] }
        });
        free = (free + 1) | high;
    }
}
