//! Which side of a replay is the user's own.

use std::collections::BTreeSet;

use super::{MatchReplay, MatchSide, Recorded, Replay};

impl MatchReplay {
    /// A person's side of our own match, or of an import the side with one of `own_names`.
    pub fn own_side(&self, own_names: &BTreeSet<String>) -> Option<usize> {
        let is_own = |side: &MatchSide| {
            side.name.as_ref().is_none_or(|name| self.is_imported() && own_names.contains(name))
        };
        self.sides.iter().position(is_own)
    }
}

impl Recorded {
    /// The game itself, unless it is another's, or each round of [`MatchReplay::own_side`].
    pub fn games_of(&self, own_names: &BTreeSet<String>) -> Vec<Replay> {
        match self {
            Self::Solo(replay)
                if replay.name.as_ref().is_some_and(|it| !own_names.contains(it)) =>
            {
                Vec::new()
            }
            Self::Solo(replay) => vec![replay.clone()],
            Self::Match(whole) => {
                let side = whole.own_side(own_names);
                whole.rounds.iter().filter_map(|round| Some(round[side?].clone())).collect()
            }
        }
    }

    /// None, unless it is an import that names them.
    pub fn imported_players(&self) -> Vec<String> {
        match self {
            Self::Match(whole) if whole.is_imported() => {
                whole.sides.iter().filter_map(|side| side.name.clone()).collect()
            }
            Self::Match(_) => Vec::new(),
            Self::Solo(replay) => replay.name.iter().cloned().collect(),
        }
    }
}

/// The only name that is in every list, but for the empty ones.
pub(crate) fn common_player(players: &[Vec<String>]) -> Option<String> {
    let lists = || players.iter().filter(|names| !names.is_empty());
    let mut common = lists().next()?.iter().filter(|name| lists().all(|it| it.contains(name)));
    common.next().filter(|_| common.next().is_none()).cloned()
}
