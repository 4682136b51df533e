"""Unique rectangles and BUG+1, and where they must not be used."""

import pytest
from positions import JIGSAW, KNIGHTS, Position, assert_step, clue

import deduce
from deduce.core.registry import installed

CASES = [
    ("unique-rectangle-1", 4.5, {}, "r1c1 12, r1c4 12, r2c1 12, r2c4 1234",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution. Only "
     "r2c4 can be anything else: r2c4 is {3,4}."),
    ("unique-rectangle-1/avoidable-rectangle", 4.5, {}, "r1c1 = 1, r1c4 = 2, r2c1 = 2, r2c4 134",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution (r1c1, "
     "r1c4 and r2c1 were not givens). Only r2c4 can be anything else: r2c4 ≠ 1."),
    ("unique-rectangle-2", 4.5, {}, "r1c1 12, r2c1 12, r1c4 123, r2c4 123",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution. So r1c4 "
     "or r2c4 is 3: r1c5, r1c6, r2c5, r2c6, r3c4, r3c5, r3c6, r4c4, r5c4, r6c4, r7c4, r8c4, r9c4 ≠ 3."),
    ("unique-rectangle-3", 4.6, {}, "r1c1 12, r1c4 12, r2c1 123, r2c4 124, r2c9 34",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution. So r2c1 "
     "or r2c4 is 3 or 4. In row 2, that cell and r2c9 use up {3,4}: r2c2, r2c3, r2c5, r2c6, r2c7, r2c8 ≠ 3,4."),
    ("unique-rectangle-4", 4.5, {}, "r1c1 12, r1c4 12, 1 in row 2 at r2c1 r2c4",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution. Only "
     "r2c1 and r2c4 can be anything else, and one of them is the 1 of row 2, so neither is 2: r2c1, r2c4 ≠ 2."),
    ("hidden-rectangle", 6.5, {}, "r1c1 12, 1 in row 2 at r2c1 r2c4, 1 in column 4 at r1c4 r2c4",
     "If r1c1, r1c4, r2c1 and r2c4 were all {1,2}, the two digits could be swapped for a second solution. r2c4 = 2"
     " would make them so, since r1c1 is {1,2} and column 4 and row 2 would have their 1s in r1c4 and r2c1: r2c4 ≠"
     " 2."),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_rectangle_is_found_worded_and_proved(case):
    assert assert_step(*case) == 0


@pytest.mark.parametrize(
    "table",
    [JIGSAW, KNIGHTS, clue("kropki", white=["r1c1 r1c2"]), clue("diagonal", direction="down-right")],
    ids=["regions", "knights", "dot", "diagonal"],
)
def test_no_rectangle_where_a_rule_tells_the_two_arrangements_apart(table):
    assert not list(Position("r1c1 12, r1c4 12, r2c1 12, r2c4 1234", **table).steps("unique-rectangle-1"))


def test_a_clue_elsewhere_does_not_matter():
    position = Position("r1c1 12, r1c4 12, r2c1 12, r2c4 1234", **clue("kropki", white=["r9c8 r9c9"]))
    assert position.first("unique-rectangle-1").removed == [("r2c4", 1), ("r2c4", 2)]


def test_no_rectangle_over_four_boxes_or_with_a_given_corner():
    assert not list(Position("r1c1 12, r1c4 12, r4c1 12, r4c4 1234").steps("unique-rectangle-1"))
    assert not list(Position("r1c4 = 2, r2c1 = 2, r2c4 134", givens="1" + "." * 80).steps("unique-rectangle-1"))


GRAVE = "..9.....22..97.6.15.....8....7.3.1.4..........3...429..6.75......4.2....72..4..3."


def test_bug_plus_one():
    trace = deduce.explain(deduce.load(GRAVE), assume_unique=True)
    (step,) = [step for step in trace.steps if step.technique == "bug-plus-one"]
    assert step.text == (
        "Every open cell has two candidates, except that r4c4 is {2,5,6}. Without its 5, each digit would also have "
        "two places in each house, and any solution would have a twin with the other candidate in every cell. So "
        "r4c4 = 5."
    )
    assert trace.status == "solved"
    assert deduce.verify(trace.to_json())


def test_uniqueness_is_never_assumed_unasked():
    trace = deduce.explain(deduce.load(GRAVE))
    assert trace.status == "solved"
    assert not any(installed().techniques[step.technique].needs_unique for step in trace.steps)
