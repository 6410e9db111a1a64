//! The enumeration, and its lists of attacks and of blockers.

use std::ops::ControlFlow;

use tiebreak_core::{Budget, Exhausted, Tiebreak};

use super::{AttackerOrder, Elimination};
use crate::rules::fight::Striker;
use crate::rules::{AttackerId, BlockerId, Board, Model};

/// The enumeration of combats, with its switches. Everything streams: no list is ever held.
///
/// ```
/// use mtg_combat::{Board, Budget, Creature, Elimination, Enumeration, Player, Setup};
///
/// let side = || Player::new(20, [Creature::new(2, 2).times(5)]);
/// let board = Board::new(Setup::new(side(), side()))?;
/// let count = |method: Enumeration| method.count(&board, &mut Budget::unlimited()).combats.number;
/// assert_eq!(count(Enumeration::new()), 25945);
/// assert_eq!(count(Enumeration::new().eliminate([Elimination::DefensiveOrder])), 7775);
/// # Ok::<(), mtg_combat::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Enumeration {
    eliminations: u8,
    order: AttackerOrder,
}

/// The creatures that an enumeration works with, in its order.
#[derive(Debug)]
pub(super) struct Lineup {
    pub attackers: Vec<AttackerId>,
    pub blockers: Vec<BlockerId>,
    /// Unblockable attackers that are left out of the lists.
    pub set_aside: Vec<AttackerId>,
}

/// Why a walk ended early.
#[derive(Debug)]
pub(super) enum Halt {
    Exhausted,
    /// The visitor has seen enough.
    Asked,
}

impl From<Exhausted> for Halt {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl Halt {
    pub fn unless_continued(flow: ControlFlow<()>) -> Result<(), Self> {
        if flow.is_break() { Err(Self::Asked) } else { Ok(()) }
    }

    pub fn as_status(walked: &Result<(), Self>) -> Result<(), Exhausted> {
        if matches!(walked, Err(Self::Exhausted)) { Err(Exhausted) } else { Ok(()) }
    }
}

impl Enumeration {
    /// The plain enumeration, with nothing eliminated.
    pub fn new() -> Self {
        Self::default()
    }

    /// The enumeration with every elimination that cannot lose the best block.
    pub fn safe() -> Self {
        Self::new().eliminate(Elimination::ALL.iter().copied().filter(|e| e.is_safe()))
    }

    /// The same with these eliminations switched on too.
    #[must_use]
    pub fn eliminate(self, eliminations: impl IntoIterator<Item = Elimination>) -> Self {
        let eliminations =
            eliminations.into_iter().fold(self.eliminations, |set, e| set | 1 << e as u8);
        Self { eliminations, ..self }
    }

    /// The same with the attackers in this order.
    #[must_use]
    pub fn ordered(self, order: AttackerOrder) -> Self {
        Self { order, ..self }
    }

    pub(crate) fn has(self, elimination: Elimination) -> bool {
        self.eliminations >> elimination as u8 & 1 == 1
    }

    pub(crate) fn is_safe(self) -> bool {
        Elimination::ALL.iter().all(|&elimination| elimination.is_safe() || !self.has(elimination))
    }

    /// Visits every attack: each non-empty set of the attacking player's creatures.
    ///
    /// # Errors
    ///
    /// Fails when the budget runs out first.
    pub fn attacks(
        self,
        board: &Board,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(&[AttackerId]) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let model = &*board.standing();
        let lineup = self.line_up_all(model);
        Halt::as_status(&sequences(&lineup.attackers, false, budget, |attack, _| {
            Halt::unless_continued(visit(attack))
        }))
    }

    /// Visits every blocker list: each non-empty sequence of different blockers.
    ///
    /// # Errors
    ///
    /// Fails when the budget runs out first.
    pub fn blocker_lists(
        self,
        board: &Board,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(&[BlockerId]) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let model = &*board.standing();
        let blockers = self.line_up_all(model).blockers;
        let shortest = if self.has(Elimination::FullBlockerList) { blockers.len() } else { 1 };
        let any_order = !self.has(Elimination::DefensiveOrder);
        if !any_order && shortest == blockers.len() && shortest > 0 {
            let _ = visit(&blockers);
            return Ok(());
        }
        Halt::as_status(&sequences(&blockers, any_order, budget, |list, _| {
            if list.len() < shortest { Ok(()) } else { Halt::unless_continued(visit(list)) }
        }))
    }

    pub(super) fn line_up_all(self, model: &Model) -> Lineup {
        self.line_up(model, model.attackers().collect(), model.blockers().collect())
    }

    /// Applies the eliminations that act before any combat is built, and the orders.
    pub(super) fn line_up(
        self,
        model: &Model,
        attackers: Vec<AttackerId>,
        mut blockers: Vec<BlockerId>,
    ) -> Lineup {
        let legal = |id: AttackerId| model.legal_blockers(model.attacker_class(id));
        let class = |id: BlockerId| 1_u64 << model.blocker_class(id);
        let present = blockers.iter().fold(0, |classes, &id| classes | class(id));
        let (mut attackers, set_aside): (Vec<_>, Vec<_>) = attackers.into_iter().partition(|&id| {
            !self.has(Elimination::UnblockableAttackers) || legal(id) & present != 0
        });
        if self.has(Elimination::IdleBlockers) {
            let wanted = attackers.iter().fold(0, |classes, &id| classes | legal(id));
            blockers.retain(|&id| wanted & class(id) != 0);
        }
        if self.has(Elimination::DefensiveOrder) {
            Tiebreak::<BlockerId>::new("defensive order")
                .highest("toughness", |&id| model.blocker_body(id).toughness)
                .sort(&mut blockers);
        }
        let falls_to_one = |&id: &AttackerId| {
            let striker = Striker::new(model.attacker_body(id), model.scoring());
            crate::rules::bits(legal(id) & present).any(|class| {
                striker.face(class, &model.blocker_classes()[class].body).tally.harm()
                    >= striker.health
            })
        };
        let order = Tiebreak::<AttackerId>::new("attacker order");
        match self.order {
            AttackerOrder::Listed => {}
            AttackerOrder::Power => {
                order.highest("power", |&id| model.attacker_body(id).power).sort(&mut attackers);
            }
            AttackerOrder::SingleKill => {
                order.prefer("one blocker kills it", falls_to_one).sort(&mut attackers);
            }
        }
        Lineup { attackers, blockers, set_aside }
    }
}

/// Visits the non-empty sequences of different items: in any order, or only in the given one.
pub(super) fn sequences<T: Copy>(
    items: &[T],
    any_order: bool,
    budget: &mut Budget<'_>,
    mut visit: impl FnMut(&[T], &mut Budget<'_>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut is_used = vec![false; items.len()];
    let (mut indices, mut sequence) = (Vec::new(), Vec::new());
    let mut from = 0;
    loop {
        budget.spend(1 + items.len() as u64 / 16)?;
        if let Some(index) = (from..items.len()).find(|&index| !is_used[index]) {
            is_used[index] = true;
            indices.push(index);
            sequence.push(items[index]);
            visit(&sequence, budget)?;
            from = if any_order { 0 } else { index + 1 };
        } else {
            let Some(index) = indices.pop() else { return Ok(()) };
            is_used[index] = false;
            sequence.pop();
            from = index + 1;
        }
    }
}
