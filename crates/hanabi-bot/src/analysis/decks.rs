//! Numbered deals for a batch.

use std::ops::Range;

use tiebreak_core::Progress;
use tiebreak_support::batch;

use crate::rules::{Game, Rules, SetupError, SetupErrorKind, SiteShuffle};

/// Where the games of a batch come from. Game `i` depends on the source and `i` alone.
///
/// ```
/// use hanabi_bot::{Decks, Rules, Setup, Spec, Tuned};
///
/// let decks = Decks::site(Rules::new(Setup::new(2))?)?;
/// assert_eq!(decks.site_seed(7).as_deref(), Some("p2v0s7"));
/// let both = decks.compare(&Tuned, &Spec, 1..101)?;
/// assert_eq!(both.first.perfect() - both.only_first, both.second.perfect() - both.only_second);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decks(Origin);

#[derive(Clone, Debug)]
enum Origin {
    Seeded { sorted: Box<Game>, seed: u64 },
    Site { rules: Rules, prefix: String, shuffle: SiteShuffle },
    Given(Vec<Game>),
}

impl Decks {
    /// This crate's deals: game `i` is [`Game::seeded`] with this seed and `i`.
    pub fn seeded(rules: Rules, seed: u64) -> Self {
        Self(Origin::Seeded { sorted: Box::new(Game::sorted(rules)), seed })
    }

    /// The deals of hanab.live: game 7 of the standard game for two is the seed `p2v0s7`.
    ///
    /// # Errors
    ///
    /// Fails for a variant whose id is not known.
    pub fn site(rules: Rules) -> Result<Self, SetupError> {
        let variant = rules.variant();
        let unknown =
            || SetupError::at("variant", SetupErrorKind::VariantWithoutId(variant.to_string()));
        let id = variant.id().ok_or_else(unknown)?;
        let prefix = format!("p{}v{id}s", rules.players());
        Ok(Self(Origin::Site { rules, prefix, shuffle: SiteShuffle::new() }))
    }

    /// The caller's own deals or positions.
    pub fn given(games: Vec<Game>) -> Self {
        Self(Origin::Given(games))
    }

    /// One game; `None` past the end of [`given`](Self::given) ones.
    #[inline(always)]
    pub fn game(&self, index: u64) -> Option<Game> {
        match &self.0 {
            Origin::Seeded { sorted, seed } => Some(sorted.shuffled(*seed, index)),
            Origin::Site { rules, shuffle, .. } => {
                Some(Game::of_site_seed(*rules, &self.site_seed(index)?, shuffle))
            }
            Origin::Given(games) => games.get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// The part of a range whose games exist.
    pub(crate) fn within(&self, games: Range<u64>) -> Range<u64> {
        match &self.0 {
            Origin::Given(given) => games.start..games.end.min(given.len() as u64),
            Origin::Seeded { .. } | Origin::Site { .. } => games,
        }
    }

    /// Tallies the games of a range that exist, unless one fails.
    pub(crate) fn try_tally<T: Default + Send, E: Send>(
        &self,
        games: Range<u64>,
        progress: &mut dyn Progress,
        play: impl Fn(&mut T, u64, &Game) -> Result<(), E> + Send + Sync,
        merge: impl Fn(&mut T, T) + Send + Sync,
    ) -> Result<T, E> {
        let play_index = |tally: &mut T, index| {
            self.game(index).map_or(Ok(()), |game| play(tally, index, &game))
        };
        let mut tally = T::default();
        for part in batch::parts(self.within(games), progress) {
            merge(&mut tally, batch::try_tally(part, T::default, play_index, &merge)?);
        }
        Ok(tally)
    }

    /// The name that the site has for a game, if these are its deals.
    pub fn site_seed(&self, index: u64) -> Option<String> {
        match &self.0 {
            Origin::Site { prefix, .. } => Some(format!("{prefix}{index}")),
            Origin::Seeded { .. } | Origin::Given(_) => None,
        }
    }
}
