//! Drawing decks that fit the evidence, as likely as the game would have dealt them.
//!
//! Where a fair share of all deals fit, it deals and rejects. A history of a few turns is too rare
//! for that. Then a local search repairs a deck until it fits, and a Metropolis chain walks among
//! those that do: it redraws or swaps cards, or rolls a turn again, and keeps the change if the
//! replay still fits.

use tiebreak_core::{Chance, Seeded};

use super::prior::Prior;
use super::replay::{Evidence, Guess, Mismatch, Pick, Replay};
use crate::rules::{Board, Briefing, CardTable, DECK_SIZE, Memory, Pile, Veiled};

/// The steps that a chain takes before its first sample, to forget how its deck was repaired.
const BURN_IN: usize = 120;
/// The fresh deals that are tried for a chain's start, and if one fits, for each of its samples.
const DEALS_AT_START: usize = 60;
const DEALS_PER_SAMPLE: usize = 6;
/// The work between two samples, in replayed turns that need no search for combos.
const WORK_PER_SAMPLE: usize = 48;
/// A repair that takes longer than this has probably gone wrong early, and starts over.
const REPAIRS_PER_DEAL: usize = 4000;
/// The repairs that are tried where there is something to fall back on.
pub const QUICK_SEARCH: usize = 1500;

fn pick(random: &mut Seeded, count: usize) -> usize {
    random.below("place", count as u32) as usize
}

impl Evidence {
    /// What the player of a duel has seen.
    pub fn of_duel(cards: &CardTable, briefing: &Briefing, memory: &Memory) -> Option<Self> {
        Some(Self {
            cards: cards.clone(),
            opponent: briefing.opponent,
            rules: briefing.rules,
            prior: Prior::new(&briefing.source, Some(&briefing.deck))?,
            memory: memory.clone(),
            picks: vec![Pick::Observed; memory.sightings.len()],
            owed: Vec::new(),
        })
    }

    fn deal(&self, random: &mut Seeded) -> Guess {
        let mut rolls = [0; DECK_SIZE];
        rolls[..self.picks.len()].fill_with(|| random.next_u32());
        Guess { deck: self.prior.deal(random), rolls }
    }

    /// The first of so many fresh deals that fits, which is an exact sample.
    fn reject(&self, deals: usize, random: &mut Seeded) -> Option<(Guess, Replay)> {
        (0..deals)
            .map(|_| self.deal(random))
            .find_map(|guess| Some((guess, self.replay(&guess).ok()?)))
    }

    /// Roughly what one replay costs. With an empty row and a monster to face, the AI does not search.
    fn work(&self) -> usize {
        let search = 1 + usize::from(self.opponent.hand_size).pow(2) / 40;
        let turns = self.picks.iter().zip(&self.memory.sightings).map(|(pick, turn)| {
            let Board { ai, player, .. } = &turn.board.board;
            let is_quick = !matches!(pick, Pick::Observed | Pick::Unobserved)
                || ai.monsters.is_empty() && !player.monsters.is_empty();
            if is_quick { 1 } else { search }
        });
        2 + turns.sum::<usize>()
    }

    /// A guess that fits, or the furthest step that any got to.
    pub fn witness(&self, repairs: usize, random: &mut Seeded) -> Result<Guess, usize> {
        let mut furthest = 0;
        for _ in 0..repairs.div_ceil(REPAIRS_PER_DEAL) {
            let mut guess = self.deal(random);
            let Err(mut fault) = self.replay(&guess) else { return Ok(guess) };
            for _ in 0..repairs.min(REPAIRS_PER_DEAL) {
                let repaired = self.repair(guess, &fault, random);
                let Err(next) = self.replay(&repaired) else { return Ok(repaired) };
                furthest = furthest.max(fault.progress);
                // Now and then a step back is the only way on.
                if next.progress >= fault.progress || random.percent("step back", 2) {
                    (guess, fault) = (repaired, next);
                }
            }
        }
        Err(furthest)
    }

    fn repair(&self, mut guess: Guess, fault: &Mismatch, random: &mut Seeded) -> Guess {
        let Mismatch { hand, wrong, missing, progress } = fault;
        let blamed = if wrong.is_empty() || random.percent("any card", 15) { hand } else { wrong };
        let place = blamed[pick(random, blamed.len())].into();
        let other = hand[pick(random, hand.len())].into();
        match (*missing, random.below("repair", 10)) {
            // A card that it would have played sooner can only be one that it has just drawn.
            (Some(card), 0..4) => {
                let newest = hand.len() - 1 - pick(random, hand.len().min(3)).saturating_sub(1);
                self.prior.plant(&mut guess.deck, hand[newest].into(), card, random);
            }
            (Some(card), 4..6) => self.prior.plant(&mut guess.deck, place, card, random),
            (Some(card), _) => self.prior.plant(&mut guess.deck, other, card, random),
            (None, 0..5) => self.prior.redraw(&mut guess.deck, place, random),
            (None, 5) => guess.deck.swap(place, other),
            (None, 6 | 7) => guess.deck.swap(place, pick(random, DECK_SIZE)),
            (None, _) => {
                let step = if *progress < self.picks.len() {
                    *progress
                } else {
                    pick(random, self.picks.len())
                };
                guess.rolls[step] = random.next_u32();
            }
        }
        guess
    }
}

/// One Markov chain.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    evidence: &'a Evidence,
    guess: Guess,
    replay: Replay,
    /// Between two samples: the fresh deals to try, and failing those the steps to take.
    pace: (usize, usize),
    pub random: Seeded,
}

impl<'a> Sampler<'a> {
    /// A chain from a deck of its own, or failing that from `spare`, which is known to fit.
    pub fn new(evidence: &'a Evidence, spare: Option<Guess>, mut random: Seeded) -> Option<Self> {
        let steps = (WORK_PER_SAMPLE / evidence.work()).max(1);
        if let Some((guess, replay)) = evidence.reject(DEALS_AT_START, &mut random) {
            return Some(Self {
                evidence,
                guess,
                replay,
                pace: (DEALS_PER_SAMPLE, steps.div_ceil(2)),
                random,
            });
        }
        let guess = evidence.witness(QUICK_SEARCH, &mut random).ok().or(spare)?;
        let replay = evidence.replay(&guess).ok()?;
        let mut sampler = Self { evidence, guess, replay, pace: (0, steps), random };
        sampler.walk(BURN_IN.max(20 * steps));
        Some(sampler)
    }

    /// The AI's hand and deck, and the board with its unseen cards. A larger `stride` takes that
    /// much longer, and gives a sample that has less in common with the last.
    pub fn next(&mut self, stride: usize, board: &Veiled) -> (&Pile, Board) {
        let (deals, steps) = self.pace;
        if let Some(fresh) = self.evidence.reject(stride * deals, &mut self.random) {
            (self.guess, self.replay) = fresh;
        } else {
            self.walk(stride * steps);
            self.renew_untouched();
        }
        (&self.replay.pile, board.unveil(&self.evidence.cards, |turn| self.replay.played[turn]))
    }

    fn walk(&mut self, steps: usize) {
        let Self { evidence, random, .. } = self;
        let turns = evidence.picks.len();
        // This must not depend on the guess, or the proposals would not be symmetric.
        let played: usize = evidence.memory.sightings.iter().map(|turn| turn.played.len()).sum();
        let span = DECK_SIZE.min(played + usize::from(evidence.opponent.hand_size));
        for _ in 0..steps {
            let mut guess = self.guess;
            // Most single changes fit, so a replay is better spent on a few at once.
            for _ in 0..=random.below("changes", 4) {
                let place = pick(random, span);
                match random.below("change", 10) {
                    0 => guess.rolls[pick(random, turns)] = random.next_u32(),
                    1..4 => guess.deck.swap(place, pick(random, DECK_SIZE)),
                    _ => evidence.prior.redraw(&mut guess.deck, place, random),
                }
            }
            if let Ok(replay) = evidence.replay(&guess) {
                (self.guess, self.replay) = (guess, replay);
            }
        }
    }

    /// The cards that have not been in the hand cannot have changed a play, so they need no replay.
    fn renew_untouched(&mut self) {
        let (deck, Replay { pile, reach, .. }) = (&mut self.guess.deck, &mut self.replay);
        (*reach..DECK_SIZE)
            .for_each(|place| self.evidence.prior.redraw(deck, place, &mut self.random));
        self.random.shuffle(&mut deck[*reach..]);
        let start = pile.len() - (DECK_SIZE - *reach);
        pile[start..].copy_from_slice(&deck[*reach..]);
    }
}
