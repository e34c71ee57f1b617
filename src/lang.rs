//! Translation. The English text is the key, and `assets/lang/<tag>.toml` maps it to another language.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::Deserialize;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

#[derive(Deserialize)]
pub(crate) struct Language {
    #[serde(skip)]
    pub tag: &'static str,
    /// In the language itself.
    pub name: String,
    pub text: HashMap<String, String>,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let parse = |&(tag, text): &(&'static str, &str)| Language {
        tag,
        ..toml::from_str(text).expect("a built-in language is valid")
    };
    FILES.iter().map(parse).collect()
});

thread_local! {
    /// Per thread, so that tests in different languages can run side by side.
    static CURRENT: Cell<Option<&'static Language>> = const { Cell::new(None) };
}

pub(crate) fn all() -> &'static [Language] {
    &LANGUAGES
}

/// The language for a locale such as `zh_CN.UTF-8`: an exact match, else one of the same family.
pub(crate) fn find(locale: &str) -> Option<&'static Language> {
    let tag = locale.split('.').next()?.replace('_', "-").to_lowercase();
    let family = tag.split('-').next();
    let exact = all().iter().find(|language| language.tag.eq_ignore_ascii_case(&tag));
    exact.or_else(|| all().iter().find(|language| language.tag.split('-').next() == family))
}

/// Sets this thread's language; `None` is English.
pub(crate) fn speak(language: Option<&'static Language>) {
    CURRENT.set(language);
}

pub(crate) fn t(english: &str) -> &str {
    CURRENT.get().and_then(|language| language.text.get(english)).map_or(english, String::as_str)
}

/// Translates, then puts the values in place of `{0}`, `{1}` and so on.
pub(crate) fn tf(english: &str, values: &[&dyn Display]) -> String {
    let mut parts = t(english).split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(index, rest)| {
            Some(format!("{}{rest}", values.get(index.parse::<usize>().ok()?)?))
        });
        text += &filled.unwrap_or_else(|| format!("{{{part}"));
    }
    text
}
