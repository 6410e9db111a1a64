//! The last pass over a block: make it legal, and send home the blockers that add nothing.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Trace};

use super::preference::{BlockOption, Totals, better_block};
use crate::rules::fight::Fight;
use crate::rules::{AttackerId, BlockerId, Keyword, Model, Play, Score, requirements};

type Members = SmallVec<[BlockerId; 4]>;

/// Makes a block that obeys the restrictions meet the requirements too, if it does not.
pub(crate) fn meet_requirements(model: &Model, play: Play) -> Play {
    let most = requirements::fulfil(model, play.attackers());
    if most.check(model, &play).is_ok() { play } else { most.merged(model, &play) }
}

/// Drops blockers from a legal block for as long as the defender is no worse off. Returns the
/// score, as an error if it is only an estimate.
pub(crate) fn drop_redundant_blockers(
    model: &Model,
    play: &mut Play,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) -> Result<Score, Score> {
    let mut is_exact = true;
    let mut totals = Totals::default();
    let mut blocked: SmallVec<[(AttackerId, Fight); 16]> = SmallVec::new();
    for &attacker in play.attackers() {
        let gang = play.gang(attacker);
        let size = gang.len();
        let fight = model.fight(attacker, gang, budget).unwrap_or_else(|estimate| {
            is_exact = false;
            estimate
        });
        totals = totals.with(&fight, size, 1);
        if size > 0 {
            blocked.push((attacker, fight));
        }
    }
    let mut current = BlockOption::new(model, totals);
    if !is_exact {
        return Err(current.score);
    }
    for &(attacker, mut fight) in &blocked {
        let mut gang: Members = play.gang(attacker).collect();
        while let Some((smaller, its_fight, option)) =
            better_gang(model, attacker, (&gang, &fight), &current, budget)
        {
            if trace.is_on() {
                let dropped = gang
                    .iter()
                    .filter(|id| !smaller.contains(id))
                    .map(|&id| model.blocker_name(id));
                let dropped = dropped.collect::<Vec<_>>().join(", ");
                let named = |block: &BlockOption| {
                    if block.totals.blockers == option.totals.blockers {
                        format!("without {dropped}")
                    } else {
                        "the larger gang".into()
                    }
                };
                better_block().named(named).best([&current, &option], trace);
            }
            play.retain_blocks(|block| {
                block.attacker != attacker || smaller.contains(&block.blocker)
            });
            (gang, fight, current) = (smaller, its_fight, option);
        }
    }
    Ok(current.score)
}

/// The best of the gangs with one blocker fewer, or with none, if the defender prefers it.
fn better_gang(
    model: &Model,
    attacker: AttackerId,
    (gang, fight): (&Members, &Fight),
    current: &BlockOption,
    budget: &mut Budget<'_>,
) -> Option<(Members, Fight, BlockOption)> {
    let body = model.attacker_body(attacker);
    let others = current.totals.with(fight, gang.len(), -1);
    let nobody = (!gang.is_empty() && !body.has(Keyword::MustBeBlocked) && body.ransom == 0)
        .then(Members::new);
    let mut classes_tried = 0_u64;
    let one_of_each_class = gang.iter().rev().filter(|&&id| {
        let class = 1 << model.blocker_class(id);
        let is_new = classes_tried & class == 0;
        classes_tried |= class;
        is_new && gang.len() > body.least_blockers()
    });
    let one_fewer =
        one_of_each_class.map(|dropped| gang.iter().copied().filter(|id| id != dropped).collect());
    let options = nobody.into_iter().chain(one_fewer).filter_map(|smaller: Members| {
        budget.spend(smaller.len() as u64).ok()?;
        let fight = model.fight(attacker, smaller.iter().copied(), budget).ok()?;
        let option = BlockOption::new(model, others.with(&fight, smaller.len(), 1));
        Some((smaller, fight, option))
    });
    options
        .min_by(|a, b| better_block().compare(&a.2, &b.2))
        .filter(|best| better_block().beats(&best.2, current))
}
