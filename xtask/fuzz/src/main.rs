//! Coverage-guided fuzzing of every reader and checked door. `cargo xtask fuzz` runs it.
//!
//! An input is a folder of files, written as one JSON object: a string is a file's text, and any
//! other value is its JSON. A target runs a binary's commands on them, so whatever gets through a
//! door is also decided, searched and printed. A finding is a panic, an overflow or a hang.

#![no_main]

mod disc;
mod folder;
mod mutation;
mod targets;

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};

use crate::folder::Folder;
use crate::mutation::Mutator;
use crate::targets::Target;

/// The target, and what mutates its inputs. The disc takes plain bytes, and so has none.
static CHOSEN: LazyLock<Option<(Target, Mutator)>> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names the target");
    (name != "disc").then(|| {
        let target = targets::find(&name);
        let mutator = Mutator::new(&target);
        (target, mutator)
    })
});

fuzz_target!(|bytes: &[u8]| match &*CHOSEN {
    Some((target, _)) => Folder::parse(bytes).iter().for_each(|folder| target.run(folder)),
    None => disc::run(bytes),
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match &*CHOSEN {
        Some((_, mutator)) => {
            let mutant = mutator.mutate(Folder::parse(&bytes[..size]), None, seed);
            mutant.write_into(&mut bytes[..max_size]).unwrap_or(size.min(max_size))
        }
        None => fuzzer_mutate(bytes, size, max_size),
    }
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    match &*CHOSEN {
        Some((_, mutator)) => {
            let mutant = mutator.mutate(Folder::parse(first), Folder::parse(second), seed);
            mutant.write_into(out).unwrap_or(0)
        }
        None => {
            out.iter_mut().zip(first.iter().chain(second)).map(|(to, from)| *to = *from).count()
        }
    }
});
