"""Counting circles, counters, and the lines that index, spell or fall into runs."""

import pytest
from clues import explained, left, puzzle, rule, told

import deduce

ROWS = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179"
GRID = [int(digit) for digit in ROWS.replace(" ", "")]
TEN_CIRCLES = "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c4 r3c3 r3c4 r4c1"
AROUND = "r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3"

# A clue that the grid meets, and keys that make it one that the grid does not.
MEANINGS = [
    (rule("counting-circles", "r1c8 r1c9 r2c3"), {"cells": "r1c8 r1c9"}),
    (rule("counting-circles", "r1c8"), {"cells": "r1c8 r2c4"}),
    (rule("counter", "r1c1 r1c2 r1c3 r1c4 r1c5", cell="r1c2", counts="odd"), {"counts": "even"}),
    (rule("counter", "r1c8 r2c8 r2c9", cell="r1c9", counts="greater"), {"counts": "less"}),
    (rule("counter", "r1c8 r2c4 r1c7", cell="r1c9", counts="different"), {"cells": "r1c8 r2c4"}),
    (rule("counter", "r1c7 r2c9 r2c8", cell="r1c9", counts="apart", value=6), {"value": 7}),
    (rule("index-line", "r1c2 r1c9 r1c8"), {"cells": "r1c2 r1c8 r1c9"}),
    (rule("ten-line", "r1c3 r1c4 r1c7 r1c8"), {"cells": "r1c3 r1c7 r1c4 r1c8"}),
    (rule("ten-line", "r1c4 r1c7 r1c8 r1c3 r1c4"), {"cells": "r1c4 r1c7 r1c8 r1c3"}),
    (rule("ten-line", "r1c1 r1c2 r1c6", sum=8), {"sum": 4}),
    (rule("split-pea-line", "r1c2 r1c3 r1c7 r1c8"), {"cells": "r1c2 r1c3 r1c6 r1c8"}),
]


@pytest.mark.parametrize("met, change", MEANINGS)
def test_a_rule_means_what_the_docs_say(met, change):
    assert puzzle(met).accepts(GRID)
    assert not puzzle(met | change).accepts(GRID)


def test_the_circled_digits_add_up_to_the_number_of_circles():
    trace = explained(rule("counting-circles", "r1c1 r2c4 r3c7 r4c2"))
    assert left(trace, ["r1c1"]) == "r1c1=134"
    assert any("{1,3} or {4}" in text for text in told(trace, "circle-total"))


def test_circles_in_one_house_need_different_digits():
    trace = explained(rule("counting-circles", "r1c1 r1c4 r1c7 r4c2 r5c5 r7c3"), upto=3.0)
    assert any("Row 1 needs three of them" in text and "{1,2,3}" in text for text in told(trace, "circle-total"))


def test_a_digit_is_left_out_if_too_few_houses_cover_the_circles():
    trace = explained(rule("counting-circles", "r1c1 r1c4 r4c1 r4c4 r2c7 r3c8 r7c2 r8c3 r5c7 r6c8"), upto=4.0)
    assert any(text.startswith("7 would need seven") and "left out" in text for text in told(trace, "circle-cover"))


def test_houses_give_a_digit_its_circles():
    texts = told(explained(rule("counting-circles", TEN_CIRCLES), size=4, upto=4.0), "circle-cover")
    assert texts[0].startswith("1 needs one circle. In box 1, 1 can only be in a circle.")
    assert texts[0].endswith("so no circle elsewhere holds 1.")
    assert texts[1].startswith("4 needs four circles, one in each box")


def test_a_search_of_many_circles_keeps_the_solution():
    clue = rule("counting-circles", TEN_CIRCLES)
    result = deduce.check(puzzle(clue, size=4, marks="r1c1=1 r1c2=2 r1c3=3 r2c1=3 r3c1=2 r4c3=2"))
    assert result.grids == [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]]


def test_a_counter_lies_between_the_cells_that_must_count_and_those_that_can():
    trace = explained(rule("counter", AROUND, cell="r2c2", counts="odd"), marks="r1c1=5 r1c2=9 r1c3=7 r2c1=2 r2c3=6")
    assert left(trace, ["r2c2"]) == "r2c2=34"
    assert "r1c1, r1c2 and r1c3 surely count" in told(trace, "counter")[0]


def test_an_index_line_pairs_its_places():
    trace = explained(rule("index-line", "r1c1 r2c2 r3c3 r4c4"), marks="r1c1=4")
    assert left(trace, ["r2c2", "r4c4"]) == "r2c2=23 r4c4=1"


def test_a_ten_line_is_told_by_its_runs():
    trace = explained(rule("ten-line", "r1c1 r1c2 r1c3 r1c4 r2c4"), marks="r1c1=9")
    assert "r1c1 + r1c2 must make 10" in told(trace, "ten-line")[0]


def test_the_rule_of_45_uses_that_a_ten_line_makes_a_multiple_of_ten():
    trace = explained(rule("ten-line", "r1c1 r1c2 r1c3 r2c3 r3c3 r3c2 r3c1 r2c1"), upto=3.5)
    assert trace.grid[1][1] == 5


def test_a_short_split_pea_line_has_a_1_in_a_circle():
    trace = explained(rule("split-pea-line", "r1c1 r1c2 r1c3 r1c4"), marks="r1c1=7")
    assert left(trace, ["r1c2", "r1c4"]) == "r1c2=89 r1c4=1"


@pytest.mark.parametrize(
    "clue", [rule("ten-line", "r1c1 r1c2", sum=20), rule("split-pea-line", "r1c1 r1c2 r1c3")], ids=lambda c: c["type"]
)
def test_a_line_that_is_too_short_says_so(clue):
    trace = explained(clue)
    assert trace.status == "contradiction"
    assert trace.steps[-1].technique != "what-if"
