//! The interpreter: it plays spells, triggers and combat by the plain rules.
//!
//! No modelled card answers a spell, so each resolves at once. Triggers use the stack.

mod casting;
mod combat;
mod division;
mod effects;
mod moves;
mod payment;
mod targets;
mod triggers;
mod turn;
mod zones;

pub(crate) use casting::{Action, Timing};
pub(crate) use combat::{Attack, Fought, Orders};
pub(crate) use moves::{Move, Moves};
use smallvec::SmallVec;
use tiebreak_core::Seeded;

use self::triggers::Pending;
use super::{Event, Id, Mark, Marks, Pool, Scope, Script, Seat, State, Unit};
use crate::rules::setup::MAX_LIFE;
use crate::rules::{Deed, Keyword, Lands, Trigger, Type, Zone};

/// The hidden part of a real game. Without it, draws are unknown cards and a search finds what it
/// looks for.
#[derive(Debug)]
pub(crate) struct Libraries {
    /// By seat, each with its top card last.
    pub cards: [Vec<Id>; 2],
    pub dice: Seeded,
}

/// What has been paid for a spell or ability, and chosen for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Particulars {
    pub x: Option<u32>,
    pub is_kicked: bool,
    pub mode: Option<usize>,
    pub lands: Lands,
    /// The other permanents that gave mana.
    pub sources: SmallVec<[Id; 2]>,
    pub sacrificed: Option<Id>,
    pub targets: Marks,
}

/// Something worth telling. Seats are those of the turn in which it happened.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Land(Id),
    Cast(Id, Particulars),
    Activated(Id, Particulars),
    /// Only triggers with a choice of targets or modes are told.
    Triggered(Id, Trigger, Particulars),
    Attack(Vec<Id>),
    /// Each blocker, and the attacker that it blocks.
    Block(Vec<(Id, Id)>),
    Damage {
        fights: Vec<Fought>,
        dead: Vec<Id>,
        life: [i32; 2],
    },
    Token(Seat, Id),
    NewTurn,
}

/// The record of a stretch of the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub entries: Vec<Entry>,
    /// The creatures that have left the battlefield.
    pub dead: Vec<Id>,
    pub cards_drawn: [u32; 2],
}

/// Changes a state by the rules.
pub(crate) struct Referee<'a> {
    pool: &'a Pool,
    state: &'a mut State,
    script: &'a mut Script,
    libraries: Option<&'a mut Libraries>,
    log: Option<&'a mut Log>,
    /// Triggers that have yet to go on the stack.
    waiting: Vec<Pending>,
    triggered: usize,
}

impl<'a> Referee<'a> {
    pub fn new(pool: &'a Pool, state: &'a mut State, script: &'a mut Script) -> Self {
        Self { pool, state, script, libraries: None, log: None, waiting: Vec::new(), triggered: 0 }
    }

    pub fn with_libraries(self, libraries: &'a mut Libraries) -> Self {
        Self { libraries: Some(libraries), ..self }
    }

    pub fn with_log(self, log: &'a mut Log) -> Self {
        Self { log: Some(log), ..self }
    }

    fn scope(&self) -> Scope<'_> {
        self.state.scope(self.pool)
    }

    fn tell(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(log) = &mut self.log {
            log.entries.push(entry());
        }
    }

    /// Counts a deed, and returns the count before it.
    fn note(&mut self, seat: Seat, deed: Deed, amount: i32) -> i32 {
        let count = &mut self.state[seat].deeds[deed as usize];
        let before = *count;
        if self.pool.minds_history {
            *count = count.saturating_add(amount.clamp(0, u16::MAX.into()) as u16);
        }
        before.into()
    }

    /// Returns the life that was gained.
    fn gain_life(&mut self, seat: Seat, amount: i32) -> i32 {
        if amount <= 0 || !self.scope().can_gain_life(seat) {
            return 0;
        }
        let life = &mut self.state[seat].life;
        *life = life.saturating_add(amount).min(2 * MAX_LIFE);
        self.note(seat, Deed::GainedLife, amount);
        self.raise(Trigger::GainsLife, &[Event::of_player(seat, amount)]);
        amount
    }

    fn lose_life(&mut self, seat: Seat, amount: i32) {
        if amount > 0 {
            let life = &mut self.state[seat].life;
            *life = life.saturating_sub(amount).max(-MAX_LIFE);
            self.note(seat, Deed::LostLife, amount);
            self.raise(Trigger::LosesLife, &[Event::of_player(seat, amount)]);
        }
    }

    /// Whether a permanent has protection from a card, and so can't be its target or take its damage.
    fn is_protected(&self, unit: &Unit, from: &Unit) -> bool {
        let printed = self.pool.printed(from.id);
        printed.colors.iter().any(|color| unit.has(color.protection()))
            || printed.types.contains(Type::Creature) && unit.has(Keyword::ProtectionFromCreatures)
            || printed.types.contains(Type::Artifact) && unit.has(Keyword::ProtectionFromArtifacts)
    }

    /// Deals damage to a permanent, and returns how much was not prevented (rule 120.3).
    fn damage_permanent(&mut self, dealer: &Unit, seat: Seat, id: Id, damage: i32) -> i32 {
        let is_exposed =
            self.state[seat].unit(id).is_some_and(|unit| !self.is_protected(unit, dealer));
        let is_creature = self.pool.printed(id).types.contains(Type::Creature);
        let Some(unit) = self.state[seat].unit_mut(id).filter(|_| is_exposed && damage > 0) else {
            return 0;
        };
        if !is_creature || dealer.keywords.intersects(Keyword::WITHERS) {
            unit.counters = unit.counters.saturating_sub(damage).max(-MAX_LIFE);
        } else {
            unit.damage = unit.damage.saturating_add(damage).min(MAX_LIFE);
        }
        unit.is_doomed |= is_creature && dealer.has(Keyword::Deathtouch);
        damage
    }

    /// Performs state-based actions until there are none (rule 704.3).
    fn check_state(&mut self) {
        loop {
            self.state.refresh(self.pool);
            self.script.work += 4 + self.state.size();
            let mut dying = SmallVec::<[Mark; 16]>::new();
            for seat in Seat::BOTH {
                for unit in &mut self.state[seat].creatures {
                    let is_destroyed =
                        std::mem::take(&mut unit.is_doomed) || unit.damage >= unit.toughness;
                    if unit.toughness <= 0 || is_destroyed && !unit.has(Keyword::Indestructible) {
                        dying.push(Mark::Permanent(seat, unit.id));
                    }
                }
                for index in 0..self.state[seat].others.len() {
                    let unit = self.state[seat].others[index];
                    let types = unit.types(self.pool);
                    let is_orphan = unit.host.is_some_and(|host| self.state.find(host).is_none());
                    if is_orphan && !types.contains(Type::Enchantment) {
                        self.state[seat].others[index].host = None;
                    } else if is_orphan
                        || unit.counters <= 0
                            && types.intersects([Type::Planeswalker, Type::Battle])
                    {
                        dying.push(Mark::Permanent(seat, unit.id));
                    }
                }
            }
            if dying.is_empty() {
                return;
            }
            self.move_all(&dying, Zone::Graveyard);
        }
    }
}
