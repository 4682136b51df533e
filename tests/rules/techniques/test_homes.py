"""Where a digit can go: in one house through clues, and in several houses at once."""

import pytest
from clues import rule
from positions import KNIGHTS, Position, assert_step

DOTS = {"rule": [rule("kropki", black=["r1c1 r2c1", "r1c4 r2c4"])]}
ODD = {"rule": [rule("odd", "r9c9")]}
NINES = "9 in row 1 at r1c1 r1c5, 9 in box 5 at r4c5 r6c4, 9 in column 9 at r2c9 r6c9"

FORK = {"rule": [rule("arrow", shaft, bulb="r2c2") for shaft in ("r1c1 r1c2", "r2c3 r3c4")]}
PAIRS = "r1c1 12, r2c4 12, " + ", ".join(f"{d} in box 2 at r1c5 r2c4, {d} in column 7 at r1c7 r2c7 r5c7" for d in "12")

VEES = {"rule": [rule("xv", v=["r1c1 r1c2"])]}
LOW = "r1c1 1234, r1c2 1234, 1 in row 2 at r2c1 r2c5, 4 in row 2 at r2c2 r2c3 r2c5"

STEPS = {
    "two digits, one place": (
        "digit-homes",
        7.3,
        VEES,
        LOW,
        "With 1 in r1c1, the V needs 4 in r1c2; then row 2 has 1 only in r2c5; then it has no place for 4. So r1c1"
        " ≠ 1.",
    ),
    "a digit kept off two arrows": (
        "equal-cells",
        7.2,
        FORK,
        "r1c3 89, r2c1 89, r3c4 1234567",
        "r3c4 is {1-7}. Out of sight of r3c4 (by the arrow from r2c2 to r3c4), box 1 has those digits only in "
        "r2c3; or in r1c1 or r1c2, where the arrows from r2c2 to r3c4 and r2c2 to r1c2 could not both be met. So "
        "r2c3 equals r3c4. By the arrow from r2c2 to r3c4, then, r2c2 is {2,4,6,8}; r2c3, r3c4 are {1,2,3,4}.",
    ),
    "a digit followed on": (
        "equal-cells",
        7.2,
        ODD,
        PAIRS,
        "r1c1 is {1,2}. Out of sight of r1c1, box 2 has those digits only in r2c4. Out of sight of r1c1 and r2c4, "
        "column 7 has those digits only in r5c7. So r2c4 and r5c7 equal r1c1: r5c7 is {1,2}.",
    ),
    "each place needs a partner": (
        "digit-homes",
        7.1,
        DOTS,
        "8 in row 1 at r1c1 r1c4",
        "In row 1, 8 is either in r1c1, so its black dot needs 4 in r2c1; or in r1c4, so its black dot needs 4 in "
        "r2c4. Either way r2c2, r2c3, r2c5, r2c6, r2c7, r2c8, r2c9 ≠ 4.",
    ),
    "too few places": (
        "digit-homes",
        7.3,
        ODD,
        NINES,
        "With 9 in r2c5, box 5 has 9 only in r6c4; then column 9 has no place for 9. So r2c5 ≠ 9.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert_step(*STEPS[idea])


def test_an_open_grid_gives_nothing():
    assert not list(Position("", **KNIGHTS).steps("digit-homes"))
