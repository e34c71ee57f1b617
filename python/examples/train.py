"""Trains a linear model by the cross-entropy method, with NumPy alone, and then watches it play.

python train.py            trains in under a minute, saves model.npy and opens the window
python train.py --serve    is the bot that the window runs
"""

import argparse
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import stacklens

FEATURES = stacklens.Weights("dt-10").names
POPULATION, ELITE, GAMES = 40, 8, 6


def lines_cleared(env: gymnasium.Env[Any, Any], model: np.ndarray, seed: int) -> int:
    features, info = env.reset(seed=seed)
    ended = cut_off = False
    while not (ended or cut_off):
        scores = np.where(info["action_mask"], features @ model, -np.inf)
        features, _, ended, cut_off, info = env.step(scores.argmax())
    return int(info["lines"])


def train(generations: int) -> np.ndarray:
    # A low board ends games soon, and what is learned there carries over to a high one.
    env = gymnasium.make("stacklens/Classic-v0", height=7, features=FEATURES, max_episode_steps=999)
    random = np.random.default_rng(0)
    mean, spread = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    for generation in range(generations):
        models = random.normal(mean, spread, (POPULATION, len(FEATURES)))
        models /= np.linalg.norm(models, axis=1, keepdims=True)
        seeds = range(generation * GAMES, (generation + 1) * GAMES)
        lines = np.array([[lines_cleared(env, it, seed) for seed in seeds] for it in models])
        elite = models[lines.sum(axis=1).argsort()[-ELITE:]]
        # The added noise keeps the search from settling too soon.
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1 * (1 - generation / generations)
        print(f"generation {generation + 1}: {lines.mean():.1f} lines a game")
    return mean


def scoring(model: np.ndarray) -> stacklens.Score:
    return lambda moves: dict(zip(FEATURES, (moves.features * model).T, strict=True))


def watch(path: Path) -> None:
    bot = shlex.join([sys.executable, __file__, "--serve", "--model", str(path.resolve())])
    command = ["stacklens", "play", "--bot", bot]
    if shutil.which("stacklens"):
        sys.exit(subprocess.run(command, check=False).returncode)
    print(f"To watch it, install the game and run:\n  {shlex.join(command)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", type=Path, default=Path("model.npy"))
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--test-games", type=int, default=200)
    parser.add_argument("--no-window", action="store_true")
    parser.add_argument("--serve", action="store_true")
    options = parser.parse_args()
    if options.serve:
        stacklens.serve(scoring(np.load(options.model)), FEATURES, name="trained model")
        return

    model = train(options.generations)
    with options.model.open("wb") as file:
        np.save(file, model)
    weights = dict(zip(FEATURES, model, strict=True))
    report = stacklens.bench(weights, games=options.test_games, seed=10**6)
    print(f"On fresh 10 x 10 games it clears {report['mean']:.0f} lines. Saved {options.model}.")
    if not options.no_window:
        watch(options.model)


if __name__ == "__main__":
    main()
