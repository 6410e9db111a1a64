//! Choosing modes and targets.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Particulars, Referee};
use crate::rules::game::{Mark, Marks, Seat, Source};
use crate::rules::{
    Ability, Effect, Filter, Keyword, Subject, Target, Trigger, Type, Whose, sort_by_key,
};

/// An ability has at most this many choices of targets; a search that meets the limit is unproved.
const MAX_CHOICES: usize = 2000;

/// A legal target.
#[derive(Clone, Copy)]
struct Eligible {
    mark: Mark,
    /// How promising it looks.
    merit: i64,
    /// It is interchangeable with the one before it.
    is_twin: bool,
}

impl Referee<'_> {
    /// Chooses the mode and the targets, and returns the mode; `None` if it lacks targets.
    pub(super) fn aim(
        &mut self,
        source: &mut Source,
        ability: &Ability,
        terms: &mut Particulars,
    ) -> Option<usize> {
        let mut modes: SmallVec<[usize; 4]> = (0..ability.ways().len()).collect();
        if !ability.modes.is_empty() {
            let has_targets = |target: &Target| {
                self.candidates(source, target).len() >= usize::from(target.least)
            };
            modes.retain(|mode| {
                ability.modes[*mode]
                    .target
                    .iter()
                    .chain(&ability.modes[*mode].second_target)
                    .all(has_targets)
            });
        }
        let mode = *modes.get(self.script.choose(source.seat, modes.len()))?;
        let way = &ability.ways()[mode];
        terms.mode = (!ability.modes.is_empty()).then_some(mode);
        for (slot, subject) in [Subject::Target, Subject::SecondTarget].iter().enumerate() {
            if let Some(target) = way.target_of(subject) {
                let mut choices = self.choices(source, way, subject, target, ability.trigger);
                self.script.work += 8 * (4 + choices.len() as u64) + 4 * self.state.size();
                self.script.is_partial |= choices.len() >= MAX_CHOICES;
                let pick = self.script.choose_targets(source.seat, choices.len());
                source.targets[slot] = std::mem::take(choices.get_mut(pick)?);
                terms.targets.extend_from_slice(&source.targets[slot]);
            }
        }
        Some(mode)
    }

    /// What the wards of the chosen targets ask for: mana, and life.
    pub(super) fn ward_on(&self, source: &Source) -> [i32; 2] {
        let hostile = source.targets.iter().flatten().filter(|mark| mark.seat() != source.seat);
        hostile
            .map(|&mark| self.scope().ward(mark))
            .fold([0; 2], |sum, toll| [sum[0] + toll[0], sum[1] + toll[1]])
    }

    /// What only helps goes to its controller's side and what only hurts to the other, unless that
    /// leaves too few targets.
    fn choices(
        &self,
        source: &Source,
        way: &Ability,
        subject: &Subject,
        target: &Target,
        trigger: Trigger,
    ) -> Vec<Marks> {
        let side = if way.any_effect(|_, effect| matches!(effect, Effect::Attach(_))) {
            Some(if self.is_curse(source) { source.seat.other() } else { source.seat })
        } else {
            way.natural_side(subject).and_then(|whose| source.seat.meaning(whose).next())
        };
        let mut candidates = self.candidates(source, target);
        for candidate in &mut candidates {
            candidate.merit = self.merit(source, way, candidate.mark, side);
        }
        sort_by_key(&mut candidates, |candidate| Reverse(candidate.merit));
        let everyone = candidates.clone();
        let makes_sense = |candidate: &Eligible| {
            matches!(candidate.mark, Mark::Buried(..))
                || target.lands.is_some() && matches!(candidate.mark, Mark::Land(..))
                || side.is_none_or(|seat| candidate.mark.seat() == seat)
        };
        if candidates.iter().filter(|candidate| makes_sense(candidate)).count()
            >= usize::from(target.least)
        {
            candidates.retain(|candidate| makes_sense(candidate));
        }
        // Before attackers are declared, the caller's attack may yet tell twins apart.
        for index in (1..candidates.len()).filter(|_| trigger != Trigger::CombatBegins) {
            candidates[index].is_twin =
                self.are_alike(source, candidates[index - 1].mark, candidates[index].mark);
        }
        let mut choices = Vec::new();
        combine(&candidates, target, &mut Marks::new(), &mut choices);
        if self.script.is_thorough {
            combine(&everyone, target, &mut Marks::new(), &mut choices);
        }
        choices
    }

    /// Whether an Aura is meant for an enemy.
    fn is_curse(&self, source: &Source) -> bool {
        let harms = |_, effect: &Effect| {
            *effect.subject() == Subject::Host
                && (effect.is_bane() || matches!(effect, Effect::Base(..)))
        };
        let card = self.pool.card(source.unit.id);
        let helps = |_, effect: &Effect| *effect.subject() == Subject::Host && effect.is_boon();
        card.abilities.iter().any(|ability| ability.any_effect(harms))
            && !card.abilities.iter().any(|ability| ability.any_effect(helps))
    }

    fn merit(&self, source: &Source, way: &Ability, mark: Mark, side: Option<Seat>) -> i64 {
        let is_enough = |needed: i32| {
            way.any_effect(|_, effect| match effect {
                Effect::Damage(_, amount) | Effect::LoseLife(_, amount) => {
                    self.scope().measure(source, amount) >= needed
                }
                _ => false,
            })
        };
        let only_damages = !way.any_effect(|_, effect| {
            *effect.subject() == Subject::Target && !matches!(effect, Effect::Damage(..))
        });
        let worth = match mark {
            Mark::Player(seat) if is_enough(self.state[seat].life) => 1 << 30,
            Mark::Player(_) | Mark::Land(..) => 2,
            Mark::Buried(_, id) => return 2 + self.pool.value(id),
            Mark::Permanent(seat, id) => match self.state[seat].unit(id) {
                Some(unit) if only_damages && !is_enough(unit.toughness - unit.damage) => 1,
                Some(unit) if unit.attacking => 1000 + self.pool.value(id),
                _ => 3 + self.pool.value(id),
            },
        };
        if mark.seat() == side.unwrap_or(source.seat.other()) { worth } else { -worth }
    }

    fn are_alike(&self, source: &Source, a: Mark, b: Mark) -> bool {
        match (a, b) {
            (Mark::Permanent(seat, a), Mark::Permanent(_, b)) => {
                let units = self.state[seat].unit(a).zip(self.state[seat].unit(b));
                ![a, b].contains(&source.unit.id)
                    && units.is_some_and(|(a, b)| self.state.are_twins(a, b))
            }
            (Mark::Buried(_, a), Mark::Buried(_, b)) => a.kind == b.kind,
            _ => a == b,
        }
    }

    fn candidates(&self, source: &Source, target: &Target) -> SmallVec<[Eligible; 16]> {
        let (scope, own) = (self.scope(), source.seat);
        let mut marks = SmallVec::<[Mark; 16]>::new();
        if let Some(filter) = &target.creatures {
            scope.each_matching(source, filter, |mark| marks.push(mark));
            if target.players == Some(Whose::Either) {
                scope.each_matching(
                    source,
                    &Filter::of_types([Type::Planeswalker, Type::Battle]),
                    |mark| marks.push(mark),
                );
            }
        }
        if let Some(whose) = target.lands {
            scope.each_matching(
                source,
                &Filter { whose, ..Filter::of_types(Type::Land) },
                |mark| marks.push(mark),
            );
        }
        marks.retain(|&mut mark| {
            let Mark::Permanent(seat, id) = mark else { return true };
            let is_warded = || {
                let [mana, life] = scope.ward(mark);
                mana as u32 > scope.mana(own) || life >= self.state[own].life
            };
            self.state[seat].unit(id).is_some_and(|unit| {
                !unit.has(Keyword::Shroud)
                    && !self.is_protected(unit, &source.unit)
                    && (seat == own || !unit.has(Keyword::Hexproof) && !is_warded())
            })
        });
        marks.extend(
            target.players.into_iter().flat_map(|whose| own.meaning(whose)).map(Mark::Player),
        );
        if let Some(card_type) = target.graveyard {
            let fits = |&&id: &&_| {
                self.pool.card(id).is(card_type)
                    && target
                        .buried
                        .as_ref()
                        .is_none_or(|filter| scope.describes(source, filter, own, id))
            };
            marks.extend(
                self.state[own].graveyard.iter().filter(fits).map(|&id| Mark::Buried(own, id)),
            );
        }
        let is_new =
            |mark: &Mark| matches!(mark, Mark::Land(..)) || !source.targets[0].contains(mark);
        marks
            .into_iter()
            .filter(is_new)
            .map(|mark| Eligible { mark, merit: 0, is_twin: false })
            .collect()
    }
}

/// Adds each way to extend `chosen` from `candidates`, the fullest first, taking twins in order.
fn combine(candidates: &[Eligible], target: &Target, chosen: &mut Marks, choices: &mut Vec<Marks>) {
    let missing = usize::from(target.least).saturating_sub(chosen.len());
    for (index, candidate) in candidates.iter().enumerate() {
        if chosen.len() >= usize::from(target.most)
            || choices.len() >= MAX_CHOICES
            || candidates.len() - index < missing
        {
            break;
        } else if index == 0 || !candidate.is_twin {
            chosen.push(candidate.mark);
            combine(&candidates[index + 1..], target, chosen, choices);
            chosen.pop();
        }
    }
    if missing == 0 {
        choices.push(chosen.clone());
    }
}
