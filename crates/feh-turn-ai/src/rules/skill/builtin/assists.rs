//! The built-in assists.

use super::{STATS, each, stat_pairs};
use crate::rules::{Assist, Effect, Heal, Rider, Shift, Skill};

pub(super) fn table() -> Vec<Skill> {
    let shift = |shift| Assist::Move { shift, again: false };
    let others = [
        ("Dance", Assist::Refresh),
        ("Sing", Assist::Refresh),
        ("Play", Assist::Refresh),
        ("Swap", shift(Shift::Swap)),
        ("Reposition", shift(Shift::Reposition)),
        ("Draw Back", shift(Shift::DrawBack)),
        ("Pivot", shift(Shift::Pivot)),
        ("Shove", shift(Shift::Shove)),
        ("Smite", shift(Shift::Smite)),
        ("Future Vision", Assist::Move { shift: Shift::Swap, again: true }),
        ("To Change Fate!", Assist::Move { shift: Shift::Reposition, again: true }),
        ("Harsh Command", Assist::HarshCommand { cure: false }),
        ("Harsh Command+", Assist::HarshCommand { cure: true }),
        ("Ardent Sacrifice", Assist::Donate(10)),
        ("Reciprocal Aid", Assist::SwapHp),
        ("Sacrifice", Assist::Sacrifice { cure: false }),
        ("Maiden's Solace", Assist::Sacrifice { cure: true }),
    ];
    let others = others.map(|(name, assist)| Skill::new(name).with([], assist));
    others.into_iter().chain(rallies()).chain(heals()).collect()
}

fn rallies() -> impl Iterator<Item = Skill> {
    let rally = |name, bonus, spread| Skill::new(name).with([], Assist::Rally { bonus, spread });
    let singles = STATS.into_iter().flat_map(move |(stat, short, long)| {
        [
            rally(format!("Rally {long}"), each(&[stat], 4), 0),
            rally(format!("Rally Up {short}"), each(&[stat], 4), 2),
            rally(format!("Rally Up {short}+"), each(&[stat], 6), 2),
        ]
    });
    singles.chain(stat_pairs().flat_map(move |(stats, name)| {
        [
            rally(format!("Rally {name}"), each(&stats, 3), 0),
            rally(format!("Rally {name}+"), each(&stats, 6), 0),
        ]
    }))
}

fn heals() -> impl Iterator<Item = Skill> {
    let half_atk = |flat, minimum| Heal { atk_percent: 50, minimum, ..Heal::new(flat) };
    let riding = |heal, rider| Heal { rider: Some(rider), ..heal };
    let quick = [
        ("Heal", Heal { threshold: 5, ..Heal::new(5) }),
        ("Mend", Heal::new(10)),
        ("Physic", Heal { distant: true, threshold: 8, ..Heal::new(8) }),
        ("Physic+", Heal { distant: true, ..half_atk(0, 8) }),
        ("Recover+", half_atk(10, 15)),
        ("Reconcile", Heal { threshold: 7, ..riding(Heal::new(7), Rider::Mutual) }),
        ("Martyr+", riding(half_atk(0, 7), Rider::Martyr)),
        ("Rehabilitate+", riding(half_atk(-10, 7), Rider::Rehabilitate)),
        ("Restore", riding(Heal::new(8), Rider::Cure)),
        ("Restore+", riding(half_atk(0, 8), Rider::Cure)),
        ("Rescue", riding(Heal::new(8), Rider::Shift(Shift::DrawBack))),
        ("Rescue+", riding(half_atk(0, 8), Rider::Shift(Shift::DrawBack))),
        ("Return", riding(Heal::new(8), Rider::Shift(Shift::Reposition))),
        ("Return+", riding(half_atk(0, 8), Rider::Shift(Shift::Reposition))),
        ("Nudge", riding(Heal::new(8), Rider::Shift(Shift::Shove))),
        ("Nudge+", riding(half_atk(0, 8), Rider::Shift(Shift::Shove))),
    ];
    let slow = [
        ("Recover", Heal::new(15)),
        ("Martyr", riding(Heal::new(7), Rider::Martyr)),
        ("Rehabilitate", riding(Heal::new(7), Rider::Rehabilitate)),
    ];
    let skill = |(name, heal)| Skill::new(name).with([], Assist::Heal(heal));
    let slow = slow.map(|entry| skill(entry).with([], Effect::FullCount(1)));
    quick.map(skill).into_iter().chain(slow)
}
