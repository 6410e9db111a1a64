//! The cost of each verb through the library, through `--lines` and as one run of its binary.

mod verbs;

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::verbs::Piped;
use crate::bench::duration;
use crate::cases::mean_seconds;
use crate::games;

/// Each time is the least of so many.
const RUNS: usize = 5;
/// A pipe gets its inputs over and over, for about this long.
const PIPE_SECONDS: f64 = 0.1;

#[derive(clap::Args)]
pub struct Options {
    /// A folder of reference material, to run the binaries with the real data too
    material: Option<PathBuf>,
    /// A folder with the binaries of another version, to time their --lines too
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
}

pub fn run(Options { material, against }: Options) -> Result<()> {
    let material = material.map(path::absolute).transpose()?;
    let against = against.map(path::absolute).transpose()?;
    crate::enter_workspace()?;
    let build = "build --quiet --release --workspace --bins --exclude tiebreak-benches";
    ensure!(
        Command::new(env!("CARGO")).args(build.split(' ')).status()?.success(),
        "the build failed"
    );
    let ours = Binaries(std::env::current_exe()?.with_file_name(""));

    println!("| Verb | Input | Library | serde_json | `--lines` | Other version |");
    println!("|---|---|--:|--:|--:|--:|");
    for verb in verbs::piped()? {
        let answers = ours.answers(&verb)?;
        let library = least(|| verb.lines.iter().map(|line| (verb.library)(line)).sum())?;
        let plumbing = least(|| {
            Ok(mean_seconds(|| {
                for (line, answer) in verb.lines.iter().zip(&answers) {
                    let _ =
                        std::hint::black_box((line.parse::<Value>(), serde_json::to_vec(answer)));
                }
            }))
        })?;
        let rounds = (PIPE_SECONDS / (library + plumbing)).ceil() as usize;
        // Another version may not have the verb.
        let theirs = against.clone().and_then(|folder| Binaries(folder).pipe(&verb, rounds).ok());
        let cells = [Some(library), Some(plumbing), Some(ours.pipe(&verb, rounds)?), theirs];
        let cells = cells.map(|all| cell(all.map(|all| all / verb.lines.len() as f64)));
        println!("| `{}` | {} | {} |", verb.command, verb.inputs, cells.join(" | "));
    }

    println!("\n| One run | With the examples | With the real data |\n|---|--:|--:|");
    for (verb, [example, real]) in verbs::RUNS {
        let time =
            |arguments: &str| ours.least_run(&format!("{verb} {arguments}"), material.as_deref());
        let real = (material.is_some() && !real.is_empty()).then(|| time(real)).transpose()?;
        println!("| `{verb}` | {} | {} |", cell(Some(time(example)?)), cell(real));
    }
    Ok(())
}

fn cell(seconds: Option<f64>) -> String {
    seconds.map(|seconds| duration(seconds * 1e9)).unwrap_or_default()
}

fn least(mut seconds: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |least, _| Ok(least.min(seconds()?)))
}

/// A folder that holds the five binaries.
struct Binaries(PathBuf);

impl Binaries {
    fn command(&self, words: &str, material: Option<&Path>) -> Command {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let mut command = Command::new(self.0.join(format!("{name}{EXE_SUFFIX}")));
        command.args(
            arguments.split_whitespace().filter_map(|word| games::argument(name, word, material)),
        );
        command.stderr(Stdio::null());
        command
    }

    fn least_run(&self, words: &str, material: Option<&Path>) -> Result<f64> {
        least(|| seconds_of(&mut self.command(words, material)))
    }

    fn lines_command(&self, verb: &Piped, file: &Path) -> Command {
        let mut command = self.command(&verb.command, None);
        command.arg(file).arg("--lines").env("RAYON_NUM_THREADS", "1");
        command
    }

    fn answers(&self, verb: &Piped) -> Result<Vec<Value>> {
        let output = self.lines_command(verb, file_of(verb, 1)?.path()).output()?;
        ensure!(output.status.success(), "{} refuses a line", verb.command);
        String::from_utf8(output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
    }

    /// The seconds that a verb's lines take on one thread, without the start of the process.
    fn pipe(&self, verb: &Piped, rounds: usize) -> Result<f64> {
        let time = |file: tempfile::NamedTempFile| {
            least(|| seconds_of(&mut self.lines_command(verb, file.path())))
        };
        Ok((time(file_of(verb, rounds)?)? - time(file_of(verb, 0)?)?) / rounds as f64)
    }
}

fn file_of(verb: &Piped, rounds: usize) -> Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all((verb.lines.join("\n") + "\n").repeat(rounds).as_bytes())?;
    Ok(file)
}

fn seconds_of(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).status().with_context(|| format!("{command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}
