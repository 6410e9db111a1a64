//! The balance report: what a batch says of each card, and of the game as a whole.

use std::fmt::{self, Display};

use serde::Serialize;
use tiebreak_core::Rate;
use tiebreak_support::names::Printable;

use super::picture;
use crate::analysis::{Balance, CardRecord};
use crate::rules::{Card, CardSet};

/// The standard errors by which a card must stand out. Among dozens, two would be chance.
const CLEAR: f64 = 3.0;
/// How far from one half a card's wins must be to matter to a designer.
const NOTABLE: f64 = 0.05;
/// A card is seldom played below this share of its draws.
const SELDOM: f64 = 0.05;
/// With fewer draws, a card that is played at that rate may well not have been played yet.
const ENOUGH_DRAWS: u64 = 60;
/// A verdict's line names so many cards, and leaves the rest to the table.
const MAX_NAMED: usize = 6;

/// A share with its 95% interval. It displays as `52.1% (49.0 to 55.2)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// From 0 to 1.
    pub share: f64,
    /// Wilson's interval. A deal is played twice, and between equal players the two games are the
    /// same, so two trials count as one.
    pub interval: [f64; 2],
}

impl Share {
    pub(super) fn of(rate: Rate) -> Self {
        let (share, trials) = (rate.share(), rate.trials.div_ceil(2));
        let [low, high] = Rate { hits: (share * trials as f64).round() as u64, trials }.interval();
        Self { share, interval: [low.min(share), high.max(share)] }
    }

    fn unless_empty(rate: Rate) -> Option<Self> {
        (rate.trials > 0).then(|| Self::of(rate))
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [share, low, high] =
            [self.share, self.interval[0], self.interval[1]].map(|x| 100.0 * x);
        write!(f, "{share:.1}% ({low:.1} to {high:.1})")
    }
}

/// What stands out about a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Concern {
    /// Whoever draws it first wins clearly more than half of the games.
    #[strum(to_string = "wins too much")]
    WinsTooMuch,
    /// It was drawn often, and never played.
    #[strum(to_string = "never played")]
    NeverPlayed,
    /// Fewer than one in twenty of the copies drawn were played.
    #[strum(to_string = "seldom played")]
    SeldomPlayed,
    /// Whoever draws it first loses clearly more than half of the games.
    #[strum(to_string = "loses too much")]
    LosesTooMuch,
}

/// The figures of one card, for both players together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardFigures {
    /// Its name.
    pub card: String,
    /// Its printed cost.
    pub cost: u32,
    /// The copies played.
    pub played: u64,
    /// Of the pairs of game and player in which that player played it, the share won.
    pub win_rate_when_played: Option<f64>,
    /// The 95% interval of that share.
    pub interval: Option<[f64; 2]>,
    /// The copies dealt or drawn.
    pub drawn: u64,
    /// How often the player who drew it sooner won: see [`CardRecord::won_when_drawn_first`].
    pub win_rate_when_drawn_first: Option<Share>,
    /// What stands out, if anything.
    pub concern: Option<Concern>,
}

impl CardFigures {
    fn new(card: &Card, record: &CardRecord) -> Self {
        let CardRecord { drawn, played, won_when_played, won_when_drawn_first: trial } = *record;
        let edge = trial.share() - 0.5;
        let is_clear =
            edge.abs() >= NOTABLE && edge.abs() * (2.0 * trial.trials as f64).sqrt() >= CLEAR;
        let is_idle = drawn >= ENOUGH_DRAWS && (played as f64) < SELDOM * drawn as f64;
        let concern = match played {
            0 => is_idle.then_some(Concern::NeverPlayed),
            _ if is_clear && edge > 0.0 => Some(Concern::WinsTooMuch),
            _ if is_idle => Some(Concern::SeldomPlayed),
            _ => is_clear.then_some(Concern::LosesTooMuch),
        };
        let when_played = Share::unless_empty(won_when_played);
        Self {
            card: card.name.clone(),
            cost: card.cost,
            played,
            win_rate_when_played: when_played.map(|won| won.share),
            interval: when_played.map(|won| won.interval),
            drawn,
            win_rate_when_drawn_first: Share::unless_empty(trial),
            concern,
        }
    }

    /// The share of its copies drawn that were played.
    pub fn play_rate(&self) -> f64 {
        Rate { hits: self.played, trials: self.drawn }.share()
    }
}

/// How long games last, in turns of each player.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The median.
    pub median: usize,
    /// Nine games in ten end between these turns.
    pub usual: [usize; 2],
    /// How many games ended in each turn, by its number.
    pub games_by_turn: Vec<u64>,
}

impl Lengths {
    fn new(games_by_turn: Vec<u64>) -> Self {
        let all: u64 = games_by_turn.iter().sum();
        let percentile = |percent: u64| {
            let mut so_far = 0;
            let mut ended = games_by_turn.iter().map(|games| {
                so_far += games;
                so_far
            });
            ended.position(|ended| 100 * ended >= percent * all).unwrap_or(0)
        };
        Self { median: percentile(50), usual: [percentile(5), percentile(95)], games_by_turn }
    }
}

/// What `--per-card` adds to the results of a batch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The cards that win too much, the surest case first.
    pub too_strong: Vec<String>,
    /// The cards with any other concern, the least life, attack and defense for its cost first.
    pub too_weak: Vec<String>,
    /// How long the games were.
    pub lengths: Lengths,
    /// One for each card, in the order of the set.
    pub per_card: Vec<CardFigures>,
}

impl Report {
    pub(super) fn new(cards: &CardSet, balance: Balance) -> Self {
        let records = balance.cards.iter();
        let per_card: Vec<_> = cards
            .cards()
            .iter()
            .zip(records)
            .map(|(card, record)| CardFigures::new(card, record))
            .collect();
        let concerned =
            cards.cards().iter().zip(&per_card).filter(|(_, figures)| figures.concern.is_some());
        let (mut strong, mut weak): (Vec<_>, Vec<_>) =
            concerned.partition(|(_, figures)| figures.concern == Some(Concern::WinsTooMuch));
        let at_least = |figures: &CardFigures| {
            figures.win_rate_when_drawn_first.map_or(0.0, |won| won.interval[0])
        };
        strong.sort_by(|a, b| at_least(b.1).total_cmp(&at_least(a.1)));
        // Cards that lie idle all cost their holder the same, so the games cannot rank them.
        let bargain = |card: &Card| f64::from(card.value().figures) / f64::from(card.cost + 1);
        weak.sort_by(|a, b| bargain(a.0).total_cmp(&bargain(b.0)));
        let [too_strong, too_weak] =
            [strong, weak].map(|list| list.iter().map(|(card, _)| card.name.clone()).collect());
        Self { too_strong, too_weak, lengths: Lengths::new(balance.lengths), per_card }
    }

    /// The cards, those that win most when drawn first on top.
    pub fn ranking(&self) -> Vec<&CardFigures> {
        let won =
            |figures: &CardFigures| figures.win_rate_when_drawn_first.map_or(-1.0, |won| won.share);
        let mut ranking: Vec<_> = self.per_card.iter().collect();
        ranking.sort_by(|a, b| won(b).total_cmp(&won(a)));
        ranking
    }

    fn concerned(&self) -> impl Iterator<Item = (&str, Concern)> {
        self.too_strong.iter().chain(&self.too_weak).filter_map(|name| self.concern_of(name))
    }

    fn concern_of(&self, name: &str) -> Option<(&str, Concern)> {
        let figures = self.per_card.iter().find(|figures| figures.card == name)?;
        Some((&figures.card, figures.concern?))
    }

    /// One sentence with the worst card of each kind.
    pub fn headline(&self) -> String {
        let worst = [&self.too_strong, &self.too_weak].map(|list| self.concern_of(list.first()?));
        let named: Vec<_> = worst
            .iter()
            .flatten()
            .map(|(card, concern)| format!("{} ({concern})", Printable(card)))
            .collect();
        if named.is_empty() {
            return "No card stands out in this many games.".into();
        }
        format!("Look first at {}.", named.join(" and "))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Concern::{LosesTooMuch, NeverPlayed, SeldomPlayed, WinsTooMuch};

        writeln!(f, "{}", self.headline())?;
        for kind in [WinsTooMuch, NeverPlayed, SeldomPlayed, LosesTooMuch] {
            let cards: Vec<_> =
                self.concerned().filter(|one| one.1 == kind).map(|one| one.0).collect();
            let (named, rest) = cards.split_at(cards.len().min(MAX_NAMED));
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            if !named.is_empty() {
                writeln!(f, "  {kind}: {}{more}", Printable(&named.join(", ")))?;
            }
        }
        let headings =
            ["card", "", "cost", "wins when drawn first", "wins when played", "played", "of draws"];
        let or_dash = |share: Option<Share>| share.map_or("-".into(), |share| share.to_string());
        let mut rows = vec![headings.map(String::from)];
        rows.extend(self.ranking().into_iter().map(|figures| {
            let when_played = figures.win_rate_when_played.zip(figures.interval);
            [
                Printable(&figures.card).to_string(),
                figures.concern.map(|concern| concern.to_string()).unwrap_or_default(),
                figures.cost.to_string(),
                or_dash(figures.win_rate_when_drawn_first),
                or_dash(when_played.map(|(share, interval)| Share { share, interval })),
                figures.played.to_string(),
                format!("{:.0}%", 100.0 * figures.play_rate()),
            ]
        }));
        writeln!(f, "\n{}", picture::table(&rows, 2))?;
        writeln!(
            f,
            "The shuffle decides who draws a card first, so 50% there is an average card. Wins when\n\
             played also flatter a card that is played from ahead. Intervals are 95%, and all figures\n\
             hold for these two players."
        )
    }
}
