//! The AI's next play, when its hand is hidden.

use std::ops::Range;

use tiebreak_core::{Seeded, Trace};
use tiebreak_support::batch;

use super::prior::Prior;
use super::replay::{Evidence, Guess};
use super::sampler::QUICK_SEARCH;
use super::{Forecast, PastTurn, Prediction, Sampler, veil};
use crate::rules::{
    Board, CardId, CardTable, Clue, Deck, Duelist, HELD, MAX_DECK_COUNT, Memory, Moment, Play,
    Rules, SetupError, SetupErrorKind, Stance, Veiled, Zone, check_copies,
};

/// Each run of so many samples comes from one Markov chain.
const CHAIN_LENGTH: u64 = 200;
/// The repairs that are tried before a history is given up as impossible.
const THOROUGH_SEARCH: usize = 32_000;

/// A face-down card of the AI's that the player has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HiddenCard {
    /// A card in the monster row.
    Monster {
        /// Its zone.
        zone: Zone,
        /// The sum of the curses on it; mostly 0.
        modifier: i16,
        /// Its position, if it is known. The AI leaves only its best monsters in attack position.
        stance: Option<Stance>,
    },
    /// A card in the spell row.
    Spell {
        /// Its zone.
        zone: Zone,
    },
}

/// The plain data of a [`Situation`]: what a player can know before the AI's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SituationSetup {
    /// The opponent, with its deck pool.
    pub duelist: Duelist,
    /// The board, with those of the AI's cards that are known.
    pub board: Board,
    /// The AI's face-down cards that the player has not seen, in zones that `board` leaves free.
    pub hidden: Vec<HiddenCard>,
    /// Its earlier turns, oldest first. With them, `seen` and `turn` must be `None`.
    pub history: Option<Vec<PastTurn>>,
    /// The cards that are known to have left its deck: materials, not what they fused into. With
    /// `None`, they are its cards on `board` that its deck can hold.
    pub seen: Option<Vec<CardId>>,
    /// The number of the AI's coming turn. With `None`, it is taken to have played a card a turn.
    pub turn: Option<u8>,
    /// The deck count that the AI tests. With `None`, it follows from the turn and the cards gone.
    pub deck_size: Option<u8>,
    /// The player's deck, which only an opponent who copies it needs.
    pub player_deck: Option<Deck>,
    /// Which account of the AI to follow.
    pub rules: Rules,
}

impl SituationSetup {
    /// The opponent's first turn on an empty board, under [`Rules::GameCode`].
    pub fn new(duelist: Duelist) -> Self {
        Self {
            board: Board { terrain: duelist.terrain, ..Board::default() },
            duelist,
            hidden: Vec::new(),
            history: None,
            seen: None,
            turn: None,
            deck_size: None,
            player_deck: None,
            rules: Rules::GameCode,
        }
    }
}

/// A checked position with the AI's hand hidden.
///
/// Its samples are drawn from the duels, dealt from the opponent's pool, in which the AI would have
/// made its earlier plays. Without a history those turns are played out on made-up boards.
///
/// ```
/// use fm_hand_ai::CardTable;
/// use fm_hand_ai::duel::{DeckSource, Forecast, Pool, Roster, Situation, SituationSetup};
///
/// let cards = CardTable::sample();
/// let mut seto = Roster::original().find("Seto 3rd")?.clone();
/// seto.deck = Some(DeckSource::Pool(Pool::new(cards.iter().take(14).map(|card| (card.id, 100)))?));
/// let (likeliest, _) = Situation::new(SituationSetup::new(seto), &cards)?.predict(7, 0..200).plays()[0];
/// assert_eq!(likeliest, Forecast::Single(cards.find("Blue-eyes White Dragon")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Situation {
    pub(crate) setup: SituationSetup,
    pub(crate) evidence: Evidence,
    pub(crate) board: Veiled,
    /// The number of the coming turn.
    pub(crate) turn: u8,
    /// A deck that fits.
    witness: Guess,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Situation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.setup.serialize(serializer)
    }
}

impl Situation {
    /// Checks a situation against a card table.
    ///
    /// # Errors
    ///
    /// Fails on a board or figures that [`Position::new`](crate::Position::new) would refuse, an
    /// opponent with no deck to deal from, a hidden card in a zone that is taken, cards seen that
    /// its deck could not have held, and a history that no deal was found to fit.
    pub fn new(mut setup: SituationSetup, cards: &CardTable) -> Result<Self, SetupError> {
        veil(setup.board, &setup.hidden, cards)?;
        // The order of the list must not change the samples.
        setup.hidden.sort_unstable();
        SetupError::unless_in_range("deck_size", setup.deck_size.unwrap_or(0), 0..=MAX_DECK_COUNT)?;
        let deck = setup.player_deck.as_ref().map(Deck::cards);
        let source = setup.duelist.check(cards)?;
        cards.require_all("player_deck", deck.map_or(&[], |deck| deck))?;
        let no_deck = || {
            SetupError::at("player_deck", SetupErrorKind::NoDeckToCopy(setup.duelist.name.clone()))
        };
        let evidence = Evidence {
            cards: cards.clone(),
            opponent: setup.duelist.opponent,
            rules: setup.rules,
            prior: Prior::new(source, deck).ok_or_else(no_deck)?,
            memory: Memory::default(),
            picks: Vec::new(),
            owed: Vec::new(),
        };
        match (&setup.history, setup.turn, &setup.seen) {
            (None, ..) => Self::from_cards_seen(setup, &evidence),
            (Some(_), None, None) => Self::from_history(&setup, evidence),
            (Some(_), Some(_), _) => {
                Err(SetupError::at("turn", SetupErrorKind::FollowsFromHistory))
            }
            (Some(_), None, Some(_)) => {
                Err(SetupError::at("seen", SetupErrorKind::FollowsFromHistory))
            }
        }
    }

    fn from_history(setup: &SituationSetup, mut evidence: Evidence) -> Result<Self, SetupError> {
        let history = setup.history.as_deref().unwrap_or_default();
        evidence.add_history(history)?;
        let turn = history.len() as u8 + 1;
        Self::search(setup, evidence.clone(), turn, THOROUGH_SEARCH)?.map_err(|step| {
            let name = |card: &Option<CardId>| {
                card.map_or("an unseen card", |card| evidence.cards.label(card))
            };
            let played: Vec<_> = history[step].played.iter().map(name).collect();
            SetupError::at(
                format_args!("history[{step}]"),
                SetupErrorKind::NeverPlayed(played.join(" + ")),
            )
        })
    }

    fn from_cards_seen(mut setup: SituationSetup, evidence: &Evidence) -> Result<Self, SetupError> {
        let (own, mut seen) = (&setup.board.ai, Vec::new());
        if let Some(listed) = &setup.seen {
            evidence.cards.require_all("seen", listed)?;
            check_copies("seen", listed, &evidence.cards)?;
            for (index, &card) in listed.iter().enumerate() {
                evidence
                    .admit(card, &mut seen)
                    .map_err(|kind| SetupError::at(format_args!("seen[{index}]"), kind))?;
            }
        } else {
            for card in own.cards() {
                if evidence.admit(card, &mut seen).is_err() {
                    seen.pop();
                }
            }
        }
        seen.sort_unstable();
        let gone = seen.len() + setup.hidden.len();
        if gone > MAX_DECK_COUNT.into() {
            return Err(SetupError::at("seen", SetupErrorKind::DeckedOut(gone)));
        }
        let turn = setup.turn.unwrap_or(gone as u8 + 1);
        SetupError::unless_in_range("turn", turn, 1..=MAX_DECK_COUNT + 1)?;
        let has_empty_rows =
            own.monsters.is_empty() && own.spells.is_empty() && setup.hidden.is_empty();
        setup.seen = Some(seen.clone());

        let turns = usize::from(turn - 1);
        if has_empty_rows
            && let Some(repeated) = evidence.repeated(setup.board, turns, &seen)
            && let Ok(situation) = Self::search(&setup, repeated, turn, 3 * QUICK_SEARCH)?
        {
            return Ok(situation);
        }
        for doubted in 0..=seen.len() {
            let mut made_up = evidence.clone();
            made_up.reconstruct(turns, &seen, doubted, &setup.hidden);
            if let Ok(situation) = Self::search(&setup, made_up, turn, QUICK_SEARCH)? {
                return Ok(situation);
            }
        }
        Err(SetupError::at(
            "seen",
            SetupErrorKind::NeverPlayed("the cards seen and its face-down ones".into()),
        ))
    }

    /// The situation if a deck fits, and otherwise the step at which none did.
    fn search(
        setup: &SituationSetup,
        mut evidence: Evidence,
        turn: u8,
        repairs: usize,
    ) -> Result<Result<Self, usize>, SetupError> {
        let board = evidence.link(setup.board, &setup.hidden)?;
        evidence.memory.links = board.links;
        let random = &mut Seeded::new(0);
        let mut witness = evidence.witness(repairs, random);
        // A position is only a hint, since Stop Defense can have changed it.
        if witness.is_err()
            && evidence.memory.sightings.iter().any(|turn| turn.clue.stance.is_some())
        {
            evidence.memory.sightings.iter_mut().for_each(|turn| turn.clue = Clue::default());
            witness = evidence.witness(repairs, random);
        }
        Ok(witness.map(|witness| Self { setup: setup.clone(), evidence, board, turn, witness }))
    }

    /// Takes a range of samples, on all cores if the `rayon` feature is on. The result is the same
    /// for any number of threads, and ranges add up.
    pub fn predict(&self, seed: u64, samples: Range<u64>) -> Prediction {
        let run = |prediction: &mut Prediction, chain: u64| {
            let mut sampler = self.sampler(seed, chain);
            for index in (chain * CHAIN_LENGTH..samples.end).take(CHAIN_LENGTH as usize) {
                let (play, attack) = self.next_play(&mut sampler, &mut ());
                if index >= samples.start {
                    prediction.add(
                        play,
                        attack,
                        (!self.evidence.picks.is_empty()).then_some(chain),
                    );
                }
            }
        };
        let chains = samples.start / CHAIN_LENGTH..samples.end.div_ceil(CHAIN_LENGTH);
        batch::tally(chains, Prediction::default, run, |earlier, later| earlier.merge(&later))
    }

    /// The first sample of a range that gives this play, whose reasons the trace gets.
    pub fn explain(
        &self,
        play: Forecast,
        seed: u64,
        samples: Range<u64>,
        trace: &mut impl Trace,
    ) -> Option<u64> {
        let mut sampler = self.sampler(seed, 0);
        (samples.start / CHAIN_LENGTH * CHAIN_LENGTH..samples.end).find(|&index| {
            if index % CHAIN_LENGTH == 0 {
                sampler = self.sampler(seed, index / CHAIN_LENGTH);
            }
            let mut before = sampler.clone();
            let is_found =
                self.next_play(&mut sampler, &mut ()).0 == play && index >= samples.start;
            if is_found {
                trace.note("sample", format_args!("{index} is the first to give this play"));
                self.next_play(&mut before, trace);
            }
            is_found
        })
    }

    /// One sample of the batch with this seed, whose reasons the trace gets. A
    /// single one costs as much as hundreds do in [`predict`](Self::predict).
    pub fn sample(&self, seed: u64, index: u64, trace: &mut impl Trace) -> Forecast {
        let mut sampler = self.sampler(seed, index / CHAIN_LENGTH);
        for _ in 0..index % CHAIN_LENGTH {
            self.next_play(&mut sampler, &mut ());
        }
        self.next_play(&mut sampler, trace).0
    }

    pub(crate) fn sampler(&self, seed: u64, chain: u64) -> Sampler<'_> {
        Sampler::new(&self.evidence, Some(self.witness), Seeded::for_game(seed, chain))
            .expect("the witness fits")
    }

    /// Whether each earlier turn was taken to have begun on the present board.
    #[cfg(feature = "json")]
    pub(crate) fn repeats_board(&self) -> bool {
        self.evidence.picks.contains(&super::replay::Pick::Unobserved)
    }

    /// The play, and the true ATK if it leaves a monster.
    fn next_play(
        &self,
        sampler: &mut Sampler<'_>,
        trace: &mut impl Trace,
    ) -> (Forecast, Option<u16>) {
        let Evidence { ref cards, ref opponent, rules, .. } = self.evidence;
        let mut rolls = Seeded::new(sampler.random.next_u64());
        let (pile, board) = sampler.next(1, &self.board);
        let deck_size = self.setup.deck_size.unwrap_or(rules.deck_count(self.turn, pile.len()));
        let hand = opponent.window(&pile[..pile.len().min(HELD + usize::from(deck_size))]);
        let moment = Moment { cards, opponent, hand, deck_size, board: &board, rules };
        let (play, mut is_alone) = (moment.decide(&mut rolls, trace), true);
        let Some(stack) = moment.combine(play, |_| is_alone = false) else {
            return (Forecast::SoftLock, None);
        };
        let forecast = match play {
            Play::Summon(..) if is_alone => Forecast::Single(stack.card),
            Play::Summon(..) => Forecast::Combination(stack.card),
            Play::Set(..) => Forecast::Set(stack.card),
            Play::Activate(_) | Play::SoftLock => Forecast::Activate(stack.card),
        };
        (forecast, cards.true_stats(stack.monster(), board.terrain).map(|stats| stats.attack))
    }
}
