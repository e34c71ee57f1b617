"""The speed of the environments and of a searched function, each beside the engine's in one run.

python speed.py [ROUNDS]
"""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import stacklens

WEIGHTS = stacklens.Weights("dt-10")
VALUES = WEIGHTS.values
GAMES = 256


def pieces_a_second(play: Callable[[], int]) -> float:
    started = time.perf_counter()
    return play() / (time.perf_counter() - started)


def bench(player: Any, **options: Any) -> int:
    return int(stacklens.bench(player, threads=1, **options)["pieces"].sum())


def vector(name: str, steps: int, *, is_random: bool = False) -> int:
    """The policy's time counts, and a step that only starts an episode does not."""
    games = gymnasium.make_vec(f"stacklens/{name}", GAMES)
    random, values = np.random.default_rng(0), VALUES.astype(np.float32)
    features, info = games.reset(seed=0)
    placed, ended = 0, np.zeros(GAMES, bool)
    for _ in range(steps):
        mask = info["action_mask"]
        if is_random:
            actions = (random.random(GAMES) * mask.sum(axis=1)).astype(int)
        else:
            scores = (features.reshape(-1, len(values)) @ values).reshape(mask.shape)
            actions = np.where(mask, scores, -np.inf).argmax(axis=1)
        placed += GAMES - int(ended.sum())
        features, _, ended, _, info = games.step(actions)
    return placed


def single(name: str, steps: int) -> int:
    env, random = gymnasium.make(f"stacklens/{name}"), np.random.default_rng(0)
    _, info = env.reset(seed=0)
    for draw in random.random(steps):
        _, _, ended, _, info = env.step(int(draw * np.count_nonzero(info["action_mask"])))
        if ended:
            _, info = env.reset()
    return steps


def score(leaves: stacklens.Candidates) -> np.ndarray:
    return leaves.features @ VALUES


def main() -> None:
    deep = {"depth": 2, "games": 4, "max_pieces": 5000}
    cases: dict[str, Callable[[], int]] = {
        "bench dt-10": lambda: bench(WEIGHTS, games=200),
        "256 Classic-v0, dt-10's moves": lambda: vector("Classic-v0", 3000),
        "256 Classic-v0, random moves": lambda: vector("Classic-v0", 1500, is_random=True),
        "one Classic-v0, random moves": lambda: single("Classic-v0", 40_000),
        "bench dt-10, modern": lambda: bench(WEIGHTS, rules="modern", games=60),
        "256 Modern-v0, dt-10's moves": lambda: vector("Modern-v0", 300),
        "one Modern-v0, random moves": lambda: single("Modern-v0", 20_000),
        "bench dt-10, two deep": lambda: bench(WEIGHTS, **deep),
        "its function, two deep": lambda: bench(score, **deep),
    }
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    rounds = [{name: pieces_a_second(play) for name, play in cases.items()} for _ in range(count)]
    engine = ""
    for name in cases:
        engine = name if name.startswith("bench") else engine
        speed = statistics.median(each[name] for each in rounds)
        share = statistics.median(each[name] / each[engine] for each in rounds)
        print(f"{name:32}{speed:12,.0f} pieces a second, {share:.3f} of {engine}")

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    vector("Classic-v0", 10_000_000 // GAMES + 1)
    after = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {before:,} KB before ten million more steps, and {after:,} KB after")


if __name__ == "__main__":
    main()
