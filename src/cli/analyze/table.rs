//! An analysis as a table for people.

use super::risks::Risks;
use crate::ai::explain::{self, Group};
use crate::ai::perfect_clear::{PerfectClear, PerfectClears};
use crate::ai::{Analysis, Candidate, DEFAULT_LINES, export};
use crate::cli::output;
use crate::lang::Language;
use crate::numbers::{percent, without_minus_zero};
use crate::position::Position;
use crate::rules::{Board, Cell, Move, Spin};

/// An outside bot adds `remarks` above the table, and a mark on the row of its move.
pub(super) fn render(
    analysis: &Analysis,
    position: &Position,
    clears: &PerfectClears,
    remarks: Vec<String>,
    bots_move: Option<Move>,
    risks: Option<&Risks>,
) -> String {
    let name = output::one_line(&analysis.weights.name);
    let mut lines =
        vec![format!("{} candidates, by the weights {name}.", analysis.candidates.len())];
    if let Some(best) = analysis.best() {
        lines.push(format!("Best: {}, drawn as @.", describe_move(best.played)));
        lines.push(format!("Why? {}\n", explain::plan(analysis, best, Language::ENGLISH)));
        lines.extend(position.field_lines());
        lines.extend(picture(&position.board, &[best.played]));
        let contenders = analysis.candidates.iter().zip(1..).take(DEFAULT_LINES).skip(1);
        let why = |(candidate, rank): (&Candidate, usize)| {
            format!("Why not {rank}? {}", explain::why_not(analysis, candidate, Language::ENGLISH))
        };
        lines.push(String::new());
        lines.extend(contenders.filter(|it| it.0.forecast.is_some()).map(why));
        lines.extend(remarks);
        lines.extend(perfect_clear(analysis, clears));
        lines.push(legend(analysis));
        let mut rows = rows(analysis, clears, bots_move);
        if let Some(Risks { each, playouts, horizon }) = risks {
            lines.push(format!(
                "The risk is the share of {playouts} games that top out within {horizon} more pieces.\n"
            ));
            let cells =
                ["risk".into()].into_iter().chain(each.iter().map(|risk| percent(risk.mean)));
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(2, cell));
        }
        lines.push(output::table(rows, &[1]));
    }
    lines.join("\n")
}

/// The shortest one, move by move, and a word if the solver gave up.
fn perfect_clear(analysis: &Analysis, clears: &PerfectClears) -> Vec<String> {
    let (ranked, mut lines) = (analysis.moves(), Vec::new());
    if let Some(line) = clears.shortest(&ranked) {
        let rank = analysis.index_of(line[0]).map_or(0, |index| index + 1);
        lines.push(format!("\nPerfect clear (PC) in {}, from rank {rank}:", line.len()));
        let step = |(&played, number): (_, usize)| format!("  {number}. {}", describe_move(played));
        lines.extend(line.iter().zip(1..).map(step));
    }
    if ranked.iter().any(|&first| *clears.of(first) == PerfectClear::Unknown) {
        lines.push(
            "\nThe search for perfect clears reached its limit, so more moves may have one.".into(),
        );
    }
    lines
}

/// Such as `hold, T (3,0) (4,0) (5,0) (4,1) spin`.
pub(in crate::cli) fn describe_move(played: Move) -> String {
    let cells = export::cells(played).map(|(x, y)| format!("({x},{y})")).join(" ");
    let hold = if played.hold { "hold, " } else { "" };
    let spin = match played.spin {
        Spin::None => "",
        Spin::Mini => " mini spin",
        Spin::Full => " spin",
    };
    format!("{hold}{} {cells}{spin}", played.placement.piece)
}

/// The board once for each move, side by side, with the move drawn as `@`.
pub(in crate::cli) fn picture(board: &Board, moves: &[Move]) -> Vec<String> {
    let tops = moves.iter().map(|played| played.placement.top() + 1);
    let top = tops.fold(board.bits().stack_height() as i8, i8::max);
    let row = |y: i8, played: &Move| {
        let symbol = |x: u8| match board.get(x.into(), y as usize) {
            Cell::Empty if played.placement.cells().contains(&(x as i8, y)) => '@',
            cell => cell.symbol(),
        };
        format!("  {y:>2} |{}|", (0..board.bits().width()).map(symbol).collect::<String>())
    };
    (0..top).rev().map(|y| moves.iter().map(|played| row(y, played)).collect()).collect()
}

fn legend(analysis: &Analysis) -> String {
    let mut legend = String::from(match Group::all(&analysis.weights).first() {
        Some(Group::Family(_)) => {
            "\nEach column adds up a family of features; --json has them all.\n"
        }
        _ => "\nEach term is its value, then value x weight in brackets.\n",
    });
    if analysis.full_depth > 1 {
        legend += &format!(
            "The numbers are for each move's best plan of {} moves. A total with ~ comes of a short search, \
             and may be too low; --multi searches more moves in full.\n",
            analysis.full_depth
        );
    }
    legend
}

fn rows(analysis: &Analysis, clears: &PerfectClears, bots_move: Option<Move>) -> Vec<Vec<String>> {
    let mut groups = Group::all(&analysis.weights);
    let forecasts = analysis.candidates.iter().filter_map(|candidate| candidate.forecast.as_ref());
    let may_top_out = forecasts.flat_map(|it| &it.reasons).any(|reason| reason.feature.is_none());
    groups.extend(may_top_out.then_some(Group::TopOut));
    let heading = |&group: &Group| match group {
        Group::Feature(feature) => feature.name().into(),
        _ => group.name(Language::ENGLISH),
    };
    let headings = ["rank", "move", "total", "gap"].map(String::from).into_iter();

    let row = |(candidate, rank): (&Candidate, usize)| {
        let note = if candidate.reachable { "" } else { " (out of reach)" };
        let clear = clears.of(candidate.played).line();
        let clear = clear.map(|line| format!(" (PC in {})", line.len())).unwrap_or_default();
        let bot = if bots_move == Some(candidate.played) { " (bot)" } else { "" };
        let mut row = vec![rank.to_string(), describe_move(candidate.played) + note + &clear + bot];
        let Some(forecast) = &candidate.forecast else {
            row.push("fatal".into());
            return row;
        };
        let about = if candidate.is_rough { "~" } else { "" };
        row.push(format!("{about}{:.2}", without_minus_zero(candidate.total(), 2)));
        let gap = analysis.gap(candidate).filter(|_| rank > 1);
        row.push(gap.map(|gap| format!("{:.2}", without_minus_zero(gap, 2))).unwrap_or_default());
        let cell = |&group: &Group| {
            let part = group.contribution(&forecast.reasons);
            match (group, forecast.reasons.iter().find(|reason| group.holds(reason.feature))) {
                (Group::Feature(_), Some(reason)) => {
                    let value = (without_minus_zero(reason.value, 2) * 100.0).round() / 100.0;
                    format!("{value} ({:+.1})", without_minus_zero(part, 1))
                }
                _ => format!("{:+.2}", without_minus_zero(part, 2)),
            }
        };
        row.extend(groups.iter().map(cell));
        row
    };
    let headings = headings.chain(groups.iter().map(heading)).collect();
    [headings].into_iter().chain(analysis.candidates.iter().zip(1..).map(row)).collect()
}
