"""f-puzzles JSON: what each key means, held against a second reading of the format written for this test."""

import json
import random
from itertools import combinations, groupby, pairwise

import pytest
from format_samples import cells, fpuzzles

import deduce
from deduce.formats.toml_writer import to_toml

SIZE = 6
CELLS = [(row, column) for row in range(1, SIZE + 1) for column in range(1, SIZE + 1)]
NEIGHBOURS = [(a, b) for a, b in combinations(CELLS, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def load(document):
    return deduce.load(json.dumps(document))


def rules(**keys):
    return load(fpuzzles(**keys)).to_table().get("rule", [])


def names(path):
    return [f"R{row}C{column}" for row, column in path]


def box(cell):
    return (cell[0] - 1) // 2, (cell[1] - 1) // 3


def solved_grid(rng):
    digits = rng.sample(range(1, SIZE + 1), SIZE)
    rows = [band * 2 + row for band in rng.sample(range(3), 3) for row in rng.sample(range(2), 2)]
    columns = [stack * 3 + column for stack in rng.sample(range(2), 2) for column in rng.sample(range(3), 3)]
    return {(r, c): digits[(rows[r - 1] % 2 * 3 + rows[r - 1] // 2 + columns[c - 1]) % SIZE] for r, c in CELLS}


def walk(rng, length):
    path = [rng.choice(CELLS)]
    while len(path) < length:
        near = [c for c in CELLS if c not in path and max(abs(c[0] - path[-1][0]), abs(c[1] - path[-1][1])) == 1]
        path = [*path, rng.choice(near)] if near else [rng.choice(CELLS)]
    return path


def in_threes(classes):
    return all((a == b) == ((j - i) % 3 == 0) for (i, a), (j, b) in combinations(enumerate(classes), 2))


def zipped(digits):
    sums = {a + b for a, b in zip(digits[: len(digits) // 2], digits[::-1], strict=False)}
    return len(sums | ({digits[len(digits) // 2]} if len(digits) % 2 else set())) == 1


LINES = {
    "thermometer": lambda d, path: all(a < b for a, b in pairwise(d)),
    "slowthermometer": lambda d, path: d == sorted(d),
    "palindrome": lambda d, path: d == d[::-1],
    "betweenline": lambda d, path: all(min(d[0], d[-1]) < x < max(d[0], d[-1]) for x in d[1:-1]),
    "renban": lambda d, path: sorted(d) == list(range(min(d), min(d) + len(d))),
    "whispers": lambda d, path: all(abs(a - b) >= 3 for a, b in pairwise(d)),
    "entropicline": lambda d, path: in_threes([(x - 1) // 2 for x in d]),
    "modularline": lambda d, path: in_threes([x % 3 for x in d]),
    "nabner": lambda d, path: all(abs(a - b) >= 2 for a, b in combinations(d, 2)),
    "doublearrow": lambda d, path: d[0] + d[-1] == sum(d[1:-1]),
    "zipperline": lambda d, path: zipped(d),
    "regionsumline": lambda d, path: (
        len({sum(x for x, _ in piece) for _, piece in groupby(zip(d, path, strict=True), lambda p: box(p[1]))}) == 1
    ),
}


def between_crusts(digits):
    low, high = sorted((digits.index(1), digits.index(SIZE)))
    return sum(digits[low + 1 : high])


OUTSIDE = {
    "sandwichsum": between_crusts,
    "xsum": lambda d: sum(d[: d[0]]),
    "skyscraper": lambda d: sum(x == max(d[: n + 1]) for n, x in enumerate(d)),
}


def random_clue(key, rng, grid):
    """One object for the key, and whether the grid satisfies it."""
    path = walk(rng, rng.randint(3 if key == "doublearrow" else 2, 4))
    digits, slip = [grid[cell] for cell in path], rng.randint(0, 1)
    if key in LINES:
        return {"lines": [names(path)]}, LINES[key](digits, path)
    if key in OUTSIDE:
        index, end, across = rng.randint(1, SIZE), rng.choice([0, SIZE + 1]), rng.choice([1, -1])
        seen = [grid[(index, n)[::across]] for n in range(1, SIZE + 1)][:: -1 if end else 1]
        return {"cell": names([(index, end)[::across]])[0], "value": str(OUTSIDE[key](seen) + slip)}, not slip
    (row, column), digit = path[0], digits[0]
    if key in ("odd", "even"):
        return {"cell": names(path)[0]}, digit % 2 == (key == "odd")
    if key in ("minimum", "maximum"):
        around = [grid[cell] for pair in NEIGHBOURS if path[0] in pair for cell in pair]
        return {"cell": names(path)[0]}, digit == (min if key == "minimum" else max)(around)
    if key.endswith("indexer"):
        region = [cell for cell in CELLS if box(cell) == box(path[0])]
        target, held = {
            "row": ((digit, column), row),
            "col": ((row, digit), column),
            "box": (region[digit - 1], region.index(path[0]) + 1),
        }[key[:3]]
        return {"cells": names(path[:1])}, grid[target] == held
    if key == "killercage":
        return {"cells": names(path), "value": sum(digits) + slip}, not slip and len(set(digits)) == len(digits)
    if key == "extraregion":
        return {"cells": names(path)}, len(set(digits)) == len(digits)
    if key == "arrow":
        return {"cells": names(path[:1]), "lines": [names(path)]}, digit == sum(digits[1:])
    if key == "clone":
        return {"cells": names(path[:1]), "cloneCells": names(path[-1:])}, digit == digits[-1]
    if key == "quadruple":
        block = [(min(row, 5) + r, min(column, 5) + c) for r in (0, 1) for c in (0, 1)]
        held, wanted = [grid[cell] for cell in block], rng.choices([grid[cell] for cell in block], k=2)
        return {"cells": names(block), "values": wanted}, all(held.count(x) >= wanted.count(x) for x in wanted)
    if key == "littlekillersum":
        ray = [(n, column + 1 - n) for n in range(1, column + 1)]
        total = sum(grid[cell] for cell in ray) + slip
        return {"cell": f"R0C{column + 1}", "direction": "DL", "cells": names(ray), "value": str(total)}, not slip
    pair = rng.choice(NEIGHBOURS)
    low, high = sorted(grid[cell] for cell in pair)
    value = rng.choice("XVxv") if key == "xv" else rng.choice(["", "2", "3"])
    if key == "xv":
        holds = low + high == (10 if value in "Xx" else 5)
    else:
        holds = high - low == int(value or 1) if key == "difference" else high == low * int(value or 2)
    return {"cells": names(pair), "value": value}, holds


KEYS = [*LINES, *OUTSIDE, "odd", "even", "minimum", "maximum", "rowindexer", "columnindexer", "boxindexer"]
KEYS += ["killercage", "extraregion", "arrow", "clone", "quadruple", "littlekillersum", "xv", "difference", "ratio"]


@pytest.mark.parametrize("key", KEYS)
def test_a_clue_accepts_just_the_grids_that_it_should(key):
    rng, outcomes = random.Random(key), set()
    for _ in range(60):
        grid = solved_grid(rng)
        clue, holds = random_clue(key, rng, grid)
        puzzle = load(fpuzzles(**{key: [clue]}))
        assert puzzle.accepts(list(grid.values())) == holds, clue
        outcomes.add(holds)
    assert outcomes == {True, False}
    assert deduce.load(to_toml(puzzle)).to_table() == puzzle.to_table()


@pytest.mark.parametrize("seed", range(10))
def test_a_negative_rule_is_lifted_by_its_own_marks_alone(seed):
    rng = random.Random(seed)
    grid = solved_grid(rng)
    digits = list(grid.values())

    def marks(test, **more):
        return [{"cells": names((a, b)), **more} for a, b in NEIGHBOURS if test(*sorted((grid[a], grid[b])))]

    # 1 and 2 may carry either dot.
    first = rng.randint(0, 1)
    white, black = marks(lambda a, b: b == a + 1 and a > first), marks(lambda a, b: b == 2 * a and a > 1 - first)
    xv = marks(lambda a, b: a + b == 5, value="V") + marks(lambda a, b: a + b == 10, value="X")
    thirds = marks(lambda a, b: b == 3 * a, value="3")
    for switches, listed in [
        ({"nonconsecutive": True, "negative": ["ratio"]}, {"difference": white, "ratio": black}),
        ({"nonconsecutive": True, "ratio": black}, {"difference": white}),
        ({"negative": ["ratio"], "difference": white}, {"ratio": black}),
        ({"negative": ["ratio"]}, {"ratio": thirds} if len(thirds) > 1 else {}),
        ({"negative": ["xv"], "difference": white}, {"xv": xv}),
    ]:
        for key in (key for key in listed if listed[key]):
            assert load(fpuzzles(**switches, **listed)).accepts(digits)
            assert not load(fpuzzles(**switches, **listed | {key: listed[key][1:]})).accepts(digits)


def test_the_switches():
    switches = dict.fromkeys(["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups"], True)
    assert [list(rule.values()) for rule in rules(**switches, nonconsecutive=True)] == [
        ["diagonal", "up-right"],
        ["diagonal", "down-right"],
        ["anti-knight"],
        ["anti-king"],
        ["disjoint-groups"],
        ["non-consecutive"],
    ]
    assert rules(antiknight=False, antiking=None, negative=[], killercage=[], arrow=None) == []


def test_only_a_given_digit_is_a_clue():
    document = fpuzzles()
    document["grid"][0][:4] = [
        {"value": "5", "given": True},
        {"value": 3, "centerPencilMarks": [1], "cornerPencilMarks": [2]},
        {"givenPencilMarks": [1, "2"]},
        {"givenPencilMarks": None},
    ]
    puzzle = load(document)
    assert puzzle.givens[:4] == (5, 0, 0, 0) and not puzzle.warnings
    assert puzzle.to_table()["rule"] == [{"type": "candidates", "cells": "r1c3", "digits": [1, 2]}]


def test_regions_are_the_boxes_with_overrides():
    document = fpuzzles(4)
    document["grid"][1][1], document["grid"][0][2], document["grid"][3][3] = ({"region": r} for r in (1, 0, None))
    puzzle = load(document)
    assert puzzle.to_table()["regions"].split() == ["AAAB", "ABBB", "CCDD", "CCD."]
    assert "region 3" in puzzle.warnings[0]
    assert "regions" not in load(fpuzzles(7)).to_table()


@pytest.mark.parametrize("value", [{}, {"value": ""}, {"value": "0"}, {"value": None}])
def test_a_cage_without_a_sum_only_forbids_repeats(value):
    assert rules(killercage=[{"cells": cells("11 34"), **value}]) == [{"type": "killer-cage", "cells": "r1c1 r3c4"}]


def test_each_shaft_of_a_pill_adds_up_alone():
    arrow = {"cells": cells("11 12"), "lines": [cells("11 21 31 41"), cells("11 12 13 14 15")]}
    assert [(rule["bulb"], rule["cells"]) for rule in rules(arrow=[arrow])] == [
        ("r1c1 r1c2", "r2c1 r3c1 r4c1"),
        ("r1c1 r1c2", "r1c3 r1c4 r1c5"),
    ]


def test_a_line_keeps_its_own_number():
    path = [cells("11 12 13")]
    assert rules(whispers=[{"lines": path, "value": "4"}])[0]["difference"] == 4
    puzzle = load(fpuzzles(lockout=[{"lines": path}]))
    assert puzzle.rules[0].table["difference"] == 3 and not puzzle.warnings
    assert load(fpuzzles(12, lockout=[{"lines": path}])).rules[0].table["difference"] == 6


@pytest.mark.parametrize(
    "keys, complaint",
    [
        ({"killercage": [{"cells": cells("11 12"), "value": "-3"}]}, "killercage 1 (at R1C1): the clue '-3'"),
        ({"killercage": [{"cells": cells("11 17")}]}, "'R1C7' is not a cell"),
        ({"xv": [{"cells": cells("11 12"), "value": "L"}]}, "'L'"),
        ({"ratio": [{"cells": cells("11")}]}, "two different cells"),
        ({"clone": [{"cells": cells("11"), "cloneCells": cells("21 22")}]}, "as many"),
        ({"sandwichsum": [{"cell": "R2C2", "value": "5"}]}, "not in the frame"),
        ({"arrow": [{"cells": cells("11"), "lines": [cells("22 23")]}]}, "start in the bulb"),
        ({"thermometer": {"lines": []}}, "not a list"),
        ({"antiknight": "maybe"}, "not true or false"),
        ({"size": 9}, "6 rows"),
        ({"size": 17}, "4 to 16"),
    ],
)
def test_a_faulty_clue_is_named_as_f_puzzles_names_it(keys, complaint):
    with pytest.raises(deduce.PuzzleError) as error:
        load(fpuzzles() | keys)
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    "text, complaint",
    [
        ('{"size": 6, "grid": [[{}', "cut short"),
        ('{"size": 6,}', "no comma"),
        ('{"arrow": [1], "arrow": [2]}', "given twice"),
        ('{"title": "x"}', "no key 'grid'"),
    ],
)
def test_faulty_json_is_explained(text, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(text)


@pytest.mark.parametrize("key", ["killercage", "extraregion", "clone", "arrow", "difference", "rowindexer"])
def test_a_clue_with_no_cells_and_no_number_is_named_and_left_out(key):
    puzzle = load(fpuzzles(**{key: [{"cells": []}]}))
    assert not puzzle.rules and f"{key!r} clues that state nothing" in puzzle.warnings[0]


def test_a_size_of_null_is_the_size_of_the_grid():
    assert load(fpuzzles() | {"size": None}).grid.size == SIZE
