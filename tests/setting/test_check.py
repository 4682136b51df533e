"""`deduce check`: its answers against brute force, its report, and its place as the only search."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from proved import trace

import deduce
from deduce.cli import main
from deduce.core.errors import OutOfTime
from deduce.core.puzzle import from_table
from deduce.testing.cases import blank, with_clues, with_givens
from deduce.testing.conformance import brute_force
from deduce.testing.grids import solved_grid

FOUNDING = Path(__file__).parents[1] / "data" / "founding"
ONE = "1..4.4....4..3.1"
SEVERAL = "12343412........"
NONE = """size = 4
givens = "1... .... .... ...2"
[[rule]]
type = "killer-cage"
cells = "r1c2 r1c3"
sum = 3
[[rule]]
type = "killer-cage"
cells = "r3c1 r3c2"
sum = 5
"""


def run(capsys, *words):
    status = main(["check", *words])
    return status, capsys.readouterr().out


def test_one_solution(capsys):
    status, text = run(capsys, ONE)
    assert status == 0 and text.startswith("One solution.")
    report = json.loads(run(capsys, ONE, "--format", "json")[1])
    assert report["solutions"] == 1 and [sum(report["grids"][0], [])] == brute_force(deduce.load(ONE))


def test_several_solutions_show_two_and_where_they_differ(capsys):
    status, text = run(capsys, SEVERAL, "--true-candidates")
    report = json.loads(run(capsys, SEVERAL, "--format", "json", "--true-candidates")[1])
    one, other = (sum(grid, []) for grid in report["grids"])
    cells = [f"r{cell // 4 + 1}c{cell % 4 + 1}" for cell in range(16) if one[cell] != other[cell]]
    assert one in brute_force(deduce.load(SEVERAL)) and other in brute_force(deduce.load(SEVERAL))
    assert (status, report["solutions"], report["differences"]) == (1, 2, cells) and cells
    assert text.count("*") == 1 + 2 * len(cells) and all(cell in text for cell in cells)
    assert report["true_candidates"]["r3c1"] == [2, 4] and "24 13 24 13" in text


def test_no_solution_names_the_conflict_and_argues_it(capsys):
    status, text = run(capsys, NONE)
    report = json.loads(run(capsys, NONE, "--format", "json")[1])
    assert (status, report["solutions"]) == (3, 0)
    assert report["conflict"] == ["the given 1 in r1c1", "the 3 cage at r1c2"] and not report["argument_uses_more"]
    assert "3 cage at r1c2" in " ".join(report["argument"]) and "r3c1" not in text and "Why:" in text


def test_single_dots_are_clues_of_their_own():
    dots = {"type": "kropki", "white": ["r4c1 r4c2", "r1c1 r1c2"], "black": ["r3c3 r3c4"]}
    result = deduce.check(from_table({"size": 4, "givens": "13.. .... .... ....", "rule": [dots]}))
    assert result.conflict == ["the given 1 in r1c1", "the given 3 in r1c2", "the white dot at r1c1-r1c2"]


def test_regions_that_cannot_be_filled_blame_no_clue():
    result = deduce.check(from_table({"size": 4, "regions": "AAAB CBBA CCBC DDDD", "givens": "." * 16}))
    assert (result.solutions, result.conflict) == (0, []) and "No clue is to blame" in str(result)


def draft(seed, types):
    random = Random(seed)
    case = with_clues(random, blank(*solved_grid(random, 4, seed % 2 == 0, "boxes")), random.sample(types, 3))
    return random, with_givens(random, case, 0.15, unique=True).puzzle


def by_name(puzzle):
    """Each given and rule under the name that `check` gives it, as a table of keys."""
    names = [rule.name for rule in puzzle.rules]
    assert len(set(names)) == len(names)
    givens = {f"the given {d} in {puzzle.grid.name(c)}": (c, d) for c, d in enumerate(puzzle.givens) if d}
    return givens | dict(zip(names, (rule.table for rule in puzzle.rules), strict=True))


def solutions(puzzle, clues):
    givens = dict(clue for clue in clues if isinstance(clue, tuple))
    keys = {"givens": "".join(str(givens.get(c, ".")) for c in range(16))}
    return brute_force(from_table(puzzle.to_table() | keys | {"rule": [c for c in clues if isinstance(c, dict)]}))


WHOLE_CLUES = ["killer-cage", "arrow", "thermometer", "modular-line", "diagonal", "sandwich", "renban", "anti-king"]


@pytest.mark.parametrize("seed", range(12))
def test_a_conflict_is_minimal_by_brute_force(seed):
    random, puzzle = draft(seed, WHOLE_CLUES)
    (solution,), givens = brute_force(puzzle), list(puzzle.givens)
    cell = random.choice([cell for cell, digit in enumerate(givens) if not digit])
    givens[cell] = solution[cell] % 4 + 1
    puzzle = deduce.Puzzle(puzzle.grid, givens, puzzle.rules)
    result = deduce.check(puzzle)
    conflict = [by_name(puzzle)[name] for name in result.conflict]
    assert result.solutions == 0 and result.argument and not solutions(puzzle, conflict)
    assert all(solutions(puzzle, [other for other in conflict if other is not clue]) for clue in conflict)


@pytest.mark.parametrize("seed", range(12))
def test_the_unneeded_clues_are_those_of_brute_force(seed):
    _, puzzle = draft(seed, WHOLE_CLUES)
    clues = by_name(puzzle)
    spare = [name for name in clues if len(solutions(puzzle, [c for n, c in clues.items() if n != name])) == 1]
    assert deduce.check(puzzle, unneeded=True).unneeded == spare


def test_the_unneeded_clues_are_reported_only_on_request(capsys):
    assert "could go" not in run(capsys, ONE)[1] and deduce.check(deduce.load(ONE)).unneeded is None
    assert "could go" in run(capsys, ONE, "--unneeded")[1]


def test_minimising_decides_between_grids():
    rules = [{"type": "same-cycle", "direction": "right"}, {"type": "minimal-cycle", "direction": "right"}]
    table = {"size": 4, "topology": "torus", "regions": "none", "givens": "13.. 3... 2... 4..."}
    assert deduce.check(from_table(table | {"rule": rules[:1]})).solutions == 2
    result = deduce.check(from_table(table | {"rule": rules}), unneeded=True)
    assert (result.solutions, result.cost, result.grids[0][0]) == (1, 6, [1, 3, 4, 2])
    assert "the cost of the row cycle" not in result.unneeded and "The least cost is 6" in str(result)


def test_out_of_time_it_says_unknown(capsys):
    words = [str(FOUNDING / "cascade-1.toml"), "--time-limit", "1e-9"]
    status, text = run(capsys, *words)
    assert status == 1 and text.startswith("Unknown")
    assert json.loads(run(capsys, *words, "--format", "json")[1])["solutions"] is None


@pytest.mark.parametrize("source, truth", [(ONE, 1), (NONE, 0)])
def test_whenever_time_runs_out_it_claims_only_what_it_knows(source, truth, monkeypatch):
    """The clock is replaced by one that stands still for so many readings."""
    seen = set()
    whole = deduce.check(deduce.load(source), unneeded=True)
    for readings in [0, *(int(1.3**power) for power in range(40))]:
        clock = iter([0] * readings)

        def tick(pulse, clock=clock):
            if next(clock, None) is None:
                raise OutOfTime

        monkeypatch.setattr("deduce.setting.pulse.Pulse.tick", tick)
        result = deduce.check(deduce.load(source), unneeded=True)
        assert result.solutions in (None, truth) and set(result.unneeded or ()) <= set(whole.unneeded or ())
        assert ("time limit passed" in str(result)) == bool(result.unfinished)
        seen.add(tuple(result.unfinished))
        if not result.unfinished:
            break
    assert len(seen) == 3 and result.to_json() == whole.to_json()


def test_explain_points_to_check_when_stuck(capsys):
    assert main(["explain", SEVERAL]) == 1 and "deduce check" in capsys.readouterr().out


def test_no_other_command_loads_the_search(tmp_path):
    (tmp_path / "trace.json").write_text(json.dumps(trace("chains")))
    lines = [["explain", SEVERAL], ["hint", ONE], ["rate", ONE], ["verify", str(tmp_path / "trace.json")]]
    code = f"import sys, deduce.cli; [*map(deduce.cli.main, {lines})]; sys.exit('deduce.search' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert result.returncode == 0 and b"steps hold" in result.stdout
