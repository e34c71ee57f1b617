//! The folders of `assets/` that are built in, so that adding a file to one is all that it takes.

use include_dir::{Dir, include_dir};

pub(crate) static LANGUAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lang");
pub(crate) static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");
pub(crate) static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules");

/// The name, without `.toml`, and the text of each.
pub(crate) fn toml_files(
    folder: &'static Dir,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    folder.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}
