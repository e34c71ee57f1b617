//! Modern score and attack.

use super::Spin;

/// What earlier clears carry over to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    /// How many pieces in a row have just cleared lines.
    pub combo: u32,
    /// Whether the last clear was difficult.
    pub back_to_back: bool,
}

/// What one lock earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Award {
    /// At level 1.
    pub points: u64,
    pub attack: u32,
    /// Whether this clear got the back-to-back bonus.
    pub back_to_back: bool,
    pub perfect: bool,
    /// The chain that the next piece inherits.
    pub chain: Chain,
}

const COMBO_ATTACK: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

impl Chain {
    pub fn award(self, lines: u32, spin: Spin, empties_board: bool) -> Award {
        let (mut points, mut attack) = match (spin, lines) {
            (Spin::None, 0) => (0, 0),
            (Spin::None, 1) | (Spin::Mini, 0) => (100, 0),
            (Spin::None, 2) => (300, 1),
            (Spin::None, 3) => (500, 2),
            (Spin::None, _) | (Spin::Full, 4..) => (800, 4),
            (Spin::Mini, 1) => (200, 0),
            (Spin::Mini, _) => (400, 1),
            (Spin::Full, 0) => (400, 0),
            (Spin::Full, 1) => (800, 2),
            (Spin::Full, 2) => (1200, 4),
            (Spin::Full, 3) => (1600, 6),
        };
        if lines == 0 {
            return Award { points, chain: Self { combo: 0, ..self }, ..Award::default() };
        }
        let difficult = lines == 4 || spin != Spin::None;
        let back_to_back = difficult && self.back_to_back;
        if back_to_back {
            points += points / 2;
            attack += 1;
        }
        points += 50 * u64::from(self.combo);
        attack += COMBO_ATTACK[self.combo.min(11) as usize];
        if empties_board {
            points += match lines {
                1 => 800,
                2 => 1200,
                3 => 1800,
                _ if back_to_back => 3200,
                _ => 2000,
            };
            attack = 10;
        }
        let chain = Self { combo: self.combo.saturating_add(1), back_to_back: difficult };
        Award { points, attack, back_to_back, perfect: empties_board, chain }
    }
}
