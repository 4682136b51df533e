"""Other ways to state the rules of cages, dots, cells, outside clues and the whole grid, and their near misses."""

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.formats.prose import read
from deduce.formats.sheets.leftovers import without_decoration

GRID = Grid(9, box_layout(9))
CAGE = Figure("cage", (0, 1), text="7")
WHITE = Figure("dot", (9, 10), shape="circle", colour="#FFFFFF", outline="#000000")
BLACK = WHITE._replace(colour="#000000")
X = Figure("dot", (9, 10), text="X")
SIGN = Figure("chevron", (9, 10))
QUAD = Figure("corner", (0, 1, 9, 10), text="12", shape="circle")
OUTSIDE = Figure("outside", GRID.row(2), text="8")
SHADE = Figure("shade", (40,), colour="#CCCCCC")

SAYINGS = [
    (CAGE, "killer-cage", "A cage holds different digits adding up to its clue."),
    (CAGE, "killer-cage", "A cage shows the total of the numbers it contains. A digit is used only once per cage."),
    (CAGE, "killer-cage", "Cages have no repeats, and if a clue is given they add up to it."),
    (WHITE, "kropki", "Around a white dot, one digit is one more than the other."),
    (BLACK, "kropki", "On a black dot, the greater number is twice the lesser."),
    (BLACK, "kropki", "Cells sharing a black dot differ by a factor of two."),
    (X, "xv", "The total of two cells linked by an X is ten."),
    (SIGN, "greater-than", "Chevrons point from the higher number to the lower."),
    (QUAD, "quadruple", "A circle lists some of the numbers in the four cells around it, in any order."),
    (OUTSIDE, "sandwich", "An outside clue totals the digits between, but excluding, the 1 and 9 of its row."),
    (
        OUTSIDE,
        "x-sum",
        "An outside clue sums the first N cells, including N, where N is the digit adjacent to the clue.",
    ),
    (SHADE, "maximum", "A grey cell is bigger than the cells that share a side with it."),
    (None, "anti-king", "Cells that meet at a corner are different."),
    (None, "disjoint-groups", "A number never has the same position in more than one box."),
]
NEAR_MISSES = [
    (CAGE, "A cage shows its sum. A digit is used only once in the cages."),
    (WHITE, "Around a white dot, one digit is two more than the other."),
    (SIGN, "Chevrons point from the lower number to the higher."),
    (OUTSIDE, "An outside clue totals the digits between, and including, the 1 and 9 of its row."),
    (OUTSIDE, "An outside clue sums the first N cells, excluding N, where N is the first digit."),
]


@pytest.mark.parametrize("figure, kind, text", SAYINGS)
def test_a_paraphrase_is_read_whole(figure, kind, text):
    reading = read(text, [figure] if figure else [], GRID)
    assert (reading.unread, reading.left, [found.table["type"] for found in reading.rules]) == ([], [], [kind])


@pytest.mark.parametrize("figure, text", NEAR_MISSES)
def test_a_near_miss_is_unread(figure, text):
    assert read(text, [figure] if figure else [], GRID).unread


def test_the_end_of_a_line_that_is_read_needs_no_other_meaning():
    end, other = (Figure("spot", (cell,), shape="circle", colour="#FFFFFF") for cell in (0, 40))
    between = Figure("tether", (0, 1, 2), ((0, 1, 2),), parts=(end,))
    assert without_decoration(GRID, [end, other], [between]) == [other]


def test_fog_lifts_from_a_3x3_area_on_a_grid_of_any_size():
    assert read("A correct digit clears the fog in the 3x3 area around it.", [], Grid(6, box_layout(6))).unread == []
