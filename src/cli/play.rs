//! `stacklens play`.

use super::Failure;

#[derive(clap::Args, Default)]
pub(super) struct Options {}

pub(super) fn run(_options: Options) -> Result<(), Failure> {
    Err(Failure::Other("not built yet".into()))
}
