//! A run as text, for a worker that shares no memory with whoever wants it, and its reports back.

use std::cell::Cell;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::life::{Diagnosis, DiagnosisError, Splitting, mean_life};
use super::{Cause, Conditions, Estimate, GameRecord, Progress, Run, Tuner, Workers};
use crate::ai::{Clock, Weights, weights_file};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Each player is the text of a weights file.
#[derive(Serialize, Deserialize)]
pub(crate) enum WorkerRequest {
    Games { conditions: Conditions, players: Vec<String>, games: u64 },
    Generation(Box<Tuner>),
    Estimates(Splitting, Vec<String>),
    Diagnosis(Splitting, String),
}

/// What a request leaves, besides its games.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Made {
    Nothing,
    /// That has learnt from its generation.
    Tuner(Box<Tuner>),
    Estimates(Vec<Estimate>),
    Diagnosis(Result<Box<Diagnosis>, DiagnosisError>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum WorkerReport {
    /// Those that have ended since the last report, each with the index of its player.
    Games(Vec<(usize, GameRecord)>),
    Share(Option<f64>),
    /// The last report.
    Done(Made),
}

fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("it has only string keys")
}

fn texts_of(players: &[Weights]) -> Vec<String> {
    players.iter().map(weights_file::to_toml).collect()
}

impl WorkerRequest {
    pub fn games(conditions: Conditions, players: &[Weights], games: u64) -> Self {
        Self::Games { conditions, players: texts_of(players), games }
    }

    pub fn estimates(splitting: Splitting, players: &[Weights]) -> Self {
        Self::Estimates(splitting, texts_of(players))
    }

    pub fn to_text(&self) -> String {
        to_text(self)
    }

    /// `on_game` is shown each game of a comparison, with the index of its player.
    pub fn perform(
        self,
        workers: &dyn Workers,
        progress: &Progress,
        on_game: &mut (dyn FnMut(usize, GameRecord) + Send),
    ) -> Result<Made, Cause> {
        let read = |text: &String| weights_file::parse(text, "the weights");
        let made = match self {
            Self::Games { conditions, players, games } => {
                let players = players.iter().map(|text| read(text).map(Into::into));
                let run = Run {
                    conditions,
                    players: players.collect::<Result<_, _>>()?,
                    games: 0..games,
                };
                // Only an outside bot can fail.
                run.play_with(workers, progress, None, on_game);
                Made::Nothing
            }
            Self::Generation(mut tuner) => {
                tuner.step(workers, progress)?;
                Made::Tuner(tuner)
            }
            Self::Estimates(splitting, players) => {
                let mut lives = Vec::new();
                for (done, text) in players.iter().enumerate() {
                    let part = progress
                        .part(done as f64 / players.len() as f64, 1.0 / players.len() as f64);
                    lives.push(mean_life(&splitting.of(&read(text)?).play(workers, &part)?[0]));
                }
                Made::Estimates(lives)
            }
            Self::Diagnosis(splitting, text) => Made::Diagnosis(
                Diagnosis::of(&read(&text)?, splitting, (workers, progress)).map(Box::new),
            ),
        };
        Ok(if progress.is_cancelled() { Made::Nothing } else { made })
    }
}

impl WorkerReport {
    /// Adds its news to `progress`. The last gives what the request has made.
    pub fn read(text: &str, progress: &Progress) -> Option<Made> {
        match serde_json::from_str(text).unwrap_or(Self::Done(Made::Nothing)) {
            Self::Games(games) => {
                for (player, game) in games {
                    progress.add_game(player, game);
                    progress.count_game();
                }
            }
            Self::Share(share) => progress.set_share(share),
            Self::Done(made) => return Some(made),
        }
        None
    }
}

/// One job after another, on this thread.
struct InTurn<'a> {
    clock: Clock,
    after_each: &'a dyn Fn(),
}

impl Workers for InTurn<'_> {
    fn clock(&self) -> Clock {
        self.clock
    }

    fn for_each(&self, count: u64, go_on: &(dyn Fn() -> bool + Sync), job: &(dyn Fn(u64) + Sync)) {
        for index in (0..count).take_while(|_| go_on()) {
            job(index);
            (self.after_each)();
        }
    }
}

/// Does all of a request, and hands each report to `send`.
pub(crate) fn run(request: &str, clock: Clock, send: &dyn Fn(&str)) -> Result<(), Cause> {
    let (progress, unsent, reported) =
        (Progress::default(), Mutex::new(Vec::new()), Cell::new(clock()));
    let report = || {
        send(&to_text(&WorkerReport::Games(std::mem::take(&mut unsent.lock()))));
        send(&to_text(&WorkerReport::Share(progress.share())));
        reported.set(clock());
    };
    let after_each = &|| {
        if clock() - reported.get() >= BETWEEN_REPORTS {
            report();
        }
    };
    let request: WorkerRequest = serde_json::from_str(request)?;
    let keep = &mut |player, game| unsent.lock().push((player, game));
    let made = request.perform(&InTurn { clock, after_each }, &progress, keep)?;
    report();
    send(&to_text(&WorkerReport::Done(made)));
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
    use crate::rules::Rules;

    fn hasty_clock() -> Duration {
        static READINGS: AtomicU64 = AtomicU64::new(0);
        Duration::from_millis(10 * READINGS.fetch_add(1, Ordering::Relaxed))
    }

    /// What it has made, and in how many reports.
    fn send_off(request: &WorkerRequest, progress: &Progress) -> (Made, usize) {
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
    fn estimates_and_a_diagnosis_come_back_as_they_are_made_at_home() {
        let splitting =
            Splitting::new(Conditions::new(Rules { height: 6, ..research_rules() }, Mode::Endless));
        let splitting = Splitting { precision: Some(0.5), ..splitting };
        let lee = presets::named("lee").unwrap();
        let requests = || {
            let diagnosis = WorkerRequest::Diagnosis(splitting, weights_file::to_toml(&lee));
            [WorkerRequest::estimates(splitting, std::slice::from_ref(&lee)), diagnosis]
        };
        for (sent, kept) in requests().into_iter().zip(requests()) {
            let (progress, at_home) = (
                Progress::default(),
                kept.perform(&Threads(2), &Progress::default(), &mut |_, _| {}),
            );
            assert_eq!(send_off(&sent, &progress).0, at_home.unwrap());
            assert_eq!(progress.share(), Some(1.0));
        }
    }

    #[test]
    fn a_generation_teaches_the_tuner_what_it_would_learn_at_home() {
        let plan =
            TuningPlan::new(conditions(), Objective::Lines, &presets::named("lattice").unwrap());
        let mut tuner = Tuner::new(TuningPlan { population: 6, games: 2, ..plan }).unwrap();
        let request = WorkerRequest::Generation(Box::new(tuner.clone()));
        tuner.step(&Threads(2), &Progress::default()).unwrap();
        assert_eq!(send_off(&request, &Progress::default()).0, Made::Tuner(tuner.into()));
    }
}
