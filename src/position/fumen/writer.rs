//! Writing a fumen, page by page.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::HEADER;
use super::codec::{
    CELLS, COMMENT, COMMENT_BASE, Field, GUIDELINE_COLOURS, ROTATIONS, ROWS, UNCHANGED, WIDTH,
    code_of, lock_piece, mark_to_centre,
};
use super::digits::DIGITS;
use super::quiz::{self, Quiz};
use crate::position::Position;
use crate::rules::{Board, Cell, Placement};

#[derive(Default)]
pub(crate) struct FumenWriter {
    digits: Vec<u8>,
    /// What a reader has after the pages so far.
    field: Field,
    quiz: Quiz,
    /// Where the digit is that counts the pages which leave out their cells, while it can count on.
    counter: Option<usize>,
}

impl FumenWriter {
    /// Adds a page that gives at least `in_sight` pieces of the queue. A narrower board gets a wall
    /// on its right, and a wider one gives `None`.
    pub fn add_page(
        &mut self,
        position: &Position,
        in_sight: usize,
        played: Option<Placement>,
    ) -> Option<()> {
        let mut flags = if self.digits.is_empty() { GUIDELINE_COLOURS } else { 0 };
        self.push_cells(field_of(&position.board)?);
        let in_sight = &position.queue[..in_sight.min(position.queue.len())];
        let is_told = !self.quiz.queue.is_empty()
            && self.quiz.hold == position.hold
            && self.quiz.queue.starts_with(in_sight);
        let comment = if is_told { None } else { quiz::write(position) };
        flags |= if comment.is_some() { COMMENT } else { 0 };
        let action = played.and_then(action_of);
        self.push(flags * 32 * CELLS + action.unwrap_or(0), 3);
        comment.inspect(|comment| self.push_comment(comment));
        let shown = action.and(played);
        shown.inspect(|placement| self.quiz.play(placement.piece));
        lock_piece(&mut self.field, shown).ok()
    }

    pub fn finish(self) -> String {
        let digits = self.digits.into_iter().map(|digit| char::from(DIGITS[usize::from(digit)]));
        HEADER.chars().chain(digits).collect()
    }

    fn push(&mut self, number: usize, length: usize) {
        self.digits.extend((0..length).map(|place| (number >> (6 * place) & 63) as u8));
    }

    fn push_cells(&mut self, field: Field) {
        if field != self.field {
            let pairs = field.as_flattened().iter().zip(self.field.as_flattened());
            let changes = Vec::from_iter(pairs.map(|(new, old)| usize::from(8 + new - old)));
            for run in changes.chunk_by(|a, b| a == b) {
                self.push(run[0] * CELLS + run.len() - 1, 2);
            }
            (self.field, self.counter) = (field, None);
        } else if let Some(counter) = self.counter.filter(|&at| self.digits[at] < 63) {
            self.digits[counter] += 1;
        } else {
            self.push(UNCHANGED, 2);
            self.counter = Some(self.digits.len());
            self.push(0, 1);
        }
    }

    fn push_comment(&mut self, comment: &str) {
        self.quiz = Quiz::read(comment);
        let escaped = utf8_percent_encode(comment, NON_ALPHANUMERIC).to_string();
        self.push(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            let number =
                four.iter().rfold(0, |sum, &it| sum * COMMENT_BASE + usize::from(it - b' '));
            self.push(number, 5);
        }
    }
}

fn field_of(board: &Board) -> Option<Field> {
    let mut field = Field::default();
    for row in &mut field[..ROWS] {
        row.get_mut(board.bits().width().into()..)?.fill(code_of(Cell::Garbage));
    }
    for (x, y, cell) in board.filled().filter(|&(_, y, _)| y < ROWS) {
        field[ROWS - 1 - y][x] = code_of(cell);
    }
    Some(field)
}

/// `None` if the piece reaches above the field.
fn action_of(placement: Placement) -> Option<usize> {
    let Placement { piece, rotation, .. } = placement;
    let (dx, dy) = mark_to_centre(piece, rotation);
    let mark = placement.shifted(-dx, -dy);
    let row = (placement.top() < ROWS as i8).then(|| ROWS - 1 - mark.y as usize)?;
    let turns = ROTATIONS.iter().position(|&it| it == rotation)?;
    Some(
        usize::from(code_of(Cell::Piece(piece))) + 8 * turns + 32 * (row * WIDTH + mark.x as usize),
    )
}

/// `None` unless the cells fit.
pub(in crate::position) fn write(position: &Position) -> Option<String> {
    let (bits, mut fumen) = (position.board.bits(), FumenWriter::default());
    if usize::from(bits.width()) != WIDTH || bits.stack_height() as usize > ROWS {
        return None;
    }
    fumen.add_page(position, 0, None)?;
    Some(fumen.finish())
}
