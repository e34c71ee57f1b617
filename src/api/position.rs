//! What a player sees, and what a move would make of it.

use std::fmt;
use std::sync::Arc;

use super::{Board, Candidate, Error, ErrorKind, Move, Piece, Rules, Term, Weights};
use crate::ai::{self, Question, Situation, think};
use crate::game::{GameRef, Gravity, Setup};
use crate::{position, rules};

/// All that a player sees when a piece comes in, and nothing of the pieces that are still hidden.
///
/// ```
/// use stacklens::{Position, Spin};
///
/// let position = Position::parse("queue: TI\n####......\n###...####\n####.#####")?;
/// let spin = position.moves().iter().find(|it| it.spin() == Spin::Full).unwrap();
/// let outcome = position.outcome(*spin)?;
/// assert_eq!((outcome.lines(), outcome.attack()), (2, 4));
/// assert_eq!(outcome.board().to_string(), "####......");
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    situation: Situation,
    board: Board,
    moves: Vec<Move>,
    /// What a text's queue holds past the previews.
    later: Vec<Piece>,
    /// `None` where pieces are put in place and not steered.
    gravity: Option<Gravity>,
}

impl Position {
    fn new(situation: Situation, board: rules::Board, gravity: Option<Gravity>) -> Self {
        let moves = situation.moves().into_iter().map(Move).collect();
        Self { situation, board: Board(board), moves, later: Vec::new(), gravity }
    }

    pub(super) fn of_game(game: GameRef<'_>, gravity: Option<Gravity>) -> Option<Self> {
        Some(Self::new(Situation::of(game)?, game.board.clone(), gravity))
    }

    /// Where only bits are known, so every filled cell is garbage.
    pub(super) fn of_situation(situation: Situation) -> Self {
        let bits = situation.board;
        let mut board = rules::Board::new(bits.width(), bits.height());
        for (x, &column) in bits.columns().iter().enumerate() {
            rules::bitboard::ones(column)
                .for_each(|y| board.set(x, y as usize, rules::Cell::Garbage));
        }
        Self::new(situation, board, None)
    }

    fn of_start(rules: rules::Rules, start: &position::Position) -> Result<Self, Error> {
        let start = start.fitted(&rules).map_err(Error::invalid)?;
        let situation = Situation::of_position(rules, &start).ok_or_else(|| {
            Error::invalid("the position has no queue; add a line such as `queue: TIO`")
        })?;
        let later = start.queue[1 + situation.previews.len()..].to_vec();
        let gravity = Setup::new(rules, 0).gravity_after(0);
        Ok(Self { later, ..Self::new(situation, start.board, Some(gravity)) })
    }

    pub(super) fn to_start(&self) -> position::Position {
        let Situation { current, ref previews, held, chain, .. } = self.situation;
        let queue = [&[current], &previews[..], &self.later].concat();
        position::Position { board: self.board.0.clone(), queue, hold: held, chain }
    }

    /// Reads a text board or the first page of a fumen, under modern rules at its own size.
    /// It must have a queue. Full rows are cleared.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let start = position::parse(text, "the position").map_err(Error::invalid)?.remove(0);
        let size = start.position.board.bits();
        let (width, height) = (size.width(), size.height());
        Self::of_start(rules::Rules { width, height, ..rules::Rules::modern() }, &start.position)
    }

    /// The same stack and pieces under other rules, if the stack fits their board.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Error> {
        Self::of_start(rules.0, &self.to_start())
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        Rules(self.situation.rules)
    }

    /// The stack.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play.
    pub fn current(&self) -> Piece {
        self.situation.current
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Piece> {
        self.situation.held
    }

    /// The pieces shown ahead, next first.
    pub fn previews(&self) -> &[Piece] {
        &self.situation.previews
    }

    /// How many pieces in a row have just cleared lines.
    pub fn combo(&self) -> u32 {
        self.situation.chain.combo
    }

    /// How many of the last clears in a row were of four lines, or spins.
    pub fn back_to_back(&self) -> u32 {
        self.situation.chain.back_to_back
    }

    /// Every legal move, gravity aside, in the order that breaks ties: those with no hold first.
    /// A game's position always has one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(super) fn check(&self, played: Move) -> Result<(), Error> {
        if self.moves.contains(&played) {
            return Ok(());
        }
        let position = self.to_string();
        let message = format!("the move {played} is not legal here:\n{}", position.trim_end());
        Err(Error::new(ErrorKind::IllegalMove, message))
    }

    /// What a move would do. Refuses one that is not among [`Self::moves`].
    pub fn outcome(&self, played: Move) -> Result<Outcome<'_>, Error> {
        self.check(played)?;
        Ok(Outcome { before: self, inner: self.situation.outcome(played.0) })
    }

    /// Every move, best first. The best `lines` are each searched in full and get their
    /// [`reasons`](Candidate::reasons), as with `analyze --multi`; with 0 there is one search, as
    /// in `bench`.
    ///
    /// ```
    /// use stacklens::{Position, Weights};
    ///
    /// let weights = Weights::load("el-tetris")?.with_depth(2)?;
    /// let ranked = Position::parse("queue: SZT\n###...####")?.analyze(&weights, 2);
    /// let reasons = ranked[1].reasons().unwrap();
    /// let sum: f64 = reasons.map(|reason| reason.contribution()).sum();
    /// assert!((sum - ranked[1].total()).abs() < 1e-3);
    /// assert_eq!(ranked[1].continuation().count(), 1);
    /// println!("{}", ranked[1].why().unwrap());
    /// # Ok::<(), stacklens::Error>(())
    /// ```
    pub fn analyze(&self, weights: &Weights, lines: usize) -> Vec<Candidate> {
        self.analyze_while(weights, lines, || true).unwrap_or_default()
    }

    /// The same, but asks `go_on` every few thousand nodes, and gives up if it says no.
    pub fn analyze_while(
        &self,
        weights: &Weights,
        lines: usize,
        go_on: impl FnMut() -> bool,
    ) -> Option<Vec<Candidate>> {
        let question = Question::new(self.situation.clone(), Arc::clone(&weights.0), self.gravity);
        think(Question { lines, ..question }).finish_while(go_on).map(Candidate::all)
    }
}

/// As a text board, which [`Position::parse`] and `stacklens analyze` read.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.to_start().to_text())
    }
}

/// What one move does, before any garbage rises.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    before: &'a Position,
    inner: ai::Outcome,
}

impl Outcome<'_> {
    /// The stack, with the piece locked and full rows removed.
    pub fn board(&self) -> Board {
        let mut board = self.before.board.0.clone();
        board.fill(self.inner.played.placement);
        board.clear_full_rows();
        Board(board)
    }

    /// Lines that it clears.
    pub fn lines(&self) -> u32 {
        self.inner.lines()
    }

    /// Rows of garbage that it sends.
    pub fn attack(&self) -> u32 {
        self.inner.award.attack
    }

    /// Whether it ends the game, or blocks the spawn of a piece that may come next.
    pub fn is_fatal(&self) -> bool {
        self.before.situation.is_fatal(&self.inner)
    }

    /// One term for each weighted feature, with no search.
    pub fn terms<'a>(&'a self, weights: &'a Weights) -> impl Iterator<Item = Term> + 'a {
        let weighted = weights.features().zip(weights.0.values(&self.inner));
        weighted.map(|((feature, weight), value)| Term::new(feature, value, weight))
    }

    /// The position of the next piece, with fewer previews, for a search of your own. `None` if
    /// the move is fatal or that piece is not shown.
    pub fn next_position(&self) -> Option<Position> {
        let ai::Outcome { played, cleared, after, award, .. } = self.inner;
        let situation = self.before.situation.after(played, cleared, after, award.chain);
        let situation = situation.filter(|_| !self.is_fatal())?;
        let next = Position::new(situation, self.board().0, self.before.gravity);
        Some(Position { later: self.before.later.clone(), ..next })
    }
}
