//! The public API, against the command line and against itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use stacklens::{
    Ending, Entrant, ErrorKind, Game, Lab, Move, Objective, Player, PlayerError, Position, Rules,
    Suggestion, Weights,
};

use super::Lab as Folder;

/// Chooses by a function.
struct By<F>(F);

impl<F: FnMut(&Position) -> Result<Move, PlayerError>> Player for By<F> {
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
        self.0(position)
    }
}

fn by(choose: fn(&Position) -> Result<Move, PlayerError>) -> Entrant {
    Entrant::new(move || By(choose))
}

/// Ranks as the preset `lee` does, from the outcomes alone.
fn as_lee() -> Entrant {
    let weights = Weights::load("lee").unwrap();
    Entrant::new(move || {
        let weights = weights.clone();
        By(move |position: &Position| {
            let mut best = (position.moves()[0], f64::MIN);
            for &played in position.moves() {
                let outcome = position.outcome(played)?;
                let score = outcome.terms(&weights).map(|term| term.contribution()).sum();
                if !outcome.is_fatal() && score > best.1 {
                    best = (played, score);
                }
            }
            Ok(best.0)
        })
    })
}

#[test]
fn a_player_of_ones_own_gets_the_games_and_the_figures_of_the_command_line() {
    let low = Rules::classic().with_size(10, 6).unwrap();
    let dig = Lab::new(&Rules::modern()).objective(Objective::Dig).max_pieces(25);
    for (lab, options) in [
        (Lab::new(&low), "--height 6 --objective lines --rules classic"),
        (Lab::new(&Rules::modern()).garbage(2.0), "--garbage 2"),
        (dig, "--mode dig --max-pieces 25"),
    ] {
        let lab = lab.games(4).first_game(2).seed(9);
        let ours = lab.compare(as_lee(), Weights::load("dt-10").unwrap()).unwrap();
        let command = format!("compare lee dt-10 --games 4 --first-game 2 --seed 9 {options}");
        let theirs = Folder::new().json(&command);
        for (report, side) in ours.reports().iter().zip(["a", "b"]) {
            let lines = Vec::from_iter(report.games().iter().map(|game| game.lines()));
            assert_eq!(json!(lines), theirs[side]["per_game"], "{options}");
        }
        assert_eq!(json!(ours.difference().ci95), theirs["difference"]["ci95"]);
    }
}

#[test]
fn a_players_error_panic_or_illegal_move_names_the_game_and_the_piece() {
    let folder = Folder::new();
    let lab = Lab::new(&Rules::classic().with_pieces("O").unwrap()).record(folder.0.path());
    let floor = |it: &Position| Ok(Game::new(&it.rules(), 0).position().unwrap().moves()[0]);
    let no_start = Entrant::new(|| -> By<fn(&Position) -> _> { panic!("no model") });
    for (player, kind, message) in [
        (by(floor), ErrorKind::IllegalMove, "game 0: piece 2: the move O at (0,0) (1,0) (0,1)"),
        (by(|_| Err("lost".into())), ErrorKind::PlayerFailed, "piece 1: the player failed: lost"),
        (by(|it| Ok(it.moves()[99])), ErrorKind::PlayerFailed, "panicked: index out of bounds"),
        (no_start, ErrorKind::PlayerFailed, "game 0: the player panicked: no model"),
    ] {
        let error = lab.bench(player).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{error}");
    }
    assert_eq!(folder.json("replay game-000000.json")["pieces"], 1);
}

#[test]
fn a_run_stops_when_it_is_told_to_and_settings_out_of_range_are_named() {
    let stop = Arc::new(AtomicBool::new(false));
    let lab = Lab::new(&Rules::classic()).threads(1).until(Arc::clone(&stop));
    let stopper = Entrant::new(move || {
        let stop = Arc::clone(&stop);
        By(move |position: &Position| {
            stop.store(position.board().rows().count() > 0, Ordering::Relaxed);
            Ok(position.moves()[0])
        })
    });
    let report = lab.bench(stopper).unwrap();
    let [game] = report.games() else { panic!("{report:?}") };
    assert_eq!((game.ending(), game.pieces()), (Ending::Interrupted, 1));

    for (lab, cause) in [
        (lab.clone().games(0), "games must be"),
        (lab.clone().first_game(u64::MAX), "first_game must be"),
        (lab.clone().garbage(f64::NAN), "garbage must be"),
        (lab.clone().threads(0), "threads must be"),
        (lab.objective(Objective::Dig), "dig needs modern rules"),
    ] {
        let error = lab.bench(as_lee()).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(cause));
    }
}

#[test]
fn an_outcome_foretells_what_the_game_then_does() {
    let weights = Weights::load("el-tetris").unwrap();
    let mut game = Game::new(&Rules::modern().with_size(5, 12).unwrap(), 2);
    for _ in 0..150 {
        let (position, before) = (game.position().unwrap(), game.clone());
        let best = &position.analyze(&weights, 0)[0];
        let outcome = position.outcome(best.to_move()).unwrap();
        assert!(outcome.terms(&weights).eq(best.terms()));
        game.place(best.to_move()).unwrap();
        assert_eq!(outcome.board(), game.stack());
        assert_eq!(u64::from(outcome.lines()), game.lines() - before.lines());
        assert_eq!(u64::from(outcome.attack()), game.attack() - before.attack());
        assert_eq!(outcome.attack(), best.attack());
        let (foretold, next) = (outcome.next_position().unwrap(), game.position().unwrap());
        assert!(next.previews().starts_with(foretold.previews()));
        assert_eq!((foretold.moves(), foretold.held()), (next.moves(), next.held()));
        assert_eq!(foretold.combo(), next.combo());
    }
    assert!(game.attack() > 0 && game.held().is_some());
}

#[test]
fn an_analysis_has_the_reasons_and_the_lines_of_the_command() {
    const TEXT: &str = "queue: TSZLJIO\nhold: I\n####......\n###...####\n####.#####\n";
    let folder = Folder::new();
    folder.write("board.txt", TEXT);
    let theirs = folder.json("analyze board.txt --weights attacker --nodes 2000 --multi 2");
    let weights = Weights::load("attacker").unwrap().with_nodes(2000).unwrap();
    let position = Position::parse(TEXT).unwrap();
    for (ours, rank) in position.analyze(&weights, 2).iter().zip(0..4) {
        let theirs = &theirs["candidates"][rank];
        assert_eq!(
            (json!(ours.total()), json!(ours.why())),
            (theirs["total"].clone(), theirs["why"].clone())
        );
        assert_eq!(ours.reasons().is_none(), theirs["reasons"].is_null());
        for reason in ours.reasons().into_iter().flatten() {
            assert_eq!(theirs["reasons"][reason.feature()]["contribution"], reason.contribution());
        }
        let later = theirs["continuation"].as_array().unwrap().iter().map(|it| it["cells"].clone());
        assert!(ours.continuation().map(|it| json!(it.cells())).eq(later));
    }
    assert!(position.analyze_while(&weights, 2, || false).is_none());
    assert_eq!(position.to_string(), TEXT);
    let seven = position.with_rules(&Rules::modern().with_previews(7).unwrap()).unwrap();
    assert_eq!((position.previews().len(), seven.previews().len()), (5, 6));
}

struct Explaining;

impl Player for Explaining {
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
        Ok(position.moves()[0])
    }

    fn suggest(&mut self, position: &Position) -> Result<Vec<Suggestion>, PlayerError> {
        let rows = position.board().rows().count() as f64;
        let first = Suggestion::new(self.choose(position)?);
        Ok(vec![first.with_term("rows", rows).with_term("odd", f64::NAN)])
    }
}

#[test]
fn a_served_player_follows_the_game_and_sends_its_terms() {
    let corner = |y| json!({"type": "O", "orientation": "north", "x": 0, "y": y});
    let board = vec![vec![Value::Null; 10]; 40];
    let input = [
        json!({"type": "rules"}),
        json!({"type": "suggest"}),
        json!({"type": "start", "hold": null, "queue": ["O"], "combo": 0, "back_to_back": false, "board": board}),
        json!({"type": "play", "move": {"location": corner(0), "spin": "none"}}),
        json!({"type": "new_piece", "piece": "O"}),
        json!({"type": "suggest"}),
        json!({"type": "quit"}),
        json!({"type": "suggest"}),
    ];
    let (input, mut output) = (input.map(|it| it.to_string()).join("\n"), Vec::new());
    stacklens::serve("mine", &mut Explaining, input.as_bytes(), &mut output).unwrap();
    let said = serde_json::Deserializer::from_slice(&output).into_iter::<Value>();
    let [info, ready, none, some] = &said.flatten().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((&info["name"], &ready["type"]), (&json!("mine"), &json!("ready")));
    assert_eq!(none["moves"], json!([]));
    let expected = json!([{"location": corner(2), "spin": "none", "terms": {"rows": 2.0}}]);
    assert_eq!(some["moves"], expected);
}
