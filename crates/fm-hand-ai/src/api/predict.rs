//! `predict`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Mean, Progress, Rate};
use tiebreak_support::batch;
use tiebreak_support::show::Why;

use super::text::{monster, name, names, share, veiled_board};
use crate::analysis::{Forecast, Prediction, Situation, SituationSetup};
use crate::rules::{CardId, Monster, PlayKind};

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
        Self { seed: 0, games: 10_000, first_game: 0, explain: false }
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
    /// Its 95% interval, which allows for samples that share most of their deck.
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
/// ```
/// use fm_hand_ai::duel::{DeckSource, Pool, Situation};
/// use fm_hand_ai::{CardTable, GameData, api};
///
/// // `GameData::load` gives the real pools.
/// let mut data = GameData::new(CardTable::sample());
/// let pool = Pool::new(data.cards.iter().map(|card| (card.id, 16)))?;
/// data.roster.duelists_mut()[35].deck = Some(DeckSource::Pool(pool));
///
/// let text = r#"{"opponent": "Seto 3rd", "player": {"monsters": ["Kuriboh"]},
///     "history": [{"player": {"monsters": ["Kuriboh"]}, "played": ["Zanki"]}]}"#;
/// let mut request = api::PredictRequest::default();
/// request.games = 1000;
/// let answer = api::predict(&Situation::from_json(text, &data)?, &request, &mut ());
/// // It had nothing better than Zanki, and has drawn only one card since.
/// assert!(answer.attack.mean < 1800.0);
/// # Ok::<(), fm_hand_ai::ReadError>(())
/// ```
pub fn predict(
    situation: &Situation,
    request: &PredictRequest,
    progress: &mut dyn Progress,
) -> PredictAnswer {
    let games = request.first_game..request.first_game.saturating_add(request.games);
    let mut prediction = Prediction::default();
    for part in batch::parts(games.clone(), progress) {
        prediction.merge(&situation.predict(request.seed, part));
    }
    let plays = prediction.plays();
    let mut explanation = request.explain.then(Explanation::new);
    if let Some(&(likeliest, _)) = plays.first().filter(|_| request.explain) {
        situation.explain(likeliest, request.seed, games, &mut explanation);
    }
    let (samples, effect) = (prediction.samples(), prediction.design_effect());
    let share = |count| {
        let [hits, trials] = [count, samples].map(|count| (count as f64 / effect).round() as u64);
        let (probability, [low, high]) =
            (Rate { hits: count, trials: samples }.share(), Rate { hits, trials }.interval());
        Share { count, probability, interval: [low.min(probability), high.max(probability)] }
    };
    let play = |(forecast, count)| {
        let (action, card) = match forecast {
            Forecast::Single(card) | Forecast::Combination(card) => (PlayKind::Play, Some(card)),
            Forecast::Set(card) => (PlayKind::Set, Some(card)),
            Forecast::Activate(card) => (PlayKind::Activate, Some(card)),
            Forecast::SoftLock => (PlayKind::SoftLock, None),
        };
        let name = card.map(|card| situation.evidence.cards.label(card).into());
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
    PredictAnswer {
        samples,
        conditions: conditions(situation),
        plays: plays.into_iter().map(play).collect(),
        attack: Attack { mean: mean.value(), margin: mean.margin() * effect.sqrt(), at_least },
        explanation,
        situation: situation.clone(),
    }
}

fn conditions(situation: &Situation) -> String {
    let (SituationSetup { board, hidden, seen, history, deck_size, rules, .. }, turns) =
        (&situation.setup, situation.turn - 1);
    let seen = match seen.as_deref().unwrap_or_default() {
        [] => String::new(),
        seen => format!(", in which it used {}", names(&situation.evidence.cards, seen)),
    };
    let past = match history {
        _ if turns == 0 && seen.is_empty() => "no earlier turn".into(),
        Some(_) => format!("its {turns} earlier play(s) on the boards given"),
        None if situation.repeats_board() => {
            format!("{turns} earlier turn(s) taken to have begun on this board{seen}")
        }
        None => format!("{turns} earlier turn(s) on made-up boards{seen}"),
    };
    let unknown = match hidden.len() {
        0 => String::new(),
        count => format!(" with {count} unseen card(s)"),
    };
    let count = deck_size.map_or_else(String::new, |count| format!(", a deck count of {count}"));
    format!(
        "the board{unknown}, the terrain {}, {past}{count} and the {rules} rules",
        board.terrain
    )
}

impl Display for PredictAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Situation { setup, evidence, board, .. }, trials) = (&self.situation, self.samples);
        let (cards, table) = (&evidence.cards, &setup.board);
        let line =
            |it: &Share, what: &str| format!("{:>27}  {what}", share(it.probability, it.interval));
        writeln!(f, "{}", veiled_board(cards, board, &setup.duelist.name))?;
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
            writeln!(f, "{}", line(&play.share, &what))?;
        }
        if !rest.is_empty() {
            let percent: f64 = rest.iter().map(|play| 100.0 * play.share.probability).sum();
            writeln!(f, "{percent:>26.2}%  {} others", rest.len())?;
        }
        let Attack { mean, margin, at_least } = &self.attack;
        if !at_least.is_empty() {
            writeln!(f, "\nThe monster's ATK, equips included, averages {mean:.0} ± {margin:.0}:")?;
        }
        for AtLeast { attack, share } in at_least {
            let what =
                if *attack == 0 { "any monster".into() } else { format!("{attack} or more") };
            writeln!(f, "{}", line(share, &what))?;
        }
        writeln!(f, "\nThis conditions on {}.", self.conditions)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
