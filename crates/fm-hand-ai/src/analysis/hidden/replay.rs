//! Playing the AI's earlier turns from one deck, to see whether it fits what was seen.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::prior::{DealtDeck, Prior};
use crate::policy::{is_proud, is_wall};
use crate::rules::{
    CardId, CardTable, CardType, Clue, DECK_SIZE, Generator, HELD, Memory, Moment, Opponent, Pile,
    Play, Rules, Sighting, Slot, Stance, battle_attack, copies, known,
};

/// Places in a deck as it was dealt.
pub type Places = ArrayVec<u8, DECK_SIZE>;

/// How the cards that leave the deck at one step are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// By the hand AI, which must make the play of the sighting.
    Observed,
    /// By the hand AI, whatever it plays.
    Unobserved,
    /// The strongest monster in the hand, as nearly every lone monster is.
    Strongest,
    /// The spell that it would set first.
    FirstSpell,
    /// The card of the sighting, which only has to be in the hand.
    Spent,
}

/// All that is known about one deck.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub cards: CardTable,
    pub opponent: Opponent,
    pub rules: Rules,
    pub prior: Prior,
    pub memory: Memory,
    /// One for each sighting.
    pub picks: Vec<Pick>,
    /// Cards that have left the deck, at steps that are not known.
    pub owed: Vec<CardId>,
}

/// A deck as it was dealt, and the seed of the AI's rolls at each step.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub deck: DealtDeck,
    pub rolls: [u32; DECK_SIZE],
}

/// Where a guess that fits has got to.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The hand and deck now.
    pub pile: Pile,
    /// The first card that left at each step.
    pub played: Pile,
    /// No card from this place of the deck on has been in the hand yet.
    pub reach: usize,
}

/// Why a guess does not fit.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The steps that it got through, and then the owed cards.
    pub progress: usize,
    /// The cards that the AI chose from.
    pub hand: Places,
    /// Those that it played, and should not have.
    pub wrong: Places,
    /// A card that it should have had.
    pub missing: Option<CardId>,
}

impl Clue {
    /// Whether an unseen card that has acted as this says can be this one.
    pub(crate) fn admits(&self, card: CardId, cards: &CardTable) -> bool {
        if !cards.is_monster(card) {
            let limit = known::look_up(&known::ATTACK_TRAPS, card);
            return self
                .passed
                .is_none_or(|attack| card != known::FAKE_TRAP && limit < Some(attack));
        }
        let would_attack = |(guard, star, terrain)| {
            let attack = cards.field_stats(card, terrain).attack;
            battle_attack(attack, cards.stars(card)[0], star) > guard && !is_wall(card)
        };
        self.stance.is_none_or(|stance| (stance == Stance::Attack) == is_proud(card))
            && !self.spared.is_some_and(would_attack)
    }
}

impl Evidence {
    pub fn replay(&self, guess: &Guess) -> Result<Replay, Mismatch> {
        let mut replay = Replay { pile: guess.deck.into(), played: Pile::new(), reach: 0 };
        let mut places: Places = (0..DECK_SIZE as u8).collect();
        for (step, (sighting, &pick)) in self.memory.sightings.iter().zip(&self.picks).enumerate() {
            let hand = self.opponent.window(&replay.pile);
            replay.reach = DECK_SIZE - replay.pile.len() + hand.len();
            let play = self.choose(step, &replay, guess.rolls[step]);
            let slots = play.as_ref().map_or(&[][..], Play::slots);
            let fits = play.is_some_and(|play| self.fits(play, pick, sighting, hand));
            if !fits || replay.pile.len() < HELD + slots.len() {
                let wanted: Pile = sighting.played.iter().flatten().copied().collect();
                let is_wanted = |slot: &&Slot| wanted.contains(&hand[slot.index()]);
                let blames_all = slots.iter().all(|slot| is_wanted(&slot));
                let wrong = slots.iter().filter(|slot| blames_all || !is_wanted(slot));
                return Err(Mismatch {
                    progress: step,
                    hand: places[..hand.len()].iter().copied().collect(),
                    wrong: wrong.map(|slot| places[slot.index()]).collect(),
                    missing: wanted
                        .iter()
                        .copied()
                        .find(|&card| copies(hand, card) < copies(&wanted, card)),
                });
            }
            replay.played.push(hand[slots[0].index()]);
            if let Some(play) = play {
                play.take_from(&mut replay.pile);
                play.take_from(&mut places);
            }
        }
        self.settle_debts(guess, &replay, &places).map(|()| replay)
    }

    fn choose(&self, step: usize, so_far: &Replay, roll: u32) -> Option<Play> {
        let Self { ref cards, ref opponent, rules, .. } = *self;
        let (sighting, hand) = (&self.memory.sightings[step], opponent.window(&so_far.pile));
        let held = Slot::enumerate(hand);
        let found = match self.picks[step] {
            Pick::Observed | Pick::Unobserved => {
                let board = &sighting.board.unveil(cards, |turn| so_far.played[turn]);
                let deck_size = rules.deck_count(step as u8 + 1, so_far.pile.len());
                let moment = Moment { cards, opponent, hand, deck_size, board, rules };
                let play = moment.decide(&mut Generator::new(roll), &mut ());
                return (play != Play::SoftLock).then_some(play);
            }
            Pick::Strongest => held
                .filter(|&(_, card)| cards.is_monster(card) || sighting.zone.is_none())
                .min_by_key(|&(_, card)| Reverse(cards.base_stats(card).max_stat())),
            Pick::FirstSpell => {
                held.filter(|&(_, card)| !cards.is_monster(card)).min_by_key(|&(_, card)| {
                    [CardType::Trap, CardType::Equip].map(|kind| cards.kind(card) != kind)
                })
            }
            Pick::Spent => held.into_iter().find(|&(_, card)| sighting.played[0] == Some(card)),
        };
        // Only the slot matters.
        found.map(|(slot, _)| Play::Activate(slot))
    }

    fn fits(&self, play: Play, pick: Pick, sighting: &Sighting, hand: &[CardId]) -> bool {
        let played = play.slots().iter().map(|slot| hand[slot.index()]);
        let is_as_seen = || {
            play.kind() == sighting.kind
                && sighting.zone.is_none_or(|zone| play.zone() == Some(zone))
                && played.len() == sighting.played.len()
                && played
                    .clone()
                    .zip(&sighting.played)
                    .all(|(card, seen)| seen.is_none_or(|seen| seen == card))
        };
        (pick != Pick::Observed || is_as_seen())
            && (sighting.played[0].is_some()
                || sighting.clue.admits(hand[play.slots()[0].index()], &self.cards))
    }

    /// Checks that the owed cards have left, other than at steps that account for their own card.
    fn settle_debts(&self, guess: &Guess, replay: &Replay, left: &Places) -> Result<(), Mismatch> {
        if self.owed.is_empty() {
            return Ok(());
        }
        let mut gone: Places =
            (0..replay.reach as u8).filter(|place| !left.contains(place)).collect();
        let mut pay = |card| {
            let found = gone.iter().position(|&place| guess.deck[usize::from(place)] == card);
            found.map(|index| gone.swap_remove(index)).is_some()
        };
        for (sighting, &card) in self.memory.sightings.iter().zip(&replay.played) {
            if sighting.zone.is_some() || sighting.played[0].is_some() {
                pay(card);
            }
        }
        let unpaid: Pile = self.owed.iter().copied().filter(|&card| !pay(card)).collect();
        let Some(&card) = unpaid.first() else { return Ok(()) };
        let is_held = |&place: &u8| {
            usize::from(place) < replay.reach && guess.deck[usize::from(place)] == card
        };
        Err(Mismatch {
            progress: self.picks.len() + self.owed.len() - unpaid.len(),
            hand: (0..replay.reach as u8).collect(),
            wrong: gone,
            missing: (!left.iter().any(is_held)).then_some(card),
        })
    }
}
