//! The choices that the rules leave to the players, and searches over them.
//!
//! The referee never searches. It plays straight on and asks a [`Script`] at each choice, whose
//! options it lists with the likeliest first. A search plays the same stretch again under each script.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::{LOSS, Ledger, Move, Referee, Seat, State, WIN};

/// The option taken at each choice. Past its end, the first is taken.
pub(crate) type Picks = SmallVec<[u16; 8]>;

/// No budget would get through more outcomes of one move than this.
const MAX_OUTCOMES: usize = 20_000;
/// Searches over choices recurse, and stop this deep.
const MAX_CHOICES: usize = 400;

/// The choices of one run of the referee.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub picks: Picks,
    /// Who made each choice so far, and among how many options.
    asked: SmallVec<[(Seat, u16); 8]>,
    /// Targets that make no sense, or that only differ by which twin they are, are offered too.
    pub is_thorough: bool,
    /// The move could not be made.
    pub is_void: bool,
    /// Some list of options, or some loop of triggers, was cut short.
    pub is_partial: bool,
    /// In budget units.
    pub work: u64,
}

impl Script {
    pub fn following(picks: &[u16]) -> Self {
        Self { picks: picks.into(), ..Self::default() }
    }

    pub fn choose(&mut self, seat: Seat, options: usize) -> usize {
        if options <= 1 { 0 } else { self.choose_targets(seat, options) }
    }

    /// A choice that takes a pick even if it has one option, since a thorough script may have more.
    pub fn choose_targets(&mut self, seat: Seat, options: usize) -> usize {
        if options == 0 || self.asked.len() >= MAX_CHOICES {
            self.is_partial |= options > 1;
            return 0;
        } else if self.asked.len() == self.picks.len() {
            self.picks.push(0);
        }
        self.asked.push((seat, options.min(u16::MAX.into()) as u16));
        usize::from(self.picks[self.asked.len() - 1]).min(options - 1)
    }

    /// Whether the other player has had a choice.
    pub fn has_rival_choice(&self, seat: Seat) -> bool {
        self.asked.iter().any(|&(chooser, options)| chooser != seat && options > 1)
    }

    /// A script that leaves this one at a choice.
    fn branch(&self, depth: usize, pick: u16) -> Self {
        let mut branch =
            Self { is_thorough: self.is_thorough, ..Self::following(&self.picks[..depth]) };
        branch.picks.push(pick);
        branch
    }
}

/// The values that are of interest. A result at or below `alpha` is only an upper bound, and one at
/// or above `beta` only a lower bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub alpha: i64,
    pub beta: i64,
}

impl Window {
    pub const ALL: Self = Self { alpha: LOSS - 1, beta: WIN + 1 };

    pub fn below(beta: i64) -> Self {
        Self { beta, ..Self::ALL }
    }
}

/// Where a move leads, and the choices on the way.
#[derive(Clone, Debug)]
pub(crate) struct Successor {
    pub picks: Picks,
    pub state: State,
}

/// Weighs the state at the end of a stretch.
pub(crate) type Appraisal<'a> =
    dyn FnMut(&State, Window, &mut Budget<'_>) -> Result<i64, Exhausted> + 'a;

/// One move from one state, to be played under many scripts.
pub(crate) struct Stretch<'a> {
    ledger: &'a Ledger<'a>,
    start: &'a State,
    next: &'a Move,
}

impl<'a> Stretch<'a> {
    pub fn new(ledger: &'a Ledger<'a>, start: &'a State, next: &'a Move) -> Self {
        Self { ledger, start, next }
    }

    /// The states that `seat` can bring about, and whether they are all of them.
    pub fn all(
        &self,
        seat: Seat,
        is_thorough: bool,
        budget: &mut Budget<'_>,
    ) -> (Vec<Successor>, bool) {
        let mut found = Vec::new();
        let status =
            self.successors(seat, Script { is_thorough, ..Script::default() }, &mut found, budget);
        (found, status.is_ok())
    }

    pub fn run(&self, script: &mut Script) -> State {
        let mut state = self.start.clone();
        Referee::new(self.ledger.pool, &mut state, script).make(self.next);
        script.work += state.cost();
        state
    }

    /// The value for the active player when both choose at their best, by alpha-beta search. The
    /// choices that `script` has are fixed.
    pub fn minimax(
        &self,
        mut script: Script,
        window: Window,
        appraise: &mut Appraisal<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<(i64, Picks), Exhausted> {
        let fixed = script.picks.len();
        let state = self.run(&mut script);
        budget.spend(script.work)?;
        if script.is_partial {
            return Err(Exhausted);
        }
        let mut best = (appraise(&state, window, budget)?, script.picks.clone());
        for (depth, &(seat, options)) in script.asked.iter().enumerate().skip(fixed).rev() {
            for pick in 1..options {
                let narrowed = match seat {
                    Seat::Active => Window { alpha: window.alpha.max(best.0), ..window },
                    Seat::Defending => Window { beta: window.beta.min(best.0), ..window },
                };
                if narrowed.alpha >= narrowed.beta.min(WIN) || narrowed.beta <= LOSS {
                    break;
                }
                let other = self.minimax(script.branch(depth, pick), narrowed, appraise, budget)?;
                if if seat == Seat::Active { other.0 > best.0 } else { other.0 < best.0 } {
                    best = other;
                }
            }
        }
        Ok(best)
    }

    /// [`minimax`](Self::minimax) on the balance at the end of the stretch.
    pub fn best(
        &self,
        script: Script,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<(i64, Picks), Exhausted> {
        self.minimax(script, window, &mut |state, _, _| Ok(self.ledger.balance(state)), budget)
    }

    /// Adds the different states that `seat` can bring about; on failure, at least the first. The
    /// other player's choices go by the balance at the end of the stretch.
    pub fn successors(
        &self,
        seat: Seat,
        mut script: Script,
        found: &mut Vec<Successor>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let fixed = script.picks.len();
        let mut state = self.run(&mut script);
        let own = script
            .asked
            .iter()
            .position(|&(chooser, options)| chooser != seat && options > 1)
            .unwrap_or(script.asked.len());
        let (mut picks, mut status) =
            (script.picks.clone(), budget.spend(script.work + found.len() as u64));
        if own < script.asked.len() && !script.is_void {
            let from = |picks: &[u16]| Script {
                is_thorough: script.is_thorough,
                ..Script::following(picks)
            };
            status =
                self.best(from(&picks[..own]), Window::ALL, budget).map(|(_, best)| picks = best);
            state = self.run(&mut from(&picks));
        }
        if !script.is_void && found.iter().all(|known| known.state != state) {
            found.push(Successor { picks, state });
        }
        status?;
        for depth in (fixed..own).rev() {
            for pick in 1..script.asked[depth].1 {
                self.successors(seat, script.branch(depth, pick), found, budget)?;
            }
        }
        if script.is_partial || found.len() > MAX_OUTCOMES { Err(Exhausted) } else { Ok(()) }
    }
}
