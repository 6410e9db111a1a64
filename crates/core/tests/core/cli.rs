//! What the binaries share.

use std::time::Duration;

use serde_json::json;
use tiebreak_core::Trace;
use tiebreak_core::support::cli::{Console, Failure, Input, Limits, Output, write_whole};
use tiebreak_core::support::json;

fn double(input: &str, lines: bool, output: Output) -> (String, Result<(), Failure>) {
    let mut printed = Vec::new();
    let result = Console::captured(input.as_bytes(), &mut printed).answer(
        &Input { file: "-".into(), lines },
        output,
        |text, format| {
            let mut why = format.trace();
            why.note("rule", "twice\x07");
            json::from_str::<u8>(text).map(|n| {
                format.reply(why.as_ref(), || json!({ "n": 2 * n }), || format!("{}", 2 * n))
            })
        },
    );
    (String::from_utf8(printed).unwrap(), result)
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
