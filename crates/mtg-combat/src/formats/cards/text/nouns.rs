//! Noun phrases: descriptions of permanents and cards, and targets.

use super::cursor::Cursor;
use crate::rules::{CardType, Color, Filter, Set, Subtype, Target, Type, Whose};

const CONTROLLERS: [(&str, Whose); 3] = [
    ("you control", Whose::Yours),
    (
        "you don't control|an opponent controls|target opponent controls|your opponents control|defending player controls",
        Whose::Opponents,
    ),
    ("on the battlefield", Whose::Either),
];

pub(super) const PLAYERS: [(&str, Whose); 2] = [
    ("player or planeswalker|player", Whose::Either),
    ("opponent or planeswalker|opponent", Whose::Opponents),
];

/// The common subtypes of what is not a creature, by the type that has them.
const OTHER_SUBTYPES: [(Type, &str); 3] = [
    (
        Type::Artifact,
        "Food Treasure Clue Blood Map Equipment Vehicle Spacecraft Lander Powerstone Mutagen Junk Gold",
    ),
    (Type::Enchantment, "Aura Saga Shrine Curse Role Room Class Case"),
    (Type::Land, "Plains Island Swamp Mountain Forest Gate Town Desert Cave Locus Sphere Planet"),
];

const OUTLAWS: &str = "Assassin Mercenary Pirate Rogue Warlock";

const MAX_ALTERNATIVES: usize = 24;

/// What a description is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thing {
    Permanent,
    Card,
    Spell,
}

/// One alternative of a description, such as `legendary creature you control`.
#[derive(Clone)]
struct Phrase {
    filter: Filter,
    thing: Thing,
    has_adjective: bool,
    has_qualifier: bool,
}

impl Cursor<'_> {
    /// `other nonblack creatures with flying you control`
    pub fn permanents(&mut self) -> Option<Filter> {
        self.described(Thing::Permanent)
    }

    /// The same after `a`, `an` or `another`.
    pub fn one(&mut self, thing: Thing) -> Option<Filter> {
        self.attempt(|text| {
            (text.eat("an|a") || text.sees("another")).then(|| text.described(thing))?
        })
    }

    /// A description with its alternatives, which share its first adjectives and its last controller.
    pub fn described(&mut self, thing: Thing) -> Option<Filter> {
        self.attempt(|text| {
            let mut phrases = vec![text.phrase()?];
            let (mut ahead, mut taken) = (*text, 1);
            while phrases.len() < MAX_ALTERNATIVES {
                let last = phrases.last()?;
                let has_comma =
                    !last.has_qualifier && last.thing == Thing::Permanent && ahead.eat(",");
                let closes = ahead.eat("and/or|or an|or a|or|and");
                let Some(phrase) = (has_comma || closes).then(|| ahead.phrase()).flatten() else {
                    break;
                };
                phrases.push(phrase);
                if closes {
                    (*text, taken) = (ahead, phrases.len());
                }
            }
            phrases.truncate(taken);
            (phrases.last()?.thing == thing).then(|| unite(phrases))?
        })
    }

    fn phrase(&mut self) -> Option<Phrase> {
        self.attempt(|text| {
            let mut filter = Filter::default();
            while text.adjective(&mut filter) {}
            let has_adjective = filter != Filter::default();
            let thing = text.noun(&mut filter)?;
            let mut has_qualifier = false;
            while text.attempt(|text| text.qualifier(&mut filter)).is_some() {
                has_qualifier = true;
            }
            Some(Phrase { filter, thing, has_adjective, has_qualifier })
        })
    }

    pub fn adjective(&mut self, filter: &mut Filter) -> bool {
        if self.eat("attacking or blocking") {
            (filter.attacking, filter.blocking) = (true, true);
            return true;
        }
        let flags = [
            ("other|another", &mut filter.other),
            ("tapped", &mut filter.tapped),
            ("untapped", &mut filter.untapped),
            ("attacking", &mut filter.attacking),
            ("blocking", &mut filter.blocking),
            ("equipped", &mut filter.equipped),
            ("modified", &mut filter.modified),
        ];
        if let Some((_, flag)) = flags.into_iter().find(|(words, _)| self.eat(words)) {
            *flag = true;
        } else if let Some(kind) =
            self.one_of(&[("legendary", Type::Legendary), ("basic", Type::Basic)])
        {
            filter.also.insert(kind);
        } else if self.eat("colorless") {
            filter.not_colors = Set::ALL;
        } else if let Some(color) = self.attempt(|text| {
            (filter.colors.is_empty() || text.eat("and/or|or")).then(|| text.color(""))?
        }) {
            filter.colors.insert(color);
        } else {
            return self.attempt(|text| text.negation(filter)).is_some();
        }
        true
    }

    /// `nonblack`, `nonland,` or `non-Human`.
    fn negation(&mut self, filter: &mut Filter) -> Option<()> {
        if self.eat("non-") {
            filter.not_subtypes.push(self.subtype()?);
        } else if let Some(color) = self.color("non") {
            filter.not_colors.insert(color);
        } else {
            filter
                .not_types
                .insert(self.word(|word| Type::find(word.to_lowercase().strip_prefix("non")?))?);
        }
        self.eat(",");
        Some(())
    }

    pub fn card_type(&mut self) -> Option<Type> {
        self.word(|word| Type::find(word).or_else(|| Type::find(word.strip_suffix('s')?)))
    }

    /// `Elf`, `artifact creature token`, `permanent card` or `spell`.
    fn noun(&mut self, filter: &mut Filter) -> Option<Thing> {
        let is_plain = |mut text: Self| {
            text.card_type().is_some() || text.sees("permanents|permanent|cards|card|spells|spell")
        };
        if self.eat("outlaws|outlaw") {
            filter.subtypes.extend(OUTLAWS.split(' ').map(Subtype::from));
        }
        filter.subtypes.extend((!is_plain(*self)).then(|| self.subtype()).flatten());
        while let Some(card_type) = self.card_type() {
            if card_type == Type::Token {
                filter.also.insert(card_type);
            } else {
                filter.also = filter.also | std::mem::replace(&mut filter.types, card_type.into());
            }
        }
        if filter.types.is_empty() {
            if self.eat("permanents|permanent")
                || filter.also.contains(Type::Token) && filter.subtypes.is_empty()
            {
                filter.types = Type::PERMANENTS;
            } else if let Some(subtype) = filter.subtypes.first() {
                let has_it = |(_, names): &(Type, &str)| {
                    names.split(' ').any(|name| Subtype::from(name) == *subtype)
                };
                filter.types = OTHER_SUBTYPES
                    .into_iter()
                    .find(has_it)
                    .map_or(Type::Creature, |(owner, _)| owner)
                    .into();
            }
        }
        let thing = self.one_of(&[("cards|card", Thing::Card), ("spells|spell", Thing::Spell)]);
        if filter.types.is_empty() {
            filter.types = thing.map(|_| Set::ALL)?;
        }
        Some(thing.unwrap_or(Thing::Permanent))
    }

    fn qualifier(&mut self, filter: &mut Filter) -> Option<()> {
        if let Some(whose) = self.one_of(&CONTROLLERS) {
            filter.whose = whose;
        } else if self.eat("attacking you") {
            (filter.attacking, filter.whose) = (true, Whose::Opponents);
        } else if self.eat("other than ~") {
            filter.other = true;
        } else if self.eat("that was dealt damage this turn") {
            filter.damaged = true;
        } else if self.eat_all(&[
            "with",
            "a +1/+1 counter|+1/+1 counters|one or more +1/+1 counters",
            "on it|on them",
        ]) {
            filter.grown = true;
        } else if self.eat("that's") {
            filter.colors = self.colors("or").filter(|_| filter.colors.is_empty())?;
        } else if filter.without.is_none() && self.eat("without") {
            filter.without = Some(self.keyword()?);
        } else {
            self.expect("with")?;
            let bounds = [
                ("power", &mut filter.least_power, &mut filter.most_power),
                ("toughness", &mut filter.least_toughness, &mut filter.most_toughness),
                ("mana value", &mut filter.least_mana_value, &mut filter.most_mana_value),
            ];
            let Some((_, least, most)) = bounds.into_iter().find(|(figure, ..)| self.eat(figure))
            else {
                filter.with = Some(self.keyword().filter(|_| filter.with.is_none())?);
                return Some(());
            };
            let bound = self.number()?.into();
            *(if self.one_of(&[("or greater", true), ("or less", false)])? {
                least
            } else {
                most
            }) = Some(bound);
        }
        Some(())
    }

    /// `black or red`
    pub fn colors(&mut self, conjunction: &str) -> Option<Set<Color>> {
        let mut colors = Set::from(self.color("")?);
        while let Some(color) =
            self.attempt(|text| text.expect(conjunction).and_then(|()| text.color("")))
        {
            colors.insert(color);
        }
        Some(colors)
    }

    /// `any target`, `up to three other target creatures`
    pub fn target(&mut self) -> Option<Target> {
        if self.eat("any target") {
            return Some(Target::any());
        }
        self.attempt(|text| {
            text.eat("each of");
            let ranges = [
                ("one or two", (1, 2)),
                ("one, two, or three", (1, 3)),
                ("any number of", (0, 20)),
            ];
            let (least, most) = if text.eat("up to") {
                (0, text.count()?)
            } else {
                text.one_of(&ranges)
                    .or_else(|| text.count().map(|count| (count, count)))
                    .unwrap_or((1, 1))
            };
            if text.eat("targets") {
                return Some(Target::any().between(least, most));
            }
            let is_other = text.eat("another|other");
            text.expect("target")?;
            let mut target = text.target_noun()?.between(least, most);
            for filter in target.creatures.iter_mut().chain(&mut target.buried).filter(|_| is_other)
            {
                change(filter, |part| part.other = true);
            }
            Some(target).filter(|_| most <= 20)
        })
    }

    fn target_noun(&mut self) -> Option<Target> {
        if let Some(filter) = self
            .attempt(|text| text.described(Thing::Card).filter(|_| text.eat("from your graveyard")))
        {
            Some(Target { buried: Some(filter), ..Target::in_graveyard(CardType::Any) })
        } else if let Some(whose) = self.one_of(&PLAYERS) {
            Some(Target { players: Some(whose), ..Target::NOTHING })
        } else {
            let filter = self.permanents()?;
            let only = |types: Set<Type>| {
                filter == Filter { whose: filter.whose, ..Filter::of_types(types) }
            };
            Some(if only(Type::Land.into()) {
                Target { lands: Some(filter.whose), ..Target::NOTHING }
            } else if only([Type::Creature, Type::Land].into()) {
                Target { lands: Some(filter.whose), ..Target::matching(Filter::of(filter.whose)) }
            } else {
                Target::matching(filter)
            })
        }
    }
}

/// Changes a description and each of its alternatives.
pub(super) fn change(filter: &mut Filter, change: impl Fn(&mut Filter)) {
    let mut next = Some(filter);
    while let Some(part) = next {
        change(part);
        next = part.or.as_deref_mut();
    }
}

pub(super) fn controlled(mut filter: Filter, whose: Whose) -> Filter {
    change(&mut filter, |part| part.whose = whose);
    filter
}

fn unite(phrases: Vec<Phrase>) -> Option<Filter> {
    let (first, last) = (phrases.first()?.clone(), phrases.last()?.clone());
    let mut parts: Vec<Filter> = Vec::new();
    for Phrase { mut filter, has_adjective, has_qualifier, .. } in phrases {
        if !has_adjective && !first.has_qualifier {
            let Filter { other, colors, attacking, tapped, not_types, .. } = first.filter;
            filter = Filter {
                other: other || filter.other,
                colors: colors | filter.colors,
                attacking: attacking || filter.attacking,
                tapped,
                not_types,
                ..filter
            };
        }
        if !has_qualifier {
            filter.whose = last.filter.whose;
            if last.thing != Thing::Permanent {
                (filter.least_mana_value, filter.most_mana_value) =
                    (last.filter.least_mana_value, last.filter.most_mana_value);
            }
        }
        match parts.last_mut() {
            Some(known) if *known == (Filter { types: known.types, ..filter.clone() }) => {
                known.types = known.types | filter.types;
            }
            Some(known)
                if !known.subtypes.is_empty()
                    && !filter.subtypes.is_empty()
                    && *known
                        == (Filter { subtypes: known.subtypes.clone(), ..filter.clone() }) =>
            {
                known.subtypes.append(&mut filter.subtypes);
            }
            _ => parts.push(filter),
        }
    }
    let usual = |part: Filter| {
        if part.types == Type::Creature.into() {
            Filter { types: Set::EMPTY, ..part }
        } else {
            part
        }
    };
    parts
        .into_iter()
        .map(usual)
        .rev()
        .reduce(|rest, part| Filter { or: Some(Box::new(rest)), ..part })
}
