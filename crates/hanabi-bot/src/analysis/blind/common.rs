//! What every player knows, and knows that the others know.

use arrayvec::ArrayVec;

use super::question::Questionnaire;
use super::signal::Codebook;
use crate::rules::recipe::Twists;
use crate::rules::{
    Action, Bag, Card, CardIndex, ClueType, Direction, Event, Kind, Kinds, MAX_PLAYERS, PlayerView,
    Rules, Seat, Suits, Tokens,
};

pub(super) const MAX_HAND: usize = 6;
/// From this pile down the players count the game out.
const COUNTED_PILE: u8 = 5;

/// A card in a hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub index: CardIndex,
    /// What it may be, by all that has been said and signalled.
    pub belief: Kinds,
    /// What it may be if clues mean only what they say.
    pub literal: Kinds,
}

/// The oldest card first.
pub(super) type Hand = ArrayVec<Slot, MAX_HAND>;

#[derive(Clone, Debug)]
pub(super) struct Common {
    pub rules: Rules,
    pub codebook: Codebook,
    pub hands: [Hand; MAX_PLAYERS],
    /// The cards in the hands and the pile.
    pub remaining: Bag,
    /// Those of them that are not known to be in one certain slot.
    pub unplaced: Bag,
    pub needed: Kinds,
    pub tokens: Tokens,
    pub strikes: u8,
    pub pile_size: u8,
    pub final_turns: u8,
    pub to_move: Seat,
    pub last_clue: Option<ClueType>,
    downwards: Suits,
    /// How many events have been taken in, and the first that is in code.
    turn: usize,
    first_coded: usize,
}

/// The team builds every stack upwards that has not gone down already.
fn downwards(view: &PlayerView) -> Suits {
    let is_down = |&suit: &u8| view.table().direction(suit) == Some(Direction::Down);
    (0..view.rules().variant().suits()).filter(is_down).fold(Suits::default(), Suits::toggled)
}

/// The turn after the last stack went down, before which the code was made with other stacks in mind.
fn last_turn_down(view: &PlayerView) -> usize {
    let is_early = |card: Card| matches!(card.rank, 4 | 5) && downwards(view).contains(card.suit);
    let turns_down = |event: &Event| {
        view.rules().is_two_way() && event.is_played && event.card.is_some_and(is_early)
    };
    view.events().iter().rposition(turns_down).map_or(0, |last| last + 1)
}

impl Common {
    /// The knowledge before the view's first event.
    pub fn new(view: &PlayerView, first_coded: usize) -> Self {
        let (first, rules, downwards) = (view.first(), *view.rules(), downwards(view));
        let table = first.table.undecided_suits().fold(first.table, |table, suit| {
            let is_down = table.card(Kind::new(suit, 1)).rank != 1;
            if is_down == downwards.contains(suit) { table } else { table.turned(suit) }
        });
        let remaining = table.undrawn();
        let slot = |index| Slot { index, belief: remaining.any, literal: remaining.any };
        Self {
            rules,
            codebook: Codebook::new(&rules, downwards),
            hands: std::array::from_fn(|seat| first.hand(Seat(seat as u8)).map(slot).collect()),
            remaining,
            unplaced: remaining,
            needed: table.needed(),
            tokens: table.tokens(),
            strikes: table.strikes(),
            pile_size: table.pile_size(),
            final_turns: table.final_turns().unwrap_or(rules.final_turns()),
            to_move: table.to_move(),
            last_clue: table.clue_turn().last,
            downwards,
            turn: 0,
            first_coded: first_coded.max(last_turn_down(view)),
        }
    }

    /// Whether a later view can be caught up with.
    pub fn fits(&self, view: &PlayerView) -> bool {
        !self.rules.is_two_way() || last_turn_down(view) <= self.first_coded
    }

    /// Whether the next turn follows the code.
    pub const fn is_coded(&self) -> bool {
        self.turn >= self.first_coded
    }

    pub const fn playable(&self) -> Kinds {
        self.needed.bottoms()
    }

    pub fn critical(&self) -> Kinds {
        self.needed - self.remaining.twice
    }

    pub const fn pace(&self) -> i8 {
        (self.pile_size + self.final_turns) as i8 - self.needed.len() as i8
    }

    pub fn hand(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }

    /// The other players, in the order of their turns.
    pub fn others(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let (seat, players) = (self.to_move, self.rules.players());
        (1..players).map(move |turns| seat.after(turns, players))
    }

    pub fn kind(&self, card: Card) -> Kind {
        self.rules.variant().kind_if(self.downwards, card).unwrap_or_default()
    }

    /// The cards of a hand that is not the viewer's.
    pub fn faces(&self, seat: Seat, view: &PlayerView) -> ArrayVec<Kind, MAX_HAND> {
        self.hand(seat)
            .iter()
            .filter_map(|slot| view.card(slot.index))
            .map(|card| self.kind(card))
            .collect()
    }

    pub fn knows_a_play(&self, seat: Seat) -> bool {
        self.hand(seat).iter().any(|slot| slot.belief.is_within(self.playable()))
    }

    /// The cards of a hand that everyone knows to be trash.
    pub fn known_trash(&self, seat: Seat) -> ArrayVec<CardIndex, MAX_HAND> {
        self.hand(seat)
            .iter()
            .filter(|slot| !slot.belief.meets(self.needed))
            .map(|slot| slot.index)
            .collect()
    }

    /// Whether a discard now says that nobody holds a play without knowing of one.
    pub fn discard_denies_plays(&self) -> bool {
        self.tokens.whole() > 0 && self.codebook.is_sure && !self.is_counted_out()
    }

    /// Whether the players count the endgame out, which may overrule any habit.
    pub fn is_counted_out(&self) -> bool {
        self.pile_size <= COUNTED_PILE && !self.rules.setup().all_or_nothing
    }

    /// Takes in the view's events up to this one.
    pub fn catch_up(&mut self, view: &PlayerView, turns: usize) {
        for event in &view.events()[self.turn..turns] {
            if self.is_coded() {
                self.read_signal(event, view);
            }
            self.take_in(event);
            self.eliminate();
            self.turn += 1;
        }
    }

    fn read_signal(&mut self, event: &Event, view: &PlayerView) {
        match event.action {
            Action::Clue(to, clue) => {
                if let Some(sum) = self.clue_value(to, clue, |index| event.touches(index)) {
                    self.share_out(sum, self.clue_values(), view);
                }
            }
            Action::Discard(index) => {
                self.deny_plays();
                let trash = self.known_trash(self.to_move);
                if let Some(sum) = trash.iter().position(|&known| known == index) {
                    self.share_out(sum as u8, trash.len() as u8, view);
                }
            }
            _ => {}
        }
    }

    /// What the others learn from a discard as such.
    pub fn deny_plays(&mut self) {
        let playable = self.playable();
        for seat in self.others() {
            if self.discard_denies_plays() && !self.knows_a_play(seat) {
                self.hands[seat.index()].iter_mut().for_each(|slot| slot.belief -= playable);
            }
        }
    }

    /// The sum of the other players' answers, as the player to move sees it.
    pub fn sum_of_answers(&self, values: u8, view: &PlayerView) -> u8 {
        let answer = |seat| {
            Questionnaire::new(self).answer(
                &mut self.hand(seat).clone(),
                &self.faces(seat, view),
                values,
            )
        };
        self.others().fold(0, |sum, seat| (sum + answer(seat)) % values)
    }

    /// The viewer sees every answer but their own, which is what is left of the sum.
    fn share_out(&mut self, mut sum: u8, values: u8, view: &PlayerView) {
        let questions = Questionnaire::new(self);
        for seat in self.others().filter(|&seat| seat != view.seat()) {
            let faces = self.faces(seat, view);
            sum = (sum + values - questions.answer(&mut self.hands[seat.index()], &faces, values))
                % values;
        }
        if self.to_move != view.seat() {
            questions.learn(&mut self.hands[view.seat().index()], sum, values);
        }
    }

    /// What an event does by the rules.
    fn take_in(&mut self, event: &Event) {
        let variant = self.rules.variant();
        self.final_turns -= u8::from(
            self.pile_size == 0 && !self.rules.setup().all_or_nothing && self.final_turns > 0,
        );
        match (event.action, event.card) {
            (Action::Clue(to, clue), _) => {
                self.tokens = self.tokens.after_clues(1).unwrap_or_default();
                self.last_clue = variant.has(Twists::ALTERNATING).then_some(clue.clue_type());
                for slot in &mut self.hands[to.index()] {
                    slot.literal &= self.codebook.fitting(clue, event.touches(slot.index));
                }
            }
            (Action::Play(index) | Action::Discard(index), Some(card)) => {
                let kind = self.kind(card);
                self.remaining.remove(kind);
                if event.is_played {
                    self.needed -= kind.alone();
                    self.tokens = self.tokens.plus(if kind.finishes_suit() {
                        variant.bonus()
                    } else {
                        Tokens::default()
                    });
                } else if event.action == Action::Play(index) {
                    self.strikes += 1;
                } else {
                    self.tokens = self.tokens.plus(variant.refund());
                }
                self.needed -= (self.needed - self.remaining.any).and_above();
                let (hand, top) = (
                    &mut self.hands[self.to_move.index()],
                    CardIndex(self.rules.deck_size() - self.pile_size),
                );
                hand.retain(|slot| slot.index != index);
                if self.pile_size > 0 && index != top {
                    hand.push(Slot { index: top, belief: Kinds::ALL, literal: Kinds::ALL });
                }
                self.pile_size = self.pile_size.saturating_sub(1);
            }
            _ => return,
        }
        self.to_move = self.to_move.after(1, self.rules.players());
    }

    /// Rules out the cards whose copies are all accounted for.
    fn eliminate(&mut self) {
        self.unplaced = self.remaining;
        let mut open: ArrayVec<&mut Slot, { MAX_PLAYERS * MAX_HAND }> =
            self.hands.iter_mut().flatten().collect();
        loop {
            let before = self.unplaced.any;
            open.retain(|slot| {
                slot.literal &= self.remaining.any;
                slot.narrow(slot.literal & self.unplaced.any);
                slot.belief.only().inspect(|&kind| self.unplaced.remove(kind)).is_none()
            });
            if self.unplaced.any == before {
                return;
            }
        }
    }
}

impl Slot {
    /// Only a team-mate who does not follow the code leaves no possibility, and is then not believed.
    pub fn narrow(&mut self, possible: Kinds) {
        let choices = [self.belief & possible, possible, self.literal];
        self.belief = choices.into_iter().find(|kinds| !kinds.is_empty()).unwrap_or(Kinds::ALL);
    }
}
