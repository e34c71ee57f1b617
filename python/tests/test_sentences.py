"""The program's sentences, held against the board by code that shares nothing with it."""

from itertools import islice

import pytest

from facts import Claims, faults
from reasons import analyze, positions


@pytest.mark.parametrize("preset", ["attacker", "duelist", "digger", "sprinter"])
def test_no_sentence_states_a_false_fact(preset):
    for position, _ in islice(positions(preset, seed=5), 8):
        assert faults(analyze(position)) == []


def test_the_checker_finds_a_false_claim_and_one_that_it_does_not_know():
    position, _ = next(positions("sprinter", seed=5))
    report = analyze(position)
    claims = Claims(report, report["candidates"][0])
    assert claims.false_in("Seals 9 holes and sings.") == [
        "false: Seals 9 holes",
        "unchecked: sings",
    ]
