import copy
import pickle

import numpy as np
import pytest

from stacklens import Game, Position, Rules, bench


def twin(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("name", ["classic", "modern", "ppt", "tetrio"])
@pytest.mark.parametrize("start", [{"garbage": 0.4}, {"position": "queue: T\nincoming: 3\n####.#"}])
def test_games_and_positions_come_back_equal_at_every_piece(name, start):
    game, seen = Game(Rules(name, width=6, height=12), 9, **start), set()
    while not game.is_over and game.pieces < 60:
        stored, position = twin(game), twin(game.position)
        assert (stored, position) == (game, game.position)
        assert position not in seen
        seen.add(game.position)
        assert position in seen
        move = game.candidates("el-tetris").scores.argmax()
        stored.play(move)
        assert stored != game
        game.play(move)
        assert stored == game
    assert twin(game) == game == copy.deepcopy(game)
    assert game.pieces > 5


def test_a_position_from_an_array_equals_that_of_its_text_whatever_the_colours():
    text = Position("height: 8\nqueue: TIO\nhold: S\nLL..\nL.JJ", "modern")
    assert Position(text.board, queue="TIO", hold="S") == text
    assert Position(text.board.astype(bool).tolist(), "modern", queue="tio", hold="s") == text
    assert Position(text.board, queue="TIO") != text != Position(str(text), "ppt")
    with pytest.raises(TypeError, match="needs a queue"):
        Position(text.board)
    with pytest.raises(ValueError, match="own garbage"):
        Game(position="incoming: 2\n#.........", garbage=1)


def test_rules_from_a_file_are_played_and_outlive_it(tmp_path, program):
    path = tmp_path / "strong.toml"
    path.write_text('based_on = "modern"\n[attack]\nplain = [0, 5, 5, 5, 5]\n')
    options = {"games": 2, "max_pieces": 50}
    ours = bench("dt-10", path, **options)
    theirs = program(
        "bench", "--weights", "dt-10", "--rules", path, "--games", 2, "--max-pieces", 50
    )
    assert ours["attack"].tolist() == theirs["details"]["attack"]
    rules = Rules(path, width=4, pieces="I")
    stored = pickle.dumps((rules, Game(rules, position="#...")))
    path.unlink()
    again, game = pickle.loads(stored)
    assert again == rules != Rules(width=4, pieces="I")
    assert np.unique(game.candidates().attack).tolist() == [0, 5]


def test_rules_that_the_release_pickled_still_load():
    stored = (
        b"ccopyreg\n__newobj_ex__\n(cstacklens\nRules\n(Vclassic\nt(dVwidth\nI6\nsVheight\nI8\n"
        b"sVpreview\nI1\nsVhold\nI00\nsVpieces\nVSZ\nstR."
    )
    assert pickle.loads(stored) == Rules("classic", width=6, height=8, preview=1, pieces="SZ")
