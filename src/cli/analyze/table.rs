//! An analysis as a table for people.

use crate::ai::{Analysis, Candidate, export};
use crate::position::{Position, letters};
use crate::rules::{Board, Cell, Move, Spin};

/// Past this many, the terms that vary least fold into one column.
const MAX_TERMS: usize = 9;

pub(super) fn render(analysis: &Analysis, position: &Position) -> String {
    let hold = position.hold.map_or("empty".into(), |piece| piece.to_string());
    let mut lines = vec![format!(
        "Queue {}, hold {hold}, weights {}: {} candidates.",
        letters(&position.queue),
        analysis.weights.name.replace(char::is_control, " "),
        analysis.candidates.len()
    )];
    if let Some(best) = analysis.best() {
        lines.push(format!("Best: {}, drawn as @.\n", describe_move(best.played)));
        lines.extend(picture(&position.board, &[best.played]));
        lines.push("\nEach term is its value, then value x weight in brackets.\n".into());
        lines.extend(aligned(&rows(analysis, best)));
    }
    lines.join("\n")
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

/// The terms that get a column, and those that are folded, as indices.
fn split_terms(analysis: &Analysis) -> (Vec<usize>, Vec<usize>) {
    let terms = analysis.weights.terms();
    let spread = |&index: &usize| {
        let living = analysis.candidates.iter().filter(|candidate| !candidate.fatal);
        let values = living.map(|candidate| candidate.values[index]);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        (high - low).max(0.0) * terms[index].1.abs()
    };
    let mut shown: Vec<usize> = (0..terms.len()).collect();
    shown.sort_by(|a, b| spread(b).total_cmp(&spread(a)));
    let folded = if terms.len() > MAX_TERMS { shown.split_off(MAX_TERMS - 1) } else { Vec::new() };
    shown.sort_unstable();
    (shown, folded)
}

fn rows(analysis: &Analysis, best: &Candidate) -> Vec<Vec<String>> {
    let (shown, folded) = split_terms(analysis);
    let is_deep = analysis.candidates.iter().any(|candidate| candidate.depth > 1);
    let mut headings = ["rank", "move", "total", "gap"].map(String::from).to_vec();
    headings.extend(is_deep.then(|| ["depth".into(), "lookahead".into()]).into_iter().flatten());
    headings.extend(shown.iter().map(|&index| analysis.weights.terms()[index].0.name().into()));
    headings.extend((!folded.is_empty()).then(|| format!("{} more", folded.len())));

    let row = |(candidate, rank): (&Candidate, usize)| {
        let note = if candidate.reachable { "" } else { " (out of reach)" };
        let mut row = vec![rank.to_string(), describe_move(candidate.played) + note];
        if candidate.fatal {
            row.push("fatal".into());
            return row;
        }
        row.push(format!("{:.2}", candidate.total()));
        // Totals of different depths are sums of different lengths.
        let is_comparable = rank > 1 && candidate.depth == best.depth && !best.fatal;
        let gap = is_comparable.then(|| format!("{:.2}", candidate.total() - best.total()));
        row.push(gap.unwrap_or_default());
        if is_deep {
            row.extend([candidate.depth.to_string(), format!("{:.2}", candidate.lookahead)]);
        }
        let parts: Vec<f64> = analysis.contributions(candidate).collect();
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let term = |&at: &usize| format!("{} ({:+.1})", rounded(candidate.values[at]), parts[at]);
        row.extend(shown.iter().map(term));
        let rest: f64 = folded.iter().map(|&index| parts[index]).sum();
        row.extend((!folded.is_empty()).then(|| format!("({rest:+.1})")));
        row
    };
    [headings].into_iter().chain(analysis.candidates.iter().zip(1..).map(row)).collect()
}

/// Sets the moves flush left and the numbers flush right.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(String::len).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let pad = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        1 => format!("{text:<width$}"),
        _ => format!("{text:>width$}"),
    };
    let line = |row: &Vec<String>| row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>();
    rows.iter().map(|row| line(row).join("  ").trim_end().into()).collect()
}
