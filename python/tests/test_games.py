import copy
import pickle

import numpy as np
import pytest

from stacklens import Game, Position, Rules, Weights, analyze

T_SLOT = "queue: TIO\n####......\n###...####\n####.#####\n"


def test_a_spin_has_its_known_values():
    moves = Position(T_SLOT).candidates({"holes": -8, "lines_cleared": 3})
    spin = moves.spins.index("full", int(moves.lines.argmax()))
    assert moves.cells[spin].tolist() == [[4, 0], [3, 1], [4, 1], [5, 1]]
    assert (moves.lines[spin], moves.attack[spin], moves.scores[spin]) == (2, 4, 6)
    assert (moves.pieces[spin], moves.holds[spin], moves.fatal[spin]) == ("T", False, False)
    assert moves.boards[spin, -1].tolist() == [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
    assert moves.boards[spin].sum() == 4
    assert moves.next_position(spin).current == "I"


@pytest.mark.parametrize("rules", [Rules("classic", width=7, height=12), Rules(width=16)])
def test_features_agree_with_the_boards_and_the_boards_with_the_game(rules):
    random, game = np.random.default_rng(0), Game(rules, seed=1)
    while game.pieces < 12 and not game.is_over:
        # Not in the library's own order.
        moves = game.candidates(["aggregate_height", "holes"])
        lives = ~moves.fatal
        covered = np.maximum.accumulate(moves.boards, axis=1)
        counted = np.stack([covered.sum((1, 2)), (covered - moves.boards).sum((1, 2))], axis=1)
        assert np.array_equal(moves.features[lives], counted[lives])
        assert np.array_equal(moves["holes"], moves.features[:, 1])
        index = random.choice(np.flatnonzero(lives))
        assert game.play(index) == moves.lines[index]
        assert np.array_equal(game.board, moves.boards[index])
    assert game.pieces == 12


def test_the_best_score_plays_the_game_of_the_command_line(program):
    game, weights = Game(Rules("classic", height=6), seed=5), Weights("dt-10")
    while not game.is_over:
        moves = game.candidates(weights)
        assert np.allclose(moves.features @ weights.values, moves.scores)
        game.play(np.where(moves.fatal, -np.inf, moves.scores).argmax())
    report = program("bench", "--weights", "dt-10", "--height", 6, "--seed", 5, "--games", 1)
    assert (game.lines, game.pieces) == (report["per_game"][0], report["pieces"])
    assert game.position is None


def test_analyze_gives_the_rows_of_the_command(program, tmp_path):
    (tmp_path / "board.txt").write_text(T_SLOT)
    theirs = program("analyze", "board.txt", "--weights", "attacker", "--nodes", 2000)
    ours = analyze(T_SLOT, Weights("attacker", nodes=2000))
    for our, their in zip(ours, theirs["candidates"], strict=True):
        assert [list(cell) for cell in our["cells"]] == their["cells"]
        for field in ["piece", "hold", "spin", "lines", "terms", "total", "reasons", "why"]:
            assert our[field] == their[field]
    assert ours[1]["why"]
    game = Game(Position(T_SLOT))
    game.play(ours[0]["index"])
    assert np.array_equal(game.board, ours[0]["after"])


def test_copies_and_pickles_are_whole_and_independent():
    game = Game(seed=3)
    twin = copy.deepcopy(game)
    game.play(0)
    assert twin.pieces == 0
    twin.play(0)
    assert str(twin) == str(game)
    rules = Rules(width=6, preview=2, hold=False, pieces="SZ")
    assert pickle.loads(pickle.dumps(rules)) == rules
    weights = pickle.loads(pickle.dumps(Weights({"wells": -1, "holes": -2.5})))
    assert (weights.names, weights.values.tolist()) == (["wells", "holes"], [-1, -2.5])


def test_weights_come_from_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(Weights({"holes": -3}).to_toml())
    assert Weights(tmp_path / "mine.toml").values.tolist() == [-3]


def finished():
    game = Game("classic")
    while not game.is_over:
        game.play(0)
    return game


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Rules("nes"), ValueError, "nor one of modern"),
        (lambda: Rules(width=3), ValueError, "width must be from 4 to 16"),
        (lambda: Rules(height=-1), ValueError, "height cannot be negative"),
        (lambda: Rules(preview=300), ValueError, "preview is too large"),
        (lambda: Rules(pieces=""), ValueError, "at least one"),
        (lambda: Weights("dt10"), ValueError, "nearest preset is `dt-10`"),
        (lambda: Weights(["hole"]), ValueError, "nearest is `holes`"),
        (lambda: Weights(["holes", "holes"]), ValueError, "twice"),
        (lambda: Weights({"holes": float("nan")}), ValueError, "weight of holes"),
        (lambda: Weights(3), TypeError, "not int"),
        (lambda: Weights("lee", depth=0), ValueError, "depth must be"),
        (lambda: Position("####......"), ValueError, "no queue"),
        (lambda: Position(T_SLOT, Rules(width=6)), ValueError, "10 cells wide"),
        (lambda: Game(seed=-1), ValueError, "seed"),
        (lambda: Game(7), TypeError, "not int"),
        (lambda: Game().play(-1), IndexError, "no candidate -1"),
        (lambda: Game().play(999), IndexError, "no candidate 999"),
        (lambda: Game().play(1.5), TypeError, "float"),
        (lambda: Game().candidates("lee")["wells"], KeyError, "aggregate_height"),
        (lambda: finished().play(0), ValueError, "over"),
        (lambda: analyze(finished()), ValueError, "over"),
        (lambda: analyze(T_SLOT, multi="some"), ValueError, "multi"),
    ],
)
def test_a_bad_argument_names_its_fault(call, error, words):
    with pytest.raises(error, match=words):
        call()
