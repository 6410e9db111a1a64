//! Reading spells and triggers from rules text.
//!
//! A line is understood whole or not at all, so a card never does less than it says in silence.

mod clauses;
mod cursor;
mod nouns;

use self::cursor::Cursor;
use super::{Face, Rank, abilities};
use crate::rules::{Ability, Card, CardKind, Creature, Filter, Land, ManaCost, Trigger, Whose};

const ONLY_WHEN_ATTACKED: &str = "cast this spell only during the declare attackers step and only if you've been attacked this step.";
const ONLY_BEFORE_ATTACKING: &str =
    " activate only during your turn, before attackers are declared.";

const TRIGGERS: [(&str, Trigger); 5] = [
    ("when ~ enters the battlefield,", Trigger::Enters),
    ("when ~ enters,", Trigger::Enters),
    ("whenever ~ attacks,", Trigger::Attacks),
    ("when ~ dies,", Trigger::Dies),
    ("when ~ is put into your graveyard from the battlefield,", Trigger::Dies),
];

impl Face {
    /// The card for a game, with its printed figures.
    pub fn card(&self) -> Card {
        self.card_with(None, None)
    }

    /// The card for a game, with any figures that are given in place of the printed ones.
    pub fn card_with(&self, power: Option<i32>, toughness: Option<i32>) -> Card {
        let mut card = Card::new(&self.name, ManaCost::default(), CardKind::Unplayable);
        card.colors = self.colors;
        let figures =
            power.or(self.power.parse().ok()).zip(toughness.or(self.toughness.parse().ok()));
        if self.has_type("Land") {
            self.read_land(&mut card);
        } else if let Some((power, toughness @ 1..)) = figures.filter(|_| self.has_type("Creature"))
        {
            self.read_cost(&mut card);
            self.read_creature(&mut card, Creature::new(power, toughness));
        } else if self.has_type("Sorcery") || self.has_type("Instant") {
            self.read_cost(&mut card);
            self.read_spell(&mut card);
        } else {
            card.unmodelled.push(if self.has_type("Creature") {
                format!("the figures {}/{}", self.power, self.toughness)
            } else {
                format!("the type {}", self.type_line)
            });
            card.unmodelled.extend(abilities::lines(&self.text));
        }
        card.unmodelled.extend(self.has_other_face.then(|| "its other face".to_string()));
        card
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
        let is_named = |land: &Land| {
            self.type_line.split_whitespace().any(|word| word.eq_ignore_ascii_case(land.name()))
        };
        let types: Vec<Land> = Land::ALL.iter().copied().filter(is_named).collect();
        card.unmodelled.extend(abilities::lines(&self.text));
        match types[..] {
            [land] if !self.has_type("Creature") => card.kind = CardKind::Land(land),
            _ => card.unmodelled.push(format!("the type {}", self.type_line)),
        }
    }

    fn read_creature(&self, card: &mut Card, mut creature: Creature) {
        creature.artifact = self.has_type("Artifact");
        let unread = abilities::read(&self.name, &self.text, &mut creature);
        card.kind = CardKind::Creature(creature);
        let is_levelled = self.text.contains("LEVEL ");
        for line in unread {
            if is_levelled || read_ability(&self.normalize(&line), card).is_none() {
                card.unmodelled.push(line);
            }
        }
    }

    /// A spell that is not read whole cannot be cast: what is missing may be a cost.
    fn read_spell(&self, card: &mut Card) {
        let mut kind = if self.has_type("Instant") { CardKind::Instant } else { CardKind::Sorcery };
        let mut ability = Ability::new(Trigger::Cast, []);
        for line in abilities::lines(&self.text) {
            let text = self.normalize(&line);
            if text == ONLY_WHEN_ATTACKED && kind == CardKind::Instant {
                kind = CardKind::Ambush;
            } else if let Some(longer) =
                clauses::read(Cursor::new(&text), ability.clone(), card.cost.has_x())
            {
                ability = longer;
            } else {
                card.unmodelled.push(line);
            }
        }
        if card.unmodelled.is_empty() {
            card.kind = kind;
            card.abilities.push(ability);
        }
    }

    /// The line in lower case, with `~` for the card itself.
    fn normalize(&self, line: &str) -> String {
        let plain = |text: &str| text.replace('’', "'");
        let name = plain(&self.name);
        let short_name = name.split(',').next().unwrap_or(&name);
        let mut line = plain(line);
        for name in [&name, short_name].into_iter().filter(|name| !name.is_empty()) {
            line = line.replace(name, "~");
        }
        line.to_lowercase().replace("this creature", "~")
    }
}

/// Adds a line of a creature's text to its card, if it is understood.
fn read_ability(line: &str, card: &mut Card) -> Option<()> {
    let mut text = Cursor::new(line);
    if let Some(trigger) = text.one_of(&TRIGGERS) {
        card.abilities.push(clauses::read(text, Ability::new(trigger, []), false)?);
    } else if let Some(effects) =
        line.strip_prefix("{t}: ").and_then(|rest| rest.strip_suffix(ONLY_BEFORE_ATTACKING))
    {
        let is_first = card.abilities_on(Trigger::Tap).next().is_none();
        card.abilities.push(
            clauses::read(Cursor::new(effects), Ability::new(Trigger::Tap, []), false)
                .filter(|_| is_first)?,
        );
    } else if text.eat("~ can't attack unless defending player controls") {
        text.count()?;
        let land = text.land()?;
        card.attacks_only_into =
            Some(text.ends().then_some(land).filter(|_| card.attacks_only_into.is_none())?);
    } else {
        let evaded = evaded(&mut text).filter(|_| text.ends() && card.evades.is_none())?;
        card.evades = Some(evaded);
    }
    Some(())
}

/// The creatures in "can't be blocked by", or those outside "except by".
fn evaded(text: &mut Cursor<'_>) -> Option<Filter> {
    text.expect("~ can't be blocked")?;
    if text.eat("by") {
        return text.creatures().filter(|filter| filter.whose == Whose::Either);
    }
    text.expect("except by")?;
    let allowed = text.creatures()?;
    let is_by_color = allowed == Filter { colors: allowed.colors, ..Filter::default() }
        && !allowed.colors.is_empty();
    is_by_color.then_some(Filter { not_colors: allowed.colors, ..Filter::default() })
}
