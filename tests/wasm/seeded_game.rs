//! One seeded game by `attacker`, which `.ci/wasm` runs both natively and as WebAssembly.

use stacklens::{Error, Game, Weights};

fn main() -> Result<(), Error> {
    let weights = Weights::load("attacker")?;
    let mut game = Game::modern(2026);
    while game.pieces() < 150 && !game.is_over() {
        game.play(&game.candidates(&weights)[0])?;
    }
    let (pieces, lines, score) = (game.pieces(), game.lines(), game.score());
    let board = game.board().join("\n");
    let report = format!("Result: {pieces} pieces, {lines} lines, {score} points\n{board}\nEnd");
    println!("{report}");
    // Bare WebAssembly has no output, so `run.mjs` looks for the report in its memory.
    std::hint::black_box(report.leak());
    Ok(())
}
