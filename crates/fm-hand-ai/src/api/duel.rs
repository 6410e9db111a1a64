//! `duel`, for a batch.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Mean, Progress, Rate, ReadError, Trace};
use tiebreak_support::batch;
use tiebreak_support::names::{self, Printable};
use tiebreak_support::show::Why;

use super::warnings::{self, Warnings};
use crate::analysis::{Comparison, Duel, DuelSetup, Search, Sensible, Strategy, Tally};
use crate::formats::at_json_key;
use crate::rules::{
    Deck, DeckSource, Duelist, Ending, GameData, Mode, Rank, Rules, Rulings, Seat, Terrain, Victory,
};

/// Who plays the player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Player {
    /// [`Sensible`].
    #[default]
    Fast,
    /// [`Search`], the strongest.
    Search,
}

impl Player {
    /// A new player of this kind.
    pub fn build(self) -> Box<dyn Strategy> {
        match self {
            Self::Fast => Box::new(Sensible::default()),
            Self::Search => Box::new(Search::default()),
        }
    }
}

/// The options of [`duel`] and [`log`](super::log).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DuelRequest {
    /// The opponent's name or number, or `all`.
    pub opponent: String,
    /// The seed; equal seeds give equal results.
    pub seed: u64,
    /// How many duels to play against each opponent.
    pub games: u64,
    /// The index of the first, to split a batch over several runs.
    pub first_game: u64,
    /// Who plays the deck.
    pub player: Player,
    /// A second deck, which meets the same opposing decks.
    pub against: Option<Deck>,
    /// Where the duels are fought, which sets their starting terrain.
    pub mode: Mode,
    /// The rule set.
    pub rules: Rules,
    /// The starting terrain, in place of the mode's.
    pub terrain: Option<Terrain>,
    /// The points that the sources leave open.
    pub rulings: Rulings,
    /// Whether to add the reasons.
    pub explain: bool,
}

impl Default for DuelRequest {
    fn default() -> Self {
        let (seed, first_game, player, against, mode, terrain, rulings, explain) =
            Default::default();
        let (opponent, rules) = ("all".into(), Rules::GameCode);
        Self {
            opponent,
            seed,
            games: 1000,
            first_game,
            player,
            against,
            mode,
            rules,
            terrain,
            rulings,
            explain,
        }
    }
}

impl DuelRequest {
    pub(super) fn pair(
        &self,
        duelist: &Duelist,
        deck: &Deck,
        data: &GameData,
    ) -> Result<Duel, ReadError> {
        let mut setup = DuelSetup::new(duelist.clone(), *deck);
        setup.duelist.terrain = self.terrain.unwrap_or(duelist.starting_terrain(self.mode));
        (setup.rules, setup.rulings) = (self.rules, self.rulings);
        Duel::new(setup, &data.cards).map_err(at_json_key)
    }
}

/// The answer of [`duel`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DuelAnswer {
    /// All duels together.
    #[serde(flatten)]
    pub total: Record,
    /// Those against each opponent.
    pub opponents: Vec<Pairing>,
    /// Who played the deck.
    pub player: Player,
    /// What a user should know, such as that the deck is not legal in the unmodified game.
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// The duels against one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// How they went.
    #[serde(flatten)]
    pub record: Record,
    /// The opponent's number.
    pub opponent: u8,
    /// Its name.
    pub name: String,
}

/// How some duels went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// How many there were.
    pub games: u64,
    /// Those that the player won.
    pub player_wins: u64,
    /// Those that the AI won.
    pub ai_wins: u64,
    /// Those in which the game hung.
    pub soft_locks: u64,
    /// The player's share of wins.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// How the player won.
    pub player_wins_by: Victories,
    /// How the AI won.
    pub ai_wins_by: Victories,
    /// How many turns the player began.
    pub turns: Lengths,
    /// The player's wins under each of the ten ranks.
    pub ranks: BTreeMap<Rank, u64>,
    /// The same duels with the second deck, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Record>>,
    /// The first deck's win rate less the second's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

/// A difference of two win rates, taken duel by duel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference, from -1 to 1.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// One side's wins, by kind.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Victories {
    pub life_points: u64,
    pub deck_out: u64,
    pub exodia: u64,
}

/// How long duels took.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The mean.
    pub mean: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// Each length with its number of duels.
    pub counts: Vec<(u8, u64)>,
}

/// How often a deck beats one opponent, or each.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Deck};
///
/// let data = GameData::new(CardTable::sample());
/// let list: Vec<_> = data.cards.iter().take(40).map(|card| card.id).collect();
/// let mut request = api::DuelRequest::default();
/// (request.opponent, request.games) = ("Duel Master K".into(), 20);
/// let answer = api::duel(&data, &Deck::new(&list, &data.cards)?, &request, &mut ())?;
/// assert_eq!(answer.total.player_wins + answer.total.ai_wins, 20);
/// # Ok::<(), fm_hand_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown opponent, or one with no usable deck pool. Under `all`, one that a mod has
/// broken is left out with a warning.
pub fn duel(
    data: &GameData,
    deck: &Deck,
    request: &DuelRequest,
    progress: &mut dyn Progress,
) -> Result<DuelAnswer, ReadError> {
    let duelists = if names::same(&request.opponent, "all") {
        data.roster.duelists()
    } else {
        std::slice::from_ref(data.roster.find(&request.opponent)?)
    };
    let mut warnings = warnings::of_deck(deck, &data.cards);
    warnings
        .extend(request.against.iter().flat_map(|second| warnings::of_deck(second, &data.cards)));
    let mut pairings = Vec::new();
    for duelist in duelists {
        match request.pair(duelist, deck, data) {
            Ok(duel) => {
                let second = request
                    .against
                    .map(|second| request.pair(duelist, &second, data))
                    .transpose()?;
                pairings.push((duelist, duel, second, Comparison::default()));
            }
            Err(error)
                if duelists.iter().all(|one| {
                    one.check(&data.cards).is_err()
                        || duelists.len() > 1 && one.deck == Some(DeckSource::Mirror)
                }) =>
            {
                return Err(error);
            }
            Err(error) => warnings.push(format!("{} is left out: {error}", duelist.name)),
        }
    }
    let (games, player) =
        (request.first_game..request.first_game.saturating_add(request.games), || {
            request.player.build()
        });
    let mut total = Comparison::default();
    for part in batch::parts(games, progress) {
        for (_, duel, second, so_far) in &mut pairings {
            let played = match second {
                Some(second) => duel.compare(second, player, request.seed, part.clone()),
                None => duel
                    .simulate(player, request.seed, part.clone())
                    .map(|first| Comparison { first, ..Comparison::default() }),
            };
            let played = played.map_err(ReadError::new)?;
            so_far.merge(&played);
            total.merge(&played);
        }
    }
    let record = |both| Record::of_both(both, request.against.is_some());
    let opponents = pairings.iter().map(|(duelist, .., both)| Pairing {
        record: record(both),
        opponent: duelist.number,
        name: duelist.name.clone(),
    });
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note(
        "player",
        "your side is played by a built-in player, who sees only what a person sees",
    );
    explanation
        .note("one duel", "--log GAME --explain gives the reasons for each move of one duel");
    Ok(DuelAnswer {
        total: record(&total),
        opponents: opponents.collect(),
        player: request.player,
        warnings,
        explanation,
    })
}

impl Record {
    fn of_both(both: &Comparison, has_second: bool) -> Self {
        let (mean, margin) = (both.difference.value(), both.difference.margin());
        let interval = [mean - margin, mean + margin].map(|end| end.clamp(-1.0, 1.0));
        Self {
            against: has_second.then(|| Box::new(Self::of(&both.second))),
            difference: has_second.then_some(Difference { mean, interval }),
            ..Self::of(&both.first)
        }
    }

    fn of(tally: &Tally) -> Self {
        let [player_wins_by, ai_wins_by] = Seat::ALL.map(|seat| Victories {
            life_points: tally.count(Ending::Won(seat, Victory::LifePoints)),
            deck_out: tally.count(Ending::Won(seat, Victory::DeckOut)),
            exodia: tally.count(Ending::Won(seat, Victory::Exodia)),
        });
        let wins = Rate { hits: tally.wins(Seat::Player), trials: tally.games() };
        let mut turns = Mean::default();
        tally.lengths().for_each(|(length, count)| turns.add(length.into(), count));
        Self {
            games: wins.trials,
            player_wins: wins.hits,
            ai_wins: tally.wins(Seat::Ai),
            soft_locks: tally.count(Ending::SoftLock),
            win_rate: wins.share(),
            interval: wins.interval(),
            player_wins_by,
            ai_wins_by,
            turns: Lengths {
                mean: turns.value(),
                margin: turns.margin(),
                counts: tally.lengths().collect(),
            },
            ranks: Rank::ALL.iter().map(|&rank| (rank, tally.ranked(rank))).collect(),
            against: None,
            difference: None,
        }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
        let (won, lost, turns) = (self.player_wins, self.ai_wins, self.turns.mean);
        let rate = Rate { hits: won, trials: self.games }.to_string();
        writeln!(f, "{:<24}{won:>8}{lost:>8}  {rate:<28}{turns:>5.1}", Printable(title))?;
        let Some((second, Difference { mean, interval })) =
            self.against.as_ref().zip(self.difference.as_ref())
        else {
            return Ok(());
        };
        second.write_row(f, "     second deck")?;
        let [mean, low, high] = [*mean, interval[0], interval[1]].map(|share| 100.0 * share);
        writeln!(f, "{:<42}{mean:+.2} points ({low:+.2} to {high:+.2})", "     first less second")
    }
}

impl Display for Victories {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { life_points, deck_out, exodia } = self;
        write!(f, "{life_points} on life points, {deck_out} by deck-out, {exodia} by Exodia")
    }
}

impl Display for DuelAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:<24}{:>8}{:>8}  {:<28}Turns",
            "Opponent", "Won", "Lost", "Win rate (95% interval)"
        )?;
        for Pairing { record, opponent, name } in &self.opponents {
            record.write_row(f, &format!("{opponent:>2} {name}"))?;
        }
        if self.opponents.len() > 1 {
            self.total.write_row(f, "   All")?;
        }
        let Record { player_wins_by, ai_wins_by, soft_locks, .. } = &self.total;
        writeln!(f, "\nWon: {player_wins_by}.\nLost: {ai_wins_by}.\nSoft locks: {soft_locks}.")?;
        let ranks: Vec<_> = self
            .total
            .ranks
            .iter()
            .filter(|&(_, &count)| count > 0)
            .map(|(rank, count)| format!("{count} {rank}"))
            .collect();
        if !ranks.is_empty() {
            writeln!(f, "Ranks: {}.", ranks.join(", "))?;
        }
        match self.player {
            Player::Fast => writeln!(
                f,
                "Played by the fast player; --player search is stronger, and far slower."
            )?,
            Player::Search => writeln!(f, "Played by the searching player.")?,
        }
        Warnings(&self.warnings).fmt(f)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
