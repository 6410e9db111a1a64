//! The player's moves, the AI's field phase, and the searches of `best`.

use std::collections::{BTreeMap, BTreeSet};

use fm_hand_ai::duel::{HiddenCard, Move, Seat, Stance, Tabletop, TabletopSetup};
use fm_hand_ai::{
    Board, Budget, CardId, Chance, Monster, Probability, Seeded, Slot, Slots, Star, Terrain, Zone,
};

use crate::scene::{CARDS, deck, duelist, id, ids, monsters, spells};

const FIRST: Zone = Zone::ALL[0];
const DIRECT: Move = Move::Attack { zone: FIRST, target: None };

fn setup(hand: &str, own: &str, theirs: &str) -> TabletopSetup {
    let mut setup = TabletopSetup::default();
    setup.hand = ids(hand);
    (setup.board.player.monsters, setup.board.ai.monsters) = (monsters(own), monsters(theirs));
    setup
}

fn table(setup: &TabletopSetup) -> Tabletop {
    Tabletop::new(setup.clone(), &CARDS).unwrap()
}

fn play(indices: &[u8], star: Option<Star>, face_down: bool) -> Move {
    let hand = indices[1..].iter().fold(Slots::from(Slot::new(indices[0])), |slots, &next| {
        slots.then(Slot::new(next)).unwrap()
    });
    Move::Play { hand, zone: FIRST, star, face_down }
}

fn lethal(setup: &TabletopSetup) -> Option<Vec<Move>> {
    table(setup).lethal(&mut Budget::new(Tabletop::LETHAL_BUDGET)).unwrap()
}

#[test]
fn an_illegal_move_is_refused_with_its_place() {
    let mut start = setup("Zanki, Megamorph", "", "");
    start.board.ai.lp = 100;
    let refusal = |moves: &[Move]| table(&start).apply(moves, &mut ()).unwrap_err().to_string();
    let lone = play(&[0], None, false);
    assert_eq!(
        refusal(&[lone, play(&[1], None, false)]),
        "moves[1]: only the turn's first move may be from the hand"
    );
    assert_eq!(refusal(&[lone, DIRECT, DIRECT]), "moves[2]: the duel is already over");
    assert!(refusal(&[play(&[0], Some(Star::Sun), false)]).ends_with("guardian star Sun"));
    assert!(refusal(&[play(&[0, 1], None, true)]).starts_with("moves[0]: only a single monster"));
    assert_eq!(refusal(&[DIRECT]), "moves[0]: there is no monster in zone 1");
}

#[test]
fn the_rank_counts_what_the_player_does() {
    let counters = |setup: &TabletopSetup, moves: &[Move]| {
        table(setup).apply(moves, &mut ()).unwrap().counters
    };
    let attack = Move::Attack { zone: FIRST, target: Some(FIRST) };
    let chain = counters(
        &setup("Baby Dragon, Time Wizard, Megamorph", "", "Kuriboh"),
        &[play(&[0, 1, 2], None, false), attack],
    );
    assert_eq!(
        (chain.fusions, chain.equips, chain.effective_attacks, chain.face_down_plays),
        (1, 1, 1, 0)
    );
    let hidden = counters(&setup("Zoa", "", "=Kuriboh"), &[play(&[0], None, true), attack]);
    assert_eq!((hidden.face_down_plays, hidden.effective_attacks), (1, 0));
    let magic = |card| {
        counters(&setup(card, "", ""), &[Move::Activate { hand: [Slot::new(0)], star: None }])
            .pure_magic
    };
    assert_eq!([magic("Umi"), magic("Ultimate Dragon")], [1, 0]);
}

#[test]
fn the_field_phase_lists_each_end_with_its_exact_chance() {
    let mut start = setup("", "?=Mystical Elf", "Battle Ox, Battle Ox");
    (start.duelist, start.board.player.spells) = (Some(duelist("Jono")), spells("Fake Trap"));
    let ends = table(&start).field_phase().unwrap();
    let sum = ends.iter().try_fold(Probability::ZERO, |sum, end| sum.checked_add(end.1));
    let summary = ends.iter().map(|(end, chance)| {
        (chance.to_string(), end.counters.traps_triggered, end.counters.defensive_wins)
    });
    let expected = [("9/16", 1, 1), ("3/16", 1, 0), ("3/16", 1, 0), ("1/16", 0, 0)]
        .map(|(chance, traps, walls)| (chance.into(), traps, walls));
    assert_eq!((summary.collect::<Vec<_>>(), sum), (expected.into(), Some(Probability::ONE)));
}

fn random_setup(seed: u64) -> TabletopSetup {
    let random = &mut Seeded::new(seed);
    let own = ids("4, 16, 45, 10, 93, 58, 1, 1, 391, 425");
    let held = ids("657, 315, 658, 337, 661, 320, 332, 347, 349, 672, 675, 329");
    let (traps, any) = (ids("684, 686, 690, 689, 687, 334"), [&own[..], &held].concat());
    let mut some = |pool: &[CardId], least, most| -> Vec<_> {
        (0..least + random.below("count", most - least + 1))
            .map(|_| pool[random.below("card", pool.len() as u32) as usize])
            .collect()
    };
    let mut setup = TabletopSetup::default();
    setup.hand = some(&any, 1, 3);
    for (side, set) in [(&mut setup.board.player, &held), (&mut setup.board.ai, &traps)] {
        for (index, card) in some(&own, 0, 2).into_iter().enumerate() {
            let mut monster = Monster::new(card);
            monster.star = CARDS.card(card).unwrap().stars[index];
            monster.stance =
                if (seed >> index).is_multiple_of(3) { Stance::Defense } else { Stance::Attack };
            side.monsters.0[index] = Some(monster);
        }
        side.spells.0.iter_mut().zip(some(set, 0, 3)).for_each(|(zone, card)| *zone = Some(card));
    }
    setup.board.ai.lp = 300 + 350 * (seed % 16) as u16;
    setup
}

/// Every order of the hand on the first three zones, and every other play.
fn all_plays(held: usize) -> Vec<Move> {
    let slots = || (0..held as u8).map(Slot::new);
    let mut orders: Vec<_> = slots().map(Slots::from).collect();
    for index in 0.. {
        let Some(&order) = orders.get(index) else { break };
        orders.extend(slots().filter_map(|slot| order.then(slot)));
    }
    let zones = || Zone::ALL[..3].iter().copied();
    let summons = orders.into_iter().flat_map(|hand| {
        zones().map(move |zone| Move::Play { hand, zone, star: None, face_down: false })
    });
    let sets = slots().flat_map(|slot| zones().map(move |zone| Move::Set { hand: [slot], zone }));
    summons
        .chain(sets)
        .chain(slots().map(|slot| Move::Activate { hand: [slot], star: None }))
        .collect()
}

/// The plain twin of `lethal` with every card known: it tries every legal move, with no bound.
fn can_win(
    table: &Tabletop,
    held: usize,
    line: &mut Vec<Move>,
    tried: &mut BTreeSet<(bool, Board, BTreeSet<Move>)>,
) -> bool {
    let Ok(after) = table.apply(line, &mut ()) else { return false };
    let attackers: BTreeSet<_> = line
        .iter()
        .copied()
        .filter(|made| matches!(made, Move::Attack { .. } | Move::Use { .. }))
        .collect();
    let key = (line.is_empty(), after.board, attackers);
    if after.winner.is_some() || !tried.insert(key) {
        return after.winner == Some(Seat::Player);
    }
    let (own, targets) =
        (&after.board.player, || Zone::ALL[..3].iter().copied().map(Some).chain([None]));
    let attacks = own
        .monsters
        .iter()
        .flat_map(|(zone, _)| targets().map(move |target| Move::Attack { zone, target }));
    let uses = own
        .spells
        .iter()
        .flat_map(|(spell, _)| targets().map(move |zone| Move::Use { spell, zone, star: None }));
    let moves = if line.is_empty() { all_plays(held) } else { attacks.chain(uses).collect() };
    moves.into_iter().any(|next| {
        let starred = Star::ALL.iter().filter_map(|&star| match next {
            Move::Play { hand, zone, .. } => {
                Some(Move::Play { hand, zone, star: Some(star), face_down: false })
            }
            Move::Activate { hand, .. } => Some(Move::Activate { hand, star: Some(star) }),
            Move::Use { spell, zone, .. } => Some(Move::Use { spell, zone, star: Some(star) }),
            _ => None,
        });
        std::iter::once(next).chain(starred).any(|next| {
            line.push(next);
            let wins = can_win(table, held, line, tried);
            line.pop();
            wins
        })
    })
}

#[test]
fn a_sure_win_is_found_exactly_where_trying_every_move_finds_one() {
    let mut wins = 0;
    for seed in 0..200 {
        let setup = random_setup(seed);
        let (table, found) = (table(&setup), lethal(&setup));
        assert_eq!(
            found.is_some(),
            can_win(&table, setup.hand.len(), &mut Vec::new(), &mut BTreeSet::new()),
            "seed {seed}"
        );
        if let Some(moves) = found {
            assert_eq!(
                table.apply(&moves, &mut ()).unwrap().winner,
                Some(Seat::Player),
                "seed {seed}"
            );
            wins += 1;
        }
    }
    assert!((30..170).contains(&wins), "{wins}");
}

#[test]
fn a_sure_win_holds_whatever_the_unseen_cards_are() {
    let (zone, mut wins) = (Zone::ALL[4], 0);
    for seed in 0..600 {
        let mut setup = random_setup(seed);
        setup.board.player.monsters[Zone::ALL[3]] = monsters("380/1000")[FIRST];
        let stance = if seed % 4 == 0 { Stance::Defense } else { Stance::Attack };
        let is_monster = seed % 2 == 0;
        setup.hidden = vec![if is_monster {
            HiddenCard::Monster { zone, modifier: 0, stance: Some(stance) }
        } else {
            HiddenCard::Spell { zone }
        }];
        let Some(moves) = lethal(&setup) else { continue };
        wins += 1;
        setup.hidden.clear();
        for card in CARDS.iter().filter(|card| card.kind.is_monster() == is_monster) {
            let mut monster = Monster::new(card.id);
            (monster.stance, monster.star) = (stance, card.stars[0]);
            (setup.board.ai.monsters[zone], setup.board.ai.spells[zone]) =
                (is_monster.then_some(monster), (!is_monster).then_some(card.id));
            let wins_after = |count| {
                table(&setup)
                    .apply(&moves[..count], &mut ())
                    .is_ok_and(|end| end.winner == Some(Seat::Player))
            };
            assert!(
                (1..=moves.len()).rev().any(wins_after),
                "seed {seed}, {}: {moves:?}",
                card.name
            );
        }
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn with_the_sample_an_unseen_monster_may_still_be_any_of_the_game() {
    // On Sogen, Gate Guardian defends with 3900, and under Mars it has the edge on Jupiter.
    let wins = |attack: i16| {
        let mut setup = setup("", "Mystical Elf, Kuriboh", "");
        let elf = setup.board.player.monsters[FIRST].as_mut().unwrap();
        (elf.modifier, elf.star) = (attack - 800, Some(Star::Jupiter));
        let stance = Some(Stance::Defense);
        setup.hidden = vec![HiddenCard::Monster { zone: FIRST, modifier: 0, stance }];
        (setup.board.terrain, setup.board.ai.lp) = (Terrain::Sogen, 100);
        lethal(&setup).is_some()
    };
    assert_eq!([wins(4000), wins(4400), wins(4410)], [false, false, true]);
}

#[test]
fn an_unseen_set_card_takes_one_attacker_out_of_a_sure_win() {
    let wins = |hand, own| {
        let mut setup = setup(hand, own, "");
        (setup.board.ai.lp, setup.hidden) = (1000, vec![HiddenCard::Spell { zone: FIRST }]);
        lethal(&setup).is_some()
    };
    assert_eq!(
        [wins("Megamorph", "Zoa"), wins("Zanki", "Zoa"), wins("672", "Zoa"), wins("347", "")],
        [false, true, true, false]
    );
}

#[test]
fn the_monsters_are_those_of_every_order_on_every_zone() {
    for seed in 0..300 {
        let setup = random_setup(seed);
        let (table, mut expected) = (table(&setup), BTreeMap::new());
        for next in all_plays(setup.hand.len()) {
            let Ok(after) = table.apply(&[next], &mut ()) else { continue };
            let is_cast = after.counters.pure_magic > 0;
            for (zone, monster) in after.board.player.monsters.iter().filter(|_| !is_cast) {
                if setup.board.player.monsters[zone].map(|old| (old.card, old.modifier))
                    != Some((monster.card, monster.modifier))
                {
                    let shortest =
                        expected.entry((monster.card, monster.modifier)).or_insert(usize::MAX);
                    *shortest = next.play().unwrap().slots().len().min(*shortest);
                }
            }
        }
        let found = table.monsters();
        assert!(found.is_sorted_by_key(|one| std::cmp::Reverse(one.stats.attack)));
        let found = found
            .iter()
            .map(|one| ((one.monster.card, one.monster.modifier), one.play.slots().len()));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "seed {seed}");
    }
}

#[test]
fn advice_finds_the_only_play_that_survives() {
    let mut setup = setup("Kuriboh, Baby Dragon, Raigeki, Zanki, Battle Ox", "", "1, 1, Metalzoa");
    (setup.duelist, setup.board.player.lp, setup.turn) = (Some(duelist("Seto 3rd")), 5000, 4);
    let advise =
        |seed| table(&setup).advise(&deck(), seed, &mut Budget::new(600), &mut ()).unwrap();
    let advice = advise(1);
    assert_eq!(
        advice.moves[0].play().unwrap().slots().last().map(|slot| setup.hand[slot.index()]),
        Some(id("Raigeki"))
    );
    assert!(advice.wins.unwrap().hits > 0 && table(&setup).apply(&advice.moves, &mut ()).is_ok());
    assert_eq!(advice, advise(1));
}

#[test]
fn a_sure_win_may_lose_a_battle_to_draw_out_a_trap() {
    // Kuriboh must fail against the wall whether or not a trap stops it, so the curse has to wait.
    let mut setup = setup("", "Kuriboh, Kuriboh/50, Zoa", "=Skull Servant/200");
    (setup.board.player.spells, setup.board.ai.lp) = (spells("Spellbinding Circle"), 2600);
    setup.hidden = vec![HiddenCard::Spell { zone: FIRST }];
    let moves = lethal(&setup).unwrap();
    assert!(matches!(moves[..], [Move::Attack { .. }, Move::Use { .. }, ..]), "{moves:?}");
}
