//! The hand AI. This file is the guide's opening; each `LBL_` label has a file of its own.

mod behind;
mod best_combo;
mod chains;
mod improve;
mod odds;
mod set_magic;

use std::cell::OnceCell;

use tiebreak_core::{Chance, Reason, Tiebreak, Trace};

pub use self::behind::EARLY_DECK_COUNT;
use self::chains::Contest;
use super::fighter::Fighter;
use super::sight::Sight;
use crate::rules::{CardId, Moment, Play, Position, Slot, Slots, Terrain, known};

impl Position {
    /// The AI's play, drawn with the game's probabilities. It does not allocate unless the trace
    /// is on.
    pub fn decide(&self, chance: &mut impl Chance, trace: &mut impl Trace) -> Play {
        self.moment().decide(chance, trace)
    }
}

impl Moment<'_> {
    pub fn decide(&self, chance: &mut impl Chance, trace: &mut impl Trace) -> Play {
        HandAi::new(self, &OnceCell::new(), chance, trace).decide()
    }
}

/// One run of the AI's program.
struct HandAi<'a, C, T> {
    position: &'a Moment<'a>,
    sight: Sight<'a>,
    /// The search depends on no draw, so the runs that make up the odds share it.
    best_combo: &'a OnceCell<Contest>,
    chance: &'a mut C,
    trace: &'a mut T,
}

impl<'a, C: Chance, T: Trace> HandAi<'a, C, T> {
    fn new(
        position: &'a Moment<'a>,
        best_combo: &'a OnceCell<Contest>,
        chance: &'a mut C,
        trace: &'a mut T,
    ) -> Self {
        let sight = Sight::new(position.cards, position.board, position.opponent);
        Self { position, sight, best_combo, chance, trace }
    }

    fn decide(&mut self) -> Play {
        if let Some(play) = self.lethal_burn().or_else(|| self.home_terrain()) {
            return play;
        }
        match self.field_control() {
            Some(threat) => self.lacks_field_control(threat),
            None => self.feather_duster().unwrap_or_else(|| self.three_way_choice()),
        }
    }

    fn lethal_burn(&mut self) -> Option<Play> {
        let player = &self.position.board.player;
        if !player.spells.is_empty() {
            return None;
        }
        let mut lethal = known::BURNS.into_iter().filter(|&(_, damage)| player.lp <= damage);
        let slot = lethal.find_map(|(card, _)| self.find_magic(card))?;
        let (name, lp) = (self.name(slot), player.lp);
        self.trace.note("lethal burn", format_args!("{name} takes the player's last {lp} LP"));
        Some(Play::Activate(slot))
    }

    fn home_terrain(&mut self) -> Option<Play> {
        let home = self.position.opponent.home_terrain?;
        let slot = self.find_terrain(home).filter(|_| self.position.board.terrain != home)?;
        self.trace.note("home terrain", format_args!("it changes the field back to {home}"));
        Some(Play::Activate(slot))
    }

    /// The player's best card, if the AI lacks field control.
    fn field_control(&mut self) -> Option<Fighter> {
        const RULE: &str = "field control";
        let threat = self.sight.threat();
        if self.trace.is_on() {
            let reason = match (self.sight.own_best(), self.sight.players_best()) {
                (_, None) => Reason::new(RULE, "yes, as it sees no monster of the player's"),
                (None, _) => Reason::new(RULE, "no, as only the player has a monster"),
                (Some(own), Some(theirs)) => self.compare(RULE, threat.is_none(), own, theirs),
            };
            self.trace.record(reason);
        }
        threat
    }

    fn feather_duster(&mut self) -> Option<Play> {
        const RULE: &str = "Harpie's Feather Duster";
        if self.position.board.player.spells.is_empty() {
            return None;
        }
        let slot = self.find_magic(known::DUSTER)?;
        let percent = self.position.opponent.spell_probability;
        if self.chance.percent(RULE, percent.into()) {
            self.trace.note(RULE, format_args!("used, {percent}% of the time"));
            return Some(Play::Activate(slot));
        }
        self.trace.note(RULE, format_args!("kept, {}% of the time", 100 - percent));
        None
    }

    fn three_way_choice(&mut self) -> Play {
        const RULE: &str = "three-way choice";
        let opponent = self.position.opponent;
        let (lp, threshold) = (self.position.board.ai.lp, opponent.low_lp_threshold);
        if lp < threshold {
            self.trace.note("low LP", format_args!("{lp} is below {threshold}, so no roll"));
            return self.improve_monster();
        }
        let three_way = if self.total_domination() {
            opponent.total_domination
        } else {
            opponent.lacks_total_domination
        };
        let percents = three_way.weights();
        let choice = self.chance.weighted(RULE, &percents);
        let (label, branch): (_, fn(&mut Self) -> Play) = match choice {
            0 => (best_combo::LABEL, Self::find_best_combo),
            1 => (improve::LABEL, Self::improve_monster),
            _ => (set_magic::LABEL, Self::set_magic),
        };
        self.trace.note(RULE, format_args!("{label}, {}% of the time", percents[choice]));
        branch(self)
    }

    fn total_domination(&mut self) -> bool {
        const RULE: &str = "total domination";
        let dominates = self.sight.has_total_domination();
        if self.trace.is_on() {
            let reason = match self.sight.own_weakest().zip(self.sight.players_best()) {
                Some((own, theirs)) => self.compare(RULE, dominates, own, theirs),
                None => Reason::new(RULE, "yes, as it finds no two monsters to compare"),
            };
            self.trace.record(reason);
        }
        dominates
    }

    fn compare(&self, rule: &str, ai_wins: bool, own: Fighter, theirs: Fighter) -> Reason {
        let (answer, winner, loser) =
            if ai_wins { ("yes", own, theirs) } else { ("no", theirs, own) };
        Reason::new(rule, format_args!("{answer}, by base max stat plus field"))
            .comparing(self.sight.rating(winner), self.sight.rating(loser))
            .choosing(self.sight.name(winner))
            .over(self.sight.name(loser))
    }

    /// "Plays it in the first free monster zone", which with a full row means on the weakest.
    fn summon(&mut self, slots: Slots) -> Play {
        const RULE: &str = "no free monster zone";
        if let Some(zone) = self.position.board.ai.monsters.first_free() {
            return Play::Summon(slots, zone);
        }
        let Some(weakest) = self.sight.own_weakest() else {
            self.trace.note(RULE, "all five monsters are at 9999, so none counts as the weakest");
            return Play::SoftLock;
        };
        let name = self.sight.name(weakest);
        self.trace.note(RULE, format_args!("it plays on top of its weakest monster, {name}"));
        Play::Summon(slots, weakest.zone)
    }

    /// The earliest monster in the hand with the highest base max stat.
    fn strongest_in_hand(&mut self) -> Option<Slot> {
        let Moment { cards, hand, .. } = self.position;
        let monsters = Slot::enumerate(hand).filter(|&(_, card)| cards.is_monster(card));
        let strongest = Tiebreak::<(Slot, CardId)>::new("hand monster")
            .highest("base max stat", |&(_, card)| cards.base_stats(card).max_stat())
            .named(|&(_, card)| cards.label(card))
            .best(monsters, self.trace);
        strongest.map(|(slot, _)| slot)
    }

    fn has_low_deck(&mut self) -> bool {
        let (count, critical) =
            (self.position.deck_size, self.position.opponent.critical_deck_size);
        let is_low = count <= critical;
        if is_low {
            self.trace.note(
                "critical deck size",
                format_args!("{count} cards is not above {critical}, so it adds one at most"),
            );
        }
        is_low
    }

    /// The first copy of a spell in the hand, unless a mod has given its number to a monster.
    fn find_spell(&self, wanted: CardId) -> Option<Slot> {
        self.first_where(|card| card == wanted).filter(|_| !self.position.cards.is_monster(wanted))
    }

    fn find_magic(&self, wanted: CardId) -> Option<Slot> {
        self.find_spell(wanted).filter(|_| self.position.cards.kind(wanted).is_cast())
    }

    fn find_terrain(&self, terrain: Terrain) -> Option<Slot> {
        self.find_magic(terrain.card()?)
    }

    fn first_where(&self, test: impl Fn(CardId) -> bool) -> Option<Slot> {
        Slot::enumerate(self.position.hand).find(|&(_, card)| test(card)).map(|(slot, _)| slot)
    }

    fn card(&self, slot: Slot) -> CardId {
        self.position.hand[slot.index()]
    }

    fn name(&self, slot: Slot) -> &'a str {
        self.position.cards.label(self.card(slot))
    }
}
