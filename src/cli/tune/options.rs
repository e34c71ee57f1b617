//! The options that decide the course of a tuning run.

use clap::Args;

use crate::ai::{Feature, Weights, presets, weights_file};
use crate::cli::lab::options::{GameOptions, lines_only};
use crate::cli::options::{RuleOptions, SearchOptions, within};
use crate::cli::{Failure, advice, output};
use crate::game::Mode;
use crate::host::weights_files;
use crate::lab::tune::plan::{GAMES_EACH, POPULATIONS, SPREADS};
use crate::lab::versus::MatchConditions;
use crate::lab::{Conditions, Objective, TuningPlan};

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Tuning")]
pub(super) struct PlanOptions {
    /// What counts as better [default: lines under classic rules, else attack or the mode's goal]
    #[arg(long, value_enum, ignore_case = true)]
    objective: Option<Objective>,
    /// Score lines by splitting, as `estimate` does, on 10 x 20; each game is then a run [default --games: 1]
    #[arg(long, conflicts_with_all = ["opponent", "max_pieces"])]
    estimate: bool,
    /// Whom to win against, with the same --depth and --nodes [default: the candidates play each other]
    #[arg(long, value_name = "NAME|FILE")]
    opponent: Option<String>,
    /// The weights to start from [default: zero for lines, else the preset for the mode]
    #[arg(long, value_name = "NAME|FILE")]
    from: Option<String>,
    /// The features to weigh, built in or defined by --from; one that the start lacks begins at zero [default: those of the
    /// start, or the nine of dt-10]
    #[arg(long, value_name = "A,B,C")]
    features: Option<String>,
    /// Features that keep their starting weight
    #[arg(long, value_name = "A,B,C")]
    freeze: Option<String>,
    /// How far the first candidates stray, as a share of each weight, 0.001 to 10 [default: 0.25,
    /// or 1 from zero]
    #[arg(long, value_name = "SHARE", value_parser = within(SPREADS))]
    spread: Option<f64>,
    /// Candidates in a generation, 4 to 1000 [default: 50 classic, 16 modern, 64 pairs in self-play]
    #[arg(long, value_name = "N", value_parser = within(POPULATIONS))]
    population: Option<usize>,
    /// Games for each candidate, 1 to 1000 [default: 10 classic, 2 modern, 16 against an opponent]
    #[arg(long, value_name = "N", value_parser = within(GAMES_EACH))]
    games: Option<u64>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

fn features_in(list: &str, start: &Weights) -> Result<Vec<Feature>, Failure> {
    let names = list.split([',', ';', ' ']).map(str::trim).filter(|name| !name.is_empty());
    let features = names.map(|name| start.glossary().named(&name.to_lowercase()));
    features.collect::<Result<_, _>>().map_err(Failure::usage)
}

impl PlanOptions {
    fn start(&self, conditions: &Conditions, objective: Objective) -> Result<Weights, Failure> {
        let Conditions { rules, mode, .. } = *conditions;
        let start = match &self.from {
            Some(name) => weights_files::load(name)?,
            None if objective == Objective::Lines => {
                let like = weights_files::load("dt-10")?;
                Weights::new("zero", like.terms().iter().map(|term| (term.0, 0.0)))
            }
            None if objective == Objective::Wins => presets::fitting(rules.set, Mode::Versus),
            None => presets::strong(rules.set, mode),
        };
        Ok(self.search.apply(start))
    }

    pub fn plan(&self) -> Result<TuningPlan, Failure> {
        let named = self.objective.or(self.opponent.as_ref().map(|_| Objective::Wins));
        let (named, mut conditions) = if self.estimate {
            (Some(lines_only(named)?), self.game.endless(&self.rules)?)
        } else {
            (named, self.game.conditions(&self.rules, named, false)?)
        };
        let objective = named.unwrap_or(Objective::fitting(conditions.rules, conditions.mode));
        let mut start = self.start(&conditions, objective)?;
        let opponent = match (&self.opponent, objective) {
            (None, Objective::Wins) => Some(start.clone()),
            (None, _) => None,
            (Some(name), Objective::Wins) => Some(self.search.apply(weights_files::load(name)?)),
            (Some(_), _) => return Err(Failure::usage("--opponent is for --objective wins")),
        };
        if let (Some(opponent), None) = (&opponent, self.game.max_pieces) {
            let depths = [start.depth, opponent.depth].map(Some);
            conditions.max_pieces = MatchConditions::default_cap(conditions.rules, depths);
        }
        let frozen = features_in(self.freeze.as_deref().unwrap_or_default(), &start)?;
        for feature in frozen.iter().filter(|&&it| start.get(it).unwrap_or(0.0) == 0.0) {
            output::warn(format!(
                "the start has no weight for {} to freeze, so it counts for nothing; give it one \
                 in a file for --from",
                feature.name()
            ));
        }
        if self.game.think_ms.is_some() {
            advice::warn_of_an_unused_budget(&start);
        }
        if let Some(list) = &self.features {
            let chosen = features_in(list, &start)?;
            for feature in Vec::from_iter(start.glossary().features()) {
                if chosen.contains(&feature) {
                    start.set(feature, start.get(feature).unwrap_or(0.0));
                } else if !frozen.contains(&feature) {
                    start.remove(feature);
                }
            }
        }
        let mut plan = TuningPlan::new(conditions, objective, &start);
        if self.estimate {
            plan = plan.by_estimates();
        } else if objective == Objective::Wins && self.opponent.is_none() {
            plan = plan.by_self_play();
        }
        for term in &mut plan.terms {
            term.frozen = frozen.iter().any(|feature| feature.name() == term.feature);
        }
        plan.opponent = opponent.as_ref().map(weights_file::to_toml);
        plan.think_ms = self.game.think_ms;
        plan.spread = self.spread.unwrap_or(plan.spread);
        plan.population = self.population.unwrap_or(plan.population);
        plan.games = self.games.unwrap_or(plan.games);
        Ok(plan)
    }
}
