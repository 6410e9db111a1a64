//! Text and JSON.

use std::io::Read;

use serde::Deserialize;
use serde_json::Value;
use tiebreak_core::ReadError;
use tiebreak_support::json::{self, OrObject};
use tiebreak_support::text;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Unit {
    life: u8,
    pos: (i8, i8),
    skills: Vec<Skill>,
    ally: Option<Box<OrObject<Unit>>>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Skill {
    FirstStrike,
    Heal(u32),
    Push { tiles: u8 },
}

fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    text::read(bytes, 99)
}

fn error(text: &str) -> String {
    json::from_str::<Unit>(text).unwrap_err().to_string()
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    let typed = "é\r\n\nb\rc";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{typed}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        typed.into(),
        format!("\u{feff}{typed}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(decode(&bytes).unwrap(), "é\n\nb\nc");
    }
    assert_eq!(decode("ﬁ".as_bytes()).unwrap(), "ﬁ");
}

#[test]
fn other_encodings_and_large_files_are_refused() {
    for bytes in [&b"a\ncaf\xe9"[..], b"a\n\0b\0", b"a\r\xff"] {
        assert!(decode(bytes).unwrap_err().to_string().starts_with("line 2: not UTF-8"));
    }
    assert!(text::read(&b"abc"[..], 3).is_ok());
    assert_eq!(
        text::read(&b"abcd"[..], 3).unwrap_err().message(),
        "larger than the limit of 3 bytes"
    );
    let lines: Vec<_> =
        text::Lines::new(&b"abcd\nabc"[..], 3).map(|line| line.unwrap().ok()).collect();
    assert_eq!(lines, [None, Some("abc".to_string())]);
}

#[test]
fn typed_json_is_understood() {
    let typed = r#"{life: 12.0, /* here */ "pos": [-1, 0x2,], "skills": ["First Strike", {"HEAL": 1e1}, {"push": {"tiles": 1}}], "ally": 7}"#;
    let skills = vec![Skill::FirstStrike, Skill::Heal(10), Skill::Push { tiles: 1 }];
    assert_eq!(
        json::from_str(typed),
        Ok(Unit { life: 12, pos: (-1, 2), skills, ally: Some(Box::new(OrObject::Number(7))) })
    );
}

#[test]
fn an_error_has_its_place_and_a_way_out() {
    assert_eq!(
        error(r#"{"ally": {"life": 300}}"#),
        "ally.life: expected a number of at most 255, found 300"
    );
    assert_eq!(error(r#"{"life": -1}"#), "life: expected a number of at least 0, found -1");
    assert_eq!(error(r#"{"pos": [0, 1.5]}"#), "pos[1]: expected a whole number, found 1.5");
    assert_eq!(error(r#"{"pos": [0, 1, 2]}"#), "pos: expected 2 items, found 3");
    assert_eq!(error(r#"{"lief": 1}"#), "unknown key `lief`; did you mean `life`?");
    assert_eq!(
        error(r#"{"skills": ["hael"]}"#),
        "skills[0]: unknown name `hael`; did you mean `heal`?"
    );
    assert_eq!(
        error(r#"{"skills": [{"push": {}}]}"#),
        "skills[0].push: the key `tiles` is missing"
    );
    assert_eq!(
        error(r#"{"skills": [{"first_strike": 2}]}"#),
        "skills[0].first_strike: expected no value, found 2"
    );
    assert_eq!(error(r#"{"skills": "heal"}"#), r#"skills: expected a list, found "heal""#);
    assert_eq!(error(r#"{"ally": [1]}"#), "ally: expected a name or an object, found a list");
    assert_eq!(
        error(r#"{"ally": {"life": 1, "life": 2}}"#),
        "ally.life: this key is given twice; keep one"
    );
    assert_eq!(error(r#"{"life": null}"#), "life: expected a whole number, found null");
    assert_eq!(
        error(r#"{"skills": ["heal"]}"#),
        r#"skills[0]: `heal` needs a value; write {"heal": ...}"#
    );
    assert_eq!(
        error(r#"{"skills": [{"heal": 1, "push": 2}]}"#),
        "skills[0]: expected a name, or an object with one key"
    );
    assert_eq!(
        json::from_str::<Value>(r#"[{"a": 1, "a": 2}]"#).unwrap_err().to_string(),
        "[0].a: this key is given twice; keep one"
    );
    assert_eq!(error("[]"), "expected an object, found a list");
    assert_eq!(json::from_str("[-1, 1.5]"), Ok(serde_json::json!([-1, 1.5])));
    assert_eq!(error(" "), "empty; expected JSON");
    assert!(error("{\n\"pos\": [1 000]}").starts_with("line 2, column"));
    assert!(error("{“life”: 1}").ends_with("use straight quotes, not curly ones"));
}

#[test]
fn nesting_is_limited() {
    let nested =
        |depth: usize| json::from_str::<Value>(&("[".repeat(depth) + &"]".repeat(depth))).is_ok();
    assert_eq!([nested(65), nested(66), nested(100_000)], [true, false, false]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn whole_texts_and_streams_decode_alike(text in "\u{feff}?[aé\r\n\u{feff}]{0,8}") {
        let lines = text::Lines::new(text.as_bytes(), 99).map(|line| line.unwrap().unwrap());
        let whole = decode(text.as_bytes()).unwrap();
        proptest::prop_assert_eq!(whole.lines().collect::<Vec<_>>(), lines.collect::<Vec<_>>());
    }
}

#[test]
fn an_endless_line_is_not_held_in_memory() {
    let memory = allocation_counter::measure(|| {
        let mut lines = text::Lines::new(std::io::repeat(b'a').take(1_000_000), 10);
        assert!(lines.next().unwrap().unwrap().is_err());
    });
    assert!(memory.bytes_max < 20_000, "{memory:?}");
}
