"""Sentences of our own about totals, read against a few drawings."""

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.formats.prose import read

GRID = Grid(9, box_layout(9))
BLACK, RED, BLUE, GREY = "#000000", "#FF0000", "#2060FF", "#CCCCCC"


def cages(*texts, colours=(BLACK,) * 4):
    shapes = [(0, 1), (2, 3, 4), (11, 12), (40, 41, 42)]
    return [
        Figure("cage", cells, text=text, colour=ink) for cells, text, ink in zip(shapes, texts, colours, strict=False)
    ]


def line(*path):
    return Figure("line", path, (path,), colour=BLUE)


def dot(*cells, colour="#FFFFFF"):
    return Figure("dot", cells, shape="circle", colour=colour, outline=BLACK)


BLANK = cages("", "", "")
SCENES = {
    "blank": BLANK,
    "numbered": cages("10", "15"),
    "mixed": cages("10", "", ""),
    "coloured": cages("", "", "", "", colours=(RED, RED, BLUE, BLUE)),
    "vague": cages("<10", "1?", "odd"),
    "wild": cages("1X", "X"),
    "lettered": cages("A", "B", "A"),
    "spelt": cages("AB", "C"),
    "shifted": cages("N", "N+2"),
    "signs": [*BLANK, Figure("chevron", (1, 2)), Figure("dot", (2, 11), text="=")],
    "dot": [*BLANK, dot(1, 2)],
    "lines": [line(54, 55, 56, 57), line(63, 64, 65)],
    "dotted": [line(54, 55, 56, 57, 58), dot(55, 56)],
    "stairs": [line(54, 55, 64, 65, 66)],
    "diagonals": [Figure("pointer", cells) for cells in ((2, 10, 18), (3, 11, 19, 27))],
    "outside": [Figure("outside", GRID.row(row), text=text) for row, text in enumerate(("<10", "A"))],
    "letters": [Figure("spot", (cell,), text=letter) for cell, letter in zip((0, 13, 26), "ABA", strict=True)],
    "square": [Figure("shade", (10, 11, 12, 19, 20, 21, 28, 29, 30), colour=GREY)],
    "none": [],
}
KILLER = "killer-cage"


def brief(table):
    """A table's type and settings, with a count for its groups."""
    keys = {key: value for key, value in table.items() if key not in ("type", "cells", "draw", "line")}
    return (table["type"], *(len(value) if key == "groups" else value for key, value in keys.items()))


READ = [
    ("blank", "Every cage adds up to the same hidden number, which you must work out.", [("equal-sums", 3)]),
    ("blank", "All killer cages have equal totals.", [(KILLER,), ("equal-sums", 3)]),
    ("blank", "Digits in a cage do not repeat, and sum to N, to be deduced.", [(KILLER,), ("equal-sums", 3)]),
    ("mixed", "Cages show their sums, and the others share one total.", [(KILLER, 10), (KILLER,), ("equal-sums", 2)]),
    (
        "coloured",
        "Cages of the same colour have the same sum. Different coloured cages have different sums.",
        [("equal-sums", 2), ("related-totals", 2, "different")],
    ),
    ("lines", "The total of each blue line is the same.", [("equal-sums", 2, "blue")]),
    ("dotted", "Dots cut a line into sections that have equal sums.", [("equal-sums", 2)]),
    ("dotted", "Dots split lines into segments. Each segment has the same sum.", [("equal-sums", 2)]),
    ("stairs", "A line has the same sum in every row that it visits.", [("equal-sums", 2)]),
    ("diagonals", "The marked diagonals all have the same product.", [("equal-products", 2)]),
    ("blank", "Each cage sums to 7, 14 or 21.", [("inexact-total", "7/14/21")]),
    ("blank", "No cage has a prime total.", [("inexact-total", "not prime")]),
    ("blank", "Cage totals are odd and less than 20.", [("inexact-total", "odd"), ("inexact-total", "<20")]),
    ("lines", "The digits on a line add up to a number that ends in 3.", [("inexact-total", "*3")]),
    (
        "blank",
        "Each cage sums to a different square number (4, 9, 16, etc).",
        [("inexact-total", "square"), ("related-totals", 3, "different")],
    ),
    (
        "numbered",
        "Cages sum to their clue. Every cage clue is off by one.",
        [(KILLER,), ("inexact-total", "9/11"), ("inexact-total", "14/16")],
    ),
    (
        "numbered",
        "Digits may repeat in a cage, and sum to a multiple of its clue.",
        [("inexact-total", "multiple of 10"), ("inexact-total", "multiple of 15")],
    ),
    (
        "vague",
        "Killer rules apply. A ? stands for any digit.",
        [(KILLER,), ("inexact-total", "<10"), ("inexact-total", "1?"), ("inexact-total", "odd")],
    ),
    (
        "wild",
        "Cages show their sums, where X can be any digit.",
        [(KILLER,), ("inexact-total", "1?"), ("inexact-total", "?")],
    ),
    ("outside", "Sandwich rules apply.", [("sandwich", "L1"), ("inexact-total", "L1", "<10"), ("sandwich", "A")]),
    ("lettered", "Cages with the same letter have the same total.", [(KILLER, "A"), (KILLER, "B")]),
    ("shifted", "Killer rules apply.", [(KILLER, "N"), (KILLER, "N_plus_2"), ("related-totals", 2, "step", 2)]),
    ("blank", "No two cages share a total.", [("related-totals", 3, "different")]),
    ("blank", "The cage totals are a set of consecutive numbers.", [("related-totals", 3, "run")]),
    ("blank", "The sums of cages that share an edge differ by at least 4.", [("related-totals", 2, "gap", 4)]),
    (
        "signs",
        "The signs <, > and = between cages compare their totals.",
        [("related-totals", 2, "less"), ("related-totals", 2, "equal")],
    ),
    (
        "dot",
        "Killer rules apply. Cages joined by a white dot have consecutive totals.",
        [(KILLER,), ("related-totals", 2, "difference")],
    ),
    ("letters", "Each letter stands for a different digit.", [("cipher", "ABA", True, 0, 9)]),
    ("letters", "Cells with the same letter hold the same digit.", [("cipher", "ABA", False, 0, 9)]),
    (
        "spelt",
        "Killer rules apply. Each letter is a unique digit from 1 to 9.",
        [(KILLER, "AB"), (KILLER, "C"), ("cipher", True, 1, 9)],
    ),
    (
        "lettered",
        "Killer rules apply. Different letters stand for different numbers.",
        [(KILLER, "A"), (KILLER, "B"), ("cipher", True, 0, 200)],
    ),
    ("none", "The middle box is a magic square: its rows, columns and diagonals sum to 15.", [("magic-square",)]),
    ("blank", "There is a hidden number K. Every cage adds up to K.", [("equal-sums", 3)]),
    ("blank", "Cage totals are not shown, but are all equal. Find out what they are.", [("equal-sums", 3)]),
    ("blank", "One sum is common to all cages, whatever their size.", [("equal-sums", 3)]),
    ("coloured", "Cages that share a colour share a total.", [("equal-sums", 2)]),
    ("blank", "Cage sums are hidden, but each one is odd. The sums need not be the same.", [("inexact-total", "odd")]),
    (
        "mixed",
        "Cages show their sums. Cages that do not show a total add up to an odd number.",
        [(KILLER, 10), (KILLER,), ("inexact-total", "odd")],
    ),
    (
        "dotted",
        "Dots cut a line into pieces. The sums of these pieces are different.",
        [("related-totals", 2, "different")],
    ),
    (
        "numbered",
        "Cages are look-and-say cages, so 32 means three 2s.",
        [("look-and-say", "10"), ("look-and-say", "15")],
    ),
    ("square", "The grey area has the same sum in each column, row and diagonal.", [("magic-square", False)]),
    ("square", "The grey area is a magic square.", [("magic-square",)]),
    ("square", "The rows and columns of the grey area have the same sum.", [("magic-square", False, False)]),
]


@pytest.mark.parametrize(("scene", "text", "expected"), READ)
def test_a_sentence_gives_its_rules(scene, text, expected):
    reading = read(text, SCENES[scene], GRID)
    assert not reading.unread and not reading.left
    assert {brief(found.table) for found in reading.rules} == set(expected)


def test_a_sign_points_at_the_smaller_total():
    rules = read("An inequality sign between two cages points to the smaller sum.", SCENES["signs"][:4], GRID).rules
    assert [found.table["groups"] for found in rules] == [["r1c3 r1c4 r1c5", "r1c1 r1c2"]]


def test_a_look_and_say_cage_is_no_killer_cage():
    rules = read("The tens digit of a cage's clue tells how often its ones digit occurs.", cages("15"), GRID).rules
    assert [brief(found.table) for found in rules] == [("look-and-say", "15")]


def test_what_is_said_of_killer_cages_is_not_said_of_the_other_option():
    text = "Cages are killer cages or look-and-say cages. In a killer cage, digits cannot repeat."
    (found,) = read(text, cages("15"), GRID).rules
    assert [brief(option) for option in found.table["options"]] == [(KILLER, 15), ("look-and-say", "15")]


@pytest.mark.parametrize(
    "options",
    [
        "do not repeat and sum to the clue, or multiply to the clue",
        "multiply to the clue, or sum to the clue and do not repeat",
    ],
)
def test_no_repeats_in_one_option_is_not_applied_outright(options):
    assert not read(f"Digits in a cage either {options}.", cages("12"), GRID).rules


@pytest.mark.parametrize("text", ["Cages with no total are prime.", "Cages with no total sum to a prime."])
def test_the_no_that_picks_out_cages_denies_nothing(text):
    assert {found.table.get("is") for found in read(text, SCENES["mixed"], GRID).rules} <= {"prime"}


@pytest.mark.parametrize(("bound", "is_read"), [("exactly", True), ("at least", False)])
def test_an_example_may_not_loosen_its_rule(bound, is_read):
    text = f"Each cage clue is a look-and-say number. For example, 12 means there is {bound} one 2 in the cage."
    assert (not read(text, cages("12"), GRID).unread) == is_read


def test_a_cipher_does_not_take_clues_that_are_x_sums():
    rules = read("Clues outside the grid are X-sums.", SCENES["outside"][1:], GRID).rules
    assert [found.table["type"] for found in rules] == ["x-sum"]


def test_a_remark_on_totals_does_not_swallow_the_rule_before_it():
    text = "An outside clue sums its diagonal, which may have repeats."
    rules = read(text, [Figure("pointer", (2, 10, 18), text="12")], GRID).rules
    assert [brief(found.table) for found in rules] == [("little-killer", 12)]


NEAR_MISSES = {
    "blank": """Cages may have the same sum. | Not all cages have the same sum. | Two cages have the same sum.
        | Digits may not repeat in cages with the same total. | Each cage has the same sum as one other cage.
        | Cages in the same row have the same sum. | Cages of the same colour have the same sum.
        | The sum of the even digits in each cage is the same. | Each cage sums to an unknown total.
        | Cages sum to between 10 and 15. | Each cage sums to X, where X is different for each cage.
        | Diagonally adjacent cages have different totals. | Cage sums are less than the digit in the top left corner.
        | Cage sums are prime except in box 5. | All cage values are unique. | Each cage sums to N.
        | Each cage sums to N, to be determined for each cage. | Cage totals are not given, but one is prime.
        | The sum of all cages is prime. | The sum of all cages is 40. | The sum of the cages is prime.
        | The total of both cages is 20.
        | The sum of all the digits in all the cages is 40.
        | No other cage has the same sum. | No cage totals are shown, they are all the same.""",
    "lines": """Adjacent digits on a line sum to more than 10. | The sum of the ends on each line is 5.
        | Digits next to a line sum to a prime. | Both halves of a line have the same sum.
        | Digits may repeat on a line, and even within a sum. | The sum of all blue lines is even.
        | Line segments have the same sum.
        | Blue lines are zipper lines, and each line has an odd sum.""",
    "wild": "Cages show their sums. | Cages show their sums, and X must be determined.",
    "numbered": """One cage total is off by one. | The clue is a multiple of the cage's total.
        | Digits in a cage sum to the encoded clue. | The clue in a cage is its sum, read aloud.
        | Cages are look-and-say cages, so 32 means two 3s. | The clue is the average cage total.""",
    "square": "The rows or columns of the grey area have the same sum.",
    "signs": "An inequality sign between two cages points to the larger sum.",
    "letters": "Each letter may stand for a different digit. | Each letter stands for an odd digit.",
    "none": "The central box is a magic square, except for its diagonals.",
    "mixed": "All cages have the same sum, except those with no clue.",
}


@pytest.mark.parametrize(
    ("scene", "text"), [(scene, text.strip()) for scene, texts in NEAR_MISSES.items() for text in texts.split("|")]
)
def test_a_near_miss_gives_no_rule_about_totals(scene, text):
    types = {found.table["type"] for found in read(text, SCENES[scene], GRID).rules}
    assert types.isdisjoint({entry[0] for *_, expected in READ for entry in expected} | {"look-and-say"})
