//! Plays a few pieces, then shows the best moves with their reasons and what would follow.
//!
//! `cargo run --no-default-features --example explain`

use stacklens::{Error, Game, Rules, Weights};

fn main() -> Result<(), Error> {
    let weights = Weights::load("attacker")?.with_nodes(20_000)?;
    let mut game = Game::new(&Rules::modern(), 7);
    while game.pieces() < 20 && !game.is_over() {
        game.play(&game.candidates(&weights)[0])?;
    }
    let Some(position) = game.position() else { return Ok(()) };
    println!("After {} lines and {} rows sent:\n{position}", game.lines(), game.attack());

    for candidate in position.analyze(&weights, 3).iter().take(3) {
        println!("{:.1} for {}", candidate.total(), candidate.to_move());
        let mut reasons = Vec::from_iter(candidate.reasons().into_iter().flatten());
        reasons.sort_by(|a, b| b.contribution().abs().total_cmp(&a.contribution().abs()));
        for reason in reasons.iter().take(3) {
            println!("  {:+7.1} {}", reason.contribution(), reason.feature());
        }
        candidate.continuation().take(2).for_each(|later| println!("  next: {later}"));
        println!("  {}\n", candidate.why().unwrap_or_default());
    }
    Ok(())
}
