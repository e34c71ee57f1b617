import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import RecordVideo
from moviepy import VideoFileClip

from stacklens import Game, Position, Rules

IDS = ["stacklens/Classic-v0", "stacklens/Modern-v0"]


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize(
    "options",
    [{}, {"boards": True, "width": 6, "preview": 2}, {"render_mode": "rgb_array", "garbage": 1}],
)
def test_gymnasium_finds_no_fault(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize(
    ("name", "rules"), list(zip(IDS, [Rules("classic", height=10), Rules()], strict=True))
)
def test_an_episode_is_the_game_of_its_seed(name, rules):
    env, game = gymnasium.make(name, boards=True), Game(rules, seed=4)
    seen, info = env.reset(seed=4)
    rewards, ended = 0, False
    while not ended:
        moves = game.candidates("dt-10")
        count = len(moves)
        assert seen in env.observation_space
        assert np.flatnonzero(info["action_mask"]).tolist() == list(range(count))
        assert np.array_equal(seen["features"][:count], moves.features)
        assert np.array_equal(seen["boards"][:count], moves.boards)
        assert not seen["features"][count:].any()
        assert "IOTLJSZ"[seen["pieces"][0]] == game.position.current
        action = moves.scores.argmax() if game.pieces < 30 else 0
        game.play(action)
        seen, reward, ended, _, info = env.step(action)
        rewards += reward
    assert game.is_over
    assert rewards == game.lines > 5
    assert not info["action_mask"].any()


@pytest.mark.parametrize("action", [9, -1, 10**30])
def test_an_action_that_does_not_exist_ends_the_episode(action):
    env = gymnasium.make(IDS[0], pieces="O").unwrapped
    assert env.reset()[1]["action_mask"].sum() == 9
    assert env.step(action)[1:3] == (0, True)
    assert env.step(0)[1:3] == (0, True)
    assert env.game.pieces == 0


def test_the_mask_serves_for_sampling_and_vector_environments():
    env = gymnasium.make(IDS[1])
    mask = env.reset(seed=0)[1]["action_mask"]
    assert mask[env.action_space.sample(mask=mask)]
    many = gymnasium.make_vec(IDS[0], 3)
    seen, info = many.reset(seed=0)
    assert (seen.shape, info["action_mask"].shape) == ((3, 34, 9), (3, 34))


def test_the_reward_can_be_attack():
    env = gymnasium.make(IDS[1], width=4, pieces="I", reward="attack")
    env.reset(seed=0)
    flat = env.unwrapped.game.candidates().lines.argmax()
    assert env.step(flat)[1] == 10  # a perfect clear
    with pytest.raises(ValueError, match="reward must be"):
        gymnasium.make(IDS[1], reward="time")


@pytest.mark.parametrize(
    "position",
    ["queue: I\n######....", Position("queue: I\n######...."), [[1] * 6 + [0] * 4]],
)
def test_an_episode_starts_from_a_position_a_text_or_an_array(position):
    env = gymnasium.make(IDS[0], pieces="I", features=["lines_cleared"])
    features, _ = env.reset(options={"position": position})
    assert env.step(features.argmax())[1] == 1
    assert not env.reset()[0].any()
    assert gymnasium.make(IDS[0], pieces="I", position=position).reset()[0][:, 1].max() == 4


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"positon": ""}, ValueError, "no option 'positon'"),
        ({"position": np.eye(6)}, ValueError, "6 cells wide, not 10"),
        ({"position": np.eye(10)[np.arange(12) % 10]}, ValueError, "12 rows high"),
        ({"position": np.ones(10)}, TypeError, "rows and columns"),
        ({"position": np.full((2, 10), np.nan)}, ValueError, "NaN"),
        ({"position": np.zeros((1000, 1000))}, ValueError, "no board has 1000 rows"),
    ],
)
def test_a_wrong_option_of_reset_is_named(options, error, words):
    with pytest.raises(error, match=words):
        gymnasium.make(IDS[0]).reset(options=options)


def test_garbage_rises_as_in_the_lab(program):
    env = gymnasium.make(IDS[0], garbage=0.3).unwrapped
    ended, (_, info) = False, env.reset(seed=5)
    while not ended:
        moves = env.game.candidates("dt-10")
        _, _, ended, _, info = env.step(np.where(moves.fatal, -np.inf, moves.scores).argmax())
    options = ["--rules", "classic", "--height", 10, "--garbage", 0.3, "--seed", 5, "--games", 1]
    theirs = program("bench", "--weights", "dt-10", *options)
    assert [info["lines"]] == theirs["per_game"]
    assert info["pieces"] < 1000


def test_a_picture_keeps_its_size_and_shows_each_cell():
    env = gymnasium.make(IDS[0], render_mode="rgb_array", pieces="O")
    env.reset(seed=0)
    before = env.render()
    env.step(0)
    changed = (env.render() != before).any(axis=2)
    rows, columns = np.nonzero(changed)
    assert before.shape == (240, 352, 3)
    assert (changed.sum(), rows.min(), columns.min()) == (4 * 15 * 15, 12 * 16 + 1, 6 * 16 + 1)


@pytest.mark.parametrize("name", IDS)
def test_a_pickled_environment_is_equal_and_goes_on_alike(name):
    env = gymnasium.make(name, garbage=0.5, features=["wells", "holes"])
    env.reset(seed=1)
    env.step(0)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.unwrapped == env.unwrapped != gymnasium.make(name).unwrapped
    for _ in range(60):
        ours, theirs = env.step(0), twin.step(0)
        assert np.array_equal(ours[0], theirs[0])
        if ours[2]:
            assert np.array_equal(env.reset()[0], twin.reset()[0])
    twin.step(1)
    assert twin.unwrapped != env.unwrapped


def test_an_episode_is_recorded_as_a_video(tmp_path):
    env = gymnasium.make(IDS[0], render_mode="rgb_array", pieces="O")
    with RecordVideo(env, str(tmp_path / "videos"), lambda _: True) as recorded:
        recorded.reset(seed=0)
        while not recorded.step(0)[2]:
            pass
    with VideoFileClip(tmp_path / "videos" / "rl-video-episode-0.mp4") as video:
        assert (video.size, video.n_frames) == ([352, 240], 7)
