//! The tasks that must work in a bare clone.

use std::process::Command;

fn xtask(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).args(args).output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{stdout}{}", String::from_utf8_lossy(&output.stderr));
    stdout
}

#[test]
fn golden_fixtures_are_current() {
    assert_eq!(xtask(&["fixtures", "--check"]), "0 golden file(s) changed\n");
}

#[test]
fn the_demo_gives_five_decisions_with_their_reasons() {
    let demo = xtask(&["demo"]);
    let decisions: Vec<&str> = demo.split("\n$ ").collect();
    assert_eq!(decisions.len(), 5);
    assert!(
        decisions
            .iter()
            .all(|decision| decision.contains("--explain") && decision.lines().count() > 4),
        "{demo}"
    );
}
