"""Measuring and comparing players, on the games that the command line plays."""

import os
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from stacklens import _native
from stacklens._native import Rules, Weights
from stacklens._scoring import Ranker, Score, WeightsLike

Objective: TypeAlias = Literal["lines", "attack", "dig", "sprint"]


class Estimate(TypedDict):
    """A mean and its 95% interval. An end is infinite where the games set no bound."""

    mean: float
    ci95: tuple[float, float]


class Report(Estimate):
    """The mean score by the objective with its 95% interval, and then each game in order."""

    top_out_rate: Estimate
    lines: NDArray[np.int64]
    pieces: NDArray[np.int64]
    attack: NDArray[np.int64]
    endings: list[Literal["topped_out", "finished", "capped"]]
    replays: list[Path]


class Comparison(Estimate):
    """The mean of a's score less b's with its 95% interval, what it shows, and both reports."""

    verdict: Literal[
        "first_is_better", "second_is_better", "cannot_tell_yet", "hidden_by_cap", "same_scores"
    ]
    a: Report
    b: Report


def bench(
    player: WeightsLike | Score,
    rules: Rules | str | None = None,
    *,
    features: WeightsLike = "dt-10",
    objective: Objective = "lines",
    games: int = 20,
    first_game: int = 0,
    seed: int = 0,
    garbage: float = 0.0,
    max_pieces: int | None = None,
    threads: int | None = None,
    record: str | os.PathLike[str] | None = None,
) -> Report:
    """Play many games with weights, or with a scoring function that is given these `features`.

    The rules are classic 10 x 10, or modern with garbage or another objective than lines. Weights
    play on all cores and a function on one, unless `threads` says otherwise. `record` is a folder
    for a replay of each game. Other threads run meanwhile, and Ctrl-C stops it.
    """
    report: Report = _play(
        [player],
        rules,
        features,
        objective=objective,
        games=games,
        first_game=first_game,
        seed=seed,
        garbage=garbage,
        max_pieces=max_pieces,
        threads=threads,
        record=record,
    )
    return report


def compare(
    a: WeightsLike | Score,
    b: WeightsLike | Score,
    rules: Rules | str | None = None,
    *,
    features: WeightsLike = "dt-10",
    objective: Objective = "lines",
    games: int = 20,
    first_game: int = 0,
    seed: int = 0,
    garbage: float = 0.0,
    max_pieces: int | None = None,
    threads: int | None = None,
) -> Comparison:
    """Play two players on the same pieces, as `bench` does, and say whether one is better."""
    comparison: Comparison = _play(
        [a, b],
        rules,
        features,
        objective=objective,
        games=games,
        first_game=first_game,
        seed=seed,
        garbage=garbage,
        max_pieces=max_pieces,
        threads=threads,
        record=None,
    )
    return comparison


def _play(
    players: list[WeightsLike | Score],
    rules: Rules | str | None,
    features: WeightsLike,
    **options: Any,
) -> Any:
    if rules is None:
        is_modern = options["garbage"] or options["objective"] != "lines"
        rules = Rules("modern") if is_modern else Rules("classic", height=10)
    if options["threads"] is None and any(map(callable, players)):
        options["threads"] = 1
    entrants = [Ranker(it, features) if callable(it) else Weights(it) for it in players]
    return _native.play_games(entrants, rules, **options)
