//! One run of multilevel splitting: the rate of top-outs as a product of shares that can be counted.
//!
//! Ordinary play shows how often a calm board reaches a first level of danger. Copies of those boards
//! show the share that reach the next level before calm returns, and so on until all have topped out.
//! Each level is set before the games that test it, which keeps the product unbiased.

use crate::ai::risk::{Life, Walker};
use crate::game::{Game, Setup};

/// The pieces that show what is calm for this player.
const WARM_UP: usize = 1_000;
/// Pieces of ordinary play, for each copy and row of the board. On a tall board the rare kinds of
/// trouble count most, and so each copy there should start from a board of its own.
const ORDINARY: usize = 6;
/// Levels are set so far apart that about this share of the copies reach the next.
const WANTED_SHARE: f64 = 0.4;
/// A copy that neither climbs nor calms down in so many pieces is in no danger.
const LONGEST_CLIMB: u32 = 10_000;

/// A copy that stands for `weight` times as many games as the others did at the start.
pub(super) type Weighted = (Life, f64);

/// The copies that reached one level.
pub(super) struct Stage {
    pub copies: Vec<Weighted>,
    /// Of those that set out from the level before.
    pub share: f64,
}

pub(super) struct Climb {
    pub top_outs_per_piece: f64,
    pub lines_per_piece: f64,
    /// From the first level up.
    pub stages: Vec<Stage>,
}

pub(super) async fn climb(walker: &mut Walker, setup: &Setup, copies: usize) -> Climb {
    let (mut life, mut dangers) = (fresh(walker, setup), Vec::with_capacity(WARM_UP));
    for _ in 0..WARM_UP {
        walker.step(&mut life).await;
        if life.is_lost() {
            life = fresh(walker, setup);
        }
        dangers.push(life.danger());
    }
    let mut sorted = dangers.clone();
    sorted.sort_unstable();
    let calm = sorted[WARM_UP / 2];
    let mut level = sorted[WARM_UP * 9 / 10].max(calm + 1);
    let latest = dangers.iter().rfind(|&&danger| danger <= calm || danger >= level);
    let mut is_calm = latest.is_none_or(|&danger| danger <= calm);

    let pieces = ORDINARY * copies * usize::from(setup.rules.height);
    let (lines_before, mut risen) = (walker.lines, Vec::new());
    for _ in 0..pieces {
        walker.step(&mut life).await;
        let danger = life.danger();
        if is_calm && danger >= level {
            risen.push((life.clone(), 1.0));
            is_calm = false;
        }
        is_calm |= danger <= calm || life.is_lost();
        if life.is_lost() {
            life = fresh(walker, setup);
        }
    }
    let lines_per_piece = (walker.lines - lines_before) as f64 / pieces as f64;
    let mut stage = Stage { share: risen.len() as f64 / pieces as f64, copies: risen };
    let (mut stages, mut step) = (Vec::new(), f64::from(level - calm) / 2.0);
    while stage.copies.iter().any(|copy| !copy.0.is_lost()) {
        let rise = (step.round() as u32).max(1);
        level += rise;
        let next = next_stage(walker, &stage.copies, copies, [calm, level, rise]).await;
        // The share falls about exponentially with the height of the step.
        let steepness = libm::log(next.share.clamp(0.01, 0.9)) / libm::log(WANTED_SHARE);
        step = f64::from(rise) / steepness.clamp(0.67, 2.0).sqrt();
        stages.push(std::mem::replace(&mut stage, next));
    }
    stages.push(stage);
    Climb {
        top_outs_per_piece: stages.iter().map(|it| it.share).product(),
        lines_per_piece,
        stages,
    }
}

/// A new game, as follows a top-out.
fn fresh(walker: &mut Walker, setup: &Setup) -> Life {
    let [seed, game] = [(); 2].map(|()| walker.dice.roll(u32::MAX).into());
    walker.life(Game::new(Setup { seed, game, ..setup.clone() }))
}

async fn next_stage(
    walker: &mut Walker,
    from: &[Weighted],
    count: usize,
    marks: [u32; 3],
) -> Stage {
    let spacing = from.iter().map(|copy| copy.1).sum::<f64>() / count as f64;
    let (mut due, mut copies) = (spacing * walker.dice.fraction(), Vec::new());
    for (life, weight) in from {
        due -= weight;
        while due < 0.0 {
            due += spacing;
            let copy = walker.copy(life);
            copies.extend(rise(walker, copy, marks).await);
        }
    }
    Stage { share: copies.iter().map(|copy| copy.1).sum::<f64>() / count as f64, copies }
}

/// Plays a copy until it reaches `level`, or else is calm. The way down is long and seldom turns, so
/// each time that a copy has sunk two steps it either stops or counts double.
async fn rise(
    walker: &mut Walker,
    mut life: Life,
    [calm, level, step]: [u32; 3],
) -> Option<Weighted> {
    let fall = 2 * step;
    let (mut weight, mut toss_at) = (1.0, level.saturating_sub(step + fall));
    for _ in 0..LONGEST_CLIMB {
        let danger = life.danger();
        if danger >= level {
            return Some((life, weight));
        }
        if danger <= calm || danger < toss_at && walker.dice.roll(2) == 0 {
            return None;
        }
        if danger < toss_at {
            (weight, toss_at) = (2.0 * weight, toss_at.saturating_sub(fall));
        }
        walker.step(&mut life).await;
    }
    None
}
