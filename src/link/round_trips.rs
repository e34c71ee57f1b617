//! Positions from every kind of game give the same table, however they are passed on.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::{Link, fragment_of};
use crate::ai::{Analysis, Question, Situation, Weights, presets, think};
use crate::game::{Ending, Game, Input, Mode, Setup};
use crate::player::{Level, Player};
use crate::position::{self, Position};
use crate::replay::test_games::{Table, play_match};
use crate::replay::{Playback, Replay};
use crate::rules::Rules;
use crate::rules::strategies::seeded;

fn looking_ahead(depth: u8) -> Weights {
    let mut weights = presets::named("duelist").unwrap();
    (weights.depth, weights.nodes) = (depth, Some(400));
    weights
}

fn before_each_move(replay: &Replay) -> Vec<Game> {
    Playback::new(replay).map(|turn| turn.before).collect()
}

static SOLO: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let of = |rules, mode| Setup { mode, ..Setup::new(rules, 5) };
    let setups = [
        Setup { level: 16, ..of(Rules::modern(), Mode::Marathon) },
        Setup { goal: Some(10), ..of(Rules::tetrio(), Mode::Dig) },
        of(Rules { preview: 1, width: 8, height: 12, ..Rules::ppt() }, Mode::Zen),
        of(Rules::classic(), Mode::Endless),
    ];
    setups
        .iter()
        .flat_map(|it| before_each_move(&Table::new(it.clone()).play_best(40).replay()))
        .collect()
});

static MATCHES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let players = [looking_ahead(3).into(), presets::named("lee").unwrap().into()];
    let rules = [Rules::modern(), Rules::ppt(), Rules::tetrio()];
    let rounds = rules.iter().flat_map(|&rules| (0..3).map(move |seed| (rules, seed)));
    let sides =
        rounds.flat_map(|(rules, seed)| play_match(Rules { height: 10, ..rules }, seed, &players));
    sides.flat_map(|side| before_each_move(&side)).collect()
});

static IMPORTS: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let replay = crate::import::tests::imported(&crate::import::tests::sample());
    replay.rounds.iter().flatten().flat_map(before_each_move).collect()
});

fn under_attack() -> Vec<&'static Game> {
    MATCHES.iter().filter(|game| game.view().position().incoming.ready > 0).collect()
}

fn table(rules: Rules, position: &Position, weights: &Weights) -> Analysis {
    think(Question::of_position(rules, position, Arc::new(weights.clone())).unwrap()).finish()
}

/// As the window has it, with the piece wherever the game has put it.
fn table_of(game: &Game, weights: &Weights) -> Analysis {
    table(game.setup.rules, &Position { falling: game.active.0, ..game.view().position() }, weights)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn text_a_link_and_a_replay_give_the_table_of_the_game(
        source in 0..4_usize,
        index in any::<prop::sample::Index>(),
        keys in prop::sample::subsequence(vec![Input::Hold, Input::Cw, Input::Left, Input::Down], 0..=4),
        level in 1..=14_u8,
        depth in prop::sample::select(vec![1, 3, 7]),
    ) {
        let all = |games: &'static [Game]| Vec::from_iter(games);
        let games = [all(&SOLO), all(&MATCHES), under_attack(), all(&IMPORTS)];
        let mut game = games[source][index.index(games[source].len())].clone();
        game.play().tick(&mut keys.into(), &mut Vec::new());
        prop_assume!(game.active.0.is_some());
        let weights = looking_ahead(if game.setup.rules.set.movement.free { depth } else { 1 });
        let (rules, mut position) = Level::new(level).unwrap_or(Level::FULL).look(game.view());
        position.falling = game.active.0;
        let sent = table(rules, &position, &weights);

        let text = position.to_text();
        let read = position::parse(&text, "the text").unwrap().remove(0).position;
        prop_assert_eq!(&table(read.sized(rules), &read, &weights), &sent, "{}", text);

        let link = Link::read(&fragment_of((rules, &position), &weights, false, None)).unwrap();
        let setup = link.setup(9).unwrap().unwrap();
        prop_assert_eq!(&table_of(&Game::new(setup.clone()), &link.weights.unwrap()), &sent, "{}", text);

        let mut played = Table::new(setup);
        played.recorder.set_player(&Player::from(weights), false);
        played.tick(&mut [Input::HardDrop].into());
        let replay = Replay::from_json(&played.replay().to_json()).unwrap();
        let stored = replay.player_at(1).and_then(Player::weights).unwrap();
        prop_assert_eq!(replay.check_ending(), Ok(()));
        prop_assert_eq!(&table_of(Playback::new(&replay).game(), &stored), &sent, "{}", text);
    }
}

#[test]
fn the_games_above_hold_every_part_of_a_position() {
    let games = || SOLO.iter().chain(&*MATCHES).chain(&*IMPORTS);
    let text: String = games().map(|game| game.view().position().to_text()).collect();
    for key in ["combo", "b2b", "bag", "incoming", "ready", "garbage_rows", "cheese", "gravity"] {
        assert!(text.contains(&format!("\n{key}: ")), "{key}");
    }
}

#[test]
fn a_move_is_fatal_just_when_the_game_ends_after_it() {
    let mut by_garbage = 0;
    for game in under_attack() {
        let situation = Situation::of_game(game).unwrap();

        for played in situation.moves() {
            let (mut after, outcome) = (game.clone(), situation.outcome(played));
            after.scoreboard.ticks += 1;
            after.play().place(played);
            let tops_out = after.scoreboard.ending == Some(Ending::ToppedOut);
            assert_eq!(
                situation.is_fatal(&outcome),
                tops_out,
                "{played:?}\n{}",
                game.view().position().to_text()
            );
            by_garbage += u32::from(tops_out && !situation.is_fatal_by_itself(played));
        }
    }
    assert!(by_garbage > 20, "{by_garbage}");
}
