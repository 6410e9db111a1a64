//! Combat by plain enumeration, sharing no rules with the library.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use mtg_combat::Keyword::*;
use mtg_combat::{Color, Creature, Keyword, Land, Player, Set};

pub const WIN: i64 = 1_000_000;

/// With the usual hash, look-ups would be most of the time of these tests.
pub type Table<K, V> = HashMap<K, V, BuildHasherDefault<QuickHash>>;

#[derive(Default)]
pub struct QuickHash(u64);

impl Hasher for QuickHash {
    fn finish(&self) -> u64 {
        self.0.rotate_left(32)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, word: u8) {
        self.write_u64(word.into());
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(5) ^ word).wrapping_mul(0x100_0000_01b3);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub power: i32,
    pub toughness: i32,
    pub pump: i32,
    pub damage: i32,
    pub toxic: i32,
    pub value: i64,
    pub keywords: Set<Keyword>,
    pub colors: Set<Color>,
    pub artifact: bool,
    pub tapped: bool,
    pub sick: bool,
    pub lured: bool,
}

impl Body {
    pub fn new(creature: &Creature) -> Self {
        let Creature { power, toughness, keywords, colors, artifact, tapped, .. } = *creature;
        Self {
            power,
            toughness,
            pump: 0,
            damage: creature.damage as i32,
            toxic: creature.toxic as i32,
            value: creature.value.map_or((power.max(0) + toughness).into(), i64::from),
            keywords,
            colors,
            artifact,
            tapped,
            sick: creature.summoning_sick,
            lured: false,
        }
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub fn can_attack(&self) -> bool {
        !self.tapped && !self.has(Defender) && (!self.sick || self.has(Haste))
    }

    fn is_protected_from(&self, other: &Self) -> bool {
        let wards = [
            ProtectionFromWhite,
            ProtectionFromBlue,
            ProtectionFromBlack,
            ProtectionFromRed,
            ProtectionFromGreen,
        ];
        self.has(ProtectionFromCreatures)
            || self.has(ProtectionFromArtifacts) && other.artifact
            || Color::ALL
                .iter()
                .zip(wards)
                .any(|(&color, ward)| self.has(ward) && other.colors.contains(color))
    }

    pub fn can_block(&self, attacker: &Self, lands: Set<Land>) -> bool {
        let walks = [Plainswalk, Islandwalk, Swampwalk, Mountainwalk, Forestwalk];
        let forbidden = [
            self.tapped || self.has(CantBlock) || attacker.has(CantBeBlocked),
            attacker.has(Flying) && !self.has(Flying) && !self.has(Reach),
            self.has(BlocksOnlyFlying) && !attacker.has(Flying),
            attacker.has(Horsemanship) && !self.has(Horsemanship),
            attacker.has(Shadow) != self.has(Shadow),
            attacker.has(Fear) && !self.artifact && !self.colors.contains(Color::Black),
            attacker.has(Intimidate) && !self.artifact && !self.colors.intersects(attacker.colors),
            attacker.has(Skulk) && self.power > attacker.power,
            attacker.is_protected_from(self),
            Land::ALL
                .iter()
                .zip(walks)
                .any(|(&land, walk)| attacker.has(walk) && lands.contains(land)),
        ];
        !forbidden.contains(&true)
    }

    fn strikes(&self, is_early: bool) -> bool {
        self.has(DoubleStrike) || self.has(FirstStrike) == is_early
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Army {
    pub life: i32,
    pub poison: i32,
    pub lands: Set<Land>,
    pub creatures: Vec<Body>,
}

impl Army {
    pub fn new(player: &Player) -> Self {
        let copies = |creature: &Creature| vec![Body::new(creature); creature.count as usize];
        let creatures = player.creatures.iter().flat_map(copies).collect();
        Self { life: player.life, poison: player.poison as i32, lands: player.lands, creatures }
    }

    pub fn worth(&self, life: i64, poison: i64) -> i64 {
        self.creatures.iter().map(|body| body.value).sum::<i64>() + life * i64::from(self.life)
            - poison * i64::from(self.poison)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Harm {
    dead: bool,
    counters: i32,
    damage: i32,
}

/// One fight so far: the attacker is first among the `harms`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fight {
    harms: Vec<Harm>,
    /// By the end of each step.
    life_lost: [i32; 2],
    life_gained: i32,
    poison: i32,
}

impl Fight {
    fn hurt(&mut self, index: usize, victim: &Body, source: &Body, damage: i32) -> i32 {
        if damage <= 0 || victim.is_protected_from(source) {
            return 0;
        }
        let harm = &mut self.harms[index];
        *(if source.has(Wither) || source.has(Infect) {
            &mut harm.counters
        } else {
            &mut harm.damage
        }) += damage;
        let toughness = victim.toughness - harm.counters;
        let is_destroyed = source.has(Deathtouch) || victim.damage + harm.damage >= toughness;
        harm.dead |= toughness <= 0 || is_destroyed && !victim.has(Indestructible);
        damage
    }

    fn step(&self, bodies: &[Body], step: usize) -> Vec<Self> {
        let (attacker, before) = (&bodies[0], &self.harms);
        let power = |index: usize| {
            let strikes =
                bodies[index].strikes(step == 0) && !before[index].dead && !before[0].dead;
            if strikes { (bodies[index].power - before[index].counters).max(0) } else { 0 }
        };
        let living: Vec<usize> = (1..bodies.len()).filter(|&index| !before[index].dead).collect();
        let lethal = |index: usize| {
            let left = bodies[index].toughness
                - before[index].counters
                - before[index].damage
                - bodies[index].damage;
            left.clamp(0, if attacker.has(Deathtouch) { 1 } else { i32::MAX })
        };
        let mut fights = Vec::new();
        for split in splits(power(0), living.len() + 1) {
            let is_through = bodies.len() == 1
                || attacker.has(Trample)
                    && living.iter().zip(&split).all(|(&index, &damage)| damage >= lethal(index));
            if split[living.len()] > 0 && !is_through && !living.is_empty() {
                continue;
            }
            let mut dealt = if is_through { split[living.len()] } else { 0 };
            let mut next = self.clone();
            let mut life_lost = if attacker.has(Infect) { 0 } else { dealt };
            next.poison += dealt - life_lost + if dealt > 0 { attacker.toxic } else { 0 };
            for (&index, &damage) in living.iter().zip(&split) {
                dealt += next.hurt(index, &bodies[index], attacker, damage);
                let returned = next.hurt(0, attacker, &bodies[index], power(index));
                life_lost -= if bodies[index].has(Lifelink) { returned } else { 0 };
            }
            next.life_gained += if attacker.has(Lifelink) { dealt } else { 0 };
            next.life_lost[step..].iter_mut().for_each(|lost| *lost += life_lost);
            for harm in next.harms.iter_mut().filter(|harm| harm.dead) {
                *harm = Harm { dead: true, ..Harm::default() };
            }
            fights.push(next);
        }
        fights
    }
}

fn splits(total: i32, parts: usize) -> Vec<Vec<i32>> {
    if parts == 1 {
        return vec![vec![total]];
    }
    let extend = |first| {
        splits(total - first, parts - 1).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    (0..=total).flat_map(extend).collect()
}

fn members(mask: usize) -> impl Iterator<Item = usize> {
    (0..(usize::BITS - mask.leading_zeros()) as usize).filter(move |index| mask >> index & 1 == 1)
}

/// Says what a combat is worth from the two armies that it leaves.
pub type Then<'a> = &'a mut dyn FnMut(Army, Army) -> i64;

pub struct Combat<'a> {
    attacker: &'a Army,
    defender: &'a Army,
    /// Attackers and blockers that are kept apart.
    pub barred: Vec<(usize, usize)>,
    fights: Table<(usize, usize), Vec<Fight>>,
}

impl<'a> Combat<'a> {
    pub fn new(attacker: &'a Army, defender: &'a Army) -> Self {
        Self { attacker, defender, barred: Vec::new(), fights: Table::default() }
    }

    pub fn best_attack(&mut self, then: Then<'_>) -> i64 {
        let creatures = &self.attacker.creatures;
        let is_legal = |&attack: &usize| {
            creatures.iter().enumerate().all(|(index, body)| match attack >> index & 1 {
                1 => body.can_attack(),
                _ => !body.can_attack() || !body.has(MustAttack),
            })
        };
        (0..1 << creatures.len())
            .filter(is_legal)
            .map(|attack| self.best_block(attack, then))
            .max()
            .unwrap()
    }

    pub fn best_block(&mut self, attack: usize, then: Then<'_>) -> i64 {
        self.legal_blocks(attack).iter().map(|gangs| self.best_damage(gangs, then)).min().unwrap()
    }

    /// Each block, as every attacker with the mask of its gang.
    pub fn legal_blocks(&self, attack: usize) -> Vec<Vec<(usize, usize)>> {
        let attackers = &self.attacker.creatures;
        let mut blocks =
            vec![members(attack).map(|attacker| (attacker, 0_usize)).collect::<Vec<_>>()];
        for (index, blocker) in self.defender.creatures.iter().enumerate() {
            for block in blocks.clone() {
                for (slot, &(attacker, _)) in block.iter().enumerate() {
                    if blocker.can_block(&attackers[attacker], self.defender.lands)
                        && !self.barred.contains(&(attacker, index))
                    {
                        blocks.push(block.clone());
                        blocks.last_mut().unwrap()[slot].1 |= 1 << index;
                    }
                }
            }
        }
        blocks.retain(|block| {
            block.iter().all(|&(attacker, gang)| match gang.count_ones() {
                0 => true,
                1 => !attackers[attacker].has(Menace),
                _ => !attackers[attacker].has(MaxOneBlocker),
            })
        });
        let met = |block: &Vec<(usize, usize)>| -> u32 {
            let one = |&(attacker, gang): &(usize, usize)| {
                let body = &attackers[attacker];
                u32::from(body.has(MustBeBlocked) && gang != 0)
                    + u32::from(body.lured) * gang.count_ones()
            };
            block.iter().map(one).sum()
        };
        let most = blocks.iter().map(met).max().unwrap();
        blocks.retain(|block| met(block) == most);
        blocks
    }

    pub fn best_damage(&mut self, gangs: &[(usize, usize)], then: Then<'_>) -> i64 {
        for &(attacker, gang) in gangs {
            self.fights.entry((attacker, gang)).or_insert_with(|| {
                let mut bodies = vec![self.attacker.creatures[attacker]];
                bodies.extend(members(gang).map(|index| self.defender.creatures[index]));
                let start =
                    Fight { harms: vec![Harm::default(); bodies.len()], ..Fight::default() };
                let ends: BTreeSet<_> = start
                    .step(&bodies, 0)
                    .iter()
                    .flat_map(|fight| fight.step(&bodies, 1))
                    .collect();
                ends.into_iter().collect()
            });
        }
        self.choose(gangs, &mut Vec::new(), then)
    }

    fn choose<'f>(
        &'f self,
        gangs: &[(usize, usize)],
        chosen: &mut Vec<&'f Fight>,
        then: Then<'_>,
    ) -> i64 {
        let Some(key) = gangs.get(chosen.len()) else { return self.finish(gangs, chosen, then) };
        let value = |fight| {
            chosen.push(fight);
            let value = self.choose(gangs, chosen, then);
            chosen.pop();
            value
        };
        self.fights[key].iter().map(value).max().unwrap()
    }

    fn finish(&self, gangs: &[(usize, usize)], fights: &[&Fight], then: Then<'_>) -> i64 {
        let (mut attacker, mut defender) = (self.attacker.clone(), self.defender.clone());
        let lost = [0, 1].map(|step| fights.iter().map(|fight| fight.life_lost[step]).sum::<i32>());
        defender.poison += fights.iter().map(|fight| fight.poison).sum::<i32>();
        if lost.iter().any(|&lost| lost >= defender.life) || defender.poison >= 10 {
            return WIN;
        }
        defender.life -= lost[1];
        let suffer = |body: &mut Body, harm: &Harm| {
            (body.power, body.damage) = (body.power - harm.counters, body.damage + harm.damage);
            body.toughness = if harm.dead { 0 } else { body.toughness - harm.counters };
        };
        for (&(index, gang), fight) in gangs.iter().zip(fights) {
            attacker.life += fight.life_gained;
            attacker.creatures[index].tapped = !attacker.creatures[index].has(Vigilance);
            suffer(&mut attacker.creatures[index], &fight.harms[0]);
            members(gang)
                .zip(&fight.harms[1..])
                .for_each(|(index, harm)| suffer(&mut defender.creatures[index], harm));
        }
        attacker.creatures.retain(|body| body.toughness > 0);
        defender.creatures.retain(|body| body.toughness > 0);
        then(attacker, defender)
    }
}

/// Counter-attacks under some weights, each enumerated once.
pub struct Swings {
    pub life: i64,
    pub poison: i64,
    known: Table<(Army, Army), i64>,
}

impl Swings {
    pub fn new(life: u32, poison: u32) -> Self {
        Self { life: life.into(), poison: poison.into(), known: Table::default() }
    }

    /// `score` less that of the defender's best attack in the next turn.
    pub fn after(&mut self, score: i64, mut attacker: Army, mut defender: Army) -> i64 {
        attacker.creatures.retain(|body| !body.tapped);
        (defender.life, defender.poison) = (1, 0);
        for body in attacker.creatures.iter_mut().chain(&mut defender.creatures) {
            let (power, toughness) = (body.power - body.pump, body.toughness - body.pump);
            *body = Body {
                power,
                toughness,
                pump: 0,
                damage: 0,
                tapped: false,
                sick: false,
                lured: false,
                ..*body
            };
        }
        let lead = |ours: &Army, theirs: &Army| {
            ours.worth(self.life, self.poison) - theirs.worth(self.life, self.poison)
        };
        let swing =
            *self.known.entry((attacker, defender)).or_insert_with_key(|(attacker, defender)| {
                let before = lead(defender, attacker);
                Combat::new(defender, attacker)
                    .best_attack(&mut |ours, theirs| lead(&ours, &theirs) - before)
            });
        if swing == WIN { -WIN } else { score - swing }
    }
}
