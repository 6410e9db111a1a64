//! Noun phrases: targets, groups of creatures, and amounts.

use super::cursor::Cursor;
use crate::rules::{Amount, CardType, Filter, Subject, Target, Whose};

const CONTROLLERS: [(&str, Whose); 5] = [
    ("you control", Whose::Yours),
    ("you don't control", Whose::Opponents),
    ("an opponent controls", Whose::Opponents),
    ("target opponent controls", Whose::Opponents),
    ("your opponents control", Whose::Opponents),
];

const PLAYERS: [(&str, Whose); 4] = [
    ("player or planeswalker", Whose::Either),
    ("player", Whose::Either),
    ("opponent or planeswalker", Whose::Opponents),
    ("opponent", Whose::Opponents),
];

impl Cursor<'_> {
    /// `other nonblack creatures with flying you control`
    pub fn creatures(&mut self) -> Option<Filter> {
        self.attempt(|text| {
            let mut filter = Filter::default();
            while text.adjective(&mut filter) {}
            text.eat_any(&["creatures", "creature"]).then_some(())?;
            while text.attempt(|text| text.qualifier(&mut filter)).is_some() {}
            Some(filter)
        })
    }

    fn adjective(&mut self, filter: &mut Filter) -> bool {
        if self.eat_any(&["other", "another"]) {
            filter.other = true;
        } else if self.eat("tapped") {
            filter.tapped = true;
        } else if self.eat("attacking") {
            filter.attacking = true;
        } else if let Some(color) = self.color("non") {
            filter.not_colors.insert(color);
        } else if let Some(color) = self.attempt(|text| {
            (filter.colors.is_empty() || text.eat_any(&["and/or", "or"])).then(|| text.color(""))?
        }) {
            filter.colors.insert(color);
        } else {
            return false;
        }
        true
    }

    fn qualifier(&mut self, filter: &mut Filter) -> Option<()> {
        if let Some(whose) = self.one_of(&CONTROLLERS) {
            filter.whose = whose;
        } else if self.eat("attacking you") {
            (filter.attacking, filter.whose) = (true, Whose::Opponents);
        } else if self.eat("with power") {
            filter.least_power = Some(self.count().filter(|_| self.eat("or greater"))?.into());
        } else if filter.without.is_none() && self.eat("without") {
            filter.without = Some(self.keyword()?);
        } else if filter.with.is_none() && self.eat("with") {
            filter.with = Some(self.keyword()?);
        } else {
            return None;
        }
        Some(())
    }

    /// `any target`, `up to three target creatures`
    pub fn target(&mut self) -> Option<Target> {
        if self.eat("any target") {
            return Some(Target::any());
        }
        self.attempt(|text| {
            text.eat("each of");
            let (least, most) = if text.eat("up to") {
                (0, text.count()?)
            } else if text.eat("one or two") {
                (1, 2)
            } else {
                text.count().map_or((1, 1), |count| (count, count))
            };
            text.expect("target")?;
            Some(text.target_noun()?.between(least, most))
        })
    }

    fn target_noun(&mut self) -> Option<Target> {
        if let Some(card_type) =
            self.attempt(|text| text.card_type().filter(|_| text.eat("from your graveyard")))
        {
            Some(Target::in_graveyard(card_type))
        } else if let Some(whose) = self.one_of(&PLAYERS) {
            Some(Target { players: Some(whose), ..Target::NOTHING })
        } else if self.eat_any(&["lands", "land"]) {
            Some(Target::land())
        } else {
            let filter = self.creatures()?;
            self.eat("or planeswalker");
            let lands =
                (filter == Filter::default() && self.eat("or land")).then_some(Whose::Either);
            Some(Target { lands, ..Target::matching(filter) })
        }
    }

    /// `creature card`
    pub fn card_type(&mut self) -> Option<CardType> {
        let types = [
            ("creature", CardType::Creature),
            ("land", CardType::Land),
            ("sorcery", CardType::Sorcery),
        ];
        self.attempt(|text| {
            let card_type = text.one_of(&types).unwrap_or(CardType::Any);
            text.eat_any(&["cards", "card"]).then_some(card_type)
        })
    }

    /// `each player`, `all islands`, `creatures you control`
    pub fn group(&mut self) -> Option<Subject> {
        self.attempt(|text| {
            let is_all = text.eat_any(&["each", "all"]);
            if let Some(whose) = is_all.then(|| text.one_of(&PLAYERS)).flatten() {
                Some(Subject::Players(whose))
            } else if text.eat("lands") {
                Some(Subject::Lands(None))
            } else {
                text.land()
                    .map(|land| Subject::Lands(Some(land)))
                    .or_else(|| text.creatures().map(Subject::Creatures))
            }
        })
    }

    /// So much for each of what follows: `mountain you control`, `creatures with flying`.
    pub fn tally(&mut self, each: i16) -> Option<Amount> {
        let Some(land) = self.land() else {
            return Some(Amount::PerCreature(each, self.creatures()?));
        };
        let whose = self
            .one_of(&CONTROLLERS)
            .or_else(|| self.eat("on the battlefield").then_some(Whose::Either))?;
        Some(Amount::PerLand(each, whose, land))
    }
}
