//! The `fm-hand-ai` command.

fn main() -> std::process::ExitCode {
    tiebreak_support::cli::main(fm_hand_ai::cli::run)
}
