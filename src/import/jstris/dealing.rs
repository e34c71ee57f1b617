//! Jstris's pieces: bags, drawn by Johannes Baagøe's generator Alea.

use crate::rules::Piece;

const TWO_TO_32: f64 = 4_294_967_296.0;

struct Alea {
    state: [f64; 3],
    carry: f64,
}

impl Alea {
    fn new(seed: &str) -> Self {
        let mut sum = f64::from(0xefc8_249d_u32);
        let mut hash = |text: &str| {
            for unit in text.encode_utf16() {
                let scaled = 0.025_196_032_824_169_38 * (sum + f64::from(unit));
                let mixed = scaled.fract() * scaled.trunc();
                sum = mixed.trunc() + mixed.fract() * TWO_TO_32;
            }
            sum.trunc() % TWO_TO_32 / TWO_TO_32
        };
        let blank = [(); 3].map(|()| hash(" "));
        Self { state: blank.map(|it| (it - hash(seed)).rem_euclid(1.0)), carry: 1.0 }
    }

    fn fraction(&mut self) -> f64 {
        let [oldest, middle, newest] = self.state;
        let next = 2_091_639.0 * oldest + self.carry / TWO_TO_32;
        (self.state, self.carry) = ([middle, newest, next.fract()], next.trunc());
        next.fract()
    }
}

/// Whole bags, of `count` pieces at least.
pub(super) fn bags(seed: &str, count: usize) -> Vec<Piece> {
    use Piece::*;
    let (mut dice, mut pieces) = (Alea::new(seed), Vec::new());
    while pieces.len() < count {
        let mut bag = vec![I, O, T, L, J, S, Z];
        while !bag.is_empty() {
            pieces.push(bag.remove((dice.fraction() * bag.len() as f64) as usize));
        }
    }
    pieces
}

/// How many of the first two pieces are S or Z, counted up to the first that is not.
pub(super) fn awkward_start(pieces: &[Piece]) -> usize {
    pieces.iter().take(2).take_while(|piece| matches!(piece, Piece::S | Piece::Z)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alea_gives_its_known_numbers() {
        let mut dice = Alea::new("asdf");
        assert_eq!([dice.fraction(), dice.fraction()], [0.8024188503623009, 0.4725297694094479]);
    }
}
