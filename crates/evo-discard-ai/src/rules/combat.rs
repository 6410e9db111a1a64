//! How cards fight in our own game.

use tiebreak_core::Trace;

use super::{AnySetup, CardSet, Fighter, MAX_SQUARES, Rules, Square, Unit};

/// One side's squares.
pub(crate) type Board = [Option<Unit>; MAX_SQUARES];

/// A caller's damage function: what one hit by the first card takes from the second.
pub(crate) type Damage<'a> = &'a dyn Fn(&Fighter<'_>, &Fighter<'_>) -> u32;

/// The cards and rules of a fight.
#[derive(Clone, Copy)]
pub(crate) struct Combat<'a> {
    pub cards: &'a CardSet,
    pub rules: &'a Rules,
    /// `None` stands for [`Rules::damage`].
    pub custom: Option<Damage<'a>>,
}

impl<'a> Combat<'a> {
    #[inline]
    pub fn new(AnySetup { cards, rules, .. }: &'a AnySetup, custom: Option<Damage<'a>>) -> Self {
        Self { cards, rules, custom }
    }

    #[inline]
    pub fn damage(&self, attacker: &Fighter<'_>, defender: &Fighter<'_>) -> u32 {
        match self.custom {
            // Lending copies lets the usual case keep its fighters in registers.
            Some(damage) => damage(&{ *attacker }, &{ *defender }),
            None => self.rules.damage(attacker, defender),
        }
    }

    /// Lets one side's cards act in square order. Returns what gets through to the other player.
    #[inline]
    pub fn strike(&self, own: &mut Board, enemy: &mut Board, trace: &mut impl Trace) -> u32 {
        let mut unblocked = 0_u32;
        for from in self.rules.squares() {
            let Some(unit) = own[from] else { continue };
            let attacker = self.fighter(unit, from);
            unblocked = unblocked.saturating_add(self.hit(&attacker, from, enemy, trace));
            if attacker.card.mage {
                for target in self.rules.beside(from) {
                    unblocked = unblocked.saturating_add(self.hit(&attacker, target, enemy, trace));
                }
            }
            if attacker.card.heal > 0 {
                self.heal(attacker, own, trace);
            }
        }
        unblocked
    }

    #[inline(always)]
    fn hit(
        &self,
        attacker: &Fighter<'_>,
        target: Square,
        enemy: &mut Board,
        trace: &mut impl Trace,
    ) -> u32 {
        let (name, attack) = (&attacker.card.name, attacker.attack);
        let Some(unit) = &mut enemy[target] else {
            trace.note("attack", format_args!("{name} hits the player for {attack}"));
            return attack;
        };
        let defender = self.fighter(*unit, target);
        let damage = self.damage(attacker, &defender);
        let life = defender.life.saturating_sub(damage);
        let (victim, fate) = (&defender.card.name, if life == 0 { ", which falls" } else { "" });
        trace.note("attack", format_args!("{name} deals {damage} to {victim}{fate}"));
        unit.life = Some(life);
        enemy[target].take_if(|_| life == 0);
        0
    }

    fn heal(&self, healer: Fighter<'_>, own: &mut Board, trace: &mut impl Trace) {
        for square in self.rules.beside(healer.square) {
            let Some(unit) = &mut own[square] else { continue };
            let patient = self.fighter(*unit, square);
            let gain = healer.card.heal.min(patient.full_life.saturating_sub(patient.life));
            if gain > 0 {
                unit.life = Some(patient.life + gain);
                let (giver, taker) = (&healer.card.name, &patient.card.name);
                trace.note("heal", format_args!("{giver} gives {taker} {gain}"));
            }
        }
    }

    #[inline]
    fn fighter(&self, unit: Unit, square: Square) -> Fighter<'a> {
        Fighter::new(unit, self.cards.card(unit.card), square, self.rules)
    }
}
