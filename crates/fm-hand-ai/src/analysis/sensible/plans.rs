//! The sensible player's choice of a play from the hand.

use tiebreak_core::{Order, Tiebreak, Trace};

use crate::policy::fighter::{Fighter, weakest};
use crate::rules::{
    Board, CardId, CardType, Link, Play, Seat, Slot, Slots, Stack, Stats, View, Zone, known,
};

/// A play, judged by the board that it leaves.
#[derive(Clone, Copy)]
struct Plan {
    play: Play,
    result: CardId,
    wins: bool,
    is_on_top: bool,
    adds_monster: bool,
    value: i32,
}

fn best_plan() -> Tiebreak<Plan, impl Order<Plan>> {
    Tiebreak::<Plan>::new("player")
        .prefer("wins at once", |plan| plan.wins)
        .prefer("answers every monster in sight", |plan| plan.is_on_top)
        .prefer("builds a monster", |plan| plan.adds_monster)
        .highest("board value", |plan| plan.value)
        .lowest("cards used", |plan| plan.play.slots().len())
}

pub fn best(view: &View<'_>, trace: &mut impl Trace) -> Play {
    let mut planner = Planner { view, plans: Vec::with_capacity(32) };
    let own = &view.board().player;
    for (slot, card) in Slot::enumerate(view.hand()) {
        if !view.cards().is_monster(card) {
            planner.add_spell(slot, card);
        }
        if let Some(zone) = own.monsters.first_free() {
            planner.add_chains(Stack::new(card), slot.into(), zone);
        }
    }
    // With a full row, the weakest monster may be thrown away to make room.
    let row = Fighter::all_in(&own.monsters, view.cards(), view.board().terrain);
    let spare = weakest(row, Stats::max_stat).map_or(Zone::ALL[0], |fighter| fighter.zone);
    for (zone, monster) in own.monsters.iter() {
        let may_replace = zone == spare && own.monsters.first_free().is_none();
        planner.extend(Stack::on(monster), Slots::EMPTY, zone, may_replace);
    }
    let named = best_plan().named(|plan| {
        let slots = plan.play.slots().iter().map(|slot| format!("[{}]", slot.index() + 1));
        format!("{} from {}", view.cards().label(plan.result), slots.collect::<String>())
    });
    named.best(planner.plans, trace).expect("every card has some play").play
}

struct Planner<'a> {
    view: &'a View<'a>,
    plans: Vec<Plan>,
}

impl Planner<'_> {
    fn add_chains(&mut self, stack: Stack, slots: Slots, zone: Zone) {
        if self.view.cards().is_monster(stack.card) {
            let mut board = *self.view.board();
            board.player.monsters[zone] = Some(stack.monster());
            let plan = self.judge(Play::Summon(slots, zone), stack.card, &board);
            self.plans.push(Plan { adds_monster: true, ..plan });
        }
        self.extend(stack, slots, zone, false);
    }

    fn extend(&mut self, stack: Stack, slots: Slots, zone: Zone, may_replace: bool) {
        let cards = self.view.cards();
        for (slot, card) in Slot::enumerate(self.view.hand()) {
            let Some(slots) = slots.then(slot) else { continue };
            // The first two cards from the hand combine alike in either order.
            if matches!(slots.as_slice(), [a, b] if a > b)
                && self.view.board().player.monsters[zone].is_none()
            {
                continue;
            }
            let mut longer = stack;
            let combines = longer.add(cards, card) != Link::Failure;
            // The game would activate a lone magic, or set a lone trap, in place of fusing it.
            let is_misaimed = slots.as_slice().len() == 1
                && matches!(cards.kind(card), CardType::Magic | CardType::Ritual | CardType::Trap);
            if combines && !is_misaimed || may_replace && cards.is_monster(card) {
                self.add_chains(longer, slots, zone);
            }
        }
    }

    fn add_spell(&mut self, slot: Slot, card: CardId) {
        let cards = self.view.cards();
        let mut board = *self.view.board();
        let plan = if cards.kind(card).is_cast() {
            let was_held = board.ai.swords_turns > 0;
            let summoned = board.cast(cards, Seat::Player, card, &mut ());
            let plan = self.judge(Play::Activate(slot), card, &board);
            let holds_them = !was_held && board.ai.swords_turns > 0;
            Plan {
                is_on_top: plan.is_on_top || holds_them,
                adds_monster: summoned.is_some(),
                ..plan
            }
        } else {
            let zone = board.player.spells.first_free().unwrap_or(Zone::ALL[0]);
            let plan = self.judge(Play::Set(slot, zone), card, &board);
            let threat = self.fighters(&board, Seat::Ai).map(|one| one.stats.attack).max();
            let stops_it = known::look_up(&known::ATTACK_TRAPS, card)
                .is_some_and(|limit| threat.is_some_and(|attack| attack <= limit));
            Plan { is_on_top: plan.is_on_top || stops_it, ..plan }
        };
        self.plans.push(plan);
    }

    fn fighters(&self, board: &Board, seat: Seat) -> impl Iterator<Item = Fighter> + Clone {
        Fighter::all_in(&board[seat].monsters, self.view.cards(), board.terrain)
    }

    fn judge(&self, play: Play, result: CardId, board: &Board) -> Plan {
        let own_attack = self.fighters(board, Seat::Player).map(|own| own.stats.attack).max();
        Plan {
            play,
            result,
            wins: board.ai.lp == 0,
            is_on_top: self.fighters(board, Seat::Ai).all(|one| own_attack > Some(one.guard())),
            adds_monster: false,
            value: self.worth(board, Seat::Player) - self.worth(board, Seat::Ai),
        }
    }

    /// One big monster decides more battles than several small ones, so the best counts fourfold.
    fn worth(&self, board: &Board, seat: Seat) -> i32 {
        let power = |one: Fighter| i32::from(one.stats.attack.max(one.stats.defense / 2));
        let powers = self.fighters(board, seat).map(power);
        3 * powers.clone().max().unwrap_or(0) + powers.sum::<i32>() + i32::from(board[seat].lp) / 4
    }
}
