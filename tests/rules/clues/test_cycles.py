"""The rules of Cyclic Modular Cascade in other layouts, with rules dropped and numbers changed, against brute force."""

import tomllib
from itertools import permutations, product
from math import gcd
from pathlib import Path

import pytest
from cascades import cascade

import deduce
from deduce.core.puzzle import filled, from_table
from deduce.testing.conformance import brute_force

FOUNDING = Path(__file__).parents[2] / "data" / "founding"
BY_CELL = ["cycle", "incongruent-neighbours"]


def founding(name="cascade-1"):
    return tomllib.loads((FOUNDING / f"{name}.toml").read_text())


def shifted(cycles):
    """Every grid whose rows are one of these cycles, each row a fixed number of places on from the last."""
    for cycle in cycles:
        size = len(cycle)
        for start, shift in product(range(size), [shift for shift in range(size) if gcd(shift, size) == 1]):
            yield [cycle[(start + column + shift * row) % size] for row in range(size) for column in range(size)]


def even(size):
    return [[place * k % size + 1 for place in range(size)] for k in range(1, size) if gcd(k, size) == 1]


def solutions(puzzle, grids):
    """Those of the grids that the definitions accept, and that cost least."""
    found = [digits for digits in grids if puzzle.accepts(digits)]
    for name in filter(None, (rule.objective for rule in puzzle.rules)):
        costs = [filled(puzzle.rules, digits).unknowns[name] for digits in found]
        found = [digits for digits, cost in zip(found, costs, strict=True) if cost == min(costs)]
    return found


def assert_right(puzzle, grids, **options):
    """The trace verifies, loses no digit of these solutions, and ends as their number demands."""
    trace, size = deduce.explain(puzzle, time_limit=None, **options), puzzle.grid.size
    verdict = deduce.verify(trace.to_json())
    assert verdict, verdict.message
    assert trace.status == ("contradiction", "solved", "stuck")[min(len(grids), 2)]
    for cell in puzzle.grid.cells:
        left = trace.candidates.get(puzzle.grid.name(cell), [trace.grid[cell // size][cell % size]])
        assert {digits[cell] for digits in grids} <= set(left)
    assert trace.render("text")
    return trace


def assert_argued(table):
    """With the window rule and two cycles, only even cycles can fit, and no supposition is needed."""
    puzzle = from_table(table)
    trace = assert_right(puzzle, solutions(puzzle, shifted(even(puzzle.grid.size))))
    assert {step.technique for step in trace.steps if step.what_if} <= {"least-cycle"}
    return trace


def test_the_cycle_rules_leave_108_grids():
    table = founding("cascade-no-sandwich")
    table["rule"] = [rule for rule in table["rule"] if rule["type"] != "minimal-cycle"]
    assert len(solutions(from_table(table), shifted(even(9)))) == 108


@pytest.mark.parametrize("dropped", [2, 3, 4, 5, 6, 9], ids=lambda index: founding()["rule"][index]["type"])
def test_with_a_rule_dropped(dropped):
    table = founding()
    del table["rule"][dropped]
    assert_argued(table)


def test_without_the_window_rule_the_cycle_may_be_uneven():
    table = founding()
    del table["rule"][1:3]
    trace = deduce.explain(from_table(table), max_difficulty=5.1, without=BY_CELL)
    assert trace.status == "stuck" and 0 in trace.candidates["row step"] and trace.candidates["column shift"] == [5]


@pytest.mark.parametrize("difference, status", [(0, "solved"), (4, "contradiction"), (25, "stuck"), (35, "solved")])
def test_with_another_difference(difference, status):
    table = founding()
    table["rule"][-1]["value"] = difference
    assert assert_argued(table).status == status


@pytest.mark.parametrize("weights", [[1, -2, 1], [2, -2, -2, 2], [1, -1, 0, 0, -1, 1]])
def test_with_other_weights(weights):
    table = founding("cascade-2")
    table["rule"][1]["weights"] = weights
    assert_argued(table)


def test_a_window_whose_weights_cancel_demands_nothing():
    rule = {"type": "window-congruence", "direction": "down", "weights": [1, 0, 0, 0, -1], "modulus": 4}
    assert deduce.explain(from_table({"size": 4, "topology": "torus", "rule": [rule]})).status == "stuck"


def test_an_uneven_cycle_is_copied_from_line_to_line():
    table = founding()
    table |= {"givens": "5127.3.94" + "." * 72, "rule": [table["rule"][index] for index in (0, 3)]}
    trace = deduce.explain(from_table(table), max_difficulty=5.1, without=BY_CELL)
    assert deduce.verify(trace.to_json()) and trace.status == "stuck" and 0 in trace.candidates["row step"]
    assert sum(step.technique == "cycle-copy" for step in trace.steps) >= 7
    assert sum(digit > 0 for row in trace.grid for digit in row) == 63


@pytest.mark.parametrize("size, given", [(5, 2), (7, 3), (8, 1), (11, 4)])
def test_at_another_size(size, given):
    rules = [{"type": "same-cycle", "direction": way} for way in ("right", "down")]
    rules += [{"type": "window-congruence", "direction": "down", "weights": [1, -2, 1], "modulus": size}]
    rules += [{"type": "killer-cage", "cells": "r2c1 r3c1", "sum": 7}, {"type": "kropki", "white": ["r1c2 r1c3"]}]
    givens = " ".join([str(given), *"." * (size**2 - 1)])
    assert_argued({"size": size, "topology": "torus", "regions": "none", "givens": givens, "rule": rules})


@pytest.mark.parametrize("seed", range(16))
def test_any_mixture_on_a_4x4_grid(seed):
    puzzle = cascade(seed, sizes=[4]).puzzle
    assert_right(puzzle, brute_force(puzzle))


@pytest.mark.parametrize("seed", range(6))
def test_any_cycle_on_a_5x5_grid(seed):
    table = cascade(seed, sizes=[5]).puzzle.to_table()
    both = [{"type": "same-cycle", "direction": way} for way in ("right", "down")]
    puzzle = from_table(table | {"rule": [*table.get("rule", []), *both]})
    assert_right(puzzle, solutions(puzzle, shifted((1, *rest) for rest in permutations(range(2, 6)))))


@pytest.mark.parametrize(
    "rule, cells",
    [
        ({"type": "window-congruence", "direction": "right", "weights": [1, 1, 1], "modulus": 3}, "r1c1 r1c4 r1c5"),
        ({"type": "incongruent-neighbours", "directions": ["right"], "modulus": 3}, "r1c1 r1c5"),
    ],
)
def test_windows_and_neighbours_wrap_only_on_a_torus(rule, cells):
    for topology in ("plane", "torus"):
        model = from_table({"size": 5, "topology": topology, "rule": [rule]}).model()
        spans = {model.grid.names(sorted(relation.variables)) for relation in model.relations}
        assert (cells in spans) == (topology == "torus")


@pytest.mark.parametrize(
    "topology, rule, why",
    [
        ("plane", {"type": "same-cycle", "direction": "right"}, 'Add topology = "torus"'),
        ("plane", {"type": "residue-cycle", "direction": "right", "modulus": 3}, 'Add topology = "torus"'),
        ("torus", {"type": "minimal-cycle", "direction": "down"}, 'Add a same-cycle with direction = "down"'),
        ("torus", {"type": "same-cycle", "direction": "rihgt"}, "Did you mean 'right'"),
        ("torus", {"type": "window-congruence", "direction": "right", "weights": [], "modulus": 9}, "'weights'"),
        ("torus", {"type": "window-congruence", "direction": "right", "weights": [1], "modulus": 0}, "'modulus'"),
        ("torus", {"type": "incongruent-neighbours", "directions": [], "modulus": 3}, "the list is empty"),
    ],
)
def test_bad_input_says_what_would_be_right(topology, rule, why):
    with pytest.raises(deduce.PuzzleError, match=why):
        from_table({"topology": topology, "rule": [rule]})
