import signal
import threading

import numpy as np
import pytest

from stacklens import Rules, Weights, analyze, bench, compare, estimate, match

LOW = Rules("classic", height=6)


def test_weights_and_a_function_get_the_games_of_the_command_line(program):
    theirs = program("bench", "--weights", "lee", "--height", 6, "--games", 8, "--seed", 2)
    for player, threads in [("lee", None), (lambda it: it.scores, None), (lambda it: it.scores, 2)]:
        features = "lee" if callable(player) else None
        ours = bench(player, LOW, features=features, games=8, seed=2, threads=threads)
        assert ours["lines"].tolist() == theirs["per_game"]
        assert ours["endings"] == theirs["details"]["end"]
        assert list(ours["ci95"]) == theirs["lines"]["ci95"]


def test_compare_tells_the_better_one():
    found = compare(lambda moves: -moves.cells[:, :, 1].sum(axis=1), "dt-10", LOW, games=20)
    assert found["verdict"] == "second_is_better"
    assert found["mean"] == pytest.approx(found["a"]["mean"] - found["b"]["mean"])


def test_a_recorded_game_plays_back(program, tmp_path):
    report = bench(lambda moves: moves.scores, LOW, games=2, record=tmp_path / "games")
    pieces = [program("replay", path)["pieces"] for path in report["replays"]]
    assert pieces == report["pieces"].tolist()


@pytest.mark.parametrize(
    ("score", "error", "words"),
    [
        (lambda moves: 1 / 0, ZeroDivisionError, "division"),
        (lambda moves: None, TypeError, "must be numbers"),
        (lambda moves: 3, ValueError, "one number for each"),
        (lambda moves: {"mine": moves.features}, ValueError, "'mine' must have"),
        (lambda moves: {}, ValueError, "no terms"),
        (lambda moves: np.full(len(moves), np.nan), ValueError, "NaN"),
    ],
)
def test_a_faulty_function_raises_its_own_exception(score, error, words):
    with pytest.raises(error, match=words):
        bench(score)
    with pytest.raises(error, match=words):
        compare("lee", score, LOW)


@pytest.mark.parametrize(
    "options",
    [{"games": 0}, {"threads": 0}, {"garbage": 5}, {"objective": "time"}, {"first_game": -1}],
)
def test_an_option_out_of_range_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        bench("lee", **options)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: bench("el-tetris", "modern", games=10**6, max_pieces=10**12),
        lambda: bench(lambda it: it.scores, "classic", games=10**6, max_pieces=10**12),
        lambda: estimate(lambda it: it.scores),
        lambda: match(lambda it: it.scores, "duelist", games=10**6),
        lambda: analyze(
            "queue: TIOLJS\n" + "." * 10, Weights("attacker", nodes=10**8), multi="all"
        ),
    ],
)
def test_ctrl_c_stops_long_work(endless, request):
    # A job that a script starts in the background ignores Ctrl-C, and would never end.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    # The timer's thread can run only while the work leaves the interpreter free.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    timer.join()
