//! Playing lands, casting spells and activating abilities.

use super::{Entry, Particulars, Referee};
use crate::rules::game::{Event, Id, Mark, Scope, Seat, Source, Unit};
use crate::rules::{
    Ability, CardKind, CardType, Deed, Effect, Itself, Keyword, ManaCost, Subject, Trigger,
};

/// One move of a player. Its targets, its X and its payment are choices of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub card: Id,
    /// The ability that is activated; none if the card is played.
    pub ability: Option<u8>,
}

/// A moment at which a player may act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    BeforeCombat,
    /// Attackers are declared, and the defending player acts.
    Attacked,
    /// Blockers are declared, and this player acts.
    Blocked(Seat),
    AfterCombat,
}

impl Timing {
    pub fn seat(self) -> Seat {
        match self {
            Self::Attacked => Seat::Defending,
            Self::Blocked(seat) => seat,
            Self::BeforeCombat | Self::AfterCombat => Seat::Active,
        }
    }

    pub fn is_main(self) -> bool {
        matches!(self, Self::BeforeCombat | Self::AfterCombat)
    }
}

impl Scope<'_> {
    /// The different actions that the time and the amount of mana allow. Some may yet lack
    /// targets or colours.
    pub fn actions(self, timing: Timing) -> Vec<Action> {
        let (seat, pool) = (timing.seat(), self.pool);
        let (side, mana) = (&self.state[seat], self.mana(seat));
        let mut actions = Vec::new();
        let is_timely = |id: Id| match pool.card(id).kind {
            CardKind::Unplayable => false,
            CardKind::Instant => true,
            CardKind::Ambush => timing == Timing::Attacked,
            _ if pool.card(id).is(CardType::Land) => timing.is_main() && self.state.land_drops > 0,
            _ => timing.is_main() || pool.printed(id).keywords.contains(Keyword::Flash),
        };
        let activate = |actions: &mut Vec<Action>, unit: &Unit, places: [Itself; 2]| {
            for (index, ability) in pool.card(unit.id).abilities.iter().enumerate() {
                let is_timely = match ability.trigger {
                    Trigger::Activated => ability.mana().is_none(),
                    Trigger::ActivatedAsSorcery => timing.is_main(),
                    trigger => trigger == Trigger::Tap && timing == Timing::BeforeCombat,
                };
                if is_timely
                    && places.contains(&ability.cost.itself)
                    && ability.cost.mana.mana_value() <= mana
                    && (unit.is_ready() || !ability.cost.tap && ability.trigger != Trigger::Tap)
                    && unit.spent >> index & 1 == 0
                    && self.allows(&Source::new(seat, unit), ability.condition.as_ref())
                {
                    actions.push(Action { card: unit.id, ability: Some(index as u8) });
                }
            }
        };
        for (cards, is_hand) in [(&side.hand[..], true), (&side.graveyard[..], false)] {
            for (index, &id) in cards.iter().enumerate() {
                let card = pool.card(id);
                if !is_hand
                    && card.flashback.is_none()
                    && !pool
                        .printed(id)
                        .triggers
                        .intersects([Trigger::Activated, Trigger::ActivatedAsSorcery])
                    || cards[..index].iter().any(|other| other.kind == id.kind)
                {
                    continue;
                }
                let cost = if is_hand { Some(card.cost) } else { card.flashback };
                if is_timely(id)
                    && cost.is_some_and(|cost| {
                        cost.adjusted(-self.discount(seat, id)).mana_value() <= mana
                    })
                {
                    actions.push(Action { card: id, ability: None });
                }
                activate(
                    &mut actions,
                    &Unit::new(pool, id),
                    if is_hand { [Itself::Discarded; 2] } else { [Itself::Buried, Itself::Exiled] },
                );
            }
        }
        for (index, unit) in side.units().enumerate() {
            if pool.printed(unit.id).triggers.iter().any(Trigger::is_activated)
                && !side.units().take(index).any(|other| self.state.are_twins(other, unit))
            {
                activate(&mut actions, unit, [Itself::Stays, Itself::Sacrificed]);
            }
        }
        actions
    }

    /// How much less a spell costs.
    pub fn discount(self, seat: Seat, id: Id) -> i32 {
        if !self.pool.triggers.contains(Trigger::Static) {
            return 0;
        }
        let (mut discount, own) = (0_i32, Source::new(seat, &Unit::new(self.pool, id)));
        for ability in self.pool.card(id).abilities_on(Trigger::Static) {
            if let [Effect::Discount(None, amount)] = &ability.effects[..]
                && self.allows(&own, ability.condition.as_ref())
            {
                discount = discount.saturating_add(self.measure(&own, amount));
            }
        }
        self.each_static(&mut |source, effect| {
            if let Effect::Discount(Some(filter), amount) = effect
                && self.describes(source, filter, seat, id)
            {
                discount = discount.saturating_add(self.measure(source, amount));
            }
        });
        discount.clamp(-255, 255)
    }
}

impl Referee<'_> {
    /// Carries out an action. If it cannot be done, the script is void and the state of no use.
    pub fn act(&mut self, seat: Seat, Action { card, ability }: Action) {
        let done = match ability {
            Some(index) => self.activate(seat, card, index),
            None if self.pool.card(card).is(CardType::Land) => {
                self.state[seat].take_from_hand(card);
                self.state.land_drops = self.state.land_drops.saturating_sub(1);
                self.tell(|| Entry::Land(card));
                self.enter(&[(seat, Unit::new(self.pool, card))], 0);
                Some(())
            }
            None => self.cast(seat, card),
        };
        match done {
            Some(()) => self.settle(),
            None => self.script.is_void = true,
        }
    }

    /// Chooses X, the largest first, and adds it to the cost.
    fn choose_x(
        &mut self,
        source: &mut Source,
        cost: ManaCost,
        terms: &mut Particulars,
    ) -> ManaCost {
        if cost.has_x() {
            let most = self.scope().mana(source.seat).saturating_sub(cost.mana_value());
            source.x = most as i32 - self.script.choose(source.seat, most as usize + 1) as i32;
            terms.x = Some(source.x as u32);
        }
        cost.adjusted(source.x)
    }

    fn cast(&mut self, seat: Seat, id: Id) -> Option<()> {
        let (card, mut terms) = (self.pool.card(id), Particulars::default());
        let discount = self.scope().discount(seat, id);
        let is_flashback =
            !self.state[seat].take_from_hand(id) && self.state[seat].take_from_graveyard(id);
        let mut cost = if is_flashback { card.flashback? } else { card.cost };
        let mut source = Source::new(seat, &Unit::new(self.pool, id));
        let kicked = card
            .kicker
            .map(|kicker| cost.plus(kicker))
            .filter(|kicked| kicked.adjusted(-discount).mana_value() <= self.scope().mana(seat));
        if let Some(kicked) = kicked.filter(|_| self.script.choose(seat, 2) == 0) {
            (cost, source.unit.is_kicked, terms.is_kicked) = (kicked, true, true);
        }
        cost = self.choose_x(&mut source, cost.adjusted(-discount), &mut terms);
        // An Aura is aimed as it is cast, by the ability that attaches it.
        let attaches = |ability: &&Ability| {
            ability.trigger == Trigger::Static
                && ability.effects == [Effect::Attach(Subject::Target)]
        };
        let mut aimed = Vec::new();
        let [mut ward, mut life] = [0; 2];
        for ability in card
            .abilities
            .iter()
            .filter(|ability| ability.trigger == Trigger::Cast || attaches(ability))
        {
            let mut own = source.clone();
            let mode = self.aim(&mut own, ability, &mut terms)?;
            let toll = self.ward_on(&own);
            (ward, life) = (ward + toll[0], life + toll[1]);
            aimed.push((own, &ability.ways()[mode]));
        }
        let cost = cost.adjusted(ward);
        (self.can_pay(&source, &card.extra_cost)
            && self.pay(&mut source, &card.extra_cost, cost, &mut terms))
        .then_some(())?;
        self.lose_life(seat, life);
        self.tell(|| Entry::Cast(id, terms));
        self.announce_cast(&source, cost.mana_value() as i32);
        aimed.iter().for_each(|(own, _)| self.announce_targets(own));
        self.settle();
        if self.state.is_over() {
            return Some(());
        } else if card.is_spell() {
            for (own, way) in aimed {
                self.resolve(Source { event: source.event, ..own }, way);
                self.state.refresh(self.pool);
            }
            if !is_flashback {
                self.state[seat].add_to_graveyard(id);
            }
        } else {
            if let Some(&Mark::Permanent(_, host)) =
                aimed.first().and_then(|(own, _)| own.targets[0].first())
            {
                source.unit.host = Some(host);
            }
            self.enter(&[(seat, source.unit)], source.x);
        }
        Some(())
    }

    fn announce_cast(&mut self, source: &Source, mana: i32) {
        let amount = self.note(source.seat, Deed::Cast, 1) + 1;
        self.raise(Trigger::Casts, &[Event { amount, ..Event::of(source.seat, &source.unit) }]);
        let before = self.note(source.seat, Deed::Expended, mana);
        for nth in before + 1..=before + mana {
            self.raise(Trigger::Expends, &[Event::of_player(source.seat, nth)]);
        }
    }

    fn activate(&mut self, seat: Seat, id: Id, index: u8) -> Option<()> {
        let (ability, mut terms) =
            (self.pool.card(id).abilities.get(usize::from(index))?, Particulars::default());
        let unit = self.state[seat].unit(id).copied().unwrap_or_else(|| Unit::new(self.pool, id));
        let mut source = Source::new(seat, &unit);
        let cost = self.choose_x(&mut source, ability.cost.mana, &mut terms);
        let mode = self.aim(&mut source, ability, &mut terms)?;
        let [ward, life] = self.ward_on(&source);
        (self.can_pay(&source, &ability.cost)
            && self.pay(&mut source, &ability.cost, cost.adjusted(ward), &mut terms))
        .then_some(())?;
        self.lose_life(seat, life);
        if let Some(unit) = self.state[seat].unit_mut(id) {
            unit.tapped |= ability.trigger == Trigger::Tap;
            unit.spent |= u8::from(ability.once_a_turn) << index;
        }
        self.tell(|| Entry::Activated(id, terms));
        self.announce_targets(&source);
        self.settle();
        if !self.state.is_over() {
            self.resolve(source, &ability.ways()[mode]);
        }
        Some(())
    }
}
