//! The `feh-turn-ai` command.

fn main() -> std::process::ExitCode {
    tiebreak_support::cli::main(feh_turn_ai::cli::run)
}
