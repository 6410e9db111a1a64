//! The search for moves that win this turn, whatever the AI's unseen cards are.
//!
//! It is a depth-first search over sets of worlds. An unseen card stays unknown until a move could
//! meet it, and then the worlds split: it is the worst card for that move, or it is not.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;
use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::{Move, Tabletop};
use crate::policy::fighter::Fighter;
use crate::rules::known::{self, Effect};
use crate::rules::{
    Board, CardId, CardTable, CardType, Event, Field, Monster, Observer, STAR_BONUS, Seat, Stance,
    Star, Terrain, Veiled, Zone, Zones, equip_bonus,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct World {
    board: Board,
    attacked: Zones,
    unseen_monsters: Zones,
    unseen_spells: Zones,
    /// The lowest ATK that has got past the unseen set cards.
    passed: Option<u16>,
}

struct Solver<'a, 'b> {
    start: Field<'a>,
    hand: &'a [CardId],
    /// A stat in each position that some monster has at least, on any terrain.
    surely_reached: [i32; 2],
    failed: FxHashSet<Vec<World>>,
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
        let surely_reached = [Stance::Attack, Stance::Defense].map(|stance| {
            let best = self
                .cards
                .iter()
                .filter(|_| !links.monsters.is_empty())
                .max_by_key(|card| stance.guard(self.cards.base_stats(card.id)));
            let on_each = best.iter().flat_map(|card| {
                Terrain::ALL
                    .iter()
                    .map(|&terrain| stance.guard(self.cards.field_stats(card.id, terrain)))
            });
            on_each.min().map_or(0, i32::from)
        });
        let mut solver = Solver {
            start,
            hand,
            surely_reached,
            failed: FxHashSet::default(),
            line: Vec::new(),
            budget,
        };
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
    fn wins(&mut self, mut worlds: Vec<World>) -> Result<bool, Exhausted> {
        worlds.retain(|world| world.board.ai.lp > 0);
        if worlds.iter().any(|world| self.most_damage(world) < world.board.ai.lp.into()) {
            return Ok(false);
        }
        worlds.sort_unstable();
        worlds.dedup();
        let Some(first) = worlds.first() else { return Ok(true) };
        if !self.failed.insert(worlds.clone()) {
            return Ok(false);
        }
        self.any_wins(&worlds, self.field_moves(first).into_iter())
    }

    fn any_wins(
        &mut self,
        worlds: &[World],
        moves: impl Iterator<Item = Move>,
    ) -> Result<bool, Exhausted> {
        for next in moves {
            let arrival = next.make(&mut self.field(&worlds[0]), self.hand, &mut ()).ok().flatten();
            let [first, second] =
                arrival.map_or([None; 2], |arrival| self.start.cards.stars(arrival.card));
            // A star only counts against a monster.
            let second =
                second.filter(|_| second != first && !worlds[0].board.ai.monsters.is_empty());
            for next in [first].into_iter().chain(second.map(Some)).map(|star| next.under(star)) {
                self.budget.spend(1)?;
                let mut after = Vec::new();
                self.line.push(next);
                if worlds.iter().all(|world| self.split(world, next, &mut after).is_some())
                    && self.wins(after)?
                {
                    return Ok(true);
                }
                self.line.pop();
            }
        }
        Ok(false)
    }

    fn field(&self, world: &World) -> Field<'a> {
        Field { board: world.board, attacked: world.attacked, ..self.start }
    }

    fn ready(&self, world: &World) -> ArrayVec<Fighter, { Zone::ALL.len() }> {
        let all =
            Fighter::all_in(&world.board.player.monsters, self.start.cards, world.board.terrain);
        let mut ready: ArrayVec<_, _> = all
            .filter(|own| self.start.may_attack() && !world.attacked.contains(own.zone))
            .collect();
        ready.sort_by_key(|own| Reverse(own.stats.attack));
        ready
    }

    fn field_moves(&self, world: &World) -> Vec<Move> {
        let (cards, Board { player, ai, .. }, mut moves) =
            (self.start.cards, &world.board, Vec::new());
        let ready = self.ready(world);
        let is_open = ai.monsters.is_empty() && ai.spells.is_empty();
        for own in ready.iter().rev().take(if is_open && player.spells.is_empty() {
            1
        } else {
            ready.len()
        }) {
            let targets = ai
                .monsters
                .iter()
                .map(|(zone, _)| Some(zone))
                .chain(ai.monsters.is_empty().then_some(None));
            moves.extend(targets.map(|target| Move::Attack { zone: own.zone, target }));
        }
        for (spell, card) in player.spells.iter() {
            if cards.kind(card) == CardType::Equip {
                let takers = player
                    .monsters
                    .iter()
                    .filter(|(_, own)| cards.partners(card).contains(own.card));
                moves.extend(takers.map(|(zone, _)| Move::Use {
                    spell,
                    zone: Some(zone),
                    star: None,
                }));
            } else if cards.kind(card).is_cast()
                && !matches!(
                    Effect::of(card),
                    Some(Effect::Heal(_) | Effect::Swords | Effect::DarkPiercingLight)
                )
            {
                moves.push(Move::Use { spell, zone: None, star: None });
            }
        }
        moves
    }

    /// Adds the worlds that a move can lead to; `None` if it is illegal or loses in one of them.
    fn split(&self, world: &World, next: Move, after: &mut Vec<World>) -> Option<()> {
        let (cards, mut world) = (self.start.cards, *world);
        let (mut attack, mut blind) = (None, None);
        if let Move::Attack { zone, target } = next {
            let attacker = world.board.player.monsters[zone]?;
            attack = Some(cards.stats(attacker, world.board.terrain).attack);
            blind = target.filter(|&target| world.unseen_monsters.contains(target));
            if let Some(target) = blind {
                let unseen = world.board.ai.monsters[target]?;
                world.board.ai.monsters[target] =
                    Some(toughest(unseen, attacker.star, cards, world.board.terrain));
            }
        }
        let make = |mut world: World| {
            let (mut field, mut watch) = (self.field(&world), Watch::default());
            next.make(&mut field, self.hand, &mut watch).ok()?;
            (world.board, world.attacked) = (field.board, field.attacked);
            (field.board.player.lp > 0).then_some((world, watch))
        };
        let mut keep = |mut world: World, watch: Watch| {
            for (zone, monster) in Zone::ALL.into_iter().zip(&mut world.board.ai.monsters.0) {
                if world.unseen_monsters.contains(zone) {
                    *monster = monster.map(|unseen| Monster {
                        card: Veiled::STAND_IN,
                        star: None,
                        ..unseen
                    });
                }
            }
            after.push(world);
            if watch.may_hit_unseen {
                Zone::ALL
                    .into_iter()
                    .filter(|&zone| world.unseen_monsters.contains(zone))
                    .for_each(|zone| world.board.ai.monsters[zone] = None);
                after.push(world);
            }
        };

        let unseen =
            world.board.ai.spells.iter().find(|&(zone, _)| world.unseen_spells.contains(zone));
        if let Some((zone, _)) = unseen {
            let is_open = |&(_, limit): &(CardId, u16)| {
                attack.is_some_and(|attack| attack <= limit)
                    && world.passed.is_none_or(|passed| limit < passed)
            };
            let narrowest = known::ATTACK_TRAPS.into_iter().find(is_open).map(|(trap, _)| trap);
            let others = [known::REVERSE_TRAP, known::GOBLIN_FAN, known::SIMOCHI]
                .into_iter()
                .filter(|_| attack.is_none());
            for trap in narrowest.into_iter().chain(others) {
                let mut trapped = world;
                trapped.board.ai.spells[zone] = Some(trap);
                trapped.unseen_spells.remove(zone);
                let (trapped, watch) = make(trapped)?;
                if watch.trap == Some(trap) {
                    keep(trapped, watch);
                }
            }
        }
        let (mut world, watch) = make(world)?;
        if watch.trap.is_none() {
            if blind.is_some_and(|target| world.board.ai.monsters[target].is_some()) {
                return None;
            }
            world.passed =
                world.passed.into_iter().chain(attack.filter(|_| unseen.is_some())).min();
        }
        keep(world, watch);
        Some(())
    }

    /// No line deals more than this. It is the bound that ends nearly every branch at once.
    fn most_damage(&self, world: &World) -> i32 {
        let (cards, Board { player, ai, terrain }) = (self.start.cards, &world.board);
        let (mut burn, mut gain, mut curse) = (0, 0, 0);
        let mut terrains: ArrayVec<_, { Zone::ALL.len() + 1 }> = [*terrain].into_iter().collect();
        let mut effects = ArrayVec::<_, { Zone::ALL.len() }>::new();
        for (_, card) in player.spells.iter() {
            let fuses =
                player.monsters.iter().any(|(_, own)| cards.fusion(card, own.card).is_some());
            if player.ritual(cards, card).is_some() || fuses && cards.kind(card) == CardType::Equip
            {
                return i32::MAX;
            }
            gain += player.first_taker(cards, card).map_or(0, |_| i32::from(equip_bonus(card)));
            match Effect::of(card) {
                Some(Effect::Burn(damage)) => burn += i32::from(damage),
                Some(Effect::Curse(change)) => curse -= i32::from(change),
                Some(Effect::Terrain(other)) => terrains.push(other),
                Some(Effect::Cursebreaker) => {
                    gain += player
                        .monsters
                        .iter()
                        .map(|(_, own)| -i32::from(own.modifier.min(0)))
                        .sum::<i32>();
                }
                effect => effects.extend(effect),
            }
        }
        let best = |own: &Fighter| {
            terrains
                .iter()
                .map(|&terrain| i32::from(cards.stats(own.monster, terrain).attack))
                .max()
        };
        let mut attacks: ArrayVec<_, { Zone::ALL.len() }> =
            self.ready(world).iter().filter_map(best).collect();
        attacks.sort_unstable_by_key(|&attack| Reverse(attack));
        if !effects.iter().any(|effect| matches!(effect, Effect::Duster | Effect::DarkHole)) {
            let stops = |&(zone, card): &(Zone, CardId)| {
                world.unseen_spells.contains(zone) && world.passed.is_none()
                    || card == known::FAKE_TRAP
                    || known::look_up(&known::ATTACK_TRAPS, card) == Some(u16::MAX)
            };
            attacks.truncate(attacks.len().saturating_sub(ai.spells.iter().filter(stops).count()));
        }
        let Some(&strongest) = attacks.first() else { return burn };

        let (mut exposed, mut walls, mut highest, mut swept) =
            (ArrayVec::<_, { Zone::ALL.len() }>::new(), 0, 0, 0);
        for (zone, monster) in ai.monsters.iter() {
            let sweeps = |effect: &Effect| {
                matches!(effect, Effect::Raigeki | Effect::DarkHole | Effect::CrushCard)
                    || *effect == Effect::Removal(cards.kind(monster.card))
            };
            let guard = |stance: Stance| {
                let stats = terrains
                    .iter()
                    .map(|&terrain| i32::from(stance.guard(cards.stats(monster, terrain))));
                let unseen = world.unseen_monsters.contains(zone).then(|| {
                    (self.surely_reached[stance as usize] + i32::from(monster.modifier)).min(9999)
                });
                (unseen.or(stats.min()).unwrap_or(0) - curse).max(0)
            };
            if effects.iter().any(sweeps) {
                swept += 1;
            } else if monster.stance == Stance::Attack {
                exposed.push(guard(Stance::Attack));
                highest = highest.max(guard(Stance::Attack));
            } else if effects.contains(&Effect::StopDefense) {
                exposed.push(guard(Stance::Attack).min(guard(Stance::Defense)));
            } else {
                walls += 1;
                highest = highest.max(guard(Stance::Defense));
            }
        }
        let all: i32 = attacks.iter().sum();
        if swept > 0 {
            return burn + gain + all + STAR_BONUS * ai.monsters.count() as i32;
        }
        exposed.sort_unstable();
        let through: i32 = attacks
            .iter()
            .zip(&exposed)
            .map(|(attack, guard)| (attack + STAR_BONUS - guard).max(0))
            .sum();
        let clears =
            attacks.len() > exposed.len() + walls && strongest + gain + STAR_BONUS >= highest;
        let cleared = clears.then(|| {
            let spent: i32 = attacks.iter().rev().take(walls).sum();
            all - spent + exposed.iter().map(|guard| STAR_BONUS - guard).sum::<i32>()
        });
        if exposed.is_empty() && !clears {
            burn
        } else {
            burn + gain + through.max(cleared.unwrap_or(0))
        }
    }
}

/// The monster of the table, under either star, that an attacker does worst against.
fn toughest(
    unseen: Monster,
    attacker: Option<Star>,
    cards: &CardTable,
    terrain: Terrain,
) -> Monster {
    let monsters = cards.iter().filter(|card| card.kind.is_monster());
    let all =
        monsters.flat_map(|card| card.stars.map(|star| Monster { card: card.id, star, ..unseen }));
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
