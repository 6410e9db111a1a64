//! Amounts and conditions.

use super::cursor::Cursor;
use super::nouns::{Thing, controlled};
use super::sentences::Parser;
use crate::rules::{Amount, Condition, Deed, Filter, Subject, Type, Whose};

type Figure = fn(Subject) -> Amount;

const DEEDS: [(&str, Whose, Deed); 7] = [
    ("you attacked with a creature|you attacked", Whose::Yours, Deed::Attacked),
    ("a creature died under your control|a creature you controlled died", Whose::Yours, Deed::Died),
    ("a creature died", Whose::Either, Deed::Died),
    ("you gained life|you've gained life", Whose::Yours, Deed::GainedLife),
    ("you lost life|you've lost life", Whose::Yours, Deed::LostLife),
    ("an opponent lost life|an opponent has lost life", Whose::Opponents, Deed::LostLife),
    ("you've cast a spell", Whose::Yours, Deed::Cast),
];

const HOLDERS: [(&str, Whose); 3] = [
    ("you control", Whose::Yours),
    ("an opponent controls|defending player controls|your opponents control", Whose::Opponents),
    ("any player controls", Whose::Either),
];

pub(super) fn times(factor: i16, amount: Amount) -> Amount {
    match amount {
        _ if factor == 0 => 0.into(),
        _ if factor == 1 => amount,
        Amount::Fixed(each) => Amount::Fixed(each.saturating_mul(factor)),
        Amount::PerCreature(1, filter) => Amount::PerCreature(factor, filter),
        _ => Amount::Times(factor, Box::new(amount)),
    }
}

pub(super) fn plus(first: Amount, second: Amount) -> Amount {
    Amount::Plus(Box::new([first, second]))
}

impl Parser<'_> {
    /// `two`, `X` or `that many`.
    pub fn number(&mut self) -> Option<Amount> {
        if self.text.eat("that many|that much") {
            return self.has_amount.then_some(Amount::ThatMuch);
        } else if self.text.eat("an|a") {
            return Some(1.into());
        } else if !self.text.eat("x") {
            return self.text.number().map(Amount::Fixed);
        }
        match self.text.rest().split_once("where X is") {
            Some((_, meaning)) => Self { text: Cursor::new(meaning), ..self.clone() }.measure(),
            None => self.has_x.then_some(Amount::X),
        }
    }

    /// `two cards`, `life equal to its power`, `3 life for each Forest you control`
    pub fn quantity(&mut self, units: &str) -> Option<Amount> {
        self.attempt(|reader| {
            if reader.text.eat_all(&[units, "equal to"]) {
                return reader.measure();
            }
            let number = reader.number().filter(|_| reader.text.eat(units))?;
            reader.scaled(number)
        })
    }

    /// The number with any `for each` that follows.
    pub fn scaled(&mut self, number: Amount) -> Option<Amount> {
        match number {
            Amount::Fixed(each) if self.text.eat("for each") => Some(times(each, self.tally()?)),
            number => Some(number),
        }
    }

    /// `its power`, `the number of creatures you control`
    pub fn measure(&mut self) -> Option<Amount> {
        if self.text.eat("the number of") {
            return self.tally();
        } else if self.text.eat("twice the number of") {
            return Some(times(2, self.tally()?));
        } else if self.text.eat("your life total") {
            return Some(Amount::Life(Whose::Yours));
        }
        let owner = if self.text.eat("~'s") {
            Subject::This
        } else if self.text.eat("the sacrificed creature's") {
            Subject::That
        } else if self.text.eat("that creature's|that permanent's") {
            self.that()?
        } else {
            self.text.expect("its|his|her")?;
            self.it.clone()?
        };
        let figures: [(&str, Figure); 3] = [
            ("power", Amount::Power),
            ("toughness", Amount::Toughness),
            ("mana value", Amount::ManaValue),
        ];
        Some(self.text.one_of(&figures)?(owner))
    }

    /// How many there are of `Mountain you control` or `creature card in your graveyard`.
    pub fn tally(&mut self) -> Option<Amount> {
        if self.text.eat("+1/+1 counters on|+1/+1 counter on|counters on|counter on") {
            return self.referent().map(Amount::Counters);
        } else if self.text.eat("creature destroyed this way") {
            return Some(Amount::ThatMuch);
        } else if self.text.eat("cards in your hand|card in your hand") {
            return Some(Amount::Hand(Whose::Yours));
        } else if let Some(filter) = self.text.described(Thing::Card) {
            let zones = [
                ("in your graveyard|are in your graveyard", Whose::Yours),
                ("in your opponents' graveyards", Whose::Opponents),
                ("in all graveyards", Whose::Either),
            ];
            return Some(Amount::InGraveyard(controlled(filter, self.text.one_of(&zones)?)));
        }
        Some(Amount::PerCreature(1, self.text.permanents()?))
    }

    pub fn condition(&mut self) -> Option<Condition> {
        let readers = [Self::possession, Self::history, Self::total, Self::state];
        readers.into_iter().find_map(|read| self.attempt(read))
    }

    /// `you control three or more creatures`
    fn possession(&mut self) -> Option<Condition> {
        let lacks = self.text.eat("you don't control");
        let whose = if lacks { Whose::Yours } else { self.text.one_of(&HOLDERS)? };
        let has_none = self.text.eat("no");
        let least = self.text.at_least();
        let filter = if has_none || least.is_some() {
            self.text.permanents()
        } else {
            self.text.one(Thing::Permanent)
        }?;
        let has = Condition::AtLeast(
            Amount::PerCreature(1, controlled(filter, whose)),
            least.unwrap_or(1).into(),
        );
        Some(if lacks || has_none { !has } else { has })
    }

    /// `an opponent lost life this turn`
    fn history(&mut self) -> Option<Condition> {
        let (text, yours) = (&mut self.text, |deed| Amount::ThisTurn(Whose::Yours, deed));
        let (amount, least) = if text.eat("you gained or lost life|you've gained or lost life") {
            (plus(yours(Deed::GainedLife), yours(Deed::LostLife)), 1)
        } else if let Some(&(_, whose, deed)) = DEEDS.iter().find(|(phrases, ..)| text.eat(phrases))
        {
            (Amount::ThisTurn(whose, deed), 1)
        } else {
            let deed = text.one_of(&[
                ("you've gained|you gained", Deed::GainedLife),
                ("you've drawn", Deed::Drew),
                ("you've cast", Deed::Cast),
            ])?;
            (yours(deed), text.at_least().filter(|_| text.eat("life|cards|spells"))?)
        };
        text.eat("this turn").then(|| Condition::AtLeast(amount, least.into()))
    }

    /// `you have 25 or more life`, `there are seven or more cards in your graveyard`
    fn total(&mut self) -> Option<Condition> {
        if self.text.eat("an opponent controls more lands than you") {
            let lands =
                |whose| Amount::PerCreature(1, controlled(Filter::of_types(Type::Land), whose));
            return Some(!Condition::AtLeast(lands(Whose::Yours), lands(Whose::Opponents)));
        } else if self.text.eat("target opponent has more cards in hand than you") {
            return Some(!Condition::AtLeast(
                Amount::Hand(Whose::Yours),
                Amount::Hand(Whose::Opponents),
            ));
        } else if self.text.eat("creatures you control have total power") {
            let power = Amount::Power(Subject::Creatures(Filter::of(Whose::Yours)));
            return Some(Condition::AtLeast(power, self.text.at_least()?.into()));
        } else if let Some(whose) =
            self.text.one_of(&[("you have", Whose::Yours), ("an opponent has", Whose::Opponents)])
        {
            let bound = self.text.number()?.into();
            let is_least = self.text.one_of(&[("or more", true), ("or less|or fewer", false)])?;
            let amount = self
                .text
                .one_of(&[("life", Amount::Life(whose)), ("cards in hand", Amount::Hand(whose))])?;
            return Some(if is_least {
                Condition::AtLeast(amount, bound)
            } else {
                Condition::AtLeast(bound, amount)
            });
        }
        self.text.eat("there are");
        let least = self
            .text
            .at_least()
            .or_else(|| self.text.eat_all(&["there is|there's", "an|a"]).then_some(1))?;
        Some(Condition::AtLeast(self.tally()?, least.into()))
    }

    /// `it's attacking`, `that creature is a Cat`
    fn state(&mut self) -> Option<Condition> {
        if self.text.eat("it's your turn") {
            return Some(Condition::YourTurn);
        } else if self.text.eat("it's not your turn") {
            return Some(!Condition::YourTurn);
        } else if self.text.eat_all(&["~|it", "was kicked"]) {
            return Some(Condition::Kicked);
        }
        let (subject, holds) = if self.text.eat("it's|he's|she's") {
            (self.it.clone()?, true)
        } else {
            let subject = self.referent()?;
            if self.text.eat("has a +1/+1 counter on it") {
                return Some(Condition::Is(subject, Filter { grown: true, ..Filter::default() }));
            }
            (subject, self.text.one_of(&[("is|was", true), ("isn't|wasn't", false)])?)
        };
        let text = &mut self.text;
        let filter =
            text.one(Thing::Permanent).or_else(|| text.one(Thing::Card)).or_else(|| {
                let mut filter = Filter::of_types(Type::PERMANENTS);
                text.adjective(&mut filter).then_some(filter)
            })?;
        Some(if holds { Condition::Is(subject, filter) } else { !Condition::Is(subject, filter) })
    }
}
