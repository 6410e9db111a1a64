//! Paying costs.

use smallvec::SmallVec;

use super::{Particulars, Referee};
use crate::rules::game::{Event, Id, Mark, Scope, Seat, Source, Unit};
use crate::rules::{
    Ability, CardType, Color, Cost, Effect, Filter, Itself, Land, ManaCost, Set, Trigger, Type,
    Zone, sort_by_key,
};

/// Listing the ways to pay stops after this many.
const MAX_PAYMENTS: usize = 500;

/// Interchangeable sources of one mana each.
#[derive(Clone, Debug)]
struct Well {
    colors: Set<Color>,
    /// 0 for lands, 1 for what could do something else untapped, 2 for what is used up.
    dearness: u32,
    basic: Option<Land>,
    count: u32,
    units: SmallVec<[Id; 4]>,
}

/// How much is drawn from each well.
type Draught = SmallVec<[u32; 8]>;

impl Ability {
    /// The colours that it gives, if it is a mana ability.
    pub(crate) fn mana(&self) -> Option<Set<Color>> {
        match self.effects[..] {
            [Effect::Mana(colors)] if self.trigger == Trigger::Activated => Some(colors),
            _ => None,
        }
    }
}

impl<'a> Scope<'a> {
    fn mana_sources(self, seat: Seat) -> impl Iterator<Item = (&'a Unit, Set<Color>, bool)> {
        let units = self.state[seat].units().filter(move |unit| {
            unit.is_ready() && self.pool.printed(unit.id).triggers.contains(Trigger::Activated)
        });
        units.filter_map(move |unit| {
            let abilities = self.pool.card(unit.id).abilities.iter();
            let mana = abilities.filter_map(|ability| {
                Some((ability.mana()?, ability.cost.itself == Itself::Sacrificed))
            });
            mana.reduce(|a, b| (a.0 | b.0, a.1 || b.1))
                .map(|(colors, is_used_up)| (unit, colors, is_used_up))
        })
    }

    /// The most mana that a player can pay now.
    pub fn mana(self, seat: Seat) -> u32 {
        self.state[seat].untapped.total() + self.mana_sources(seat).count() as u32
    }

    fn wells(self, seat: Seat, busy: Option<Id>) -> SmallVec<[Well; 6]> {
        let untapped = self.state[seat].untapped;
        let basic = |land: Land| Well {
            colors: land.color().into(),
            dearness: 0,
            basic: Some(land),
            count: untapped[land].into(),
            units: SmallVec::new(),
        };
        let mut wells: SmallVec<[Well; 6]> = untapped.types().iter().map(basic).collect();
        for (unit, colors, is_used_up) in
            self.mana_sources(seat).filter(|(unit, ..)| Some(unit.id) != busy)
        {
            let dearness =
                if is_used_up { 2 } else { u32::from(!unit.types(self.pool).contains(Type::Land)) };
            match wells.iter_mut().find(|well| {
                well.basic.is_none() && (well.colors, well.dearness) == (colors, dearness)
            }) {
                Some(well) => {
                    well.count += 1;
                    well.units.push(unit.id);
                }
                None => wells.push(Well {
                    colors,
                    dearness,
                    basic: None,
                    count: 1,
                    units: [unit.id][..].into(),
                }),
            }
        }
        wells
    }
}

/// The non-empty subsets of some colours.
fn subsets(colors: Set<Color>) -> impl Iterator<Item = Set<Color>> {
    let subset = move |bits: usize| {
        colors
            .iter()
            .enumerate()
            .filter(|(index, _)| bits >> index & 1 == 1)
            .map(|(_, color)| color)
            .collect()
    };
    (1..1 << colors.iter().len()).map(subset)
}

fn spread(owed: u32, wells: &[Well], draught: &mut Draught, ways: &mut Vec<Draught>) {
    let Some((well, others)) = wells.split_first() else { return ways.push(draught.clone()) };
    let rest: u32 = others.iter().map(|well| well.count).sum();
    for taken in owed.saturating_sub(rest)..=owed.min(well.count) {
        if ways.len() < MAX_PAYMENTS {
            draught.push(taken);
            spread(owed - taken, others, draught, ways);
            draught.pop();
        }
    }
}

/// The ways to pay that could be best: those that spare the dear sources, and leave the colours
/// that are `wanted` later.
fn payments(cost: ManaCost, wanted: ManaCost, wells: &[Well]) -> Vec<Draught> {
    let mut ways = Vec::new();
    if wells.iter().map(|well| well.count).sum::<u32>() >= cost.mana_value() {
        spread(cost.mana_value(), wells, &mut Draught::new(), &mut ways);
    }
    let giving = |colors: Set<Color>, amount: &dyn Fn(usize) -> u32| -> u32 {
        (0..wells.len()).filter(|&index| wells[index].colors.intersects(colors)).map(amount).sum()
    };
    // Hall's condition: each set of colours has enough sources for its symbols.
    ways.retain(|way| {
        subsets(cost.colors())
            .all(|colors| giving(colors, &|index| way[index]) >= cost.demand(colors))
    });
    if ways.len() < 2 {
        return ways;
    }
    let dearness = |way: &Draught| -> u32 {
        way.iter().zip(wells).map(|(taken, well)| taken * well.dearness.pow(8)).sum()
    };
    let least = ways.iter().map(dearness).min();
    let mut kept: Vec<(SmallVec<[u32; 8]>, Draught)> = Vec::new();
    for way in ways.into_iter().filter(|way| Some(dearness(way)) == least) {
        let spared = |colors| {
            giving(colors, &|index| wells[index].count - way[index]).min(wanted.demand(colors))
        };
        let left: SmallVec<[u32; 8]> = subsets(wanted.colors()).map(spared).collect();
        let covers = |a: &[u32], b: &[u32]| a.iter().zip(b).all(|(a, b)| a >= b);
        if !kept.iter().any(|(other, _)| covers(other, &left)) {
            kept.retain(|(other, _)| !covers(&left, other));
            kept.push((left, way));
        }
    }
    kept.into_iter().map(|(_, way)| way).collect()
}

impl Referee<'_> {
    /// Pays mana, without the `busy` permanent, and says whether that was possible.
    pub(super) fn pay_mana(
        &mut self,
        seat: Seat,
        cost: ManaCost,
        busy: Option<Id>,
        terms: &mut Particulars,
    ) -> bool {
        if cost.mana_value() == 0 {
            return true;
        }
        let (wells, side) = (self.scope().wells(seat, busy), &self.state[seat]);
        let in_hand = side
            .hand
            .iter()
            .map(|&id| self.pool.card(id))
            .flat_map(|card| [card.cost, card.kicker.unwrap_or_default()]);
        let in_play = side
            .units()
            .flat_map(|unit| &self.pool.card(unit.id).abilities)
            .map(|ability| ability.cost.mana);
        let ways =
            payments(cost, in_hand.chain(in_play).fold(ManaCost::FREE, ManaCost::plus), &wells);
        self.script.work += 10 * (1 + wells.len() as u64).pow(2);
        let Some(way) = ways.get(self.script.choose(seat, ways.len())) else { return false };
        for (well, &taken) in wells.iter().zip(way) {
            if let Some(land) = well.basic {
                self.state[seat].untapped[land] -= taken as u8;
                terms.lands[land] += taken as u8;
            }
            for &id in well.units.iter().take(taken as usize) {
                terms.sources.push(id);
                self.state[seat].unit_mut(id).into_iter().for_each(|unit| unit.tapped = true);
                if well.dearness == 2 {
                    self.move_all(&[Mark::Permanent(seat, id)], Zone::Graveyard);
                }
            }
        }
        true
    }

    /// Whether a cost looks payable. The colours of its mana are not checked.
    pub(super) fn can_pay(&self, source: &Source, cost: &Cost) -> bool {
        let (scope, side) = (self.scope(), &self.state[source.seat]);
        (cost.mana.mana_value() == 0 || scope.mana(source.seat) >= cost.mana.mana_value())
            && (!cost.tap || source.unit.is_ready())
            && side.life > i32::from(cost.life)
            && side.hand.len() as u32 + side.unknown >= u32::from(cost.discard)
            && cost
                .sacrifice
                .as_ref()
                .is_none_or(|filter| !self.victims(source, source.seat, filter).is_empty())
    }

    /// Pays a cost with this mana in place of its own, and says whether that was possible.
    pub(super) fn pay(
        &mut self,
        source: &mut Source,
        cost: &Cost,
        mana: ManaCost,
        terms: &mut Particulars,
    ) -> bool {
        let (seat, id) = (source.seat, source.unit.id);
        if !self.pay_mana(seat, mana, cost.tap.then_some(id), terms) {
            return false;
        }
        self.state[seat].unit_mut(id).into_iter().for_each(|unit| unit.tapped |= cost.tap);
        self.lose_life(seat, cost.life.into());
        match cost.itself {
            Itself::Sacrificed => self.move_all(&[Mark::Permanent(seat, id)], Zone::Graveyard),
            Itself::Exiled => self.move_all(&[Mark::Buried(seat, id)], Zone::Exile),
            Itself::Discarded => self.state[seat].discard_card(id),
            Itself::Stays | Itself::Buried => {}
        }
        if let Some(filter) = &cost.sacrifice {
            if !self.sacrifice(source, seat, filter) {
                return false;
            }
            terms.sacrificed = source.event.unit.map(|unit| unit.id);
        }
        (0..cost.discard).all(|_| self.state[seat].discard(self.pool, CardType::Any))
    }

    /// The different permanents that a player could sacrifice, the cheapest first.
    fn victims(&self, source: &Source, seat: Seat, filter: &Filter) -> SmallVec<[Mark; 8]> {
        let mut marks = SmallVec::<[Mark; 8]>::new();
        self.scope().each_matching(source, filter, |mark| {
            marks.extend((mark.seat() == seat).then_some(mark));
        });
        let unit = |mark: Mark| self.scope().last_seen(source, mark);
        sort_by_key(&mut marks, |&mark| {
            unit(mark).map(|unit| (self.pool.value(unit.id), unit.id.kind))
        });
        marks.dedup_by(|a, b| {
            a == b || unit(*a).zip(unit(*b)).is_some_and(|(a, b)| self.state.are_twins(&a, &b))
        });
        marks
    }

    /// A player sacrifices such a permanent, which becomes the source's "that"; if there is one.
    pub(super) fn sacrifice(&mut self, source: &mut Source, seat: Seat, filter: &Filter) -> bool {
        let victims = self.victims(source, seat, filter);
        let Some(&mark) = victims.get(self.script.choose(seat, victims.len())) else {
            return false;
        };
        source.event = Event { seat, unit: self.scope().last_seen(source, mark), ..source.event };
        self.move_all(&[mark], Zone::Graveyard);
        true
    }
}
