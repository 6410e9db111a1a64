//! The last draws, counted out for every hand that we may hold.
//!
//! What follows our action is taken to be played with open hands. By then most cards are known, and
//! each stall tells more of them.

use arrayvec::ArrayVec;
use tiebreak_core::{Budget, Exhausted};

use super::common::MAX_HAND;
use super::turn::{Intent, Turn};
use crate::analysis::endgame::{Endgame, Node};
use crate::analysis::outlook::Outlook;
use crate::analysis::search::Positions;
use crate::rules::{Bag, FATAL_STRIKE, Kind, Kinds};

/// With more possible hands than this, too little is known for the count to mean much.
const MOST_HANDS: usize = 40;
/// A count that takes more positions is given up.
const UNITS: u64 = 8000;
/// The habit also passes on knowledge, which the count does not see, so a small gain is not enough.
const LEAST_GAIN: f32 = 0.02;

/// One way in which the unseen cards may lie. One kind stands for all trash.
#[derive(Clone, Debug)]
struct World {
    hand: ArrayVec<Kind, MAX_HAND>,
    pile: Bag,
    /// The number of ways to deal it.
    weight: f32,
}

impl Turn<'_> {
    /// An intent that wins more games than our habit, if there is one.
    pub(super) fn count_out(&self, habit: Intent) -> Option<Intent> {
        let common = self.common;
        if common.pace() < 0 {
            return None;
        }
        let (worlds, budget) = (self.worlds()?, &mut Budget::new(UNITS));
        let all: f32 = worlds.iter().map(|world| world.weight).sum();
        let mut endgame = Endgame::new(self.view.table(), Positions::new(), budget);
        let mut wins = |intent| {
            worlds.iter().try_fold(0.0, |sum, world| {
                Ok::<_, Exhausted>(
                    sum + world.weight * self.chance_after(intent, world, &mut endgame)?,
                )
            })
        };
        let (mut best, mut most) = (None, wins(habit).ok()? + LEAST_GAIN * all);
        let may_play = self.hand.iter().filter(|slot| {
            let is_safe =
                slot.belief.is_within(common.playable()) || common.strikes + 1 < FATAL_STRIKE;
            slot.belief.meets(common.playable())
                && is_safe
                && (!common.rules.is_two_way() || !slot.belief.has_several())
        });
        let discard = self
            .best_discard()
            .filter(|_| self.can_discard())
            .map(|slot| Intent::Discard(slot.index));
        let clue = (common.tokens.whole() > 0).then_some(Intent::Clue);
        for intent in
            clue.into_iter().chain(may_play.map(|slot| Intent::Play(slot.index))).chain(discard)
        {
            if most >= all {
                break;
            }
            if intent != habit
                && let wins = wins(intent).ok()?
                && wins > most
            {
                (best, most) = (Some(intent), wins);
            }
        }
        best
    }

    fn worlds(&self) -> Option<Vec<World>> {
        let mut worlds = vec![World { hand: ArrayVec::new(), pile: self.unseen, weight: 1.0 }];
        let needed = self.common.needed;
        // Cards that are surely trash take no needed card from the others, so any trash will do.
        for slot in &self.hand {
            let mut longer = Vec::new();
            for world in &worlds {
                let possible = slot.belief & world.pile.any;
                let trash = (possible - needed).lowest().or((slot.belief - needed).lowest());
                let trash = trash.map(|card| {
                    (
                        card,
                        world
                            .pile
                            .count(possible - needed)
                            .max(u8::from(!slot.belief.meets(needed))),
                    )
                });
                let useful =
                    (possible & needed).into_iter().map(|card| (card, world.pile.copies(card)));
                for (card, copies) in useful.chain(trash).filter(|&(_, copies)| copies > 0) {
                    let mut next =
                        World { weight: world.weight * f32::from(copies), ..world.clone() };
                    next.hand.push(card);
                    next.pile.remove(card);
                    longer.push(next);
                }
            }
            worlds = longer;
            if worlds.len() > 2 * MOST_HANDS {
                return None;
            }
        }
        worlds.retain(|world| world.pile.count(needed) <= self.common.pile_size);
        (1..=MOST_HANDS).contains(&worlds.len()).then_some(worlds)
    }

    /// The chance that every needed card is played.
    fn chance_after(
        &self,
        intent: Intent,
        world: &World,
        endgame: &mut Endgame<'_, '_, Positions>,
    ) -> Result<f32, Exhausted> {
        let (common, seat) = (self.common, self.common.to_move);
        let mut outlook = Outlook::new(self.view.table());
        (outlook.hands, outlook.needed) = (self.seen, common.needed);
        (outlook.tokens, outlook.to_move) = (common.tokens, seat.after(1, outlook.players));
        let (mut strikes, mut kept) = (common.strikes, world.hand.clone());
        if let Intent::Play(index) | Intent::Discard(index) = intent {
            let card =
                kept.remove(self.hand.iter().position(|slot| slot.index == index).unwrap_or(0));
            let is_played = intent == Intent::Play(index) && outlook.playable().contains(card);
            if intent == Intent::Discard(index)
                || (is_played && outlook.bonus_cards().contains(card))
            {
                outlook.tokens = outlook.tokens.plus(outlook.refund);
            }
            outlook.needed -= if is_played { card.alone() } else { Kinds::NONE };
            strikes += u8::from(intent == Intent::Play(index) && !is_played);
        } else {
            outlook.tokens = outlook.tokens.after_clues(1).unwrap_or_default();
        }
        outlook.hands[seat.index()] = kept.into_iter().collect();
        let (node, size) = (
            Node { outlook, pile: world.pile, pile_size: common.pile_size, strikes },
            common.pile_size,
        );
        if size == 0 {
            return Ok(f32::from(outlook.can_finish_in(common.final_turns.saturating_sub(1))));
        }
        if intent == Intent::Clue {
            return endgame.chance(&node);
        }
        let useful = world.pile.any & outlook.needed;
        let draws = useful.into_iter().map(|card| (Some(card), world.pile.copies(card)));
        let mut sum = 0.0;
        for (card, copies) in
            draws.chain([(None, size - world.pile.count(useful))]).filter(|draw| draw.1 > 0)
        {
            let mut next = Node { pile_size: size - 1, ..node };
            if let Some(card) = card {
                next.outlook.hands[seat.index()] |= card.alone();
                next.pile.remove(card);
            }
            let chance = if size == 1 {
                f32::from(next.outlook.can_finish_in(outlook.players))
            } else {
                endgame.chance(&next)?
            };
            sum += f32::from(copies) * chance;
        }
        Ok(sum / f32::from(size))
    }
}
