//! Fitting weights so that they choose the moves that a teacher finds safest.
//!
//! The student picks each move with a chance that grows with its score, and descends the risk that it
//! then runs, by Adam. It uses only arithmetic that is the same on every machine.

use crate::ai::drops::Reading;

/// Past this much, in the logarithm of the risk, one bad move is as bad as another.
const WORST_COST: f32 = 1.5;
/// The lessons of one step.
pub(super) const BATCH: usize = 200;
const RATE: f32 = 0.02;
/// Pulls an entry of a table that is seldom seen towards zero.
const DECAY: f32 = 0.001;

/// Some moves of one piece, each with the logarithm of its risk above the safest one's.
pub(super) struct Lesson(pub Vec<(Reading, f32)>);

impl Lesson {
    pub fn new(readings: Vec<Reading>, log_risks: &[f32]) -> Self {
        let least = log_risks.iter().copied().fold(f32::MAX, f32::min);
        Self(
            readings
                .into_iter()
                .zip(log_risks.iter().map(|it| (it - least).min(WORST_COST)))
                .collect(),
        )
    }
}

#[derive(Clone)]
pub(super) struct Student {
    /// The places in a reading of the values that it weighs.
    terms: Vec<usize>,
    /// One for each of those, and then the entries of the tables.
    pub weights: Vec<f32>,
    /// For each, how far one step may go.
    reach: Vec<f32>,
    /// The running means of each slope, and of its square.
    moments: Vec<[f32; 2]>,
    /// What is left of the second mean's start at zero.
    start_left: f32,
}

impl Student {
    /// `lessons` show the size of the values. The weights are scaled so that the student is in some
    /// doubt between the best moves.
    pub fn new(terms: Vec<usize>, weights: Vec<f32>, lessons: &[Lesson]) -> Self {
        let spread = |&term: &usize| {
            let pairs = lessons.iter().filter_map(|lesson| lesson.0.first_chunk::<2>());
            let squares = pairs.map(|[a, b]| a.0.values[term] - b.0.values[term]).map(|it| it * it);
            (squares.sum::<f32>() / lessons.len().max(1) as f32).sqrt()
        };
        let mut reach = Vec::from_iter(terms.iter().map(|term| 0.5 / spread(term).max(0.25)));
        reach.resize(weights.len(), 1.0);
        let mut student =
            Self { moments: vec![[0.0; 2]; weights.len()], terms, weights, reach, start_left: 1.0 };
        let lead = |lesson: &Lesson| {
            let mut scores = student.scores(lesson);
            scores.sort_by(|a, b| b.total_cmp(a));
            scores.get(1).map(|second| scores[0] - second)
        };
        let leads = Vec::from_iter(lessons.iter().filter_map(lead));
        let usual_lead = leads.iter().sum::<f32>() / leads.len() as f32;
        if usual_lead.is_normal() {
            student.weights.iter_mut().for_each(|weight| *weight *= 3.0 / usual_lead);
        }
        student
    }

    fn scores(&self, lesson: &Lesson) -> Vec<f32> {
        let (weights, entries) = self.weights.split_at(self.terms.len());
        let score = |(reading, _): &(Reading, f32)| {
            let terms =
                self.terms.iter().zip(weights).map(|(&term, weight)| weight * reading.values[term]);
            terms.chain(reading.entries.iter().map(|&entry| entries[usize::from(entry)])).sum()
        };
        lesson.0.iter().map(score).collect()
    }

    /// One step. `pace` goes from 1 down to 0 as the fitting ends.
    pub fn learn(&mut self, lessons: &[Lesson], pace: f32) {
        let (mut slopes, terms) = (vec![0.0; self.weights.len()], self.terms.len());
        for lesson in lessons {
            let mut chances = self.scores(lesson);
            let best = chances.iter().copied().fold(f32::MIN, f32::max);
            chances
                .iter_mut()
                .for_each(|it| *it = if *it < best - 12.0 { 0.0 } else { libm::expf(*it - best) });
            let total: f32 = chances.iter().sum();
            let likely = || lesson.0.iter().zip(&chances).filter(|it| *it.1 > 0.0);
            let risk: f32 =
                likely().map(|((_, cost), chance)| libm::expf(*cost) * chance / total).sum();
            for ((reading, cost), chance) in likely() {
                let gain = chance / total * (risk - libm::expf(*cost));
                for (slope, &term) in slopes.iter_mut().zip(&self.terms) {
                    *slope += gain * reading.values[term];
                }
                reading
                    .entries
                    .iter()
                    .for_each(|&entry| slopes[terms + usize::from(entry)] += gain);
            }
        }
        self.start_left *= 0.999;
        for (index, (weight, [mean, square])) in
            self.weights.iter_mut().zip(&mut self.moments).enumerate()
        {
            let slope = slopes[index] - if index < terms { 0.0 } else { DECAY * *weight };
            *mean += 0.1 * (slope - *mean);
            *square += 0.001 * (slope * slope - *square);
            let size = (*square / (1.0 - self.start_left)).sqrt() + 0.02;
            *weight += RATE * pace * self.reach[index] * *mean / size;
        }
    }

    /// The mean cost of the moves that it chooses.
    pub fn regret(&self, lessons: &[Lesson]) -> f32 {
        let cost = |lesson: &Lesson| {
            let choices = self.scores(lesson).into_iter().zip(&lesson.0);
            choices.min_by(|a, b| b.0.total_cmp(&a.0)).map_or(0.0, |(_, choice)| choice.1)
        };
        lessons.iter().map(cost).sum::<f32>() / lessons.len().max(1) as f32
    }

    /// The cost of one point of its scores, by least squares over the moves near its first.
    pub fn cost_of_a_point(&self, lessons: &[Lesson]) -> f32 {
        const NEAR: f32 = 10.0;
        let (mut products, mut squares) = (0.0, 0.0);
        for lesson in lessons {
            let scores = self.scores(lesson);
            for (score, (_, cost)) in
                scores.iter().zip(&lesson.0).filter(|it| scores[0] - it.0 < NEAR)
            {
                let gap = f64::from(scores[0] - score);
                products += gap * f64::from(cost - lesson.0[0].1);
                squares += gap * gap;
            }
        }
        (products / squares) as f32
    }
}
