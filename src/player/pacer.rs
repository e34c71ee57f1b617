//! Turning the moves that a bot names into inputs at the right ticks.

use std::collections::VecDeque;

use super::{Bot, Choice, Level, PlayerError};
use crate::ai::{Situation, route};
use crate::game::{GameRef, Gravity, Input, Physics, Position, TICKS_PER_SECOND};
use crate::rules::{Move, RuleSet, Rules};

/// In pieces a second, under rules with no delays.
const DEFAULT_CAP: f64 = 2.5;

/// What a bot is held to in a match, beyond the delays of the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pacing {
    /// The most pieces a second.
    pub cap: Option<f64>,
    pub level: Level,
}

impl Pacing {
    pub fn new(set: RuleSet, level: Level) -> Self {
        Self { cap: (!set.timing.has_delays()).then_some(DEFAULT_CAP), level }
    }

    /// The fewest ticks from one lock to the next.
    fn interval(self) -> f64 {
        self.cap.map_or(0.0, |cap| TICKS_PER_SECOND as f64 / cap)
            + f64::from(self.level.hesitation())
    }

    /// What a bot sees as its piece comes in. It knows which rows will be ready once that locks.
    pub fn look(self, game: GameRef<'_>) -> (Rules, Position) {
        let (rules, mut position) = self.level.look(game);
        let lock = game.scoreboard.ticks + (self.interval() as u64).max(1);
        position.incoming.ready = game.incoming(lock).ready;
        (rules, position)
    }
}

#[derive(Default)]
pub(crate) struct Pacer {
    /// What the bot has been shown of the piece in play. It stays the same while the bot thinks.
    pub seen: Option<(Rules, Position)>,
    /// Each input that is still to come, after its tick.
    schedule: VecDeque<(u64, Input)>,
    /// When the last piece locked, to the part of a tick that the cap asked for.
    locked_at: f64,
}

impl Pacer {
    /// For a bot that takes over at `tick`.
    pub fn starting_at(tick: u64) -> Self {
        Self { locked_at: tick as f64, ..Self::default() }
    }

    pub fn is_on_a_route(&self) -> bool {
        !self.schedule.is_empty()
    }

    /// The bot is asked again, from wherever the piece has got to.
    pub fn drop_route(&mut self) {
        self.schedule.clear();
        self.seen = None;
    }

    /// Asks `bot` for its move, and finds the way there.
    pub fn plan(
        &mut self,
        bot: &mut dyn Bot,
        pacing: Option<Pacing>,
        game: GameRef<'_>,
    ) -> Result<Choice, PlayerError> {
        let (rules, position) = self.seen.get_or_insert_with(|| look(game, pacing));
        let choice = bot.choose(*rules, position)?;
        if let (Choice::Place(played), Some(situation)) = (choice, Situation::of(game)) {
            match pacing {
                Some(pacing) => self.spread(played, &situation, pacing, game)?,
                None => self.hurry(played, &situation, game),
            }
        }
        Ok(choice)
    }

    /// One input a tick, against gravity. If that leaves no way, the piece drops where it is.
    fn hurry(&mut self, played: Move, situation: &Situation, game: GameRef<'_>) {
        let route = route::timed(situation, game.gravity(), game.active.0, &[played]).remove(0);
        let timed = (game.scoreboard.ticks + 1..).zip(route.unwrap_or(vec![Some(Input::HardDrop)]));
        self.schedule.extend(timed.filter_map(|(tick, input)| Some((tick, input?))));
    }

    /// The inputs are spread evenly up to the lock, after the level's hesitation.
    fn spread(
        &mut self,
        played: Move,
        situation: &Situation,
        pacing: Pacing,
        game: GameRef<'_>,
    ) -> Result<(), PlayerError> {
        let route = route::cheapest(situation, game.active.0, played);
        let route = route.ok_or("the move is out of reach")?;
        let (hold, steps) = route.split_at(played.hold.into());
        let (paid, hesitation) = (steps.len() as u64 - 1, pacing.level.hesitation());
        let first = game.scoreboard.ticks + 1 + u64::from(hesitation);
        let soonest = first + paid * u64::from(situation.rules.set.timing.input_ticks);
        self.locked_at = (self.locked_at + pacing.interval()).max(soonest as f64);
        let last = self.locked_at.ceil() as u64;
        let tick_of = |step: u64| last - (last - first) * (paid - step) / paid.max(1);
        self.schedule.extend(hold.iter().map(|&input| (first, input)));
        self.schedule.extend((0..).zip(steps).map(|(step, &input)| (tick_of(step), input)));
        Ok(())
    }

    pub fn take_due(&mut self, tick: u64) -> impl Iterator<Item = Input> + '_ {
        let due = self.schedule.partition_point(|&(at, _)| at <= tick);
        self.schedule.drain(..due).map(|(_, input)| input)
    }
}

/// With where the piece is, if someone else has moved it.
fn look(game: GameRef<'_>, pacing: Option<Pacing>) -> (Rules, Position) {
    let (rules, mut position) =
        pacing.unwrap_or(Pacing { cap: None, level: Level::FULL }).look(game);
    let physics = Physics { set: rules.set, board: game.board.bits(), gravity: Gravity::None };
    let spawned = physics.spawn(position.queue[0]);
    position.falling = game.active.0.filter(|&falling| Some(falling) != spawned);
    (rules, position)
}
