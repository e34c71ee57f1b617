//! Features of modern play: attack, and digging.
//!
//! Those in [`moves`] count what a move earns. Those in [`shapes`] count cells of the board that it
//! leaves, and are written for any [`Word`]: the panel runs them on one board and the search on
//! sixteen at once, from the same definition.

mod moves;
mod shapes;
mod survey;
#[cfg(test)]
mod tests;

use moves::*;
pub(crate) use survey::{Survey, remove_rows};

use super::{Feature, Tally};
use crate::ai::Outcome;
use crate::rules::lanes::Word;

macro_rules! declare_moves_and_shapes {
    (
        moves { $($move:ident, $move_heading:literal, $move_meaning:literal;)* }
        shapes { $($shape:ident, $shape_heading:literal, $shape_meaning:literal;)* }
    ) => {
        declare_features! {
            $($move, $move_heading, Placed, $move_meaning;)*
            $($shape, $shape_heading, Cleared, $shape_meaning;)*
        }

        const MOVES: &[&str] = &[$(stringify!($move)),*];
        const SHAPES: &[&str] = &[$(stringify!($shape)),*];

        $(fn $shape(outcome: &Outcome, tally: &mut impl Tally) {
            let survey = outcome.survey();
            shapes::$shape(survey, &mut shapes::Marked { tally, spun_rows: survey.spun_rows() });
        })*

        impl ShapeWeights {
            /// Reports the weight of each weighted shape, with its value in every lane.
            #[cfg_attr(optimised, inline(always))]
            pub fn weigh<W: Word>(&self, survey: &Survey<W>, mut term: impl FnMut(f32, W)) {
                let [$($shape),*] = self.0;
                $(if $shape != 0.0 {
                    let mut counted = shapes::Counted(survey.none());
                    shapes::$shape(survey, &mut counted);
                    term($shape, counted.0);
                })*
            }
        }
    };
}

declare_moves_and_shapes! {
    moves {
        rows_sent, "attack",
            "The garbage rows that the move sends, with back to back and combo.";
        plain_clears, "plain clear",
            "1 if the move clears one to three lines with no spin.";
        burned_lines, "burned lines",
            "Lines cleared one to three at a time with no spin, which send little.";
        four_line_clears, "four lines",
            "1 if the move clears four lines.";
        mini_spins, "mini spin",
            "1 if the move is a mini T-spin that clears lines.";
        spin_singles, "spin single",
            "1 if the move is a full T-spin that clears one line.";
        spin_doubles, "spin double",
            "1 if the move is a full T-spin that clears two lines.";
        spin_triples, "spin triple",
            "1 if the move is a full T-spin that clears three lines.";
        perfect_clears, "all clear",
            "1 if the move empties the board.";
        back_to_back_chains, "back to back",
            "1 if the move starts a back-to-back chain, and -1 if it breaks one.";
        combo_steps, "combo",
            "For a move that clears lines, how many pieces in a row did so just before it.";
        wasted_t_pieces, "wasted T",
            "1 for a T that clears no line with a spin.";
        wasted_i_pieces, "wasted I",
            "1 for an I that does not clear four lines.";
    }
    shapes {
        stack_rows, "stack rows",
            "Rows from the floor to the top of the stack.";
        upper_rows, "upper rows",
            "Rows of the stack in the upper half of the board.";
        danger_rows, "danger rows",
            "Rows of the stack that seven rows of garbage would push out of sight.";
        ready_double_rows, "double ready",
            "Rows that a T could clear now in a T-spin double. Later features leave them out.";
        ready_triple_rows, "triple ready",
            "Rows that a T could clear now in a T-spin triple. Later features leave them out.";
        t_slots, "T-slots",
            "Rows with a roofed slot for a T-spin double that is not ready yet.";
        t_slot_rows, "slot rows",
            "Rows of those slots that lack only the T.";
        t_slot_gaps, "slot gaps",
            "Empty cells in the two rows of those slots.";
        t_notches, "T notches",
            "Rows with one gap that a single roof cell would turn into a T-slot.";
        triple_slots, "triple slots",
            "Rows with a slot for a T-spin triple that is not ready yet.";
        triple_slot_rows, "triple rows",
            "Rows of those triple slots that lack only the T.";
        buried_cells, "buried cells",
            "Holes with no open column beside them.";
        overhung_cells, "overhangs",
            "Holes beside an open column, which a piece may slide into.";
        roofs, "roofs",
            "Filled cells directly above an empty one.";
        blocked_rows, "blocked rows",
            "Rows with a hole, once the ready T-spins are made.";
        covering_cells, "cover",
            "Filled cells above a hole, once the ready T-spins are made.";
        side_edges, "side edges",
            "Changes between filled and empty along the rows of the stack, walls included.";
        step_cells, "steps",
            "The height differences of neighbouring columns, as if the deepest well were filled.";
        ledge_cells, "ledges",
            "The cells of each of those steps past the first.";
        cliff_cells, "cliffs",
            "The cells of each of those steps past the second.";
        pit_cells, "pits",
            "The cells past the first of each dip one column wide, the deepest well aside.";
        well_rows, "well rows",
            "Rows whose only gap is open to the sky.";
        spare_well_rows, "spare well",
            "Those well rows past the four that an I clears.";
        wall_wells, "wall well",
            "1 if the lowest column is at a wall, where no T-slot fits.";
        near_wall_wells, "near wall",
            "1 if the lowest column is the second from a wall.";
        garbage_gaps, "garbage gaps",
            "Gaps to dig to in the one-gap rows at the bottom. Gaps in a line count once.";
        first_gap_blockers, "1st blockers",
            "Rows that must clear to open the top garbage gap.";
        second_gap_blockers, "2nd blockers",
            "Further rows that must clear to open the second garbage gap.";
        third_gap_blockers, "3rd blockers",
            "Further rows that must clear to open the third garbage gap.";
        first_gap_fillers, "1st fillers",
            "Empty cells in the rows that block the top garbage gap.";
        second_gap_fillers, "2nd fillers",
            "Empty cells in the further rows that block the second garbage gap.";
        third_gap_fillers, "3rd fillers",
            "Empty cells in the further rows that block the third garbage gap.";
    }
}

/// Whether a feature gives the same value to all moves that clear nothing, with no spin, by one
/// piece in one rotation at one height.
pub(crate) fn ignores_column(feature: Feature) -> bool {
    let name = feature.name();
    MOVES.contains(&name) || ["landing_height", "eroded_cells", "lines_cleared"].contains(&name)
}

/// A weight for each of the shapes, in their order.
#[derive(Clone, Copy)]
pub(crate) struct ShapeWeights([f32; SHAPES.len()]);

impl ShapeWeights {
    pub const NONE: Self = Self([0.0; SHAPES.len()]);

    /// False if `feature` is not a shape.
    pub fn set(&mut self, feature: Feature, weight: f64) -> bool {
        let index = SHAPES.iter().position(|&shape| shape == feature.name());
        index.map(|index| self.0[index] = weight as f32).is_some()
    }
}
