//! Which puzzles have been solved: an empty file for each, so that copies of the game need no lock.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::folders::make_folder;
use super::{Loaded, Storage};
use crate::coach::PuzzleId;
use crate::host::{disk, files};

impl Storage {
    fn solved_folder(&self) -> PathBuf {
        self.data.join("solved")
    }

    pub fn solved_puzzles(&self) -> Loaded<HashSet<PuzzleId>> {
        let (folder, mut solved) = (self.solved_folder(), Loaded::<HashSet<_>>::default());
        let id = |path: PathBuf| path.file_name()?.to_str()?.parse::<PuzzleId>().ok();
        match disk::list(&folder) {
            Ok(entries) => solved.value.extend(entries.into_iter().filter_map(id)),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => {
                solved.problems.push(format!("cannot read {}: {error}", folder.display()))
            }
        }
        solved
    }

    pub fn note_solved(&self, id: PuzzleId) -> Result<(), String> {
        make_folder(&self.solved_folder())?;
        files::save(&self.solved_folder().join(id.to_string()), "")
    }
}
