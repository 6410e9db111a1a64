//! Explaining a decision: what happens in each fight, and what the best alternative would cost.

use tiebreak_core::{Budget, Reason, Trace};

use super::refereed::Tactics;
use super::{Decision, Solver};
use crate::rules::game::{LOSS, Seat, State, WIN};
use crate::rules::{
    Assignment, AttackerId, Block, BlockerId, Board, Combat, FightReport, Keyword, LeadUp, Play,
    Restriction, Scene, requirements,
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
    let scene = board.scene();
    let lead_up = scene
        .lead_ups(&decision.play, budget)
        .ok()
        .and_then(|(lead_ups, _)| lead_ups.into_iter().next());
    for (fight, copies) in distinct_fights(board, &combat) {
        describe(board, &combat, fight, copies, trace);
        if let Some(lead_up) = lead_up.as_ref().filter(|_| !decision.score.is_lethal()) {
            weigh_gang(board, (&scene, lead_up), decision, fight.attacker, budget, trace);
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
    let (sent, scene) = (decision.play.attackers(), board.scene());
    for (id, attacks) in
        distinct_creatures(&scene.state, |position| sent.contains(&AttackerId(position)))
    {
        let name = board.attacker_name(id);
        let other: Vec<_> =
            board.attackers().filter(|other| sent.contains(other) != (*other == id)).collect();
        if board.check_attack(&other).is_err() {
            let must =
                attacks && scene.state[Seat::Active].creatures[id.0].has(Keyword::MustAttack);
            let duty = if must {
                "must attack"
            } else if attacks {
                "is needed as company"
            } else {
                "cannot attack"
            };
            trace.note("attack", format_args!("{name} {duty}"));
        } else if budget.spend(setup_cost(board)).is_err() {
            trace.note("attack", "further alternatives are beyond the budget");
            break;
        } else {
            let rival = Play::new(other, Vec::new())
                .at_permanents(decision.play.attacked_permanents().to_vec());
            let reply = Solver::new().defend(board, rival, budget, &mut ());
            if reply.exact {
                trace.record(toggled(
                    Reason::new("attack.1", "score").comparing(decision.score, reply.score),
                    &name,
                    attacks,
                ));
            }
        }
    }
    for (fight, copies) in distinct_fights(board, &combat) {
        describe(board, &combat, fight, copies, trace);
    }
    conclude("attack", decision, trace);
}

/// The attacking player's creatures and whether each attacks, with twins that do the same only once.
pub(super) fn distinct_creatures(
    state: &State,
    attacks: impl Fn(usize) -> bool,
) -> Vec<(AttackerId, bool)> {
    let creatures = &state[Seat::Active].creatures;
    let mut distinct: Vec<(AttackerId, bool)> = Vec::new();
    for (position, unit) in creatures.iter().enumerate() {
        if !distinct.iter().any(|&(other, does)| {
            does == attacks(position) && state.are_twins(&creatures[other.0], unit)
        }) {
            distinct.push((AttackerId(position), attacks(position)));
        }
    }
    distinct
}

/// Words a comparison with the attack in which one creature does the opposite.
pub(super) fn toggled(reason: Reason, name: &str, attacks: bool) -> Reason {
    let [chosen, rival] =
        if attacks { ["attacks", "staying home"] } else { ["stays home", "attacking"] };
    reason.choosing(format_args!("{name} {chosen}")).over(rival)
}

/// What weighing one alternative costs, apart from its search.
fn setup_cost(board: &Board) -> u64 {
    200 * (board.attackers().len() + board.blockers().len()) as u64
        + 4 * requirements::cost(board.model())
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
    let scene = board.scene();
    let kind = |seat: Seat, position: usize| {
        scene.state[seat].creatures.get(position).map(|unit| unit.id.kind)
    };
    let classes =
        |fight: &'c FightReport| fight.blockers.iter().map(move |id| kind(Seat::Defending, id.0));
    let mut kinds: Vec<(&FightReport, usize)> = Vec::new();
    for fight in &combat.fights {
        let is_alike = |other: &'c FightReport| {
            kind(Seat::Active, other.attacker.0) == kind(Seat::Active, fight.attacker.0)
                && other.points == fight.points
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
    (scene, lead_up): (&Scene, &LeadUp),
    decision: &Decision,
    attacker: AttackerId,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) {
    let (LeadUp { state, blocks, .. }, ledger) = (lead_up, scene.ledger());
    let Some(fighter) =
        state.attackers().into_iter().find(|&id| scene.attacker_at(state, id) == attacker)
    else {
        return;
    };
    let gang = |blocks: &[Block]| {
        blocks
            .iter()
            .filter(|block| block.attacker == fighter)
            .map(|block| block.blocker)
            .collect::<Vec<_>>()
    };
    let names = |blocks: &[Block]| {
        let mut gang = gang(blocks);
        gang.sort_unstable();
        let names: Vec<_> =
            gang.into_iter().map(|id| board.blocker_name(scene.blocker_at(state, id))).collect();
        if names.is_empty() { "no blocker".to_string() } else { names.join(" + ") }
    };
    let (mut solver, mut is_certain) = (Solver::new(), true);
    let mut rivals = Vec::new();
    for restriction in other_gangs(state, fighter, &gang(blocks)) {
        is_certain &= budget.spend(setup_cost(board)).is_ok();
        if is_certain {
            let reply = Tactics::new(ledger, &mut solver).reply(
                state,
                LOSS - 1,
                Some(&restriction),
                budget,
            );
            is_certain = reply.floor >= reply.value || reply.value == LOSS;
            rivals.extend((reply.value <= WIN).then_some(reply));
        }
    }
    let name = board.attacker_name(attacker);
    match rivals.into_iter().min_by_key(|reply| reply.value) {
        Some(rival) if is_certain => {
            let reason = Reason::new("block.2", "score")
                .comparing(decision.score, ledger.score(ledger.balance(&scene.state), rival.value));
            trace.record(
                reason
                    .choosing(format_args!("{name}: {}", names(blocks)))
                    .over(names(&rival.blocks)),
            );
        }
        None if is_certain => {
            trace.note("block", format_args!("{name} leaves the defender no choice"));
        }
        _ => trace.note("block", format_args!("the alternatives for {name} are beyond the budget")),
    }
}

/// Every other gang has fewer of some kind of blocker, or else more blockers in all.
fn other_gangs(state: &State, attacker: AttackerId, gang: &[BlockerId]) -> Vec<Restriction> {
    let blockers = &state[Seat::Defending].creatures;
    let is_like =
        |a: BlockerId, b: BlockerId| a == b || state.are_twins(&blockers[a.0], &blockers[b.0]);
    let firsts = gang
        .iter()
        .enumerate()
        .filter(|&(index, &member)| !gang[..index].iter().any(|&other| is_like(member, other)));
    let fewer = firsts.map(|(_, &member)| {
        let kept = gang.iter().filter(|&&other| is_like(member, other)).count() - 1;
        let barred = (0..blockers.len())
            .map(BlockerId)
            .filter(|&other| is_like(member, other))
            .skip(kept)
            .collect();
        Restriction { attacker, barred, least: 0 }
    });
    fewer.chain([Restriction { attacker, barred: Vec::new(), least: gang.len() + 1 }]).collect()
}
