//! What the binaries share.

use std::fmt::{self, Display};
use std::time::Duration;

use clap::{Parser, ValueEnum};
use serde::Serialize;
use tiebreak_core::{Explanation, Trace};
use tiebreak_support::cli::{Batch, Console, Failure, Input, Limits, Output, choice};
use tiebreak_support::show::{Color, Palette, Why};
use tiebreak_support::{json, text};

#[derive(Serialize)]
struct Doubled {
    n: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Explanation>,
}

impl Display for Doubled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Palette::of(f).paint(Color::RED, self.n))?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}

fn double(input: &str, lines: bool, output: Output) -> (String, Result<(), Failure>) {
    let mut printed = Vec::new();
    let file = Input { file: "-".into(), lines };
    let result = Console::captured(input.as_bytes(), &mut printed).answer(&file, output, |text| {
        let mut explanation = output.explain.then(Explanation::new);
        explanation.note("rule", "twice\x07");
        Ok(Doubled { n: 2 * json::from_str::<u16>(text)?, explanation })
    });
    (String::from_utf8(printed).unwrap(), result)
}

#[test]
fn only_the_alternate_form_has_colour() {
    let answer = Doubled { n: 2, explanation: None };
    assert_eq!(format!("{answer}{answer:#}"), "2\n\x1b[31m2\x1b[0m\n");
}

#[test]
fn steering_characters_never_get_out_raw() {
    let mut printed = Vec::new();
    let mut console = Console::captured(b"", &mut printed);
    for json in [false, true] {
        console.print(&"é\u{202e}\x1b[31m\u{9b}", Output { json, explain: false }).unwrap();
    }
    let expected = "é\\u{202e}\\u{1b}[31m\\u{9b}\n\"é\\u202e\\u001b[31m\\u009b\"\n";
    assert_eq!(String::from_utf8(printed).unwrap(), expected);
}

#[test]
fn no_output_goes_over_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let [board, link, new, detour] =
        ["board", "link", "new", "inner/../new"].map(|name| folder.path().join(name));
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::write(&board, "saved").unwrap();
    std::fs::hard_link(&board, &link).unwrap();
    let mut printed = Vec::new();
    let mut console = Console::captured(b"", &mut printed);
    console.protect(&board).unwrap();
    assert!(console.output(&link).unwrap_err().to_string().contains("overwrite an input"));
    console.output(&new).unwrap();
    assert!(console.output(&detour).unwrap_err().to_string().contains("two outputs"));
    assert!(console.protect(&detour).is_err());
}

#[test]
fn a_bad_line_is_answered_and_the_rest_go_on() {
    let (printed, result) = double("1\n\ntrue\n3", true, Output { json: false, explain: false });
    assert_eq!(
        printed,
        "{\"n\":2}\n{\"error\":\"expected a whole number, found true\",\"line\":3}\n{\"n\":6}\n"
    );
    let failure = result.unwrap_err();
    assert_eq!(
        (failure.status(), failure.to_string().as_str()),
        (1, "standard input: 1 bad line(s)")
    );
}

#[test]
fn many_lines_are_answered_in_their_order() {
    let input: String = (0..5000).map(|n| format!("{n}\r\n")).collect();
    let expected: String = (0..5000).map(|n| format!("{{\"n\":{}}}\n", 2 * n)).collect();
    assert_eq!(double(&input, true, Output::default()).0, expected);
}

#[test]
fn a_line_is_ready_only_when_it_has_arrived_whole() {
    let mut lines = text::Lines::new(&b"one\r\ntwo\r\nthr"[..], 99);
    let mut after_next = || lines.next().is_some() && lines.is_ready();
    assert_eq!([after_next(), after_next()], [true, false]);
}

#[test]
fn the_explanation_joins_either_form() {
    assert_eq!(
        double("2", false, Output { json: false, explain: true }).0,
        "4\n\nWhy:\n  rule: twice\\u{7}\n"
    );
    assert!(
        double("2", false, Output { json: true, explain: true })
            .0
            .starts_with(r#"{"n":4,"explanation":[{"rule""#)
    );
}

#[test]
fn a_time_limit_lifts_the_default_budget() {
    let units =
        |budget, time_limit| Limits { budget, time_limit }.run(7, |budget| budget.remaining());
    let minute = Some(Duration::from_secs(60));
    assert_eq!([units(None, None), units(Some(3), minute), units(None, minute)], [7, 3, u64::MAX]);
    assert!(
        Limits { budget: None, time_limit: Some(Duration::ZERO) }
            .run(7, |budget| budget.spend(1).is_err())
    );
}

#[test]
fn a_file_is_replaced_whole_with_nothing_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let write_whole = |path: &std::path::Path, text| {
        Console::captured(b"", &mut Vec::new()).output(path)?.write(text)
    };
    write_whole(&path, "a longer first text").unwrap();
    write_whole(&path, "second").unwrap();
    assert_eq!(
        (
            std::fs::read_to_string(&path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("second", 1)
    );
    assert!(
        write_whole(&folder.path().join("no/such"), "").unwrap_err().to_string().contains("such")
    );
}

#[derive(Debug, Parser)]
struct Options {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    limits: Limits,
    #[arg(long, value_parser = choice::<Method>)]
    method: Option<Method>,
}

#[derive(Clone, Debug, PartialEq, ValueEnum)]
enum Method {
    Exact,
    FirstFit,
}

fn options(args: &str) -> Result<Options, Failure> {
    Ok(Options::try_parse_from(["game"].into_iter().chain(args.split_whitespace()))?)
}

#[test]
fn the_shared_options_are_read() {
    let read = options("--games 5 --first-game 3 --threads 7 --time-limit 0.5 --method First_Fit");
    let Options { batch, limits, method } = read.unwrap();
    assert_eq!(batch.range(), 3..8);
    assert_eq!(batch.threads.run(rayon::current_num_threads).unwrap(), 7);
    assert_eq!(limits.time_limit, Some(Duration::from_millis(500)));
    assert_eq!(method, Some(Method::FirstFit));
}

#[test]
fn bad_usage_has_status_2_and_help_and_a_closed_pipe_have_0() {
    let last_start = format!("--first-game {}", u64::MAX - 1);
    for args in ["--games 0", "--threads 1025", "--time-limit inf", "--method fast", &last_start] {
        assert_eq!(options(args).unwrap_err().status(), 2, "{args}");
    }
    assert_eq!(Failure::usage("not both").status(), 2);
    assert_eq!([options("--help").unwrap_err().status(), Failure::ClosedPipe.status()], [0, 0]);
}

#[test]
fn a_captured_console_reads_files_and_has_no_environment() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "saved").unwrap();
    let mut printed = Vec::new();
    let mut console = Console::captured(b"typed", &mut printed);
    let texts = [file.path(), "-".as_ref()]
        .map(|path| console.read(path, |text| Ok::<_, Failure>(text.to_owned())).unwrap());
    assert_eq!(texts, ["saved", "typed"]);
    let within = |limit| text::read_file(file.path(), limit).ok();
    assert_eq!([within(5), within(4)], [Some("saved".into()), None]);
    assert_eq!(console.variable("PATH"), None);
    console.warn("careful");
    assert_eq!(printed, b"warning: careful\n");
}

#[test]
fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
    let status = |out: &mut dyn std::io::Write| {
        Console::captured(b"", out).print(&"answer", Output::default()).unwrap_err().status()
    };
    let (_, mut closed) = std::io::pipe().unwrap();
    assert_eq!([status(&mut closed), status(&mut &mut [0; 3][..])], [0, 1]);
}
