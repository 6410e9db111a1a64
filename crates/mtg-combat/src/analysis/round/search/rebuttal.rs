//! Blocks that are prepared for every creature, so that each bounds many attacks.

use tiebreak_core::Budget;

use crate::rules::fight::Fight;
use crate::rules::{AttackerId, Block, BlockerId, Load, Model, sort_by_key};

/// No more are kept, since each is looked at for every choice of the attacker's.
const MAX_REBUTTALS: usize = 2000;

/// A gang for each creature. The sums take the worst of each one that may or may not attack.
struct Rebuttal {
    fights: Vec<(i64, Load)>,
    points: i64,
    load: Load,
}

/// The rebuttals of one combat of keywords, summed for the choices so far.
pub(super) struct Rebuttals {
    model: Model,
    /// What the round is worth at most, apart from the points of this combat.
    base: i64,
    /// For each creature, whether it attacks, if that is decided.
    choices: Vec<Option<bool>>,
    known: Vec<Rebuttal>,
}

fn part((points, load): (i64, Load), choice: Option<bool>) -> (i64, Load) {
    match choice {
        Some(true) => (points, load),
        Some(false) => Default::default(),
        None => (points.max(0), load.at_least_zero()),
    }
}

impl Rebuttals {
    /// No block of the model's creatures may be required.
    pub fn new(model: Model, base: i64) -> Self {
        let choice = |id| (!model.attacker_body(id).can_attack()).then_some(false);
        Self { choices: model.attackers().map(choice).collect(), model, base, known: Vec::new() }
    }

    /// Takes in a block of some attackers. Each other creature gets the best one or two blockers
    /// that are left, the strongest first.
    pub fn learn(&mut self, attackers: &[AttackerId], blocks: &[Block], budget: &mut Budget<'_>) {
        let model = &self.model;
        let mut free: Vec<_> =
            model.blockers().filter(|&id| blocks.iter().all(|block| block.blocker != id)).collect();
        let mut order: Vec<_> =
            model.attackers().filter(|&id| model.attacker_body(id).can_attack()).collect();
        sort_by_key(&mut order, |&id| -model.attacker_body(id).power);
        let mut fights = vec![Default::default(); self.choices.len()];
        for attacker in order {
            let mut fight = |gang: &[BlockerId]| {
                let _ = budget.spend(3);
                model.fight(attacker, gang.iter().copied(), budget).ok()
            };
            let given = blocks.iter().filter(|block| block.attacker == attacker);
            let mut gang: Vec<_> = given.map(|block| block.blocker).collect();
            let Some(mut best) = fight(&gang).filter(|_| self.known.len() < MAX_REBUTTALS) else {
                return;
            };
            if !attackers.contains(&attacker) {
                let able: Vec<_> =
                    free.iter().copied().filter(|&id| model.can_block(id, attacker)).collect();
                let singles = able.iter().map(|&id| vec![id]);
                let pairs =
                    (0..able.len()).flat_map(|at| able[..at].iter().map(move |&id| (at, id)));
                for rival in singles.chain(pairs.map(|(at, id)| vec![id, able[at]])) {
                    if rival.len() > 1 && best.score < 0 {
                        break;
                    } else if model.attacker_body(attacker).admits(rival.len())
                        && let Some(better) = fight(&rival).filter(|other| other.score < best.score)
                    {
                        (best, gang) = (better, rival);
                    }
                }
                free.retain(|id| !gang.contains(id));
            }
            let Fight { score, load, .. } = best;
            fights[attacker.0] = (score, load);
        }
        let parts = fights.iter().zip(&self.choices).map(|(&fight, &choice)| part(fight, choice));
        let (points, load) =
            parts.fold((0, Load::default()), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        self.known.push(Rebuttal { fights, points, load });
    }

    pub fn choose(&mut self, id: AttackerId, choice: Option<bool>, budget: &mut Budget<'_>) {
        let _ = budget.spend(self.known.len() as u64 / 2);
        let earlier = std::mem::replace(&mut self.choices[id.0], choice);
        for Rebuttal { fights, points, load } in &mut self.known {
            let [old, new] = [earlier, choice].map(|choice| part(fights[id.0], choice));
            (*points, *load) = (*points - old.0 + new.0, *load - old.1 + new.1);
        }
    }

    /// Whether no attack that goes on from the choices is worth more than `alpha`.
    pub fn refute(&self, alpha: i64) -> bool {
        let survivable = self.model.survivable();
        self.known
            .iter()
            .any(|known| self.base + known.points <= alpha && known.load.fits(survivable))
    }
}
