//! What `replay` says of a match.

use serde_json::{Value, json};

use crate::ai::win_chance::win_chance;
use crate::cli::output::one_line;
use crate::cli::side_choice::{names, solo_name};
use crate::host::time::utc_date;
use crate::replay::{MatchReplay, Playback, Replay, SideFigures};

pub(super) fn to_json(replay: &MatchReplay) -> Value {
    let mut report = rounds_json(names(replay), replay.wins(), replay.figures());
    for (number, round) in replay.rounds.iter().enumerate() {
        for side in 0..2 {
            let [own, other] = [side, 1 - side].map(|side| Playback::new(&round[side]));
            let chances = own.beside(other, |games| (1000.0 * win_chance(games)).round() / 1000.0);
            report["rounds"][number][side]["win_chances"] = chances.into();
        }
    }
    report
}

/// An imported solo game, as one round with one player.
pub(super) fn solo_json(replay: &Replay) -> Value {
    let figures = SideFigures::of(replay);
    rounds_json([solo_name(replay)], [figures.won.into()], vec![[figures]])
}

fn rounds_json<const N: usize>(
    names: [&str; N],
    wins: [u32; N],
    rounds: Vec<[SideFigures; N]>,
) -> Value {
    let named = |(name, figures): (&str, SideFigures)| {
        let mut fields = json!(figures);
        fields["name"] = json!(name);
        fields
    };
    let round = |round| Value::from_iter(names.into_iter().zip(round).map(named));
    let rounds = Value::from_iter(rounds.into_iter().map(round));
    json!({"players": names[..], "wins": wins[..], "rounds": rounds})
}

pub(super) fn describe(replay: &MatchReplay) -> String {
    let ([first, second], [won, lost]) = (names(replay).map(one_line), replay.wins());
    let (summary, first_to) = (replay.summary(), replay.first_to);
    let mut lines = vec![
        format!("match   {first} {won}, {second} {lost}; first to {first_to}"),
        format!("rules   {}", one_line(&summary.rules.set.name)),
        format!("date    {}", utc_date(summary.date)),
        "\nround  seconds  pieces  lines  attack  sent   PPS    APM     VS  player".into(),
    ];
    for (round, number) in replay.figures().iter().zip(1..) {
        for (figures, name) in round.iter().zip(names(replay).map(one_line)) {
            let SideFigures { seconds, pieces, lines: cleared, attack, sent, .. } = figures;
            let (pace, rate, pressure) =
                (figures.pieces_a_second(), figures.attack_a_minute(), figures.vs());
            let result = if figures.won { ", won" } else { "" };
            let doubt = if figures.verified { "" } else { " (differs from the file)" };
            let counts =
                format!("{number:>5}{seconds:>9.1}{pieces:>8}{cleared:>7}{attack:>8}{sent:>6}");
            lines.push(format!(
                "{counts}{pace:>6.2}{rate:>7.1}{pressure:>7.1}  {name}{result}{doubt}"
            ));
        }
    }
    lines.join("\n")
}
