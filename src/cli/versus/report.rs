//! The games of a match, and the figures that follow from them.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::ai::features::FormulaText;
use crate::cli::bench::measurement::terms_json;
use crate::cli::output::{self, one_line};
use crate::game::TICKS_PER_SECOND;
use crate::host::replay_folder::ReplayFolder;
use crate::lab::versus::{Bout, Elo, MatchConditions, MatchRun, Sprt, SprtResult, WinCount};
use crate::player::{Conduct, Level, Player};

/// All that decides how one side plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SideOptions {
    name: String,
    level: Level,
    terms: Map<String, Value>,
    formulas: Vec<FormulaText>,
    depth: Option<u8>,
    nodes: Option<u64>,
    think_ms: Option<u64>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct SideReport {
    pub options: SideOptions,
    /// What it took over its moves, in real time.
    pub seconds: f64,
    pub bot: Option<Conduct>,
}

/// It reads back from its own JSON, which also has the figures.
#[derive(Clone, Debug, Deserialize)]
pub(in crate::cli) struct MatchReport {
    pub(super) options: MatchConditions,
    pub(super) games_asked: u64,
    pub(super) a: SideReport,
    pub(super) b: SideReport,
    pub(super) sprt: Option<Sprt>,
    /// By number.
    pub(super) per_game: Vec<Bout>,
    #[serde(skip)]
    replays: Option<Vec<String>>,
}

impl SideReport {
    fn new(player: &Player, seconds: f64) -> Self {
        let (weights, think, bot) = (player.weights(), player.think(), player.conduct());
        let weights = weights.as_deref();
        let options = SideOptions {
            name: player.name().into(),
            level: player.level,
            terms: weights.map(terms_json).unwrap_or_default(),
            formulas: weights.map(|it| it.glossary().texts()).unwrap_or_default(),
            depth: weights.map(|it| it.depth),
            nodes: weights.and_then(|it| it.nodes),
            think_ms: think.map(|time| time.as_millis() as u64),
        };
        Self { options, seconds, bot }
    }

    /// Safe to print.
    fn name(&self) -> String {
        match (one_line(&self.options.name), self.options.level) {
            (name, Level::FULL) => name,
            (name, level) => format!("{name} at level {}", level.number()),
        }
    }
}

#[derive(Serialize)]
struct Rates {
    attack_per_piece: f64,
    attack_per_minute: f64,
    pieces_per_second: f64,
    ms_per_move: f64,
}

impl MatchReport {
    pub(super) fn new(
        run: &MatchRun,
        bouts: Vec<Bout>,
        seconds: [f64; 2],
        folder: Option<&ReplayFolder>,
    ) -> Self {
        let [a, b] = [0, 1].map(|side| SideReport::new(&run.players[side], seconds[side]));
        let files = |folder: &ReplayFolder| {
            bouts.iter().map(|it| folder.file_of(it.number).display().to_string()).collect()
        };
        let (games_asked, replays) = (run.games.end - run.games.start, folder.map(files));
        Self {
            options: run.conditions,
            games_asked,
            a,
            b,
            sprt: run.sprt,
            per_game: bouts,
            replays,
        }
    }

    fn sides(&self) -> [&SideReport; 2] {
        [&self.a, &self.b]
    }

    fn rates(&self, side: usize) -> Rates {
        let sum = |part: &dyn Fn(&Bout) -> u64| {
            self.per_game.iter().map(|it| part(it) as f64).fold(0.0, |sum, it| sum + it)
        };
        let (pieces, attack) = (sum(&|it| it.pieces[side]), sum(&|it| it.attack[side]));
        let seconds = sum(&|it| it.ticks).max(1.0) / TICKS_PER_SECOND as f64;
        Rates {
            attack_per_piece: attack / pieces.max(1.0),
            attack_per_minute: 60.0 * attack / seconds,
            pieces_per_second: pieces / seconds,
            ms_per_move: 1000.0 * self.sides()[side].seconds / pieces.max(1.0),
        }
    }

    pub(super) fn warn_of_conduct(&self) {
        for side in self.sides() {
            let (name, Some(conduct)) = (side.name(), &side.bot) else { continue };
            if let Some(reason) = &conduct.skipped_because {
                let skipped = conduct.skipped_suggestions;
                output::warn(format!(
                    "{skipped} illegal suggestions of {name} were skipped; one because {reason}"
                ));
            }
            if conduct.forfeits > 0 {
                output::warn(format!(
                    "{name} gave up {} games by suggesting nothing",
                    conduct.forfeits
                ));
            }
            if let Some(allowed) = side.options.think_ms.filter(|&ms| conduct.overruns(ms)) {
                output::warn(format!(
                    "{name} took {:.1} ms a move, where {allowed} were allowed",
                    conduct.ms_per_move
                ));
            }
        }
    }
}

impl Serialize for MatchReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            options: &'a MatchConditions,
            games: u64,
            games_asked: u64,
            #[serde(flatten)]
            standing: WinCount,
            elo: Elo,
            sprt: Option<Value>,
            a: Value,
            b: Value,
            per_game: &'a [Bout],
            #[serde(skip_serializing_if = "Option::is_none")]
            replays: &'a Option<Vec<String>>,
        }
        let Self { options, games_asked, per_game, replays, .. } = self;
        let standing = WinCount::of(per_game);
        let [a, b] = [0, 1].map(|index| {
            let (side, mut fields) = (self.sides()[index], json!(self.rates(index)));
            fields["seconds"] = json!(side.seconds);
            fields["bot"] = json!(side.bot);
            fields["options"] = json!(side.options);
            fields
        });
        let sprt = self.sprt.map(|test| {
            let (llr, result) = (test.evidence(standing), test.result(standing));
            json!({"elo0": test.elo0, "elo1": test.elo1, "llr": llr, "result": result})
        });
        let (games, elo, games_asked) = (standing.games(), standing.elo(), *games_asked);
        Written { options, games, games_asked, standing, elo, sprt, a, b, per_game, replays }
            .serialize(serializer)
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchConditions { rules, seed, pace, .. } = self.options;
        let (standing, names) = (WinCount::of(&self.per_game), self.sides().map(SideReport::name));
        let WinCount { wins: [won, lost], draws } = standing;
        let pace = pace.map_or(String::new(), |pace| format!(", at most {pace} pieces a second"));
        writeln!(out, "A       {}\nB       {}", names[0], names[1])?;
        writeln!(
            out,
            "games   {} by {} rules{pace}, seed {seed}",
            standing.games(),
            one_line(&rules.set.name)
        )?;
        writeln!(out, "wins    A {won}, B {lost}, drawn {draws}")?;
        let (share, [least, most]) =
            (100.0 * standing.share(), standing.share_interval().map(|it| 100.0 * it));
        writeln!(out, "score   {share:.1}% for A (95% interval {least:.1} to {most:.1})")?;
        let Elo { mean, ci95: [low, high] } = standing.elo();
        writeln!(out, "Elo     {mean:+.0} for A (95% interval {low:+.0} to {high:+.0})")?;
        if let Some(test) = self.sprt {
            let verdict = match test.result(standing) {
                SprtResult::Elo1 => format!("A is {:+} rather than {:+}", test.elo1, test.elo0),
                SprtResult::Elo0 => format!("A is {:+} rather than {:+}", test.elo0, test.elo1),
                SprtResult::Undecided => "undecided so far".into(),
            };
            writeln!(
                out,
                "test    {verdict} (evidence {:+.2}, of ±{:.2} needed)",
                test.evidence(standing),
                Sprt::bound()
            )?;
        }
        if let Some(first) = self.replays.as_ref().and_then(|files| files.first()) {
            writeln!(out, "replays from {}", one_line(first))?;
        }
        write!(out, "\n   attack a piece  attack a minute  pieces a second  ms a move")?;
        for (side, letter) in ["A", "B"].into_iter().enumerate() {
            let Rates { attack_per_piece, attack_per_minute, pieces_per_second, ms_per_move } =
                self.rates(side);
            write!(out, "\n{letter}{attack_per_piece:>16.3}{attack_per_minute:>17.1}")?;
            write!(out, "{pieces_per_second:>17.2}{ms_per_move:>11.2}")?;
        }
        Ok(())
    }
}
