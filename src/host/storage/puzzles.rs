//! Which puzzles have been solved: a file for each, so that copies of the game need no lock.

use std::collections::HashMap;
use std::path::Path;

use super::{Loaded, Storage};
use crate::coach::{PuzzleId, Solved};
use crate::host::{FileError, files, time};

pub(super) const FOLDER: &str = "solved";

impl Storage {
    pub fn solved_puzzles(&self) -> Loaded<HashMap<PuzzleId, Solved>> {
        let mut all = Loaded::<HashMap<_, _>>::default();
        let paths = files::list(&self.data.join(FOLDER)).map_err(|error| all.problems.push(error));
        for path in paths.unwrap_or_default() {
            let Some(id) = path.file_name().and_then(|name| name.to_str()?.parse().ok()) else {
                continue;
            };
            match self.read_solved(id, &path) {
                Ok(solved) => _ = all.value.insert(id, solved),
                Err(error) => all.problems.push(error),
            }
        }
        all
    }

    /// 0.1.0 left the file empty, so such a puzzle starts its first wait now.
    fn read_solved(&self, id: PuzzleId, path: &Path) -> Result<Solved, FileError> {
        let text = files::read_file(path)?;
        if text.is_empty() {
            let solved = Solved::first(time::date());
            return self.note_solved(id, solved).map(|()| solved);
        }
        let damaged = |error| FileError::Invalid(format!("{}: {error}", path.display()));
        serde_json::from_str(&text).map_err(damaged)
    }

    pub fn note_solved(&self, id: PuzzleId, solved: Solved) -> Result<(), FileError> {
        files::make_folder(&self.data.join(FOLDER))?;
        let path = self.data.join(FOLDER).join(id.to_string());
        files::save(&path, &serde_json::json!(solved).to_string())
    }
}
