//! A game as one frame for each action, for a program that draws it.

use serde::Serialize;

use super::text::{self, Narrator};
use crate::formats::Replay;
use crate::rules::{Action, Card, CardIndex, Event, Game, Seat};

/// All that it takes to draw a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StepsAnswer {
    /// The players' names, by seat.
    pub players: Vec<String>,
    /// The variant's name.
    pub variant: String,
    /// The suits' names, such as `dark prism`.
    pub suits: Vec<String>,
    /// The score of a perfect game.
    pub top_score: u8,
    /// Every card, by its [`CardIndex`].
    pub deck: Vec<Card>,
    /// The replay link, if the game fits in one.
    pub link: Option<String>,
    /// The deal, and then the table after each action.
    pub frames: Vec<Frame>,
}

/// The table at one moment.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The action that led here, for people; `None` at the deal.
    pub sentence: Option<String>,
    /// The cards that this action played, discarded or clued.
    pub touched: Vec<CardIndex>,
    /// Each seat's cards, the newest first.
    pub hands: Vec<Vec<CardIndex>>,
    /// Every card that a clue has touched.
    pub clued: Vec<CardIndex>,
    /// The top card of each suit's stack.
    pub stacks: Vec<Option<CardIndex>>,
    /// The cards that were discarded or misplayed, the earliest first.
    pub discards: Vec<CardIndex>,
    /// The clue tokens, which Clue Starved counts in halves.
    pub clues: f32,
    /// The misplays.
    pub strikes: u8,
    /// The cards left to draw.
    pub pile: u8,
    /// The score.
    pub score: u8,
    /// Whose turn it is; `None` once the game is over.
    pub to_move: Option<Seat>,
}

/// Lays a game out for drawing.
///
/// ```
/// use hanabi_bot::{Action, CardIndex, Replay, api};
///
/// let mut game = Replay::from_site_seed("p2v0s1")?;
/// game.push(Action::Play(CardIndex(0)))?;
/// let frames = api::steps(&game).frames;
/// assert_eq!(frames[1].hands[0], [10, 4, 3, 2, 1].map(CardIndex));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn steps(game: &Replay) -> StepsAnswer {
    let (record, rules) = (game.record(), game.record().start().rules());
    let variant = rules.variant();
    let dealt = Frame { stacks: vec![None; variant.suits().into()], ..Frame::default() };
    let mut frames = vec![dealt.at(record.start())];
    let afterwards = record.turns().skip(1).map(|(after, _)| after).chain([*record.game()]);
    for ((before, action), after) in record.turns().zip(afterwards) {
        let sentence = Some(Narrator::plain(game).action(&before, action));
        let frame = Frame { sentence, ..frames[frames.len() - 1].clone() };
        frames.push(frame.noting(&Event::new(&before, action)).at(&after));
    }
    StepsAnswer {
        players: rules.seats().map(|seat| game.name(seat).to_owned()).collect(),
        variant: variant.to_string(),
        suits: (0..variant.suits()).filter_map(|suit| variant.suit_name(suit)).collect(),
        top_score: variant.top_score(),
        deck: record.start().deck().collect(),
        link: text::link(game, 0).ok(),
        frames,
    }
}

impl Frame {
    /// With what a [`Game`] does not remember of an action: which cards it touched and where they
    /// went.
    fn noting(mut self, event: &Event) -> Self {
        if let Action::Play(index) | Action::Discard(index) = event.action {
            self.touched = vec![index];
            match event.card.filter(|_| event.is_played) {
                Some(card) => self.stacks[usize::from(card.suit)] = Some(index),
                None => self.discards.push(index),
            }
        } else {
            self.touched = event.touched().collect();
            self.clued.extend(&self.touched);
            self.clued.sort_unstable();
            self.clued.dedup();
        }
        self
    }

    fn at(self, game: &Game) -> Self {
        let view = game.view();
        let hand = |seat| {
            let mut cards: Vec<_> = game.hand(seat).map(|(index, _)| index).collect();
            cards.sort_unstable_by(|a, b| b.cmp(a));
            cards
        };
        Self {
            hands: game.rules().seats().map(hand).collect(),
            clues: f32::from(view.clues()) + if view.has_half_token() { 0.5 } else { 0.0 },
            strikes: view.strikes(),
            pile: view.pile_size(),
            score: view.score(),
            to_move: (!view.is_over()).then(|| view.to_move()),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Builtin, api};

    #[test]
    fn every_card_is_in_one_place_in_every_frame() {
        let request = api::PlayRequest { strategy: Builtin::Tuned, ..Default::default() };
        for seed in ["p2v0s1", "p4v16s2", "p5v1s3"] {
            let deal = Replay::from_site_seed(seed).unwrap();
            let game = api::play(&deal, &request, &mut Budget::unlimited()).unwrap().game;
            let StepsAnswer { deck, frames, .. } = steps(&game);
            assert_eq!(frames.len(), game.record().actions().len() + 1);
            for frame in &frames {
                let tops = frame.stacks.iter().flatten();
                let played: u8 = tops.map(|top| deck[usize::from(top.0)].rank).sum();
                assert_eq!(played, frame.score);
                let seen = frame.hands.concat().len() + frame.discards.len();
                assert_eq!(seen + usize::from(played + frame.pile), deck.len());
            }
            assert_eq!(frames.iter().position(|it| it.to_move.is_none()), Some(frames.len() - 1));
        }
    }

    #[test]
    fn a_clue_marks_the_cards_that_it_touches() {
        let mut game = Replay::from_site_seed("p2v0s1").unwrap();
        let hand: Vec<_> = game.record().game().hand(Seat(1)).collect();
        let rank = hand[0].1.rank;
        game.push(Action::Clue(Seat(1), crate::Clue::Rank(rank))).unwrap();
        let mut expected: Vec<_> =
            hand.iter().filter(|it| it.1.rank == rank).map(|it| it.0).collect();
        expected.sort_unstable();
        let frame = &steps(&game).frames[1];
        assert_eq!((&frame.clued, frame.clues), (&expected, 7.0));
        assert_eq!(frame.sentence, Some(format!("Alice clues {rank} to Bob")));
    }
}
