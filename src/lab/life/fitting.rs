//! Fitting weights and tables to risk, a round at a time.
//!
//! Each piece is drawn with a chance that grows with the risk that it leaves, so that play follows the
//! ways in which games are lost, at every height alike. A critic learns each stack's risk under the
//! student's own play, from the mean over the next piece, and the student learns from the critic.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::critic::Critic;
use super::facts::Facts;
use super::student::{BATCH, Lesson, Student};
use crate::ai::drops::{Dropped, Dropper, Gauge, Stack};
use crate::ai::features::Glossary;
use crate::ai::formula::Table;
use crate::ai::{Feature, Weights};
use crate::lab::conditions::FIRST_TRAINING_GAME;
use crate::lab::{Progress, Workers};
use crate::lang::{Message, Wording, message};
use crate::numbers::to_digits;
use crate::rules::Rules;
use crate::rules::dealer::Dice;

/// The points of fitted weights that multiply the risk by e. So a point is about 1% of it.
pub(super) const POINTS: f32 = 100.0;
/// So that whole numbers are fine enough for the entries.
const TABLE_WEIGHT: f32 = 0.1;
const PATHS: usize = 40;
const PIECES_A_ROUND: usize = 250;
/// So many of the student's best moves make a lesson.
const LESSON_MOVES: usize = 6;
/// How often a path takes one of the student's other moves, so that the critic knows those too.
const DETOURS: f64 = 0.2;
/// The logarithm of a discount on each later piece. With none, every risk would be 1.
const DISCOUNT: f32 = 0.004;
/// How much of a surprise is passed on to the stack before.
const TRACE: f32 = 0.7;
/// Until then the critic knows too little.
const ROUNDS_TO_TEACH: usize = 30;

#[derive(Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("{}", self.message())]
pub(crate) enum FittingError {
    Rules,
    Depth,
    Feature(String),
    TinyWeight,
}

impl Wording for FittingError {
    fn message(&self) -> Message {
        match self {
            Self::Rules => message(
                "this needs classic rules, with random pieces dropped straight down and no hold",
                &[],
            ),
            Self::Depth => {
                message("these weights look ahead, and this is for those that see one piece", &[])
            }
            Self::Feature(name) => message(
                "`{0}` is a feature for modern rules, and this is for the classic game",
                &[name],
            ),
            Self::TinyWeight => message("a weight is too near zero to work with; make it 0", &[]),
        }
    }
}

/// Says why these weights cannot be played on the fast path, if they cannot.
pub(crate) fn check_drops(rules: &Rules, weights: &Weights) -> Result<(), FittingError> {
    if Dropper::new(rules, &Weights::new("", [])).is_none() {
        Err(FittingError::Rules)
    } else if weights.depth > 1 {
        Err(FittingError::Depth)
    } else if let Some(term) = weights.terms().iter().find(|term| !term.0.goes_by_rows()) {
        Err(FittingError::Feature(term.0.name().into()))
    } else {
        Dropper::new(rules, weights).map(drop).ok_or(FittingError::TinyWeight)
    }
}

struct Path {
    rules: Rules,
    stack: Stack,
    dice: Dice,
    /// From the latest round: stacks with their risks, and lessons.
    examples: Vec<(Facts, f32)>,
    lessons: Vec<Lesson>,
}

pub(crate) struct Fitting {
    start: Weights,
    /// The best so far.
    pub weights: Weights,
    pub rounds_done: usize,
    rounds: usize,
    /// Of the latest round: the share by which a move of the weights is riskier than the critic's.
    pub regret: f32,
    paths: Vec<Mutex<Path>>,
    critic: Critic,
    student: Option<Student>,
    /// How often each entry of the tables has counted.
    uses: Vec<u64>,
    dice: Dice,
}

fn features_of(weights: &Weights) -> Vec<Feature> {
    weights.terms().iter().map(|term| term.0).collect()
}

fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for place in 1..items.len() {
        items.swap(place, dice.roll(place as u32 + 1) as usize);
    }
}

impl Fitting {
    /// The boards share the work equally.
    pub fn new(
        start: Weights,
        boards: &[Rules],
        rounds: usize,
        seed: u64,
    ) -> Result<Self, FittingError> {
        boards.iter().try_for_each(|rules| check_drops(rules, &start))?;
        let path = |(&rules, number): (&Rules, u64)| {
            let (stack, dice) = (Stack::empty(rules.width), Dice::of_trial(seed, number));
            Mutex::new(Path { rules, stack, dice, examples: Vec::new(), lessons: Vec::new() })
        };
        let mut dice = Dice::of_trial(seed, FIRST_TRAINING_GAME);
        Ok(Self {
            weights: start.clone(),
            start,
            rounds_done: 0,
            rounds,
            regret: 0.0,
            paths: boards
                .iter()
                .cycle()
                .zip(FIRST_TRAINING_GAME + 1..)
                .take(PATHS)
                .map(path)
                .collect(),
            critic: Critic::new(&mut dice),
            student: None,
            uses: Vec::new(),
            dice,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.rounds_done >= self.rounds
    }

    pub fn play_round(&mut self, workers: &dyn Workers, progress: &Progress) {
        workers.for_each(PATHS as u64, &|| true, &|path| {
            self.follow(&mut self.paths[path as usize].lock())
        });
        progress.add_pieces((PATHS * PIECES_A_ROUND) as u64);
        let (mut examples, mut lessons) = (Vec::new(), Vec::new());
        for path in self.paths.iter_mut().map(Mutex::get_mut) {
            examples.append(&mut path.examples);
            lessons.append(&mut path.lessons);
        }
        let pace = ((self.rounds - self.rounds_done) as f32 / self.rounds as f32 / 0.6).min(1.0);
        shuffle(&mut examples, &mut self.dice);
        examples.iter().for_each(|(facts, log_risk)| self.critic.learn(facts, *log_risk, pace));
        if self.rounds_done >= ROUNDS_TO_TEACH {
            shuffle(&mut lessons, &mut self.dice);
            self.teach(&lessons, pace);
        }
        self.rounds_done += 1;
        progress.set_share(Some(self.rounds_done as f64 / self.rounds as f64));
    }

    fn follow(&self, path: &mut Path) {
        let Path { rules, stack, dice, examples, lessons } = path;
        let Some(mut dropper) = Dropper::new(rules, &self.weights) else { return };
        let mut gauge = Gauge::new(&features_of(&self.start), *rules, true);
        let judge = |dropped: &Dropped| self.critic.log_risk(&Facts::of(&dropped.stack, rules));
        // For each stack: its facts, its risk as the next piece shows it, and whether the path broke.
        let mut steps = Vec::with_capacity(PIECES_A_ROUND);
        for _ in 0..PIECES_A_ROUND {
            let mut replies = Vec::from_iter(rules.pieces.iter().map(|piece| {
                let drops = dropper.best(stack, piece, LESSON_MOVES);
                (libm::expf(drops.first().map_or(0.0, judge)), drops)
            }));
            let total: f32 = replies.iter().map(|reply| reply.0).sum();
            let log_risk =
                libm::logf((total / replies.len() as f32).max(f32::MIN_POSITIVE)) - DISCOUNT;
            let mut left = dice.fraction() as f32 * total;
            let drawn = replies.iter().position(|reply| {
                left -= reply.0;
                left < 0.0
            });
            let (_, drops) = replies.swap_remove(drawn.unwrap_or(0));
            let is_detour = dice.fraction() < DETOURS;
            let [one, other] = [(); 2].map(|()| dice.roll(drops.len() as u32) as usize);
            let taken = if is_detour { one.min(other) } else { 0 };
            steps.push((Facts::of(stack, rules), log_risk, drops.is_empty() || taken > 0));
            *stack = drops.get(taken).map_or(Stack::empty(rules.width), |it| it.stack.clone());
            if drops.len() > 1 && self.rounds_done >= ROUNDS_TO_TEACH {
                lessons.push(Lesson::new(
                    gauge.read(&drops),
                    &Vec::from_iter(drops.iter().map(judge)),
                ));
            }
        }
        let mut surprise = 0.0;
        for (facts, log_risk, is_broken) in steps.into_iter().rev() {
            let target = log_risk + if is_broken { 0.0 } else { TRACE * surprise };
            surprise = target - self.critic.log_risk(&facts);
            examples.push((facts, target));
        }
    }

    fn teach(&mut self, lessons: &[Lesson], pace: f32) {
        let terms = self.start.terms();
        let tables = Gauge::new(&features_of(&self.start), self.paths[0].lock().rules, true).tables;
        let student = self.student.get_or_insert_with(|| {
            let mut weights = Vec::from_iter(terms.iter().map(|term| term.1 as f32));
            for (table, term) in tables.iter().zip(terms) {
                weights
                    .extend(table.iter().flatten().map(|&entry| f32::from(entry) * term.1 as f32));
            }
            self.uses = vec![0; weights.len() - terms.len()];
            Student::new((0..terms.len()).collect(), weights, lessons)
        });
        self.regret = student.regret(lessons);
        for batch in lessons.chunks(BATCH).chain(lessons.rchunks(BATCH)) {
            student.learn(batch, pace);
        }
        let readings = lessons.iter().map(|lesson| &lesson.0[0].0);
        readings.flat_map(|it| &it.entries).for_each(|&entry| self.uses[usize::from(entry)] += 1);

        let points = POINTS * student.cost_of_a_point(lessons).abs().max(0.01);
        let (mut texts, mut weights) = (self.start.glossary().texts(), self.start.clone());
        let mut entries = student.weights[terms.len()..].iter().zip(&self.uses);
        for ((&(feature, _), table), weight) in terms.iter().zip(&tables).zip(&student.weights) {
            let Some(table) = table else {
                weights.set(feature, to_digits((points * weight).into(), 3));
                continue;
            };
            let own = Vec::from_iter(entries.by_ref().take(table.len()));
            // Every board has as many entries, so the commonest may as well be zero, and have no mark.
            let usual = own.iter().max_by_key(|entry| entry.1).map_or(0.0, |entry| *entry.0);
            let whole = |&(entry, &uses): &(&f32, &u64)| {
                if uses > 0 { (points * (entry - usual) / TABLE_WEIGHT).round() as i16 } else { 0 }
            };
            for text in texts.iter_mut().filter(|text| text.name == feature.name()) {
                let sides = text.table.as_ref().and_then(Table::sides).unwrap_or_default();
                text.table = Some(Table::new(&sides, &mut own.iter().map(whole)));
            }
            weights.set(feature, to_digits(TABLE_WEIGHT.into(), 3));
        }
        self.weights =
            weights.with_glossary(Glossary::of(&texts).expect("only entries have changed"));
    }
}
