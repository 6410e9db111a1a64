//! What is fuzzed: each target's commands and its first inputs.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Entry};

use crate::folder::Folder;

struct Game {
    name: &'static str,
    entry: Entry,
}

const EVO: Game = Game { name: "evo-discard-ai", entry: evo_discard_ai::cli::run };
const FEH: Game = Game { name: "feh-turn-ai", entry: feh_turn_ai::cli::run };
const FM: Game = Game { name: "fm-hand-ai", entry: fm_hand_ai::cli::run };
const HANABI: Game = Game { name: "hanabi-bot", entry: hanabi_bot::cli::run };
const MTG: Game = Game { name: "mtg-combat", entry: mtg_combat::cli::run };

pub struct Target {
    name: &'static str,
    /// `@NAME` is a file of the input, and a command runs only if the input has all of those.
    /// `>NAME` is a file to write, `<NAME` one written earlier, and `=NAME` one of the examples.
    commands: &'static [(Game, &'static str)],
    pub seeds: fn() -> Vec<Folder>,
}

const ALL: [Target; 11] = [
    Target {
        name: "replay-links",
        commands: &[
            (HANABI, "replay @link.txt --json"),
            (HANABI, "play @link.txt --strategy tuned"),
        ],
        seeds: || {
            let goldens = files_in(&HANABI.fixtures().join("golden")).into_iter().map(read);
            let text = goldens.collect::<String>();
            let links = text.split_whitespace().filter(|word| word.starts_with("https://"));
            each("link.txt", links.map(Value::from))
        },
    },
    Target {
        name: "rules-text",
        commands: &[(MTG, "plan @position.json --cards @cards.json --budget 20000 --explain")],
        seeds: || {
            let cards = MTG.example("set.json").as_array().cloned().unwrap_or_default();
            let side = |hand| json!({"lands": ["4 mountain", "4 forest"], "hand": hand, "creatures": ["2/2", "3/1 flying"]});
            let alone = |card: Value| {
                let position = json!({"you": side(json!([card["name"], card["name"]])), "opponent": side(json!([]))});
                Folder::default().with("position.json", position).with("cards.json", json!([card]))
            };
            cards.into_iter().map(alone).collect()
        },
    },
    Target {
        name: "deck-lists",
        commands: &[
            (
                MTG,
                "match @mtg.txt =thicket.txt --cards =set.json --games 1 --threads 1 --budget 200",
            ),
            (FM, "deal --opponent 7 --deck @fm.txt --cards =demo-mod --rng-state 1"),
        ],
        seeds: || {
            let arena = "Deck\n20 Mountain (POR) 1\n4x Ember Pup\n\nSideboard\n2 Hot Wind\n";
            let xml = r#"<Deck><Cards Quantity="9" Sideboard="false" Name="Ash Drake"/></Deck>"#;
            let numbers: Vec<_> = (0..40).map(|card| 101 + card / 3).collect();
            let mtg = each("mtg.txt", [MTG.example("embers.txt"), arena.into(), xml.into()]);
            [mtg, each("fm.txt", [FM.example("deck.txt"), json!(numbers)])].concat()
        },
    },
    Target {
        name: "feh-data",
        commands: &[
            (FEH, "turn @data/maps/P0001.json --data @data --out >next.json --explain"),
            (FEH, "turn <next.json --json"),
            (
                FEH,
                "solve @data/maps/P0001.json --data @data --team @team.json --survive --budget 200 --threads 1",
            ),
            (FEH, "skills --data @data"),
        ],
        seeds: || vec![FEH.example_folder("data").with("team.json", FEH.example("team.json"))],
    },
    Target {
        name: "fm-data",
        commands: &[
            (FM, "duel --opponent 7 --deck =deck.txt --cards @demo-mod --games 2 --threads 1"),
            (FM, "odds @position.json --cards @Cards.json --explain"),
        ],
        seeds: || {
            let card = |id| {
                json!({
                    "Id": id, "Name": format!("Card {id}"), "Type": id, "Attack": 900, "Defense": 700,
                    "GuardianStarA": 1, "GuardianStarB": 2, "Equip": null, "Ritual": null,
                    "Fusions": [{"_card1": id, "_card2": 1, "_result": 3}],
                })
            };
            let position = json!({"opponent": "Seto", "ai": {"hand": [1, 2, 3, 1, 2]}});
            let table = Folder::default().with("Cards.json", (1..=3).map(card).collect());
            vec![FM.example_folder("demo-mod"), table.with("position.json", position)]
        },
    },
    Target {
        name: "mtg-board",
        commands: &[
            (MTG, "block @board.json --budget 20000 --explain"),
            (MTG, "attack @board.json --budget 20000 --json"),
            (MTG, "count @board.json --budget 2000"),
            (MTG, "attack @board.json --budget 2000 --method chunks"),
            (MTG, "resolve @board.json --explain"),
        ],
        seeds: || {
            let examples = ["keywords.json", "race.json", "swarm.json"].map(|it| MTG.example(it));
            each("board.json", examples.into_iter().chain(MTG.inputs("cases.jsonl")))
        },
    },
    Target {
        name: "mtg-position",
        commands: &[(MTG, "plan @position.json --cards =set.json --budget 20000 --explain")],
        seeds: || {
            each("position.json", ["position.json", "attacked.json"].map(|it| MTG.example(it)))
        },
    },
    Target {
        name: "fm-position",
        commands: &[
            (FM, "odds @position.json --explain"),
            (FM, "decide @position.json --rules game_code --json"),
            (FM, "predict @board.json --cards =demo-mod --games 3 --threads 1"),
            (FM, "apply @moves.json --explain"),
            (FM, "field @field.json --explain"),
            (FM, "best @table.json --explain"),
            (FM, "best @advice.json --deck =deck.txt --cards =demo-mod --budget 50"),
            (FM, "rank @won.json --explain"),
        ],
        seeds: || {
            let examples = ["jono.json", "seto.json"].map(|name| FM.example(name));
            let positions = examples.into_iter().chain(FM.inputs("cases.jsonl"));
            let boards = ["board.json", "history.json"].map(|name| FM.example(name));
            let tables = ["moves.json", "field.json", "table.json", "advice.json", "won.json"]
                .map(|name| Folder::default().with(name, FM.example(name)));
            [each("position.json", positions), each("board.json", boards), tables.into()].concat()
        },
    },
    Target {
        name: "feh-board",
        commands: &[
            (FEH, "turn @board.json --explain --svg >turn.svg --out >next.json"),
            (FEH, "turn <next.json --json"),
            (FEH, "solve @board.json --survive --budget 200 --threads 1"),
            (FEH, "turn @board.json --moves @moves.json"),
        ],
        seeds: || {
            let puzzle = Folder::default().with("board.json", FEH.example("puzzle.json"));
            let moves = puzzle.with("moves.json", FEH.example("moves.json"));
            let boards = FEH.inputs("cases.jsonl").chain([FEH.example("saved-0.2.json")]);
            [each("board.json", boards), vec![moves]].concat()
        },
    },
    Target {
        name: "hanabi-game",
        commands: &[
            (HANABI, "play @game.json --strategy tuned --explain"),
            (HANABI, "play @game.json --strategy spec --json"),
            (HANABI, "play @game.json --strategy blind --json"),
            (HANABI, "review @game.json --budget 3000"),
            (HANABI, "solve @game.json --best-score --budget 3000"),
        ],
        seeds: || {
            let examples = ["endgame.json", "lost.json"].map(|name| HANABI.example(name));
            each("game.json", examples.into_iter().chain(HANABI.inputs("decks.jsonl").take(3)))
        },
    },
    Target {
        name: "evo-position",
        commands: &[
            (EVO, "decide @position.json --explain"),
            (EVO, "decide @position.json --player tuned --json"),
            (EVO, "watch spec tuned --cards @position.json --set turn_limit=8"),
            (EVO, "decide @position.json --player search --budget 100"),
            (EVO, "check @cards.csv"),
            (
                EVO,
                "simulate tuned greedy --cards @cards.csv --games 2 --threads 1 --per-card --set turn_limit=8",
            ),
        ],
        seeds: || {
            let sheets = each(
                "cards.csv",
                ["designer.csv", "faulty.csv", "starter.csv"].map(|it| EVO.example(it)),
            );
            [each("position.json", EVO.inputs("cases.jsonl")), sheets].concat()
        },
    },
];

pub fn find(name: &str) -> Target {
    ALL.into_iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
}

impl Target {
    /// Runs the commands until one refuses the input.
    pub fn run(&self, folder: &Folder) {
        let scratch = tempfile::tempdir().expect("there is a temporary folder");
        folder.save_under(scratch.path()).expect("the temporary folder can be written");
        for (game, command) in self.commands {
            let words = || command.split_whitespace();
            if !words().filter_map(|word| word.strip_prefix('@')).all(|file| folder.has(file)) {
                continue;
            }
            let argument = |word: &str| match word.split_at(1) {
                ("@" | ">" | "<", file) => scratch.path().join(file).into(),
                ("=", file) => game.fixtures().join("examples").join(file).into(),
                _ => OsString::from(word),
            };
            let args = [game.name].into_iter().chain(words()).map(argument).collect();
            if let Err(failure) = (game.entry)(args, &mut Console::captured(b"", &mut Vec::new())) {
                assert!(!command.contains('<'), "a saved file does not open: {failure}");
                assert_eq!(failure.status(), 1, "{command}: {failure}");
                return;
            }
        }
    }

    /// What the docs of the target's games put between backticks.
    pub fn quoted_words(&self) -> Vec<String> {
        let docs = |game: &Game| files_in(&root().join("crates").join(game.name).join("docs"));
        let text: String =
            self.commands.iter().flat_map(|(game, _)| docs(game)).map(read).collect();
        let quotes = text.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
        let mut words: Vec<_> = quotes.map(|quote| quote.trim_matches('"').to_owned()).collect();
        words.sort();
        words.dedup();
        words
    }
}

impl Game {
    fn fixtures(&self) -> PathBuf {
        root().join("fixtures").join(self.name)
    }

    fn example(&self, name: &str) -> Value {
        content(self.fixtures().join("examples").join(name))
    }

    fn example_folder(&self, name: &str) -> Folder {
        let examples = self.fixtures().join("examples");
        files_in(&examples.join(name)).into_iter().fold(Folder::default(), |folder, path| {
            let name = path.strip_prefix(&examples).expect("it was listed from there");
            folder.with(&name.to_string_lossy(), content(path.clone()))
        })
    }

    fn inputs(&self, cases: &str) -> impl Iterator<Item = Value> + use<> {
        let text = read(self.fixtures().join("reference").join(cases));
        let input = |line| serde_json::from_str::<Value>(line).expect("a case")["input"].take();
        text.lines().map(input).collect::<Vec<_>>().into_iter()
    }
}

fn each(name: &str, contents: impl IntoIterator<Item = Value>) -> Vec<Folder> {
    contents.into_iter().map(|content| Folder::default().with(name, content)).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A file's JSON, or else its text.
fn content(path: PathBuf) -> Value {
    let text = read(path);
    tiebreak_support::json::from_str(&text).unwrap_or(Value::String(text))
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}
