"""Small inputs that trip solvers, each held to data/pitfalls/expected.json, and others of their kinds."""

import json
from functools import cache
from pathlib import Path

import pytest
from format_samples import cells, fpuzzles

import deduce
from deduce.plugin import Filled
from deduce.setting import check

FOLDER = Path(__file__).parents[1] / "data" / "pitfalls"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
STATUS = ("contradiction", "solved", "stuck")


@cache
def explained(name):
    return deduce.explain(deduce.load(FOLDER / name))


def test_every_file_is_expected():
    assert {file.name for file in FOLDER.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_outcome_is_as_expected(name):
    expected, trace = EXPECTED[name], explained(name)
    solutions = min(expected["solutions"], 2)
    assert trace.status == STATUS[solutions] and not trace.warnings
    assert deduce.verify(trace.to_json())
    if "solution" in expected:
        assert "".join(str(digit) for row in trace.grid for digit in row) == expected["solution"]
    for cell, digits in enumerate(expected.get("true_candidates", "").split()):
        row, column = divmod(cell, len(trace.grid))
        left = trace.candidates.get(f"r{row + 1}c{column + 1}", [trace.grid[row][column]])
        assert set(map(int, digits)) <= set(left)


def test_check_shows_where_two_solutions_differ():
    found = check(deduce.load(FOLDER / "three-solutions-rectangle-bait.txt"))
    assert found.solutions == 2 and found.grids[0] != found.grids[1]


def test_a_rectangle_that_a_cage_tells_apart_is_left_alone():
    name = "rectangle-bait-in-a-variant.json"
    trace = deduce.explain(deduce.load(FOLDER / name), assume_unique=True)
    assert (trace.status, trace.grid) == ("solved", explained(name).grid)


@pytest.mark.parametrize(
    "name, blamed, innocent",
    [
        ("modular-loop-of-four.json", ["r2c3", "3", "4"], []),
        ("sandwich-clues-disagree.json", ["5 sandwich", "9 sandwich", "row 2"], []),
        ("cages-overfill-box.json", ["r1c1", "r2c1", "r3c1", "45", "46"], ["r5c5"]),
    ],
)
def test_a_broken_draft_is_blamed_in_one_step(name, blamed, innocent):
    step = explained(name).steps[-1]
    assert not step.what_if and [word for word in blamed + innocent if word in step.text] == blamed


def line(key, names):
    return {key: [{"lines": [cells(names)]}]}


def cage(names, total):
    return {"cells": cells(names), "value": str(total)}


@pytest.mark.parametrize(
    "keys",
    [
        line("thermometer", "11 12 22 11"),
        line("thermometer", "11 12 13 14 15 16 26"),
        line("renban", "11 12 13 14 15 16 26"),
        line("entropicline", "23 24 34 33 23"),
        line("whispers", "23 24 34 23"),
        line("palindrome", "11 12 13"),
        line("nabner", "11 12 13 14"),
        {"arrow": [{"cells": cells("11"), "lines": [cells("11 12 13 14 15")]}]},
        {"killercage": [cage("11 12", 12)]},
        {"killercage": [cage("11 12", 5), cage("11 12", 6)]},
        {"killercage": [cage("11 12 13", 10), cage("14 15 16", 10)]},
        {"killercage": [cage("11 12 13 14 15 16 26", "")]},
        {"quadruple": [{"cells": cells("11 12 21 22"), "values": [1, 1]}]},
        {"odd": [{"cell": "R1C1"}], "even": [{"cell": "R1C1"}]},
        {"clone": [{"cells": cells("11"), "cloneCells": cells("16")}]},
        {"sandwichsum": [{"cell": "R0C1", "value": "1"}]},
        {"skyscraper": [{"cell": "R0C1", "value": "1"}, {"cell": "R7C1", "value": "1"}]},
        {"xsum": [{"cell": "R0C1", "value": "22"}]},
        {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "2"}]},
        {"xv": [cage("11 12", "X"), cage("11 12", "V")]},
        {"difference": [cage("11 12", 5)], "even": [{"cell": "R1C1"}, {"cell": "R1C2"}]},
    ],
    ids=lambda keys: "+".join(keys),
)
def test_an_impossible_clue_is_a_contradiction_and_needs_no_what_if(keys):
    trace = deduce.explain(deduce.load(json.dumps(fpuzzles(**keys))), no_what_if=True)
    assert trace.status == "contradiction" and deduce.verify(trace.to_json())


@pytest.mark.parametrize(
    "key, names, fits, misfits",
    [
        ("renban", "13 14 24 23 13", "2345", "2346"),
        ("nabner", "13 14 24 13", "1462", "1452"),
        ("whispers", "13 14 24 23 13", "1526", "1523"),
        ("regionsumline", "13 14 24 23 13", "1234", "1235"),
    ],
)
def test_a_line_that_ends_where_it_began_is_a_loop(key, names, fits, misfits):
    """The digits are those of r1c3, r1c4, r2c4 and r2c3."""
    [rule] = deduce.load(json.dumps(fpuzzles(**line(key, names)))).rules

    def holds(digits):
        held = dict(zip((2, 3, 9, 8), map(int, digits), strict=True))
        return rule.holds(Filled(held.get(cell, 1) for cell in range(36)))

    assert holds(fits) and not holds(misfits)
