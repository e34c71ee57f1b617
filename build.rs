//! Tells the code whether it is optimised, and builds the languages into it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The SIMD code must be inlined to be fast. With no optimisation, as in the debug build of a
    // program that uses this library, inlining it takes megabytes of stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
    list_languages()
}

/// Every file of `assets/lang` is listed, so that adding a language is adding one file.
fn list_languages() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets/lang");
    let mut names = Vec::new();
    for entry in fs::read_dir("assets/lang")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        names.extend(name.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    let entry = |tag: &String| {
        format!(
            r#"("{tag}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/lang/{tag}.toml"))),"#
        )
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        out.join("languages.rs"),
        format!("&[{}]", names.iter().map(entry).collect::<String>()),
    )
}
