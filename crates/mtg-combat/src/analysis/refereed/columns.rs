//! The gangs that each attacker may get, with what each costs at least.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use crate::rules::fight::Foe;
use crate::rules::{AttackerId, Outlay, Pursuit, Relaxation, Skirmish, bits, sort_by_key};

/// With more gangs in all, the search would not finish in any case.
const MAX_GANGS: usize = 200_000;

/// A gang before one attacker.
#[derive(Debug)]
pub(super) struct Entrant {
    /// The class of each blocker.
    pub members: SmallVec<[u8; 8]>,
    /// Those classes, as bits.
    pub classes: u64,
    pub outlay: Outlay,
    /// See [`Skirmish::trace`].
    pub trace: u64,
}

/// The gangs of each attacker class, each after all its parts. `by_dominance` leaves out those with
/// a blocker that changes nothing about its fight.
pub(super) fn list(
    case: &Relaxation,
    attackers: &[AttackerId],
    (pursuit, by_dominance): (Pursuit, bool),
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<Entrant>>, Exhausted> {
    let (model, mut room, mut listed) = (&case.model, MAX_GANGS, 0_u64);
    let mut lists: Vec<Vec<Entrant>> =
        model.attacker_classes().iter().map(|_| Vec::new()).collect();
    for &id in attackers {
        let class = model.attacker_class(id);
        if listed >> class & 1 == 0 {
            let mut skirmish = Skirmish::new(case, id);
            let face = |class| {
                let foe = skirmish.striker.face(class, &model.blocker_classes()[class].body);
                (foe, by_dominance && skirmish.is_ordinary(&foe))
            };
            let mut foes: Vec<_> = bits(model.legal_blockers(class)).map(face).collect();
            sort_by_key(&mut foes, |&(foe, is_ordinary)| {
                (i64::from(is_ordinary) << 32) - i64::from(foe.tally.harm())
            });
            let mut lister = Lister { by_size: Vec::new(), room, pursuit };
            lister.grow(&mut skirmish, &foes, true, budget)?;
            (room, listed) = (lister.room, listed | 1 << class);
            lists[class] = lister.by_size.into_iter().flatten().collect();
        }
    }
    Ok(lists)
}

struct Lister {
    by_size: Vec<Vec<Entrant>>,
    room: usize,
    pursuit: Pursuit,
}

impl Lister {
    /// Lists the gang if it `is_wanted`, and those that add some of the `foes` to it. These come with
    /// whether they are ordinary.
    fn grow(
        &mut self,
        skirmish: &mut Skirmish<'_>,
        foes: &[(Foe, bool)],
        is_wanted: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (body, gang) = (&skirmish.striker.body, skirmish.gang());
        budget.spend(4 + foes.len() as u64 / 4)?;
        if is_wanted && body.admits(gang.len()) && (body.ransom == 0 || !gang.is_empty()) {
            let classes = gang.iter().fold(0, |classes, foe| classes | 1 << foe.class);
            let trace = skirmish.trace();
            let entrant = |outlay| Entrant {
                members: gang.iter().map(|foe| foe.class as u8).collect(),
                classes,
                outlay,
                trace,
            };
            self.by_size.resize_with(self.by_size.len().max(gang.len() + 1), Vec::new);
            self.by_size[gang.len()]
                .extend(skirmish.outlays(self.pursuit, budget)?.into_iter().map(entrant));
            self.room = self.room.checked_sub(1).ok_or(Exhausted)?;
        }
        if !gang.is_empty() && !body.takes_gangs() {
            return Ok(());
        }
        let is_shut = skirmish.is_shut();
        let is_done = is_shut && skirmish.surely_dies();
        for (index, (foe, is_ordinary)) in foes.iter().enumerate() {
            if is_done && *is_ordinary {
                break;
            }
            let is_wanted = !(is_shut && *is_ordinary) || skirmish.may_die_with(foe);
            skirmish
                .with(foe, |larger| self.grow(larger, &foes[index..], is_wanted, budget))
                .transpose()?;
        }
        Ok(())
    }
}
