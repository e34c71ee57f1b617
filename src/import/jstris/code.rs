//! A replay's code, which is its JSON packed by lz-string for use in an address.
//!
//! The `lz-str` crate has no limit on what it unpacks, and that grows with the square of a code.

use std::ops::Range;

use super::bits::Bits;
use crate::import::error::ImportError;
use crate::replay::MAX_BYTES;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
/// What `{"c` packs to.
const START: &str = "N4Igx";
/// The codes below this bring a character of 8 bits, one of 16, and the end.
const FIRST_PHRASE: usize = 3;

/// The code and whatever follows it, in a text that is no JSON object.
pub(super) fn find(text: &str) -> Option<&str> {
    let (before, code) = text.split_at(text.find(START)?);
    (!before.contains('{')).then_some(code)
}

pub(crate) fn is_code(text: &str) -> bool {
    text.trim_start().starts_with(START)
}

pub(super) fn unpack(code: &str) -> Result<String, ImportError> {
    // A mail wraps it, and an address turns its plus signs into spaces.
    let symbols = code.lines().flat_map(|line| line.trim_matches([' ', '\t', '>']).bytes());
    let digit =
        |symbol| DIGITS.iter().position(|&it| it == if symbol == b' ' { b'+' } else { symbol });
    let digits = Vec::from_iter(symbols.map_while(digit).map(|digit| digit as u8));
    let (mut bits, mut text) = (Bits::new(&digits, 6), Vec::<u16>::new());
    // Each phrase is a stretch of the text so far.
    let (mut phrases, mut last): (Vec<Range<usize>>, Option<Range<usize>>) = (vec![], None);
    loop {
        let (start, width) = (text.len(), (FIRST_PHRASE + phrases.len()).ilog2() + 1);
        let longer = last.map(|last| last.start..last.end + 1);
        match bits.low_first(width)? as usize {
            size @ (0 | 1) => {
                text.push(bits.low_first(8 << size)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&text)),
            code => {
                let place = code - FIRST_PHRASE;
                let phrase =
                    if place == phrases.len() { longer.as_ref() } else { phrases.get(place) };
                phrase.cloned().ok_or(ImportError::Damaged)?.for_each(|at| text.push(text[at]));
            }
        }
        if text.len() > MAX_BYTES {
            return Err(ImportError::TooLarge);
        }
        phrases.extend(longer);
        last = Some(start..text.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An `a`, and then so many phrases, each a letter longer than the last.
    fn growing(phrases: u32) -> String {
        let codes = (4..4 + phrases).map(|code| (code, code.ilog2() + 1));
        let numbers = [(0, 2), (b'a'.into(), 8)].into_iter().chain(codes).chain([(2, 24)]);
        let bits = numbers.flat_map(|(number, width)| (0..width).map(move |at| number >> at & 1));
        let digit = |bits: &[u32]| DIGITS[bits.iter().fold(0, |sum, bit| sum << 1 | bit) as usize];
        Vec::from_iter(bits).chunks_exact(6).map(|bits| char::from(digit(bits))).collect()
    }

    #[test]
    fn a_short_code_cannot_fill_the_memory() {
        assert_eq!(unpack(&growing(3)).unwrap(), "a".repeat(10));
        assert!(matches!(unpack(&growing(100_000)), Err(ImportError::TooLarge)));
    }
}
