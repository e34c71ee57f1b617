"""From a user's scoring function to a ranking of moves."""

import os
from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stacklens._native import Candidates, Weights

WeightsLike: TypeAlias = (
    Weights | str | os.PathLike[str] | Mapping[str, float] | list[str] | tuple[str, ...]
)
Score: TypeAlias = Callable[[Candidates], ArrayLike | Mapping[str, ArrayLike]]
"""Gives each candidate a score, higher for better; or named terms, which add up to it."""

Column: TypeAlias = NDArray[np.float64]


class Ranker:
    """Ranks as the built-in AI does: fatal moves last, and a tie to the earlier candidate."""

    def __init__(self, score: Score, features: WeightsLike) -> None:
        if not callable(score):
            raise TypeError(f"expected a scoring function, not {type(score).__name__}")
        self.score = score
        self.weights = Weights(features)

    def choose(self, candidates: Candidates) -> int:
        return _order(candidates, self._terms(candidates))[0]

    def suggest(self, candidates: Candidates) -> list[tuple[int, list[tuple[str, float]]]]:
        terms = self._terms(candidates)
        columns = [(name, column.tolist()) for name, column in terms.items()]
        return [
            (index, [(name, column[index]) for name, column in columns])
            for index in _order(candidates, terms)
        ]

    def _terms(self, candidates: Candidates) -> dict[str, Column]:
        answer = self.score(candidates)
        named = answer if isinstance(answer, Mapping) else {"score": answer}
        if not named:
            raise ValueError("the scoring function returned no terms")
        return {str(name): _column(name, values, len(candidates)) for name, values in named.items()}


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


def _order(candidates: Candidates, terms: dict[str, Column]) -> list[int]:
    totals = sum(terms.values(), np.zeros(len(candidates)))
    if np.isnan(totals).any():
        raise ValueError(f"the score of candidate {np.isnan(totals).argmax()} is NaN")
    order: list[int] = np.lexsort((-totals, candidates.fatal)).tolist()
    return order
