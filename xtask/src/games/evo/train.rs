//! Fits the weights of `tuned` and the forecast of `search`, on generated sets alone. Each prints
//! the table to put in the source.

use anyhow::{Result, bail};
use evo_discard_ai::training::{self, Features, Forecast, Term, Weights};
use evo_discard_ai::{Action, Chance, Contender, Outcome, Seeded, Tally};

use super::sets;

/// The sets below this number are left for measuring.
const FIRST_SET: u64 = 1000;
const BASELINES: [Contender; 4] =
    [Contender::Spec, Contender::Greedy, Contender::Strong, Contender::Current];

pub fn run(args: &[String]) -> Result<()> {
    match args {
        [what, steps] if what == "tuned" => tuned(steps.parse()?),
        [what, sets] if what == "forecast" => forecast(sets.parse()?),
        _ => bail!("expected `tuned STEPS` or `forecast SETS`"),
    }
}

/// Simultaneous perturbation (SPSA) from the present weights. At each step two opposite variants
/// play each other and a baseline, on the same deals of a fresh set.
fn tuned(steps: u64) -> Result<()> {
    /// A variant's distance, as a share of each weight's size.
    const PROBE: f32 = 0.25;
    const RATE: f32 = 0.008;
    const GAMES: u64 = 4;
    /// The games that it costs to be e times slower against oneself than is brisk.
    const IMPATIENCE: f32 = 3.0;

    let (mut weights, mut dice) = (Weights::FITTED, Seeded::new(steps));
    for step in 0..steps {
        let arena = sets::arena(FIRST_SET + dice.next_u64() / 2)?;
        let nudges: Vec<f32> = (weights.0.as_flattened().iter())
            .map(|weight| {
                PROBE * (weight.abs() + 0.15) * if dice.percent("sign", 50) { 1.0 } else { -1.0 }
            })
            .collect();
        let [up, down] = [1.0, -1.0].map(|sign| moved(weights, &nudges, sign));
        let baseline = &BASELINES[(step % 4) as usize];
        let lead = |tally: &Tally| tally.wins as f32 - tally.losses as f32;
        let [above, below] = [up, down].map(|one| arena.simulate(&one, baseline, step, 0..GAMES));
        let (above, below) = (above?, below?);
        // Two equal players that wait each other out make a dull opponent and a poor bench.
        let brisk = 0.75 * (above.turns + below.turns) as f32 / GAMES as f32;
        let delay = |one| {
            arena
                .simulate(one, one, step, 0..1)
                .map(|game| (game.turns as f32 / brisk).max(1.0).ln())
        };
        let gain = lead(&arena.simulate(&up, &down, step, 0..GAMES)?) + lead(&above)
            - lead(&below)
            - IMPATIENCE * (delay(&up)? - delay(&down)?);
        let cooling = 1.0 - step as f32 / steps as f32;
        weights = moved(weights, &nudges, RATE * cooling * gain / 2.0);
    }
    print_table(&weights.0, Term::ALL.iter().map(Into::into));
    Ok(())
}

fn moved(mut weights: Weights, nudges: &[f32], times: f32) -> Weights {
    let terms = Term::ALL.iter().flat_map(|term| [term; 2]);
    for ((weight, nudge), term) in weights.0.as_flattened_mut().iter_mut().zip(nudges).zip(terms) {
        let (least, most) = bounds(*term);
        *weight = (*weight + times * nudge).clamp(least, most);
    }
    weights
}

fn bounds(term: Term) -> (f32, f32) {
    use Term::{
        Defense, Haste, Keeping, Offense, OpenSquare, Opposition, Patience, Piercing, Plenty, Room,
        Strength,
    };

    match term {
        // More would make it hoard in plain sight.
        OpenSquare | Plenty => (0.05, 4.0),
        Keeping => (0.0, 0.5),
        // These divide, or keep a card's worth above nothing.
        Strength | Opposition | Piercing | Offense | Defense | Patience => (0.05, f32::MAX),
        Haste | Room => (f32::MIN, f32::MAX),
        _ => (0.0, f32::MAX),
    }
}

/// Least squares by stochastic gradient descent, on the turns of games between two `tuned`.
fn forecast(sets: u64) -> Result<()> {
    const EPOCHS: u32 = 12;

    let (mut samples, mut dice) = (Vec::<(Features, f32)>::new(), Seeded::new(sets));
    for index in FIRST_SET..FIRST_SET + sets {
        let arena = sets::arena(index)?;
        for deal in 0..8 {
            let (mut game, mut turns) = (arena.deal(index, 2 * deal), Vec::new());
            while game.outcome().is_none() {
                let decision = game.ask(&Contender::Tuned, &mut ());
                game.apply(decision, &mut ())?;
                if decision.action == Action::Spacebar && game.outcome().is_none() {
                    turns.push((game.mover(), training::features(&game)));
                }
            }
            let Some(winner) = game.outcome().and_then(Outcome::winner) else { continue };
            // Long games must not outweigh short ones.
            dice.shuffle(&mut turns);
            samples.extend(
                turns
                    .iter()
                    .take(12)
                    .map(|&(seat, at)| (at, if seat == winner { 1.0 } else { -1.0 })),
            );
        }
    }
    let mut forecast = Forecast(Forecast::FITTED.0.map(|_| [0.0; 2]));
    for epoch in 0..EPOCHS {
        dice.shuffle(&mut samples);
        let rate = 0.05 * 0.6_f32.powi(epoch as i32);
        for (features, result) in &samples {
            let guess = forecast.of(features);
            let step = rate * (result - guess) * (1.0 - guess * guess).powf(1.5);
            for ([short, long], value) in forecast.0.iter_mut().zip(features.values) {
                *short += step * value * (1.0 - features.length);
                *long += step * value * features.length;
            }
        }
    }
    let error: f64 =
        samples.iter().map(|(at, result)| f64::from(result - forecast.of(at)).powi(2)).sum();
    eprintln!("mean squared error {:.4} on {} turns", error / samples.len() as f64, samples.len());
    print_table(&forecast.0, Forecast::NAMES);
    Ok(())
}

fn print_table<'a>(rows: &[[f32; 2]], names: impl IntoIterator<Item = &'a str>) {
    for ([short, long], name) in rows.iter().zip(names) {
        println!("        [{short:.3}, {long:.3}], // {name}");
    }
}
