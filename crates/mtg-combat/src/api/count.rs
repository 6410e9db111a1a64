//! The verb `count`.

use std::fmt;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::{Blocked, warnings};
use crate::cards::Ignored;
use crate::rules::spelled;
use crate::{
    AttackerId, AttackerOrder, Block, BlockerId, Board, BoardFile, Budget, Counts, Elimination,
    Enumeration, Exhausted, Explanation, Solver, Trace,
};

/// The options of [`count`] and [`list`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CountRequest {
    /// The ways to shorten the enumeration.
    pub eliminate: Vec<Elimination>,
    /// Which attackers get their blockers first.
    pub order: AttackerOrder,
    /// Leave out of the text what each elimination does alone, which is most of the work.
    pub totals_only: bool,
    /// Add the reasons.
    pub explain: bool,
}

impl CountRequest {
    /// A budget that walks the 15 million combats of seven creatures a side.
    pub const DEFAULT_BUDGET: u64 = 2 * Solver::DEFAULT_BUDGET;

    pub(crate) fn enumeration(&self) -> Enumeration {
        Enumeration::new().eliminate(self.eliminate.iter().copied()).ordered(self.order)
    }
}

/// The lengths of the enumeration's lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CountAnswer {
    /// See [`Enumeration::attacks`].
    pub attacks: u128,
    /// See [`Enumeration::blocker_lists`].
    pub blocker_lists: u128,
    /// See [`Enumeration::combats`].
    pub combats: u128,
    /// False if one of them is only a lower bound.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub exact: bool,
    /// The rules text that was left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<Ignored>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    rows: Vec<(&'static str, Counts)>,
}

/// Counts the attacks, blocker lists and combats of JPortal's enumeration.
pub fn count(file: &BoardFile, request: &CountRequest, budget: &mut Budget<'_>) -> CountAnswer {
    let (board, enumeration) = (&file.board, request.enumeration());
    let counts = enumeration.count(board, budget);
    let mut explanation = request.explain.then(Explanation::new);
    let mut rows = Vec::new();
    // With no elimination asked for, people see what each would leave by itself.
    let asked: Vec<_> = Elimination::ALL.iter().copied().filter(|&e| enumeration.has(e)).collect();
    let compares = !request.totals_only || request.explain;
    if compares {
        rows.push(("nothing eliminated", Enumeration::new().count(board, budget)));
        for &elimination in if asked.is_empty() { Elimination::ALL } else { &asked } {
            let mut portion = budget.portion(budget.remaining() / 2);
            let alone = Enumeration::new().eliminate([elimination]).count(board, &mut portion);
            let _ = budget.spend(portion.spent());
            let caveat = if elimination.is_safe() { "" } else { "; it can lose the best block" };
            explanation.note(
                elimination.name(),
                format_args!("alone it leaves {} combats{caveat}", alone.combats),
            );
            rows.push((elimination.name(), alone));
        }
    }
    rows.extend((asked.len() > 1 || !compares).then_some(("together", counts)));
    let Counts { attacks, blocker_lists, combats } = counts;
    CountAnswer {
        attacks: attacks.number,
        blocker_lists: blocker_lists.number,
        combats: combats.number,
        exact: attacks.exact && blocker_lists.exact && combats.exact,
        ignored: file.ignored.clone(),
        explanation,
        rows,
    }
}

impl fmt::Display for CountAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells =
            vec![["", "attacks", "blocker lists", "attacks x lists", "combats"].map(String::from)];
        for (name, Counts { attacks, blocker_lists: lists, combats }) in &self.rows {
            let product =
                attacks.number.checked_mul(lists.number).filter(|_| attacks.exact && lists.exact);
            let product =
                product.map_or_else(|| "too many".to_string(), |product| product.to_string());
            cells.push([
                name.to_string(),
                attacks.to_string(),
                lists.to_string(),
                product,
                combats.to_string(),
            ]);
        }
        let width = |column: usize| cells.iter().map(|row| row[column].len()).max().unwrap_or(0);
        for row in &cells {
            write!(f, "{:1$}", row[0], width(0))?;
            (1..row.len())
                .try_for_each(|column| write!(f, "  {:>1$}", row[column], width(column)))?;
            writeln!(f)?;
        }
        warnings(f, &self.ignored)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}

/// One of the enumeration's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum List {
    /// See [`Enumeration::attacks`].
    Attacks,
    /// See [`Enumeration::blocker_lists`].
    BlockerLists,
    /// See [`Enumeration::combats`].
    Combats,
}

spelled!(List, "list");

/// An item of a [`List`], lent for one call. It has one of the three keys.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListItem<'a> {
    /// The creatures of an attack.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub attackers: &'a [AttackerId],
    /// A list of blockers.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub blockers: &'a [BlockerId],
    /// The gangs of a combat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Blocked>,
    #[serde(skip)]
    board: &'a Board,
}

/// Walks one list, until `visit` breaks off.
///
/// # Errors
///
/// Fails if the budget runs out first.
pub fn list(
    board: &Board,
    list: List,
    request: &CountRequest,
    budget: &mut Budget<'_>,
    mut visit: impl FnMut(&ListItem<'_>) -> ControlFlow<()>,
) -> Result<(), Exhausted> {
    let enumeration = request.enumeration();
    let empty = || ListItem { attackers: &[], blockers: &[], blocks: Vec::new(), board };
    match list {
        List::Attacks => enumeration
            .attacks(board, budget, |attackers| visit(&ListItem { attackers, ..empty() })),
        List::BlockerLists => enumeration
            .blocker_lists(board, budget, |blockers| visit(&ListItem { blockers, ..empty() })),
        List::Combats => enumeration.combats(board, budget, |blocks: &[Block]| {
            visit(&ListItem { blocks: Blocked::gather(blocks), ..empty() })
        }),
    }
}

impl fmt::Display for ListItem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board;
        let gang = |ids: &[BlockerId]| {
            ids.iter().map(|&id| board.blocker_name(id)).collect::<Vec<_>>().join(", ")
        };
        let attackers: Vec<_> = self.attackers.iter().map(|&id| board.attacker_name(id)).collect();
        let fight = |fight: &Blocked| {
            format!("{} <- {}", board.attacker_name(fight.attacker), gang(&fight.blockers))
        };
        let fights: Vec<_> = self.blocks.iter().map(fight).collect();
        Printable(&(attackers.join(", ") + &gang(self.blockers) + &fights.join("; "))).fmt(f)
    }
}
