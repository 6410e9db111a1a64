//! The best attack from one state.
//!
//! Every attack first gets an upper bound from a single block, in an order that climbs from the
//! one-combat answer towards better neighbours. The most promising are then solved in full, until
//! no bound is above the best value.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted, Order, Tiebreak};

use super::defence::Riposte;
use super::memo::Visited;
use super::plain::GangBook;
use super::{Defence, Search, Variation};
use crate::analysis::refereed::Tactics;
use crate::rules::game::{Attack, Move, Moves, Picks, Script, Seat, State, Stretch, WIN, Window};
use crate::rules::{AttackerId, Keyword};

/// With more attacks than this waiting, memory matters more than a proof that no budget would reach.
const MAX_CONTENDERS: usize = 70_000;

/// How many of each troop attack.
type Headcount = SmallVec<[u16; 16]>;

/// Interchangeable creatures that can attack.
struct Troop {
    members: Vec<AttackerId>,
    /// The fewest that may.
    least: u16,
}

/// The attacks that are open in one state.
struct Muster<'s> {
    state: &'s State,
    book: Option<GangBook>,
    troops: Vec<Troop>,
}

/// An attack and the best block known against it.
pub(super) struct Contender {
    attack: Attack,
    picks: Picks,
    riposte: Riposte,
}

impl Contender {
    pub fn value(&self) -> i64 {
        self.riposte.value
    }

    pub fn after(self, opening: &Moves) -> Variation {
        let Self { attack, picks, riposte } = self;
        Variation {
            value: riposte.value,
            moves: [&opening[..], &[(Move::Attack(attack), picks)]].concat(),
            blocks: Some(riposte.blocks),
        }
    }
}

fn more_promising() -> Tiebreak<Contender, impl Order<Contender>> {
    Tiebreak::<Contender>::new("attack")
        .prefer("wins by force", |contender| contender.riposte.is_fatal())
        .highest("round score", Contender::value)
        .lowest("attackers", |contender| contender.attack.len())
}

impl<'s> Muster<'s> {
    fn new(state: &'s State) -> Self {
        let (creatures, mut troops) = (&state[Seat::Active].creatures, Vec::<Troop>::new());
        for (position, unit) in
            creatures.iter().enumerate().filter(|&(position, _)| state.can_attack(position))
        {
            let least =
                (unit.has(Keyword::MustAttack) && !unit.has(Keyword::CantAttackAlone)).into();
            match troops
                .iter_mut()
                .find(|troop| state.are_twins(&creatures[troop.members[0].0], unit))
            {
                Some(troop) => {
                    troop.members.push(AttackerId(position));
                    troop.least += least;
                }
                None => troops.push(Troop { members: vec![AttackerId(position)], least }),
            }
        }
        Self { state, book: None, troops }
    }

    fn attackers(&self, counts: &Headcount) -> Vec<AttackerId> {
        let mut sent: Vec<_> = self
            .troops
            .iter()
            .zip(counts)
            .flat_map(|(troop, &count)| &troop.members[..count.into()])
            .copied()
            .collect();
        sent.sort_unstable();
        sent
    }

    fn counts(&self, count: impl Fn(&Troop) -> usize) -> Headcount {
        self.troops.iter().map(|troop| troop.least.max(count(troop) as u16)).collect()
    }

    /// The attacks with one creature more or fewer.
    fn neighbours(&self, counts: &Headcount) -> impl Iterator<Item = Headcount> {
        let steps = (0..counts.len()).flat_map(|index| [(index, -1), (index, 1)]);
        steps.filter_map(|(index, step)| {
            let troop = &self.troops[index];
            let mut next = counts.clone();
            next[index] = counts[index].checked_add_signed(step)?;
            (troop.least..=troop.members.len() as u16).contains(&next[index]).then_some(next)
        })
    }
}

impl Search<'_> {
    /// The best attack for this combat alone, by keywords.
    pub fn material_attackers(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Vec<AttackerId> {
        let muster = Muster::new(state);
        muster.attackers(&self.material_attack(&muster, budget))
    }

    fn material_attack(&mut self, muster: &Muster<'_>, budget: &mut Budget<'_>) -> Headcount {
        let model =
            (!muster.troops.is_empty()).then(|| self.ledger().lineup(muster.state)).flatten();
        let Some(model) = model.filter(|model| model.overflow().is_none()) else {
            return muster.counts(|_| 0);
        };
        let _ = super::counter_attack::charge_for_model(muster.state.size(), budget);
        let is_plain =
            muster.state.units().all(|(_, unit)| !unit.keywords.intersects(Keyword::COMPILED));
        if !is_plain {
            return muster.counts(|troop| troop.members.len());
        }
        let decision = self.second_main.counter_attacks.solver.attack_on(&model, budget, &mut ());
        muster.counts(|troop| {
            troop
                .members
                .iter()
                .filter(|id| decision.play.attackers().binary_search(id).is_ok())
                .count()
        })
    }

    /// The line of the best attack for this combat alone, for when there is no time for more.
    pub fn material_line(&mut self, state: &State, budget: &mut Budget<'_>) -> Variation {
        let line = Tactics::new(self.ledger(), self.second_main.counter_attacks.solver)
            .best_attack(state, budget);
        self.has_won |= line.floor == WIN;
        Variation {
            value: line.value,
            moves: line.lead_up.moves,
            blocks: Some(line.lead_up.blocks),
        }
    }

    /// An upper bound on the best attack for this combat alone, as a guide to the state's worth.
    pub(super) fn sound_out(
        &mut self,
        state: &State,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Contender>, Exhausted> {
        let (mut muster, mut contenders) = (Muster::new(state), Vec::new());
        let attackers = muster.attackers(&self.material_attack(&muster, budget));
        self.estimate(&mut muster, &attackers, alpha, &mut contenders, budget)?;
        Ok(more_promising().best(contenders, &mut ()))
    }

    /// The value of one legal attack.
    pub fn judge_attack(
        &mut self,
        state: &State,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let (mut muster, mut contenders, mut best) =
            (Muster::new(state), Vec::new(), Window::ALL.alpha);
        self.estimate(&mut muster, attackers, best, &mut contenders, budget)?;
        for mut contender in contenders {
            self.solve(&mut muster, &mut contender, best, budget)?;
            best = best.max(contender.value());
        }
        Ok(best)
    }

    /// The best attack, if it is worth more than `alpha`.
    pub(super) fn best_attack(
        &mut self,
        state: &State,
        mut alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Option<Contender> {
        let (mut muster, mut contenders) = (Muster::new(state), Vec::new());
        self.part(75, budget, |search, budget| {
            search.survey(&mut muster, alpha, &mut contenders, budget)
        });
        more_promising().sort(&mut contenders);
        let mut best = None;
        for mut contender in contenders {
            if contender.value() <= alpha {
                break;
            }
            // A value that is not proved is taken on trust, since more search rarely lowers it; a win is not.
            let is_sure = contender.riposte.is_fatal()
                || self.part(75, budget, |search, budget| {
                    search.solve(&mut muster, &mut contender, alpha, budget)
                });
            self.has_won |= is_sure && contender.value() == WIN;
            if contender.value() > alpha && (is_sure || contender.value() < WIN) {
                alpha = contender.value();
                best = Some(contender);
            }
        }
        best
    }

    /// Bounds every attack, and keeps those that may be worth more than `alpha`.
    fn survey(
        &mut self,
        muster: &mut Muster<'_>,
        alpha: i64,
        contenders: &mut Vec<Contender>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut next = vec![
            self.material_attack(muster, budget),
            muster.counts(|_| 0),
            muster.counts(|troop| troop.members.len()),
        ];
        let (mut visited, mut frontier) = (Visited::new(), BinaryHeap::new());
        loop {
            for counts in next.drain(..) {
                budget.spend(4 + counts.len() as u64 / 2)?;
                if visited.is_new(&counts)? {
                    let attackers = muster.attackers(&counts);
                    let bound = self.estimate(muster, &attackers, alpha, contenders, budget)?;
                    if contenders.last().is_some_and(|last| last.riposte.is_fatal()) {
                        return Ok(());
                    }
                    (contenders.len() < MAX_CONTENDERS).then_some(()).ok_or(Exhausted)?;
                    frontier.push((bound, Reverse(attackers.len()), counts));
                }
            }
            let Some((_, _, counts)) = frontier.pop() else { return Ok(()) };
            next.extend(muster.neighbours(&counts));
        }
    }

    /// Bounds each way to declare an attack, keeps those above `alpha`, and returns the highest.
    fn estimate(
        &mut self,
        muster: &mut Muster<'_>,
        attackers: &[AttackerId],
        alpha: i64,
        contenders: &mut Vec<Contender>,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let (ledger, mut highest) = (self.ledger(), i64::MIN);
        if muster.state.check_attack(attackers).is_err() {
            return Ok(highest);
        }
        let attack: Attack = attackers
            .iter()
            .map(|id| (muster.state[Seat::Active].creatures[id.0].id, None))
            .collect();
        let (declarations, is_all) = Stretch::new(
            &ledger,
            muster.state,
            &Move::Attack(attack.clone()),
        )
        .all(Seat::Active, false, budget);
        for declared in declarations {
            let value = ledger.balance(&declared.state);
            let mut riposte = Riposte {
                blocks: Vec::new(),
                value,
                least_points: if value == WIN { WIN } else { 0 },
            };
            if !declared.state.is_over() {
                let mut defence = Defence::new(
                    &mut self.second_main,
                    &declared.state,
                    alpha,
                    &mut muster.book,
                    budget,
                );
                riposte = defence.first_riposte(budget);
                defence.estimate(&mut riposte, budget)?;
            }
            highest = highest.max(riposte.value);
            if riposte.value > alpha {
                let is_fatal = riposte.is_fatal();
                contenders.push(Contender {
                    attack: attack.clone(),
                    picks: declared.picks,
                    riposte,
                });
                if is_fatal {
                    return Ok(WIN);
                }
            }
        }
        is_all.then_some(highest).ok_or(Exhausted)
    }

    fn solve(
        &mut self,
        muster: &mut Muster<'_>,
        contender: &mut Contender,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut script = Script::following(&contender.picks);
        let state =
            Stretch::new(&self.ledger(), muster.state, &Move::Attack(contender.attack.clone()))
                .run(&mut script);
        if state.is_over() || contender.attack.is_empty() {
            return Ok(());
        }
        budget.spend(script.work)?;
        Defence::new(&mut self.second_main, &state, alpha, &mut muster.book, budget)
            .improve(&mut contender.riposte, budget)
    }
}
