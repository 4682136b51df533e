"""What each rule deduces from a few marks, worked out by hand, and the reason that it gives. Every trace verifies."""

import pytest
from clues import explained, left, rule, told

from deduce.words import Words

ROW = "r1c1 r1c2 r1c3"
BEND = "r3c3 r3c4 r4c4"

# The clue, the marks, the hardest step allowed, what is left, and words that one of the steps has.
STEPS = [
    (rule("odd", "r1c1"), "", 1.0, "r1c1=13579", "marked odd, r1c1 is"),
    (rule("even", "r1c1 r2c2"), "", 1.0, "r2c2=2468", "marked even, r1c1, r2c2 are"),
    (rule("anti-knight"), "r3c3=5", 1.0, "r4c5=12346789", ""),
    (rule("anti-king"), "r3c3=5", 1.0, "r4c4=12346789", ""),
    (rule("diagonal", direction="up-right"), "r9c1=5", 1.0, "r4c6=12346789", ""),
    (rule("disjoint-groups"), "r1c1=5", 1.0, "r4c4=12346789", ""),
    (rule("non-consecutive"), "r5c5=4", 1.2, "r5c6=126789", "its neighbours cannot be one away from it"),
    (rule("non-consecutive"), "r5c5=46", 1.5, "r5c6=12346789", "cannot equal it or be one away from it"),
    (rule("maximum", "r1c1"), "r1c2=6", 1.3, "r1c1=789", "is above r1c2, which is 6"),
    (rule("minimum", "r2c2"), "", 3.0, "r2c2=12345", "They differ, so one is at most 6"),
    (rule("indexer", "r2c1", kind="column"), "r2c1=7", 1.5, "r2c7=1", "gives the place of 1 in row 2"),
    (rule("indexer", "r2c1", kind="row"), "r2c1=7", 1.5, "r7c1=2", "gives the place of 2 in column 1"),
    (rule("indexer", "r2c1", kind="box"), "r2c1=7", 1.5, "r3c1=4", "gives the place of 4 in box 1"),
    (rule("kropki", black=["r1c1 r1c2"]), "", 2.0, "r1c1=123468", "Nothing pairs with 5, 7 or 9"),
    (rule("kropki", white=["r1c1 r1c2"]), "r1c1=4", 2.0, "r1c2=35", "r1c2 is one away from r1c1, which is 4"),
    (rule("kropki", negative=True), "r5c5=4", 1.2, "r5c6=1679", "cannot be double, half or one away from it"),
    (rule("kropki", white=["r1c1 r1c2", "r1c2 r1c3"]), "", 2.2, "r1c2=2345678", "1 or 9 in r1c2 would need the same"),
    (rule("kropki", black=["r1c1 r1c2", "r1c2 r1c3"]), "", 2.8, "r1c2=24 r1c9=1356789", "either way round"),
    (rule("difference", pairs=["r1c1 r1c2"], value=7), "", 2.0, "r1c1=1289", "7 away from"),
    (rule("ratio", pairs=["r1c1 r1c2"], value=4), "", 2.0, "r1c1=1248", "in the ratio 1:4"),
    (rule("xv", x=["r1c1 r1c2"]), "", 2.0, "r1c1=12346789", "cannot both be 5"),
    (rule("xv", v=["r1c1 r1c2"]), "", 2.0, "r1c1=1234", "Only 1-4 or 2-3 will do"),
    (rule("xv", negative=True), "r5c5=4", 1.2, "r5c6=235789", "cannot make 5 or 10 with it"),
    (rule("greater-than", pairs=["r1c1 r1c2"]), "r1c2=678", 2.0, "r1c1=789", "r1c2 is at least 6"),
    (rule("allowed-pairs", pairs=["r1c1 r1c2"], allowed=[[1, 5], [2, 7]]), "", 2.0, "r1c2=57", "Only 1-5 or 2-7"),
    (rule("killer-cage", ROW, sum=24), "", 2.0, "r1c1=789", "has three cells, so it is {7,8,9}"),
    (rule("killer-cage", ROW, sum=8), "", 3.0, "r1c9=23456789", "{1,2,5} or {1,3,4}"),
    (rule("killer-cage", "r1c1 r1c2", sum=10), "r1c1=3", 2.0, "r1c2=7", "With r1c1 = 3, the 10 cage at r1c1 gives"),
    (rule("sum", "r1c1 r5c5", sum=2), "", 2.0, "r1c1=1 r5c5=1", "1+1"),
    (rule("little-killer", "r1c4 r2c3 r3c2", sum=4), "", 2.5, "r1c4=1 r2c3=12", "the 4 little killer"),
    (rule("quadruple", "r1c1 r1c2 r2c1 r2c2", digits=[1, 2, 3, 4]), "", 2.5, "r2c2=1234", "its digits fill"),
    (
        rule("quadruple", "r3c2 r3c3 r4c2 r4c3", digits=[8, 8]),
        "r3c2=12",
        2.5,
        "r3c3=8 r4c2=8",
        "the two 8s cannot see each other",
    ),
    (rule("clone", "r1c1", copy="r5c5"), "r1c1=123 r5c5=234", 2.0, "r1c1=23 r5c5=23", "share only {2,3}"),
    (rule("thermometer", ROW), "r1c1=567", 1.5, "r1c2=678 r1c3=789", "at least 5-6-7"),
    (rule("thermometer", "r3c3 r4c4 r4c5", slow=True), "r3c3=8", 2.0, "r4c4=8 r4c5=9", "cells that see each other"),
    (rule("arrow", "r1c2 r1c3 r2c3", bulb="r1c1"), "", 2.5, "r1c1=6789 r1c2=123456", "at least 6 (1+2+3)"),
    (rule("arrow", "r1c3 r1c4", bulb="r1c1 r1c2"), "", 2.5, "r1c1=1", "is at most 17"),
    (rule("double-arrow", ROW), "r1c2=3", 2.0, "r1c1=12", "r1c1 + r1c3 = 3"),
    (rule("palindrome", BEND), "r3c3=12", 2.0, "r4c4=12", "r4c4 matches r3c3"),
    (rule("between-line", ROW), "r1c1=3 r1c3=6", 2.0, "r1c2=45", "the circles are 3 and 6"),
    (rule("between-line", ROW), "r1c1=3 r1c2=78", 2.0, "r1c3=89", "r1c3 is the high circle"),
    (rule("between-line", f"{ROW} r1c4 r1c5 r1c6"), "", 4.0, "r1c1=12346789", "r1c4 and r1c5 differ"),
    (rule("lockout-line", ROW), "r1c1=3", 2.0, "r1c3=789 r1c2=1289", "locks out {3-7}"),
    (rule("renban", ROW), "r1c1=2", 2.0, "r1c2=134", "none of its three digits is above 4"),
    (rule("renban", f"{ROW} r1c4"), "r1c1=159", 2.5, "r1c2=234678", "nothing near enough"),
    (rule("nabner", f"{ROW} r1c4 r1c5"), "", 3.0, "r1c1=13579", "Only {1,3,5,7,9}"),
    (rule("whispers", ROW), "", 2.0, "r1c1=12346789 r1c2=123789", "the neighbours of r1c2 differ"),
    (rule("whispers", ROW), "r1c1=123", 1.2, "r1c2=6789 r1c3=1234", "alternates low {1,2,3,4} and high {6,7,8,9}"),
    (rule("region-sum-line", "r1c2 r1c3 r1c4"), "r1c4=4", 2.0, "r1c2=13", "r1c2 + r1c3 = 4"),
    (rule("zipper", f"{ROW} r1c4 r1c5"), "r1c3=56", 1.5, "r1c1=12345", "is the middle of the zipper line"),
    (rule("zipper", f"{ROW} r1c4 r1c5"), "", 4.0, "r1c3=56789", "share a sum but no digit"),
    (rule("sandwich", line="r1", sum=35), "", 2.0, "r1c1=19 r1c2=2345678", "7 cells between its crusts"),
    (rule("sandwich", line="r1", sum=7), "r1c1=1 r1c4=9", 3.0, "r1c2=2345", "{2,5} or {3,4} between"),
    (rule("x-sum", line="r1", sum=6), "", 3.5, "r1c1=23", "X = 4 makes at least 10"),
    (rule("x-sum", line="r1", sum=7), "r1c1=2", 3.5, "r1c2=5", "has X = 2, which leaves r1c2 = 5"),
    (rule("skyscraper", line="r1", count=1), "", 2.0, "r1c1=9", "sees only the 9"),
    (rule("skyscraper", line="r1", count=7), "", 1.5, "r1c1=123 r1c2=1234", "room for seven rising digits"),
    (rule("skyscraper", line="r1", count=2), "r1c9=9", 3.5, "r1c1=8", "r1c1 hides all before the 9"),
]


def check(clues, marks, upto, wanted, words, **keys):
    trace = explained(*clues, marks=marks, upto=upto, **keys)
    assert left(trace, [mark.split("=")[0] for mark in wanted.split()]) == wanted
    assert words in " ".join(step.text for step in trace.steps)


@pytest.mark.parametrize("case", STEPS, ids=lambda case: case[0]["type"])
def test_a_clue_leaves_what_it_should_and_says_why(case):
    check([case[0]], *case[1:])


def line(cells):
    return rule("modular-line", cells)


SIX = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"
STREETS = {
    "a digit colours the line": ([line(SIX)], "r1c1=4", 1.8, "r1c4=17 r1c5=235689", "its colour (also in r1c4) is"),
    "two cells of one colour leave one class": (
        [line(SIX)], "r1c1=12 r1c4=68", 1.8, "r1c1=2 r1c4=8", "r1c1 {1,2} and r1c4 {6,8} share a colour",
    ),
    "one colour needs different digits": (
        [line(SIX)], "r1c1=12", 2.6, "r1c4=4578", "share a colour but not a digit",
    ),
    "three in a row hold a digit": (
        [line(ROW)], "r1c8=4 r1c9=7", 2.6, "r2c1=23456789", "are three in a row, so one is {1,4,7}",
    ),
    "a black dot between colours is not 3-6": (
        [line(ROW), rule("kropki", black=["r1c1 r1c2"])], "", 2.2, "r1c1=1248", "differ in colour",
    ),
    "a black dot within a colour is 3-6": (
        [line("r1c1 r2c1 r2c2 r1c2"), rule("kropki", black=["r1c1 r1c2"])], "", 2.2, "r1c1=36 r2c1=124578",
        "r1c1 and r1c2 share a colour",
    ),
    "a cage's remainder gives a class": (
        [line(ROW), rule("killer-cage", f"{ROW} r2c1", sum=20)], "", 3.0, "r2c1=258", "add up to a multiple of 3",
    ),
    "a house's digit lies on one colour": (
        [line("r1c1 r2c2 r2c3 r1c4")], "r1c2=23 r1c3=56 r1c5=89 r1c6=2356 r1c7=2389 r1c8=24589 r1c9=23567", 2.6,
        "r1c1=147", "Row 1 has its 1 in r1c1 or r1c4",
    ),
    "a house has no room for a colour": (
        [line("r1c1 r2c2 r2c3 r1c4")], "r1c8=147 r1c9=147", 2.9, "r1c1=235689", "leaves row 1 one digit of that class",
    ),
    "entropic bands are colours too": (
        [rule("entropic-line", SIX)], "r1c1=2 r1c2=9", 1.8, "r1c3=456 r1c4=13", "Colours differ",
    ),
}  # fmt: skip


@pytest.mark.parametrize("idea", STREETS)
def test_lines_are_explained_by_colouring(idea):
    check(*STREETS[idea])


def test_each_conclusion_stands_beside_its_reason():
    (text,) = told(explained(rule("arrow", "r1c2 r1c3", bulb="r1c1")), "arrow")
    assert "The left side is at least 3, so r1c1 ≠ 1,2. r1c1 is at most 9, so r1c2, r1c3 ≠ 9." in text


def test_pairs_of_digits_follow_the_order_in_which_the_cells_are_named():
    clue = rule("allowed-pairs", pairs=["r1c1 r5c5"], allowed=[[1, 5], [2, 7]])
    (text,) = told(explained(clue, marks="r1c1=12"), "listed-pair")
    assert "r5c5 must make a listed pair with r1c1. Only 5-1 or 7-2 will do" in text


def test_a_whisper_line_minds_cells_that_see_each_other_through_another_rule():
    clues = [rule("whispers", "r3c3 r4c4 r5c5"), rule("diagonal", direction="down-right")]
    check(clues, "", 2.0, "r4c4=123789", "the neighbours of r4c4 differ")


def test_a_dot_of_any_rule_lifts_a_negative_but_not_the_non_consecutive_rule():
    dots = [rule("difference", negative=True), rule("ratio", pairs=["r1c1 r1c2"])]
    check(dots, "r1c1=1", 1.5, "r1c2=2", "double or half")
    assert explained(rule("non-consecutive"), dots[1], marks="r1c1=1").status == "contradiction"


def test_rules_follow_the_size_and_the_torus():
    check([rule("whispers", ROW)], "r1c1=2", 1.6, "r1c2=56", "at least 3 away", size=6)
    check([rule("non-consecutive")], "r1c1=4", 1.2, "r1c9=126789", "its neighbours", topology="torus")


def test_a_digit_on_a_between_line_needs_circles_that_suit_the_other_cells():
    clue, marks = rule("between-line", "r1c1 r2c2 r3c3 r4c4"), "r1c1=3 r2c2=256 r3c3=56 r4c4=19"
    check([clue], marks, 2.0, "r2c2=56 r4c4=9", "r4c4 is the high circle")


def test_a_step_is_still_told_when_its_placement_empties_another_cell_of_the_clue():
    trace = explained(rule("between-line", f"{ROW} r1c4 r1c5"), marks="r1c1=3 r1c2=47 r1c3=48 r1c4=29 r1c5=15")
    assert trace.status == "contradiction"
    trace = explained(rule("between-line", f"{ROW} r1c4"), marks="r1c1=3 r1c2=47 r1c3=48 r1c4=15")
    assert trace.status == "contradiction"
    assert told(trace, "between-line")


def test_a_line_of_two_cells_is_not_named_through_its_own_end():
    lines = [rule("whispers", "r1c1 r1c2"), rule("whispers", "r1c1 r2c1 r2c2 r1c2")]
    names = [line.name for line in explained(*lines, upto=1.0).puzzle.rules]
    assert names == [f"the German whisper from r1c1 {end}" for end in ("straight to r1c2", "to r1c2 through r2c2")]


def test_a_cell_is_not_said_to_keep_a_digit_that_its_clue_has_just_lost():
    trace = explained(rule("entropic-line", ROW), rule("killer-cage", ROW, sum=12), upto=2.8)
    board, move = trace._end.board, next(m for m in trace._moves if m.technique.name == "colours-meet-clue")
    text = move.deduction.say(Words(board, board.model.everything, 0, board.model.only(0, [2, 3, 5, 6, 8])))
    assert text.endswith("only {1,4,7}: r1c1 ≠ 2,3,5,6,8.")
