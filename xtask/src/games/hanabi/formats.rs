//! Conformance with hanab.live: its games, links, seeds and variants.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hanabi_bot::{Budget, Card, Record, Replay, SiteShuffle, Tuned, Variant, api};
use serde::Deserialize;
use serde_json::Value;

use crate::cases::{self, Report};

#[derive(Deserialize)]
pub struct RealGame {
    pub name: String,
    pub game: Value,
    site_score: u8,
}

#[derive(Deserialize)]
struct Link {
    link: String,
    game: Value,
}

#[derive(Deserialize)]
struct SeedDeck {
    seed: String,
    variant: String,
    deck: String,
}

/// One row of the table of variants.
struct Listed<'a> {
    id: u32,
    name: &'a str,
    suits: &'a str,
    rules: &'a str,
}

#[derive(Clone, Copy)]
enum Expected {
    Score(u8),
    /// Nobody gives a score to compare with.
    Read,
}

const EXPORTS: [(&str, Expected); 6] = [
    ("example_game", Expected::Score(25)),
    ("no_variant", Expected::Score(23)),
    ("named_actions_6_suits", Expected::Score(29)),
    ("rainbow-ones_and_pink", Expected::Score(25)),
    ("omni-ones_and_white", Expected::Read),
    ("up_or_down", Expected::Score(24)),
];

pub fn check(data: &Path, report: &mut Report) -> Result<()> {
    let games: Vec<RealGame> = cases::read(&data.join("real_games.jsonl"))?;
    report.group("real games", games.iter().map(|game| (&game.name, real_game(game))));
    let links: Vec<Link> = cases::read(&data.join("replay_links.jsonl"))?;
    report.group("replay links", links.iter().enumerate().map(|(i, case)| (i + 1, link(case))));
    report.group("exports", EXPORTS.map(|(name, answer)| (name, export(data, name, answer))));

    let table = fs::read_to_string(data.join("variants.tsv"))?;
    let variants = table.lines().skip(1).map(Listed::parse).collect::<Result<Vec<_>>>()?;
    report.group("variants", variants.iter().map(|listed| (listed.name, listed.check())));
    let by_name: HashMap<_, _> = variants.iter().map(|listed| (listed.name, listed)).collect();
    let seeds: Vec<SeedDeck> = cases::read(&data.join("seed_decks.jsonl"))?;
    let shuffle = SiteShuffle::new();
    let check_seed = |case: &SeedDeck| {
        let mut deck = by_name.get(case.variant.as_str()).context("unlisted variant")?.cards();
        shuffle.shuffle(&case.seed, &mut deck);
        let cards: Vec<_> = deck.iter().map(|card| format!("{}{}", card.suit, card.rank)).collect();
        ensure!(cards.join(" ") == case.deck, "another deck");
        Ok(())
    };
    report.group("seeds", seeds.iter().map(|case| (&case.seed, check_seed(case))));
    Ok(())
}

fn real_game(case: &RealGame) -> Result<()> {
    let replay = Replay::from_json(&case.game.to_string())?;
    let view = replay.record().game().view();
    ensure!(view.is_over() && view.score() == case.site_score, "scored {}", view.score());
    let mut ours = Record::new(*replay.record().start());
    ours.play_out(&Tuned)?;
    for exported in [replay, Replay::new(ours)?] {
        let again = Replay::from_json(&exported.to_json())?;
        ensure!(again.record() == exported.record() && again.warnings().is_empty(), "bad export");
    }
    Ok(())
}

fn link(case: &Link) -> Result<()> {
    let replay = Replay::from_link(&case.link)?;
    let expected = Replay::from_json(&case.game.to_string())?;
    ensure!(replay.record() == expected.record(), "it decodes to another game");
    let written = replay.to_link()?;
    ensure!(Replay::from_link(&written)?.record() == replay.record(), "it does not round-trip");
    // Actions after the end are not written again.
    ensure!(written.ends_with(&case.link) || !replay.warnings().is_empty(), "written as {written}");
    Ok(())
}

fn export(data: &Path, name: &str, expected: Expected) -> Result<()> {
    let text = fs::read_to_string(data.join("exports").join(format!("{name}.json")))?;
    let found = Replay::from_json(&text).map(|replay| replay.record().game().view().score());
    let agrees = match expected {
        Expected::Score(score) => found == Ok(score),
        Expected::Read => found.is_ok(),
    };
    ensure!(agrees, "found {found:?}");
    Ok(())
}

impl<'a> Listed<'a> {
    fn parse(line: &'a str) -> Result<Self> {
        let [id, name, suits, rules, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a short row: {line}");
        };
        Ok(Self { id: id.parse()?, name, suits, rules })
    }

    fn cards(&self) -> Vec<Card> {
        let mut cards = Vec::new();
        for (suit, code) in (0..).zip(self.suits.split(',')) {
            let copies = match self.rules {
                _ if code.starts_with('D') => [1; 5],
                "upOrDown" => [1, 2, 2, 2, 1],
                _ if code.contains('r') => [1, 2, 2, 2, 3],
                "criticalRank" => [3, 2, 2, 1, 1],
                "scarceOnes" => [2, 2, 2, 2, 1],
                _ => [3, 2, 2, 2, 1],
            };
            cards.extend((1..).zip(copies).flat_map(|(rank, n)| vec![Card::new(suit, rank); n]));
            cards.extend((self.rules == "upOrDown").then_some(Card::new(suit, Card::START)));
        }
        cards
    }

    /// The variant goes by name and by id, and its site seed can be played, linked and solved.
    fn check(&self) -> Result<()> {
        let (named, seed) = (self.name.parse::<Variant>(), format!("p3v{}s1", self.id));
        if self.rules == "sudoku" {
            let refusal = format!("the variant `{}` is not supported", self.name);
            let errors = [
                named.err().map(|e| e.to_string()),
                Replay::from_site_seed(&seed).err().map(|e| e.to_string()),
            ];
            ensure!(
                errors.iter().all(|e| e.as_ref().is_some_and(|e| e.starts_with(&refusal))),
                "{errors:?}"
            );
            return Ok(());
        }
        let (variant, deal) = (named?, Replay::from_site_seed(&seed)?);
        ensure!(variant.to_string() == self.name, "it is named {variant}");
        ensure!(variant.cards().eq(self.cards()), "it has other cards");
        let by_id = deal.record().start().rules().variant();
        ensure!(*by_id == variant && variant.id() == Some(self.id), "its id is that of {by_id}");

        let (budget, mut request) = (&mut Budget::new(20_000_000), api::PlayRequest::default());
        request.strategy = hanabi_bot::Builtin::Tuned;
        let played = api::play(&deal, &request, budget)?.game;
        ensure!(Replay::from_link(&played.to_link()?)? == played, "its link is another game");
        ensure!(Replay::from_json(&played.to_json())? == played, "its JSON is another game");
        let solved = api::solve(&deal, &api::SolveRequest::default(), budget)?;
        ensure!(solved.winnable.is_some(), "undecided");
        Ok(())
    }
}
