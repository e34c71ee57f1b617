//! Tells the code whether it is optimised, and builds the languages and rule sets into it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The SIMD code must be inlined to be fast. With no optimisation, as in the debug build of a
    // program that uses this library, inlining it takes megabytes of stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
    list("lang")?;
    list("rules")
}

/// Lists every file of a folder of `assets`, so that adding one there is all that it takes.
fn list(folder: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets/{folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(format!("assets/{folder}"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        names.extend(name.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    let entry = |name: &String| {
        format!(
            r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/{folder}/{name}.toml"))),"#
        )
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let entries: String = names.iter().map(entry).collect();
    fs::write(out.join(format!("{folder}.rs")), format!("&[{entries}]"))
}
