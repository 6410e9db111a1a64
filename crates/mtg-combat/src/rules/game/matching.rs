//! What the words of an ability stand for in a state: filters, subjects, amounts and conditions.

use smallvec::SmallVec;

use super::{Id, Pool, Seat, State, Unit};
use crate::rules::{Amount, Condition, Filter, Keyword, Land, Set, Subject, Subtype, Type};

/// Something that an effect can happen to, with the seat of its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Permanent(Seat, Id),
    Player(Seat),
    Land(Seat, Land),
    Buried(Seat, Id),
}

pub(crate) type Marks = SmallVec<[Mark; 3]>;

impl Mark {
    pub fn seat(self) -> Seat {
        match self {
            Self::Permanent(seat, _)
            | Self::Player(seat)
            | Self::Land(seat, _)
            | Self::Buried(seat, _) => seat,
        }
    }
}

/// Something that has happened, and that an ability may await.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    /// The player to whom it happened, or who controls the permanent.
    pub seat: Seat,
    /// The permanent or spell, as it then was.
    pub unit: Option<Unit>,
    /// The other player that it concerns, if any.
    pub victim: Option<Seat>,
    /// The one blocker that it concerns.
    pub foe: Option<Id>,
    pub amount: i32,
}

impl Event {
    pub fn of_player(seat: Seat, amount: i32) -> Self {
        Self { seat, unit: None, victim: None, foe: None, amount }
    }

    pub fn of(seat: Seat, unit: &Unit) -> Self {
        Self { unit: Some(*unit), ..Self::of_player(seat, 1) }
    }
}

/// A spell or ability at work: where it comes from, and what has been chosen for it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub seat: Seat,
    /// The card, as it was when the ability began.
    pub unit: Unit,
    pub event: Event,
    pub x: i32,
    pub targets: [Marks; 2],
}

impl Source {
    pub fn new(seat: Seat, unit: &Unit) -> Self {
        Self {
            seat,
            unit: *unit,
            event: Event::of_player(seat, 0),
            x: 0,
            targets: Default::default(),
        }
    }
}

/// A state with the cards that give it meaning.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub pool: &'a Pool,
    pub state: &'a State,
}

impl Scope<'_> {
    /// Whether a permanent or card of `seat` fits a description on the source.
    pub fn fits(self, source: &Source, filter: &Filter, seat: Seat, unit: &Unit) -> bool {
        filter.parts().any(|part| self.fits_part(source, part, seat, unit)) != filter.inverted
    }

    /// Whether it fits one part of a description in all that no combat changes.
    #[inline]
    pub fn fits_kind(self, source: &Source, filter: &Filter, seat: Seat, unit: &Unit) -> bool {
        if !source.seat.means(filter.whose, seat) || filter.other && unit.id == source.unit.id {
            return false;
        }
        let (types, card) = (unit.types(self.pool), self.pool.card(unit.id));
        let colors = self.pool.printed(unit.id).colors;
        let wanted = if filter.types.is_empty() { Set::from(Type::Creature) } else { filter.types };
        let has_subtype = |subtypes: &[Subtype]| {
            subtypes.iter().any(|subtype| card.subtypes.contains(subtype))
                || !subtypes.is_empty()
                    && unit.has(Keyword::Changeling)
                    && wanted.contains(Type::Creature)
        };
        types.intersects(wanted)
            && (filter.also - types).is_empty()
            && !types.intersects(filter.not_types)
            && (filter.subtypes.is_empty() || has_subtype(&filter.subtypes))
            && (filter.not_subtypes.is_empty() || !has_subtype(&filter.not_subtypes))
            && (filter.colors.is_empty() || colors.intersects(filter.colors))
            && !colors.intersects(filter.not_colors)
    }

    #[inline]
    fn fits_part(self, source: &Source, filter: &Filter, seat: Seat, unit: &Unit) -> bool {
        let within = |figure: i32, least: Option<i32>, most: Option<i32>| {
            least.is_none_or(|least| figure >= least) && most.is_none_or(|most| figure <= most)
        };
        let carried = || self.state[seat].others.iter().filter(|other| other.host == Some(unit.id));
        let minds_cost = filter.least_mana_value.or(filter.most_mana_value).is_some();
        self.fits_kind(source, filter, seat, unit)
            && filter.with.is_none_or(|keyword| unit.has(keyword))
            && filter.without.is_none_or(|keyword| !unit.has(keyword))
            && within(unit.power, filter.least_power, filter.most_power)
            && within(unit.toughness, filter.least_toughness, filter.most_toughness)
            && (!minds_cost
                || within(
                    self.pool.card(unit.id).cost.mana_value() as i32,
                    filter.least_mana_value,
                    filter.most_mana_value,
                ))
            && !if unit.tapped { filter.untapped } else { filter.tapped }
            && (!filter.attacking && !filter.blocking
                || filter.attacking && unit.attacking
                || filter.blocking && unit.blocking.is_some())
            && (!filter.attacking_player || unit.attacking && unit.prey.is_none())
            && (!filter.grown || unit.counters > 0)
            && (!filter.damaged || unit.damage > 0)
            && (!filter.equipped
                || carried().any(|other| other.types(self.pool).contains(Type::Artifact)))
            && (!filter.modified
                || unit.counters != 0
                || unit.stun > 0
                || carried().next().is_some())
    }

    /// Whether a card off the battlefield fits a description.
    pub fn describes(self, source: &Source, filter: &Filter, seat: Seat, id: Id) -> bool {
        self.fits(source, filter, seat, &Unit::new(self.pool, id))
    }

    /// Visits the permanents that fit a description, basic lands among them.
    pub fn each_matching(self, source: &Source, filter: &Filter, mut visit: impl FnMut(Mark)) {
        let may_fit = |&seat: &Seat| {
            filter.inverted || filter.parts().any(|part| source.seat.means(part.whose, seat))
        };
        for seat in Seat::BOTH.into_iter().filter(may_fit) {
            let side = &self.state[seat];
            for unit in side.units().filter(|unit| self.fits(source, filter, seat, unit)) {
                visit(Mark::Permanent(seat, unit.id));
            }
            if self.pool.has_lands() && filter.admits(Type::Land) {
                let fits = |&land: &Land| self.describes(source, filter, seat, Id::of_land(land));
                side.lands.iter().filter(fits).for_each(|land| visit(Mark::Land(seat, land)));
            }
        }
    }

    pub fn marks(self, source: &Source, subject: &Subject) -> SmallVec<[Mark; 16]> {
        let state = self.state;
        let place = |seat: Seat, id: Id| match state[seat].unit(id) {
            Some(_) => Mark::Permanent(seat, id),
            None => Mark::Buried(seat, id),
        };
        let mut marks = SmallVec::new();
        match subject {
            Subject::Target => marks.extend_from_slice(&source.targets[0]),
            Subject::SecondTarget => marks.extend_from_slice(&source.targets[1]),
            Subject::TargetsOwner => {
                marks.extend(source.targets[0].iter().map(|mark| Mark::Player(mark.seat())));
            }
            Subject::This => marks.push(place(source.seat, source.unit.id)),
            Subject::That => {
                marks.extend(source.event.unit.map(|unit| place(source.event.seat, unit.id)));
            }
            Subject::ThatPlayer => {
                marks.push(Mark::Player(source.event.victim.unwrap_or(source.event.seat)));
            }
            Subject::Foes => {
                let (seat, unit) = source
                    .event
                    .unit
                    .map_or((source.seat, source.unit), |unit| (source.event.seat, unit));
                let is_foe = |other: &&Unit| {
                    (other.blocking == Some(unit.id) || unit.blocking == Some(other.id))
                        && source.event.foe.is_none_or(|foe| foe == other.id)
                };
                marks.extend(
                    state[seat.other()]
                        .creatures
                        .iter()
                        .filter(is_foe)
                        .map(|foe| Mark::Permanent(seat.other(), foe.id)),
                );
            }
            Subject::Host => {
                let host = state[source.seat].unit(source.unit.id).unwrap_or(&source.unit).host;
                marks.extend(
                    host.and_then(|id| state.find(id))
                        .map(|(seat, unit)| Mark::Permanent(seat, unit.id)),
                );
            }
            Subject::Players(whose) => marks.extend(source.seat.meaning(*whose).map(Mark::Player)),
            Subject::Creatures(filter) => {
                self.each_matching(source, filter, |mark| marks.push(mark));
            }
            Subject::Lands(None) => {
                self.each_matching(source, &Filter::of_types(Type::Land), |mark| marks.push(mark));
            }
            &Subject::Lands(Some(land)) => {
                for seat in Seat::BOTH {
                    marks.extend(std::iter::repeat_n(
                        Mark::Land(seat, land),
                        state[seat].lands[land].into(),
                    ));
                }
            }
        }
        marks
    }

    /// A marked card as it is, or else as it was last seen (rule 608.2h).
    pub fn last_seen(self, source: &Source, mark: Mark) -> Option<Unit> {
        let (Mark::Permanent(seat, id) | Mark::Buried(seat, id)) = mark else { return None };
        let remembered =
            source.event.unit.into_iter().chain([source.unit]).find(|unit| unit.id == id);
        Some(
            self.state[seat]
                .unit(id)
                .copied()
                .or(remembered)
                .unwrap_or_else(|| Unit::new(self.pool, id)),
        )
    }

    pub fn measure(self, source: &Source, amount: &Amount) -> i32 {
        let state = self.state;
        let total = |subject: &Subject, figure: &dyn Fn(Unit) -> i32| {
            let units = self
                .marks(source, subject)
                .into_iter()
                .filter_map(|mark| self.last_seen(source, mark));
            units.map(figure).fold(0, i32::saturating_add)
        };
        let of_players = |whose, figure: &dyn Fn(Seat) -> i32| {
            source.seat.meaning(whose).map(figure).fold(0, i32::saturating_add)
        };
        let among = |filter: &Filter, seat: Seat, cards: &[Id]| {
            cards.iter().filter(|&&id| self.describes(source, filter, seat, id)).count() as i32
        };
        match amount {
            &Amount::Fixed(amount) => amount.into(),
            Amount::X => source.x,
            Amount::PerCreature(each, filter) => {
                let mut count = 0;
                self.each_matching(source, filter, |_| count += 1);
                i32::from(*each) * count
            }
            &Amount::PerLand(each, whose, land) => {
                i32::from(each) * of_players(whose, &|seat| state[seat].lands[land].into())
            }
            Amount::HalfYourLife => (state[source.seat].life.max(0) + 1) / 2,
            Amount::ThatMuch => source.event.amount,
            Amount::Power(subject) => total(subject, &|unit| unit.power).max(0),
            Amount::Toughness(subject) => total(subject, &|unit| unit.toughness).max(0),
            Amount::ManaValue(subject) => {
                total(subject, &|unit| self.pool.card(unit.id).cost.mana_value() as i32)
            }
            Amount::Counters(subject) => total(subject, &|unit| unit.counters.max(0)),
            &Amount::Life(whose) => of_players(whose, &|seat| state[seat].life),
            &Amount::Hand(whose) => of_players(whose, &|seat| {
                (state[seat].hand.len() as u32 + state[seat].unknown) as i32
            }),
            Amount::InHand(filter) => {
                of_players(filter.whose, &|seat| among(filter, seat, &state[seat].hand))
            }
            Amount::InGraveyard(filter) => of_players(filter.whose, &|seat| {
                let is_any =
                    *filter == Filter { whose: filter.whose, ..Filter::of_types(Set::ALL) };
                among(filter, seat, &state[seat].graveyard)
                    + if is_any { state[seat].unknown_buried as i32 } else { 0 }
            }),
            &Amount::ThisTurn(whose, deed) => {
                of_players(whose, &|seat| state[seat].deeds[deed as usize].into())
            }
            Amount::Times(factor, amount) => {
                i32::from(*factor).saturating_mul(self.measure(source, amount))
            }
            Amount::Plus(parts) => {
                self.measure(source, &parts[0]).saturating_add(self.measure(source, &parts[1]))
            }
        }
    }

    pub fn holds(self, source: &Source, condition: &Condition) -> bool {
        match condition {
            Condition::AtLeast(amount, least) => {
                self.measure(source, amount) >= self.measure(source, least)
            }
            Condition::YourTurn => source.seat == Seat::Active,
            Condition::Is(subject, filter) => self.marks(source, subject).into_iter().any(|mark| {
                self.last_seen(source, mark)
                    .is_some_and(|unit| self.fits(source, filter, mark.seat(), &unit))
            }),
            Condition::Kicked => source.unit.is_kicked,
            Condition::Not(inner) => !self.holds(source, inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(source, part)),
        }
    }

    pub fn allows(self, source: &Source, condition: Option<&Condition>) -> bool {
        condition.is_none_or(|condition| self.holds(source, condition))
    }
}
