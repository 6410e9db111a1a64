//! A sensible player: its stars, equips and attacks.

mod plans;
#[cfg(test)]
mod tests;

use tiebreak_core::Trace;

use super::Strategy;
use crate::policy::fighter::{Fighter, cheapest_win, strongest};
use crate::rules::{
    Action, CardId, CardType, Placement, Play, Seat, Stance, Star, View, battle_attack,
};

/// A careful player who does not look ahead. It makes the fusion that leaves it the best board,
/// keeps its spells until its monsters are not enough, picks the star that does best against what
/// it sees, makes only the attacks that should win, and defends with the rest.
///
/// Its choices may improve between releases.
#[derive(Clone, Debug, Default)]
pub struct Sensible {
    /// The highest stat that it has seen on the AI's side: the measure of a face-down monster.
    strongest_seen: u16,
}

fn fighters(view: &View<'_>, seat: Seat) -> impl Iterator<Item = Fighter> + Clone {
    Fighter::all_in(&view.board()[seat].monsters, view.cards(), view.board().terrain)
}

impl Sensible {
    fn attack(&self, view: &View<'_>, mut trace: &mut dyn Trace) -> Option<Action> {
        if !view.may_attack() {
            return None;
        }
        let ready = fighters(view, Seat::Player).filter(|own| view.is_ready(own.zone));
        let visible = fighters(view, Seat::Ai);
        if let Some(attack) = cheapest_win(&ready, visible, view.cards(), &mut trace) {
            return Some(attack);
        }
        let champion = strongest(ready, |stats| stats.attack)?;
        let target = view.face_down().iter().next().map(|(zone, _)| zone);
        let is_safe = match target {
            // A card that is played alone is mostly weaker than the best that was fused.
            Some(_) => champion.stats.attack >= self.strongest_seen / 4 * 3,
            None => view.board().ai.monsters.is_empty(),
        };
        is_safe.then_some(Action::Attack { attacker: champion.zone, target })
    }
}

fn equip(view: &View<'_>) -> Option<Action> {
    let set = view.board().player.spells.iter();
    set.filter(|&(_, card)| view.cards().kind(card) == CardType::Equip).find_map(|(spell, card)| {
        let fits = |own: &Fighter| view.cards().fits(card, own.monster.card);
        let taker = strongest(fighters(view, Seat::Player).filter(fits), |stats| stats.attack)?;
        Some(Action::Equip { spell, monster: taker.zone })
    })
}

fn defend(view: &View<'_>) -> Option<Action> {
    let is_exposed =
        |own: &Fighter| view.is_ready(own.zone) && own.monster.stance == Stance::Attack;
    let exposed = fighters(view, Seat::Player).find(is_exposed)?;
    Some(Action::Turn { monster: exposed.zone, stance: Stance::Defense })
}

impl Strategy for Sensible {
    fn play(&mut self, view: &View<'_>, mut trace: &mut dyn Trace) -> Play {
        plans::best(view, &mut trace)
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        // An edge counts for more against a stronger monster.
        let merit = |star: Option<Star>| -> i32 {
            let edge = |theirs: Fighter| battle_attack(0, star, theirs.monster.star).signum();
            fighters(view, Seat::Ai).map(|one| edge(one) * i32::from(one.stats.max_stat())).sum()
        };
        let [primary, secondary] = view.cards().stars(monster).map(merit);
        Placement { second_star: secondary > primary, face_up: false }
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        let in_sight = fighters(view, Seat::Ai).map(|theirs| theirs.stats.max_stat());
        self.strongest_seen = in_sight.fold(self.strongest_seen, u16::max);
        (equip(view).or_else(|| self.attack(view, trace)).or_else(|| defend(view)))
            .unwrap_or(Action::EndTurn)
    }
}
