//! Does the work of `wasm-bindgen --target web`, whose own command takes minutes to compile, and makes the
//! module smaller to download.

mod locations;
mod order;
mod panics;

use std::env::args_os;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

/// What the page imports.
const NAME: &str = "psr_wasm";

fn main() -> Result<()> {
    let arguments: Vec<_> = args_os().skip(1).collect();
    let (module, folder, keep_names) = match arguments.as_slice() {
        [module, folder] => (module, folder, false),
        [module, folder, flag] if flag == "--keep-names" => (module, folder, true),
        _ => bail!("Usage: psr-bindgen MODULE.wasm OUTPUT_FOLDER [--keep-names]"),
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name(NAME)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true);
    // The names are for stack traces, which should show the way into a panic too.
    if keep_names {
        return bindgen.generate(folder);
    }
    let mut output = bindgen.generate_output()?;
    panics::trap_at_once(output.wasm_mut());
    locations::erase(output.wasm_mut());
    output.emit(folder)?;
    let written = Path::new(folder).join(format!("{NAME}_bg.wasm"));
    Ok(fs::write(&written, order::with_similar_functions_together(&fs::read(&written)?)?)?)
}
