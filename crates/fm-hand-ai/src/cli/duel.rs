//! `duel`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_core::Trace;
use tiebreak_support::cli::{Batch, Console, Failure, Output, Reply};
use tiebreak_support::names;

use super::options::{Cards, parts, read_deck, word};
use crate::analysis::{self, DuelSetup, Foul, Tally};
use crate::formats::answer::duels;
use crate::formats::answer::log::Log;
use crate::formats::deck::Order;
use crate::policy::Sensible;
use crate::rules::{CardTable, Duelist, Rules, Rulings, SetupError, Terrain};

#[derive(Args)]
pub struct Duel {
    /// The opponent's name or number, or "all"; --games is for each opponent
    #[arg(long, default_value = "all")]
    opponent: String,
    /// Your deck: a JSON array of 40 cards, or lines such as "3 Baby Dragon"
    #[arg(long, value_name = "FILE")]
    deck: PathBuf,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    batch: Batch,
    /// Print only the duel with this index, counted from 0, move by move
    #[arg(long, value_name = "GAME")]
    log: Option<u64>,
    /// The rule set: spec or game-code
    #[arg(long, default_value = "game_code", value_parser = word::<Rules>)]
    rules: Rules,
    /// The starting terrain (default: yami for Sebek and Neku, else normal)
    #[arg(long, value_parser = word::<Terrain>)]
    terrain: Option<Terrain>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    rulings: RulingFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Rulings that the sources leave open")]
struct RulingFlags {
    /// You may attack on the first turn
    #[arg(long)]
    opening_attack: bool,
    /// A trap or equip played on top of a set card is wasted
    #[arg(long)]
    waste_stacked_spells: bool,
    /// The AI also uses a set Swords of Revealing Light when the best monsters tie
    #[arg(long)]
    swords_on_tie: bool,
    /// In choosing a terrain, an AI with no monster counts as having a Dragon
    #[arg(long)]
    empty_field_is_dragon: bool,
    /// After each action, the AI rolls again to attack a face-down monster
    #[arg(long)]
    reroll_blind_attacks: bool,
}

impl RulingFlags {
    const fn rulings(&self) -> Rulings {
        Rulings {
            opening_attack: self.opening_attack,
            waste_stacked_spells: self.waste_stacked_spells,
            swords_on_tie: self.swords_on_tie,
            empty_field_is_dragon: self.empty_field_is_dragon,
            reroll_blind_attacks: self.reroll_blind_attacks,
        }
    }
}

type Pairing<'a> = (&'a Duelist, analysis::Duel<'a>);

impl Duel {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let mut duelists = if names::same(&self.opponent, "all") {
            data.roster.duelists().to_vec()
        } else {
            vec![data.roster.find(&self.opponent).map_err(Failure::input)?.clone()]
        };
        duelists.iter_mut().for_each(|one| one.terrain = self.terrain.unwrap_or(one.terrain));
        let deck = read_deck(&self.deck, Order::Number, &data.cards, console)?;
        let mut pairings = Vec::new();
        for duelist in &duelists {
            let mut setup = DuelSetup::new(duelist.clone(), deck);
            (setup.rules, setup.rulings) = (self.rules, self.rulings.rulings());
            let duel = analysis::Duel::new(setup, &data.cards).map_err(SetupError::at_json_key)?;
            pairings.push((duelist, duel));
        }
        let reply = match (self.log, &pairings[..]) {
            (None, _) => self.simulate(&pairings, console)?,
            (Some(game), [pairing]) => self.narrate(game, pairing, &data.cards)?,
            (Some(_), _) => return Err(Failure::usage("--log needs one --opponent")),
        };
        console.print(reply)
    }

    fn simulate(&self, pairings: &[Pairing<'_>], console: &Console<'_>) -> Result<Reply, Failure> {
        let batch = self.batch;
        let progress = console.progress(batch.games * pairings.len() as u64);
        let play_all = || -> Result<Vec<_>, Foul> {
            let mut results = Vec::new();
            for &(duelist, ref duel) in pairings {
                let mut tally = Tally::default();
                for part in parts(batch.range()) {
                    tally.merge(&duel.simulate(Sensible::default, batch.seed, part.clone())?);
                    progress.advance(part.end - part.start);
                }
                results.push((duelist, tally));
            }
            Ok(results)
        };
        let results = batch.threads.run(play_all)?.map_err(Failure::input)?;
        let format = console.format(self.output);
        let mut trace = format.trace();
        trace.note("player", "your side is played by the built-in sensible player");
        trace.note("one duel", "--log GAME --explain gives the reasons for each move of one duel");
        Ok(format.reply(trace.as_ref(), || duels::json(&results), || duels::text(&results)))
    }

    fn narrate(
        &self,
        game: u64,
        pairing: &Pairing<'_>,
        cards: &CardTable,
    ) -> Result<Reply, Failure> {
        let (duelist, duel) = pairing;
        let mut log = Log::new(self.output.explain);
        let result = duel.play(&mut Sensible::default(), self.batch.seed, game, &mut log);
        let result = result.map_err(Failure::input)?;
        Ok(if self.output.json {
            Reply::Json(log.json(&result))
        } else {
            Reply::Text(log.text(cards, &duelist.name, duelist.terrain, &result))
        })
    }
}
