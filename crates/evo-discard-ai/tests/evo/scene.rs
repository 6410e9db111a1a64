//! Positions over the built-in cards, typed and answered in short.

use evo_discard_ai::{
    Action, AnySetup, Assessment, Card, CardSet, Decision, Policy, Position, Unit,
};

pub struct Scene(pub AnySetup);

/// A hand such as `"Rat, -, Wolf"`, with so many spawn points.
pub fn holding(hand: &str, points: u32) -> Scene {
    let mut scene = Scene(AnySetup::shaped(&CardSet::starter())).shape(5, 2);
    scene.0.hand = scene.units(hand).map(|unit| Some(unit?.card));
    scene.with(|setup| setup.spawn_points = points)
}

impl Scene {
    /// `"Rat:3"` is a Rat with 3 life left, and `-` an empty place.
    fn units<const N: usize>(&self, list: &str) -> [Option<Unit>; N] {
        let mut names = list.split(", ");
        std::array::from_fn(|_| {
            let typed = names.next().filter(|name| !matches!(*name, "" | "-"))?;
            let (name, life) = typed.split_once(':').unwrap_or((typed, ""));
            let mut unit = Unit::new(self.0.cards.find(name).expect(name));
            unit.life = life.parse().ok();
            Some(unit)
        })
    }

    pub fn with(mut self, change: impl FnOnce(&mut AnySetup)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn own(self, board: &str) -> Self {
        let board = self.units(board);
        self.with(|setup| setup.board = board)
    }

    pub fn enemy(self, board: &str) -> Self {
        let board = self.units(board);
        self.with(|setup| setup.enemy_board = board)
    }

    pub fn shape(self, slots: u32, row: u32) -> Self {
        self.with(|setup| (setup.rules.hand_slots, setup.rules.row_squares) = (slots, row))
    }

    pub fn life(self, life: u32) -> Self {
        self.with(|setup| setup.life = life)
    }

    pub fn pile(self, pile: &str) -> Self {
        let pile = self.units::<9>(pile).into_iter().flatten().map(|unit| unit.card).collect();
        self.with(|setup| setup.draw_pile = Some(pile))
    }

    pub fn edit(self, name: &str, change: impl FnOnce(&mut Card)) -> Self {
        let mut cards = self.0.cards.cards().to_vec();
        change(cards.iter_mut().find(|card| card.name == name).unwrap());
        self.with(|setup| setup.cards = CardSet::new(cards).unwrap())
    }

    pub fn position(self) -> Position {
        Position::new(self.0).unwrap()
    }

    pub fn assessment(self) -> Assessment {
        Assessment::of(&self.position())
    }

    #[track_caller]
    pub fn gives(self, expected: &str) {
        assert_eq!(short(Policy::Spec.decide(&self.position(), &mut ())), expected);
    }

    #[track_caller]
    pub fn ours_give(self, expected: &str) {
        let position = self.position();
        for player in [Policy::Tuned, Policy::Search] {
            assert_eq!(short(player.decide(&position, &mut ())), expected, "{player}");
        }
    }
}

/// `build: 4+1 on 2`, `discard: drop 3` or `draw: spacebar`.
pub fn short(Decision { action, routine, .. }: Decision) -> String {
    let slots: Vec<_> = action.slots().iter().map(|slot| slot.number().to_string()).collect();
    match action {
        Action::Play { square, .. } => {
            format!("{routine}: {} on {}", slots.join("+"), square.number())
        }
        Action::Discard(slot) => format!("{routine}: drop {}", slot.number()),
        Action::Spacebar => format!("{routine}: spacebar"),
    }
}
