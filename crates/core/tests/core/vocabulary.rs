//! The small types that all games show.

use tiebreak_core::{BadLength, OutOfRange, Set};
#[cfg(feature = "std")]
use tiebreak_core::{Mean, Rate, ReadError};

#[derive(Debug, enumset::EnumSetType)]
#[enumset(no_ops)]
enum Suit {
    Red,
    DarkBlue,
    Green,
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum Kind {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    BadLength(#[from] BadLength),
}

type SetupError = tiebreak_core::SetupError<Kind>;

#[test]
fn a_set_holds_its_members_in_their_order() {
    use Suit::{DarkBlue, Green, Red};

    let mut set = Set::from([Green, Red]);
    assert!(set.iter().eq([Red, Green]) && Set::<Suit>::ALL.iter().eq([Red, DarkBlue, Green]));
    assert!(set.contains(Red) && !set.contains(DarkBlue));
    assert!(set.intersects([DarkBlue, Green]) && !set.intersects(DarkBlue));
    assert_eq!([set | DarkBlue, set & Red, set - Red], [Set::ALL, Red.into(), Green.into()]);
    set.remove(Green);
    set.insert(DarkBlue);
    assert_eq!(format!("{set:?}"), "{Red, DarkBlue}");
    set.extend([Green]);
    assert!((Set::ALL - set).is_empty() && !set.is_empty());
}

#[test]
fn a_setup_error_grows_its_place_outwards() {
    assert_eq!(SetupError::unless_in_range("life", 9_u8, 1..=9), Ok(()));
    let error = SetupError::unless_in_range("life", u64::MAX, 1..=9).unwrap_err();
    assert_eq!(error.kind(), &Kind::from(OutOfRange { found: i64::MAX, allowed: 1..=9 }));
    assert_eq!(error.within("").within("[2]").within("units").place(), "units[2].life");
    let of_length = |found| SetupError::unless_of_length("hand", found, 1..=5_u8).is_ok();
    assert_eq!([0, 1, 5, 6, 257].map(of_length), [false, true, true, false, false]);
    let whole = SetupError::unless_in_range("", 0, 1..=9).unwrap_err();
    assert_eq!(whole.to_string(), "expected a number from 1 to 9, found 0");
    assert_eq!(whole.within("turn").to_string(), "turn: expected a number from 1 to 9, found 0");
}

#[cfg(feature = "std")]
#[test]
fn intervals_match_the_textbook() {
    assert_eq!(Rate { hits: 81, trials: 263 }.to_string(), "30.80% (25.53 to 36.62)");
    assert_eq!(Rate { hits: 0, trials: 20 }.to_string(), "0.00% (0.00 to 16.11)");
    let mut mean = Mean::default();
    mean.add(2, 1);
    assert_eq!(mean.to_string(), "2.000");
    assert_eq!(Mean::default().to_string(), "0.000");
    let mut pair = mean;
    pair.add(8, 1);
    assert_eq!(pair.to_string(), "5.000 ± 5.880");
    mean.add(6, 3);
    assert_eq!(mean.to_string(), "5.000 ± 1.960");
}

#[cfg(feature = "std")]
#[test]
fn an_error_keeps_the_innermost_file() {
    let error = ReadError::at("line 2", "odd").in_file("a.bin".as_ref()).in_file("a.cue".as_ref());
    assert_eq!((error.file(), error.place()), (Some("a.bin".as_ref()), "line 2"));
    assert_eq!(error.to_string(), "a.bin: line 2: odd");
}
