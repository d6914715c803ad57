//! The `wasm-bindgen` command, with only the options that `tools/steps/wasm.js` passes.
//!
//! The real command's package also holds a test runner, with a web server and an HTTP client. Those
//! are most of the time that it takes to install, and a first start needs none of them.

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).omit_default_module_path(false);
    let mut folder = None;
    let mut words = std::env::args().skip(1);
    while let Some(word) = words.next() {
        let mut value = || words.next().with_context(|| format!("{word} needs a value"));
        match word.as_str() {
            "--version" => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            "--target" => ensure!(value()? == "web", "the only target is web"),
            "--out-dir" => folder = Some(value()?),
            "--out-name" => _ = bindgen.out_name(&value()?),
            "--remove-name-section" => _ = bindgen.remove_name_section(true),
            "--remove-producers-section" => _ = bindgen.remove_producers_section(true),
            option if option.starts_with('-') => bail!("unknown option {option}"),
            input => _ = bindgen.input_path(input),
        }
    }
    bindgen.generate(folder.context("--out-dir is missing")?)
}
