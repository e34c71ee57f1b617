//! A game as text, with its dice.

use serde::{Deserialize, Serialize};

use super::{Error, Game};
use crate::game::{self, ActivePiece, Falling, Queue, Scoreboard, Setup};
use crate::position;
use crate::rules::{Board, Rules};

const FORMAT: u32 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedGame {
    format: u32,
    rules: Rules,
    level: u8,
    /// As a text board. It may state a gravity, and what holds for the first piece.
    start: Option<String>,
    board: Vec<String>,
    falling: Option<Falling>,
    queue: Queue,
    totals: Scoreboard,
}

/// No program but ours writes such a text, so one test for damage stands for a check of each field.
fn checksum(text: &str) -> u64 {
    text.bytes().fold(0, |sum: u64, byte| sum.wrapping_mul(257).wrapping_add(byte.into()))
}

impl Game {
    fn saved(&self) -> SavedGame {
        let game::Game { setup, board, active, queue, scoreboard } = &self.0;
        SavedGame {
            format: FORMAT,
            rules: setup.rules,
            level: setup.level,
            start: setup.position.as_ref().map(game::Position::to_text),
            board: board.to_rows(),
            falling: active.0,
            queue: queue.clone(),
            totals: *scoreboard,
        }
    }

    /// A text from which [`Self::restore`] makes an equal game. It is not for editing.
    ///
    /// ```
    /// use stacklens::Game;
    ///
    /// let game = Game::modern(7);
    /// assert_eq!(Game::restore(&game.save())?, game);
    /// # Ok::<(), stacklens::Error>(())
    /// ```
    pub fn save(&self) -> String {
        let json = serde_json::to_string(&self.saved()).expect("every key is a string");
        format!("{:016x} {json}", checksum(&json))
    }

    /// Reads what [`Self::save`] wrote.
    pub fn restore(text: &str) -> Result<Self, Error> {
        let damaged = || Error::invalid("the saved game is damaged");
        let (sum, json) = text.trim().split_once(' ').ok_or_else(damaged)?;
        if u64::from_str_radix(sum, 16) != Ok(checksum(json)) {
            return Err(damaged());
        }
        let saved = serde_json::from_str(json).ok().filter(|it: &SavedGame| it.format == FORMAT);
        let SavedGame { rules, level, start, board, falling, queue, totals, .. } =
            saved.ok_or_else(|| Error::invalid("the game was saved by a later version"))?;
        let mut setup = Setup::new(rules, 0);
        if let Some(text) = start {
            let pages = position::parse(&text, "the saved game").map_err(Error::invalid)?;
            setup = setup.starting_at(&pages[0].position).map_err(Error::invalid)?;
        }
        Ok(Self(game::Game {
            setup: Setup { level, ..setup },
            board: Board::from_rows(rules.width, rules.height, &board).ok_or_else(damaged)?,
            active: ActivePiece(falling),
            queue,
            scoreboard: totals,
        }))
    }
}

/// Equal games have the same stack and totals, and will be dealt the same pieces and garbage.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_saved_in_format_1_goes_on_with_the_same_pieces_and_garbage() {
        let start = crate::Start::new(&crate::Rules::modern()).at_text("queue: TI\n####..####");
        let mut game = start.unwrap().with_garbage(0.5).unwrap().game(7);
        let play = |game: &mut Game| {
            let weights = crate::Weights::load("el-tetris").unwrap();
            (0..20).for_each(|_| game.place(game.candidates(&weights)[0].to_move()).unwrap());
        };
        play(&mut game);
        let text = include_str!("../../tests/formats/game-1.txt");
        let mut stored = Game::restore(text).unwrap();
        assert_eq!(stored, game);
        play(&mut stored);
        assert_ne!(stored, game);
        play(&mut game);
        assert_eq!(stored, game);
        assert!(Game::restore(&text.replace("\"in_bag\":", "\"in_bag\":9")).is_err());
    }
}
