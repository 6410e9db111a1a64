//! Ranks and drops.

use fm_hand_ai::CardId;
use fm_hand_ai::duel::{DropPool, Drops, Generator, Rank, RankTable, Scorecard, Victory};

#[test]
fn each_figure_changes_the_score_at_its_limits() {
    type Row = (fn(&mut Scorecard) -> &mut u16, [u16; 4], [i32; 4]);
    let rows: [Row; 10] = [
        (|card| &mut card.turns, [5, 9, 29, 33], [-4, -8, -8, -4]),
        (|card| &mut card.counters.effective_attacks, [2, 4, 10, 20], [-2; 4]),
        (|card| &mut card.counters.defensive_wins, [2, 6, 10, 15], [-10; 4]),
        (|card| &mut card.counters.face_down_plays, [1, 11, 21, 31], [-2; 4]),
        (|card| &mut card.counters.pure_magic, [1, 4, 7, 10], [-6, -4, -4, -4]),
        (|card| &mut card.counters.traps_triggered, [1, 3, 5, 7], [-10, -8, -8, -8]),
        (|card| &mut card.cards_used, [9, 13, 33, 37], [-3, -12, -5, -2]),
        (|card| &mut card.lp, [100, 1000, 7000, 8000], [2, 5, 4, 2]),
        (|card| &mut card.counters.fusions, [1, 5, 10, 15], [-4; 4]),
        (|card| &mut card.counters.equips, [1, 5, 10, 15], [-4; 4]),
    ];
    for (figure, limits, changes) in rows {
        let score = |value| {
            let mut card = Scorecard::default();
            *figure(&mut card) = value;
            RankTable::default().score(&card)
        };
        assert_eq!(limits.map(|limit| score(limit) - score(limit - 1)), changes);
        assert_eq!(score(u16::MAX), score(limits[3]));
    }
}

#[test]
fn the_ending_counts_and_the_score_is_graded_by_tens() {
    let scores = [Victory::LifePoints, Victory::DeckOut, Victory::Exodia].map(|ending| {
        let mut card = Scorecard::default();
        card.ending = ending;
        RankTable::default().score(&card)
    });
    assert_eq!(scores, [101, 59, 139]);
    let graded = [139, 89, 79, 50, 49, 20, 19, -140].map(Rank::of);
    assert_eq!(
        graded.map(|rank| rank.to_string()),
        ["S-POW", "A-POW", "B-POW", "D-POW", "D-TEC", "B-TEC", "A-TEC", "S-TEC"]
    );
    assert_eq!(graded.map(Rank::starchips), [5, 4, 3, 1, 1, 3, 4, 5]);
    assert_eq!(
        [1, 2, 5, 6].map(|index| graded[index].pool()),
        [DropPool::SaPow, DropPool::Bcd, DropPool::Bcd, DropPool::SaTec]
    );
}

#[test]
fn a_reward_is_one_draw_with_no_retry() {
    let [a, b, c] = [1, 2, 722].map(|number| CardId::new(number).unwrap());
    // The first draw after boot picks 532.
    let won =
        |weights: [u16; 2]| Drops::new([(c, weights[1]), (a, weights[0])]).won(Generator::BOOT);
    assert_eq!([won([532, 1]), won([531, 1]), won([530, 1])], [Some(a), Some(c), None]);
    let overfull = Drops::new([(a, 2000), (b, 100), (c, 100)]);
    assert_eq!(overfull.weights(), [(a, 2000), (b, 48)]);
    assert_eq!(overfull.waits(Generator::BOOT, c).next(), None);
}
