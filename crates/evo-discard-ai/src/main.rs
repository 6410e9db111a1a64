//! The `evo-discard-ai` command.

fn main() -> std::process::ExitCode {
    tiebreak_core::support::cli::main(evo_discard_ai::cli::run)
}
