//! Clauses that tell a player to do something.

use super::nouns::{Thing, controlled};
use super::sentences::Parser;
use super::tokens;
use crate::rules::{
    Amount, CardType, Color, Effect, Filter, Itself, Land, Price, Set, Subject, Target, Trigger,
    Type, Whose, Zone,
};

type Verb = fn(Subject) -> Effect;

const DESTINATIONS: [(&str, Zone); 7] = [
    (
        "to its owner's hand|to their owner's hand|to their owners' hands|to his owner's hand|to her owner's hand|to your hand|into your hand",
        Zone::Hand,
    ),
    ("to the battlefield tapped|onto the battlefield tapped", Zone::BattlefieldTapped),
    ("to the battlefield|onto the battlefield", Zone::Battlefield),
    ("on top of its owner's library|on top of your library", Zone::TopOfLibrary),
    ("on the bottom of its owner's library|on the bottom of your library", Zone::BottomOfLibrary),
    ("into its owner's library|into your library", Zone::Library),
    ("into your graveyard", Zone::Graveyard),
];

impl Parser<'_> {
    pub fn clause(&mut self) -> Option<()> {
        // Nothing that is modelled regenerates, so this holds as it is.
        if self.text.eat("they can't be regenerated|it can't be regenerated") {
            return Some(());
        }
        let orders = [
            Self::on_permanents,
            Self::counters,
            Self::movement,
            Self::on_library,
            Self::search,
            Self::dig,
            Self::rarity,
        ];
        if !self.is_static() && orders.into_iter().any(|read| self.attempt(read).is_some())
            || self.attempt(Self::shield).is_some()
        {
            return Some(());
        }
        // An order with no subject, such as "draw a card", is given to the controller.
        if !self.is_static() && self.attempt(|reader| reader.act(&Subject::YOU)).is_some() {
            return Some(());
        }
        let subjects = self.subjects()?;
        self.predicates(&subjects)
    }

    /// `each creature and each player`, `~ and other Knights you control`
    pub fn subjects(&mut self) -> Option<Vec<Subject>> {
        let first = self.subject()?;
        let second = self.attempt(|reader| {
            reader.text.expect("and")?;
            let is_listed = first == Subject::This && reader.is_static()
                || reader.text.sees("each|all|target|up to");
            let second = is_listed.then(|| reader.subject())??;
            // What has a verb of its own starts a clause.
            (reader.is_static() || reader.text.sees(".|,|each|get|gain")).then_some(second)
        });
        Some(std::iter::once(first).chain(second).collect())
    }

    fn on_permanents(&mut self) -> Option<()> {
        let verbs: [(&str, Verb); 6] = [
            ("destroy", Effect::Destroy),
            ("tap", Effect::Tap),
            ("untap", Effect::Untap),
            ("attach it to|attach ~ to", Effect::Attach),
            ("put a stun counter on", Effect::Stun),
            ("exile", |subject| Effect::Move(subject, Zone::Exile)),
        ];
        let mut verb = self.text.one_of(&verbs)?;
        let subjects = self
            .subjects()
            .filter(|subjects| !subjects.iter().any(|subject| self.is_player(subject)))?;
        if matches!(verb(Subject::This), Effect::Move(..))
            && self.text.eat("until ~ leaves the battlefield")
        {
            verb = Effect::Banish;
        }
        subjects.into_iter().try_for_each(|subject| self.add(verb(subject)))
    }

    /// `put two +1/+1 counters on target creature`
    fn counters(&mut self) -> Option<()> {
        if self.text.eat("double the number of +1/+1 counters on") {
            let subject = self.subject().filter(|subject| self.is_single(subject))?;
            return self.add(Effect::Counters(subject.clone(), Amount::Counters(subject)));
        }
        self.text.expect("put")?;
        let number = if self.text.eat("a number of") { None } else { Some(self.number()?) };
        let sign = self
            .text
            .one_of(&[("+1/+1", 1), ("-1/-1", -1)])
            .filter(|_| self.text.eat("counters on|counter on"))?;
        let subject = self.subject()?;
        let amount = match number {
            Some(number) => self.scaled(number)?,
            None => self.text.expect("equal to").and_then(|()| self.measure())?,
        };
        self.add(Effect::Counters(subject, super::amounts::times(sign, amount)))
    }

    pub fn is_single(&self, subject: &Subject) -> bool {
        !matches!(subject, Subject::Creatures(_) | Subject::Foes)
            && self.ability.target_of(subject).is_none_or(|target| target.most == 1)
    }

    fn movement(&mut self) -> Option<()> {
        if self.text.eat("sacrifice") {
            let subject = self.referent().filter(|subject| *subject == Subject::This)?;
            let effect = if self.text.eat("unless you") {
                Effect::SacrificeUnless(self.price()?)
            } else {
                Effect::Move(subject, Zone::Graveyard)
            };
            return self.add(effect);
        }
        self.text.expect("return|put|shuffle")?;
        let subject = self.subject()?;
        if self.text.eat("from your graveyard") {
            (subject == Subject::This && self.ability.trigger.is_activated()).then_some(())?;
            self.ability.cost.itself = Itself::Buried;
        }
        let zone = self.text.one_of(&DESTINATIONS)?;
        // A card that was exiled a moment ago is not tracked.
        let was_moved = self
            .ability
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Move(moved, _) if *moved == subject));
        self.text.eat("under its owner's control");
        self.add((!was_moved).then_some(Effect::Move(subject, zone))?)
    }

    fn price(&mut self) -> Option<Price> {
        let text = &mut self.text;
        if text.eat("sacrifice") {
            return Some(Price::Lands(text.count()?, text.land()?));
        }
        text.expect("discard a")?;
        let kinds = [
            ("creature card", CardType::Creature),
            ("land card", CardType::Land),
            ("sorcery card", CardType::Sorcery),
        ];
        if text.eat("card at random") {
            return Some(Price::DiscardAtRandom);
        }
        text.one_of(&kinds)
            .or_else(|| text.eat("card").then_some(CardType::Any))
            .map(Price::Discard)
    }

    fn on_library(&mut self) -> Option<()> {
        let effect = if self.text.eat("scry") {
            Effect::Scry(self.number()?)
        } else if self.text.eat("surveil") {
            Effect::Surveil(self.number()?)
        } else if self.text.eat("amass") {
            let army = tokens::army(self.text.subtype()?);
            Effect::Amass(self.number()?, army)
        } else if self.text.eat("investigate") {
            Effect::Create(Subject::YOU, 1.into(), tokens::predefined("Clue")?, Default::default())
        } else {
            self.text.expect("add")?;
            Effect::Mana(self.mana_colors().filter(|_| {
                self.ability.trigger == Trigger::Activated
                    && self.ability.effects.is_empty()
                    && self.text.ends()
            })?)
        };
        self.add(effect)
    }

    fn mana_colors(&mut self) -> Option<Set<Color>> {
        if let Some(colors) =
            self.text.one_of(&[("one mana of any color", Set::ALL), ("{c}", Set::EMPTY)])
        {
            return Some(colors);
        }
        let mut colors = Set::EMPTY;
        loop {
            colors = colors
                | self
                    .text
                    .mana()
                    .filter(|mana| mana.mana_value() == 1 && !mana.colors().is_empty())?
                    .colors();
            if !self.text.eat(", or|or|,") {
                return Some(colors);
            }
        }
    }

    fn search(&mut self) -> Option<()> {
        let text = &mut self.text;
        text.expect("search your library for")?;
        let count = if text.eat("up to") {
            text.count().filter(|&count| count <= 4)?
        } else {
            text.count()?
        };
        let filter = text.described(Thing::Card)?;
        text.eat(", reveal it|, reveal them|, reveal that card|and reveal that card");
        let zone = if text.eat_all(&[
            ", then shuffle and put|. shuffle and put",
            "that card|it|the card",
            "on top",
        ]) {
            Zone::TopOfLibrary
        } else {
            text.eat_all(&[", and put|, put|and put", "that card|it|them"]).then_some(())?;
            text.one_of(&DESTINATIONS).filter(|_| text.eat(", then shuffle|. then shuffle"))?
        };
        // A basic land can be fetched from a library whose cards are not known.
        let is_land =
            |land: &Land| filter == Filter::of_types(Type::Land).with_subtype(land.name());
        let is_any = filter == Filter { also: Type::Basic.into(), ..Filter::of_types(Type::Land) }
            || filter.types == Type::Land.into() && filter.subtypes.len() == Land::ALL.len();
        let land = Land::ALL.iter().copied().find(is_land);
        let effect = if zone == Zone::Battlefield && (is_any || land.is_some()) {
            Effect::FetchLand(land)
        } else {
            Effect::Search(filter, zone)
        };
        (0..count).try_for_each(|_| self.add(effect.clone()))
    }

    /// `look at the top four cards of your library`, and what is done with them.
    fn dig(&mut self) -> Option<()> {
        self.text.expect("look at the top")?;
        let depth = self.number().filter(|_| self.text.eat("cards of your library"))?;
        let text = &mut self.text;
        if text.eat_all(&[", then put|. put", "them back in any order"]) {
            // A shuffle would undo the best order.
            text.eat(". you may shuffle");
            return self.add(Effect::Arrange(depth));
        }
        let (count, filter) = if text.eat(". you may reveal") {
            let filter = text.one(Thing::Card)?;
            text.eat_all(&["from among them and put", "it|that card", "into your hand"])
                .then_some((1, filter))?
        } else {
            let count = text.expect(". put").and_then(|()| text.count())?;
            text.eat_all(&["of them|of those cards", "into your hand"])
                .then(|| (count, Filter::of_types(Set::ALL)))?
        };
        text.eat_all(&[". put|and", "the rest|the other"]).then_some(())?;
        let zone = text
            .one_of(&DESTINATIONS)
            .filter(|zone| matches!(zone, Zone::BottomOfLibrary | Zone::Graveyard))?;
        text.eat("in a random order|in any order");
        self.add(Effect::Dig(depth, count, filter, zone))
    }

    /// Clauses with a fixed wording.
    fn rarity(&mut self) -> Option<()> {
        let text = &mut self.text;
        let effect = if text.eat("you may play") {
            let count = if text.eat("up to") { text.count() } else { text.eat("an").then_some(1) }?;
            text.eat_all(&["additional", "lands|land", "this turn"])
                .then_some(Effect::ExtraLands(count))?
        } else if text
            .eat("prevent all damage that would be dealt to you this turn by attacking creatures")
        {
            Effect::Fog(Subject::YOU)
        } else if text.eat(
            "creatures and lands target opponent controls don't untap during their next untap step",
        ) {
            Effect::Stun(Subject::OPPONENT)
        } else if text.eat("target opponent reveals their hand. you draw a card for each") {
            let cards = text.described(Thing::Card).filter(|_| text.eat("in it"))?;
            Effect::Draw(Subject::YOU, Amount::InHand(controlled(cards, Whose::Opponents)))
        } else if text.eat("look at target") {
            let whose = text.one_of(&[
                ("opponent's hand", Whose::Opponents),
                ("player's hand", Whose::Either),
            ])?;
            Effect::Peek(Subject::Players(whose))
        } else if text
            .eat("shuffle the cards from your hand into your library, then draw that many cards")
        {
            Effect::Redraw(Subject::YOU)
        } else {
            text.expect("double the power of|double")?;
            let subject = if self.text.eat("target creature's power") {
                self.aim(Target::creature())?
            } else {
                self.subject()?
            };
            self.text.expect("until end of turn").filter(|()| self.is_single(&subject))?;
            Effect::Pump(subject.clone(), Amount::Power(subject), 0.into())
        };
        self.add(effect)
    }

    /// One thing that a player does.
    pub fn act(&mut self, who: &Subject) -> Option<()> {
        // The form of the verb tells "each opponent loses 1 life and draws" from "and draw".
        let is_plain = *who == Subject::YOU || self.ability.effects.is_empty();
        let mut verb = |verb: &str| {
            is_plain && self.text.eat(verb)
                || *who != Subject::YOU && self.text.eat(&format!("{verb}s"))
        };
        let verbs = [
            "gain",
            "lose",
            "draw",
            "discard",
            "mill",
            "create",
            "sacrifice",
            "get",
            "reveal",
            "shuffle",
            "skip",
        ];
        let who = who.clone();
        let effect = match verbs.into_iter().find(|name| verb(name))? {
            "gain" => Effect::GainLife(who, self.quantity("life")?),
            "lose" if who == Subject::YOU && self.text.eat("half your life, rounded up") => {
                Effect::LoseLife(who, Amount::HalfYourLife)
            }
            "lose" => Effect::LoseLife(who, self.quantity("life")?),
            "draw" => Effect::Draw(who, self.quantity("cards|card")?),
            "discard" => {
                let amount = if self.text.eat("your hand|their hand") {
                    i16::from(u8::MAX).into()
                } else {
                    self.quantity("cards|card")?
                };
                if self.text.eat("at random") {
                    Effect::DiscardAtRandom(who, amount)
                } else {
                    Effect::Discard(who, amount)
                }
            }
            "mill" => Effect::Mill(who, self.quantity("cards|card")?),
            "create" => return self.creation(who),
            "sacrifice" => {
                let filter = self.text.one(Thing::Permanent)?;
                self.text.eat("of their choice");
                Effect::Sacrifice(who, filter)
            }
            "get" => Effect::Poison(who, self.quantity("poison counters|poison counter")?),
            "reveal" => {
                let filter = self
                    .text
                    .expect("their hand. you choose")
                    .and_then(|()| self.text.one(Thing::Card))?;
                self.text.expect("from it. that player discards that card")?;
                Effect::Duress(who, filter)
            }
            "shuffle" => self
                .text
                .eat("the cards from their hand into their library, then draws that many cards")
                .then_some(Effect::Redraw(who))?,
            _ => self
                .text
                .eat("all combat phases of their next turn")
                .then_some(Effect::SkipCombat(who))?,
        };
        self.add(effect)
    }
}
