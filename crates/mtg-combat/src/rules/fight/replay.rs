//! One compiled fight, step by step: it completes a division of damage, and says how it ends.

use std::cmp::Reverse;

use crate::rules::{Assignment, Body, Keyword, Scoring, sort_by_key};

/// A combat damage step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DamageStep {
    /// First and double strike.
    Early,
    Late,
}

/// A creature and what has happened to it.
#[derive(Debug)]
pub(crate) struct Fighter<'a> {
    body: &'a Body,
    pub marked: i32,
    pub counters: i32,
    pub dead: bool,
}

impl<'a> Fighter<'a> {
    fn new(body: &'a Body) -> Self {
        Self { body, marked: body.damage, counters: 0, dead: false }
    }

    fn power(&self, step: DamageStep) -> i32 {
        let printed = match step {
            DamageStep::Early => self.body.early_power(),
            DamageStep::Late => self.body.late_power(),
        };
        if self.dead { 0 } else { (printed - self.counters).max(0) }
    }

    fn lethal_from(&self, source: &Body) -> i32 {
        let left = (self.body.toughness - self.counters - self.marked).max(0);
        if source.has(Keyword::Deathtouch) { left.min(1) } else { left }
    }

    /// Whether more than this damage would make no difference to it.
    fn is_finished_by(&self, damage: i32, source: &Body) -> bool {
        let toughness = self.body.toughness - self.counters;
        damage
            >= match (self.body.has(Keyword::Indestructible), source.withers()) {
                (true, true) => toughness,
                (true, false) => toughness - self.marked,
                (false, _) => self.lethal_from(source),
            }
    }

    /// Takes damage, and returns how much was dealt.
    fn take(&mut self, damage: i32, source: &Body) -> i32 {
        if damage == 0 || self.body.is_protected_from(source) {
            return 0;
        }
        *(if source.withers() { &mut self.counters } else { &mut self.marked }) += damage;
        let toughness = self.body.toughness - self.counters;
        let is_destroyed = self.marked >= toughness || source.has(Keyword::Deathtouch);
        self.dead |= toughness <= 0 || is_destroyed && !self.body.has(Keyword::Indestructible);
        damage
    }
}

/// A fight in progress.
#[derive(Debug)]
pub(crate) struct Replay<'a> {
    pub attacker: Fighter<'a>,
    pub blockers: Vec<Fighter<'a>>,
    /// The defender's net loss.
    pub life_lost: i32,
    /// The attacking player's gain.
    pub life_gained: i32,
    pub poison: i32,
    bounties: i32,
}

impl<'a> Replay<'a> {
    pub fn new(attacker: &'a Body, blockers: impl Iterator<Item = &'a Body>) -> Self {
        let blockers = blockers.map(Fighter::new).collect();
        Self {
            attacker: Fighter::new(attacker),
            blockers,
            life_lost: 0,
            life_gained: 0,
            poison: 0,
            bounties: 0,
        }
    }

    /// Plays a step. Without a plan, the attacker kills the most valuable blockers that it can.
    pub fn step(&mut self, step: DamageStep, plan: Option<&[i32]>) -> Assignment {
        let power = self.attacker.power(step);
        let mut planned = plan.map_or_else(|| self.straightforward(power), <[i32]>::to_vec);
        // Leftover early damage may have finished a blocker sooner than planned.
        planned
            .iter_mut()
            .zip(&self.blockers)
            .filter(|(_, blocker)| blocker.dead)
            .for_each(|(damage, _)| *damage = 0);
        let blow = self.complete(planned, power);
        let source = self.attacker.body;
        let has_target = !self.attacker.dead;
        let mut dealt = blow.to_player;
        for (blocker, &damage) in self.blockers.iter_mut().zip(&blow.to_blockers) {
            // Damage is simultaneous, so each blocker strikes before it is hurt.
            let returned =
                self.attacker.take(if has_target { blocker.power(step) } else { 0 }, blocker.body);
            if blocker.body.has(Keyword::Lifelink) {
                self.life_lost -= returned;
            }
            dealt += blocker.take(damage, source);
        }
        if blow.to_player > 0 && !source.spares_player {
            self.bounties += source.bounty;
            *(if source.has(Keyword::Infect) { &mut self.poison } else { &mut self.life_lost }) +=
                blow.to_player;
            self.poison += source.toxic;
        }
        if source.has(Keyword::Lifelink) {
            self.life_gained += dealt;
        }
        blow
    }

    fn living(&self) -> impl Iterator<Item = (usize, &Fighter<'a>)> {
        self.blockers.iter().enumerate().filter(|(_, blocker)| !blocker.dead)
    }

    fn straightforward(&self, mut power: i32) -> Vec<i32> {
        let mut targets: Vec<_> = self.living().collect();
        sort_by_key(&mut targets, |(_, blocker)| Reverse(blocker.body.value));
        let mut damage = vec![0; self.blockers.len()];
        for (index, blocker) in targets {
            let lethal = blocker.lethal_from(self.attacker.body);
            if lethal <= power {
                damage[index] = lethal;
                power -= lethal;
            }
        }
        damage
    }

    /// Places the power that a plan leaves over: on the player, or else where it changes least.
    fn complete(&self, mut to_blockers: Vec<i32>, power: i32) -> Assignment {
        let source = self.attacker.body;
        let left = power - to_blockers.iter().sum::<i32>();
        let tramples_over = source.has(Keyword::Trample)
            && self
                .living()
                .all(|(index, blocker)| to_blockers[index] >= blocker.lethal_from(source));
        if self.blockers.is_empty() || tramples_over {
            return Assignment { to_blockers, to_player: left };
        }
        let target = self.living().min_by_key(|&(index, blocker)| {
            let is_finished = blocker.is_finished_by(to_blockers[index], source);
            (blocker.body.is_protected_from(source), !is_finished)
        });
        if let Some((index, _)) = target {
            to_blockers[index] += left;
        }
        Assignment { to_blockers, to_player: 0 }
    }

    pub fn score(&self, scoring: Scoring) -> i64 {
        let lost =
            |fighter: &Fighter<'_>| if fighter.dead { i64::from(fighter.body.value) } else { 0 };
        scoring.creature
            * (self.blockers.iter().map(lost).sum::<i64>() - lost(&self.attacker)
                + i64::from(self.bounties))
            + scoring.life * i64::from(self.life_lost)
            + scoring.lifelink * i64::from(self.life_gained)
            + scoring.poison * i64::from(self.poison)
    }
}
