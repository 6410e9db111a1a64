//! The last pass over an attack: keep home the creatures that add nothing to its score.

use arrayvec::ArrayVec;
use tiebreak_core::Trace;

use super::attack::AttackSearch;
use super::packing::Pick;
use crate::policy::{AttackOption, better_attack};
use crate::rules::{AttackerId, Keyword, Load, MAX_CLASSES, Score};

impl AttackSearch<'_, '_> {
    /// Drops attackers from the best attack for as long as its score holds and the budget lasts.
    pub fn drop_redundant_attackers(&mut self, trace: &mut impl Trace) {
        for class in 0..self.model.attacker_classes().len() {
            let mut step = self.best.counts[class];
            while step > 0 && self.best.counts[class] > 0 && !self.is_clearly_needed(class) {
                step = step.min(self.best.counts[class]);
                let mut fewer = self.best.counts;
                fewer[class] -= step;
                let Ok(score) = self.measure(&fewer, self.best.score - 1) else { return };
                let option =
                    |score, attackers| AttackOption { score: Score::from_points(score), attackers };
                let options = [
                    option(score, fewer.total()),
                    option(self.best.score, self.best.counts.total()),
                ];
                if better_attack().beats(&options[0], &options[1]) {
                    self.adopt(&fewer, score);
                    self.explain_drop(class, options, trace);
                } else {
                    step /= 2;
                }
            }
        }
    }

    fn explain_drop(&self, class: usize, options: [AttackOption; 2], trace: &mut impl Trace) {
        if trace.is_on() {
            let first =
                self.model.attacker_classes()[class].members[usize::from(self.best.counts[class])];
            let name = self.model.attacker_name(AttackerId(first));
            let [smaller, larger] = options.map(|option| option.attackers);
            let others = if larger - smaller > 1 {
                format!(" and {} like it", larger - smaller - 1)
            } else {
                String::new()
            };
            let named = |option: &AttackOption| {
                if option.attackers == smaller {
                    format!("keeping {name}{others} home")
                } else {
                    "the larger attack".into()
                }
            };
            better_attack().named(named).best(options, trace);
        }
    }

    /// Whether the class must attack, or a small change to the known reply shows that the attack
    /// scores less with one fewer of it. This spares most of the searches.
    fn is_clearly_needed(&self, class: usize) -> bool {
        let body = &self.model.attacker_classes()[class].body;
        if body.has(Keyword::MustAttack) {
            return true;
        }
        let Some(reply) = self.best.reply.as_deref().filter(|_| !body.has(Keyword::MustBeBlocked))
        else {
            return false;
        };
        let Some(dropped) =
            (0..reply.len()).filter(|&i| reply[i].class == class).max_by_key(|&i| reply[i].score)
        else {
            return false;
        };
        let load = reply.iter().fold(Load::default(), |load, pick| load + pick.load * pick.times);
        let mut room = self.model.survivable() - (load - reply[dropped].load);
        room.0[Load::UNMET] = 0;
        let saved = reply[dropped].score;
        saved > 0 && Load::default().fits(room) || self.can_use_freed_gang(reply, dropped, room)
    }

    /// Whether another attacker can get a gang that more than makes up for the dropped fight.
    fn can_use_freed_gang(&self, reply: &[Pick], dropped: usize, room: Load) -> bool {
        let (pool, roster) = (&self.replies.matchup.pool, &self.replies.matchup.roster);
        let mut free: ArrayVec<i32, MAX_CLASSES> = roster.supply.iter().copied().collect();
        for (index, pick) in reply.iter().enumerate() {
            roster.take(pick.gang, pick.times - i32::from(index == dropped), &mut free);
        }
        let mut last_pick = [None; MAX_CLASSES];
        for (_, pick) in
            reply.iter().enumerate().filter(|&(index, pick)| index != dropped || pick.times > 1)
        {
            last_pick[pick.class] = Some(pick);
        }
        pool.iter().any(|choice| {
            let Some(pick) = last_pick[choice.class()] else { return false };
            let is_affordable = || {
                let mut enough = true;
                roster.visit(choice.gang, |class, _| {
                    enough &= roster.copies(choice.gang, class)
                        <= free[class] + roster.copies(pick.gang, class);
                });
                enough
            };
            choice.score - pick.score < reply[dropped].score
                && (choice.load - pick.load).fits(room)
                && is_affordable()
        })
    }
}
