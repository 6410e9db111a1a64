//! Comparing a prediction with the AI's first plays in simulated duels.

use std::collections::BTreeMap;

use fm_hand_ai::duel::{
    Action, Deck, Duel, DuelSetup, Duelist, Event, Forecast, Observer, Seat, Situation,
    SituationSetup, Strategy, View,
};
use fm_hand_ai::{CardId, CardTable, Play, Reason, Slot, Trace, Zone};

/// Throws a card away on its first turn, so that the AI opens on an empty board, and then resigns.
struct Passive;

impl Strategy for Passive {
    fn play(&mut self, view: &View<'_>, _: &mut dyn Trace) -> Play {
        match view.turn() {
            1 => Play::Summon(Slot::new(0).into(), Zone::ALL[0]),
            _ => Play::SoftLock,
        }
    }

    fn act(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Action {
        Action::EndTurn
    }
}

#[derive(Default)]
struct FirstPlay(Option<Forecast>);

impl Trace for FirstPlay {
    fn is_on(&self) -> bool {
        false
    }

    fn record(&mut self, _: Reason) {}
}

impl Observer for FirstPlay {
    fn observe(&mut self, event: Event) {
        self.0 = self.0.or(match event {
            Event::Arrived { seat: Seat::Ai, monster, .. } if monster.face_down => {
                Some(Forecast::Single(monster.card))
            }
            Event::Arrived { seat: Seat::Ai, monster, .. } => {
                Some(Forecast::Combination(monster.card))
            }
            Event::Set { seat: Seat::Ai, card, .. } => Some(Forecast::Set(card)),
            Event::Activated { seat: Seat::Ai, card, .. } => Some(Forecast::Activate(card)),
            _ => None,
        });
    }
}

/// Of the plays with a chance of 1% or more: how many there are, and for how many the 95%
/// intervals of the prediction and of the duels do not overlap. Chance alone parts about 1 in 180.
pub fn disagreements(duelist: &Duelist, cards: &CardTable, games: u64) -> (usize, usize) {
    // A deck of traps and equips, which are wasted in a monster zone.
    let wasted = [301, 315, 657, 658].into_iter().chain(681..=690).filter_map(CardId::new);
    let list: Vec<_> = wasted.flat_map(|card| [card; 3]).take(40).collect();
    let deck = Deck::new(&list, cards).unwrap();

    let duel = Duel::new(DuelSetup::new(duelist.clone(), deck), cards).unwrap();
    let mut seen = BTreeMap::<Option<Forecast>, u64>::new();
    for game in 0..games {
        let mut first = FirstPlay::default();
        let _resigned = duel.play(&mut Passive, 1, game, &mut first);
        *seen.entry(first.0).or_default() += 1;
    }

    let mut setup = SituationSetup::new(duelist.clone());
    setup.player_deck = Some(deck);
    let plays = Situation::new(setup, cards).unwrap().predict(2, 0..games).plays();
    let likely: Vec<_> = plays.into_iter().filter(|&(_, count)| 100 * count >= games).collect();
    let margin = |count: u64| 1.96 * (count as f64 * (1.0 - count as f64 / games as f64)).sqrt();
    let is_apart = |&&(play, predicted): &&(Forecast, u64)| {
        let observed = seen.get(&Some(play)).copied().unwrap_or(0);
        predicted.abs_diff(observed) as f64 > margin(predicted) + margin(observed)
    };
    (likely.len(), likely.iter().filter(is_apart).count())
}
