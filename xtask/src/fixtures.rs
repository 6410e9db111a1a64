//! The golden fixtures: the saved output of each game's listed commands.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::games::Game;

/// Brings the golden files up to date and lists what changed. With `check` it only lists, and
/// fails if there is anything to list.
pub fn rebuild(games: &[&Game], check: bool) -> Result<()> {
    crate::enter_workspace()?;
    let mut changes = 0;
    for game in games {
        let folder = Path::new("fixtures").join(game.name).join("golden");
        let mut stale = files_in(&folder)?;
        for (file, command) in game.goldens {
            let path = folder.join(file);
            stale.retain(|other| *other != path);
            let output = game.run(command)?;
            let saved = fs::read(&path).ok();
            if saved.as_deref() != Some(output.as_bytes()) {
                changes += 1;
                println!("{} {}", if saved.is_some() { "changed" } else { "new" }, path.display());
                if !check {
                    fs::create_dir_all(&folder)?;
                    fs::write(&path, output)?;
                }
            }
        }
        for path in stale {
            changes += 1;
            println!("stale {}", path.display());
            if !check {
                fs::remove_file(path)?;
            }
        }
    }
    ensure!(!check || changes == 0, "the golden fixtures differ; run `cargo xtask fixtures`");
    println!("{changes} golden file(s) changed");
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}
