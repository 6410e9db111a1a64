//! Cards built in code, with extreme numbers and senseless combinations.

use mtg_combat::cards::*;
use mtg_combat::round::*;
use mtg_combat::{Budget, Color, Creature, Explanation, Keyword, Land, SetupErrorKind};
use tiebreak_core::{Chance, Seeded};

use crate::{cases, pick};

/// Makes things up: mostly small, and sometimes at a limit.
struct Inventor(Seeded);

impl Inventor {
    fn one<T: Clone>(&mut self, items: &[T]) -> T {
        pick(&mut self.0, items)
    }

    fn rarely(&mut self) -> bool {
        self.0.percent("rarely", 15)
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rarely().then(|| make(self))
    }

    fn some<T>(&mut self, sizes: &[usize], mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.one(sizes)).map(|_| make(self)).collect()
    }

    fn whose(&mut self) -> Whose {
        self.one(&[Whose::Either, Whose::Yours, Whose::Opponents])
    }

    fn card_type(&mut self) -> CardType {
        self.one(&[CardType::Any, CardType::Creature, CardType::Land, CardType::Sorcery])
    }

    fn filter(&mut self) -> Filter {
        let mut filter = Filter::of(self.whose());
        filter.not_colors.extend(self.maybe(|it| it.one(Color::ALL)));
        filter.without = self.maybe(|it| it.one(Keyword::ALL));
        filter.least_power = self.maybe(|it| it.one(&[i32::MIN, 2, i32::MAX]));
        (filter.attacking, filter.other) = (self.rarely(), self.rarely());
        filter
    }

    fn amount(&mut self) -> Amount {
        let number = self.one(&[i16::MIN, -1, 0, 1, 1, 2, 2, 3, 999, i16::MAX]);
        let counted = Amount::PerCreature(number, self.filter());
        let landed = Amount::PerLand(number, self.whose(), Land::Forest);
        self.one(&[number.into(), number.into(), Amount::X, Amount::HalfYourLife, counted, landed])
    }

    fn effect(&mut self) -> Effect {
        use Effect::*;
        let groups = [Subject::Players(self.whose()), Subject::Creatures(self.filter())];
        let others = [Subject::Target, Subject::Target, Subject::TargetsOwner, Subject::This];
        let subject = self.one(&[&groups[..], &others, &[Subject::Lands(None)]].concat());
        let on = || subject.clone();
        let (number, more, keyword) = (self.amount(), self.amount(), self.one(Keyword::ALL));
        let amount = || number.clone();
        let zone = self.one(&[Zone::Hand, Zone::TopOfLibrary, Zone::Library]);
        let prices = [
            Price::Lands(self.one(&[0, 1, 255]), Land::Forest),
            Price::Discard(self.card_type()),
            Price::DiscardAtRandom,
        ];
        let price = self.one(&prices);
        self.one(&[
            Damage(on(), amount()),
            Destroy(on()),
            Move(on(), zone),
            Move(on(), Zone::Battlefield),
            Tap(on()),
            Untap(on()),
            Pump(on(), amount(), more),
            Grant(on(), keyword),
            Lure(on()),
            GainLife(on(), amount()),
            LoseLife(on(), amount()),
            Draw(on(), amount()),
            Discard(on(), amount()),
            DiscardAtRandom(on(), amount()),
            FetchLand(None),
            Counters(on(), amount()),
            Fight(Subject::This, on()),
            Copy(on()),
            Stun(on()),
            Mill(on(), amount()),
            Scry(amount()),
            SacrificeUnless(price),
        ])
    }

    fn ability(&mut self, trigger: Trigger) -> Ability {
        let mut ability =
            Ability::new(trigger, self.some(&[0, 1, 1, 1, 2, 2, 3, 16], Self::effect));
        let kinds = [
            Target::any(),
            Target::land(),
            Target::matching(self.filter()),
            Target::in_graveyard(self.card_type()),
        ];
        let (least, most) = self.one(&[(1, 1), (1, 1), (0, 0), (0, 2), (2, 3), (0, 20), (20, 20)]);
        let mut target = self.one(&kinds).between(least, most);
        target.graveyard = target.graveyard.or(self.maybe(Self::card_type));
        ability.target = self.one(&[None, Some(target)]);
        ability
    }

    fn cost(&mut self) -> ManaCost {
        self.one(&["0", "0", "1", "G", "2", "X", "XRG", "99"]).parse().unwrap()
    }

    fn creature(&mut self) -> Card {
        let mut creature = Creature::new(
            self.one(&[-1000, 0, 1, 2, 2, 3, 5, 1000]),
            self.one(&[1, 1, 2, 3, 4, 1000]),
        );
        creature.keywords.extend(self.some(&[0, 1, 2, 8], |it| it.one(Keyword::ALL)));
        creature.toxic = self.maybe(|it| it.one(&[1, 1000])).unwrap_or(0);
        creature.value = self.maybe(|it| it.one(&[0, 10_000]));
        let mut card = Card::creature("Beast", self.cost(), creature);
        card.abilities = self.some(&[0, 0, 1, 1, 2, 6], |it| {
            let trigger = it.one(&[
                Trigger::Enters,
                Trigger::Attacks,
                Trigger::Dies,
                Trigger::Blocks,
                Trigger::HitsPlayer,
                Trigger::GainsLife,
            ]);
            it.ability(trigger)
        });
        card.abilities.extend(self.maybe(|it| it.ability(Trigger::Tap)));
        card.abilities.extend(self.maybe(|it| {
            Ability::new(Trigger::Static, [Effect::Evade(Subject::This, it.filter())])
        }));
        card
    }

    fn card(&mut self) -> Card {
        let kind = match self.0.below("kind", 8) {
            0 | 1 => return Card::land(self.one(&[Land::Forest, Land::Mountain])),
            2..=4 => return self.creature(),
            5 => CardKind::Sorcery,
            6 => CardKind::Instant,
            _ => CardKind::Ambush,
        };
        let mut card = Card::new("Spell", self.cost(), kind);
        card.abilities = self.some(&[1, 1, 1, 2, 8], |it| it.ability(Trigger::Cast));
        card
    }

    fn side(&mut self, attacks: bool) -> Side {
        let creatures = self.some(&[0, 1, 2, 2, 3, 3, 4, 40], |it| {
            let mut permanent = Permanent::from(it.creature());
            permanent.boost = it.maybe(|it| [it.one(&[-1000, 1000]), 1000]).unwrap_or_default();
            (permanent.tapped, permanent.lured) = (it.rarely(), it.rarely());
            permanent.attacking = attacks && !it.rarely();
            permanent
        });
        let mut side = Side::new(self.one(&[1, 7, 20, 3000, 1_000_000]), creatures);
        side.lands = self.some(&[0, 2, 5, 40], |it| it.one(Land::ALL));
        side.graveyard = self.some(&[0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 5, 250], Self::card);
        (side.unknown_cards, side.library) = (self.one(&[0, 2, 1000]), self.one(&[0, 30, 1000]));
        side
    }

    fn position(&mut self) -> PositionSetup {
        use Phase::*;
        let phase = self.one(&[BeforeCombat, BeforeCombat, Blocked, AfterCombat, Attacked]);
        let mut setup =
            PositionSetup::new(self.side(phase == Blocked), self.side(phase == Attacked));
        (setup.phase, setup.you.hand) = (phase, self.some(&[1, 2, 3, 20], Self::card));
        if let (Blocked, [blocker, ..]) = (phase, &mut setup.opponent.creatures[..]) {
            blocker.blocking = Some(self.one(&[0, 0, 1, usize::MAX]));
        }
        let mut values = Values::suited_to(&setup.you, &setup.opponent);
        for value in [
            &mut values.life,
            &mut values.opponent_life,
            &mut values.land,
            &mut values.creature_card,
            &mut values.removal,
        ] {
            *value = self.maybe(|it| it.one(&[0, 1000])).unwrap_or(*value);
        }
        setup.values = Some(values);
        setup
    }
}

#[test]
fn any_position_that_passes_its_checks_gets_a_plan() {
    let (mut planner, mut planned) = (Planner::new(), 0);
    for case in 0..cases(100) {
        let mut inventor = Inventor(Seeded::for_game(12, case.into()));
        let Ok(position) = Position::new(inventor.position()) else { continue };
        let budget = &mut Budget::new(inventor.one(&[0, 5000, 100_000]));
        let plan = planner.plan(&position, budget, &mut Explanation::new());
        assert!(plan.score.0.abs() <= 1_000_000, "case {case}");
        assert!(plan.steps.iter().all(|step| !position.describe(step).is_empty()), "case {case}");
        planned += 1;
    }
    assert!(planned > cases(100) / 2, "{planned}");
}

#[test]
fn any_decks_that_pass_their_checks_finish_a_game() {
    for case in 0..cases(40) {
        let mut inventor = Inventor(Seeded::for_game(13, case.into()));
        let [first, second] = [(); 2].map(|()| {
            let deck = Deck::new(inventor.some(&[7, 12, 16], Inventor::card)).unwrap();
            (inventor.one(Strategy::ALL), deck)
        });
        let setting = Match::new((first.0, &first.1), (second.0, &second.1)).with_budget(20_000);
        let tally = setting.game(0, case.into(), &mut Explanation::new());
        assert!(tally.games() == 1 && (1..=600).contains(&tally.turns), "case {case}");
    }
}

#[test]
fn triggers_that_multiply_come_to_an_end() {
    let everyone = Subject::Creatures(Filter::default());
    let flicker =
        Ability::new(Trigger::Enters, vec![Effect::Move(everyone, Zone::Battlefield); 16]);
    let mut card = Card::from(Creature::new(1, 1));
    card.abilities = vec![flicker.targeting(Target::creature().between(0, 20)); 8];
    let side = || Side::new(20, vec![card.clone(); 40]);
    let mut setup = PositionSetup::new(side(), side());
    setup.you.hand = vec![card; 20];
    let position = Position::new(setup).unwrap();
    assert!(!Planner::new().plan(&position, &mut Budget::new(100_000), &mut ()).exact);
}

#[test]
fn a_card_beyond_the_limits_is_refused_at_both_doors() {
    let place = |card: Card| {
        let mut setup = PositionSetup::default();
        setup.you.hand = vec![card.clone()];
        let errors = [Position::new(setup).unwrap_err(), Deck::new(vec![card; 7]).unwrap_err()];
        assert_eq!(errors[0].to_string().replace("you.hand", "deck"), errors[1].to_string());
        let is_misplaced = *errors[1].kind() == SetupErrorKind::MisplacedAbility;
        assert_eq!(is_misplaced, errors[1].place().ends_with("trigger"));
        errors[1].place().replace("deck[0].", "")
    };
    let on = |trigger| Ability::new(trigger, []);
    let bear = || Card::from(Creature::new(2, 2));
    let spell = |target, effects| {
        Card::sorcery("Spell", ManaCost::default(), target, vec![Effect::FetchLand(None); effects])
    };
    assert_eq!(place(spell(Some(Target::any().between(3, 2)), 1)), "abilities[0].target.least");
    assert_eq!(place(spell(Some(Target::any().between(0, 21)), 1)), "abilities[0].target.most");
    assert_eq!(place(spell(None, 17)), "abilities[0].effects");
    assert_eq!(place(spell(None, 1).with(on(Trigger::Dies))), "abilities[1].trigger");
    assert_eq!(place(bear().with(on(Trigger::Cast))), "abilities[0].trigger");

    assert_eq!(place(Card::land(Land::Forest).with(on(Trigger::Enters))), "abilities[0].trigger");
    assert_eq!(place((0..9).fold(bear(), |card, _| card.with(on(Trigger::Dies)))), "abilities");
    assert_eq!(place(Creature::new(-1001, 1).into()), "power");
    assert_eq!(place(Creature::new(1, 0).into()), "toughness");
    assert_eq!(place(Creature::new(1, 1).times(2).into()), "count");
    assert_eq!(place(Creature::new(1, 1).worth(10_001).into()), "value");
    assert_eq!(place(Creature::new(1, 1).named("n".repeat(501)).into()), "name");
}

#[test]
fn a_step_that_was_tampered_with_is_still_described() {
    let side = |life| Side::new(life, [Creature::new(2, 2)]);
    let position = Position::new(PositionSetup::new(
        side(20),
        Side::new(2, [Card::from(Creature::new(0, 1))]),
    ))
    .unwrap();
    let mut plan = Planner::new().plan(&position, &mut Budget::unlimited(), &mut ());
    let stranger = CardRef { owner: Who::Opponent, pile: Pile::Graveyard, index: usize::MAX };
    assert_eq!(position.card(stranger), None);
    let Some(Step::Damage { strikes, .. }) = plan.steps.last_mut() else { panic!("{plan:?}") };
    strikes[0].blockers.extend([stranger; 2]);
    let elsewhere = Position::new(PositionSetup::default()).unwrap();
    assert!(plan.steps.iter().all(|step| !elsewhere.describe(step).is_empty()));
}
