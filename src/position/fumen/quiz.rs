//! A fumen's quiz comment, `#Q=[hold](current)next;more`, which later pages use up piece by piece.

use crate::position::{Position, letters, parse_hold, parse_queue};
use crate::rules::Piece;

/// What a comment says once it is taken apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Quiz {
    pub hold: Option<Piece>,
    /// Empty if the comment is no quiz.
    pub queue: Vec<Piece>,
    /// What follows the pieces with no `;`.
    words: String,
    /// A plain comment, or what follows the `;`: it takes over once the pieces are used up.
    rest: String,
}

pub(super) fn write(position: &Position) -> Option<String> {
    let (current, next) = position.queue.split_at(position.queue.len().min(1));
    let hold = letters(position.hold.as_slice());
    (!hold.is_empty() || !current.is_empty())
        .then(|| format!("#Q=[{hold}]({}){}", letters(current), letters(next)))
}

/// Where the pieces end and words begin, though a word such as `is` is made of pieces too.
fn end_of_pieces(text: &str) -> usize {
    let has_one_case = !text.contains(char::is_lowercase) || !text.contains(char::is_uppercase);
    let is_all_pieces =
        text.replace([' ', ','], "").chars().all(|it| Piece::from_letter(it).is_some());
    if is_all_pieces && (has_one_case || !text.trim().contains(' ')) {
        return text.len();
    }
    let (mut end, mut length) = (0, None);
    loop {
        let rest = text[end..].trim_start_matches([' ', ',']);
        let word = &rest[..rest.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(rest.len())];
        let is_attached = rest.len() == text.len();
        // Only a queue that is spelled letter by letter goes on after a space.
        let goes_on = length.is_none_or(|length| length == 1 && word.len() == 1)
            && (is_attached
                || !word.contains(char::is_lowercase) && !rest[word.len()..].starts_with('-'));
        if word.is_empty() || !goes_on || parse_queue(word).is_err() {
            return end;
        }
        (end, length) = (text.len() - rest.len() + word.len(), Some(word.len()));
    }
}

impl Quiz {
    pub fn read(mut comment: &str) -> Self {
        loop {
            let (head, rest) = comment.split_once(';').unwrap_or((comment, ""));
            let Some((hold, queue, words)) = Self::pieces(head) else {
                return Self { rest: comment.into(), ..Self::default() };
            };
            let words = words.into();
            match (hold, queue.is_empty()) {
                (None, true) => comment = rest,
                (Some(held), true) => {
                    return Self { hold: None, queue: vec![held], words, rest: rest.into() };
                }
                (hold, false) => return Self { hold, queue, words, rest: rest.into() },
            }
        }
    }

    /// The hold, the queue, and any words after them.
    fn pieces(head: &str) -> Option<(Option<Piece>, Vec<Piece>, &str)> {
        let (start, after) = head.split_once(')')?;
        let start = start.replace(char::is_whitespace, "");
        let (hold, current) = start.strip_prefix("#Q=[")?.split_once("](")?;
        let (next, words) = after.split_at(end_of_pieces(after));
        Some((parse_hold(hold).ok()?, parse_queue(&format!("{current}{next}")).ok()?, words.trim()))
    }

    /// The part that is meant for people.
    pub fn comment(&self) -> &str {
        let is_for_people = self.queue.is_empty() || !self.rest.starts_with("#Q=");
        if is_for_people && !self.rest.is_empty() { &self.rest } else { &self.words }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_after_the_pieces_are_a_comment() {
        for (comment, queue, words) in [
            ("#Q=[](T)IO find the spin", "TIO", "find the spin"),
            ("#Q=[](T)IO is lost", "TIO", "is lost"),
            ("#Q=[](T)IO消四", "TIO", "消四"),
            ("#Q=[](T) I O T-spin", "TIO", "T-spin"),
            ("#Q=[](T) is it (really) lost?", "T", "is it (really) lost?"),
            ("#Q=[] (T) IO LJ;go", "TIOLJ", "go"),
        ] {
            let quiz = Quiz::read(comment);
            assert_eq!((&*letters(&quiz.queue), quiz.comment()), (queue, words));
        }
    }
}
