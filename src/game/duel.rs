//! Two games that send each other garbage.

use super::{Ending, Event, Mode, Play, Setup};
use crate::rules::Rules;

/// How one round has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundEnd {
    /// By side 0 or 1.
    Won(usize),
    /// Both topped out in one tick, or the round was stopped.
    Drawn,
}

impl RoundEnd {
    /// From each side's ending; `None` while the round goes on.
    pub fn of(endings: [Option<Ending>; 2]) -> Option<Self> {
        let winner = endings.iter().position(|&ending| ending == Some(Ending::Finished));
        winner.map(Self::Won).or(endings[0].and(endings[1]).map(|_| Self::Drawn))
    }

    pub fn winner(self) -> Option<usize> {
        if let Self::Won(side) = self { Some(side) } else { None }
    }

    /// How many of these rounds each side has won.
    pub fn wins(ends: impl Iterator<Item = Option<Self>> + Clone) -> [u32; 2] {
        [0, 1].map(|side| ends.clone().filter(|&end| end == Some(Self::Won(side))).count() as u32)
    }
}

/// Follows a tick of both games, and adds to the events of each: attacks cross, and a side
/// wins if the other has topped out. Neither side comes first.
pub(crate) fn exchange(mut games: [&mut Play<'_>; 2], events: [&mut Vec<Event>; 2]) {
    let mut sent = games.each_ref().map(|game| {
        game.queue.garbage.inbox().map_or([0; _], |inbox| inbox.sent_in(game.scoreboard.ticks))
    });
    if games[0].setup.rules.set.garbage.crossing_cancels {
        let met: u32 = sent[0].iter().sum::<u32>().min(sent[1].iter().sum());
        for packets in &mut sent {
            packets.iter_mut().fold(met, |left, rows| {
                let gone = left.min(*rows);
                *rows -= gone;
                left - gone
            });
        }
    }
    let has_lost = [0, 1].map(|side| games[side].scoreboard.ending == Some(Ending::ToppedOut));
    for (side, (game, events)) in games.iter_mut().zip(events).enumerate() {
        sent[1 - side].into_iter().for_each(|rows| game.receive(rows, events));
        if has_lost[1 - side] {
            game.win(events);
        }
    }
}

/// The starts of round `number` for two bots. Each side has its own pieces and gaps.
pub(crate) fn setups(rules: Rules, seed: u64, number: u64) -> [Setup; 2] {
    let setup = Setup { mode: Mode::Versus, weightless: true, ..Setup::new(rules, seed) };
    [0, 1].map(|side| Setup { game: number.wrapping_mul(2) + side, ..setup.clone() })
}
