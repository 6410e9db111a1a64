//! The search for moves that win this turn, whatever the AI's unseen cards are.
//!
//! It is a depth-first search over sets of worlds. An unseen card stays unknown until a move could
//! meet it, and then the worlds split: it is the worst card for that move, or it is not.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::damage_bound::{DamageBound, may_summon};
use super::{Move, Tabletop};
use crate::rules::known::{self, Effect};
use crate::rules::{
    Board, CardId, CardTable, CardType, Event, Field, Monster, Observer, STAR_BONUS, Seat, Star,
    Terrain, Veiled, Zone, Zones,
};

/// One way that things may stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct World {
    pub board: Board,
    pub attacked: Zones,
    pub unseen_monsters: Zones,
    pub unseen_spells: Zones,
    /// The lowest ATK that has got past the unseen set cards.
    pub passed: Option<u16>,
}

struct Solver<'a, 'b> {
    start: Field<'a>,
    hand: &'a [CardId],
    bound: DamageBound<'a>,
    failed: FxHashSet<Vec<World>>,
    toughest: FxHashMap<(Monster, Option<Star>, Terrain), Monster>,
    line: Vec<Move>,
    budget: &'a mut Budget<'b>,
}

impl Tabletop {
    /// The work that the command allows [`lethal`](Self::lethal).
    pub const LETHAL_BUDGET: u64 = 200_000;

    /// Moves that win this turn whatever the AI's unseen cards are, or `None` if there are none.
    /// They start with a play unless the hand is empty, and may win before the last of them.
    ///
    /// # Errors
    ///
    /// Fails when the budget ends first. Its unit is one move tried.
    pub fn lethal(&self, budget: &mut Budget<'_>) -> Result<Option<Vec<Move>>, Exhausted> {
        let (start, hand) = (self.field(), &self.setup.hand[..]);
        if start.board.player.lp == 0 || start.board.ai.lp == 0 || known::holds_exodia(hand) {
            return Ok((start.board.player.lp > 0).then(Vec::new));
        }
        let links = self.board.links;
        let (unseen_monsters, unseen_spells) = (links.monsters.taken(), links.spells.taken());
        let worlds = vec![World {
            board: start.board,
            attacked: start.attacked,
            unseen_monsters,
            unseen_spells,
            passed: None,
        }];
        let bound = DamageBound::new(&self.cards, start.may_attack());
        let (failed, toughest, line) = Default::default();
        let mut solver = Solver { start, hand, bound, failed, toughest, line, budget };
        let is_won = if hand.is_empty() {
            solver.wins(worlds)?
        } else {
            // Playing over a monster can only help with a full row.
            let spare =
                start.board.player.monsters.first_free().map_or(Zones::ALL, |_| Zones::default());
            let mut plays: Vec<_> =
                self.choices(spare).iter().map(|choice| choice.plays[0].0).collect();
            plays.sort_by_key(|play| play.slots().len());
            solver.any_wins(&worlds, plays.into_iter().filter_map(Move::of_play))?
        };
        Ok(is_won.then_some(solver.line))
    }
}

impl<'a> Solver<'a, '_> {
    /// The worlds are those that are not won yet.
    fn wins(&mut self, worlds: Vec<World>) -> Result<bool, Exhausted> {
        let Some(first) = worlds.first() else { return Ok(true) };
        if self.failed.contains(&worlds) {
            return Ok(false);
        }
        let is_won =
            self.any_wins(&worlds, self.field_moves(first, worlds.len() == 1).into_iter())?;
        self.failed.insert(worlds);
        Ok(is_won)
    }

    /// Tries the moves that the bound leaves, from the one with the most damage to spare.
    fn any_wins(
        &mut self,
        worlds: &[World],
        moves: impl Iterator<Item = Move>,
    ) -> Result<bool, Exhausted> {
        let mut hopeful = Vec::new();
        for next in moves {
            let arrival = next.make(&mut self.field(&worlds[0]), self.hand, &mut ()).ok().flatten();
            let [first, second] =
                arrival.map_or([None; 2], |arrival| self.start.cards.stars(arrival.card));
            // A star only counts against a monster.
            let second =
                second.filter(|_| second != first && !worlds[0].board.ai.monsters.is_empty());
            for next in [first].into_iter().chain(second.map(Some)).map(|star| next.under(star)) {
                self.budget.spend(1)?;
                hopeful.extend(self.after(worlds, next).map(|(spare, after)| (spare, next, after)));
            }
        }
        hopeful.sort_by_key(|&(spare, ..)| Reverse(spare));
        for (_, next, after) in hopeful {
            self.line.push(next);
            if self.wins(after)? {
                return Ok(true);
            }
            self.line.pop();
        }
        Ok(false)
    }

    /// The open worlds after a move, and the least damage that any may have to spare.
    fn after(&mut self, worlds: &[World], next: Move) -> Option<(i32, Vec<World>)> {
        let (mut after, mut least) = (Vec::new(), i32::MAX);
        for world in worlds {
            let known = after.len();
            self.split(*world, next, &mut after)?;
            for world in after[known..].iter().filter(|world| world.board.ai.lp > 0) {
                least = Some(self.bound.of(world) - i32::from(world.board.ai.lp))
                    .filter(|&spare| spare >= 0)?
                    .min(least);
            }
        }
        after.retain(|world| world.board.ai.lp > 0);
        after.sort_unstable();
        after.dedup();
        Some((least, after))
    }

    fn field(&self, world: &World) -> Field<'a> {
        Field { board: world.board, attacked: world.attacked, ..self.start }
    }

    /// The moves worth trying. Where using a set card at once cannot hurt, that is the only one.
    fn field_moves(&self, world: &World, is_certain: bool) -> Vec<Move> {
        let (cards, Board { player, ai, .. }, mut moves) =
            (self.start.cards, &world.board, Vec::new());
        let is_safe = is_certain && ai.spells.is_empty() && !may_summon(player, cards);
        for (spell, card) in player.spells.iter() {
            let first = moves.len();
            let is_free = match (cards.kind(card), Effect::of(card)) {
                (CardType::Equip, _) => {
                    let takers = player
                        .monsters
                        .iter()
                        .filter(|(_, own)| cards.partners(card).contains(own.card));
                    moves.extend(takers.map(|(zone, _)| Move::Use {
                        spell,
                        zone: Some(zone),
                        star: None,
                    }));
                    is_safe
                }
                (_, Some(Effect::Heal(_) | Effect::Swords | Effect::DarkPiercingLight)) => false,
                (kind, effect) => {
                    moves.extend(kind.is_cast().then_some(Move::Use {
                        spell,
                        zone: None,
                        star: None,
                    }));
                    match effect {
                        Some(Effect::Burn(_)) => is_safe,
                        Some(Effect::Curse(_)) => {
                            is_safe && player.find_spell(known::CRUSH_CARD).is_none()
                        }
                        effect => effect == Some(Effect::Duster),
                    }
                }
            };
            if is_free && moves.len() > first {
                return moves.split_off(first);
            }
        }
        let ready = player.monsters.iter().filter(|&(zone, _)| !world.attacked.contains(zone));
        // With nothing in the way, the order of the attacks is all one.
        let is_open = is_safe && ai.monsters.is_empty() && moves.is_empty();
        for (zone, _) in ready.take(if is_open { 1 } else { Zone::ALL.len() }) {
            let targets = ai
                .monsters
                .iter()
                .map(|(zone, _)| Some(zone))
                .chain(ai.monsters.is_empty().then_some(None));
            moves.extend(targets.map(|target| Move::Attack { zone, target }));
        }
        moves
    }

    /// Adds the worlds that a move can lead to; `None` if it is illegal or loses in one of them.
    fn split(&mut self, mut world: World, next: Move, after: &mut Vec<World>) -> Option<()> {
        let (cards, terrain) = (self.start.cards, world.board.terrain);
        let (mut attack, mut blind) = (None, None);
        if let Move::Attack { zone, target } = next {
            let own = &mut world.board.player;
            let attacker = own.monsters[zone]?;
            // An equip does no more between attacks than before them.
            if !may_summon(own, cards) {
                own.spells = own.spells.filtered(|&card| cards.kind(card) != CardType::Equip);
            }
            attack = Some(cards.stats(attacker, terrain).attack);
            blind = target.filter(|&target| world.unseen_monsters.contains(target));
            if let Some(target) = blind {
                let unseen = world.board.ai.monsters[target]?;
                let worst = self.toughest.entry((unseen, attacker.star, terrain));
                let worst =
                    worst.or_insert_with(|| toughest(unseen, attacker.star, cards, terrain));
                world.board.ai.monsters[target] = Some(*worst);
            }
        }
        let unseen =
            world.board.ai.spells.iter().find(|&(zone, _)| world.unseen_spells.contains(zone));
        if let Some((zone, _)) = unseen {
            for trap in world.possible_traps(attack) {
                let mut trapped = world;
                trapped.board.ai.spells[zone] = Some(trap);
                trapped.unseen_spells.remove(zone);
                let watch = self.make(&mut trapped, next)?;
                if watch.trap == Some(trap) {
                    trapped.forget_into(watch, after);
                }
            }
        }
        let watch = self.make(&mut world, next)?;
        if watch.trap.is_none() {
            // A blind attack must win, or the worlds would disagree on whether its target is left.
            if blind.is_some_and(|target| world.board.ai.monsters[target].is_some()) {
                return None;
            }
            world.passed =
                world.passed.into_iter().chain(attack.filter(|_| unseen.is_some())).min();
        }
        world.forget_into(watch, after);
        Some(())
    }

    fn make(&self, world: &mut World, next: Move) -> Option<Watch> {
        let (mut field, mut watch) = (self.field(world), Watch::default());
        next.make(&mut field, self.hand, &mut watch).ok()?;
        (world.board, world.attacked) = (field.board, field.attacked);
        (field.board.player.lp > 0).then_some(watch)
    }
}

impl World {
    /// The worst that an unseen set card can be, against an attack with this ATK or another move.
    fn possible_traps(&self, attack: Option<u16>) -> impl Iterator<Item = CardId> + use<> {
        let is_open = |&(_, limit): &(CardId, u16)| {
            attack.is_some_and(|attack| attack <= limit)
                && self.passed.is_none_or(|passed| limit < passed)
        };
        let narrowest = known::ATTACK_TRAPS.into_iter().find(is_open).map(|(trap, _)| trap);
        let others = [known::REVERSE_TRAP, known::GOBLIN_FAN, known::SIMOCHI];
        narrowest.into_iter().chain(others.into_iter().filter(move |_| attack.is_none()))
    }

    /// Adds this world with its unseen monsters unknown again, and without them if they may be gone.
    fn forget_into(mut self, watch: Watch, worlds: &mut Vec<Self>) {
        let mut without = self;
        for zone in
            Zone::ALL.into_iter().filter(move |&zone| without.unseen_monsters.contains(zone))
        {
            let forget = |unseen| Monster { card: Veiled::STAND_IN, star: None, ..unseen };
            self.board.ai.monsters[zone] = self.board.ai.monsters[zone].map(forget);
            without.board.ai.monsters[zone] = None;
        }
        worlds.push(self);
        worlds.extend(watch.may_hit_unseen.then_some(without));
    }
}

/// The monster, under either star, that an attacker does worst against.
fn toughest(
    unseen: Monster,
    attacker: Option<Star>,
    cards: &CardTable,
    terrain: Terrain,
) -> Monster {
    let monsters = cards.possible_monsters();
    let all =
        monsters.flat_map(|card| cards.stars(card).map(|star| Monster { card, star, ..unseen }));
    let guard = |one: &Monster| {
        let edge = attacker.zip(one.star).map_or(0, |(own, theirs)| own.edge(theirs));
        i32::from(one.stance.guard(cards.stats(*one, terrain))) - STAR_BONUS * edge
    };
    all.max_by_key(guard).unwrap_or(unseen)
}

/// What one move set off.
#[derive(Clone, Copy, Default)]
struct Watch {
    trap: Option<CardId>,
    /// A magic that destroys only some monsters was used.
    may_hit_unseen: bool,
}

impl Trace for Watch {
    fn is_on(&self) -> bool {
        false
    }

    fn record(&mut self, _: Reason) {}
}

impl Observer for Watch {
    fn observe(&mut self, event: Event) {
        match event {
            Event::Activated { seat: Seat::Ai, card } => self.trap = Some(card),
            Event::Activated { card, .. } => {
                self.may_hit_unseen |=
                    matches!(Effect::of(card), Some(Effect::CrushCard | Effect::Removal(_)));
            }
            _ => {}
        }
    }
}
