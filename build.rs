//! Builds every file of `assets/lang` into the program, so that a language is one file.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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
