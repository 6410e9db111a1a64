//! `predict`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Mean, Progress, Rate, ReadError, Trace};
use tiebreak_support::batch;
use tiebreak_support::show::Why;

use super::PlayKind;
use super::text::{board, monster, name, names};
use crate::analysis::{Forecast, Prediction, Situation};
use crate::rules::{CardId, Monster};

/// The text lists this many plays, and sums up the rest.
const SHOWN_PLAYS: usize = 15;
/// The chance of a strong monster is given at every multiple of this ATK.
const ATTACK_STEP: usize = 500;

/// The options of [`predict`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PredictRequest {
    /// The seed; equal seeds give equal results.
    pub seed: u64,
    /// How many deals to sample.
    pub games: u64,
    /// The index of the first, to split a batch over several runs.
    pub first_game: u64,
    /// Whether to add the reasons.
    pub explain: bool,
}

impl Default for PredictRequest {
    fn default() -> Self {
        Self { seed: 0, games: 100_000, first_game: 0, explain: false }
    }
}

/// The answer of [`predict`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PredictAnswer {
    /// How many deals it rests on.
    pub samples: u64,
    /// What it takes into account, in words.
    pub conditions: String,
    /// The plays that came up, the likeliest first.
    pub plays: Vec<PredictedPlay>,
    /// The true ATK of the monster played.
    pub attack: Attack,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    situation: Situation,
}

/// One play that the AI may make.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PredictedPlay {
    /// Its kind.
    pub action: PlayKind,
    /// The card that results.
    pub card: Option<CardId>,
    /// That card's name.
    pub name: Option<String>,
    /// Whether a monster comes from combining, and so is face-up.
    pub combined: bool,
    /// Its chance.
    #[serde(flatten)]
    pub share: Share,
}

/// A share of the samples.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// How many they are.
    pub count: u64,
    /// Their share, from 0 to 1.
    pub probability: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// How strong the AI's next monster is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attack {
    /// The mean ATK, where it plays a monster.
    pub mean: f64,
    /// Half the width of the mean's 95% interval.
    pub margin: f64,
    /// The chance of at least each multiple of 500, up to the highest that occurred.
    pub at_least: Vec<AtLeast>,
}

/// The chance of a monster with at least some ATK.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AtLeast {
    /// That ATK.
    pub attack: u16,
    /// The chance.
    #[serde(flatten)]
    pub share: Share,
}

/// The chances of the AI's next play when its hand is hidden.
///
/// # Errors
///
/// Fails when no deal fits what the situation says.
pub fn predict(
    situation: &Situation,
    request: &PredictRequest,
    progress: &mut dyn Progress,
) -> Result<PredictAnswer, ReadError> {
    let mut games = request.first_game..request.first_game.saturating_add(request.games);
    let mut prediction = Prediction::default();
    for part in batch::parts(games.clone(), progress) {
        prediction.merge(&situation.predict(request.seed, part));
    }
    let plays = prediction.plays();
    let Some(&(likeliest, _)) = plays.first() else {
        return Err(ReadError::new("no deck that was dealt could supply its face-down cards"));
    };
    let mut explanation = request.explain.then(Explanation::new);
    let is_typical =
        |&index: &u64| situation.sample(request.seed, index, &mut ()) == Some(likeliest);
    if request.explain
        && let Some(index) = games.find(is_typical)
    {
        explanation.note("sample", format_args!("{index} is the first to give the likeliest play"));
        situation.sample(request.seed, index, &mut explanation);
    }
    let samples = prediction.samples();
    let share = |count| {
        let rate = Rate { hits: count, trials: samples };
        Share { count, probability: rate.share(), interval: rate.interval() }
    };
    let play = |(forecast, count)| {
        let (action, card) = match forecast {
            Forecast::Single(card) | Forecast::Combination(card) => (PlayKind::Play, Some(card)),
            Forecast::Set(card) => (PlayKind::Set, Some(card)),
            Forecast::Activate(card) => (PlayKind::Activate, Some(card)),
            Forecast::SoftLock => (PlayKind::SoftLock, None),
        };
        let name = card.map(|card| situation.cards.label(card).into());
        let combined = matches!(forecast, Forecast::Combination(_));
        PredictedPlay { action, card, name, combined, share: share(count) }
    };
    let at_least = (0..).step_by(ATTACK_STEP).map(|floor| {
        let strong = prediction.attacks().filter(|&(attack, _)| attack >= floor);
        AtLeast { attack: floor, share: share(strong.map(|(_, count)| count).sum()) }
    });
    let at_least = at_least.take_while(|step| step.share.count > 0).collect();
    let mut mean = Mean::default();
    prediction.attacks().for_each(|(attack, count)| mean.add(attack.into(), count));
    Ok(PredictAnswer {
        samples,
        conditions: conditions(situation),
        plays: plays.into_iter().map(play).collect(),
        attack: Attack { mean: mean.value(), margin: mean.margin(), at_least },
        explanation,
        situation: situation.clone(),
    })
}

fn conditions(situation: &Situation) -> String {
    let seen = match &situation.seen[..] {
        [] => "no cards seen".into(),
        seen => format!("a deck that held {}", names(&situation.cards, seen)),
    };
    let unknown = match situation.hidden.len() {
        0 => String::new(),
        count => format!(", {count} unknown face-down card(s) dealt from its deck"),
    };
    format!(
        "the board{unknown}, {seen}, a deck count of {} and the {} rules; not what its \
         earlier choices say about the rest of its hand",
        situation.deck_size, situation.rules
    )
}

impl Display for PredictAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Situation { cards, duelist, board: table, .. }, trials) =
            (&self.situation, self.samples);
        let line = |hits, what: &str| format!("{:>27}  {what}", Rate { hits, trials }.to_string());
        writeln!(f, "{}", board(cards, table, &duelist.name))?;
        writeln!(f, "Its next play, from {trials} deals, with 95% intervals:")?;
        let (shown, rest) = self.plays.split_at(self.plays.len().min(SHOWN_PLAYS));
        for play in shown {
            let summoned = |card| monster(cards, Monster::new(card), table.terrain);
            let what = match (play.action, play.card) {
                (_, None) => "soft lock".into(),
                (PlayKind::Set, Some(card)) => format!("set {}", name(cards, card)),
                (PlayKind::Activate, Some(card)) => format!("activate {}", name(cards, card)),
                (_, Some(card)) if play.combined => format!("combine into {}", summoned(card)),
                (_, Some(card)) => format!("play {}", summoned(card)),
            };
            writeln!(f, "{}", line(play.share.count, &what))?;
        }
        if !rest.is_empty() {
            let count = rest.iter().map(|play| play.share.count).sum();
            writeln!(f, "{}", line(count, &format!("{} others", rest.len())))?;
        }
        let Attack { mean, margin, at_least } = &self.attack;
        if !at_least.is_empty() {
            writeln!(f, "\nThe monster's ATK, equips included, averages {mean:.0} ± {margin:.0}:")?;
        }
        for AtLeast { attack, share } in at_least {
            let what =
                if *attack == 0 { "any monster".into() } else { format!("{attack} or more") };
            writeln!(f, "{}", line(share.count, &what))?;
        }
        writeln!(f, "\nThis conditions on {}.", self.conditions)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
