"""Ranking the moves of a position, with the reasons."""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from stacklens import _native
from stacklens._native import Game, Position, Weights
from stacklens._scoring import WeightsLike


class Term(TypedDict):
    value: float
    weight: float
    contribution: float


class Move(TypedDict):
    piece: str
    hold: bool
    cells: list[tuple[int, int]]
    spin: Literal["none", "mini", "full"]


class RankedMove(Move):
    """The fields of `stacklens analyze --json`; `index` is the move's among the `Candidates`."""

    index: int
    lines: int
    attack: int
    fatal: bool
    reachable: bool
    terms: dict[str, Term]
    score: float
    total: float
    continuation: list[Move]
    reasons: dict[str, Term] | None
    why: str | None
    after: NDArray[np.uint8]


def analyze(
    position: Position | Game | str,
    weights: WeightsLike | None = None,
    *,
    multi: int | Literal["all"] = 5,
) -> list[RankedMove]:
    """Every move of a position, a game, a text board or a fumen, best first.

    With no `weights` it takes those that `stacklens analyze` does under the position's rules.

    Each move gets its `reasons`, and the best `multi` are searched in full. With 0 there is the
    one search of `bench`, and no reasons. Other threads run meanwhile, and Ctrl-C stops it.
    """
    if isinstance(position, Game):
        if position.position is None:
            raise ValueError("the game is over")
        position = position.position
    elif isinstance(position, str):
        position = Position(position)
    if isinstance(multi, str) and multi != "all":
        raise ValueError(f"multi must be a number or 'all', not {multi!r}")
    given = None if weights is None else Weights(weights)
    return _native.analyze(position, given, None if multi == "all" else multi)
