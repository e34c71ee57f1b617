#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    stacklens::run_command_line()
}

/// A page starts nothing by `main`: its scripts call what the library exports.
#[cfg(target_family = "wasm")]
fn main() {
    use stacklens as _;
}
