import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from stacklens import Game, Rules

IDS = ["stacklens/Classic-v0", "stacklens/Modern-v0"]


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize("options", [{}, {"boards": True, "width": 6, "preview": 2}])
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
