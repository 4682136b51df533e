"""How setters state the rules that count, index, spell or fall into runs, and near misses of them."""

import pytest

from deduce.core.figures import Figure
from deduce.core.grid import Grid, box_layout
from deduce.formats.prose import read

GRID = Grid(9, box_layout(9))


def spot(cell, shape="circle", colour="#FFFFFF"):
    return Figure("spot", (cell,), shape=shape, colour=colour, outline="#000000", size=0.8)


LINE = Figure("line", (0, 1, 2, 3), ((0, 1, 2, 3),), colour="#CCCCCC", size=0.2)
LINES = [LINE, LINE._replace(cells=(9, 10), paths=((9, 10),))]
CIRCLES = [spot(0), spot(40)]
ARROW = Figure("arrow", (30,), ((31, 32),), colour="#AAAAAA", shape="circle", parts=(spot(30),))
INDEXED = [LINE, spot(3, "diamond", LINE.colour)]
PEAS = [LINE._replace(kind="tether", shape="circle", parts=(LINE, spot(0), spot(3)))]
MARKS = [*CIRCLES, spot(8, "square")]
ROOM = [Figure("outside", tuple(range(9)), text="5")]
POINTER = [Figure("spot", (5,), ((6, 7, 8),), shape="arrow")]
SUMS = "Digits on an arrow add up to its circle. "

TWO = {"type": "counting-circles", "cells": "r1c1 r5c5"}
TEN = {"type": "ten-line", "cells": "r1c1 r1c2 r1c3 r1c4", "sum": 10}
INDEX = {"type": "index-line", "cells": "r1c4 r1c3 r1c2 r1c1"}
PEA = {"type": "split-pea-line"}
CORNER = {"type": "counter", "cell": "r1c1"}

SAYINGS = [
    (CIRCLES, TWO, "Circles count themselves: a circled digit says how many times it is circled, itself included."),
    (
        MARKS,
        CORNER | {"cells": "r1c1 r1c9 r5c5", "counts": "equal"},
        "A circled digit says how many circles and squares hold that digit.",
    ),
    (CIRCLES, CORNER | {"counts": "odd"}, "The number of odd digits around a circle is given by its digit."),
    (LINES, TEN, "Lines are cut into sums of 10. Segments may vary in length. The solver must find the cuts."),
    (INDEXED, INDEX, "If the Nth cell of a line holds K, then the Kth cell holds N. The diamond is the first cell."),
    (PEAS, PEA, "The circles, concatenated in some order, give the sum of the other digits on the line."),
    (PEAS, PEA, "A line sums to the concatenation of its circles. Either circle may be the tens digit."),
    (ROOM, {"type": "numbered-room"}, "A clue outside the grid is the digit in the Nth cell. N is the first digit."),
    (ROOM, {"holds": "d[-1] == 9"}, "An outside clue gives the position of the 9, counted from that side."),
    (CIRCLES, TWO, "A number in a circle tells you the number of circles holding that number."),
    (CIRCLES, TWO, "If a digit N is in a circle, then it is in exactly N circles."),
    (CIRCLES, TWO, "Each circled digit occurs in exactly that many circles."),
    (CIRCLES, TWO, "Circled digits say how often that digit is circled. So if a 3 is circled, three 3s are."),
    ([*CIRCLES, ARROW], {"cells": "r1c1 r4c4 r5c5"}, SUMS + "A circled digit counts the circles that have it."),
    (LINES, {"cells": "r2c1 r2c2"}, "A digit on a line says how many times it occurs on that line."),
    (LINES, {"cells": "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2"}, "A digit on a line says how often it is on all lines."),
    (LINES, TEN, "Every line can be cut into pieces, each with a sum of ten. Pieces do not overlap."),
    (LINES, TEN, "A line is composed of one or more sections. The digits in each section total 10."),
    (LINES, TEN | {"sum": 12}, "Grey lines are made up of runs of cells totalling 12."),
    (LINES, TEN | {"sum": 20}, "The grey lines are twenty lines."),
    (INDEXED, INDEX, "Counting from the diamond, the Nth digit of a line says where N is on that line."),
    (INDEXED, INDEX, "If X is in position Y of a line, Y is in position X. Positions are counted from the diamond."),
    (PEAS, PEA, "Digits on a line between two circles total a two-digit number spelt by the circles, in either order."),
    ([LINE, spot(0)], CORNER | {"counts": "odd", "draw": "line"}, "A circled digit counts the odd digits on its line."),
    (
        [LINE, spot(0)],
        CORNER | {"cells": "r1c2 r1c3 r1c4"},
        "A digit in a circle counts the even digits on its line, not including itself.",
    ),
    ([ARROW], {"cells": "r4c5 r4c6", "counts": "different"}, "A circle counts the different digits along its arrow."),
    (
        CIRCLES,
        CORNER | {"counts": "less", "cells": "r1c2 r2c1 r2c2"},
        "A digit in a circle shows how many of the surrounding digits are lower than it.",
    ),
    (
        CIRCLES,
        CORNER | {"cells": "r1c1 r1c2 r2c1 r2c2"},
        "A circled digit counts the prime digits in the 3x3 area centred on it.",
    ),
    (
        CIRCLES,
        CORNER | {"cells": "r1c1 r1c2 r2c1 r2c2"},
        "A circled digit counts the even digits in the surrounding cells, including itself.",
    ),
    (CIRCLES, {"type": "candidates", "digits": [5]}, "A circled digit equals its row, column or box number."),
    (LINES, {"cell": "r1c4", "counts": "different"}, "Both ends of a line count the different digits on it."),
    ([], {"repeat": "shifted"}, "Each 5 needs a 1 just above it or a 9 just below it."),
    (
        LINES,
        {"type": "related-totals", "groups": ["r1c1 r1c2 r1c3", "r2c1 r2c2"]},
        "Box borders cut lines into segments of equal sum. No two lines have the same sum.",
    ),
    (LINES, {"type": "renban"}, "The digits on a line can be sorted to make a consecutive run, such as 23456."),
    (LINES, {"type": "zipper"}, "The middle digit of a line is the sum of each pair equidistant from it."),
    (LINES, {"type": "palindrome"}, "The digits of a line are mirrored about its centre."),
    (LINES, {"type": "whispers"}, "Neighbouring digits on a line cannot differ by less than 5."),
    (LINES, {"label": "parity counter"}, "One end of a line counts its odd digits, and the other end counts its even."),
    (
        POINTER,
        {"holds": "d[0] < len(d) and d[d[0]] == 9"},
        "A digit on an arrow is the distance to 9 in that direction.",
    ),
]
NEAR_MISSES = [
    (CIRCLES, "The number of odd digits around each circle is equal."),
    (LINES, "Lines are cut into sums of 10. The lines are to be determined."),
    (MARKS, "Digits in circles and squares appear in them that many times."),
    (CIRCLES, "A digit in a circle says how many circles contain that digit. It does not count itself."),
    (LINES, "Lines are cut into sums of 10. Segments have the same length."),
    (LINES, "Lines are cut into sums of 10. Segments may overlap."),
    (INDEXED, "If the Nth cell of a line holds K, then the Nth cell holds K."),
    (PEAS, "A line sums to the concatenation of its circles."),
    (ROOM, "A clue outside the grid is the digit in the Nth cell."),
    (ROOM, "An outside clue gives the position of the 9 in its row."),
    (CIRCLES, "A digit in a circle says how many circles do not contain that digit."),
    (CIRCLES, "A digit in a circle says how many other circles contain that digit."),
    (CIRCLES, "A digit in a circle says how many circles in its row contain that digit."),
    (CIRCLES, "A digit in a circle counts the circles."),
    (CIRCLES, "A digit in a circle says how many adjacent cells are odd."),
    (CIRCLES, "A digit in a circle says how many of the surrounding circles are odd."),
    (CIRCLES, "A digit in a circle counts the odd digits on its line."),
    (LINES, "Each line can be cut into two segments that each sum to 10."),
    (LINES, "Each line can be cut into overlapping segments that each sum to 10."),
    (LINES, "Each line contains a group of cells that sums to 10."),
    (LINES, "Box borders divide each line into segments that each sum to 10."),
    ([], "Each 5 needs a 1 somewhere above it or a 9 somewhere below it."),
    (LINES, "Each line can be cut into segments that each sum to at most 10."),
    (LINES, "Each line can be cut into one or more segments."),
    ([LINE], "Grey lines are index lines."),
    (PEAS, "Digits on a line total a two-digit number spelt by the circles, from left to right."),
    (POINTER, "A digit on an arrow is the distance to 9 in the opposite direction."),
]


@pytest.mark.parametrize("figures, keys, text", SAYINGS)
def test_a_paraphrase_is_read_whole(figures, keys, text):
    reading = read(text, figures, GRID)
    assert (reading.unread, reading.left) == ([], [])
    assert any(keys.items() <= found.table.items() for found in reading.rules)


@pytest.mark.parametrize("figures, text", NEAR_MISSES)
def test_a_near_miss_is_unread(figures, text):
    assert read(text, figures, GRID).unread


@pytest.mark.parametrize(
    "text", ["Each line consists of digits that total 10.", "Each line has a set of digits with a total sum of 10."]
)
def test_one_total_is_no_ten_line(text):
    assert all(found.table["type"] != "ten-line" for found in read(text, LINES, GRID).rules)
