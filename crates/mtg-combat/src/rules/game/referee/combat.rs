//! The steps of combat (rules 507 to 511). Declarations come here checked.

use smallvec::SmallVec;

use super::{Entry, Referee};
use crate::rules::game::{Event, Id, Seat, Unit};
use crate::rules::{Assignment, Block, Deed, Keyword, Trigger};

const LETHAL_COMMANDER_DAMAGE: i32 = 21;

/// The declared attackers, each with the planeswalker or battle that it attacks, if it does.
pub(crate) type Attack = Vec<(Id, Option<Id>)>;

/// Each attacker's assignments in the two damage steps, in the order of the attackers.
pub(crate) type Orders = Vec<[Option<Assignment>; 2]>;

/// One attacker and its gang, and what they have done.
#[derive(Clone, Debug)]
pub(crate) struct Fought {
    pub attacker: Id,
    pub blockers: Vec<Id>,
    /// The attacker's damage in each step.
    pub assignments: [Option<Assignment>; 2],
    /// What the defender has lost in life or counters, net of lifelink.
    pub life_lost: i32,
    pub life_gained: i32,
    pub poison: i32,
}

/// What one damage step does besides damaging permanents.
#[derive(Default)]
struct Toll {
    life_lost: i32,
    hits: SmallVec<[Event; 4]>,
    /// Each source with lifelink is a gain of its own (rule 702.15e).
    gains: SmallVec<[(Seat, i32, usize); 4]>,
}

impl Referee<'_> {
    pub fn begin_combat(&mut self) {
        self.raise(Trigger::CombatBegins, &[Event::of_player(Seat::Active, 1)]);
        self.settle();
    }

    pub fn declare_attackers(&mut self, attack: &[(Id, Option<Id>)]) {
        if self.state.is_over() {
            return;
        }
        self.tell(|| Entry::Attack(attack.iter().map(|&(id, _)| id).collect()));
        for &(id, prey) in attack {
            if let Some(unit) = self.state[Seat::Active].unit_mut(id) {
                (unit.attacking, unit.prey) = (true, prey);
                unit.tapped = !unit.has(Keyword::Vigilance);
            }
        }
        self.note(Seat::Active, Deed::Attacked, attack.len() as i32);
        let is_stale = self.pool.minds_declarations || self.pool.minds_history;
        if self.pool.triggers.intersects([Trigger::Attacks, Trigger::AttacksAlone]) {
            if is_stale {
                self.state.refresh(self.pool);
            }
            let attackers = self.state[Seat::Active].creatures.iter().filter(|unit| unit.attacking);
            let event =
                |unit| Event { victim: Some(Seat::Defending), ..Event::of(Seat::Active, unit) };
            let events: SmallVec<[Event; 8]> = attackers.map(event).collect();
            self.raise(Trigger::Attacks, &events);
            self.raise(Trigger::AttacksAlone, if events.len() == 1 { &events } else { &[] });
        }
        if is_stale || !self.waiting.is_empty() {
            self.settle();
        }
    }

    /// `blocks` go by position among the creatures as they now are.
    pub fn declare_blockers(&mut self, blocks: &[Block]) {
        self.state.place_blockers(blocks);
        let (attackers, blockers) =
            (&self.state[Seat::Active].creatures, &self.state[Seat::Defending].creatures);
        if let Some(log) = &mut self.log {
            log.entries.push(Entry::Block(
                blocks
                    .iter()
                    .map(|block| (blockers[block.blocker.0].id, attackers[block.attacker.0].id))
                    .collect(),
            ));
        }
        if self.pool.triggers.intersects([
            Trigger::Blocks,
            Trigger::BecomesBlocked,
            Trigger::BlockedByOne,
        ]) {
            let stopped = |unit: &Unit| Event {
                victim: Some(Seat::Defending),
                ..Event::of(Seat::Active, unit)
            };
            let pair = |block: &Block| Event {
                foe: Some(blockers[block.blocker.0].id),
                ..stopped(&attackers[block.attacker.0])
            };
            let events: [Vec<Event>; 3] = [
                blocks
                    .iter()
                    .map(|block| Event::of(Seat::Defending, &blockers[block.blocker.0]))
                    .collect(),
                attackers.iter().filter(|unit| unit.is_blocked).map(stopped).collect(),
                blocks.iter().map(pair).collect(),
            ];
            for (trigger, events) in
                [Trigger::Blocks, Trigger::BecomesBlocked, Trigger::BlockedByOne]
                    .into_iter()
                    .zip(events)
            {
                self.raise(trigger, &events);
            }
            self.settle();
        } else if self.pool.minds_declarations {
            self.settle();
        }
    }

    /// Plays the damage steps and ends combat. `orders` has each attacker's assignments, in the
    /// order of the attackers; without it, the script chooses.
    pub fn deal_combat_damage(&mut self, orders: Option<&[[Option<Assignment>; 2]]>) {
        let mut fights = self.fights();
        let buried = self.log.as_ref().map_or(0, |log| log.dead.len());
        let is_early = |(_, unit): (Seat, &Unit)| {
            (unit.attacking || unit.blocking.is_some())
                && unit.keywords.intersects(Keyword::STRIKES_FIRST)
        };
        let first = usize::from(!self.state.units().any(is_early));
        for step in first..2 {
            if !self.state.is_over() {
                self.damage_step(step, &mut fights, orders);
            }
        }
        self.end_combat();
        let life = Seat::BOTH.map(|seat| self.state[seat].life);
        if let Some(log) = self.log.as_mut().filter(|_| !fights.is_empty()) {
            log.entries.push(Entry::Damage { fights, dead: log.dead[buried..].to_vec(), life });
        }
    }

    fn end_combat(&mut self) {
        self.state
            .sides
            .iter_mut()
            .flat_map(|side| &mut side.creatures)
            .for_each(Unit::leave_combat);
        // What a bonus for attacking kept alive dies only after combat, and so outside its score.
        if self.pool.minds_declarations {
            self.state.refresh(self.pool);
        }
    }

    fn fights(&self) -> Vec<Fought> {
        let attackers = self.state[Seat::Active].creatures.iter().filter(|unit| unit.attacking);
        let fight = |unit: &Unit| Fought {
            attacker: unit.id,
            blockers: Vec::new(),
            assignments: [None, None],
            life_lost: 0,
            life_gained: 0,
            poison: 0,
        };
        let mut fights: Vec<Fought> = attackers.map(fight).collect();
        for unit in &self.state[Seat::Defending].creatures {
            if let Some(Ok(index)) =
                unit.blocking.map(|id| fights.binary_search_by_key(&id, |fight| fight.attacker))
            {
                fights[index].blockers.push(unit.id);
            }
        }
        fights
    }

    /// All damage of a step is dealt at once, so figures stay as they are until the next check.
    fn damage_step(
        &mut self,
        step: usize,
        fights: &mut [Fought],
        orders: Option<&[[Option<Assignment>; 2]]>,
    ) {
        let strikes = |unit: &Unit| match step {
            0 => unit.keywords.intersects(Keyword::STRIKES_FIRST),
            _ => !unit.has_struck || unit.has(Keyword::DoubleStrike),
        } && !unit.has(Keyword::DealsNoCombatDamage);
        let mut toll = Toll::default();
        self.script.work += 12 * fights.len() as u64;
        for (index, fight) in fights.iter_mut().enumerate() {
            let Some(&attacker) = self.state[Seat::Active].unit(fight.attacker) else { continue };
            if strikes(&attacker) && attacker.force() > 0 {
                let (to_blockers, to_player) = match orders {
                    Some(orders) => orders[index][step]
                        .as_ref()
                        .map(|order| (order.to_blockers[..].into(), order.to_player))
                        .unwrap_or_default(),
                    None => self.divide(&attacker, &fight.blockers, step),
                };
                let mut dealt = self.hit_defender(&attacker, to_player, fight, &mut toll);
                for (&id, &damage) in fight.blockers.iter().zip(&to_blockers) {
                    dealt += self.combat_damage(&attacker, Seat::Defending, id, damage);
                }
                toll.gains.extend(attacker.has(Keyword::Lifelink).then_some((
                    Seat::Active,
                    dealt,
                    index,
                )));
                if self.log.is_some()
                    && (to_player > 0 || to_blockers.iter().any(|&damage| damage > 0))
                {
                    fight.assignments[step] =
                        Some(Assignment { to_blockers: to_blockers.to_vec(), to_player });
                }
            }
            for &id in &fight.blockers {
                if let Some(&blocker) =
                    self.state[Seat::Defending].unit(id).filter(|unit| strikes(unit))
                {
                    let dealt =
                        self.combat_damage(&blocker, Seat::Active, attacker.id, blocker.force());
                    toll.gains.extend(blocker.has(Keyword::Lifelink).then_some((
                        Seat::Defending,
                        dealt,
                        index,
                    )));
                }
            }
        }
        self.lose_life(Seat::Defending, toll.life_lost);
        for (seat, dealt, index) in toll.gains {
            let gained = self.gain_life(seat, dealt);
            match seat {
                Seat::Active => fights[index].life_gained += gained,
                Seat::Defending => fights[index].life_lost -= gained,
            }
        }
        if !toll.hits.is_empty() {
            self.raise(Trigger::HitsPlayer, &toll.hits);
            self.raise(
                Trigger::TakesDamage,
                &[Event::of_player(Seat::Defending, toll.hits.iter().map(|hit| hit.amount).sum())],
            );
        }
        for unit in
            self.state.sides.iter_mut().flat_map(|side| &mut side.creatures).filter(|_| step == 0)
        {
            unit.has_struck = unit.keywords.intersects(Keyword::STRIKES_FIRST);
        }
        self.settle();
    }

    fn combat_damage(&mut self, dealer: &Unit, seat: Seat, id: Id, damage: i32) -> i32 {
        let is_prevented =
            self.state[seat].unit(id).is_some_and(|unit| unit.has(Keyword::TakesNoCombatDamage));
        if is_prevented { 0 } else { self.damage_permanent(dealer, seat, id, damage) }
    }

    /// Deals damage to what an attacker attacks, and returns how much was dealt.
    fn hit_defender(
        &mut self,
        attacker: &Unit,
        damage: i32,
        fight: &mut Fought,
        toll: &mut Toll,
    ) -> i32 {
        if let Some(prey) = attacker.prey {
            let left =
                self.state[Seat::Defending].unit(prey).map_or(0, |unit| unit.counters.max(0));
            fight.life_lost += damage.min(left);
            return self.damage_permanent(attacker, Seat::Defending, prey, damage);
        } else if damage == 0 || self.state[Seat::Defending].is_fogged {
            return 0;
        }
        let (life, poison) = if attacker.has(Keyword::Infect) { (0, damage) } else { (damage, 0) };
        let poison = poison + self.pool.printed(attacker.id).toxic;
        (toll.life_lost, fight.life_lost, fight.poison) =
            (toll.life_lost + life, fight.life_lost + life, fight.poison + poison);
        self.state[Seat::Defending].poison += poison;
        if let Some(total) = self.state[Seat::Active]
            .unit_mut(attacker.id)
            .and_then(|unit| unit.commander_damage.as_mut())
        {
            *total = (i32::from(*total) + damage).min(LETHAL_COMMANDER_DAMAGE) as u8;
            let is_lethal = i32::from(*total) == LETHAL_COMMANDER_DAMAGE;
            self.state[Seat::Defending].has_lost |= is_lethal;
        }
        if self.pool.triggers.intersects([Trigger::HitsPlayer, Trigger::TakesDamage]) {
            toll.hits.push(Event {
                victim: Some(Seat::Defending),
                amount: damage,
                ..Event::of(Seat::Active, attacker)
            });
        }
        damage
    }
}

impl crate::rules::game::State {
    /// Marks blockers and the blocked, and nothing more.
    pub fn place_blockers(&mut self, blocks: &[Block]) {
        for block in blocks {
            let attacker = &mut self[Seat::Active].creatures[block.attacker.0];
            attacker.is_blocked = true;
            self[Seat::Defending].creatures[block.blocker.0].blocking = Some(attacker.id);
        }
    }
}

impl Unit {
    /// For a commander, the damage that would now win the game.
    pub fn commander_needs(&self) -> Option<i32> {
        self.commander_damage.map(|dealt| LETHAL_COMMANDER_DAMAGE - i32::from(dealt))
    }
}
