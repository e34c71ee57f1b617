//! The shortest perfect clear of a position, or of each of its moves.

use super::dead_ends::DeadEnds;
use super::field::Field;
use super::ordering::{LineSoFar, having};
use super::pool::Pool;
use crate::ai::hand::Hand;
use crate::ai::meter::{Capped, Meter};
use crate::ai::{Allowance, Situation};
use crate::rules::Move;

/// The cap on nodes where a person waits for the answer: about a tenth of a second.
pub(crate) const NODE_CAP: u64 = 2_000_000;

/// Whether the known pieces can empty the board by clearing six rows or fewer, gravity aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PerfectClear {
    /// A shortest line. Its last move may swap the held piece for one that is not known yet.
    By(Vec<Move>),
    /// Also under rules that allow only straight drops.
    Impossible,
    /// The cap on nodes ended the solver first.
    Unknown,
}

impl PerfectClear {
    pub fn line(&self) -> Option<&[Move]> {
        match self {
            Self::By(line) => Some(line),
            Self::Impossible | Self::Unknown => None,
        }
    }
}

/// With any first move.
pub(crate) async fn shortest(
    situation: &Situation,
    node_cap: u64,
    allowance: &Allowance,
) -> PerfectClear {
    let (firsts, meter) = (situation.moves(), &mut Meter::new(Some(node_cap), None, allowance));
    let answers = solve(situation, &firsts, Wanted { lines: 1, ..Wanted::ALL }, meter).await;
    let lines = answers.iter().filter(|answer| answer.line().is_some());
    let unknown = answers.iter().filter(|&answer| *answer == PerfectClear::Unknown);
    lines.chain(unknown).next().cloned().unwrap_or(PerfectClear::Impossible)
}

/// `first` fits the board, but need not be one of the situation's moves.
pub(crate) async fn shortest_starting_with(
    situation: &Situation,
    first: Move,
    node_cap: u64,
    allowance: &Allowance,
) -> PerfectClear {
    let meter = &mut Meter::new(Some(node_cap), None, allowance);
    solve(situation, &[first], Wanted::ALL, meter).await.remove(0)
}

#[derive(Clone, Copy)]
pub(in crate::ai) struct Wanted {
    /// Longer lines count as impossible.
    pub most_placements: usize,
    /// Once this many first moves have a line, the rest stay unknown.
    pub lines: usize,
}

impl Wanted {
    pub const ALL: Self = Self { most_placements: usize::MAX, lines: usize::MAX };
}

/// The answer for each of `firsts`. Shorter lines are found sooner, and then earlier first moves.
pub(in crate::ai) async fn solve(
    situation: &Situation,
    firsts: &[Move],
    wanted: Wanted,
    meter: &mut Meter<'_>,
) -> Vec<PerfectClear> {
    let mut lines = vec![None; firsts.len()];
    let otherwise = match find_lines(situation, firsts, wanted, &mut lines, meter).await {
        Ok(()) => PerfectClear::Impossible,
        Err(Capped) => PerfectClear::Unknown,
    };
    lines.into_iter().map(|line| line.map_or(otherwise.clone(), PerfectClear::By)).collect()
}

async fn find_lines(
    situation: &Situation,
    firsts: &[Move],
    mut wanted: Wanted,
    lines: &mut [Option<Vec<Move>>],
    meter: &mut Meter<'_>,
) -> Result<(), Capped> {
    if !situation.rules.set.movement.free {
        return Ok(());
    }
    let (hand, queue) = Hand::start(situation);
    let known = 1 + situation.previews.len() + usize::from(situation.held.is_some());
    let lets_garbage_rise = |first: Move| {
        let outcome = (situation.incoming > 0).then(|| situation.outcome(first));
        outcome.is_some_and(|outcome| !outcome.award.perfect && outcome.risen() > 0)
    };
    for field in Field::all(&situation.board, known.min(wanted.most_placements)) {
        let start = LineSoFar::start(situation, field, hand, &queue);
        let unsolved = (0..firsts.len())
            .filter(|&index| lines[index].is_none() && !lets_garbage_rise(firsts[index]));
        let open = Vec::from_iter(unsolved.filter_map(|it| Some((it, start.tile(firsts[it])?))));
        // A single first move leaves less to tile; several share the tilings of the whole field.
        let (tiled, size) = match open[..] {
            [] => continue,
            _ if field.placements() > Pool::MOST => return Err(Capped),
            [(index, tile)] => (start.after(firsts[index], tile), field.placements() - 1),
            _ => (start, field.placements()),
        };
        let tiles = tiled.tilings(meter).await?;
        if tiles.is_empty() && size > 0 {
            continue;
        }
        let tilings = Vec::from_iter(tiles.chunks(size.max(1)));
        let mut dead_ends = DeadEnds::for_placements(field.placements());
        for &(index, tile) in &open {
            let left = match open.len() {
                1 => tilings.clone(),
                _ => having(&tilings, tile, meter).await?,
            };
            let after = start.after(firsts[index], tile);
            let Some(rest) = after.finish(&left, &mut dead_ends, meter).await? else { continue };
            lines[index] = Some([&[firsts[index]], &rest[..]].concat());
            wanted.lines -= 1;
            if wanted.lines == 0 {
                return Err(Capped);
            }
        }
    }
    Ok(())
}
