"""Where a digit can go: in one house through clues, and in several houses at once."""

import pytest
from clues import rule
from positions import KNIGHTS, Position, assert_step

DOTS = {"rule": [rule("kropki", black=["r1c1 r2c1", "r1c4 r2c4"])]}
ODD = {"rule": [rule("odd", "r9c9")]}
NINES = "9 in row 1 at r1c1 r1c5, 9 in box 5 at r4c5 r6c4, 9 in column 9 at r2c9 r6c9"

STEPS = {
    "each place needs a partner": (
        "digit-homes",
        7.1,
        DOTS,
        "8 in row 1 at r1c1 r1c4",
        "In row 1, 8 is in r1c1 or r1c4. If r1c1 = 8, the black dot at r1c1-r2c1 needs 4 in r2c1. If r1c4 = 8, the "
        "black dot at r1c4-r2c4 needs 4 in r2c4. Whichever it is, r2c2, r2c3, r2c5, r2c6, r2c7, r2c8, r2c9 ≠ 4.",
    ),
    "too few places": (
        "digit-homes",
        7.3,
        ODD,
        NINES,
        "Out of sight of r2c5, box 5 has 9 only in r6c4; column 9 in r6c9. Those places are too few: r6c4 would "
        "leave column 9 none. So r2c5 ≠ 9.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert assert_step(*STEPS[idea]) == 0


def test_an_open_grid_gives_nothing():
    assert not list(Position("", **KNIGHTS).steps("digit-homes"))
