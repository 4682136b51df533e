"""SudokuMaker's typed rules, on a 6x6. What is not known for sure is reported."""

import json

import pytest
from format_samples import compressed
from sudokupad import load, tables

import deduce

BOXES = {"type": 1, "regions": [cell // 12 * 2 + cell % 6 // 3 for cell in range(36)]}
WHITE = {"type": 200, "clues": [{"value": 1, "edge": 1}]}


def made(*constraints, **keys):
    cells = [{"given": True, "value": 2}, {"value": 3}, *[{}] * 34]
    puzzle = {"name": "Ours", "size": 6, "cells": cells, "constraints": [{"type": 0}, BOXES, *constraints], **keys}
    return {"formatVersion": "1.5.0", "puzzle": puzzle}


def test_a_link_gives_the_board():
    puzzle = deduce.load("https://sudokumaker.app/?puzzle=" + compressed(json.dumps(made())).replace("/", "-"))
    assert (puzzle.title, puzzle.givens[:2], puzzle.grid.has_boxes, puzzle.unread) == ("Ours", (2, 0), True, [])
    assert not load(made(constraints=[])).grid.regions()


TYPED = [
    ({"type": 11}, {"type": "diagonal", "direction": "up-right"}),
    ({"type": 15}, {"type": "non-consecutive"}),
    ({"type": 102, "cells": [0, 7]}, {"type": "maximum", "cells": "r1c1 r2c2"}),
    (WHITE, {"type": "kropki", "white": ["r1c1 r1c2"]}),
    ({"type": 201, "clues": [{"value": 3, "edge": 19}]}, {"type": "ratio", "value": 3, "pairs": ["r2c2 r3c2"]}),
    (
        {"type": 202, "clues": [{"value": 5, "edge": 6}], "negative": [5, 10]},
        {"type": "xv", "v": ["r1c1 r2c1"], "negative": True},
    ),
    (
        {"type": 300, "thermometers": [[1, 0]], "slow": True},
        {"type": "thermometer", "cells": "r1c2 r1c1", "slow": True},
    ),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}, {"type": "killer-cage", "cells": "r1c1 r1c2"}),
    (
        {"type": 303, "clues": [{"corner": 9, "digits": [1, 1]}]},
        {"type": "quadruple", "cells": "r1c2 r1c3 r2c2 r2c3", "digits": [1, 1]},
    ),
    ({"type": 401, "lines": [[0, 7]], "minDifference": 2}, {"type": "whispers", "cells": "r1c1 r2c2", "difference": 2}),
    (
        {"type": 406, "lines": [[0, 1]], "groups": [84, 42]},
        {"type": "modular-line", "cells": "r1c1 r1c2", "modulus": 2},
    ),
    ({"type": 406, "lines": [[0, 1]], "groups": [6, 24, 96]}, {"type": "entropic-line", "cells": "r1c1 r1c2"}),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [2], "arrows": [[2, 1, 0]]}]},
        {"type": "arrow", "bulb": "r1c3", "cells": "r1c2 r1c1"},
    ),
    (
        {"type": 500, "clues": [{"value": 15, "outerCell": 1, "diagonal": -1}]},
        {"type": "little-killer", "cells": "r1c2 r2c3 r3c4 r4c5 r5c6", "sum": 15},
    ),
    (
        {"type": 502, "clues": [{"value": 9, "outerCell": 23}]},
        {"type": "x-sum", "line": "r2", "side": "right", "sum": 9},
    ),
    (
        {"type": 304, "cages": [{"cells": [0, 1], "value": "13"}]},
        {"type": "look-and-say", "cells": "r1c1 r1c2", "clue": "13"},
    ),
    (
        {"type": 504, "clues": [{"value": 3, "outerCell": 23}]},
        {"type": "numbered-room", "line": "r2", "side": "right", "digit": 3},
    ),
    ({"type": 600, "cells": [3]}, {"type": "indexer", "cells": "r1c4", "kind": "row"}),
]


@pytest.mark.parametrize("constraint, table", TYPED, ids=[table["type"] for _, table in TYPED])
def test_a_typed_rule(constraint, table):
    assert tables(load(made(constraint), strict=True)) == [table]
    assert not load(made(constraint | {"disabled": True}), strict=True).rules


@pytest.mark.parametrize(
    "constraint, doubt",
    [
        ({"type": 302, "groups": [[0, 1]]}, "clones"),
        ({"type": 404, "lines": [[2, 3, 8]], "singleRegionTotals": True}, "comes back"),
        ({"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[1, 2, 3]]}]}, "a pill"),
        ({"type": 500, "clues": [{"value": 9, "outerCell": 3, "diagonal": 1}]}, "direction is not known"),
        ({"type": 400, "lines": [[0, 1]], "solverIgnored": True}, "solverIgnored"),
        ({"type": 1000, "definition": {"name": "Mine"}}, "'Mine'"),
        ({"type": 777}, "does not know"),
        ({"type": 2000, "lines": [[{"x": 1.5, "y": 0.5}, {"x": 1.5, "y": 2.5}]]}, "line, grey (#B0B0B0) at r1c2"),
    ],
)
def test_what_is_not_sure_is_reported_and_not_applied(constraint, doubt):
    puzzle = load(made(constraint))
    assert not puzzle.rules and [doubt in entry for entry in puzzle.unread] == [True]


@pytest.mark.parametrize(
    "true, false",
    [
        ({"type": 405, "lines": [[0, 2, 4]]}, {"type": 405, "lines": [[0, 1, 3]]}),
        ({"type": 16, "groups": [30]}, {"type": 16, "groups": [30, 2]}),
    ],
)
def test_a_type_that_becomes_a_formula_means_the_same(true, false):
    grid = [int(digit) for digit in "123456456123231564564231312645645312"]
    assert [load(made(each, cells=[{}] * 36), strict=True).accepts(grid) for each in (true, false)] == [True, False]


def test_only_what_both_readings_share_is_applied_where_a_dot_may_lift_a_rule():
    puzzle = load(made({"type": 15}, WHITE))
    assert {"type": "difference", "value": 1, "negative": True} in tables(puzzle) and "dot" in puzzle.unread[0]


def test_the_comment_gives_drawings_their_meaning():
    look = {"type": "ellipse", "rx": 0.4, "ry": 0.4, "fill": "#cccccc"}
    document = made(
        {"type": 2002, "params": [look], "symbols": [[2.5, 0.5]]}, comment="Digits in grey circles are odd."
    )
    assert tables(load(document, strict=True)) == [{"type": "odd", "cells": "r1c3"}]


@pytest.mark.parametrize("keys, complaint", [({"maxDigit": 9}, "from 1 to 9"), ({"width": 7}, "6 rows and 7 columns")])
def test_another_board_is_refused(keys, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        load(made(**keys))
