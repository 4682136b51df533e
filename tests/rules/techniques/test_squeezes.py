"""Squeezes over several houses and clues, and what the checker makes of their certificates."""

import pytest
from clues import rule
from positions import Position, assert_step

from deduce.checker.logic import Rejected

ARROWS = {"rule": [rule("arrow", f"r{r}c3 r{r}c2", bulb=f"r{r}c4") for r in (1, 2, 3)]}
SHAFTS = ", ".join(f"r{r}c4 3456789, r{r}c3 12345678, r{r}c2 12345678" for r in (1, 2, 3))
DOTS = {"rule": [rule("kropki", white=[f"r3c{c} r4c{c}" for c in range(1, 9)])]}
RISES = {"rule": [rule("thermometer", f"r3c{c} r4c{c}") for c in range(1, 9)]}
CORNERS = "r1c1 r1c2 r2c1 r2c2 r1c8 r1c9 r2c8 r2c9 r8c1 r8c2 r9c1 r9c2 r8c8 r8c9 r9c8 r9c9"
RING = ", ".join(f"{cell} 12345678" for cell in CORNERS.split())

STEPS = {
    "arrows": (
        "squeeze",
        6.9,
        ARROWS,
        SHAFTS,
        "Box 1 makes 45. Use the arrows at r1c4, r2c4 and r3c4. That leaves 45 = (r1c1+r2c1+r3c1) + "
        "(r1c4+r2c4+r3c4). With different digits in each bracket, the right is at most 24+24 = 48. That is only 3 "
        "to spare, so r1c1, r1c4, r2c1, r2c4, r3c1, r3c4 ≥ 4.",
    ),
    "thermometers": (
        "squeeze",
        6.9,
        RISES,
        "",
        "Row 4 holds the same digits as row 3. That leaves (r4c1−r3c1) + (r4c2−r3c2) + (r4c3−r3c3) + (r4c4−r3c4) + "
        "(r4c5−r3c5) + (r4c6−r3c6) + (r4c7−r3c7) + (r4c8−r3c8) + r4c9 = r3c9. With the thermometers at r3c1, r3c2, "
        "r3c3, r3c4, r3c5, r3c6, r3c7 and r3c8, the left is at least 1+1+1+1+1+1+1+1+1 = 9, and the right is at "
        "most 9. Nothing is to spare, so r3c9 = 9, r4c9 = 1.",
    ),
    "parity": (
        "class-count",
        7.0,
        DOTS,
        "",
        "Count {2,4,6,8}. Rows 3 and 4 hold 8 of them. "
        "The clues and cells there need 8: one in each of the white dots at "
        "r3c1-r4c1, r3c2-r4c2, r3c3-r4c3, r3c4-r4c4, r3c5-r4c5, r3c6-r4c6, r3c7-r4c7 and r3c8-r4c8. Nothing is to "
        "spare, so r3c9, r4c9 are {1,3,5,7,9}.",
    ),
    "ring": (
        "class-count/set-equivalence",
        7.0,
        {"rule": [rule("odd", "r5c5")]},
        RING,
        "Count the 9s. Boxes 4 and 6 and rows 3 and 7 hold as many as columns 1, 2, 8 and 9. Without "
        "the cells that both have, the second set has room for none. Nothing is to spare, so r3c3, r3c4, r3c5, "
        "r3c6, r3c7, r4c3, r4c7, r5c3, r5c7, r6c3, r6c7, r7c3, r7c4, r7c5, r7c6, r7c7 ≠ 9.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert_step(*STEPS[idea])


@pytest.mark.parametrize("name", ["squeeze", "class-count"])
def test_loose_clues_give_nothing(name):
    assert not list(Position("", rule=ARROWS["rule"][:1]).steps(name))


def spoiled(change):
    position = Position("", **RISES)
    deduction = position.first("squeeze")._move.deduction
    (whole,) = deduction.cites
    whole.shares = tuple(change(*share) for share in whole.shares)
    return position, deduction


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda terms, least, clue: (terms, least + 1, clue), "can make less"),
        (lambda terms, least, clue: (terms, least - 1, clue), "do not|rule out"),
        (lambda terms, least, clue: (terms, least, None), "can make less"),
        (lambda terms, least, clue: ((*terms, (80, 1), (69, 1)), least, clue), "must lie in"),
        (lambda terms, least, clue: (terms, least - 0.5, clue), "whole numbers"),
    ],
)
def test_a_wrong_share_is_rejected(change, why):
    position, deduction = spoiled(change)
    with pytest.raises(Rejected, match=why):
        position.check(deduction)


def test_a_squeeze_cannot_pass_for_an_easy_step():
    position, deduction = spoiled(lambda *share: share)
    with pytest.raises(Rejected, match="at most 0 shares"):
        position.check(deduction._replace(difficulty=5.0))
