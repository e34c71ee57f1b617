//! The weights that a person has edited or tuned, each as a weights file.
//!
//! A file is named by its contents, so two copies of the game never write over each other's.

use std::path::PathBuf;

use super::{Loaded, Storage};
use crate::ai::Weights;
use crate::ai::weights_file::{parse, to_toml};
use crate::host::{FileError, files};
use crate::replay::stable_hash;

pub(super) const FOLDER: &str = "weights";

/// The files that this copy of the game has read or written.
pub(crate) struct WeightsFolder {
    path: PathBuf,
    files: Vec<(PathBuf, Weights)>,
}

impl Storage {
    pub fn own_weights(&self) -> Loaded<WeightsFolder> {
        let (path, mut problems) = (self.data.join(FOLDER), Vec::new());
        let paths = files::list(&path).map_err(|error| problems.push(error)).unwrap_or_default();
        let read = |path: PathBuf| -> Result<_, FileError> {
            let weights = parse(&files::read_file(&path)?, &path.to_string_lossy())?;
            Ok((path, weights))
        };
        let paths = paths.into_iter().filter(|path| path.extension() == Some("toml".as_ref()));
        let files = paths.filter_map(|path| read(path).map_err(|it| problems.push(it)).ok());
        Loaded { value: WeightsFolder { path, files: files.collect() }, problems }
    }
}

impl WeightsFolder {
    pub fn weights(&self) -> impl Iterator<Item = &Weights> {
        self.files.iter().map(|file| &file.1)
    }

    /// Makes the files those of `wanted`. The old ones go only once the new ones are written.
    pub fn save(&mut self, wanted: &[Weights]) -> Result<(), FileError> {
        for weights in wanted {
            if self.weights().all(|saved| saved != weights) {
                let text = to_toml(weights);
                let path = self.path.join(format!("{:016x}.toml", stable_hash(text.bytes())));
                files::make_folder(&self.path)?;
                files::save(&path, &text)?;
                self.files.retain(|file| file.0 != path);
                self.files.push((path, weights.clone()));
            }
        }
        let mut unwanted = self.files.extract_if(.., |file| !wanted.contains(&file.1));
        unwanted.try_for_each(|(path, _)| files::remove(&path))
    }
}
