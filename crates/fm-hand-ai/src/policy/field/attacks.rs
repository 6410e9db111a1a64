//! Whom the field AI attacks, and with what.

use tiebreak_core::{Chance, Trace};

use super::FieldAi;
use crate::policy::fighter::{Fighter, cheapest_win, strongest, weakest};
use crate::policy::sight::Sight;
use crate::rules::{Action, Stance};

impl FieldAi<'_> {
    pub(super) fn attack(
        &self,
        sight: &Sight<'_>,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Option<Action> {
        if sight.board.ai.swords_turns > 0 {
            return None;
        }
        let champion = strongest(self.unused(sight), |stats| stats.attack)?;
        (lethal_attack(champion, sight, trace))
            .or_else(|| self.safe_attack(Stance::Attack, sight, trace))
            .or_else(|| self.safe_attack(Stance::Defense, sight, trace))
            .or_else(|| self.blind_attack(champion, sight, chance, trace))
            .or_else(|| direct_attack(champion, sight, trace))
    }

    fn safe_attack(
        &self,
        stance: Stance,
        sight: &Sight<'_>,
        trace: &mut impl Trace,
    ) -> Option<Action> {
        let targets = sight.visible().filter(|theirs| theirs.monster.stance == stance);
        cheapest_win(&self.unused(sight), targets, sight.cards, trace)
    }

    /// Its marks on the player's cards are lost after each action, so it then rolls again.
    fn blind_attack(
        &self,
        champion: Fighter,
        sight: &Sight<'_>,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Option<Action> {
        const RULE: &str = "blind attack";
        let percent = self.opponent.attack_probability;
        for (zone, monster) in sight.board.player.monsters.iter() {
            if !monster.face_down {
                continue;
            }
            let dares = chance.percent(RULE, percent.into());
            let verb = if dares { "succeeds" } else { "fails" };
            trace.note(RULE, format_args!("the {percent}% roll to attack {zone} {verb}"));
            if dares {
                return Some(Action::Attack { attacker: champion.zone, target: Some(zone) });
            }
        }
        None
    }
}

fn lethal_attack(champion: Fighter, sight: &Sight<'_>, trace: &mut impl Trace) -> Option<Action> {
    let exposed = sight.visible().filter(|theirs| theirs.monster.stance == Stance::Attack);
    let target =
        weakest(exposed, |stats| stats.attack).filter(|&it| sight.is_lethal(champion, it))?;
    let (own, theirs) = (sight.name(champion), sight.name(target));
    trace.note("lethal attack", format_args!("{own} against {theirs} should end the duel"));
    Some(Action::Attack { attacker: champion.zone, target: Some(target.zone) })
}

fn direct_attack(champion: Fighter, sight: &Sight<'_>, trace: &mut impl Trace) -> Option<Action> {
    sight.board.player.monsters.is_empty().then(|| {
        let name = sight.name(champion);
        trace.note("direct attack", format_args!("{name} is its strongest unused monster"));
        Action::Attack { attacker: champion.zone, target: None }
    })
}
