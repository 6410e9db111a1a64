//! The `hanabi-bot` command.

fn main() -> std::process::ExitCode {
    tiebreak_support::cli::main(hanabi_bot::cli::run)
}
