//! `replay --postmortem`.

use serde_json::{Value, json};

use crate::ai::risk::PostMortem;
use crate::ai::risk::post_mortem::{MoveRisk, TurningPoint};
use crate::cli::analyze::table::{describe_move, picture};
use crate::cli::moves::move_json;
use crate::cli::output;
use crate::lang::Language;
use crate::numbers::{percent, without_minus_zero};
use crate::replay::{Playback, Replay};

fn number_of(post_mortem: &PostMortem, turn: TurningPoint) -> u64 {
    post_mortem.moves[turn.index].number
}

pub(super) fn add_to_json(post_mortem: &PostMortem, report: &mut Value) {
    let PostMortem { weights, horizon, first_risk, moves, turning_point: turn } = post_mortem;
    let safer = turn.map(|turn| json!({"played": move_json(turn.safer), "risk": turn.risks[1]}));
    for (key, value) in [
        ("played_out_by", json!(weights)),
        ("horizon", json!(horizon)),
        ("first_risk", json!(first_risk)),
        ("moves", json!(moves)),
        ("turning_point", json!(turn.map(|turn| number_of(post_mortem, turn)))),
        ("safer_move", json!(safer)),
        ("why", json!(post_mortem.in_words(Language::ENGLISH))),
    ] {
        report[key] = value;
    }
}

pub(super) fn describe_risks(post_mortem: &PostMortem) -> String {
    let points = |part: f64| match without_minus_zero(100.0 * part, 0) {
        0.0 => String::new(),
        points => format!("{points:+.0}"),
    };
    let row = |&MoveRisk { number, risk, luck, garbage, choice }: &MoveRisk| {
        let is_turn =
            post_mortem.turning_point.is_some_and(|it| number_of(post_mortem, it) == number);
        let note = if is_turn { "the turning point" } else { "" };
        [
            number.to_string(),
            percent(risk),
            points(luck),
            points(garbage),
            points(choice),
            note.into(),
        ]
    };
    let [luck, garbage, choice] = post_mortem.totals().map(points);
    let rows = [["move", "risk", "luck", "garbage", "choice", ""].map(String::from)]
        .into_iter()
        .chain(post_mortem.moves.iter().skip_while(|it| it.risk < 0.02).map(row))
        .chain([["in all".into(), String::new(), luck, garbage, choice, String::new()]]);
    format!(
        "\nThe risk is the chance that {} tops out within {} pieces after the move.\n\n{}",
        output::one_line(&post_mortem.weights),
        post_mortem.horizon,
        output::table(rows, &[5])
    )
}

pub(super) fn describe_turning_point(post_mortem: &PostMortem, replay: &Replay) -> String {
    let mut lines = vec![format!("\n{}", post_mortem.in_words(Language::ENGLISH))];
    if let Some(turn) = post_mortem.turning_point
        && let Some(then) = Playback::new(replay).nth(number_of(post_mortem, turn) as usize - 1)
    {
        let position = then.before.view().position().seen_under(&replay.setup.rules);
        lines.push(format!("  played (left): {}", describe_move(turn.played)));
        lines.push(format!("  safer (right): {}", describe_move(turn.safer)));
        lines.extend(position.field_lines());
        lines.extend(picture(&position.board, &[turn.played, turn.safer]));
    }
    lines.join("\n")
}
