//! How a game stood at even steps on its way.

use crate::app::play::{History, Moment};
use crate::app::shared::{names, tf};
use crate::game::{Game, Scoreboard, TICKS_PER_SECOND};

const MOST_SPLITS: u64 = 5;
const SECONDS_A_SPLIT: u64 = 30;

/// The smallest round step that divides `whole` into few enough parts.
fn step(whole: u64) -> u64 {
    let round = (0..18).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10u64.pow(power)));
    round.into_iter().find(|&step| whole.div_ceil(step) <= MOST_SPLITS).unwrap_or(whole)
}

fn marks(whole: u64, step: u64) -> impl Iterator<Item = u64> {
    (1..=whole.div_ceil(step)).map(move |part| (part * step).min(whole))
}

/// The name and totals of each that the game has reached, which stands at `now`. Empty if the
/// timeline has lost the game's start.
pub(super) fn splits(history: &History, now: &Scoreboard) -> Vec<(String, Scoreboard)> {
    let last = history.now();
    let of_this_game = |moment: &&Moment| moment.recording == last.recording;
    let moments = history.moments().range(..=history.cursor()).rev().take_while(of_this_game);
    let mut games: Vec<&Game> = moments.map(|moment| &*moment.game).collect();
    games.reverse();
    if games[0].scoreboard.pieces > 0 {
        return Vec::new();
    }
    let setup = &last.game.setup;
    if let Some(limit) = setup.mode.tick_limit() {
        let at = |tick| games[games.partition_point(|it| it.scoreboard.ticks <= tick) - 1];
        let reached =
            marks(limit, SECONDS_A_SPLIT * TICKS_PER_SECOND).filter(|&it| it <= now.ticks);
        return reached.map(|tick| (names::whole_seconds(tick), at(tick).scoreboard)).collect();
    }
    let cheese = setup.cheese_rows().map(u64::from);
    let cleared = |game: &Game| match cheese.zip(game.queue.garbage.cheese_left()) {
        Some((rows, left)) => rows - u64::from(left),
        None => game.scoreboard.lines,
    };
    let whole = cheese.or(setup.line_goal()).unwrap_or(now.lines);
    let split = |mark| {
        let game = games.get(games.partition_point(|game| cleared(game) < mark))?;
        let name = match cheese {
            Some(_) => tf("{0} dug", &[&mark]),
            None => tf("Line {0}", &[&names::count(mark)]),
        };
        Some((name, game.scoreboard))
    };
    marks(whole, step(whole)).map_while(split).collect()
}
