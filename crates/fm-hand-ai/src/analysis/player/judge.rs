//! The chance of winning from the end of a turn, for every board and hand that the turn can leave.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::belief::{Belief, Role, Scouting, Spread, Threat};
use super::board_features::{Description, Outlook, describe, points};
use super::hand_features::{Aim, Holdings};
use super::network::{BOARD, CONTEXT, FIT, HAND, INPUTS, Network, Sums, WIDE};
use crate::analysis::choices::{Chain, HELD_SETS, Held};
use crate::policy::EARLY_DECK_COUNT;
use crate::policy::fighter::Fighter;
use crate::rules::{Board, CardId, CardTable, HELD, Monster, Terrain, View, Zone, equip_bonus};

/// What a player works out once a duel.
#[derive(Clone, Debug)]
pub struct Study {
    scouting: Scouting,
    aim: Aim,
}

impl Study {
    pub fn new(view: &View<'_>) -> Self {
        Self { scouting: Scouting::new(view), aim: Aim::of(&view.briefing.deck, view.cards()) }
    }
}

/// All that stays the same through one turn.
#[derive(Clone, Debug)]
pub struct Judge {
    pub belief: Belief,
    ace: CardId,
    /// As it was before the play.
    hand: ArrayVec<CardId, HELD>,
    holdings: Holdings,
    terrain: Terrain,
    sees: bool,
    fears_spells: bool,
    context: [f32; CONTEXT.end],
    context_sums: Sums,
    outlooks: [OnceCell<Box<Outlook>>; Terrain::ALL.len()],
    hand_sums: Box<[OnceCell<Sums>; HELD_SETS]>,
}

/// A board as the network has taken it in, to be tried with one hand after another.
#[derive(Clone, Debug)]
pub struct Appraisal {
    sums: Sums,
    best: Option<Fighter>,
    wall: u16,
    /// What each held card would add to the best monster.
    bonuses: [u16; HELD],
    terrain: Terrain,
}

impl Judge {
    pub fn new(view: &View<'_>, chains: &[Chain], study: &Study, network: &Network) -> Self {
        let (opponent, Aim { ace, frequency }) = (view.opponent(), study.aim);
        let deck_count = view.briefing.rules.deck_count(view.turn(), view.ai_cards);
        let mut judge = Self {
            belief: Belief::new(view, &study.scouting),
            ace,
            hand: view.hand().iter().copied().collect(),
            holdings: Holdings::new(view, chains, ace),
            terrain: view.board().terrain,
            sees: opponent.sees_face_down,
            fears_spells: deck_count < EARLY_DECK_COUNT,
            context: [0.0; CONTEXT.end],
            context_sums: [0.0; WIDE],
            outlooks: Default::default(),
            hand_sums: Box::default(),
        };
        let (cards, Belief { next, later, spells, .. }) = (view.cards(), &judge.belief);
        let attack = |spread: &Spread, share| {
            points(spread.quantile(share).map_or(0, |card| cards.base_stats(card).attack))
        };
        let (outlook, ace) =
            (judge.outlook(cards, judge.terrain), cards.field_stats(ace, judge.terrain).attack);
        let [bonus, boost, sweepers, traps] = judge.holdings.density.map(|density| 8.0 * density);
        judge.context = [
            1.0,
            f32::from(judge.sees),
            f32::from(opponent.hand_size) / 20.0,
            f32::from(opponent.attack_probability) / 100.0,
            f32::from(opponent.total_domination.find_best_combo) / 100.0,
            f32::from(judge.fears_spells),
            f32::from(view.turn().min(10)) / 10.0,
            (1.0 - (view.ai_cards as f32 - HELD as f32) / 20.0).max(0.0),
            spells[Role::Sweeper as usize],
            spells[Role::Trap as usize],
            spells[Role::Curse as usize],
            spells[Role::Duster as usize],
            spells[Role::Swords as usize],
            spells[Role::Equip as usize],
            attack(next, 0.1),
            attack(next, 0.9),
            attack(later, 0.2),
            attack(later, 0.8),
            points(ace),
            3.0 * frequency,
            outlook.next.beats(ace.saturating_add(500), None),
            outlook.later.beats(ace.saturating_add(1000), None),
            bonus,
            boost,
            sweepers,
            traps,
        ];
        judge.context_sums = network.add([0.0; WIDE], CONTEXT.start, &judge.context);
        judge
    }

    pub fn outlook(&self, cards: &CardTable, terrain: Terrain) -> &Outlook {
        self.outlooks[terrain as usize].get_or_init(|| {
            let Belief { next, later, .. } = &self.belief;
            let newcomer = |card| {
                let monster = Monster { star: cards.stars(card)[0], ..Monster::new(card) };
                Fighter { zone: Zone::ALL[0], monster, stats: cards.stats(monster, terrain) }
            };
            Box::new(Outlook {
                next: Threat::new(next, cards, terrain),
                later: Threat::new(later, cards, terrain),
                newcomers: [0.6, 0.12].map(|share| next.quantile(share).map(newcomer)),
                ace: self.ace,
            })
        })
    }

    fn describe(&self, board: &Board, cards: &CardTable) -> Description {
        describe(board, cards, self.outlook(cards, board.terrain), self.sees, self.fears_spells)
    }

    pub fn appraise(&self, board: &Board, cards: &CardTable, network: &Network) -> Appraisal {
        let Description { inputs, own_best: best, wall } = self.describe(board, cards);
        let mut bonuses = [0; HELD];
        for (bonus, &card) in bonuses.iter_mut().zip(&self.hand) {
            if best.is_some_and(|best| cards.fits(card, best.monster.card)) {
                *bonus = equip_bonus(card).unsigned_abs();
            }
        }
        let sums = network.add(self.context_sums, BOARD.start, &inputs);
        Appraisal { sums, best, wall, bonuses, terrain: board.terrain }
    }

    /// How the kept cards bear on the board.
    fn fit(&self, board: &Appraisal, kept: Held, cards: &CardTable) -> [f32; FIT.end - FIT.start] {
        let bonus: u16 =
            (0..HELD).map(|slot| board.bonuses[slot] * u16::from(kept >> slot & 1)).sum();
        let (equipped, star) =
            board.best.map_or((0, None), |best| (best.stats.attack + bonus, best.monster.star));
        let from_hand = self.holdings.attack(kept);
        [
            points(4 * i32::from(bonus)),
            1.0 - self.outlook(cards, board.terrain).later.beats(equipped, star),
            f32::from(equipped > board.wall),
            f32::from(from_hand > board.wall),
        ]
    }

    fn hand_inputs(&self, kept: Held, cards: &CardTable) -> [f32; HAND.end - HAND.start] {
        self.holdings.describe(kept, self.outlook(cards, self.terrain))
    }

    pub fn value(
        &self,
        board: &Appraisal,
        kept: Held,
        cards: &CardTable,
        network: &Network,
    ) -> f32 {
        let hand = self.hand_sums[usize::from(kept)]
            .get_or_init(|| network.add([0.0; WIDE], HAND.start, &self.hand_inputs(kept, cards)));
        let sums = std::array::from_fn(|unit| board.sums[unit] + hand[unit]);
        network.value(&network.narrow(&network.add(sums, FIT.start, &self.fit(board, kept, cards))))
    }

    /// All inputs at once, as training needs them.
    pub fn inputs(
        &self,
        board: &Board,
        kept: Held,
        cards: &CardTable,
        network: &Network,
    ) -> [f32; INPUTS] {
        let mut inputs = [0.0; INPUTS];
        inputs[CONTEXT].copy_from_slice(&self.context);
        inputs[BOARD].copy_from_slice(&self.describe(board, cards).inputs);
        inputs[HAND].copy_from_slice(&self.hand_inputs(kept, cards));
        inputs[FIT].copy_from_slice(&self.fit(&self.appraise(board, cards, network), kept, cards));
        inputs
    }
}
