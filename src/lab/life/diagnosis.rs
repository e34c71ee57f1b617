//! Why some weights die, and which feature that they lack would help most.
//!
//! A teacher rates every move in positions on the way to a top-out. The weights are fitted to it once
//! with each further feature, and the most promising are then measured on other games.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fitting::{FittingError, check_drops};
use super::student::{BATCH, Lesson, Student};
use super::teacher::Teacher;
use super::{Deaths, Splitting, mean_life};
use crate::ai::drops::{Dropper, Gauge, Stack};
use crate::ai::risk::{Life, Walker};
use crate::ai::{Budget, Feature, Thought, Weights, weights_file};
use crate::lab::conditions::FIRST_TRAINING_GAME;
use crate::lab::run::in_order;
use crate::lab::{Estimate, Progress, Workers};
use crate::lang::{Message, Wording, message};
use crate::numbers::to_digits;
use crate::rules::dealer::Dice;

const RUNS: u64 = 12;
/// A level is near death if at least this share of its games are lost before they are calm.
const NEAR_DEATH: f64 = 0.15;
const LESSONS_A_RUN: usize = 600;
const FITTING_STEPS: usize = 400;
const FINALISTS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suggestion {
    /// Empty for the weights that are only fitted again.
    pub feature: String,
    /// The lines of `weights`, as a multiple of those that were diagnosed.
    pub gain: Estimate,
    pub lines: Estimate,
    /// A whole weights file.
    pub weights: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    pub lines: Estimate,
    #[serde(flatten)]
    pub deaths: Deaths,
    /// Those that gain lines, best first.
    pub suggestions: Vec<Suggestion>,
    /// What fitting gains with no new feature. If it would lose, these are the old weights.
    pub refitted: Suggestion,
}

#[derive(Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("{}", self.message())]
pub(crate) enum DiagnosisError {
    Unfit(#[from] FittingError),
    Immortal,
    NoLines,
    Cancelled,
}

impl Wording for DiagnosisError {
    fn message(&self) -> Message {
        match self {
            Self::Unfit(error) => error.message(),
            Self::Immortal => message("no game came near a top-out; try a lower board", &[]),
            Self::NoLines => message("these weights clear no line; start from a preset", &[]),
            Self::Cancelled => message("it was stopped before it had a result", &[]),
        }
    }
}

/// Runs `job` for `0..count`, and gives the results in order.
fn in_parallel<T: Send>(
    count: u64,
    (workers, progress): (&dyn Workers, &Progress),
    job: impl Fn(u64) -> Option<T> + Sync,
) -> Result<Vec<T>, DiagnosisError> {
    let mut results = Vec::new();
    in_order(
        count,
        workers,
        progress,
        |index, _| (true, job(index)),
        |_, result| {
            results.extend(result);
            true
        },
    );
    if progress.is_cancelled() { Err(DiagnosisError::Cancelled) } else { Ok(results) }
}

impl Diagnosis {
    pub fn of(
        weights: &Weights,
        splitting: Splitting,
        host @ (workers, progress): (&dyn Workers, &Progress),
    ) -> Result<Self, DiagnosisError> {
        let rules = splitting.conditions.rules;
        check_drops(&rules, weights)?;
        let measure = |weights: &Weights, start: f64| {
            let runs = splitting.of(weights).play(workers, &progress.part(start, 0.1));
            let runs = runs.ok().filter(|_| !progress.is_cancelled());
            runs.map(|runs| mean_life(&runs[0])).ok_or(DiagnosisError::Cancelled)
        };
        let lines = measure(weights, 0.0)?;
        if lines.mean == 0.0 {
            return Err(DiagnosisError::NoLines);
        } else if lines.mean.is_infinite() {
            return Err(DiagnosisError::Immortal);
        }

        let pool = with_ideas(weights);
        let features = Vec::from_iter(pool.terms().iter().map(|term| term.0));
        let gathered =
            in_parallel(RUNS, host, |run| gather(weights, &features, splitting, run, progress))?;
        let (near_deaths, lessons): (Vec<_>, Vec<_>) = gathered.into_iter().unzip();
        let (near_deaths, mut lessons) =
            (near_deaths.concat(), Vec::from_iter(lessons.into_iter().flatten()));
        let deaths = play_on(weights, splitting, near_deaths);
        progress.set_share(Some(0.25));

        let unseen = lessons.split_off(lessons.len() * 3 / 4);
        let fit = |added: Option<Feature>| refit(weights, &pool, added, [&lessons, &unseen]);
        let lacked =
            Vec::from_iter(features.iter().filter(|&&it| weights.get(it).unwrap_or(0.0) == 0.0));
        let mut fits = in_parallel(lacked.len() as u64, host, |index| {
            let feature = *lacked[index as usize];
            Some((feature.name(), fit(Some(feature))))
        })?;
        fits.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
        fits.truncate(FINALISTS);

        // Each measure takes a tenth of the work, and four tenths are done.
        let mut measured = Vec::new();
        for (tenths, (feature, (fitted, _))) in (4..).zip([("", fit(None))].into_iter().chain(fits))
        {
            let own = measure(&fitted, f64::from(tenths) / 10.0)?;
            let weights = weights_file::to_toml(&fitted);
            measured.push(Suggestion {
                feature: feature.into(),
                gain: own.over(lines),
                lines: own,
                weights,
            });
        }
        progress.set_share(Some(1.0));
        let mut refitted = measured.remove(0);
        if refitted.gain.mean < 1.0 {
            let (gain, weights) =
                (Estimate { mean: 1.0, ci95: [1.0; 2] }, weights_file::to_toml(weights));
            refitted = Suggestion { gain, lines, weights, ..refitted };
        }
        measured.retain(|suggestion| suggestion.gain.mean > 1.0);
        measured.sort_by(|a, b| b.gain.mean.total_cmp(&a.gain.mean));
        Ok(Self { lines, deaths, suggestions: measured, refitted })
    }
}

/// The formulas that a diagnosis tries.
pub(crate) fn ideas() -> Weights {
    weights_file::parse(include_str!("../../../assets/ideas.toml"), "ideas")
        .expect("they are valid")
}

/// With a weight of zero for each built-in feature of the classic game that they lack, and for each idea.
fn with_ideas(weights: &Weights) -> Weights {
    let (mut pool, own) = (weights.clone(), weights.glossary().texts());
    let built_in = weights.glossary().features().filter(|it| !it.is_formula() && it.goes_by_rows());
    built_in.for_each(|feature| pool.set(feature, weights.get(feature).unwrap_or(0.0)));
    for idea in ideas().glossary().texts() {
        let mut glossary = weights.glossary().clone();
        if own.iter().all(|it| it.formula != idea.formula)
            && let Ok(feature) = glossary.define(idea)
            && feature.goes_by_rows()
        {
            pool.set(feature, 0.0);
        }
    }
    pool
}

/// One run of splitting: its boards that are near death, and lessons from all of its play.
fn gather(
    weights: &Weights,
    features: &[Feature],
    splitting: Splitting,
    run: u64,
    progress: &Progress,
) -> Option<(Vec<Stack>, Vec<Lesson>)> {
    let (rules, seed) = (splitting.conditions.rules, splitting.conditions.seed);
    let thought =
        splitting.run(Arc::new(weights.clone()), Budget::of(weights), FIRST_TRAINING_GAME + run);
    let (climb, pieces) = thought.finish_while(|| !progress.is_cancelled())?;
    progress.add_pieces(pieces);
    let stacks = |level: usize| {
        climb.stages[level].copies.iter().filter_map(|copy| match &copy.0 {
            Life::Drops(stack, _) => Some(stack.clone()),
            _ => None,
        })
    };
    let lost_from =
        |level: usize| climb.stages[level + 1..].iter().map(|it| it.share).product::<f64>();
    let near = (0..climb.stages.len()).find(|&level| lost_from(level) >= NEAR_DEATH)?;

    let (mut dice, kinds) = (Dice::of_trial(seed, !run), Vec::from_iter(rules.pieces.iter()));
    let mut pick = |count: usize| dice.roll(count as u32) as usize;
    let (mut own, mut gauge) = (Dropper::new(&rules, weights)?, Gauge::new(features, rules, false));
    let mut teacher = Teacher::new(&rules)?;
    let (all, mut lessons) = (Vec::from_iter((0..climb.stages.len()).flat_map(stacks)), Vec::new());
    let mut ordinary = Stack::empty(rules.width);
    for lesson in 0..LESSONS_A_RUN {
        // Trouble starts in ordinary play, so that gives every other lesson. A level's boards have
        // all just got worse, so play goes on a little from those too.
        let mut risen = (lesson % 2 == 0 && !all.is_empty()).then(|| all[pick(all.len())].clone());
        let stack = risen.as_mut().unwrap_or(&mut ordinary);
        for _ in 0..pick(8) {
            if own.play(stack, kinds[pick(kinds.len())]).is_none() {
                *stack = Stack::empty(rules.width);
            }
        }
        let (drops, log_risks) = teacher.rate(stack, kinds[pick(kinds.len())]);
        lessons.extend((drops.len() > 1).then(|| Lesson::new(gauge.read(&drops), &log_risks)));
    }
    Some((stacks(near).collect(), lessons))
}

fn play_on(weights: &Weights, splitting: Splitting, stacks: Vec<Stack>) -> Deaths {
    let (conditions, weights) = (splitting.conditions, Arc::new(weights.clone()));
    let thought = Thought::new(|allowance| async move {
        let mut walker =
            Walker::new(conditions.rules, weights.clone(), Budget::of(&weights), allowance);
        walker.dice = Dice::of_trial(conditions.seed, FIRST_TRAINING_GAME + RUNS);
        Deaths::of(&mut walker, &stacks, &conditions.rules).await
    });
    thought.finish()
}

/// `weights` with one feature more, at their old size, and their regret on the `unseen` lessons.
fn refit(
    weights: &Weights,
    pool: &Weights,
    added: Option<Feature>,
    [lessons, unseen]: [&[Lesson]; 2],
) -> (Weights, f32) {
    let is_weighed = |&(_, term): &(usize, &(Feature, f64))| term.1 != 0.0 || Some(term.0) == added;
    let (places, terms): (Vec<usize>, Vec<(Feature, f64)>) = pool
        .terms()
        .iter()
        .enumerate()
        .filter(is_weighed)
        .map(|(place, &term)| (place, term))
        .unzip();
    let mut student =
        Student::new(places, terms.iter().map(|term| term.1 as f32).collect(), lessons);
    for (step, batch) in lessons.chunks(BATCH).cycle().take(FITTING_STEPS).enumerate() {
        student.learn(batch, 4.0 * (1.0 - step as f32 / FITTING_STEPS as f32));
    }
    let old_terms = || terms.iter().zip(&student.weights).filter(|it| it.0.1 != 0.0);
    let scale = old_terms().map(|it| it.0.1.abs() as f32).sum::<f32>()
        / old_terms().map(|it| it.1.abs()).sum::<f32>();
    let scale = if scale.is_normal() { scale } else { 1.0 };
    let mut fitted = weights.clone();
    for (term, weight) in terms.iter().zip(&student.weights) {
        fitted.set(term.0, to_digits((weight * scale).into(), 3));
    }
    fitted.name = format!("{} + {}", weights.name, added.map_or("fitting", Feature::name));
    fitted.origin = "Suggested by a diagnosis.".into();
    (fitted, student.regret(unseen))
}
