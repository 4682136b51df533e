"""Singles, locked candidates, subsets, fish and Sue de Coq: each step's words, rating and certificate."""

import pytest
from positions import JIGSAW, KNIGHTS, TORUS_KINGS, Position, assert_step, clue

CASES = [
    ("hidden-single", 1.2, {}, "5 in box 1 at r2c2",
     "In box 1, 5 has one place: r2c2 = 5."),
    ("hidden-single", 1.5, {}, "5 in row 4 at r4c7",
     "In row 4, 5 has one place: r4c7 = 5."),
    ("naked-single", 2.3, {}, "r3c3 7",
     "r3c3 has one candidate left: r3c3 = 7."),
    ("pointing", 2.6, {}, "5 in box 1 at r1c1 r1c2",
     "Box 1 has its 5 in row 1, so r1c4, r1c5, r1c6, r1c7, r1c8, r1c9 ≠ 5."),
    ("claiming", 2.8, {}, "5 in row 1 at r1c1 r1c2",
     "Row 1 has its 5 in box 1, so r2c1, r2c2, r2c3, r3c1, r3c2, r3c3 ≠ 5."),
    ("direct-pointing", 1.7, {}, "5 in box 1 at r1c1 r1c2, 5 in box 2 at r1c4 r2c5",
     "Box 1 has its 5 in r1c1 or r1c2, so not r1c4. That leaves box 2 one place: r2c5 = 5."),
    ("direct-claiming", 1.9, {}, "5 in row 1 at r1c1 r1c2, 5 in row 2 at r2c3 r2c7",
     "Row 1 has its 5 in r1c1 or r1c2, so not r2c3. That leaves row 2 one place: r2c7 = 5."),
    ("direct-hidden-pair", 2.0, {}, "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c1 r1c5, 3 in row 1 at r1c1 r1c9",
     "In row 1, {1,2} fit only in r1c1 and r1c5, which leaves 3 one place: r1c9 = 3."),
    ("direct-hidden-triple", 2.5, {},
     "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c5 r1c7, 3 in row 1 at r1c1 r1c7, 4 in row 1 at r1c1 r1c9",
     "In row 1, {1,2,3} fit only in r1c1, r1c5 and r1c7, which leaves 4 one place: r1c9 = 4."),
    ("naked-pair", 3.0, {}, "r1c1 12, r1c5 12",
     "In row 1, r1c1 and r1c5 use up {1,2}: r1c2, r1c3, r1c4, r1c6, r1c7, r1c8, r1c9 ≠ 1,2."),
    ("naked-triple", 3.6, {}, "r1c1 12, r1c5 23, r1c9 13",
     "In row 1, r1c1, r1c5 and r1c9 use up {1,2,3}: r1c2, r1c3, r1c4, r1c6, r1c7, r1c8 ≠ 1,2,3."),
    ("naked-quad", 5.0, {}, "r1c1 12, r2c2 23, r3c3 34, r1c3 14",
     "r1c1, r1c3, r2c2 and r3c3 in box 1 use up {1,2,3,4}, so r1c2, r2c1, r2c3, r3c1, r3c2 are {5-9}; r1c4, r1c5, "
     "r1c6, r1c7, r1c8, r1c9 ≠ 1; r4c3, r5c3, r6c3, r7c3, r8c3, r9c3 ≠ 4."),
    ("hidden-pair", 3.4, {}, "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c1 r1c5",
     "In row 1, {1,2} fit only in r1c1 and r1c5, so r1c1, r1c5 are {1,2}."),
    ("hidden-triple", 4.0, {}, "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c5 r1c7, 3 in row 1 at r1c1 r1c7",
     "In row 1, {1,2,3} fit only in r1c1, r1c5 and r1c7, so r1c1 is {1,3}, r1c5 is {1,2}, r1c7 is {2,3}."),
    ("hidden-quad", 5.4, {},
     "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c5 r1c7, 3 in row 1 at r1c7 r1c9, 4 in row 1 at r1c1 r1c9",
     "In row 1, {1,2,3,4} fit only in r1c1, r1c5, r1c7 and r1c9, so r1c1 is {1,4}, r1c5 is {1,2}, r1c7 is {2,3}, "
     "r1c9 is {3,4}."),
    ("x-wing", 3.2, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5",
     "The 5s of rows 1 and 5 fit only in columns 1 and 5, which lose their other 5s."),
    ("swordfish", 3.8, {}, "5 in column 1 at r1c1 r4c1, 5 in column 4 at r4c4 r7c4, 5 in column 7 at r1c7 r7c7",
     "The 5s of columns 1, 4 and 7 fit only in rows 1, 4 and 7, which lose their other 5s."),
    ("jellyfish", 5.2, {},
     "5 in row 1 at r1c1 r1c4, 5 in row 4 at r4c4 r4c7, 5 in row 7 at r7c7 r7c2, 5 in row 5 at r5c2 r5c1",
     "The 5s of rows 1, 4, 5 and 7 fit only in columns 1, 2, 4 and 7, which lose their other 5s."),
    ("finned-x-wing", 4.3, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5 r5c6",
     "The 5s of rows 1 and 5 fit only in columns 1 and 5, or in the fin r5c6. Either the fin is 5, or columns 1 "
     "and 5 have no other 5. Both ways r4c5, r6c5 ≠ 5."),
    ("finned-x-wing/sashimi-x-wing", 4.3, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c4 r5c6",
     "The 5s of rows 1 and 5 fit only in columns 1 and 5, or in the fins r5c4 and r5c6. Either a fin is 5, or "
     "columns 1 and 5 have no other 5. Both ways r4c5, r6c5 ≠ 5."),
    ("finned-swordfish", 5.7, {}, "5 in row 1 at r1c1 r1c4, 5 in row 4 at r4c4 r4c7, 5 in row 7 at r7c1 r7c7 r7c8",
     "The 5s of rows 1, 4 and 7 fit only in columns 1, 4 and 7, or in the fin r7c8. Either the fin is 5, or "
     "columns 1, 4 and 7 have no other 5. Both ways r8c7, r9c7 ≠ 5."),
    ("finned-swordfish/sashimi-swordfish", 5.7, {},
     "5 in row 1 at r1c1 r1c4, 5 in row 4 at r4c4 r4c7, 5 in row 7 at r7c1 r7c8 r7c9",
     "The 5s of rows 1, 4 and 7 fit only in columns 1, 4 and 7, or in the fins r7c8 and r7c9. Either a fin is 5, "
     "or columns 1, 4 and 7 have no other 5. Both ways r8c7, r9c7 ≠ 5."),
    ("finned-jellyfish", 6.1, {},
     "5 in row 1 at r1c1 r1c4, 5 in row 4 at r4c4 r4c7, 5 in row 7 at r7c7 r7c8 r7c2, 5 in row 5 at r5c2 r5c1",
     "The 5s of rows 1, 4, 5 and 7 fit only in columns 1, 2, 4 and 7, or in the fin r7c8. Either the fin is 5, or "
     "columns 1, 2, 4 and 7 have no other 5. Both ways r8c7, r9c7 ≠ 5."),
    ("finned-jellyfish/sashimi-jellyfish", 6.1, {},
     "5 in row 1 at r1c1 r1c4, 5 in row 4 at r4c4 r4c7, 5 in row 7 at r7c9 r7c8 r7c2, 5 in row 5 at r5c2 r5c1",
     "The 5s of rows 1, 4, 5 and 7 fit only in columns 1, 2, 4 and 7, or in the fins r7c8 and r7c9. Either a fin "
     "is 5, or columns 1, 2, 4 and 7 have no other 5. Both ways r8c7, r9c7 ≠ 5."),
    ("sue-de-coq", 5.4, {}, "r1c1 1234, r1c2 1234, r1c7 12, r2c3 34",
     "Take r1c1 and r1c2 {1,2,3,4}, where box 1 crosses row 1, with r2c3 {3,4} in box 1 and r1c7 {1,2} in row 1. "
     "These 4 cells have the digits {1,2,3,4}, and none can appear twice, so all are used: r1c3 is {5-9}; r1c4, "
     "r1c5, r1c6, r1c8, r1c9 ≠ 1,2; r2c1, r2c2, r3c1, r3c2, r3c3 ≠ 3,4."),
    ("pointing", 3.0, JIGSAW, "5 in region A at r1c4 r3c1",
     "Region A has its 5 in r1c4 or r3c1, so r3c4 ≠ 5."),
    ("pointing", 3.0, TORUS_KINGS, "5 in box 1 at r1c1 r2c2",
     "Box 1 has its 5 in r1c1 or r2c2, so r2c9, r9c2 ≠ 5 (by the anti-king rule)."),
    ("x-wing", 3.2, JIGSAW, "5 in row 1 at r1c1 r1c9, 5 in row 2 at r2c2 r2c8",
     "The 5s of rows 1 and 2 fit only in regions A and C, which then have no other 5: r3c1, r3c2, r3c8, r3c9, r4c9"
     " ≠ 5."),
    ("naked-pair", 3.0, KNIGHTS, "r1c3 12, r2c5 12",
     "r1c3 and r2c5 (which must differ, by the anti-knight rule) use up {1,2}, so r1c4, r1c5, r1c6, r1c7, r2c1, "
     "r2c2, r2c3, r3c3, r3c4 ≠ 1,2 (by the anti-knight rule)."),
    ("naked-pair", 3.0, TORUS_KINGS, "r1c1 12, r9c9 12",
     "r1c1 and r9c9 (which must differ, by the anti-king rule) use up {1,2}, so r1c8, r1c9, r2c9, r8c1, r9c1, r9c2 "
     "≠ 1,2 (by the anti-king rule)."),
    ("hidden-pair", 3.4, JIGSAW, "1 in region A at r1c4 r3c1, 2 in region A at r1c4 r3c1",
     "In region A, {1,2} fit only in r1c4 and r3c1, so r1c4, r3c1 are {1,2}."),
    ("sue-de-coq", 5.4, JIGSAW, "r1c3 1234, r1c4 1234, r1c7 12, r3c1 34",
     "Take r1c3 and r1c4 {1,2,3,4}, where region A crosses row 1, with r3c1 {3,4} in region A and r1c7 {1,2} in "
     "row 1. These 4 cells have the digits {1,2,3,4}, and none can appear twice, so all are used: r1c1, r1c2 are "
     "{5-9}; r1c5, r1c6, r1c8, r1c9 ≠ 1,2; r2c1, r2c2, r2c3, r3c2 ≠ 3,4."),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_pattern_is_found_worded_and_proved(case):
    # A cell's last candidate needs no citation, as the checker knows that every cell holds a digit.
    assert assert_step(*case) == (case[0] == "naked-single")


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("naked-pair", "r1c3 12, r2c5 12"),
        ("naked-triple", "r1c1 12, r1c5 23, r5c1 13"),
        ("hidden-pair", "1 in row 1 at r1c1 r1c5, 2 in row 1 at r1c1 r1c6"),
        ("x-wing", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5 r5c6"),
        ("finned-x-wing", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5 r5c6 r5c9"),
        ("sue-de-coq", "r1c1 1234, r1c2 1234, r1c7 12, r2c3 23"),
    ],
)
def test_a_near_miss_gives_no_step(name, marks):
    assert not list(Position(marks).steps(name))


def test_a_cage_is_not_a_house():
    cage = clue("killer-cage", cells="r3c3 r3c4 r4c4")
    for name in "hidden-single", "hidden-pair", "pointing":
        assert not list(Position("r3c3 123, r3c4 123, r4c4 34", **cage).steps(name))


def test_a_subset_in_a_cage_clears_every_cell_that_sees_it():
    step = Position("r3c3 12, r4c4 12", **clue("killer-cage", cells="r3c3 r3c4 r4c4 r5c4")).first("naked-pair")
    assert step.removed == [(cell, digit) for cell in ("r3c4", "r4c3", "r5c4") for digit in (1, 2)]
