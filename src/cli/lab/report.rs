//! The report of any run. Each kind of game adds its own figures, as text and as JSON.

use std::fmt::Display;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::ai::Weights;
use crate::ai::features::FormulaText;
use crate::cli::Failure;
use crate::cli::output::{self, one_line};
use crate::game::Goal;
use crate::host::replay_folder::ReplayFolder;
use crate::lab::statistics::interval_in_words;
use crate::lab::{Conditions, Estimate, Referee, Shortfall};
use crate::lang::Language;
use crate::numbers;
use crate::player::{Conduct, Level, Player};
use crate::rules::PieceSet;

/// All that decides how a player plays.
#[derive(Serialize, Deserialize)]
pub(in crate::cli) struct PlayerOptions {
    pub name: String,
    level: Level,
    pub terms: Map<String, Value>,
    #[serde(default)]
    formulas: Vec<FormulaText>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub think_ms: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::cli) struct PlayerReport {
    /// In real time.
    pub seconds: f64,
    /// Only for an outside bot.
    pub bot: Option<Conduct>,
    pub options: PlayerOptions,
}

/// The games of one player, or of the two sides of a match.
pub(in crate::cli) struct Report<C: Referee> {
    pub conditions: C,
    pub players: Vec<PlayerReport>,
    /// By number.
    pub games: Vec<C::Record>,
    pub games_asked: u64,
    pub replays: Option<ReplayFolder>,
}

pub(in crate::cli) fn terms_json(weights: &Weights) -> Map<String, Value> {
    let terms = weights.terms().iter();
    terms.map(|&(feature, weight)| (feature.name().into(), weight.into())).collect()
}

/// A score with as many digits as are worth reading.
pub(in crate::cli) fn figure(value: f64) -> String {
    let sign = if value <= -0.0005 { "-" } else { "" };
    match value.abs() {
        size @ ..10.0 => format!("{sign}{size:.3}"),
        size @ ..1000.0 => format!("{sign}{size:.1}"),
        size @ ..1e15 => format!("{sign}{}", numbers::count(size.round() as u64)),
        size => format!("{sign}{size:.2e}"),
    }
}

pub(in crate::cli) fn with_interval(estimate: Estimate, number: fn(f64) -> String) -> String {
    let interval = interval_in_words(estimate.ci95, number, Language::ENGLISH);
    format!("{} ({interval})", number(estimate.mean))
}

pub(in crate::cli) fn game_line(conditions: &Conditions) -> String {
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

impl PlayerReport {
    pub fn new(player: &Player, seconds: f64) -> Self {
        let weights = player.weights();
        let weights = weights.as_deref();
        let options = PlayerOptions {
            name: player.name().into(),
            level: player.level,
            terms: weights.map(terms_json).unwrap_or_default(),
            formulas: weights.map(|weights| weights.glossary().texts()).unwrap_or_default(),
            depth: weights.map(|weights| weights.depth),
            nodes: weights.and_then(|weights| weights.nodes),
            think_ms: player.think().map(|time| time.as_millis() as u64),
        };
        Self { options, seconds, bot: player.conduct() }
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        match (one_line(&self.options.name), self.options.level) {
            (name, Level::FULL) => name,
            (name, level) => format!("{name} at level {}", level.number()),
        }
    }

    /// Its name, and how much it thinks.
    pub fn description(&self) -> String {
        let mut parts = vec![self.name()];
        parts.extend(self.options.depth.map(|depth| format!("depth {depth}")));
        parts.extend(self.options.nodes.map(|nodes| format!("{nodes} nodes")));
        parts.extend(self.options.think_ms.map(|allowed| match &self.bot {
            Some(it) if it.moves > 0 => {
                format!("{:.1} ms a move ({allowed} allowed)", it.ms_per_move)
            }
            _ => format!("{allowed} ms a move"),
        }));
        parts.join(", ")
    }

    pub fn per_second(&self, pieces: u64) -> f64 {
        pieces as f64 / self.seconds.max(1e-9)
    }

    pub fn speed(&self, pieces: u64) -> String {
        let rate = figure(self.per_second(pieces));
        format!("{} pieces in {:.2} s, {rate} a second", numbers::count(pieces), self.seconds)
    }

    /// Warns of what makes an outside bot's scores other than they seem.
    fn warn_of_conduct(&self, name: &str) {
        let (Some(conduct), Some(allowed)) = (&self.bot, self.options.think_ms) else { return };
        if conduct.overruns(allowed) {
            let taken = conduct.ms_per_move;
            output::warn(format!(
                "{name} took {taken:.1} ms a move on average, though --think-ms allows {allowed}"
            ));
        }
        if let Some(reason) = &conduct.skipped_because {
            let (count, reason) = (numbers::count(conduct.skipped_suggestions), one_line(reason));
            output::warn(format!(
                "skipped {count} of {name}'s suggestions as illegal; in one, {reason}"
            ));
        }
        if conduct.forfeits > 0 {
            let count = numbers::count(conduct.forfeits);
            let cause = conduct.forfeited_because.as_deref().unwrap_or("it had no move");
            output::warn(format!(
                "{name} forfeited {count} of its games, and each counts as a top-out; in one, {cause}"
            ));
        }
    }
}

impl<C: Referee> Report<C> {
    /// Prints its warnings too.
    pub fn print(&self, json: bool) -> Result<(), Failure>
    where
        Self: Serialize + Display,
    {
        self.warn();
        if json { output::print_json(self) } else { output::print(self) }
    }

    pub fn total(&self, field: impl Fn(&C::Record) -> u64) -> u64 {
        self.games.iter().map(field).fold(0, u64::saturating_add)
    }

    /// Whether its games were enough for the stopping rule.
    pub fn has_stopped_itself(&self) -> bool {
        self.games.iter().any(self.conditions.stopping_rule())
    }

    /// If the run was cut short, such as `cut short, with 2 of 20 games played out`.
    pub fn cut_short(&self) -> Option<String> {
        let played = self.games.iter().filter(|game| C::is_played_out(game)).count() as u64;
        if played >= self.games_asked || self.has_stopped_itself() {
            return None;
        }
        let [played, asked] = [played, self.games_asked].map(numbers::count);
        Some(format!("cut short, with {played} of {asked} {} played out", C::UNIT))
    }

    /// Warns of a bot's conduct, and of replays that stop before their games do.
    pub fn warn(&self) {
        for player in &self.players {
            player.warn_of_conduct(&if C::SIDES == 1 { "the bot".into() } else { player.name() });
        }
        let Some(folder) = &self.replays else { return };
        let too_long = "went on past the most that a replay holds";
        let no_route = "had a drop that garbage left no way to steer to";
        for (shortfall, cause, effect) in [
            (Shortfall::SplitInTwo, too_long, "their last pieces have a file of their own"),
            (Shortfall::TooLong, too_long, "only their start is kept"),
            (Shortfall::NoRoute, no_route, "their replays stop before it"),
        ] {
            let games =
                Vec::from_iter(folder.saved.iter().filter(|it| it.1.shortfall == Some(shortfall)));
            if let Some(file) = games.first().and_then(|(game, _)| folder.last_file_of(**game)) {
                let (count, file) = (numbers::count(games.len() as u64), file.display());
                output::warn(format!("{count} of the games {cause}; {effect}, as in {file}"));
            }
        }
    }

    pub fn replays_row(&self) -> Option<(&'static str, String)> {
        let folder = self.replays.as_ref()?;
        let first = one_line(folder.file_of(*folder.saved.keys().next()?)?.display());
        Some(("replays", format!("{}, from {first}", numbers::count(folder.saved.len() as u64))))
    }

    /// Names the replays of these games, and the command that says why the first was lost.
    pub fn lost_rows(
        &self,
        heading: &'static str,
        games: &[u64],
        options: &str,
    ) -> Vec<(&'static str, String)> {
        const NAMED: usize = 5;
        let file = |&game| Some(self.replays.as_ref()?.last_file_of(game)?.display().to_string());
        let files = Vec::from_iter(games.iter().take(NAMED).filter_map(file));
        let Some(first) = files.first() else { return Vec::new() };
        let advice = format!(
            "to see why: stacklens replay {} --postmortem{options}",
            shell_words::quote(first)
        );
        let more = (games.len() > NAMED)
            .then(|| format!("and {} more", numbers::count((games.len() - NAMED) as u64)));
        let texts = files.iter().cloned().chain(more).chain([advice]);
        [heading].into_iter().chain(std::iter::repeat("")).zip(texts).collect()
    }

    /// Writes `figures` and the fields that every report has. The caller adds the games, which
    /// would take twenty times their size as a [`Value`].
    pub fn begin_json<S: Serializer>(
        &self,
        mut figures: Value,
        serializer: S,
    ) -> Result<S::SerializeMap, S::Error> {
        if self.cut_short().is_some() {
            figures["cut_short"] = json!(true);
            figures["games_asked"] = json!(self.games_asked);
        }
        if let Some(folder) = &self.replays {
            let file = |game| Some(folder.file_of(C::number(game))?.display().to_string());
            figures["replays"] = self.games.iter().map(file).collect();
        }
        let mut map = serializer.serialize_map(None)?;
        for (name, value) in figures.as_object().into_iter().flatten() {
            map.serialize_entry(name, value)?;
        }
        Ok(map)
    }
}
