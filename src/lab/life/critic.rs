//! A small network that learns the logarithm of a stack's risk. It only teaches, and is never kept.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::facts::{AMOUNTS, FACTS, Facts};
use crate::rules::dealer::Dice;
use crate::rules::lanes::{self, Kernel};

const HIDDEN: usize = 32;
/// These of the hidden units pass any value, and the others only one above zero.
const LINEAR: usize = 2;
/// A first guess at what a free cell takes off the logarithm. A risk that starts too high would sink
/// only by the discount, while one that starts too low rises quickly.
const PRIOR: f32 = 0.12;
const RATE: f32 = 0.005;

type Layer = [f32; HIDDEN];

pub(super) struct Critic {
    of_facts: Vec<Layer>,
    of_amounts: [Layer; AMOUNTS],
    output: Layer,
    bias: f32,
    /// How often each fact has been learnt from, and how many stacks have.
    seen: Vec<u32>,
    stacks_seen: u32,
}

fn add(sums: &mut Layer, factor: f32, layer: &Layer) {
    sums.iter_mut().zip(layer).for_each(|(sum, part)| *sum += factor * part);
}

/// Most of the time goes here.
struct FirstLayer<'a>(&'a Critic, &'a Facts);

impl Kernel for FirstLayer<'_> {
    type Output = Layer;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) -> Layer {
        let (Self(critic, facts), mut sums) = (self, [f32x8::splat(simd, 0.0); HIDDEN / 8]);
        for &fact in &facts.held {
            for (sum, part) in sums.iter_mut().zip(critic.of_facts[usize::from(fact)].as_chunks().0)
            {
                *sum += f32x8::load_array_ref(simd, part);
            }
        }
        for (&amount, layer) in facts.amounts.iter().zip(&critic.of_amounts) {
            for (sum, part) in sums.iter_mut().zip(layer.as_chunks().0) {
                *sum += f32x8::load_array_ref(simd, part) * amount;
            }
        }
        let mut layer = [0.0; HIDDEN];
        for (out, sum) in layer.as_chunks_mut().0.iter_mut().zip(sums) {
            *out = sum.to_array();
        }
        layer
    }
}

impl Critic {
    pub fn new(dice: &mut Dice) -> Self {
        let mut layer = |size: f32| [(); HIDDEN].map(|()| (dice.fraction() as f32 - 0.5) * size);
        Self {
            of_facts: (0..FACTS).map(|_| layer(0.05)).collect(),
            of_amounts: [(); AMOUNTS].map(|()| layer(0.4)),
            output: std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
            bias: 0.0,
            seen: vec![0; FACTS],
            stacks_seen: 0,
        }
    }

    fn hidden(&self, facts: &Facts) -> Layer {
        let mut sums = lanes::run(FirstLayer(self, facts));
        sums[LINEAR..].iter_mut().for_each(|sum| *sum = sum.max(0.0));
        sums
    }

    fn answer(&self, facts: &Facts, hidden: &Layer) -> f32 {
        hidden
            .iter()
            .zip(&self.output)
            .fold(self.bias - PRIOR * facts.free_cells, |sum, (unit, weight)| sum + unit * weight)
    }

    pub fn log_risk(&self, facts: &Facts) -> f32 {
        self.answer(facts, &self.hidden(facts)).min(0.0)
    }

    /// One step of gradient descent. `pace` goes from 1 down to 0 as the fitting ends.
    pub fn learn(&mut self, facts: &Facts, log_risk: f32, pace: f32) {
        let hidden = self.hidden(facts);
        let error = (log_risk - self.answer(facts, &hidden)).clamp(-1.0, 1.0) * RATE * pace;
        let slopes: Layer =
            std::array::from_fn(
                |unit| if hidden[unit] == 0.0 { 0.0 } else { error * self.output[unit] },
            );
        add(&mut self.output, 0.05 * error, &hidden);
        self.bias += 0.1 * error;
        self.stacks_seen = self.stacks_seen.saturating_add(1);
        for fact in facts.held.iter().map(|&fact| usize::from(fact)) {
            self.seen[fact] = self.seen[fact].saturating_add(1);
            // A rare fact takes longer steps.
            let rarity = (0.1 * self.stacks_seen as f32 / self.seen[fact] as f32).sqrt();
            add(&mut self.of_facts[fact], rarity.clamp(0.5, 8.0), &slopes);
        }
        self.of_amounts
            .iter_mut()
            .zip(facts.amounts)
            .for_each(|(layer, amount)| add(layer, amount, &slopes));
    }
}
