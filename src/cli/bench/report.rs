//! The figures of solo games, and their report in words.

use std::fmt;

use crate::cli::lab::report::{PlayerReport, Report, figure, with_interval};
use crate::cli::output::{self, one_line};
use crate::game::Goal;
use crate::lab::{Conditions, Estimate, GameEnd, Objective, Summary, top_out_rate};
use crate::numbers;
use crate::rules::PieceSet;

fn summary_line(Summary { mean, median, ci95 }: Summary) -> String {
    format!("mean {}, median {}", with_interval(Estimate { mean, ci95 }, figure), figure(median))
}

fn game_line(conditions: &Conditions) -> String {
    let Conditions { rules, mode, garbage, seed, .. } = *conditions;
    let mut parts = vec![format!("{:?} {} x {}", rules.set, rules.width, rules.height)];
    parts.extend((mode.goal != Goal::None).then(|| mode.name()));
    parts.push(format!("preview {}", rules.preview));
    parts.extend(rules.hold.then(|| "hold".into()));
    parts.extend((garbage > 0.0).then(|| format!("garbage {garbage}")));
    let mut text = parts.join(", ").to_lowercase();
    if rules.pieces != PieceSet::ALL {
        text += &format!(", pieces {}", String::from(rules.pieces));
    }
    format!("{text}, seed {seed}")
}

impl Report<Conditions> {
    pub fn player(&self) -> &PlayerReport {
        &self.players[0]
    }

    pub fn count(&self, end: GameEnd) -> u64 {
        self.total(|game| u64::from(game.end == end))
    }

    pub fn pieces(&self) -> u64 {
        self.total(|game| game.pieces)
    }

    pub fn lines(&self) -> Summary {
        Objective::Lines.summary(self.games.iter(), &self.conditions)
    }

    fn stopped(&self) -> u64 {
        self.count(GameEnd::Capped) + self.count(GameEnd::Interrupted)
    }

    /// How long a game would be with no cap, if some were stopped and some topped out.
    pub fn lines_per_top_out(&self) -> Option<Estimate> {
        let (lines, top_outs) = (self.total(|game| game.lines), self.count(GameEnd::ToppedOut));
        (self.stopped() > 0 && top_outs > 0 && self.conditions.goal().is_none())
            .then(|| Estimate::per_event(lines as f64, top_outs))
    }

    /// Over the games that met their goal, if any did.
    pub fn pieces_used(&self) -> Option<Summary> {
        let finished = self.games.iter().filter(|game| game.end == GameEnd::Finished);
        (self.count(GameEnd::Finished) > 0)
            .then(|| Summary::of(finished.map(|game| game.pieces as f64)))
    }

    pub fn attack_per_piece(&self) -> f64 {
        self.total(|game| game.attack) as f64 / self.pieces().max(1) as f64
    }

    pub fn pieces_per_second(&self) -> f64 {
        self.pieces() as f64 / self.player().seconds.max(1e-9)
    }

    fn player_line(&self) -> String {
        let PlayerReport { options, bot, .. } = self.player();
        let mut parts = vec![self.player().name()];
        parts.extend(options.depth.map(|depth| format!("depth {depth}")));
        parts.extend(options.nodes.map(|nodes| format!("{nodes} nodes")));
        parts.extend(options.think_ms.map(|allowed| match bot {
            Some(it) if it.moves > 0 => {
                format!("{:.1} ms a move ({allowed} allowed)", it.ms_per_move)
            }
            _ => format!("{allowed} ms a move"),
        }));
        parts.join(", ")
    }

    fn endings(&self) -> String {
        let cap = format!("capped at {} pieces", numbers::count(self.conditions.max_pieces));
        let named = [
            (GameEnd::Finished, "finished"),
            (GameEnd::ToppedOut, "topped out"),
            (GameEnd::Capped, &cap),
            (GameEnd::Interrupted, "interrupted"),
        ];
        let shown = named.into_iter().filter(|&(end, _)| {
            self.count(end) > 0 || matches!(end, GameEnd::ToppedOut | GameEnd::Capped)
        });
        let parts = shown.map(|(end, name)| format!("{} {name}", numbers::count(self.count(end))));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// Names the replay to look at first.
    fn earliest_top_out(&self) -> Option<String> {
        let top_outs = self.games.iter().filter(|game| game.end == GameEnd::ToppedOut);
        let game = top_outs.min_by_key(|game| game.pieces)?;
        let file = one_line(self.replays.as_ref()?.last_file_of(game.number)?.display());
        let pieces = numbers::count(game.pieces);
        Some(format!("the earliest top-out, after {pieces} pieces, is in {file}"))
    }
}

impl fmt::Display for Report<Conditions> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (conditions, PlayerReport { seconds, bot, .. }) = (self.conditions, self.player());
        let mut rows = vec![
            ("player", self.player_line()),
            ("game", game_line(&conditions)),
            ("games", format!("{}: {}", numbers::count(self.games.len() as u64), self.endings())),
        ];
        rows.extend(self.cut_short().map(|text| ("", text)));
        rows.push(("lines", summary_line(self.lines())));
        if self.stopped() > 0 && conditions.goal().is_none() {
            rows.push(("", "a lower bound, as games were stopped before they ended".into()));
        }
        if let Some(lines) = self.lines_per_top_out() {
            rows.push(("", format!("for each top-out, {}", with_interval(lines, figure))));
        }
        if let Some(used) = self.pieces_used() {
            rows.push(("pieces", format!("{}, in the finished games", summary_line(used))));
        }
        if conditions.rules.set.attack.counts {
            rows.push(("attack", format!("{:.3} per piece", self.attack_per_piece())));
            let rate = with_interval(top_out_rate(&self.games), numbers::percent);
            rows.push(("", format!("with top-outs in {rate} of the games")));
        }
        if let Some(conduct) = bot {
            let slowest = format!("slowest move {:.1} ms", conduct.slowest_ms);
            let skipped =
                format!("{} suggestions skipped", numbers::count(conduct.skipped_suggestions));
            let forfeits = numbers::count(conduct.forfeits);
            rows.push(("bot", format!("{slowest}, {skipped}, {forfeits} games forfeited")));
        }
        let (pieces, rate) = (numbers::count(self.pieces()), figure(self.pieces_per_second()));
        rows.push(("speed", format!("{pieces} pieces in {seconds:.2} s, {rate} a second")));
        rows.extend(self.replays_row());
        rows.extend(self.earliest_top_out().map(|text| ("", text)));
        formatter.write_str(&output::headed_lines(&rows))
    }
}
