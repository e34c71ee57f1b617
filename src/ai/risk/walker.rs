//! Playing on from a game, or from copies of it, a piece at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use super::relay::Relay;
use crate::rules::lanes::{self, Kernel};
use fearless_simd::Simd;

use crate::ai::drops::{Dropper, Stack};
use crate::ai::{Allowance, Budget, Chooser, Situation, Weights};
use crate::game::{Ending, Game, Goal, TICKS_PER_SECOND};
use crate::rules::bitboard::rows_below;
use crate::rules::dealer::Dice;
use crate::rules::garbage::Garbage;
use crate::rules::{Move, Piece, Rules};

/// Queued garbage ripens as if 2.5 pieces were placed a second.
const TICKS_PER_PIECE: u64 = TICKS_PER_SECOND * 2 / 5;
/// On the fast path, nodes are counted for so many pieces at once.
const DROPS_AT_ONCE: u64 = 64;

/// A game, in the lightest form that a walker can play.
#[derive(Clone)]
pub(crate) enum Life {
    /// On the fast path, with the pieces that are known to come.
    Drops(Stack, VecDeque<Piece>),
    Whole(Box<Game>),
    Lost,
}

impl Life {
    pub fn is_lost(&self) -> bool {
        matches!(self, Self::Lost)
    }

    /// Higher as a top-out comes nearer.
    #[inline]
    pub fn danger(&self) -> u32 {
        match self {
            Self::Drops(stack, _) => lanes::run(Danger {
                rows: &stack.rows,
                height: stack.height,
                full_row: stack.full_row,
            }),
            Self::Whole(game) => {
                let board = game.board.bits();
                let full_row = rows_below(board.width().into()) as u16;
                let (rows, height) = (&Vec::from_iter(board.rows()), board.stack_height() as usize);
                lanes::run(Danger { rows, height, full_row })
            }
            Self::Lost => u32::MAX,
        }
    }
}

/// The columns' heights, and 3 for each run of empty cells past a row's first. `rows` must go on to
/// a multiple of four, since four are counted at once. As a kernel it gets the processor's bit count.
struct Danger<'a> {
    rows: &'a [u16],
    height: usize,
    full_row: u16,
}

impl Kernel for Danger<'_> {
    type Output = u32;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, _: S) -> u32 {
        let Self { rows, height, full_row } = self;
        const EACH_ROW: u64 = 0x0001_0001_0001_0001;
        let (mut above, mut danger) = (0, 0);
        for rows in rows[..height.next_multiple_of(4)].as_chunks::<4>().0.iter().rev() {
            let cells = rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
            let empty = cells ^ (u64::from(full_row) * EACH_ROW);
            let runs = (empty & (!(empty << 1) | EACH_ROW)).count_ones();
            let mut solid = cells | above << 48;
            solid |= solid >> 16;
            solid |= solid >> 32;
            (above, danger) = (solid & 0xffff, danger + solid.count_ones() + 3 * (runs - 4));
        }
        danger
    }
}

#[allow(clippy::large_enum_variant, reason = "a walker has only one")]
enum Mover {
    Ours(Chooser),
    Guest(Relay),
}

pub(crate) struct Walker {
    rules: Rules,
    kinds: Vec<Piece>,
    dropper: Option<Dropper>,
    mover: Mover,
    allowance: Allowance,
    /// All that is still to be drawn comes from these.
    pub dice: Dice,
    /// Over all that it has played.
    pub pieces: u64,
    pub lines: u64,
}

impl Walker {
    pub fn new(rules: Rules, weights: Arc<Weights>, budget: Budget, allowance: Allowance) -> Self {
        let dropper = Dropper::new(&rules, &weights).filter(|_| budget.depth == 1);
        let mover = Mover::Ours(Chooser::new(rules, weights, budget));
        Self { dropper, mover, ..Self::of_guest(rules, Relay::default(), allowance) }
    }

    pub fn of_guest(rules: Rules, relay: Relay, allowance: Allowance) -> Self {
        Self {
            rules,
            kinds: rules.pieces.iter().collect(),
            dropper: None,
            mover: Mover::Guest(relay),
            allowance,
            dice: Dice::of_trial(0, 0),
            pieces: 0,
            lines: 0,
        }
    }

    /// The pieces that are waiting in the game stay, whether or not a player sees them.
    pub fn life(&self, game: Game) -> Life {
        if game.scoreboard.ending == Some(Ending::ToppedOut) {
            return Life::Lost;
        }
        let is_plain = game.setup.mode.goal == Goal::None && game.queue.garbage == Garbage::None;
        match Stack::of(game.board.bits()) {
            Some(stack) if is_plain && self.dropper.is_some() => {
                Life::Drops(stack, game.view().position().queue.into())
            }
            _ => Life::Whole(Box::new(game)),
        }
    }

    /// The same position, with fresh luck.
    pub fn copy(&mut self, life: &Life) -> Life {
        let mut copy = life.clone();
        if let Life::Whole(game) = &mut copy {
            game.reroll(&mut self.dice);
        }
        copy
    }

    #[inline]
    pub fn draw(&mut self) -> Piece {
        self.kinds[self.dice.roll(self.kinds.len() as u32) as usize]
    }

    /// Places one piece, unless the game is over.
    #[inline]
    pub async fn step(&mut self, life: &mut Life) {
        let lines = match life {
            Life::Drops(stack, known) => {
                let piece = known.pop_front().unwrap_or_else(|| self.draw());
                if self.pieces.is_multiple_of(DROPS_AT_ONCE) {
                    self.allowance.spend(DROPS_AT_ONCE * 2 * u64::from(self.rules.width)).await;
                }
                self.dropper.as_mut().and_then(|dropper| dropper.play(stack, piece))
            }
            Life::Whole(game) => {
                let Some(situation) = Situation::of_game(game) else { return };
                // Boxed, so that the fast path does not carry the state of a search.
                let best = match &mut self.mover {
                    Mover::Ours(ai) => Box::pin(ai.choose(situation, None, &self.allowance)).await,
                    Mover::Guest(it) => {
                        Box::pin(it.ask(game.view().position(), &self.allowance)).await
                    }
                };
                let lines = best.map(|played| place(game, played));
                lines.filter(|_| game.scoreboard.ending != Some(Ending::ToppedOut))
            }
            Life::Lost => return,
        };
        self.pieces += 1;
        match lines {
            Some(lines) => self.lines += u64::from(lines),
            None => *life = Life::Lost,
        }
    }

    /// Whether it tops out within `horizon` pieces.
    pub async fn is_lost_within(&mut self, mut life: Life, horizon: u32) -> bool {
        for _ in 0..horizon {
            self.step(&mut life).await;
            if life.is_lost() {
                break;
            }
        }
        life.is_lost()
    }

    /// One game of fresh luck from `game`, after `first` if that is given. Whatever the first move,
    /// the same `number` brings the same pieces.
    pub async fn play_out(
        &mut self,
        game: &Game,
        first: Option<Move>,
        number: u64,
        horizon: u32,
    ) -> bool {
        let mut game = game.clone();
        self.dice = Dice::of_trial(game.scoreboard.pieces, number);
        game.reroll(&mut self.dice);
        if let Some(played) = first {
            place(&mut game, played);
        }
        self.allowance.spend(1).await;
        self.is_lost_within(self.life(game), horizon).await
    }
}

/// Gives the lines cleared.
pub(super) fn place(game: &mut Game, played: Move) -> u32 {
    game.scoreboard.ticks += 1;
    let lines = game.play().place(played).cleared.count_ones();
    game.scoreboard.ticks += TICKS_PER_PIECE - 1;
    lines
}
