//! A link is anyone's text, so it goes through the same readers as files do, and never names a file.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use crate::ai::{Weights, presets, weights_file};
use crate::game::{LEVELS, Mode, Setup};
use crate::position::{self, Page};
use crate::rules::{Move, Piece, Placement, Rotation, RuleSet, Rules, Spin};
use crate::user_text::{MAX_BYTES, check_size, nearest, quote};

const SOURCE: &str = "the link";
const KEYS: [&str; 10] =
    ["fumen", "board", "weights", "custom", "move", "rules", "level", "mode", "seed", "ai"];

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// Empty if it has no position.
    pub pages: Vec<Page>,
    pub weights: Option<Weights>,
    /// It may be no move of the position.
    pub selected: Option<Move>,
    pub seed: Option<u64>,
    pub is_ai_on: bool,
    pub warnings: Vec<String>,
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
        let has_position = ["fumen=", "board="].iter().any(|key| fragment.starts_with(key));
        let is_address = address.starts_with("http") && !text.trim().contains(char::is_whitespace);
        (has_position && is_address).then_some(fragment)
    }

    pub fn read(fragment: &str) -> Result<Self, String> {
        check_size(fragment.len(), MAX_BYTES, SOURCE).map_err(|error| error.to_string())?;
        let (mut link, mut seen) = (Self::default(), Vec::new());
        for (key, value) in fragment.split('&').filter_map(|part| part.split_once('=')) {
            let key = key.to_ascii_lowercase();
            if !KEYS.contains(&&*key) {
                let (odd, nearest) = (quote(&key), nearest(&key, KEYS.to_vec()));
                link.warnings =
                    vec![format!("{SOURCE}: ignored {odd}; the nearest is `{nearest}`")];
            } else if seen.contains(&key) {
                return Err(format!("{SOURCE} has `{key}` twice"));
            } else {
                link.take(&key, &percent_decode_str(value).decode_utf8_lossy())?;
                seen.push(key);
            }
        }
        Ok(link)
    }

    fn take(&mut self, key: &str, value: &str) -> Result<(), String> {
        let refuse = |wanted: &str| format!("{SOURCE}: `{key}` is {wanted}, not {}", quote(value));
        let one_of = |names: Vec<String>| refuse(&format!("one of {}", names.join(", ")));
        let word = value.trim().to_ascii_lowercase();
        match key {
            "fumen" | "board" => {
                self.pages = position::parse(value, SOURCE).map_err(|error| error.to_string())?
            }
            "weights" => {
                let names = || presets::all().iter().map(|it| it.name.clone()).collect();
                self.weights = Some(presets::named(&word).ok_or_else(|| one_of(names()))?);
            }
            "custom" => {
                self.weights = Some(
                    weights_file::parse(value, "the link's weights")
                        .map_err(|error| error.to_string())?,
                )
            }
            "move" => {
                self.selected = Some(read_move(&word).ok_or_else(|| refuse("like T,north,4,0"))?);
            }
            "rules" if word.starts_with('{') => {
                let rules = serde_json::from_str(value);
                self.rules = Some(rules.map_err(|error| format!("the link's rules: {error}"))?);
            }
            "rules" => {
                let names = || RuleSet::all().iter().map(|set| set.name.clone()).collect();
                self.set = Some(RuleSet::named(&word).ok_or_else(|| one_of(names()))?);
            }
            "mode" => {
                let mode = Mode::ALL.into_iter().find(|mode| mode.name() == word);
                self.mode = Some(mode.ok_or_else(|| one_of(Mode::ALL.map(Mode::name).into()))?);
            }
            "level" => self.level = Some(number(&word, LEVELS).map_err(|it| refuse(&it))?),
            "seed" => self.seed = Some(number(&word, 0..=u64::MAX).map_err(|it| refuse(&it))?),
            _ => self.is_ai_on = number(&word, 0..=1).map_err(|_| refuse("0 or 1"))? == 1,
        }
        Ok(())
    }

    /// The game that it opens; `None` if it only sets the seed, or nothing at all.
    pub fn setup(&self, usual_seed: u64) -> Result<Option<Setup>, String> {
        let position = self.pages.first().map(|page| &page.position);
        let asks = [position.is_some(), self.weights.is_some(), self.mode.is_some(), self.is_ai_on];
        if !asks.contains(&true) && self.set.is_none() && self.rules.is_none() {
            return Ok(None);
        }
        let mut rules = self.set.map_or_else(Rules::modern, Rules::of);
        if let Some(bits) = position.map(|position| position.board.bits()) {
            (rules.width, rules.height) = (bits.width(), bits.height());
        }
        let mut setup = Setup {
            mode: self.mode.unwrap_or(Mode::Endless),
            level: self.level.unwrap_or(1),
            position: position.cloned(),
            ..Setup::new(self.rules.unwrap_or(rules), self.seed.unwrap_or(usual_seed))
        };
        let in_link = |fault| format!("{SOURCE}: {fault}");
        if setup.mode.has_opponent() && position.is_some() {
            return Err(in_link("a match starts from empty boards".into()));
        }
        setup.check().map_err(in_link)?;
        setup.position = position.map(|it| it.fitted(&setup.rules)).transpose().map_err(in_link)?;
        Ok(Some(setup))
    }
}

/// Or else what was wanted.
fn number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("from {} to {}", range.start(), range.end()))
}

pub(super) fn word_for(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// The piece, its turn and its centre as in the bot protocol; then `mini` or `full`, and `hold`.
fn read_move(text: &str) -> Option<Move> {
    let words = Vec::from_iter(text.split(',').map(str::trim));
    let [piece, turn, x, y, ref rest @ ..] = words[..] else { return None };
    let [x, y] = [x, y].map(|text| number(text, 0..=63).ok());
    let piece = Piece::ALL.into_iter().find(|&it| word_for(it) == piece)?;
    let rotation = Rotation::ALL.into_iter().find(|&it| word_for(it) == turn)?;
    let spin = [Spin::Mini, Spin::Full].into_iter().find(|&it| rest.contains(&&*word_for(it)));
    let hold = rest.contains(&"hold");
    let placement = Placement { piece, rotation, x: x?, y: y? }.canonical();
    (rest.len() == usize::from(hold) + usize::from(spin.is_some())).then_some(Move {
        hold,
        placement,
        spin: spin.unwrap_or(Spin::None),
    })
}
