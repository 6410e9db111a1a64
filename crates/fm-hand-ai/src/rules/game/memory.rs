//! What a player who watches closely knows of the AI's turns. No unseen card is kept here.

use arrayvec::ArrayVec;

use crate::rules::known::{self, Effect};
use crate::rules::{
    Action, Board, CardId, CardTable, Field, HELD, Monster, Opponent, Play, PlayKind, Row, Seat,
    Stance, Star, Terrain, Zone,
};

/// For each of the AI's zones with an unseen card, the index of the turn that played it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    pub monsters: Row<u8>,
    pub spells: Row<u8>,
}

/// A board on which each unseen card is replaced by a stand-in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Veiled {
    pub board: Board,
    pub links: Links,
}

impl Veiled {
    /// Any card would do that is no trap.
    pub const STAND_IN: CardId = known::DUSTER;

    pub fn new(mut board: Board, links: Links) -> Self {
        for (zone, _) in links.monsters.iter() {
            let hide = |monster| Monster { card: Self::STAND_IN, star: None, ..monster };
            board.ai.monsters[zone] = board.ai.monsters[zone].map(hide);
        }
        links.spells.iter().for_each(|(zone, _)| board.ai.spells[zone] = Some(Self::STAND_IN));
        Self { board, links }
    }

    /// The board if each turn played the card that `played` says.
    pub fn unveil(&self, cards: &CardTable, played: impl Fn(usize) -> CardId) -> Board {
        let mut board = self.board;
        for (zone, turn) in self.links.monsters.iter() {
            let card = played(turn.into());
            let name = |monster| Monster { card, star: cards.stars(card)[0], ..monster };
            board.ai.monsters[zone] = board.ai.monsters[zone].map(name);
        }
        for (zone, turn) in self.links.spells.iter() {
            board.ai.spells[zone] = Some(played(turn.into()));
        }
        board
    }
}

/// What an unseen card has given away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clue {
    /// The position in which the AI left a monster.
    pub stance: Option<Stance>,
    /// The easiest target that a monster did not attack: the stat to beat, its star, the terrain.
    pub spared: Option<(i32, Option<Star>, Terrain)>,
    /// The lowest ATK that has attacked without springing a set card.
    pub passed: Option<u16>,
}

/// One turn of the AI's.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    /// The board when it began.
    pub board: Veiled,
    pub kind: PlayKind,
    /// The cards that left its hand; `None` for one that has not been seen.
    pub played: ArrayVec<Option<CardId>, HELD>,
    pub zone: Option<Zone>,
    pub clue: Clue,
}

impl Sighting {
    /// Whether it put one monster in a free zone, which is then the strongest in its hand.
    pub fn is_lone_monster(&self) -> bool {
        let is_free = self.zone.is_none_or(|zone| self.board.board.ai.monsters[zone].is_none());
        self.kind == PlayKind::Play && self.played.len() == 1 && is_free
    }
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub sightings: Vec<Sighting>,
    pub links: Links,
}

impl Memory {
    pub(super) fn see_play(&mut self, play: Play, hand: &[CardId], before: &Board, after: &Board) {
        let (board, turn) = (Veiled::new(*before, self.links), self.sightings.len() as u8);
        self.see_changes(before, after, play.kind() != PlayKind::Activate);
        let mut played: ArrayVec<_, HELD> =
            play.slots().iter().map(|slot| Some(hand[slot.index()])).collect();
        let link = match play {
            _ if played.len() > 1 || before.ai.occupant(play).is_some() => None,
            Play::Summon(_, zone) => {
                after.ai.monsters[zone].map(|_| &mut self.links.monsters[zone])
            }
            Play::Set(_, zone) => Some(&mut self.links.spells[zone]),
            Play::Activate(_) | Play::SoftLock => None,
        };
        if let Some(link) = link {
            (*link, played[0]) = (Some(turn), None);
        }
        let (kind, zone) = (play.kind(), play.zone());
        self.sightings.push(Sighting { board, kind, played, zone, clue: Clue::default() });
    }

    pub(super) fn see_action(&mut self, action: Action, before: &Field<'_>, after: &Board) {
        let Field { cards, ref board, seat, .. } = *before;
        match action {
            Action::Activate { spell } => {
                let card = board[seat].spells[spell];
                if seat == Seat::Ai
                    && let Some(turn) = self.links.spells[spell].take()
                {
                    self.sightings[usize::from(turn)].played[0] = card;
                }
                // A ritual shows its materials, but what a magic destroys stays unseen.
                self.see_changes(board, after, card.and_then(Effect::of).is_none());
            }
            Action::Attack { attacker, .. }
                if seat == Seat::Player && board.ai.spells == after.ai.spells =>
            {
                let attack = board.player.monsters[attacker]
                    .map(|own| cards.stats(own, board.terrain).attack);
                for (_, turn) in self.links.spells.iter() {
                    let passed = &mut self.sightings[usize::from(turn)].clue.passed;
                    *passed = passed.iter().copied().chain(attack).min();
                }
                self.see_changes(board, after, true);
            }
            _ => self.see_changes(board, after, true),
        }
    }

    /// Learns the cards that have turned face-up, and if `shows` those that have left the field.
    pub(super) fn see_changes(&mut self, before: &Board, after: &Board, shows: bool) {
        for zone in Zone::ALL {
            let monster = after.ai.monsters[zone];
            if let Some(turn) =
                self.links.monsters[zone].take_if(|_| monster.is_none_or(|it| !it.face_down))
                && (shows || monster.is_some())
            {
                self.sightings[usize::from(turn)].played[0] =
                    before.ai.monsters[zone].map(|it| it.card);
            }
            if let Some(turn) = self.links.spells[zone].take_if(|_| after.ai.spells[zone].is_none())
                && shows
            {
                self.sightings[usize::from(turn)].played[0] = before.ai.spells[zone];
            }
        }
    }

    /// At the end of the AI's turn, a monster that is still face-down has not attacked.
    pub(super) fn see_idle_monsters(&mut self, field: &Field<'_>, opponent: &Opponent) {
        let Board { terrain, ai, player } = &field.board;
        for (zone, turn) in self.links.monsters.iter() {
            let Some(idle) = ai.monsters[zone] else { continue };
            let clue = &mut self.sightings[usize::from(turn)].clue;
            clue.stance.get_or_insert(idle.stance);
            let visible =
                player.monsters.iter().filter(|(_, own)| opponent.sees_face_down || !own.face_down);
            let targets = visible.map(|(_, own)| {
                let guard = own.stance.guard(field.cards.stats(own, *terrain));
                (i32::from(guard) - i32::from(idle.modifier), own.star, *terrain)
            });
            let direct = player.monsters.is_empty().then_some((-1, None, *terrain));
            if field.may_attack() {
                clue.spared = targets.chain(direct).chain(clue.spared).min();
            }
        }
    }
}
