//! The B of `--nodes A,B` and `--think-ms A,B`, for a command that lets those options take two.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

/// It must be flattened in before the options themselves, which use their values up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SecondBudget {
    pub nodes: Option<u64>,
    pub think_ms: Option<u64>,
}

impl FromArgMatches for SecondBudget {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let second = |id: &str| {
            let mut later = matches.get_many::<u64>(id).into_iter().flatten().skip(1);
            let (second, option) = (later.next().copied(), id.replace('_', "-"));
            let fault = format!("--{option} takes one number, or one for each of the two sides");
            later.next().map_or(Ok(second), |_| Err(Error::raw(ErrorKind::TooManyValues, fault)))
        };
        Ok(Self { nodes: second("nodes")?, think_ms: second("think_ms")? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|budget| *self = budget)
    }
}

impl Args for SecondBudget {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
