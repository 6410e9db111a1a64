//! One player of a position, and the checks on their cards.

use super::Phase;
use crate::rules::game::{Pool, Seat, State, Unit};
use crate::rules::setup::LETHAL_POISON;
use crate::rules::{
    Card, CardKind, Creature, Keyword, Land, Set, SetupError, SetupErrorKind, Whose, check_list,
};

const MAX_LIFE: i32 = 1_000_000;
const MAX_HIDDEN_CARDS: u32 = 1000;

/// A permanent: its card, and what has happened to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Permanent {
    /// Its card.
    pub card: Card,
    /// Whether it is tapped.
    pub tapped: bool,
    /// Whether it came under its player's control this turn.
    pub summoning_sick: bool,
    /// The damage marked on it.
    pub damage: u32,
    /// The power and toughness that it has gained until end of turn.
    pub boost: [i32; 2],
    /// The keywords that it has gained until end of turn.
    pub granted: Set<Keyword>,
    /// All creatures able to block it this turn must.
    pub lured: bool,
    /// Whether it is attacking. Then it counts as tapped unless it has vigilance.
    pub attacking: bool,
    /// The attacker that it blocks, by its index among the other player's creatures.
    pub blocking: Option<usize>,
    /// Its +1/+1 counters, or its -1/-1 counters as a negative number.
    pub counters: i32,
    /// For an Aura or an Equipment: whose creature it is on, and the index of that creature.
    pub attached_to: Option<(Whose, usize)>,
}

impl From<Creature> for Permanent {
    /// A creature whose card costs nothing, in the state that the creature itself gives.
    fn from(creature: Creature) -> Self {
        Card::from(creature).into()
    }
}

impl From<Card> for Permanent {
    /// A card to which nothing has happened, apart from the damage, tapping and summoning sickness
    /// that its creature states.
    fn from(card: Card) -> Self {
        let (tapped, summoning_sick, damage) = match &card.kind {
            CardKind::Creature(creature) => {
                (creature.tapped, creature.summoning_sick, creature.damage)
            }
            _ => Default::default(),
        };
        let granted = Set::default();
        Self {
            card,
            tapped,
            summoning_sick,
            damage,
            boost: [0; 2],
            granted,
            lured: false,
            attacking: false,
            blocking: None,
            counters: 0,
            attached_to: None,
        }
    }
}

/// One player in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Side {
    /// Life, at least 1.
    pub life: i32,
    /// Poison counters, 0 to 9.
    pub poison: u32,
    /// The untapped lands.
    pub lands: Vec<Land>,
    /// The tapped lands.
    pub tapped_lands: Vec<Land>,
    /// The creatures, one entry for each.
    pub creatures: Vec<Permanent>,
    /// The permanents that are neither creatures nor basic lands.
    pub permanents: Vec<Permanent>,
    /// The cards in hand. The opponent's must be left empty.
    pub hand: Vec<Card>,
    /// How many further cards are in hand.
    pub unknown_cards: u32,
    /// The graveyard. It matters only to cards that return others from it.
    pub graveyard: Vec<Card>,
    /// How many cards are in the library.
    pub library: u32,
}

impl Side {
    /// A player with this life and these creatures, no lands or hand, and 30 cards in the library.
    pub fn new(life: i32, creatures: impl IntoIterator<Item = impl Into<Permanent>>) -> Self {
        Self { life, creatures: creatures.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl Default for Side {
    fn default() -> Self {
        Self {
            life: 20,
            poison: 0,
            lands: Vec::new(),
            tapped_lands: Vec::new(),
            creatures: Vec::new(),
            permanents: Vec::new(),
            hand: Vec::new(),
            unknown_cards: 0,
            graveyard: Vec::new(),
            library: 30,
        }
    }
}

impl Side {
    pub(crate) const MAX_LANDS: usize = 40;
    pub(crate) const MAX_CREATURES: usize = 40;
    pub(crate) const MAX_HAND: usize = 20;
    pub(crate) const MAX_GRAVEYARD: usize = 250;

    pub(super) fn check(&self, seat: Seat, phase: Phase) -> Result<(), SetupError> {
        SetupError::unless_in_range("life", self.life, 1..=MAX_LIFE)?;
        SetupError::unless_in_range("poison", self.poison, 0..=LETHAL_POISON as u32 - 1)?;
        SetupError::unless_in_range("unknown_cards", self.unknown_cards, 0..=MAX_HIDDEN_CARDS)?;
        SetupError::unless_in_range("library", self.library, 0..=MAX_HIDDEN_CARDS)?;
        let lands = self.lands.len() + self.tapped_lands.len();
        SetupError::unless_of_length("lands", lands, 0..=Self::MAX_LANDS)?;
        check_list("hand", &self.hand, 0..=Self::MAX_HAND, Card::check)?;
        check_list("graveyard", &self.graveyard, 0..=Self::MAX_GRAVEYARD, Card::check)?;
        check_list("permanents", &self.permanents, 0..=Self::MAX_CREATURES, |permanent| {
            let is_one = permanent.card.kind == CardKind::Permanent
                || permanent.card.kind == CardKind::Unplayable;
            if is_one {
                permanent.card.check()
            } else {
                Err(SetupError::at("", SetupErrorKind::NotAPermanent(permanent.card.name.clone())))
            }
        })?;
        let check = |permanent: &Permanent| permanent.check(seat, phase);
        check_list("creatures", &self.creatures, 0..=Self::MAX_CREATURES, check)
    }

    pub(super) fn seat(&self, pool: &mut Pool, state: &mut State, seat: Seat) {
        let side = &mut state[seat];
        (side.life, side.poison) = (self.life, self.poison as i32);
        (side.unknown, side.library) = (self.unknown_cards, self.library);
        side.untapped = self.lands.iter().copied().collect();
        side.lands = self.lands.iter().chain(&self.tapped_lands).copied().collect();
        side.hand = self.hand.iter().map(|card| pool.add(card)).collect();
        side.graveyard = self.graveyard.iter().map(|card| pool.add(card)).collect();
        for permanent in self.creatures.iter().chain(&self.permanents) {
            let Permanent {
                tapped,
                summoning_sick,
                damage,
                boost,
                granted,
                lured,
                attacking,
                counters,
                ..
            } = *permanent;
            let id = pool.add(&permanent.card);
            let damage = damage as i32;
            let mut unit = Unit {
                boost,
                granted: if lured { granted | Keyword::Lure } else { granted },
                counters,
                damage,
                tapped,
                summoning_sick,
                attacking,
                ..Unit::new(pool, id)
            };
            unit.tapped |= attacking && !(unit.keywords | granted).contains(Keyword::Vigilance);
            side.add_unit(pool, unit);
        }
    }

    /// Once both sides are seated, puts Auras and Equipment on their creatures.
    pub(super) fn attach(&self, state: &mut State, seat: Seat) {
        for (index, permanent) in self.permanents.iter().enumerate() {
            let host = permanent.attached_to.and_then(|(whose, at)| {
                state[if whose == Whose::Opponents { seat.other() } else { seat }].creatures.get(at)
            });
            let host = host.map(|unit| unit.id);
            state[seat].others.get_mut(index).into_iter().for_each(|unit| unit.host = host);
        }
    }
}

impl Permanent {
    fn check(&self, seat: Seat, phase: Phase) -> Result<(), SetupError> {
        self.card.check()?;
        let CardKind::Creature(Creature { toughness, .. }) = self.card.kind else {
            return Err(SetupError::at("", SetupErrorKind::NotACreature(self.card.name.clone())));
        };
        let ([more_power, more_toughness], most) = (self.boost, Card::MAX_FIGURE);
        SetupError::unless_in_range("boost[0]", more_power, -most..=most)?;
        SetupError::unless_in_range(
            "boost[1]",
            more_toughness,
            (1 - toughness - self.counters.clamp(-most, most)).min(0)..=most,
        )?;
        SetupError::unless_in_range("counters", self.counters, -most..=most)?;
        SetupError::unless_in_range("damage", self.damage, 0..=3 * most as u32)?;
        let may_attack = seat == Seat::Active
            && matches!(phase, Phase::Blocked | Phase::Attacked | Phase::Blocking);
        if self.attacking && !may_attack {
            Err(SetupError::at("attacking", SetupErrorKind::CannotBeAttacking))
        } else if self.blocking.is_some()
            && !matches!((seat, phase), (Seat::Defending, Phase::Blocked | Phase::Blocking))
        {
            Err(SetupError::at("blocking", SetupErrorKind::CannotBeBlocking))
        } else {
            Ok(())
        }
    }
}
