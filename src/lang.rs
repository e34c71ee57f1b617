//! Translation. The English text is the key, and `assets/lang/<tag>.toml` maps it to another language.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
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
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub tag: &'static str,
}

impl Language {
    pub const ENGLISH: Self = Self { tag: "en" };

    /// English if there is no translation for `locale`.
    pub fn of(locale: &str) -> Self {
        find(locale).map_or(Self::ENGLISH, |found| Self { tag: found.tag })
    }

    pub fn t(self, english: &str) -> &str {
        let translation = all().iter().find(|translation| translation.tag == self.tag);
        translation.and_then(|found| found.text.get(english)).map_or(english, String::as_str)
    }

    /// Translates, then puts the values in place of `{0}`, `{1}` and so on. The translation is a
    /// Fluent pattern, which may choose a plural form by `$n0`, `$n1` and so on.
    pub fn tf(self, english: &str, values: &[&dyn Display]) -> String {
        let (mut source, mut arguments) =
            (format!("text = {}", self.t(english)), FluentArgs::new());
        let values = Vec::from_iter(values.iter().map(ToString::to_string));
        for (index, value) in values.iter().enumerate() {
            source = source.replace(&format!("{{{index}}}"), &format!("{{$text{index}}}"));
            arguments.set(format!("text{index}"), value);
            arguments.set(format!("n{index}"), FluentValue::try_number(value));
        }
        let mut bundle = FluentBundle::new(Vec::from_iter(self.tag.parse()));
        bundle.set_use_isolating(false);
        FluentResource::try_new(source)
            .into_iter()
            .for_each(|it| bundle.add_resource_overriding(it));
        match bundle.get_message("text").and_then(|message| message.value()) {
            Some(pattern) => bundle.format_pattern(pattern, Some(&arguments), &mut vec![]).into(),
            None => english.into(),
        }
    }
}

/// A text whose language is chosen only when it is shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(Language::ENGLISH))]
pub(crate) enum Message {
    /// A number or a user's own text, the same in every language.
    Plain(String),
    Worded(&'static str, Vec<Self>),
}

impl Message {
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Worded(english, values) => {
                let values = Vec::from_iter(values.iter().map(|value| value.in_words(language)));
                language.tf(english, &Vec::from_iter(values.iter().map(|it| it as &dyn Display)))
            }
        }
    }
}

/// What can stand in a message.
pub(crate) trait Wording: Display {
    fn message(&self) -> Message {
        Message::Plain(self.to_string())
    }
}

impl Wording for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

impl<T: Wording + ?Sized> Wording for &T {
    fn message(&self) -> Message {
        T::message(self)
    }
}

impl Wording for str {}
impl Wording for String {}
impl Wording for std::borrow::Cow<'_, str> {}
impl Wording for u8 {}
impl Wording for u32 {}
impl Wording for usize {}

/// As [`Language::tf`], for later.
pub(crate) fn message(english: &'static str, values: &[&dyn Wording]) -> Message {
    Message::Worded(english, values.iter().map(|value| value.message()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_agrees_with_its_count() {
        let pieces = |language: Language, count: &str| language.tf("{0} pieces", &[&count]);
        assert_eq!(
            ["0", "1", "21", "1,000", "1.0"].map(|count| pieces(Language::ENGLISH, count)),
            ["0 pieces", "1 piece", "21 pieces", "1,000 pieces", "1.0 pieces"]
        );
        let chinese = Language::of("zh");
        assert_eq!(pieces(chinese, "1"), chinese.t("{0} pieces").replace("{0}", "1"));
    }

    #[test]
    fn every_text_takes_its_values_as_they_are() {
        let values = ["007", "{0} {$n1}", " a\nb ", "1e3", "中"];
        let fill = |text: &str| {
            let marked = (0..5).fold(text.to_owned(), |text, slot| {
                text.replace(&format!("{{{slot}}}"), &format!("\0{slot}"))
            });
            (0..5).fold(marked, |text, slot| text.replace(&format!("\0{slot}"), values[slot]))
        };
        let arguments = values.each_ref().map(|value| value as &dyn Display);
        let texts = all().iter().flat_map(|translation| &translation.text);
        for english in texts.map(|(english, _)| english).filter(|text| text.contains("{0}")) {
            assert_eq!(Language::ENGLISH.tf(english, &arguments), fill(english));
            let chinese = Language::of("zh");
            assert_eq!(chinese.tf(english, &arguments), fill(chinese.t(english)));
        }
    }

    /// Or else the source's text has changed, and its singular is lost.
    #[test]
    fn each_text_with_an_english_singular_is_in_use() {
        let [english, chinese] = ["en", "zh"].map(|tag| &find(tag).unwrap().text);
        english.keys().for_each(|text| assert!(chinese.contains_key(text), "{text}"));
    }
}
