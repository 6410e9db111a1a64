//! A combat of keywords alone, with identical creatures gathered into classes.
//!
//! It is what the fast solver works on, and what says whether a declaration is legal. A board without
//! abilities is its own model; for the others see [`relaxation`](super::relaxation).

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    AttackerId, Block, BlockerId, Body, Creature, Keyword, Land, Load, Score, Scoring, Set, Setup,
};

/// A set of classes fits one `u64`.
pub(crate) const MAX_CLASSES: usize = 64;

/// The positions of the ones in a mask, rising.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Interchangeable creatures of one side.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub body: Body,
    /// Their positions, rising.
    pub members: SmallVec<[usize; 2]>,
    /// The classes of the other side that the caller keeps apart from this one.
    barred: u64,
}

impl Class {
    #[inline]
    pub fn count(&self) -> i32 {
        self.members.len() as i32
    }
}

#[derive(Clone, Debug)]
struct Army {
    classes: Vec<Class>,
    /// The class at each position.
    places: SmallVec<[u8; 32]>,
}

impl Army {
    /// `forbidden` is sorted, and pairs this side's positions with the other's. `None` if there are
    /// too many classes.
    #[inline(always)]
    fn new(
        entries: impl ExactSizeIterator<Item = (Body, u32)>,
        forbidden: &[(usize, usize)],
    ) -> Option<Self> {
        let mut army = Self {
            classes: Vec::with_capacity(entries.len().min(MAX_CLASSES)),
            places: SmallVec::new(),
        };
        // A filter that tells most creatures from all before them.
        let mut seen = 0_u64;
        for (body, copies) in entries {
            let print = 1 << ((body.value + 5 * body.power + 23 * body.toughness) & 63);
            army.found_class(body);
            if seen & print != 0 || copies > 1 {
                army.sort_in_last(copies, forbidden);
            }
            if army.classes.len() > MAX_CLASSES {
                return None;
            }
            seen |= print;
        }
        Some(army)
    }

    #[inline(always)]
    fn found_class(&mut self, body: Body) {
        let members = SmallVec::from_buf_and_len([self.places.len(), 0], 1);
        self.places.push(self.classes.len() as u8);
        self.classes.push(Class { body, members, barred: 0 });
    }

    /// Takes back the last class, and puts so many of its creature with their like.
    #[inline(never)]
    fn sort_in_last(&mut self, copies: u32, forbidden: &[(usize, usize)]) {
        let barred = |position: usize| {
            let start = forbidden.partition_point(|&(own, _)| own < position);
            forbidden[start..].iter().take_while(move |pair| pair.0 == position).map(|pair| pair.1)
        };
        let (Some(Class { body, .. }), _) = (self.classes.pop(), self.places.pop()) else { return };
        for _ in 0..copies {
            let position = self.places.len();
            let is_alike =
                |class: &Class| class.body == body && barred(class.members[0]).eq(barred(position));
            if let Some(class) = self.classes.iter().position(is_alike) {
                self.classes[class].members.push(position);
                self.places.push(class as u8);
            } else if self.classes.len() <= MAX_CLASSES {
                self.found_class(body);
            }
        }
    }

    fn able_to_block(&self, attacker: &Body) -> u64 {
        let classes = self.classes.iter().rev();
        classes.fold(0, |able, class| able << 1 | u64::from(class.body.can_block(attacker)))
    }

    #[inline(always)]
    fn totals(&self) -> ArmyTotals {
        let mut totals = ArmyTotals::default();
        for Class { body, members, .. } in &self.classes {
            let dealt = body.early_power() + body.late_power();
            let of_all = |each: i32| i64::from(each) * members.len() as i64;
            totals.value += of_all(body.value);
            totals.dealt += of_all(dealt);
            totals.dealt_early += of_all(body.early_power());
            totals.gained += of_all(if body.has(Keyword::Lifelink) { dealt } else { 0 });
            totals.poison +=
                of_all(2 * body.toxic + if body.has(Keyword::Infect) { dealt } else { 0 });
            totals.prizes += 2 * of_all(body.bounty) + of_all(body.ransom);
            totals.load += of_all(dealt + 2 * body.toxic + 1);
        }
        totals
    }
}

/// The most that a side can do or lose.
#[derive(Default)]
struct ArmyTotals {
    value: i64,
    dealt: i64,
    dealt_early: i64,
    gained: i64,
    poison: i64,
    prizes: i64,
    load: i64,
}

/// What a combat is about, besides its creatures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stakes {
    pub scoring: Scoring,
    pub survivable: Load,
    /// The defender's land types.
    pub lands: Set<Land>,
}

/// Two armies and the stakes.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    attacking: Army,
    defending: Army,
    pub stakes: Stakes,
    /// Every score short of a win lies in here.
    scores: RangeInclusive<i64>,
    load_magnitude: i64,
    score_magnitude: i64,
    worst_load: Load,
    /// The blocker classes that reach an attacker on the ground, and one that flies.
    reach: [u64; 2],
    blocker_keywords: Set<Keyword>,
    /// Where the creatures' names are, if the positions are a board's.
    names: Option<Arc<Setup>>,
}

impl Model {
    /// The model of a checked setup, by its keywords. The error names the side with too many classes.
    #[inline(always)]
    pub fn of_setup(setup: &Arc<Setup>) -> Result<Self, &'static str> {
        let Setup { attacker, defender, weights, cannot_block } = &**setup;
        let sides = [attacker, defender].map(|player| {
            player.creatures.iter().map(|creature| (Body::new(creature), creature.count))
        });
        let survivable = Load::survivable(defender.life, defender.poison as i32);
        let stakes = Stakes { scoring: (*weights).into(), survivable, lands: defender.lands };
        Self::new(sides, cannot_block, stakes, Some(Arc::clone(setup)))
    }

    pub fn of_bodies(sides: &[Vec<Body>; 2], barred: &[Block], stakes: Stakes) -> Option<Self> {
        Self::new(
            sides.each_ref().map(|bodies| bodies.iter().map(|&body| (body, 1))),
            barred,
            stakes,
            None,
        )
        .ok()
    }

    #[inline(always)]
    fn new(
        [attackers, blockers]: [impl ExactSizeIterator<Item = (Body, u32)>; 2],
        barred: &[Block],
        stakes: Stakes,
        names: Option<Arc<Setup>>,
    ) -> Result<Self, &'static str> {
        let forbidden = |pair: fn(&Block) -> (usize, usize)| {
            let mut pairs = Vec::new();
            if !barred.is_empty() {
                pairs.extend(barred.iter().map(pair));
                pairs.sort_unstable();
                pairs.dedup();
            }
            pairs
        };
        let by_attacker = forbidden(|block| (block.attacker.0, block.blocker.0));
        let mut attacking = Army::new(attackers, &by_attacker).ok_or("attacker")?;
        let defending =
            Army::new(blockers, &forbidden(|block| (block.blocker.0, block.attacker.0)))
                .ok_or("defender")?;
        for (attacker, blocker) in by_attacker {
            attacking.classes[usize::from(attacking.places[attacker])].barred |=
                1 << defending.places[blocker];
        }
        let (ours, theirs, Stakes { scoring, survivable, .. }) =
            (attacking.totals(), defending.totals(), stakes);
        let room = |kind: usize| i64::from(survivable.0[kind].max(0));
        let most = |dealt: i64, poison: i64| {
            theirs.value
                + ours.prizes
                + scoring.life * dealt
                + scoring.lifelink * ours.gained
                + scoring.poison * poison
        };
        let best = most(ours.dealt.min(room(Load::LIFE)), ours.poison.min(room(Load::POISON)));
        let worst = ours.value + scoring.life * theirs.gained;
        let (mut reach, mut blocker_keywords) = ([0; 2], Set::EMPTY);
        for Class { body, .. } in defending.classes.iter().rev() {
            reach = [false, true].map(|flies| {
                reach[usize::from(flies)] << 1 | u64::from(body.reaches(flies, false))
            });
            blocker_keywords = blocker_keywords | body.keywords;
        }
        Ok(Self {
            score_magnitude: worst + most(ours.dealt, ours.poison),
            worst_load: Load([ours.dealt as i32, ours.dealt_early as i32, ours.poison as i32, 0]),
            reach,
            blocker_keywords,
            attacking,
            defending,
            stakes,
            scores: -worst..=best,
            load_magnitude: ours.load + theirs.load,
            names,
        })
    }

    /// An end of the range of scores that could be taken for a win or a loss, if there is one.
    pub fn overflow(&self) -> Option<i64> {
        [*self.scores.end(), *self.scores.start()]
            .into_iter()
            .find(|end| end.abs() >= i64::from(Score::LETHAL.0))
    }

    pub fn attackers(&self) -> impl ExactSizeIterator<Item = AttackerId> + Clone + use<> {
        (0..self.attacking.places.len()).map(AttackerId)
    }

    pub fn blockers(&self) -> impl ExactSizeIterator<Item = BlockerId> + Clone + use<> {
        (0..self.defending.places.len()).map(BlockerId)
    }

    /// Whether the blocker may block the attacker, alone or in company.
    pub fn can_block(&self, blocker: BlockerId, attacker: AttackerId) -> bool {
        let classes =
            self.attacking.places.get(attacker.0).zip(self.defending.places.get(blocker.0));
        classes.is_some_and(|(&attacker, &blocker)| {
            let Class { body, barred, .. } = &self.attacking.classes[usize::from(attacker)];
            barred >> blocker & 1 == 0
                && !body.is_unblockable(self.stakes.lands)
                && self.defending.classes[usize::from(blocker)].body.can_block(body)
        })
    }

    /// The blocker classes that may block an attacker class.
    #[inline(always)]
    pub fn legal_blockers(&self, attacker_class: usize) -> u64 {
        let Class { body, barred, .. } = &self.attacking.classes[attacker_class];
        let able = if body.is_unblockable(self.stakes.lands) {
            0
        } else if body.has_rare_evasion() {
            self.defending.able_to_block(body)
        } else {
            self.reach[usize::from(body.has(Keyword::Flying))]
        };
        able & !barred
    }

    /// The creature's name and position, for people.
    pub fn attacker_name(&self, id: AttackerId) -> String {
        format!(
            "{} #{}",
            self.names
                .as_ref()
                .and_then(|setup| setup.attacker.creature(id.0))
                .map(Creature::label)
                .unwrap_or_default(),
            id.0
        )
    }

    /// The creature's name and position, for people.
    pub fn blocker_name(&self, id: BlockerId) -> String {
        format!(
            "{} #{}",
            self.names
                .as_ref()
                .and_then(|setup| setup.defender.creature(id.0))
                .map(Creature::label)
                .unwrap_or_default(),
            id.0
        )
    }

    #[inline]
    pub fn attacker_classes(&self) -> &[Class] {
        &self.attacking.classes
    }

    #[inline]
    pub fn blocker_classes(&self) -> &[Class] {
        &self.defending.classes
    }

    #[inline]
    pub fn attacker_class(&self, id: AttackerId) -> usize {
        self.attacking.places[id.0].into()
    }

    #[inline]
    pub fn blocker_class(&self, id: BlockerId) -> usize {
        self.defending.places[id.0].into()
    }

    #[inline]
    pub fn attacker_body(&self, id: AttackerId) -> &Body {
        &self.attacking.classes[self.attacker_class(id)].body
    }

    #[inline]
    pub fn blocker_body(&self, id: BlockerId) -> &Body {
        &self.defending.classes[self.blocker_class(id)].body
    }

    pub fn scoring(&self) -> Scoring {
        self.stakes.scoring
    }

    pub fn score_range(&self) -> RangeInclusive<i64> {
        self.scores.clone()
    }

    /// No attack lets more through, requirements aside.
    pub fn worst_load(&self) -> Load {
        self.worst_load
    }

    /// All that any blocker has.
    pub fn blocker_keywords(&self) -> Set<Keyword> {
        self.blocker_keywords
    }

    /// No sum of fights' scores is larger in size, survived or not.
    pub fn score_magnitude(&self) -> i64 {
        self.score_magnitude
    }

    /// No sum of loads is larger in size.
    pub fn load_magnitude(&self) -> i64 {
        self.load_magnitude
    }

    /// The most that the defender survives, with no limit on unmet requirements.
    pub fn survivable(&self) -> Load {
        self.stakes.survivable
    }

    /// The score of fights with these totals.
    pub fn score(&self, points: i64, load: Load) -> Score {
        if load.fits(self.survivable()) { Score::from_points(points) } else { Score::LETHAL }
    }
}
