"""The Gymnasium environment of many games."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from stacklens._episodes import Episodes, Observation, Step, checked_options, next_seeds
from stacklens._scoring import RulesLike
from stacklens.env import PlacementEnv

MOST_GAMES = 65_536


class _Seeds:
    """Those of one game's episodes. They are drawn ahead, since each draw takes long."""

    def __init__(self, seed: int | None) -> None:
        self.random = seeding.np_random(seed)[0]
        self.drawn: list[int] = []

    def take(self) -> int:
        if not self.drawn:
            self.drawn = next_seeds(self.random, 64)[::-1]
        return self.drawn.pop()


class PlacementVectorEnv(VectorEnv[Any, Any, NDArray[Any]]):
    """`num_envs` games of `PlacementEnv`, which all move in one call while other threads run.

    It plays the games that so many single ones would. But a mask always has an action: where an
    episode has ended, that is the first, which only starts the next.
    """

    metadata = {**PlacementEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "modern",
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        if not 1 <= num_envs <= MOST_GAMES:
            raise ValueError(f"num_envs must be from 1 to {MOST_GAMES}, not {num_envs}")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self._episodes = episodes = Episodes(rules, **settings)
        self.rules, self.weights = episodes.rules, episodes.weights
        self.num_envs, self.render_mode = num_envs, episodes.render_mode
        self.max_episode_steps = max_episode_steps
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_action_space = spaces.Discrete(episodes.actions)
        self.single_observation_space = episodes.observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

        self.games = [episodes.game(0) for _ in range(num_envs)]
        self._seeds: dict[int, _Seeds] = {}
        self._steps = np.zeros(num_envs, np.int64)
        self._is_done = np.zeros(num_envs, np.bool_)
        self._mask = np.zeros((num_envs, episodes.actions), np.int8)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the games. Each gets the seed after that of the one before, or its own from a list.

        The options are a `position` for them to start from, and a `reset_mask` of those to start.
        """
        given = checked_options(options, ["position", "reset_mask"])
        super().reset(seed=seed if isinstance(seed, int) else None)
        count = self.num_envs
        seeds = range(seed, seed + count) if isinstance(seed, int) else seed
        chosen = np.asarray(given.get("reset_mask", [True] * count), np.bool_)
        if chosen.shape != (count,) or (seeds is not None and len(seeds) != count):
            raise ValueError(f"a list of seeds or a reset_mask must have {count} entries")
        for index in np.flatnonzero(chosen).tolist():
            self._restart(index, None if seeds is None else seeds[index], given.get("position"))
        self._is_done &= ~chosen
        return self._seen(self._episodes.observe(self.games))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        chosen = np.asarray(actions)
        if chosen.shape != (self.num_envs,) or chosen.dtype.kind not in "iu":
            given = f"{chosen.dtype} of shape {chosen.shape}"
            raise ValueError(f"expected {self.num_envs} whole numbers, not {given}")
        if len(self._seeds) < self.num_envs:
            raise ResetNeeded("call reset before step")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._is_done.any():
            raise ResetNeeded(
                f"game {self._is_done.argmax()} has ended; reset it with a reset_mask"
            )
        for index in self._is_done.nonzero()[0].tolist():
            self._restart(index)
        moves = ~self._is_done
        step = self._episodes.step(self.games, chosen.astype(np.int64, copy=False), moves)
        terminated = step.ended & moves
        self._steps += moves
        truncated = self._steps >= (self.max_episode_steps or np.inf)
        self._is_done = terminated | truncated
        final = (
            self._restart_at_once(step) if self.autoreset_mode is AutoresetMode.SAME_STEP else {}
        )
        observation, info = self._seen(step)
        return observation, step.rewards, terminated, truncated, info | final

    def action_masks(self) -> NDArray[np.bool_]:
        """The masks as booleans."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return tuple(map(self._episodes.render, self.games)) if self.render_mode else None

    def __eq__(self, other: object) -> bool:
        """Equal environments give the same steps for the same actions."""
        return isinstance(other, PlacementVectorEnv) and self._state() == other._state()

    def _state(self) -> object:
        seeds = {
            game: (it.random.bit_generator.state, it.drawn) for game, it in self._seeds.items()
        }
        settings = self._episodes, self.max_episode_steps, self.autoreset_mode
        return settings, self.games, self._is_done.tolist(), seeds

    def _restart(self, index: int, seed: int | None = None, position: Any = None) -> None:
        if seed is not None or index not in self._seeds:
            self._seeds[index] = _Seeds(seed)
        dealt_from = self._seeds[index].take() if seed is None else seed
        self.games[index], self._steps[index] = self._episodes.game(dealt_from, position), 0

    def _restart_at_once(self, step: Step) -> dict[str, Any]:
        """Replaces the games that have ended, and gives what those last showed."""
        done, self._is_done = self._is_done, np.zeros_like(self._is_done)
        rows = done.nonzero()[0].tolist()
        if not rows:
            return {}
        last = Step._make(array[rows] for array in step)
        observations = np.full(self.num_envs, None, object)
        for place, index in enumerate(rows):
            observations[index] = self._episodes.observation(last, place)
            self._restart(index)
        info = _info(Step._make(array.copy() for array in step), done)
        fresh = self._episodes.observe([self.games[index] for index in rows])
        for name in ("features", "boards", "shown", "mask", "lines", "pieces"):
            getattr(step, name)[rows] = getattr(fresh, name)
        return {
            "final_obs": observations,
            "_final_obs": done,
            "final_info": info,
            "_final_info": done,
        }

    def _seen(self, step: Step) -> tuple[Observation, dict[str, Any]]:
        step.mask[:, 0] = 1
        self._mask[:] = step.mask
        return self._episodes.observation(step), _info(step, np.ones(self.num_envs, np.bool_))


def _info(step: Step, given: NDArray[np.bool_]) -> dict[str, Any]:
    """As Gymnasium has it, `_lines` says which games have `lines`."""
    fields = {"action_mask": step.mask, "lines": step.lines, "pieces": step.pieces}
    return fields | {f"_{name}": given for name in fields}
