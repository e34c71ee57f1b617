"""A user's scoring function, as the engine's search asks it."""

import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stacklens._native import Candidates, Rules, Weights

WeightsLike: TypeAlias = (
    Weights | str | os.PathLike[str] | Mapping[str, float] | list[str] | tuple[str, ...]
)
RulesLike: TypeAlias = Rules | str | os.PathLike[str]
Score: TypeAlias = Callable[[Candidates], ArrayLike | Mapping[str, ArrayLike]]
"""Gives each candidate a score, higher for better; or named terms, which add up to it."""

Column: TypeAlias = NDArray[np.float64]


class Ranker:
    """A scoring function, with the features that it is given and how far it is searched."""

    def __init__(
        self, score: Score, features: WeightsLike, depth: int | None, nodes: int | None
    ) -> None:
        if not callable(score):
            raise TypeError(f"expected a scoring function, not {type(score).__name__}")
        check_nodes(depth or 1, nodes)
        self.function = score
        self.name = str(getattr(score, "__name__", "")).strip("<>") or type(score).__name__
        self.weights = Weights(features)
        self.depth = depth
        self.nodes = nodes

    def score(self, candidates: Candidates) -> tuple[Column, list[tuple[str, Column]]]:
        """The totals, and the terms that they are the sums of."""
        answer = self.function(candidates)
        is_named = not isinstance(answer, np.ndarray) and isinstance(answer, Mapping)
        named: Any = answer if is_named else {"score": answer}
        if not named:
            raise ValueError("the scoring function returned no terms")
        terms = [(str(name), _column(name, it, len(candidates))) for name, it in named.items()]
        totals = sum((column for _, column in terms[1:]), terms[0][1])
        if np.isnan(totals).any():
            raise ValueError(f"the score of candidate {np.isnan(totals).argmax()} is NaN")
        return totals, terms


def check_nodes(depth: int, nodes: int | None) -> None:
    if nodes is not None and depth == 1:
        raise ValueError("one piece deep there is no search; give a depth with the nodes")


def _column(name: object, values: ArrayLike, count: int) -> Column:
    column = np.asarray(values)
    if column.dtype.kind not in "biuf":
        raise TypeError(f"{name!r} must be numbers, one for each candidate, not {values!r:.60}")
    if column.shape not in ((count,), (count, 1)):
        raise ValueError(
            f"{name!r} must have one number for each of the {count} candidates, "
            f"but its shape is {column.shape}"
        )
    return column.astype(np.float64, copy=False).reshape(count)
