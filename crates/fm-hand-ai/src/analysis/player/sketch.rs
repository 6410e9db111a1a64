//! A turn played out in the player's head, with the likely cards in place of the unseen ones.

use std::cmp::Reverse;

use super::board_features::{Lineup, lineup};
use super::judge::{Appraisal, Judge};
use super::network::Network;
use crate::analysis::choices::Held;
use crate::policy::fighter::Fighter;
use crate::rules::{
    Action, Arrival, CardId, CardType, Field, Monster, Placement, Row, Stance, View, Zone, Zones,
};

/// A branch less likely than this is folded into the likeliest.
const NEGLIGIBLE: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Sketch<'a> {
    pub field: Field<'a>,
    judge: &'a Judge,
    network: &'a Network,
    /// The AI's monsters that are only guesses.
    guessed: Zones,
    /// The AI's unseen set cards, each with the lowest ATK that has got past it.
    untested: Row<Option<u16>>,
}

/// One way for the turn to end, with its chance.
#[expect(clippy::large_enum_variant, reason = "nearly all are open, and a box would cost time")]
pub enum Leaf {
    Won(f32),
    Open(f32, Appraisal),
}

impl<'a> Sketch<'a> {
    pub fn new(view: &View<'a>, judge: &'a Judge, network: &'a Network) -> Self {
        let (links, field) = (view.memory.links, view.field);
        let passed = |turn: u8| view.memory.sightings[usize::from(turn)].clue.passed;
        let untested = Row(links.spells.0.map(|turn| turn.map(passed)));
        let mut sketch = Self { field, judge, network, guessed: links.monsters.taken(), untested };
        for (zone, _) in links.monsters.iter() {
            if let Some(card) = judge.belief.unseen[zone.index()].quantile(0.5) {
                sketch.suppose(zone, card);
            }
        }
        sketch
    }

    fn suppose(&mut self, zone: Zone, card: CardId) {
        let (star, monster) =
            (self.field.cards.stars(card)[0], &mut self.field.board.ai.monsters[zone]);
        *monster = monster.map(|monster| Monster { card, star, ..monster });
    }

    pub fn settle(&mut self, arrival: Option<Arrival>, placement: Placement) {
        if let Some(arrival) = arrival {
            self.field.settle(arrival, placement, &mut ());
        }
    }

    /// Carries out an action that is known to be legal, on the cards supposed.
    pub fn act(&mut self, action: Action) {
        let arrival = self.field.act(action, &mut ()).ok().flatten();
        self.settle(arrival, Placement::default());
    }

    /// The player's monsters that can still act, by falling ATK.
    pub fn ready(&self) -> Lineup {
        let Field { cards, ref board, attacked, .. } = self.field;
        let mut ready = lineup(&board.player.monsters, cards, board.terrain);
        ready.retain(|own| !attacked.contains(own.zone));
        ready
    }

    pub fn enemies(&self) -> Lineup {
        lineup(&self.field.board.ai.monsters, self.field.cards, self.field.board.terrain)
    }

    pub fn is_guess(&self, zone: Zone) -> bool {
        self.guessed.contains(zone)
    }

    /// The chance of beating a guessed monster, and the likeliest card that loses and that does not.
    fn blind_odds(&self, attacker: Fighter, target: Fighter) -> (f32, [Option<CardId>; 2]) {
        let (cards, mut wins, mut likeliest) = (self.field.cards, 0.0, [(0.0, None); 2]);
        for &(card, chance) in &self.judge.belief.unseen[target.zone.index()].0 {
            let monster = Monster { card, star: cards.stars(card)[0], ..target.monster };
            let is_won = attacker.beats(Fighter {
                monster,
                stats: cards.stats(monster, self.field.board.terrain),
                ..target
            });
            wins += if is_won { chance } else { 0.0 };
            let best = &mut likeliest[usize::from(!is_won)];
            if chance > best.0 {
                *best = (chance, Some(card));
            }
        }
        (if likeliest[1].1.is_none() { 1.0 } else { wins }, likeliest.map(|(_, card)| card))
    }

    /// The chance that a set card stops this attacker, with the likeliest such trap and its zone.
    fn trap_odds(&self, attacker: Fighter) -> Option<(f32, Zone, CardId)> {
        let set =
            self.untested.iter().filter(|&(zone, _)| self.field.board.ai.spells[zone].is_some());
        let risks = set.filter_map(|(zone, passed)| {
            let (chance, trap) =
                self.judge.belief.trap(attacker.stats.attack, passed, self.field.cards)?;
            Some((chance, zone, trap))
        });
        risks.reduce(|(so_far, zone, trap), (chance, ..)| {
            (1.0 - (1.0 - so_far) * (1.0 - chance), zone, trap)
        })
    }

    /// Gives each way that an attack can go, with its share of `chance`.
    pub fn attack(
        mut self,
        attacker: Fighter,
        target: Option<Fighter>,
        mut chance: f32,
        then: &mut dyn FnMut(Self, f32),
    ) {
        let action = Action::Attack { attacker: attacker.zone, target: target.map(|one| one.zone) };
        let mut finish = |mut sketch: Self, chance| {
            sketch.act(action);
            then(sketch, chance);
        };
        if let Some((risk, zone, trap)) =
            self.trap_odds(attacker).filter(|odds| chance * odds.0 > NEGLIGIBLE)
        {
            let mut trapped = self;
            (trapped.field.board.ai.spells[zone], trapped.untested[zone]) = (Some(trap), None);
            finish(trapped, chance * risk);
            chance *= 1.0 - risk;
        }
        for passed in self.untested.0.iter_mut().flatten() {
            *passed = Some(passed.unwrap_or(u16::MAX).min(attacker.stats.attack));
        }
        let Some(target) = target.filter(|target| self.is_guess(target.zone)) else {
            return finish(self, chance);
        };
        self.guessed.remove(target.zone);
        let (mut wins, cards) = self.blind_odds(attacker, target);
        if chance * wins.min(1.0 - wins) < NEGLIGIBLE / 2.0 {
            wins = f32::from(wins > 0.5);
        }
        for (share, card) in
            [wins, 1.0 - wins].into_iter().zip(cards).filter(|&(share, _)| share > 0.0)
        {
            card.inspect(|&card| self.suppose(target.zone, card));
            finish(self, chance * share);
        }
    }

    /// The attack that a plain player would make next: each target with the weakest that beats it.
    fn obvious_attack(&self) -> Option<(Fighter, Option<Fighter>)> {
        let ready = Some(self.ready()).filter(|_| self.field.may_attack())?;
        let (&champion, mut enemies) = (ready.first()?, self.enemies());
        if enemies.is_empty() {
            return ready.iter().rfind(|own| own.stats.attack > 0).map(|&own| (own, None));
        }
        enemies.sort_by_key(|one| (self.is_guess(one.zone), Reverse(one.guard())));
        let is_lethal = |&&one: &&Fighter| {
            one.monster.stance == Stance::Attack
                && !self.is_guess(one.zone)
                && champion.margin(one) >= self.field.board.ai.lp.into()
        };
        if let Some(&target) = enemies.iter().find(is_lethal) {
            return Some((champion, Some(target)));
        }
        enemies.iter().find_map(|&target| {
            let attacker = if self.is_guess(target.zone) {
                let safe = ready.iter().rfind(|&&own| self.blind_odds(own, target).0 > 0.9);
                safe.copied()
                    .or_else(|| (self.blind_odds(champion, target).0 > 0.4).then_some(champion))
            } else {
                ready.iter().rfind(|own| own.beats(target)).copied()
            };
            Some((attacker?, Some(target)))
        })
    }

    /// Whether the obvious attack can go wrong.
    pub fn is_risky(&self) -> bool {
        self.obvious_attack().is_some_and(|(attacker, target)| {
            self.trap_odds(attacker).is_some()
                || target.is_some_and(|target| self.is_guess(target.zone))
        })
    }

    /// Adds the ends of the turn if the player makes every obvious attack.
    pub fn press(self, chance: f32, leaves: &mut Vec<Leaf>) {
        match self.obvious_attack().filter(|_| self.field.knockout().is_none()) {
            Some((attacker, target)) => {
                self.attack(attacker, target, chance, &mut |next, chance| {
                    next.press(chance, leaves);
                });
            }
            None => self.stop(chance, leaves),
        }
    }

    /// Adds the end of the turn if the player attacks no more.
    pub fn stop(mut self, chance: f32, leaves: &mut Vec<Leaf>) {
        self.take_cover();
        self.appraise(chance, leaves);
    }

    /// Puts each idle monster in defence position, unless it is much safer in attack position.
    pub fn take_cover(&mut self) {
        let ready = self.ready();
        if ready.is_empty() {
            return;
        }
        let (enemies, next) =
            (self.enemies(), &self.judge.outlook(self.field.cards, self.field.board.terrain).next);
        for own in ready {
            let danger = |stance| {
                let own = Fighter { monster: Monster { stance, ..own.monster }, ..own };
                if enemies.iter().any(|one| one.beats(own)) {
                    1.0
                } else {
                    next.beats(own.guard(), own.monster.star)
                }
            };
            let is_safer = danger(Stance::Attack) + 0.15 < danger(Stance::Defense);
            self.act(Action::Turn {
                monster: own.zone,
                stance: if is_safer { Stance::Attack } else { Stance::Defense },
            });
        }
    }

    pub fn appraise(&self, chance: f32, leaves: &mut Vec<Leaf>) {
        let Field { cards, ref board, .. } = self.field;
        if board.ai.lp == 0 {
            leaves.push(Leaf::Won(chance));
        } else if board.player.lp > 0 {
            leaves.push(Leaf::Open(chance, self.judge.appraise(board, cards, self.network)));
        }
    }

    /// The chance of winning over some leaves, with these cards kept.
    pub fn value(&self, leaves: &[Leaf], kept: Held) -> f32 {
        let each = leaves.iter().map(|leaf| match leaf {
            Leaf::Won(chance) => *chance,
            Leaf::Open(chance, board) => {
                chance * self.judge.value(board, kept, self.field.cards, self.network)
            }
        });
        each.sum()
    }

    /// The uses of the player's set cards: each magic or ritual, and each equip on each taker.
    pub fn spell_uses(&self) -> impl Iterator<Item = Action> + use<'a> {
        let (cards, own) = (self.field.cards, self.field.board.player);
        let takers = lineup(&own.monsters, cards, self.field.board.terrain);
        Zone::ALL.into_iter().filter_map(move |spell| Some((spell, own.spells[spell]?))).flat_map(
            move |(spell, card)| {
                let is_equip = cards.kind(card) == CardType::Equip;
                let takers = takers
                    .clone()
                    .into_iter()
                    .filter(move |one| is_equip && cards.fits(card, one.monster.card));
                let cast = cards.kind(card).is_cast().then_some(Action::Activate { spell });
                takers.map(move |taker| Action::Equip { spell, monster: taker.zone }).chain(cast)
            },
        )
    }
}
