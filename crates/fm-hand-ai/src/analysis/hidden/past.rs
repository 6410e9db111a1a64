//! The AI's earlier turns, from a history or from the little that is known of them.

use std::cmp::Reverse;

use super::HiddenCard;
use super::replay::{Evidence, Pick};
use crate::policy::Sight;
use crate::rules::{
    Board, CardId, CardTable, Clue, HELD, Links, MAX_DECK_COUNT, Monster, PlayKind, SetupError,
    SetupErrorKind, Sighting, Stance, Veiled, Zone, copies,
};

/// One of the AI's earlier turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PastTurn {
    /// The board when it began, with those of the AI's cards that were known.
    pub board: Board,
    /// The AI's other cards on that board.
    pub hidden: Vec<HiddenCard>,
    /// Where its cards went.
    pub action: PlayKind,
    /// The cards that left its hand, in order; `None` for one that was never seen.
    pub played: Vec<Option<CardId>>,
    /// The zone that they went to, if it is known.
    pub zone: Option<Zone>,
}

impl HiddenCard {
    const fn place(self) -> (PlayKind, Zone) {
        match self {
            Self::Monster { zone, .. } => (PlayKind::Play, zone),
            Self::Spell { zone } => (PlayKind::Set, zone),
        }
    }

    fn fault(self, kind: SetupErrorKind) -> SetupError {
        let row = if matches!(self, Self::Spell { .. }) { "spells" } else { "monsters" };
        SetupError::at(format_args!("board.ai.{row}[{}]", self.place().1.index()), kind)
    }

    /// The error for a question that cannot do with an unseen card.
    pub(crate) fn must_be_known(self) -> SetupError {
        self.fault(SetupErrorKind::Unseen)
    }
}

/// Checks a board, and adds stand-ins for its hidden cards, all linked to turn 0.
pub fn veil(
    mut board: Board,
    hidden: &[HiddenCard],
    cards: &CardTable,
) -> Result<Veiled, SetupError> {
    board.check(cards)?;
    let mut links = Links::default();
    for (index, &card) in hidden.iter().enumerate() {
        let was_taken = match card {
            HiddenCard::Monster { zone, modifier, stance } => {
                links.monsters[zone] = Some(0);
                let stance = stance.unwrap_or(Stance::Attack);
                let monster =
                    Monster { modifier, stance, face_down: true, ..Monster::new(Veiled::STAND_IN) };
                board.ai.monsters[zone].replace(monster).is_some()
            }
            HiddenCard::Spell { zone } => {
                links.spells[zone] = Some(0);
                board.ai.spells[zone].replace(Veiled::STAND_IN).is_some()
            }
        };
        if was_taken {
            return Err(SetupError::at(format_args!("hidden[{index}]"), SetupErrorKind::ZoneTaken));
        }
    }
    Ok(Veiled { board, links })
}

impl Evidence {
    fn push(&mut self, pick: Pick, sighting: Sighting) {
        self.picks.push(pick);
        self.memory.sightings.push(sighting);
    }

    /// Fails unless a deck can hold one more of a card than `seen` has.
    pub(super) fn admit(&self, card: CardId, seen: &mut Vec<CardId>) -> Result<(), SetupErrorKind> {
        let name = self.cards.require(card)?.name.clone();
        seen.push(card);
        match (copies(seen, card), self.prior.most(card)) {
            (found, most) if found <= most => Ok(()),
            (found @ 4.., _) => Err(SetupErrorKind::TooManyCopies { name, found }),
            _ => Err(SetupErrorKind::NeverDealt(name)),
        }
    }

    pub(super) fn add_history(&mut self, history: &[PastTurn]) -> Result<(), SetupError> {
        let gone = history.iter().map(|turn| turn.played.len().max(1)).sum();
        if gone > MAX_DECK_COUNT.into() {
            return Err(SetupError::at("history", SetupErrorKind::DeckedOut(gone)));
        }
        let mut seen = Vec::new();
        for (index, turn) in history.iter().enumerate() {
            self.add_turn(turn, &mut seen)
                .map_err(|error| error.within(format_args!("history[{index}]")))?;
        }
        Ok(())
    }

    fn add_turn(&mut self, turn: &PastTurn, seen: &mut Vec<CardId>) -> Result<(), SetupError> {
        let most = if turn.action == PlayKind::Play { HELD } else { 1 };
        SetupError::unless_of_length("played", turn.played.len(), 1..=most)?;
        for (index, &card) in turn.played.iter().enumerate() {
            let admitted = card.map_or(Ok(()), |card| self.admit(card, seen));
            admitted.map_err(|kind| SetupError::at(format_args!("played[{index}]"), kind))?;
        }
        let board = self.link(turn.board, &turn.hidden)?;
        let (kind, zone, played) = (turn.action, turn.zone, turn.played.iter().copied().collect());
        self.push(Pick::Observed, Sighting { board, kind, played, zone, clue: Clue::default() });
        Ok(())
    }

    /// Finds the turn that played each hidden card of a board.
    pub(super) fn link(
        &mut self,
        board: Board,
        hidden: &[HiddenCard],
    ) -> Result<Veiled, SetupError> {
        let mut veiled = veil(board, hidden, &self.cards)?;
        let mut taken = Vec::new();
        for &card in hidden {
            let (kind, zone) = card.place();
            let likelihood = |(_, turn): &(usize, &mut Sighting)| {
                let own = &turn.board.board.ai;
                let free = if kind == PlayKind::Set {
                    own.spells.first_free()
                } else {
                    own.monsters.first_free()
                };
                (turn.zone.or(free) == Some(zone), turn.played[0].is_none())
            };
            let turns = self.memory.sightings.iter_mut().enumerate().filter(|(index, turn)| {
                turn.kind == kind
                    && turn.played.len() == 1
                    && turn.zone.is_none_or(|to| to == zone)
                    && !taken.contains(index)
            });
            let (index, turn) = turns
                .max_by_key(likelihood)
                .ok_or_else(|| card.fault(SetupErrorKind::Unaccounted))?;
            taken.push(index);
            if let HiddenCard::Monster { stance, .. } = card {
                turn.clue.stance = turn.clue.stance.or(stance);
                veiled.links.monsters[zone] = Some(index as u8);
            } else {
                veiled.links.spells[zone] = Some(index as u8);
            }
        }
        Ok(veiled)
    }

    /// Takes each of so many turns to have begun on this board, unless it is plain that they
    /// cannot have used up the cards seen.
    pub(super) fn repeated(&self, board: Board, turns: usize, seen: &[CardId]) -> Option<Self> {
        let only_summons = Sight::new(&self.cards, &board, &self.opponent).threat().is_some()
            && self.opponent.home_terrain.is_none_or(|home| home == board.terrain);
        let spells = seen.iter().filter(|&&card| !self.cards.is_monster(card)).count();
        let is_large_hand = usize::from(self.opponent.hand_size) > HELD;
        if seen.len() > turns * if only_summons { 1 } else { HELD }
            || only_summons && is_large_hand && spells > 0
        {
            return None;
        }
        let mut evidence = Self { owed: seen.into(), ..self.clone() };
        let board = Veiled { board, links: Links::default() };
        (0..turns).for_each(|_| evidence.push(Pick::Unobserved, Sighting { board, ..lone(None) }));
        Some(evidence)
    }

    /// Makes up so many turns whose boards are not known. The spells and the weakest monsters seen
    /// are taken as set or fused, which says little, and every other turn as a lone monster.
    /// `doubted` more monsters count as fused, for a pool in which they cannot have been the best.
    pub(super) fn reconstruct(
        &mut self,
        turns: usize,
        seen: &[CardId],
        doubted: usize,
        hidden: &[HiddenCard],
    ) {
        let mut seen = seen.to_vec();
        seen.sort_by_key(|&card| {
            (!self.cards.is_monster(card), Reverse(self.cards.base_stats(card).max_stat()))
        });
        let monsters = seen.iter().filter(|&&card| self.cards.is_monster(card)).count();
        let turns = turns.saturating_sub(hidden.len());
        // A combination has two or three cards, so each card too many stands for nearly one.
        let excess = seen.len().saturating_sub(turns);
        let materials = doubted + excess + (3 * excess).div_ceil(4);
        let spent = seen.split_off(monsters.saturating_sub(materials));
        let room = usize::from(MAX_DECK_COUNT) - spent.len() - hidden.len();
        let summons = seen.len().max(turns.saturating_sub(spent.len())).min(room);
        self.owed = seen;

        // The two kinds of turn alternate evenly, and the first is a summon.
        let (mut summoned, mut used) = (0, 0);
        while summoned < summons || used < spent.len() {
            if summoned < summons && summoned * spent.len() <= used * summons {
                self.push(Pick::Strongest, lone(None));
                summoned += 1;
            } else {
                self.push(
                    Pick::Spent,
                    Sighting { kind: PlayKind::Activate, ..lone(Some(spent[used])) },
                );
                used += 1;
            }
        }
        for card in hidden {
            let (kind, zone) = card.place();
            let pick = if kind == PlayKind::Set { Pick::FirstSpell } else { Pick::Strongest };
            self.push(pick, Sighting { kind, zone: Some(zone), ..lone(None) });
        }
    }
}

fn lone(card: Option<CardId>) -> Sighting {
    Sighting { played: [card].into_iter().collect(), ..Sighting::default() }
}
