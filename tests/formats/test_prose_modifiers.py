"""How doublers and their like are stated, and which clues the text gives their values."""

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.formats.prose import read

GRID = Grid(9, box_layout(9))
CAGE = Figure("cage", (0, 1), text="7")
WHITE = Figure("dot", (9, 10), shape="circle", colour="#FFFFFF", outline="#000000")
OUTSIDE = Figure("outside", GRID.row(2), text="8")
CAGES = "Values in a cage add up to its clue. "
PLACED = "Every row, column and box holds exactly one doubler. "
DOUBLER = {"name": "doubler"}
EACH = {"each_digit": True}


def reading(text, *figures):
    """The modifiers' tables, the types that are kept to digits, and whether all was read."""
    found = read(text, figures or [CAGE], GRID)
    tables = [rule.table for rule in found.rules]
    modifiers = [{k: v for k, v in table.items() if k != "type"} for table in tables if table["type"] == "modifier"]
    return modifiers, [table["type"] for table in tables if table.get("reads") == "digits"], not found.unread


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        (PLACED + "A doubler is worth twice its digit.", [DOUBLER]),
        (PLACED + "The doublers hold 1 to 9 once each. They count double.", [DOUBLER | EACH]),
        ("Hide nine doublers, one per row, column and box. No digit is doubled twice.", [DOUBLER | EACH]),
        ("Nine cells are negators. No two negators share a row, column or box.", [{"name": "negator"}]),
        ("Doublers: one in each box, row and column, all with different digits.", [DOUBLER | EACH]),
        (PLACED + "Every digit in a doubler is doubled.", [DOUBLER]),
        (PLACED + "The value of a cell is its digit, or twice its digit if it is a doubler.", [DOUBLER]),
        (PLACED + "The digits in the nine doublers are all different.", [DOUBLER | EACH]),
        (
            PLACED + "No digit is in more than one doubler. It is up to the solver to find the doublers.",
            [DOUBLER | EACH],
        ),
        (PLACED + "Digits do not repeat in a cage, though values may.", [DOUBLER]),
        (
            "Each row, column and box has one cold cell. A cold cell is worth its digit times -1.",
            [{"name": "cold cell", "times": -1}],
        ),
        (
            "Each row, column and box has one hot cell. The value of a hot cell is 4, no matter what its digit is.",
            [{"name": "hot cell", "times": 0, "plus": 4}],
        ),
        (PLACED + "Digits in doublers count twice towards cage totals.", [DOUBLER]),
        (
            "Each row, column and region has one spice cell, whose value is 3 less than its digit.",
            [{"name": "spice cell", "plus": -3}],
        ),
        (
            "Put one doubler and one halver in every row, column and box. No cell is both a doubler and a halver.",
            [DOUBLER, {"name": "halver"}],
        ),
    ],
)
def test_a_modifier_is_read(text, tables):
    assert reading(CAGES + text) == (tables, [], True)


@pytest.mark.parametrize(
    "text",
    [
        "A doubler is worth twice its digit.",
        "No two doublers share a row, column or box.",
        "Every row, column and box holds at most one doubler.",
        "Every row, column and box holds two doublers.",
        "Every row and column holds one doubler.",
        "Every row, column and box holds one ghost cell.",
        "Every row, column and box holds one doubler and one halver.",
        "Every row, column and box holds one ghost cell. A lamp cell counts double.",
        "Every row, column and box holds one ghost cell. A ghost cell counts as -5.",
        *(
            PLACED + more
            for more in (
                "A doubler is worth three times its digit.",
                "A doubler may count double.",
                "All doublers are in cages.",
                "Each doubler is in a cage and counts double.",
                "Each digit placed in a doubler is doubled.",
                "Doublers do not touch.",
                "Doublers may repeat.",
                "Doublers hold odd digits.",
                "A doubler doubles the total of its cage.",
                "The cell below a doubler counts double.",
                "Values may not repeat in a cage.",
            )
        ),
    ],
)
def test_a_near_miss_is_not_read_whole(text):
    assert not reading(CAGES + text)[2]


DOTS = "A white dot joins consecutive digits. "


@pytest.mark.parametrize(
    ("text", "on_digits"),
    [
        ("Digits in a cage add up to its clue. " + DOTS + "Doublers count double.", []),
        (CAGES + DOTS + "Doublers count double for all clues.", []),
        (CAGES + DOTS + "All clues refer to values.", []),
        (CAGES + DOTS + "Doublers count double in cage sums.", ["kropki"]),
        (CAGES + DOTS + "Doublers count double.", None),
        (CAGES + "A white dot joins consecutive values. Digits a knight's move apart differ.", ["anti-knight"]),
        (CAGES + "A white dot joins consecutive values. Values a knight's move apart differ.", None),
    ],
)
def test_the_text_says_which_clues_count_values(text, on_digits):
    expected = ([], [], False) if on_digits is None else ([DOUBLER], on_digits, True)
    assert reading(PLACED + text, CAGE, WHITE) == expected


def test_a_clue_that_the_named_ones_may_take_in_is_not_kept_to_digits():
    squares = "The digits in a cage add up to a square number. "
    assert reading(squares, CAGE._replace(text="")) == ([], [], True)
    assert reading(squares + PLACED + "Doublers count double in cage sums.", CAGE._replace(text="")) == ([], [], False)


def test_a_clue_that_cannot_take_values_leaves_the_modifier_unread():
    sandwich = "An outside clue is the sum of the digits between the 1 and the 9 in its row. "
    assert reading(CAGES + sandwich, CAGE, OUTSIDE) == ([], [], True)
    assert reading(CAGES + sandwich + PLACED, CAGE, OUTSIDE) == ([], [], False)
