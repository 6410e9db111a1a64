//! Using each crate as a newcomer would: from its package, and from a git URL.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::CORE;
use crate::games::{self, Game};

const SUPPORT: &str = "tiebreak-support";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where a user gets the crates from.
enum Source {
    /// The unpacked `.crate` files in this folder.
    Packages(PathBuf),
    /// The last commit of the repository at this URL.
    Git(String),
}

/// Runs each manual's first example in a new project, and installs and runs each binary.
pub fn check() -> Result<()> {
    crate::enter_workspace()?;
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let workspace = std::env::current_dir()?;
    let sources = [package(scratch)?, Source::Git(format!("file://{}", workspace.display()))];
    for source in &sources {
        for name in crate_names() {
            println!("{name}: the first example, from {}", source.describe());
            run_first_example(name, source, scratch)?;
        }
        for game in games::ALL {
            println!("{}: the binary, from {}", game.name, source.describe());
            install_and_run(game, source, scratch)?;
        }
    }
    Ok(())
}

fn crate_names() -> impl Iterator<Item = &'static str> {
    [CORE].into_iter().chain(games::ALL.iter().map(|game| game.name))
}

impl Source {
    fn describe(&self) -> &'static str {
        match self {
            Self::Packages(_) => "its package",
            Self::Git(_) => "git",
        }
    }

    /// Cargo, set up to find this source. One target folder serves all builds.
    fn cargo(&self, scratch: &Path) -> Command {
        let mut cargo = cargo(scratch);
        if let Self::Packages(folder) = self {
            // The shared crates may not be in the registry yet.
            for name in [CORE, SUPPORT] {
                let patch = format!("patch.crates-io.{name}.path={:?}", unpacked(folder, name));
                cargo.arg("--config").arg(patch);
            }
        }
        cargo
    }
}

fn cargo(scratch: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .env("CARGO_TARGET_DIR", scratch.join("target"))
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .arg("--quiet");
    cargo
}

fn unpacked(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}-{VERSION}"))
}

fn package(scratch: &Path) -> Result<Source> {
    let published = || crate_names().chain([SUPPORT]);
    let packages = published().flat_map(|name| ["--package", name]);
    run(cargo(scratch).args(["package", "--no-verify"]).args(packages))?;
    for name in published() {
        let archive = scratch.join(format!("target/package/{name}-{VERSION}.crate"));
        run(Command::new("tar").arg("-xzf").arg(archive).current_dir(scratch))?;
        ensure!(
            unpacked(scratch, name).join("LICENSE-MIT").exists(),
            "{name} lacks its licence files"
        );
    }
    Ok(Source::Packages(scratch.to_path_buf()))
}

fn run_first_example(name: &str, source: &Source, scratch: &Path) -> Result<()> {
    let project = scratch.join("project");
    if project.exists() {
        fs::remove_dir_all(&project)?;
    }
    fs::create_dir_all(project.join("src"))?;
    let dependency = match source {
        Source::Packages(folder) => format!("path = {:?}", unpacked(folder, name)),
        Source::Git(url) => format!("git = {url:?}"),
    };
    let manifest = format!(
        "[package]\nname = \"newcomer\"\nedition = \"2024\"\n\n[dependencies]\n{name} = {{ {dependency} }}\n"
    );
    fs::write(project.join("Cargo.toml"), manifest)?;
    let manual = fs::read_to_string(unpacked(scratch, name).join("README.md"))?;
    fs::write(
        project.join("src/main.rs"),
        first_example(&manual).context("the manual has no example")?,
    )?;
    run(source.cargo(scratch).arg("run").current_dir(project)).map(drop)
}

/// The first Rust block as a program, with the `main` that a reader would put around it.
fn first_example(manual: &str) -> Option<String> {
    let (code, _) = manual.split_once("```rust\n")?.1.split_once("```")?;
    let shown: Vec<&str> = code.lines().filter(|line| !line.starts_with("# ")).collect();
    Some(format!(
        "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{}\nOk(())\n}}\n",
        shown.join("\n")
    ))
}

fn install_and_run(game: &Game, source: &Source, scratch: &Path) -> Result<()> {
    let mut install = source.cargo(scratch);
    install.args(["install", "--debug", "--force", "--features", "cli", "--root"]).arg(scratch);
    match source {
        Source::Packages(folder) => install.arg("--path").arg(unpacked(folder, game.name)),
        Source::Git(url) => install.args(["--git", url, game.name]),
    };
    run(&mut install)?;
    let printed =
        run(Command::new(scratch.join("bin").join(game.name)).args(game.demo.split_whitespace()))?;
    ensure!(printed == game.run(game.demo)?, "the installed {} answers differently", game.name);
    Ok(())
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
