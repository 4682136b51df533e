"""Remainders added up round clues and houses."""

import pytest
from clues import rule
from positions import Position, assert_step

from deduce.checker.logic import Rejected

STEPS = {
    "along a row": (
        "parity",
        7.1,
        {"rule": [rule("kropki", white=["r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6"]), rule("xv", x=["r1c7 r1c8"])]},
        "",
        "Even totals: the X at r1c7-r1c8. Odd: row 1 and the white dots at r1c1-r1c2, r1c3-r1c4 and r1c5-r1c6. "
        "Added up, every cell but r1c9 counts twice, so r1c9 is even: r1c9 is {2,4,6,8}.",
    ),
    "round a loop": (
        "parity",
        7.0,
        {"rule": [rule("kropki", white=["r1c1 r1c2", "r2c1 r2c2"], black=["r1c2 r2c2"]), rule("xv", x=["r1c1 r2c1"])]},
        "",
        "Even totals: the X at r1c1-r2c1. Odd: the white dots at r1c1-r1c2 and r2c1-r2c2. Added up, every cell but"
        " r1c2 and r2c2 counts twice, so r1c2+r2c2 is even. By the black dot at r1c2-r2c2, then, r1c2, r2c2 ≠ "
        "1,3,6.",
    ),
    "by three": (
        "parity",
        7.1,
        {
            "rule": [
                rule("kropki", black=["r1c1 r1c2", "r1c3 r1c4"]),
                rule("killer-cage", "r1c5 r1c6 r1c7 r1c8", sum=22),
            ]
        },
        "",
        "Remainder 0 on dividing by 3: row 1; minus the black dots at r1c1-r1c2 and r1c3-r1c4. Remainder 2: minus "
        "the 22 cage at r1c5. Added up, every cell but r1c9 cancels or counts three times, so r1c9 has remainder "
        "2: r1c9 is {2,5,8}.",
    ),
    "high digits": (
        "parity",
        7.1,
        {"rule": [rule("whispers", "r1c1 r1c2"), rule("xv", x=["r1c3 r1c4", "r1c5 r1c6"])]},
        "r1c7 78, r1c8 123",
        "Even counts of {6,7,8,9}: row 1; r1c8. Odd: the German whisper at r1c1 and the Xs at r1c3-r1c4 and "
        "r1c5-r1c6; r1c7. Added up, every cell but r1c9 counts twice, so r1c9 is none of those digits: r1c9 is "
        "{1-5}.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert_step(*STEPS[idea])


def test_an_open_chain_of_dots_gives_nothing():
    assert not list(Position("", rule=[rule("kropki", white=["r1c1 r1c2", "r1c2 r2c2"])]).steps("parity"))


@pytest.mark.parametrize(
    ("key", "change", "why"),
    [
        ("shares", lambda shares: [(terms, left + 1, clue) for terms, left, clue in shares], "need not leave"),
        ("shares", lambda shares: [(terms, left, None) for terms, left, _ in shares], "need not leave"),
        ("shares", lambda shares: shares[1:], "do not rule out"),
        ("modulus", lambda _: 3, "need not leave"),
        ("modulus", lambda _: 1, "no modulus"),
    ],
)
def test_a_wrong_remainder_is_rejected(key, change, why):
    position = Position("", **STEPS["along a row"][2])
    deduction = position.first("parity")._move.deduction
    setattr(deduction.cites[0], key, change(getattr(deduction.cites[0], key)))
    with pytest.raises(Rejected, match=why):
        position.check(deduction)


def test_a_naked_pair_alone_is_no_sum_to_cite():
    position = Position("r3c3 23, r4c3 23", size=4, rule=[rule("index-line", "r4c3 r2c2 r3c3")])
    assert all(step._move.deduction.cites[0].parts for step in position.steps("parity"))
