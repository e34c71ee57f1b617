//! The shortest link that opens a position again.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::reading::Link;
use crate::ai::{Weights, presets, weights_file};
use crate::position::Position;
use crate::position::keys::{placement_text, word_for};
use crate::rules::{Move, Rules, Spin};

/// What a chat or a mail would not take for the end of an address is left as it is.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'@').remove(b'/').remove(b'+').remove(b'-').remove(b'_').remove(b',');

fn part(key: &str, value: &str) -> String {
    format!("{key}={}", utf8_percent_encode(value, ESCAPED))
}

fn move_text(Move { hold, placement, spin }: Move) -> String {
    let spin = if spin == Spin::None { String::new() } else { format!(",{}", word_for(spin)) };
    format!("{}{spin}{}", placement_text(placement), if hold { ",hold" } else { "" })
}

pub(crate) fn fragment_of(
    (rules, position): (Rules, &Position),
    weights: &Weights,
    searches_once: bool,
    selected: Option<Move>,
) -> String {
    let Position { board, queue, hold, .. } = position.clone();
    let fits_a_fumen = *position == Position { hold, ..Position::new(board, queue) };
    let board = match position.to_fumen() {
        Some(fumen) if fits_a_fumen => part("fumen", &fumen),
        _ => part("board", &position.to_text()),
    };
    let gives_the_rules = |start: &String| {
        let setup = Link::read(start).and_then(|link| link.setup(0));
        setup.is_ok_and(|setup| setup.is_some_and(|setup| setup.rules == rules))
    };
    let named = format!("{board}&{}", part("rules", &rules.set.name));
    let in_full = serde_json::to_string(&rules).expect("rules have only string keys");
    let in_full = format!("{board}&{}", part("rules", &in_full));
    let start = [board, named].into_iter().find(gives_the_rules).unwrap_or(in_full);
    let multi = (searches_once && weights.depth > 1).then(|| "multi=0".into());
    let weights = match presets::named(&weights.name) {
        Some(preset) if preset == *weights => part("weights", &weights.name),
        _ => part("custom", &weights_file::to_toml(weights)),
    };
    let selected = selected.map(|played| part("move", &move_text(played)));
    let parts = [Some(start), Some(weights), multi, selected];
    Vec::from_iter(parts.into_iter().flatten()).join("&")
}
