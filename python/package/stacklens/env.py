"""The Gymnasium environment of one game."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from stacklens._episodes import (
    RENDER_MODES,
    Episodes,
    Observation,
    Step,
    checked_options,
    next_seeds,
)
from stacklens._scoring import RulesLike

_MOVES = np.ones(1, np.bool_)


class PlacementEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One step places one piece. An action is the index of a candidate.

    The observation has a row of `features` for each action, with zeros where there is no such
    candidate. `info["action_mask"]` says which exist; any other action ends the episode.

    With `boards=True` the observation is a dict of those `features`, the `boards` after each move,
    and the `pieces`: in play, in hold and previewed, as places in "IOTLJSZ", with 7 for none.

    `reward` names the game's total whose rise is the reward: "lines", "attack" or "score".
    `garbage` and `position` are as in `Game`. Other keywords are those of `Rules`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(self, rules: RulesLike = "modern", **settings: Any) -> None:
        self._episodes = episodes = Episodes(rules, **settings)
        self.rules, self.weights = episodes.rules, episodes.weights
        self.render_mode = episodes.render_mode
        self.game = episodes.game(0)
        self._mask = np.zeros(episodes.actions, np.int8)
        self.action_space = spaces.Discrete(episodes.actions)
        self.observation_space = episodes.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. A seed deals the pieces of `Game(rules, seed)`.

        The one option is a `position` to start from.
        """
        position = checked_options(options, ["position"]).get("position")
        super().reset(seed=seed)
        dealt_from = next_seeds(self.np_random, 1)[0] if seed is None else seed
        self.game = self._episodes.game(dealt_from, position)
        return self._seen(self._episodes.observe([self.game]))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        index = operator.index(action)
        exists = 0 <= index < len(self._mask) and self._mask[index]
        step = self._episodes.step(
            [self.game], np.array([index if exists else -1], np.int64), _MOVES
        )
        observation, info = self._seen(step)
        return observation, float(step.rewards[0]), bool(step.ended[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as booleans, under the name that libraries of masked policies look for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return self._episodes.render(self.game)

    def __eq__(self, other: object) -> bool:
        """Equal environments give the same steps for the same actions, in later episodes too."""
        return isinstance(other, PlacementEnv) and self._state() == other._state()

    def _state(self) -> object:
        random = self._np_random and self._np_random.bit_generator.state
        return self._episodes, self.game, bool(self._mask[0]), random

    def _seen(self, step: Step) -> tuple[Observation, dict[str, Any]]:
        self._mask[:] = mask = step.mask[0]
        info = {"action_mask": mask, "lines": self.game.lines, "pieces": self.game.pieces}
        return self._episodes.observation(step, 0), info
