//! Plays the scenes of `abilities.txt`.
//!
//! A scene first sets keys of the units (`F.def=15`, or `H.atk+6` for a bonus) and then acts:
//! `H>F` attacks, `H+A` assists, `A~` waits, `start` begins H's phase, and `H?1,4` asks whether H
//! could move there. The result has each hit, with counters negative and `h` before HP regained,
//! and then what else has changed. `again` marks a unit that has acted and may act once more.

use strum::VariantArray;

use serde_json::{Value, json};

use crate::game_data::data_with;
use crate::stage::*;

const SCENES: &str = include_str!("abilities.txt");
const CAST: [(&str, &str, [u8; 2]); 5] = [
    ("H", "enemy", [1, 1]),
    ("F", "player", [2, 1]),
    ("A", "enemy", [0, 1]),
    ("B", "enemy", [7, 0]),
    ("G", "player", [2, 2]),
];

fn numbers(text: &str) -> Vec<i64> {
    text.split(',').map(|number| number.parse().unwrap()).collect()
}

/// A row of the game's skill table.
fn row(tag: &str, title: &str, fields: &str) -> Value {
    let (ids, _) = title.split_once(' ').unwrap();
    let ids = numbers(&ids.replace('/', ","));
    let mut row = json!({"id_tag": tag, "timing_id": ids[0], "ability_id": ids[1], "category": 3});
    row["name_id"] = json!(title);
    for (key, value) in fields.split_whitespace().map(|field| field.split_once('=').unwrap()) {
        let five = || {
            let values = numbers(value).into_iter().chain([0; 5]);
            ["hp", "atk", "spd", "def", "res"].into_iter().zip(values).collect::<Value>()
        };
        let (key, value) = match key {
            "p" => ("skill_params", five()),
            "q" => ("skill_params2", five()),
            "cb" => ("combat_buffs", five()),
            "class" => ("class_params", five()),
            "l1" | "l2" => {
                let limit = [numbers(value), vec![0, 0]].concat();
                row[format!("limit{}_id", &key[1..])] = json!(limit[0]);
                row[format!("limit{}_params", &key[1..])] = json!(limit[1..3]);
                continue;
            }
            short => {
                let long = [
                    ("c", "category"),
                    ("r", "skill_range"),
                    ("cd", "cooldown_count"),
                    ("tw", "target_wep"),
                    ("tm", "target_mov"),
                    ("equip", "wep_equip"),
                ];
                let key = long.iter().find(|it| it.0 == short).map_or(short, |it| it.1);
                (key, serde_json::from_str(value).unwrap())
            }
        };
        row[key] = value;
    }
    if row["category"] == 2 {
        row["cooldown_count"] = json!(3);
    }
    row
}

fn is_act(word: &str) -> bool {
    word == "start" || word[1..].starts_with(['>', '+', '~', '?'])
}

fn board_file(row: &Value, scene: &[&str]) -> Value {
    let mut board = json!({"map": OPEN, "units": [], "phase": "enemy"});
    let first = scene.iter().find(|word| is_act(word)).unwrap();
    if first.starts_with(['s', 'F', 'G']) {
        board["phase"] = json!("player");
    }
    if let Some(turn) = scene.iter().find_map(|word| word.strip_prefix("turn=")) {
        board["turn"] = json!(numbers(turn)[0]);
    }
    let attacker = scene.iter().find(|word| word.contains('>')).map_or("", |word| &word[..1]);
    let is_ranged = |word: &&str| {
        word.starts_with(&format!("{attacker}.weapon="))
            && ["bow", "dagger", "tome", "staff"].iter().any(|it| word.ends_with(it))
    };
    for (id, team, mut pos) in CAST {
        let edits: Vec<_> =
            scene.iter().filter(|word| !is_act(word) && word.starts_with(id)).collect();
        if edits.is_empty() && !"HF".contains(id) {
            continue;
        }
        pos[0] += u8::from(id == "F" && scene.iter().any(is_ranged));
        let mut unit = json!({"id": id, "team": team, "pos": pos, "weapon": "sword", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20, "skills": []});
        match row["category"].as_u64().filter(|_| id == "H") {
            Some(0) => unit["weapon_skill"] = row["id_tag"].clone(),
            Some(1) => unit["assist"] = row["id_tag"].clone(),
            Some(2) => (unit["special"], unit["cooldown"]) = (row["id_tag"].clone(), json!(0)),
            Some(_) => unit["skills"] = json!([row["id_tag"]]),
            None => {}
        }
        edits.into_iter().filter_map(|word| word.get(2..)).for_each(|word| edit(&mut unit, word));
        unit["max_hp"] = json!(unit["hp"].as_i64().max(Some(40)));
        board["units"].as_array_mut().unwrap().push(unit);
    }
    board
}

/// Applies a word such as `def=15` or `atk+6` to a unit of a board file.
pub fn edit(unit: &mut Value, word: &str) {
    match word.split_once('=') {
        Some(("pos", pos)) => unit["pos"] = json!(numbers(pos)),
        Some(("status", status)) => unit["status"] = json!([status]),
        Some(("skills", name)) => unit["skills"].as_array_mut().unwrap().push(json!(name)),
        Some((key, value)) => unit[key] = serde_json::from_str(value).unwrap_or(json!(value)),
        None => {
            let key = if word.contains('+') { "buffs" } else { "debuffs" };
            unit[key][&word[..3]] = json!(numbers(&word[3..])[0]);
        }
    }
}

/// A board, and what the units would have if nothing happened but hits and plain moves.
struct Stage<'a> {
    board: Board<'a>,
    hp: Vec<i32>,
    tiles: Vec<Option<Tile>>,
    acted: Vec<UnitId>,
    result: Vec<String>,
}

impl Stage<'_> {
    fn act(&mut self, word: &str) {
        if word == "start" {
            return self.board.end_phase();
        }
        let board = self.board;
        let actor = unit(&board, &word[..1]);
        let place = |text| tile(numbers(text)[0] as u8, numbers(text)[1] as u8);
        let to = word.split_once('@').map_or(actor.tile().unwrap(), |(_, to)| place(to));
        let other = || unit(&board, &word[2..3]).id();
        let deed = match &word[1..2] {
            "?" => {
                let is_move = |it: &Action| it.unit == actor.id() && it.to == place(&word[2..]);
                let can = board.legal_actions().iter().any(is_move);
                return self.result.push(if can { "yes" } else { "no" }.to_owned());
            }
            ">" => {
                self.fight(Attack::new(actor.id(), to, other()));
                Deed::Attack(other())
            }
            "+" => Deed::Assist(other()),
            _ => Deed::Move,
        };
        self.tiles[actor.id().index()] = Some(to);
        self.acted.push(actor.id());
        self.board.play(Action::new(actor.id(), to, deed)).unwrap();
    }

    fn fight(&mut self, attack: Attack) {
        let combat = self.board.combat(attack, &mut ()).unwrap();
        for hit in &combat.hits {
            let damage = if hit.striker == attack.attacker { hit.damage } else { -hit.damage };
            let healed = if hit.healed > 0 { format!("h{}", hit.healed) } else { String::new() };
            self.result.push(format!("{damage}{healed}"));
        }
        self.hp[attack.attacker.index()] = combat.forecast.attacker.hp;
        self.hp[combat.defender.index()] = combat.forecast.target.hp;
    }

    /// `counts_matter` is false where the skill is the special itself.
    fn changes(&self, before: Unit<'_>, counts_matter: bool) -> Vec<String> {
        let (after, index) = (self.board.unit(before.id()).unwrap(), before.id().index());
        let net = |it: Unit<'_>| {
            Stat::VARIANTS
                .iter()
                .map(|&stat| it.buffs()[stat] + it.debuffs()[stat])
                .collect::<Vec<_>>()
        };
        let count =
            after.cooldown().filter(|_| counts_matter && after.cooldown() != before.cooldown());
        let moved = after.tile().filter(|_| after.tile() != self.tiles[index]);
        let changes = [
            (after.hp() != self.hp[index]).then(|| format!(".hp{:+}", after.hp() - self.hp[index])),
            (net(after) != net(before)).then(|| format!("{:?}", net(after)).replace(' ', "")),
        ];
        let statuses = (after.status() - before.status()).iter().map(|it| Some(format!(".{it}")));
        let more = [
            count.map(|count| format!(".cd={count}")),
            (before.status() - after.status())
                .contains(Status::ButtonUsed)
                .then(|| ".button_back".to_owned()),
            moved.map(|tile| format!("@{},{}", tile.x(), tile.y())),
            (self.acted.contains(&after.id()) && !after.has_acted()).then(|| ".again".to_owned()),
        ];
        let all = changes.into_iter().chain(statuses).chain(more).flatten();
        all.map(|change| format!("{}{change}", after.name())).collect()
    }
}

#[test]
fn each_ability_does_what_its_description_says() {
    let lines = SCENES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let scenes: Vec<Vec<&str>> =
        lines.map(|line| line.split('|').map(str::trim).collect()).collect();
    let rows: Vec<_> =
        (0..).zip(&scenes).map(|(n, it)| row(&format!("SID_{n}"), it[0], it[1])).collect();
    let data = data_with(&rows);
    let mut failures = Vec::new();
    for (row, parts) in rows.iter().zip(&scenes) {
        let scene: Vec<_> = parts[2].split_whitespace().collect();
        let battle =
            data.battle_from_json(&board_file(row, &scene).to_string(), None).expect(parts[0]);
        assert_eq!(battle.unmodelled(), [""; 0], "{}", parts[0]);
        let board = battle.board();
        let (hp, tiles) = board.units().map(|unit| (unit.hp(), unit.tile())).unzip();
        let mut stage = Stage { board, hp, tiles, acted: Vec::new(), result: Vec::new() };
        scene.iter().filter(|word| is_act(word)).for_each(|word| stage.act(word));
        let changes = board.units().flat_map(|unit| stage.changes(unit, row["category"] != 2));
        let result = stage.result.iter().cloned().chain(changes).collect::<Vec<_>>().join(" ");
        if result != parts[3] {
            failures.push(format!("{}: {result}, not {}", parts[0], parts[3]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Tries every pair of ids with the plainest parameters, to find those that are known at all.
#[test]
fn every_ability_that_needs_no_parameters_has_a_scene() {
    let ids =
        (1..=70).flat_map(|timing| (1..=440).map(move |ability| format!("{timing}/{ability} ")));
    let rows: Vec<_> = ids.map(|ids| row(&ids, &ids, "")).collect();
    let data = data_with(&rows);
    let has_scene = |ids: &str| {
        let ability = &ids[ids.find('/').unwrap()..];
        SCENES.lines().any(|line| line.trim_start_matches(char::is_numeric).starts_with(ability))
    };
    let known = data.skills().filter(|(_, skill)| !skill.unmodelled);
    let untested: Vec<_> = known.map(|(ids, _)| ids).filter(|ids| !has_scene(ids)).collect();
    assert_eq!(untested, [""; 0]);
}
