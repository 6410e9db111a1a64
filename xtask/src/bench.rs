//! Running the criterion benchmarks and printing their results as Markdown tables.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::{CORE, games};

/// Prints one crate's tables, or those of all.
pub fn run(name: Option<&str>) -> Result<()> {
    crate::enter_workspace()?;
    if name.is_none_or(|name| name == CORE) {
        println!("## {CORE}\n\n{}", timings(CORE)?);
    }
    if name != Some(CORE) {
        for game in games::select(name)? {
            println!("## {}\n\n{}\n{}", game.name, timings(game.name)?, (game.figures)()?);
        }
    }
    Ok(())
}

fn timings(name: &str) -> Result<String> {
    let results = tempfile::tempdir()?;
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--quiet", "--package", "tiebreak-benches", "--bench", name])
        .env("CRITERION_HOME", results.path())
        .stdout(Stdio::from(std::io::stderr()))
        .status()?;
    ensure!(status.success(), "the benchmarks of {name} failed");
    let mut rows = Vec::new();
    collect_rows(results.path(), &mut rows)?;
    rows.sort();
    Ok(format!("| Benchmark | Mean time | Items a second |\n|---|--:|--:|\n{}", rows.concat()))
}

/// Criterion leaves each benchmark's latest result in a folder named `new`.
fn collect_rows(folder: &Path, rows: &mut Vec<String>) -> Result<()> {
    if folder.ends_with("new") {
        let read =
            |file| -> Result<Value> { Ok(serde_json::from_slice(&fs::read(folder.join(file))?)?) };
        let benchmark = read("benchmark.json")?;
        let nanoseconds =
            read("estimates.json")?["mean"]["point_estimate"].as_f64().unwrap_or(f64::NAN);
        let items = benchmark["throughput"]["Elements"].as_f64().unwrap_or(1.0);
        let name = benchmark["full_id"].as_str().unwrap_or_default();
        rows.push(format!(
            "| {name} | {} | {:.0} |\n",
            duration(nanoseconds),
            items * 1e9 / nanoseconds
        ));
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_rows(&path, rows)?;
        }
    }
    Ok(())
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{:.1} {unit}", nanoseconds / scale)
}
