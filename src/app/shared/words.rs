//! The user's language. It is kept for each thread, so that tests in several can run side by side.

use std::cell::Cell;
use std::fmt::Display;

use crate::host::storage::Settings;
use crate::lang::Language;

thread_local! {
    static SPOKEN: Cell<Language> = const { Cell::new(Language::ENGLISH) };
}

pub(crate) fn language() -> Language {
    SPOKEN.get()
}

pub(super) fn speak(language: Language) {
    SPOKEN.set(language);
}

pub(crate) fn follow_language(settings: &Settings) {
    speak(settings.language.as_deref().map_or(Language::ENGLISH, Language::of));
}

pub(crate) fn t(english: &str) -> &str {
    language().t(english)
}

pub(crate) fn tf(english: &str, values: &[&dyn Display]) -> String {
    language().tf(english, values)
}
