"""A bot with its own columns in the panel: stacklens play --bot "python my_bot.py"."""

import numpy as np

import stacklens


def score(moves: stacklens.Candidates) -> dict[str, np.ndarray]:
    heights = np.maximum.accumulate(moves.boards, axis=1).sum(axis=1, dtype=int)
    return {
        "height": -2 * heights.sum(axis=1),
        "steps": -np.abs(np.diff(heights)).sum(axis=1),
        "holes": -7 * moves["holes"],
    }


stacklens.serve(score, features=["holes"], name="my bot")
