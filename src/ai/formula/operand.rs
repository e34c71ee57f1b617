//! A part of a formula, once it is compiled.

use super::program::Register;
use super::span::Span;
use super::tree::Over;

/// The cheapest first.
#[derive(Clone)]
pub(super) enum Form {
    /// The same on every board: a table over the part's letters.
    Known(Vec<f64>),
    /// `top(x + this)`, which may never be needed as numbers.
    Tops(i32),
    /// Truths, a word for each row. With no `x` among the letters, all its bits are alike.
    Bits(Register),
    Words(Register),
    Reals(Register),
}

#[derive(Clone)]
pub(super) struct Operand {
    pub form: Form,
    pub over: Over,
    pub span: Span,
}

impl Operand {
    pub fn table(&self) -> Option<&[f64]> {
        if let Form::Known(table) = &self.form { Some(table) } else { None }
    }

    pub fn constant(&self) -> Option<f64> {
        self.table().filter(|_| self.over == Over::NONE).map(|table| table[0])
    }

    /// As a coordinate: `c` if it is `letter + c`, or else a plain `c`, of at most `reach`.
    pub fn offset(&self, letter: Over, reach: usize) -> Option<i32> {
        let table = self.table().filter(|_| self.over.without(letter) == Over::NONE)?;
        let first = table[0].floor();
        let is_even =
            table.iter().zip(0..).all(|(it, index)| it.floor() == first + f64::from(index));
        (is_even && first.abs() <= reach as f64).then_some(first as i32)
    }
}
