import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import stacklens

CLASSIC, MODERN = "stacklens/Classic-v0", "stacklens/Modern-v0"


def assert_same(ours, theirs):
    if isinstance(ours, tuple) or getattr(ours, "dtype", None) == np.dtype(object):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for name in ours:
            given = ours.get(f"_{name}", ...)
            if name == "action_mask":
                assert_same(ours[name][given][:, 1:], theirs[name][given][:, 1:])
            elif name == "final_info":
                assert_same(ours[name], theirs[name])
            else:
                assert_same(ours[name][given], theirs[name][given])
    else:
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (CLASSIC, {}),
        (CLASSIC, {"max_episode_steps": 7, "garbage": 1, "features": "elder"}),
        (MODERN, {"boards": True, "height": 8, "reward": "score", "features": "attacker"}),
    ],
)
def test_it_gives_the_steps_of_single_environments(name, options, mode):
    many = gymnasium.make_vec(name, 4, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(name, 4, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(many, stacklens.PlacementVectorEnv)
    assert many.observation_space == singles.observation_space
    assert_same(many.reset(seed=3), singles.reset(seed=3))
    random, ends = np.random.default_rng(0), 0
    for _ in range(80):
        counts = many.action_masks().sum(axis=1)
        assert counts.all()
        # Now and then one past the last, which ends the episode.
        actions = random.integers(0, counts + 1)
        step = many.step(actions)
        assert_same(step, singles.step(actions))
        done = step[2] | step[3]
        ends += done.sum()
        if mode is AutoresetMode.DISABLED and done.any():
            ours = many.reset(options={"reset_mask": done})[0]
            assert_same(ours, singles.reset(options={"reset_mask": done})[0])
    assert ends > 10


def test_an_observation_stays_as_it_was_after_the_next_step():
    many = gymnasium.make_vec(CLASSIC, 2)
    features, info = many.reset(seed=0)
    kept = features.copy(), info["action_mask"].copy()
    many.step([0, 0])
    assert_same((features, info["action_mask"]), kept)


def test_gymnasium_s_wrappers_count_its_episodes():
    many = RecordEpisodeStatistics(gymnasium.make_vec(CLASSIC, 2, pieces="O"))
    many.reset(seed=0)
    infos = [many.step(np.zeros(2, int))[4] for _ in range(13)]
    assert [info["episode"]["l"].tolist() for info in infos if "episode" in info] == [[6, 6]] * 2


def test_wrong_calls_are_refused():
    many = gymnasium.make_vec(CLASSIC, 2, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded, match="before step"):
        many.step([0, 0])
    with pytest.raises(ValueError, match="2 entries"):
        many.reset(seed=[1])
    many.reset(seed=[1, 1], options={"position": "#........."})
    assert many.games[0] == many.games[1] != stacklens.Game(many.rules, 1)
    for actions in ([0], [0.5, 1], [[0], [0]]):
        with pytest.raises(ValueError, match="2 whole numbers"):
            many.step(actions)
    assert many.step([0, -1])[2].tolist() == [False, True]
    with pytest.raises(ResetNeeded, match="game 1 has ended"):
        many.step([0, 0])


def test_a_pickled_one_is_equal_and_goes_on_alike():
    many = gymnasium.make_vec(MODERN, 3, height=6)
    many.reset(seed=0)
    many.step([0, 1, 2])
    twin = pickle.loads(pickle.dumps(many))
    assert twin == many
    for _ in range(30):
        assert_same(many.step([0, 1, 2]), twin.step([0, 1, 2]))
    twin.step([0, 0, 0])
    assert twin != many


def test_environments_in_processes_give_the_same_steps():
    many = gymnasium.make_vec(CLASSIC, 2)
    apart = gymnasium.make_vec(f"stacklens:{CLASSIC}", 2, "async", {"context": "spawn"})
    assert_same(many.reset(seed=0), apart.reset(seed=0))
    for _ in range(30):
        assert_same(many.step([0, 5]), apart.step([0, 5]))
    apart.close()


def test_a_pool_of_processes_takes_positions_and_games():
    games = [stacklens.Game("classic", seed) for seed in range(3)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        ranked = pool.map(stacklens.analyze, [game.position for game in games])
        assert pool.map(stacklens.Game.copy, games) == games
    assert [it[0]["cells"] for it in ranked] == [stacklens.analyze(it)[0]["cells"] for it in games]
