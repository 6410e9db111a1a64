//! Sentences, and what their words refer to.

use super::amounts::{plus, times};
use super::cursor::Cursor;
use super::nouns::{PLAYERS, Thing};
use crate::rules::{
    Ability, Condition, Cost, Effect, Filter, Itself, MAX_ABILITIES, MAX_EFFECTS, Subject, Target,
    Trigger, Type, Whose,
};

/// Conditions, options and quoted abilities lie no deeper than this within each other.
pub(super) const MAX_DEPTH: u8 = 3;

/// Reads sentences into an ability.
#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub text: Cursor<'a>,
    pub ability: Ability,
    /// The cost has an X.
    pub has_x: bool,
    /// The trigger's event has an amount, for `that much`.
    pub has_amount: bool,
    /// What `it` means.
    pub it: Option<Subject>,
    /// What `that creature` means.
    pub that: Option<Subject>,
    /// What `that player` means.
    pub player: Option<Subject>,
    /// A change has been read whose duration has not.
    pub lacks_duration: bool,
    /// The duration of the change being read stood within it.
    pub has_duration: bool,
    pub depth: u8,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, trigger: Trigger, depth: u8) -> Self {
        Self {
            text: Cursor::new(text),
            ability: Ability::new(trigger, []),
            has_x: false,
            has_amount: false,
            it: Some(Subject::This),
            that: None,
            player: None,
            lacks_duration: false,
            has_duration: false,
            depth,
        }
    }

    /// Runs a reader, and undoes all that it did if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = self.clone();
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    pub fn is_static(&self) -> bool {
        self.ability.trigger == Trigger::Static
    }

    pub fn add(&mut self, effect: Effect) -> Option<()> {
        self.ability.effects.push(effect);
        (self.ability.effects.len() <= MAX_EFFECTS).then_some(())
    }

    /// Reads all that is left.
    pub fn finish(mut self) -> Option<Ability> {
        if self.text.eat("choose one —|choose one—") {
            let mode = |text| {
                Self {
                    text: Cursor::new(text),
                    ability: Ability::new(self.ability.trigger, []),
                    ..self.clone()
                }
                .finish()
            };
            let modes = self
                .text
                .rest()
                .strip_prefix('•')?
                .split('•')
                .map(mode)
                .collect::<Option<Vec<_>>>()?;
            let is_simple = self.ability.effects.is_empty() && modes.len() <= MAX_ABILITIES;
            return is_simple.then_some(Ability { modes, ..self.ability });
        }
        let mut previous = 0;
        while !self.text.rest().is_empty() {
            let start = self.ability.effects.len();
            self.sentence(previous)?;
            previous = start;
            if self.text.eat(", where x is") {
                self.measure()?;
            }
            self.text.expect(".").filter(|()| !self.lacks_duration)?;
        }
        (!self.ability.effects.is_empty() || !self.ability.modes.is_empty()).then_some(self.ability)
    }

    /// The effects that a reader adds, taken out again.
    pub fn inner(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<Vec<Effect>> {
        let start = self.ability.effects.len();
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        read(self)?;
        self.depth -= 1;
        Some(self.ability.effects.split_off(start))
    }

    /// The effects from `previous` on are those of the sentence before.
    fn sentence(&mut self, previous: usize) -> Option<()> {
        if self.text.eat("this ability triggers only once each turn|activate only once each turn") {
            self.ability.once_a_turn = true;
            return Some(());
        } else if self.text.eat("activate only if") {
            self.ability.condition = Some(self.condition()?);
            self.ability.once_a_turn |= self.text.eat("and only once each turn");
            return Some(());
        } else if self.text.eat("otherwise,") {
            let effects = self.inner(Self::clauses)?;
            let Some(Effect::If(_, _, otherwise)) = self.ability.effects.last_mut() else {
                return None;
            };
            return otherwise.is_empty().then(|| *otherwise = effects);
        }
        self.text.eat("then");
        if self.text.eat("if") {
            let condition = self.condition().filter(|_| self.text.eat(","))?;
            let targets = (self.ability.target.clone(), self.ability.second_target.clone());
            if let Condition::Not(inner) = &condition
                && let Condition::AtLeast(less, more) = &**inner
                && self.text.eat("draw cards equal to the difference")
            {
                return self
                    .add(Effect::Draw(Subject::YOU, plus(more.clone(), times(-1, less.clone()))));
            }
            let replaces = self.text.eat("instead");
            let then = self.inner(Self::option)?;
            // A target is chosen whether or not its condition will hold, but a kicker is known by then.
            if condition == Condition::Kicked
                && targets != (self.ability.target.clone(), self.ability.second_target.clone())
            {
                return None;
            }
            let otherwise = if replaces || self.text.eat("instead") {
                self.ability.effects.split_off(previous)
            } else {
                Vec::new()
            };
            return self.add(Effect::If(condition, then, otherwise));
        }
        let start = self.ability.effects.len();
        self.option()?;
        let Some(holds) = self.text.one_of(&[("if", true), ("unless", false)]) else {
            return Some(());
        };
        let (condition, then) = (self.condition()?, self.ability.effects.split_off(start));
        self.add(Effect::If(if holds { condition } else { !condition }, then, Vec::new()))
    }

    /// Clauses, perhaps after `you may`.
    fn option(&mut self) -> Option<()> {
        const IF_DONE: &str = ". if you do,|. when you do,";
        if self.text.sees("you may play") || !self.text.eat("you may have|you may") {
            return self.clauses();
        }
        if let Some(cost) = self.attempt(|reader| {
            reader.cost().filter(|cost| !cost.tap && !cost.mana.has_x() && reader.text.eat(IF_DONE))
        }) {
            let then = self.inner(Self::clauses).filter(|_| self.text.ends())?;
            return self.add(Effect::May(cost, then));
        }
        let had_target = self.ability.target.is_some();
        let mut then = self.inner(Self::clauses)?;
        if matches!(then[..], [Effect::Draw(..)]) && self.text.eat(IF_DONE) {
            then.extend(self.inner(Self::clauses)?);
        }
        // To decline is to choose no target, which spares the search a choice.
        match &mut self.ability.target {
            Some(target @ Target { least: 0 | 1, .. })
                if !had_target
                    && self.ability.trigger != Trigger::Cast
                    && then.iter().all(|effect| *effect.subject() == Subject::Target) =>
            {
                target.least = 0;
                then.into_iter().try_for_each(|effect| self.add(effect))
            }
            _ => self.add(Effect::May(Cost::FREE, then)),
        }
    }

    pub fn clauses(&mut self) -> Option<()> {
        let is_timed = self.text.eat("until end of turn,");
        self.clause()?;
        while self
            .attempt(|reader| {
                reader.text.expect(", then|, and|and|,").and_then(|()| reader.clause())
            })
            .is_some()
        {}
        self.lacks_duration &= !is_timed;
        Some(())
    }

    /// `{1}{B}, {T}, Sacrifice another creature`
    pub fn cost(&mut self) -> Option<Cost> {
        let mut cost = Cost::FREE;
        loop {
            let text = &mut self.text;
            text.eat("pay");
            let ends = [
                ("sacrifice ~", Itself::Sacrificed),
                ("discard ~", Itself::Discarded),
                ("exile ~ from your graveyard", Itself::Exiled),
            ];
            if text.eat("{t}") {
                cost.tap = true;
            } else if let Some(mana) = text.mana() {
                cost.mana = cost.mana.plus(mana);
            } else if let Some(itself) = text.one_of(&ends) {
                cost.itself = itself;
            } else if text.eat("sacrifice") {
                cost.sacrifice = Some(Box::new(
                    text.one(Thing::Permanent).filter(|_| cost.sacrifice.is_none())?,
                ));
            } else if text.eat("discard") {
                cost.discard = text.count().filter(|_| text.eat("cards|card"))?;
            } else {
                cost.life = text.count().filter(|_| text.eat("life"))?;
            }
            if !text.eat(",|and") {
                return Some(cost);
            }
        }
    }

    pub fn that(&self) -> Option<Subject> {
        self.that.clone()
    }

    /// A permanent that has been spoken of, or that needs no introduction.
    pub fn referent(&mut self) -> Option<Subject> {
        if self.text.eat("~") {
            Some(Subject::This)
        } else if self.text.eat("it|he|she|him|her") {
            self.it.clone()
        } else if self.text.eat("enchanted creature|equipped creature|enchanted permanent") {
            Some(Subject::Host)
        } else {
            self.text
                .expect("that creature|that permanent|those creatures|each of them|they|them")?;
            self.that()
        }
    }

    fn named_player(&mut self) -> Option<Subject> {
        if self.text.eat("you") {
            Some(Subject::YOU)
        } else if self.text.eat("defending player|each of your opponents|your opponents") {
            Some(Subject::OPPONENT)
        } else if self.text.eat("players") {
            Some(Subject::Players(Whose::Either))
        } else if self.text.eat("that player") {
            self.player.clone()
        } else if self.text.eat("its owner|its controller|that creature's controller") {
            match self.that()? {
                Subject::Target => Some(Subject::TargetsOwner),
                Subject::Foes if self.ability.watches.is_none() => Some(Subject::OPPONENT),
                Subject::That if self.ability.trigger != Trigger::HitsPlayer => {
                    Some(Subject::ThatPlayer)
                }
                _ => None,
            }
        } else {
            self.text
                .attempt(|text| text.expect("each").and_then(|()| text.one_of(&PLAYERS)))
                .map(Subject::Players)
        }
    }

    /// Whatever an effect can happen to.
    pub fn subject(&mut self) -> Option<Subject> {
        if let Some(player) = self.attempt(Self::named_player) {
            return Some(player);
        }
        let subject = if let Some(target) = self.text.target() {
            let is_player = target.creatures.is_none() && target.players.is_some();
            let subject = self.aim(target)?;
            if is_player {
                self.player = Some(subject.clone());
                return Some(subject);
            }
            subject
        } else if self
            .text
            .eat_all(&["each creature blocking|each creature blocking or blocked by", "it|~"])
        {
            Subject::Foes
        } else if let Some(subject) = self.attempt(Self::referent) {
            subject
        } else {
            let filter = self.text.attempt(|text| {
                // "Another permanent" is one of the player's choice, and no group.
                (text.eat("each|all") || !text.sees("another")).then(|| text.permanents())?
            })?;
            let lands = Filter::of_types(Type::Land);
            if filter == lands { Subject::Lands(None) } else { Subject::Creatures(filter) }
        };
        if subject != Subject::This {
            self.that = Some(subject.clone());
        }
        if !matches!(subject, Subject::Creatures(_) | Subject::Foes) {
            self.it = Some(subject.clone());
        }
        Some(subject)
    }

    pub fn aim(&mut self, target: Target) -> Option<Subject> {
        let is_static = self.is_static();
        let slots = [
            (&mut self.ability.target, Subject::Target),
            (&mut self.ability.second_target, Subject::SecondTarget),
        ];
        let (slot, subject) = slots.into_iter().find(|(slot, _)| slot.is_none() && !is_static)?;
        *slot = Some(target);
        Some(subject)
    }

    pub fn is_player(&self, subject: &Subject) -> bool {
        matches!(subject, Subject::Players(_) | Subject::ThatPlayer | Subject::TargetsOwner)
            || self
                .ability
                .target_of(subject)
                .is_some_and(|target| target.players.is_some() && target.creatures.is_none())
    }
}
