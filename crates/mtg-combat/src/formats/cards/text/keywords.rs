//! Lines of keywords.

use super::abilities;
use super::cursor::Cursor;
use crate::rules::{
    Ability, Amount, Card, CardKind, Condition, Effect, Filter, Keyword, Land, Subject, Target,
    Trigger, Type, Whose,
};

/// Keywords that are often printed or granted without reminder text. `#` is their number.
const MEANINGS: [(&str, &str); 6] = [
    ("prowess", "Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn."),
    (
        "exalted",
        "Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn.",
    ),
    (
        "battle cry",
        "Whenever ~ attacks, each other attacking creature gets +1/+0 until end of turn.",
    ),
    ("bushido", "Whenever ~ blocks or becomes blocked, it gets +#/+# until end of turn."),
    ("afflict", "Whenever ~ becomes blocked, defending player loses # life."),
    (
        "mobilize",
        "Whenever ~ attacks, create # tapped and attacking 1/1 red Warrior creature tokens. Sacrifice them at the beginning of the next end step.",
    ),
];

const ALL_COLORS: [Keyword; 5] = [
    Keyword::ProtectionFromWhite,
    Keyword::ProtectionFromBlue,
    Keyword::ProtectionFromBlack,
    Keyword::ProtectionFromRed,
    Keyword::ProtectionFromGreen,
];

impl Card {
    pub(super) fn add_keyword(&mut self, keyword: Keyword) {
        match &mut self.kind {
            CardKind::Creature(creature) if !Keyword::OUTSIDE_COMBAT.contains(&keyword) => {
                creature.keywords.insert(keyword);
            }
            _ => self.keywords.insert(keyword),
        }
    }
}

/// The keywords of a line, unless it has sentences.
pub(super) fn split(line: &str) -> Option<Vec<String>> {
    if line.split_once('—').is_some_and(|(keyword, _)| {
        !keyword
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end_matches(' ')
            .contains([' ', ','])
            && !keyword.ends_with(' ')
    }) {
        return Some(vec![line.to_string()]);
    }
    // "Protection from white, from blue, and from black" is three abilities.
    let line = line
        .replace(", and from ", ", from ")
        .replace(" and from ", ", from ")
        .replace(", from ", ", protection from ");
    (!line.contains([':', '"', '.', '|', '•', '—']))
        .then(|| line.split([',', ';']).map(|keyword| keyword.trim().to_string()).collect())
}

/// The rules text that a keyword stands for.
pub(super) fn meaning(text: &mut Cursor<'_>) -> Option<String> {
    text.attempt(|text| {
        let meaning = text.one_of(&MEANINGS)?;
        Some(if meaning.contains('#') {
            meaning.replace('#', &text.number()?.to_string())
        } else {
            meaning.to_string()
        })
    })
}

/// The mana and the life that `ward {2}` or `ward—pay 2 life` asks.
pub(super) fn ward(text: &mut Cursor<'_>) -> Option<[u8; 2]> {
    text.attempt(|text| {
        text.expect("ward—|ward")?;
        let mana = text.mana().map_or(0, |mana| mana.mana_value() as u8);
        let life =
            if text.eat(", pay|pay") { text.count().filter(|_| text.eat("life"))? } else { 0 };
        (mana > 0 || life > 0).then_some([mana, life])
    })
}

/// Gives a card one keyword, if it is known.
pub(super) fn read(keyword: &str, card: &mut Card) -> Option<()> {
    let mut text = Cursor::new(keyword);
    if let Some(keyword) = text.keyword() {
        card.add_keyword(keyword);
    } else if let Some(is_total) = text.one_of(&[
        ("protection from everything", true),
        ("protection from all colors|protection from each color", false),
    ]) {
        let rest = [Keyword::ProtectionFromArtifacts, Keyword::ProtectionFromCreatures]
            .into_iter()
            .filter(|_| is_total);
        ALL_COLORS.into_iter().chain(rest).for_each(|keyword| card.add_keyword(keyword));
    } else if let Some(meaning) = meaning(&mut text) {
        abilities::read(&meaning, card, 0)?;
    } else if let Some([mana, life]) = ward(&mut text) {
        card.abilities
            .push(Ability::new(Trigger::Static, [Effect::Ward(Subject::This, mana, life)]));
    } else if text.eat("toxic") {
        let CardKind::Creature(creature) = &mut card.kind else { return None };
        creature.toxic = creature.toxic.saturating_add(text.count()?.into());
    } else if text.eat("enchant") {
        let host = text.permanents().filter(|filter| !filter.goes_beyond_creatures())?;
        card.abilities.push(
            Ability::new(Trigger::Static, [Effect::Attach(Subject::Target)])
                .targeting(Target::matching(host)),
        );
    } else if text.eat("affinity for") {
        let filter = super::nouns::controlled(text.permanents()?, Whose::Yours);
        card.abilities.push(Ability::new(
            Trigger::Static,
            [Effect::Discount(None, Amount::PerCreature(1, filter))],
        ));
    } else {
        with_cost(&mut text, card)?;
    }
    text.ends().then_some(())
}

fn with_cost(text: &mut Cursor<'_>, card: &mut Card) -> Option<()> {
    let name = text.word(|word| Some(word.to_lowercase()))?;
    let symbols = text.rest();
    let mana = text.mana().filter(|mana| !mana.has_x())?;
    match &name[..] {
        "kicker" | "offspring" if card.kicker.is_none() => card.kicker = Some(mana),
        "flashback" => card.flashback = Some(mana),
        "equip" => {
            let mut equip =
                Ability::new(Trigger::ActivatedAsSorcery, [Effect::Attach(Subject::Target)]);
            equip.cost.mana = mana;
            card.abilities.push(equip.targeting(Target::matching(Filter::of(Whose::Yours))));
        }
        "cycling" => abilities::read(&format!("{symbols}, Discard ~: Draw a card."), card, 0)?,
        _ => {
            let land = Land::find(name.strip_suffix("cycling")?)?;
            let search = format!(
                "Search your library for a {} card, put it into your hand, then shuffle.",
                Card::land(land).name
            );
            abilities::read(&format!("{symbols}, Discard ~: {search}"), card, 0)?;
        }
    }
    Some(())
}

/// Adds the trigger of offspring, once the card that it copies is whole.
pub(super) fn add_offspring(card: &mut Card) {
    let mut token =
        Card { kicker: None, unmodelled: Vec::new(), caveats: Vec::new(), ..card.clone() };
    token.types.insert(Type::Token);
    if let CardKind::Creature(creature) = &mut token.kind {
        (creature.power, creature.toughness) = (1, 1);
    }
    token.abilities.retain(|ability| !matches!(ability.effects[..], [Effect::Define(..)]));
    let create = Effect::Create(Subject::YOU, 1.into(), token.into(), Default::default());
    card.abilities.push(Ability::new(Trigger::Enters, [create]).only_if(Condition::Kicked));
}
