//! The verb `simulate`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, Mean, Progress, Rate, Trace};
use tiebreak_support::show::Why;

use super::{Error, check_sight, range, text};
use crate::analysis::{Builtin, Comparison, Decks, Tally};
use crate::formats::Replay;
use crate::rules::{Foul, Game, Record};

const BAR_WIDTH: u64 = 40;

/// The options of [`simulate`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimulateRequest {
    /// Who plays. The default is the fast `tuned`.
    pub strategy: Builtin,
    /// A second strategy, to play the same decks.
    pub against: Option<Builtin>,
    /// The index of the first deck.
    pub first_game: u64,
    /// How many decks.
    pub games: u64,
    /// Whether to list each game's score.
    pub list: bool,
    /// Whether to list the games that were not perfect instead, with their links.
    pub lost: bool,
    /// Whether to give the reasons.
    pub explain: bool,
}

impl Default for SimulateRequest {
    fn default() -> Self {
        Self {
            strategy: Builtin::Tuned,
            against: None,
            first_game: 0,
            games: 1000,
            list: false,
            lost: false,
            explain: false,
        }
    }
}

/// The scores of a batch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulateAnswer {
    /// Those of the strategy.
    #[serde(flatten)]
    pub scores: Scores,
    /// Those of the second strategy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Scores>,
    /// The two, game by game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paired: Option<Paired>,
    /// Each game, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<GameResult>>,
    /// Each game that was not perfect, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<Vec<GameResult>>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// One strategy's scores. Intervals and margins are for 95%.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// How many games were played.
    pub games: u64,
    /// How many were perfect.
    pub perfect: u64,
    /// The mean score.
    pub mean_score: f64,
    /// Who played.
    pub strategy: Builtin,
    /// The interval of the share of perfect games.
    pub perfect_interval: [f64; 2],
    /// Half the interval of the mean score.
    pub mean_score_margin: f64,
    /// The games with each score.
    pub histogram: BTreeMap<u8, u64>,
}

/// Two strategies on the same decks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paired {
    /// The games that only the first made perfect.
    pub only_strategy: u64,
    /// The games that only the second made perfect.
    pub only_against: u64,
    /// The first's lead in the share of perfect games.
    pub difference: f64,
    /// Half the 95% interval of that.
    pub margin: f64,
}

/// One game of a batch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// Its index.
    pub game: u64,
    /// Its score.
    pub score: u8,
    /// The second strategy's score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<u8>,
    /// For a lost game, its link if one can hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    #[serde(skip)]
    site_seed: Option<String>,
}

/// Plays many games and counts the scores.
///
/// ```
/// use hanabi_bot::{Decks, Rules, Setup, api};
///
/// let decks = Decks::seeded(Rules::new(Setup::new(3))?, 1);
/// assert!(api::simulate(&decks, &api::SimulateRequest::default(), &mut ())?.scores.perfect > 950);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on a range that holds no deck, or too many to list.
pub fn simulate(
    decks: &Decks,
    request: &SimulateRequest,
    progress: &mut dyn Progress,
) -> Result<SimulateAnswer, Error> {
    let SimulateRequest { strategy, against, first_game, games, list, lost, explain } = *request;
    type Results = (Comparison, Vec<GameResult>);
    let play = |(scores, listed): &mut Results, game, deal: &Game| {
        [strategy]
            .into_iter()
            .chain(against)
            .try_for_each(|strategy| check_sight(strategy, deal))?;
        let end = strategy.final_view(deal)?;
        let rival = against.map(|strategy| strategy.final_view(deal)).transpose()?;
        match &rival {
            Some(rival) => scores.add(&end, rival),
            None => scores.first.add(&end),
        }
        if (list && !lost) || (lost && !end.is_perfect()) {
            let link = if lost { link(strategy, deal)? } else { None };
            let (against, site_seed) = (rival.map(|rival| rival.score()), decks.site_seed(game));
            listed.push(GameResult { game, score: end.score(), against, link, site_seed });
        }
        Ok::<(), Error>(())
    };
    let merge = |(scores, listed): &mut Results, later: Results| {
        scores.merge(&later.0);
        listed.extend(later.1);
    };
    let games = range(decks, first_game, games, list || lost)?;
    let (scores, listed) = decks.try_tally(games, progress, play, merge)?;
    let mut explanation = explain.then(Explanation::new);
    explanation
        .note("intervals", "95%: Wilson's for a share, normal for a mean or a paired difference");
    let (results, lost) = if lost { (None, Some(listed)) } else { (list.then_some(listed), None) };
    Ok(SimulateAnswer {
        scores: Scores::new(strategy, &scores.first),
        against: against.map(|rival| Scores::new(rival, &scores.second)),
        paired: against.map(|_| Paired::new(&scores)),
        results,
        lost,
        explanation,
    })
}

fn link(strategy: Builtin, deal: &Game) -> Result<Option<String>, Foul> {
    let mut record = Record::new(*deal);
    strategy.play_out(&mut record, &mut Budget::unlimited(), false)?;
    Ok(Replay::new(record).ok().and_then(|replay| replay.to_link().ok()))
}

impl Scores {
    fn new(strategy: Builtin, tally: &Tally) -> Self {
        let (games, perfect, mut mean) = (tally.games(), tally.perfect(), Mean::default());
        tally.histogram().for_each(|(score, games)| mean.add(score.into(), games));
        Self {
            games,
            perfect,
            mean_score: mean.value(),
            strategy,
            perfect_interval: Rate { hits: perfect, trials: games }.interval(),
            mean_score_margin: mean.margin(),
            histogram: tally.histogram().collect(),
        }
    }
}

impl Paired {
    fn new(&Comparison { ref first, only_first, only_second, .. }: &Comparison) -> Self {
        let mut lead = Mean::default();
        lead.add(1, only_first);
        lead.add(-1, only_second);
        lead.add(0, first.games() - only_first - only_second);
        Self {
            only_strategy: only_first,
            only_against: only_second,
            difference: lead.value(),
            margin: lead.margin(),
        }
    }
}

impl Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { games, strategy, mean_score: mean, mean_score_margin: margin, .. } = self;
        let (rate, width) = (Rate { hits: self.perfect, trials: games }, games.to_string().len());
        writeln!(
            f,
            "{strategy}, {games} games: {rate} perfect, mean score {mean:.3} ± {margin:.3}"
        )?;
        self.histogram.iter().try_for_each(|(score, count)| {
            let bar = "#".repeat((count * BAR_WIDTH).div_ceil(games) as usize);
            writeln!(f, "  {score:2}  {count:width$}  {bar}")
        })
    }
}

impl Display for SimulateAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scores.fmt(f)?;
        if let (Some(rival), Some(paired)) = (&self.against, &self.paired) {
            let (ours, theirs) = (self.scores.strategy, rival.strategy);
            let Paired { only_strategy, only_against, difference, margin } = paired;
            let [lead, margin] = [difference, margin].map(|share| 100.0 * share);
            writeln!(
                f,
                "\n{rival}\nOnly {ours} was perfect in {only_strategy} games, only {theirs} in \
                 {only_against}: {lead:.3} ± {margin:.3} percentage points for {ours}."
            )?;
        }
        for (row, result) in self.results.iter().chain(&self.lost).flatten().enumerate() {
            let (gap, name) = (
                if row == 0 { "\n" } else { "" },
                text::label(result.game, result.site_seed.as_deref()),
            );
            write!(f, "{gap}{name}: {}", result.score)?;
            result.against.iter().try_for_each(|score| write!(f, " against {score}"))?;
            if self.lost.is_some() {
                write!(
                    f,
                    "  {}",
                    result.link.as_deref().unwrap_or("(no link can hold this game)")
                )?;
            }
            writeln!(f)?;
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}
