"""Checks the coach on saved matches of real players. Needs `stacklens` on the PATH."""

import argparse
import json
import random
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MISTAKES = ("mistake", "blunder")
# How many cards of which grades a reader is given.
SAMPLE = [(30, MISTAKES), (10, ("inaccuracy",)), (10, ("good",))]
LATER_MOVES = 4


@dataclass
class Side:
    """One player's round."""

    file: Path
    number: int
    figures: Any
    moves: list[Any]
    review: Any

    def options(self) -> list[str]:
        return [str(self.file), "--round", str(self.number), "--player", self.figures["name"]]


def run(*arguments: str) -> list[Any]:
    done = subprocess.run(["stacklens", *arguments, "--json"], capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def sides_of(file: Path, most_rounds: int) -> Iterator[Side]:
    for number, both in enumerate(run("replay", str(file))[0]["rounds"][:most_rounds], 1):
        for figures in both:
            if figures["verified"] and figures["pieces"] > 0:
                side = Side(file, number, figures, [], None)
                side.moves = run("replay", *side.options(), "--moves")
                side.review = run("replay", *side.options(), "--review")[0]["review"]
                yield side


def is_in_a_combo(moves: list[Any], index: int) -> bool:
    """It clears a line, and so does the move before it or the one after."""
    beside = moves[max(index - 1, 0) : index] + moves[index + 1 : index + 2]
    return moves[index]["lines"] > 0 and any(move["lines"] > 0 for move in beside)


def could_have_lived(side: Side) -> bool:
    """By the analysis, which shares no judgement with the coach."""
    analysis = run("analyze", *side.options(), "--move", str(len(side.moves)), "--depth", "1")[0]
    return any(not candidate["fatal"] for candidate in analysis["candidates"])


def report(sides: list[Side]) -> None:
    moves = [(side, index) for side in sides for index in range(len(side.moves))]
    grades = Counter(side.review["grades"][index] for side, index in moves)
    print(f"{len(sides)} sides, {len(moves)} moves: {dict(grades)}")

    combos = [side.review["grades"][at] for side, at in moves if is_in_a_combo(side.moves, at)]
    print(f"mistakes inside a combo: {sum(it in MISTAKES for it in combos)} of {len(combos)}")

    digging = [side.moves[at] for side, at in moves if "dig" in (side.review["whys"][at] or "")]
    clean = sum("#" not in "".join(move["board"]) for move in digging)
    print(f"reasons that speak of digging: {len(digging)}, with no garbage on the board: {clean}")

    needless = [side for side in sides if side.moves[-1]["fatal"] and could_have_lived(side)]
    worst = sum(it.review["losses"][-1] > max(it.review["losses"][:-1]) for it in needless)
    good = sum(side.review["grades"][-1] == "good" for side in needless)
    print(f"top-outs where a move lived: {len(needless)}, the worst move: {worst}, good: {good}")

    long = [side for side in sides if len(side.moves) >= 50]
    pace = [60 * side.figures["attack"] / side.figures["seconds"] for side in long]
    accuracy = [side.review["accuracy"] for side in long]
    for low, high in [(0, 30), (30, 60), (60, 100), (100, 1000)]:
        own = [value for value, at in zip(accuracy, pace, strict=True) if low <= at < high]
        if own:
            print(f"{low} to {high} attack a minute: {statistics.mean(own):.1f} in {len(own)}")
    print(f"correlation of the two: {statistics.correlation(pace, accuracy):.2f}")


def drawn(board: list[str], move: Any, rows: int) -> list[str]:
    """The piece is @, a piece placed earlier o, and garbage #."""
    cells = [["o" if it.isalpha() else it for it in row] for row in reversed(board)]
    cells += [["."] * 10 for _ in range(rows - len(cells))]
    for x, y in move["cells"]:
        cells[y][x] = "@"
    return ["".join(row) for row in reversed(cells)]


def after(board: list[str], move: Any) -> list[str]:
    rows = max(len(board), 1 + max(y for _, y in move["cells"]))
    return [row.replace("@", "o") for row in drawn(board, move, rows) if "." in row]


def in_a_row(steps: list[tuple[list[str], Any]]) -> str:
    rows = max(max(len(board), 1 + max(y for _, y in it["cells"])) for board, it in steps)
    names = [
        f"{'hold ' * it['hold']}{it['piece']}{' spin' * (it['spin'] != 'none')}" for _, it in steps
    ]
    pictures = zip(*(drawn(board, move, rows) for board, move in steps), strict=True)
    lines = [f"{rows - index:2} " + "   ".join(row) for index, row in enumerate(pictures)]
    return "\n".join(["   " + "".join(f"{name:13}" for name in names), *lines])


def card(side: Side, index: int) -> str:
    move, review = side.moves[index], side.review
    played = [(it["board"], it["played"]) for it in side.moves[index : index + 1 + LATER_MOVES]]
    better, board = [], move["board"]
    for step in review["lines"][index]:
        better.append((board, step))
        board = after(board, step)
    parts = [
        f"{side.file.name}, round {side.number}, move {index + 1} of {len(side.moves)}",
        f"queue {move['queue']}, hold {move['hold']}, combo {move['combo']}, "
        f"back to back {move['back_to_back']}, incoming {move['incoming']} ({move['ready']} ready)",
        f"THE COACH: {review['grades'][index]}, {review['losses'][index]} lines. "
        + (review["whys"][index] or ""),
        "The move, and those that the player made next:",
        in_a_row(played),
    ]
    if review["grades"][index] != "good":
        parts += ["The coach's better plan:", in_a_row(better)]
    return "\n".join(parts)


def print_cards(sides: list[Side], seed: int) -> None:
    dice = random.Random(seed)
    moves = [(side, index) for side in sides for index in range(len(side.moves))]
    cards = []
    for count, grades in SAMPLE:
        cards += dice.sample([it for it in moves if it[0].review["grades"][it[1]] in grades], count)
    dice.shuffle(cards)
    for number, (side, index) in enumerate(cards, 1):
        print(f"\n== Card {number}: {card(side, index)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=100, help="the most of each match")
    parser.add_argument("--cards", type=int, metavar="SEED", help="also print 50 cards to be read")
    options = parser.parse_args()
    sides = [side for file in options.files for side in sides_of(file, options.rounds)]
    report(sides)
    if options.cards is not None:
        print_cards(sides, options.cards)


if __name__ == "__main__":
    main()
