"""Each general idea of variant sudoku, in a position that holds little else. Every certificate is checked."""

import pytest
from clues import rule
from positions import JIGSAW, Position, assert_step

from deduce.plugin import Words
from deduce_rules.techniques.sums.rule_of_45 import ledger


def cages(*clues):
    return {"rule": [rule("killer-cage", cells, sum=total) for total, cells in clues]}


def rules(*listed):
    return {"rule": list(listed)}


TOP = (15, "r1c1 r1c2 r1c3"), (15, "r2c1 r2c2 r2c3")

STEPS = {
    "innie": (
        "rule-of-45",
        2.4,
        cages(*TOP, (8, "r3c1 r3c2")),
        "",
        "Box 1 (45) less its cages (15+15+8 = 38) leaves r3c3 = 7.",
    ),
    "outie": (
        "rule-of-45",
        2.4,
        cages(*TOP, (22, "r3c1 r3c2 r3c3 r3c4")),
        "",
        "The cages at r1c1, r2c1 and r3c1 (15+15+22 = 52) less box 1 (45) leaves r3c4 = 7.",
    ),
    "innie less outie": (
        "rule-of-45",
        2.7,
        cages(*TOP, (7, "r3c1 r3c2 r4c2")),
        "",
        "Box 1 (45) less the cages at r1c1, r2c1 and r3c1 (15+15+7 = 37) leaves r3c3 = r4c2 + 8. Only 9 = 1+8 "
        "fits, so r3c3 = 9, r4c2 = 1.",
    ),
    "innies as a cage": (
        "rule-of-45",
        2.7,
        cages(*TOP[:1], (27, "r2c1 r2c2 r2c3 r3c1")),
        "",
        "Box 1 (45) less its cages (27+15) leaves r3c2 + r3c3 = 3. Only {1,2} fits, so r3c2, r3c3 are {1,2}.",
    ),
    "two rows": (
        "rule-of-45",
        2.6,
        cages((45, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4 r2c5"), (41, "r1c5 r1c6 r1c7 r1c8 r1c9 r2c6 r2c7 r2c8")),
        "",
        "Rows 1 and 2 (90) less their cages (41+45) leaves r2c9 = 4.",
    ),
    "arrows in a box": (
        "rule-of-45",
        3.1,
        rules(
            rule("arrow", "r1c2 r1c3", bulb="r1c1"),
            rule("arrow", "r2c2 r2c3", bulb="r2c1"),
            rule("killer-cage", "r3c1 r3c2", sum=4),
        ),
        "",
        "Box 1 (45) less its 4 cage, using the arrows at r1c1 and r2c1, leaves 2×r1c1 + 2×r2c1 + r3c3 = 41. r1c1, "
        "r2c1, r3c3 can only be 8-9-7 or 9-8-7, so r3c3 = 7; r1c1, r2c1 are {8,9}.",
    ),
    "overfull box": (
        "rule-of-45",
        2.4,
        cages(*TOP, (16, "r3c1 r3c2 r3c3")),
        "",
        "Box 1 (45) less the cages at r1c1, r2c1 and r3c1 (15+15+16 = 46) leaves a difference of 1, with no cell to "
        "make it up.",
    ),
    "difference of sums": (
        "rule-of-45/sum-difference",
        2.4,
        rules(rule("sum", "r1c1 r4c4 r7c7", sum=15), rule("sum", "r1c1 r4c4", sum=10)),
        "",
        "The 15 sum at r1c1 less the 10 sum at r1c1 leaves r7c7 = 5.",
    ),
    "needed digit": (
        "clue-pointing",
        2.6,
        cages((8, "r1c1 r1c2 r2c1")),
        "r1c1 12345, r1c2 12345, r2c1 12345",
        "The 8 cage at r1c1 is {1,2,5} or {1,3,4}, always with 1, so r1c3, r2c2, r2c3, r3c1, r3c2, r3c3 ≠ 1.",
    ),
    "digit locked in a cage": (
        "locked-in-clue",
        3.3,
        cages((10, "r1c1 r1c2")),
        "r1c1 12346789, r1c2 12346789, 3 in row 1 at r1c1 r1c2",
        "The 10 cage at r1c1 must have row 1's 3. So r1c1, r1c2 are {3,7}.",
    ),
    "cage against a cell": (
        "clue-against-cell",
        3.7,
        cages((5, "r1c1 r1c2")),
        "r1c1 1234, r1c2 1234, r1c9 14",
        "The 5 cage at r1c1 is {1,4} or {2,3}. It cannot have both 1 and 4, as r1c9 is {1,4}. So r1c1, r1c2 are {2,3}.",
    ),
    "thermometer against a cell": (
        "clue-against-cell",
        3.9,
        rules(rule("thermometer", "r1c1 r1c2")),
        "r1c1 2357, r1c2 356789, r1c9 23",
        "With r1c2 = 3, the thermometer would need r1c1 = 2, and empty r1c9 ({2,3}). So r1c2 ≠ 3.",
    ),
    "cage against a house": (
        "clue-against-house",
        4.5,
        cages((10, "r1c1 r1c2")),
        "r1c1 12346789, r1c2 12346789, 9 in row 2 at r2c1 r2c2 r2c3",
        "The 10 cage at r1c1 cannot have a 9, as row 2 needs its 9 in r2c1, r2c2 or r2c3. That leaves {2,8}, {3,7} "
        "or {4,6}, so r1c1, r1c2 ≠ 1,9.",
    ),
    "two cages in a row": (
        "two-clues",
        4.2,
        cages((5, "r1c1 r1c2"), (6, "r1c8 r1c9")),
        "r1c1 1234, r1c2 1234, r1c8 1245, r1c9 1245",
        "The 5 cage at r1c1 is {1,4} or {2,3}. It cannot have both 1 and 4, which would break the 6 cage at r1c8 "
        "({1,5} or {2,4}). So r1c1, r1c2 are {2,3}.",
    ),
    "two obstacles": (
        "clue-in-context",
        5.6,
        rules(rule("kropki", white=["r1c1 r1c2"])),
        "r1c1 57, r1c2 468, r1c8 56, r2c3 67",
        "With r1c2 = 6, the white dot would need r1c1 = 5, and empty r1c8 ({5,6}); or need r1c1 = 7, "
        "and empty r2c3 ({6,7}). So r1c2 ≠ 6.",
    ),
    "even digits": (
        "house-count",
        4.5,
        rules(rule("kropki", white=["r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6", "r1c7 r1c8"])),
        "",
        "Count the even digits {2,4,6,8} in row 1. The white dots at r1c1-r1c2, r1c3-r1c4, r1c5-r1c6 and "
        "r1c7-r1c8 each need one. That uses all four, so r1c9 is "
        "{1,3,5,7,9}.",
    ),
    "too many even digits": (
        "house-count",
        4.5,
        rules(rule("kropki", white=["r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6", "r1c7 r1c8"])),
        "r1c9 2468",
        "Count the even digits {2,4,6,8} in row 1. The white dots at r1c1-r1c2, r1c3-r1c4, r1c5-r1c6 and "
        "r1c7-r1c8 each need one; r1c9 is one. "
        "That is more than row 1 has.",
    ),
    "low digits": (
        "house-count",
        4.5,
        rules(rule("xv", x=["r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6"])),
        "r1c7 1234",
        "Count the low digits {1,2,3,4} in row 1. The Xs at r1c1-r1c2, r1c3-r1c4 and r1c5-r1c6 "
        "each need one ({1,9}, {2,8}, {3,7} or {4,6}); r1c7 is one. That uses all four, so "
        "r1c8, r1c9 are {5-9}.",
    ),
    "one to spare": (
        "house-count",
        7.4,
        rules(rule("killer-cage", "r1c1 r1c2", sum=10)),
        "r1c5 2468, r1c7 2468, r1c9 2468",
        "Count the even digits {2,4,6,8} in row 1. r1c5, r1c7 and r1c9 are one each. That leaves at most one for r1c1 "
        "and r1c2. The 10 cage at r1c1 then leaves them only {1,9} or {3,7}, so r1c1, r1c2 are {1,3,5,7,9}.",
    ),
    "one home": (
        "equal-cells",
        4.5,
        rules(rule("palindrome", "r1c1 r4c4")),
        "r1c1 12, r4c4 12, r2c7 3456789, r2c8 3456789, r2c5 3456789, r2c6 3456789",
        "r1c1 is {1,2}, and matches r4c4 (the palindrome at r1c1). Out of sight of r1c1 and r4c4, row 2 has those "
        "digits only in r2c9. So r2c9 equals r1c1: r2c9 is {1,2}.",
    ),
    "leftovers": (
        "law-of-leftovers",
        3.3,
        JIGSAW,
        "r1c4 12, r3c3 345",
        "Rows 1, 2 and 3 hold the same digits as regions A, B and C. Without the cells that they share, r3c3 "
        "equals r4c9. So r4c9 is {3,4,5}.",
    ),
}


@pytest.mark.parametrize("idea", STEPS)
def test_the_step_and_its_sentence(idea):
    assert_step(*STEPS[idea])


@pytest.mark.parametrize("name", sorted({names.partition("/")[0] for names, *_ in STEPS.values()}))
def test_a_loose_clue_gives_nothing(name):
    assert not list(Position("", **cages((15, "r1c1 r1c2 r1c3"))).steps(name))


def test_a_sum_never_adds_houses_that_cancel():
    position = Position("", **rules(rule("xv", v=["r7c5 r7c6", "r6c7 r7c7"], x=["r9c1 r9c2"])))
    sums = [entry.sum for entry in ledger(position.state).entries.values()]
    assert sums
    assert not [found.name for found in sums if "boxes 7, 8 and 9" in found.name and "rows 7, 8 and 9" in found.name]


def test_a_combination_is_not_crossed_off_unless_the_conclusions_rule_it_out():
    position = Position("r1c1 234", **rules(rule("renban", "r1c4 r1c5 r1c6 r1c7 r1c8")))
    state, deduction = position.state, position.first("clue-against-cell")._move.deduction
    ones = deduction.removed & state.board.digit_masks[1]
    whole, part = (deduction.say(Words(state.board, state.candidates, 0, lost)) for lost in (deduction.removed, ones))
    assert "That leaves {3-7}, {4-8} or {5-9}" in whole
    assert "{2-6}" not in part
    assert part.endswith("≠ 1.")
