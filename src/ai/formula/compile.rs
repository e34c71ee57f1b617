//! Choosing for each part of a formula the cheapest form that is exact.

use super::operand::{Form, Operand};
use super::program::{MARGIN, Program, Register, Work};
use super::span::{Span, spans};
use super::table::MAX_ENTRIES;
use super::tree::{Operator, Over, Part, Tree, finite};
use crate::rules::bitboard::MAX_WIDTH;

/// Where a result is to be read.
#[derive(Clone, Copy)]
pub(super) enum Outlet {
    Words(Register),
    Reals(Register),
}

/// Adds `tree` to `program`, and returns where its `wanted` parts will be.
pub(super) fn compile(program: &mut Program, tree: &Tree, wanted: &[usize]) -> Vec<Outlet> {
    let (extent, mut parts) = (program.extent, Vec::<Operand>::new());
    let mut compiler = Compiler(program);
    for (&(part, over), span) in tree.parts.iter().zip(spans(tree, extent, extent)) {
        let form = match part {
            Part::Number(number) => Form::Known(vec![number]),
            Part::X | Part::Y => {
                Form::Known((0..extent.size_of(over)).map(|it| it as f64).collect())
            }
            Part::Width => Form::Known(vec![extent.width as f64]),
            Part::Height => Form::Known(vec![extent.height as f64]),
            Part::Counted(counted) => Form::Words(compiler.0.count(counted.number)),
            Part::Binary(operator, a, b) => compiler.binary(operator, &parts[a], &parts[b], span),
            Part::Filled(x, y) => compiler.filled(&parts[x], &parts[y]),
            Part::Top(x) => compiler.top(&parts[x]),
            Part::Sum(letter, of) => compiler.sum(letter, &parts[of], span),
            Part::Place(so_far, index, side) => {
                let (so_far, index) =
                    (compiler.words(&parts[so_far]), compiler.words(&parts[index]));
                Form::Words(compiler.0.step(Work::Place(side), so_far, index))
            }
            Part::Lookup(place, table) => {
                let (place, first) = (compiler.words(&parts[place]), compiler.0.entries.len());
                compiler.0.entries.extend(&tree.tables[table]);
                compiler.0.entries.resize(first + MAX_ENTRIES, 0);
                Form::Words(compiler.0.unary(Work::Lookup(first), place))
            }
        };
        parts.push(Operand { form, over, span });
    }
    let answer = |&index: &usize| match &parts[index] {
        &Operand { form: Form::Reals(reals), .. } => Outlet::Reals(reals),
        part if part.span.fits_a_word() => Outlet::Words(compiler.words(part)),
        part => Outlet::Reals(compiler.reals(part)),
    };
    wanted.iter().map(answer).collect()
}

struct Compiler<'a>(&'a mut Program);

impl Compiler<'_> {
    fn with_word(&mut self, work: Work, a: Register, word: u16) -> Register {
        let b = self.0.word(word);
        self.0.step(work, a, b)
    }

    fn inverted(&mut self, bits: Register) -> Register {
        self.with_word(Work::Xor, bits, self.0.full_row())
    }

    /// Rounded down, and cut off at the ends of a word.
    fn words(&mut self, of: &Operand) -> Register {
        match of.form {
            Form::Known(ref table) => {
                self.0.words(table.iter().map(|it| it.floor() as i16 as u16).collect(), of.over)
            }
            Form::Tops(dx) => Register {
                start: self.0.heights().start.wrapping_add_signed(dx as isize),
                over: of.over,
            },
            Form::Bits(bits) if of.over.x => self.0.unary(Work::Unpack, bits),
            Form::Bits(bits) => self.with_word(Work::Words(Operator::And), bits, 1),
            Form::Words(words) => words,
            Form::Reals(reals) => self.0.unary(Work::Floor, reals),
        }
    }

    fn reals(&mut self, of: &Operand) -> Register {
        match of.form {
            Form::Known(ref table) => self.0.reals(table, of.over),
            Form::Reals(reals) => reals,
            _ => {
                let words = self.words(of);
                self.0.unary(Work::Widen, words)
            }
        }
    }

    /// Set where it is not zero.
    fn bits(&mut self, of: &Operand) -> Register {
        let words = match of.form {
            Form::Bits(bits) => return bits,
            Form::Known(ref table) => {
                let is_set = |row: &[f64], x: usize| u16::from(row[x % row.len()] != 0.0) << x;
                let word =
                    |row: &[f64]| (0..self.0.extent.width).map(|x| is_set(row, x)).sum::<u16>();
                let rows = table.chunks(self.0.extent.of(of.over).0).map(word).collect();
                return self.0.words(rows, of.over.without(Over::X));
            }
            Form::Reals(reals) => {
                let truths = self.0.unary(Work::Reals(Operator::And), reals);
                self.0.unary(Work::Floor, truths)
            }
            _ => self.words(of),
        };
        let zero = self.0.word(0);
        let zeros = self.compared(Operator::Equal, words, zero);
        self.inverted(zeros)
    }

    fn binary(&mut self, operator: Operator, a: &Operand, b: &Operand, span: Span) -> Form {
        if let (Some(left), Some(right)) = (a.table(), b.table()) {
            let (extent, over) = (self.0.extent, a.over.with(b.over));
            let (columns, rows) = extent.of(over);
            let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            let cell = |(x, y)| {
                operator.apply(left[extent.index(a.over, x, y)], right[extent.index(b.over, x, y)])
            };
            return Form::Known(cells.map(cell).collect());
        }
        if operator == Operator::Multiply && b.constant() == Some(1.0) {
            return a.form.clone();
        }
        let in_words = a.span.fits_a_word() && b.span.fits_a_word() && span.fits_a_word();
        let cheap = self.in_bits(operator, a, b).map(Form::Bits);
        let cheap = cheap.or_else(|| in_words.then(|| self.in_words(operator, a, b))?);
        cheap.unwrap_or_else(|| {
            let (a, b) = (self.reals(a), self.reals(b));
            Form::Reals(self.0.step(Work::Reals(operator), a, b))
        })
    }

    fn in_bits(&mut self, operator: Operator, a: &Operand, b: &Operand) -> Option<Register> {
        use Operator::*;
        let is_bits = |it: &Operand| matches!(it.form, Form::Bits(_));
        let truths = a.span.is_truth() && b.span.is_truth() && (is_bits(a) || is_bits(b));
        let on_bits = match (operator, &a.form, &b.form) {
            (And, ..) => Work::Words(And),
            (Or, ..) => Work::Words(Or),
            (Multiply | Min, ..) if truths => Work::Words(And),
            (Max, ..) if truths => Work::Words(Or),
            (Equal, ..) if truths && b.constant() == Some(0.0) => {
                let a = self.bits(a);
                return Some(self.inverted(a));
            }
            (Subtract, ..) if truths && a.constant() == Some(1.0) => Work::Xor,
            (Equal | Distance, ..) if truths => Work::Xor,
            (Less, _, &Form::Tops(dx)) if b.over.x => return self.below_the_top(a, 0, dx),
            (Less, &Form::Tops(dx), _) if a.over.x && b.span.fits_a_word() => {
                return self.below_the_top(b, -1, dx).map(|below| self.inverted(below));
            }
            _ => return None,
        };
        let (a, b) = (self.bits(a), self.bits(b));
        let bits = self.0.step(on_bits, a, b);
        Some(if operator == Equal { self.inverted(bits) } else { bits })
    }

    /// `y + dy < top(x + dx)`.
    fn below_the_top(&mut self, y: &Operand, dy: i32, dx: i32) -> Option<Register> {
        let first = self.row_of(y, MARGIN - 1)? + dy;
        let (solid, height) =
            (self.0.unary(Work::Solid, self.0.board), self.0.extent.height as i32);
        let rows =
            Register { start: solid.start.wrapping_add_signed(first as isize), over: y.over };
        Some(self.slid(rows, dx, |index| first + index < height))
    }

    /// The first of the rows that `y` names, if they follow each other within the margins.
    fn row_of(&self, y: &Operand, margin: usize) -> Option<i32> {
        let (first, margin) = (y.offset(Over::Y, u8::MAX.into())?, margin as i32);
        let end = first + self.0.extent.size_of(y.over) as i32;
        (first >= -margin && end <= self.0.extent.rows as i32 + margin).then_some(first)
    }

    /// `rows` as seen from `dx` columns to the left. `has_wall` is asked for each of them.
    fn slid(&mut self, rows: Register, dx: i32, has_wall: impl Fn(i32) -> bool) -> Register {
        if dx == 0 {
            return rows;
        }
        let width = self.0.extent.width as i32;
        let outside = (0..width).filter(|x| !(0..width).contains(&(x + dx))).map(|x| 1 << x).sum();
        let count = self.0.extent.size_of(rows.over) as i32;
        let walls = (0..count).map(|index| if has_wall(index) { outside } else { 0 }).collect();
        let walls = self.0.words(walls, rows.over);
        self.0.step(Work::Slide(dx), rows, walls)
    }

    fn in_words(&mut self, operator: Operator, a: &Operand, b: &Operand) -> Option<Form> {
        match operator {
            Operator::Modulo => return self.modulo(a, b.constant()? as i32).map(Form::Words),
            Operator::Divide | Operator::And | Operator::Or => return None,
            _ => {}
        }
        let (a, b) = (self.words(a), self.words(b));
        Some(match operator {
            Operator::Less | Operator::Equal => Form::Bits(self.compared(operator, a, b)),
            _ => Form::Words(self.0.step(Work::Words(operator), a, b)),
        })
    }

    fn compared(&mut self, operator: Operator, a: Register, b: Register) -> Register {
        match operator {
            _ if !a.over.with(b.over).x => self.0.step(Work::Words(operator), a, b),
            Operator::Less => self.0.step(Work::LessBits, a, b),
            _ => self.0.step(Work::EqualBits, a, b),
        }
    }

    /// Lanes cannot divide, so this looks for a product and a shift that do over the whole span.
    fn modulo(&mut self, a: &Operand, divisor: i32) -> Option<Register> {
        let divisor = u32::try_from(divisor).ok().filter(|&it| it > 0)?;
        if divisor.is_power_of_two() {
            let a = self.words(a);
            return Some(self.with_word(Work::Words(Operator::And), a, divisor as u16 - 1));
        }
        let lift = ((-a.span.low).max(0.0) as u32).next_multiple_of(divisor);
        let most = (a.span.high.max(0.0) as u32 + lift).max(1);
        let ways = (1..u16::BITS).map(|shift| ((1_u32 << shift).div_ceil(divisor), shift));
        let (factor, shift) = ways
            .take_while(|way| most * way.0 <= u16::MAX.into())
            .find(|&(factor, shift)| (0..=most).all(|it| (it * factor) >> shift == it / divisor))?;
        let a = self.words(a);
        let lifted =
            if lift == 0 { a } else { self.with_word(Work::Words(Operator::Add), a, lift as u16) };
        let divisor = self.0.word(divisor as u16);
        Some(self.0.step(Work::Modulo { factor: factor as u16, shift }, lifted, divisor))
    }

    fn filled(&mut self, x: &Operand, y: &Operand) -> Form {
        let Some((dx, first)) = x.offset(Over::X, MAX_WIDTH - 1).zip(self.row_of(y, MARGIN)) else {
            let (bits, y) = (self.column_bits(x), self.words(y));
            return Form::Words(self.0.step(Work::Filled, bits, y));
        };
        let start = self.0.board.start.wrapping_add_signed(first as isize);
        let bits = self.slid(Register { start, over: y.over }, dx, |_| true);
        if x.over.x {
            Form::Bits(bits)
        } else {
            Form::Words(self.with_word(Work::Words(Operator::And), bits, 1))
        }
    }

    fn column_bits(&mut self, x: &Operand) -> Register {
        let Some(table) = x.table() else {
            let x = self.words(x);
            return self.0.unary(Work::ColumnBit, x);
        };
        let columns = 0.0..self.0.extent.width as f64;
        let bit = |x: &f64| if columns.contains(x) { 1 << *x as u32 } else { 0 };
        self.0.words(table.iter().map(bit).collect(), x.over)
    }

    fn top(&mut self, x: &Operand) -> Form {
        x.offset(Over::X, MAX_WIDTH - 1).map_or_else(
            || {
                let (heights, x) = (self.0.heights().start, self.words(x));
                Form::Words(self.0.unary(Work::Top { heights }, x))
            },
            Form::Tops,
        )
    }

    fn sum(&mut self, letter: Over, of: &Operand, span: Span) -> Form {
        let extent = self.0.extent;
        match of.form {
            Form::Known(ref table) => {
                let sum = |kept: usize| {
                    let at = |index| if letter.x { (index, kept) } else { (kept, index) };
                    let cells = (0..extent.size_of(letter)).map(at);
                    finite(cells.fold(0.0, |sum, (x, y)| sum + table[extent.index(of.over, x, y)]))
                };
                Form::Known((0..extent.size_of(of.over.without(letter))).map(sum).collect())
            }
            Form::Bits(bits) if letter.x => Form::Words(self.0.unary(Work::CountAlong, bits)),
            Form::Bits(bits) if of.over.x && of.over.y => {
                Form::Words(self.0.unary(Work::CountUp, bits))
            }
            _ if span.fits_a_word() && of.span.fits_a_word() => {
                let words = self.words(of);
                Form::Words(self.0.unary(Work::SumWords(letter), words))
            }
            _ => {
                let reals = self.reals(of);
                Form::Reals(self.0.unary(Work::SumReals(letter), reals))
            }
        }
    }
}
