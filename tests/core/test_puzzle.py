"""Building a puzzle from Python values, and changing it."""

import pytest

import deduce
from deduce import Puzzle, PuzzleError, examples

ROWS = [[1, 0, 0, 4], [0, 4, 0, 0], [0, 0, 0, 0], [2, 0, 0, 3]]
FLAT = [digit for row in ROWS for digit in row]
CAGE = {"type": "killer-cage", "cells": ("r1c2", "r1c3"), "sum": 5}
NAMED = {"r1c1": 1, "r1c4": 4, "r2c2": 4, "r4c1": 2, "r4c4": 3}
TEXT = "1..4.4......2..3"


@pytest.mark.parametrize("givens", [ROWS, FLAT, NAMED, TEXT, list(TEXT), ["1..4", ".4..", "....", "2..3"]])
def test_givens_in_any_shape(givens):
    assert list(Puzzle.build(size=4, givens=givens).givens) == FLAT


def test_large_digits():
    assert Puzzle.build(size=12, givens={"r12c12": 11}).givens[-2:] == (0, 11)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"givens": FLAT[1:]}, "there are 15 entries"),
        ({"givens": [12, *FLAT[1:]]}, "12 is not a whole number from 0 to 4"),
        ({"givens": [ROWS[0], 1, 2, 3]}, "row 2 is not a list of 4"),
        ({"givens": {"r5c1": 1}}, "not a cell"),
        ({"givens": 7}, "not text"),
        ({"rules": CAGE}, "one list of tables"),
        ({"rules": [CAGE | {"type": "kiler-cage"}]}, "Did you mean 'killer-cage'"),
        ({"titel": "x"}, "Did you mean 'title'"),
    ],
)
def test_bad_values(keys, message):
    with pytest.raises(PuzzleError, match=message):
        Puzzle.build(size=4, **keys)


def test_other_givens_share_the_model():
    puzzle = Puzzle.build(size=4, rules=[CAGE], title="A", fog={"lit": "r1c1"})
    model, other = puzzle.model(), puzzle.replace(givens=ROWS)
    assert other.model() is model
    assert other.to_table() == puzzle.to_table() | {"givens": "1..4\n.4..\n....\n2..3\n"}
    assert not any(puzzle.givens)


def test_other_rules_keep_all_else():
    puzzle = examples.load("cascade")
    puzzle.unread, puzzle._origins = ["A sentence."], {1: "The windows."}
    other = puzzle.replace(rules=[CAGE, *puzzle.rules])
    assert other.to_table() | {"rule": other.to_table()["rule"][1:]} == puzzle.to_table()
    assert (other.unread, other._origins) == (["A sentence."], {2: "The windows."})
    assert puzzle.replace(rules=None).rules == ()


def test_a_stored_solution_stays_only_while_it_fits():
    puzzle = Puzzle.build(size=4, givens=ROWS)
    puzzle.stored_solution = solution = tuple(digit for row in deduce.check(puzzle).grids[0] for digit in row)
    assert puzzle.replace(rules=[CAGE]).stored_solution == solution
    assert puzzle.replace(givens={"r1c1": 2}).stored_solution == ()
