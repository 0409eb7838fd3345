//! Embeds each `runtime/NAME.surface` as the module `runtime.NAME`.

use std::io::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    writeln!(io::stdout(), "cargo::rerun-if-changed=runtime")?;
    let mut rows = Vec::new();
    for entry in fs::read_dir("runtime")? {
        let file = entry?.file_name();
        if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".surface")) {
            rows.push(format!("module!({name:?}),\n"));
        }
    }
    rows.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("runtime.rs"), format!("&[\n{}]\n", rows.concat()))
}
