//! Building and serving the page in `crates/web`.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const GAMES: [&str; 5] = ["mtg", "fm", "feh", "hanabi", "evo"];
const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGE: &str = "crates/web";
/// Apart from the other builds, since the compiler that has the target may be another one.
const BUILDS: &str = "target/web";
/// By this file a folder is known to be one that we wrote.
const SCRIPT: &str = "tiebreak.js";
const NEEDS_NODE: &str = "the page needs Node.js 20 or later, from https://nodejs.org";

#[derive(clap::Args)]
pub struct Options {
    /// Write a folder that any static host can serve, and do not serve it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The port on localhost
    #[arg(long, default_value_t = 8000, conflicts_with = "out")]
    port: u16,
    /// Build only these games' modules
    #[arg(value_parser = GAMES, default_values = GAMES)]
    games: Vec<String>,
}

pub fn run(Options { out, port, games }: Options) -> Result<()> {
    let out = out.map(path::absolute).transpose()?;
    crate::enter_workspace()?;
    let site = out.clone().map_or_else(|| path::absolute(format!("{BUILDS}/site")), Ok)?;
    check_target()?;
    claim(&site)?;
    install_packages()?;
    bundle(&site)?;
    build_modules(&games, &site.join("modules"))?;
    if out.is_none() {
        return serve(&site, port);
    }
    println!("The page is in {}", site.display());
    Ok(())
}

fn check_target() -> Result<()> {
    let mut rustc = Command::new("rustc");
    let libraries = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    ensure!(
        Path::new(String::from_utf8(libraries)?.trim_end()).is_dir(),
        "Rust's WebAssembly target is missing; run `rustup target add {TARGET}`"
    );
    Ok(())
}

/// Makes the folder, unless that could overwrite somebody's own `index.html`.
fn claim(site: &Path) -> Result<()> {
    fs::create_dir_all(site).with_context(|| format!("cannot make {}", site.display()))?;
    let is_ours = site.join(SCRIPT).exists() || !site.join("index.html").exists();
    ensure!(is_ours, "{} holds another page; choose another folder", site.display());
    Ok(())
}

fn install_packages() -> Result<()> {
    let changed = |file| fs::metadata(Path::new(PACKAGE).join(file))?.modified();
    let wanted = changed("package-lock.json")?;
    if changed("node_modules/.package-lock.json").is_ok_and(|installed| installed >= wanted) {
        return Ok(());
    }
    // Only somebody who works on the page has the checkers, and would want to keep them.
    let has_checkers = changed("node_modules/typescript").is_ok();
    let checkers = if has_checkers { "--include=dev" } else { "--omit=dev" };
    finish(npm().args(["ci", checkers, "--ignore-scripts"]), NEEDS_NODE)
}

fn bundle(site: &Path) -> Result<()> {
    let folder = format!("--outdir={}", site.display());
    finish(npm().args(["run", "--silent", "bundle", "--", &folder]), NEEDS_NODE)
}

fn build_modules(games: &[String], folder: &Path) -> Result<()> {
    let cargo = |verb| {
        let mut cargo = Command::new("cargo");
        cargo.args([verb, "--target-dir", BUILDS]);
        cargo
    };
    let mut build = cargo("build");
    build.args(["--package", "tiebreak-web", "--examples", "--profile", "web", "--target", TARGET]);
    finish(build.args(["--features", &games.join(",")]), "cannot start cargo")?;

    let module = |game| format!("{BUILDS}/{TARGET}/web/examples/{game}.wasm");
    let mut glue = cargo("run");
    glue.args(["--quiet", "--manifest-path", &format!("{PACKAGE}/glue/Cargo.toml"), "--"]);
    finish(glue.arg(folder).args(games.iter().map(module)), "cannot start cargo")
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let mut server = npm();
    server.args(["exec", "--", "esbuild", "--log-level=warning"]);
    server.args([format!("--serve=127.0.0.1:{port}"), format!("--servedir={}", site.display())]);
    // The server ends when its input closes, so holding the pipe ties its life to ours.
    let mut server = server.stdin(Stdio::piped()).spawn().context(NEEDS_NODE)?;
    let _input = server.stdin.take();
    println!("The page is at http://127.0.0.1:{port}/ until you press Ctrl-C");
    ensure!(server.wait()?.success(), "the server stopped; if the port is taken, give --port");
    Ok(())
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(PACKAGE);
    npm
}

fn finish(command: &mut Command, if_missing: &'static str) -> Result<()> {
    ensure!(command.status().context(if_missing)?.success(), "{command:?} failed");
    Ok(())
}
