//! The best attack from one state.
//!
//! An attack first gets an upper bound from a single block, and the most promising are then solved
//! in full, until no bound is above the best value. The search climbs from the one-combat answer
//! towards better neighbours, and then sweeps all other attacks but those that an earlier block refutes.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted, Order, Tiebreak};

use super::defence::Riposte;
use super::deferral::Pretext;
use super::memo::Visited;
use super::openings::Opening;
use super::plain::GangBook;
use super::rebuttal::Rebuttals;
use super::{Defence, RoundSearch, Variation};
use crate::analysis::refereed::Tactics;
use crate::rules::game::{Attack, Move, Moves, Picks, Script, Seat, State, Stretch, WIN, Window};
use crate::rules::{AttackerId, Keyword};

/// With more attacks than this waiting, memory matters more than a proof that no budget would reach.
const MAX_CONTENDERS: usize = 10_000;
/// With fewer troops, all attacks are quicker to bound one by one than by rebuttals.
const MANY_TROOPS: usize = 5;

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
    pretexts: &'s [Pretext],
    book: Option<GangBook>,
    troops: Vec<Troop>,
    rebuttals: Option<Rebuttals>,
    /// Only attacks that are worth more are of interest.
    alpha: i64,
    /// Those that may be, and have not been solved.
    contenders: Vec<Assault>,
    tried: Visited<Headcount>,
}

/// An attack and the best block known against it.
pub(super) struct Assault {
    attack: Attack,
    picks: Picks,
    riposte: Riposte,
}

impl Assault {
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

fn more_promising() -> Tiebreak<Assault, impl Order<Assault>> {
    Tiebreak::<Assault>::new("attack")
        .prefer("wins by force", |contender| contender.riposte.is_fatal())
        .highest("round score", Assault::value)
        .lowest("attackers", |contender| contender.attack.len())
}

impl<'s> Muster<'s> {
    fn new(state: &'s State, pretexts: &'s [Pretext], alpha: i64) -> Self {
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
        Self {
            state,
            pretexts,
            book: None,
            troops,
            rebuttals: None,
            alpha,
            contenders: Vec::new(),
            tried: Visited::new(),
        }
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

    fn counts_of(&self, attack: &Attack) -> Headcount {
        let creatures = &self.state[Seat::Active].creatures;
        let is_sent = |id: &&AttackerId| attack.iter().any(|sent| sent.0 == creatures[id.0].id);
        self.counts(|troop| troop.members.iter().filter(is_sent).count())
    }

    /// Whether a contender wins whatever the block.
    fn has_won(&self) -> bool {
        self.alpha == WIN || self.contenders.last().is_some_and(|last| last.riposte.is_fatal())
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

impl RoundSearch<'_> {
    /// The best attack for this combat alone, by keywords.
    pub fn material_attackers(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Vec<AttackerId> {
        let muster = Muster::new(state, &[], WIN);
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
        // It is only a place to start.
        let mut portion = budget.portion(budget.remaining() / 4);
        let decision =
            self.second_main.counter_attacks.solver.attack_on(&model, &mut portion, &mut ());
        let _ = budget.spend(portion.spent());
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
        Opening { state, pretexts, .. }: &Opening,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Assault>, Exhausted> {
        let mut muster = Muster::new(state, pretexts, alpha);
        let attackers = muster.attackers(&self.material_attack(&muster, budget));
        self.estimate(&mut muster, &attackers, budget)?;
        Ok(more_promising().best(muster.contenders, &mut ()))
    }

    /// The value of one legal attack.
    pub fn judge_attack(
        &mut self,
        state: &State,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let mut muster = Muster::new(state, &[], Window::ALL.alpha);
        self.estimate(&mut muster, attackers, budget)?;
        for mut contender in std::mem::take(&mut muster.contenders) {
            self.solve(&mut muster, &mut contender, budget)?;
            muster.alpha = muster.alpha.max(contender.value());
        }
        Ok(muster.alpha)
    }

    /// The best attack, if it is worth more than `alpha`.
    pub(super) fn best_attack(
        &mut self,
        Opening { state, pretexts, .. }: &Opening,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Option<Assault> {
        let (mut muster, mut best) = (Muster::new(state, pretexts, alpha), None);
        if muster.troops.len() >= MANY_TROOPS {
            muster.rebuttals = self.second_main.rebuttals(state, budget);
        }
        let mut next = vec![self.material_attack(&muster, budget), muster.counts(|_| 0)];
        while !next.is_empty() {
            self.part(75, budget, |search, budget| {
                next.drain(..).try_for_each(|counts| search.try_out(&mut muster, &counts, budget))
            });
            if let Some(better) = self.best_contender(&mut muster, budget) {
                next.extend(muster.neighbours(&muster.counts_of(&better.attack)));
                next.push(muster.counts(|troop| troop.members.len()));
                best = Some(better);
            }
        }
        self.part(75, budget, |search, budget| {
            search.sweep(&mut muster, &mut Headcount::new(), budget)
        });
        self.best_contender(&mut muster, budget).or(best)
    }

    /// Solves the contenders for as long as one may be better than all before it.
    fn best_contender(
        &mut self,
        muster: &mut Muster<'_>,
        budget: &mut Budget<'_>,
    ) -> Option<Assault> {
        let (mut contenders, mut best) = (std::mem::take(&mut muster.contenders), None);
        more_promising().sort(&mut contenders);
        for mut contender in contenders {
            if contender.value() <= muster.alpha {
                break;
            }
            // A value that is not proved is taken on trust, since more search rarely lowers it; a win is not.
            let is_sure = contender.riposte.is_fatal()
                || self.part(75, budget, |search, budget| {
                    search.solve(muster, &mut contender, budget)
                });
            self.has_won |= is_sure && contender.value() == WIN;
            if contender.value() > muster.alpha && (is_sure || contender.value() < WIN) {
                muster.alpha = contender.value();
                best = Some(contender);
            }
        }
        best
    }

    /// Bounds every attack that begins with these counts.
    fn sweep(
        &mut self,
        muster: &mut Muster<'_>,
        counts: &mut Headcount,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if muster.has_won()
            || muster.rebuttals.as_ref().is_some_and(|known| known.refute(muster.alpha))
        {
            return Ok(());
        }
        let depth = counts.len();
        let Some(troop) = muster.troops.get(depth) else {
            return self.try_out(muster, counts, budget);
        };
        let choose = |muster: &mut Muster<'_>, count: Option<u16>, budget: &mut Budget<'_>| {
            for (rank, &id) in (0..).zip(&muster.troops[depth].members) {
                let choice = count.map(|count| rank < count);
                muster.rebuttals.iter_mut().for_each(|known| known.choose(id, choice, budget));
            }
            budget.spend(2 * muster.troops[depth].members.len() as u64)
        };
        for count in troop.least..=troop.members.len() as u16 {
            choose(muster, Some(count), budget)?;
            counts.push(count);
            self.sweep(muster, counts, budget)?;
            counts.pop();
        }
        choose(muster, None, budget)
    }

    fn try_out(
        &mut self,
        muster: &mut Muster<'_>,
        counts: &Headcount,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if muster.has_won() || !muster.tried.is_new(counts)? {
            return Ok(());
        }
        budget.spend(4 + counts.len() as u64)?;
        self.estimate(muster, &muster.attackers(counts), budget)?;
        (muster.contenders.len() < MAX_CONTENDERS).then_some(()).ok_or(Exhausted)
    }

    /// Bounds each way to declare an attack, and makes contenders of those that may be of interest.
    fn estimate(
        &mut self,
        muster: &mut Muster<'_>,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (ledger, alpha) = (self.ledger(), muster.alpha);
        let attack: Attack = attackers
            .iter()
            .map(|id| (muster.state[Seat::Active].creatures[id.0].id, None))
            .collect();
        let is_met = |pretext: &Pretext| attack.iter().any(|(id, _)| pretext.contains(id));
        if !muster.pretexts.iter().all(is_met) || muster.state.check_attack(attackers).is_err() {
            return Ok(());
        }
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
            if let Some(rebuttals) = &mut muster.rebuttals {
                rebuttals.learn(attackers, &riposte.blocks, budget);
            }
            if riposte.value > alpha {
                let is_fatal = riposte.is_fatal();
                muster.contenders.push(Assault {
                    attack: attack.clone(),
                    picks: declared.picks,
                    riposte,
                });
                if is_fatal {
                    return Ok(());
                }
            }
        }
        is_all.then_some(()).ok_or(Exhausted)
    }

    fn solve(
        &mut self,
        muster: &mut Muster<'_>,
        contender: &mut Assault,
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
        Defence::new(&mut self.second_main, &state, muster.alpha, &mut muster.book, budget)
            .improve(&mut contender.riposte, budget)
    }
}
