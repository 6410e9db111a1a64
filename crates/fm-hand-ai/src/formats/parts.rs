//! The pieces that our JSON formats share: cards, rows, the player's side and the opponent.

use serde::Deserialize;
use serde::de::{self, Deserializer};
use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;

use crate::analysis::HiddenCard;
use crate::rules::{
    CardId, CardTable, Duelist, Monster, NameError, Roster, Row, SetupErrorKind, Side, Stance,
    Star, Stats, Terrain, ThreeWayChoice, Zone,
};

/// A card or an opponent, by name or by number.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Reference(OrObject<NoObject>);

enum NoObject {}

impl<'de> Deserialize<'de> for NoObject {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("expected a name or a whole number"))
    }
}

impl Reference {
    pub fn card(&self, cards: &CardTable) -> Result<CardId, ReadError> {
        Ok(match self.0 {
            OrObject::Name(ref name) => cards.find(name)?,
            OrObject::Number(number) => cards.numbered(number)?,
            OrObject::Object(ref never) => match *never {},
        })
    }

    fn duelist<'a>(&self, roster: &'a Roster) -> Result<&'a Duelist, NameError> {
        match self.0 {
            OrObject::Name(ref name) => roster.find(name),
            OrObject::Number(number) => roster.numbered(number),
            OrObject::Object(ref never) => match *never {},
        }
    }
}

/// An object that may be typed in short, as its one essential key.
fn expand<T: From<Reference>>(typed: OrObject<T>) -> T {
    match typed {
        OrObject::Name(name) => Reference(OrObject::Name(name)).into(),
        OrObject::Number(number) => Reference(OrObject::Number(number)).into(),
        OrObject::Object(object) => object,
    }
}

pub fn card_list(list: &[Reference], cards: &CardTable) -> Result<Vec<CardId>, ReadError> {
    let card = |(index, card): (_, &Reference)| card.card(cards).map_err(|e| e.at_index(index));
    list.iter().enumerate().map(card).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    card: Option<Reference>,
    #[serde(default)]
    modifier: i16,
    #[serde(default)]
    face_down: bool,
    stance: Option<Stance>,
    star: Option<Star>,
    /// An answer's board has this, and can be given back as it is.
    #[serde(rename = "stats")]
    _stats: Option<Stats>,
}

impl From<Reference> for Entry {
    fn from(card: Reference) -> Self {
        Self {
            card: Some(card),
            modifier: 0,
            face_down: false,
            stance: None,
            star: None,
            _stats: None,
        }
    }
}

impl Entry {
    fn card(&self, cards: &CardTable) -> Result<CardId, ReadError> {
        self.card.as_ref().ok_or_else(|| ReadError::new("the key `card` is missing"))?.card(cards)
    }

    fn monster(&self, cards: &CardTable) -> Result<Monster, ReadError> {
        let (card, &Self { modifier, face_down, .. }) = (self.card(cards)?, self);
        let stars = cards.stars(card);
        if let Some(star) = self.star.filter(|_| !stars.contains(&self.star)) {
            return Err(ReadError::at(
                "star",
                SetupErrorKind::WrongStar { name: cards.label(card).into(), star },
            ));
        }
        Ok(Monster {
            card,
            modifier,
            face_down,
            stance: self.stance.unwrap_or(Stance::Attack),
            star: self.star.or(stars[0]),
        })
    }

    fn is_unseen(&self) -> bool {
        self.card.is_none() && self.face_down && self.star.is_none()
    }
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct RowFile(Vec<Option<OrObject<Entry>>>);

impl RowFile {
    fn resolve<T>(
        self,
        key: &str,
        mut content: impl FnMut(Zone, &Entry) -> Result<Option<T>, ReadError>,
    ) -> Result<Row<T>, ReadError> {
        if self.0.len() > Zone::ALL.len() {
            let found = self.0.len();
            return Err(ReadError::at(key, format_args!("a row has 5 zones, not {found}")));
        }
        let mut row = Row::default();
        for (zone, entry) in Zone::ALL.into_iter().zip(self.0) {
            let content = entry.map_or(Ok(None), |entry| content(zone, &expand(entry)));
            row[zone] = content.map_err(|error| error.at_index(zone.index()).at_key(key))?;
        }
        Ok(row)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SideFile {
    pub lp: Option<u16>,
    pub monsters: RowFile,
    pub spells: RowFile,
    pub swords_turns: u8,
}

impl SideFile {
    /// Unseen cards go to `hidden`, and without it are refused.
    pub fn resolve(
        self,
        cards: &CardTable,
        mut hidden: Option<&mut Vec<HiddenCard>>,
    ) -> Result<Side, ReadError> {
        let mut hides = |entry: &Entry, card| {
            hidden.as_mut().filter(|_| entry.is_unseen()).map(|hidden| hidden.push(card)).is_some()
        };
        let monsters = self.monsters.resolve(
            "monsters",
            |zone, entry @ &Entry { modifier, stance, .. }| {
                (!hides(entry, HiddenCard::Monster { zone, modifier, stance }))
                    .then(|| entry.monster(cards))
                    .transpose()
            },
        )?;
        let spells = self.spells.resolve("spells", |zone, entry| {
            (!hides(entry, HiddenCard::Spell { zone })).then(|| entry.card(cards)).transpose()
        })?;
        Ok(Side {
            lp: self.lp.unwrap_or(Side::FULL_LP),
            monsters,
            spells,
            swords_turns: self.swords_turns,
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OpponentEntry {
    base: Option<Reference>,
    hand_size: Option<u8>,
    low_lp_threshold: Option<u16>,
    critical_deck_size: Option<u8>,
    max_fusion_length: Option<u8>,
    max_improve_length: Option<u8>,
    spell_probability: Option<u8>,
    attack_probability: Option<u8>,
    total_domination: Option<ThreeWayChoice>,
    lacks_total_domination: Option<ThreeWayChoice>,
    sees_face_down: Option<bool>,
    /// Here `null` is a value, unlike a missing key.
    #[serde(deserialize_with = "present")]
    home_terrain: Option<Option<Terrain>>,
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

impl From<Reference> for OpponentEntry {
    fn from(base: Reference) -> Self {
        Self { base: Some(base), ..Self::default() }
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct OpponentFile(OrObject<OpponentEntry>);

impl OpponentFile {
    pub fn resolve(self, roster: &Roster) -> Result<Duelist, ReadError> {
        let given = expand(self.0);
        let base = given.base.unwrap_or(Reference(OrObject::Number(1)));
        let mut duelist = base.duelist(roster).map_err(|e| ReadError::at("opponent", e))?.clone();
        macro_rules! apply {
            ($($key:ident),+) => {
                $(duelist.opponent.$key = given.$key.unwrap_or(duelist.opponent.$key);)+
            };
        }
        apply!(hand_size, low_lp_threshold, critical_deck_size, sees_face_down, home_terrain);
        apply!(max_fusion_length, max_improve_length, spell_probability, attack_probability);
        apply!(total_domination, lacks_total_domination);
        Ok(duelist)
    }
}
