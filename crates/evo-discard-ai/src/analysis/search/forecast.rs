//! The static evaluation that ends a playout: who is likely to win from here.

use crate::analysis::tuned::holding::Holding;
use crate::analysis::tuned::lane::Lane;
use crate::analysis::tuned::scale::Scale;
use crate::analysis::tuned::weights::Weights;
use crate::policy::scan::Scan;
use crate::rules::{Damage, Position};

const FEATURES: usize = 13;

/// What the forecast goes by, for the player whose turn begins.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// In the order of [`Forecast::NAMES`].
    pub values: [f32; FEATURES],
    /// From 0 for a game that is about to end, to 1.
    pub length: f32,
}

impl Features {
    /// Reads the mover's view, and the hand and points in the other player's.
    pub(crate) fn of(mover: &Position, waiter: &Position, damage: Option<Damage<'_>>) -> Self {
        let (scan, other) = (Scan::new(mover, damage), Scan::new(waiter, damage));
        let (own, enemy) = (mover.setup(), waiter.setup());
        let scale = Scale::of(own, &Weights::FITTED);
        let lives = [own.life as f32, enemy.life as f32];
        let lanes: f32 =
            own.rules.squares().map(|at| Lane::new(&scan, &scale, at).standing()).sum();
        let material = |scan: &Scan<'_>| -> f32 {
            scan.own_cards().map(|card| scale.rate(card).material).sum()
        };
        let unblocked =
            |scan: &Scan<'_>| scan.empty_squares().map(|at| scan.attack_on(at) as f32).sum::<f32>();
        let attacks = [unblocked(&other), unblocked(&scan)];
        let points = |points: u32| points as f32 / (points as f32 + 3.0 * scale.cost);
        let points = points(own.spawn_points) - points(enemy.spawn_points);
        let shortfall = scale.cost / (scale.cost + own.income as f32);
        let [own_hand, enemy_hand] = [&scan, &other].map(|scan| hand(scan, &scale));
        let lead = (lives[0] - lives[1]) / (lives[0] + lives[1]);
        let values = [
            1.0,
            lead,
            squash((lives[0] - lives[1]) / (8.0 * scale.attack)),
            squash(lanes / 16.0) * 4.0,
            squash((material(&scan) - material(&other)) / 16.0) * 4.0,
            attacks[0] / (attacks[0] + lives[1] / 2.0),
            attacks[1] / (attacks[1] + lives[0] / 2.0),
            squash((attacks[0] - attacks[1]) / (4.0 * scale.attack)),
            points,
            points * shortfall,
            squash((own_hand[0] - enemy_hand[0]) / 4.0),
            squash((own_hand[1] - enemy_hand[1]) / 8.0),
            (scan.empty_squares().count() as f32 - other.empty_squares().count() as f32) / 4.0,
        ];
        Self { values, length: scale.length }
    }
}

/// The worth of a hand's best card, and of all that are worth anything.
fn hand(scan: &Scan<'_>, scale: &Scale) -> [f32; 2] {
    let holding = Holding::of(scan, scale);
    let worths = scan.hand.cards().map(|held| holding.worth(&held).max(0.0));
    worths.fold([0.0; 2], |[best, sum], worth| [worth.max(best), sum + worth])
}

/// A sigmoid from -1 to 1 that, unlike `tanh`, is the same on all platforms.
fn squash(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}

/// Each feature's weight in a game that is about to end, and in one that has long to go.
#[derive(Clone, Copy, Debug)]
pub struct Forecast(pub [[f32; 2]; FEATURES]);

impl Forecast {
    /// What the features are.
    pub const NAMES: [&str; FEATURES] = [
        "having the move",
        "lead in life, as a share",
        "lead in life, in typical hits",
        "lanes",
        "material",
        "own unblocked attack, against the enemy's life",
        "the enemy's unblocked attack, against own life",
        "lead in unblocked attack",
        "lead in points",
        "the same, where income is short",
        "better best card",
        "better hand",
        "more empty squares",
    ];

    /// Fitted on generated card sets by `cargo xtask train evo-discard-ai forecast`.
    pub const FITTED: Self = Self([
        [0.242, 0.072],   // having the move
        [1.368, 1.397],   // lead in life, as a share
        [-0.055, 0.004],  // lead in life, in typical hits
        [0.711, 0.389],   // lanes
        [0.686, 0.258],   // material
        [1.782, 0.934],   // own unblocked attack, against the enemy's life
        [-0.305, -0.882], // the enemy's unblocked attack, against own life
        [-0.363, 0.022],  // lead in unblocked attack
        [2.764, 0.885],   // lead in points
        [2.865, 1.083],   // the same, where income is short
        [0.410, 0.424],   // better best card
        [0.489, 0.464],   // better hand
        [0.288, 0.154],   // more empty squares
    ]);

    /// From -1 for a sure loss to 1 for a sure win.
    pub fn of(&self, Features { values, length }: &Features) -> f32 {
        let weights = self.0.iter().map(|[short, long]| short + (long - short) * length);
        squash(weights.zip(values).map(|(weight, value)| weight * value).sum())
    }
}
