//! A bot in a match, where both sides share one clock and each input may cost time.

use std::collections::VecDeque;

use super::answer::{Answer, Player, PlayerError, Tempo};
use crate::ai::{Situation, route};
use crate::game::{Event, GameRef, Input, TICKS_PER_SECOND};
use crate::rules::{Move, RuleSet};

/// In pieces a second, under rules with no delays.
const DEFAULT_CAP: f64 = 2.5;

/// What slows a bot beyond the delays of the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pacing {
    /// The most pieces a second.
    pub cap: Option<f64>,
    /// Ticks that every piece takes on top of that.
    pub hesitation: u32,
}

impl Pacing {
    pub fn usual(set: RuleSet) -> Self {
        Self { cap: (!set.timing.has_delays()).then_some(DEFAULT_CAP), hesitation: 0 }
    }
}

/// Turns the moves that a player names into timed inputs. Its game must be weightless.
pub(crate) struct Contender<P: ?Sized = dyn Player> {
    pacing: Pacing,
    /// Each input that is still to come, after its tick.
    schedule: VecDeque<(u64, Input)>,
    /// When the last piece locked, to the part of a tick that the cap asked for.
    locked_at: f64,
    pub player: Box<P>,
}

impl<P: Player + ?Sized> Contender<P> {
    pub fn new(player: Box<P>, pacing: Pacing) -> Self {
        Self { pacing, schedule: VecDeque::new(), locked_at: 0.0, player }
    }

    /// Whether the next answer has to wait for the player.
    pub fn must_choose(&self, game: GameRef<'_>) -> bool {
        self.schedule.is_empty() && game.active.0.is_some()
    }

    /// The inputs are spread evenly up to the lock, after any hesitation.
    fn plan(&mut self, played: Move, game: GameRef<'_>) -> Result<(), PlayerError> {
        let route = Situation::of(game).and_then(|it| route::cheapest(&it, played));
        let route = route.ok_or("the move is out of reach")?;
        let (hold, steps) = route.split_at(played.hold.into());
        let paid = steps.len() as u64 - 1;
        let first = game.scoreboard.ticks + 1 + u64::from(self.pacing.hesitation);
        let soonest = first + paid * u64::from(game.setup.rules.set.timing.input_ticks);
        let interval = self.pacing.cap.map_or(0.0, |cap| TICKS_PER_SECOND as f64 / cap);
        let allowed = self.locked_at + interval + f64::from(self.pacing.hesitation);
        self.locked_at = allowed.max(soonest as f64);
        let last = self.locked_at.ceil() as u64;
        let tick_of = |step: u64| last - (last - first) * (paid - step) / paid.max(1);
        self.schedule.extend(hold.iter().map(|&input| (first, input)));
        self.schedule.extend((0..).zip(steps).map(|(step, &input)| (tick_of(step), input)));
        Ok(())
    }
}

impl<P: Player + ?Sized> Player for Contender<P> {
    /// While this is `Thinking`, whoever asks chooses whether time stands still or goes on.
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        if self.must_choose(game) {
            match self.player.answer(game)? {
                Answer::Place(played) => self.plan(played, game)?,
                other => return Ok(other),
            }
        }
        let due = self.schedule.partition_point(|it| it.0 <= game.scoreboard.ticks + 1);
        Ok(Answer::Press(self.schedule.drain(..due).map(|it| it.1).collect()))
    }

    fn observe(&mut self, events: &[Event]) {
        self.player.observe(events);
    }

    fn tempo(&self) -> Tempo {
        Tempo::Live
    }
}
