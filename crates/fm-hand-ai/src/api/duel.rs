//! `duel`, for a batch.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Mean, Progress, Rate, ReadError, Trace};
use tiebreak_support::batch;
use tiebreak_support::names::{self, Printable};
use tiebreak_support::show::Why;

use crate::analysis::{Duel, DuelSetup, Sensible, Tally};
use crate::formats::at_json_key;
use crate::rules::{Deck, Duelist, Ending, GameData, Rules, Rulings, Seat, Terrain, Victory};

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
    /// The rule set.
    pub rules: Rules,
    /// The starting terrain, in place of the opponent's own.
    pub terrain: Option<Terrain>,
    /// The points that the sources leave open.
    pub rulings: Rulings,
    /// Whether to add the reasons.
    pub explain: bool,
}

impl Default for DuelRequest {
    fn default() -> Self {
        let (seed, first_game, terrain, rulings, explain) = Default::default();
        let (opponent, rules) = ("all".into(), Rules::GameCode);
        Self { opponent, seed, games: 1000, first_game, rules, terrain, rulings, explain }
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
        setup.duelist.terrain = self.terrain.unwrap_or(duelist.terrain);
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
/// Fails on an unknown opponent, or one with no usable deck pool.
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
    let duels = duelists.iter().map(|duelist| request.pair(duelist, deck, data));
    let duels = duels.collect::<Result<Vec<_>, _>>()?;
    let (mut total, mut tallies) = (Tally::default(), vec![Tally::default(); duels.len()]);
    let games = request.first_game..request.first_game.saturating_add(request.games);
    for part in batch::parts(games, progress) {
        for (duel, tally) in duels.iter().zip(&mut tallies) {
            let played = duel.simulate(Sensible::default, request.seed, part.clone());
            tally.merge(&played.map_err(ReadError::new)?);
        }
    }
    tallies.iter().for_each(|tally| total.merge(tally));
    let pairing = |(duelist, tally): (&Duelist, _)| Pairing {
        record: Record::of(tally),
        opponent: duelist.number,
        name: duelist.name.clone(),
    };
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note("player", "your side is played by the built-in sensible player");
    explanation
        .note("one duel", "--log GAME --explain gives the reasons for each move of one duel");
    let opponents = duelists.iter().zip(&tallies).map(pairing).collect();
    Ok(DuelAnswer { total: Record::of(&total), opponents, explanation })
}

impl Record {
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
        }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
        let (won, lost, turns) = (self.player_wins, self.ai_wins, self.turns.mean);
        let rate = Rate { hits: won, trials: self.games }.to_string();
        writeln!(f, "{:<24}{won:>8}{lost:>8}  {rate:<28}{turns:>5.1}", Printable(title))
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
        Why(self.explanation.as_ref()).fmt(f)
    }
}
