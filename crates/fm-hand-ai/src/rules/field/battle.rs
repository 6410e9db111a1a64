//! Attacks, and the traps that answer them.

use super::{Event, Field, IllegalAction, Observer};
use crate::rules::{Monster, Stance, Star, Stats, Zone, known};

/// What an attacker gains or loses by the guardian stars.
pub const STAR_BONUS: i32 = 500;

/// An attacker's ATK in a battle, where it gains or loses by the two guardian stars.
pub fn battle_attack(attack: u16, own: Option<Star>, theirs: Option<Star>) -> i32 {
    let bonus = own.zip(theirs).map_or(0, |(own, theirs)| STAR_BONUS * own.edge(theirs));
    (i32::from(attack) + bonus).min(Stats::CAP.into())
}

impl Stance {
    /// The stat that an attacker has to beat.
    pub(crate) const fn guard(self, stats: Stats) -> u16 {
        match self {
            Self::Attack => stats.attack,
            Self::Defense => stats.defense,
        }
    }
}

impl Field<'_> {
    /// Whether the side whose turn it is may attack at all.
    pub fn may_attack(&self) -> bool {
        self.board[self.seat].swords_turns == 0 && !self.is_opening
    }

    pub(super) fn attack(
        &mut self,
        zone: Zone,
        target: Option<Zone>,
        observer: &mut impl Observer,
    ) -> Result<(), IllegalAction> {
        let (seat, enemy, terrain) = (self.seat, self.seat.other(), self.board.terrain);
        let (attacker, defender) = self.check_attack(zone, target)?;
        self.attacked.insert(zone);
        self.board[seat].monsters[zone] =
            Some(Monster { face_down: false, stance: Stance::Attack, ..attacker });

        let true_attack = self.cards.stats(attacker, terrain).attack;
        let attack = battle_attack(true_attack, attacker.star, defender.and_then(|one| one.star));
        let against = defender.map_or(0, |one| one.stance.guard(self.cards.stats(one, terrain)));
        let (card, target_card) = (attacker.card, defender.map(|one| one.card));
        observer.observe(Event::Attacked { seat, card, target: target_card, attack, against });

        if self.is_trapped(zone, true_attack, observer) {
            return Ok(());
        }
        if let Some((target, defender)) = target.zip(defender) {
            self.board[enemy].monsters[target] = Some(Monster { face_down: false, ..defender });
            self.fight([zone, target], defender.stance, attack - i32::from(against), observer);
        } else {
            self.damage(enemy, true_attack, observer);
        }
        Ok(())
    }

    fn check_attack(
        &self,
        zone: Zone,
        target: Option<Zone>,
    ) -> Result<(Monster, Option<Monster>), IllegalAction> {
        let attacker =
            self.board[self.seat].monsters[zone].ok_or(IllegalAction::NoMonster(zone))?;
        let enemies = &self.board[self.seat.other()].monsters;
        if !self.may_attack() {
            return Err(IllegalAction::AttacksBarred);
        }
        if self.attacked.contains(zone) {
            return Err(IllegalAction::HasAttacked(zone));
        }
        match target {
            Some(target) => {
                Ok((attacker, Some(enemies[target].ok_or(IllegalAction::NoTarget(target))?)))
            }
            None if enemies.is_empty() => Ok((attacker, None)),
            None => Err(IllegalAction::Guarded),
        }
    }

    /// Springs the narrowest trap that fits, or failing that a Fake Trap, which spares the attacker.
    fn is_trapped(&mut self, attacker: Zone, attack: u16, observer: &mut impl Observer) -> bool {
        let enemy = self.seat.other();
        if self.board[enemy].spells.is_empty() {
            return false;
        }
        let mut fitting = known::ATTACK_TRAPS.into_iter().filter(|&(_, limit)| attack <= limit);
        if fitting.any(|(trap, _)| self.spring(enemy, trap, observer)) {
            self.destroy(self.seat, attacker, observer);
            return true;
        }
        self.spring(enemy, known::FAKE_TRAP, observer)
    }

    fn fight(
        &mut self,
        zones: [Zone; 2],
        stance: Stance,
        margin: i32,
        observer: &mut impl Observer,
    ) {
        let (seat, enemy, [attacker, target]) = (self.seat, self.seat.other(), zones);
        let fights_back = stance == Stance::Attack;
        if margin > 0 || fights_back && margin == 0 {
            self.destroy(enemy, target, observer);
        }
        if fights_back && margin <= 0 {
            self.destroy(seat, attacker, observer);
        }
        if fights_back && margin > 0 {
            self.count(seat, |counters| &mut counters.effective_attacks);
        } else if !fights_back && margin < 0 {
            self.count(enemy, |counters| &mut counters.defensive_wins);
        }
        let difference = margin.unsigned_abs() as u16;
        if margin < 0 {
            self.damage(seat, difference, observer);
        } else if fights_back {
            self.damage(enemy, difference, observer);
        }
    }
}
