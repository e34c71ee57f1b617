//! The figures of a match, as text and as JSON.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::json;

use crate::cli::lab::report::{PlayerReport, Report};
use crate::cli::output::{self, one_line};
use crate::lab::Estimate;
use crate::lab::versus::{MatchConditions, MatchRecord, Sprt, SprtResult, WinCount};
use crate::numbers;

#[derive(Serialize)]
struct SideFigures<'a> {
    attack_per_piece: f64,
    attack_per_minute: f64,
    pieces_per_second: f64,
    ms_per_move: f64,
    #[serde(flatten)]
    player: &'a PlayerReport,
}

impl Report<MatchConditions> {
    fn standing(&self) -> WinCount {
        self.conditions.standing(&self.games)
    }

    fn side(&self, side: usize) -> SideFigures<'_> {
        let pieces = self.total(|game| game.pieces[side]) as f64;
        let attack = self.total(|game| game.attack[side]) as f64;
        let seconds = numbers::seconds(self.total(|game| game.ticks).max(1));
        SideFigures {
            attack_per_piece: attack / pieces.max(1.0),
            attack_per_minute: 60.0 * attack / seconds,
            pieces_per_second: pieces / seconds,
            ms_per_move: 1000.0 * self.players[side].seconds / pieces.max(1.0),
            player: &self.players[side],
        }
    }
}

impl Serialize for Report<MatchConditions> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let standing = self.standing();
        let sprt = self.conditions.sprt.map(|test| {
            let (llr, result) = (test.evidence(standing), test.result(standing));
            json!({"elo0": test.elo0, "elo1": test.elo1, "llr": llr, "bound": Sprt::bound(), "result": result})
        });
        let figures = json!({
            "options": self.conditions,
            "games": self.games.len(),
            "games_asked": self.games_asked,
            "wins": standing.wins,
            "draws": standing.draws,
            "capped": standing.capped,
        "pairs": standing.pairs,
            "elo": standing.elo(),
            "sprt": sprt,
            "a": self.side(0),
            "b": self.side(1),
        });
        let mut map = self.begin_json(figures, serializer)?;
        map.serialize_entry("per_game", &self.games)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Report<MatchConditions> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Stored {
            options: MatchConditions,
            games_asked: u64,
            a: PlayerReport,
            b: PlayerReport,
            sprt: Option<Sprt>,
            per_game: Vec<MatchRecord>,
        }
        let Stored { options, games_asked, a, b, sprt, per_game: games } =
            Stored::deserialize(deserializer)?;
        if games.iter().any(|game| game.winner > Some(1)) {
            return Err(de::Error::custom("a game's winner is neither side"));
        }
        let conditions = MatchConditions { sprt, ..options };
        Ok(Self { conditions, players: vec![a, b], games, games_asked, replays: None })
    }
}

fn wins_line(WinCount { wins: [won, lost], draws, .. }: WinCount) -> String {
    format!("A {won}, B {lost}, drawn {draws}")
}

/// The figures of a match that goes on.
pub(super) fn so_far(test: Option<Sprt>, standing: WinCount) -> String {
    let mut parts = vec![wins_line(standing)];
    parts.extend(standing.elo().map(|Estimate { mean, ci95: [low, high] }| {
        format!("Elo {mean:+.0} ({low:+.0} to {high:+.0})")
    }));
    let evidence = test.map(|test| test.evidence(standing));
    parts.extend(evidence.map(|it| format!("evidence {it:+.2} of ±{:.2}", Sprt::bound())));
    parts.join("; ")
}

fn test_line(test: Sprt, standing: WinCount) -> String {
    let verdict = match test.result(standing) {
        SprtResult::Elo1 => format!("A is {:+} rather than {:+}", test.elo1, test.elo0),
        SprtResult::Elo0 => format!("A is {:+} rather than {:+}", test.elo0, test.elo1),
        SprtResult::Undecided if standing.is_hidden_by_cap() => {
            return "no verdict, as over a quarter of the games were capped".into();
        }
        SprtResult::Undecided => "undecided so far".into(),
    };
    format!("{verdict} (evidence {:+.2}, of ±{:.2} needed)", test.evidence(standing), Sprt::bound())
}

impl fmt::Display for Report<MatchConditions> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchConditions { rules, seed, max_pieces, pace, sprt } = self.conditions;
        let (standing, size) = (self.standing(), (rules.width, rules.height));
        let board =
            if size == (10, 20) { String::new() } else { format!(" on {} x {}", size.0, size.1) };
        let rules = one_line(&rules.set.name);
        let WinCount { capped, pairs, .. } = standing;
        let pace = pace.map_or(String::new(), |pace| format!(", at most {pace} pieces a second"));
        let share = 100.0 * standing.share();
        let [least, most] = standing.share_interval().map(|share| 100.0 * share);
        let [a, b] =
            [0, 1].map(|side| &self.players[side].options).map(|it| (it.nodes, it.think_ms));
        let name = if a == b { PlayerReport::name } else { PlayerReport::description };
        let mut rows = vec![
            ("A", name(&self.players[0])),
            ("B", name(&self.players[1])),
            ("games", format!("{} by {rules} rules{board}{pace}, seed {seed}", self.games.len())),
        ];
        rows.extend(self.cut_short().map(|text| ("", text)));
        rows.push(("wins", wins_line(standing)));
        if capped > 0 {
            let cap = numbers::count(max_pieces);
            rows.push(("", format!("{capped} of the draws were capped at {cap} pieces")));
        }
        if pairs != [0; _] {
            let [lost, behind, even, ahead, won] = pairs;
            rows.push(("pairs", format!("A {}, B {}, even {even}", won + ahead, lost + behind)));
        }
        if let Some(Estimate { mean, ci95: [low, high] }) = standing.elo() {
            rows.extend([
                ("score", format!("{share:.1}% for A (95% interval {least:.1} to {most:.1})")),
                ("Elo", format!("{mean:+.0} for A (95% interval {low:+.0} to {high:+.0})")),
            ]);
        } else {
            let reason = "none, as over a quarter of the games were capped; raise --max-pieces";
            rows.push(("Elo", reason.into()));
        }
        rows.extend(sprt.map(|test| ("test", test_line(test, standing))));
        rows.extend(self.replays_row());
        for (heading, winner, options) in
            [("A lost", 1, " --player 1"), ("B lost", 0, " --player 2")]
        {
            let lost = self.games.iter().filter(|game| game.winner == Some(winner));
            rows.extend(self.lost_rows(
                heading,
                &Vec::from_iter(lost.map(|game| game.number)),
                options,
            ));
        }

        let headings = ["", "attack a piece", "attack a minute", "pieces a second", "ms a move"];
        let [a, b] = [("A", self.side(0)), ("B", self.side(1))].map(|(letter, side)| {
            [
                letter.into(),
                format!("{:.3}", side.attack_per_piece),
                format!("{:.1}", side.attack_per_minute),
                format!("{:.2}", side.pieces_per_second),
                format!("{:.2}", side.ms_per_move),
            ]
        });
        let rates = output::table([headings.map(String::from), a, b], &[0]);
        write!(formatter, "{}\n\n{rates}", output::headed_lines(&rows))
    }
}
