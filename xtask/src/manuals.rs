//! Running the commands that the manuals and the binaries' help show.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::cases::Report;
use crate::games::{self, Game};

/// What stands in for the reader's own files: the start of a command, a word in it, and its
/// replacement. The first row that fits counts.
const STAND_INS: &[(&str, &str, &str)] = &[
    ("mtg-combat resolve", "board.json", "=lords.json"),
    ("mtg-combat resolve", "FDN.json", "=modern.json"),
    ("mtg-combat", "board.json", "=wurm.json"),
    ("mtg-combat", "position.json", "=position.json"),
    ("mtg-combat", "POR.json", "=set.json"),
    ("mtg-combat", "red.txt", "=embers.txt"),
    ("mtg-combat", "green.txt", "=thicket.txt"),
    ("fm-hand-ai", "position.json", "=jono.json"),
    ("fm-hand-ai predict board.json", "board.json", "=board.json"),
    ("fm-hand-ai predict board.json", "game.bin", "=demo-mod"),
    ("fm-hand-ai field", "table.json", "=field.json"),
    ("fm-hand-ai best table.json --deck", "table.json", "=advice.json"),
    ("fm-hand-ai best table.json --deck", "deck.txt", "=deck.txt"),
    ("fm-hand-ai best table.json --deck", "game.bin", "=demo-mod"),
    ("fm-hand-ai deal", "deck.txt", "@fm/data/decks/starter.txt"),
    ("fm-hand-ai", "table.json", "=table.json"),
    ("fm-hand-ai", "moves.json", "=moves.json"),
    ("fm-hand-ai", "duel.json", "=won.json"),
    ("fm-hand-ai", "deck.txt", "@fm/data/decks/speedrun.txt"),
    ("fm-hand-ai", "other.txt", "@fm/data/decks/starter.txt"),
    ("fm-hand-ai", "Cards.json", "@fm/data/Cards.json"),
    ("fm-hand-ai", "game.bin", "@fm/data/gamedata"),
    ("feh-turn-ai turn board.json --moves", "board.json", "=puzzle.json"),
    ("feh-turn-ai", "board.json", "=dancer.json"),
    ("feh-turn-ai", "moves.json", "=moves.json"),
    ("feh-turn-ai", "team.json", "=my-team.json"),
    ("feh-turn-ai", "DIR", "@feh/data"),
    ("feh-turn-ai", "feh-assets-json", "@feh/data"),
    ("feh-turn-ai", "PB020.json", "@feh/data/maps/PB020.json"),
    ("feh-turn-ai", "T0001C.json", "@feh/data/maps/T0001C.json"),
    ("feh-turn-ai", "T0004C.json", "@feh/data/maps/T0004C.json"),
    ("hanabi-bot", "game.json", "=endgame.json"),
    ("evo-discard-ai decide position.json --cards", "cards.csv", "=healer.json"),
    ("evo-discard-ai", "position.json", "=healer.json"),
    ("evo-discard-ai", "cards.csv", "=designer.csv"),
];

/// Fails if a command does. One that needs the real data is skipped without the material.
pub fn check(material: Option<&Path>) -> Result<()> {
    let material = material.map(path::absolute).transpose()?;
    // Some commands write files.
    let scratch = tempfile::tempdir()?;
    std::env::set_current_dir(scratch.path())?;
    let mut report = Report::default();
    for game in games::ALL {
        let commands = commands(game)?;
        let runs = commands.iter().filter_map(|command| {
            let words = arguments(game, command, material.as_deref())?;
            Some((command, game.run_words(words).map(drop)))
        });
        report.group(game.name, runs);
    }
    report.finish()
}

/// Every line that starts with the binary's name, in a block of code or in its help.
fn commands(game: &Game) -> Result<BTreeSet<String>> {
    let help =
        |verb: &str| game.run(&format!("{verb} --help")).unwrap_or_else(|help| format!("{help:#}"));
    let mut texts = vec![help("")];
    let verbs = game.goldens.iter().filter_map(|(_, command)| command.split(' ').next());
    texts.extend(verbs.map(help));
    for page in pages(game)? {
        let page = fs::read_to_string(&page).with_context(|| page.display().to_string())?;
        texts.extend(page.split("```").skip(1).step_by(2).map(String::from));
    }
    // The first line of a help only repeats what was asked.
    let lines = texts.iter().flat_map(|text| text.lines().skip(1));
    let commands = lines.map(|line| line.trim_start_matches([' ', '$']));
    Ok(commands
        .filter(|line| line.split(' ').next() == Some(game.name))
        .map(String::from)
        .collect())
}

fn pages(game: &Game) -> Result<Vec<PathBuf>> {
    let (root, mut pages) = (crate::workspace(), Vec::new());
    let home = root.join("crates").join(game.name);
    for folder in [root.join("docs"), home.join("docs"), root, home] {
        for entry in fs::read_dir(folder)? {
            pages
                .extend(Some(entry?.path()).filter(|path| path.extension() == Some("md".as_ref())));
        }
    }
    Ok(pages)
}

fn arguments(game: &Game, command: &str, material: Option<&Path>) -> Option<Vec<OsString>> {
    let argument = |word: &String| {
        if word.starts_with("fixtures/") {
            return Some(crate::workspace().join(word).into());
        }
        let file = word.rsplit('/').next();
        let fits = |&&(start, typed, _): &&(&str, &str, _)| {
            command.starts_with(start) && file == Some(typed)
        };
        let word = STAND_INS.iter().find(fits).map_or(word.as_str(), |row| row.2);
        games::argument(game.name, word, material).map(OsString::from)
    };
    // Unbalanced quotes leave no arguments, which every binary refuses.
    shlex::split(command).unwrap_or_default().iter().skip(1).map(argument).collect()
}
