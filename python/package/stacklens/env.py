"""The Gymnasium environments."""

import operator
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from stacklens._native import Game, Rules, Weights
from stacklens._scoring import WeightsLike

Observation: TypeAlias = NDArray[np.float32] | dict[str, NDArray[Any]]

PIECES = "IOTLJSZ"
_LARGEST = float(np.finfo(np.float32).max)
# Tucks and spins have no tight bound. Random play on 10 columns peaks at about 140 candidates.
_MODERN_ACTIONS_PER_COLUMN = 25


class PlacementEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One step places one piece. An action is the index of a candidate.

    The observation has a row of `features` for each action, with zeros where there is no such
    candidate. `info["action_mask"]` says which exist; any other action ends the episode.

    With `boards=True` the observation is a dict of those `features`, the `boards` after each move,
    and the `pieces`: in play, in hold and previewed, as places in "IOTLJSZ", with 7 for none.

    `reward` names the game's total whose rise is the reward. Other keywords are those of `Rules`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(
        self,
        rules: str = "modern",
        *,
        features: WeightsLike = "dt-10",
        boards: bool = False,
        reward: Literal["lines", "attack", "score"] = "lines",
        render_mode: str | None = None,
        **changes: Any,
    ) -> None:
        if reward not in ("lines", "attack", "score"):
            raise ValueError(f"reward must be lines, attack or score, not {reward!r}")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self.render_mode = render_mode
        self.rules = Rules(rules, **changes)
        self.weights = Weights(features)
        self.game = Game(self.rules)
        self._boards = boards
        self._reward = reward

        width = self.rules.width
        # A T, L or J lies flat in two ways and stands in two.
        drops = 2 * (width - 2) + 2 * (width - 1)
        actions = drops if self.rules.name == "classic" else _MODERN_ACTIONS_PER_COLUMN * width
        self._shape = (actions, len(self.weights.names))
        self._mask = np.zeros(actions, np.int8)
        self.action_space = spaces.Discrete(actions)
        self.observation_space = self._observation_space()

    def _observation_space(self) -> spaces.Space[Any]:
        features = spaces.Box(-_LARGEST, _LARGEST, self._shape, np.float32)
        if not self._boards:
            return features
        shape = (self._shape[0], self.rules.height, self.rules.width)
        boards = spaces.Box(0, 1, shape, np.uint8)
        pieces = spaces.MultiDiscrete([len(PIECES) + 1] * (2 + self.rules.preview))
        return spaces.Dict({"features": features, "boards": boards, "pieces": pieces})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. A seed deals the pieces of `Game(rules, seed)`."""
        super().reset(seed=seed)
        dealt_from = int(self.np_random.integers(2**63)) if seed is None else seed % 2**64
        self.game = Game(self.rules, dealt_from)
        return self._observe(goes_on=True)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        index = operator.index(action)
        before = getattr(self.game, self._reward)
        exists = 0 <= index < len(self._mask) and bool(self._mask[index])
        if exists:
            self.game.play(index)
        goes_on = exists and not self.game.is_over
        observation, info = self._observe(goes_on)
        reward = float(getattr(self.game, self._reward) - before)
        return observation, reward, not goes_on, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as booleans, under the name that libraries of masked policies look for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None

    def _observe(self, goes_on: bool) -> tuple[Observation, dict[str, Any]]:
        game, actions = self.game, self._shape[0]
        features = np.zeros(self._shape, np.float32)
        candidates = game.candidates(self.weights) if goes_on else None
        count = 0 if candidates is None else min(len(candidates), actions)
        if candidates is not None:
            features[:count] = candidates.features[:count]
        self._mask[:count] = 1
        self._mask[count:] = 0
        info = {"action_mask": self._mask.copy(), "lines": game.lines, "pieces": game.pieces}
        if not self._boards:
            return features, info

        boards = np.zeros((actions, self.rules.height, self.rules.width), np.uint8)
        pieces = np.full(2 + self.rules.preview, len(PIECES), np.int64)
        if candidates is not None:
            boards[:count] = candidates.boards[:count]
            position = candidates.position
            letters = position.current + (position.held or "-") + position.previews
            pieces[:] = [(PIECES + "-").index(letter) for letter in letters]
        return {"features": features, "boards": boards, "pieces": pieces}, info
