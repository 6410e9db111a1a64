//! A card in a position file: a name, a short text, or written out.

use serde::Deserialize;
use tiebreak_core::support::InputError;
use tiebreak_core::support::json::OrObject;

use crate::formats::Cards;
use crate::formats::cards::Face;
use crate::rules::{
    Card, CardKind, Color, Creature, Keyword, ManaCost, Permanent, Set, ShorthandError,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TypedCard {
    card: Option<String>,
    pub count: Option<usize>,
    name: Option<String>,
    cost: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    power: Option<i32>,
    toughness: Option<i32>,
    keywords: Option<Set<Keyword>>,
    colors: Option<Set<Color>>,
    artifact: Option<bool>,
    toxic: Option<u32>,
    value: Option<u32>,
    tapped: bool,
    summoning_sick: bool,
    damage: u32,
    boost: [i32; 2],
    granted: Set<Keyword>,
    lured: bool,
    attacking: bool,
    blocking: Option<usize>,
}

impl TypedCard {
    pub fn from_entry(entry: OrObject<Self>) -> Result<Self, InputError> {
        match entry {
            OrObject::Object(typed) => Ok(typed),
            OrObject::Name(text) => Ok(Self { card: Some(text), ..Self::default() }),
            OrObject::Number(number) => Err(InputError::new(format_args!(
                "expected a card's name or an object, found {number}"
            ))),
        }
    }

    pub fn permanent(&self, cards: &Cards, needs_cost: bool) -> Result<Permanent, InputError> {
        let Self {
            tapped, summoning_sick, damage, boost, granted, lured, attacking, blocking, ..
        } = *self;
        let card = self.read(cards, needs_cost)?;
        Ok(Permanent {
            card,
            tapped,
            summoning_sick,
            damage,
            boost,
            granted,
            lured,
            attacking,
            blocking,
        })
    }

    fn read(&self, cards: &Cards, needs_cost: bool) -> Result<Card, InputError> {
        let (mut face, shorthand) =
            match self.card.as_deref().map(|text| (text, text.parse::<Creature>())) {
                Some((name, Err(ShorthandError::Figures))) => {
                    (cards.face(name)?.into_owned(), None)
                }
                Some((_, Err(error))) => return Err(InputError::new(error)),
                Some((_, Ok(creature))) => (self.blank(needs_cost)?, Some(creature)),
                None => (self.blank(needs_cost)?, None),
            };
        let power = self.power.or(shorthand.as_ref().map(|creature| creature.power));
        let toughness = self.toughness.or(shorthand.as_ref().map(|creature| creature.toughness));
        self.override_in(&mut face)?;
        let mut card = face.card_with(power, toughness);
        card.colors = self.colors.unwrap_or(card.colors);
        let CardKind::Creature(creature) = &mut card.kind else {
            let is_spoken_of = power.is_some()
                || toughness.is_some()
                || self.keywords.is_some()
                || self.value.is_some();
            let is_creature = face.has_type("Creature");
            return match (is_creature, is_spoken_of) {
                (true, _) if !needs_cost || face.power.is_empty() || is_spoken_of => {
                    Err(InputError::new(
                        "give the creature's current `power`, and a `toughness` of at least 1",
                    ))
                }
                (false, true) => Err(InputError::new(format_args!(
                    "{} is not a creature, so it has no figures",
                    card.name
                ))),
                _ => Ok(card),
            };
        };
        if let Some(shorthand) = shorthand {
            creature.keywords.extend(shorthand.keywords.iter());
            (creature.artifact, creature.toxic) =
                (creature.artifact || shorthand.artifact, creature.toxic.max(shorthand.toxic));
            card.colors.extend(shorthand.colors.iter());
        }
        creature.keywords = self.keywords.unwrap_or(creature.keywords);
        creature.artifact = self.artifact.unwrap_or(creature.artifact);
        creature.toxic = self.toxic.unwrap_or(creature.toxic);
        creature.value = self.value;
        if card.name.is_empty() {
            card.name = creature.label();
        }
        Ok(card)
    }

    /// The start of a card that is written out: a creature token.
    fn blank(&self, needs_cost: bool) -> Result<Face, InputError> {
        if needs_cost && self.cost.is_none() {
            return Err(InputError::new(
                "a card that is written out needs a `cost`, as in {\"card\": \"2/2\", \"cost\": \"{1}{G}\"}",
            ));
        }
        Ok(Face { type_line: "Creature".to_string(), is_token: true, ..Face::default() })
    }

    fn override_in(&self, face: &mut Face) -> Result<(), InputError> {
        if let Some(cost) = &self.cost {
            let parsed: ManaCost = cost.parse().map_err(|error| InputError::at("cost", error))?;
            face.colors.extend(parsed.colors().iter());
            face.mana_cost.clone_from(cost);
        }
        for (field, typed) in [
            (&mut face.name, &self.name),
            (&mut face.type_line, &self.type_line),
            (&mut face.text, &self.text),
        ] {
            typed.iter().for_each(|typed| field.clone_from(typed));
        }
        if face.name.is_empty() && !face.has_type("Creature") {
            return Err(InputError::new("the key `name` is missing"));
        }
        Ok(())
    }
}
