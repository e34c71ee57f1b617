import json
import shlex
import sys

import numpy as np
import pytest

from stacklens import Position, Rules, Weights, analyze, bench, compare, estimate, match

LOW = Rules("classic", height=5)
# Powers of two keep every sum exact, so that ties fall alike for a function and for weights.
EXACT = {"landing_height": -1.0, "eroded_cells": 0.5, "holes": -8.0, "bumpiness": -0.25}


def scores(leaves):
    return leaves.scores


@pytest.mark.parametrize(
    ("rules", "depth"), [(LOW, 1), (Rules("classic", height=5, preview=1), 2), (Rules(), 2)]
)
def test_a_function_that_sums_weights_plays_their_games(rules, depth):
    options = {"depth": depth, "games": 3, "max_pieces": 150, "garbage": 0.1}
    ours, theirs = bench(scores, rules, features=EXACT, **options), bench(EXACT, rules, **options)
    for name in ("lines", "pieces", "attack"):
        assert ours[name].tolist() == theirs[name].tolist()


def test_leaves_come_in_one_call_with_what_their_lines_earn_summed():
    calls = []
    rules, features = Rules("classic", width=4, preview=2, pieces="O"), ["lines_cleared", "holes"]
    bench(
        lambda it: calls.append(it) or it.lines,
        rules,
        features=features,
        depth=2,
        games=1,
        max_pieces=1,
    )
    first, second = calls
    assert (len(first), len(second)) == (3, 9)
    assert second.position == first.position
    assert second.lines.tolist() == second["lines_cleared"].tolist() == [0, 0, 2, 0, 0, 0, 2, 0, 0]
    assert second.boards.sum(axis=(1, 2)).tolist() == (8 - 4 * second.lines).tolist()
    assert second.cells[1].tolist() == [[1, 2], [2, 2], [1, 3], [2, 3]]
    assert np.array_equal(second.next_position(1).board, second.boards[1])
    assert (second.pieces, second.fatal.any(), second["holes"][1]) == ("O" * 9, False, 2)


def test_each_side_of_a_comparison_may_have_its_own_depth():
    found = compare(scores, scores, LOW, depth=(2, 1), games=400)
    assert found["verdict"] == "first_is_better"


def test_a_served_function_is_searched_as_in_the_lab(program):
    code = "import stacklens; stacklens.serve(lambda it: it.scores, depth=2)"
    options = ["--rules", "classic", "--height", 5, "--games", 3, "--think-ms", 1]
    theirs = program("bench", "--bot", shlex.join([sys.executable, "-c", code]), *options)
    assert theirs["per_game"] == bench(scores, LOW, depth=2, games=3)["lines"].tolist()


def test_an_estimate_is_that_of_the_command_line_and_a_function_s_agrees_with_whole_games(program):
    theirs = program("estimate", "--weights", "dt-10", "--rules", "classic", "--height", 5)
    ours = estimate("dt-10", LOW)
    assert (ours["mean"], ours["runs"]) == (theirs["lines"]["mean"], theirs["runs"])
    low, high = estimate(scores, LOW, games=6)["ci95"]
    assert low < bench("dt-10", LOW, games=5000)["mean"] < high < 2 * low
    with pytest.raises(ZeroDivisionError):
        estimate(lambda it: 1 / 0)


def test_a_match_is_that_of_the_command_line(program):
    ours = match("duelist", "attacker", nodes=(300, 200), levels=(10, 8), games=4, seed=1)
    options = ["--nodes", "300,200", "--levels", "10,8", "--games", 4, "--seed", 1]
    theirs = program("match", "duelist", "attacker", *options)
    assert list(ours["wins"]) == theirs["wins"]
    assert ours["pieces"].tolist() == [game["pieces"] for game in theirs["per_game"]]
    assert ours["elo"]["mean"] == theirs["elo"]["mean"]


def test_a_function_plays_a_match_under_its_name_until_a_test_decides(tmp_path):
    def tallest(moves):
        return moves["landing_height"]

    found = match(tallest, "el-tetris", "modern", sprt=(0, 200), record=tmp_path)
    assert (found["sprt"], found["wins"][0], set(found["winners"])) == ("elo0", 0, {1})
    assert len(found["replays"]) == found["wins"][1] < 50
    assert "tallest" in json.dumps(json.loads(found["replays"][0].read_text()))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bench(scores, depth=0), "depth must be"),
        (lambda: bench(scores, depth=2, nodes=10**7), "nodes must be"),
        (lambda: bench(scores, nodes=100), "give a depth"),
        (lambda: bench("lee", nodes=100), "give a depth"),
        (lambda: compare("lee", "lee", depth=(1, 2, 3)), "one for each player"),
        (lambda: estimate("lee", precision=0), "precision must be"),
        (lambda: match("lee", "lee", "classic"), "clears send garbage"),
        (lambda: match("lee", "lee", sprt=(5, 0)), "the lower first"),
        (lambda: match("lee", "lee", levels=(0, 5)), "level must be"),
        (lambda: match("lee", "lee", pace=0), "pace must be"),
        (lambda: Rules("classic", hold=True), "no hold"),
    ],
)
def test_an_option_that_cannot_be_followed_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_features_with_no_function_are_not_ignored_in_silence():
    with pytest.warns(UserWarning, match="features"):
        bench("lee", LOW, features=Weights("bcts"))


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_analyze_takes_the_weights_of_the_command_line(rules, program, tmp_path):
    (tmp_path / "board.txt").write_text(text := "queue: TIO\n###...####")
    theirs = program("analyze", "board.txt", "--rules", rules)["candidates"][0]
    assert analyze(Position(text, rules))[0]["total"] == theirs["total"]
