//! One game, turn by turn.

use tiebreak_core::{Seeded, Trace};

use super::deal::deal;
use super::deck::HAND_SIZE;
use super::players::Minds;
use super::{Match, Tally};
use crate::analysis::Planner;
use crate::analysis::round::View;
use crate::rules::game::{
    Entry, Id, Legality, Libraries, Log, Move, Moves, Picks, Pool, Referee, Script, Seat, State,
    Timing,
};
use crate::rules::{CardType, Phase, Position};

/// Only cards that go back into libraries can make a game last this long.
const MAX_TURNS: u64 = 600;
/// Only a loop of free spells makes a player decide this often in one phase.
const MAX_DECISIONS: usize = 100;
/// A game is given up once it has cost as much as this many plans that use their whole budget.
const MAX_BUDGETS: u64 = 100;

pub(super) struct Game<'a, T> {
    setting: &'a Match,
    pool: &'a Pool,
    state: State,
    libraries: Libraries,
    minds: Minds<'a>,
    /// The player whose turn it is: 0 for the first.
    active: usize,
    turn: u64,
    /// The first player's cards that have been in hand, and how often each has been cast.
    seen: Vec<(Id, u64)>,
    trace: &'a mut T,
}

impl<'a, T: Trace> Game<'a, T> {
    pub fn new(
        setting: &'a Match,
        dice: Seeded,
        active: usize,
        trace: &'a mut T,
        watch: &'a mut dyn FnMut(Position),
    ) -> Self {
        let pool = &*setting.pool;
        let mut libraries = Libraries {
            cards: [active, 1 - active].map(|player| setting.decks[player].clone()),
            dice,
        };
        let state = deal(pool, &mut libraries);
        Self {
            setting,
            pool,
            state,
            libraries,
            minds: Minds::new(setting, watch),
            active,
            turn: 1,
            seen: Vec::new(),
            trace,
        }
    }

    pub fn play(mut self) -> Tally {
        self.note_hand();
        self.take_turn();
        while self.goes_on() && self.turn < MAX_TURNS {
            self.pass_turn();
            self.take_turn();
        }
        let first = self.first_players_seat();
        let [is_out, other_is_out] = [first, first.other()].map(|seat| self.state[seat].is_out());
        let mut tally = Tally {
            wins: (other_is_out && !is_out).into(),
            losses: (is_out && !other_is_out).into(),
            draws: (is_out == other_is_out).into(),
            turns: self.turn,
            plans: self.minds.plans,
            proved_plans: self.minds.proved_plans,
            cards: Default::default(),
        };
        for &(id, casts) in &self.seen {
            tally.note_card(&self.pool.card(id).name, casts);
        }
        tally
    }

    fn goes_on(&self) -> bool {
        let budget = self.setting.budget.max(Planner::DEFAULT_BUDGET);
        !self.state.is_over() && self.minds.work / MAX_BUDGETS < budget
    }

    fn first_players_seat(&self) -> Seat {
        Seat::BOTH[self.active]
    }

    fn note_hand(&mut self) {
        for &id in &self.state[self.first_players_seat()].hand {
            if self.seen.iter().all(|&(known, _)| known != id) {
                self.seen.push((id, 0));
            }
        }
    }

    fn take_turn(&mut self) {
        let mut intent = self.act(Phase::BeforeCombat, Vec::new());
        if intent.first().is_none_or(|(next, _)| *next != Move::BeginCombat) {
            intent.insert(0, (Move::BeginCombat, Picks::new()));
        }
        self.carry_out(&intent.remove(0), Seat::Active);
        let (attack, picks) = match intent.first() {
            Some((Move::Attack(attack), picks)) => (&attack[..], picks.clone()),
            _ => (&[][..], Picks::new()),
        };
        let can_attack = |&(id, _): &(Id, _)| {
            self.state[Seat::Active]
                .position(id)
                .is_some_and(|position| self.state.can_attack(position))
        };
        let attack: Vec<_> = attack.iter().copied().filter(can_attack).collect();
        let foreseen = if attack.is_empty() {
            Vec::new()
        } else {
            self.carry_out(&(Move::Attack(attack), picks), Seat::Active);
            self.fight()
        };
        self.act(Phase::AfterCombat, foreseen);
    }

    /// Plays the combat, and returns what the attacker means to do after it, if that still holds.
    fn fight(&mut self) -> Moves {
        let defence = self.act(Phase::Attacked, Vec::new());
        if !self.state.is_over() && !self.state.attackers().is_empty() {
            let (blocks, picks) = match defence.into_iter().next() {
                Some((Move::Block(blocks) | Move::Fight(blocks, _), picks)) => (blocks, picks),
                _ => Default::default(),
            };
            let position = Position::seen(&self.setting.pool, &self.state, Phase::Attacked);
            let blocks = Legality::new(&position.ledger(), &self.state).repair(blocks);
            self.carry_out(&(Move::Block(blocks), picks), Seat::Defending);
        }
        let mut intent = self.act(Phase::Blocked, Vec::new());
        // Each player may answer the other's tricks.
        while self.goes_on()
            && !self.state.scope(self.pool).actions(Timing::Blocked(Seat::Defending)).is_empty()
        {
            let before = self.state.clone();
            self.act(Phase::Blocking, Vec::new());
            if self.state == before {
                break;
            }
            intent = self.act(Phase::Blocked, Vec::new());
        }
        if !matches!(intent.first(), Some((Move::Damage(_), _))) {
            intent = vec![(Move::Damage(None), Picks::new())];
        }
        if self.carry_out(&intent.remove(0), Seat::Active) { intent } else { Vec::new() }
    }

    /// Lets a player act until they are done, and returns what they then mean to do.
    fn act(&mut self, phase: Phase, mut intent: Moves) -> Moves {
        let player = (self.active + phase.seat() as usize) % 2;
        for _ in 0..MAX_DECISIONS {
            let is_idle = || match phase {
                Phase::BeforeCombat => false,
                Phase::AfterCombat => {
                    self.state.scope(self.pool).actions(Timing::AfterCombat).is_empty()
                }
                _ => self.state.attackers().is_empty(),
            };
            if !self.goes_on() || is_idle() {
                break;
            } else if intent.is_empty() {
                intent = self.minds.decide(self.setting.strategies[player], &self.state, phase);
            }
            if !matches!(intent.first(), Some((Move::Act(..), _))) {
                return intent;
            } else if !self.carry_out(&intent.remove(0), phase.seat()) {
                intent.clear();
            }
        }
        Vec::new()
    }

    /// Makes a move, and says whether it went as its player expected. Hidden cards and luck can
    /// make it otherwise.
    fn carry_out(&mut self, (next, picks): &(Move, Picks), seat: Seat) -> bool {
        let (before, mut log, mut script) =
            (self.state.clone(), Log::default(), Script::following(picks));
        Referee::new(self.pool, &mut self.state, &mut script)
            .with_libraries(&mut self.libraries)
            .with_log(&mut log)
            .make(next);
        self.minds.work += script.work;
        if script.is_void {
            self.state = before;
            return false;
        }
        if self.trace.is_on() {
            let view = View { pool: self.pool, state: &before, you: self.first_players_seat() };
            view.steps(&log).iter().for_each(|step| {
                self.trace.note(&format!("turn {}", self.turn), view.describe(step));
            });
        }
        for entry in &log.entries {
            if let Entry::Cast(id, _) | Entry::Land(id) = entry {
                self.seen
                    .iter_mut()
                    .filter(|(known, _)| known == id)
                    .for_each(|(_, casts)| *casts += 1);
            }
        }
        if *next == Move::NextTurn {
            return true;
        }
        self.note_hand();
        let mut expected = before.seen_by(seat);
        Referee::new(self.pool, &mut expected, &mut Script::following(picks)).make(next);
        self.state.seen_by(seat) == expected.seen_by(seat)
    }

    fn pass_turn(&mut self) {
        let side = &mut self.state[Seat::Active];
        while side.hand.len() > HAND_SIZE {
            side.discard(self.pool, CardType::Any);
        }
        self.carry_out(&(Move::NextTurn, Picks::new()), Seat::Active);
        (self.active, self.turn) = (1 - self.active, self.turn + 1);
        if !self.state.is_over() {
            let mut script = Script::default();
            let mut referee = Referee::new(self.pool, &mut self.state, &mut script)
                .with_libraries(&mut self.libraries);
            referee.draw(Seat::Active, 1);
            referee.settle();
        }
        self.note_hand();
    }
}
