//! Which puzzles have been solved: an empty file for each, so that copies of the game need no lock.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Loaded, Storage};
use crate::coach::PuzzleId;
use crate::host::{FileError, files};

pub(super) const FOLDER: &str = "solved";

impl Storage {
    pub fn solved_puzzles(&self) -> Loaded<HashSet<PuzzleId>> {
        let id = |path: &PathBuf| path.file_name()?.to_str()?.parse().ok();
        let paths = files::list(&self.data.join(FOLDER));
        let value = paths.iter().flatten().filter_map(id).collect();
        Loaded { value, problems: Vec::from_iter(paths.err()) }
    }

    pub fn note_solved(&self, id: PuzzleId) -> Result<(), FileError> {
        files::make_folder(&self.data.join(FOLDER))?;
        files::save(&self.data.join(FOLDER).join(id.to_string()), "")
    }
}
