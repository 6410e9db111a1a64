//! One attacker against its gang of blockers, with damage assigned at its best.
//!
//! Most fights are a matter of whom to kill (`shortcut`): a `knapsack`, or with `first_strike` a
//! small search or a `kill_table`. The rest go to a general table over both damage steps
//! (`division`). `replay` plays given damage by the plain rules.

mod division;
mod first_strike;
mod kill_table;
mod knapsack;
mod orders;
mod replay;
mod shortcut;

use std::ops::Add;

pub(crate) use replay::{DamageStep, Fighter, Replay};
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::setup::MAX_FIGURE;
use super::{AttackerId, BlockerId, Body, Keyword, Load, Model, Scoring, Set};

/// The most that the attacker can make of a fight. The score and each load are separate maxima.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    pub score: i64,
    pub load: Load,
    /// What kills and lifelink are sure to score against any larger gang that does not hurt the
    /// attacker before it strikes.
    pub secured: i64,
    /// The most harm that it takes for that.
    pub harm: i32,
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
    /// See [`Strength::usual`].
    is_usual: bool,
    /// Its damage does no more than kill and move life, and it does not matter in which step.
    is_plain: bool,
}

/// What a blocker means to one attacker. Added up, what a gang means.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strength {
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
    pub tally: Strength,
}

#[inline]
fn usual_harm(blocker: &Body, damage: i32) -> i32 {
    if blocker.has(Keyword::Deathtouch) && damage > 0 { MAX_FIGURE } else { damage }
}

impl Strength {
    /// How a blocker looks to an attacker without deathtouch, wither or indestructible.
    #[inline]
    pub fn usual(blocker: &Body) -> Self {
        let (early, late) = (blocker.early_power(), blocker.late_power());
        let lethal = blocker.toughness - blocker.damage;
        let immune = blocker.has(Keyword::Indestructible);
        let only_if = |condition: bool, amount: i32| if condition { amount } else { 0 };
        Self {
            size: 1,
            kill: only_if(!immune, lethal),
            value: only_if(!immune, blocker.value),
            lethal,
            early_harm: usual_harm(blocker, early),
            late_harm: usual_harm(blocker, late),
            counters: only_if(blocker.withers(), early),
            early_gain: only_if(blocker.has(Keyword::Lifelink), early),
            late_gain: only_if(blocker.has(Keyword::Lifelink), late),
            immune: immune.into(),
            protected: 0,
            stubborn: 0,
        }
    }

    #[inline]
    pub fn harm(&self) -> i32 {
        self.early_harm + self.late_harm
    }

    #[inline]
    pub fn gain(&self) -> i32 {
        self.early_gain + self.late_gain
    }

    pub fn of(gang: &[Foe]) -> Self {
        gang.iter().fold(Self::default(), |total, foe| total + foe.tally)
    }
}

impl Add for Strength {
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
        let (early, late) = (body.early_power(), body.late_power());
        let is_usual = !body.withers()
            && !body.keywords.intersects([Keyword::Deathtouch, Keyword::Indestructible]);
        let steps_matter = body.has(Keyword::DoubleStrike)
            && body.keywords.intersects([Keyword::Trample, Keyword::Lifelink]);
        let is_plain = !(steps_matter
            || body.toxic | body.bounty != 0
            || body.spares_player
            || body.withers());
        Self { body: *body, scoring, early, late, health, is_usual, is_plain }
    }

    /// The same attacker with another aim.
    pub fn scored_by(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// Whether so many blockers, one or more, are not too few to block it.
    #[inline]
    pub fn suffices(&self, blockers: i32) -> bool {
        blockers >= self.body.least_blockers() as i32
    }

    /// Whether [`Strength::usual`] holds for every blocker with no more than these keywords.
    #[inline]
    pub fn sees_as_usual(&self, keywords: Set<Keyword>) -> bool {
        self.is_usual && !self.body.is_repelled_by(keywords)
    }

    /// What its death costs.
    #[inline]
    pub fn worth(&self) -> i64 {
        self.scoring.creature * i64::from(self.body.value)
    }

    /// How a legal blocker looks to it. The attacker's own protection never matters here, since
    /// that forbids the block.
    #[inline(always)]
    pub fn face(&self, class: usize, blocker: &Body) -> Foe {
        let mut tally = Strength::usual(blocker);
        if self.sees_as_usual(blocker.keywords) {
            return Foe { class, tally };
        }
        let is_protected = blocker.is_protected_from(&self.body);
        tally.lethal = self.lethal_to(tally.lethal);
        let is_indestructible = blocker.has(Keyword::Indestructible);
        (tally.kill, tally.value, tally.immune) = match (is_protected, is_indestructible) {
            (false, false) => (tally.lethal, blocker.value, 0),
            (false, true) if self.body.withers() => (blocker.toughness, blocker.value, 0),
            _ => (0, 0, 1),
        };
        tally.protected = is_protected.into();
        tally.stubborn = (tally.kill > tally.lethal).into();
        tally.early_harm = self.harm_from(blocker, blocker.early_power());
        tally.late_harm = self.harm_from(blocker, blocker.late_power());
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
        } else {
            usual_harm(blocker, damage)
        }
    }

    /// Its power in the regular step, after the gang's first strikes.
    #[inline]
    fn late_against(&self, total: &Strength) -> i32 {
        if total.early_harm >= self.health { 0 } else { (self.late - total.counters).max(0) }
    }

    #[inline]
    fn power_against(&self, total: &Strength) -> i32 {
        self.early + self.late_against(total)
    }

    /// The least harm that it can take by killing blockers before they strike. `None` if that is
    /// too hard to tell.
    pub fn least_harm(
        &self,
        gang: &[Foe],
        total: &Strength,
        budget: &mut Budget<'_>,
    ) -> Option<i32> {
        if self.early == 0 {
            return Some(total.harm());
        }
        Some(total.harm() - knapsack::highest_prize(gang, self.early, |foe| foe.late_harm, budget)?)
    }

    /// The life and the poison of damage that reaches the player in one step.
    #[inline]
    pub fn hit(&self, damage: i32) -> (i32, i32) {
        let damage = if self.body.spares_player { 0 } else { damage };
        let toxic = if damage > 0 { self.body.toxic } else { 0 };
        if self.body.has(Keyword::Infect) { (0, damage + toxic) } else { (damage, toxic) }
    }

    /// What its triggers score when so much damage reaches the player in one step.
    #[inline]
    pub fn bounty(&self, damage: i32) -> i64 {
        if damage > 0 { self.scoring.creature * i64::from(self.body.bounty) } else { 0 }
    }

    /// The fight against a gang whose tallies sum to `total`. Foes of one class should be adjacent.
    #[inline(always)]
    pub fn fight(
        &self,
        model: &Model,
        gang: &[Foe],
        total: &Strength,
        budget: &mut Budget<'_>,
    ) -> Result<Fight, Exhausted> {
        if let Some(fight) = shortcut::quick_fight(self, gang, total) {
            return Ok(fight);
        }
        // Taken apart like this, the result does not force the quick one out of its registers.
        let Fight { score, load: Load([life, early_life, poison, _]), secured, harm, dies, leaks } =
            self.weigh(model, gang, total, budget)?;
        Ok(Fight { score, load: Load([life, early_life, poison, 0]), secured, harm, dies, leaks })
    }

    #[inline(never)]
    fn weigh(
        &self,
        model: &Model,
        gang: &[Foe],
        total: &Strength,
        budget: &mut Budget<'_>,
    ) -> Result<Fight, Exhausted> {
        shortcut::fight(self, gang, total, budget)
            .map_or_else(|| division::fight(self, model, gang, total, budget), Ok)
    }

    /// The fight with no blocker, with what that scores and leaves unmet.
    #[inline(always)]
    pub fn unblocked(&self) -> Fight {
        let mut fight = shortcut::unblocked(self);
        fight.score += self.scoring.creature * i64::from(self.body.ransom);
        fight.load.0[Load::UNMET] = self.body.has(Keyword::MustBeBlocked).into();
        fight
    }

    /// The fight under a straightforward assignment, for when the budget allows no better.
    pub fn estimate(&self, model: &Model, gang: &[Foe]) -> Fight {
        let blockers = gang.iter().map(|foe| &model.blocker_classes()[foe.class].body);
        let mut replay = Replay::new(&self.body, blockers);
        replay.step(DamageStep::Early, None);
        let early_life = replay.life_lost;
        replay.step(DamageStep::Late, None);
        Fight {
            score: replay.score(self.scoring),
            load: Load([replay.life_lost, early_life, replay.poison, 0]),
            secured: 0,
            harm: Strength::of(gang).harm(),
            dies: replay.attacker.dead,
            leaks: true,
        }
    }
}

impl Model {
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
            .fight(self, &foes, &Strength::of(&foes), budget)
            .map_err(|_| striker.estimate(self, &foes))
    }
}
