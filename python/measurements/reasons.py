"""Measures the rankings and sentences of `analyze` under look-ahead, for docs/measurements.md.

With `stacklens` on the PATH: python python/measurements/reasons.py attacker --seed 2301
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

from facts import faults
from plain_board import Json, play

MODES = {"digger": "dig", "sprinter": "sprint"}
NODES = {"sprinter": 60_000}
# Neighbouring positions share most of their plans.
STRIDE = 3


def run(*arguments: object, text: str = "") -> str:
    command = ["stacklens", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def analyze(position: Json, *options: object) -> Json:
    weights = ["--weights", position["weights"]]
    report: Json = json.loads(
        run("analyze", "-", *weights, *options, "--json", text=json.dumps(position))
    )
    return report


def positions(preset: str, seed: int) -> Iterator[tuple[Json, Json]]:
    """From the preset's own games, each as it was and with the game's next two pieces shown."""
    for game in count():
        with tempfile.TemporaryDirectory() as folder:
            play_one = ["--games", 1, "--first-game", game, "--max-pieces", 150, "--seed", seed]
            rules = ["--rules", "modern", "--mode", MODES.get(preset, "endless")]
            run("bench", "--weights", preset, *rules, *play_one, "--record", folder)
            lines = run("replay", next(Path(folder).iterdir()), "--moves").splitlines()
        moves = [json.loads(line) for line in lines]
        # A first hold takes two pieces off the queue, so the early moves are left out.
        held = [move for move in moves if move["hold"]]
        for now, later in list(zip(held, held[2:], strict=False))[::STRIDE]:
            yield now, now | {"queue": now["queue"] + later["queue"][-2:], "bag": later["bag"]}


def key(candidate: Json) -> str:
    return json.dumps([candidate[field] for field in ["piece", "hold", "cells", "spin"]])


def cause_lasts(cause: str, own: Json, best: Json, families: dict[str, str]) -> bool:
    """The move is still worse, and that family costs at least half as much as the costliest."""
    costs: dict[str, float] = defaultdict(float)
    for candidate, sign in [(best, 1), (own, -1)]:
        for name, reason in candidate["reasons"].items():
            costs[families.get(name, name)] += sign * reason["contribution"]
    return bool(own["total"] < best["total"] and costs[cause] >= max(costs.values()) / 2)


def measure(position: Json, revealed: Json, families: dict[str, str], ranks: bool) -> Counter[str]:
    nodes = NODES.get(position["weights"], 100_000)
    report = analyze(position)
    deeper = analyze(revealed, "--preview", 7, "--depth", 9, "--nodes", 2 * nodes, "--multi", "all")
    later = {key(it): it for it in deeper["candidates"]}
    rows = [it for it in report["candidates"] if not it["fatal"]]
    tally: Counter[str] = Counter(positions=1, moves=len(rows))
    for fault in faults(report):
        print(fault, json.dumps(position))
        tally["false facts"] += 1
    for row in rows:
        tally["scored"] += bool(row["reasons"] and row["why"] and row["depth"] == rows[0]["depth"])
        if play(report, row)[0].newly_sealed:
            tally.update({"sealing": 1, "sealing, named": "hole" in row["why"]})
        group = "2 to 5" if 2 <= row["rank"] <= 5 else "others"
        tally[group] += 1
        if row["cause"]:
            lasts = cause_lasts(row["cause"], later[key(row)], later[key(rows[0])], families)
            tally.update({f"{group}, with a cause": 1, f"{group}, lasting": lasts})
    if ranks:
        truth = analyze(position, "--nodes", 16 * nodes, "--multi", "all")["candidates"]
        tally["of the best five"] += len({*map(key, truth[:5])} & {*map(key, rows[:5])})
        total = {key(it): it["total"] for it in truth}
        tally["first is best"] += total[key(rows[0])] >= truth[0]["total"] - 1e-9
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--ranks", action="store_true", help="also against 16 times the nodes")
    options = parser.parse_args()
    features = json.loads(run("features", "--json"))["features"]
    families = {it["name"]: it["family"] for it in features}
    chosen = islice(positions(options.preset, options.seed), options.positions)
    with ThreadPoolExecutor(2) as threads:
        tallies = threads.map(lambda it: measure(it[0], it[1], families, options.ranks), chosen)
        for name, amount in sorted(sum(tallies, Counter[str]()).items()):
            print(f"{name}: {amount}")


if __name__ == "__main__":
    main()
