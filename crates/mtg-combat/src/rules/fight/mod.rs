//! One attacker against its gang of blockers, with damage assigned at its best.
//!
//! Most fights have a closed form or a tiny search (`shortcut`). The rest go to a general table
//! over both damage steps (`division`). `replay` plays given damage by the plain rules.

mod division;
mod replay;
mod shortcut;

use std::ops::Add;

pub(crate) use division::{Division, best_division};
pub(crate) use replay::{Replay, Step};
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::{AttackerId, BlockerId, Board, Body, Keyword, Load, Scoring};

/// The most that the attacker can make of a fight. The score and each load are separate maxima.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    pub score: i64,
    pub load: Load,
    /// What kills and lifelink are sure to score against any larger gang that does not hurt the
    /// attacker before it strikes.
    pub secured: i64,
    /// The attacker dies under an assignment with the best score.
    pub dies: bool,
    /// Damage may reach the player.
    pub leaks: bool,
}

/// An attacker, ready to fight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Striker {
    pub body: Body,
    pub scoring: Scoring,
    pub early: i32,
    pub late: i32,
    /// The harm that kills it.
    pub health: i32,
}

/// What a blocker means to one attacker. Added up, what a gang means.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub size: i32,
    /// The damage that kills it; 0 if none does.
    pub kill: i32,
    /// What killing it is worth; 0 if nothing does.
    pub value: i32,
    /// The damage that it absorbs from a trampler.
    pub lethal: i32,
    /// Its damage in each step, as far as that can kill the attacker.
    pub early_harm: i32,
    pub late_harm: i32,
    /// The -1/-1 counters that it deals in the first step.
    pub counters: i32,
    /// Its lifelink in each step.
    pub early_gain: i32,
    pub late_gain: i32,
    /// It cannot be killed.
    pub immune: i32,
    /// Damage to it is prevented.
    pub protected: i32,
    /// Killing it takes more than lethal damage: wither on an indestructible creature.
    pub stubborn: i32,
}

/// A blocker as one attacker sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub class: usize,
    pub tally: Tally,
}

impl Tally {
    #[inline]
    pub fn harm(&self) -> i32 {
        self.early_harm + self.late_harm
    }

    #[inline]
    pub fn gain(&self) -> i32 {
        self.early_gain + self.late_gain
    }

    fn of(gang: &[Foe]) -> Self {
        gang.iter().fold(Self::default(), |total, foe| total + foe.tally)
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            size: self.size + other.size,
            kill: self.kill + other.kill,
            value: self.value + other.value,
            lethal: self.lethal + other.lethal,
            early_harm: self.early_harm + other.early_harm,
            late_harm: self.late_harm + other.late_harm,
            counters: self.counters + other.counters,
            early_gain: self.early_gain + other.early_gain,
            late_gain: self.late_gain + other.late_gain,
            immune: self.immune + other.immune,
            protected: self.protected + other.protected,
            stubborn: self.stubborn + other.stubborn,
        }
    }
}

impl Striker {
    #[inline]
    pub fn new(body: &Body, scoring: Scoring) -> Self {
        let health =
            body.toughness - if body.has(Keyword::Indestructible) { 0 } else { body.damage };
        Self { body: *body, scoring, early: body.early_power(), late: body.late_power(), health }
    }

    /// What its death costs.
    #[inline]
    pub fn worth(&self) -> i64 {
        self.scoring.creature * i64::from(self.body.value)
    }

    /// How a legal blocker looks to it. The attacker's own protection never matters here, since
    /// that forbids the block.
    #[inline]
    pub fn face(&self, class: usize, blocker: &Body) -> Foe {
        let (early, late) = (blocker.early_power(), blocker.late_power());
        let lethal = self.lethal_to(blocker.toughness - blocker.damage);
        let protected = blocker.is_protected_from(&self.body);
        let indestructible = blocker.has(Keyword::Indestructible);
        let immune = protected || indestructible && !self.body.withers();
        let kill = if indestructible { blocker.toughness } else { lethal };
        let only_if = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let tally = Tally {
            size: 1,
            kill: only_if(!immune, kill),
            value: only_if(!immune, blocker.value),
            lethal,
            early_harm: self.harm_from(blocker, early),
            late_harm: self.harm_from(blocker, late),
            counters: only_if(blocker.withers(), early),
            early_gain: only_if(blocker.has(Keyword::Lifelink), early),
            late_gain: only_if(blocker.has(Keyword::Lifelink), late),
            immune: immune.into(),
            protected: protected.into(),
            stubborn: (!immune && kill > lethal).into(),
        };
        Foe { class, tally }
    }

    /// Lethal damage for a blocker with so much toughness left.
    #[inline]
    fn lethal_to(&self, toughness_left: i32) -> i32 {
        if self.body.has(Keyword::Deathtouch) { toughness_left.min(1) } else { toughness_left }
    }

    #[inline]
    fn harm_from(&self, blocker: &Body, damage: i32) -> i32 {
        if self.body.has(Keyword::Indestructible) {
            if blocker.withers() { damage } else { 0 }
        } else if blocker.has(Keyword::Deathtouch) && damage > 0 {
            self.health
        } else {
            damage
        }
    }

    /// Its power in the regular step, after the gang's first strikes.
    #[inline]
    fn late_against(&self, total: &Tally) -> i32 {
        if total.early_harm >= self.health { 0 } else { (self.late - total.counters).max(0) }
    }

    /// The life and the poison of damage that reaches the player in one step.
    #[inline]
    fn hit(&self, damage: i32) -> (i32, i32) {
        let toxic = if damage > 0 { self.body.toxic } else { 0 };
        if self.body.has(Keyword::Infect) { (0, damage + toxic) } else { (damage, toxic) }
    }

    /// The fight against a gang whose tallies sum to `total`. Foes of one class should be adjacent.
    #[inline(always)]
    pub fn fight(
        &self,
        board: &Board,
        gang: &[Foe],
        total: &Tally,
        budget: &mut Budget<'_>,
    ) -> Result<Fight, Exhausted> {
        match shortcut::fight(self, gang, total) {
            Some(fight) => Ok(fight),
            None => division::fight(self, board, gang, total, budget),
        }
    }

    /// The fight under a straightforward assignment, for when the budget allows no better.
    pub fn estimate(&self, board: &Board, gang: &[Foe]) -> Fight {
        let blockers = gang.iter().map(|foe| &board.blocker_classes()[foe.class].body);
        let mut replay = Replay::new(&self.body, blockers);
        replay.step(Step::Early, None);
        let early_life = replay.life_lost;
        replay.step(Step::Late, None);
        Fight {
            score: replay.score(self.scoring),
            load: Load([replay.life_lost, early_life, replay.poison, 0]),
            secured: 0,
            dies: replay.attacker.dead,
            leaks: true,
        }
    }
}

impl Board {
    /// An attacker and its foes, in the order given.
    #[inline]
    pub(crate) fn line_up(
        &self,
        attacker: AttackerId,
        gang: impl IntoIterator<Item = BlockerId>,
    ) -> (Striker, SmallVec<[Foe; 4]>) {
        let striker = Striker::new(self.attacker_body(attacker), self.scoring());
        let mut foes = SmallVec::new();
        for id in gang {
            foes.push(striker.face(self.blocker_class(id), self.blocker_body(id)));
        }
        (striker, foes)
    }

    /// The fight of an attacker and a legal gang. The error carries an estimate.
    pub(crate) fn fight(
        &self,
        attacker: AttackerId,
        gang: impl IntoIterator<Item = BlockerId>,
        budget: &mut Budget<'_>,
    ) -> Result<Fight, Fight> {
        let (striker, foes) = self.line_up(attacker, gang);
        striker
            .fight(self, &foes, &Tally::of(&foes), budget)
            .map_err(|_| striker.estimate(self, &foes))
    }
}
