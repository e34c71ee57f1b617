//! What the critic sees of a stack.

use std::sync::LazyLock;

use crate::ai::Feature;
use crate::ai::drops::Stack;
use crate::rules::Rules;
use crate::rules::bitboard::{MAX_WIDTH, ones};

/// Room for all the facts of [`Facts::of`].
pub(super) const FACTS: usize = 1 << 14;
/// A wider row is folded into this many patterns.
const PATTERNS: usize = 1 << 10;

/// The features that it is told, each with what brings its value to about 1.
const TOLD: [(&str, f32); 15] = [
    ("column_transitions", 0.03),
    ("wells", 0.05),
    ("rows_with_holes", 0.15),
    ("diversity", 0.1),
    ("cover_gaps", 0.025),
    ("lid_gaps", 0.1),
    ("ready_rows", 0.15),
    ("deep_wells", 0.25),
    ("sz_places", 0.15),
    ("snug_sz_places", 0.25),
    ("lj_places", 0.15),
    ("t_sockets", 0.25),
    ("holes", 0.1),
    ("hole_depth", 0.025),
    ("bumpiness", 0.04),
];
pub(super) const AMOUNTS: usize = TOLD.len() + 3;

static FEATURES: LazyLock<[Feature; TOLD.len()]> =
    LazyLock::new(|| TOLD.map(|told| Feature::named(told.0).expect("it is built in")));

pub(super) struct Facts {
    /// Those that hold, out of all that could.
    pub held: Vec<u16>,
    pub amounts: [f32; AMOUNTS],
    pub free_cells: f32,
}

/// Numbers facts, one kind after another.
struct Numbering {
    held: Vec<u16>,
    first: usize,
}

impl Numbering {
    /// A kind with `count` facts, of which `held` hold.
    fn add(&mut self, count: usize, held: impl IntoIterator<Item = usize>) {
        self.held.extend(held.into_iter().map(|fact| (self.first + fact.min(count - 1)) as u16));
        self.first += count;
    }
}

impl Facts {
    pub fn of(stack: &Stack, rules: &Rules) -> Self {
        let (width, height) = (usize::from(rules.width), i32::from(rules.height));
        let rows = &stack.rows[..stack.height];
        // The walls stand at both ends.
        let mut tops = [99; MAX_WIDTH + 2];
        tops[1..=width].fill(0);
        let (mut solid, mut holed_rows, mut gaps, mut cells) = (0, 0, 0, 0);
        let mut facts = Numbering { held: Vec::with_capacity(96), first: 0 };
        let mut highest_holes = (0, 0);
        for (y, &row) in rows.iter().enumerate().rev() {
            ones((row & !solid).into()).for_each(|x| tops[x as usize + 1] = y as i32 + 1);
            solid |= row;
            let holes = solid ^ row;
            holed_rows += usize::from(holes != 0);
            let kind = if holes != 0 { holed_rows.min(3) } else { 4 * holed_rows.min(1) };
            let pattern = |kind: usize, cells: u16| {
                (kind * PATTERNS + usize::from(cells) % (PATTERNS - 1)) as u16
            };
            facts.held.push(pattern(kind, row));
            if holes != 0 && holed_rows <= 2 {
                facts.held.push(pattern(4 + holed_rows, holes));
            }
            if holes != 0 && holed_rows == 1 {
                highest_holes = (holes, y as i32);
            }
            let empty = !row & u16::MAX >> (MAX_WIDTH - width);
            gaps += (empty & !(empty << 1)).count_ones() as usize - 1;
            cells += row.count_ones() as i32;
        }
        facts.first = 7 * PATTERNS;

        let step =
            |x: usize, most: i32| ((tops[x + 1] - tops[x]).clamp(-most, most) + most) as usize;
        let room = |x: usize| (height - tops[x + 1]).min(23) as usize;
        facts.add(MAX_WIDTH * 24, (0..width).map(|x| x * 24 + room(x)));
        facts.add(MAX_WIDTH * 81, (1..width - 1).map(|x| x * 81 + step(x, 4) * 9 + step(x + 1, 4)));
        facts.add(
            343,
            (0..width - 1).map(|x| step(x, 3) * 49 + step(x + 1, 3) * 7 + step(x + 2, 3)),
        );
        let cover = |x: usize| (tops[x + 1] - highest_holes.1 - 2).clamp(0, 5) as usize;
        facts.add(
            MAX_WIDTH * 6,
            ones(highest_holes.0.into()).map(|x| x as usize * 6 + cover(x as usize)),
        );
        let free_cells = height * width as i32 - cells;
        let open_cells = height * width as i32 - tops[1..=width].iter().sum::<i32>();
        facts.add(320, [free_cells as usize / 2]);
        facts.add(41, [height as usize]);
        facts.add(32, [gaps]);

        let (views, mut amounts) = (stack.views(rules), [0.0; AMOUNTS]);
        for ((feature, told), amount) in FEATURES.iter().zip(TOLD).zip(&mut amounts) {
            let count = feature.count_by_rows(&views);
            facts.add(32, [count.into()]);
            *amount = (f32::from(count) * told.1).min(1.5);
        }
        amounts[TOLD.len()..].copy_from_slice(&[
            gaps as f32 * 0.1,
            free_cells as f32 * 0.02,
            open_cells as f32 * 0.02,
        ]);
        Self { held: facts.held, amounts, free_cells: free_cells as f32 }
    }
}
