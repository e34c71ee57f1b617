//! TOML that people edit, read entry by entry so that every error has its line and a remedy.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

pub(crate) use super::mending::mend;
use super::mending::{has_doubtful_comma, spelled_number};
use super::{Located, nearest, quote};

pub(crate) type TomlError = Located<TomlFault>;

/// What a user typed is quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TomlFault {
    #[error("{cause} in {line}; {remedy}")]
    Syntax { cause: String, line: String, remedy: &'static str },
    #[error("format {0} is newer than this program, which reads up to {1}; update stacklens")]
    NewerFormat(u64, u64),
    #[error("{key} is not a key here; the nearest is `{nearest}`")]
    UnknownKey { key: String, nearest: String },
    #[error("`{key}` must be {wanted}, not {found}")]
    WrongValue { key: String, wanted: String, found: String },
    #[error("an action takes {0} names at most")]
    TooManyNames(usize),
}

pub(crate) struct Document<'a> {
    source: &'a str,
    text: &'a str,
    /// Before it was mended.
    typed: &'a str,
    table: DeTable<'a>,
}

/// A key and its value.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub key: &'a str,
    value: &'a DeValue<'a>,
    /// Of the key, and of the value.
    offset: usize,
    value_offset: usize,
    document: &'a Document<'a>,
}

/// What to do about a line that is not TOML.
fn remedy(text: &str, line: &str) -> &'static str {
    let value = line.split('#').next().unwrap_or_default().rsplit(['=', ':']).next();
    if text.trim_start().starts_with('{') {
        "this is JSON, but the file must be TOML: write `[section]` and `key = -1.5`, each on a \
         line of its own, with no braces or commas"
    } else if value.is_some_and(has_doubtful_comma) {
        "the comma may mark decimals or thousands; write a decimal point, or leave the comma out"
    } else if line.contains('(') && !line.contains(['"', '\'']) {
        "put a formula in quotes, as in `odd_columns = \"columns(top(x) % 2)\"`"
    } else {
        "write each key once, as `key = -1.5` or `key = \"text\"`"
    }
}

fn line_number(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

/// Where a character of a string stands, in text that starts with the string's opening quotes.
fn offset_in_string(written: &str, index: usize) -> usize {
    let (has_escapes, is_long) =
        (written.starts_with('"'), written.starts_with("\"\"\"") || written.starts_with("'''"));
    let mut rest = written.get(if is_long { 3 } else { 1 }..).unwrap_or_default();
    rest = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest);
    let mut passed = 0;
    loop {
        let escaped = if has_escapes { rest.strip_prefix('\\') } else { None };
        if let Some(gap) = escaped.filter(|it| it.starts_with(char::is_whitespace)) {
            rest = gap.trim_start();
            continue;
        }
        if passed == index || rest.is_empty() {
            return written.len() - rest.len();
        }
        let length = match escaped.and_then(|it| it.chars().next()) {
            Some('U') => 10,
            Some('u') => 6,
            Some('x') => 4,
            Some(_) => 2,
            None => rest.chars().next().map_or(1, char::len_utf8),
        };
        (rest, passed) = (rest.get(length..).unwrap_or_default(), passed + 1);
    }
}

impl<'a> Document<'a> {
    /// Refuses a `format` above `newest` before it looks at anything else.
    pub fn parse(text: &'a str, source: &'a str, newest: u64) -> Result<Self, TomlError> {
        let table = DeTable::parse(text).map_err(|error| {
            let number = line_number(text, error.span().map_or(0, |span| span.start));
            let line = text.lines().nth(number as usize - 1).unwrap_or_default().trim();
            let (cause, remedy) = (error.message().trim().into(), remedy(text, line));
            let fault = TomlFault::Syntax { cause, line: quote(line), remedy };
            Located { line: Some(number), ..Located::new(source, fault) }
        })?;
        let document = Self { source, text, typed: text, table: table.into_inner() };
        if let Some(entry) = document.entries().find(|entry| entry.key == "format") {
            let format = entry.integer(1..=u64::from(u32::MAX))?;
            if format > newest {
                return Err(entry.error(TomlFault::NewerFormat(format, newest)));
            }
        }
        Ok(document)
    }

    /// Columns then count the characters of `typed`, of which the text is the mended form.
    pub fn typed_as(self, typed: &'a str) -> Self {
        Self { typed, ..self }
    }

    fn error_at<F>(&self, offset: usize, fault: F) -> Located<F> {
        let number = line_number(self.text, offset);
        let (before, after) = self.text.split_at(offset);
        let rest = after.lines().next().unwrap_or_default().trim_end();
        let typed = self.typed.trim_start_matches('\u{feff}').lines().nth(number as usize - 1);
        let start = typed.and_then(|line| line.trim_end().strip_suffix(rest));
        let start = start.filter(|_| !rest.is_empty()).or(before.rsplit('\n').next());
        let column = 1 + start.unwrap_or_default().chars().count() as u32;
        Located { line: Some(number), column: Some(column), ..Located::new(self.source, fault) }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries_of(&self.table)
    }

    fn entries_of<'b>(&'b self, table: &'b DeTable<'b>) -> impl Iterator<Item = Entry<'b>> {
        table.iter().map(|(key, value)| Entry {
            key: key.get_ref(),
            value: value.get_ref(),
            offset: key.span().start,
            value_offset: value.span().start,
            document: self,
        })
    }
}

impl<'a> Entry<'a> {
    pub fn error<F>(&self, fault: F) -> Located<F> {
        let Document { source, text, .. } = self.document;
        Located { line: Some(line_number(text, self.offset)), ..Located::new(source, fault) }
    }

    pub fn error_at_key<F>(&self, fault: F) -> Located<F> {
        self.document.error_at(self.offset, fault)
    }

    /// An error at the character of its text with this index.
    pub fn error_at<F>(&self, index: usize, fault: F) -> Located<F> {
        let written = &self.document.text[self.value_offset..];
        self.document.error_at(self.value_offset + offset_in_string(written, index), fault)
    }

    /// The error for a key that is none of `known`.
    pub fn unknown<'b>(&self, known: impl IntoIterator<Item = &'b str>) -> TomlError {
        let (key, nearest) = (quote(self.key), nearest(self.key, known).into());
        self.error(TomlFault::UnknownKey { key, nearest })
    }

    fn must_be(&self, wanted: impl Display) -> TomlError {
        let found = match self.value {
            DeValue::String(text) => quote(text),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            other => format!("this {}", other.type_str()),
        };
        self.error(TomlFault::WrongValue {
            key: self.key.into(),
            wanted: wanted.to_string(),
            found,
        })
    }

    fn as_number(&self) -> Option<f64> {
        match self.value {
            DeValue::Integer(number) if number.radix() != 10 => {
                u32::from_str_radix(number.as_str(), number.radix()).ok().map(f64::from)
            }
            DeValue::Integer(number) => number.as_str().parse().ok(),
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::String(text) => spelled_number(text),
            _ => None,
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, TomlError> {
        self.as_number().filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Result<T, TomlError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let whole = self.as_number().filter(|number| number.fract() == 0.0);
        let integer = whole.and_then(|number| T::try_from(number as i64).ok());
        integer.filter(|integer| range.contains(integer)).ok_or_else(|| {
            self.must_be(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn flag(&self) -> Result<bool, TomlError> {
        let spelled = || self.value.as_str()?.trim().to_lowercase().parse().ok();
        self.value.as_bool().or_else(spelled).ok_or_else(|| self.must_be("true or false"))
    }

    pub fn text(&self) -> Result<&'a str, TomlError> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A list of texts; one text alone is a list of one.
    pub fn texts(&self) -> Result<Vec<&'a str>, TomlError> {
        let texts = match self.value {
            DeValue::Array(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
            single => single.as_str().map(|text| vec![text]),
        };
        texts.ok_or_else(|| self.must_be("a list of names in quotes"))
    }

    /// `None` if it is no list.
    pub fn items(&self) -> Option<Vec<Self>> {
        let items = self.value.as_array()?.iter();
        Some(items.map(|item| Self { value: item.get_ref(), ..*self }).collect())
    }

    pub fn entries(&self) -> Result<impl Iterator<Item = Entry<'a>> + use<'a>, TomlError> {
        let table = self.value.as_table();
        let table = table.ok_or_else(|| self.must_be(format_args!("a [{}] section", self.key)))?;
        Ok(self.document.entries_of(table))
    }
}
