//! The recorder that a run of moments shares.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::Scoreboard;
use crate::host::time;
use crate::replay::{MatchReplay, MatchSide, Recorded, Recorder, Replay};
use crate::rules::Board;

#[derive(Clone)]
pub(crate) struct Recording(Arc<Mutex<Recorder>>);

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Recording {
    pub fn new(recorder: Recorder) -> Self {
        Self(Arc::new(Mutex::new(recorder)))
    }

    pub(super) fn recorder(&self) -> MutexGuard<'_, Recorder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn draft(&self, scoreboard: &Scoreboard, board: &Board) -> ReplayDraft {
        let recorder = self.recorder().clone();
        ReplayDraft { recorder, scoreboard: *scoreboard, board: board.clone() }
    }
}

/// All that a replay is made from. Making it may play the whole game back, so that is left to a job.
#[derive(Clone)]
pub(crate) struct ReplayDraft {
    recorder: Recorder,
    scoreboard: Scoreboard,
    board: Board,
}

impl ReplayDraft {
    /// Once it does not, saving it again and again would be slow and add nothing.
    pub fn still_grows(&self) -> bool {
        !self.recorder.is_full()
    }

    pub fn finish(self) -> Replay {
        self.recorder.at(self.scoreboard.ticks).to_replay(
            &self.scoreboard,
            &self.board,
            time::date(),
        )
    }
}

pub(crate) struct MatchDraft {
    pub(super) sides: [MatchSide; 2],
    pub(super) first_to: u32,
    pub(super) earlier_rounds: Arc<Vec<[Replay; 2]>>,
    pub(super) round: [ReplayDraft; 2],
}

impl MatchDraft {
    pub fn finish(self) -> MatchReplay {
        let mut rounds = Arc::unwrap_or_clone(self.earlier_rounds);
        // A round that was left in its countdown is none.
        if rounds.is_empty() || self.round[0].scoreboard.ticks > 0 {
            rounds.push(self.round.map(ReplayDraft::finish));
        }
        MatchReplay { sides: self.sides, first_to: self.first_to, rounds }
    }
}

pub(crate) enum GameDraft {
    Solo(Box<ReplayDraft>),
    Match(Box<MatchDraft>),
}

impl GameDraft {
    /// See [`ReplayDraft::still_grows`].
    pub fn still_grows(&self) -> bool {
        match self {
            Self::Solo(draft) => draft.still_grows(),
            Self::Match(draft) => draft.round.iter().all(ReplayDraft::still_grows),
        }
    }

    pub fn finish(self) -> Recorded {
        match self {
            Self::Solo(draft) => Recorded::Solo(draft.finish()),
            Self::Match(draft) => Recorded::Match(draft.finish()),
        }
    }
}
