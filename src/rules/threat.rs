//! The incoming garbage, as a search follows it from move to move.

/// Nobody knows the gaps, so rows that have risen are counted and not drawn on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Threat {
    queued: u16,
    /// Those of them that may rise after the next move.
    ready: u16,
    pub risen: u16,
    cancels_double: bool,
    /// Whether the line's first move has left any. When those rise hangs on the pace.
    pub may_have_risen: bool,
}

impl Threat {
    pub fn new(queued: u32, ready: u32, cancels_double: bool) -> Self {
        let [queued, ready] = [queued, ready].map(|rows| rows.try_into().unwrap_or(u16::MAX));
        Self { queued, ready, cancels_double, ..Self::default() }
    }

    /// The rows that have risen, and those that will unless they are cancelled.
    #[inline]
    pub fn lift(self) -> u32 {
        (self.queued + self.risen).into()
    }

    #[inline]
    pub(super) fn is_over(self) -> bool {
        self.queued == 0
    }

    /// After a move that has this `attack`, lets `most` rows rise, and perhaps takes so long that it
    /// `ripens` them all. What stays queued is ready by the next.
    pub(super) fn after(self, attack: u32, most: u16, ripens: bool) -> Self {
        let cancelled = u32::from(self.queued).min(attack << u32::from(self.cancels_double)) as u16;
        let rising =
            if ripens { self.queued } else { self.ready }.saturating_sub(cancelled).min(most);
        let queued = self.queued - cancelled - rising;
        let may_have_risen = self.may_have_risen || cancelled < self.queued;
        Self {
            queued,
            ready: queued,
            risen: self.risen + rising,
            cancels_double: false,
            may_have_risen,
        }
    }
}
