//! The workspace's tasks: `cargo xtask --help` lists them.

mod bench;
mod cases;
mod fixtures;
mod fuzz;
mod games;
#[cfg(feature = "default")]
mod interfaces;
mod manuals;
mod package;
mod web;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::cases::Report;
use crate::games::Game;

const CORE: &str = "tiebreak-core";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Let each AI decide an example position and say why
    Demo,
    /// Rebuild the golden fixtures
    Fixtures {
        /// Only this crate's
        name: Option<String>,
        /// Change nothing, and fail if anything would change
        #[arg(long)]
        check: bool,
    },
    /// Check every case and data file in a folder of reference material
    Conformance {
        /// The folder, with a subfolder for each game
        folder: PathBuf,
        /// Only this crate's
        name: Option<String>,
    },
    /// Run the benchmarks and print their tables
    Bench {
        /// Only this crate's
        name: Option<String>,
    },
    /// Time each verb as a library call, through --lines and as one run of its binary
    #[cfg(feature = "default")]
    Interfaces(interfaces::Options),
    /// Fuzz the readers and checked doors; needs cargo-fuzz and a C++ compiler
    Fuzz {
        /// Only this target
        #[arg(value_parser = fuzz::TARGETS)]
        target: Option<String>,
        /// The time for each target
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Run every command of the manuals and of the binaries' help, as it is typed
    Manuals {
        /// A folder of reference material, for the commands that need the real data
        material: Option<PathBuf>,
    },
    /// Use each crate from its package and from git, as a newcomer would
    PackageCheck,
    /// Print each case's name and the mean microseconds of one answer, the checked door included
    Time {
        /// The crate
        name: String,
        /// A JSON Lines file of cases
        file: PathBuf,
    },
    /// Fit the figures of a crate's own player again
    Train {
        /// The crate
        name: String,
        /// The options of its trainer
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Build the page for the browser and serve it on localhost; needs Node.js
    Web(web::Options),
}

fn main() -> Result<()> {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Task::parse()) {
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(()),
        result => result,
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Demo => demo(),
        Task::Fixtures { name, check } => {
            fixtures::rebuild(&games::select(name.as_deref())?, check)
        }
        Task::Conformance { folder, name } => {
            conformance(&games::select(name.as_deref())?, &folder)
        }
        Task::Bench { name } => bench::run(name.as_deref()),
        #[cfg(feature = "default")]
        Task::Interfaces(options) => interfaces::run(options),
        Task::Fuzz { target, seconds } => fuzz::run(target.as_deref(), seconds),
        Task::Manuals { material } => manuals::check(material.as_deref()),
        Task::PackageCheck => package::check(),
        Task::Time { name, file } => (games::find(&name)?.time)(&file),
        Task::Train { name, options } => {
            let train = games::find(&name)?.train;
            train.with_context(|| format!("{name} has nothing to train"))?(&options)
        }
        Task::Web(options) => web::run(options),
    }
}

/// Makes the workspace the current folder, so that commands can name fixtures as the README does.
fn enter_workspace() -> Result<()> {
    Ok(std::env::set_current_dir(workspace())?)
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn demo() -> Result<()> {
    enter_workspace()?;
    for game in games::ALL {
        writeln!(io::stdout(), "$ {} {}\n\n{}", game.name, game.demo, game.run(game.demo)?)?;
    }
    Ok(())
}

fn conformance(games: &[&Game], folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let mut report = Report::default();
    for game in games {
        let material = folder.join(game.folder);
        if material.is_dir() {
            println!("{}", game.name);
            (game.conformance)(&material, &mut report)?;
        } else {
            println!("{}: skipped, there is no {}", game.name, material.display());
        }
    }
    report.finish()
}
