//! Spreadsheets as designers keep them.

use evo_discard_ai::{CardFile, CardSet, Family};

const SHEET: &str =
    "name,family,rank,cost,life,attack,mage\nRat,1,private,2,6,2,\nWitch,2,sergeant,6,9,4,yes\n";

fn read(sheet: &str) -> CardFile {
    CardFile::from_bytes(sheet.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{sheet}"))
}

#[test]
fn a_designers_sheet_reads_like_a_clean_one() {
    for sheet in [
        SHEET.replace("life,attack", "HP,ATK"),
        SHEET
            .replace("name,", "Card name,")
            .replace("cost,life", "Cost (SP),Health")
            .replace("mage", "Mage?"),
        SHEET.replace(",1,", ",Vermin,").replace("Witch,2", "Witch,Coven"),
        SHEET.replace("Witch,2", "Witch,Coven"),
        SHEET.replace("Rat,1", "VERMIN,,,,,,FALSE\nRat,1").replace("Witch", "Mages\nWitch"),
        SHEET.replace("Rat,1", "VERMIN\nRat,1").lines().map(|row| format!(",{row}\n")).collect(),
        format!("[Draft 2]\n{SHEET},,,,,,FALSE\n"),
        SHEET.replace("mage\n", "mage,Art,Art,Attack (old)\n") + ",,,,,,,,,#DIV/0!\n",
        SHEET.replace("mage\n", "mage,notes\n").replace("yes", "yes,\"\"\"Boo,\"\"\nshe said\""),
        SHEET.replace("mage\n", "mage,notes\n").replace("2,\n", "2,,\"Big\" is 12\" long\n"),
    ] {
        assert_eq!(read(&sheet).cards, read(SHEET).cards, "{sheet}");
    }
}

#[test]
fn what_was_skipped_is_named() {
    let file = read(
        "No.,name,family,rank,cost,life,attack,Defence,Qty,notes,Image\nWOODS\n1,Elk,Deer,captain,5,9,3,2,4\n2,Doe,7,private,1,3,1,-,",
    );
    assert_eq!(
        file.sheet.to_string(),
        "note: skipped these columns: No., Image\nnote: skipped these section titles: WOODS\n"
    );
    assert_eq!(file.sheet.family_names, [(Family(1), "Deer".into())]);
    let figures: Vec<_> =
        file.cards.cards().iter().map(|card| (card.defense, card.copies)).collect();
    assert_eq!(figures, [(2, Some(4)), (0, None)]);
}

#[test]
fn family_names_match_as_names_do() {
    let file = read(&SHEET.replace(",1,", ",Fée Folk,").replace("Witch,2", "Witch,fee-folk"));
    assert!(file.cards.cards().iter().all(|card| card.family == Family(1)));
}

#[test]
fn an_unclosed_quote_is_refused_where_it_opens() {
    let sheet = |first: &str, last: &str| {
        format!(
            "name,family,rank,cost,life,attack,notes\n\nCub,1,corporal,2,6,2,{first}\nBear,1,sergeant,4,12,4,\nOwl,2,captain,5,15,5,{last}\n"
        )
    };
    for last in ["", "\"fine\"", "\"also open", "12\""] {
        let error = CardSet::from_csv(&sheet("\"too weak?", last)).unwrap_err().to_string();
        assert!(error.starts_with("line 3, column 7: the quote"), "{error}");
    }
    assert_eq!(CardSet::from_csv(&sheet("", "\"open")).unwrap_err().place(), "line 5, column 7");
    assert_eq!(
        CardSet::from_csv(&format!("\"Title\n{SHEET}")).unwrap_err().place(),
        "line 1, column 1"
    );
}

#[test]
fn a_bad_sheet_names_the_line_and_the_column() {
    for (from, to, message) in [
        ("mage", "HP", "line 1, column 7 (HP): column 5 also gives the `life`"),
        ("attack", "atack", "line 1, column 6 (atack): the heading `attack` is missing"),
        ("cost", "", "line 1: the heading `cost` is missing"),
        (",9,", ",1.000,", "line 3, column 5 (life): expected a plain whole number"),
        (",9,", ",9.5,", "line 3, column 5 (life): expected a plain whole number"),
        (",9,", ",9.5E0,", "line 3, column 5 (life): expected a plain whole number"),
        (",9,", ",0,", "line 3, column 5 (life): expected a number from 1 to"),
        (",9,", ",,", "line 3, column 5 (life): the cell is empty"),
        ("Witch,2", "Witch,#REF!", "line 3, column 2 (family): expected a plain whole number"),
        ("Witch,2", "Witch,2?", "line 3, column 2 (family): expected a plain whole number"),
        ("Witch,2", "Witch,-2", "line 3, column 2 (family): expected a plain whole number"),
        (
            "Witch,2,sergeant",
            "Witch,1,private",
            "line 3, column 3 (rank): `Rat` has the same family",
        ),
        ("yes", "maybe", "line 3, column 7 (mage): expected yes or no"),
        ("yes", "yes,7", "line 3, column 8: `7` is in a column that has no heading"),
        ("Witch", "\n\nRat", "line 5, column 1 (name): the name `Rat` is repeated"),
        ("sergeant", "sargeant", "line 3, column 3 (rank): unknown rank `sargeant`; did you mean"),
        (",", " ", "no header row"),
    ] {
        let error = CardSet::from_csv(&SHEET.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_written_sheet_reads_back_and_holds_no_formula() {
    let named =
        SHEET.replace("Rat,1", "\"=Rat, \"\"the\"\"\",Vermin").replace("Witch,2", "Merlin,Coven");
    for file in [CardFile::default(), read(&named), read(&SHEET.replace("Witch,2", "Witch,Coven"))]
    {
        let sheet = file.to_csv();
        assert_eq!(read(&sheet).cards, file.cards);
        assert!(!sheet.contains("\"="), "{sheet}");
    }
    assert!(read(&named).to_csv().contains("Vermin"));
}
