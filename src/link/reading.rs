//! A link is anyone's text, so it goes through the same readers as files do, and never names a file.

use percent_encoding::percent_decode_str;

use crate::ai::{Weights, presets, weights_file};
use crate::game::{FitError, LEVELS, Mode, Setup, SetupError};
use crate::lang::{Message, Wording, message};
use crate::position::keys::{number, read_placement, word_for};
use crate::position::{self, Page, PositionError};
use crate::rules::{Move, RuleSet, Rules, Spin};
use crate::user_text::{MAX_BYTES, TooLarge, check_size, nearest, quote};

const KEYS: [&str; 11] = [
    "fumen", "board", "weights", "custom", "multi", "move", "rules", "level", "mode", "seed", "ai",
];

fn source() -> Message {
    message("the link", &[])
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum LinkError {
    TooLarge(#[from] TooLarge),
    Twice(String),
    Value { key: String, wanted: Message, found: String },
    Position(#[from] PositionError),
    Weights(#[from] weights_file::WeightsError),
    Rules(String),
    Setup(#[from] SetupError),
    Fit(#[from] FitError),
    PositionInMatch,
}

impl Wording for LinkError {
    fn message(&self) -> Message {
        match self {
            Self::TooLarge(fault) => fault.message(),
            Self::Twice(key) => message("the link has `{0}` twice", &[key]),
            Self::Value { key, wanted, found } => {
                message("the link: `{0}` is {1}, not {2}", &[key, wanted, &quote(found)])
            }
            Self::Position(fault) => fault.message(),
            Self::Weights(fault) => fault.to_string().message(),
            Self::Rules(fault) => message("the link's rules: {0}", &[fault]),
            Self::Setup(fault) => message("the link: {0}", &[fault]),
            Self::Fit(fault) => message("the link: {0}", &[fault]),
            Self::PositionInMatch => message("the link: a match starts from empty boards", &[]),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// Empty if it has no position.
    pub pages: Vec<Page>,
    pub weights: Option<Weights>,
    /// Whether the weights are those of an AI that searches once, whose move stays first.
    pub searches_once: bool,
    /// It may be no move of the position.
    pub selected: Option<Move>,
    pub seed: Option<u64>,
    pub is_ai_on: bool,
    pub warnings: Vec<Message>,
    set: Option<RuleSet>,
    /// With a size, previews, hold and pieces of their own.
    rules: Option<Rules>,
    level: Option<u8>,
    mode: Option<Mode>,
}

impl Link {
    /// The fragment of `text`, if that is an address which has a position as we write one.
    pub fn fragment_in(text: &str) -> Option<&str> {
        let (address, fragment) = text.trim().split_once('#')?;
        let has_position = |part: &str| {
            part.split_once('=')
                .is_some_and(|(key, _)| KEYS[..2].contains(&&*key.to_ascii_lowercase()))
        };
        let is_address = address.starts_with("http") && !text.trim().contains(char::is_whitespace);
        (fragment.split('&').any(has_position) && is_address).then_some(fragment)
    }

    pub fn read(fragment: &str) -> Result<Self, LinkError> {
        check_size(fragment.len(), MAX_BYTES, source())?;
        let (mut link, mut seen) = (Self::default(), Vec::new());
        for (key, value) in fragment.split('&').filter_map(|part| part.split_once('=')) {
            let key = key.to_ascii_lowercase();
            if !KEYS.contains(&&*key) {
                let (odd, nearest) = (quote(&key), nearest(&key, KEYS.to_vec()));
                link.warnings =
                    vec![message("the link: ignored {0}; the nearest is `{1}`", &[&odd, &nearest])];
            } else if seen.contains(&key) {
                return Err(LinkError::Twice(key));
            } else {
                link.take(&key, &percent_decode_str(value).decode_utf8_lossy())?;
                seen.push(key);
            }
        }
        Ok(link)
    }

    fn take(&mut self, key: &str, value: &str) -> Result<(), LinkError> {
        let refuse =
            |wanted: Message| LinkError::Value { key: key.into(), wanted, found: value.into() };
        let one_of = |names: Vec<String>| refuse(message("one of {0}", &[&names.join(", ")]));
        let word = value.trim().to_ascii_lowercase();
        match key {
            "fumen" | "board" => self.pages = position::parse(value, source())?,
            "weights" => {
                let names = || presets::all().iter().map(|it| it.name.clone()).collect();
                self.weights = Some(presets::named(&word).ok_or_else(|| one_of(names()))?);
            }
            "custom" => self.weights = Some(weights_file::parse(value, "the link's weights")?),
            "move" => {
                self.selected = Some(
                    read_move(&word)
                        .ok_or_else(|| refuse(message("like {0}", &[&"T,north,4,0"])))?,
                );
            }
            "rules" if word.starts_with('{') => {
                let rules = serde_json::from_str(value);
                self.rules = Some(rules.map_err(|error| LinkError::Rules(error.to_string()))?);
            }
            "rules" => {
                let names = || RuleSet::all().iter().map(|set| set.name.clone()).collect();
                self.set = Some(RuleSet::named(&word).ok_or_else(|| one_of(names()))?);
            }
            "mode" => {
                let mode = Mode::ALL.into_iter().find(|mode| mode.name() == word);
                self.mode = Some(mode.ok_or_else(|| one_of(Mode::ALL.map(Mode::name).into()))?);
            }
            "level" => {
                self.level = Some(number(key, &word, LEVELS).map_err(|_| {
                    refuse(message("from {0} to {1}", &[LEVELS.start(), LEVELS.end()]))
                })?)
            }
            "seed" => {
                self.seed = Some(
                    word.parse()
                        .map_err(|_| refuse(message("from {0} to {1}", &[&"0", &"2^64 - 1"])))?,
                )
            }
            "multi" if word == "0" => self.searches_once = true,
            "multi" => return Err(refuse("0".message())),
            _ => {
                self.is_ai_on =
                    number(key, &word, 0..=1).map_err(|_| refuse(message("0 or 1", &[])))? == 1
            }
        }
        Ok(())
    }

    /// The game that it opens; `None` if it only sets the seed, or nothing at all.
    pub fn setup(&self, default_seed: u64) -> Result<Option<Setup>, LinkError> {
        let position = self.pages.first().map(|page| &page.position);
        let asks = [position.is_some(), self.weights.is_some(), self.mode.is_some(), self.is_ai_on];
        if !asks.contains(&true) && self.set.is_none() && self.rules.is_none() {
            return Ok(None);
        }
        let rules = self.set.map_or_else(Rules::modern, Rules::of);
        let rules = self.rules.unwrap_or(position.map_or(rules, |position| position.sized(rules)));
        let mode = self.mode.unwrap_or(Mode::Endless);
        let (level, seed) = (self.level.unwrap_or(1), self.seed.unwrap_or(default_seed));
        let mut setup =
            Setup { mode, level, position: position.cloned(), ..Setup::new(rules, seed) };
        setup.check()?;
        if let Some(mut position) = setup.position.take() {
            if mode.has_opponent() {
                return Err(LinkError::PositionInMatch);
            }
            if self.level.is_some() {
                (position.level, position.gravity) = (self.level, None);
            }
            setup = setup.starting_at(&position)?;
        }
        Ok(Some(setup))
    }
}

/// A placement, and then `mini` or `full`, and `hold`.
fn read_move(text: &str) -> Option<Move> {
    let (placement, rest) = read_placement(text)?;
    let spin = [Spin::Mini, Spin::Full].into_iter().find(|&it| rest.contains(&word_for(it)));
    let hold = rest.iter().any(|word| word == "hold");
    let played = Move { hold, placement: placement.canonical(), spin: spin.unwrap_or(Spin::None) };
    (rest.len() == usize::from(hold) + usize::from(spin.is_some())).then_some(played)
}
