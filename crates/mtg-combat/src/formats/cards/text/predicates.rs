//! What a permanent gets, has, deals or cannot do.

use super::amounts::times;
use super::keywords;
use super::sentences::Parser;
use crate::rules::{Ability, Amount, Effect, Filter, Keyword, Subject, Trigger, Whose};

type Bar = fn(Subject, Filter) -> Effect;

/// Rules that are keywords here. A longer wording comes before one that it starts with.
const RULES: [(&str, &[Keyword]); 17] = [
    ("can't attack or block alone", &[Keyword::CantAttackAlone, Keyword::CantBlockAlone]),
    ("can't attack alone", &[Keyword::CantAttackAlone]),
    ("can't block alone", &[Keyword::CantBlockAlone]),
    ("can't attack or block", &[Keyword::Defender, Keyword::CantBlock]),
    ("can't attack", &[Keyword::Defender]),
    ("can't block", &[Keyword::CantBlock]),
    ("can't be blocked by more than one creature", &[Keyword::MaxOneBlocker]),
    ("can't be blocked except by two or more creatures", &[Keyword::Menace]),
    ("can't be blocked except by three or more creatures", &[Keyword::MinThreeBlockers]),
    ("can't be blocked|is unblockable", &[Keyword::CantBeBlocked]),
    ("attacks or blocks each combat if able", &[Keyword::MustAttack, Keyword::MustBlock]),
    (
        "attacks each combat if able|attack each combat if able|attacks each turn if able",
        &[Keyword::MustAttack],
    ),
    (
        "blocks each combat if able|block each combat if able|blocks each turn if able",
        &[Keyword::MustBlock],
    ),
    ("must be blocked if able|must be blocked", &[Keyword::MustBeBlocked]),
    ("can block only creatures with flying", &[Keyword::BlocksOnlyFlying]),
    (
        "assigns combat damage equal to its toughness rather than its power|assign combat damage equal to their toughness rather than their power",
        &[Keyword::DamageByToughness],
    ),
    (
        "doesn't untap during your untap step|doesn't untap during its controller's untap step",
        &[Keyword::DoesntUntap],
    ),
];

impl Parser<'_> {
    /// A second verb keeps the subjects of the first.
    pub fn predicates(&mut self, subjects: &[Subject]) -> Option<()> {
        let each = |reader: &mut Self| {
            let start = reader.text;
            subjects.iter().try_for_each(|subject| {
                reader.text = start;
                reader.predicate(subject)
            })
        };
        each(self)?;
        while self
            .attempt(|reader| reader.text.expect(", then|, and|and|,").and_then(|()| each(reader)))
            .is_some()
        {}
        Some(())
    }

    fn predicate(&mut self, subject: &Subject) -> Option<()> {
        self.text.eat("each|also");
        if self.is_player(subject) {
            return if self.is_static() {
                self.text
                    .expect("can't gain life")
                    .and_then(|()| self.add(Effect::NoLifeGain(subject.clone())))
            } else {
                self.act(subject)
            };
        } else if !self.is_static() && self.attempt(|reader| reader.deed(subject)).is_some() {
            return Some(());
        }
        let changes = [Self::pump, Self::base, Self::grants, Self::pairing, Self::rule];
        changes.into_iter().find_map(|read| self.attempt(|reader| read(reader, subject)))?;
        self.duration();
        Some(())
    }

    fn duration(&mut self) {
        self.lacks_duration = !self.is_static()
            && !std::mem::take(&mut self.has_duration)
            && !self.text.eat("until end of turn|this turn if able|this turn");
    }

    /// `+2`, `-1` or `+X`.
    fn signed(&mut self) -> Option<Amount> {
        let sign = self.text.one_of(&[("+", 1), ("-|−", -1)])?;
        Some(times(sign, self.number()?))
    }

    fn pump(&mut self, subject: &Subject) -> Option<()> {
        self.text.expect("gets an additional|gets|get")?;
        let mut bonus = [self.signed().filter(|_| self.text.eat("/"))?, self.signed()?];
        let mut ahead = self.text;
        let is_timed = !self.is_static() && ahead.eat("until end of turn");
        if let ([Amount::Fixed(power), Amount::Fixed(toughness)], true) =
            (&bonus, ahead.eat("for each"))
        {
            self.text = ahead;
            let tally = self.tally()?;
            bonus = [times(*power, tally.clone()), times(*toughness, tally)];
            self.has_duration = is_timed;
        }
        let [power, toughness] = bonus;
        self.add(Effect::Pump(subject.clone(), power, toughness))
    }

    fn base(&mut self, subject: &Subject) -> Option<()> {
        self.text.expect("has base|have base")?;
        let [power, toughness] = if self.text.eat("power and toughness") {
            self.text.figures()?.map(Some)
        } else {
            let is_power = self.text.one_of(&[("power", true), ("toughness", false)])?;
            let figure = self.text.number()?;
            [is_power.then_some(figure), (!is_power).then_some(figure)]
        };
        self.add(Effect::Base(
            subject.clone(),
            power.map(Amount::Fixed),
            toughness.map(Amount::Fixed),
        ))
    }

    /// `gains flying, first strike, and haste`
    fn grants(&mut self, subject: &Subject) -> Option<()> {
        if self.text.eat("loses|lose") {
            let keyword = self.text.keyword()?;
            return self.add(Effect::Remove(subject.clone(), keyword));
        }
        self.text.expect("gains|gain|has|have")?;
        if self.text.eat("your choice of") {
            let keywords =
                [self.text.keyword().filter(|_| self.text.eat("or"))?, self.text.keyword()?];
            (self.text.rest() == "until end of turn." && self.depth == 0).then_some(())?;
            let mode = |keyword| {
                let effects = self
                    .ability
                    .effects
                    .iter()
                    .cloned()
                    .chain([Effect::Grant(subject.clone(), keyword)]);
                Ability { effects: effects.collect(), ..self.ability.clone() }
            };
            self.ability.modes = keywords.map(mode).into();
            (self.ability.effects, self.ability.target, self.ability.second_target) =
                (Vec::new(), None, None);
            return Some(());
        }
        self.grant(subject)?;
        while self
            .attempt(|reader| {
                reader.text.expect(", and|and|,").and_then(|()| reader.grant(subject))
            })
            .is_some()
        {}
        Some(())
    }

    fn grant(&mut self, subject: &Subject) -> Option<()> {
        if let Some(keyword) = self.text.keyword() {
            return self.add(Effect::Grant(subject.clone(), keyword));
        }
        self.is_static().then_some(())?;
        if let Some([mana, life]) = keywords::ward(&mut self.text) {
            return self.add(Effect::Ward(subject.clone(), mana, life));
        }
        let text =
            self.text.quoted().map(str::to_string).or_else(|| keywords::meaning(&mut self.text))?;
        super::abilities::triggered(&text, self.depth + 1)?.into_iter().try_for_each(|ability| {
            // Only the card that has an ability printed can remember having used it.
            self.add(
                (!ability.once_a_turn)
                    .then(|| Effect::Bestow(subject.clone(), Box::new(ability)))?,
            )
        })
    }

    /// `can't be blocked by Walls`, `can't block Humans`
    fn pairing(&mut self, subject: &Subject) -> Option<()> {
        let forms: [(&str, (Bar, bool)); 4] = [
            ("can't be blocked by", (Effect::Evade, false)),
            ("can't be blocked except by", (Effect::Evade, true)),
            ("can't block", (Effect::Shun, false)),
            ("can block only", (Effect::Shun, true)),
        ];
        let is_rule = self.text.sees("can block only creatures with flying");
        let (effect, inverted) =
            self.text.one_of(&forms).filter(|_| self.is_static() && !is_rule)?;
        let filter = self.text.permanents()?;
        self.add(effect(subject.clone(), Filter { inverted, ..filter }))
    }

    fn rule(&mut self, subject: &Subject) -> Option<()> {
        if self.text.eat_all(&[
            "can attack",
            "as though it didn't have defender|as though they didn't have defender",
        ]) {
            return self.add(Effect::Remove(subject.clone(), Keyword::Defender));
        }
        self.text
            .one_of(&RULES)?
            .iter()
            .try_for_each(|&keyword| self.add(Effect::Grant(subject.clone(), keyword)))
    }

    /// Prevention and lures, whose wording puts the creature last.
    pub fn shield(&mut self) -> Option<()> {
        if self.text.eat("all creatures able to block") {
            let subject = self.subject()?;
            self.duration();
            self.text.expect("do so")?;
            return self.add(Effect::Grant(subject, Keyword::Lure));
        }
        self.text.expect("prevent all combat damage that would be dealt")?;
        let (takes, deals) = (Keyword::TakesNoCombatDamage, Keyword::DealsNoCombatDamage);
        if !self.is_static() && self.text.eat("this turn") {
            return self.add(Effect::Grant(Subject::Creatures(Filter::of(Whose::Either)), deals));
        }
        let keywords = self.text.one_of(&[
            ("to and dealt by", vec![takes, deals]),
            ("to", vec![takes]),
            ("by", vec![deals]),
        ])?;
        let subject = self.subject().filter(|subject| !self.is_player(subject))?;
        self.duration();
        keywords
            .into_iter()
            .try_for_each(|keyword| self.add(Effect::Grant(subject.clone(), keyword)))
    }

    /// `fights target creature`, `deals 2 damage to any target`
    fn deed(&mut self, subject: &Subject) -> Option<()> {
        self.is_single(subject).then_some(())?;
        if self.text.eat("fights|fight") {
            let foe = self.subject()?;
            return self.add(Effect::Fight(subject.clone(), foe));
        } else if self.text.eat("doesn't untap during its controller's next untap step") {
            return self.add(Effect::Stun(subject.clone()));
        }
        self.text.expect("deals|deal")?;
        // After "~ deals 2 damage to any target", the "it" that deals more is still the card.
        let is_spell = self.ability.trigger == Trigger::Cast
            && self.ability.any_effect(
                |_, effect| matches!(effect, Effect::Damage(victim, _) if victim == subject),
            );
        let dealer = if is_spell { Subject::This } else { subject.clone() };
        self.blow(&dealer)?;
        while self
            .attempt(|reader| reader.text.expect("and").and_then(|()| reader.blow(&dealer)))
            .is_some()
        {}
        Some(())
    }

    fn blow(&mut self, dealer: &Subject) -> Option<()> {
        let (victims, amount) = if self.text.eat("damage to") {
            let victim = self.subject().filter(|_| self.text.eat("equal to"))?;
            (vec![victim], self.measure()?)
        } else {
            let amount = self.quantity("damage")?;
            if self.text.eat("divided as you choose among") {
                let target = self
                    .text
                    .target()
                    .filter(|_| *dealer == Subject::This && self.ability.target.is_none())?;
                self.aim(target)?;
                return self.add(Effect::DividedDamage(amount));
            }
            let victims = if self.text.sees("instead") {
                vec![self.that()?]
            } else {
                self.text.expect("to").and_then(|()| self.subjects())?
            };
            (victims, self.scaled(amount)?)
        };
        victims.into_iter().try_for_each(|victim| {
            self.add(match dealer {
                Subject::This => Effect::Damage(victim, amount.clone()),
                _ => Effect::DamageFrom(victim, amount.clone(), dealer.clone()),
            })
        })
    }
}
