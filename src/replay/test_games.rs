//! Recorded games for tests.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Recorder, Replay};
use crate::ai::{Analysis, Situation, presets};
use crate::game::{Event, Game, Input, Setup, duel};
use crate::player::{self, Driver, Pacing, Player, Seat, Side};
use crate::rules::Rules;

pub struct Table {
    pub game: Game,
    pub recorder: Recorder,
}

impl Table {
    pub fn new(setup: Setup) -> Self {
        let recorder = Recorder::new(setup.clone());
        Self { game: Game::new(setup), recorder }
    }

    pub fn tick(&mut self, inputs: &mut VecDeque<Input>) -> Vec<Event> {
        let mut events = Vec::new();
        self.game.play().tick(inputs, &mut events);
        self.recorder.record(self.game.scoreboard.ticks, &events, &[]);
        events
    }

    /// Plays the move that `el-tetris` ranks at `rank`, or its last. False if the game is over.
    pub fn play_ranked(&mut self, rank: usize) -> bool {
        let Some(situation) = Situation::of_game(&self.game) else { return false };
        let mut analysis = Analysis::new(situation, Arc::new(presets::named("el-tetris").unwrap()));
        analysis.find_routes(self.game.setup.gravity_after(self.game.scoreboard.lines), None);
        let in_reach = analysis.candidates.iter().filter(|candidate| candidate.reachable);
        for &input in &in_reach.take(rank + 1).last().unwrap().route {
            self.tick(&mut input.into_iter().collect());
        }
        while self.game.queue.delay.is_some() {
            self.tick(&mut VecDeque::new());
        }
        true
    }

    pub fn play_best(mut self, pieces: usize) -> Self {
        for _ in 0..pieces {
            self.play_ranked(0);
        }
        self
    }

    pub fn replay(&self) -> Replay {
        self.recorder.to_replay(&self.game.scoreboard, &self.game.board, 1_800_000_000)
    }
}

/// Four rows arrive while an I falls. In the well it would cancel them; dropped flat, they end the game.
pub fn topped_out_by_late_garbage() -> Replay {
    let text = format!("queue: IO\n{}", "#########.\n".repeat(17));
    let position = Some(crate::position::parse(&text, "the test").unwrap().remove(0).position);
    let [setup, _] = duel::setups(Rules::modern(), 1, 0);
    let mut table = Table::new(Setup { position, ..setup });
    let mut events = table.tick(&mut VecDeque::new());
    table.game.play().receive(4, &mut events);
    table.recorder.record(1, &events, &[]);
    (0..60).for_each(|_| _ = table.tick(&mut VecDeque::new()));
    table.tick(&mut [Input::HardDrop].into());
    assert!(table.game.scoreboard.ending.is_some());
    table.replay()
}

/// One round between two bots, for a minute at most.
pub fn play_match(rules: Rules, seed: u64, players: &[Player; 2]) -> [Replay; 2] {
    play_sides(duel::setups(rules, seed, 0), players)
}

pub fn play_alone(setup: Setup, player: &Player) -> Replay {
    let [replay] = play_sides([setup], std::array::from_ref(player));
    replay
}

fn play_sides<const N: usize>(setups: [Setup; N], players: &[Player; N]) -> [Replay; N] {
    let rules = setups[0].rules;
    let mut tables = setups.map(Table::new);
    let mut bots =
        players.each_ref().map(|player| (player.start(Default::default).unwrap(), Seat::default()));
    while tables
        .iter()
        .all(|it| it.game.scoreboard.ending.is_none() && it.game.scoreboard.ticks < 3600)
    {
        let sides =
            tables.iter_mut().zip(&mut bots).zip(players).map(|((table, (bot, seat)), player)| {
                let driver = Driver::Bot(&mut **bot, Some(Pacing::new(rules.set, player.level)));
                Side { game: table.game.play(), seat, driver }
            });
        if player::tick(&mut Vec::from_iter(sides)).unwrap() {
            for ((table, (_, seat)), player) in tables.iter_mut().zip(&bots).zip(players) {
                table.recorder.record_tick(table.game.view(), seat, player);
            }
        }
    }
    tables.map(|table| table.replay())
}
