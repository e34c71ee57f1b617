//! An AI with features of its own, compared with a preset. With `bot`, it is a bot for `--bot`.
//!
//! `cargo run --no-default-features --example own_player`

use std::io;

use stacklens::{
    Board, Entrant, Error, Lab, Move, Player, PlayerError, Position, Rules, Suggestion, Weights,
};

struct Tidy;

fn terms(board: &Board) -> [(&'static str, f64); 3] {
    let heights = Vec::from_iter(board.columns().iter().map(|column| 64 - column.leading_zeros()));
    let height: u32 = heights.iter().sum();
    let holes = height - board.columns().iter().map(|column| column.count_ones()).sum::<u32>();
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    [("height", -2.0, height), ("holes", -7.0, holes), ("steps", -1.0, steps)]
        .map(|(name, weight, count)| (name, weight * f64::from(count)))
}

/// The moves, best first and fatal ones last.
fn ranked(position: &Position) -> Result<Vec<(Move, Board)>, Error> {
    let mut rated = Vec::new();
    for &played in position.moves() {
        let outcome = position.outcome(played)?;
        let board = outcome.board();
        let score: f64 = terms(&board).iter().map(|term| term.1).sum();
        rated.push((if outcome.is_fatal() { f64::MIN } else { score }, played, board));
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(rated.into_iter().map(|(_, played, board)| (played, board)).collect())
}

impl Player for Tidy {
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
        Ok(ranked(position)?[0].0)
    }

    // Only for the panel's columns; the lab needs no more than `choose`.
    fn suggest(&mut self, position: &Position) -> Result<Vec<Suggestion>, PlayerError> {
        let explained = |(played, board)| {
            let add = |it: Suggestion, (name, points)| it.with_term(name, points);
            terms(&board).into_iter().fold(Suggestion::new(played), add)
        };
        Ok(ranked(position)?.into_iter().map(explained).collect())
    }
}

fn main() -> Result<(), Error> {
    if std::env::args().nth(1).as_deref() == Some("bot") {
        return stacklens::serve("tidy", &mut Tidy, io::stdin().lock(), io::stdout());
    }
    let lab = Lab::new(&Rules::classic().with_size(10, 10)?).games(200);
    let comparison = lab.compare(Entrant::new(|| Tidy), Weights::load("lee")?)?;
    for (name, report) in ["tidy", "lee"].iter().zip(comparison.reports()) {
        println!("{name}: {:.1} lines a game", report.score().mean);
    }
    let [low, high] = comparison.difference().ci95;
    println!("{:?}: the difference is between {low:.1} and {high:.1}", comparison.verdict());
    Ok(())
}
