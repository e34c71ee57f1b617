//! `stacklens play` in a build that leaves out the window.

use super::Failure;

#[derive(clap::Args, Default)]
#[command(about = "Open the game (not in this build)")]
#[command(after_help = "Example, which builds the game:\n  cargo run --features gui -- play")]
pub(super) struct Options {
    #[arg(hide = true, allow_hyphen_values = true, trailing_var_arg = true)]
    ignored: Vec<std::ffi::OsString>,
}

pub(super) fn run(_: Options) -> Result<(), Failure> {
    let fault =
        "this build has no window. Build with the `gui` feature to play, or see `stacklens --help`";
    Err(Failure::Other(fault.into()))
}
