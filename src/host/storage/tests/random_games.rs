//! Games under random rules, formulas and players, through the storage and back.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::ai::formula::tests::random_weights;
use crate::player::{Kind, Level, Player};
use crate::replay::test_games::{play_alone, play_match};
use crate::replay::{MatchReplay, MatchSide, Playback};
use crate::rules::RuleSet;
use crate::rules::strategies::seeded;

/// Lines of a rules file, with `N` for a small number and `KICKS` for a table of them.
const CHANGES: [&str; 16] = [
    "title = 'Ünï \"N\"'",
    "dealing.preview = N",
    "dealing.bags = false",
    "movement.half_turns = true",
    "movement.stuck_others = 'Mini'",
    "kicks.I.clockwise = KICKS",
    "kicks.I.half = KICKS",
    "kicks.others.anticlockwise = KICKS",
    "timing.lock_ticks = 2N",
    "timing.spawn_ticks = N",
    "timing.clear_ticks = [0, N, 1N]",
    "timing.match_gravity = 0.0N7",
    "losing.lock_out = 'never'",
    "garbage.cap = N",
    "attack.plain = [0, N, N]",
    "attack.multiplier = 1.N",
];

fn rules() -> impl Strategy<Value = Rules> {
    let kicks = prop::collection::vec([-2..=2_i8, -2..=2], 0..4);
    let parts =
        (select(vec!["modern", "ppt", "tetrio"]), subsequence(&CHANGES, 0..8), 1..6_u8, kicks);
    parts.prop_map(|(base, changes, number, mut kicks)| {
        kicks.insert(0, [0, 0]);
        let fill = |line: &&str| line.replace('N', &number.to_string());
        let text = Vec::from_iter(changes.iter().map(fill)).join("\n");
        let text =
            format!("based_on = '{base}'\n{}", text.replace("KICKS", &format!("[{kicks:?}]")));
        Rules { height: 10, ..Rules::of(RuleSet::from_text(&text, "Mine.toml").unwrap()) }
    })
}

fn player() -> impl Strategy<Value = Player> {
    (any::<u64>(), 1..4_usize, 1..=3_u8, 1..=10_u8, "\\PC{1,12}").prop_map(
        |(seed, formulas, depth, level, name)| {
            let mut weights = random_weights(seed, formulas);
            (weights.name, weights.depth, weights.nodes) = (format!("<{name}>"), depth, Some(200));
            Player { level: Level::new(level).unwrap(), ..weights.into() }
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_stored_game_opens_and_plays_back(
        rules in rules(),
        players in [player(), player()],
        seed in any::<u64>(),
        kind in 0..4,
    ) {
        let side = |player: &Player| MatchSide { name: Some(player.name().into()), level: None };
        let played = match kind {
            0 => Recorded::Solo(Table::new(Setup::new(rules, seed)).play_best(20).replay()),
            1 => Recorded::Solo(play_alone(Setup::new(rules, seed), &players[0])),
            _ => Recorded::Match(MatchReplay {
                sides: players.each_ref().map(side),
                first_to: 1,
                rounds: vec![play_match(rules, seed, &players)],
            }),
        };
        // Such a game is not kept.
prop_assume!(played.summary().totals.pieces > 0);
let root = tempdir().unwrap();
        let storage = storage(root.path());
        let saved = storage.save_recorded_over(&played, &mut GameFiles::default());
        prop_assert_eq!(saved.problems, []);
        let listed = storage.all_games();
        prop_assert_eq!((listed.value.len(), listed.problems), (1, vec![]));
        let opened = Recorded::load(&listed.value[0].path).unwrap();
        prop_assert_eq!(opened.to_json(), played.to_json());
        let sides = match &opened {
            Recorded::Solo(replay) => std::slice::from_ref(replay),
            Recorded::Match(whole) => &whole.rounds[0],
        };
        for (replay, player) in sides.iter().zip(&players) {
            prop_assert_eq!(&Playback::new(replay).finish().board.to_rows(), &replay.report().board);
            let ai = replay.players().find(|it| matches!(it.kind, Kind::Ai { .. }));
            prop_assert_eq!(ai, (kind > 0).then_some(player));
        }
    }
}
