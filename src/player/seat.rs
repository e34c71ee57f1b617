//! Where any player sits to play a game in time: it asks, sends the inputs, and keeps a pace.

use std::collections::VecDeque;

use super::answer::{Answer, Player, PlayerError, Tempo};
use crate::ai::{Situation, route};
use crate::game::{Event, GameRef, Input, Play, TICKS_PER_SECOND};
use crate::rules::Move;

const DEFAULT_PACE: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    /// The next tick has its inputs.
    Ready,
    Thinking,
    Left,
}

pub(crate) struct Seat {
    /// In pieces a second, once one has been chosen.
    pace: Option<f64>,
    /// A running mean, which turns pieces a second into ticks a second.
    ticks_per_route: f64,
    /// The part of a tick that earlier steps have earned.
    earned: f64,
    /// What is left of the way to the move that the player named, an entry a tick.
    route: VecDeque<Option<Input>>,
    /// For the next tick. A lock ends a tick, and leaves the inputs after it here.
    inputs: VecDeque<Input>,
}

impl Default for Seat {
    fn default() -> Self {
        Self { pace: None, ticks_per_route: 4.5, earned: 0.0, route: [].into(), inputs: [].into() }
    }
}

impl Seat {
    pub fn pace(&self) -> f64 {
        self.pace.unwrap_or(DEFAULT_PACE)
    }

    pub fn set_pace(&mut self, pieces_a_second: f64) {
        self.pace = Some(pieces_a_second);
    }

    /// How many times faster than real time the game runs for `player`.
    pub fn speed(&self, player: &dyn Player) -> f64 {
        let ticks_per_piece = match player.tempo() {
            Tempo::Paced => self.ticks_per_route,
            Tempo::Recorded { ticks_per_piece } if self.pace.is_some() => ticks_per_piece,
            Tempo::Recorded { .. } | Tempo::Live => return 1.0,
        };
        self.pace() * ticks_per_piece / TICKS_PER_SECOND as f64
    }

    /// How many ticks are due in the next 60th of a second. The speed decides only when a tick
    /// runs, so the moves are the same at any pace.
    pub fn earn_ticks(&mut self, speed: f64) -> u32 {
        let earned = self.earned + speed;
        self.earned = earned.fract();
        earned as u32
    }

    /// Gets the inputs of the next tick. A player that has named a move is not asked on the way.
    pub fn ask(
        &mut self,
        player: &mut dyn Player,
        game: GameRef<'_>,
    ) -> Result<Readiness, PlayerError> {
        // A player in real time still has its keys read; the others wait for the next piece.
        let waits = game.active.0.is_none() && player.tempo() == Tempo::Paced;
        if waits {
            // A delay is part of the time that a piece takes.
            self.ticks_per_route += 1.0 / 16.0;
        } else if self.route.is_empty() {
            match player.answer(game)? {
                Answer::Thinking => return Ok(Readiness::Thinking),
                Answer::Leave => return Ok(Readiness::Left),
                Answer::Press(inputs) => self.inputs.extend(inputs),
                Answer::Place(played) => {
                    self.route = route_to(played, game).unwrap_or([Some(Input::HardDrop)].into());
                    self.ticks_per_route += (self.route.len() as f64 - self.ticks_per_route) / 16.0;
                }
            }
        }
        self.inputs.extend(self.route.pop_front().flatten());
        Ok(Readiness::Ready)
    }

    /// Plays the tick that [`Self::ask`] made ready. `events` becomes what it did.
    pub fn tick(&mut self, mut game: Play<'_>, events: &mut Vec<Event>) {
        events.clear();
        game.tick(&mut self.inputs, events);
        if game.active.0.is_none() || events.iter().any(Event::ends_the_piece) {
            self.drop_route();
        }
    }

    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub fn is_on_a_route(&self) -> bool {
        !self.route.is_empty()
    }

    /// The player is asked again, from wherever the piece has got to.
    pub fn drop_route(&mut self) {
        self.route.clear();
    }

    /// Forgets all that was meant for the piece in play.
    pub fn clear(&mut self) {
        self.drop_route();
        self.inputs.clear();
    }
}

/// `None` if gravity leaves no way there.
fn route_to(played: Move, game: GameRef<'_>) -> Option<VecDeque<Option<Input>>> {
    let situation = Situation::of(game)?;
    Some(route::timed(&situation, game.gravity(), game.active.0, &[played]).pop()??.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Setup};
    use crate::player::{Person, Replayer};
    use crate::replay::test_games::Table;
    use crate::rules::Rules;

    /// Names the first legal move, or the last, by turns.
    struct EitherEnd(Option<Move>);

    impl Player for EitherEnd {
        fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
            let moves = Situation::of(game).unwrap().moves();
            let played = moves[(moves.len() - 1) * (game.scoreboard.pieces as usize % 2)];
            assert_eq!(self.0.replace(played), None, "asked on the way");
            Ok(Answer::Place(played))
        }

        fn observe(&mut self, events: &[Event]) {
            if let Some(lock) = events.iter().find_map(Event::lock) {
                assert_eq!(self.0.take(), Some(lock.played));
            }
        }
    }

    fn play(player: &mut dyn Player, pace: Option<f64>, seconds: u64) -> Game {
        let mut seat = Seat { pace, ..Seat::default() };
        let mut game = Game::new(Setup::new(Rules::modern(), 1));
        let mut events = Vec::new();
        for _ in 0..seconds * TICKS_PER_SECOND {
            for _ in 0..seat.earn_ticks(seat.speed(player)) {
                if seat.ask(player, game.view()).unwrap() == Readiness::Ready {
                    seat.tick(game.play(), &mut events);
                    player.observe(&events);
                }
            }
        }
        game
    }

    #[test]
    fn each_seat_brings_named_moves_home_at_its_own_pace() {
        let pieces = |pace| play(&mut EitherEnd(None), Some(pace), 10).scoreboard.pieces;
        assert_eq!([0.5, 1.0].map(pieces), [4, 8]);
        assert_eq!(play(&mut Person::default(), Some(1000.0), 2).scoreboard.ticks, 120);
    }

    #[test]
    fn a_replay_runs_in_real_time_until_a_pace_is_chosen_and_then_leaves() {
        let recorded = Table::new(Setup::new(Rules::modern(), 1)).play_best(50);
        let mut player = Replayer(recorded.replay());
        assert_eq!(play(&mut player, None, 1).scoreboard.ticks, 60);
        assert_eq!(play(&mut player, Some(100.0), 1), recorded.game);
    }
}
