//! Fitting the chance to win, and checking it on games that the fit never saw.
//!
//! It prints `assets/win-chance.toml`, with the check in its comments.

use crate::ai::presets;
use crate::ai::win_chance::{SIGNS, Signs, chance_of, lead};
use crate::game::Mode;
use crate::host::Threads;
use crate::lab::versus::MatchConditions;
use crate::lab::{Cause, Conditions, GameReplays, Progress, ReplayStore, Run};
use crate::numbers::to_digits;
use crate::player::Player;
use crate::replay::{Playback, Recorded};
use crate::rules::{RuleSet, Rules};

/// For the fit, and as many again for the check.
const GAMES: u64 = 500;
const NODES: u64 = 2000;
/// Keeps the weight of a sign that is seldom seen near zero.
const RIDGE: f64 = 100.0;

/// The first side's lead as each of its pieces came in, and whether it won.
#[derive(Default)]
struct Samples(Vec<(Signs, bool)>);

impl ReplayStore for Samples {
    fn date(&self) -> u64 {
        0
    }

    fn save(&mut self, _: u64, replays: GameReplays) -> Result<(), Cause> {
        let Recorded::Match(replay) = Recorded::from_json(&replays.from_start)? else {
            return Ok(());
        };
        let ([own, other], [won, lost]) =
            (replay.rounds[0].each_ref().map(Playback::new), replay.wins());
        if won != lost {
            self.0.extend(own.beside(other, |games| (lead(games), won > lost)));
        }
        Ok(())
    }
}

fn play(set: RuleSet, seed: u64) -> Samples {
    let solo = Conditions { seed, ..Conditions::new(Rules::of(set), Mode::Endless) };
    // The two games of a deal would be one game if both sides had the same budget.
    let players = [NODES, NODES + 100].map(|nodes| {
        let mut weights = presets::fitting(set, Mode::Versus);
        weights.nodes = Some(nodes);
        Player::from(weights)
    });
    let run = Run {
        conditions: MatchConditions::new(solo).unwrap(),
        players: players.into(),
        games: 0..GAMES,
    };
    let mut samples = Samples::default();
    let played =
        run.play_with(&Threads::all_cores(), &Progress::default(), Some(&mut samples), |_, _| {});
    assert!(played.fault.is_none());
    samples
}

/// Logistic regression, by Newton's steps on one weight at a time.
fn fit(samples: &[(Signs, bool)]) -> Signs {
    let mut weights = [0.0; _];
    for at in (0..SIGNS.len()).cycle().take(150 * SIGNS.len()) {
        let spread =
            samples.iter().map(|it| it.0[at] * it.0[at]).sum::<f64>() / samples.len() as f64;
        let (mut slope, mut curve) = (-RIDGE * spread * weights[at], RIDGE * spread + 1e-9);
        for (lead, won) in samples {
            let chance = chance_of(lead, &weights);
            slope += (f64::from(*won) - chance) * lead[at];
            curve += chance * (1.0 - chance) * lead[at] * lead[at];
        }
        weights[at] += slope / curve;
    }
    weights.map(|weight| to_digits(weight, 3))
}

/// For each tenth from 50%: the mean chance that the sides ahead were given, and the share that won.
fn check(samples: &Samples, weights: &Signs) -> String {
    let mut tenths = [[0.0; 3]; 5];
    for (lead, won) in &samples.0 {
        let chance = chance_of(lead, weights);
        let (chance, won) = if chance < 0.5 { (1.0 - chance, !won) } else { (chance, *won) };
        let [count, given, wins] = &mut tenths[((10.0 * chance) as usize).min(9) - 5];
        (*count, *given, *wins) = (*count + 1.0, *given + chance, *wins + f64::from(won));
    }
    tenths
        .map(|[count, given, wins]| {
            format!("{:.0} won {:.0}", 100.0 * given / count, 100.0 * wins / count)
        })
        .join(", ")
}

pub(super) fn measure() {
    println!(
        "# The log-odds of winning, for each unit by which a side leads. This file is the output of"
    );
    println!(
        "#   cargo bench --no-default-features --features measurements --bench figures -- win-chance"
    );
    println!(
        "# Above each table are the percentages given and won, in games that the fit never saw."
    );
    for set in RuleSet::all().iter().copied().filter(|set| set.attack.counts) {
        // Neighbouring pieces say nearly the same.
        let weights = fit(&Vec::from_iter(play(set, 1).0.into_iter().step_by(3)));
        println!("\n# {}.", check(&play(set, 2), &weights));
        println!("[{}]", set.name);
        SIGNS.iter().zip(weights).for_each(|(name, weight)| println!("{name} = {weight:?}"));
    }
}
