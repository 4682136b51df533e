"""The clues outside the grid that place a digit or keep a score: what they deduce, and how setters state them."""

import pytest
from clues import explained, left, puzzle, rule
from sudokupad import label, line, load, pad, tables

import deduce
from deduce.plugin import Filled

DIAGONAL = "r1c1 r2c2 r3c3 r4c4"
# The clue, the marks, what is left, and words that one of the steps has.
STEPS = [
    (rule("outside-digits", line="r1", digits=[3, 4]), "", "r1c4=1256789", "must be in r1c1, r1c2 or r1c3"),
    (rule("outside-digits", line="c1", side="bottom", digits=[3], positions=[2, 4]), "r8c1=1", "r6c1=3", "below"),
    (rule("first-seen", line="r1", digit=5), "", "r1c1=24568 r1c6=12346789", "than {2,4,6,8} can fill"),
    (rule("first-seen", line="r1", digit=6, among=[3, 6, 9]), "r1c2=39", "r1c1=6", "is the first of {3,6,9}"),
    (rule("next-to", line="r1", digits=[4], negative=True), "r1c1=12", "r1c8=4 r1c9=9", "the only digit next to"),
    (rule("next-to", line="r1", digits=[4]), "r1c5=9 r1c4=12", "r1c6=4", "r1c5 = 9, so"),
    (rule("next-to", line="r1", digits=[1, 2], marker=5), "", "r1c1=12346789", "would have one neighbour"),
    (rule("numbered-room", line="r1", digit=4), "", "r1c1=2356789 r1c4=12356789", "would need a second 4"),
    (rule("numbered-room", line="r1", digit=4), "r1c1=37 r1c3=12", "r1c1=7 r1c7=4", "would need 4 in r1c3"),
    (rule("hit-points", line="r1", sum=2), "", "r1c2=2 r1c3=1456789", "That is {2}"),
    (rule("hit-points", line="r1", sum=0), "", "r1c1=23456789", "can take no hit"),
    (rule("skyline", DIAGONAL, value=4), "", "r1c1=123456 r4c4=456789", "anything else would leave it too low"),
    (rule("skyline", DIAGONAL, value=12, gives="sum"), "r1c1=5", "r2c2=12347", "make it too high"),
    (rule("skyline", DIAGONAL, value=8, gives="first-hidden"), "r1c1=9", "r2c2=8", "first digit that is hidden"),
    (rule("skyline", DIAGONAL, clue="r9c9"), "", "r9c9=1234", "would be too much"),
]


@pytest.mark.parametrize(("clue", "marks", "expected", "words"), STEPS)
def test_a_clue_deduces_and_says_why(clue, marks, expected, words):
    trace = explained(clue, marks=marks)
    assert left(trace, [mark.split("=")[0] for mark in expected.split()]) == expected
    assert any(words in step.text for step in trace.steps)


@pytest.mark.parametrize(
    ("clue", "words"),
    [
        (rule("outside-digits", line="r1", digits=[3, 3]), "all different"),
        (rule("first-seen", line="r1", digit=5, among=[1, 2]), "Add 5"),
        (rule("next-to", line="r1", digits=[9]), "one or two other digits"),
        (rule("skyline", DIAGONAL, clue="r1c1"), "not among"),
    ],
)
def test_a_clue_that_makes_no_sense_is_refused(clue, words):
    with pytest.raises(deduce.PuzzleError, match=words):
        puzzle(clue)


def read(text, clue):
    """With one clue, left of row 3."""
    return load(pad(f"Normal sudoku rules apply. {text}", overlays=[label([2.5, -0.5], clue)]))


# The clue, the rules text, and some keys of the table that it gives.
WORDINGS = [
    ("12", "Outer digits must be placed in the four cells nearest to them.", {"positions": [1, 2, 3, 4]}),
    (
        "1 2",
        "Each digit outside the grid lies in the first box of its row.",
        {"digits": [1, 2], "positions": [1, 2, 3]},
    ),
    ("1", "Outside clues are found in the second or third cell from that side.", {"positions": [2, 3]}),
    ("2", "An outer clue is the first odd or even digit encountered from its side.", {"type": "first-seen"}),
    ("3", "Outside clues show which of 3 and 6 comes first from that side.", {"among": [3, 6]}),
    ("1", "Outside clues give all digits next to the 6.", {"type": "next-to", "negative": True}),
    ("1", "An outer digit must be placed beside the 5 in its row.", {"marker": 5, "negative": False}),
    ("2", "If the first digit of a row is N, the outside clue goes in the Nth cell.", {"type": "numbered-room"}),
    ("2", "Outside clues are numbered rooms.", {"type": "numbered-room", "digit": 2}),
    ("6", "Outside clues sum the digits that match their position in the row.", {"type": "hit-points"}),
    ("9", "An outer clue is the sum of the heights of the visible buildings.", {"gives": "sum"}),
    ("2", "An outer clue is the first skyscraper that cannot be seen.", {"gives": "first-hidden"}),
    ("9", "Outside clues give the sum of the first three digits.", {"holds": "sum(d) == 9"}),
    ("2", "An outer clue gives the position of the highest of the first three digits.", {"holds": "d[1] == max(d)"}),
]


@pytest.mark.parametrize(("clue", "text", "keys"), WORDINGS)
def test_a_wording_gives_its_rule(clue, text, keys):
    found = read(text, clue)
    (table,) = tables(found)
    assert not found.unread and table.items() >= keys.items()


@pytest.mark.parametrize(
    ("clue", "text", "accepted", "rejected"),
    [
        ("5", "Outside clues give the sum of the digits before the 6.", "236145", "263145"),
        ("7", "Outside clues give the sum of the digits between the 2 and the 5.", "351624", "126345"),
        ("21", "Outer digits appear in that order in the row.", "236145", "136245"),
        ("21", "Outer digits appear in symmetric positions.", "316425", "316245"),
        ("23", "Outside clues mean that X is in the Yth cell or Y is in the Xth cell.", "136425", "163425"),
        ("4", "An outer clue is the range of the first three digits.", "236145", "136245"),
    ],
)
def test_a_rarer_clue_is_a_formula_that_means_it(clue, text, accepted, rejected):
    (formula,) = read(text, clue).rules
    assert [formula.holds(Filled(map(int, row * 6))) for row in (accepted, rejected)] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Outer digits must not appear in the first three cells.",
        "Exactly one of the digits outside the grid appears in the first three cells.",
        "An outer clue is the number of odd digits in the first three cells.",
        "An outer clue is the position of the first odd digit.",
        "An outer clue is the sum of the digits next to the 6.",
        "An outer clue is the Nth digit, where N is the last digit.",
    ],
)
def test_a_near_miss_is_unread(text):
    found = read(text, "2")
    assert text in found.unread and not found.rules


def test_skyscrapers_along_a_diagonal_are_a_skyline():
    drawn = {"overlays": [label([-0.5, 1.5], "3")], "arrows": [line([-0.3, 1.7], [-0.05, 1.95], thickness=2)]}
    found = load(pad("Outside clues show how many buildings are visible along the diagonal.", **drawn))
    assert tables(found) == [{"type": "skyline", "cells": "r1c3 r2c4 r3c5 r4c6", "gives": "count", "value": 3}]


ROOM = rule("numbered-room", line="r1", digit="A")


@pytest.mark.parametrize(
    ("inner", "marks", "expected"),
    [
        (rule("whispers", "r5c5 A"), "r1c1=3 r1c3=4", "r5c5=9"),
        (rule("thermometer", "A r5c5 r5c6"), "r1c1=3 r1c3=7", "r5c5=8 r5c6=9"),
        (rule("killer-cage", "r5c5 A", sum=10), "r1c1=1", "r5c5=9"),
        (rule("kropki", black=["A r5c5"]), "r1c1=4 r5c5=6", "r1c4=3"),
    ],
)
def test_a_clue_to_be_found_takes_part_in_another_rule(inner, marks, expected):
    trace = explained(ROOM, rule("margin", rule=inner), marks=marks, upto=3.0)
    assert left(trace, [mark.split("=")[0] for mark in expected.split()]) == expected


@pytest.mark.parametrize(
    ("inner", "words"),
    [
        (rule("whispers", "r5c5 B"), "no clue has the unknown 'B'"),
        (rule("region-sum-line", "r5c5 A"), "is not allowed"),
        (rule("whispers", "r5c5 r5c6"), "needs an unknown"),
        ("renban", "is not a rule"),
    ],
)
def test_a_margin_needs_a_rule_of_any_numbers_and_a_clue_for_each_name(inner, words):
    with pytest.raises(deduce.PuzzleError, match=words):
        puzzle(ROOM, rule("margin", rule=inner))


WHISPER, X_SUMS = "Green lines are German whispers.", "X-sum rules apply."
REACHING = {"lines": [line(12, 11, [0.5, -0.5], [1.5, -0.5], colour="#67F067")]}


def test_a_line_that_leaves_the_grid_reaches_clues_that_are_to_be_found():
    found = load(pad(f"{WHISPER} {X_SUMS}", **REACHING))
    assert not found.unread and tables(found) == [
        {"type": "margin", "rule": {"type": "whispers", "cells": "r1c2 r1c1 L1 L2", "difference": 3}},
        {"type": "x-sum", "line": "r1", "side": "left", "sum": "L1"},
        {"type": "x-sum", "line": "r2", "side": "left", "sum": "L2"},
    ]


@pytest.mark.parametrize("text", [WHISPER, f"Green lines are region sum lines. {X_SUMS}"])
def test_it_is_unread_if_the_clues_have_no_meaning_or_its_rule_needs_the_grid(text):
    found = load(pad(text, **REACHING))
    assert found.unread[0].startswith("Green") and "margin" not in [table["type"] for table in tables(found)]


def test_a_little_killer_is_no_small_killer():
    drawn = {"overlays": [label([-0.5, 1.5], "9")], "arrows": [line([-0.3, 1.7], [-0.05, 1.95], thickness=2)]}
    assert [rule.type for rule in load(pad("Little killer rules apply.", **drawn)).rules] == ["little-killer"]
