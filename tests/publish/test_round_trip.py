"""A link reads back whole as the same puzzle, or says that it does not."""

import json
import tomllib
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

import deduce
from deduce import Puzzle, examples
from deduce.core.registry import installed
from deduce.publish.sameness import difference
from deduce.testing import puzzles
from deduce.testing.profiles import attack

SITES = ("sudokupad", "fpuzzles")
CLUES = tomllib.loads(Path(__file__).with_name("clues.toml").read_text(encoding="utf-8"))
#: Their sentences are beyond the grammar, or are the setter's own.
UNREAD = {"allowed-pairs", "formula", "liars", "margin"}


def round_trip(puzzle, site):
    """With no time for a solution, whose veto could hide a misreading."""
    link, warnings = deduce.convert(puzzle, site, time_limit=0)
    return deduce.load(link), [warning for warning in warnings if "cannot read" in warning]


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        rows = list(permutations(range(1, 5)))
        squares = [s + row for s in squares for row in rows if all(row[c] not in s[c::4] for c in range(4))]
    return squares


def assert_same_or_flagged(puzzle, site):
    """On a 4x4, the rules' definitions are asked about every grid, so the comparison of facts is tested too."""
    back, warnings = round_trip(puzzle, site)
    assert bool(back.unread) == bool(warnings)
    if not back.unread:
        assert not difference(puzzle, back)
        for square in latin_squares() if puzzle.grid.size == 4 else ():
            assert back.accepts(square) == puzzle.accepts(square)


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("name", CLUES)
def test_clues_read_back_whole(name, site):
    puzzle = Puzzle.build(size=6, rules=CLUES[name])
    back, warnings = round_trip(puzzle, site)
    assert (back.unread, warnings) == ([], [])
    assert not difference(puzzle, back)


@pytest.mark.parametrize("site", SITES)
def test_clues_may_cross_the_edge_of_a_torus(site):
    rules = [
        {"type": "thermometer", "cells": "r1c5 r1c6 r1c1 r6c2"},
        {"type": "whispers", "cells": "r3c6 r3c1"},
        {"type": "renban", "cells": "r4c2 r5c2 r6c2 r1c2 r2c2"},
        {"type": "kropki", "white": ["r4c6 r4c1"], "black": ["r6c4 r1c4"]},
        {"type": "greater-than", "pairs": ["r5c1 r5c6"]},
        {"type": "killer-cage", "cells": "r6c3 r1c3", "sum": 7},
        {"type": "sandwich", "line": "r2", "sum": 4},
    ]
    puzzle = Puzzle.build(size=6, topology="torus", rules=rules)
    back, _ = round_trip(puzzle, site)
    assert not back.unread and not difference(puzzle, back)


def test_those_are_all_the_rules_that_can_be_read_back():
    built_in = {name for name, rule in installed().rules.items() if rule.__module__.startswith("deduce_rules.")}
    tested = {table["type"] for tables in CLUES.values() for table in tables}
    assert built_in - tested - {rule.type for rule in examples.load("cascade").rules} == UNREAD


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("name", examples.names())
def test_the_examples_read_back_whole(name, site):
    puzzle = examples.load(name)
    back, _ = round_trip(puzzle, site)
    assert not back.unread and not difference(puzzle, back)
    assert (back.title, back.givens) == (puzzle.title, puzzle.givens)


def stored_clues():
    """For each type of rule, the smallest stored puzzle that has it."""
    files = sorted((Path(__file__).parents[1] / "data/puzzles").glob("*.jsonl"))
    texts = [json.loads(line)["toml"] for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    texts.sort(key=lambda text: (tomllib.loads(text).get("size", 9), len(text)), reverse=True)
    return {table["type"]: text for text in texts for table in tomllib.loads(text).get("rule", ())}


STORED = stored_clues()


@pytest.mark.parametrize("kind", sorted(STORED))
def test_no_rule_reads_back_as_another_in_silence(kind):
    assert_same_or_flagged(deduce.load(STORED[kind]), SITES[len(kind) % 2])


@pytest.mark.parametrize("site", SITES)
def test_nor_does_any_mixture(site):
    attack(puzzles(sizes=(4,), unique=False), lambda case: assert_same_or_flagged(case.puzzle, site), 4, 0.02)


def test_a_rule_that_rests_on_an_unread_one_is_unread_too():
    cages = [{"cells": [f"R1C{column}"], "value": letter} for column, letter in ((1, "A"), (2, "B"))]
    document = {"size": 4, "grid": [[{}] * 4] * 4, "cage": cages, "ruleset": "A and B differ by 2."}
    assert deduce.load(json.dumps(document)).unread[0] == "A and B differ by 2."
