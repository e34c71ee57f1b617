//! A fumen's quiz comment, `#Q=[hold](current)next;more`, which later pages use up piece by piece.

use super::{Position, letters, parse_hold, parse_queue};
use crate::rules::Piece;

/// What a comment says once it is taken apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Quiz {
    pub hold: Option<Piece>,
    /// Empty if the comment is no quiz.
    pub queue: Vec<Piece>,
    /// A plain comment, or what follows the `;`: it takes over once the pieces are used up.
    rest: String,
}

pub(super) fn write(position: &Position) -> Option<String> {
    let (current, next) = position.queue.split_at(position.queue.len().min(1));
    let hold = letters(position.hold.as_slice());
    (!hold.is_empty() || !current.is_empty())
        .then(|| format!("#Q=[{hold}]({}){}", letters(current), letters(next)))
}

impl Quiz {
    pub fn read(mut comment: &str) -> Self {
        loop {
            let (head, rest) = comment.split_once(';').unwrap_or((comment, ""));
            match Self::pieces(head) {
                None => return Self { rest: comment.into(), ..Self::default() },
                Some((None, queue)) if queue.is_empty() => comment = rest,
                Some((Some(held), queue)) if queue.is_empty() => {
                    return Self { hold: None, queue: vec![held], rest: rest.into() };
                }
                Some((hold, queue)) => return Self { hold, queue, rest: rest.into() },
            }
        }
    }

    fn pieces(head: &str) -> Option<(Option<Piece>, Vec<Piece>)> {
        let head = head.replace(char::is_whitespace, "");
        let (hold, queue) = head.strip_prefix("#Q=[")?.split_once("](")?;
        let (current, next) = queue.split_once(')')?;
        Some((parse_hold(hold).ok()?, parse_queue(&format!("{current}{next}")).ok()?))
    }

    /// The part that is meant for people.
    pub fn comment(&self) -> &str {
        if self.queue.is_empty() || !self.rest.starts_with("#Q=") { &self.rest } else { "" }
    }

    /// Uses up a piece, through hold if need be. One that the quiz does not offer changes nothing.
    pub fn play(&mut self, piece: Piece) {
        let Some(&current) = self.queue.first() else { return };
        if piece == current {
            self.queue.remove(0);
        } else if self.hold.or(self.queue.get(1).copied()) == Some(piece) {
            self.queue.drain(..if self.hold.is_some() { 1 } else { 2 });
            self.hold = Some(current);
        }
        if self.queue.is_empty() {
            match self.hold.take() {
                Some(held) => self.queue.push(held),
                None => *self = Self::read(&self.rest),
            }
        }
    }
}
