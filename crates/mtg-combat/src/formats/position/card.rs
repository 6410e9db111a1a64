//! A card in a position file: a name, a short text, or written out.

use tiebreak_core::ReadError;

use crate::formats::Cards;
use crate::formats::cards::{Face, Rank};
use crate::formats::creature::typed_creature;
use crate::rules::{Card, CardKind, Keyword, ManaCost, Permanent, Set, Type, Whose};

typed_creature! {
    pub(super) struct TypedCard {
        cost: Option<String>,
        #[serde(rename = "type")]
        type_line: Option<String>,
        text: Option<String>,
        boost: [i32; 2],
        granted: Set<Keyword>,
        lured: bool,
        attacking: bool,
        blocking: Option<usize>,
        counters: i32,
        attached_to: Option<Host>,
    }
}

/// The creature that an Aura or an Equipment is on, by its position on one side.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Host {
    Own(usize),
    Other(usize),
}

impl TypedCard {
    pub fn copies(&self) -> usize {
        self.count.map_or(1, |count| count as usize)
    }

    pub fn permanent(&self, cards: &Cards, needs_cost: bool) -> Result<Permanent, ReadError> {
        let card = self.read(cards, needs_cost)?;
        // Once copies are counted out, a card's index is no longer that of its entry.
        card.check()?;
        Ok(Permanent {
            card,
            tapped: self.tapped.unwrap_or(false),
            summoning_sick: self.summoning_sick.unwrap_or(false),
            damage: self.damage.unwrap_or(0),
            boost: self.boost,
            granted: self.granted,
            lured: self.lured,
            attacking: self.attacking,
            blocking: self.blocking,
            counters: self.counters,
            attached_to: self.attached_to.map(|host| match host {
                Host::Own(index) => (Whose::Yours, index),
                Host::Other(index) => (Whose::Opponents, index),
            }),
        })
    }

    fn read(&self, cards: &Cards, needs_cost: bool) -> Result<Card, ReadError> {
        let shorthand = self.shorthand()?;
        let mut face = match (&shorthand, &self.card) {
            (None, Some(name)) => cards.face(name).map_err(ReadError::new)?.into_owned(),
            _ => self.blank(needs_cost)?,
        };
        let power = self.power.or(shorthand.as_ref().map(|creature| creature.power));
        let toughness = self.toughness.or(shorthand.as_ref().map(|creature| creature.toughness));
        self.reprint(&mut face)?;
        let mut card = face.card_with(power, toughness);
        card.colors = self.colors.unwrap_or(card.colors);
        if self.cost.is_some() {
            card.types.remove(Type::Token);
        }
        let CardKind::Creature(creature) = &mut card.kind else {
            let is_spoken_of = power.is_some()
                || toughness.is_some()
                || self.keywords.is_some()
                || self.toxic.is_some()
                || self.value.is_some();
            let is_creature = face.has_type("Creature");
            return match (is_creature, is_spoken_of) {
                (true, _) if !needs_cost || face.power.is_empty() || is_spoken_of => {
                    Err(ReadError::new(
                        "give the creature's current `power`, and a `toughness` of at least 1",
                    ))
                }
                (false, true) => Err(ReadError::new(format_args!(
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
            card.colors = self.colors.unwrap_or(card.colors | shorthand.colors);
        }
        self.override_in(creature);
        if card.name.is_empty() {
            card.name = creature.label();
        }
        Ok(card)
    }

    /// The start of a card that is written out: a creature token.
    fn blank(&self, needs_cost: bool) -> Result<Face, ReadError> {
        if needs_cost && self.cost.is_none() {
            return Err(ReadError::new(
                "a card that is written out needs a `cost`, as in {\"card\": \"2/2\", \"cost\": \"{1}{G}\"}",
            ));
        }
        Ok(Face { type_line: "Creature".to_string(), rank: Rank::Token, ..Face::default() })
    }

    /// Replaces the printed parts of a card by those that are given.
    fn reprint(&self, face: &mut Face) -> Result<(), ReadError> {
        if let Some(cost) = &self.cost {
            let parsed: ManaCost = cost.parse().map_err(|error| ReadError::at("cost", error))?;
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
            return Err(ReadError::new("the key `name` is missing"));
        }
        face.check_size()
    }
}
