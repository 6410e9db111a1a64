//! Cards and moves that are made up, or come from another table.

use fm_hand_ai::duel::{
    Deal, Deck, DeckSource, Duel, DuelSetup, FieldAi, HiddenCard, Pool, Rulings, Situation,
    SituationSetup, StateSearch,
};
use fm_hand_ai::{
    Board, Budget, Card, CardId, CardTable, CardType, Monster, Opponent, Play, Seeded, SetupError,
    SetupErrorKind, Slot, Slots, TableSetup, Terrain, Zone,
};

use crate::scene::{CARDS, against, deck, duelist, monsters, spells};

/// The sample lacks it.
const STRANGER: CardId = CardId::new(3).unwrap();
const FIRST: Zone = Zone::ALL[0];

/// A deck of a larger table, with the stranger first.
fn foreign_deck() -> Deck {
    let mut table = TableSetup::default();
    table.cards.extend(CARDS.iter().cloned());
    table.cards.push(Card::new(STRANGER, "Stranger", CardType::Beast));
    let mut list = *deck().cards();
    list[0] = STRANGER;
    Deck::as_listed(&list, &CardTable::new(table).unwrap()).unwrap()
}

/// Where the stranger was found.
fn place<T: std::fmt::Debug>(result: Result<T, SetupError>) -> String {
    let error = result.unwrap_err();
    assert!(matches!(error.kind(), SetupErrorKind::MissingCard { card: STRANGER, .. }), "{error}");
    error.place().into()
}

#[test]
fn look_ups_find_nothing() {
    assert_eq!((CARDS.card(STRANGER), CARDS.name(STRANGER)), (None, None));
    assert_eq!(CARDS.true_stats(Monster::new(STRANGER), Terrain::Normal), None);
    assert_eq!((CARDS.fusion(STRANGER, STRANGER), CARDS.ritual(STRANGER)), (None, None));
    assert!(!CARDS.fits(STRANGER, STRANGER));
}

#[test]
fn a_duel_refuses_a_foreign_deck_deal_or_pool() {
    let (own, foreign) = (*deck().cards(), *foreign_deck().cards());
    let refusal = |setup| place(Duel::new(setup, &CARDS));
    let dealt = |player, ai| refusal(DuelSetup::dealt(duelist("Jono"), Deal { player, ai }));
    assert_eq!(refusal(DuelSetup::new(duelist("Jono"), foreign_deck())), "deck[0]");
    assert_eq!([dealt(foreign, own), dealt(own, foreign)], ["deal.player[0]", "deal.ai[0]"]);
    let mut jono = duelist("Jono");
    jono.deck = Some(DeckSource::Pool(Pool::new(foreign.map(|card| (card, 1))).unwrap()));
    assert_eq!(refusal(DuelSetup::new(jono.clone(), deck())), "duelist.deck");
    jono.opponent.hand_size = 0;
    let error = Duel::new(DuelSetup::dealt(jono, Deal { player: own, ai: own }), &CARDS);
    assert_eq!(error.unwrap_err().place(), "duelist.opponent.hand_size");
}

#[test]
fn a_situation_and_a_search_refuse_foreign_cards() {
    let mut setup = SituationSetup::new(duelist("Duel Master K"));
    setup.player_deck = Some(foreign_deck());
    assert_eq!(place(Situation::new(setup.clone(), &CARDS)), "player_deck[0]");
    (setup.player_deck, setup.seen) = (Some(deck()), Some(vec![STRANGER]));
    assert_eq!(place(Situation::new(setup, &CARDS)), "seen[0]");
    let search = StateSearch::run(&foreign_deck(), &[STRANGER], &CARDS, &mut Budget::new(1));
    assert_eq!(place(search), "opening[0]");
}

#[test]
fn a_hidden_card_needs_a_zone_to_itself() {
    let check = |hidden: &[HiddenCard]| {
        let mut setup = SituationSetup::new(duelist("Jono"));
        (setup.board.ai.monsters, setup.hidden) = (monsters("Zoa"), hidden.to_vec());
        Situation::new(setup, &CARDS).err().map(|error| error.to_string())
    };
    let spell = HiddenCard::Spell { zone: FIRST };
    let monster = HiddenCard::Monster { zone: FIRST, modifier: 0, stance: None };
    assert_eq!(check(&[spell]), None);
    assert_eq!(check(&[spell, spell]).unwrap(), "hidden[1]: that zone already has a card");
    assert_eq!(check(&[monster]).unwrap(), "hidden[0]: that zone already has a card");
}

#[test]
fn the_field_ai_checks_its_opponent_and_each_board() {
    let mut jono = Opponent::named("Jono").unwrap();
    let mut ai = FieldAi::new(jono, Rulings::default(), &CARDS).unwrap();
    let mut board = Board::default();
    board.ai.monsters = monsters("Zoa");
    let mut decide = |board: &Board| ai.decide(board, &mut Seeded::new(0), &mut ());
    assert_eq!(allocation_counter::measure(|| assert!(decide(&board).is_ok())).count_total, 0);
    board.player.spells = spells("Zoa");
    assert!(matches!(decide(&board).unwrap_err().kind(), SetupErrorKind::WrongRow { .. }));
    board.ai.monsters[FIRST] = Some(Monster::new(STRANGER));
    assert_eq!(place(decide(&board)), "board.ai.monsters[0]");
    jono.attack_probability = 101;
    let error = FieldAi::new(jono, Rulings::default(), &CARDS).unwrap_err();
    assert_eq!(error.place(), "opponent.attack_probability");
}

#[test]
fn a_play_that_cannot_be_made_has_no_outcome() {
    let position = against("Jono", "Zoa, Fake Trap").position();
    let [zoa, trap, beyond] = [0, 1, 2].map(Slot::new);
    let too_far = Play::Summon(Slots::from(zoa).then(beyond).unwrap(), FIRST);
    for play in [too_far, Play::Activate(zoa), Play::Activate(trap), Play::Set(zoa, FIRST)] {
        assert_eq!(position.outcome(play), None, "{play:?}");
    }
    let wasted = position.outcome(Play::Summon(trap.into(), FIRST)).unwrap();
    assert!(!wasted.face_down && wasted.stats.is_none());
}

#[test]
fn a_play_has_at_most_five_different_slots() {
    let chain = |last| {
        (1..=last)
            .try_fold(Slots::from(Slot::new(0)), |so_far, index| so_far.then(Slot::new(index)))
    };
    assert_eq!(chain(4).unwrap().as_slice(), [0, 1, 2, 3, 4].map(Slot::new));
    assert_eq!((chain(5), chain(1).unwrap().then(Slot::new(1))), (None, None));
}
