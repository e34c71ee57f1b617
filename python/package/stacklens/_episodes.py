"""What the single and the vector environment share: their settings, and a step of some games."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from stacklens._native import Game, Position, Rules, Stepper, Weights
from stacklens._scoring import RulesLike, WeightsLike

Observation: TypeAlias = NDArray[np.float32] | dict[str, NDArray[Any]]
PositionLike: TypeAlias = Position | str | ArrayLike

RENDER_MODES = ["ansi", "rgb_array"]
_PIECES = 7
_LARGEST = float(np.finfo(np.float32).max)
# Tucks and spins have no tight bound. Random play on 10 columns peaks at about 140 candidates.
_FREE_ACTIONS_PER_COLUMN = 25


class Step(NamedTuple):
    """Each array has a row for each game."""

    features: NDArray[np.float32]
    boards: NDArray[np.uint8]
    shown: NDArray[np.int64]
    mask: NDArray[np.int8]
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    lines: NDArray[np.int64]
    pieces: NDArray[np.int64]


class Episodes:
    """Takes the keywords of `PlacementEnv`."""

    def __init__(
        self,
        rules: RulesLike = "modern",
        *,
        features: WeightsLike = "dt-10",
        boards: bool = False,
        reward: Literal["lines", "attack", "score"] = "lines",
        garbage: float = 0.0,
        position: PositionLike | None = None,
        render_mode: str | None = None,
        **changes: Any,
    ) -> None:
        if reward not in ("lines", "attack", "score"):
            raise ValueError(f"reward must be lines, attack or score, not {reward!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.rules = Rules(rules, **changes)
        if isinstance(rules, Rules) and self.rules != rules:
            raise ValueError(f"{rules} disagree with {changes}; give the same for both")
        self.weights = Weights(features)
        self.render_mode = render_mode
        self._boards, self._garbage, self._position = boards, garbage, position

        width = self.rules.width
        # A T, L or J lies flat in two ways and stands in two, and hold may bring another.
        drops = (2 * (width - 2) + 2 * (width - 1)) * (2 if self.rules.hold else 1)
        self.actions = _FREE_ACTIONS_PER_COLUMN * width if self.rules.free_movement else drops
        self._stepper = Stepper(self.rules, self.weights, self.actions, reward, boards)
        self._settings = (self.game(0), self.weights.names, boards, reward, render_mode)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Episodes) and self._settings == other._settings

    def observation_space(self) -> spaces.Space[Any]:
        shape = (self.actions, len(self.weights.names))
        features = spaces.Box(-_LARGEST, _LARGEST, shape, np.float32)
        if not self._boards:
            return features
        boards = spaces.Box(0, 1, (self.actions, self.rules.height, self.rules.width), np.uint8)
        pieces = spaces.MultiDiscrete([_PIECES + 1] * (2 + self.rules.preview))
        return spaces.Dict({"features": features, "boards": boards, "pieces": pieces})

    def game(self, seed: int, position: PositionLike | None = None) -> Game:
        start = self._position if position is None else position
        return Game(self.rules, seed % 2**64, position=start, garbage=self._garbage)

    def step(self, games: list[Game], actions: NDArray[np.int64], moves: NDArray[np.bool_]) -> Step:
        """Plays the action of each game that `moves`, and observes them all."""
        return Step(*self._stepper.step(games, actions, moves))

    def observe(self, games: list[Game]) -> Step:
        return self.step(games, np.zeros(len(games), np.int64), np.zeros(len(games), np.bool_))

    def observation(self, step: Step, rows: int | slice = slice(None)) -> Observation:
        features: NDArray[np.float32] = step.features[rows]
        if not self._boards:
            return features
        return {"features": features, "boards": step.boards[rows], "pieces": step.shown[rows]}

    def render(self, game: Game) -> Any:
        if self.render_mode is None:
            return None
        return str(game) if self.render_mode == "ansi" else game.picture()


def next_seeds(random: np.random.Generator, count: int) -> list[int]:
    """The same come whether they are drawn together or one by one."""
    seeds: list[int] = random.integers(2**63, size=count).tolist()
    return seeds


def checked_options(options: Mapping[str, Any] | None, known: Collection[str]) -> Mapping[str, Any]:
    for name in options or {}:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}; it takes {', '.join(known)}")
    return options or {}
