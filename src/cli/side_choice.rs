//! Choosing one side of one round of a match's replay.

use super::Failure;
use super::options::within;
use super::output;
use crate::game::Ending;
use crate::lang::Language;
use crate::replay::{MatchReplay, Recorded, Replay};
use crate::user_text::quote;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "In a match")]
pub(super) struct SideChoice {
    /// The round, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=1000_usize))]
    round: Option<usize>,
    /// The player: a name, or 1 or 2 [default: 1]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

pub(super) fn names(replay: &MatchReplay) -> [&str; 2] {
    replay.sides.each_ref().map(|side| side.name.as_deref().unwrap_or("you"))
}

pub(super) fn solo_name(replay: &Replay) -> &str {
    replay.name.as_deref().unwrap_or("player")
}

impl SideChoice {
    pub fn is_given(&self) -> bool {
        self.round.is_some() || self.player.is_some()
    }

    pub fn refuse_for_one_player(&self) -> Result<(), Failure> {
        let fault = "--round and --player are for the replay of a match, and this is none";
        if self.is_given() { Err(Failure::usage(fault)) } else { Ok(()) }
    }

    /// The game of one player: the only one, or the chosen side of the chosen round.
    pub fn pick(&self, recorded: Recorded) -> Result<Replay, Failure> {
        match recorded {
            Recorded::Solo(replay) if replay.import.is_some() => {
                self.resolve_among(1, &[solo_name(&replay)])?;
                replay.discrepancy(Language::ENGLISH).into_iter().for_each(output::warn);
                Ok(replay)
            }
            Recorded::Solo(replay) => self.refuse_for_one_player().map(|()| replay),
            Recorded::Match(whole) => {
                let (round, side) = self.resolve(&whole)?;
                let replay = whole.rounds[round][side].clone();
                whole.discrepancies(Language::ENGLISH).into_iter().for_each(output::warn);
                Ok(replay)
            }
        }
    }

    /// As [`Self::pick`], but what is not chosen is that of the first game that was lost.
    pub fn loser(&self, whole: MatchReplay) -> Result<Replay, Failure> {
        let (round, side) = self.resolve(&whole)?;
        let games = (0..whole.rounds.len()).flat_map(|round| [(round, 0), (round, 1)]);
        let (round, side) = games
            .filter(|it| {
                (self.round.is_none() || it.0 == round) && (self.player.is_none() || it.1 == side)
            })
            .find(|&(round, side)| {
                whole.rounds[round][side].totals.ending == Some(Ending::ToppedOut)
            })
            .unwrap_or((round, side));
        if self.round.is_none() && whole.rounds.len() > 1 || self.player.is_none() {
            let name = output::one_line(names(&whole)[side]);
            output::warn(format!(
                "this is round {} of {name}; --round and --player choose another",
                round + 1
            ));
        }
        whole.discrepancies(Language::ENGLISH).into_iter().for_each(output::warn);
        Ok(whole.rounds[round][side].clone())
    }

    /// The round and the side, both from 0.
    pub fn resolve(&self, replay: &MatchReplay) -> Result<(usize, usize), Failure> {
        self.resolve_among(replay.rounds.len(), &names(replay))
    }

    fn resolve_among(&self, rounds: usize, names: &[&str]) -> Result<(usize, usize), Failure> {
        let round = self.round.unwrap_or(1);
        if round > rounds {
            return Err(Failure::Usage(format!(
                "there is no round {round}; the match has {rounds}"
            )));
        }
        let Some(wanted) = self.player.as_deref().map(str::trim) else { return Ok((round - 1, 0)) };
        let named = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
        let side = named
            .or(["1", "2"][..names.len()].iter().position(|&it| it == wanted))
            .ok_or_else(|| {
                let (names, wanted) =
                    (Vec::from_iter(names.iter().map(|it| quote(it))), quote(wanted));
                Failure::Usage(format!(
                    "no player is called {wanted}; they are {}",
                    names.join(" and ")
                ))
            })?;
        Ok((round - 1, side))
    }
}
