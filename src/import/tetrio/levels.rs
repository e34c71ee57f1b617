//! Gravity that rises with the lines cleared, as in Blitz.

/// In rows a frame. It is as good as instant, and keeps the sums finite.
const FASTEST: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(super) struct Levels {
    pub level: f64,
    /// Cleared since it was reached.
    pub lines: f64,
    /// A level takes `fixed_lines`, and `5 * speed` times its own number, rounded up.
    pub fixed_lines: f64,
    pub speed: f64,
    /// In seconds, a row takes `base - step * n` to the power of `n`, the levels after the first.
    pub base: f64,
    pub step: f64,
}

impl Levels {
    fn lines_needed(&self) -> f64 {
        (self.fixed_lines + self.level * self.speed * 5.0).ceil().max(1.0)
    }

    pub fn count(&mut self, lines: u32) {
        self.lines += f64::from(lines);
        while self.lines >= self.lines_needed() {
            self.lines -= self.lines_needed();
            self.level += 1.0;
        }
    }

    /// In rows a frame.
    pub fn gravity(&self) -> f64 {
        let steps = self.level - 1.0;
        (1.0 / 60.0 / libm::pow((self.base - self.step * steps).max(1e-9), steps)).min(FASTEST)
    }
}
