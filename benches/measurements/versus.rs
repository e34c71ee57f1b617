//! The scripted players against the weakest level.

use std::time::Duration;

use super::scripted::{Script, ScriptedPlayer};
use crate::ai::presets;
use crate::game::duel::{self, RoundEnd};
use crate::game::{Game, Position, Setup};
use crate::lab::versus::WinCount;
use crate::player::{self, Bot, Choice, Driver, Level, Pacing, Player, PlayerError, Seat, Side};
use crate::rules::Rules;

/// One of the coach's scripted players, slowed to a piece a second.
struct Scripted(ScriptedPlayer);

impl Bot for Scripted {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let game = Game::new(Setup::new(rules, 0).starting_at(position)?);
        Ok(self.0.choose(&game).map_or(Choice::Resign, Choice::Place))
    }
}

/// The wins of a script at a piece a second, and of level 1, each at its own pace.
pub(crate) fn script_against_level_one(script: Script, games: u64) -> WinCount {
    let (rules, level) = (Rules::modern(), Level::new(1).unwrap());
    let bot = Player { level, ..presets::named("duelist").unwrap().into() };
    let pacings = [Pacing { cap: Some(1.0), level: Level::FULL }, Pacing::new(rules.set, level)];
    let mut standing = WinCount::default();
    for number in 0..games {
        let person = Box::new(Scripted(ScriptedPlayer::new(script, number)));
        let mut bots: [Box<dyn Bot>; 2] = [person, bot.start(Duration::default).unwrap()];
        let mut games = duel::setups(rules, 9001, number).map(Game::new);
        let mut seats = [Seat::default(), Seat::default()];
        let end = |games: &[Game; 2]| RoundEnd::of(games.each_ref().map(|it| it.scoreboard.ending));
        // Ten minutes.
        while end(&games).is_none() && games[0].scoreboard.ticks < 36_000 {
            let drivers =
                bots.iter_mut().zip(pacings).map(|(bot, it)| Driver::Bot(&mut **bot, Some(it)));
            let sides = games.iter_mut().zip(&mut seats).zip(drivers);
            let sides =
                sides.map(|((game, seat), driver)| Side { game: game.play(), seat, driver });
            player::tick(&mut Vec::from_iter(sides)).unwrap();
        }
        standing.add(2 * number, end(&games).and_then(RoundEnd::winner));
    }
    standing
}

pub(super) fn measure_scripted_players() {
    for script in Script::ALL {
        let WinCount { wins, draws, .. } = script_against_level_one(script, 100);
        println!("{script:?}: {wins:?}, and {draws} drawn");
    }
}
