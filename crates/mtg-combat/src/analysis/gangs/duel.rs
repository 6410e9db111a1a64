//! A fight as a game in which the blockers come one by one.
//!
//! The defender says whether each joins the gang, and the attacker whether it dies in the first step,
//! in the second or not at all. Every line of play is a legal division of damage.

use super::{Hunt, point_of_life, point_of_poison};
use crate::analysis::growth::Contender;
use crate::analysis::packing::SCALE;
use crate::rules::fight::{Foe, Strength, Striker};
use crate::rules::{Keyword, Load, sort_by_key};

/// Values have so few bits, for speed. Costs that need more are rounded down.
const VALUE_BITS: u32 = 27;
/// The value of a gang that the terms rule out.
pub(super) const FORBIDDEN: i32 = 1 << 30;

/// One blocker, with its figures priced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recruit {
    pub foe: Foe,
    pub lethal: i32,
    /// What it adds to the cost if it dies in the first step, in the second, and not at all.
    prizes: [i64; 3],
    /// Its harm if it dies in the first step, and if not.
    harm: [u16; 2],
}

/// What the attacker has left after some of the blockers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stance {
    early: u16,
    late: u16,
    pub health: u16,
    /// It tramples, and every blocker so far has lethal damage.
    is_open: bool,
}

impl Stance {
    #[inline]
    pub fn hurt(self, harm: u16) -> Self {
        Self { health: self.health.saturating_sub(harm), ..self }
    }
}

/// The game for gangs that kill the attacker in the first step, or for those that do not.
#[derive(Debug, Default)]
pub(super) struct Duel {
    pub recruits: Vec<Recruit>,
    /// Its health is zero if it cannot die, and all its damage late if the step makes no difference.
    pub start: Stance,
    kills_early: bool,
    /// The terms want damage to get through.
    must_leak: bool,
    /// What the attacker's lifelink adds to every cost.
    lifelink: i64,
    /// All the lifelink that early kills could deny.
    deniable: i64,
    /// The low bits that values drop from costs.
    shift: u32,
}

impl Duel {
    /// Starts over. False if no gang is of this kind.
    pub fn pose(
        &mut self,
        hunt: &Hunt<'_, '_>,
        contenders: &[Contender],
        kills_early: bool,
    ) -> bool {
        let (striker, prices, terms) = (hunt.striker, hunt.query.prices, hunt.query.terms);
        if kills_early
            && (contenders[0].onwards.early_harm < striker.health || terms.dooms == Some(false))
        {
            return false;
        }
        let (point, mut most_harm) = (point_of_life(striker, prices), 0);
        self.recruits.clear();
        self.deniable = 0;
        for &Contender { foe: foe @ Foe { class, tally }, copies, .. } in contenders {
            if terms.barred >> class & 1 == 1 || !kills_early && tally.early_harm >= striker.health
            {
                continue;
            }
            let (late_harm, late_gain) =
                if kills_early { (0, 0) } else { (tally.late_harm, tally.late_gain) };
            let net = prices.blockers[class]
                - point * i64::from(tally.early_gain + late_gain)
                - prices.load[Load::EARLY_LIFE] * i64::from(tally.early_gain);
            let harm =
                [0, late_harm].map(|late| (tally.early_harm + late).min(striker.health) as u16);
            let (value, denied) = (
                SCALE * striker.scoring.creature * i64::from(tally.value),
                point * i64::from(late_gain),
            );
            let (prizes, harm) = if tally.immune + tally.stubborn == 0 {
                ([net + value + denied, net + value, net], harm)
            } else {
                ([net; 3], [harm[1]; 2])
            };
            most_harm += i32::from(harm[1]) * copies;
            self.deniable += denied * i64::from(copies);
            self.recruits.extend(std::iter::repeat_n(
                Recruit { foe, lethal: tally.lethal, prizes, harm },
                copies as usize,
            ));
        }
        let (can_die, tramples) = (most_harm >= striker.health, striker.body.has(Keyword::Trample));
        let power = striker.early + if kills_early { 0 } else { striker.late };
        let early = if !kills_early && (can_die || self.deniable > 0) { striker.early } else { 0 };
        let health = if can_die { striker.health as u16 } else { 0 };
        self.start =
            Stance { early: early as u16, late: (power - early) as u16, health, is_open: tramples };
        (self.kills_early, self.must_leak) = (kills_early, tramples && terms.most_absorbed < power);
        // A double striker that does not trample may run out of targets.
        let dealt = if tramples || striker.early == 0 { power } else { striker.early };
        let gained = if striker.body.has(Keyword::Lifelink) { dealt } else { 0 };
        self.lifelink = SCALE * striker.scoring.lifelink * i64::from(gained);

        // Any order gives a bound, and the order in which the attacker would kill gives a tight one.
        sort_by_key(&mut self.recruits, |&Recruit { lethal, prizes, harm, .. }| {
            let spared = if can_die { i64::from(harm[1] - harm[0]) } else { 0 };
            let early_prize = prizes[0] + spared * SCALE * striker.scoring.life.max(1);
            let prize = if early > 0 { early_prize } else { prizes[1] } - prizes[2];
            -prize / i64::from(lethal.max(1))
        });
        let largest = |recruit: &Recruit| recruit.prizes[0].abs().max(recruit.prizes[2].abs());
        let magnitude = self.recruits.iter().map(largest).sum::<i64>()
            + self.leak(hunt, power)
            + SCALE * striker.worth();
        self.shift = (i64::BITS - magnitude.leading_zeros()).saturating_sub(VALUE_BITS);
        can_die || !kills_early && terms.dooms != Some(true)
    }

    /// The least cost that a value stands for.
    #[inline]
    pub fn cost(&self, value: i32) -> i64 {
        (i64::from(value) << self.shift) + self.lifelink
    }

    /// The most by which that is too low.
    #[inline]
    pub fn rounding(&self) -> i64 {
        (self.recruits.len() as i64 + 1) * ((1 << self.shift) - 1)
    }

    /// Visits the attacker's answers to a blocker: the value of each, the harm that it takes, and its
    /// stance but for that harm.
    #[inline(always)]
    pub fn answer(
        &self,
        recruit: &Recruit,
        stance: Stance,
        mut visit: impl FnMut(i32, u16, Stance),
    ) {
        let (early, late) = (i32::from(stance.early), i32::from(stance.late));
        let (lethal, value) =
            (recruit.lethal, |fate: usize| (recruit.prizes[fate] >> self.shift) as i32);
        if self.start.early > 0 && lethal <= early {
            visit(value(0), recruit.harm[0], Stance { early: (early - lethal) as u16, ..stance });
        }
        if lethal <= early + late && (late > 0 || self.start.early == 0) {
            // Damage stays marked, so the first blow can make up for what the second lacks.
            let (early, late) =
                (early.min(early + late - lethal) as u16, (late - lethal).max(0) as u16);
            visit(value(1), recruit.harm[1], Stance { early, late, ..stance });
        }
        if !self.must_leak {
            visit(value(2), recruit.harm[1], Stance { is_open: false, ..stance });
        }
    }

    /// Stances that differ only in health share a row.
    #[inline]
    pub fn row(&self, stance: Stance) -> usize {
        let damage = usize::from(stance.early) * (usize::from(self.start.late) + 1)
            + usize::from(stance.late);
        damage << usize::from(self.start.is_open) | usize::from(stance.is_open)
    }

    #[inline]
    pub fn cell(&self, recruit: usize, stance: Stance) -> usize {
        let rows = self.row(self.start) + 1;
        (recruit * rows + self.row(stance)) * (usize::from(self.start.health) + 1)
            + usize::from(stance.health)
    }

    /// Visits each row that blockers with so much toughness can lead to.
    #[inline(always)]
    pub fn for_each_row(&self, toughness: usize, mut visit: impl FnMut(Stance)) {
        let Stance { early, late, is_open, .. } = self.start;
        let least = (usize::from(early) + usize::from(late)).saturating_sub(toughness) as u16;
        for early in 0..early + 1 {
            for late in least.saturating_sub(early)..late + 1 {
                for kind in u8::from(self.must_leak)..u8::from(is_open) + 1 {
                    visit(Stance { early, late, health: 0, is_open: kind == 1 });
                }
            }
        }
    }

    /// The cost of so much of the attacker's damage getting through.
    fn leak(&self, hunt: &Hunt<'_, '_>, damage: i32) -> i64 {
        let (striker, prices) = (hunt.striker, hunt.query.prices);
        let late = damage.min(if self.kills_early { 0 } else { striker.late });
        let cost = |damage: i32, point: i64| {
            let (life, poison) = striker.hit(damage);
            point * i64::from(life)
                + point_of_poison(striker, prices) * i64::from(poison)
                + SCALE * striker.bounty(damage)
        };
        let point = point_of_life(striker, prices);
        cost(damage - late, point + prices.load[Load::EARLY_LIFE]) + cost(late, point)
    }

    /// The value of a row when no blocker is left to come: with no health, and with some.
    pub fn outcome(&self, hunt: &Hunt<'_, '_>, stance: Stance) -> [i32; 2] {
        let (striker, terms) = (hunt.striker, hunt.query.terms);
        let left = i32::from(stance.early) + i32::from(stance.late);
        let absorbed = i32::from(self.start.early) + i32::from(self.start.late) - left;
        if stance.is_open && !(terms.least_absorbed..=terms.most_absorbed).contains(&absorbed) {
            return [FORBIDDEN; 2];
        }
        let leak = if stance.is_open { self.leak(hunt, left) } else { 0 };
        let value = |loss: i64| ((leak - loss) >> self.shift) as i32;
        let dead = if self.start.health == 0 {
            value(0)
        } else if terms.spares(striker) {
            FORBIDDEN
        } else if terms.dooms == Some(false) && self.must_leak {
            // With hindsight it lives and still kills them all, though perhaps no lifelinker early.
            value(self.deniable.min(SCALE * striker.worth()))
        } else {
            value(SCALE * striker.worth())
        };
        [dead, if self.kills_early || terms.dooms == Some(true) { FORBIDDEN } else { value(0) }]
    }

    /// Whether a blocker can be part of a best gang of this game, with those before it.
    pub fn can_use(&self, striker: &Striker, total: &Strength, blocker: &Strength) -> bool {
        let power = i32::from(self.start.early) + i32::from(self.start.late);
        let is_shut =
            striker.suffices(total.size) && (!self.start.is_open || total.lethal >= power);
        if self.kills_early {
            !is_shut
                || blocker.early_gain > 0
                || total.early_harm < striker.health && blocker.early_harm > 0
        } else {
            let is_decided =
                self.start.health == 0 || striker.early == 0 && total.harm() >= striker.health;
            total.early_harm + blocker.early_harm < striker.health
                && (!is_shut || blocker.gain() > 0 || !is_decided && blocker.harm() > 0)
        }
    }
}
