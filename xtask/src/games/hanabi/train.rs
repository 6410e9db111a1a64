//! How `learnt.bin` is made: the model plays against the pile, and each estimate is moved towards
//! the later ones of its game (temporal-difference learning), down to the exact endgame.

use anyhow::{Result, ensure};
use hanabi_bot::training::{
    Facts, MIXING, Model, ROWS, Row, SUIT_PILE, SUIT_RISK, SUITS, SelfPlay, TEAM_RISK, WIDTH,
    add_times, dot, total,
};
use hanabi_bot::{Rules, Setup};
use tiebreak_core::{Chance, Seeded};

const TABLE: &str = "crates/hanabi-bot/src/analysis/search/pair/learnt.bin";
const SEED: u64 = 1;
const GAMES: u64 = 5_000_000;
const GAMES_PER_UPDATE: u64 = 16;
const FIRST_RATE: f32 = 0.004;
const WARM_UP_GAMES: f32 = 3000.0;
/// How much of a later surprise an estimate takes on, draw by draw.
const ECHO: f32 = 0.5;

const ZERO: Model = Model([[0.0; WIDTH]; ROWS]);

pub fn run(options: &[String]) -> Result<()> {
    ensure!(options.is_empty(), "this trainer has no options");
    let mut chance = Seeded::new(SEED);
    let (mut model, mut slope) = (first_guess(&mut chance), ZERO);
    let mut self_play = SelfPlay::new(Rules::new(Setup::new(2))?, SEED, chance);
    let mut adam = Adam { mean: ZERO, square: ZERO, unseen: 1.0 };
    for game in 1..=GAMES {
        let mut error = 0.0;
        for (facts, surprise) in self_play.play(&model, game).iter().rev() {
            error = surprise + ECHO * error;
            blame(&model, &mut slope, facts, error);
        }
        if game % GAMES_PER_UPDATE == 0 {
            let left = (GAMES - game) as f32 / GAMES as f32;
            let warm_up = (game as f32 / WARM_UP_GAMES).min(1.0);
            adam.update(&mut model, &slope, FIRST_RATE * warm_up * left * left);
            slope = ZERO;
        }
    }
    crate::enter_workspace()?;
    let bytes: Vec<u8> = model.0.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
    Ok(std::fs::write(TABLE, bytes)?)
}

fn fraction(chance: &mut Seeded) -> f32 {
    chance.below("fraction", 1 << 24) as f32 / (1 << 24) as f32
}

fn first_guess(chance: &mut Seeded) -> Model {
    let mut model = ZERO;
    let (facts, weights) = model.0.split_at_mut(MIXING);
    let cards = &mut facts[..SUIT_PILE];
    for number in cards.iter_mut().chain(weights).flatten() {
        *number = 0.35 * (fraction(chance) - 0.5);
    }
    model
}

/// Shares out among the rows that an estimate was so much too low (back-propagation).
fn blame(model: &Model, Model(slope): &mut Model, facts: &Facts, error: f32) {
    let Model(rows) = model;
    let reading = model.read(facts);
    let risks = model.risks(&reading);
    let odds: f32 = risks.iter().sum();
    let shares = risks.map(|risk| -error * risk / odds);

    add_times(&mut slope[TEAM_RISK], &reading.team, shares[SUITS]);
    let of_team = uncut(&reading.team, rows[TEAM_RISK].map(|weight| weight * shares[SUITS]));
    facts.of_team.iter().for_each(|&row| add_times(&mut slope[row], &of_team, 1.0));
    let mut through_team = [0.0; WIDTH];
    for (index, amount) in total(&reading.suits).into_iter().enumerate() {
        add_times(&mut slope[MIXING + index], &of_team, amount);
        through_team[index] = dot(&rows[MIXING + index], &of_team);
    }
    for ((suit, cards), share) in reading.suits.iter().zip(facts.cards).zip(shares) {
        add_times(&mut slope[SUIT_RISK], suit, share);
        let mut of_suit = through_team;
        add_times(&mut of_suit, &rows[SUIT_RISK], share);
        let of_suit = uncut(suit, of_suit);
        for row in cards.into_iter().chain(facts.of_every_suit) {
            add_times(&mut slope[row], &of_suit, 1.0);
        }
    }
}

/// What was cut off had no say.
fn uncut(row: &Row, blame: Row) -> Row {
    std::array::from_fn(|index| if row[index] > 0.0 { blame[index] } else { 0.0 })
}

/// Kingma and Ba's optimiser: each number moves by its mean slope over its usual size.
struct Adam {
    mean: Model,
    square: Model,
    /// The part of `square` that is still its starting zero.
    unseen: f32,
}

impl Adam {
    fn update(&mut self, model: &mut Model, slope: &Model, rate: f32) {
        /// Keeps the running means away from subnormal floats, which are slow.
        const TINY: f32 = 1e-20;
        self.unseen = 0.999 * self.unseen + TINY;
        let seen = 1.0 - self.unseen;
        let numbers = model.0.as_flattened_mut().iter_mut().zip(slope.0.as_flattened());
        let means = self.mean.0.as_flattened_mut().iter_mut().zip(self.square.0.as_flattened_mut());
        for ((number, slope), (mean, square)) in numbers.zip(means) {
            *mean = 0.9 * *mean + 0.1 * slope + TINY;
            *square = 0.999 * *square + 0.001 * slope * slope + TINY;
            *number += rate * *mean / ((*square / seen).sqrt() + 1e-4);
        }
    }
}
