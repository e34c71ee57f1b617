import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from stacklens import bench

EXAMPLES = Path(__file__).parent.parent / "examples"
START = {
    "type": "start",
    "queue": ["O", "I"],
    "hold": None,
    "combo": 0,
    "back_to_back": False,
    "board": [[None] * 10] * 40,
}
QUESTION = [{"type": "rules"}, START, {"type": "suggest"}, {"type": "quit"}]


def ask(*arguments):
    lines = "".join(json.dumps(message) + "\n" for message in QUESTION)
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=lines, capture_output=True, text=True, check=False)


def test_every_move_is_suggested_best_first_with_its_terms():
    info, ready, suggestion = map(json.loads, ask(EXAMPLES / "my_bot.py").stdout.splitlines())
    assert (info["name"], ready["type"]) == ("my bot", "ready")
    moves = suggestion["moves"]
    assert len(moves) == 9 + 17
    assert moves[0]["location"] == {"type": "I", "orientation": "north", "x": 1, "y": 0}
    assert moves[0]["terms"] == {"height": -8, "steps": -1, "holes": 0}
    totals = [sum(move["terms"].values()) for move in moves]
    assert totals == sorted(totals, reverse=True)


def test_print_does_not_break_the_protocol_and_an_exception_shows_its_traceback():
    done = ask("-c", "import stacklens; stacklens.serve(lambda it: print('hm') or it['nope'])")
    assert [json.loads(line)["type"] for line in done.stdout.splitlines()] == ["info", "ready"]
    assert done.returncode == 1
    assert done.stderr.startswith("hm\nTraceback")
    assert "KeyError" in done.stderr


def test_the_referee_sees_the_game_that_the_function_plays_in_python(program):
    code = "import stacklens; stacklens.serve(lambda moves: moves.scores, 'el-tetris')"
    options = ["--games", 1, "--max-pieces", 60, "--garbage", 0.3, "--think-ms", 1]
    theirs = program("bench", "--bot", shlex.join([sys.executable, "-c", code]), *options)
    ours = bench("el-tetris", games=1, max_pieces=60, garbage=0.3)
    assert theirs["per_game"] == ours["lines"].tolist()
    assert theirs["details"]["attack"] == ours["attack"].tolist()
    assert (theirs["bot"]["moves"], theirs["bot"]["skipped_suggestions"]) == (60, 0)


def test_a_function_is_served_under_other_rules_and_sizes(program):
    code = "import stacklens; stacklens.serve(lambda moves: moves.scores, 'dt-10')"
    options = ["--rules", "classic", "--width", 8, "--height", 8, "--games", 2, "--max-pieces", 80]
    bot = shlex.join([sys.executable, "-c", code])
    theirs = program("bench", "--bot", bot, "--think-ms", 1, *options)
    assert theirs["per_game"] == program("bench", "--weights", "dt-10", *options)["per_game"]


def test_the_example_trains_a_network_measures_it_and_serves_it(tmp_path):
    train = [EXAMPLES / "train.py", "--model", tmp_path / "model.pickle"]
    done = ask(*train, "--steps", "5000", "--test-games", "10", "--no-window")
    assert float(re.search(r"network clears ([\d.]+)", done.stdout)[1]) > 5
    assert "--rules classic" in done.stdout
    suggestion = json.loads(ask(*train, "--serve").stdout.splitlines()[-1])
    assert list(suggestion["moves"][0]["terms"]) == ["safety"]
