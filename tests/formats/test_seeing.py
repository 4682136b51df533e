"""Each way to draw a clue gives the figure that a solver sees."""

import pytest
from sudokupad import GREEN, GREY, at, cage, label, line, load, pad, shape

from deduce.formats import colours
from deduce.formats.sheets.see import see
from deduce.formats.sheets.sudokupad import decode_sudokupad


def seen(**drawings):
    """Each figure as its kind, its cells or paths, and any shape and text."""

    def spelt(cells):
        return " ".join(f"{cell // 6 + 1}{cell % 6 + 1}" for cell in cells)

    def told(figure):
        paths = [figure.cells, *figure.paths] if figure.kind == "arrow" else figure.paths or [figure.cells]
        shown = figure.shape if figure.kind in ("spot", "tether") else ""
        return " ".join(
            filter(None, (figure.kind, shown, " | ".join(map(spelt, paths)), figure.text and f"({figure.text})"))
        )

    return [told(figure) for figure in see(decode_sudokupad(pad(**drawings)))]


def bulb(cell):
    return shape(cell, fill=GREY)


def tile(cell, fill=GREEN):
    return shape(cell, 1, fill, rounded=False)


LINES = {
    "points only at bends": ([line(11, 13, 35)], ["line 11 12 13 24 35"]),
    "in pieces": ([line(12, 13), line(12, 11), line(23, 13)], ["line 11 12 13 23"]),
    "twice": ([line(11, 13), line(13, 11)], ["line 11 12 13"]),
    "a loop": ([line(11, 12, 22), line(22, 21, 11)], ["line 22 21 11 12 22"]),
    "a fork": ([line(11, 13), line(12, 32)], ["line 11 12 13 | 12 22 32"]),
    "a fork in one stroke": ([line(11, 13, 12, 22)], ["line 11 12 13 | 12 22"]),
    "a crossing": ([line(21, 23), line(12, 32)], ["line 21 22 23", "line 12 22 32"]),
    "stopping short": ([line(11, 13), line(32, [0.85, 1.5])], ["line 11 12 13", "line 32 22 12"]),
    "meeting off centre": ([line(11, [0.7, 1.7]), line([0.7, 1.7], 22)], ["line 11 12 22"]),
    "side by side": ([line([0.3, 0.5], [0.3, 2.5]), line([0.7, 1.5], [0.7, 3.5])], ["line 11 12 13", "line 12 13 14"]),
    "loops that cross": ([line(11, 12, 22, 11), line(22, 23, 33, 22)], ["line 11 12 22 11", "line 22 23 33 22"]),
    "two colours": ([line(11, 12), line(12, 13, colour=GREEN)], ["line 11 12", "line 12 13"]),
    "off centre": ([line([0.7, 0.6], [0.7, 2.4])], ["line 11 12 13"]),
    "corners cut": ([line(11, [0.5, 1], [1, 1.5], 22)], ["line 11 12 22"]),
    "under another": ([line(11, [0.88, 0.88]), line([1.12, 1.12], 22, 23)], ["line 11 22 23"]),
    "as an SVG path": ([{"d": "M32 32Q96 32 96 96l64 0", "color": GREY, "thickness": 9}], ["line 11 12 22 23"]),
    "both diagonals at once": (
        [line([0, 0], [6, 6], [0, 6], [6, 0], thickness=2)],
        ["diagonal 11 22 33 44 55 66", "diagonal 16 25 34 43 52 61"],
    ),
    "a diagonal that overshoots": ([line([-0.5, -0.5], [6.5, 6.5], thickness=2)], ["diagonal 11 22 33 44 55 66"]),
    "a cage's outline": (
        [line([0.1, 0.1], [0.1, 1.9], [0.9, 1.9], [0.9, 0.1], [0.1, 0.1], thickness=2)],
        ["cage 11 12"],
    ),
    "an arrow with its head": (
        [line([-0.28, 4.28], [-0.15, 4.15], [-0.19, 4.12], [-0.11, 4.11], [-0.12, 4.19], [-0.15, 4.15])],
        ["pointer 14 23 32 41"],
    ),
    "hollow": ([line(11, 13), line(11, 13, colour="#FFF", thickness=5)], ["line 11 12 13"]),
    "transparent": ([line(11, 13, colour="#00000000")], []),
    "a diagonal": ([line([5.99, 0.01], [0.01, 5.99], thickness=1)], ["diagonal 16 25 34 43 52 61"]),
    "a diagonal in halves": ([line([0, 3], [1, 4]), line([3, 6], [1, 4])], ["diagonal 14 25 36"]),
    "a box's border": ([line([2, 0], [2, 6], colour="#000")], []),
    "a border inside a box": ([line([1, 0], [1, 2], colour="#000")], ["border 11 21 | 12 22"]),
    "a wedge": ([line([0.4, 1.05], [0.5, 0.95], [0.6, 1.05])], ["chevron 12 11"]),
    "one wedge in a cell": ([line([1.4, 1.8], [1.5, 1.9], [1.6, 1.8])], ["chevron 22 23"]),
    "wedges all round": (
        [line([0.4, 0.8], [0.5, 0.9], [0.6, 0.8]), line([0.8, 0.4], [0.9, 0.5], [0.8, 0.6])],
        ["spot outward 11"],
    ),
    "leaving the grid": ([line(11, [-0.5, 0.5])], ["other 11 (a stroke)"]),
}


@pytest.mark.parametrize("lines, figures", LINES.values(), ids=LINES)
def test_strokes(lines, figures):
    assert seen(lines=lines) == figures


ENDS = {
    "bulb first": ([line(11, 13)], [bulb(11)], ["thermometer 11 12 13"]),
    "bulb last": ([line(11, 13)], [bulb(13)], ["thermometer 13 12 11"]),
    "bulb in the middle": ([line(11, 14)], [bulb(12)], ["thermometer 12 13 14 | 12 11"]),
    "a branch": ([line(22, 12), line(11, 13)], [bulb(11)], ["thermometer 11 12 13 | 11 12 22"]),
    "a shared tip": ([line(11, 13), line(33, 13), line(13, 14)], [bulb(11), bulb(33)],
                     ["thermometer 33 23 13", "thermometer 11 12 13 14"]),
    "a spot of another colour": ([line(11, 12, colour=GREEN)], [bulb(11)], ["line 11 12", "spot circle 11"]),
    "a bulb of another shade": ([line(11, 12)], [shape(11, fill="#777")], ["thermometer 11 12"]),
    "another's bulb": ([line(11, 12), line(11, 21, colour="#777")], [bulb(11)],
                       ["thermometer 11 12", "line 11 21"]),
    "circles at both ends": ([line([0.5, 0.9], [0.5, 2])], [shape(11), shape(13)], ["tether circle 11 12 13"]),
    "through a circle": ([line(11, 15, thickness=2)], [shape(11), shape(13), shape(15)],
                         ["tether circle 11 12 13", "tether circle 13 14 15"]),
    "diamonds": ([line(11, 13)], [shape(cell, 0.6, rounded=False, angle=45) for cell in (11, 13)],
                 ["tether diamond 11 12 13"]),
}  # fmt: skip


@pytest.mark.parametrize("lines, shapes, figures", ENDS.values(), ids=ENDS)
@pytest.mark.parametrize("layer", ["underlays", "overlays"])
def test_lines_with_shapes(lines, shapes, figures, layer):
    assert seen(lines=lines, **{layer: shapes}) == figures


ARROWS = {
    "from the rim": ([line([0.5, 0.9], 13)], [], [shape(11)], ["arrow 11 | 12 13"]),
    "from the cell's edge": ([line([0.5, 1], 13)], [], [shape(11)], ["arrow 11 | 12 13"]),
    "two shafts": ([line(11, 13), line(11, 31)], [], [shape(11)], ["arrow 11 | 12 13 | 21 31"]),
    "a branch": ([line(12, 22), line(11, 13)], [], [shape(11)], ["arrow 11 | 12 22 | 12 13"]),
    "a spot at a fork": ([line(12, 22), line(11, 13)], [], [shape(11), bulb(12)],
                         ["arrow 11 | 12 22 | 12 13", "spot circle 12"]),
    "a plain stem": ([line(13, 23)], [line(13, 11)], [shape(11)], ["arrow 11 | 12 13 23"]),
    "a pill": ([line(11, 14)], [], [shape(at(11, 12), width=1.8)], ["arrow 11 12 | 13 14"]),
    "no bulb": ([line(11, 13)], [], [], ["line 11 12 13"]),
    "a little killer": ([line([3.3, -0.3], [3, 0])], [], [label([3.6, -0.6], 9)], ["pointer 31 22 13 (9)"]),
    "one number for two": (
        [line([1.3, -0.3], [1, 0]), line([1.7, -0.3], [2, 0])], [], [label([1.5, -0.5], 6)],
        ["pointer 11 (6)", "pointer 31 42 53 64 (6)"],
    ),
    "an arrow as a letter": ([], [], [label([-0.5, 3.5], "7↘")], ["pointer 15 26 (7)"]),
}  # fmt: skip


@pytest.mark.parametrize("arrows, lines, shapes, figures", ARROWS.values(), ids=ARROWS)
def test_arrows(arrows, lines, shapes, figures):
    assert seen(arrows=arrows, lines=lines, overlays=shapes) == figures


SHAPES = {
    "a dot with no rim": ([shape(at(11, 12), 0.3, rim=None)], ["dot 11 12"]),
    "an X on a round patch": ([shape(at(11, 21), 0.3, rim=None), label(at(11, 21), "X")], ["dot 11 21 (X)"]),
    "a sign": ([label(at(11, 12), "<")], ["chevron 12 11"]),
    "a turned sign": ([label(at(11, 21), ">", angle=90)], ["chevron 11 21"]),
    "a quadruple": ([shape([1, 1], 0.6, text="1 2\n3")], ["corner 11 12 21 22 (1 2 3)"]),
    "a quadruple in parts": (
        [label([1.15, 1], 3), shape([1, 1], 0.7), label([0.85, 0.85], 3), label([0.85, 1.15], 2)],
        ["corner 11 12 21 22 (3 2 3)"],
    ),
    "a hairline": ([shape([0.5, 0.8], 0.02, GREY, rounded=False, width=2)], ["other 11 (a bar)"]),
    "a square": ([shape(33, 0.7, GREY, rounded=False)], ["spot square 33"]),
    "shading": ([tile(11), tile(12), tile(33), tile(44, "#FFFFFF00") | {"borderColor": ""}],
                ["shade 11 12", "shade 33"]),
    "outside": ([label([6.5, 1.5], 12), label([0.5, -0.5], 0)],
                ["outside 62 52 42 32 22 12 (12)", "outside 11 12 13 14 15 16 (0)"]),
    "in the frame's corner": ([label([-0.5, -0.5], "hi")], ["other (the text 'hi' outside the grid)"]),
}  # fmt: skip


@pytest.mark.parametrize("shapes, figures", SHAPES.values(), ids=SHAPES)
def test_shapes(shapes, figures):
    assert seen(overlays=shapes) == figures


def test_only_a_cage_that_shows_is_a_figure():
    cages = [cage(12, 11, value=7), cage(21, 22, hidden=True), cage(31, value="foglight"), cage(41, value="Sum: 7")]
    assert seen(cages=cages) == ["cage 11 12 (7)", "cage 41 (Sum: 7)"]


def test_a_cages_label_may_be_drawn_apart():
    cages = [cage(11, 12), cage(21, 22), cage(22, value=9, outlineC="#FFF0")]
    assert seen(cages=cages, overlays=[label([0.2, 0.2], 7)]) == ["cage 11 12 (7)", "cage 21 22 (9)"]


@pytest.mark.parametrize(
    "words, present, meant",
    [
        ("pink", ["#D23BE7", "#67F067"], {"#D23BE7"}),
        ("gray", ["#CFCFCF", "#AAAAAA", "#34BBE6"], {"#CFCFCF", "#AAAAAA"}),
        ("dark blue", ["#102080", "#90D0FF"], {"#102080"}),
        ("gold", ["#F7D038", "#E6261F"], {"#F7D038"}),
        ("green", ["#D23BE7", "#CFCFCF"], set()),
    ],
)
def test_a_colour_word_means_the_nearest_that_is_present(words, present, meant):
    assert colours.nearest(words, present) == meant


@pytest.mark.parametrize("written, name", [("#0003", "grey"), ("rgba(255, 0, 0, 0.2)", "red"), ("LightBlue", "blue")])
def test_a_colour_is_named_as_it_looks_on_paper(written, name):
    assert colours.name(colours.on_paper(colours.tidy(written))) == name


def test_a_sign_typed_in_a_cell_is_its_shape():
    assert seen(overlays=[label(at(41), "⇩"), label(at(12), "▢")]) == ["spot arrow 51 61", "spot square 12"]


def test_numbers_stacked_beside_a_line_are_one_clue_in_reading_order():
    clues = [label([0.5, -0.5], "2"), label([0.5, -1.5], "1"), label([7.5, 0.5], "4"), label([6.5, 0.5], "3")]
    assert seen(overlays=clues) == ["outside 11 12 13 14 15 16 (1, 2)", "outside 61 51 41 31 21 11 (3, 4)"]


@pytest.mark.parametrize(
    ("drawings", "is_decoration"),
    [
        ({"underlays": [tile([6.5, 0.5])]}, True),
        ({"overlays": [label([7.5, 0.5], "A")]}, True),
        ({"lines": [line([7.5, 0.5], [7.5, 3.5])]}, True),
        ({"lines": [line([-0.2, -0.2], [-0.2, 6.2], [6.2, 6.2], [6.2, -0.2], [-0.2, -0.2])]}, True),
        ({"lines": [line([2, 0], [2, 6], colour=GREEN)]}, True),
        ({"lines": [line([1, 0], [1, 6], colour=GREEN)]}, False),
        ({"lines": [line([6.5, 0.5], [6.5, 3.5])]}, False),
        ({"overlays": [label([10.5, 0.5], "12")]}, False),
    ],
)
def test_what_stands_apart_from_the_grid_or_only_colours_its_borders_is_decoration(drawings, is_decoration):
    assert bool(load(pad("Normal sudoku rules apply.", **drawings)).unread) != is_decoration


@pytest.mark.parametrize(
    ("mention", "cells"),
    [("red-rimmed circles", ["r1c1"]), ("circles with a grey outline", ["r2c2"]), ("empty circles", ["r1c1", "r2c2"])],
)
def test_a_mention_picks_figures_by_rim_or_by_text(mention, cells):
    circles = [shape(11, rim="#E02020"), shape(22), shape(33, rim=GREEN, text="?")]
    assert [rule.table["cells"] for rule in load(pad(f"Digits in {mention} are odd.", overlays=circles)).rules] == cells


@pytest.mark.parametrize(("initials", "is_decoration"), [(("GW", "GW"), True), (("GW", "R"), False)])
def test_initials_on_lines_are_decoration_only_if_they_follow_the_colours(initials, is_decoration):
    lines, texts = [line(11, 12), line(31, 32)], [label(at(11), initials[0]), label(at(31), initials[1])]
    assert bool(load(pad("Lines are palindromes.", lines=lines, overlays=texts)).unread) != is_decoration


def test_outside_clues_are_told_apart_by_their_ink_and_dots_by_their_size():
    clues = [label([0.5, -0.5], "5", color="#E02020"), label([1.5, -0.5], "5")]
    found = load(pad("Red outside clues are X-sums. Black outside clues are skyscrapers.", overlays=clues))
    assert [(rule.type, rule.table["line"]) for rule in found.rules] == [("x-sum", "r1"), ("skyscraper", "r2")]
    dots = [shape(at(11, 12), 0.2), shape(at(31, 32), 0.4)]
    found = load(pad("Digits joined by a large white dot are consecutive.", overlays=dots))
    assert found.rules[0].table["white"] == ["r3c1 r3c2"] and found.unread


@pytest.mark.parametrize(
    "mention",
    ["cages (dashed lines)", "a dotted outline", "an area enclosed by dashed lines", "a domino cage", "a blank cage"],
)
def test_a_cage_has_many_names(mention):
    found = load(pad(f"Digits in {mention} may not repeat.", cages=[cage(11, 12)]))
    assert not found.unread and found.rules[0].table["cells"] == "r1c1 r1c2"


def test_a_plain_line_may_mark_a_diagonal():
    found = load(pad("Digits do not repeat on the marked diagonal.", lines=[line(11, 66, colour=GREEN)]))
    assert not found.unread and [rule.type for rule in found.rules] == ["diagonal"]


def test_a_thermometer_may_run_between_spots_of_another_colour():
    spots = [bulb(11), shape(11, 0.5, GREEN), shape(13, 0.5, GREEN)]
    assert "thermometer 11 12 13" in seen(lines=[line(11, 13)], underlays=spots)
