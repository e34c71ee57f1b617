//! Translation. The English text is the key, and `assets/lang/<tag>.toml` maps it to another language.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;

#[derive(Deserialize)]
pub(crate) struct Translation {
    #[serde(skip)]
    pub tag: &'static str,
    /// In the language itself.
    pub name: String,
    pub text: HashMap<String, String>,
}

static TRANSLATIONS: LazyLock<Vec<Translation>> = LazyLock::new(|| {
    let parse = |(tag, text)| Translation {
        tag,
        ..toml::from_str(text).expect("a built-in language is valid")
    };
    assets::toml_files(&assets::LANGUAGES).map(parse).collect()
});

pub(crate) fn all() -> &'static [Translation] {
    &TRANSLATIONS
}

/// The translation for a locale such as `zh_CN.UTF-8`: an exact match, else one of the same family.
pub(crate) fn find(locale: &str) -> Option<&'static Translation> {
    let tag = locale.split('.').next()?.replace('_', "-").to_lowercase();
    let family = tag.split('-').next();
    let exact = all().iter().find(|language| language.tag.eq_ignore_ascii_case(&tag));
    exact.or_else(|| all().iter().find(|language| language.tag.split('-').next() == family))
}

/// The language to write in. Whoever shows the text chooses it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Language(Option<&'static Translation>);

impl Language {
    pub const ENGLISH: Self = Self(None);

    /// English if there is no translation for `locale`.
    pub fn of(locale: &str) -> Self {
        Self(find(locale))
    }

    pub fn t(self, english: &str) -> &str {
        self.0.and_then(|language| language.text.get(english)).map_or(english, String::as_str)
    }

    /// Translates, then puts the values in place of `{0}`, `{1}` and so on.
    pub fn tf(self, english: &str, values: &[&dyn Display]) -> String {
        let mut parts = self.t(english).split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let filled = part.split_once('}').and_then(|(index, rest)| {
                Some(format!("{}{rest}", values.get(index.parse::<usize>().ok()?)?))
            });
            text += &filled.unwrap_or_else(|| format!("{{{part}"));
        }
        text
    }
}
