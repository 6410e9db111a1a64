//! A lane is a square and the one that faces it. Its worth is that of the duel there, fought out.

use super::scale::{Rated, Scale};
use super::weights::Term;
use crate::policy::scan::Scan;
use crate::rules::{Board, Fighter, Square};

/// How a lane will go for the player, who strikes first, if no card is added.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub worth: f32,
    /// Whether an own card is left standing.
    pub holds: bool,
}

pub(crate) struct Lane<'s, 'a> {
    scan: &'s Scan<'a>,
    scale: &'s Scale,
    square: Square,
    enemy: Option<Rated<'a>>,
    /// Whether a card beside it reaches in: an enemy mage or an own healer.
    is_own_touched: bool,
    /// The same for the enemy's square.
    is_enemy_touched: bool,
}

impl<'s, 'a> Lane<'s, 'a> {
    #[inline]
    pub fn new(scan: &'s Scan<'a>, scale: &'s Scale, square: Square) -> Self {
        let (setup, mut is_own_touched, mut is_enemy_touched) = (scan.setup(), false, false);
        for at in setup.rules.beside(square) {
            if let Some(own) = setup.board[at].map(|unit| setup.cards.card(unit.card)) {
                is_own_touched |= own.heal > 0;
                is_enemy_touched |= own.mage;
            }
            if let Some(enemy) = setup.enemy_board[at].map(|unit| setup.cards.card(unit.card)) {
                is_own_touched |= enemy.mage;
                is_enemy_touched |= enemy.heal > 0;
            }
        }
        let enemy = scan.position.enemy(square).map(|enemy| scale.rate(enemy));
        Self { scan, scale, square, enemy, is_own_touched, is_enemy_touched }
    }

    /// Whether no card has any bearing on an empty square here.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.enemy.is_none() && !self.is_own_touched
    }

    /// Its worth as it stands.
    #[inline]
    pub fn standing(&self) -> f32 {
        if let Some(own) = self.scan.position.own(self.square) {
            return self.with(&self.scale.rate(own)).worth;
        }
        let mut worth = self.enemy.as_ref().map_or(0.0, |enemy| {
            let wear = self.wear_of_enemy(&enemy.fighter, 0);
            -self.scale.enemy(enemy, enemy.material) * self.endurance(&enemy.fighter, wear)
        });
        if self.is_own_touched {
            let mages = self.beside(&self.scan.setup().enemy_board).filter(|other| other.card.mage);
            worth -= self.scale.defense * mages.map(|mage| mage.attack).sum::<u32>() as f32;
        }
        worth
    }

    /// How it goes with this own card in it.
    #[inline]
    pub fn with(&self, own: &Rated<'_>) -> Verdict {
        let (scale, weights, ours) = (self.scale, &self.scale.weights, &own.fighter);
        let Some(enemy) = &self.enemy else {
            let wear = self.wear_of_own(ours, 0);
            let worth = scale.own(own, own.material) * self.endurance(ours, wear);
            return Verdict { worth, holds: wear < ours.life };
        };
        let theirs = &enemy.fighter;
        let dealt = self.wear_of_enemy(theirs, self.scan.damage(ours, theirs));
        let taken = self.wear_of_own(ours, self.scan.damage(theirs, ours));
        let hits =
            |life: u32, damage| (life - 1).checked_div(damage).map_or(u32::MAX, |full| full + 1);
        let (to_win, to_lose) = (hits(theirs.life, dealt), hits(ours.life, taken));
        let holds = to_win <= to_lose;
        let (turns, end) = if holds {
            (to_win, scale.own(own, scale.material(own, ours.life - (to_win - 1) * taken)))
        } else {
            (to_lose, -scale.enemy(enemy, scale.material(enemy, theirs.life - to_lose * dealt)))
        };
        let meanwhile = weights[Term::Standoff] * (own.material - enemy.material);
        let soon = weights[Term::Patience] / (weights[Term::Patience] + turns as f32);
        Verdict { worth: soon * end + (1.0 - soon) * meanwhile, holds }
    }

    #[inline]
    fn wear_of_own(&self, card: &Fighter<'_>, hit: u32) -> u32 {
        let setup = self.scan.setup();
        if self.is_own_touched {
            self.wear(card, hit, &setup.enemy_board, &setup.board)
        } else {
            hit
        }
    }

    #[inline]
    fn wear_of_enemy(&self, card: &Fighter<'_>, hit: u32) -> u32 {
        let setup = self.scan.setup();
        if self.is_enemy_touched {
            self.wear(card, hit, &setup.board, &setup.enemy_board)
        } else {
            hit
        }
    }

    /// What a card loses each turn: a direct hit and the foes' mages, less its friends' healing.
    fn wear(&self, card: &Fighter<'_>, hit: u32, foes: &Board, friends: &Board) -> u32 {
        let mages = self.beside(foes).filter(|foe| foe.card.mage);
        let damage = mages.map(|mage| self.scan.damage(&mage, card)).fold(hit, u32::saturating_add);
        let healing = self.beside(friends).map(|friend| friend.card.heal).sum();
        // Nothing heals a card that falls at once.
        if damage >= card.life { damage } else { damage.saturating_sub(healing) }
    }

    fn beside(&self, board: &Board) -> impl Iterator<Item = Fighter<'a>> {
        let squares = self.scan.rules().beside(self.square);
        squares.filter_map(|at| Some(self.scan.position.fighter(board[at]?, at)))
    }

    /// The share of its worth that a card keeps under such wear.
    #[inline]
    fn endurance(&self, card: &Fighter<'_>, wear: u32) -> f32 {
        if wear == 0 {
            return 1.0;
        }
        card.life as f32 / (card.life as f32 + self.scale.weights[Term::Attrition] * wear as f32)
    }
}
