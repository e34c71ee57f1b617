//! The modes. All that sets one apart is its row in the table here.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;

/// What ends a game well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    None,
    Lines(u64),
    Ticks(u64),
    /// Rows of cheese.
    Cheese(u32),
    /// The opponent tops out first.
    Outlast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    ToppedOut,
    /// The mode's goal was met, or its time ran out.
    Finished,
}

/// The figure by which a game is judged. Time and pieces count only if the goal was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Score,
    Time,
    Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Levels {
    Fixed,
    /// One more every ten lines.
    Rising,
    NoGravity,
}

pub(crate) struct ModeRow {
    /// The name on screen; in lower case, the name in files and on the command line.
    pub title: &'static str,
    /// For a button of the menu, with `{0}` for a goal that can be chosen, and for `--help`.
    pub blurb: &'static str,
    pub about: &'static str,
    pub menu_place: u8,
    pub goal: Goal,
    /// The lines or rows that the menus offer for the goal. With none, it cannot be changed.
    pub goals: &'static [u32],
    pub record: Record,
    pub levels: Levels,
    /// The panel forfeits a record, so most modes start with it hidden.
    pub starts_with_panel: bool,
    /// The preset that plays it, if not the rules' usual one.
    pub preset: Option<&'static str>,
}

macro_rules! modes {
    ($($mode:ident { $($field:ident: $value:expr),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub(crate) enum Mode {
            $($mode),*
        }

        impl Mode {
            pub const ALL: [Self; ROWS.len()] = [$(Self::$mode),*];
        }

        const ROWS: &[ModeRow] = &[$(ModeRow { title: stringify!($mode), $($field: $value),* }),*];
    };
}

modes! {
    Endless {
        blurb: "No goal, one level", about: "No goal, at one level", menu_place: 6,
        goal: Goal::None, goals: &[], record: Record::Score, levels: Levels::Fixed,
        starts_with_panel: true, preset: None,
    }
    Marathon {
        blurb: "150 lines, ever faster", about: "150 lines, a level faster every 10", menu_place: 2,
        goal: Goal::Lines(150), goals: &[], record: Record::Score, levels: Levels::Rising,
        starts_with_panel: false, preset: None,
    }
    Sprint {
        blurb: "{0} lines, on the clock", about: "40 lines against the clock", menu_place: 1,
        goal: Goal::Lines(40), goals: &[20, 40, 100], record: Record::Time, levels: Levels::Fixed,
        starts_with_panel: false, preset: Some("sprinter"),
    }
    Ultra {
        blurb: "Top score in 2 minutes", about: "The highest score in 2 minutes", menu_place: 3,
        goal: Goal::Ticks(120 * TICKS_PER_SECOND), goals: &[], record: Record::Score,
        levels: Levels::Fixed, starts_with_panel: false, preset: None,
    }
    Dig {
        blurb: "{0} rows of cheese", about: "100 rows of cheese in the fewest pieces", menu_place: 4,
        goal: Goal::Cheese(100), goals: &[10, 18, 100], record: Record::Pieces, levels: Levels::Fixed,
        starts_with_panel: false, preset: Some("digger"),
    }
    Zen {
        blurb: "No gravity, with undo", about: "No gravity, with undo", menu_place: 5,
        goal: Goal::None, goals: &[], record: Record::Score, levels: Levels::NoGravity,
        starts_with_panel: false, preset: None,
    }
    Versus {
        blurb: "A match against the bot", about: "A match against the bot", menu_place: 7,
        goal: Goal::Outlast, goals: &[], record: Record::Score, levels: Levels::Fixed,
        starts_with_panel: false, preset: None,
    }
}

impl Deref for Mode {
    type Target = ModeRow;

    fn deref(&self) -> &'static ModeRow {
        &ROWS[*self as usize]
    }
}

impl Mode {
    pub fn in_menu_order() -> [Self; ROWS.len()] {
        let mut modes = Self::ALL;
        modes.sort_by_key(|mode| mode.menu_place);
        modes
    }

    pub fn name(self) -> String {
        self.title.to_lowercase()
    }

    /// The lines or rows to clear, given the player's choice; `None` where there is no choosing.
    pub fn goal_size(self, chosen: Option<u32>) -> Option<u32> {
        let usual = self.cheese_rows().or(self.line_goal().map(|lines| lines as u32));
        chosen.or(usual).filter(|_| !self.goals.is_empty())
    }

    pub fn has_opponent(self) -> bool {
        self.goal == Goal::Outlast
    }

    pub fn line_goal(self) -> Option<u64> {
        if let Goal::Lines(lines) = self.goal { Some(lines) } else { None }
    }

    pub fn tick_limit(self) -> Option<u64> {
        if let Goal::Ticks(ticks) = self.goal { Some(ticks) } else { None }
    }

    pub fn cheese_rows(self) -> Option<u32> {
        if let Goal::Cheese(rows) = self.goal { Some(rows) } else { None }
    }
}
