//! Which puzzles have been solved: an empty file for each, so that copies of the game need no lock.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::folders::make_folder;
use super::{Loaded, Storage};
use crate::coach::PuzzleId;

impl Storage {
    fn solved_folder(&self) -> PathBuf {
        self.data.join("solved")
    }

    pub fn solved_puzzles(&self) -> Loaded<HashSet<PuzzleId>> {
        let (folder, mut solved) = (self.solved_folder(), Loaded::<HashSet<_>>::default());
        let id = |entry: fs::DirEntry| entry.file_name().to_str()?.parse::<PuzzleId>().ok();
        match fs::read_dir(&folder) {
            Ok(entries) => solved.value.extend(entries.flatten().filter_map(id)),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => {
                solved.problems.push(format!("cannot read {}: {error}", folder.display()))
            }
        }
        solved
    }

    pub fn note_solved(&self, id: PuzzleId) -> Result<(), String> {
        make_folder(&self.solved_folder())?;
        let path = self.solved_folder().join(id.to_string());
        fs::write(&path, "").map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}
