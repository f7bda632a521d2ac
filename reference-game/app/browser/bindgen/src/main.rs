//! Turns the app's WebAssembly file into a module that a page can import.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: dungeon-bindgen FILE.wasm FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(false).omit_default_module_path(false);
    // Functions' names would only add to the download.
    bindgen.demangle(false).remove_name_section(true);
    bindgen.input_path(wasm).generate(folder)
}
