//! `LBL_AI_LACKS_FIELD_CONTROL`.

use tiebreak_core::{Chance, Trace};

use super::HandAi;
use crate::policy::fighter::Fighter;
use crate::rules::{Moment, Play, Rules, Slot, known};

const LABEL: &str = "AI_LACKS_FIELD_CONTROL";
/// With this many cards left in its deck, the AI does not turn to spells yet.
pub const EARLY_DECK_COUNT: u8 = 33;

impl<C: Chance, T: Trace> HandAi<'_, C, T> {
    pub(super) fn lacks_field_control(&mut self, threat: Fighter) -> Play {
        if let Some(slot) = self.strongest_in_hand()
            && self.is_played_at_once(slot, threat)
        {
            return self.summon(slot.into());
        }
        let count = self.position.deck_size;
        if count >= EARLY_DECK_COUNT {
            self.trace.note(LABEL, format_args!("a deck of {count} is too full to turn to spells"));
        } else if let Some(play) = self.answer_with_spell(threat) {
            return play;
        } else {
            self.trace.note(LABEL, "no spell on its list applies");
        }
        self.find_best_combo()
    }

    fn is_played_at_once(&mut self, slot: Slot, threat: Fighter) -> bool {
        if self.position.board.ai.monsters.is_empty() {
            self.trace.note(LABEL, "its field is empty, so it plays that monster as it is");
            return true;
        }
        let card = self.card(slot);
        let (own, theirs, measure) = match self.position.rules {
            Rules::Spec => {
                let base = self.position.cards.base_stats(card);
                (base.max_stat(), threat.stats.max_stat(), "base against true")
            }
            Rules::GameCode => {
                let own = self.sight.field_stats(card).max_stat();
                (own, self.sight.rating(threat), "both base plus field, G2")
            }
        };
        let verb = if own >= theirs { "matches" } else { "falls short of" };
        let name = self.sight.name(threat);
        self.trace.note(LABEL, format_args!("{own} {verb} {name}'s {theirs} ({measure})"));
        own >= theirs
    }

    fn answer_with_spell(&mut self, threat: Fighter) -> Option<Play> {
        let Moment { cards, board, .. } = self.position;
        let best = threat.monster.card;
        let removals = known::REMOVALS.map(|(card, kind)| (card, kind == cards.kind(best)));
        let before_traps = [
            (known::SPELLBINDING_CIRCLE, true),
            (known::SHADOW_SPELL, true),
            (known::CRUSH_CARD, self.sight.field_stats(best).attack >= known::CRUSH_ATTACK),
            (known::RAIGEKI, true),
        ];
        let widest_first = known::ATTACK_TRAPS.into_iter().rev().map(|(trap, _)| trap);
        let traps = widest_first.chain([known::FAKE_TRAP]).map(|trap| (trap, true));
        let after_traps = [
            (known::SWORDS, board.player.swords_turns == 0),
            (known::DARK_HOLE, self.sight.is_outnumbered()),
        ];
        let list = removals.into_iter().chain(before_traps).chain(traps).chain(after_traps);
        let slot =
            list.filter(|&(_, applies)| applies).find_map(|(card, _)| self.find_spell(card))?;
        let name = self.name(slot);
        self.trace.note(LABEL, format_args!("{name} is the first spell on its list that applies"));
        let is_cast = cards.kind(self.card(slot)).is_cast();
        Some(if is_cast { Play::Activate(slot) } else { self.set_or_back_up(slot) })
    }
}
