//! Carrying out a program. An instruction goes over a run of cells, so choosing it costs little.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::program::{Instruction, Program, RealSlot, WordSlot, Work};
use super::table::MAX_ENTRIES;
use super::tree::{Operator, finite};
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::{Kernel, LANES, equal};

pub(super) struct Pass<'a> {
    pub program: &'a mut Program,
    /// The rows from here up are empty.
    pub top: usize,
    /// What has to go lane by lane stops here.
    pub used: usize,
}

/// Runs `$body` for each pair of an instruction's operands, with an item of `$with`.
/// It is a macro because a closure would not be compiled for the instruction set in use.
macro_rules! each_pair {
    ($step:expr, $from:expr, $with:expr, |$item:pat_param, $a:ident, $b:ident| $body:expr) => {{
        let Instruction { a, b, length, strides, .. } = *$step;
        let (left, right) = (&$from[a..], &$from[b..]);
        match strides {
            [1, 1] => {
                for (($item, $a), $b) in $with.zip(&left[..length]).zip(&right[..length]) {
                    $body;
                }
            }
            [1, _] => {
                let $b = &right[0];
                for ($item, $a) in $with.zip(&left[..length]) {
                    $body;
                }
            }
            _ => {
                let $a = &left[0];
                for ($item, $b) in $with.zip(&right[..length]) {
                    $body;
                }
            }
        }
    }};
}

#[cfg_attr(optimised, inline(always))]
fn load<S: Simd>(simd: S, slot: &WordSlot) -> u16x16<S> {
    u16x16::load_array_ref(simd, &slot.0)
}

#[cfg_attr(optimised, inline(always))]
fn stored<S: Simd>(words: u16x16<S>) -> WordSlot {
    WordSlot(words.to_array())
}

/// All bits set in each lane where it holds.
#[cfg_attr(optimised, inline(always))]
fn less<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    a.cast_signed().simd_lt(b.cast_signed()).to_vector().cast_unsigned()
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) {
        let (full_row, top, used) = (self.program.full_row(), self.top, self.used);
        let Program { extent, ref steps, ref entries, ref mut words, ref mut reals, board, .. } =
            *self.program;
        let (words, width, zero) = (&mut words[..], extent.width, u16x16::splat(simd, 0));
        for step in steps {
            if step.work.has_reals() {
                simd.vectorize(
                    #[cfg_attr(optimised, inline(always))]
                    || on_reals(step, used, words, reals),
                );
                continue;
            }
            let (from, to) = words.split_at_mut(step.out);
            let Instruction { a, length, .. } = *step;
            macro_rules! apply {
                (|$a:ident, $b:ident| $result:expr) => {
                    each_pair!(step, from, to[..length].iter_mut(), |out, a, b| {
                        let ($a, $b) = (load(simd, a), load(simd, b));
                        *out = stored($result)
                    })
                };
            }
            macro_rules! compare {
                ($holds:ident) => {{
                    let mut bits = zero;
                    // The first column ends up in the lowest bit.
                    each_pair!(step, from, std::iter::repeat(()), |(), a, b| {
                        bits = bits >> 1 | $holds(load(simd, a), load(simd, b)) << 15
                    });
                    to[0] = stored(bits >> (MAX_WIDTH - length) as u32);
                }};
            }
            match step.work {
                Work::Solid => {
                    let mut solid = zero;
                    for (out, row) in to[..length].iter_mut().zip(&from[a..][..length]).rev() {
                        solid |= load(simd, row);
                        *out = stored(solid);
                    }
                }
                Work::Heights => count_up::<S, true>(simd, &from[a..][..top], &mut to[..width]),
                Work::CountUp => {
                    let rows = if a == board.start { top } else { length };
                    count_up::<S, false>(simd, &from[a..][..rows], &mut to[..width]);
                }
                Work::Words(Operator::Add) => apply!(|a, b| a + b),
                Work::Words(Operator::Subtract) => apply!(|a, b| a - b),
                Work::Words(Operator::Distance) => {
                    apply!(|a, b| (a - b).cast_signed().abs().cast_unsigned());
                }
                Work::Words(Operator::Multiply) => apply!(|a, b| a * b),
                Work::Words(Operator::Min) => {
                    apply!(|a, b| a.cast_signed().min(b.cast_signed()).cast_unsigned());
                }
                Work::Words(Operator::Max) => {
                    apply!(|a, b| a.cast_signed().max(b.cast_signed()).cast_unsigned());
                }
                Work::Words(Operator::And) => apply!(|a, b| a & b),
                Work::Words(Operator::Or) => apply!(|a, b| a | b),
                Work::Xor => apply!(|a, b| a ^ b),
                Work::Words(Operator::Less) => apply!(|a, b| less(a, b) & full_row),
                Work::Words(Operator::Equal) => apply!(|a, b| equal(a, b) & full_row),
                Work::Modulo { factor, shift } => apply!(|a, b| a - ((a * factor) >> shift) * b),
                Work::Slide(dx @ 0..) => apply!(|rows, walls| rows >> dx.unsigned_abs() | walls),
                Work::Slide(dx) => {
                    apply!(|rows, walls| rows << dx.unsigned_abs() & full_row | walls)
                }
                Work::LessBits => compare!(less),
                Work::EqualBits => compare!(equal),
                Work::Unpack => {
                    let mut row = load(simd, &from[a]);
                    for out in &mut to[..width] {
                        (*out, row) = (stored(row & 1), row >> 1);
                    }
                }
                Work::CountAlong => apply!(|row, _same| row.count_ones()),
                Work::SumWords(_) => {
                    let mut sum = zero;
                    for index in 0..length {
                        sum += load(simd, &from[a + index * step.strides[0]]);
                    }
                    to[0] = stored(sum);
                }
                Work::Filled => {
                    let rows = &from[board.start..][..top];
                    apply!(|bit, y| {
                        let (mut row, mut below) = (less(y, zero), y);
                        for cells in rows {
                            row |= equal(below, zero) & load(simd, cells);
                            below -= 1;
                        }
                        equal(row & bit, bit) & 1
                    });
                }
                Work::ColumnBit => {
                    for (out, x) in to.iter_mut().zip(&from[a..][..length]) {
                        for (bit, &x) in out.0[..used].iter_mut().zip(&x.0) {
                            *bit = 1_u16.unbounded_shl(x.into()) & full_row;
                        }
                    }
                }
                Work::Top { heights } => {
                    for (out, x) in to.iter_mut().zip(&from[a..][..length]) {
                        for lane in 0..used {
                            out.0[lane] = from[heights + width.min(x.0[lane].into())].0[lane];
                        }
                    }
                }
                Work::Place(side) => apply!(|so_far, index| {
                    so_far * side + index.cast_signed().max(0).cast_unsigned().min(side - 1)
                }),
                Work::Lookup(first) => {
                    let table = &entries[first..][..MAX_ENTRIES];
                    let entry = |place: u16| table[usize::from(place) % MAX_ENTRIES] as u16;
                    for (out, places) in to.iter_mut().zip(&from[a..][..length]) {
                        // Most rows, and many columns, are the same after every move.
                        if load(simd, places).simd_eq(places.0[0]).all_true() {
                            *out = WordSlot([entry(places.0[0]); LANES]);
                        } else {
                            for (out, &place) in out.0.iter_mut().zip(&places.0) {
                                *out = entry(place);
                            }
                        }
                    }
                }
                Work::Words(Operator::Divide | Operator::Modulo) => {}
                Work::Widen | Work::Floor | Work::Reals(_) | Work::SumReals(_) => {}
            }
        }
    }
}

/// How many of `rows` have each column's bit; with `BELOW`, there or in a higher row.
/// Four columns are counted in one word, with four bits each.
#[cfg_attr(optimised, inline(always))]
fn count_up<S: Simd, const BELOW: bool>(simd: S, rows: &[WordSlot], counts: &mut [WordSlot]) {
    let zero = u16x16::splat(simd, 0);
    let (mut row, mut end) = (zero, rows.len());
    loop {
        let (start, mut packed) = (end.saturating_sub(15), [zero; 4]);
        for cells in rows[start..end].iter().rev() {
            row = if BELOW { row | load(simd, cells) } else { load(simd, cells) };
            for (shift, sums) in (0..).zip(&mut packed) {
                *sums += row >> shift & 0x1111;
            }
        }
        for x in 0..MAX_WIDTH {
            let Some(count) = counts.get_mut(x) else { break };
            let more = packed[x % 4] >> (x / 4 * 4) as u32 & 15;
            *count = stored(if end == rows.len() { more } else { more + load(simd, count) });
        }
        if start == 0 {
            return;
        }
        end = start;
    }
}

#[cfg_attr(optimised, inline(always))]
fn on_reals(step: &Instruction, used: usize, words: &mut [WordSlot], reals: &mut [RealSlot]) {
    let Instruction { out, a, length, .. } = *step;
    macro_rules! apply {
        ($operator:expr, $lanes:expr) => {{
            let (from, to) = reals.split_at_mut(out);
            each_pair!(step, from, to[..length].iter_mut(), |out, a, b| {
                let (a, b, mut results) = (a.0, b.0, [0.0; LANES]);
                for lane in 0..$lanes {
                    results[lane] = $operator.apply(a[lane], b[lane]);
                }
                out.0 = results
            })
        }};
    }
    match step.work {
        Work::Widen => {
            for (out, words) in reals[out..].iter_mut().zip(&words[a..][..length]) {
                for (real, word) in out.0.iter_mut().zip(words.0) {
                    *real = (word as i16).into();
                }
            }
        }
        Work::Floor => {
            for (out, reals) in words[out..].iter_mut().zip(&reals[a..][..length]) {
                for (word, real) in out.0[..used].iter_mut().zip(&reals.0) {
                    *word = real.floor() as i16 as u16;
                }
            }
        }
        Work::Reals(Operator::Add) => apply!(Operator::Add, LANES),
        Work::Reals(Operator::Subtract) => apply!(Operator::Subtract, LANES),
        Work::Reals(Operator::Distance) => apply!(Operator::Distance, LANES),
        Work::Reals(Operator::Multiply) => apply!(Operator::Multiply, LANES),
        Work::Reals(Operator::Divide) => apply!(Operator::Divide, LANES),
        Work::Reals(Operator::Min) => apply!(Operator::Min, LANES),
        Work::Reals(Operator::Max) => apply!(Operator::Max, LANES),
        Work::Reals(Operator::Less) => apply!(Operator::Less, LANES),
        Work::Reals(operator) => apply!(operator, used),
        _ => {
            let mut sums = [0.0; LANES];
            for index in 0..length {
                for (sum, real) in sums.iter_mut().zip(&reals[a + index * step.strides[0]].0) {
                    *sum += real;
                }
            }
            for (out, sum) in reals[out].0.iter_mut().zip(sums) {
                *out = finite(sum);
            }
        }
    }
}
