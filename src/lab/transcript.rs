//! Replays of the lab's games, whose pieces are put in place with no inputs and no ticks.

use std::collections::VecDeque;

use crate::ai::{Situation, route};
use crate::game::{Game, Goal, Input, Setup};
use crate::player::Player;
use crate::replay::Recorder;
use crate::rules::Move;

/// Two stretches and the previews must fit a position's queue.
const STRETCH_PIECES: usize = 500;

/// What is kept of one game, as JSON.
pub(crate) struct GameReplays {
    pub from_start: String,
    /// Why that replay stops early, if it does.
    pub shortfall: Option<Shortfall>,
    /// The last pieces, under [`Shortfall::SplitInTwo`].
    pub end: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    TooLong,
    /// Too long, but the end of the game has a replay of its own.
    SplitInTwo,
    /// Garbage left no room to turn a piece for a straight drop that the lab allows.
    NoRoute,
}

/// Plays the same moves as the lab, but by inputs.
pub(super) struct Transcript {
    game: Game,
    player: Player,
    recorder: Recorder,
    is_stuck: bool,
    /// The latest moves, in up to two stretches, each with the game before it.
    stretches: VecDeque<(Game, Vec<Move>)>,
}

impl Transcript {
    pub fn new(setup: Setup, player: Player) -> Self {
        let mut recorder = Recorder::new(setup.clone());
        recorder.mark_assisted();
        recorder.set_player(&player, false);
        Self {
            game: Game::new(setup),
            player,
            recorder,
            is_stuck: false,
            stretches: VecDeque::new(),
        }
    }

    pub fn add(&mut self, played: Move) {
        if self.is_stuck {
            return;
        }
        match self.stretches.back_mut().filter(|(_, moves)| moves.len() < STRETCH_PIECES) {
            Some((_, moves)) => moves.push(played),
            None => {
                self.stretches.drain(..self.stretches.len().saturating_sub(1));
                self.stretches.push_back((self.game.clone(), vec![played]));
            }
        }
        if self.recorder.is_full() {
            self.game.play().place(played);
        } else if let Some(ticks) = inputs_by_tick(&self.game, played) {
            let mut events = Vec::new();
            let mut ticks = ticks.into_iter();
            // After the last input, any delay runs out.
            while let Some(mut inputs) = ticks.next().or(self.game.queue.delay.map(|_| [].into())) {
                events.clear();
                self.game.play().tick(&mut inputs, &mut events);
                self.recorder.record(self.game.scoreboard.ticks, &events, &[]);
            }
        } else {
            self.is_stuck = true;
        }
    }

    pub fn finish(self, date: u64) -> GameReplays {
        let is_full = self.recorder.is_full();
        let end = if is_full { self.last_stretches() } else { None };
        let shortfall = match end {
            Some(_) => Some(Shortfall::SplitInTwo),
            None if is_full => Some(Shortfall::TooLong),
            None => self.is_stuck.then_some(Shortfall::NoRoute),
        };
        GameReplays { from_start: self.json(date), shortfall, end: end.map(|end| end.json(date)) }
    }

    fn json(&self, date: u64) -> String {
        self.recorder.to_replay(&self.game.scoreboard, &self.game.board, date).to_json()
    }

    /// The latest moves as a game of their own, from a position with the pieces that were dealt.
    /// `None` if a position cannot say all that matters: garbage to come, or a goal half met.
    fn last_stretches(&self) -> Option<Self> {
        let mut start = self.stretches.front()?.0.clone();
        let setup = start.setup.clone();
        if setup.garbage > 0.0 || setup.mode.goal != Goal::None {
            return None;
        }
        let moves = || self.stretches.iter().flat_map(|(_, moves)| moves);
        // A first hold takes one piece more.
        let dealt = moves().count() + 1 + usize::from(setup.rules.preview);
        start.queue.deal_up_to(dealt);
        let setup = setup.starting_at(&start.view().position()).ok()?;
        let mut end = Self::new(setup, self.player.clone());
        moves().for_each(|&played| end.add(played));
        Some(end)
    }
}

/// One input a tick, as the window's AI plays. The lab knows no gravity, so a move that gravity
/// would put out of reach gets all its inputs in one tick, before the piece can fall.
fn inputs_by_tick(game: &Game, played: Move) -> Option<Vec<VecDeque<Input>>> {
    let situation = Situation::of_game(game)?;
    if let Some(route) = route::timed(&situation, game.view().gravity(), None, &[played]).pop()? {
        return Some(route.into_iter().map(VecDeque::from_iter).collect());
    }
    let at_once = route::shortest(&situation, &[played]).pop()?;
    (!at_once.is_empty()).then(|| vec![at_once.into()])
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ai::{Analysis, presets};
    use crate::game::Mode;
    use crate::replay::{Playback, Replay};
    use crate::rules::Rules;
    use crate::rules::dealer::{Dice, Stream};

    /// A game whose pieces are put in place, its moves, and its transcript.
    fn play(
        setup: &Setup,
        pieces: usize,
        mut choose: impl FnMut(Situation) -> Move,
    ) -> (Game, Vec<Move>, Transcript) {
        let (mut game, mut transcript) =
            (Game::new(setup.clone()), Transcript::new(setup.clone(), Player::PERSON));
        let mut moves = Vec::new();
        while let Some(situation) = Situation::of_game(&game).filter(|_| moves.len() < pieces) {
            moves.push(game.play().place(choose(situation)).played);
            transcript.add(moves[moves.len() - 1]);
        }
        (game, moves, transcript)
    }

    fn reopened(json: &str) -> (Game, Vec<Move>) {
        let replay = Replay::from_json(json).unwrap();
        replay.check_ending().unwrap();
        (Playback::new(&replay).finish(), Playback::new(&replay).map(|it| it.played).collect())
    }

    #[test]
    fn random_moves_play_back_exactly_under_any_gravity_and_garbage() {
        let (modern, classic) = (Setup::new(Rules::modern(), 1), Setup::new(Rules::classic(), 1));
        let mut dice = Dice::new(1, 0, Stream::Pieces);
        for setup in [
            Setup { garbage: 0.5, ..modern.clone() },
            Setup { mode: Mode::Dig, ..modern.clone() },
            Setup { rules: Rules { width: 5, ..modern.rules }, ..modern },
            Setup { garbage: 2.0, ..classic.clone() },
            Setup { garbage: 0.5, ..Setup::new(Rules::ppt(), 1) },
            classic,
        ] {
            for game in 0..8 {
                let (game, moves, transcript) = play(&Setup { game, ..setup.clone() }, 999, |it| {
                    let moves = it.moves();
                    moves[dice.roll(moves.len() as u32) as usize]
                });
                let replays = transcript.finish(0);
                let (again, moves_again) = reopened(&replays.from_start);
                assert_eq!((replays.shortfall, moves_again), (None, moves));
                assert_eq!(again.board, game.board);
                assert_eq!(again.scoreboard.ending, game.scoreboard.ending);
            }
        }
    }

    #[test]
    fn a_move_that_gravity_leaves_no_time_for_is_made_in_one_tick() {
        let text = format!("queue: OO\n{}", "..#.......\n".repeat(8));
        let position = crate::position::parse(&text, "it").unwrap().remove(0).position;
        let setup = Setup { level: 19, position: Some(position), ..Setup::new(Rules::modern(), 0) };
        let (game, _, transcript) = play(&setup, 1, |situation| situation.moves()[0]);
        let (again, _) = reopened(&transcript.finish(0).from_start);
        assert!(game.board.bits().is_filled(0, 0));
        assert_eq!((again.board, again.scoreboard.ticks), (game.board, 1));
    }

    #[test]
    fn the_last_pieces_of_a_long_game_make_a_replay_that_ends_as_the_game_does() {
        let weights = Arc::new(presets::named("lee").unwrap());
        let best = |situation| Analysis::new(situation, Arc::clone(&weights)).candidates[0].played;
        let (game, moves, transcript) = play(&Setup::new(Rules::modern(), 3), 1_100, best);
        let (again, moves_again) = reopened(&transcript.last_stretches().unwrap().json(0));
        assert_eq!(moves_again, moves[500..]);
        assert_eq!((&again.board, again.queue.held), (&game.board, game.queue.held));
        assert!(again.queue.previews().eq(game.queue.previews()));
    }
}
