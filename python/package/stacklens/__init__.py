"""A falling-block game for AI work. Importing it registers its Gymnasium environments."""

import gymnasium

from stacklens._native import Candidates, Game, Position, Rules, Weights
from stacklens._scoring import Score
from stacklens.analysis import analyze
from stacklens.bot import serve
from stacklens.env import PlacementEnv
from stacklens.lab import bench, compare

__all__ = [
    "Candidates",
    "Game",
    "PlacementEnv",
    "Position",
    "Rules",
    "Score",
    "Weights",
    "analyze",
    "bench",
    "compare",
    "serve",
]

gymnasium.register(
    "stacklens/Classic-v0", "stacklens.env:PlacementEnv", kwargs={"rules": "classic", "height": 10}
)
gymnasium.register("stacklens/Modern-v0", "stacklens.env:PlacementEnv", kwargs={"rules": "modern"})
