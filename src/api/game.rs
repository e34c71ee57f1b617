//! A game that a program plays a piece at a time.

use std::sync::Arc;

use super::{Board, Candidate, Error, ErrorKind, Move, Piece, Position, Rules, Weights};
use crate::ai::{Question, Situation, route, think};
use crate::game::{self, Setup};
use crate::rules::movegen::is_listed;
use crate::{position, rules};

/// An endless game, played a piece at a time. One seed always deals the same pieces.
///
/// ```
/// use stacklens::{Game, Weights};
///
/// let weights = Weights::load("el-tetris")?;
/// let mut game = Game::modern(7);
/// while game.pieces() < 100 && !game.is_over() {
///     let candidates = game.candidates(&weights);
///     game.play(&candidates[0])?;
/// }
/// assert!(game.lines() >= 35);
///
/// // A candidate belongs to the position that it was listed for.
/// let candidates = game.candidates(&weights);
/// game.play(&candidates[0])?;
/// assert!(game.play(&candidates[0]).is_err());
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(super) game::Game);

impl Game {
    /// An empty board under any rules, at level 1. It is dealt the pieces of the lab's game 0.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self(game::Game::new(Setup::new(rules.0, seed)))
    }

    /// Goes on from a position, under its rules. `seed` deals the pieces after its own.
    pub fn starting_at(position: &Position, seed: u64) -> Self {
        let setup = Setup::new(position.rules().0, seed);
        Self(game::Game::new(setup.starting_at(&position.whole).expect("it fits its own rules")))
    }

    /// An empty 10 x 20 board with bags, hold, five previews, tucks and spins, at level 1.
    pub fn modern(seed: u64) -> Self {
        Self::new(&Rules::modern(), seed)
    }

    /// An empty 10 x 20 board where random pieces drop straight down, with no hold or preview.
    pub fn classic(seed: u64) -> Self {
        Self::new(&Rules::classic(), seed)
    }

    /// A modern game from a text board or the first page of a fumen. Full rows are cleared, and
    /// `seed` deals the pieces after the position's own.
    pub fn from_position(text: &str, seed: u64) -> Result<Self, Error> {
        let position =
            position::parse(text, "the position").map_err(Error::invalid)?.remove(0).position;
        let setup = Setup::new(position.sized(Rules::modern().0), seed).starting_at(&position);
        Ok(Self(game::Game::new(setup.map_err(Error::invalid)?)))
    }

    /// Sets the level, from 1 to 20. Under modern rules it multiplies the score, and its gravity
    /// decides which candidates are in reach.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        let mut setup = Setup { level, ..self.0.setup.clone() };
        setup.position.iter_mut().for_each(|start| start.gravity = None);
        setup.check().map_err(Error::invalid)?;
        self.0.setup = setup;
        Ok(())
    }

    /// Every move for the piece in play, best first; none once the game is over.
    pub fn candidates(&self, weights: &Weights) -> Vec<Candidate> {
        let Some(situation) = Situation::of_game(&self.0) else { return Vec::new() };
        let question =
            Question::new(situation, Arc::clone(&weights.0), Some(self.0.view().gravity()));
        Candidate::all(think(question).finish())
    }

    /// Locks the piece there at once, so with no points for dropping it. Refuses a candidate
    /// that is out of reach at the present level, or that was listed for another position.
    pub fn play(&mut self, candidate: &Candidate) -> Result<(), Error> {
        if Situation::of_game(&self.0).as_ref() != Some(candidate.situation()) {
            return Err(illegal("this candidate is for another position; list them again"));
        }
        // The level may have changed since the candidate was listed.
        let (gravity, played) = (self.0.view().gravity(), candidate.played());
        if route::timed(candidate.situation(), gravity, None, &[played])[0].is_none() {
            return Err(illegal("at this level's gravity the piece cannot get there"));
        }
        self.0.play().place(played);
        Ok(())
    }

    /// What the player sees; none once the game is over.
    pub fn position(&self) -> Option<Position> {
        let rules = self.0.setup.rules;
        self.current()?;
        Position::steered(rules, self.0.view().position().seen_under(&rules))
    }

    /// Locks the piece there at once, gravity aside, as the lab does. Refuses a move that is not
    /// among the position's [`moves`](Position::moves).
    ///
    /// ```
    /// let mut game = stacklens::Game::classic(7);
    /// while let Some(position) = game.position() {
    ///     game.place(position.moves()[0])?;
    /// }
    /// assert!(game.is_over() && game.lines() == 0);
    /// # Ok::<(), stacklens::Error>(())
    /// ```
    pub fn place(&mut self, played: Move) -> Result<(), Error> {
        if !self.plainly_allows(played.0) {
            self.position().ok_or_else(|| illegal("the game is over"))?.check(played)?;
        }
        self.0.play().place(played.0);
        Ok(())
    }

    /// Spares most moves the listing of all the others.
    fn plainly_allows(&self, played: rules::Move) -> bool {
        let (set, lock) = (self.0.setup.rules.set, (played.placement, played.spin));
        !played.hold
            && self.current() == Some(played.placement.piece)
            && is_listed(set, self.0.board.bits(), lock)
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        Rules(self.0.setup.rules)
    }

    /// Whether the stack has topped out.
    pub fn is_over(&self) -> bool {
        self.0.scoreboard.ending.is_some()
    }

    /// The piece in play; none once the game is over.
    pub fn current(&self) -> Option<Piece> {
        self.0.active.0.map(|falling| falling.placement.piece)
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Piece> {
        self.0.queue.held
    }

    /// The pieces shown ahead, next first.
    pub fn previews(&self) -> Vec<Piece> {
        self.0.queue.previews().collect()
    }

    /// The stack, top row first: `.` is empty, `#` garbage, and a letter the piece of a cell.
    pub fn board(&self) -> Vec<String> {
        self.0.board.to_rows()
    }

    /// The stack as cells and bits.
    pub fn stack(&self) -> Board {
        Board(self.0.board.clone())
    }

    /// Pieces placed.
    pub fn pieces(&self) -> u64 {
        self.0.scoreboard.pieces
    }

    /// Lines cleared.
    pub fn lines(&self) -> u64 {
        self.0.scoreboard.lines
    }

    /// Rows of garbage sent.
    pub fn attack(&self) -> u64 {
        self.0.scoreboard.attack
    }

    /// Points scored; under classic rules, lines cleared.
    pub fn score(&self) -> u64 {
        self.0.scoreboard.score
    }
}

fn illegal(message: &str) -> Error {
    Error::new(ErrorKind::IllegalMove, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_candidate_is_played_only_if_the_present_level_leaves_it_in_reach() {
        let weights = Weights::load("el-tetris").unwrap();
        let board = format!("queue: OO\n{}", "..#.......\n".repeat(8));
        let at_level = |level| {
            let mut game = Game::from_position(&board, 0).unwrap();
            game.set_level(level).unwrap();
            game
        };
        let at_20g = at_level(20).candidates(&weights);
        assert!(at_20g.iter().any(|it| !it.is_reachable()));
        for listed in at_level(1).candidates(&weights) {
            let relisted = at_20g.iter().find(|it| it.cells() == listed.cells()).unwrap();
            assert_eq!(at_level(20).play(&listed).is_ok(), relisted.is_reachable());
            assert!(at_level(1).play(relisted).is_ok());
        }
    }
}
