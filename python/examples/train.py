"""Trains a small network with scikit-learn, measures it against dt-10, and then watches it play.

pip install scikit-learn
python train.py            trains in about a minute, saves model.pickle and opens the window
python train.py --serve    is the bot that the window runs
"""

import argparse
import pickle
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
from sklearn.neural_network import MLPRegressor

import stacklens

FEATURES = stacklens.Weights("dt-10").names
# About how much each feature varies, since a network learns best from numbers near 1.
SCALES = np.array([3, 3, 10, 10, 5, 5, 8, 3, 2], np.float32)
GAMES, DISCOUNT = 256, 0.99


def values(network: MLPRegressor, features: np.ndarray) -> np.ndarray:
    """From 0 to 1, how safe the network thinks the game is after each move."""
    return np.asarray(network.predict(features / SCALES))


def train(steps: int) -> MLPRegressor:
    """Learns what a move is worth from what the best next move is worth."""
    # Garbage ends games soon, and it is from their ends that the network learns.
    games = gymnasium.make_vec("stacklens/Classic-v0", GAMES, features=FEATURES, garbage=0.1)
    network = MLPRegressor(hidden_layer_sizes=(32,), random_state=0)
    network.partial_fit(np.zeros((GAMES, len(FEATURES)), np.float32), np.zeros(GAMES))
    features, info = games.reset(seed=0)
    played, ended, was_ended = None, np.zeros(GAMES, bool), np.zeros(GAMES, bool)
    for step in range(steps):
        mask = info["action_mask"] == 1
        scores = np.full(mask.shape, -np.inf)
        scores[mask] = values(network, features[mask])
        if played is not None:
            best = scores.max(axis=1).clip(0, 1)
            targets = np.where(ended, 0, 1 - DISCOUNT + DISCOUNT * best)
            # The step after an episode's end only starts the next, so nothing was played in it.
            network.set_params(batch_size=np.count_nonzero(~was_ended))
            network.partial_fit(played[~was_ended] / SCALES, targets[~was_ended])
        actions = scores.argmax(axis=1)
        played, was_ended = features[np.arange(GAMES), actions], ended
        features, _, ended, _, info = games.step(actions)
        if step % 2000 == 1999:
            print(f"step {step + 1}: {info['lines'].mean():.1f} lines in the games under way")
    return network


def scoring(network: MLPRegressor) -> stacklens.Score:
    """The name of its one term is that of the column in the panel."""
    return lambda moves: {"safety": 100 * values(network, moves.features)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", type=Path, default=Path("model.pickle"))
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--test-games", type=int, default=50)
    parser.add_argument("--no-window", action="store_true")
    parser.add_argument("--serve", action="store_true")
    options = parser.parse_args()
    if options.serve:
        network = pickle.loads(options.model.read_bytes())
        stacklens.serve(scoring(network), FEATURES, name="network")
        return

    network = train(options.steps)
    options.model.write_bytes(pickle.dumps(network))
    found = stacklens.compare(
        scoring(network), "dt-10", features=FEATURES, games=options.test_games, seed=10**6
    )
    ours, theirs = found["a"]["mean"], found["b"]["mean"]
    print(f"On fresh 10 x 10 games the network clears {ours:.0f} lines, and dt-10 {theirs:.0f}.")

    bot = shlex.join([sys.executable, __file__, "--serve", "--model", str(options.model.resolve())])
    rules = ["--rules", "classic", "--height", "10", "--weights", "dt-10"]
    command = ["stacklens", "play", *rules, "--bot", bot, "--think-ms", "1"]
    print(f"Saved {options.model}. To watch it, with the game installed:\n  {shlex.join(command)}")
    if shutil.which("stacklens") and not options.no_window:
        sys.exit(subprocess.run(command, check=False).returncode)


if __name__ == "__main__":
    main()
