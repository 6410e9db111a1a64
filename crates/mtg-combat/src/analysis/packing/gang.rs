//! Gangs as counts of blocker classes.

use std::ops::{Add, Mul};

use crate::rules::fight::Fight;
use crate::rules::{Load, bits};

/// Caps the memory for repeated members at 8 MB.
const MAX_REPEATS: usize = 2_000_000;

/// A set of blocker classes. Copies after the first are listed in the [`Roster`], so the usual
/// gang of different creatures is a plain mask.
#[derive(Clone, Copy, Debug)]
pub struct Gang {
    pub classes: u64,
    first_repeat: u32,
    repeats: u8,
    /// The class of each member of a small gang, padded with `NOBODY`; all padding for a large one.
    members: [u8; 3],
}

/// A figure for each blocker class, and zeros after them. Any `u8` is a valid index.
pub type ByClass<T> = [T; 256];
const NOBODY: u8 = u8::MAX;

impl Gang {
    pub const EMPTY: Self = Self { classes: 0, first_repeat: 0, repeats: 0, members: [NOBODY; 3] };

    #[inline]
    pub fn single(class: usize) -> Self {
        Self { classes: 1 << class, members: [class as u8, NOBODY, NOBODY], ..Self::EMPTY }
    }

    #[inline]
    pub fn has_repeats(self) -> bool {
        self.repeats > 0
    }
}

/// Further copies of one class in a gang.
#[derive(Clone, Copy, Debug)]
struct Repeat {
    class: u8,
    copies: u16,
}

/// The blockers that there are, and the repeated members of all gangs.
#[derive(Debug, Default)]
pub struct Roster {
    /// How many there are of each class.
    pub supply: Vec<i32>,
    repeats: Vec<Repeat>,
}

impl Roster {
    pub fn reset(&mut self, supply: impl Iterator<Item = i32>) {
        self.supply.clear();
        self.supply.extend(supply);
        self.repeats.clear();
    }

    /// A moment to [`rewind`](Self::rewind) to.
    pub fn mark(&self) -> usize {
        self.repeats.len()
    }

    /// Forgets the gangs that were made since a mark.
    pub fn rewind(&mut self, mark: usize) {
        self.repeats.truncate(mark);
    }

    pub fn is_full(&self) -> bool {
        self.repeats.len() >= MAX_REPEATS
    }

    /// The gang of these members. Those of one class must be adjacent.
    pub fn gang(&mut self, members: impl Iterator<Item = usize>) -> Gang {
        let mut gang = Gang { first_repeat: self.repeats.len() as u32, ..Gang::EMPTY };
        for (size, class) in members.enumerate() {
            match gang.members.get_mut(size) {
                Some(member) => *member = class as u8,
                None => gang.members = Gang::EMPTY.members,
            }
            if gang.classes >> class & 1 == 0 {
                gang.classes |= 1 << class;
            } else if let Some(last) = self
                .repeats
                .last_mut()
                .filter(|last| gang.has_repeats() && usize::from(last.class) == class)
            {
                last.copies += 1;
            } else {
                self.repeats.push(Repeat { class: class as u8, copies: 1 });
                gang.repeats += 1;
            }
        }
        gang
    }

    fn repeats(&self, gang: Gang) -> &[Repeat] {
        &self.repeats[gang.first_repeat as usize..][..gang.repeats.into()]
    }

    /// Calls `visit` with classes and numbers of copies that add up to the gang. A class may come
    /// twice.
    #[inline]
    pub fn visit(&self, gang: Gang, mut visit: impl FnMut(usize, i32)) {
        for class in bits(gang.classes) {
            visit(class, 1);
        }
        if gang.has_repeats() {
            for repeat in self.repeats(gang) {
                visit(repeat.class.into(), repeat.copies.into());
            }
        }
    }

    /// The sum of a figure over the gang's members. This is the search's innermost step.
    #[inline]
    pub fn sum<T: Copy + Add<Output = T> + Mul<Output = T> + From<i32>>(
        &self,
        gang: Gang,
        figures: &ByClass<T>,
    ) -> T {
        let [first, second, third] = gang.members.map(|class| figures[usize::from(class)]);
        let mut sum = first + second + third;
        if gang.members[0] == NOBODY {
            self.visit(gang, |class, copies| sum = sum + figures[class] * copies.into());
        }
        sum
    }

    /// How many of a class the gang has.
    pub fn copies(&self, gang: Gang, class: usize) -> i32 {
        let repeat = self.repeats(gang).iter().find(|repeat| usize::from(repeat.class) == class);
        (gang.classes >> class & 1) as i32 + repeat.map_or(0, |repeat| repeat.copies.into())
    }

    /// Whether `free` has the further copies that the gang needs.
    #[inline]
    pub fn has_repeats_for(&self, gang: Gang, free: &[i32]) -> bool {
        !gang.has_repeats()
            || self
                .repeats(gang)
                .iter()
                .all(|repeat| free[usize::from(repeat.class)] > i32::from(repeat.copies))
    }

    /// How many such gangs can be made from `free`, up to `wanted`.
    #[inline]
    pub fn times(&self, gang: Gang, free: &[i32], wanted: i32) -> i32 {
        let mut times = bits(gang.classes).fold(wanted, |times, class| times.min(free[class]));
        if gang.has_repeats() {
            for repeat in self.repeats(gang) {
                times = times.min(free[usize::from(repeat.class)] / (i32::from(repeat.copies) + 1));
            }
        }
        times
    }

    /// Takes so many gangs out of `free`, or puts them back if `times` is negative. Returns the
    /// classes that this uses up.
    #[inline]
    pub fn take(&self, gang: Gang, times: i32, free: &mut [i32]) -> u64 {
        let mut gone = 0;
        self.visit(gang, |class, copies| {
            free[class] -= times * copies;
            gone |= u64::from(free[class] == 0) << class;
        });
        gone
    }
}

/// A gang in front of an attacker of one class, and what comes of it.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub gang: Gang,
    pub score: i64,
    pub load: Load,
    class: u8,
}

impl Choice {
    #[inline]
    pub fn new(class: usize, gang: Gang, fight: &Fight) -> Self {
        Self { gang, score: fight.score, load: fight.load, class: class as u8 }
    }

    /// The attacker's class.
    #[inline]
    pub fn class(&self) -> usize {
        self.class.into()
    }
}
