//! Which text that is not played could matter to one combat.
//!
//! Only what is on a list here is passed over in silence. Any other line warns.

use super::cursor::Cursor;
use super::lines::is_chapter;
use crate::rules::{Cause, Caveat, Set};

/// Keywords of casting, of other zones and of deck building.
const IDLE_KEYWORDS: &str = "flash|prowess|kicker|multikicker|convoke|delve|improvise|affinity|offspring|flashback|mayhem|web-slinging|gift|\
    madness|morph|megamorph|disguise|evoke|emerge|escape|foretell|plot|suspend|unearth|embalm|eternalize|disturb|dash|blitz|warp|impending|\
    prototype|bargain|casualty|cascade|storm|devoid|partner|companion|echo|riot|backup|fabricate|exploit|ninjutsu|sneak|scavenge|encore|\
    bestow|mutate|crew|saddle|equip|reconfigure|daybound|nightbound|spectacle|surge|miracle|bloodthirst|devour|graft|outlast|level up|\
    living weapon|split second|sunburst|transmute|dredge|reinforce|hideaway|offering|champion|cumulative upkeep|fading|vanishing|ravenous|\
    read ahead|squad|freerunning|harmonize|craft|choose a background|doctor's companion|friends forever|job select|tribute|extort|start your engines!|firebending";

/// How the clauses start that yield nothing with a score, and touch no fight.
const IDLE_EFFECTS: &str = "scry|surveil|mill|you may mill|target player mills|each player mills|each opponent mills|that player mills|\
    target opponent mills|defending player mills|add|the ring tempts you|until end of turn, you don't lose|you don't lose|spend this mana|\
    activate only|this ability costs|this ability triggers|do this only|exile target card from a graveyard|exile up to one target card from a graveyard|\
    exile up to two target cards from a single graveyard|exile target player's graveyard|put target card from your graveyard on|\
    put target card from a graveyard on|shuffle|you get {e}|if this is the|this mana lasts";

/// Words that show such a clause to go on to more.
const SCORING: [&str; 10] =
    ["+1/+1", "-1/-1", " life", "damage", " get", " gain", "draw", "create", "transform", "return"];

/// The same for an activated ability, which a board neither pays for nor scores.
const IDLE_ACTIVATIONS: &str = "draw|you draw|discard|target player draws|each player draws|target opponent discards|each opponent discards|\
    target player discards|look at|reveal|you may reveal|put the rest|put one of them|put it into your hand|put that card into your hand|\
    search your library|create a food|create a treasure|create a clue|investigate|copy target instant|you may choose new targets|\
    you may cast|you may play|until end of turn, you may|until the end of your next turn, you may|you may put a land|exile the top|\
    counter target|untap target land|if you cast a spell this way|choose one of them";

/// Static text on spells, costs, entering, decks and hands.
const IDLE_STATICS: [&str; 36] = [
    "less to cast",
    "life to cast",
    "rather than pay",
    "plotting cards",
    "you may plot",
    "unlock costs",
    "turned face up",
    "crews vehicles",
    "saddles mounts",
    "as though it had flash",
    "activate exhaust abilities",
    "this cost is reduced",
    "more to cast",
    "less to activate",
    "more to activate",
    "can't be countered",
    "a deck can have",
    "maximum hand size",
    "as an additional cost",
    "as ~ enters",
    "~ enters with",
    "~ enters tapped",
    "it enters with",
    "he enters with",
    "she enters with",
    "can't cast",
    "can't be cast",
    "lose unspent",
    "spend mana",
    "can be spent",
    "lands you control enter",
    "can't be activated",
    "can be your commander",
    "isn't removed",
    "instant or sorcery card would be put",
    "causes you to discard ~",
];
const PERMISSIONS: &str = "you may cast|you may play|you may look at|play with the top|during each of your turns, you may|\
    during your turn, you may play|during your turn, you may cast|once each turn, you may cast|once during each of your turns, you may|\
    you may pay|cast ~ only|if ~ is in your opening hand|~ is the chosen type|you may choose not to untap";

/// Words of a trigger or of a replacement, and the event that they await.
const AWAITED: [(&str, Cause); 20] = [
    (" enter", Cause::Entering),
    ("create", Cause::Entering),
    ("gain life", Cause::GainingLife),
    ("gains life", Cause::GainingLife),
    (" draw", Cause::Drawing),
    ("discard", Cause::Discarding),
    ("sacrifice", Cause::Sacrificing),
    ("scry", Cause::Scrying),
    ("surveil", Cause::Scrying),
    (" mill", Cause::Milling),
    ("counters are put", Cause::Countering),
    ("counters would be put", Cause::Countering),
    ("put one or more", Cause::Countering),
    ("the target of", Cause::Targeting),
    ("commit a crime", Cause::Targeting),
    ("tempts you", Cause::Tempting),
    ("without dying", Cause::Exiling),
    ("leave your graveyard", Cause::Exiling),
    ("noncombat damage", Cause::NoncombatDamage),
    ("becomes untapped", Cause::Untapping),
];

/// Words of an effect, and the event that they may bring about.
const CAUSED: [(&str, Cause); 22] = [
    ("create", Cause::Entering),
    ("amass", Cause::Entering),
    ("investigate", Cause::Entering),
    ("the battlefield", Cause::Entering),
    ("you gain", Cause::GainingLife),
    ("lifelink", Cause::GainingLife),
    ("draw", Cause::Drawing),
    ("connive", Cause::Drawing),
    ("discard", Cause::Discarding),
    ("connive", Cause::Discarding),
    ("sacrifice", Cause::Sacrificing),
    ("scry", Cause::Scrying),
    ("surveil", Cause::Scrying),
    ("surveil", Cause::Milling),
    ("mill", Cause::Milling),
    (" counter", Cause::Countering),
    ("target", Cause::Targeting),
    ("tempts you", Cause::Tempting),
    ("exile", Cause::Exiling),
    ("return", Cause::Exiling),
    (" damage", Cause::NoncombatDamage),
    ("untap", Cause::Untapping),
];

/// Words of a trigger that any combat can set off.
const IN_COMBAT: [&str; 12] = [
    "attack",
    "block",
    " die",
    "combat",
    "deals",
    "dealt",
    "tapped",
    "leaves the battlefield",
    "leave the battlefield",
    "lose life",
    "loses life",
    "put into",
];
/// Words of one that no combat can.
const OUT_OF_COMBAT: [&str; 27] = [
    "~ enters",
    "becomes plotted",
    "for mana",
    "collect evidence",
    "becomes saddled",
    "solve a case",
    " cast",
    "upkeep",
    "end step",
    "main phase",
    "draw step",
    "expend",
    "forage",
    "give a gift",
    "cycle",
    "land you control enters",
    "gate you control enters",
    "play a land",
    "tap a land",
    "turned face up",
    "chapter ability",
    "phases in",
    "gains control",
    "activate",
    "transforms",
    "unlock",
    "target of a spell,",
];

/// When a line is at work.
enum Relevance {
    Never,
    After(Set<Cause>),
    Always,
}

fn causes(words: &[(&str, Cause)], text: &str) -> Set<Cause> {
    words.iter().filter(|(word, _)| text.contains(word)).map(|&(_, cause)| cause).collect()
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// What a board must know of a line, if anything. `warning` is its printed text, unless it is played.
pub(super) fn caveat(line: &str, warning: Option<&str>) -> Option<Caveat> {
    let (is_chapter, line) = (is_chapter(line), line.to_lowercase());
    // Such a label is a condition, and so makes no line matter more.
    let line = ["max speed — ", "solved — "]
        .iter()
        .find_map(|label| line.strip_prefix(label))
        .unwrap_or(&line);
    let text = Cursor::new(line);
    let (timing, head, effect) = if is_chapter {
        return None;
    } else if text.sees("when|whenever|at") {
        let (head, effect) = split_trigger(line);
        let is_buried = effect.contains("~ from your graveyard") && !head.contains("~ dies");
        (if is_buried { Relevance::Never } else { trigger_timing(head) }, head, effect)
    } else if let Some((cost, effect)) =
        line.split_once(": ").filter(|(cost, _)| !cost.contains('"'))
    {
        // Nobody activates anything on a board, so it sets nothing off.
        (
            if is_idle_activation(cost, effect) { Relevance::Never } else { Relevance::Always },
            "",
            "",
        )
    } else if text.sees("firebending|disguise") {
        return None;
    } else {
        (
            static_timing(line),
            line,
            if has_any(line, &["lifelink", "\"", "mobilize"]) { line } else { "" },
        )
    };
    let awaits = match timing {
        Relevance::Never => return None,
        Relevance::After(causes) => causes,
        Relevance::Always => Set::EMPTY,
    };
    let is_idle = !effect.is_empty()
        && !has_any(effect, &SCORING)
        && clauses(effect).all(|clause| clause.sees(IDLE_EFFECTS));
    let is_own = has_any(
        head,
        &[
            "you control",
            "whenever you",
            "if you would",
            "your control",
            "tempts you",
            "your graveyard",
        ],
    );
    Some(Caveat {
        text: warning.filter(|_| !is_idle).map(str::to_string),
        awaits,
        watches_both: !is_own || head.contains("opponent"),
        causes: causes(&CAUSED, effect),
    })
}

/// The same for a keyword that is not played. One that is not known is judged by its reminder text.
pub(super) fn keyword_caveat(keyword: &str, reminder: &str, printed: &str) -> Option<Caveat> {
    let (text, warning) = (Cursor::new(keyword), Some(printed.to_string()));
    let always =
        Caveat { text: warning, awaits: Set::EMPTY, watches_both: true, causes: Set::EMPTY };
    if text.sees("ward|hexproof from") {
        Some(Caveat { awaits: Cause::Targeting.into(), ..always })
    } else if text.sees(IDLE_KEYWORDS) || keyword.contains("cycling") {
        None
    } else if reminder.is_empty() {
        Some(always)
    } else {
        caveat(reminder, Some(printed))
    }
}

/// The event and the effect. The comma between them is the first after the event's verb.
fn split_trigger(line: &str) -> (&str, &str) {
    let has_verb = |head: &str| {
        has_any(head, &IN_COMBAT)
            || has_any(head, &OUT_OF_COMBAT)
            || !causes(&AWAITED, head).is_empty()
    };
    let mut commas = line.match_indices(", ").map(|(at, _)| line.split_at(at + 1));
    commas.find(|(head, _)| has_verb(head)).unwrap_or((line, ""))
}

fn trigger_timing(head: &str) -> Relevance {
    let idle = OUT_OF_COMBAT.iter().filter(|words| head.contains(*words));
    let rest = idle.fold(head.to_string(), |rest, words| rest.replace(words, " "));
    let awaits = causes(&AWAITED, &rest);
    let rest = [
        "noncombat damage",
        "deals noncombat",
        "leave the battlefield without",
        "leaves the battlefield without",
        "untapped",
        "precombat",
        "postcombat",
    ]
    .into_iter()
    .rev()
    .fold(rest, |rest, words| rest.replace(words, " "));
    if has_any(&rest, &IN_COMBAT) {
        Relevance::Always
    } else if !awaits.is_empty() {
        Relevance::After(awaits)
    } else if has_any(head, &OUT_OF_COMBAT) {
        Relevance::Never
    } else {
        Relevance::Always
    }
}

fn clauses(effect: &str) -> impl Iterator<Item = Cursor<'_>> {
    let parts = effect
        .split(". ")
        .flat_map(|sentence| sentence.split(", then "))
        .flat_map(|part| part.split(" and you "));
    parts.map(|part| {
        let mut clause = Cursor::new(part);
        clause.eat("then");
        clause
    })
}

fn is_idle_activation(cost: &str, effect: &str) -> bool {
    let is_elsewhere = has_any(cost, &["~ from your graveyard", "discard ~", "~ from your hand"])
        || effect.contains("~ from your graveyard");
    let is_slow = has_any(
        effect,
        &["only as a sorcery", "before attackers are declared", "only during your upkeep"],
    );
    let is_idle = |clause: Cursor<'_>| {
        let recovers = clause.sees("return") && clause.rest().contains("graveyard to your hand");
        recovers || clause.sees(IDLE_EFFECTS) || clause.sees(IDLE_ACTIVATIONS)
    };
    let is_mana = Cursor::new(effect).sees("add|choose a color. add") && !has_any(effect, &SCORING);
    let adds_fighter = effect.contains("onto the battlefield") && !effect.contains("land");
    is_elsewhere
        || is_mana
        || is_slow
        || clauses(effect).all(is_idle)
            && !adds_fighter
            && !has_any(effect, &[" life", "+1/+1", "damage", " gets "])
}

fn static_timing(line: &str) -> Relevance {
    let touches_combat = has_any(
        line,
        &[" get +", " gets +", " get -", " gets -", "block", "attack", "combat", " has ", " have "],
    );
    let granted = line
        .split_once(" have ")
        .or_else(|| line.split_once(" has "))
        .filter(|(holder, _)| !has_any(holder, &[" get", "can't"]));
    if let Some((_, granted)) = granted {
        let mut text = Cursor::new(granted);
        let is_idle = match text.quoted() {
            Some(ability) => caveat(ability, None).is_none(),
            None => text.eat(IDLE_KEYWORDS),
        };
        let is_alone = || !has_any(text.rest(), &[" and ", ",", " get"]);
        if is_idle && (text.ends() || !granted.contains('"') && is_alone()) {
            return Relevance::Never;
        } else if text.eat("hexproof|shroud") && (text.ends() || text.sees("as long as"))
            || text.eat("ward") && !granted.contains(" and ")
        {
            return Relevance::After(Cause::Targeting.into());
        }
    }
    let is_permission = Cursor::new(line).sees(PERMISSIONS) && !has_any(line, &["attack", "block"]);
    let is_star = line.starts_with("~'s") && has_any(line, &["is equal to", "are each equal to"]);
    if is_permission
        || is_star
        || has_any(line, &IDLE_STATICS)
            && (!touches_combat || has_any(line, &["a deck can", "hand size."]))
    {
        return Relevance::Never;
    }
    let is_replacement = has_any(line, &[" would ", " enter ", " enters ", " entering "]);
    let awaits =
        causes(&AWAITED, line.split(", ").find(|part| part.contains(" would ")).unwrap_or(line));
    let rest = line.replace("noncombat damage", "");
    if is_replacement
        && !awaits.is_empty()
        && !has_any(&rest, &[" get", "block", "attack", "damage", " die", "leaving"])
    {
        Relevance::After(awaits)
    } else {
        Relevance::Always
    }
}
