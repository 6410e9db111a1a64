//! Moving cards between zones, and all that touches hidden cards.
//!
//! The choices among hidden cards are made by one rule of thumb, [`Holdings::appeal`].

use std::cmp::Reverse;

use smallvec::SmallVec;
use tiebreak_core::Chance;

use super::Referee;
use crate::rules::game::state::Holdings;
use crate::rules::game::{Event, Id, Mark, Pool, Seat, Source, Unit};
use crate::rules::{
    CardKind, CardType, Deed, Effect, Filter, Keyword, Land, Trigger, Type, Zone, sort_by_key,
};

/// With this many lands in play and in hand, one more is the least wanted card.
const ENOUGH_LANDS: usize = 6;

impl Holdings {
    /// How much its player wants a card: least a spare land, then the card that is furthest from
    /// being cast, then the cheapest. Below `(0, 0)` it is not worth a draw.
    fn appeal(&self, pool: &Pool, id: Id) -> (isize, usize) {
        let is_land = |id: Id| pool.card(id).is(CardType::Land);
        let lands =
            self.land_count(pool) as usize + self.hand.iter().filter(|&&id| is_land(id)).count();
        let cost = pool.card(id).cost.mana_value() as usize;
        match (is_land(id), lands + usize::from(!self.hand.contains(&id)) > ENOUGH_LANDS) {
            (true, true) => (isize::MIN, 0),
            (true, false) => (1, 0),
            (false, _) => (-(cost.saturating_sub(lands + 1) as isize), cost),
        }
    }

    /// Discards the least wanted card of a type, and says whether there was one.
    pub fn discard(&mut self, pool: &Pool, card_type: CardType) -> bool {
        let cards = self.hand.iter().copied().filter(|&id| pool.card(id).is(card_type));
        match cards.min_by_key(|&id| self.appeal(pool, id)) {
            _ if card_type == CardType::Any && self.unknown > 0 => self.discard_unknown(),
            Some(id) => self.discard_card(id),
            None => return false,
        }
        true
    }

    fn discard_unknown(&mut self) {
        (self.unknown, self.unknown_buried) = (self.unknown - 1, self.unknown_buried + 1);
    }

    pub(super) fn discard_card(&mut self, id: Id) {
        self.take_from_hand(id);
        self.add_to_graveyard(id);
    }

    /// How many cards in hand lack a land of this type for their colours.
    pub fn need_for(&self, pool: &Pool, land: Land) -> usize {
        self.hand
            .iter()
            .filter(|&&id| pool.card(id).cost.colored()[land] > self.lands[land])
            .count()
    }
}

impl Referee<'_> {
    /// Moves permanents, basic lands and cards in graveyards, all at once.
    pub(super) fn move_all(&mut self, marks: &[Mark], zone: Zone) {
        if self.pool.triggers.intersects([Trigger::Dies, Trigger::Leaves]) {
            // Those that leave together see each other go (rule 603.10a).
            let leaving = marks.iter().filter_map(|&mark| match mark {
                Mark::Permanent(seat, id) => Some(Event::of(seat, self.state[seat].unit(id)?)),
                _ => None,
            });
            let events: SmallVec<[Event; 8]> = leaving.collect();
            self.raise(Trigger::Leaves, &events);
            self.raise(Trigger::Dies, if zone == Zone::Graveyard { &events } else { &[] });
        }
        let mut entering = SmallVec::<[(Seat, Unit); 2]>::new();
        for &mark in marks {
            let seat = mark.seat();
            let id = match mark {
                Mark::Permanent(_, id) => self.leave(seat, id, zone, &mut entering),
                Mark::Buried(_, id) => self.state[seat].take_from_graveyard(id).then_some(id),
                Mark::Land(_, land) => {
                    self.state[seat].take_land(land).then_some(Id::of_land(land))
                }
                Mark::Player(_) => None,
            };
            id.into_iter().for_each(|id| self.place(seat, id, zone, &mut entering));
        }
        self.enter(&entering, 0);
    }

    /// Takes a permanent off the battlefield, and returns its card unless it is a token.
    fn leave(
        &mut self,
        seat: Seat,
        id: Id,
        zone: Zone,
        entering: &mut SmallVec<[(Seat, Unit); 2]>,
    ) -> Option<Id> {
        let types = self.state[seat].take_unit(id)?.types(self.pool);
        if types.contains(Type::Creature) {
            self.note(seat, Deed::Died, (zone == Zone::Graveyard).into());
            self.log.iter_mut().for_each(|log| log.dead.push(id));
        }
        for owner in Seat::BOTH {
            while let Some(index) =
                self.state[owner].banished.iter().position(|&(_, jailer)| jailer == id)
            {
                let (card, _) = self.state[owner].banished.remove(index);
                self.place(owner, card, Zone::Battlefield, entering);
            }
        }
        (!types.contains(Type::Token)).then_some(id)
    }

    fn place(
        &mut self,
        seat: Seat,
        id: Id,
        zone: Zone,
        entering: &mut SmallVec<[(Seat, Unit); 2]>,
    ) {
        let side = &mut self.state[seat];
        let can_enter =
            || !self.pool.card(id).is_spell() && self.pool.card(id).kind != CardKind::Unplayable;
        match zone {
            Zone::Hand => side.add_to_hand(id),
            Zone::Battlefield | Zone::BattlefieldTapped if can_enter() => {
                entering.push((
                    seat,
                    Unit { tapped: zone == Zone::BattlefieldTapped, ..Unit::new(self.pool, id) },
                ));
            }
            Zone::Battlefield | Zone::BattlefieldTapped | Zone::Graveyard => {
                side.add_to_graveyard(id);
            }
            Zone::Exile => {}
            Zone::TopOfLibrary | Zone::Library | Zone::BottomOfLibrary => {
                side.library += 1;
                if let Some(libraries) = &mut self.libraries {
                    let cards = &mut libraries.cards[seat as usize];
                    cards.insert(if zone == Zone::BottomOfLibrary { 0 } else { cards.len() }, id);
                    if zone == Zone::Library {
                        libraries.dice.shuffle(cards);
                    }
                }
            }
        }
    }

    /// Puts permanents onto the battlefield together.
    pub(super) fn enter(&mut self, units: &[(Seat, Unit)], x: i32) {
        for &(seat, mut unit) in units {
            let card = self.pool.card(unit.id);
            if let CardKind::Land(land) = card.kind {
                self.state[seat].add_land(land);
                self.state[seat].untapped[land] -= u8::from(unit.tapped);
                continue;
            }
            let source = Source { x, ..Source::new(seat, &unit) };
            for ability in card
                .abilities_on(Trigger::Static)
                .filter(|ability| self.scope().allows(&source, ability.condition.as_ref()))
            {
                if let [Effect::EntersWith(amount)] = &ability.effects[..] {
                    unit.counters =
                        unit.counters.saturating_add(self.scope().measure(&source, amount));
                }
            }
            let is_creature = unit.types(self.pool).contains(Type::Creature);
            (unit.summoning_sick, unit.tapped) =
                (is_creature, unit.tapped || unit.has(Keyword::EntersTapped));
            self.note(seat, Deed::Summoned, is_creature.into());
            self.state[seat].add_unit(self.pool, unit);
        }
        if !units.is_empty() && self.pool.triggers.contains(Trigger::Enters) {
            self.state.refresh(self.pool);
            let entered = |(seat, unit): &(Seat, Unit)| {
                Event::of(*seat, self.state[*seat].unit(unit.id).unwrap_or(unit))
            };
            let events: SmallVec<[Event; 2]> = units.iter().map(entered).collect();
            self.raise(Trigger::Enters, &events);
        }
        units.iter().for_each(|(seat, unit)| self.keep_one_legend(*seat, unit));
    }

    /// The legend rule (704.5j). The newest is the one that stays.
    fn keep_one_legend(&mut self, seat: Seat, newest: &Unit) {
        if newest.types(self.pool).contains(Type::Legendary)
            && self.state[seat].unit(newest.id).is_some()
        {
            let name = &self.pool.card(newest.id).name;
            let is_namesake =
                |unit: &&Unit| unit.id != newest.id && self.pool.card(unit.id).name == *name;
            let older: Vec<_> = self.state[seat]
                .units()
                .filter(is_namesake)
                .map(|unit| Mark::Permanent(seat, unit.id))
                .collect();
            self.move_all(&older, Zone::Graveyard);
        }
    }

    pub(super) fn banish(&mut self, source: &Source, marks: &[Mark]) {
        if self.state[source.seat].unit(source.unit.id).is_none() {
            return;
        }
        for &mark in marks {
            if let Mark::Permanent(seat, id) = mark
                && self.state[seat]
                    .unit(id)
                    .is_some_and(|unit| !unit.types(self.pool).contains(Type::Token))
            {
                self.state[seat].banished.push((id, source.unit.id));
            }
        }
        self.move_all(marks, Zone::Exile);
    }

    /// The effects on a player's hand and library.
    pub(super) fn handle_cards(
        &mut self,
        source: &Source,
        effect: &Effect,
        seat: Seat,
        count: u32,
    ) {
        let held = self.state[seat].hand.len() as u32 + self.state[seat].unknown;
        self.script.work += u64::from(count.min(held + self.state[seat].library).min(1000))
            * u64::from(1 + held.min(20));
        match effect {
            Effect::Draw(..) => self.draw(seat, count),
            Effect::Discard(..) => (0..count.min(held))
                .for_each(|_| _ = self.state[seat].discard(self.pool, CardType::Any)),
            Effect::DiscardAtRandom(..) => {
                (0..count.min(held)).for_each(|_| _ = self.discard_at_random(seat));
            }
            Effect::Duress(_, filter) => {
                let cards = self.state[seat]
                    .hand
                    .iter()
                    .copied()
                    .filter(|&id| self.scope().describes(source, filter, seat, id));
                match cards.max_by_key(|&id| self.pool.card(id).cost.mana_value()) {
                    Some(id) => self.state[seat].discard_card(id),
                    None if self.state[seat].unknown > 0 => self.state[seat].discard_unknown(),
                    None => {}
                }
            }
            Effect::Redraw(_) => {
                for id in std::mem::take(&mut self.state[seat].hand) {
                    self.place(seat, id, Zone::Library, &mut SmallVec::new());
                }
                self.state[seat].library += std::mem::take(&mut self.state[seat].unknown);
                self.draw(seat, held);
            }
            Effect::Mill(..) => self.sift(seat, count, (0, None), |_, _| Zone::Graveyard),
            Effect::Arrange(_) => self.sift(seat, count, (0, None), |_, _| Zone::TopOfLibrary),
            Effect::Scry(_) | Effect::Surveil(_) => {
                let away = if matches!(effect, Effect::Scry(_)) {
                    Zone::BottomOfLibrary
                } else {
                    Zone::Graveyard
                };
                self.sift(seat, count, (0, None), |is_known, is_wanted| {
                    if is_known && !is_wanted { away } else { Zone::TopOfLibrary }
                });
                self.raise(
                    Trigger::Scries,
                    &[Event::of_player(seat, count as i32)][..usize::from(away != Zone::Graveyard)],
                );
            }
            Effect::Dig(_, taken, filter, rest) => {
                self.sift(seat, count, ((*taken).into(), Some((source, filter))), |_, _| *rest);
            }
            Effect::FetchLand(land) => {
                let subtypes = land.iter().map(|land| land.name().into()).collect();
                self.search(
                    source,
                    &Filter { subtypes, ..Filter::of_types(Type::Basic) },
                    Zone::Battlefield,
                );
            }
            Effect::Search(filter, zone) => self.search(source, filter, *zone),
            _ => {}
        }
    }

    /// Draws cards, and loses the game if there are too few.
    pub fn draw(&mut self, seat: Seat, cards: u32) {
        self.state[seat].has_lost |= cards > self.state[seat].library;
        for _ in 0..cards.min(self.state[seat].library) {
            let side = &mut self.state[seat];
            side.library -= 1;
            match self.libraries.as_mut().and_then(|libraries| libraries.cards[seat as usize].pop())
            {
                Some(id) => side.add_to_hand(id),
                None => side.unknown += 1,
            }
            self.log.iter_mut().for_each(|log| log.cards_drawn[seat as usize] += 1);
            let nth = self.note(seat, Deed::Drew, 1) + 1;
            self.raise(Trigger::Draws, &[Event::of_player(seat, nth)]);
        }
    }

    /// Discards at random, and says whether there was a card.
    pub(super) fn discard_at_random(&mut self, seat: Seat) -> bool {
        let side = &mut self.state[seat];
        let cards = side.hand.len() as u32 + side.unknown;
        if cards > 0 {
            let index = self
                .libraries
                .as_mut()
                .map_or(cards / 2, |libraries| libraries.dice.below("card at random", cards));
            match side.hand.get(index as usize) {
                Some(&id) => side.discard_card(id),
                None => side.discard_unknown(),
            }
        }
        cards > 0
    }

    /// Looks at the top cards and takes the best few that fit. `fate` hears of each other card
    /// whether it is known and whether it is wanted; those that stay on top come in the best order.
    fn sift(
        &mut self,
        seat: Seat,
        count: u32,
        (mut taken, filter): (u32, Option<(&Source, &Filter)>),
        fate: impl Fn(bool, bool) -> Zone,
    ) {
        let side = &mut self.state[seat];
        let count = count.min(side.library);
        let Some(libraries) = &mut self.libraries else {
            let taken = taken.min(count);
            let buried = if fate(false, false) == Zone::Graveyard { count - taken } else { 0 };
            side.library -= taken + buried;
            (side.unknown, side.unknown_buried) =
                (side.unknown + taken, side.unknown_buried + buried);
            return;
        };
        let library = &mut libraries.cards[seat as usize];
        let mut seen = library.split_off(library.len().saturating_sub(count as usize));
        side.library -= count;
        sort_by_key(&mut seen, |&id| Reverse(side.appeal(self.pool, id)));
        let mut fates = SmallVec::<[_; 8]>::new();
        for id in seen {
            let is_taken = taken > 0
                && filter.is_some_and(|(source, filter)| {
                    self.scope().describes(source, filter, seat, id)
                });
            taken -= u32::from(is_taken);
            fates.push((
                id,
                if is_taken {
                    Zone::Hand
                } else {
                    fate(true, self.state[seat].appeal(self.pool, id) >= (0, 0))
                },
            ));
        }
        fates
            .into_iter()
            .rev()
            .for_each(|(id, zone)| self.place(seat, id, zone, &mut SmallVec::new()));
    }

    /// Finds the basic land that the hand lacks most, or else the most wanted card that fits.
    fn search(&mut self, source: &Source, filter: &Filter, zone: Zone) {
        let (seat, pool) = (source.seat, self.pool);
        let side = &self.state[seat];
        let basics: SmallVec<[Id; 5]> = Land::ALL.iter().map(|&land| Id::of_land(land)).collect();
        let cards = self
            .libraries
            .as_ref()
            .map_or(&basics[..], |libraries| &libraries.cards[seat as usize]);
        let is_for_lands = !filter.admits(Type::Creature);
        let merit = |&(_, id): &(usize, Id)| match pool.card(id).kind {
            CardKind::Land(land) if is_for_lands => {
                (side.need_for(pool, land) as isize, side.lands[land].into())
            }
            _ => side.appeal(pool, id),
        };
        let fitting = cards
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, id)| self.scope().describes(source, filter, seat, id));
        let found = fitting
            .rev()
            .max_by_key(merit)
            .filter(|_| side.library > 0 && (is_for_lands || self.libraries.is_some()));
        if let Some(libraries) = &mut self.libraries {
            let cards = &mut libraries.cards[seat as usize];
            found.into_iter().for_each(|(index, _)| _ = cards.remove(index));
            libraries.dice.shuffle(cards);
        }
        let (side, mut entering) = (&mut self.state[seat], SmallVec::new());
        if let Some((_, id)) = found {
            side.library -= 1;
            self.place(seat, id, zone, &mut entering);
        } else if self.libraries.is_none() && side.library > 0 && zone != Zone::TopOfLibrary {
            // What a plan cannot name counts as a card drawn.
            (side.library, side.unknown) = (side.library - 1, side.unknown + 1);
        }
        self.enter(&entering, 0);
    }
}
