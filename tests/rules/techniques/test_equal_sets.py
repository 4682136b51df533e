"""Sets of digits that are followed before they are known, and clues that serve as strong links."""

import pytest
from clues import rule
from positions import Position, assert_step

from deduce.checker.logic import Rejected

STEPS = {
    "a pair by its candidates": (
        "equal-sets",
        7.0,
        {"rule": [rule("anti-knight"), rule("thermometer", "r2c1 r3c2 r4c3 r3c4 r2c3")]},
        "r3c4 3467, r4c3 3467",
        "Follow the two digits of r3c4 and r4c3. In box 1 they can only be in r1c1 and r1c2: every other cell sees "
        "both of them (by the anti-knight rule and the thermometer at r2c1), or has none of their candidates. r3c4 "
        "and r4c3 have no 1, 2, 5, 8 or 9, so r1c1, r1c2 are {3,4,6,7}.",
    ),
    "a pair between two clues": (
        "equal-sets",
        7.0,
        {"rule": [rule("xv", v=["r1c1 r1c2"]), rule("kropki", white=["r3c5 r3c6"])]},
        "r1c1 1234, r1c2 1234, r3c5 1234, r3c6 1234, r2c4 56789, r2c5 56789, r2c6 56789, r3c4 56789",
        "Follow the two digits of r1c1 and r1c2. In box 2 they can only be in r3c5 and r3c6: every other cell sees "
        "both of them, or has none of their candidates. The V at r1c1-r1c2 leaves r1c1, r1c2 only {1,4} or {2,3}. Of "
        "those, the white dot at r3c5-r3c6 leaves r3c5, r3c6 only {2,3}. So r1c1, r1c2, r3c5, r3c6 are {2,3}.",
    ),
    "leftovers between two clues": (
        "equal-sets",
        7.0,
        {
            "rule": [rule("kropki", white=["r3c1 r3c2"]), rule("xv", v=["r4c3 r4c4"])],
            "regions": "AAABBBCCC AAABBBCCC DDABBBCCC DDAAEEFFF DDEEEEFFF DDDEEEFFF GGGHHHIII GGGHHHIII GGGHHHIII",
        },
        "r4c3 1234, r4c4 1234, r3c1 1234, r3c2 1234",
        "Rows 1, 2 and 3 hold the same digits as regions A, B and C. Without the cells that they share, r3c1, r3c2 "
        "hold the same digits as r4c3, r4c4. The V at r4c3-r4c4 leaves r4c3, r4c4 only {1,4} or {2,3}. Of those, the "
        "white dot at r3c1-r3c2 leaves r3c1, r3c2 only {2,3}. So r3c1, r3c2, r4c3, r4c4 are {2,3}.",
    ),
    "two lines as links": (
        "als-chain/clue-link-chain",
        8.0,
        {"rule": [rule("renban", "r1c5 r1c6 r1c7 r1c8 r1c9"), rule("renban", "r5c3 r6c3 r7c3 r8c3 r9c3")]},
        "6 in box 1 at r1c2 r3c3",
        "If r1c5, r1c6, r1c7, r1c8 or r1c9 is 1, then r1c3 ≠ 1. If not, the renban line at r1c5 needs 6, so box 1 "
        "has its 6 in r3c3, so with no 6, the renban line at r5c3 needs 1, so again r1c3 ≠ 1. Eureka: (1)r1c56789 "
        "= (6)r1c56789 - (6)r1c2 = (6)r3c3 - (6)r56789c3 = (1)r56789c3.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert_step(*STEPS[idea])


def test_a_pair_with_three_homes_gives_nothing():
    _, _, table, marks, _ = STEPS["a pair between two clues"]
    assert not list(Position(marks.removesuffix(", r3c4 56789"), **table).steps("equal-sets"))


def test_a_followed_pair_needs_its_house_and_both_clues():
    _, _, table, marks, _ = STEPS["a pair between two clues"]
    position = Position(marks, **table)
    deduction = position.first("equal-sets")._move.deduction
    *house, first, second = deduction.cites
    for cites in [first, second], [*house, first], [*house, second]:
        with pytest.raises(Rejected):
            position.check(deduction._replace(cites=cites))
