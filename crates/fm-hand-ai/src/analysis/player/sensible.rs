//! The fast player.

use std::sync::Arc;

use tiebreak_core::{Reason, Trace};

use super::Strategy;
use super::judge::{Judge, Study};
use super::network::{Network, TRAINED};
use super::sketch::{Leaf, Sketch};
use crate::analysis::choices::{Choice, Held, Yield, choices, hand_chains};
use crate::policy::fighter::Fighter;
use crate::rules::{
    Action, CardId, Monster, Placement, Play, Row, Stance, Star, View, Zone, Zones, battle_attack,
};

/// How many of the boards that a hand can make get a close look.
pub const BREADTH: usize = 4;

/// The fast player. It tries every order of its hand on every zone, plays the rest of the turn out
/// on what the AI's unseen cards are likely to be, and takes the best result by a learnt value.
///
/// Its choices may improve between releases.
#[derive(Clone, Debug, Default)]
pub struct Sensible {
    /// Other weights than the trained ones.
    pub(super) learning: Option<Arc<Network>>,
    study: Option<Arc<Study>>,
    pub(super) judge: Option<Judge>,
    pub(super) kept: Held,
    placement: Option<Placement>,
    /// The positions in which it has decided to end the turn.
    closing: Option<Row<Monster>>,
}

/// A play, with its chance of winning.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub play: Play,
    pub placement: Placement,
    pub value: f32,
    pub result: Yield,
    pub kept: Held,
}

impl Plan {
    /// `Twin-headed Thunder Dragon from [1][4][2]`.
    pub fn describe(&self, view: &View<'_>) -> String {
        let slots: String =
            self.play.slots().iter().map(|slot| format!("[{}]", slot.index() + 1)).collect();
        let (verb, card) = match self.result {
            Yield::Landed(stack, _) => ("", stack.card),
            Yield::Used(card) => ("using ", card),
            Yield::Set(card, _) => ("setting ", card),
        };
        let star = view.cards().stars(card)[1].filter(|_| self.placement.second_star);
        let star = star.map_or_else(String::new, |star| format!(" under {star}"));
        format!("{verb}{}{star} from {slots}", view.cards().label(card))
    }

    /// Says why the first of some plans, which are in order, was taken.
    pub fn explain(plans: &[Self], measure: &str, view: &View<'_>, trace: &mut dyn Trace) {
        if trace.is_on() {
            let percent = |plan: &Plan| format!("{:.1}%", 100.0 * plan.value);
            let reason = Reason::new("player", measure).choosing(plans[0].describe(view));
            trace.record(match plans.get(1) {
                Some(second) => reason
                    .comparing(percent(&plans[0]), percent(second))
                    .over(second.describe(view)),
                None => reason,
            });
        }
    }
}

impl Sensible {
    pub(super) fn network(&self) -> &Network {
        self.learning.as_deref().unwrap_or(&TRAINED)
    }

    /// The plays that leave the `breadth` best boards, the best first. There is at least one.
    pub(crate) fn plans(&mut self, view: &View<'_>, breadth: usize) -> Vec<Plan> {
        if view.memory.sightings.is_empty() {
            self.study = None;
        }
        let study = Arc::clone(self.study.get_or_insert_with(|| Arc::new(Study::new(view))));
        let chains = hand_chains(view.cards(), view.hand());
        let judge = Judge::new(view, &chains, &study, self.network());
        let choices = choices(&view.field, view.hand(), &chains, expendable(view));
        let mut planner = Planner {
            view,
            start: Sketch::new(view, &judge, self.network()),
            leaves: Vec::new(),
            plans: Vec::new(),
        };

        let mut ranked: Vec<_> =
            choices.iter().map(|choice| (planner.glance(choice), choice)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        planner.plans.clear();
        ranked.iter().take(breadth).for_each(|(_, choice)| planner.examine(choice));
        let mut plans = planner.plans;
        plans.sort_by(|a, b| {
            b.value.total_cmp(&a.value).then(b.kept.count_ones().cmp(&a.kept.count_ones()))
        });
        self.judge = Some(judge);
        plans
    }

    /// Commits to one of the turn's [`plans`](Self::plans).
    pub(crate) fn adopt(&mut self, plan: &Plan) -> Play {
        (self.kept, self.placement, self.closing) = (plan.kept, Some(plan.placement), None);
        plan.play
    }

    pub(super) fn next_action(&mut self, view: &View<'_>, mut trace: &mut dyn Trace) -> Action {
        self.placement = None;
        // A caller may have chosen the turn's play itself.
        if self.judge.is_none() {
            self.plans(view, 0);
            self.kept = (1 << view.hand().len()) - 1;
        }
        if self.closing.is_none()
            && let Some(judge) = &self.judge
        {
            let sketch = Sketch::new(view, judge, self.network());
            match self.best_action(sketch) {
                (Action::EndTurn, _) => self.closing = Some(self.best_positions(sketch)),
                (action, value) => {
                    Trace::note(
                        &mut trace,
                        "player",
                        format_args!("its best action leaves an estimated {:.1}%", 100.0 * value),
                    );
                    return action;
                }
            }
        }
        let wanted = self.closing.unwrap_or_default();
        let turned = wanted
            .iter()
            .find(|&(zone, monster)| view.board().player.monsters[zone] != Some(monster));
        turned.map_or(Action::EndTurn, |(zone, monster)| Action::Turn {
            monster: zone,
            stance: monster.stance,
        })
    }

    /// The best action, by playing each out with the obvious attacks after it.
    fn best_action(&self, start: Sketch<'_>) -> (Action, f32) {
        let mut leaves = Vec::new();
        let mut worth = |sketch: Sketch<'_>, chance, may_press: bool| {
            let mut line = |presses| {
                leaves.clear();
                if presses {
                    sketch.press(chance, &mut leaves);
                } else {
                    sketch.stop(chance, &mut leaves);
                }
                sketch.value(&leaves, self.kept)
            };
            if may_press && sketch.is_risky() {
                line(true).max(line(false))
            } else {
                line(may_press)
            }
        };
        let mut best = (Action::EndTurn, worth(start, 1.0, false));
        let mut offer = |action, value| {
            // Of equals the later wins, which prefers acting to ending the turn.
            if value >= best.1 {
                best = (action, value);
            }
        };
        for action in start.spell_uses() {
            let mut sketch = start;
            sketch.act(action);
            offer(action, worth(sketch, 1.0, true) - 1e-6);
        }
        let enemies = start.enemies();
        for attacker in start.ready().into_iter().filter(|_| start.field.may_attack()) {
            let is_sound = |one: &&Fighter| {
                start.is_guess(one.zone)
                    || attacker.margin(**one) >= i32::from(one.monster.stance == Stance::Defense)
            };
            let direct = enemies.is_empty().then_some(None);
            for target in enemies.iter().filter(is_sound).map(|&one| Some(one)).chain(direct) {
                let mut value = 0.0;
                start.attack(attacker, target, 1.0, &mut |next, chance| {
                    value += worth(next, chance, true);
                });
                offer(
                    Action::Attack { attacker: attacker.zone, target: target.map(|one| one.zone) },
                    value,
                );
            }
        }
        best
    }

    /// The row with each idle monster in its best position.
    fn best_positions(&self, mut sketch: Sketch<'_>) -> Row<Monster> {
        let mut leaves = Vec::new();
        let mut worth = |sketch: &Sketch<'_>| {
            leaves.clear();
            sketch.appraise(1.0, &mut leaves);
            sketch.value(&leaves, self.kept)
        };
        sketch.take_cover();
        let mut best = None;
        for own in sketch.ready() {
            let stance =
                if own.monster.stance == Stance::Attack { Stance::Defense } else { Stance::Attack };
            let mut turned = sketch;
            turned.act(Action::Turn { monster: own.zone, stance });
            let value = worth(&turned);
            if value > *best.get_or_insert_with(|| worth(&sketch)) {
                (sketch, best) = (turned, Some(value));
            }
        }
        sketch.field.board.player.monsters
    }
}

/// With a full row, its weakest monster or its first set card may be played over.
fn expendable(view: &View<'_>) -> [Zones; 2] {
    let (own, mut zones) = (&view.board().player, [Zones::default(); 2]);
    let row = Fighter::all_in(&own.monsters, view.cards(), view.board().terrain);
    if let Some(weakest) =
        row.min_by_key(|one| one.stats.max_stat()).filter(|_| own.monsters.first_free().is_none())
    {
        zones[0].insert(weakest.zone);
    }
    if own.spells.first_free().is_none() {
        zones[1].insert(Zone::ALL[0]);
    }
    zones
}

struct Planner<'a> {
    view: &'a View<'a>,
    start: Sketch<'a>,
    leaves: Vec<Leaf>,
    plans: Vec<Plan>,
}

impl Planner<'_> {
    /// A choice's value with the obvious attacks, keeping either all that it can or the least.
    fn glance(&mut self, choice: &Choice) -> f32 {
        let ends = [choice.plays[0], choice.plays[choice.plays.len() - 1]];
        let ends = &ends[..choice.plays.len().min(2)];
        self.plans.clear();
        self.try_plays(choice, ends, Placement { second_star: false, face_up: true }, false);
        let edge = |star| {
            self.start.enemies().iter().map(|one| battle_attack(0, star, one.monster.star)).max()
        };
        if self.stars(choice).is_some_and(|[first, second]| edge(second) > edge(first)) {
            self.try_plays(choice, ends, Placement { second_star: true, face_up: true }, false);
        }
        self.plans.iter().map(|plan| plan.value).fold(0.0, f32::max)
    }

    /// Adds a plan for each play, star and face of a choice.
    fn examine(&mut self, choice: &Choice) {
        let stars = self.stars(choice);
        let lone = choice.plays[0].0;
        let may_hide = stars.is_some()
            && !self.view.opponent().sees_face_down
            && lone.slots().len() == 1
            && lone.zone().is_some_and(|zone| self.view.board().player.monsters[zone].is_none());
        for second_star in [false, true]
            .into_iter()
            .take(1 + usize::from(stars.is_some_and(|[first, second]| first != second)))
        {
            self.try_plays(choice, &choice.plays, Placement { second_star, face_up: true }, true);
            if may_hide {
                self.try_plays(
                    choice,
                    &choice.plays[..1],
                    Placement { second_star, face_up: false },
                    true,
                );
            }
        }
    }

    /// The stars to choose from, if it brings a new monster.
    fn stars(&self, choice: &Choice) -> Option<[Option<Star>; 2]> {
        match choice.result {
            Yield::Landed(stack, _) if stack.is_new => Some(self.view.cards().stars(stack.card)),
            _ => None,
        }
    }

    /// Adds a plan for each play, valued by the best of a few ways to go on from it.
    fn try_plays(
        &mut self,
        choice: &Choice,
        plays: &[(Play, Held)],
        placement: Placement,
        is_thorough: bool,
    ) {
        let (hand, first, mut sketch) = (self.view.hand(), self.plans.len(), self.start);
        let arrival = sketch.field.play(plays[0].0, hand, &mut ()).expect("every choice is legal");
        sketch.settle(arrival, placement);
        let plan = |&(play, used): &(Play, Held)| Plan {
            play,
            placement,
            value: 0.0,
            result: choice.result,
            kept: !used & ((1 << hand.len()) - 1),
        };
        self.plans.extend(plays.iter().map(plan));

        let mut go_on = |sketch: Sketch<'_>, presses: bool| {
            self.leaves.clear();
            if presses {
                sketch.press(1.0, &mut self.leaves);
            } else {
                sketch.stop(1.0, &mut self.leaves);
            }
            self.plans[first..].iter_mut().for_each(|plan| {
                plan.value = plan.value.max(sketch.value(&self.leaves, plan.kept));
            });
        };
        go_on(sketch, true);
        if sketch.is_risky() && (is_thorough || !placement.second_star) || !placement.face_up {
            go_on(sketch, false);
        }
        if self.start.field.board.player.spells.is_empty() || sketch.field.knockout().is_some() {
            return;
        }
        let mut is_equipped = false;
        while let Some(equip) =
            sketch.spell_uses().find(|action| matches!(action, Action::Equip { .. }))
        {
            sketch.act(equip);
            is_equipped = true;
        }
        if is_equipped {
            go_on(sketch, true);
        }
        for action in sketch.spell_uses() {
            let mut cast = sketch;
            cast.act(action);
            go_on(cast, true);
        }
    }
}

impl Strategy for Sensible {
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play {
        let plans = self.plans(view, BREADTH);
        Plan::explain(&plans, "estimated chance of winning", view, trace);
        self.adopt(&plans[0])
    }

    fn place(&mut self, _: &View<'_>, _: CardId) -> Placement {
        self.placement.take().unwrap_or_default()
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        let action = self.next_action(view, trace);
        if action == Action::EndTurn {
            (self.judge, self.closing) = (None, None);
        }
        action
    }
}
