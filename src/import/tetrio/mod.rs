//! TETR.IO's files: their layout and limits, and each game checked against its own totals.

mod file;
mod frames;
mod levels;
mod old_layout;
mod option_reader;
mod options;
mod rules;
mod shifting;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{ImportError, MOST_ROUNDS, MOST_TICKS};
use crate::game::Game;
use crate::replay::{Discrepancy, LONGEST_NAME, MatchReplay, MatchSide, Recorded, Replay};
use file::{TtrmGame, TtrmMatch, TtrmSide, seconds_of};
use frames::reenact;
use options::TtrmOptions;
use rules::Reading;

/// Of one side, in all its rounds.
const MOST_FRAMES: u64 = 4 * MOST_TICKS;

/// What a game is played back as.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Solo,
    Loser,
    /// Who lasts until this tick at least.
    Winner(u64),
}

pub(super) fn read(text: &str) -> Result<Recorded, ImportError> {
    let mut file: Value = serde_json::from_str(text).map_err(ImportError::of_json)?;
    if old_layout::is_old(&file) {
        file = old_layout::relabel(file);
    }
    if let Some(version) = file.get("version").filter(|version| **version != 1) {
        return Err(ImportError::OtherVersion(version.to_string()));
    }
    if file["gamemode"].as_str().is_some_and(|mode| mode.starts_with("zenith")) {
        return Err(ImportError::OtherGame("a game of Quick Play"));
    }
    let date = file["ts"].as_str().and_then(seconds_of);
    let replay = file.get_mut("replay").map(Value::take).unwrap_or_default();
    if replay.get("rounds").is_some() {
        return read_match(typed(replay)?, date).map(Recorded::Match);
    }
    let game: TtrmGame = typed(replay)?;
    if game.frames > MOST_TICKS {
        return Err(ImportError::TooLong);
    }
    let mut replay = game.to_replay(Part::Solo, date)?;
    replay.name = game.player(file["users"][0]["username"].as_str());
    Ok(Recorded::Solo(replay))
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ImportError> {
    serde_json::from_value(value).map_err(|error| ImportError::OtherLayout("TETR.IO", error))
}

fn check_size(rounds: &[Vec<TtrmSide>]) -> Result<(), ImportError> {
    if !(1..=MOST_ROUNDS).contains(&rounds.len()) {
        return Err(ImportError::Rounds(rounds.len()));
    }
    if let Some(round) = rounds.iter().find(|round| round.len() != 2) {
        return Err(ImportError::Players(round.len()));
    }
    let lengths = || rounds.iter().map(|round| round[0].replay.frames.max(round[1].replay.frames));
    if lengths().any(|frames| frames > MOST_TICKS) || lengths().sum::<u64>() > MOST_FRAMES {
        return Err(ImportError::TooLong);
    }
    Ok(())
}

impl TtrmSide {
    fn name(&self) -> String {
        self.replay.player(self.username.as_deref()).unwrap_or("?".into())
    }

    fn has_won(&self) -> bool {
        self.alive.unwrap_or(self.replay.results.gameoverreason.as_deref() == Some("winner"))
    }
}

impl TtrmGame {
    fn player(&self, stated: Option<&str>) -> Option<String> {
        let name = stated.or_else(|| self.options.get("username")?.as_str())?;
        Some(name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect())
    }

    fn discrepancies(&self, game: &Game) -> Vec<Discrepancy> {
        let (ours, theirs) = (game.scoreboard, &self.results.stats);
        let sent = game.queue.garbage.inbox().map_or(0, |inbox| inbox.traffic.sent);
        let figures = [
            (ours.pieces, theirs.piecesplaced, Discrepancy::Pieces as fn(_, _) -> _),
            (ours.lines, theirs.lines, Discrepancy::Lines),
            (ours.attack, theirs.garbage.attack, Discrepancy::Attack),
            (sent, theirs.garbage.sent, Discrepancy::Sent),
        ];
        // The file of a solo game counts no attack.
        let unequal = figures
            .into_iter()
            .take(if game.setup.mode.has_opponent() { 4 } else { 2 })
            .filter(|it| it.0 != it.1)
            .map(|(ours, theirs, kind)| kind(ours, theirs));
        let is_other_board = self.last_board().is_some_and(|rows| rows != game.board.to_rows());
        unequal.chain(is_other_board.then_some(Discrepancy::Board)).collect()
    }

    fn play_back(&self, part: Part, reading: Reading, date: u64) -> Result<Replay, ImportError> {
        let options = TtrmOptions::read(&self.all_options(), reading, part == Part::Solo)?;
        let won_at = if let Part::Winner(tick) = part { Some(tick) } else { None };
        let (mut replay, game) =
            reenact(self, &options).finish(won_at.unwrap_or(0), won_at.is_some(), date);
        replay.import = Some(self.discrepancies(&game));
        Ok(replay)
    }

    /// By the likeliest reading of its options that agrees with its totals, if any does.
    fn to_replay(&self, part: Part, date: Option<u64>) -> Result<Replay, ImportError> {
        let is_verified = |replay: &Replay| replay.is_verified() == Some(true);
        let play = |reading| self.play_back(part, reading, date.unwrap_or(0));
        let readings = Reading::all(&self.all_options(), date);
        let likeliest = play(readings[0])?;
        if is_verified(&likeliest) {
            return Ok(likeliest);
        }
        let mut others = readings[1..].iter().filter_map(|&reading| play(reading).ok());
        Ok(others.find(is_verified).unwrap_or(likeliest))
    }
}

fn read_match(replay: TtrmMatch, date: Option<u64>) -> Result<MatchReplay, ImportError> {
    check_size(&replay.rounds)?;
    let first = &replay.rounds[0];
    let is_same = |a: &TtrmSide, b: &TtrmSide| a.id == b.id && a.name() == b.name();
    let round = |round: &Vec<TtrmSide>| {
        // A round lists its winner first.
        let is_swapped = is_same(&round[1], &first[0]) && !is_same(&round[0], &first[0]);
        let side = |side: usize| {
            let place = side ^ usize::from(is_swapped);
            let (own, other) = (&round[place], &round[1 - place]);
            let has_won = own.has_won() && !other.has_won();
            let part = if has_won { Part::Winner(other.replay.frames + 1) } else { Part::Loser };
            own.replay.to_replay(part, date)
        };
        Ok([side(0)?, side(1)?])
    };
    let rounds = replay.rounds.iter().map(round).collect::<Result<_, ImportError>>()?;
    let sides = [0, 1].map(|side| MatchSide { name: Some(first[side].name()), level: None });
    let whole = MatchReplay { sides, first_to: 1, rounds };
    Ok(MatchReplay { first_to: whole.wins().into_iter().fold(1, u32::max), ..whole })
}
