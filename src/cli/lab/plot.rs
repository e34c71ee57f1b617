//! `--plot`.

use std::path::PathBuf;

use crate::chart::Chart;
use crate::cli::{Failure, output};
use crate::host::files;

#[derive(clap::Args, Clone, Debug)]
pub(in crate::cli) struct PlotOptions {
    /// Draw the result into this PNG file; an old FILE is kept as FILE.old
    #[arg(long, value_name = "FILE", value_parser = picture_file)]
    plot: Option<PathBuf>,
}

fn picture_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
        return Err("a plot is a PNG picture; end the name with .png".into());
    }
    output::check_target(&path).map(|()| path).map_err(|failure| failure.to_string())
}

impl PlotOptions {
    pub fn save(&self, chart: impl FnOnce() -> Chart) -> Result<(), Failure> {
        let Some(path) = &self.plot else { return Ok(()) };
        output::keep_old(path, &[])?;
        Ok(files::save(path, &chart().to_png())?)
    }
}
