"""The twenty puzzles under the two founding rule sets, each held to data/founding/expected.json."""

import json
from functools import cache
from pathlib import Path

import pytest

import deduce

FOLDER = Path(__file__).parents[1] / "data" / "founding"
EXPECTED = {name.removesuffix(".toml"): v for name, v in json.loads((FOLDER / "expected.json").read_text()).items()}
PLAIN = ["cascade-1", "cascade-2", *(name for name in EXPECTED if "easy" in name or "medium" in name)]


@cache
def puzzle(name):
    return deduce.load(FOLDER / f"{name}.toml")


@cache
def explained(name):
    return deduce.explain(puzzle(name), time_limit=None)


def flat(grid):
    return "".join(str(digit) for row in grid for digit in row)


def test_every_file_is_expected():
    assert {file.stem for file in FOLDER.glob("*.toml")} == set(EXPECTED) and len(EXPECTED) == 20


@pytest.mark.parametrize("name", EXPECTED)
def test_explain_ends_as_expected_and_its_trace_verifies(name):
    expected, trace = EXPECTED[name], explained(name)
    assert trace.status == ("contradiction", "solved", "stuck")[min(expected["solutions"], 2)]
    if "solution" in expected:
        assert flat(trace.grid) == expected["solution"]
    for cell, digits in enumerate(expected.get("true_candidates", "").split()):
        row, column = divmod(cell, 9)
        left = trace.candidates.get(f"r{row + 1}c{column + 1}", [trace.grid[row][column]])
        assert set(map(int, digits)) <= set(left)
    verdict = deduce.verify(trace.to_json())
    assert verdict.valid and not verdict.assuming_unique, verdict.message


@pytest.mark.parametrize("name", EXPECTED)
def test_check_agrees(name, monkeypatch):
    # On a busy machine, the argument would be given up.
    monkeypatch.setattr("deduce.setting.argument._MOST_SECONDS", float("inf"))
    expected = EXPECTED[name]
    result = deduce.check(puzzle(name), time_limit=None, true_candidates=True)
    assert result.solutions == min(expected["solutions"], 2)
    if "solution" in expected:
        assert [flat(grid) for grid in result.grids] == [expected["solution"]]
    elif "true_candidates" in expected:
        assert " ".join(flat([digits]) for digits in result.true_candidates.values()) == expected["true_candidates"]
    else:
        assert result.conflict and result.argument


@pytest.mark.parametrize("name", PLAIN)
def test_no_what_if_is_needed(name):
    assert not any(step.what_if for step in explained(name).steps)


@pytest.mark.parametrize("name", ["cascade-1", "cascade-2"])
def test_a_cascade_is_argued_from_its_cycle_and_not_cell_by_cell(name):
    steps = explained(name).steps
    assert len(steps) <= 25 and steps[-1].technique == "cycle-fill" and len(steps[-1].placed) > 60
    argued = [step.technique for step in steps if step.difficulty >= 3]
    assert {"cycle-step", "commuting-cycles", "cycle-shift"} <= set(argued)
    # The difference of 5 leaves only the middle cost, so taking the cheapest cycle first would be wrong.
    step = next(step for step in steps if step.technique == "cycle-step")
    assert [value for unknown, value in step.removed if unknown == "row step"] == [1, 4, 5, 8]


def test_minimising_decides_only_once_other_steps_have_run_out():
    (step,) = [step for step in explained("cascade-least-1").steps if step.what_if]
    assert (step.technique, step.removed) == ("least-cycle", [("cycle cost", 40)])
    assert deduce.explain(puzzle("cascade-least-1"), no_what_if=True).status == "stuck"
