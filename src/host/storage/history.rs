//! Every result so far, for a top ten and a plot. Each is a replay, in whichever folder it has got to.

use std::cmp::Reverse;
use std::path::Path;

use super::games::list;
use super::ranking::{compete, has_a_result, merit};
use super::{Loaded, Storage, StoredGame};
use crate::replay::{Recorded, Replay};

/// The games that compete with each other; at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standings {
    /// Oldest first.
    pub games: Vec<StoredGame>,
    /// Best first, and the older of two equals.
    pub top_ten: Vec<StoredGame>,
}

impl Standings {
    fn new(games: Vec<StoredGame>) -> Self {
        let mut ranked: Vec<&StoredGame> = games.iter().collect();
        ranked.sort_by_key(|game| Reverse(merit(&game.summary)));
        Self { top_ten: ranked.into_iter().take(10).cloned().collect(), games }
    }
}

impl Storage {
    /// For each mode, goal, set of rules, size and level; the one that was played last comes first.
    pub fn standings(&self) -> Loaded<Vec<Standings>> {
        let Loaded { value: games, problems } = self.results();
        let mut kinds: Vec<Vec<StoredGame>> = Vec::new();
        for game in games {
            let Some(kind) = kinds.iter_mut().find(|it| compete(&it[0].summary, &game.summary))
            else {
                kinds.push(vec![game]);
                continue;
            };
            // A record is stored twice.
            let mut at_once =
                kind.iter().rev().take_while(|it| it.summary.date == game.summary.date);
            if !at_once.any(|it| it.summary == game.summary) {
                kind.push(game);
            }
        }
        kinds.sort_by_key(|kind| Reverse(kind.last().map(|game| game.summary.date)));
        Loaded { value: kinds.into_iter().map(Standings::new).collect(), problems }
    }

    /// The latest games, then every older one that has a result; newest first.
    pub fn all_games(&self) -> Loaded<Vec<StoredGame>> {
        let (mut games, older) = (self.replays().value, self.results());
        for game in older.value.into_iter().rev() {
            // A record is stored twice.
            if games.iter().all(|it| it.summary != game.summary) {
                games.push(game);
            }
        }
        Loaded { value: games, problems: older.problems }
    }

    /// Oldest first. A folder is read before the one that its files move to, so that another copy
    /// of the game, saving meanwhile, hides none.
    fn results(&self) -> Loaded<Vec<StoredGame>> {
        let mut latest = self.replays();
        // Only the whole file tells whether a game began from a position.
        latest.value.retain(|game| {
            merit(&game.summary).is_some()
                && Replay::load_unplayed(&game.path).is_ok_and(|replay| has_a_result(&replay))
        });
        let history = list(&self.data.join("history"), Recorded::load_summary);
        let whole = |path: &Path| Ok(Replay::load_unplayed(path)?.summary());
        let records = list(&self.data.join("records"), whole);
        let beaten = list(&self.data.join("records").join("beaten"), Recorded::load_summary);
        let mut all = Loaded::<Vec<StoredGame>>::default();
        // Of two files of one game, the one that will not be moved again comes first.
        for Loaded { value, problems } in [beaten, history, records, latest] {
            all.value.extend(value.into_iter().rev().filter(|it| merit(&it.summary).is_some()));
            all.problems.extend(problems);
        }
        all.value.sort_by_key(|game| game.summary.date);
        all
    }
}
