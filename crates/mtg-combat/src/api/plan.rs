//! The verb `plan`.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::{headline, proof, warnings};
use crate::cards::Ignored;
use crate::round::{Plan, Planner, PositionFile, Step};
use crate::{Budget, Explanation, Score};

/// The options of [`plan`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanRequest {
    /// Add the reasons.
    pub explain: bool,
}

/// A plan for the rest of a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanAnswer {
    /// See [`Plan::score`].
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// Whether you are proved to win the game.
    pub lethal: bool,
    /// Both players' steps, in order.
    pub steps: Vec<PlanStep>,
    /// What is not modelled of the cards in play and in hand.
    pub ignored: Vec<Ignored>,
    /// Whether nothing is ignored.
    pub complete: bool,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// A step, and the sentence that says it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanStep {
    /// The step.
    #[serde(flatten)]
    pub step: Step,
    /// The sentence.
    pub text: String,
}

/// Plans the rest of a round. The usual budget is [`Planner::DEFAULT_BUDGET`].
///
/// ```
/// use mtg_combat::round::{Planner, Position};
/// use mtg_combat::{Budget, api};
///
/// let position = Position::from_json(r#"{"you": {"creatures": ["3/3"]}, "opponent": {"life": 3}}"#)?;
/// let budget = &mut Budget::new(Planner::DEFAULT_BUDGET);
/// assert!(api::plan(&position.into(), &Default::default(), budget).lethal);
/// # Ok::<(), mtg_combat::ReadError>(())
/// ```
pub fn plan(file: &PositionFile, request: &PlanRequest, budget: &mut Budget<'_>) -> PlanAnswer {
    let mut explanation = request.explain.then(Explanation::new);
    let Plan { score, exact, steps } =
        Planner::new().plan(&file.position, budget, &mut explanation);
    let told = |step| PlanStep { text: file.position.describe(&step), step };
    let steps = steps.into_iter().map(told).collect();
    PlanAnswer {
        score,
        exact,
        lethal: exact && score.is_lethal(),
        steps,
        ignored: file.ignored.clone(),
        complete: file.ignored.is_empty(),
        explanation,
    }
}

impl PlanAnswer {
    /// The first line of its text.
    pub fn verdict(&self) -> String {
        let result = match self.score {
            Score::LETHAL if self.lethal => "you win the game".to_string(),
            Score::LETHAL => "no defence against it was found".to_string(),
            Score::LOST => "you lose the game against the best play".to_string(),
            score => format!("score {score}"),
        };
        format!("Plan: {result} ({})", proof(self.exact, &self.ignored))
    }
}

impl fmt::Display for PlanAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        headline(f, self.verdict())?;
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "  {number}. {}", Printable(&step.text))?;
        }
        if self.steps.is_empty() {
            writeln!(f, "  Nothing more happens this round")?;
        }
        warnings(f, &self.ignored)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
