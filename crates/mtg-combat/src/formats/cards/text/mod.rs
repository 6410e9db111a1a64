//! The reader of rules text. It goes by patterns, and knows no card by name.
//!
//! A line is understood whole or not at all, so a card never does less than it says in silence.

mod abilities;
mod amounts;
mod cursor;
mod keywords;
mod lines;
mod nouns;
mod orders;
mod predicates;
mod relevance;
mod sentences;
mod tokens;

use self::cursor::Cursor;
use self::lines::Paragraph;
use self::sentences::Parser;
use super::{Face, Rank};
use crate::rules::{
    Ability, Card, CardKind, Color, Creature, Effect, Land, MAX_ABILITIES, ManaCost, Set, Subtype,
    Trigger, Type,
};

const ONLY_WHEN_ATTACKED: &str =
    "Cast ~ only during the declare attackers step and only if you've been attacked this step.";
/// A longer line is not modelled. This bounds the work of reading one.
const MAX_LINE: usize = 700;

impl Face {
    /// The card for a game, with its printed figures.
    pub fn card(&self) -> Card {
        self.card_with(None, None)
    }

    /// The card for a game, with any figures that are given in place of the printed ones.
    pub fn card_with(&self, power: Option<i32>, toughness: Option<i32>) -> Card {
        let mut card = self.blank();
        if self.has_type("Land") && !self.has_type("Creature") {
            self.read_land(&mut card);
        } else if self.has_type("Creature") && !self.has_type("Land") {
            self.read_cost(&mut card);
            self.read_creature(&mut card, [power, toughness]);
        } else if self.has_type("Sorcery") || self.has_type("Instant") {
            self.read_cost(&mut card);
            self.read_spell(&mut card);
        } else if (self.has_type("Artifact") || self.has_type("Enchantment"))
            && !self.has_type("Land")
        {
            self.read_cost(&mut card);
            card.kind = CardKind::Permanent;
            self.read_permanent(&mut card);
            withhold_if_partial(&mut card);
        } else {
            card.unmodelled.push(format!("the type {}", self.type_line));
            card.unmodelled.extend(self.lines().into_iter().map(|line| line.printed));
        }
        card.unmodelled.extend(self.has_other_face.then(|| "its other face".to_string()));
        card
    }

    /// The card as a creature on a board, whatever its type.
    pub(super) fn fighter(&self) -> Card {
        let mut card = Card { kind: CardKind::Creature(self.body(0, 1)), ..self.blank() };
        card.cost = self.mana_cost.parse().unwrap_or_default();
        self.read_permanent(&mut card);
        card
    }

    fn blank(&self) -> Card {
        let (types, subtypes) =
            self.type_line.split_once(['—', '-']).unwrap_or((&self.type_line, ""));
        let mut types: Set<Type> = types.split_whitespace().filter_map(Type::find).collect();
        types.extend((self.rank == Rank::Token).then_some(Type::Token));
        // A creature's own flag says whether it is an artifact, since a file may override that.
        types = if self.can_fight() { types - Type::Artifact } else { types };
        let subtypes = subtypes.split_whitespace().map(Subtype::from).collect();
        Card {
            colors: self.colors,
            types,
            subtypes,
            ..Card::new(&self.name, ManaCost::FREE, CardKind::Unplayable)
        }
    }

    fn body(&self, power: i32, toughness: i32) -> Creature {
        Creature { artifact: self.has_type("Artifact"), ..Creature::new(power, toughness) }
    }

    fn read_cost(&self, card: &mut Card) {
        match self.mana_cost.parse() {
            Ok(cost) if self.rank == Rank::Token || !self.mana_cost.is_empty() => card.cost = cost,
            parsed => {
                card.cost = ManaCost::UNPAYABLE;
                let cost = if parsed.is_ok() { "that it lacks" } else { &self.mana_cost };
                card.unmodelled.push(format!("the mana cost {cost}"));
            }
        }
    }

    fn read_land(&self, card: &mut Card) {
        let types: Vec<Land> = Land::ALL
            .iter()
            .copied()
            .filter(|land| card.subtypes.contains(&land.name().into()))
            .collect();
        if let ([land], true) = (&types[..], self.lines().is_empty()) {
            card.kind = CardKind::Land(*land);
            return;
        }
        card.kind = CardKind::Permanent;
        if !types.is_empty() {
            let mut mana = Ability::new(
                Trigger::Activated,
                [Effect::Mana(types.into_iter().map(Land::color).collect::<Set<Color>>())],
            );
            mana.cost.tap = true;
            card.abilities.push(mana);
        }
        self.read_permanent(card);
    }

    fn read_creature(&self, card: &mut Card, given: [Option<i32>; 2]) {
        let figures =
            [given[0].or(self.power.parse().ok()), given[1].or(self.toughness.parse().ok())];
        card.kind = CardKind::Creature(self.body(figures[0].unwrap_or(0), figures[1].unwrap_or(0)));
        self.read_permanent(card);
        let mut is_known =
            [figures[0].is_some(), figures[1].is_some_and(|toughness| toughness > 0)];
        for effect in card.abilities.iter_mut().flat_map(|ability| &mut ability.effects) {
            if let Effect::Define(power, toughness) = effect {
                for (index, star) in [power, toughness].into_iter().enumerate() {
                    star.take_if(|_| figures[index].is_some());
                    is_known[index] |= star.is_some();
                }
            }
            is_known[1] |= figures[1] == Some(0) && matches!(effect, Effect::EntersWith(_));
        }
        if is_known != [true; 2] {
            card.unmodelled.insert(0, format!("the figures {}/{}", self.power, self.toughness));
            withhold_if_partial(card);
        }
    }

    fn read_permanent(&self, card: &mut Card) {
        let lines = self.lines();
        for line in &lines {
            let is_readable = !line.is_conditional && line.text.len() <= MAX_LINE;
            let is_read = match keywords::split(&line.text).filter(|_| is_readable) {
                Some(keywords) => read_keywords(&keywords, line, card),
                None => {
                    let is_played = is_readable
                        .then(|| try_reading(card, |card| abilities::read(&line.text, card, 0)))
                        .flatten();
                    let warning = (is_played != Some(true)).then_some(&line.printed[..]);
                    card.caveats.extend(relevance::caveat(
                        if is_readable { &line.text } else { "" },
                        warning,
                    ));
                    is_played.is_some()
                }
            };
            card.unmodelled.extend((!is_read).then(|| line.printed.clone()));
        }
        if card.kicker.is_some()
            && lines.iter().any(|line| Cursor::new(&line.text).sees("offspring"))
        {
            keywords::add_offspring(card);
        }
    }

    fn read_spell(&self, card: &mut Card) {
        card.kind = if self.has_type("Instant") { CardKind::Instant } else { CardKind::Sorcery };
        let mut spell = Ability::new(Trigger::Cast, []);
        for Paragraph { printed, text, .. } in self.lines() {
            let aside =
                |card: &mut Card| keywords::read(&text, card).filter(|()| card.keywords.is_empty());
            let reader = Parser {
                ability: spell.clone(),
                has_x: card.cost.has_x(),
                ..Parser::new(&text, Trigger::Cast, 0)
            };
            if text == ONLY_WHEN_ATTACKED && card.kind == CardKind::Instant {
                card.kind = CardKind::Ambush;
            } else if text.len() > MAX_LINE {
                card.unmodelled.push(printed);
            } else if let Some(longer) = spell.modes.is_empty().then(|| reader.finish()).flatten() {
                spell = longer;
            } else if try_reading(card, aside)
                .or_else(|| try_reading(card, |card| abilities::on_casting(&text, card)))
                .is_none()
            {
                card.unmodelled.push(printed);
            }
        }
        card.abilities.insert(0, spell);
        withhold_if_partial(card);
    }
}

/// What is not read whole stays in hand, unless it is a creature: the missing part may be a cost.
fn withhold_if_partial(card: &mut Card) {
    if !card.unmodelled.is_empty() {
        card.kind = CardKind::Unplayable;
        card.abilities.clear();
    }
}

/// Changes a card only if the reader succeeds, and says whether a board plays all that it added.
fn try_reading(card: &mut Card, read: impl FnOnce(&mut Card) -> Option<()>) -> Option<bool> {
    let mut trial = card.clone();
    read(&mut trial).filter(|()| trial.abilities.len() < MAX_ABILITIES)?;
    let is_played = |ability: &Ability| {
        if ability.works_in_combat() {
            ability.suits_a_board()
        } else {
            ability.trigger != Trigger::Activated
        }
    };
    let are_played = trial.abilities[card.abilities.len()..].iter().all(is_played);
    *card = trial;
    Some(are_played)
}

/// Reads what it can of a line of keywords, and says whether that was all. Reminder text defines
/// the last of them.
fn read_keywords(keywords: &[String], line: &Paragraph, card: &mut Card) -> bool {
    let mut is_whole = true;
    for (index, keyword) in keywords.iter().enumerate() {
        let reminder = if index + 1 == keywords.len() && line.reminder.len() <= MAX_LINE {
            &line.reminder[..]
        } else {
            ""
        };
        let is_played = try_reading(card, |card| keywords::read(keyword, card)).or_else(|| {
            try_reading(card, |card| {
                abilities::read(reminder, card, 0).filter(|()| !reminder.is_empty())
            })
        });
        is_whole &= is_played.is_some();
        card.caveats.extend(if is_played == Some(true) {
            let meaning = keywords::meaning(&mut Cursor::new(keyword))
                .unwrap_or_else(|| reminder.to_string());
            Cursor::new(&meaning)
                .sees("when|whenever")
                .then(|| relevance::caveat(&meaning, None))
                .flatten()
        } else {
            relevance::keyword_caveat(keyword, reminder, &line.printed)
        });
    }
    is_whole
}
