"""Holds each claim in the sentences of `stacklens analyze --json` against the board.

A sentence is taken apart claim by claim. Words that no claim accounts for are a fault too, so
nothing that is said goes unchecked.
"""

import re
from collections.abc import Callable

from plain_board import WIDTH, Cell, Json, Step, height, holes, places, play, well

CLEAR = r"(a (?:perfect clear|T-spin \w+|\w+-line clear))"
SIDE = r"(on the left|in the middle|on the right)"
WHEN = r"(now|at move \d+)"
FILLER = r"\b(and|it|also|though|so)\b|[,. ]"


def has_a_t_slot(board: set[Cell]) -> bool:
    """Room for a T with three corners blocked, part of which is under cover."""
    covered = holes(board)
    for x in range(WIDTH):
        for y in range(max(height(board, column) for column in range(WIDTH))):
            free = [(x + dx, y + dy) for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]]
            free = [it for it in free if it not in board and 0 <= it[0] < WIDTH and it[1] >= 0]
            corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
            blocked = sum(it in board or not 0 <= it[0] < WIDTH or it[1] < 0 for it in corners)
            if (x, y) in free and len(free) >= 4 and blocked >= 3 and covered.intersection(free):
                return True
    return False


def shaft_rows(board: set[Cell]) -> int:
    """The rows above all cells of the four middle columns that are full on both sides."""
    floor = max(height(board, x) for x in range(3, 7))
    walls = [0, 1, 2, 7, 8, 9]
    return sum(all((x, y) in board for x in walls) for y in range(floor, height(board, 0)))


class Claims:
    """What may be said of one candidate, each with its test."""

    def __init__(self, report: Json, candidate: Json) -> None:
        self.report, self.candidate, self.best = report, candidate, report["candidates"][0]
        self.plan, self.best_plan = play(report, candidate), play(report, self.best)
        self.move, self.best_move = self.plan[0], self.best_plan[0]

    def false_in(self, sentence: str) -> list[str]:
        faults = []
        for pattern, holds in [*self.of_the_move(), *self.of_holes(), *self.of_the_plans()]:
            while found := re.search(pattern, sentence, re.IGNORECASE):
                if not holds(*found.groups()):
                    faults.append(f"false: {found[0]}")
                sentence = sentence.replace(found[0], " ", 1)
        if rest := re.sub(FILLER, "", sentence, flags=re.IGNORECASE):
            faults.append(f"unchecked: {rest}")
        return faults

    def of_the_move(self) -> list[tuple[str, Callable[..., object]]]:
        move, best = self.move, self.best_move
        before, after = shaft_rows(move.before), shaft_rows(move.after)
        return [
            (
                r"holds the (\w)",
                lambda it: self.candidate["hold"] and self.report["queue"][0] == it,
            ),
            (f"makes {CLEAR} with the (\\w)", lambda *it: it == (move.clear, move.piece)),
            (r"clears the last of the garbage", lambda: self.finishes_at("1")),
            (
                f"tucks the (\\w) under the overhang {SIDE}",
                lambda *it: self.lies(*it) and move.cells & holes(move.before),
            ),
            (
                f"fills the dip {SIDE} with the (\\w)",
                lambda side, piece: self.lies(piece, side) and self.fills_a_dip(),
            ),
            (f"stands the (\\w) upright {SIDE}", lambda *it: self.lies(*it) and self.rows() > 2),
            (f"lays the (\\w) {SIDE}", lambda *it: self.lies(*it) and self.rows() <= 2),
            (r"keeps the well open for an I", lambda: well(move.after)[1] >= 4),
            (r"keeps the well open", lambda: well(move.after)[1] >= 2),
            (r"builds up the shaft for a combo", lambda: 0 < after >= before),
            (
                r"starts the combo down the shaft",
                lambda: before and move.cleared and not self.report["combo"],
            ),
            (r"keeps the combo going", lambda: move.cleared and self.report["combo"]),
            (r"blocks the well", lambda: any(x == well(move.before)[0] for x, _ in move.covered)),
            (r"blocks the T-slot", lambda: has_a_t_slot(move.before)),
            (f"passes up {CLEAR}", lambda clear: best.clear == clear != move.clear),
            (
                f"puts off {CLEAR} from now to move (\\d+)",
                lambda clear, n: move.clear != clear == best.clear == self.plan[int(n) - 1].clear,
            ),
        ]

    def of_holes(self) -> list[tuple[str, Callable[..., object]]]:
        move, best = self.move, self.best_move
        old = holes(move.before)
        return [
            (r"like the best move", lambda: best.covered or best.newly_sealed),
            (
                r"leaves a hole under the roof of a T-slot|roofs a T-slot",
                lambda: move.covered and has_a_t_slot(move.after),
            ),
            (
                r"leaves (a|\d+) holes? under an overhang",
                lambda n: len(move.covered - move.newly_sealed) == (1 if n == "a" else int(n)),
            ),
            (r"seals a hole", lambda: len(move.newly_sealed) == 1),
            (r"seals (\d+) holes", lambda n: len(move.newly_sealed) == int(n)),
            (r"seals holes", lambda: len(move.newly_sealed) > 1),
            (r"makes no hole", lambda: not move.covered and not move.newly_sealed),
            (r"uncovers a hole", lambda: move.lowered(old) - holes(move.after) - move.after),
            (
                r"stacks on top of a hole",
                lambda: any(x == hx and y > hy for x, y in move.cells for hx, hy in old),
            ),
        ]

    def of_the_plans(self) -> list[tuple[str, Callable[..., object]]]:
        plan, best_plan, at = self.plan, self.best_plan, self.at
        gap = self.best["total"] - self.candidate["total"]
        known = min(len(plan), len(best_plan))
        return [
            (f"on the way to {CLEAR} {WHEN}", lambda clear, when: at(when).clear == clear),
            (
                f"builds the slot for {CLEAR} {WHEN}",
                lambda clear, when: at(when).clear == clear and has_a_t_slot(self.move.after),
            ),
            (f"on the way to clearing garbage {WHEN}", lambda when: at(when).garbage),
            (r"on the way to clearing the last of the garbage at move (\d+)", self.finishes_at),
            (
                r"finishes later: the best plan clears the last garbage at move (\d+)",
                lambda n: Claims(self.report, self.best).finishes_at(n) and not self.finishes_at(n),
            ),
            (f"misses {CLEAR}, which the best plan makes {WHEN}", self.misses),
            (
                r"for a bonus of ([\d.]+\d)",
                lambda it: abs(self.best["reasons"]["perfect_clears"]["weight"] - float(it)) < 0.01,
            ),
            (
                f"spends a T {WHEN} with no T-spin clear",
                lambda when: at(when).piece == "T" and not at(when).is_difficult,
            ),
            (
                f"spends an I {WHEN} with no four-line clear",
                lambda when: at(when).piece == "I" and len(at(when).cleared) < 4,
            ),
            (f"spends a T {WHEN} on a mini spin", lambda when: at(when).spin == "mini"),
            (
                f"breaks back to back {WHEN}",
                lambda when: at(when).had_back_to_back and self.burns(when),
            ),
            (f"burns lines {WHEN} on a small clear", self.burns),
            (r"(sends|clears) (\d+) (\w+)(?: rows?)? by move (\d+), against (\d+)", self.adds_up),
            (
                r"the same moves as the best plan, in another order",
                lambda: places(plan[:known]) == places(best_plan[:known]),
            ),
            (
                r"the tie goes to the (move without hold|[a-z ]+)",
                lambda rule: (
                    gap < 1e-6 and ("hold" in rule) == (self.candidate["hold"] != self.best["hold"])
                ),
            ),
            (r"about equal to the best move", lambda: gap < 1.5),
            (
                r"(?:slightly )?worse over (\d+) moves(?:, with no one clear cause)?",
                lambda n: gap > 0 and int(n) == self.candidate["depth"],
            ),
            (
                r"risks topping out \((\d+)% of the pieces that can come\)",
                lambda it: abs(100 * self.risk() - int(it)) <= 1,
            ),
            (r"tops out within the next few pieces", lambda: self.risk() > 0.99),
        ]

    def at(self, when: str, plan: list[Step] | None = None) -> Step:
        return (plan or self.plan)[0 if when == "now" else int(when.split()[-1]) - 1]

    def rows(self) -> int:
        return len({y for _, y in self.move.cells})

    def lies(self, piece: str, side: str) -> bool:
        middle = sum(x + 0.5 for x, _ in self.move.cells) / 4 / WIDTH
        low, high = {"on the left": (0, 0.4), "on the right": (0.6, 1)}.get(side, (0.3, 0.7))
        return piece == self.move.piece and low <= middle <= high

    def fills_a_dip(self) -> bool:
        """Whether some of its cells lie on the ground, from one higher column to the next."""
        board, cells = self.move.before, self.move.cells
        return any(
            height(board, x - 1) > y < height(board, end)
            and all((it, y) in cells and height(board, it) == y for it in range(x, end))
            for x, y in cells
            for end in range(x + 1, x + 4)
        )

    def finishes_at(self, number: str) -> bool:
        dug = sum(step.garbage for step in self.plan[: int(number)])
        return bool(dug == self.report["cheese"] + self.report["cheese_to_come"])

    def misses(self, clear: str, when: str) -> bool:
        known = min(len(self.plan), len(self.best_plan))
        own, best = ([it.clear for it in plan[:known]] for plan in [self.plan, self.best_plan])
        return self.at(when, self.best_plan).clear == clear and own.count(clear) < best.count(clear)

    def burns(self, when: str) -> bool:
        return bool(self.at(when).cleared) and not self.at(when).is_difficult

    def adds_up(self, verb: str, own: str, what: str, moves: str, best: str) -> bool:
        def amount(step: Step) -> int:
            if verb.lower() == "sends":
                return step.attack
            return step.garbage if what == "garbage" else len(step.cleared)

        totals = [sum(map(amount, plan[: int(moves)])) for plan in [self.plan, self.best_plan]]
        return totals == [int(own), int(best)]

    def risk(self) -> float:
        return float(sum(it["share"] for it in self.candidate["endings"] if it["top_out"]))


def faults(report: Json) -> list[str]:
    """Of the report of a search that looks ahead, under modern rules."""
    found = []
    for candidate in report["candidates"]:
        if candidate["fatal"] or not candidate["reachable"]:
            continue
        why, most_words = candidate["why"], 25 if candidate["rank"] == 1 else 30
        wrong = Claims(report, candidate).false_in(why)
        wrong += ["too long"] * (len(why.split()) > most_words)
        found += [f"{fault}, in {why!r}, of rank {candidate['rank']}" for fault in wrong]
    return found
