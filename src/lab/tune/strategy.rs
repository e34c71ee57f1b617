//! CMA-ES, with the constants of Hansen's tutorial (arXiv:1604.00772).
//!
//! The whole state can be stored, and it uses only arithmetic that is the same on every machine.
//! A Cholesky factor stands in for the square root of the covariance.

use serde::{Deserialize, Serialize};

use crate::rules::dealer::Dice;

type Vector = Vec<f64>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Strategy {
    pub mean: Vector,
    step: f64,
    covariance: Vec<Vector>,
    step_path: Vector,
    covariance_path: Vector,
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub point: Vector,
    normal: Vector,
    /// `normal`, shaped by the covariance.
    shaped: Vector,
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Box and Muller's method.
fn normal(dice: &mut Dice) -> f64 {
    let mut uniform = || (f64::from(dice.roll(u32::MAX)) + 0.5) / f64::from(u32::MAX);
    (-2.0 * libm::log(uniform())).sqrt() * libm::cos(std::f64::consts::TAU * uniform())
}

/// The rows of the lower triangular `L` with `L * transpose(L) = matrix`.
fn cholesky(matrix: &[Vector]) -> Vec<Vector> {
    let mut factor: Vec<Vector> = Vec::new();
    for (i, entries) in matrix.iter().enumerate() {
        let mut row = Vector::new();
        for (j, above) in factor.iter().enumerate() {
            row.push((entries[j] - dot(&row, above)) / above[j]);
        }
        // Rounding must not make the matrix singular.
        row.push((entries[i] - dot(&row, &row)).max(entries[i] * 1e-12).sqrt());
        factor.push(row);
    }
    factor
}

impl Strategy {
    /// A round cloud of radius 1 at the origin.
    pub fn new(dimensions: usize) -> Self {
        let zero = vec![0.0; dimensions];
        let unit = |i| (0..dimensions).map(|j| f64::from(i == j)).collect();
        Self {
            mean: zero.clone(),
            step: 1.0,
            covariance: (0..dimensions).map(unit).collect(),
            step_path: zero.clone(),
            covariance_path: zero,
        }
    }

    /// Whether a stored state can be used.
    pub fn has_dimensions(&self, dimensions: usize) -> bool {
        let vectors = [&self.mean, &self.step_path, &self.covariance_path];
        self.covariance.len() == dimensions
            && vectors.into_iter().chain(&self.covariance).all(|row| row.len() == dimensions)
            && self.covariance.iter().enumerate().all(|(i, row)| row[i] > 0.0)
    }

    pub fn sample(&self, count: usize, dice: &mut Dice) -> Vec<Sample> {
        let factor = cholesky(&self.covariance);
        let draw = |_| {
            let normal: Vector = self.mean.iter().map(|_| normal(dice)).collect();
            let shaped: Vector = factor.iter().map(|row| dot(row, &normal)).collect();
            let point = self.mean.iter().zip(&shaped).map(|(x, y)| x + self.step * y).collect();
            Sample { point, normal, shaped }
        };
        (0..count).map(draw).collect()
    }

    /// Moves the whole cloud towards `origin`, until its mean is no farther off than `limit`.
    pub fn confine(&mut self, origin: &[f64], limit: f64) {
        let offset: Vector = self.mean.iter().zip(origin).map(|(x, origin)| x - origin).collect();
        let factor = limit / dot(&offset, &offset).sqrt();
        if factor < 1.0 {
            self.mean = origin.iter().zip(offset).map(|(origin, x)| origin + factor * x).collect();
            self.step *= factor;
        }
    }

    /// Makes the cloud no longer along the line from `origin` than it is across, on average.
    pub fn shorten_along(&mut self, origin: &[f64]) {
        let offset: Vector = self.mean.iter().zip(origin).map(|(x, origin)| x - origin).collect();
        let (length, n) = (dot(&offset, &offset).sqrt(), offset.len());
        if n == 1 || length == 0.0 {
            return;
        }
        let line: Vector = offset.iter().map(|x| x / length).collect();
        let image: Vector = self.covariance.iter().map(|row| dot(row, &line)).collect();
        let along = dot(&image, &line);
        let across = ((0..n).map(|i| self.covariance[i][i]).sum::<f64>() - along) / (n - 1) as f64;
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                *entry += (along + along.min(across)) * (line[i] * line[j])
                    - (line[i] * image[j] + image[i] * line[j]);
            }
        }
    }

    /// Moves towards the better half of `ranked`, which has the best first. The step is
    /// multiplied by no less than `least_growth`.
    pub fn update(&mut self, ranked: &[&Sample], least_growth: f64) {
        let parents = &ranked[..ranked.len() / 2];
        let top = libm::log(parents.len() as f64 + 0.5);
        let shares: Vector = (1..=parents.len()).map(|rank| top - libm::log(rank as f64)).collect();
        let total: f64 = shares.iter().sum();
        let shares: Vector = shares.iter().map(|share| share / total).collect();
        let blend = |part: &dyn Fn(&Sample) -> f64| -> f64 {
            parents.iter().zip(&shares).map(|(parent, share)| share * part(parent)).sum()
        };

        let (n, mass) = (self.mean.len() as f64, 1.0 / dot(&shares, &shares));
        let step_rate = (mass + 2.0) / (n + mass + 5.0);
        let damping = 1.0 + step_rate + 2.0 * (((mass - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + mass);
        let rank_many = (2.0 * (mass - 1.75 + 1.0 / mass) / ((n + 2.0) * (n + 2.0) + mass))
            .min(0.99 - rank_one);
        let follow = |path: &mut f64, rate: f64, shift: f64| {
            *path = (1.0 - rate) * *path + (rate * (2.0 - rate) * mass).sqrt() * shift;
        };

        for i in 0..self.mean.len() {
            let shift = blend(&|parent| parent.shaped[i]);
            self.mean[i] += self.step * shift;
            follow(&mut self.covariance_path[i], path_rate, shift);
            follow(&mut self.step_path[i], step_rate, blend(&|parent| parent.normal[i]));
        }
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                *entry = (1.0 - rank_one - rank_many) * *entry
                    + rank_one * self.covariance_path[i] * self.covariance_path[j]
                    + rank_many * blend(&|parent| parent.shaped[i] * parent.shaped[j]);
            }
        }
        let expected = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let length = dot(&self.step_path, &self.step_path).sqrt();
        self.step *= libm::exp(step_rate / damping * (length / expected - 1.0)).max(least_growth);

        // The size is kept in the step alone, where it can be bounded over any number of rounds.
        let size = self.covariance.iter().enumerate().map(|(i, row)| row[i]).sum::<f64>() / n;
        self.covariance.iter_mut().flatten().for_each(|entry| *entry /= size);
        self.covariance_path.iter_mut().for_each(|entry| *entry /= size.sqrt());
        self.step = (self.step * size.sqrt()).clamp(1e-6, 1e3);
    }
}
