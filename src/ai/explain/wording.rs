//! Putting phrases together into sentences.

use crate::lang::Language;

/// As `a, b and c`.
pub(super) fn listed(phrases: &[String], language: Language) -> String {
    match phrases {
        [earlier @ .., last] if !earlier.is_empty() => {
            language.tf("{0} and {1}", &[&earlier.join(language.t(", ")), last])
        }
        _ => phrases.concat(),
    }
}

/// With a capital and a full stop.
pub(super) fn sentence(phrase: &str, language: Language) -> String {
    let text = language.tf("{0}.", &[&phrase]);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Of texts that `say` less and less as its level rises, the first that has at most `most_words`.
/// Every language says the same, as much as fits in English.
pub(super) fn within(
    most_words: usize,
    language: Language,
    say: impl Fn(usize, Language) -> String,
) -> String {
    const BRIEFEST: usize = 2;
    let fits = |&level: &usize| say(level, Language::ENGLISH).split(' ').count() <= most_words;
    say((0..BRIEFEST).find(fits).unwrap_or(BRIEFEST), language)
}

/// When a plan's move is made; `number` counts from 1.
pub(super) fn when(number: usize, language: Language) -> String {
    if number == 1 { language.t("now").into() } else { language.tf("at move {0}", &[&number]) }
}
