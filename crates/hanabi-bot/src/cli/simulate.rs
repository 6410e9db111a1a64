//! The verb `simulate`.

use clap::Args;
use serde_json::{Map, Value, json};
use tiebreak_core::Trace;
use tiebreak_support::cli::{Console, Failure, Output, choice};
use tiebreak_support::stats::{Mean, Rate};

use super::batch::{Deals, check_list_length, label};
use super::strategy::{Builtin, Choice};
use crate::analysis::{Comparison, Decks, Tally};
use crate::formats::Replay;
use crate::rules::{Foul, Game, Record};

const BAR_WIDTH: u64 = 40;

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    choice: Choice,
    /// Let this strategy play the same decks, and compare the two
    #[arg(long, visible_alias = "compare", value_name = "NAME", value_parser = choice::<Builtin>)]
    against: Option<Builtin>,
    /// List each game's score
    #[arg(long)]
    list: bool,
    /// List the games that were not perfect, with their replay links
    #[arg(long, conflicts_with = "list")]
    lost: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    deals: Deals,
}

#[derive(Default)]
struct Results {
    /// Without a second strategy only `first` is used.
    scores: Comparison,
    listed: Vec<Listed>,
}

#[derive(serde::Serialize)]
struct Listed {
    game: u64,
    score: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Simulate {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (decks, games) = self.deals.open(console)?;
        if self.list || self.lost {
            check_list_length(&games)?;
        }
        let progress = console.progress(games.end - games.start);
        let play = |results: &mut Results, index, game: &Game| {
            progress.advance(1);
            self.play(results, index, game).map_err(|foul| foul.in_game(index))
        };
        let merge = |results: &mut Results, later: Results| {
            results.scores.merge(&later.scores);
            results.listed.extend(later.listed);
        };
        let results = self.deals.batch.threads.run(|| decks.try_tally(games, play, merge))?;
        let results = results.map_err(Failure::input)?;
        drop(progress);

        let format = console.format(self.output);
        let mut trace = format.trace();
        trace.note(
            "intervals",
            "95%: Wilson's for a share, normal for a mean or a paired difference",
        );
        console.print(format.reply(
            trace.as_ref(),
            || self.json(&results),
            || self.text(&results, &decks),
        ))
    }

    fn play(&self, results: &mut Results, index: u64, game: &Game) -> Result<(), Foul> {
        let end = self.choice.strategy.final_view(game)?;
        let rival = self.against.map(|strategy| strategy.final_view(game)).transpose()?;
        match &rival {
            Some(rival) => results.scores.add(&end, rival),
            None => results.scores.first.add(&end),
        }
        if self.list || (self.lost && !end.is_perfect()) {
            let link = if self.lost { self.link(game)? } else { None };
            let against = rival.map(|rival| rival.score());
            results.listed.push(Listed { game: index, score: end.score(), against, link });
        }
        Ok(())
    }

    fn link(&self, game: &Game) -> Result<Option<String>, Foul> {
        let mut record = Record::new(*game);
        record.play_out(&self.choice.strategy)?;
        Ok(Replay::new(record).ok().and_then(|replay| replay.to_link().ok()))
    }

    fn json(&self, Results { scores, listed }: &Results) -> Value {
        let mut answer = scores_json(self.choice.strategy, &scores.first);
        if let Some(rival) = self.against {
            let gain = gain(scores);
            answer["against"] = scores_json(rival, &scores.second);
            answer["paired"] = json!({
                "only_strategy": scores.only_first,
                "only_against": scores.only_second,
                "difference": gain.value() / 100.0,
                "margin": gain.margin() / 100.0,
            });
        }
        if self.list || self.lost {
            answer[if self.list { "results" } else { "lost" }] = json!(listed);
        }
        answer
    }

    fn text(&self, Results { scores, listed }: &Results, decks: &Decks) -> String {
        let mut text = scores_text(self.choice.strategy, &scores.first);
        if let Some(rival) = self.against {
            let ours = self.choice.strategy;
            text += &format!(
                "\n{}\nOnly {ours} was perfect in {} games, only {rival} in {}: {} percentage points for {ours}.\n",
                scores_text(rival, &scores.second),
                scores.only_first,
                scores.only_second,
                gain(scores)
            );
        }
        for Listed { game, score, against, link } in listed {
            let against = against.map(|score| format!(" against {score}")).unwrap_or_default();
            let link = match link {
                Some(link) => format!("  {link}"),
                None if self.lost => "  (no link can hold this game)".into(),
                None => String::new(),
            };
            text += &format!("\n{}: {score}{against}{link}", label(decks, *game));
        }
        text
    }
}

fn perfect_rate(scores: &Tally) -> Rate {
    Rate { hits: scores.perfect(), trials: scores.games() }
}

fn mean_score(scores: &Tally) -> Mean {
    let mut mean = Mean::default();
    scores.histogram().for_each(|(score, games)| mean.add(score.into(), games));
    mean
}

/// The first strategy's lead in perfect games, in percentage points.
fn gain(scores: &Comparison) -> Mean {
    let mut gain = Mean::default();
    gain.add(100, scores.only_first);
    gain.add(-100, scores.only_second);
    gain.add(0, scores.first.games() - scores.only_first - scores.only_second);
    gain
}

fn scores_json(strategy: Builtin, scores: &Tally) -> Value {
    let histogram = scores.histogram().map(|(score, games)| (score.to_string(), json!(games)));
    json!({
        "games": scores.games(),
        "perfect": scores.perfect(),
        "mean_score": scores.mean_score(),
        "strategy": strategy.to_string(),
        "perfect_interval": perfect_rate(scores).interval(),
        "mean_score_margin": mean_score(scores).margin(),
        "histogram": histogram.collect::<Map<_, _>>(),
    })
}

fn scores_text(strategy: Builtin, scores: &Tally) -> String {
    let games = scores.games();
    let (perfect, mean) = (perfect_rate(scores), mean_score(scores));
    let mut text = format!("{strategy}, {games} games: {perfect} perfect, mean score {mean}\n");
    let width = games.to_string().len();
    for (score, count) in scores.histogram() {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(games) as usize);
        text += &format!("  {score:2}  {count:width$}  {bar}\n");
    }
    text
}
