//! Whole abilities: triggered, activated and static.

use super::cursor::Cursor;
use super::nouns::{Thing, change, controlled};
use super::sentences::{MAX_DEPTH, Parser};
use crate::rules::{
    Ability, Amount, Card, Condition, Cost, Effect, Filter, Keyword, Set, Subject, Trigger, Whose,
};

/// What can happen to a permanent. A longer wording comes before one that it starts with.
const EVENTS: [(&str, Trigger); 10] = [
    ("enters|enter", Trigger::Enters),
    ("attacks alone", Trigger::AttacksAlone),
    ("attacks|attack", Trigger::Attacks),
    ("dies|die", Trigger::Dies),
    ("blocks a creature|blocks", Trigger::Blocks),
    ("becomes blocked by a creature", Trigger::BlockedByOne),
    ("becomes blocked", Trigger::BecomesBlocked),
    (
        "deals combat damage to a player|deal combat damage to a player|deals combat damage to an opponent",
        Trigger::HitsPlayer,
    ),
    ("leaves the battlefield", Trigger::Leaves),
    ("becomes the target of a spell or ability you control", Trigger::Targeted),
];

const STEPS: [(&str, (Trigger, Whose)); 7] = [
    ("combat on your turn", (Trigger::CombatBegins, Whose::Yours)),
    ("each combat", (Trigger::CombatBegins, Whose::Either)),
    ("your upkeep", (Trigger::Upkeep, Whose::Yours)),
    ("each upkeep|each player's upkeep", (Trigger::Upkeep, Whose::Either)),
    ("each opponent's upkeep", (Trigger::Upkeep, Whose::Opponents)),
    ("your end step", (Trigger::EndStep, Whose::Yours)),
    ("each end step|the end step", (Trigger::EndStep, Whose::Either)),
];

/// Adds a line to a permanent's card, if it is understood.
pub(super) fn read(line: &str, card: &mut Card, depth: u8) -> Option<()> {
    let abilities = if depth > MAX_DEPTH {
        return None;
    } else if Cursor::new(line).sees("when|whenever|at") {
        triggered(line, depth)?
    } else if let Some(ability) = activated(line, depth) {
        vec![ability]
    } else if on_casting(line, card).is_some() {
        return Some(());
    } else {
        let sentences =
            if line.contains('"') { vec![line] } else { line.split_inclusive(". ").collect() };
        sentences.into_iter().map(|sentence| continuous(sentence, depth)).collect::<Option<_>>()?
    };
    for ability in abilities {
        let own = |effect: &Effect| {
            if let Effect::Grant(Subject::This, keyword) = *effect { Some(keyword) } else { None }
        };
        let is_printed = ability.trigger == Trigger::Static && ability.condition.is_none();
        match ability.effects.iter().map(own).collect::<Option<Vec<_>>>().filter(|_| is_printed) {
            Some(keywords) => keywords.into_iter().for_each(|keyword| card.add_keyword(keyword)),
            None => card.abilities.push(ability),
        }
    }
    Some(())
}

/// One ability for each event that the line names.
pub(super) fn triggered(line: &str, depth: u8) -> Option<Vec<Ability>> {
    let mut text = Cursor::new(line);
    let heads = if depth > MAX_DEPTH {
        return None;
    } else if text.eat("at the beginning of") {
        let (trigger, whose) = text.one_of(&STEPS)?;
        vec![of_player(trigger, whose)]
    } else {
        text.expect("whenever|when")?;
        text.attempt(player_events).or_else(|| permanent_events(&mut text))?
    };
    let (is_first, is_yours) =
        (text.eat("for the first time each turn"), text.eat("during your turn"));
    let finish = |ability: Ability| {
        let is_own = ability.watches.is_none() && !ability.watches_host;
        let is_on_permanent = EVENTS.iter().any(|&(_, trigger)| trigger == ability.trigger);
        let is_single = ability.together == 0;
        let mut reader = Parser { text, ability, ..Parser::new("", Trigger::Cast, depth) };
        let trigger = reader.ability.trigger;
        reader.has_amount = matches!(
            trigger,
            Trigger::HitsPlayer | Trigger::GainsLife | Trigger::LosesLife | Trigger::TakesDamage
        ) || !is_single;
        reader.player = (trigger == Trigger::HitsPlayer || !is_own).then_some(Subject::ThatPlayer);
        if trigger == Trigger::BlockedByOne || trigger == Trigger::Blocks && is_own {
            reader.that = Some(Subject::Foes);
        } else if is_on_permanent && !is_own {
            reader.that = is_single.then_some(Subject::That);
            reader.it = reader.that();
        } else if is_on_permanent {
            reader.that = Some(Subject::That);
        }
        let mut conditions = Vec::from_iter(reader.ability.condition.take());
        conditions.extend(is_yours.then_some(Condition::YourTurn));
        if reader.text.eat("while|, if") {
            conditions.push(reader.condition()?);
        }
        reader.text.expect(",")?;
        (reader.ability.condition, reader.ability.once_a_turn) = (all(conditions), is_first);
        reader.finish()
    };
    // A limit of once a turn is kept for each ability, so two cannot share one.
    let abilities: Vec<_> = heads.into_iter().map(finish).collect::<Option<_>>()?;
    (abilities.len() == 1 || !abilities[0].once_a_turn).then_some(abilities)
}

fn all(mut conditions: Vec<Condition>) -> Option<Condition> {
    if conditions.len() > 1 { Some(Condition::All(conditions)) } else { conditions.pop() }
}

fn of_player(trigger: Trigger, whose: Whose) -> Ability {
    Ability {
        watches: (whose != Whose::Yours).then(|| Filter::of(whose)),
        ..Ability::new(trigger, [])
    }
}

/// `you gain life`, `an opponent casts a spell`
fn player_events(text: &mut Cursor<'_>) -> Option<Vec<Ability>> {
    if text.eat("you're dealt damage|you are dealt damage") {
        return Some(vec![of_player(Trigger::TakesDamage, Whose::Yours)]);
    }
    let whose = text.one_of(&[
        ("you", Whose::Yours),
        ("an opponent", Whose::Opponents),
        ("a player", Whose::Either),
    ])?;
    let simple: [(&str, &[Trigger]); 5] = [
        ("gain or lose life", &[Trigger::GainsLife, Trigger::LosesLife]),
        ("gain life|gains life", &[Trigger::GainsLife]),
        ("lose life|loses life", &[Trigger::LosesLife]),
        ("draw a card|draws a card", &[Trigger::Draws]),
        ("scry", &[Trigger::Scries]),
    ];
    if let Some(triggers) = text.one_of(&simple) {
        return Some(triggers.iter().map(|&trigger| of_player(trigger, whose)).collect());
    }
    let ordinal = |text: &mut Cursor<'_>, things: &str| {
        let nth = text
            .expect("your|their")
            .and_then(|()| text.one_of(&[("first", 1), ("second", 2), ("third", 3)]))?;
        text.eat_all(&[things, "each turn"]).then_some(nth)
    };
    let ability = if text.eat("draw|draws") {
        Ability { nth: Some(ordinal(text, "card")?), ..of_player(Trigger::Draws, whose) }
    } else if text.eat("expend") {
        Ability { nth: Some(text.count()?), ..of_player(Trigger::Expends, whose) }
    } else if text.eat("cast|casts") {
        let nth = text.attempt(|text| ordinal(text, "spell"));
        let spell =
            if nth.is_some() { Filter::of_types(Set::ALL) } else { text.one(Thing::Spell)? };
        Ability { nth, ..Ability::new(Trigger::Casts, []).watching(controlled(spell, whose)) }
    } else {
        text.expect("attacks|attack")?;
        let (least, filter) = if text.eat("with") {
            (text.at_least()?, text.permanents()?)
        } else {
            (1, Filter::default())
        };
        Ability {
            together: least.try_into().ok()?,
            ..Ability::new(Trigger::Attacks, []).watching(controlled(filter, whose))
        }
    };
    Some(vec![ability])
}

/// `~ or another creature you control enters or dies`
fn permanent_events(text: &mut Cursor<'_>) -> Option<Vec<Ability>> {
    let watching = |filter| Ability::default().watching(filter);
    let mut watchers = Vec::new();
    if text.eat("enchanted creature|equipped creature") {
        watchers.push(Ability { watches_host: true, ..Ability::default() });
    } else if let Some(least) = text.at_least() {
        watchers.push(Ability { together: least.try_into().ok()?, ..watching(text.permanents()?) });
    } else if text.eat("~") {
        watchers.push(Ability::default());
        if let Some(least) =
            text.attempt(|text| text.expect("and at least").and_then(|()| text.number()))
        {
            let company =
                Filter { attacking: true, ..controlled(text.permanents()?, Whose::Yours) };
            let has_company = Condition::AtLeast(Amount::PerCreature(1, company), least.into());
            return text
                .eat("attack")
                .then(|| vec![Ability::new(Trigger::Attacks, []).only_if(has_company)]);
        } else if text.eat("or") {
            watchers.push(watching(text.one(Thing::Permanent).filter(|filter| filter.other)?));
        }
    } else {
        watchers.push(watching(text.one(Thing::Permanent)?));
    }
    let mut triggers = vec![text.one_of(&EVENTS)?];
    if triggers == [Trigger::Attacks] && text.eat("a player") {
        let [Ability { watches: Some(filter), .. }] = &mut watchers[..] else { return None };
        change(filter, |part| part.attacking_player = true);
    } else if text.eat("or") {
        triggers.push(text.one_of(&EVENTS)?);
    }
    let each = |trigger| watchers.iter().map(move |watcher| Ability { trigger, ..watcher.clone() });
    Some(triggers.into_iter().flat_map(each).collect())
}

fn activated(line: &str, depth: u8) -> Option<Ability> {
    let timings = [
        (" Activate only during your turn, before attackers are declared.", Trigger::Tap),
        (" Activate only as a sorcery.", Trigger::ActivatedAsSorcery),
        ("", Trigger::Activated),
    ];
    let (line, trigger) = timings
        .into_iter()
        .find_map(|(timing, trigger)| Some((line.strip_suffix(timing)?, trigger)))?;
    let mut reader = Parser::new(line, trigger, depth);
    let cost = reader.cost().filter(|cost| !cost.mana.has_x() && reader.text.eat(":"))?;
    // Paying takes mana from a source by tapping or sacrificing it, and at no other price.
    let suits_a_source = cost == Cost { tap: cost.tap, itself: cost.itself, ..Cost::FREE };
    if trigger != Trigger::Tap {
        reader.ability.cost = cost;
    } else if !line.starts_with("{T}:") {
        return None;
    }
    reader.finish().filter(|ability| suits_a_source || ability.mana().is_none())
}

/// Lines on how the card is cast, or enters.
pub(super) fn on_casting(line: &str, card: &mut Card) -> Option<()> {
    let mut reader = Parser::new(line, Trigger::Static, 0);
    reader.has_x = card.cost.has_x();
    if reader.text.eat("as an additional cost to cast ~,") {
        let cost = reader.cost().filter(|_| reader.text.ends())?;
        card.extra_cost = cost;
        return Some(());
    } else if reader.text.eat("~ enters tapped.") {
        return reader.text.ends().then(|| card.add_keyword(Keyword::EntersTapped));
    } else if reader.text.eat("~ can't be countered.") {
        // Nothing that is modelled counters a spell.
        return reader.text.ends().then_some(());
    }
    if reader.text.eat("if") {
        reader.ability.condition = Some(reader.condition().filter(|_| reader.text.eat(","))?);
    }
    let effect = if reader.text.eat_all(&["~|it", "enters with"]) {
        let number = reader.number().filter(|_| {
            reader.text.eat_all(&["+1/+1", "counters|counter", "on it|on him|on her"])
        })?;
        Effect::EntersWith(reader.scaled(number)?)
    } else {
        let spells = if reader.text.eat("~") {
            None
        } else {
            Some(controlled(
                reader.text.described(Thing::Spell).filter(|_| reader.text.eat("you cast"))?,
                Whose::Yours,
            ))
        };
        let less = reader
            .text
            .expect("costs|cost")
            .and_then(|()| reader.text.mana())
            .filter(|mana| mana.colors().is_empty() && !mana.has_x())?;
        reader.text.expect("less to cast")?;
        Effect::Discount(spells, reader.scaled(Amount::Fixed(less.mana_value() as i16))?)
    };
    if reader.text.eat("if") {
        reader.ability.condition =
            Some(reader.condition().filter(|_| reader.ability.condition.is_none())?);
    }
    reader.add(effect).filter(|()| reader.text.ends())?;
    card.abilities.push(reader.ability);
    Some(())
}

/// One sentence of a static ability.
fn continuous(sentence: &str, depth: u8) -> Option<Ability> {
    let mut reader = Parser::new(sentence, Trigger::Static, depth);
    let stars = [
        ("~'s power and toughness are each equal to", [true, true]),
        ("~'s power is equal to", [true, false]),
        ("~'s toughness is equal to", [false, true]),
    ];
    if let Some(defines) = reader.text.one_of(&stars) {
        let amount = reader.measure().filter(|_| reader.text.ends())?;
        let [power, toughness] = defines.map(|is_defined| is_defined.then(|| amount.clone()));
        return Some(Ability::new(Trigger::Static, [Effect::Define(power, toughness)]));
    }
    let proviso = |reader: &mut Parser<'_>| {
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during turns other than yours", !Condition::YourTurn),
        ];
        reader.text.one_of(&turns).or_else(|| {
            reader.attempt(|reader| {
                let holds = reader.text.one_of(&[("as long as", true), ("unless", false)])?;
                reader.condition().map(|condition| if holds { condition } else { !condition })
            })
        })
    };
    let mut conditions = Vec::new();
    while let Some(condition) = proviso(&mut reader) {
        conditions.push(reader.text.eat(",").then_some(condition)?);
    }
    reader.clause()?;
    conditions.extend(proviso(&mut reader));
    reader.text.ends().then(|| Ability { condition: all(conditions), ..reader.ability })
}
