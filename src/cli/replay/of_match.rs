//! What `replay` says of a match, and choosing one side of one round.

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::Failure;
use crate::cli::options::within;
use crate::cli::output::one_line;
use crate::game::TICKS_PER_SECOND;
use crate::game::duel::RoundEnd;
use crate::replay::{MatchReplay, Playback};
use crate::user_text::quote;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "In a match")]
pub(in crate::cli) struct SideChoice {
    /// The round, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=1000_usize))]
    round: Option<usize>,
    /// The player: a name, or 1 or 2 [default: 1]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

fn names(replay: &MatchReplay) -> [&str; 2] {
    replay.sides.each_ref().map(|side| side.name.as_deref().unwrap_or("you"))
}

impl SideChoice {
    pub fn is_given(&self) -> bool {
        self.round.is_some() || self.player.is_some()
    }

    pub fn refuse_for_one_player(&self) -> Result<(), Failure> {
        let fault = "--round and --player are for the replay of a match, and this is none";
        if self.is_given() { Err(Failure::Usage(fault.into())) } else { Ok(()) }
    }

    /// The round and the side, both from 0.
    pub fn resolve(&self, replay: &MatchReplay) -> Result<(usize, usize), Failure> {
        let (round, rounds) = (self.round.unwrap_or(1), replay.rounds.len());
        if round > rounds {
            return Err(Failure::Usage(format!(
                "there is no round {round}; the match has {rounds}"
            )));
        }
        let (wanted, names) = (self.player.as_deref().map(str::trim), names(replay));
        let side = wanted.map_or(Some(0), |wanted| {
            let named = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
            named.or(["1", "2"].iter().position(|&number| number == wanted))
        });
        let side = side.ok_or_else(|| {
            let ([first, second], wanted) = (names.map(quote), quote(wanted.unwrap_or_default()));
            Failure::Usage(format!("no player is called {wanted}; they are {first} and {second}"))
        })?;
        Ok((round - 1, side))
    }
}

/// One side of one round, as it plays back.
#[derive(Serialize)]
struct Figures<'a> {
    name: &'a str,
    won: bool,
    seconds: f64,
    pieces: u64,
    lines: u64,
    attack: u64,
    sent: u64,
    board: Vec<String>,
}

fn rounds(replay: &MatchReplay) -> Vec<[Figures<'_>; 2]> {
    let figures = |round: usize, side: usize| {
        let game = Playback::new(&replay.rounds[round][side]).finish();
        Figures {
            name: names(replay)[side],
            won: replay.end_of_round(round) == Some(RoundEnd::Won(side)),
            seconds: game.scoreboard.ticks as f64 / TICKS_PER_SECOND as f64,
            pieces: game.scoreboard.pieces,
            lines: game.scoreboard.lines,
            attack: game.scoreboard.attack,
            sent: game.queue.garbage.inbox().map_or(0, |inbox| inbox.traffic.sent),
            board: game.board.to_rows(),
        }
    };
    (0..replay.rounds.len()).map(|round| [0, 1].map(|side| figures(round, side))).collect()
}

pub(super) fn to_json(replay: &MatchReplay) -> Value {
    json!({"players": names(replay), "wins": replay.wins(), "rounds": rounds(replay)})
}

pub(super) fn describe(replay: &MatchReplay) -> String {
    let ([first, second], [won, lost]) = (names(replay).map(one_line), replay.wins());
    let (summary, first_to) = (replay.summary(), replay.first_to);
    let mut lines = vec![
        format!("match   {first} {won}, {second} {lost}; first to {first_to}"),
        format!("rules   {}", one_line(&summary.rules.set.name)),
        format!("date    {}", summary.date_text()),
        "\nround  seconds  pieces  lines  attack  sent  player".into(),
    ];
    for (round, number) in rounds(replay).iter().zip(1..) {
        for Figures { name, won, seconds, pieces, lines: cleared, attack, sent, .. } in round {
            let (name, result) = (one_line(name), if *won { ", won" } else { "" });
            lines.push(format!("{number:>5}{seconds:>9.1}{pieces:>8}{cleared:>7}{attack:>8}{sent:>6}  {name}{result}"));
        }
    }
    lines.join("\n")
}
