//! What is known of how a game was played, beyond its scoreboard.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Of the keys that steer, by a person or the AI. A replay does not hold them.
    pub presses: Option<u64>,
    /// Whether the AI has steered. Its ticks pass at its pace, so they are no measure of time.
    pub is_paced: bool,
}

impl Tally {
    pub const AT_THE_START: Self = Self { presses: Some(0), is_paced: false };

    pub fn count_press(&mut self) {
        self.presses = self.presses.map(|presses| presses + 1);
    }
}
