//! The figures of docs/measurements.md that need the library's private items.
//!
//! Run with `cargo bench --no-default-features --features measurements --bench figures -- NAME`.

use std::process::ExitCode;

use stacklens::measurements::ALL;

fn main() -> ExitCode {
    let given = |word: &str| std::env::args().any(|argument| argument == word);
    let chosen = Vec::from_iter(ALL.iter().filter(|(name, _)| given(name)));
    if chosen.is_empty() {
        eprintln!(
            "Name one or more of: {}",
            Vec::from_iter(ALL.iter().map(|(name, _)| *name)).join(", ")
        );
        // `cargo test --all-targets` runs this too, without `--bench`.
        return if given("--bench") { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    }
    chosen.into_iter().for_each(|(_, measure)| measure());
    ExitCode::SUCCESS
}
