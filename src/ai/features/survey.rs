//! What the shape features share: the skyline, T-slots, and the rows that block garbage.
//!
//! Every word is a set of rows, so `<< 1` reads "the row below is" and `>> 1` "the row above is".

use crate::rules::Bitboard;
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::Word;

/// A word for each column, between two walls: column `x` is at `x + 1`.
type Walled<W> = [W; MAX_WIDTH + 2];

/// A board as it will be once its ready T-spins are made. Judging that one, the AI does not
/// mistake the roof of a slot for a hole.
#[derive(Clone, Debug)]
pub(crate) struct Survey<W> {
    width: usize,
    pub(super) height: u32,
    /// The rows of the stack, and those of its ready T-spins, before these are made.
    pub(super) standing_rows: W,
    pub(super) ready_double_rows: W,
    pub(super) ready_triple_rows: W,
    pub(super) filled: Walled<W>,
    /// Each column's top cell and all below it.
    pub(super) under: Walled<W>,
    /// `under`, with the deepest well filled up to its lower side.
    pub(super) levelled: Walled<W>,
    /// The rows that are under the top of any column; of all; and of all but one.
    pub(super) stack_rows: W,
    pub(super) closed_rows: W,
    pub(super) shaft_rows: W,
    /// The rows with exactly one, two and three empty cells.
    pub(super) gaps: [W; 3],
    /// The rows of the T's centre in each kind of slot.
    pub(super) doubles: W,
    pub(super) notches: W,
    pub(super) triples: W,
    /// The top row of each run of garbage rows with the same gap.
    pub(super) garbage_tops: W,
    /// The rows that block the first run, and the further ones that block each of the next two.
    pub(super) blockers: [W; 3],
}

/// Takes `rows` out of each column, and lets what is above them down.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn remove_rows<W: Word>(columns: &mut [W], mut rows: W) {
    while rows.any() {
        let kept = rows.below_lowest();
        for column in &mut *columns {
            *column = *column & kept | *column >> 1 & !kept;
        }
        rows = rows >> 1 & !kept;
    }
}

impl Survey<u64> {
    pub fn of_board(board: &Bitboard) -> Self {
        let mut survey = Self::blank(0, board);
        survey.columns_mut().copy_from_slice(board.columns());
        survey.examine();
        survey
    }

    pub(super) fn spun_rows(&self) -> u64 {
        self.ready_double_rows | self.ready_triple_rows
    }
}

impl<W: Word> Survey<W> {
    /// For boards the size of `board`. Fill in [`Self::columns_mut`], then [`Self::examine`].
    #[cfg_attr(optimised, inline(always))]
    pub fn blank(none: W, board: &Bitboard) -> Self {
        Self {
            width: board.width().into(),
            height: board.height().into(),
            standing_rows: none,
            ready_double_rows: none,
            ready_triple_rows: none,
            filled: [!none; _],
            under: [!none; _],
            levelled: [!none; _],
            stack_rows: none,
            closed_rows: none,
            shaft_rows: none,
            gaps: [none; 3],
            doubles: none,
            notches: none,
            triples: none,
            garbage_tops: none,
            blockers: [none; 3],
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn columns_mut(&mut self) -> &mut [W] {
        let columns = self.columns();
        &mut self.filled[columns]
    }

    /// The places of the columns in a [`Walled`].
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn columns(&self) -> std::ops::Range<usize> {
        1..self.width.min(MAX_WIDTH) + 1
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn none(&self) -> W {
        self.stack_rows.constant(0)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn examine(&mut self) {
        // A loop of at most two rounds, so that its long body is compiled once.
        for settled in [false, true] {
            self.scan();
            if settled {
                break;
            }
            let [one, two, three] = self.gaps;
            let doubles = self.doubles & three & one << 1;
            let triples = self.triples & two & one << 1 & one >> 1;
            self.standing_rows = self.stack_rows;
            self.ready_double_rows = doubles | doubles >> 1;
            self.ready_triple_rows = triples | triples >> 1 | triples << 1;
            let spun = self.ready_double_rows | self.ready_triple_rows;
            if !spun.any() {
                break;
            }
            remove_rows(self.columns_mut(), spun);
        }
        for x in self.columns() {
            let is_well = (self.shaft_rows & !self.under[x]).where_any();
            self.levelled[x] = self.under[x] | is_well & self.under[x - 1] & self.under[x + 1];
        }
        self.find_blockers();
    }

    #[cfg_attr(optimised, inline(always))]
    fn scan(&mut self) {
        let none = self.none();
        // The rows with at least one, two, three and four empty cells, or open ones.
        let (mut empty, mut open, mut stack) = ([none; 4], [none; 2], none);
        for x in self.columns() {
            let (gap, under) = (!self.filled[x], self.filled[x].and_below());
            let [one, two, three, four] = empty;
            empty = [one | gap, two | one & gap, three | two & gap, four | three & gap];
            open = [open[0] | !under, open[1] | open[0] & !under];
            stack = stack | under;
            self.under[x] = under;
        }
        self.gaps = [empty[0] ^ empty[1], empty[1] ^ empty[2], empty[2] ^ empty[3]];
        (self.stack_rows, self.closed_rows, self.shaft_rows) = (stack, !open[0], open[0] ^ open[1]);
        let (mut doubles, mut notches, mut triples) = (none, none, none);
        for x in self.columns() {
            let (double, notch) = self.double_and_notch_at(x);
            (doubles, notches) = (doubles | double, notches | notch);
            triples = triples | self.triple_at(x);
        }
        (self.doubles, self.notches, self.triples) = (doubles, notches, triples);
    }

    /// Where a T pointing down fits between two shoulders: under a roof on one side, and with none.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn double_and_notch_at(&self, x: usize) -> (W, W) {
        let (left, right) = (self.filled[x - 1], self.filled[x + 1]);
        let (left_open, right_open) = (!self.under[x - 1], !self.under[x + 1]);
        let stem = (left & right & !self.under[x]) << 1;
        let roofed = left >> 1 & !left & right_open | right >> 1 & !right & left_open;
        (stem & roofed, stem & left_open & right_open)
    }

    /// Where an upright T can be kicked two rows down into column `x`, from under a roof.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn triple_at(&self, x: usize) -> W {
        let Self { filled, under, .. } = self;
        // These are rows of the T as it lies under the roof, before the turn.
        let pair = !filled[x] & !filled[x] << 1;
        let shaft = pair & pair << 2 & filled[x] >> 1;
        let mut entries = self.none();
        if !shaft.any() {
            return entries;
        }
        for side in [-1, 1] {
            let [back, nose, porch, beyond] =
                [-1, 1, 2, 3].map(|dx| x.wrapping_add_signed(side * dx));
            if self.columns().contains(&porch) {
                let nook = filled[nose] << 1 & !filled[nose] << 2 & filled[nose] << 3;
                let backed = filled[back] << 1 | filled[back] << 3;
                // The T slides in from beyond the porch, or is kicked in off a wall there.
                let way_in = !under[nose] & !under[porch] & (!under[beyond] | filled[beyond] >> 1);
                entries = entries | nook & backed & way_in;
            }
        }
        (shaft & entries) >> 2
    }

    #[cfg_attr(optimised, inline(always))]
    fn find_blockers(&mut self) {
        let none = self.none();
        let garbage = (!self.gaps[0]).below_lowest();
        let mut tops = !garbage >> 1;
        for x in self.columns() {
            tops = tops | !self.filled[x] & self.filled[x] >> 1;
        }
        self.garbage_tops = tops & garbage;
        self.blockers = [none; 3];
        if !(garbage & self.closed_rows).any() {
            return;
        }
        let (mut deeper, mut blocking) = (self.garbage_tops, none);
        for run in 0..3 {
            deeper = deeper & deeper.and_below() >> 1;
            let known = blocking;
            // A row that must clear has holes of its own, and what covers them must clear too.
            for _ in 0..2 {
                let wanted = self.garbage_tops & !deeper | blocking;
                for x in self.columns() {
                    let column = self.filled[x];
                    blocking = blocking | column & !(wanted & !column).below_lowest();
                }
                blocking = blocking & !garbage;
            }
            self.blockers[run] = blocking & !known;
        }
    }
}
