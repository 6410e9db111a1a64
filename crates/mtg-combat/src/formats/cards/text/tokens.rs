//! Tokens.

use std::sync::Arc;

use super::abilities;
use super::cursor::Cursor;
use super::sentences::Parser;
use crate::rules::{
    Arrival, Card, CardKind, Color, Creature, Effect, ManaCost, Set, Subject, Subtype, Type,
};

/// The artifacts that rule 111.10 defines.
const PREDEFINED: [(&str, &str); 4] = [
    ("Treasure", "{T}, Sacrifice ~: Add one mana of any color."),
    ("Food", "{2}, {T}, Sacrifice ~: You gain 3 life."),
    ("Clue", "{2}, Sacrifice ~: Draw a card."),
    ("Blood", "{1}, {T}, Discard a card, Sacrifice ~: Draw a card."),
];

pub(super) fn predefined(name: &str) -> Option<Arc<Card>> {
    let (_, text) = PREDEFINED.into_iter().find(|&(known, _)| known == name)?;
    let mut card = Card::new(name, ManaCost::FREE, CardKind::Permanent);
    (card.types, card.subtypes) = ([Type::Artifact, Type::Token].into(), vec![name.into()]);
    abilities::read(text, &mut card, 0).map(|()| Arc::new(card))
}

pub(super) fn army(subtype: Subtype) -> Arc<Card> {
    let card = Card::creature("Army", ManaCost::FREE, Creature::new(0, 0));
    Arc::new(Card {
        colors: Color::Black.into(),
        types: Type::Token.into(),
        subtypes: vec![subtype, "Army".into()],
        ..card
    })
}

impl Parser<'_> {
    /// What follows `create`.
    pub fn creation(&mut self, who: Subject) -> Option<()> {
        if self.text.eat("a token that's a copy of") {
            let original =
                self.subject().filter(|subject| who == Subject::YOU && self.is_single(subject))?;
            return self.add(Effect::Copy(original));
        }
        let number = if self.text.eat("a number of") { None } else { Some(self.number()?) };
        let mut arrival =
            Arrival { attacking: self.text.eat("tapped and attacking"), ..Arrival::default() };
        arrival.tapped = self.text.eat("tapped");
        let token = match self.text.word(predefined) {
            Some(token) => self.text.eat("tokens|token").then_some(token)?,
            None => Arc::new(creature(&mut self.text, self.depth + 1)?),
        };
        arrival.attacking |= self.text.eat_all(&["that's|that are", "tapped and attacking"]);
        arrival.tapped |= arrival.attacking;
        let amount = match number {
            Some(number) => self.scaled(number)?,
            None => self.text.expect("equal to").and_then(|()| self.measure())?,
        };
        let ends = "at the beginning of the next end step|at end of combat";
        arrival.fleeting =
            self.text.eat_all(&[". sacrifice|. exile", "it|them|that token|those tokens", ends]);
        // The token is no subject that a later sentence could name.
        (self.it, self.that) = (None, None);
        self.add(Effect::Create(who, amount, token, arrival))
    }
}

/// `1/1 white Spirit creature token with flying`
fn creature(text: &mut Cursor<'_>, depth: u8) -> Option<Card> {
    let [power, toughness] = text
        .figures()
        .filter(|&[power, toughness]| power <= 1000 && (1..=1000).contains(&toughness))?;
    let colors = if text.eat("colorless") { Set::EMPTY } else { text.colors("and")? };
    let mut words = Vec::new();
    while let Some(word) = text.word(|word| word.starts_with(char::is_uppercase).then_some(word)) {
        words.push(word);
    }
    let mut card = Card::creature(
        words.join(" "),
        ManaCost::FREE,
        Creature::new(power.into(), toughness.into()),
    );
    (card.colors, card.subtypes) = (colors, words.into_iter().map(Subtype::from).collect());
    card.types.extend(std::iter::from_fn(|| text.card_type()));
    (card.types.contains(Type::Creature) && card.types.contains(Type::Token)).then_some(())?;
    if let CardKind::Creature(creature) = &mut card.kind {
        creature.artifact = card.types.contains(Type::Artifact);
    }
    let mut feature = |text: &mut Cursor<'_>, link: &str| {
        text.attempt(|text| {
            text.expect(link)?;
            if let Some(keyword) = text.keyword() {
                card.add_keyword(keyword);
                return Some(());
            }
            let line =
                text.quoted().map(str::to_string).or_else(|| super::keywords::meaning(text))?;
            abilities::read(&line, &mut card, depth)
        })
    };
    if feature(text, "with").is_some() {
        while feature(text, ", and|and|,").is_some() {}
    }
    Some(card)
}
