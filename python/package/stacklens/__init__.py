"""A falling-block game for AI work. Importing it registers its Gymnasium environments."""

import gymnasium

from stacklens._native import Candidates, Game, Position, Rules, Weights
from stacklens._scoring import Score
from stacklens.analysis import analyze
from stacklens.bot import serve
from stacklens.env import PlacementEnv
from stacklens.lab import bench, compare, estimate, match
from stacklens.vector_env import PlacementVectorEnv

__all__ = [
    "Candidates",
    "Game",
    "PlacementEnv",
    "PlacementVectorEnv",
    "Position",
    "Rules",
    "Score",
    "Weights",
    "analyze",
    "bench",
    "compare",
    "estimate",
    "match",
    "serve",
]

_ENVIRONMENTS: dict[str, dict[str, object]] = {
    "Classic-v0": {"rules": "classic", "height": 10},
    "Modern-v0": {"rules": "modern"},
}
for _name, _settings in _ENVIRONMENTS.items():
    gymnasium.register(
        f"stacklens/{_name}",
        entry_point="stacklens.env:PlacementEnv",
        vector_entry_point="stacklens.vector_env:PlacementVectorEnv",
        kwargs=_settings,
    )
