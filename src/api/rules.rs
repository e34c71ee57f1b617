//! The rules of a game.

use super::Error;
use super::error::within;
use crate::rules::{self, HEIGHTS, PREVIEWS, RuleSet, WIDTHS};
use crate::user_text::quote;

/// A rule set, the size of the board, and what the player is dealt and shown.
///
/// ```
/// use stacklens::{Game, Rules};
///
/// let rules = Rules::classic().with_size(6, 10)?.with_previews(1)?.with_pieces("SZ")?;
/// let game = Game::new(&rules, 7);
/// assert_eq!((game.stack().width(), game.previews().len()), (6, 1));
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(pub(super) rules::Rules);

impl Rules {
    /// 10 x 20, with bags, hold, five previews, tucks and spins.
    pub fn modern() -> Self {
        Self(rules::Rules::modern())
    }

    /// 10 x 20, where random pieces drop straight down, with no hold or preview.
    pub fn classic() -> Self {
        Self(rules::Rules::classic())
    }

    /// A built-in rule set by the name that `--rules` takes, on 10 x 20.
    pub fn named(name: &str) -> Result<Self, Error> {
        let set = RuleSet::named(&name.to_ascii_lowercase()).ok_or_else(|| {
            let names = Vec::from_iter(RuleSet::all().iter().map(|set| set.name.as_str()));
            Error::invalid(format!("{} is no rule set; choose {}", quote(name), names.join(" or ")))
        })?;
        Ok(Self(rules::Rules::of(set)))
    }

    /// A built-in rule set by its name, or else a rules file by its path, on 10 x 20.
    #[cfg(not(target_family = "wasm"))]
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        let set = crate::host::rules_files::load(name_or_path).map_err(Error::invalid)?;
        Ok(Self(rules::Rules::of(set)))
    }

    /// The rule set as a replay stores it: a built-in one's name, or all that a file has changed.
    pub fn set_to_json(&self) -> String {
        serde_json::to_string(&self.0.set).expect("every key is a string")
    }

    /// Reads what [`Self::set_to_json`] wrote, on 10 x 20.
    pub fn from_set_json(text: &str) -> Result<Self, Error> {
        Ok(Self(rules::Rules::of(serde_json::from_str(text).map_err(Error::invalid)?)))
    }

    /// With 4 to 16 columns and 4 to 40 rows.
    pub fn with_size(self, width: u8, height: u8) -> Result<Self, Error> {
        let (width, height) = (within("width", width, WIDTHS)?, within("height", height, HEIGHTS)?);
        Ok(Self(rules::Rules { width, height, ..self.0 }))
    }

    /// With 0 to 7 pieces shown ahead.
    pub fn with_previews(self, previews: u8) -> Result<Self, Error> {
        Ok(Self(rules::Rules { preview: within("previews", previews, PREVIEWS)?, ..self.0 }))
    }

    /// With only these pieces dealt, such as `"SZ"`.
    pub fn with_pieces(self, letters: &str) -> Result<Self, Error> {
        Ok(Self(rules::Rules { pieces: letters.parse().map_err(Error::invalid)?, ..self.0 }))
    }

    /// With hold turned off.
    #[must_use]
    pub fn without_hold(self) -> Self {
        Self(rules::Rules { hold: false, ..self.0 })
    }

    /// The rule set's name.
    pub fn name(&self) -> &str {
        &self.0.set.name
    }

    /// Columns.
    pub fn width(&self) -> u8 {
        self.0.width
    }

    /// Visible rows.
    pub fn height(&self) -> u8 {
        self.0.height
    }

    /// How many pieces are shown ahead.
    pub fn previews(&self) -> u8 {
        self.0.preview
    }

    /// Whether a piece can be put in hold.
    pub fn has_hold(&self) -> bool {
        self.0.hold
    }

    /// Whether pieces can be tucked and spun, and do not only drop straight down.
    pub fn has_free_movement(&self) -> bool {
        self.0.set.movement.free
    }

    /// The letters of the pieces that are dealt.
    pub fn pieces(&self) -> String {
        self.0.pieces.into()
    }
}
