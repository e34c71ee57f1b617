"""Measuring and comparing players, on the games that the command line plays."""

import os
import warnings
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from stacklens import _native
from stacklens._native import Rules, Weights
from stacklens._scoring import Ranker, RulesLike, Score, WeightsLike, check_nodes

Objective: TypeAlias = Literal["lines", "attack", "dig", "sprint"]
Player: TypeAlias = WeightsLike | Score
ForEachSide: TypeAlias = int | tuple[int | None, int | None] | None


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


class Life(Estimate):
    """The mean lines of a game with their 95% interval, and the work that it took."""

    runs: int
    pieces: int


class MatchReport(TypedDict):
    """Each pair is of a and b. `elo` is a's lead, or None if too many games reached the cap."""

    wins: tuple[int, int]
    draws: int
    elo: Estimate | None
    sprt: Literal["elo0", "elo1", "undecided"] | None
    winners: list[Literal[0, 1] | None]
    pieces: NDArray[np.int64]
    attack: NDArray[np.int64]
    replays: list[Path]


def bench(
    player: Player,
    rules: RulesLike | None = None,
    *,
    features: WeightsLike | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    objective: Objective = "lines",
    games: int = 20,
    first_game: int = 0,
    seed: int = 0,
    garbage: float = 0.0,
    max_pieces: int | None = None,
    threads: int | None = None,
    record: str | os.PathLike[str] | None = None,
) -> Report:
    """Play many games with weights, or with a scoring function.

    A function is given `features`, by default those of "dt-10". With a `depth` the engine searches
    so many pieces, within about `nodes` leaves, and the function scores each layer in one call.

    The rules are classic 10 x 10, or modern with garbage or another objective than lines. Weights
    play on all cores and a function on one, unless `threads` says otherwise. `record` is a folder
    for a replay of each game. Other threads run meanwhile, and Ctrl-C stops it.
    """
    lab = _native.Lab(
        _solo_rules(rules, garbage, objective),
        objective=objective,
        games=games,
        first_game=first_game,
        seed=seed,
        garbage=garbage,
        max_pieces=max_pieces,
        threads=_threads(threads, player),
        record=record,
    )
    return lab.bench(*_entrants([player], features, depth, nodes))


def compare(
    a: Player,
    b: Player,
    rules: RulesLike | None = None,
    *,
    features: WeightsLike | None = None,
    depth: ForEachSide = None,
    nodes: ForEachSide = None,
    objective: Objective = "lines",
    games: int = 20,
    first_game: int = 0,
    seed: int = 0,
    garbage: float = 0.0,
    max_pieces: int | None = None,
    threads: int | None = None,
) -> Comparison:
    """Play two players on the same pieces, as `bench` does, and say whether one is better.

    `depth` and `nodes` are for both, or a pair with each one's own.
    """
    lab = _native.Lab(
        _solo_rules(rules, garbage, objective),
        objective=objective,
        games=games,
        first_game=first_game,
        seed=seed,
        garbage=garbage,
        max_pieces=max_pieces,
        threads=_threads(threads, a, b),
    )
    return lab.compare(_entrants([a, b], features, depth, nodes))


def estimate(
    player: Player,
    rules: RulesLike | None = None,
    *,
    features: WeightsLike | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    precision: float | None = None,
    games: int | None = None,
    first_game: int = 0,
    seed: int = 0,
    garbage: float = 0.0,
    max_pieces: int | None = None,
    threads: int | None = None,
) -> Life:
    """How many lines a player lives for, even if a whole game would take days.

    The rules are classic 10 x 20, or modern with garbage. It stops once the interval reaches
    `precision` to each side, as a share of the mean: 0.1, unless `games` gives the number of runs.
    `max_pieces` caps the pieces of all runs together. The rest is as in `bench`.
    """
    lab = _native.Lab(
        ("modern" if garbage else "classic") if rules is None else rules,
        games=games,
        first_game=first_game,
        seed=seed,
        garbage=garbage,
        max_pieces=max_pieces,
        threads=_threads(threads, player),
    )
    return lab.estimate(_entrants([player], features, depth, nodes)[0], precision)


def match(
    a: Player,
    b: Player,
    rules: RulesLike = "ppt",
    *,
    features: WeightsLike | None = None,
    depth: ForEachSide = None,
    nodes: ForEachSide = None,
    levels: tuple[int, int] = (10, 10),
    pace: float | None = None,
    sprt: tuple[float, float] | None = None,
    games: int | None = None,
    first_game: int = 0,
    seed: int = 0,
    max_pieces: int | None = None,
    threads: int | None = None,
    record: str | os.PathLike[str] | None = None,
) -> MatchReport:
    """Play two players against each other, with the garbage that they send.

    There are 20 games, or with `sprt` as many as show which of those two leads in Elo a has.
    `pace` is the most pieces a second. The rest is as in `compare`.
    """
    lab = _native.Lab(
        rules,
        games=games,
        first_game=first_game,
        seed=seed,
        max_pieces=max_pieces,
        threads=_threads(threads, a, b),
        record=record,
    )
    return lab.play_match(_entrants([a, b], features, depth, nodes), levels, pace, sprt)


def _solo_rules(rules: RulesLike | None, garbage: float, objective: Objective) -> RulesLike:
    if rules is not None:
        return rules
    return "modern" if garbage or objective != "lines" else Rules("classic", height=10)


def _threads(asked: int | None, *players: Player) -> int | None:
    return 1 if asked is None and any(map(callable, players)) else asked


def _entrants(
    players: list[Player], features: WeightsLike | None, depth: ForEachSide, nodes: ForEachSide
) -> list[Weights | Ranker]:
    if features is not None and not any(map(callable, players)):
        warnings.warn("`features` is for a scoring function; weights have their own", stacklevel=3)
    given = "dt-10" if features is None else features
    budgets = _for_each("depth", depth, len(players)), _for_each("nodes", nodes, len(players))
    return [
        Ranker(it, given, depth, nodes) if callable(it) else _searching(it, depth, nodes)
        for it, depth, nodes in zip(players, *budgets, strict=True)
    ]


def _searching(source: WeightsLike, depth: int | None, nodes: int | None) -> Weights:
    weights = Weights(source, depth=depth, nodes=nodes)
    check_nodes(weights.depth, nodes)
    return weights


def _for_each(name: str, option: Any, count: int) -> list[int | None]:
    each = list(option) if isinstance(option, tuple | list) else [option] * count
    if len(each) != count:
        raise ValueError(f"{name} must be one number, or one for each player, not {option!r}")
    return each
