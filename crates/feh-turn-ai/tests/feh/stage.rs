//! Short ways to set up a board and to read what happens on it.

pub use feh_turn_ai::MoveType::*;
pub use feh_turn_ai::WeaponType::*;
pub use feh_turn_ai::skill::{Effect, Skill, Stat};
pub use feh_turn_ai::*;

const HP: i32 = 40;
/// A neutral hit deals 10.
const STATS: Stats = Stats::new(30, 20, 20, 20);

pub const OPEN: &[&str] = &["........"; 8];

pub fn enemy(x: u8, y: u8, weapon: WeaponType) -> UnitSetup {
    UnitSetup::new(Team::Enemy, [x, y], weapon, HP, STATS)
}

pub fn player(x: u8, y: u8, weapon: WeaponType) -> UnitSetup {
    UnitSetup::new(Team::Player, [x, y], weapon, HP, STATS)
}

/// A foe that neither counters nor threatens.
pub fn dummy(x: u8, y: u8) -> UnitSetup {
    player(x, y, Sword).unarmed()
}

pub trait Dress: Sized {
    fn edit(self, change: impl FnOnce(&mut UnitSetup)) -> Self;

    fn skill(self, name: &str) -> Self {
        self.edit(|unit| unit.skills.push(Skill::builtin(name).unwrap()))
    }

    fn ready(self, special: &str) -> Self {
        self.skill(special).edit(|unit| unit.cooldown = Some(0))
    }

    fn hp(self, hp: i32) -> Self {
        self.edit(|unit| (unit.hp, unit.max_hp) = (hp, Some(hp.max(HP))))
    }

    fn stat(self, stat: Stat, value: i32) -> Self {
        self.edit(|unit| unit.stats[stat] = value)
    }

    fn moving(self, move_type: MoveType) -> Self {
        self.edit(|unit| unit.move_type = move_type)
    }

    fn unarmed(self) -> Self {
        self.edit(|unit| unit.unarmed = true)
    }

    fn asleep(self) -> Self {
        self.edit(|unit| unit.active = false)
    }

    fn status(self, status: Status) -> Self {
        self.edit(|unit| unit.status = unit.status | status)
    }

    fn buffs(self, [atk, spd, def, res]: [i8; 4]) -> Self {
        self.edit(|unit| unit.buffs = Stats::new(atk, spd, def, res))
    }

    fn debuffs(self, [atk, spd, def, res]: [i8; 4]) -> Self {
        self.edit(|unit| unit.debuffs = Stats::new(atk, spd, def, res))
    }
}

impl Dress for UnitSetup {
    fn edit(mut self, change: impl FnOnce(&mut UnitSetup)) -> Self {
        change(&mut self);
        self
    }
}

pub fn battle(map: &[&str], units: impl IntoIterator<Item = UnitSetup>) -> Battle {
    Battle::new(Setup::new(map.iter().copied(), units)).unwrap()
}

pub fn players_turn(map: &[&str], units: impl IntoIterator<Item = UnitSetup>) -> Battle {
    let mut setup = Setup::new(map.iter().copied(), units);
    setup.phase = Team::Player;
    Battle::new(setup).unwrap()
}

pub fn tile(x: u8, y: u8) -> Tile {
    Tile::new(x, y).unwrap()
}

pub fn unit<'a>(board: &'a Board<'_>, name: &str) -> Unit<'a> {
    board.find(name).unwrap()
}

/// An action in short, such as `e1 1,2 attack p1`.
pub fn short(board: &Board<'_>, action: Action) -> String {
    let name = |id| board.unit(id).unwrap().name();
    let deed = match action.deed {
        Deed::Attack(target) => format!(" attack {}", name(target)),
        Deed::Assist(target) => format!(" assist {}", name(target)),
        Deed::Break(block) => format!(" break {},{}", block.x(), block.y()),
        Deed::Duo => " duo".to_owned(),
        Deed::Canto => " canto".to_owned(),
        _ => String::new(),
    };
    format!("{} {},{}{deed}", name(action.unit), action.to.x(), action.to.y())
}

/// Plays the legal action that has this short form.
#[track_caller]
pub fn play(board: &mut Board<'_>, action: &str) {
    let found = board.legal_actions().into_iter().find(|&legal| short(board, legal) == action);
    board.play(found.unwrap_or_else(|| panic!("{action} is not legal"))).unwrap();
}

/// The enemy phase's actions in short.
pub fn phase(map: &[&str], units: impl IntoIterator<Item = UnitSetup>) -> Vec<String> {
    actions(&battle(map, units).board())
}

pub fn actions(board: &Board<'_>) -> Vec<String> {
    board.enemy_phase(&mut ()).actions().iter().map(|&action| short(board, action)).collect()
}

pub fn reasons(map: &[&str], units: impl IntoIterator<Item = UnitSetup>) -> String {
    let mut why = Explanation::new();
    battle(map, units).board().enemy_phase(&mut why);
    why.to_string()
}

/// The damage of each hit as the first unit attacks the second from where it stands. Counters
/// are negative.
pub fn hits(map: &[&str], units: impl IntoIterator<Item = UnitSetup>) -> Vec<i32> {
    hits_on(&battle(map, units).board())
}

pub fn hits_on(board: &Board<'_>) -> Vec<i32> {
    let [attacker, target] = [0, 1].map(|index| board.units().nth(index).unwrap());
    let from = attacker.tile().unwrap();
    let attack = Attack::new(attacker.id(), from, target.id());
    let hits = board.combat(attack, &mut ()).unwrap().hits;
    hits.iter()
        .map(|hit| if hit.striker == attacker.id() { hit.damage } else { -hit.damage })
        .collect()
}
