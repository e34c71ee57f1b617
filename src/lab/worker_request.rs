//! A run as text, for a worker that shares no memory with whoever wants it, and its reports back.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Cause, Conditions, GameRecord, Progress, Run, Tuner, Workers};
use crate::ai::{Clock, Weights, weights_file};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub(crate) enum WorkerRequest {
    /// Each player is the text of a weights file.
    Games {
        conditions: Conditions,
        players: Vec<String>,
        games: u64,
    },
    Generation(Box<Tuner>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum WorkerReport {
    /// Those that have ended since the last report, each with the index of its player.
    Games(Vec<(usize, GameRecord)>),
    /// The last report. After a generation, with the tuner that has learnt from it.
    Done(Option<Box<Tuner>>),
}

fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("it has only string keys")
}

impl WorkerRequest {
    pub fn games(conditions: Conditions, players: &[Weights], games: u64) -> Self {
        let players = players.iter().map(weights_file::to_toml).collect();
        Self::Games { conditions, players, games }
    }

    pub fn to_text(&self) -> String {
        to_text(self)
    }
}

impl WorkerReport {
    /// Adds its games to `progress`. The last gives what the request has made, or nothing.
    pub fn read(text: &str, progress: &Progress) -> Option<Option<Tuner>> {
        match serde_json::from_str(text).unwrap_or(Self::Done(None)) {
            Self::Games(games) => {
                for (player, game) in games {
                    progress.add_game(player, game);
                    progress.count_game();
                }
                None
            }
            Self::Done(tuner) => Some(tuner.map(|tuner| *tuner)),
        }
    }
}

/// One job after another, on this thread.
struct InTurn(Clock);

impl Workers for InTurn {
    fn clock(&self) -> Clock {
        self.0
    }

    fn for_each(&self, count: u64, go_on: &(dyn Fn() -> bool + Sync), job: &(dyn Fn(u64) + Sync)) {
        (0..count).take_while(|_| go_on()).for_each(job);
    }
}

/// Does all of a request, and hands each report to `send`.
pub(crate) fn run(request: &str, clock: Clock, send: &(dyn Fn(&str) + Sync)) -> Result<(), Cause> {
    let (workers, progress) = (InTurn(clock), Progress::default());
    let tuner = match serde_json::from_str(request)? {
        WorkerRequest::Games { conditions, players, games } => {
            let read = |text: &String| weights_file::parse(text, "the weights").map(Into::into);
            let players = players.iter().map(read).collect::<Result<_, _>>()?;
            let run = Run { conditions, players, games: 0..games };
            let (mut unsent, mut reported) = (Vec::new(), clock());
            run.play_with(&workers, &progress, None, |player, game| {
                unsent.push((player, game));
                if clock() - reported >= BETWEEN_REPORTS {
                    send(&to_text(&WorkerReport::Games(std::mem::take(&mut unsent))));
                    reported = clock();
                }
            });
            send(&to_text(&WorkerReport::Games(unsent)));
            None
        }
        WorkerRequest::Generation(mut tuner) => {
            tuner.step(&workers, &progress)?;
            Some(tuner)
        }
    };
    send(&to_text(&WorkerReport::Done(tuner)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::ai::presets;
    use crate::game::Mode;
    use crate::host::Threads;
    use crate::lab::conditions::research_rules;
    use crate::lab::{Objective, TuningPlan};

    fn hasty_clock() -> Duration {
        static READINGS: AtomicU64 = AtomicU64::new(0);
        Duration::from_millis(10 * READINGS.fetch_add(1, Ordering::Relaxed))
    }

    /// What it has made, and in how many reports.
    fn send_off(request: &WorkerRequest, progress: &Progress) -> (Option<Tuner>, usize) {
        let reports = parking_lot::Mutex::new(Vec::new());
        let receive = |text: &str| reports.lock().push(WorkerReport::read(text, progress));
        run(&request.to_text(), hasty_clock, &receive).unwrap();
        let mut reports = reports.into_inner();
        (reports.pop().unwrap().unwrap(), reports.len())
    }

    fn conditions() -> Conditions {
        Conditions { max_pieces: 300, ..Conditions::new(research_rules(), Mode::Endless) }
    }

    #[test]
    fn games_come_back_bit_by_bit_and_are_those_of_a_run_on_threads() {
        let players = ["veteran", "lattice"].map(|name| presets::named(name).unwrap());
        let progress = Progress::default();
        let (_, reports) = send_off(&WorkerRequest::games(conditions(), &players, 12), &progress);
        assert!(reports > 2);
        assert_eq!(progress.games_ended(), 24);
        let players = players.map(Into::into).into();
        let run = Run { conditions: conditions(), players, games: 0..12 };
        let direct = run.play(&Threads(2), &Progress::default()).unwrap();
        assert_eq!(direct, [0, 1].map(|player| progress.games_of(player)));
    }

    #[test]
    fn a_generation_teaches_the_tuner_what_it_would_learn_at_home() {
        let plan =
            TuningPlan::new(conditions(), Objective::Lines, &presets::named("lattice").unwrap());
        let mut tuner = Tuner::new(TuningPlan { population: 6, games: 2, ..plan }).unwrap();
        let request = WorkerRequest::Generation(Box::new(tuner.clone()));
        tuner.step(&Threads(2), &Progress::default()).unwrap();
        assert_eq!(send_off(&request, &Progress::default()).0, Some(tuner));
    }
}
