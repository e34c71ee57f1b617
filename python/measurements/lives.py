"""Checks `estimate` and `diagnose` against whole games. Needs `stacklens` on the PATH."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Each preset with the height of its board, and the whole games that give its mean.
BOARDS = [
    ("dt-10", 10, 10000),
    ("bcts", 11, 5000),
    ("el-tetris", 12, 3000),
    ("dellacherie", 13, 2000),
]
SEEDS = range(1, 101)


def run(arguments: str) -> Any:
    command = ["stacklens", *arguments.split(), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def coverage() -> None:
    for preset, height, games in BOARDS:
        player = f"--weights {preset} --height {height}"
        played = run(f"bench {player} --games {games} --max-pieces 100000000 --seed 2401")["lines"]
        estimates = [run(f"estimate {player} --seed {seed}")["lines"] for seed in SEEDS]
        held = sum(it["ci95"][0] <= played["mean"] <= it["ci95"][1] for it in estimates)
        mean = sum(it["mean"] for it in estimates) / len(estimates)
        low, high = played["ci95"]
        print(
            f"{preset}, {height} rows: whole games {played['mean']:.0f} ({low:.0f} to {high:.0f}), "
            f"estimates {mean:.0f}, held in {held} of {len(estimates)}",
            flush=True,
        )


def diagnoses() -> None:
    """A feature is useful if leaving it out costs a fifth of the lines."""
    games = "--games 600 --seed 2402"
    with tempfile.TemporaryDirectory() as folder:
        lacking, mended = Path(folder, "lacking.toml"), Path(folder, "mended.toml")
        for preset in ["dellacherie", "bcts", "dt-10"]:
            first, *others = run(f"compare {preset} --ablate {games}")["rows"]
            for row in others:
                feature = row["name"].removeprefix("without ")
                whole, left = first["score"]["mean"], row["score"]["mean"]
                if left > 0.8 * whole:
                    continue
                lacking.write_text(f'based_on = "{preset}"\n[weights]\n{feature} = 0\n')
                suggestion = run(f"diagnose --weights {lacking}")["suggestions"][0]
                mended.write_text(suggestion["weights"])
                lines = run(f"bench --weights {mended} {games}")["lines"]["mean"]
                share = (lines - left) / (whole - left)
                print(
                    f"{preset} - {feature} + {suggestion['feature']}: {share:.0%} won back",
                    flush=True,
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    checks = {"coverage": coverage, "diagnoses": diagnoses}
    parser.add_argument("check", choices=checks)
    checks[parser.parse_args().check]()
