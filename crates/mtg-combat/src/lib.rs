#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use analysis::{
    Aim, CardRef, DEFAULT_BUDGET, Decision, Deck, GameResult, Match, MatchResult, Method,
    PLAN_BUDGET, Pile, Plan, Planner, RoundDecision, Solver, Step, Strategy, Strike, Who,
};
#[cfg(feature = "json")]
pub use formats::{BoardFile, Cards, DeckFile, Ignored, PositionFile, ReadError};
pub use policy::{AttackerOrder, Count, Counts, Elimination, Enumeration};
pub use rules::{
    Ability, Amount, Assignment, AttackerId, Block, BlockerId, Board, Card, CardKind, CardType,
    Color, Combat, Creature, Effect, Fault, FightReport, Filter, IllegalPlay, Keyword, Land,
    ManaCost, ManaCostError, Outcome, Permanent, Phase, Play, Player, Position, PositionSetup,
    Price, Round, Score, Set, Setup, SetupError, ShorthandError, Side, Subject, Target, Trigger,
    UnknownWord, Values, Weights, Whose, Word, Zone,
};
pub use tiebreak_core::{Budget, Exhausted, Explanation, Reason, Trace};
