//! How a feature is declared.

use super::count::Marker;
use super::{Outcome, Topic};

/// What a feature looks at, which is the name of its function's first parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum View {
    /// How high the piece lies, and what it clears: a [`super::Landing`].
    Landing,
    /// The kind of clear, and what it sends: an [`super::outcome::Earning`].
    Earning,
    /// The board that is left, by rows: a [`super::Grid`].
    Grid,
    /// The steps of its surface: a [`super::Skyline`].
    Skyline,
    /// The same board by columns, with its T-slots and garbage: a [`super::Survey`].
    Survey,
    /// The time that the move takes, the garbage that it faces, and its shaft: a [`super::MoveCost`].
    MoveCost,
}

impl View {
    pub(super) fn goes_by_rows(self) -> bool {
        matches!(self, Self::Landing | Self::Grid | Self::Skyline)
    }
}

/// The board on which a feature's marks lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The piece is locked, and full rows still stand. Along a line of play these add up.
    Placed,
    /// Full rows are gone. Of a line of play, only the last board counts.
    Cleared,
}

pub(super) struct Definition {
    pub name: &'static str,
    pub topic: Topic,
    pub meaning: &'static str,
    pub view: View,
    /// What a count of 1 is worth.
    pub unit: f64,
    pub count: fn(&Outcome) -> f64,
    pub mark: fn(&mut Marker<'_>),
}

/// Gives a view's [`View`], or its type for words `W`.
macro_rules! view {
    (landing) => { super::View::Landing };
    (earning) => { super::View::Earning };
    (grid) => { super::View::Grid };
    (skyline) => { super::View::Skyline };
    (survey) => { super::View::Survey };
    (cost) => { super::View::MoveCost };
    (cost, $word:ty) => { super::MoveCost<$word> };
    (landing, $word:ty) => { super::Landing<$word> };
    (earning, $word:ty) => { super::outcome::Earning<$word> };
    (grid, $word:ty) => { super::Grid<$word> };
    (skyline, $word:ty) => { super::Skyline<$word> };
    (survey, $word:ty) => { super::Survey<$word> };
}

/// Declares the features of a file, each as
/// `Topic, "meaning" fn name(view, count) { ... }`.
///
/// A first line `by rows;`, `by columns;` or `by costs;` also compiles them for the searches.
macro_rules! features {
    (by $lanes:ident; $($features:tt)*) => {
        features! { $($features)* }
        features! { @$lanes $($features)* }
    };
    ($($topic:ident, $meaning:literal $(, unit $unit:literal)?
        fn $name:ident($view:ident, $count:ident) $body:block)*) => {
        $(#[cfg_attr(optimised, inline(always))]
        fn $name<W: Word>($view: &view!($view, W), $count: &mut impl Count<W>) $body)*

        pub(super) const DEFINITIONS: &[super::definition::Definition] = &[$(
            super::definition::Definition {
                name: stringify!($name),
                topic: super::Topic::$topic,
                meaning: $meaning,
                view: view!($view),
                unit: 1.0 $(* $unit)?,
                count: |outcome| {
                    let mut sum = super::count::Sum(0);
                    $name(&outcome.$view(), &mut sum);
                    super::count::signed(sum.0)
                },
                mark: |marker| $name(&marker.outcome.$view(), marker),
            }
        ),*];
    };
    (@rows $($topic:ident, $meaning:literal $(, unit $unit:literal)?
        fn $name:ident($view:ident, $count:ident) $body:block)*) => {
        /// The count of this file's feature number `index`, in each lane.
        #[cfg_attr(optimised, inline(always))]
        pub(super) fn count<W: Word>(index: usize, views: &super::RowViews<W>) -> W {
            #[allow(non_camel_case_types)]
            enum Index { $($name),* }
            let mut sum = super::count::Sum(views.grid.none());
            $(if index == Index::$name as usize {
                $name(&views.$view, &mut sum);
                return sum.0;
            })*
            sum.0
        }
    };
    (@costs $($topic:ident, $meaning:literal $(, unit $unit:literal)?
        fn $name:ident($view:ident, $count:ident) $body:block)*) => {
        #[inline]
        pub(super) fn weighed(weights: &[f32; DEFINITIONS.len()], cost: &super::MoveCost<u64>) -> f32 {
            let ([$($name),*], mut total) = (*weights, 0.0);
            $(let mut sum = super::count::Sum(0);
            self::$name(cost, &mut sum);
            total += $name $(* $unit)? * sum.0 as i32 as f32;)*
            total
        }
    };
    (@columns $($topic:ident, $meaning:literal
        fn $name:ident($view:ident, $count:ident) $body:block)*) => {
        /// Reports the value in each lane of every feature that has a weight, after that weight.
        #[cfg_attr(optimised, inline(always))]
        pub(super) fn weigh<W: Word>(
            weights: &[f32; DEFINITIONS.len()],
            survey: &super::Survey<W>,
            mut term: impl FnMut(f32, W),
        ) {
            let [$($name),*] = *weights;
            $(if $name != 0.0 {
                let mut sum = super::count::Sum(survey.none());
                self::$name(survey, &mut sum);
                term($name, sum.0);
            })*
        }
    };
}

pub(super) use {features, view};
