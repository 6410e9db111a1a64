//! Seeded random battles, with every built-in skill and status.

use strum::VariantArray;

use std::sync::LazyLock;

use feh_turn_ai::skill::{Skill, Stat};
use feh_turn_ai::*;
use tiebreak_core::{Chance, Seeded};

/// The assists, the specials and the rest.
static SKILLS: LazyLock<[Vec<Skill>; 3]> = LazyLock::new(|| {
    let of = |test: fn(&Skill) -> bool| Skill::builtins().into_iter().filter(test).collect();
    [of(Skill::is_assist), of(Skill::is_special), of(|it| !it.is_assist() && !it.is_special())]
});

pub struct Dice(Seeded);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Seeded::for_game(7, seed))
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.0.below("", (high - low + 1) as u32) as i32
    }

    pub fn percent(&mut self, percent: i32) -> bool {
        self.between(1, 100) <= percent
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() as i32 - 1) as usize].clone()
    }

    /// A map of that size with so many players and enemies.
    pub fn setup(&mut self, [width, height]: [u8; 2], [players, enemies]: [usize; 2]) -> Setup {
        let symbols: Vec<char> = "..................FF=DDGE^^#12".chars().collect();
        let mut map: Vec<Vec<char>> =
            (0..height).map(|_| (0..width).map(|_| self.pick(&symbols)).collect()).collect();
        let mut free: Vec<[u8; 2]> =
            (0..width).flat_map(|x| (0..height).map(move |y| [x, y])).collect();
        let teams = [vec![Team::Player; players], vec![Team::Enemy; enemies]].concat();
        let units: Vec<_> = teams
            .into_iter()
            .map(|team| {
                let pos = free.swap_remove(self.between(0, free.len() as i32 - 1) as usize);
                let symbol = &mut map[usize::from(pos[1])][usize::from(pos[0])];
                if !"=DE".contains(*symbol) {
                    *symbol = '.';
                }
                self.unit(team, pos)
            })
            .collect();
        Setup::new(map.iter().map(String::from_iter), units)
    }

    /// An ordinary board: 6 by 8, with 2 to 7 units a side.
    pub fn battle(&mut self) -> Battle {
        let sides = [self.between(2, 7), self.between(2, 7)].map(|count| count as usize);
        Battle::new(self.setup([6, 8], sides)).unwrap()
    }

    fn unit(&mut self, team: Team, pos: [u8; 2]) -> UnitSetup {
        // Coarse stats make ties, which the later keys of a list need.
        let [hp, atk, spd, def, res] = [(3, 5), (2, 5), (2, 3), (2, 3), (2, 3)]
            .map(|(low, high)| 10 * self.between(low, high));
        let stats = Stats::new(atk, spd, def, res);
        let mut unit = UnitSetup::new(team, pos, self.pick(WeaponType::VARIANTS), hp, stats);
        unit.move_type = self.pick(MoveType::VARIANTS);
        unit.max_hp = Some(unit.hp + self.pick(&[0, 0, 0, 5, 20, 40]));
        (unit.unarmed, unit.brave) = (self.percent(15), self.percent(10));
        (unit.active, unit.breaks_blocks) = (self.percent(85), self.percent(85));
        (unit.group, unit.delay) = (self.pick(&[None, Some(1), Some(2)]), self.pick(&[0, 0, 1, 2]));
        if self.percent(15) {
            unit.status = self.pick(&Status::VARIANTS[..8]).into();
        }
        if self.percent(20) {
            unit.buffs[self.pick(Stat::VARIANTS)] = self.between(1, 6) as i8;
            unit.debuffs[self.pick(Stat::VARIANTS)] = self.between(-7, 0) as i8;
        }
        let [assists, specials, passives] = &*SKILLS;
        if self.percent(60) {
            let family =
                self.pick(&[&assists[..2], &assists[3..11], &assists[11..17], &assists[17..]]);
            unit.skills.push(self.pick(family));
        }
        if self.percent(50) {
            unit.skills.push(self.pick(specials));
            unit.cooldown = self.pick(&[None, Some(0), Some(1)]);
        }
        for _ in 0..self.between(0, 3) {
            unit.skills.push(self.pick(passives));
        }
        unit
    }
}
