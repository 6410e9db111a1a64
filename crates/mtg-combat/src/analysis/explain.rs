//! Explaining a decision: what happens in each fight, and what the best alternative would cost.

use std::collections::BTreeSet;

use tiebreak_core::{Budget, Reason, Trace};

use super::{Decision, Solver};
use crate::rules::{
    Assignment, AttackerId, Block, Board, Combat, FightReport, Keyword, Play, Setup, requirements,
};

/// Explains a block. The alternatives are searched under what is left of the budget.
pub(super) fn block(
    board: &Board,
    decision: &Decision,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) {
    let Ok(combat) = board.resolve(&decision.play, budget) else { return };
    if decision.score.is_lethal() && decision.exact {
        trace.note("block", "every block loses the game; this one lets little damage through");
    }
    for (fight, copies) in distinct_fights(board, &combat) {
        describe(board, &combat, fight, copies, trace);
        if !decision.score.is_lethal() {
            weigh_gang(board, decision, fight, budget, trace);
        }
    }
    conclude("block", decision, trace);
}

/// Explains an attack: each class of creature that attacks or stays home, and the expected fights.
pub(super) fn attack(
    board: &Board,
    decision: &Decision,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) {
    let Ok(combat) = board.resolve(&decision.play, budget) else { return };
    let sent = decision.play.attackers();
    let mut seen = BTreeSet::new();
    for id in board.attackers() {
        let (body, name, attacks) =
            (board.attacker_body(id), board.attacker_name(id), sent.contains(&id));
        if !seen.insert((board.attacker_class(id), attacks)) {
            continue;
        } else if !body.can_attack() {
            trace.note("attack", format_args!("{name} cannot attack"));
            continue;
        } else if body.has(Keyword::MustAttack) {
            trace.note("attack", format_args!("{name} must attack"));
            continue;
        }
        if budget.spend(setup_cost(board)).is_err() {
            trace.note("attack", "further alternatives are beyond the budget");
            break;
        }
        let other =
            board.attackers().filter(|other| sent.contains(other) != (*other == id)).collect();
        let reply = Solver::new().exact_reply(board, other, budget, &mut ());
        if reply.exact {
            let [chosen, rival] =
                if attacks { ["attacks", "staying home"] } else { ["stays home", "attacking"] };
            let reason = Reason::new("attack.1", "score").comparing(decision.score, reply.score);
            trace.record(reason.choosing(format_args!("{name} {chosen}")).over(rival));
        }
    }
    for (fight, copies) in distinct_fights(board, &combat) {
        describe(board, &combat, fight, copies, trace);
    }
    conclude("attack", decision, trace);
}

/// What weighing one alternative costs, apart from its search.
fn setup_cost(board: &Board) -> u64 {
    200 * (board.attackers().len() + board.blockers().len()) as u64 + 4 * requirements::cost(board)
}

fn conclude(kind: &str, decision: &Decision, trace: &mut impl Trace) {
    if decision.exact {
        trace.note("proof", format_args!("no {kind} does better than {}", decision.score));
    } else {
        trace.note(
            "proof",
            format_args!(
                "none; the best {kind} lies between {} and {}",
                decision.score, decision.bound
            ),
        );
    }
}

/// The first of each kind of fight, and how many there are like it.
fn distinct_fights<'c>(board: &Board, combat: &'c Combat) -> Vec<(&'c FightReport, usize)> {
    let classes = |fight: &'c FightReport| fight.blockers.iter().map(|&id| board.blocker_class(id));
    let mut kinds: Vec<(&FightReport, usize)> = Vec::new();
    for fight in &combat.fights {
        let is_alike = |other: &'c FightReport| {
            board.attacker_class(other.attacker) == board.attacker_class(fight.attacker)
                && classes(other).eq(classes(fight))
        };
        match kinds.iter_mut().find(|(other, _)| is_alike(other)) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((fight, 1)),
        }
    }
    kinds
}

fn describe(
    board: &Board,
    combat: &Combat,
    fight: &FightReport,
    copies: usize,
    trace: &mut impl Trace,
) {
    let damage = |assignment: &Assignment| {
        let to_blockers =
            fight.blockers.iter().map(|&id| board.blocker_name(id)).zip(&assignment.to_blockers);
        let targets = to_blockers.chain([("the player".to_string(), &assignment.to_player)]);
        let parts: Vec<_> = targets
            .filter(|(_, damage)| **damage > 0)
            .map(|(name, damage)| format!("{damage} to {name}"))
            .collect();
        parts.join(", ")
    };
    let steps: Vec<String> = [(&fight.first_strike, " first"), (&fight.regular, "")]
        .into_iter()
        .filter_map(|(assignment, when)| Some(format!("{}{when}", damage(assignment.as_ref()?))))
        .collect();
    let assigns = if steps.is_empty() { "no damage".to_string() } else { steps.join(", then ") };
    let mut dead: Vec<String> = fight
        .blockers
        .iter()
        .filter(|id| combat.outcome.dead_blockers.contains(id))
        .map(|&id| board.blocker_name(id))
        .collect();
    if combat.outcome.dead_attackers.contains(&fight.attacker) {
        dead.push("the attacker".to_string());
    }
    let deaths =
        if dead.is_empty() { String::new() } else { format!("; dead: {}", dead.join(", ")) };
    let alike = if copies > 1 { format!(" (one of {copies} such fights)") } else { String::new() };
    let name = board.attacker_name(fight.attacker);
    trace.note(
        "fight",
        format_args!("{name} assigns {assigns}{deaths}; worth {:+}{alike}", fight.points),
    );
}

/// Compares the block with the best one that gives this attacker another gang.
fn weigh_gang(
    board: &Board,
    decision: &Decision,
    fight: &FightReport,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) {
    let attacker = fight.attacker;
    let name = board.attacker_name(attacker);
    let variants = variants(board, fight);
    let mut is_certain = true;
    let best = variants
        .into_iter()
        .filter_map(|setup| {
            let reply = budget.spend(setup_cost(board)).ok().and_then(|()| {
                let variant = Board::new(setup).ok()?;
                Some(Solver::new().exact_reply(
                    &variant,
                    decision.play.attackers().to_vec(),
                    budget,
                    &mut (),
                ))
            });
            is_certain &= reply.as_ref().is_some_and(|reply| reply.exact);
            reply
        })
        .filter(|reply| {
            !reply.play.gang(attacker).eq(decision.play.gang(attacker))
                && board.check_blocks(&reply.play).is_ok()
        })
        .min_by_key(|reply| reply.score);
    match best {
        Some(rival) if is_certain => {
            let reason = Reason::new("block.2", "score").comparing(decision.score, rival.score);
            trace.record(
                reason
                    .choosing(format_args!("{name}: {}", gang(board, &decision.play, attacker)))
                    .over(gang(board, &rival.play, attacker)),
            );
        }
        None if is_certain => {
            trace.note("block", format_args!("{name} leaves the defender no choice"));
        }
        _ => trace.note("block", format_args!("the alternatives for {name} are beyond the budget")),
    }
}

/// Boards on which the attacker cannot have its gang: one class of it is barred, or an unblocked
/// attacker must be blocked.
fn variants(board: &Board, fight: &FightReport) -> Vec<Setup> {
    let attacker = fight.attacker;
    if fight.blockers.is_empty() {
        return vec![board.setup_with(attacker, Keyword::MustBeBlocked)];
    }
    let classes: BTreeSet<usize> =
        fight.blockers.iter().map(|&id| board.blocker_class(id)).collect();
    let without = |class: usize| {
        let mut setup = board.setup().clone();
        let barred = board.blockers().filter(|&id| board.blocker_class(id) == class);
        setup.cannot_block.extend(barred.map(|blocker| Block { attacker, blocker }));
        setup
    };
    classes.into_iter().map(without).collect()
}

fn gang(board: &Board, play: &Play, attacker: AttackerId) -> String {
    let names: Vec<_> = play.gang(attacker).map(|id| board.blocker_name(id)).collect();
    if names.is_empty() { "no blocker".to_string() } else { names.join(" + ") }
}
