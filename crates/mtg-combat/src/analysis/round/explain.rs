//! Explaining a round: what the best rival of each choice would score.

use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::Story;
use super::search::{Defence, RoundSearch};
use super::wording::list;
use crate::analysis::{Solver, explain};
use crate::rules::game::{Id, LOSS, Ledger, Legality, Log, Move, Seat, State, WIN, Window};
use crate::rules::{AttackerId, Block, Board, CardType, Phase, sort_by_key};

/// Compares a story with its rivals, which are searched under what is left of the budget.
pub(super) struct Explainer<'a> {
    ledger: Ledger<'a>,
    start: &'a State,
    phase: Phase,
    story: &'a Story,
    /// The words for the highest and the lowest score.
    endings: [&'static str; 2],
}

impl<'a> Explainer<'a> {
    pub fn new(ledger: Ledger<'a>, start: &'a State, phase: Phase, story: &'a Story) -> Self {
        Self { ledger, start, phase, story, endings: ["a win", "a loss"] }
    }

    pub fn plan(&self, solver: &mut Solver, budget: &mut Budget<'_>, trace: &mut impl Trace) {
        let [own, theirs] =
            [self.phase.seat(), self.phase.seat().other()].map(|seat| self.ledger.life(seat));
        trace.note(
            "values",
            format_args!("a point of your life counts {own}, and one of the opponent's {theirs}"),
        );
        self.weigh_cards(solver, budget, trace);
        self.weigh_combat(&|id| self.ledger.pool.card(id).name.clone(), solver, budget, trace);
    }

    pub fn round(
        mut self,
        board: &Board,
        solver: &mut Solver,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) {
        self.endings = ["the attacker's win", "the attacker's loss"];
        let name = |id| {
            board.attacker_name(AttackerId(
                self.start[Seat::Active].position(id).unwrap_or_default(),
            ))
        };
        self.weigh_combat(&name, solver, budget, trace);
    }

    fn weigh_combat(
        &self,
        name: &dyn Fn(Id) -> String,
        solver: &mut Solver,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) {
        let is_next = |next: &Move| match next {
            Move::Attack(_) => self.phase == Phase::BeforeCombat,
            next => !matches!(next, Move::Act(..) | Move::BeginCombat),
        };
        let moves = &self.story.moves;
        let (opening, rest) =
            moves.split_at(moves.iter().position(|(next, _)| is_next(next)).unwrap_or(moves.len()));
        let mut state = self.start.clone();
        state.replay(self.ledger.pool, opening, &mut Log::default());
        let search = &mut RoundSearch::new(self.ledger, solver);
        let weighed = match (self.phase, rest.first()) {
            (Phase::BeforeCombat, Some((Move::Attack(attack), _))) => {
                let sent: Vec<_> = attack
                    .iter()
                    .filter_map(|&(id, _)| state[Seat::Active].position(id).map(AttackerId))
                    .collect();
                self.weigh_attack(search, &state, &sent, name, budget, trace)
            }
            (Phase::Attacked, Some((Move::Block(blocks) | Move::Fight(blocks, _), _))) => {
                self.weigh_block(search, &state, blocks, budget, trace)
            }
            _ => Ok(()),
        };
        if weighed.is_err() {
            trace.note("round", "the other alternatives are beyond the budget");
        }
        if self.story.is_proved {
            trace.note(
                "proof",
                format_args!("nothing does better than {}", self.score(self.story.value)),
            );
        } else {
            trace.note("proof", "none; this is the best that was found within the budget");
        }
    }

    fn score(&self, value: i64) -> String {
        let score = self.ledger.score(self.ledger.balance(self.start), value);
        match value {
            WIN | LOSS if score.is_lethal() => self.endings[0].to_string(),
            WIN | LOSS => self.endings[1].to_string(),
            _ => score.to_string(),
        }
    }

    fn compare(&self, rule: &str, chosen: &str, rival: &str, value: i64, trace: &mut impl Trace) {
        let reason = Reason::new(rule, "round score")
            .comparing(self.score(self.story.value), self.score(value));
        trace.record(reason.choosing(chosen).over(rival));
    }

    /// Compares the plan with the best one that does without each of its cards.
    fn weigh_cards(&self, solver: &mut Solver, budget: &mut Budget<'_>, trace: &mut impl Trace) {
        let pool = self.ledger.pool;
        let used = self.story.moves.iter().filter_map(|(next, _)| match next {
            Move::Act(_, action)
                if action.ability.is_some() || !pool.card(action.card).is(CardType::Land) =>
            {
                Some(action.card)
            }
            _ => None,
        });
        let mut cards: Vec<Id> = used.collect();
        sort_by_key(&mut cards, |id| id.kind);
        cards.dedup_by_key(|id| id.kind);
        for id in cards {
            let mut search = RoundSearch::new(self.ledger, solver);
            search.second_main.ban(id);
            let rival = search.story(self.start, self.phase, budget);
            let name = &pool.card(id).name;
            if rival.is_proved {
                self.compare(
                    "spell",
                    &format!("using {name}"),
                    "the best plan without it",
                    rival.value,
                    trace,
                );
            } else {
                trace.note("spell", format_args!("the plans without {name} are beyond the budget"));
            }
        }
    }

    fn weigh_attack(
        &self,
        search: &mut RoundSearch<'_>,
        state: &State,
        sent: &[AttackerId],
        name: &dyn Fn(Id) -> String,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<(), Exhausted> {
        let creatures = &state[Seat::Active].creatures;
        let name = |id: AttackerId| name(creatures[id.0].id);
        for (id, attacks) in
            explain::distinct_creatures(state, |position| sent.contains(&AttackerId(position)))
        {
            let other: Vec<_> = (0..creatures.len())
                .map(AttackerId)
                .filter(|other| sent.contains(other) != (*other == id))
                .collect();
            if state.check_attack(&other).is_ok() {
                let scores = [self.story.value, search.judge_attack(state, &other, budget)?]
                    .map(|value| self.score(value));
                trace.record(explain::toggled(
                    Reason::new("attack", "round score").comparing(&scores[0], &scores[1]),
                    &name(id),
                    attacks,
                ));
            }
        }
        let material = search.material_attackers(state, budget);
        if material != sent && !material.is_empty() && state.check_attack(&material).is_ok() {
            let rival = format!(
                "the best for one combat, with {}",
                list(material.iter().map(|&id| name(id)))
            );
            self.compare(
                "attack",
                "this attack",
                &rival,
                search.judge_attack(state, &material, budget)?,
                trace,
            );
        }
        Ok(())
    }

    fn weigh_block(
        &self,
        search: &mut RoundSearch<'_>,
        state: &State,
        chosen: &[Block],
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<(), Exhausted> {
        let (least, mut book) = (Legality::new(&self.ledger, state).repair(Vec::new()), None);
        let mut defence =
            Defence::new(&mut search.second_main, state, Window::ALL.alpha, &mut book, budget);
        let material = defence.first_riposte(budget).blocks;
        let is_same = |a: &[Block], b: &[Block]| {
            a.len() == b.len() && a.iter().all(|block| b.contains(block))
        };
        let fewest = if least.is_empty() { "no block" } else { "only the forced blocks" };
        for (rival, blocks) in [("the best for one combat", &material), (fewest, &least)]
            .into_iter()
            .take(if is_same(&least, &material) { 1 } else { 2 })
        {
            if !is_same(blocks, chosen) {
                self.compare(
                    "block",
                    "this block",
                    rival,
                    defence.judge(blocks, WIN, budget)?,
                    trace,
                );
            }
        }
        Ok(())
    }
}
