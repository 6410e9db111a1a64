//! Writing a board file.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use strum::VariantArray;
use tiebreak_support::names;

use super::board::BUILTINS;
use crate::rules::{Board, Modifiers, Set, Skill, Stat, UnitSetup};

impl Board<'_> {
    /// A board file from which the battle goes on as it does from here. Skills that are not built
    /// in are written out whole, so it needs no other file. Every later release will read it.
    /// A Canto that is pending is lost.
    pub fn to_json(&self) -> String {
        let setup = self.to_setup();
        let head = Entries::new(",\n  ", ": ")
            .with("map", &setup.map)
            .with("turn", setup.turn)
            .with("phase", setup.phase)
            .unless("last_turn", setup.last_turn, None)
            .unless("last_enemy_phase", setup.last_enemy_phase, true)
            .unless("unmodelled", &setup.unmodelled, &Vec::new());
        let units: Vec<_> =
            setup.units.iter().map(|it| format!("    {{{}}}", unit(it).text)).collect();
        format!("{{\n  {},\n  \"units\": [\n{}\n  ]\n}}\n", head.text, units.join(",\n"))
    }
}

fn unit(unit: &UnitSetup) -> Entries {
    let is_passive = |skill: &&Skill| !skill.is_assist() && !skill.is_special();
    let passives: Vec<_> = unit.skills.iter().filter(is_passive).map(Saved::of).collect();
    let special = unit.skills.iter().find(|skill| skill.is_special() && !skill.is_assist());
    Entries::new(",", ":")
        .with("id", &unit.id)
        .unless("label", &unit.label, &None)
        .with("team", unit.team)
        .with("slot", unit.slot)
        .with("pos", unit.pos)
        .with("move", unit.move_type)
        .with("weapon", unit.weapon)
        .unless("unarmed", unit.unarmed, false)
        .unless("brave", unit.brave, false)
        .with("hp", unit.hp)
        .with("max_hp", unit.max_hp)
        .with("atk", unit.stats.atk)
        .with("spd", unit.stats.spd)
        .with("def", unit.stats.def)
        .with("res", unit.stats.res)
        .unless("buffs", changed(unit.buffs), BTreeMap::new())
        .unless("debuffs", changed(unit.debuffs), BTreeMap::new())
        .unless("status", unit.status, Set::EMPTY)
        .unless("cooldown", unit.cooldown, None)
        .unless("active", unit.active, true)
        .unless("group", unit.group, None)
        .unless("start_turn", unit.start_turn, None)
        .unless("delay", unit.delay, 0)
        .unless("breaks_blocks", unit.breaks_blocks, true)
        .unless("tether", unit.tether, None)
        .unless("arrival", &unit.arrival, &None)
        .unless("defeated", unit.defeated, false)
        .unless("acted", unit.acted, false)
        .unless("acted_again", unit.acted_again, false)
        .unless("used_canto", unit.used_canto, false)
        .unless("fought", unit.fought, false)
        .unless("origins", unit.origins, 0)
        .unless("mythic", unit.mythic, false)
        .unless("dragonflowers", unit.dragonflowers, 0)
        .unless("weapon_skill", unit.weapon_skill.as_ref().map(Saved::of), None)
        .unless("assist", unit.skills.iter().find(|skill| skill.is_assist()).map(Saved::of), None)
        .unless("special", special.map(Saved::of), None)
        .unless("skills", passives, Vec::new())
}

fn changed(modifiers: Modifiers) -> BTreeMap<Stat, i8> {
    Stat::VARIANTS.iter().map(|&stat| (stat, modifiers[stat])).filter(|it| it.1 != 0).collect()
}

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum Saved<'a> {
    Builtin(&'a str),
    Whole(&'a Skill),
}

impl<'a> Saved<'a> {
    fn of(skill: &'a Skill) -> Self {
        let is_builtin = BUILTINS.get(&names::fold(&skill.name)) == Some(skill);
        if is_builtin { Self::Builtin(&skill.name) } else { Self::Whole(skill) }
    }
}

/// The inside of a JSON object, laid out for people: a unit a line, without its defaults.
struct Entries {
    text: String,
    comma: &'static str,
    colon: &'static str,
}

impl Entries {
    const fn new(comma: &'static str, colon: &'static str) -> Self {
        Self { text: String::new(), comma, colon }
    }

    fn with(mut self, key: &str, value: impl Serialize) -> Self {
        let comma = if self.text.is_empty() { "" } else { self.comma };
        let value = serde_json::to_string(&value).unwrap_or_default();
        _ = write!(self.text, "{comma}\"{key}\"{}{value}", self.colon);
        self
    }

    fn unless<T: Serialize + PartialEq>(
        self,
        key: &str,
        value: T,
        default: impl Borrow<T>,
    ) -> Self {
        if value == *default.borrow() { self } else { self.with(key, value) }
    }
}
