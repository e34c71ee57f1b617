//! A whole file: its layout, its limits, and each side checked against its own totals.

use serde_json::Value;

use super::error::{ImportError, MOST_ROUNDS};
use super::file::{TtrmFile, TtrmSide, seconds_of};
use super::frames::reenact;
use super::options::{Era, TtrmOptions};
use crate::game::{Game, TICKS_PER_SECOND};
use crate::replay::{Discrepancy, MatchReplay, MatchSide, Replay};

const MOST_FRAMES_A_ROUND: u64 = 60 * 60 * TICKS_PER_SECOND;
/// Of one side, in all its rounds.
const MOST_FRAMES: u64 = 4 * MOST_FRAMES_A_ROUND;
const LONGEST_NAME: usize = 60;

/// Whether a file that is no replay of ours may be one of TETR.IO's.
pub(crate) fn is_foreign(text: &str) -> bool {
    text.contains("\"events\"") && !text.contains("\"checksum\"")
}

fn parse(text: &str) -> Result<TtrmFile, ImportError> {
    let whole: Value = serde_json::from_str(text).map_err(|error| {
        if error.is_eof() { ImportError::CutOff } else { ImportError::NotJson(error) }
    })?;
    if whole.get("endcontext").is_some() {
        return Err(ImportError::OlderLayout);
    }
    if whole["replay"].get("events").is_some() {
        return Err(ImportError::OnePlayer);
    }
    if let Some(version) = whole.get("version").filter(|version| **version != 1) {
        return Err(ImportError::OtherVersion(version.to_string()));
    }
    serde_json::from_value(whole).map_err(ImportError::OtherLayout)
}

fn check_size(rounds: &[Vec<TtrmSide>]) -> Result<(), ImportError> {
    if !(1..=MOST_ROUNDS).contains(&rounds.len()) {
        return Err(ImportError::Rounds(rounds.len()));
    }
    if let Some(round) = rounds.iter().find(|round| round.len() != 2) {
        return Err(ImportError::Players(round.len()));
    }
    let lengths = || rounds.iter().map(|round| round[0].replay.frames.max(round[1].replay.frames));
    if lengths().any(|frames| frames > MOST_FRAMES_A_ROUND) || lengths().sum::<u64>() > MOST_FRAMES
    {
        return Err(ImportError::TooLong);
    }
    Ok(())
}

impl TtrmSide {
    fn name(&self) -> String {
        let in_options = || self.replay.options.get("username")?.as_str();
        let name = self.username.as_deref().or_else(in_options).unwrap_or("?");
        name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect()
    }

    fn has_won(&self) -> bool {
        self.alive.unwrap_or(self.replay.results.gameoverreason.as_deref() == Some("winner"))
    }

    fn discrepancies(&self, game: &Game) -> Vec<Discrepancy> {
        let (ours, theirs) = (game.scoreboard, &self.replay.results.stats);
        let sent = game.queue.garbage.inbox().map_or(0, |inbox| inbox.traffic.sent);
        let figures = [
            (ours.pieces, theirs.piecesplaced, Discrepancy::Pieces as fn(_, _) -> _),
            (ours.lines, theirs.lines, Discrepancy::Lines),
            (ours.attack, theirs.garbage.attack, Discrepancy::Attack),
            (sent, theirs.garbage.sent, Discrepancy::Sent),
        ];
        let unequal = figures
            .into_iter()
            .filter(|it| it.0 != it.1)
            .map(|(ours, theirs, kind)| kind(ours, theirs));
        let is_other_board =
            self.replay.last_board().is_some_and(|rows| rows != game.board.to_rows());
        unequal.chain(is_other_board.then_some(Discrepancy::Board)).collect()
    }

    fn play_back(&self, era: Era, won_at: Option<u64>, date: u64) -> Result<Replay, ImportError> {
        let options = TtrmOptions::read(&self.replay.all_options(), era)?;
        let (mut replay, game) = reenact(&self.replay, &options).finish(won_at, date);
        replay.import = Some(self.discrepancies(&game));
        Ok(replay)
    }

    /// The date is that of saving, which may be after a rule changed. So the other eras get a turn.
    fn to_replay(&self, won_at: Option<u64>, date: Option<u64>) -> Result<Replay, ImportError> {
        let is_verified = |replay: &Replay| replay.import.as_ref().is_some_and(Vec::is_empty);
        let play = |era| self.play_back(era, won_at, date.unwrap_or(0));
        let by_date = play(Era::on(date))?;
        let others =
            Era::ALL.into_iter().filter(|&era| era != Era::on(date) && !is_verified(&by_date));
        Ok(others.filter_map(|era| play(era).ok()).find(is_verified).unwrap_or(by_date))
    }
}

pub(crate) fn read(text: &str) -> Result<MatchReplay, ImportError> {
    let TtrmFile { ts, replay } = parse(text)?;
    check_size(&replay.rounds)?;
    let (date, first) = (ts.as_deref().and_then(seconds_of), &replay.rounds[0]);
    let is_same = |a: &TtrmSide, b: &TtrmSide| a.id == b.id && a.name() == b.name();
    let round = |round: &Vec<TtrmSide>| {
        // A round lists its winner first.
        let is_swapped = is_same(&round[1], &first[0]) && !is_same(&round[0], &first[0]);
        let side = |side: usize| {
            let place = side ^ usize::from(is_swapped);
            let (own, other) = (&round[place], &round[1 - place]);
            own.to_replay(
                (own.has_won() && !other.has_won()).then_some(other.replay.frames + 1),
                date,
            )
        };
        Ok([side(0)?, side(1)?])
    };
    let rounds = replay.rounds.iter().map(round).collect::<Result<_, ImportError>>()?;
    let sides = [0, 1].map(|side| MatchSide { name: Some(first[side].name()), level: None });
    let whole = MatchReplay { sides, first_to: 1, rounds };
    Ok(MatchReplay { first_to: whole.wins().into_iter().fold(1, u32::max), ..whole })
}
