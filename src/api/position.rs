//! What a player sees, and what a move would make of it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Board, Candidate, Error, ErrorKind, Move, Piece, Rules, Term, Weights};
use crate::ai::{self, Question, Situation, think};
use crate::game::{self, Gravity};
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
    /// A text's queue may go on past the previews.
    pub(super) whole: game::Position,
    pub(super) situation: Situation,
    board: Board,
    moves: Vec<Move>,
    /// `None` where pieces are put in place and not steered.
    gravity: Option<Gravity>,
}

impl Position {
    fn new(whole: game::Position, situation: Situation, gravity: Option<Gravity>) -> Self {
        let moves = situation.moves().into_iter().map(Move).collect();
        Self { board: Board(whole.board.clone()), whole, situation, moves, gravity }
    }

    /// `None` if the queue is empty.
    pub(super) fn steered(rules: rules::Rules, whole: game::Position) -> Option<Self> {
        let (situation, gravity) =
            (Situation::of_position(rules, &whole)?, whole.gravity_under(&rules));
        Some(Self::new(whole, situation, Some(gravity)))
    }

    /// As the lab shows it, where there is no gravity and so no level.
    pub(super) fn put_in_place(rules: rules::Rules, seen: &game::Position) -> Option<Self> {
        let whole = game::Position { level: None, gravity: None, ..seen.clone() };
        Some(Self::new(whole, Situation::of_position(rules, seen)?, None))
    }

    pub(super) fn of_situation(situation: Situation) -> Self {
        Self::new(situation.to_position(), situation, None)
    }

    fn of_start(rules: rules::Rules, start: &game::Position) -> Result<Self, Error> {
        let mut whole = start.fitted(&rules).map_err(Error::invalid)?;
        whole.hold.take_if(|_| !rules.hold);
        let no_queue = "the position has no queue; add a line such as `queue: TIO`";
        Self::steered(rules, whole).ok_or_else(|| Error::invalid(no_queue))
    }

    /// Reads a text board or the first page of a fumen, under modern rules at its own size.
    /// It must have a queue. Full rows are cleared.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let start = position::parse(text, "the position").map_err(Error::invalid)?.remove(0);
        Self::of_start(start.position.sized(rules::Rules::modern()), &start.position)
    }

    /// Reads what a position under these rules displays as. Unlike [`Self::with_rules`], it takes
    /// a stack that garbage has lifted past the top.
    pub fn restore(text: &str, rules: &Rules) -> Result<Self, Error> {
        let Self { whole, .. } = Self::parse(text)?;
        let position =
            Self::steered(rules.0, whole).filter(|it| it.whole.sized(rules.0) == rules.0);
        position.ok_or_else(|| Error::invalid("the position is not of the size of these rules"))
    }

    /// The same stack and pieces under other rules, if the stack fits their board.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Error> {
        Self::of_start(rules.0, &self.whole)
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

    /// Whether hold may still be used for this piece.
    pub fn can_hold(&self) -> bool {
        self.situation.can_hold
    }

    /// What the bag still holds after the previews, if that is known.
    pub fn bag(&self) -> Option<Vec<Piece>> {
        self.situation.bag_empties.then(|| self.situation.bag.iter().collect())
    }

    /// The rows of garbage that an opponent has sent, and that have not risen yet.
    pub fn incoming(&self) -> u32 {
        self.situation.incoming
    }

    /// Those of them that would rise after this piece, unless it cancels them.
    pub fn ready(&self) -> u32 {
        self.situation.ready
    }

    /// The level, if it is known.
    pub fn level(&self) -> Option<u8> {
        self.whole.level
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

    /// Every move, best first. Each gets its [`reasons`](Candidate::reasons), and the best `lines`
    /// are searched in full, as with `analyze --multi`. With 0 there is one search, as in `bench`,
    /// and there are no reasons.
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
        think(Question { lines, from: self.whole.piece_in_the_air(), ..question })
            .finish_while(go_on)
            .map(Candidate::all)
    }
}

/// Positions are equal if all that a move depends on is. The colours of cells do not count.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let steering = |Self { whole, situation, .. }: &Self| {
            (whole.gravity_under(&situation.rules), whole.piece_in_the_air())
        };
        (&self.situation, &self.whole.queue, steering(self))
            == (&other.situation, &other.whole.queue, steering(other))
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Situation { board, held, chain, .. } = self.situation;
        (board, held, chain, &self.whole.queue).hash(hasher);
    }
}

/// As a text board, which [`Position::parse`] and `stacklens analyze` read.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.whole.to_text())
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
        Board(self.before.board.0.clone().after(self.inner.played.placement))
    }

    /// Lines that it clears.
    pub fn lines(&self) -> u32 {
        self.inner.lines()
    }

    /// Rows of garbage that it sends.
    pub fn attack(&self) -> u32 {
        self.inner.award.attack
    }

    /// Whether it, or the garbage that rises after it, ends the game or blocks the spawn of a piece
    /// that may come next.
    pub fn is_fatal(&self) -> bool {
        self.before.situation.is_fatal(&self.inner)
    }

    /// One term for each weighted feature, with no search.
    pub fn terms<'a>(&'a self, weights: &'a Weights) -> impl Iterator<Item = Term> + 'a {
        let weighted = weights.features().zip(weights.0.values(&self.inner));
        weighted.map(|((feature, weight), value)| Term { feature, value, weight })
    }

    /// The position of the next piece, with fewer previews, for a search of your own. `None` if
    /// the move is fatal or that piece is not shown.
    pub fn next_position(&self) -> Option<Position> {
        let ai::Outcome { played, cleared, after, award, .. } = self.inner;
        let situation = self.before.situation.after(played, cleared, after, award.chain);
        let situation = situation.filter(|_| !self.is_fatal())?;
        let game::Position { ref queue, bag, level, gravity, .. } = self.before.whole;
        let placed = self.before.previews().len() - situation.previews.len();
        let (board, queue) = (self.board().0, queue[placed..].to_vec());
        let whole = game::Position { board, queue, bag, level, gravity, ..situation.to_position() };
        Some(Position::new(whole, situation, self.before.gravity))
    }
}
