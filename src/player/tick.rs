//! The tick of a game of one or two sides. The window, the lab and replays all play through it.

use std::collections::VecDeque;

use super::pacer::Pacer;
use super::{Bot, Choice, Pacing, Person, PlayerError};
use crate::game::finesse::KeyPress;
use crate::game::{Event, GameRef, Input, Play, duel};

/// What a recording knows of one side.
pub(crate) trait Script {
    fn inputs(&self, tick: u64) -> VecDeque<Input>;

    fn is_weightless(&self, tick: u64) -> bool;

    /// Does to `game` what its opponent did after the tick just played.
    fn play_opponent(&self, game: &mut Play<'_>, events: &mut Vec<Event>);
}

/// Where a side's inputs come from in one tick.
pub(crate) enum Driver<'a> {
    Keys(&'a mut Person),
    /// With a match's pacing its pieces do not fall. With none it steers at one input a tick.
    Bot(&'a mut dyn Bot, Option<Pacing>),
    Replay(&'a dyn Script),
    /// Only a recording's inputs, to see whether two sides really played each other.
    Inputs(&'a dyn Script),
}

/// What a side keeps from one tick to the next, whoever drives it.
#[derive(Default)]
pub(crate) struct Seat {
    /// What the latest tick did, and the presses that it took.
    pub events: Vec<Event>,
    pub presses: Vec<KeyPress>,
    /// It then loses in the next tick.
    pub has_resigned: bool,
    /// For the next tick. A lock ends a tick, and leaves the inputs after it here.
    inputs: VecDeque<Input>,
    /// Whether it has been asked for the next tick, which the other side may still hold up.
    is_ready: bool,
    pub pacer: Pacer,
}

pub(crate) struct Side<'a> {
    pub game: Play<'a>,
    pub seat: &'a mut Seat,
    pub driver: Driver<'a>,
}

#[derive(Debug)]
pub(crate) struct SideError {
    pub side: usize,
    pub error: PlayerError,
}

impl Seat {
    /// For a game that goes on from `tick`.
    pub fn starting_at(tick: u64) -> Self {
        Self { pacer: Pacer::starting_at(tick), ..Self::default() }
    }

    /// Whether a person's inputs wait for the next piece.
    pub fn has_inputs_left(&self) -> bool {
        !self.is_ready && !self.inputs.is_empty()
    }
}

impl Side<'_> {
    /// Gets the inputs of the next tick. False while a bot thinks.
    fn ask(&mut self, opponent: Option<GameRef<'_>>) -> Result<bool, PlayerError> {
        let Self { game, seat, driver } = self;
        let next = game.scoreboard.ticks + 1;
        seat.presses.clear();
        match driver {
            Driver::Keys(person) => {
                game.setup.weightless = false;
                seat.inputs.extend(person.inputs(game.view()));
            }
            Driver::Replay(script) | Driver::Inputs(script) => {
                game.setup.weightless = script.is_weightless(next);
                seat.inputs = script.inputs(next);
            }
            Driver::Bot(bot, pacing) => {
                game.setup.weightless |= pacing.is_some();
                if game.active.0.is_some() && !seat.pacer.is_on_a_route() {
                    if let (Some(opponent), None) = (opponent, &seat.pacer.seen) {
                        bot.see_opponent(opponent);
                    }
                    match seat.pacer.plan(*bot, *pacing, game.view())? {
                        Choice::Thinking => return Ok(false),
                        Choice::Place(_) => {}
                        Choice::Resign if opponent.is_none() => {
                            seat.inputs.push_back(Input::HardDrop)
                        }
                        Choice::Resign => seat.has_resigned = true,
                    }
                }
                seat.inputs.extend(seat.pacer.take_due(next));
                seat.presses.extend(seat.inputs.front().map(|_| KeyPress::ByAi));
            }
        }
        Ok(true)
    }

    fn step(&mut self) {
        let Self { game, seat, driver } = self;
        seat.is_ready = false;
        seat.events.clear();
        game.tick(&mut seat.inputs, &mut seat.events);
        if let Driver::Replay(script) = driver {
            script.play_opponent(game, &mut seat.events);
        }
    }

    fn observe(&mut self) {
        let Self { game, seat, driver } = self;
        if let Driver::Keys(person) = driver {
            seat.presses.extend(person.observe(&seat.events));
            seat.pacer = Pacer::starting_at(game.scoreboard.ticks);
        } else if game.active.0.is_none() || seat.events.iter().any(Event::ends_the_piece) {
            seat.pacer.drop_route();
        }
    }
}

/// Plays one tick of one side or two; each seat then has what it did. False if the tick waits for a
/// bot, so that a seed gives the same game on any machine. Only a person's clock does not wait.
pub(crate) fn tick(sides: &mut [Side<'_>]) -> Result<bool, SideError> {
    let has_a_person = sides.iter().any(|side| matches!(side.driver, Driver::Keys(_)));
    for index in 0..sides.len() {
        let (earlier, rest) = sides.split_at_mut(index);
        let [side, later @ ..] = rest else { break };
        let opponent = earlier.first().or(later.first()).map(|other| other.game.view());
        if !side.seat.is_ready && !side.seat.has_resigned {
            let is_ready = side.ask(opponent).map_err(|error| SideError { side: index, error })?;
            if !is_ready && !has_a_person {
                return Ok(false);
            }
            side.seat.is_ready = true;
        }
    }
    sides.iter_mut().for_each(Side::step);
    if let [left, right] = sides {
        if !matches!(left.driver, Driver::Replay(_)) {
            let events = [&mut left.seat.events, &mut right.seat.events];
            duel::exchange([&mut left.game, &mut right.game], events);
        }
        match [left.seat.has_resigned, right.seat.has_resigned] {
            [true, false] => right.game.win(&mut right.seat.events),
            [false, true] => left.game.win(&mut left.seat.events),
            _ => {}
        }
    }
    sides.iter_mut().for_each(Side::observe);
    Ok(true)
}
