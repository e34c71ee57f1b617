//! The grammar, which is that of Python's expressions.

use std::ops::Range;

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{alt, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::ParserError;
use winnow::stream::Location;
use winnow::token::{one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::fault::{FormulaFault, MAX_LENGTH, MAX_NESTING, Problem};
use super::tree::Operator::{self, Add, And, Divide, Equal, Less, Modulo, Multiply, Or, Subtract};
use crate::user_text::plain;

pub(super) const KEYWORDS: [&str; 3] = ["and", "or", "not"];

/// Longer ones first.
const FOREIGN: [(&str, &str); 14] = [
    ("**", "a * a"),
    ("^", "a * a"),
    ("//", "(a - a % b) / b"),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("=<", "<="),
    ("=>", ">="),
    ("=", "=="),
    ("!", "not"),
    ("?", "(test) * a + (not test) * b"),
    ("if ", "(test) * a + (not test) * b"),
    ("[", "("),
];

/// An operator, or a comparison that has no operator of its own.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sign {
    Of(Operator),
    AtMost,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Debug)]
pub(super) enum Syntax {
    Number(f64),
    Name(String, Range<usize>),
    Call(String, Range<usize>, Vec<Syntax>),
    /// Signs that bind alike, from left to right. `-a` is `0 - a`, and `not a` is `a == 0`.
    Chain(Box<Syntax>, Vec<(Sign, Syntax)>),
}

type Text<'a> = LocatingSlice<&'a str>;

/// Holds `None` if one alternative did not match, so that the parser tries the next.
struct Stop(Option<FormulaFault>);

impl<'a> ParserError<Text<'a>> for Stop {
    type Inner = Self;

    fn from_input(_: &Text<'a>) -> Self {
        Self(None)
    }

    fn is_backtrack(&self) -> bool {
        self.0.is_none()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

type Parsed<T> = Result<T, Stop>;

fn stop<T>(problem: Problem, at: Range<usize>) -> Parsed<T> {
    Err(Stop(Some(problem.at(at))))
}

/// One ASCII byte for each character, so that an offset counts characters.
fn in_ascii(letter: char) -> char {
    match letter {
        '×' | '·' => '*',
        '÷' => '/',
        '–' => '-',
        '≤' => '\u{1}',
        '≥' => '\u{2}',
        '≠' => '\u{3}',
        '\u{1}'..='\u{3}' => '\0',
        _ => match plain(letter.encode_utf8(&mut [0; 4])).as_bytes() {
            [] => ' ',
            &[byte] => byte.to_ascii_lowercase().into(),
            _ => '\0',
        },
    }
}

pub(super) fn parse(typed: &str) -> Result<Syntax, FormulaFault> {
    if typed.chars().nth(MAX_LENGTH).is_some() {
        return Err(Problem::TooLong.at(MAX_LENGTH..MAX_LENGTH + 1));
    }
    let ascii: String = typed.chars().map(in_ascii).collect();
    if ascii.trim().is_empty() {
        return Err(Problem::Empty.at(0..0));
    }
    let mut text = Text::new(&ascii);
    let whole = disjunction(&mut text, 0).and_then(|syntax| match text.trim_start() {
        "" => Ok(syntax),
        rest if rest.starts_with(')') => unexpected(&mut text, Problem::Unopened),
        _ => after_a_value(&mut text),
    });
    whole.map_err(|Stop(fault)| {
        let mut fault = fault.unwrap_or(Problem::ValueMissing.at(0..0));
        if let (Problem::Stray(letter), Some(at)) = (&mut fault.problem, &fault.at) {
            *letter = typed.chars().nth(at.start).unwrap_or(*letter);
        }
        fault
    })
}

/// Stops at what comes next: with `default`, unless there is something better to say of it.
fn unexpected<T>(text: &mut Text, default: Problem) -> Parsed<T> {
    multispace0(text)?;
    let at = text.current_token_start();
    if let Some(&(typed, ours)) = FOREIGN.iter().find(|it| text.starts_with(it.0)) {
        let typed = typed.trim_end();
        return stop(Problem::Foreign { typed, ours }, at..at + typed.len());
    }
    let is_ours =
        |it: char| it.is_ascii_alphanumeric() || "_()+-*/%<>,\u{1}\u{2}\u{3}".contains(it);
    match text.chars().next() {
        Some(letter) if !is_ours(letter) => stop(Problem::Stray(letter), at..at + 1),
        next => stop(default, at..at + usize::from(next.is_some())),
    }
}

fn after_a_value<T>(text: &mut Text) -> Parsed<T> {
    let is_comma = text.trim_start().starts_with(',');
    unexpected(text, if is_comma { Problem::StrayComma } else { Problem::OperatorMissing })
}

fn word<'a>(text: &mut Text<'a>) -> Parsed<&'a str> {
    (one_of(('a'..='z', '_')), take_while(0.., ('a'..='z', '0'..='9', '_'))).take().parse_next(text)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<Text<'a>, &'a str, Stop> {
    word.verify(move |word: &str| word == wanted)
}

/// A sign of one character that is not the start of a foreign one, such as `**`.
fn single<'a>(sign: char) -> impl Parser<Text<'a>, char, Stop> {
    terminated(sign, winnow::combinator::not(sign))
}

fn chain<'a>(
    text: &mut Text<'a>,
    sign: impl Parser<Text<'a>, Sign, Stop>,
    operand: impl Fn(&mut Text<'a>) -> Parsed<Syntax>,
) -> Parsed<Syntax> {
    let first = operand(text)?;
    let rest: Vec<_> = repeat(0.., (preceded(multispace0, sign), operand)).parse_next(text)?;
    Ok(if rest.is_empty() { first } else { Syntax::Chain(first.into(), rest) })
}

fn deeper(depth: usize, at: Range<usize>) -> Parsed<usize> {
    if depth < MAX_NESTING { Ok(depth + 1) } else { stop(Problem::TooDeep, at) }
}

fn disjunction(text: &mut Text, depth: usize) -> Parsed<Syntax> {
    chain(text, keyword("or").value(Sign::Of(Or)), |text| {
        chain(text, keyword("and").value(Sign::Of(And)), |text| negation(text, depth))
    })
}

fn negation(text: &mut Text, depth: usize) -> Parsed<Syntax> {
    if let Some(at) = opt(preceded(multispace0, keyword("not").span())).parse_next(text)? {
        let inner = negation(text, deeper(depth, at)?)?;
        return Ok(Syntax::Chain(inner.into(), vec![(Sign::Of(Equal), Syntax::Number(0.0))]));
    }
    let comparison = alt((
        alt(("<=", "\u{1}")).value(Sign::AtMost),
        alt((">=", "\u{2}")).value(Sign::AtLeast),
        alt(("!=", "\u{3}")).value(Sign::Unequal),
        "==".value(Sign::Of(Equal)),
        '<'.value(Sign::Of(Less)),
        '>'.value(Sign::Greater),
    ));
    chain(text, comparison, |text| arithmetic(text, depth))
}

fn arithmetic(text: &mut Text, depth: usize) -> Parsed<Syntax> {
    chain(text, alt(('+'.value(Add), '-'.value(Subtract))).map(Sign::Of), |text| {
        let sign = alt((single('*').value(Multiply), single('/').value(Divide), '%'.value(Modulo)));
        chain(text, sign.map(Sign::Of), |text| factor(text, depth))
    })
}

fn factor(text: &mut Text, depth: usize) -> Parsed<Syntax> {
    multispace0(text)?;
    if let Some((sign, at)) = opt(one_of(['+', '-']).with_span()).parse_next(text)? {
        let signed = factor(text, deeper(depth, at)?)?;
        let negated =
            |it| Syntax::Chain(Syntax::Number(0.0).into(), vec![(Sign::Of(Subtract), it)]);
        return Ok(if sign == '-' { negated(signed) } else { signed });
    }
    if let Some(open) = opt('('.span()).parse_next(text)? {
        let inner = disjunction(text, deeper(depth, open.clone())?)?;
        return close(text, open).map(|()| inner);
    }
    if let Some((number, at)) = opt(number.with_span()).parse_next(text)? {
        let is_finite = number.is_finite();
        return if is_finite { Ok(Syntax::Number(number)) } else { stop(Problem::HugeNumber, at) };
    }
    match opt(word.with_span()).parse_next(text)? {
        Some(("not", at)) => stop(Problem::BareNot, at),
        Some((name, at)) if KEYWORDS.contains(&name) => stop(Problem::ValueMissing, at),
        Some((name, at)) => name_or_call(text, name.into(), at, depth),
        None => unexpected(text, Problem::ValueMissing),
    }
}

fn number(text: &mut Text) -> Parsed<f64> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    (digits, opt(('e', opt(one_of(['+', '-'])), digit1))).take().parse_to().parse_next(text)
}

fn name_or_call(text: &mut Text, name: String, at: Range<usize>, depth: usize) -> Parsed<Syntax> {
    let Some(open) = opt(preceded(multispace0, '('.span())).parse_next(text)? else {
        return Ok(Syntax::Name(name, at));
    };
    let depth = deeper(depth, open.clone())?;
    let argument = |text: &mut Text| disjunction(text, depth);
    let none = peek((multispace0, ')')).map(|_| Vec::new());
    let arguments = alt((none, separated(1.., argument, (multispace0, ',')))).parse_next(text)?;
    close(text, open).map(|()| Syntax::Call(name, at, arguments))
}

fn close(text: &mut Text, open: Range<usize>) -> Parsed<()> {
    match opt((multispace0, ')')).parse_next(text)? {
        Some(_) => Ok(()),
        None if text.trim_start().is_empty() => stop(Problem::Unclosed, open),
        None => after_a_value(text),
    }
}
