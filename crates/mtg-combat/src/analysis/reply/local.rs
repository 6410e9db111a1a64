//! Local search over blocks, by threshold accepting: for boards that the exact search is slow on.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Chance, Exhausted, Seeded};

use crate::analysis::counts::AttackSet;
use crate::rules::{AttackerId, Block, BlockerId, Keyword, Load, Model, Play};

/// Budget units for a step, besides its fights.
const STEP_COST: u64 = 12;
/// A cycle cools down in so many steps for each pair of creatures, and for so many pairs at most.
const STEPS_A_PAIR: usize = 40;
const MAX_PAIRS: usize = 1000;

/// The blockers of one attacker, in the order of their classes, and what their fight comes to.
#[derive(Clone, Default)]
struct Engagement {
    members: SmallVec<[BlockerId; 8]>,
    points: i64,
    load: Load,
}

/// How bad a block is: first by how far it is from legal, then from surviving, then by its points.
type Badness = (i32, i64, i64);

/// A block under change, and the best that it has been.
pub(super) struct LocalSearch<'a> {
    model: &'a Model,
    attackers: &'a [AttackerId],
    capacity: Load,
    gangs: Vec<Engagement>,
    /// For each blocker, the index of its gang.
    places: Vec<Option<usize>>,
    points: i64,
    load: Load,
    best: (Badness, Vec<Engagement>),
    dice: Seeded,
}

impl<'a> LocalSearch<'a> {
    pub fn new(model: &'a Model, attackers: &'a [AttackerId]) -> Self {
        Self {
            model,
            attackers,
            capacity: AttackSet::of(model, attackers).capacity(model),
            gangs: Vec::new(),
            places: Vec::new(),
            points: 0,
            load: Load::default(),
            best: ((i32::MAX, 0, 0), Vec::new()),
            dice: Seeded::new(0),
        }
    }

    /// The points of the best block, if it is legal and survives.
    pub fn cost(&self) -> Option<i64> {
        let (0, 0, points) = self.best.0 else { return None };
        Some(points)
    }

    pub fn play(&self) -> Play {
        let gangs = self.attackers.iter().zip(&self.best.1);
        let blocks = gangs.flat_map(|(&attacker, gang)| {
            gang.members.iter().map(move |&blocker| Block { attacker, blocker })
        });
        Play::new(self.attackers.to_vec(), blocks.collect())
    }

    /// Considers a block that obeys the restrictions.
    pub fn offer(&mut self, blocks: &[Block], budget: &mut Budget<'_>) {
        let play = Play::new(self.attackers.to_vec(), blocks.to_vec());
        let gang = |(index, &id)| {
            self.gang(index, play.gang(id).collect(), budget).unwrap_or_else(|estimate| *estimate)
        };
        self.adopt(self.attackers.iter().enumerate().map(gang).collect());
    }

    /// Considers the best block with every able creature sent against the strongest trampler.
    pub fn offer_wall(&mut self, budget: &mut Budget<'_>) {
        let (model, best) = (self.model, self.play());
        let tramples = |id: &AttackerId| model.attacker_body(*id).has(Keyword::Trample);
        let force = |id: &AttackerId| {
            model.attacker_body(*id).early_power() + model.attacker_body(*id).late_power()
        };
        let Some(attacker) = self.attackers.iter().copied().filter(tramples).max_by_key(force)
        else {
            return;
        };
        let able = model.blockers().filter(|&blocker| model.can_block(blocker, attacker));
        let elsewhere = best.blocks().iter().filter(|block| block.attacker != attacker);
        let is_free =
            |&blocker: &BlockerId| elsewhere.clone().all(|block| block.blocker != blocker);
        let wall = |blocker| Block { attacker, blocker };
        if model.attacker_body(attacker).admits(able.clone().filter(is_free).count()) {
            self.offer(
                &Vec::from_iter(
                    able.clone().filter(is_free).map(wall).chain(elsewhere.clone().copied()),
                ),
                budget,
            );
        }
        if model.attacker_body(attacker).admits(able.clone().count()) {
            self.offer(&Vec::from_iter(able.map(wall)), budget);
        }
    }

    /// Searches until the budget ends, or a block survives for no more than `enough` points.
    pub fn improve(&mut self, enough: i64, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let pairs = self.attackers.len() * self.model.blockers().len();
        let steps = (STEPS_A_PAIR * pairs.min(MAX_PAIRS)) as i64;
        let values = self.model.blockers().map(|id| i64::from(self.model.blocker_body(id).value));
        let unit = (values.sum::<i64>() / self.model.blockers().len().max(1) as i64)
            .max(self.model.scoring().life)
            .max(1);
        for cycle in (0_i64..).take_while(|_| pairs > 0) {
            self.adopt(self.best.1.clone());
            // The price of a point of fatal damage varies, since no one price suits all boards.
            let fine = if enough == i64::MAX { 8 * unit } else { unit * (1 + cycle % 4) };
            for step in 0..steps {
                if self.cost().is_some_and(|cost| cost <= enough) {
                    return Ok(());
                }
                self.step(fine, unit * (1 + cycle % 3) * (steps - step) / steps, budget)?;
            }
        }
        Ok(())
    }

    /// The error has an estimate.
    fn gang(
        &self,
        index: usize,
        mut members: SmallVec<[BlockerId; 8]>,
        budget: &mut Budget<'_>,
    ) -> Result<Engagement, Box<Engagement>> {
        let (attacker, body) =
            (self.attackers[index], self.model.attacker_body(self.attackers[index]));
        members.sort_unstable_by_key(|&id| self.model.blocker_class(id));
        let fought = self.model.fight(attacker, members.iter().copied(), budget);
        let (Ok(mut fight) | Err(mut fight)) = fought;
        if members.is_empty() {
            fight.score += i64::from(body.ransom);
            fight.load.0[Load::UNMET] = body.has(Keyword::MustBeBlocked).into();
        }
        let gang = Engagement { members, points: fight.score, load: fight.load };
        if fought.is_ok() { Ok(gang) } else { Err(Box::new(gang)) }
    }

    fn adopt(&mut self, gangs: Vec<Engagement>) {
        self.places = vec![None; self.model.blockers().len()];
        for (index, gang) in gangs.iter().enumerate() {
            gang.members.iter().for_each(|id| self.places[id.0] = Some(index));
        }
        self.points = gangs.iter().map(|gang| gang.points).sum();
        self.load = gangs.iter().fold(Load::default(), |load, gang| load + gang.load);
        self.gangs = gangs;
        self.remember();
    }

    fn badness(&self, points: i64, load: Load) -> Badness {
        let excess = |kind: usize| load.0[kind].saturating_sub(self.capacity.0[kind]).max(0);
        let fatal =
            [Load::LIFE, Load::EARLY_LIFE, Load::POISON].map(|kind| i64::from(excess(kind)));
        (excess(Load::UNMET), fatal.iter().sum(), points)
    }

    fn remember(&mut self) {
        let badness = self.badness(self.points, self.load);
        if badness < self.best.0 {
            self.best = (badness, self.gangs.clone());
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.below("local search", count as u32) as usize
    }

    /// One blocker moves; or two swap, move together or form a chain; or a whole gang moves.
    fn propose(&mut self) -> SmallVec<[(BlockerId, Option<usize>); 4]> {
        let [first, second] = [(); 2].map(|()| BlockerId(self.below(self.places.len())));
        let place = self.below(self.gangs.len() + 1).checked_sub(1);
        let (own, other) = (self.places[first.0], self.places[second.0]);
        match (self.below(8), own) {
            (0..=2, _) if first != second => SmallVec::from_slice(&[(first, other), (second, own)]),
            (3, _) if first != second => SmallVec::from_slice(&[(first, place), (second, place)]),
            (4, _) if first != second => SmallVec::from_slice(&[(first, place), (second, own)]),
            (5, Some(own)) => self.gangs[own].members.iter().map(|&id| (id, place)).collect(),
            _ => SmallVec::from_slice(&[(first, place)]),
        }
    }

    /// Makes a random change if that costs no more than the `threshold`.
    fn step(
        &mut self,
        fine: i64,
        threshold: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        budget.spend(STEP_COST)?;
        let mut moves = self.propose();
        moves.retain(|(id, place)| self.places[id.0] != *place);
        if moves.iter().any(|&(id, place)| {
            place.is_some_and(|at| !self.model.can_block(id, self.attackers[at]))
        }) {
            return Ok(());
        }
        let mut changed = SmallVec::<[(usize, Engagement); 3]>::new();
        let (mut points, mut load) = (self.points, self.load);
        for index in moves.iter().flat_map(|&(id, place)| [self.places[id.0], place]).flatten() {
            if changed.iter().all(|&(known, _)| known != index) {
                let old = &self.gangs[index];
                let staying = old
                    .members
                    .iter()
                    .copied()
                    .filter(|&id| moves.iter().all(|&(moved, _)| moved != id));
                let coming =
                    moves.iter().filter(|&&(_, place)| place == Some(index)).map(|&(id, _)| id);
                let members: SmallVec<_> = staying.chain(coming).collect();
                budget.spend(4 + 2 * members.len() as u64)?;
                if !self.model.attacker_body(self.attackers[index]).admits(members.len()) {
                    return Ok(());
                }
                let gang = self.gang(index, members, budget).map_err(|_| Exhausted)?;
                (points, load) = (points + gang.points - old.points, load + gang.load - old.load);
                changed.push((index, gang));
            }
        }
        let energy =
            |(unmet, fatal, points): Badness| points + fine * (fatal + 8 * i64::from(unmet));
        if energy(self.badness(points, load))
            <= energy(self.badness(self.points, self.load)) + threshold
        {
            moves.into_iter().for_each(|(id, place)| self.places[id.0] = place);
            changed.into_iter().for_each(|(index, gang)| self.gangs[index] = gang);
            (self.points, self.load) = (points, load);
            self.remember();
        }
        Ok(())
    }
}
