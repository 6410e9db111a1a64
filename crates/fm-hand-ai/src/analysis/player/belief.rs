//! A quick estimate of the AI's unseen cards.
//!
//! The copies of each card in its hand are taken as independent Poisson counts. A lone monster
//! shows that nothing stronger was there, and each card drawn brings a little of everything back.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::network::exp;
use crate::rules::known::{self, Effect};
use crate::rules::{
    CardId, CardTable, CardType, Clue, DECK_SIZE, DeckSource, MAX_COPIES, Sighting, Star, Terrain,
    View, Zone, battle_attack,
};

const CLASSES: usize = 16;
/// The longer view reaches this many cards further into the deck.
const HORIZON: f32 = 8.0;

/// Some monsters with their chances, the strongest first. Each stands for those near it too.
#[derive(Clone, Debug, Default)]
pub struct Spread(pub ArrayVec<(CardId, f32), CLASSES>);

impl Spread {
    /// The classes are finest at the top, where one card decides a duel.
    fn new(monsters: &[Dealt], chances: &[f32]) -> Self {
        let total: f32 = chances.iter().sum();
        let (mut classes, mut above) = (ArrayVec::<_, CLASSES>::new(), 0.0);
        let (mut is_closed, mut leading) = (true, 0.0);
        for (monster, &chance) in
            monsters.iter().zip(chances).filter(|&(_, &chance)| chance > 1e-4 * total)
        {
            if is_closed && classes.try_push((monster.card, 0.0)).is_ok() {
                leading = 0.0;
            }
            let Some((card, share)) = classes.last_mut() else { break };
            if chance > leading {
                (*card, leading) = (monster.card, chance);
            }
            *share += chance / total;
            above += chance / total;
            is_closed = *share >= (0.15_f32 * above).clamp(0.01, 0.1);
        }
        Self(classes)
    }

    /// The monster that so large a share is at least as strong as.
    pub fn quantile(&self, mut share: f32) -> Option<CardId> {
        let reaches = |&&(_, chance): &&(CardId, f32)| {
            share -= chance;
            share <= 0.0
        };
        self.0.iter().find(reaches).or(self.0.last()).map(|&(card, _)| card)
    }
}

/// A spread of attackers on one terrain, laid out to be compared with a monster all at once.
#[derive(Clone, Debug)]
pub struct Threat {
    /// Out of 1,024.
    chances: [i16; CLASSES],
    /// Against each star, and last against none.
    attacks: [[i16; CLASSES]; Star::ALL.len() + 1],
}

impl Threat {
    pub fn new(spread: &Spread, cards: &CardTable, terrain: Terrain) -> Self {
        let mut threat = Self { chances: [0; CLASSES], attacks: Default::default() };
        for (class, &(card, chance)) in spread.0.iter().enumerate() {
            threat.chances[class] = (chance * 1024.0) as i16;
            let (attack, own) = (cards.field_stats(card, terrain).attack, cards.stars(card)[0]);
            for (index, row) in threat.attacks.iter_mut().enumerate() {
                row[class] = battle_attack(attack, own, Star::ALL.get(index).copied()) as i16;
            }
        }
        threat
    }

    /// The chance of an attacker that beats this stat.
    #[inline]
    pub fn beats(&self, stat: u16, star: Option<Star>) -> f32 {
        let attacks =
            &self.attacks[star.map_or(Star::ALL.len(), |star| Star::ALL.len().min(star as usize))];
        let stat = stat.min(i16::MAX as u16) as i16;
        let hits = attacks
            .iter()
            .zip(self.chances)
            .map(|(&attack, chance)| if attack > stat { chance } else { 0 });
        f32::from(hits.sum::<i16>()) / 1024.0
    }
}

/// What a spell is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Sweeper,
    Trap,
    Curse,
    Duster,
    Swords,
    Equip,
    Other,
}

impl Role {
    pub const COUNT: usize = Self::Other as usize + 1;

    pub fn of(card: CardId, cards: &CardTable) -> Self {
        match cards.kind(card) {
            CardType::Equip => Self::Equip,
            CardType::Trap if known::look_up(&known::ATTACK_TRAPS, card) >= Some(2000) => {
                Self::Trap
            }
            CardType::Magic => match Effect::of(card) {
                Some(Effect::Raigeki | Effect::DarkHole | Effect::CrushCard) => Self::Sweeper,
                Some(Effect::Curse(_)) => Self::Curse,
                Some(Effect::Duster) => Self::Duster,
                Some(Effect::Swords) => Self::Swords,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}

/// A card, and the chance that any one card of the AI's deck is a copy of it.
#[derive(Clone, Copy, Debug)]
struct Dealt {
    card: CardId,
    rate: f32,
    max_stat: u16,
}

/// What the opponent's deck is likely to hold.
#[derive(Clone, Debug)]
pub struct Scouting {
    /// The strongest first.
    monsters: Vec<Dealt>,
    spells: Vec<Dealt>,
}

impl Scouting {
    pub fn new(view: &View<'_>) -> Self {
        let counts: Vec<_> = match &view.briefing.source {
            DeckSource::Pool(pool) => pool.weights().collect(),
            DeckSource::Mirror => view
                .briefing
                .deck
                .chunk_by(|a, b| a == b)
                .map(|run| (run[0], run.len() as u16))
                .collect(),
        };
        let total: f32 = counts.iter().map(|&(_, count)| f32::from(count)).sum();
        let dealt = counts.into_iter().map(|(card, count)| {
            let rate = (f32::from(count) / total).min(MAX_COPIES as f32 / DECK_SIZE as f32);
            Dealt { card, rate, max_stat: view.cards().base_stats(card).max_stat() }
        });
        let (mut monsters, spells): (Vec<_>, _) =
            dealt.partition(|one| view.cards().is_monster(one.card));
        monsters.sort_by_key(|monster| Reverse(monster.max_stat));
        Self { monsters, spells }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Belief {
    /// The strongest monster in its hand on its next turn.
    pub next: Spread,
    /// The strongest over the next several.
    pub later: Spread,
    /// Its unseen monsters, by zone.
    pub unseen: [Spread; Zone::ALL.len()],
    /// The chance that it holds a spell of each role.
    pub spells: [f32; Role::COUNT],
    /// The chance that a card which it has set is each trap that stops attacks.
    traps: ArrayVec<(CardId, f32), { known::ATTACK_TRAPS.len() + 1 }>,
}

/// The chance of each monster being the strongest, from the mean copies of each.
fn strongest(means: impl Iterator<Item = f32>, chances: &mut Vec<f32>) {
    chances.clear();
    chances.extend(means.scan(1.0, |none_yet, mean| {
        let before = *none_yet;
        *none_yet *= exp(-mean);
        Some(before - *none_yet)
    }));
}

impl Belief {
    pub fn new(view: &View<'_>, scouting: &Scouting) -> Self {
        let (mut belief, sightings) = (Self::default(), &view.memory.sightings);
        let window = f32::from(view.opponent().hand_size);
        let mut monsters = scouting.monsters.clone();
        let mut means: Vec<_> = monsters.iter().map(|monster| monster.rate * window).collect();
        let (mut chances, mut undrawn) =
            (Vec::with_capacity(means.len()), DECK_SIZE as f32 - window);
        for (turn, sighting) in sightings.iter().enumerate() {
            if sighting.is_lone_monster() {
                identify(sighting, &monsters, &means, view.cards(), &mut chances);
                if let Some((zone, _)) = view
                    .memory
                    .links
                    .monsters
                    .iter()
                    .find(|&(_, linked)| usize::from(linked) == turn)
                {
                    belief.unseen[zone.index()] = Spread::new(&monsters, &chances);
                }
                take_strongest(&mut means, &chances);
            }
            let drawn = undrawn.clamp(0.0, sighting.played.len() as f32);
            undrawn -= drawn;
            for (monster, mean) in monsters.iter_mut().zip(&mut means) {
                if sighting.played.contains(&Some(monster.card)) {
                    monster.rate *= 0.6;
                    *mean *= 0.7;
                }
                *mean += monster.rate * drawn;
            }
        }
        strongest(means.iter().copied(), &mut chances);
        belief.next = Spread::new(&monsters, &chances);
        let ahead = undrawn.clamp(0.0, HORIZON);
        strongest(
            means.iter().zip(&monsters).map(|(mean, monster)| mean + monster.rate * ahead),
            &mut chances,
        );
        belief.later = Spread::new(&monsters, &chances);
        belief.weigh_spells(view, &scouting.spells, DECK_SIZE as f32 - undrawn);
        belief
    }

    /// It sets a trap before any other spell.
    fn weigh_spells(&mut self, view: &View<'_>, spells: &[Dealt], drawn: f32) {
        let (cards, mut means) = (view.cards(), [0.0; Role::COUNT]);
        let (mut all, mut traps) = (0.0, 0.0);
        for &Dealt { card, rate, .. } in spells {
            let played = view.memory.sightings.iter().flat_map(|turn| &turn.played);
            let seen = played.filter(|&&seen| seen == Some(card)).count() as f32;
            let mean = rate * drawn * (1.0 - seen / MAX_COPIES as f32).max(0.01);
            means[Role::of(card, cards) as usize] += mean;
            all += mean;
            traps += if cards.kind(card) == CardType::Trap { mean } else { 0.0 };
            if card == known::FAKE_TRAP || known::look_up(&known::ATTACK_TRAPS, card).is_some() {
                self.traps.push((card, mean));
            }
        }
        self.spells = means.map(|mean| 1.0 - exp(-mean));
        let is_trap = 0.95 * (1.0 - exp(-traps)) / (1.0 - exp(-all)).max(1e-6);
        self.traps.iter_mut().for_each(|(_, share)| *share *= is_trap / traps.max(*share));
    }

    /// The chance that one set card stops an attacker, and the likeliest trap to do so. An attacker
    /// of `passed` ATK has already got past it.
    pub fn trap(
        &self,
        attack: u16,
        passed: Option<u16>,
        cards: &CardTable,
    ) -> Option<(f32, CardId)> {
        let [earlier, now] =
            [passed, Some(attack)].map(|passed| Clue { passed, ..Clue::default() });
        let possible = self.traps.iter().filter(|&&(trap, _)| earlier.admits(trap, cards));
        let fitting = possible.filter(|&&(trap, _)| !now.admits(trap, cards));
        let ruled_out = self.traps.iter().filter(|&&(trap, _)| !earlier.admits(trap, cards));
        let &(likeliest, _) = fitting.clone().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let rest = 1.0 - ruled_out.map(|trap| trap.1).sum::<f32>();
        Some((fitting.map(|trap| trap.1).sum::<f32>() / rest, likeliest))
    }
}

/// The chance of each monster being the one of a sighting. They sum to 1, or all are 0.
fn identify(
    sighting: &Sighting,
    monsters: &[Dealt],
    means: &[f32],
    cards: &CardTable,
    chances: &mut Vec<f32>,
) {
    if let Some(card) = sighting.played[0] {
        chances.clear();
        chances.extend(monsters.iter().map(|monster| f32::from(monster.card == card)));
        return;
    }
    strongest(means.iter().copied(), chances);
    for (monster, chance) in monsters.iter().zip(&mut *chances) {
        // A clue can mislead, as when a curse came later.
        if *chance > 1e-5 && !sighting.clue.admits(monster.card, cards) {
            *chance *= 1e-3;
        }
    }
    let total = chances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    chances.iter_mut().for_each(|chance| *chance /= total);
}

/// Takes the strongest monster out of the hand, given the chance of each being it.
fn take_strongest(means: &mut [f32], chances: &[f32]) {
    let mut was_stronger = 0.0;
    for (mean, chance) in means.iter_mut().zip(chances) {
        // Given one copy, about half the mean is left beside it.
        *mean *= was_stronger + chance * (0.5 + *mean / 12.0).min(1.0);
        was_stronger += chance;
    }
}
