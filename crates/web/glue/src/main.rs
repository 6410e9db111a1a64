//! `glue FOLDER MODULE...` writes each module to the folder with the script that loads it, so that
//! nobody has to install a `wasm-bindgen` command of the matching version.

#![forbid(unsafe_code)]

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: glue FOLDER MODULE...")?;
    arguments.try_for_each(|module| {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&folder)
    })
}
