//! The board as the AI judges it.
//!
//! It picks monsters by their true stats, and then compares the ones that it picked by base plus
//! field. So equips decide who is picked, but not who wins.

use tiebreak_core::Tiebreak;

use crate::rules::{Board, CardId, CardTable, Monster, Opponent, Row, Stats, Zone};

/// A monster on the field, with its true stats worked out.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub zone: Zone,
    pub monster: Monster,
    pub stats: Stats,
}

/// The earliest of the monsters with the highest stat.
pub fn strongest(
    fighters: impl Iterator<Item = Fighter>,
    stat: impl Fn(Stats) -> u16,
) -> Option<Fighter> {
    Tiebreak::<Fighter>::new("strongest")
        .highest("true stat", |fighter| stat(fighter.stats))
        .best(fighters, &mut ())
}

/// The earliest of the monsters with the lowest stat. The game's search starts from 9999 and wants
/// something lower, so it never finds a monster at 9999.
pub fn weakest(
    fighters: impl Iterator<Item = Fighter>,
    stat: impl Fn(Stats) -> u16,
) -> Option<Fighter> {
    Tiebreak::<Fighter>::new("weakest")
        .lowest("true stat", |fighter| stat(fighter.stats))
        .best(fighters.filter(|fighter| stat(fighter.stats) < Stats::CAP), &mut ())
}

/// The monsters of both sides that one opponent knows about.
#[derive(Debug)]
pub struct Sight<'a> {
    pub cards: &'a CardTable,
    pub board: &'a Board,
    visible: Row<Monster>,
}

impl<'a> Sight<'a> {
    pub fn new(cards: &'a CardTable, board: &'a Board, opponent: &Opponent) -> Self {
        let is_visible = |monster: &Monster| opponent.sees_face_down || !monster.face_down;
        Self { cards, board, visible: board.player.monsters.filtered(is_visible) }
    }

    fn fighters(&self, row: &Row<Monster>) -> impl Iterator<Item = Fighter> + Clone {
        row.iter().map(|(zone, monster)| {
            let stats = self.cards.true_stats(monster, self.board.terrain);
            Fighter { zone, monster, stats }
        })
    }

    pub fn own(&self) -> impl Iterator<Item = Fighter> + Clone {
        self.fighters(&self.board.ai.monsters)
    }

    pub fn visible(&self) -> impl Iterator<Item = Fighter> + Clone {
        self.fighters(&self.visible)
    }

    pub fn own_best(&self) -> Option<Fighter> {
        strongest(self.own(), Stats::max_stat)
    }

    pub fn own_weakest(&self) -> Option<Fighter> {
        weakest(self.own(), Stats::max_stat)
    }

    pub fn players_best(&self) -> Option<Fighter> {
        strongest(self.visible(), Stats::max_stat)
    }

    pub fn field_stats(&self, card: CardId) -> Stats {
        self.cards.field_stats(card, self.board.terrain)
    }

    /// The base max stat plus the field boost.
    pub fn rating(&self, fighter: Fighter) -> u16 {
        self.field_stats(fighter.monster.card).max_stat()
    }

    /// The player's best card, if it leaves the AI without field control. A tie does.
    pub fn threat(&self) -> Option<Fighter> {
        self.players_best().filter(|&theirs| {
            self.own_best().is_none_or(|own| self.rating(own) <= self.rating(theirs))
        })
    }

    pub fn has_total_domination(&self) -> bool {
        let pair = self.own_weakest().zip(self.players_best());
        pair.is_none_or(|(own, theirs)| self.rating(own) >= self.rating(theirs))
    }

    /// The game's count cannot hide cards, so face-down monsters are in it for every opponent.
    pub fn is_outnumbered(&self) -> bool {
        self.board.player.monsters.count() > self.board.ai.monsters.count()
    }

    pub fn name(&self, fighter: Fighter) -> &'a str {
        self.cards.name(fighter.monster.card)
    }
}
