//! Does the work of `wasm-bindgen --target web`, whose own command takes minutes to compile.

use std::env::args_os;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = args_os().skip(1).collect();
    let (module, folder, keep_names) = match arguments.as_slice() {
        [module, folder] => (module, folder, false),
        [module, folder, flag] if flag == "--keep-names" => (module, folder, true),
        _ => bail!("Usage: psr-bindgen MODULE.wasm OUTPUT_FOLDER [--keep-names]"),
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(folder)
}
