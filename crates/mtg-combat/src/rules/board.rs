//! A checked board, with identical creatures gathered into classes.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::setup::LETHAL_POISON;
use super::{
    AttackerId, Block, BlockerId, Body, Creature, Keyword, Load, Player, Score, Scoring, Setup,
    SetupError, SetupErrorKind,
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
    pub members: Vec<usize>,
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
    /// For each position, its class and its entry in the player's list.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    class: usize,
    entry: usize,
}

impl Army {
    /// `forbidden` is sorted, and pairs this side's positions with the other's.
    fn new(player: &Player, side: &str, forbidden: &[(usize, usize)]) -> Result<Self, SetupError> {
        let barred = |position: usize| {
            let start = forbidden.partition_point(|&(own, _)| own < position);
            forbidden[start..].iter().take_while(move |pair| pair.0 == position).map(|pair| pair.1)
        };
        let mut army = Self { classes: Vec::new(), places: Vec::new() };
        for (entry, creature) in player.creatures.iter().enumerate() {
            let body = Body::new(creature);
            for _ in 0..creature.count {
                let position = army.places.len();
                let is_alike = |class: &Class| {
                    class.body == body && barred(class.members[0]).eq(barred(position))
                };
                let class = army.classes.iter().position(is_alike).unwrap_or(army.classes.len());
                if class == MAX_CLASSES {
                    return Err(SetupError::at(
                        format_args!("{side}.creatures"),
                        SetupErrorKind::TooManyKinds,
                    ));
                } else if class == army.classes.len() {
                    army.classes.push(Class { body, members: Vec::new(), barred: 0 });
                }
                army.classes[class].members.push(position);
                army.places.push(Place { class, entry });
            }
        }
        Ok(army)
    }

    fn sum(&self, figure: impl Fn(&Body) -> i32) -> i64 {
        self.classes
            .iter()
            .map(|class| i64::from(figure(&class.body)) * i64::from(class.count()))
            .sum()
    }
}

/// A board that has passed its checks: two players and one combat.
#[derive(Clone, Debug)]
pub struct Board {
    setup: Arc<Setup>,
    attacking: Army,
    defending: Army,
    /// Every score short of a win lies in here.
    scores: RangeInclusive<i64>,
    load_magnitude: i64,
}

impl Board {
    /// Checks a setup.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, more than 1,000 creatures or 64 different ones on a side,
    /// a forbidden block that names no creature, and values so large that a score could be taken
    /// for a win.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let forbidden = |pair: fn(&Block) -> (usize, usize)| {
            let mut pairs: Vec<_> = setup.cannot_block.iter().map(pair).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        };
        let by_attacker = forbidden(|block| (block.attacker.0, block.blocker.0));
        let by_blocker = forbidden(|block| (block.blocker.0, block.attacker.0));
        let mut attacking = Army::new(&setup.attacker, "attacker", &by_attacker)?;
        let defending = Army::new(&setup.defender, "defender", &by_blocker)?;
        for (attacker, blocker) in by_attacker {
            attacking.classes[attacking.places[attacker].class].barred |=
                1 << defending.places[blocker].class;
        }
        let scores = score_range(&setup, &attacking, &defending);
        if let Some(&end) = [scores.end(), scores.start()]
            .into_iter()
            .find(|end| end.abs() >= Score::LETHAL.0.into())
        {
            return Err(SetupError::at("objective", SetupErrorKind::ScoreTooLarge(end)));
        }
        let load = |body: &Body| body.early_power() + body.late_power() + 2 * body.toxic + 1;
        let load_magnitude = attacking.sum(load) + defending.sum(load);
        Ok(Self { setup: Arc::new(setup), attacking, defending, scores, load_magnitude })
    }

    /// The data that the board was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    #[cfg(feature = "json")]
    pub(crate) fn shared_setup(&self) -> Arc<Setup> {
        Arc::clone(&self.setup)
    }

    /// Every creature of the attacking player.
    pub fn attackers(&self) -> impl ExactSizeIterator<Item = AttackerId> + Clone + use<> {
        positions(&self.attacking).map(AttackerId)
    }

    /// Every creature of the defending player.
    pub fn blockers(&self) -> impl ExactSizeIterator<Item = BlockerId> + Clone + use<> {
        positions(&self.defending).map(BlockerId)
    }

    /// The attacking player's creature at a position.
    pub fn attacker(&self, id: AttackerId) -> Option<&Creature> {
        Some(&self.setup.attacker.creatures[self.attacking.places.get(id.0)?.entry])
    }

    /// The defending player's creature at a position.
    pub fn blocker(&self, id: BlockerId) -> Option<&Creature> {
        Some(&self.setup.defender.creatures[self.defending.places.get(id.0)?.entry])
    }

    /// Whether the blocker may block the attacker, alone or in company. For a whole declaration,
    /// see [`check_blocks`](Self::check_blocks).
    pub fn can_block(&self, blocker: BlockerId, attacker: AttackerId) -> bool {
        let places =
            self.attacking.places.get(attacker.0).zip(self.defending.places.get(blocker.0));
        places.is_some_and(|(attacker, blocker)| {
            self.legal_blockers(attacker.class) >> blocker.class & 1 == 1
        })
    }

    /// The setup with a keyword given to one attacking creature, apart from its copies.
    pub(crate) fn setup_with(&self, id: AttackerId, keyword: Keyword) -> Setup {
        let mut setup = self.setup().clone();
        let copies = self
            .attacking
            .places
            .iter()
            .map(|place| self.setup.attacker.creatures[place.entry].clone());
        setup.attacker.creatures = copies.map(|creature| creature.times(1)).collect();
        setup.attacker.creatures[id.0].keywords.insert(keyword);
        setup
    }

    /// The blocker classes that may block an attacker class.
    pub(crate) fn legal_blockers(&self, attacker_class: usize) -> u64 {
        let Class { body, barred, .. } = &self.attacking.classes[attacker_class];
        if body.is_unblockable(self.setup.defender.lands) {
            return 0;
        }
        let allowed = self.defending.classes.iter().map(|class| class.body.can_block(body));
        allowed.enumerate().fold(0, |mask, (class, allowed)| mask | u64::from(allowed) << class)
            & !barred
    }

    /// The creature's name and position, for people.
    pub(crate) fn attacker_name(&self, id: AttackerId) -> String {
        format!("{} #{}", self.attacker(id).map(Creature::label).unwrap_or_default(), id.0)
    }

    /// The creature's name and position, for people.
    pub(crate) fn blocker_name(&self, id: BlockerId) -> String {
        format!("{} #{}", self.blocker(id).map(Creature::label).unwrap_or_default(), id.0)
    }

    #[inline]
    pub(crate) fn attacker_classes(&self) -> &[Class] {
        &self.attacking.classes
    }

    #[inline]
    pub(crate) fn blocker_classes(&self) -> &[Class] {
        &self.defending.classes
    }

    #[inline]
    pub(crate) fn attacker_class(&self, id: AttackerId) -> usize {
        self.attacking.places[id.0].class
    }

    #[inline]
    pub(crate) fn blocker_class(&self, id: BlockerId) -> usize {
        self.defending.places[id.0].class
    }

    #[inline]
    pub(crate) fn attacker_body(&self, id: AttackerId) -> &Body {
        &self.attacking.classes[self.attacker_class(id)].body
    }

    #[inline]
    pub(crate) fn blocker_body(&self, id: BlockerId) -> &Body {
        &self.defending.classes[self.blocker_class(id)].body
    }

    pub(crate) fn scoring(&self) -> Scoring {
        self.setup.weights.into()
    }

    pub(crate) fn score_range(&self) -> RangeInclusive<i64> {
        self.scores.clone()
    }

    /// No sum of loads is larger in size.
    pub(crate) fn load_magnitude(&self) -> i64 {
        self.load_magnitude
    }

    /// The most that the defender survives, with no limit on unmet requirements.
    pub(crate) fn survivable(&self) -> Load {
        let Player { life, poison, .. } = self.setup.defender;
        Load([life - 1, life - 1, LETHAL_POISON - 1 - poison as i32, i32::MAX])
    }

    /// The score of fights with these totals.
    pub(crate) fn score(&self, points: i64, load: Load) -> Score {
        if load.fits(self.survivable()) { Score::from_points(points) } else { Score::LETHAL }
    }
}

fn positions(army: &Army) -> Range<usize> {
    0..army.places.len()
}

fn score_range(setup: &Setup, attacking: &Army, defending: &Army) -> RangeInclusive<i64> {
    let scoring = Scoring::from(setup.weights);
    let dealt = |body: &Body| body.early_power() + body.late_power();
    let gained = |body: &Body| if body.has(Keyword::Lifelink) { dealt(body) } else { 0 };
    let infected =
        |body: &Body| 2 * body.toxic + if body.has(Keyword::Infect) { dealt(body) } else { 0 };
    let life = attacking.sum(dealt).min(i64::from(setup.defender.life - 1)) + attacking.sum(gained);
    let poison = attacking
        .sum(infected)
        .min(i64::from(LETHAL_POISON - 1) - i64::from(setup.defender.poison));
    let best = defending.sum(|body| body.value) + scoring.life * life + scoring.poison * poison;
    let worst = attacking.sum(|body| body.value) + scoring.life * defending.sum(gained);
    -worst..=best
}
