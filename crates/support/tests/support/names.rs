//! Names as people type them.

use tiebreak_support::names::{Printable, fold, nearest, same, unknown};

#[test]
fn case_and_separators_do_not_count_but_a_plus_does() {
    assert!(
        same("First Strike", "first_strike")
            && same("Harpie’s  Feather-Duster", "HARPIE'S FEATHER DUSTER")
    );
    assert!(!same("Physic+", "Physic"));
    assert_eq!(fold("Éowyn's Horse"), "eowynshorse");
}

#[test]
fn marks_count_only_outside_the_latin_script() {
    let pairs = [
        ("Rauðrblade", "raudrblade"),
        ("Æther", "Aether"),
        ("Þórr", "Tho\u{301}rr"),
        ("Łøß", "loss"),
    ];
    assert!(pairs.iter().all(|(a, b)| same(a, b)));
    assert!(same("ガラス", "カ\u{3099}ラス") && !same("ガラス", "カラス") && !same("й", "и"));
}

#[test]
fn the_nearest_come_first() {
    let known = ["Baby Dragon", "Red Dragon", "Rude Dragon", "Dragon Zombie", "Kuriboh"];
    assert_eq!(nearest("red dargon", known), ["Red Dragon"]);
    assert_eq!(nearest("dragon", known), ["Red Dragon", "Baby Dragon", "Rude Dragon"]);
    assert_eq!(
        unknown("card", "kurribo", known).to_string(),
        "unknown card `kurribo`; did you mean `Kuriboh`?"
    );
    assert_eq!(
        unknown("rank", "zzzzz", ["a", "b", "a", "c"]).to_string(),
        "unknown rank `zzzzz`; expected `a`, `b` or `c`"
    );
}

#[test]
fn control_characters_stay_text() {
    assert_eq!(
        format!("{} {:4}|", Printable("a\x1b[2J\n\u{202e}"), Printable("é")),
        "a\\u{1b}[2J\\n\\u{202e} é   |"
    );
}

#[test]
fn a_near_name_may_differ_in_a_third_of_its_letters() {
    let is_near = |typed, known| nearest(typed, [known]) == [known];
    assert!(is_near("abcdefghixxx", "abcdefghijkl") && is_near("xxxxefghijkl", "abcdefghijkl"));
    assert!(!is_near("abcdefgxxxxx", "abcdefghijkl"));
    assert!(is_near("xxabc", "abc") && !is_near("xxxabc", "abc"));
}
