//! The defender's best block of one attack, with the tricks after it and the rest of the round in view.
//!
//! The block that is best for this combat alone comes first. Its value is an upper bound that
//! refutes most attacks and is usually the answer; a search proves that or finds a better.

use tiebreak_core::{Budget, Exhausted};

use super::SecondMain;
use super::awake::awake;
use super::move_order::Impact;
use super::openings::{Opening, Openings};
use super::plain::{Blocks, GangBook};
use super::rebuttal::Rebuttals;
use crate::analysis::refereed::{Enumerator, Pruning, Tactics, Verdict};
use crate::rules::game::{
    Action, LOSS, Legality, Move, Moves, Picks, Script, Seat, State, Stretch, Timing, Unit, WIN,
    Window,
};
use crate::rules::{AFTER_BLOCKS, Assumptions, Block, Effect, Keyword, Relaxation, Trigger};

/// Life that no spell after combat could take.
pub(super) const OUT_OF_REACH: i32 = 1 << 29;

/// The best block known.
#[derive(Clone, Debug, Default)]
pub(in crate::analysis::round) struct Riposte {
    pub blocks: Vec<Block>,
    /// What it is worth at most.
    pub value: i64,
    /// This combat alone adds no less to the balance, whatever the block; a win if all lose it.
    pub least_points: i64,
}

impl Riposte {
    /// Whether every block is known to lose the game in this combat.
    pub fn is_fatal(&self) -> bool {
        self.least_points == WIN
    }
}

/// The rest of a combat, and its value.
pub(in crate::analysis::round) struct Finish {
    pub moves: Moves,
    pub value: i64,
}

/// The search for a block.
pub(in crate::analysis::round) struct Defence<'s, 'a> {
    second_main: &'s mut SecondMain<'a>,
    /// The state with attackers declared.
    state: &'s State,
    /// A block that is worth no more than this ends the search.
    alpha: i64,
    has_tricks: bool,
    /// The gangs, if the combat has nothing but keywords. They outlast one attack.
    book: Option<&'s mut GangBook>,
}

impl SecondMain<'_> {
    fn has_tricks(&self, state: &State) -> bool {
        let actions = state.scope(self.ledger.pool).actions(Timing::Blocked(self.ledger.viewer));
        actions.into_iter().any(|action| self.is_worth_casting_in_combat(action))
    }

    /// Rebuttals for the attacks from a state, if the fights alone tell those apart for the better.
    pub(super) fn rebuttals(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Option<Rebuttals> {
        let is_additive = self.is_plain(state)
            && !self.has_tricks(state)
            && awake(state.scope(self.ledger.pool), Seat::Active).is_empty()
            && self.impacts.is_steady(state)
            && !self.impacts.in_reach(state, Impact::BURNS)
            && !self.counter_attacks.has_turn_triggers(state)
            && !state[Seat::Active].creatures.iter().any(|unit| unit.has(Keyword::MustBeBlocked));
        let model = is_additive.then(|| self.ledger.lineup(state))??;
        let ceiling = self.ceiling(state, budget).ok().filter(|&ceiling| ceiling < WIN)?;
        Some(Rebuttals::new(model, ceiling))
    }

    /// What touches no fight can be cast at another time.
    fn is_worth_casting_in_combat(&self, action: Action) -> bool {
        let can_wait = self.impacts.has(action, Impact::QUIET)
            && (self.ledger.viewer == Seat::Active || !self.impacts.has(action, Impact::HEALS));
        !can_wait
            && !self.impacts.has(action, Impact::BANNED)
            && !self.is_pointless_after_blocks(action)
    }

    /// Whether the fights of a state go by keywords alone, and nobody acts between blocks and damage.
    fn is_plain(&self, state: &State) -> bool {
        let listeners = state.scope(self.ledger.pool).listeners(AFTER_BLOCKS | Trigger::Static);
        let is_special = |(_, unit): (Seat, &Unit)| {
            unit.keywords.intersects(Keyword::COMPILED)
                || unit.commander_damage.is_some()
                || unit.host.is_some()
        };
        listeners.iter().all(|listener| !listener.ability.works_in_combat())
            && !state.units().any(is_special)
            && !state[Seat::Defending].is_fogged
            && Seat::BOTH.iter().all(|&seat| state[seat].banished.is_empty())
    }
}

impl<'s, 'a> Defence<'s, 'a> {
    /// `book` keeps the gangs for the next attack with the same creatures.
    pub fn new(
        second_main: &'s mut SecondMain<'a>,
        state: &'s State,
        alpha: i64,
        book: &'s mut Option<GangBook>,
        budget: &mut Budget<'_>,
    ) -> Self {
        let has_tricks = second_main.has_tricks(state);
        let has_lost_blockers = |unit: &Unit| {
            unit.is_blocked
                && state[Seat::Defending]
                    .creatures
                    .iter()
                    .all(|other| other.blocking != Some(unit.id))
        };
        let is_plain = !has_tricks
            && second_main.is_plain(state)
            && !state[Seat::Active].creatures.iter().any(has_lost_blockers);
        if is_plain && !book.as_ref().is_some_and(|book| book.suits(state)) {
            let _ = super::counter_attack::charge_for_model(state.size(), budget);
            *book = GangBook::new(second_main, state);
        }
        Self { second_main, state, alpha, has_tricks, book: book.as_mut().filter(|_| is_plain) }
    }

    fn plain(&mut self) -> Option<Blocks<'_, 'a>> {
        Some(Blocks::new(self.book.as_deref_mut()?, self.second_main, self.state, self.alpha))
    }

    /// The best block for this combat alone. It is legal even if the budget has run out.
    pub fn first_riposte(&mut self, budget: &mut Budget<'_>) -> Riposte {
        if let Some(mut plain) = self.plain() {
            return plain.first_riposte(budget);
        }
        let ledger = self.second_main.ledger;
        let reply = Tactics::new(ledger, self.second_main.counter_attacks.solver).reply(
            self.state,
            WIN - 1,
            None,
            budget,
        );
        let may_be_saved = self.has_tricks && ledger.viewer == Seat::Defending;
        let least_points = match reply.floor {
            LOSS => LOSS,
            _ if may_be_saved => LOSS,
            WIN => WIN,
            floor => floor - ledger.balance(self.state),
        };
        Riposte { blocks: reply.blocks, value: WIN, least_points }
    }

    /// Values the first riposte.
    pub fn estimate(
        &mut self,
        riposte: &mut Riposte,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if !riposte.is_fatal() {
            riposte.value = self.judge(&riposte.blocks, WIN, budget)?;
        }
        Ok(())
    }

    /// The value of a legal block, or any figure from `beta` up if it is no less than that.
    pub fn judge(
        &mut self,
        blocks: &[Block],
        beta: i64,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        match self.plain() {
            Some(mut plain) => plain.judge(blocks, beta, budget),
            None => Ok(self
                .refereed(Some(blocks), Window { alpha: self.alpha.min(beta - 1), beta }, budget)?
                .value),
        }
    }

    /// The rest of the combat at both players' best; without `blocks`, they are already declared.
    pub fn play_out(
        &mut self,
        blocks: Option<&[Block]>,
        budget: &mut Budget<'_>,
    ) -> Result<Finish, Exhausted> {
        let placed = self.state.blocks();
        let Some(mut plain) = self.plain() else {
            return self.refereed(blocks, Window::below(WIN), budget);
        };
        let (value, orders) = plain.orders(blocks.unwrap_or(&placed), budget)?;
        let next = blocks.map_or_else(
            || Move::Damage(Some(orders.clone())),
            |blocks| Move::Fight(blocks.to_vec(), Some(orders.clone())),
        );
        Ok(Finish { moves: vec![(next, Picks::new())], value })
    }

    fn refereed(
        &mut self,
        blocks: Option<&[Block]>,
        mut window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<Finish, Exhausted> {
        let (ledger, seat) = (self.second_main.ledger, self.second_main.ledger.viewer);
        let mut openings = vec![Opening::at(self.state.clone())];
        let mut last = Move::Damage(None);
        match blocks.map(<[Block]>::to_vec) {
            Some(blocks) if !self.has_tricks => last = Move::Fight(blocks, None),
            Some(blocks) => {
                let next = Move::Block(blocks);
                let (declared, is_all) =
                    Stretch::new(&ledger, self.state, &next).all(seat, false, budget);
                is_all.then_some(()).ok_or(Exhausted)?;
                openings = declared
                    .into_iter()
                    .map(|after| Opening {
                        moves: vec![(next.clone(), after.picks)],
                        ..Opening::at(after.state)
                    })
                    .collect();
            }
            None => {}
        }
        let mut best: Option<Finish> = None;
        let mut openings = Openings::new(openings, Timing::Blocked(seat));
        // Tricks are listed only as far as is needed for a cut.
        for index in 0.. {
            let Some(opening) = openings.list.get(index) else { break };
            let appraise = &mut |state: &State, window, budget: &mut Budget<'_>| {
                self.second_main.value(state, window, budget)
            };
            let (value, picks) = Stretch::new(&ledger, &opening.state, &last).minimax(
                Script::default(),
                window,
                appraise,
                budget,
            )?;
            if best.as_ref().is_none_or(|best| {
                if seat == Seat::Active { value > best.value } else { value < best.value }
            }) {
                best = Some(Finish {
                    moves: [&opening.moves[..], &[(last.clone(), picks)]].concat(),
                    value,
                });
                (window.alpha, window.beta) = if seat == Seat::Active {
                    (window.alpha.max(value), window.beta)
                } else {
                    (window.alpha, window.beta.min(value))
                };
            }
            if !self.has_tricks || window.alpha >= window.beta || window.beta <= LOSS {
                break;
            }
            let wanted = |action| self.second_main.is_worth_casting_in_combat(action);
            openings.extend(self.second_main, index, &wanted, budget)?;
        }
        best.ok_or(Exhausted)
    }

    fn is_finished(&self, riposte: &Riposte) -> bool {
        riposte.value <= self.alpha.max(LOSS)
    }

    /// Makes an estimated riposte the best, or good enough. If this fails, it may still be better.
    pub fn improve(
        &mut self,
        riposte: &mut Riposte,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if self.is_finished(riposte) || riposte.is_fatal() {
            return Ok(());
        } else if let Some(mut plain) = self.plain() {
            return plain.improve(riposte, budget);
        }
        let (ledger, state) = (self.second_main.ledger, self.state);
        let assumptions =
            Assumptions { keeps_apart: true, ..Assumptions::favouring(Seat::Defending) };
        let case = Relaxation::new(&ledger, state, &assumptions).ok_or(Exhausted)?;
        let is_bound = case.is_sound && !(self.has_tricks && ledger.viewer == Seat::Defending);
        let floor = if is_bound { self.floor(&case, budget)? } else { None };
        if floor.is_some_and(|floor| {
            riposte.least_points > LOSS
                && ledger.balance(state) + riposte.least_points + floor >= riposte.value
        }) {
            return Ok(());
        }
        let pruning = Pruning {
            by_dominance: case.is_sound && !self.has_tricks,
            by_survival: is_bound,
            offset: floor.map(|floor| case.base + floor),
        };
        let (legality, incumbent) = (Legality::new(&ledger, state), riposte.clone());
        let mut judge = |blocks: &[Block], budget: &mut Budget<'_>| {
            let value = if legality.allows(blocks) {
                self.judge(blocks, riposte.value, budget)?
            } else {
                WIN
            };
            if value < riposte.value {
                (riposte.blocks, riposte.value) = (blocks.to_vec(), value);
            }
            Ok(Verdict { best: riposte.value, is_enough: self.is_finished(riposte) })
        };
        Enumerator::run(
            &case,
            &state.attackers(),
            pruning,
            (&incumbent.blocks, incumbent.value),
            &mut judge,
            budget,
        )
    }

    /// The least that the rest of the round adds to the balance, however this combat goes; if that
    /// can be told. It is what is added with every attacker gone and every blocker left.
    fn floor(
        &mut self,
        case: &Relaxation,
        budget: &mut Budget<'_>,
    ) -> Result<Option<i64>, Exhausted> {
        let (ledger, mut worst) = (self.second_main.ledger, self.state.clone());
        let listeners = self.state.scope(ledger.pool).listeners(AFTER_BLOCKS);
        let may_grow = listeners
            .iter()
            .any(|listener| listener.seat == Seat::Defending && listener.ability.works_in_combat());
        let is_forcing = worst[Seat::Defending]
            .creatures
            .iter()
            .any(|unit| unit.keywords.intersects([Keyword::MustBeBlocked, Keyword::Lure]));
        if case.may_backfire
            || may_grow
            || is_forcing
            || self.second_main.counter_attacks.has_turn_triggers(self.state)
        {
            return Ok(None);
        }
        worst[Seat::Active].creatures.retain(|unit| !unit.attacking);
        worst[Seat::Defending].life = OUT_OF_REACH;
        worst.refresh(ledger.pool);
        let floor = self.second_main.floor(&worst, budget)?;
        Ok((floor > LOSS).then(|| floor - ledger.balance(&worst)))
    }
}

impl SecondMain<'_> {
    /// Whether all that an action gives is a keyword for attacking or for declaring blockers.
    fn is_pointless_after_blocks(&self, action: Action) -> bool {
        let abilities = &self.ledger.pool.card(action.card).abilities;
        action.ability.is_some_and(|index| {
            !abilities[usize::from(index)].any_effect(|_, effect| match effect {
                Effect::Grant(_, keyword) => Keyword::OF_DAMAGE.contains(*keyword),
                _ => !matches!(effect, Effect::Tap(_) | Effect::Lure(_)),
            })
        })
    }
}
