//! How the tables of `search` are made: the model plays against the pile, and each estimate is moved towards
//! the later ones of its game (temporal-difference learning), down to the exact endgame.

use anyhow::Result;
use clap::Parser;
use hanabi_bot::training::{
    Facts, LEARNT, MIXING, Model, ROWS, Row, SUIT_PILE, SUIT_RISK, SUITS, SelfPlay, TEAM_RISK,
    WIDTH, add_times, dot, total,
};
use hanabi_bot::{Rules, Setup};
use tiebreak_core::{Chance, Seeded};

const FOLDER: &str = "crates/hanabi-bot/src/analysis/search/learnt";
const GAMES_PER_UPDATE: u64 = 16;
const WARM_UP_GAMES: f32 = 3000.0;
/// How much of a later surprise an estimate takes on, draw by draw.
const ECHO: f32 = 0.5;

const ZERO: Model = Model([[0.0; WIDTH]; ROWS]);

/// Learns one table, and saves it over the crate's
#[derive(Parser)]
#[command(name = "cargo xtask train hanabi-bot", no_binary_name = true)]
struct Options {
    /// The table for so many players
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=5))]
    players: u8,
    /// The games of self-play
    #[arg(long, default_value_t = 2_000_000)]
    games: u64,
    /// The seed of the deals and of all else
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The learning rate at the start; it falls to zero
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// Go on from the present table for so many players, not from random numbers
    #[arg(long, value_name = "PLAYERS", value_parser = clap::value_parser!(u8).range(2..=5))]
    from: Option<u8>,
}

pub fn run(options: &[String]) -> Result<()> {
    let options = Options::try_parse_from(options)?;
    let model = learn(&options)?;
    crate::enter_workspace()?;
    let bytes: Vec<u8> = model.0.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
    Ok(std::fs::write(format!("{FOLDER}/{}.bin", options.players), bytes)?)
}

fn learn(&Options { players, games, seed, rate, from }: &Options) -> Result<Model> {
    let (mut chance, mut slope) = (Seeded::new(seed), ZERO);
    let mut model = match from {
        Some(players) => LEARNT[usize::from(players - 2)].clone(),
        None => first_guess(&mut chance),
    };
    let mut self_play = SelfPlay::new(Rules::new(Setup::new(players))?, seed, chance);
    let mut adam = Adam { mean: ZERO, square: ZERO, unseen: 1.0 };
    for game in 1..=games {
        let mut error = 0.0;
        for (facts, surprise) in self_play.play(&model, game).iter().rev() {
            error = surprise + ECHO * error;
            blame(&model, &mut slope, facts, error);
        }
        if game % GAMES_PER_UPDATE == 0 {
            let left = (games - game) as f32 / games as f32;
            let warm_up = (game as f32 / WARM_UP_GAMES).min(1.0);
            adam.update(&mut model, &slope, rate * warm_up * left * left);
            slope = ZERO;
        }
    }
    Ok(model)
}

fn fraction(chance: &mut Seeded) -> f32 {
    chance.below("fraction", 1 << 24) as f32 / (1 << 24) as f32
}

fn first_guess(chance: &mut Seeded) -> Model {
    let mut model = ZERO;
    let (facts, weights) = model.0.split_at_mut(MIXING);
    let cards = &mut facts[..SUIT_PILE];
    for number in cards.iter_mut().chain(&mut weights[..=TEAM_RISK - MIXING]).flatten() {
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
    facts.team_rows().for_each(|row| add_times(&mut slope[usize::from(row)], &of_team, 1.0));
    let mut through_team = [0.0; WIDTH];
    for (index, amount) in total(&reading.suits).into_iter().enumerate() {
        add_times(&mut slope[MIXING + index], &of_team, amount);
        through_team[index] = dot(&rows[MIXING + index], &of_team);
    }
    let mut of_suits = [through_team; SUITS];
    for ((suit, of_suit), share) in reading.suits.iter().zip(&mut of_suits).zip(shares) {
        add_times(&mut slope[SUIT_RISK], suit, share);
        add_times(of_suit, &rows[SUIT_RISK], share);
        *of_suit = uncut(suit, *of_suit);
    }
    for (cards, of_suit) in facts.cards.iter().zip(&of_suits) {
        for &row in cards.iter().chain(&facts.of_every_suit) {
            add_times(&mut slope[usize::from(row)], of_suit, 1.0);
        }
    }
    for &(suit, row) in &facts.placings {
        add_times(&mut slope[usize::from(row)], &of_suits[usize::from(suit)], 1.0);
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
