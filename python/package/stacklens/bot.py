"""A scoring function as a bot of the Tetris Bot Protocol."""

import sys
from contextlib import redirect_stdout

from stacklens import _native
from stacklens._scoring import Ranker, Score, WeightsLike


def serve(
    score: Score,
    features: WeightsLike = "dt-10",
    *,
    name: str = "python",
    depth: int | None = None,
    nodes: int | None = None,
) -> None:
    """Play by `score` on standard input and output, for `stacklens play --bot` and `bench --bot`.

    `score` gets the `Candidates`, with these `features`. The terms that it returns are sent with
    each move; with a `depth`, those of the lines that the search expects. Until the front end
    quits, `print` writes to standard error.
    """
    ranker = Ranker(score, features, depth, nodes)
    if sys.stdin.isatty():
        print(f'This is a bot. Try: stacklens play --bot "python {sys.argv[0]}"', file=sys.stderr)
    sys.stdout.flush()
    writer = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        _native.serve(name, ranker, sys.stdin.buffer, writer)
