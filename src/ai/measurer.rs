//! The features of all the moves of a piece, as rows of numbers for a model of someone else's.

use super::drops::Counter;
use super::{Feature, Outcome};
use crate::rules::lanes::LANES;
use crate::rules::{Bitboard, Chain, Move, Piece, RuleSet, Rules};

pub(crate) struct Measurer {
    set: RuleSet,
    /// In the order of a row.
    features: Vec<Feature>,
    /// The column and the unit of each that the counter counts.
    counted: Vec<(usize, f64)>,
    counter: Counter,
}

fn is_counted(feature: Feature) -> bool {
    feature.goes_by_rows() && !feature.is_formula()
}

impl Measurer {
    pub fn new(rules: Rules, features: &[Feature]) -> Self {
        let counted = || features.iter().copied().enumerate().filter(|it| is_counted(it.1));
        Self {
            set: rules.set,
            features: features.into(),
            counted: counted().map(|(column, feature)| (column, feature.unit())).collect(),
            counter: Counter::new(rules, counted().map(|it| it.1).collect()),
        }
    }

    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    #[inline]
    pub fn measure<'a>(
        &'a mut self,
        (board, chain): (&'a Bitboard, Chain),
        (hold, piece): (bool, Piece),
    ) -> Measured<'a> {
        self.counter.count(board, piece);
        Measured { measurer: self, board, chain, hold }
    }
}

pub(crate) struct Measured<'a> {
    measurer: &'a Measurer,
    board: &'a Bitboard,
    chain: Chain,
    hold: bool,
}

impl Measured<'_> {
    /// In the order of ties.
    #[inline]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        let locks = self.measurer.counter.locks.iter();
        locks.map(|&(placement, spin)| Move { hold: self.hold, placement, spin })
    }

    pub fn append_to(&self, rows: &mut Vec<f64>) {
        let start = rows.len();
        rows.resize(start + self.moves().len() * self.measurer.features.len(), 0.0);
        self.write(&mut rows[start..], |value| value);
    }

    /// Writes a row for each move, or as many as fit.
    #[inline]
    pub fn write<T>(&self, rows: &mut [T], convert: impl Fn(f64) -> T) {
        let Measurer { set, features, counted, counter } = self.measurer;
        let (width, has_counts) = (features.len(), !counter.counts.is_empty());
        let length = rows.len().min(width * counter.locks.len());
        if has_counts {
            let groups = rows[..length].chunks_mut(LANES * width);
            for (rows, counts) in groups.zip(counter.counts.chunks(counted.len())) {
                for (&(column, unit), counts) in counted.iter().zip(counts) {
                    let values = counts.map(|count| convert(unit * f64::from(count as i16)));
                    for (row, value) in rows.chunks_exact_mut(width).zip(values) {
                        row[column] = value;
                    }
                }
            }
        }
        if width == 0 || has_counts && counted.len() == width {
            return;
        }
        for (row, played) in rows.chunks_exact_mut(width).zip(self.moves()) {
            let outcome = Outcome::new(*set, self.board, self.chain, played);
            for (value, &feature) in row.iter_mut().zip(features) {
                if !(has_counts && is_counted(feature)) {
                    *value = convert(feature.value(&outcome));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::movegen::list_placements;
    use crate::rules::strategies::{piece, rules_and_board, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn rows_equal_the_values_of_one_move_at_a_time(
            (rules, board) in rules_and_board(), piece in piece(), risen in 0..2,
        ) {
            let (mut board, chain) = (*board.bits(), Chain::new(2, 1));
            (0..risen).for_each(|_| _ = board.raise(1));
            let features = Vec::from_iter(Vec::from_iter(Feature::all()).into_iter().rev());
            let mut measurer = Measurer::new(rules, &features);
            let measured = measurer.measure((&board, chain), (false, piece));
            let mut locks = Vec::new();
            list_placements(rules.set, &board, piece, &mut locks);
            prop_assert!(measured.moves().map(|it| (it.placement, it.spin)).eq(locks));
            let mut rows = vec![f64::NAN; measured.moves().len() * features.len()];
            measured.write(&mut rows, |value| value);
            for (row, played) in rows.chunks(features.len()).zip(measured.moves()) {
                let outcome = Outcome::new(rules.set, &board, chain, played);
                for (value, feature) in row.iter().zip(&features) {
                    prop_assert_eq!(*value, feature.value(&outcome), "{}", feature.name());
                }
            }
        }
    }
}
