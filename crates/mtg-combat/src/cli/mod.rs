//! The command line: it parses, opens and prints.

mod options;

use std::cell::RefCell;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Parser;
use tiebreak_support::cli::{Answer, Batch, Console, Failure, Input, Output};

use self::options::{
    BoardOptions, CombatOptions, Command, CountOptions, MatchOptions, MethodName, PlanOptions,
};
use crate::api::{
    self, CombatAnswer, CombatRequest, CountRequest, List, MatchRequest, PlanRequest,
};
use crate::cards::Cards;
use crate::round::{Deck, DeckFile, Planner, PositionFile};
use crate::{BoardFile, Budget, Method, ReadError, Solver};

/// A list is printed as it is made, which is slow, and the more so the longer its lines.
const LISTING_BUDGET: u64 = Solver::DEFAULT_BUDGET / 20;

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Block(options) => decide(api::block_with, &options, console),
        Command::Attack(options) => decide(api::attack_with, &options, console),
        Command::Resolve(options) => options.answer(Solver::DEFAULT_BUDGET, console, api::resolve),
        Command::Count(options) => count(&options, console),
        Command::Plan(options) => plan(&options, console),
        Command::Cards(options) => {
            let cards = load_cards(&[options.files, options.cards].concat(), console)?;
            let answer = match options.deck {
                Some(path) => api::deck_cards(&read_deck(&path, &cards, true, console)?),
                None => api::cards(&cards),
            };
            console.print(&answer, Output { json: options.json, explain: false })
        }
        Command::Match(options) => play_match(&options, console),
    }
}

fn load_cards(paths: &[PathBuf], console: &mut Console<'_>) -> Result<Cards, Failure> {
    let mut cards = Cards::new();
    for path in paths {
        let more = Cards::from_reader(console.open(path)?)
            .map_err(|error| Failure::in_file(path, error))?;
        if cards.is_empty() {
            cards = more;
        } else {
            cards.merge(&more);
        }
    }
    Ok(cards)
}

impl BoardOptions {
    /// The file to read, unless the board is given in words.
    fn file(&self) -> Result<Option<&Path>, Failure> {
        match &self.board[..] {
            [file] if self.life.is_none() => Ok(Some(Path::new(file))),
            [_] => Err(Failure::usage(
                "--life goes with creatures and `vs`; a file gives its own life",
            )),
            _ if self.lines => Err(Failure::usage("--lines needs one file")),
            _ => Ok(None),
        }
    }

    fn read(&self, cards: &Cards, console: &mut Console<'_>) -> Result<BoardFile, Failure> {
        if let Some(file) = self.file()? {
            return console.read(file, |text| BoardFile::from_json(text, cards));
        }
        let words: Vec<_> = self.board.iter().map(|word| word.to_string_lossy()).collect();
        Ok(BoardFile::from_words(&words, self.life, cards)?)
    }

    fn answer<A: Answer>(
        &self,
        units: u64,
        console: &mut Console<'_>,
        verb: impl Fn(&BoardFile, &mut Budget<'_>) -> Result<A, ReadError> + Sync,
    ) -> Result<(), Failure> {
        let (file, cards) = (self.file()?, load_cards(&self.search.cards, console)?);
        let answer = |board: &BoardFile| {
            Ok(self.search.limits.run_long(self.lines, units, |budget| verb(board, budget))?)
        };
        let Some(file) = file else {
            let board = self.read(&cards, console)?;
            return console.print(&answer(&board)?, self.search.output);
        };
        let input = Input { file: file.into(), lines: self.lines };
        console
            .answer(&input, self.search.output, |text| answer(&BoardFile::from_json(text, &cards)?))
    }
}

type Decide =
    fn(&mut Solver, &BoardFile, &CombatRequest, &mut Budget<'_>) -> Result<CombatAnswer, ReadError>;

thread_local! {
    /// A line finds the buffers that the last one left.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

fn decide(
    verb: Decide,
    CombatOptions { board, method, switches }: &CombatOptions,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let method = match method {
        MethodName::Enumerate => Method::Enumerate(switches.request().enumeration()),
        _ if !switches.eliminate.is_empty() || switches.order.is_some() => {
            return Err(Failure::usage("--eliminate and --order need --method enumerate"));
        }
        MethodName::Exact => Method::Exact,
        MethodName::Chunks => Method::Chunks,
    };
    let request = CombatRequest { method, explain: board.search.output.explain };
    board.answer(Solver::DEFAULT_BUDGET, console, |file, budget| {
        SOLVER.with_borrow_mut(|solver| verb(solver, file, &request, budget))
    })
}

fn count(
    CountOptions { board, switches, list }: &CountOptions,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let Output { json, explain } = board.search.output;
    let request = CountRequest { totals_only: json || board.lines, explain, ..switches.request() };
    match *list {
        Some(list) => print_list(list, &request, board, console),
        None => board.answer(CountRequest::DEFAULT_BUDGET, console, |file, budget| {
            Ok(api::count(file, &request, budget))
        }),
    }
}

fn print_list(
    list: List,
    request: &CountRequest,
    options: &BoardOptions,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let cards = load_cards(&options.search.cards, console)?;
    let BoardFile { board, ignored, .. } = options.read(&cards, console)?;
    for line in ignored {
        console.warn(line);
    }
    let creatures = (board.attackers().len() + board.blockers().len()) as u64;
    let mut printed = Ok(());
    let status = options.search.limits.run(LISTING_BUDGET / (1 + creatures / 100), |budget| {
        api::list(&board, list, request, budget, |item| {
            printed = console.print(item, options.search.output);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    if printed.is_ok() && status.is_err() {
        console.warn("the list is cut short; raise --budget or set --time-limit to see more");
    }
    printed
}

fn plan(
    PlanOptions { input, search: options }: &PlanOptions,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let cards = load_cards(&options.cards, console)?;
    let request = PlanRequest { explain: options.output.explain };
    console.answer(input, options.output, |text| {
        let file = PositionFile::from_json(text, &cards)?;
        Ok(options.limits.run_long(input.lines, Planner::DEFAULT_BUDGET, |budget| {
            api::plan(&file, &request, budget)
        }))
    })
}

fn play_match(options: &MatchOptions, console: &mut Console<'_>) -> Result<(), Failure> {
    let MatchOptions { players, budget, batch, json, explain, per_card, .. } = *options;
    let cards = load_cards(&options.cards, console)?;
    let mut read = |path| read_deck(path, &cards, options.allow_unmodelled, console);
    let first = read(&options.first)?;
    let second =
        if options.second == options.first { first.clone() } else { read(&options.second)? };
    let Batch { seed, games, first_game, .. } = batch;
    let request = MatchRequest { players, budget, seed, games, first_game, explain, per_card };
    console.batch(batch, Output { json, explain }, |progress| {
        Ok(api::play_match([&first, &second], &request, progress))
    })
}

fn read_deck(
    path: &Path,
    cards: &Cards,
    allows_unmodelled: bool,
    console: &mut Console<'_>,
) -> Result<Deck, Failure> {
    let read =
        if allows_unmodelled { DeckFile::from_text_with_unmodelled } else { DeckFile::from_text };
    let DeckFile { deck, sideboard } = console.read(path, |text| read(text, cards))?;
    if sideboard > 0 {
        let (path, size) = (path.display(), deck.cards().len());
        console.warn(format_args!(
            "{path}: the deck has {size} cards; a sideboard of {sideboard} is left out"
        ));
    }
    Ok(deck)
}
