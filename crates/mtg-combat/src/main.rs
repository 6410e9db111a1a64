//! The `mtg-combat` command.

fn main() -> std::process::ExitCode {
    tiebreak_support::cli::main(mtg_combat::cli::run)
}
