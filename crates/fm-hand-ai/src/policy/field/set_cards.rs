//! Which of its set cards the field AI uses.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use tiebreak_core::{Chance, Order, Tiebreak, Trace};

use super::FieldAi;
use crate::policy::fighter::{Fighter, strongest, weakest};
use crate::policy::sight::Sight;
use crate::rules::known::{self, Effect};
use crate::rules::{Action, CardId, CardType, Terrain, Zone};

const LABEL: &str = "set cards";

/// What a set card is for.
#[derive(Clone, Copy)]
enum Use {
    Magic(Effect),
    Equip,
    Ritual,
}

struct SetCard {
    zone: Zone,
    card: CardId,
    purpose: Use,
}

impl SetCard {
    /// Its place in the order that the AI considers them.
    fn rank(&self) -> u8 {
        match self.purpose {
            Use::Magic(Effect::Duster) => 1,
            Use::Magic(Effect::Burn(_)) => 2,
            Use::Magic(Effect::Heal(_)) => 3,
            Use::Equip => 4,
            Use::Ritual => 5,
            Use::Magic(Effect::DarkPiercingLight) => 6,
            Use::Magic(Effect::Swords) => 7,
            Use::Magic(Effect::StopDefense) => 8,
            Use::Magic(Effect::Removal(_)) => 9,
            Use::Magic(Effect::Curse(_)) => 10,
            Use::Magic(Effect::CrushCard) => 11,
            Use::Magic(Effect::Raigeki) => 12,
            Use::Magic(Effect::Terrain(_)) => 13,
            Use::Magic(Effect::DarkHole) => 14,
            Use::Magic(Effect::Cursebreaker) => 15,
        }
    }
}

fn order_of_use() -> Tiebreak<SetCard, impl Order<SetCard>> {
    Tiebreak::<SetCard>::new(LABEL)
        .lowest("place on the list", SetCard::rank)
        // The script asks for magics by number, and for equips and rituals by type.
        .lowest("card number", |set| matches!(set.purpose, Use::Magic(_)).then_some(set.card))
}

/// Whether a card is used, and the question that decided it.
type Verdict = (bool, &'static str);

impl FieldAi<'_> {
    pub(super) fn use_set_card(
        &mut self,
        sight: &Sight<'_>,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Option<Action> {
        let own = &sight.board.ai;
        loop {
            let pending = own.spells.iter().filter(|&(zone, _)| !self.done_spells.contains(zone));
            let usable = pending.filter_map(|(zone, card)| {
                Some(SetCard { zone, card, purpose: self.purpose(card)? })
            });
            let SetCard { zone: spell, card, purpose } = order_of_use().best(usable, &mut ())?;
            self.done_spells.insert(spell);

            let mut action = Action::Activate { spell };
            let (is_used, question) = match purpose {
                Use::Magic(effect) => self.wants(effect, sight, chance),
                Use::Ritual => (own.ritual(self.cards, card).is_some(), "are its materials there?"),
                Use::Equip => {
                    let taker = own.first_taker(self.cards, card);
                    action = taker.map_or(action, |monster| Action::Equip { spell, monster });
                    (taker.is_some(), "does a monster take it?")
                }
            };
            let (name, answer) =
                (self.cards.label(card), if is_used { "yes, used" } else { "no, kept" });
            trace.note(LABEL, format_args!("{name}: {question} {answer}"));
            if is_used {
                return Some(action);
            }
        }
    }

    fn purpose(&self, card: CardId) -> Option<Use> {
        match self.cards.kind(card) {
            CardType::Magic => Effect::of(card).map(Use::Magic),
            CardType::Equip => Some(Use::Equip),
            CardType::Ritual => Some(Use::Ritual),
            _ => None,
        }
    }

    fn wants(&self, effect: Effect, sight: &Sight<'_>, chance: &mut impl Chance) -> Verdict {
        let (own, player) = (&sight.board.ai, &sight.board.player);
        let threat = sight.threat().map(|threat| threat.monster.card);
        let is_behind_and = |test: &dyn Fn(CardId) -> bool| threat.is_some_and(test);
        match effect {
            Effect::Duster if player.spells.is_empty() => (false, "has the player a set card?"),
            Effect::Duster => (self.rolls_spell(chance), "does the spell roll succeed?"),
            Effect::Burn(_) | Effect::Heal(_) => self.wants_life_points(sight, chance),
            Effect::DarkPiercingLight => (
                player.monsters.iter().all(|(_, one)| one.face_down) && sight.is_outnumbered(),
                "has the player more monsters, all face-down?",
            ),
            Effect::Swords => (self.wants_swords(sight), "is a stronger player free to attack?"),
            Effect::StopDefense => (wants_stop_defense(sight), "could it then win by attacking?"),
            Effect::Removal(kind) => {
                (is_behind_and(&|best| self.cards.kind(best) == kind), "is it behind that type?")
            }
            Effect::Curse(_) => (threat.is_some(), "is it behind?"),
            Effect::CrushCard => (
                is_behind_and(&|best| sight.field_stats(best).attack >= known::CRUSH_ATTACK),
                "is it behind a monster of 1500 ATK or more?",
            ),
            Effect::Raigeki => (
                threat.is_some() && player.monsters.count() >= own.monsters.count(),
                "is it behind, against at least as many monsters?",
            ),
            Effect::Terrain(terrain) => (
                is_behind_and(&|best| self.wants_terrain(terrain, best, sight)),
                "is it behind, and would the change help?",
            ),
            Effect::DarkHole => {
                (threat.is_some() && sight.is_outnumbered(), "is it behind and outnumbered?")
            }
            Effect::Cursebreaker => (false, "has it a rule for this card?"),
        }
    }

    fn rolls_spell(&self, chance: &mut impl Chance) -> bool {
        chance.percent("spell probability", self.opponent.spell_probability.into())
    }

    fn wants_life_points(&self, sight: &Sight<'_>, chance: &mut impl Chance) -> Verdict {
        let (own, player) = (&sight.board.ai, &sight.board.player);
        if own.lp >= player.lp {
            (false, "has it fewer LP?")
        } else if own.lp > self.opponent.low_lp_threshold || player.spells.is_empty() {
            (true, "has it fewer LP, and either plenty left or no trap to fear?")
        } else {
            (!self.rolls_spell(chance), "does the roll to hold back fail?")
        }
    }

    fn wants_swords(&self, sight: &Sight<'_>) -> bool {
        let is_weaker = |own: Fighter| {
            sight.players_best().is_some_and(|theirs| {
                let order = sight.rating(own).cmp(&sight.rating(theirs));
                order.is_lt() || order.is_eq() && self.rulings.swords_on_tie
            })
        };
        sight.board.player.swords_turns == 0 && sight.own_best().is_none_or(is_weaker)
    }

    fn wants_terrain(&self, terrain: Terrain, threat: CardId, sight: &Sight<'_>) -> bool {
        let own_kind = sight.own_best().map(|own| self.cards.kind(own.monster.card));
        let own_kind = own_kind.or(self.rulings.empty_field_is_dragon.then_some(CardType::Dragon));
        let theirs = terrain.original_boost(self.cards.kind(threat));
        let helps_own = own_kind.is_some_and(|kind| terrain.original_boost(kind) > 0);
        terrain != sight.board.terrain && (theirs < 0 || helps_own && theirs == 0)
    }
}

fn wants_stop_defense(sight: &Sight<'_>) -> bool {
    let best = strongest(sight.own(), |stats| stats.attack);
    let softest = weakest(sight.visible(), |stats| stats.attack);
    let is_lethal = best.zip(softest).is_some_and(|(own, theirs)| sight.is_lethal(own, theirs));
    let mut pairings =
        attacks_from_the_top(sight.own()).zip(attacks_from_the_top(sight.visible())).peekable();
    let wins_all = !sight.is_outnumbered()
        && pairings.peek().is_some()
        && pairings.all(|(own, theirs)| own > theirs);
    sight.board.ai.swords_turns == 0 && (is_lethal || wins_all)
}

fn attacks_from_the_top(fighters: impl Iterator<Item = Fighter>) -> impl Iterator<Item = u16> {
    let mut attacks: ArrayVec<u16, { Zone::ALL.len() }> =
        fighters.map(|fighter| fighter.stats.attack).filter(|&attack| attack > 0).collect();
    attacks.sort_unstable_by_key(|&attack| Reverse(attack));
    attacks.into_iter()
}
