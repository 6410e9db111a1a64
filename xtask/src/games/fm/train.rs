//! Fitting the players' value network to their own duels, by TD(λ) with replay and Adam.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Parser;
use fm_hand_ai::duel::training::{Apprentice, INPUTS, Lesson, NARROW, Network, WIDE};
use fm_hand_ai::duel::{Duel, DuelSetup};
use fm_hand_ai::{Chance, GameData, Rate, Seeded};

use super::decks;

/// The final six, more often the harder they are.
const HARDEST: [usize; 12] = [33, 34, 35, 35, 36, 36, 36, 36, 37, 38, 38, 38];
/// A later win is worth a little less, so that a safe duel is still finished quickly.
const DISCOUNT: f32 = 0.995;
const BATCH: usize = 256;

#[derive(Parser)]
#[command(name = "train fm-hand-ai", no_binary_name = true)]
struct Options {
    /// Game data with the real cards and deck pools
    cards: PathBuf,
    /// Where to write the weights after each round
    #[arg(long, default_value = "crates/fm-hand-ai/src/analysis/player/weights.bin")]
    out: PathBuf,
    /// Weights to start from, in place of random ones
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t = 200)]
    rounds: u32,
    /// Duels in each round
    #[arg(long, default_value_t = 2000)]
    duels: u64,
    /// How many of the latest duels are kept to learn from
    #[arg(long, default_value_t = 60_000)]
    memory: usize,
    /// How many kept duels are studied for each that is played
    #[arg(long, default_value_t = 6)]
    replays: u64,
    /// Adam's step size, which falls to a tenth over the rounds
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// How much a turn's target leans on the duel's later course, against the next turn's value
    #[arg(long, default_value_t = 0.5)]
    lambda: f32,
    /// The percentage of plays made at random
    #[arg(long, default_value_t = 8)]
    exploration: u32,
    /// Duels against each of the final six, on fresh race decks, to measure the result
    #[arg(long, default_value_t = 2000)]
    trials: u64,
}

struct Episode {
    lessons: Vec<Lesson>,
    is_won: bool,
}

pub fn run(args: &[String]) -> Result<()> {
    let options = Options::try_parse_from(args)?;
    let (data, random) = (GameData::load(&options.cards)?, &mut Seeded::new(options.seed));
    let mut learner = Learner::new(match &options.from {
        Some(path) => Network::from_bytes(&std::fs::read(path)?),
        None => untrained(random),
    });
    let mut episodes = VecDeque::new();
    for round in 0..options.rounds {
        let (network, mut wins) = (Arc::new(learner.network.clone()), [[0_u32; 2]; 2]);
        for _ in 0..options.duels {
            let is_race = random.percent("race", 75);
            let number = if is_race && random.percent("final six", 90) {
                HARDEST[random.below("opponent", 12) as usize]
            } else {
                1 + random.below("opponent", 39) as usize
            };
            let deck = if is_race {
                decks::race(&data.cards, random)
            } else {
                decks::assorted(&data.cards, random)
            };
            let duel = Duel::new(
                DuelSetup::new(data.roster.duelists()[number - 1].clone(), deck),
                &data.cards,
            )?;
            let mut player = Apprentice::new(
                Arc::clone(&network),
                options.exploration,
                Seeded::new(random.next_u64()),
            );
            let is_won = duel.play(&mut player, random.next_u64(), 0, &mut ())?.rank.is_some();
            wins[usize::from(is_race)][usize::from(is_won)] += 1;
            episodes.push_back(Episode { lessons: player.lessons, is_won });
        }
        episodes.drain(..episodes.len().saturating_sub(options.memory));
        let rate = options.rate * (1.0 - 0.9 * round as f32 / options.rounds as f32);
        for _ in 0..options.replays * options.duels {
            learner.study(
                &episodes[random.below("episode", episodes.len() as u32) as usize],
                options.lambda,
                rate,
            );
        }
        std::fs::write(
            &options.out,
            weights(&mut learner.network)
                .flat_map(|weight| weight.to_le_bytes())
                .collect::<Vec<_>>(),
        )?;
        let [assorted, race] =
            wins.map(|[lost, won]| 100.0 * f64::from(won) / f64::from(won + lost));
        println!("round {round}: race decks won {race:.1}%, assorted ones {assorted:.1}%");
    }
    measure(&Arc::new(learner.network), &data, options.trials)
}

/// The decks and deals are the same in every run, so that two sets of weights can be compared.
fn measure(network: &Arc<Network>, data: &GameData, trials: u64) -> Result<()> {
    for duelist in &data.roster.duelists()[32..38] {
        let mut wins = Rate { hits: 0, trials };
        for game in 0..trials {
            let deck = decks::race(&data.cards, &mut Seeded::for_game(u64::MAX, game));
            let duel = Duel::new(DuelSetup::new(duelist.clone(), deck), &data.cards)?;
            let mut player = Apprentice::new(Arc::clone(network), 0, Seeded::new(0));
            wins.hits += u64::from(duel.play(&mut player, u64::MAX, game, &mut ())?.rank.is_some());
        }
        println!("{}: {wins}", duelist.name);
    }
    Ok(())
}

/// In the order of [`Network::from_bytes`].
fn weights(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let Network { first, second, last } = network;
    first.as_flattened_mut().iter_mut().chain(second.as_flattened_mut()).chain(last)
}

fn untrained(random: &mut Seeded) -> Network {
    let mut network = Network::from_bytes(&[]);
    weights(&mut network)
        .for_each(|weight| *weight = 0.4 * (random.next_u32() as f32 / u32::MAX as f32 - 0.5));
    network
}

struct Learner {
    network: Network,
    gradient: Network,
    /// Adam's running means of the gradient and of its square.
    moments: [Network; 2],
    pending: usize,
    steps: i32,
}

impl Learner {
    fn new(network: Network) -> Self {
        let zero = || Network::from_bytes(&[]);
        Self { network, gradient: zero(), moments: [zero(), zero()], pending: 0, steps: 0 }
    }

    /// Goes back from the end, so that each turn's target has the next turn's value.
    fn study(&mut self, episode: &Episode, lambda: f32, rate: f32) {
        let mut target = f32::from(episode.is_won);
        for lesson in episode.lessons.iter().rev() {
            target *= DISCOUNT;
            let value = self.backpropagate(&lesson.inputs, target);
            target = lambda * target + (1.0 - lambda) * value + lesson.regret;
        }
        self.pending += episode.lessons.len();
        if self.pending >= BATCH {
            self.step(rate);
        }
    }

    /// Adds the gradient of the cross-entropy, and gives the value.
    fn backpropagate(&mut self, inputs: &[f32; INPUTS], target: f32) -> f32 {
        let Self { network, gradient, .. } = self;
        let wide = network.add([0.0; WIDE], 0, inputs);
        let narrow = network.narrow(&wide);
        let value = network.value(&narrow);
        let error = value - target.min(1.0);
        add_scaled(&mut gradient.last, error, &narrow.map(|sum| sum.max(0.0)));
        gradient.last[NARROW] += error;
        let narrow_errors: [f32; NARROW] =
            std::array::from_fn(
                |unit| if narrow[unit] > 0.0 { error * network.last[unit] } else { 0.0 },
            );
        add_scaled(&mut gradient.second[WIDE], 1.0, &narrow_errors);
        let mut wide_errors = [0.0; WIDE];
        for unit in (0..WIDE).filter(|&unit| wide[unit] > 0.0) {
            add_scaled(&mut gradient.second[unit], wide[unit], &narrow_errors);
            wide_errors[unit] = network.second[unit]
                .iter()
                .zip(narrow_errors)
                .map(|(weight, error)| weight * error)
                .sum();
        }
        for (row, &input) in
            gradient.first.iter_mut().zip(inputs).filter(|&(_, &input)| input != 0.0)
        {
            add_scaled(row, input, &wide_errors);
        }
        value
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        let ([mean, square], count) = (&mut self.moments, std::mem::take(&mut self.pending) as f32);
        let moments = weights(mean).zip(weights(square));
        for ((weight, sum), (mean, square)) in
            weights(&mut self.network).zip(weights(&mut self.gradient)).zip(moments)
        {
            // The decay also keeps the moments of an unused weight from becoming denormal and slow.
            let gradient = std::mem::take(sum) / count + 1e-5 * *weight + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.001 * (gradient * gradient - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}

fn add_scaled(sums: &mut [f32], scale: f32, terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}
