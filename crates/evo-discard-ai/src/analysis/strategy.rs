//! The ways to ask for a decision.

use strum::{Display, IntoStaticStr, VariantArray};
use tiebreak_core::{Budget, Chance, Trace};

use super::tuned::weights::Weights;
use super::{Search, baselines, search, tuned};
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine, spec};
use crate::rules::{Action, ActionKind, Fighter, Position};

/// The next action of the post's AI. After a play or a discard, apply it and ask again.
///
/// This is short for [`Policy::Spec`]`.decide(position, trace)`. With the silent trace `&mut ()`
/// it allocates nothing.
///
/// ```
/// use evo_discard_ai::{Action, CardSet, Position, Setup, Slot, decide};
///
/// let cards = CardSet::starter();
/// let mut setup = Setup::new(&cards);
/// setup.hand = ["Wolf", "Mouse", "Orc", "Bear", "Archer"].map(|name| cards.find(name));
/// assert_eq!(decide(&Position::new(setup)?, &mut ()).action, Action::Discard(Slot::Two));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decide(position: &Position, trace: &mut impl Trace) -> Decision {
    Policy::Spec.decide(position, trace)
}

/// A player that needs no dice. Its decision is a pure function of the position, and always legal.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Policy {
    /// The post's AI.
    #[default]
    Spec,
    /// Our own quick player, which weighs every play. Later releases may improve it.
    Tuned,
    /// [`Search`] at its default budget. Unlike the others it allocates.
    Search,
}

impl Policy {
    /// The next action, with damage reckoned as by [`Rules::damage`](crate::Rules::damage).
    pub fn decide(self, position: &Position, trace: &mut impl Trace) -> Decision {
        self.run(&Scan::new(position, None), trace)
    }

    /// The next action, where `damage(attacker, defender)` is what one hit deals in your game.
    ///
    /// ```
    /// use evo_discard_ai::{Action, CardSet, Fighter, Policy, Position, Setup, Square, Unit};
    ///
    /// let cards = CardSet::starter();
    /// let mut setup = Setup::new(&cards);
    /// setup.hand = ["Troll", "Elder Troll", "", "", ""].map(|name| cards.find(name));
    /// setup.enemy_board[Square::Three] = cards.find("Dragon").map(Unit::new);
    /// setup.spawn_points = 20;
    /// let position = Position::new(setup)?;
    ///
    /// let usual = Policy::Spec.decide(&position, &mut ());
    /// assert_eq!(usual.action.square(), Some(Square::Three));
    /// let deadly = |attacker: &Fighter<'_>, _: &Fighter<'_>| 10 * attacker.attack;
    /// let careful = Policy::Spec.decide_with(&position, deadly, &mut ());
    /// assert_eq!(careful.action.square(), Some(Square::One));
    /// # Ok::<(), evo_discard_ai::SetupError>(())
    /// ```
    pub fn decide_with(
        self,
        position: &Position,
        damage: impl Fn(&Fighter<'_>, &Fighter<'_>) -> u32,
        trace: &mut impl Trace,
    ) -> Decision {
        self.run(&Scan::new(position, Some(&damage)), trace)
    }

    #[inline]
    fn run(self, scan: &Scan<'_>, trace: &mut impl Trace) -> Decision {
        match self {
            Self::Spec => spec::decide(scan, trace),
            Self::Tuned => tuned::decide(scan, &Weights::FITTED, trace),
            Self::Search => search::decide(scan, &mut Budget::new(Search::DEFAULT_BUDGET), trace),
        }
    }
}

/// Anything that can play in an [`Arena`](crate::Arena). A `Box<dyn Strategy>` is one too.
///
/// ```
/// use evo_discard_ai::{Action, Arena, Chance, Contender, Decision, Position, Routine, Strategy, Trace};
///
/// struct Hasty;
///
/// impl Strategy for Hasty {
///     fn choose(&self, position: &Position, _: &mut impl Chance, _: &mut impl Trace) -> Decision {
///         let play = position.legal_actions().find(|action| action.square().is_some());
///         Decision::new(play.unwrap_or(Action::Spacebar), Routine::Other, "it came first")
///     }
/// }
///
/// let tally = Arena::default().simulate(&Hasty, &Contender::Tuned, 1, 0..20)?;
/// assert!(tally.wins < tally.losses);
/// # Ok::<(), evo_discard_ai::Foul>(())
/// ```
pub trait Strategy: Erased {
    /// The next action. Take all randomness from `chance`, so that seeded games repeat.
    fn choose(
        &self,
        position: &Position,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Decision
    where
        Self: Sized;
}

/// [`Strategy::choose`] for a trait object. Every strategy has it.
pub trait Erased {
    fn choose_erased(&self, _: &Position, _: &mut dyn Chance, _: &mut dyn Trace) -> Decision;
}

impl<S: Strategy> Erased for S {
    fn choose_erased(
        &self,
        at: &Position,
        dice: &mut dyn Chance,
        mut to: &mut dyn Trace,
    ) -> Decision {
        self.choose(at, &mut Lent(dice), &mut to)
    }
}

struct Lent<'a>(&'a mut dyn Chance);

impl Chance for Lent<'_> {
    fn below(&mut self, label: &'static str, n: u32) -> u32 {
        self.0.below(label, n)
    }
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn choose(&self, at: &Position, chance: &mut impl Chance, trace: &mut impl Trace) -> Decision {
        S::choose_erased(self, at, chance, trace)
    }
}

impl Strategy for Search {
    fn choose(&self, position: &Position, _: &mut impl Chance, trace: &mut impl Trace) -> Decision {
        Self::decide(position, &mut Budget::new(self.budget), trace)
    }
}

impl Strategy for Policy {
    fn choose(&self, position: &Position, _: &mut impl Chance, trace: &mut impl Trace) -> Decision {
        self.decide(position, trace)
    }
}

/// The built-in players: the three policies, and the baselines that they are measured against.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Default,
)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Contender {
    /// [`Policy::Spec`].
    Spec,
    /// [`Policy::Tuned`].
    #[default]
    Tuned,
    /// [`Policy::Search`].
    Search,
    /// The AI that the post criticises. It evolves if it can, or else plays its weakest
    /// affordable card, and never discards.
    Current,
    /// Any legal action on at most one card, each as likely.
    Random,
    /// It evolves if it can, or else plays its strongest affordable card. From a full hand it
    /// discards the weakest card that evolves nothing on its board.
    Greedy,
    /// It plays its strongest affordable sergeant, captain or evolution. From a full hand it
    /// discards the weakest card.
    Strong,
    /// [`Policy::Spec`], but it hits spacebar where it would discard.
    SpecNoDiscard,
}

impl Strategy for Contender {
    fn choose(
        &self,
        position: &Position,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Decision {
        let scan = &Scan::new(position, None);
        match self {
            Self::Spec => spec::decide(scan, trace),
            Self::Tuned => Policy::Tuned.run(scan, trace),
            Self::Search => Policy::Search.run(scan, trace),
            Self::Current => baselines::current(scan, chance),
            Self::Random => baselines::random(position, chance),
            Self::Greedy => baselines::greedy(scan, chance),
            Self::Strong => baselines::strong(scan, chance),
            Self::SpecNoDiscard => match spec::decide(scan, trace) {
                decision if decision.action.kind() == ActionKind::Discard => {
                    Decision::new(Action::Spacebar, Routine::Other, "it never discards")
                }
                decision => decision,
            },
        }
    }
}
