//! The `evo-discard-ai` command.

fn main() -> std::process::ExitCode {
    tiebreak_support::cli::main(evo_discard_ai::cli::run)
}
