"""A board as a set of cells, and plans played out on it. It shares no code with the game."""

from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

PLAIN_ATTACK = {"none": [0, 0, 1, 2, 4], "mini": [0, 0, 1], "full": [0, 2, 4, 6]}
COMBO_ATTACK = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]
WIDTH = 10


def cells_of(rows: list[str]) -> set[Cell]:
    return {(x, y) for y, row in enumerate(reversed(rows)) for x, c in enumerate(row) if c != "."}


def height(board: set[Cell], x: int) -> int:
    if not 0 <= x < WIDTH:
        return 99
    return max((y + 1 for column, y in board if column == x), default=0)


def holes(board: set[Cell]) -> set[Cell]:
    return {(x, y) for x in range(WIDTH) for y in range(height(board, x))} - board


def sealed(board: set[Cell]) -> set[Cell]:
    """The holes that nothing can slide or fall into."""
    closed = holes(board)
    while reached := {
        (x, y)
        for x, y in closed
        for beside in [(x - 1, y), (x + 1, y), (x, y + 1)]
        if 0 <= beside[0] < WIDTH and beside not in board and beside not in closed
    }:
        closed -= reached
    return closed


def well(board: set[Cell]) -> tuple[int, int]:
    """The lowest column, and how many rows from its floor up lack only that."""
    x = min(range(WIDTH), key=lambda x: height(board, x))
    rows = 0
    while all((other, height(board, x) + rows) in board for other in range(WIDTH) if other != x):
        rows += 1
    return x, rows


@dataclass
class Step:
    """One move of a plan, under modern rules."""

    piece: str
    spin: str
    cells: set[Cell]
    before: set[Cell]
    cleared: list[int]
    had_back_to_back: bool
    garbage: int
    attack: int = 0

    def lowered(self, cells: set[Cell]) -> set[Cell]:
        """Where cells lie once the full rows have gone."""
        kept = [(x, y) for x, y in cells if y not in self.cleared]
        return {(x, y - sum(row < y for row in self.cleared)) for x, y in kept}

    @property
    def after(self) -> set[Cell]:
        return self.lowered(self.before | self.cells)

    @property
    def covered(self) -> set[Cell]:
        return holes(self.after) - self.lowered(holes(self.before))

    @property
    def newly_sealed(self) -> set[Cell]:
        return sealed(self.after) - self.lowered(sealed(self.before))

    @property
    def is_difficult(self) -> bool:
        return len(self.cleared) == 4 or (self.spin != "none" and bool(self.cleared))

    @property
    def clear(self) -> str | None:
        lines = len(self.cleared)
        if not lines:
            return None
        if not self.after:
            return "a perfect clear"
        if self.spin == "full":
            return f"a T-spin {['single', 'double', 'triple'][lines - 1]}"
        return f"a {['one', 'two', 'three', 'four'][lines - 1]}-line clear"


def play(position: Json, candidate: Json) -> list[Step]:
    board, cheese = cells_of(position["board"]), position["cheese"]
    combo, has_chain = position["combo"], position["back_to_back"] > 0
    steps = []
    for move in [candidate, *candidate["continuation"]]:
        cells = {(x, y) for x, y in move["cells"]}
        filled = board | cells
        cleared = sorted({y for _, y in cells if all((x, y) in filled for x in range(WIDTH))})
        dug = sum(y < cheese for y in cleared)
        step = Step(move["piece"], move["spin"], cells, board, cleared, has_chain, dug)
        if cleared:
            step.attack = PLAIN_ATTACK[step.spin][len(cleared)] + COMBO_ATTACK[min(combo, 11)]
            step.attack = step.attack + (has_chain and step.is_difficult) if step.after else 10
            has_chain = step.is_difficult
        board, cheese, combo = step.after, cheese - dug, combo + 1 if cleared else 0
        steps.append(step)
    return steps


def places(steps: list[Step]) -> list[tuple[str, list[Cell]]]:
    """Each piece with its cells on the first board, in no order of play."""
    rows, found = list(range(99)), []
    for step in steps:
        found.append((step.piece, sorted((x, rows[y]) for x, y in step.cells)))
        rows = [row for y, row in enumerate(rows) if y not in step.cleared]
    return sorted(found)
