//! For each number of attackers and each set of free blockers, the least that they can cost.

use super::MAX_BLOCKERS;
use super::lists::{Listed, Lists};

/// The table is updated this many sets at a time.
const LANES: usize = 8;
const SETS: usize = 1 << MAX_BLOCKERS;

/// For a gang's lowest bits, infinity in the lanes that lack one of them.
const BARRED: [[f32; LANES]; LANES] = {
    let mut barred = [[0.0; LANES]; LANES];
    let mut cell = 0;
    while cell < LANES * LANES {
        let (gang, lane) = (cell / LANES, cell % LANES);
        if gang & !lane != 0 {
            barred[gang][lane] = f32::INFINITY;
        }
        cell += 1;
    }
    barred
};

/// A cost that weighs the score against the danger to the defender.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measure {
    pub score: i32,
    pub danger: i32,
}

impl Measure {
    pub const SCORE: Self = Self { score: 1, danger: 0 };
    pub const DANGER: Self = Self { score: 0, danger: 1 };

    #[inline]
    pub fn weigh(self, score: i32, danger: i32) -> i32 {
        self.score * score + self.danger * danger
    }

    #[inline]
    pub fn of(self, gang: &Listed) -> i32 {
        self.weigh(gang.score, gang.load.danger())
    }
}

/// The least costs by set, after a margin. They are floats, which compare in bulk on every processor.
type CostLevel = [f32; LANES + SETS];

#[derive(Debug, Default)]
pub(super) struct SubsetTable {
    pub measure: Measure,
    /// One for no attacker, then one for each.
    levels: Vec<CostLevel>,
}

impl SubsetTable {
    /// The least cost of the first so many attackers, by the set of free blockers.
    #[inline]
    pub fn least(&self, attackers: usize) -> impl Fn(u8) -> i32 {
        let level = &self.levels[attackers];
        move |free| level[LANES + usize::from(free)] as i32
    }

    /// Fills the levels up to all of these attackers, and returns about how many sets it updated.
    #[inline(always)]
    pub fn fill(&mut self, lists: &Lists, attackers: &[usize], measure: Measure) -> usize {
        self.measure = measure;
        if self.levels.len() <= attackers.len() {
            self.levels.resize(attackers.len() + 1, [0.0; _]);
        }
        let (last, mut passes) = (usize::from(lists.blockers) / LANES, 0);
        for (index, &attacker) in attackers.iter().enumerate() {
            let [before, level, ..] = &mut self.levels[index..] else { break };
            let [unblocked, gangs @ ..] = lists.of(attacker) else { break };
            let unblocked = measure.of(unblocked);
            let (blocks, rests) = (level.as_chunks_mut::<LANES>().0, before.as_chunks::<LANES>().0);
            for (block, rest) in blocks[1..last + 2].iter_mut().zip(&rests[1..]) {
                *block = rest.map(|rest| rest + unblocked as f32);
            }
            for gang in gangs.iter().filter(|gang| measure.of(gang) < unblocked) {
                allow(level, before, last, gang.blockers, measure.of(gang) as f32);
                passes += 1;
            }
        }
        passes * LANES * (4 + last / 2)
    }
}

/// Lets a level's attacker take a gang, with those `before` it sharing the rest.
#[inline(always)]
fn allow(level: &mut CostLevel, before: &CostLevel, last: usize, gang: u8, cost: f32) {
    let (high, low) = (usize::from(gang) / LANES, usize::from(gang) % LANES);
    let costs = BARRED[low].map(|barred| barred + cost);
    let (blocks, _) = level[LANES..].as_chunks_mut::<LANES>();
    // Shifted like this, each set lines up with what the gang leaves of it.
    let (rests, _) = before[LANES - low..][..SETS].as_chunks::<LANES>();
    let mut free = high;
    while free <= last {
        let (block, rest) = (&mut blocks[free], &rests[(free ^ high) % rests.len()]);
        *block = std::array::from_fn(|lane| {
            let cost = costs[lane] + rest[lane];
            if cost < block[lane] { cost } else { block[lane] }
        });
        // The next superset of the gang.
        free = (free + 1) | high;
    }
}
