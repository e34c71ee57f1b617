//! A bot in a match: it thinks off the frame, and its moves take time.

use std::sync::Arc;

use super::bot::BotPlayer;
use crate::ai::{self, Analysis, DEFAULT_LINES, Question, Situation, Weights};
use crate::app::shared::Job;
use crate::game::{Event, Falling, GameRef, Input, TICKS_PER_SECOND};
use crate::player::{Answer, Contender, Level, Pacing, Player, PlayerError, Tempo};
use crate::rules::Move;

/// About as many inputs as a move takes.
const INPUTS_A_MOVE: u64 = 4;
/// What the pace slider takes a piece to last, when two bots are watched faster or slower.
const TICKS_A_PIECE: f64 = 24.0;

/// What our AI plays one side with.
#[derive(Clone)]
pub(super) struct Sight {
    /// As the level has cut them down.
    pub weights: Arc<Weights>,
    pub level: Option<Level>,
}

impl Sight {
    pub fn new(weights: &Weights, level: Option<Level>) -> Self {
        let weights = level.map_or_else(|| weights.clone(), |level| level.weights(weights));
        Self { weights: Arc::new(weights), level }
    }
}

/// The piece in play, as much of it as `level` sees.
pub(super) fn look_at(game: GameRef<'_>, level: Option<Level>) -> Option<(Situation, Falling)> {
    let situation = Situation::of(game)?;
    Some((level.map_or(situation.clone(), |level| level.narrow(situation)), game.active.0?))
}

/// Who chooses a bot's moves.
pub(super) enum Mind<'a> {
    Ours(Sight),
    Outside(&'a mut BotPlayer),
}

/// Hands a [`Contender`] the move that was chosen elsewhere.
struct Relay(Option<Move>);

impl Player for Relay {
    fn answer(&mut self, _: GameRef<'_>) -> Result<Answer, PlayerError> {
        Ok(self.0.take().map_or(Answer::Thinking, Answer::Place))
    }
}

pub(super) struct MatchBot {
    pacing: Pacing,
    contender: Contender<Relay>,
    /// Whether it found the piece in play wherever someone else had left it.
    has_joined_late: bool,
    ticks_waited: u64,
    /// What it has chosen by, or is choosing by, for the piece in play.
    seen: Option<(Situation, Falling)>,
    thinking: Option<Job<Analysis>>,
    analysis: Option<Arc<Analysis>>,
}

impl MatchBot {
    pub fn new(pacing: Pacing) -> Self {
        Self {
            pacing,
            contender: Contender::new(Box::new(Relay(None)), pacing),
            has_joined_late: false,
            ticks_waited: 0,
            seen: None,
            thinking: None,
            analysis: None,
        }
    }

    /// Forgets what it meant to do, and goes on from how `game` stands.
    pub fn start_over(&mut self, game: GameRef<'_>) {
        *self = Self { has_joined_late: game.scoreboard.ticks > 0, ..Self::new(self.pacing) };
    }

    /// Someone else is steering its piece.
    pub fn give_way(&mut self) {
        *self = Self { has_joined_late: true, ..Self::new(self.pacing) };
    }

    pub fn seen(&self) -> Option<&(Situation, Falling)> {
        self.seen.as_ref()
    }

    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.analysis.as_ref()
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Takes its thought, if that is done. The panel wants it even while no tick runs.
    pub fn listen(&mut self) {
        if let Some(analysis) = self.thinking.as_mut().and_then(Job::poll) {
            self.analysis = Some(Arc::new(analysis));
            self.thinking = None;
        }
    }

    pub fn observe(&mut self, events: &[Event]) {
        if events.iter().any(Event::ends_the_piece) {
            self.has_joined_late = false;
            self.ticks_waited = 0;
            self.seen = None;
            self.thinking = None;
            self.analysis = None;
        }
    }

    pub fn with<'a>(&'a mut self, mind: Mind<'a>) -> impl Player + 'a {
        AtWork { bot: self, mind }
    }

    fn choose(&mut self, mind: &mut Mind, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        let Sight { weights, level } = match mind {
            Mind::Ours(sight) => sight,
            Mind::Outside(bot) => {
                self.seen = look_at(game, None);
                return match bot.fault() {
                    Some(fault) => Err(fault.into()),
                    None => bot.answer(game),
                };
            }
        };
        if self.thinking.is_none() && self.analysis.is_none() {
            self.seen = look_at(game, *level);
            let Some((situation, from)) = self.seen.clone() else { return Ok(Answer::Thinking) };
            // The panel's own question, so that it plays the first row of the table.
            let question = Question::new(situation, weights.clone(), Some(game.gravity()));
            let question = Question { from: Some(from), lines: DEFAULT_LINES, ..question };
            self.thinking = Some(Job::thinking(|| ai::think(question)));
        }
        self.listen();
        Ok(match self.analysis.as_ref().map(|analysis| analysis.best()) {
            None => Answer::Thinking,
            Some(Some(best)) => Answer::Place(best.played),
            Some(None) => Answer::Press(vec![Input::HardDrop]),
        })
    }

    /// Before a move that the seat steers at one input a tick, so that it is no faster for that.
    fn ticks_to_wait(&self, game: GameRef<'_>) -> u64 {
        let interval = self.pacing.cap.map_or(0.0, |cap| TICKS_PER_SECOND as f64 / cap) as u64;
        let inputs = INPUTS_A_MOVE * u64::from(game.setup.rules.set.timing.input_ticks);
        interval.max(inputs).saturating_sub(INPUTS_A_MOVE) + u64::from(self.pacing.hesitation)
    }
}

struct AtWork<'a> {
    bot: &'a mut MatchBot,
    mind: Mind<'a>,
}

impl Player for AtWork<'_> {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        let Self { bot, mind } = self;
        if game.active.0.is_none() {
            return Ok(Answer::Press(Vec::new()));
        }
        // A contender's routes start at the spawn, and know nothing of falling.
        if bot.has_joined_late || game.setup.has_gravity() {
            if bot.ticks_waited < bot.ticks_to_wait(game) {
                bot.ticks_waited += 1;
                return Ok(Answer::Press(Vec::new()));
            }
            return bot.choose(mind, game);
        }
        match bot.contender.answer(game)? {
            Answer::Thinking => {}
            inputs => return Ok(inputs),
        }
        match bot.choose(mind, game)? {
            Answer::Place(played) => {
                bot.contender.player.0 = Some(played);
                bot.contender.answer(game)
            }
            other => Ok(other),
        }
    }

    fn tempo(&self) -> Tempo {
        Tempo::Recorded { ticks_per_piece: TICKS_A_PIECE }
    }
}
