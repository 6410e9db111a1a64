//! The verbs `block` and `attack`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiebreak_support::show::Why;

use super::picture::Picture;
use super::{headline, proof, warnings};
use crate::cards::Ignored;
use crate::round::{Planner, RoundDecision};
use crate::{
    AttackedPermanent, AttackerId, Block, BlockerId, BoardFile, Budget, Combat, Decision,
    Explanation, FightReport, Method, Outcome, Play, ReadError, Score, Setup, Solver,
    TriggerReport,
};

/// What playing out the answer may spend when the search was cut short.
const RESOLVING_ALLOWANCE: u64 = 10_000_000;

/// The options of [`block`] and [`attack`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CombatRequest {
    /// How to search.
    pub method: Method,
    /// Add the reasons.
    pub explain: bool,
}

/// A play, how good it is known to be, and what it leads to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CombatAnswer {
    /// The play's score, for the attacker.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// Whether the defender is proved to lose the game.
    pub lethal: bool,
    /// See [`Decision::bound`]. A `round` has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Score>,
    /// For [`attack`], the creatures sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attackers: Option<Vec<AttackerId>>,
    /// Those of them that attack a planeswalker or a battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacked_permanents: Option<Vec<AttackedPermanent>>,
    /// The attackers that are blocked.
    pub blocks: Vec<Blocked>,
    /// The state afterwards.
    pub outcome: Outcome,
    /// One fight for each attacker.
    pub fights: Vec<FightReport>,
    /// The targets and modes that were chosen for triggers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<TriggerReport>,
    /// Under the objective `round`, the second combat if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counter_attack: Option<Option<CounterAttack>>,
    /// With a card file, the rules text that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignored: Option<Vec<Ignored>>,
    /// With a card file, whether nothing was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    setup: Arc<Setup>,
}

/// An attacker and its blockers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blocked {
    /// The attacker.
    pub attacker: AttackerId,
    /// Its blockers.
    pub blockers: Vec<BlockerId>,
}

impl Blocked {
    /// `blocks` has those of one attacker side by side.
    pub(super) fn gather(blocks: &[Block]) -> Vec<Self> {
        let gangs = blocks.chunk_by(|a, b| a.attacker == b.attacker);
        gangs
            .map(|gang| Self {
                attacker: gang[0].attacker,
                blockers: gang.iter().map(|block| block.blocker).collect(),
            })
            .collect()
    }

    fn of(fights: &[FightReport]) -> Vec<Self> {
        let blocked = fights.iter().filter(|fight| !fight.blockers.is_empty());
        blocked
            .map(|fight| Self { attacker: fight.attacker, blockers: fight.blockers.clone() })
            .collect()
    }
}

/// The second combat of a round. The players have changed parts, and their creatures keep their
/// positions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CounterAttack {
    /// Its score, for the player who now attacks.
    pub score: Score,
    /// The creatures sent.
    pub attackers: Vec<AttackerId>,
    /// Those that are blocked.
    pub blocks: Vec<Blocked>,
    /// The state afterwards.
    pub outcome: Outcome,
    /// One fight for each attacker.
    pub fights: Vec<FightReport>,
}

impl From<Combat> for CounterAttack {
    fn from(Combat { score, outcome, fights, .. }: Combat) -> Self {
        let attackers = fights.iter().map(|fight| fight.attacker).collect();
        Self { score, attackers, blocks: Blocked::of(&fights), outcome, fights }
    }
}

/// The defender's best block. The usual budget is [`Solver::DEFAULT_BUDGET`].
///
/// ```
/// use mtg_combat::cards::Cards;
/// use mtg_combat::{BoardFile, Budget, Solver, api};
///
/// let board = BoardFile::from_words(&["6/4", "vs", "2/2", "2/2"], None, &Cards::new())?;
/// let answer = api::block(&board, &Default::default(), &mut Budget::new(Solver::DEFAULT_BUDGET))?;
/// assert!(answer.to_string().starts_with("Block with 2 creatures"));
/// # Ok::<(), mtg_combat::ReadError>(())
/// ```
///
/// # Errors
///
/// Fails on a method that does not know the board's objective.
pub fn block(
    file: &BoardFile,
    request: &CombatRequest,
    budget: &mut Budget<'_>,
) -> Result<CombatAnswer, ReadError> {
    block_with(&mut Solver::new(), file, request, budget)
}

/// [`block`] with the buffers of a solver that is kept between boards. It takes on the request's
/// method.
///
/// # Errors
///
/// Fails as [`block`] does.
pub fn block_with(
    solver: &mut Solver,
    file: &BoardFile,
    request: &CombatRequest,
    budget: &mut Budget<'_>,
) -> Result<CombatAnswer, ReadError> {
    decide(solver, file, request, false, budget)
}

/// The best attack, with a best block against it.
///
/// ```
/// use mtg_combat::{Board, Budget, api};
///
/// let board = Board::from_json(r#"{"attacker": {"creatures": ["3/3"]}, "defender": {"life": 3}}"#)?;
/// assert!(api::attack(&board.into(), &Default::default(), &mut Budget::unlimited())?.lethal);
/// # Ok::<(), mtg_combat::ReadError>(())
/// ```
///
/// # Errors
///
/// Fails as [`block`] does.
pub fn attack(
    file: &BoardFile,
    request: &CombatRequest,
    budget: &mut Budget<'_>,
) -> Result<CombatAnswer, ReadError> {
    attack_with(&mut Solver::new(), file, request, budget)
}

/// [`attack`] with a solver that is kept, as for [`block_with`].
///
/// # Errors
///
/// Fails as [`block`] does.
pub fn attack_with(
    solver: &mut Solver,
    file: &BoardFile,
    request: &CombatRequest,
    budget: &mut Budget<'_>,
) -> Result<CombatAnswer, ReadError> {
    decide(solver, file, request, true, budget)
}

fn decide(
    solver: &mut Solver,
    file: &BoardFile,
    request: &CombatRequest,
    attacks: bool,
    budget: &mut Budget<'_>,
) -> Result<CombatAnswer, ReadError> {
    let mut explanation = request.explain.then(Explanation::new);
    let answer = |play: &Play, combat: Combat| CombatAnswer {
        score: combat.score,
        exact: false,
        lethal: false,
        bound: None,
        attackers: attacks.then(|| play.attackers().to_vec()),
        attacked_permanents: (attacks && !file.board.setup().defender.permanents.is_empty())
            .then(|| play.attacked_permanents().to_vec()),
        triggers: combat.triggers,
        complete: file.warnings().map(<[_]>::is_empty),
        blocks: Blocked::of(&combat.fights),
        outcome: combat.outcome,
        fights: combat.fights,
        counter_attack: None,
        ignored: file.warnings().map(<[_]>::to_vec),
        explanation: None,
        setup: file.board.shared_setup(),
    };
    if let Some(round) = &file.round {
        if request.method != Method::Exact {
            return Err(ReadError::at("objective.kind", "`round` needs --method exact"));
        }
        let search = if attacks { Planner::attack } else { Planner::block };
        let RoundDecision { play, score, exact, combat, counter_attack } =
            search(&mut Planner::new(), round, budget, &mut explanation);
        let counter_attack = Some(counter_attack.map(CounterAttack::from));
        return Ok(CombatAnswer {
            score,
            exact,
            lethal: exact && combat.score.is_lethal(),
            counter_attack,
            explanation,
            ..answer(&play, combat)
        });
    }
    solver.method = request.method;
    let search = if attacks { Solver::attack } else { Solver::block };
    let Decision { play, score, exact, bound } =
        search(solver, &file.board, budget, &mut explanation);
    let allowance = if exact { Solver::DEFAULT_BUDGET } else { RESOLVING_ALLOWANCE };
    let combat = file.board.resolve(&play, &mut Budget::new(allowance)).map_err(ReadError::new)?;
    // The score must be the outcome's, even if the damage could not be assigned at its best.
    let exact = exact && combat.score == score;
    let lethal = exact && score.is_lethal();
    Ok(CombatAnswer { exact, lethal, bound: Some(bound), explanation, ..answer(&play, combat) })
}

impl CombatAnswer {
    /// The first line of its text.
    pub fn verdict(&self) -> String {
        let (kind, creatures) = match &self.attackers {
            None => ("Block", self.blocks.iter().map(|gang| gang.blockers.len()).sum()),
            Some(attackers) => ("Attack", attackers.len()),
        };
        let result = match self.score {
            Score::LETHAL if self.lethal => "the defender loses the game".to_string(),
            Score::LETHAL => "no block that survives was found".to_string(),
            Score::LOST if self.outcome.attacker_life <= 0 || self.counter_attack.is_none() => {
                "the attacker loses the game".to_string()
            }
            Score::LOST => "the attacker loses to the counter-attack".to_string(),
            score => format!("score {score} for the attacker"),
        };
        let proof = proof(self.exact, self.ignored.as_deref().unwrap_or_default());
        let bound = self
            .bound
            .filter(|_| !self.exact)
            .map(|bound| format!("; the bound is {bound}"))
            .unwrap_or_default();
        let plural = if creatures == 1 { "" } else { "s" };
        format!("{kind} with {creatures} creature{plural}: {result} ({proof}{bound})")
    }
}

impl fmt::Display for CombatAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        headline(f, self.verdict())?;
        let first = Picture {
            setup: &self.setup,
            fights: &self.fights,
            outcome: &self.outcome,
            triggers: &self.triggers,
            earlier: None,
        };
        first.fmt(f)?;
        match &self.counter_attack {
            Some(Some(CounterAttack { fights, outcome, .. })) => {
                headline(f, "The defender attacks back:")?;
                Picture { fights, outcome, triggers: &[], earlier: Some(&self.outcome), ..first }
                    .fmt(f)?;
            }
            Some(None) if !self.score.is_lethal() => {
                writeln!(f, "The defender does not attack back")?;
            }
            _ => {}
        }
        warnings(f, self.ignored.as_deref().unwrap_or_default())?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
