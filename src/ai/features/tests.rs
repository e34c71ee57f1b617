use crate::ai::features::Place;
use crate::ai::{Feature, Outcome, Situation, route};
use crate::position::Position;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Board, Chain, Move, Piece, Placement, Rotation, Rules, Spin};

const DOUBLE: &[&str] = &["####......", "###...####", "####.#####"];
const TRIPLE: &[&str] = &["###.......", "##........", "##.#######", "##..######", "##.#######"];

fn board(rows: &[&str]) -> Board {
    Board::from_rows(10, 20, rows).unwrap()
}

/// An outcome that leaves exactly `board`, for the features that look at nothing else.
fn leaving(board: &Bitboard) -> Outcome {
    let placement = Placement { piece: Piece::O, rotation: Rotation::North, x: 0, y: 30 };
    let mut outcome = Outcome::new(
        Rules::modern().set,
        board,
        Chain::default(),
        Move { hold: false, placement, spin: Spin::None },
    );
    outcome.after = *board;
    outcome
}

fn assert_values(outcome: &Outcome, expected: &[(&str, i32)]) {
    for &(name, value) in expected {
        assert_eq!(Feature::named(name).unwrap().value(outcome), f64::from(value), "{name}");
    }
}

/// Checks the board and its mirror image.
fn assert_shapes(rows: &[&str], expected: &[(&str, i32)]) {
    for board in [board(rows), board(rows).mirrored()] {
        assert_values(&leaving(board.bits()), expected);
    }
}

/// The move of `piece` that clears the most lines, with a spin if it can.
fn biggest_clear(board: &Bitboard, piece: Piece, chain: Chain) -> Outcome {
    let mut outcomes = Vec::new();
    for_each_placement(Rules::modern().set, board, piece, |placement, spin| {
        outcomes.push(Outcome::new(
            Rules::modern().set,
            board,
            chain,
            Move { hold: false, placement, spin },
        ));
    });
    outcomes.into_iter().max_by_key(|outcome| (outcome.lines(), outcome.played.spin)).unwrap()
}

#[test]
fn a_move_is_counted_by_its_kind_of_clear() {
    let (fresh, chained) = (Chain::default(), Chain::new(2, 1));
    let check = |rows, piece, chain, expected: &[(&str, i32)]| {
        let board = board(rows);
        let outcome = biggest_clear(board.bits(), piece, chain);
        let value = |name| expected.iter().find(|it| it.0 == name).map_or(0, |it| it.1);
        let all: Vec<_> =
            super::moves::DEFINITIONS.iter().map(|it| (it.name, value(it.name))).collect();
        assert_values(&outcome, &all);
    };
    let (sent, combo) = ("rows_sent", ("combo_steps", 2));
    let step = ("chain_steps", 1);
    let (starts, breaks) = (("back_to_back_chains", 1), ("back_to_back_chains", -1));
    check(DOUBLE, Piece::T, fresh, &[(sent, 4), ("spin_doubles", 1), starts, step]);
    check(TRIPLE, Piece::T, chained, &[(sent, 8), ("spin_triples", 1), combo, step]);
    let single = &["####......", "###...###.", "####.#####"];
    check(single, Piece::T, fresh, &[(sent, 2), ("spin_singles", 1), starts, step]);
    check(&[".#########"], Piece::T, fresh, &[("mini_spins", 1), starts, step]);
    let four = [(sent, 10), ("four_line_clears", 1), ("perfect_clears", 1), starts, step];
    check(&[".#########"; 4], Piece::I, fresh, &four);
    let burned = [("plain_clears", 1), ("burned_lines", 3), ("wasted_i_pieces", 1)];
    check(
        &[".#########"; 3],
        Piece::I,
        chained,
        &[&burned[..], &[(sent, 3), combo, breaks, ("chain_steps", -1)]].concat(),
    );
    check(&[], Piece::T, chained, &[("wasted_t_pieces", 1)]);
}

#[test]
fn the_roof_of_a_ready_spin_is_no_hole() {
    let clean = [("overhung_cells", 0), ("roofs", 0), ("t_slots", 0), ("stack_rows", 3)];
    assert_shapes(DOUBLE, &[&clean[..], &[("ready_double_rows", 2)]].concat());
    // The roof of a triple is left standing.
    assert_shapes(TRIPLE, &[("ready_triple_rows", 3), ("triple_slots", 0), ("roofs", 1)]);
}

#[test]
fn an_unfinished_slot_is_counted_with_what_it_lacks() {
    let double = [("ready_double_rows", 0), ("t_slots", 1), ("t_slot_rows", 1), ("t_slot_gaps", 6)];
    assert_shapes(&["####......", "###...##..", "####.#####"], &double);
    assert_shapes(&["###...####", "####.#####"], &[("t_slots", 0), ("t_notches", 1)]);
    let triple = ["###.......", "##........", "##.######.", "##..######", "##.#######"];
    assert_shapes(&triple, &[("triple_slots", 1), ("triple_slot_rows", 2)]);
    let walled_in = ["###.#.....", "##..#.....", "##.#######", "##..######", "##.#######"];
    assert_shapes(&walled_in, &[("ready_triple_rows", 0), ("triple_slots", 0)]);
}

#[test]
fn holes_steps_and_the_well_are_counted() {
    assert_shapes(
        &["#.........", "#.........", "#.#....##.", "#.#.#..#..", "#.###.###.", "###.#####."],
        &[
            ("buried_cells", 1),
            ("overhung_cells", 1),
            ("roofs", 2),
            ("blocked_rows", 2),
            ("covering_cells", 2),
            ("side_edges", 28),
            ("step_cells", 16),
            ("ledge_cells", 9),
            ("cliff_cells", 4),
            ("pit_cells", 2),
            ("wall_wells", 1),
            ("near_wall_wells", 0),
        ],
    );
    let well = [("well_rows", 14), ("spare_well_rows", 10), ("near_wall_wells", 1)];
    let height = [("upper_rows", 4), ("danger_rows", 1), ("step_cells", 0)];
    assert_shapes(&["#.########"; 14], &[well, height].concat());
}

#[test]
fn a_row_blocks_the_first_garbage_gap_that_it_covers() {
    assert_shapes(
        &[
            ".......#..",
            ".......###",
            "....#..###",
            "#...#..###",
            ".#########",
            "####.#####",
            "####.#####",
            "#######.##",
        ],
        &[
            ("garbage_gaps", 3),
            ("first_gap_blockers", 1),
            ("first_gap_fillers", 5),
            ("second_gap_blockers", 1),
            ("second_gap_fillers", 6),
            ("third_gap_blockers", 2),
            ("third_gap_fillers", 16),
        ],
    );
    // The blocking row has a hole, so the row over that hole blocks too.
    assert_shapes(&[".....#....", "#...#.#...", ".#########"], &[("first_gap_blockers", 2)]);
}

#[test]
fn marks_lie_on_the_board_as_it_stands() {
    let board = board(&["#.........", ".###......", "###...####", "####.#####"]);
    let marks = Feature::named("roofs").unwrap().marks(&leaving(board.bits()));
    assert_eq!(Vec::from_iter(marks.iter().map(|mark| mark.place)), [Place::Cell { x: 0, y: 3 }]);
}

#[test]
fn the_survival_features_count_and_mark_known_places() {
    let board = board(&["......##..", "#..#..#.##", "#.##.####.", "#.#####.##"]);
    let places = |name| {
        let marks = Feature::named(name).unwrap().marks(&leaving(board.bits()));
        Vec::from_iter(marks.iter().map(|mark| (mark.place, mark.amount)))
    };
    let (cell, row) = (|x, y| (Place::Cell { x, y }, 1.0), |y| Place::Row { y });
    assert_eq!(places("high_holes"), [(row(1), 1.0), (row(2), 2.0)]);
    assert_eq!(places("buried_rows"), [(row(1), 1.0), (row(0), 1.0)]);
    assert_eq!(places("lid_gaps"), [0, 1, 2, 3, 4, 5, 8, 9].map(|x| cell(x, 3)));
    // Column 8 takes an S on its feet and a Z on its side.
    assert_eq!(places("sz_places"), [(cell(8, 3).0, 2.0), cell(2, 2), cell(4, 1)]);
    let counts = [("tall_columns", 26), ("cover_gaps", 14), ("ready_rows", 0), ("deep_wells", 0)];
    assert_values(&leaving(board.bits()), &counts);
}

#[test]
fn garbage_and_its_cover_are_counted_for_a_match() {
    let rows = [
        "#.........",
        "#.........",
        "#.........",
        "#.........",
        "#########.",
        ".########.",
        ".#########",
        ".#########",
    ];
    assert_shapes(&rows, &[("close_cover_cells", 3), ("aligned_rows", 1), ("ready_fours", 0)]);
    assert_shapes(&["###.######"; 12], &[("aligned_rows", 11), ("ready_fours", 1)]);
}

fn situation(rows: &[&str], piece: Piece) -> Situation {
    Situation::of_position(Rules::ppt(), &Position::new(board(rows), vec![piece])).unwrap()
}

#[test]
fn on_an_open_board_steering_is_the_length_of_the_cheapest_route() {
    for piece in Piece::ALL {
        let situation = situation(&[], piece);
        for played in situation.moves() {
            let inputs = route::cheapest(&situation, None, played).unwrap().len() as i32 - 1;
            let expected = [("steering_inputs", inputs), ("soft_drop_rows", 0)];
            assert_values(&situation.outcome(played), &expected);
        }
    }
}

#[test]
fn a_spin_pays_for_its_soft_drop_and_cancels_what_it_can() {
    let tall = [DOUBLE, &["#.########"; 10]].concat();
    let under_fire = |incoming| {
        let situation = Situation { incoming, ..situation(&tall, Piece::T) };
        let outcomes = situation.moves().into_iter().map(|played| situation.outcome(played));
        outcomes.max_by_key(|outcome| outcome.award.attack).unwrap()
    };
    let time = [("steering_inputs", 2), ("soft_drop_rows", 8)];
    let height = [("exposed_rows", 1), ("exposed_top_rows", 0)];
    assert_values(&under_fire(0), &[time, height].concat());
    assert_values(&under_fire(3), &[("cancelled_rows", 3), ("lifted_rows", 0)]);
    // Eleven rows are left, and five more make sixteen.
    assert_values(&under_fire(9), &[("cancelled_rows", 4), ("lifted_rows", 2)]);
}

fn outcome_of(situation: &Situation, is_it: impl Fn(&Outcome) -> bool) -> Outcome {
    situation.moves().into_iter().map(|played| situation.outcome(played)).find(is_it).unwrap()
}

#[test]
fn a_shaft_is_built_up_and_then_spent_on_a_combo() {
    let rows = [&["..#....###"; 2][..], &["###....###"; 4], &["######.###"]].concat();
    let modern = |rows, piece| Situation { rules: Rules::modern(), ..situation(rows, piece) };
    let building = modern(&rows, Piece::O);
    let built = outcome_of(&building, |it| it.played.placement.x == 0);
    // Singles send 0, 0, 1, 1, 2, 2 and 3, and the last of a shaft counts half: from 3 to 7.5.
    assert_values(
        &built,
        &[("shaft_rows", 2), ("low_shaft_rows", 2 * 7), ("running_shaft_rows", 0)],
    );
    let attack = Feature::named("shaft_attack").unwrap();
    assert_eq!((attack.value(&built), attack.marks(&built).len()), (4.5, 6 * 4));

    let started =
        outcome_of(&modern(&rows[2..], Piece::I), |it| it.lines() == 1 && it.cleared == 2);
    assert_values(&started, &[("shaft_rows", -1), ("running_shaft_rows", 3)]);

    let with_delays = Situation { rules: Rules::ppt(), ..building };
    assert_values(&with_delays.outcome(built.played), &[("shaft_rows", 0), ("shaft_attack", 0)]);
}

#[test]
fn time_counts_only_under_rules_with_delays() {
    let spin = |situation| outcome_of(&situation, |it| it.lines() == 2);
    let under_ppt = situation(DOUBLE, Piece::T);
    // Two turns and 18 rows down at two ticks each, and 41 for the clear.
    assert_values(&spin(under_ppt.clone()), &[("delay_ticks", 81)]);
    assert_values(&spin(Situation { rules: Rules::modern(), ..under_ppt }), &[("delay_ticks", 0)]);
}

#[test]
fn garbage_waits_for_one_more_move_and_then_rises() {
    let rows = ["#########."; 10];
    let start = Situation { rules: Rules::modern(), incoming: 6, ..situation(&rows, Piece::O) };
    let first = outcome_of(&start, |it| it.played.placement.x == 0);
    assert_values(&first, &[("cancelled_rows", 0), ("risen_rows", 0), ("middle_danger", 8)]);
    let second = biggest_clear(&first.after, Piece::I, first.award.chain);
    assert_values(&second, &[("cancelled_rows", 4), ("risen_rows", 2), ("middle_danger", 0)]);
    assert_eq!(Feature::named("stack_danger").unwrap().value(&second), 0.5);
}
