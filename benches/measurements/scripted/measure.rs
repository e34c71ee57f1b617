//! How well a grader does on the scripts' games. A game that is not clean counts in no figure,
//! and a clean one that gives no chance for a fault does not count in that fault's.

use std::fmt;
use std::ops::Range;

use super::faults::{StagedFault, with_fault};
use super::games::{SCRIPTED_MODES, ScriptedGame, scripted_game};
use super::player::Script;
use crate::game::Mode;
use crate::replay::PlayedMove;

/// What a grader says of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    pub loss: f64,
    /// A mistake or a blunder.
    pub is_mistake: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OutOf {
    pub count: usize,
    pub of: usize,
}

/// The figures of one script in one mode.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GraderFigures {
    pub clean_games: OutOf,
    /// Moves of clean games that are called mistakes.
    pub false_alarms: OutOf,
    /// Games in which the misdrop is a mistake, and costs more than every move before it.
    pub misdrops: OutOf,
    /// Games in which that move is a mistake.
    pub blocked_wells: OutOf,
    pub missed_doubles: OutOf,
}

/// Prints as a table.
pub(crate) struct ScriptedFigures(pub Vec<(Script, Mode, GraderFigures)>);

/// Plays each seed with each script in each mode. `grade` gives one verdict for each move.
pub(crate) fn measure(
    seeds: Range<u64>,
    grade: impl Fn(&[PlayedMove]) -> Vec<Judged>,
) -> ScriptedFigures {
    let mut rows = Vec::new();
    for script in Script::ALL {
        for mode in SCRIPTED_MODES {
            let mut figures = GraderFigures::default();
            seeds.clone().for_each(|seed| figures.add(&scripted_game(script, mode, seed), &grade));
            rows.push((script, mode, figures));
        }
    }
    ScriptedFigures(rows)
}

impl GraderFigures {
    pub(super) fn add(
        &mut self,
        game: &ScriptedGame,
        grade: impl Fn(&[PlayedMove]) -> Vec<Judged>,
    ) {
        let grade = |moves: &[PlayedMove]| {
            let verdicts = grade(moves);
            assert_eq!(verdicts.len(), moves.len(), "one verdict for each move");
            verdicts
        };
        self.clean_games.add(game.is_clean());
        if !game.is_clean() {
            return;
        }
        grade(&game.moves).iter().for_each(|it| self.false_alarms.add(it.is_mistake));
        for (fault, found) in [
            (StagedFault::Misdrop, &mut self.misdrops),
            (StagedFault::BlockedWell, &mut self.blocked_wells),
            (StagedFault::MissedDouble, &mut self.missed_doubles),
        ] {
            let Some(faulty) = with_fault(game, fault) else { continue };
            let verdicts = grade(&faulty.moves);
            let Judged { loss, is_mistake } = verdicts[faulty.at];
            let is_costliest = verdicts[..faulty.at].iter().all(|earlier| earlier.loss < loss);
            found.add(is_mistake && (is_costliest || fault != StagedFault::Misdrop));
        }
    }
}

impl ScriptedFigures {
    /// One figure over all scripts and modes.
    pub fn total(&self, figure: impl Fn(&GraderFigures) -> OutOf) -> OutOf {
        let add = |sum: OutOf, it: OutOf| OutOf { count: sum.count + it.count, of: sum.of + it.of };
        self.0.iter().map(|(_, _, figures)| figure(figures)).fold(OutOf::default(), add)
    }
}

impl OutOf {
    fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }

    /// NaN of nothing, so that no bound on it holds.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of as f64
    }
}

impl fmt::Display for OutOf {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.of {
            0 => write!(out, "-"),
            of => write!(out, "{} of {of} ({:.1}%)", self.count, 100.0 * self.share()),
        }
    }
}

impl fmt::Display for ScriptedFigures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let columns: [fn(&GraderFigures) -> OutOf; 5] = [
            |it| it.clean_games,
            |it| it.false_alarms,
            |it| it.misdrops,
            |it| it.blocked_wells,
            |it| it.missed_doubles,
        ];
        let found = "misdrops found | blocked wells found | missed doubles found";
        writeln!(out, "| script | mode | clean games | clean moves faulted | {found} |")?;
        for (script, mode, figures) in &self.0 {
            let cells = columns.map(|column| column(figures).to_string()).join(" | ");
            writeln!(out, "| {script:?} | {} | {cells} |", mode.name())?;
        }
        writeln!(
            out,
            "| all | all | {} |",
            columns.map(|it| self.total(it).to_string()).join(" | ")
        )
    }
}
