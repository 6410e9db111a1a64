//! From one turn to the next.

use smallvec::SmallVec;

use super::{Entry, Referee};
use crate::rules::game::{Event, Mark, Seat};
use crate::rules::{Keyword, Set, Trigger, Type, Zone};

impl Referee<'_> {
    /// Plays the end step, changes seats, untaps and plays the upkeep. The draw is left to the caller.
    pub fn next_turn(&mut self) {
        self.end_step();
        self.begin_turn();
    }

    fn end_step(&mut self) {
        let fleeting = self.state.units().filter(|(_, unit)| unit.is_fleeting);
        let marks: SmallVec<[Mark; 4]> =
            fleeting.map(|(seat, unit)| Mark::Permanent(seat, unit.id)).collect();
        if !marks.is_empty() || self.pool.triggers.contains(Trigger::EndStep) {
            self.raise(Trigger::EndStep, &[Event::of_player(Seat::Active, 1)]);
            self.move_all(&marks, Zone::Graveyard);
            self.settle();
        }
    }

    /// Seats change even if the game has ended, so that whose turn it is never depends on that.
    fn begin_turn(&mut self) {
        self.state[Seat::Active].skips_combat = false;
        self.state.sides.swap(0, 1);
        self.libraries.iter_mut().for_each(|libraries| libraries.cards.swap(0, 1));
        self.tell(|| Entry::NewTurn);
        if self.state.is_over() {
            return;
        }
        self.state.land_drops = 1;
        for side in &mut self.state.sides {
            (side.deeds, side.is_fogged) = Default::default();
            for unit in side.units_mut() {
                (unit.boost, unit.damage, unit.spent) = Default::default();
                (unit.granted, unit.removed) = (Set::EMPTY, Set::EMPTY);
                unit.leave_combat();
            }
        }
        self.state.refresh(self.pool);
        let side = &mut self.state[Seat::Active];
        let is_stunned = std::mem::take(&mut side.is_stunned);
        side.untapped = if is_stunned { side.untapped } else { side.lands };
        for unit in side.units_mut() {
            unit.summoning_sick = false;
            if unit.has(Keyword::DoesntUntap)
                || is_stunned && unit.types(self.pool).intersects([Type::Creature, Type::Land])
            {
                continue;
            }
            unit.tapped &= unit.stun > 0;
            unit.stun -= u8::from(unit.tapped);
        }
        self.raise(Trigger::Upkeep, &[Event::of_player(Seat::Active, 1)]);
        self.settle();
    }
}
