"""`generate`: each puzzle is held against search and a real solve, never against what a seed once gave."""

import json
import subprocess
import sys
from itertools import islice, pairwise
from pathlib import Path

import pytest

import deduce
from deduce import OrderUnmet, Puzzle, PuzzleError, examples, generate
from deduce.cli import main
from deduce.setting.room import pieces
from deduce.setting.symmetry import SYMMETRIES

PEAKS = Path(__file__).parents[2] / "examples" / "deduce-peaks" / "deduce_peaks.py"


def sound(count=1, **order):
    """The puzzles of an order, read back from their lines, once each has been seen to be what its line says."""
    puzzles = []
    for made in generate(count, seed=1, time_limit=None, **order):
        row = json.loads(made.to_json())
        puzzle = deduce.load(row["puzzle"])
        found, trace = deduce.check(puzzle, time_limit=None), deduce.explain(puzzle, time_limit=None)
        assert (found.solutions, found.grids, trace.grid) == (1, [row["grid"]], row["grid"])
        assert (trace.rating.score, trace.rating.hardest) == (row["score"], row["hardest"])
        assert not any(step.what_if for step in trace.steps)
        puzzles.append((puzzle, trace.rating))
    assert len(puzzles) == count
    return puzzles


@pytest.mark.parametrize("band", ["easy", "medium", "hard"])
def test_a_band(band):
    assert [rating.band for _, rating in sound(band=band)] == [band]


def test_a_range_of_scores():
    assert all(2.0 <= rating.score <= 2.3 for _, rating in sound(2, score=(2.0, 2.3)))


def test_nothing_as_easy_will_do_for_a_technique_that_is_needed():
    [(puzzle, rating)] = sound(needs="pointing")
    assert rating.hardest == "pointing"
    assert deduce.explain(puzzle, without=["pointing"], max_difficulty=rating.score).status == "stuck"


def test_no_given_can_go_without_making_it_harder():
    [(puzzle, rating)] = sound(size=6, symmetry="none")
    for cell in (cell for cell, digit in enumerate(puzzle.givens) if digit):
        fewer = puzzle.replace(givens=[digit * (at != cell) for at, digit in enumerate(puzzle.givens)])
        assert deduce.explain(fewer, max_difficulty=rating.score).status == "stuck"


MOVES = {
    "half-turn": lambda r, c: (5 - r, 5 - c),
    "quarter-turn": lambda r, c: (c, 5 - r),
    "left-right": lambda r, c: (r, 5 - c),
    "top-bottom": lambda r, c: (5 - r, c),
    "diagonal": lambda r, c: (c, r),
}


@pytest.mark.parametrize("symmetry", sorted(SYMMETRIES.keys() - {"none"}))
def test_symmetric_givens(symmetry):
    [(puzzle, _)] = sound(size=6, symmetry=symmetry)
    places = {divmod(cell, 6) for cell, digit in enumerate(puzzle.givens) if digit}
    for move in MOVES.values() if symmetry == "full" else [MOVES[symmetry]]:
        assert {move(*place) for place in places} == places


def test_symmetric_cages():
    [(puzzle, _)] = sound(size=6, rules=["killer-cage"], symmetry="half-turn", score=(0, 2.9))
    cages = {frozenset(rule.cells) for rule in puzzle.rules}
    assert {frozenset(35 - cell for cell in cage) for cage in cages} == cages


@pytest.mark.parametrize("size", [4, 5, 10])
def test_other_sizes(size):
    assert sound(size=size, band="easy")[0][0].grid.size == size


def test_a_mixed_layout_looks_hand_set():
    [(puzzle, rating)] = sound(size=6, rules=["killer-cage", "kropki", "modular-line"], band="medium")
    cages, dots, lines = ([r for r in puzzle.rules if r.type == t] for t in ("killer-cage", "kropki", "modular-line"))
    assert cages and lines and len(dots) == 1 and not dots[0].negative
    for clues in (cages, lines):
        cells = [cell for rule in clues for cell in rule.cells]
        assert len(set(cells)) == len(cells)
    assert all(len(cage.cells) > 1 and pieces(puzzle.grid, cage.cells) == 1 for cage in cages)
    for line in lines:
        steps = pairwise(divmod(cell, 6) for cell in line.cells)
        assert line.period == 3 and all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in steps)
    assert rating.uncited_clues == [] and sum(map(bool, puzzle.givens)) < 4


def test_rules_that_the_grid_must_be_filled_to_meet():
    [(puzzle, _)] = sound(size=6, rules=["diagonal", "diagonal"], band="easy")
    assert sorted(rule.table["direction"] for rule in puzzle.rules) == ["down-right", "up-right"]


def test_like_cascade():
    like = examples.load("cascade")
    puzzle = next(generate(like=like, seed=1, time_limit=None, band="easy")).puzzle
    assert [rule.table | {"line": ""} for rule in puzzle.rules] == [rule.table | {"line": ""} for rule in like.rules]
    assert puzzle.grid.torus and puzzle.grid.layout != like.grid.layout and not puzzle.title
    assert all(len(cells) == 9 and pieces(puzzle.grid, cells) == 1 for cells in puzzle.grid.regions().values())


def test_like_keeps_each_rules_settings():
    formula = {"type": "formula", "cells": "r1c1 r1c2", "holds": "sum(d) == 5", "sentence": "These make 5."}
    parity = {"type": "modular-line", "cells": "r2c1 r2c2 r2c3", "modulus": 2, "colour": "#FF0000"}
    like = Puzzle.build(size=4, rules=[formula, parity])
    [(puzzle, _)] = sound(like=like, score=(0, 2.9))
    kinds = [{str(sorted((rule.table | {"cells": ""}).items())) for rule in each.rules} for each in (puzzle, like)]
    assert kinds[0] == kinds[1]


def test_a_plugins_rule_and_any_number_of_jobs():
    words = [sys.executable, "-m", "deduce", "generate", "--plugin", PEAKS, "--rules", "peak", "--size", "4"]
    words += ["--count", "2", "--seed", "3", "--time-limit", "inf"]
    one, two = (subprocess.run([*words, "--jobs", jobs], capture_output=True, check=True).stdout for jobs in "12")
    assert one == two and ['type = "peak"' in json.loads(line)["puzzle"] for line in one.splitlines()] == [True] * 2


def test_seeds():
    def lines(count, seed):
        return [made.to_json() for made in generate(count, size=4, seed=seed)]

    assert lines(3, 1)[:2] == lines(2, 1) != lines(2, 2)
    made = next(generate(size=4))
    assert [made.to_json()] == lines(1, made.seed)


def test_puzzles_are_different_and_made_on_demand():
    made = list(islice(generate(10**9, size=4, seed=1, symmetry="full"), 40))
    assert len({each.puzzle.givens for each in made}) == 40 and made[-1].number == 40


def test_progress_can_cancel():
    def cancel(news):
        raise KeyboardInterrupt(news)

    with pytest.raises(KeyboardInterrupt, match="grid"):
        next(generate(progress=cancel))


def test_an_order_that_cannot_be_met_says_what_came_nearest(monkeypatch):
    monkeypatch.setattr("deduce.setting.quest._tries", lambda size: 2)
    with pytest.raises(OrderUnmet, match=r"no puzzle that needs jellyfish was found in 2 tries\. Of 8") as caught:
        next(generate(size=4, needs="jellyfish", seed=1))
    assert deduce.check(caught.value.nearest.puzzle).solutions == 1


def test_a_kind_of_clue_with_no_step_so_easy():
    with pytest.raises(OrderUnmet, match="No clue of the type 'sandwich' gave a step that easy"):
        next(generate(size=4, rules=["sandwich"], band="easy", seed=1, time_limit=None))


@pytest.mark.parametrize("existed", [False, True])
def test_what_was_made_is_kept_and_replaces_nothing(existed, tmp_path, monkeypatch, capsys):
    def two_only(*arguments, **keywords):
        yield from generate(2, size=4)
        raise OrderUnmet("none was found.")

    monkeypatch.setattr("deduce.cli.generate.generate", two_only)
    file = tmp_path / "bank.jsonl"
    if existed:
        file.write_text("old\n")
    kept = Path(f"{file}.partial") if existed else file
    assert main(["generate", "--count", "3", "-o", str(file)]) == 1
    assert f"Made: 2 of 3, in {kept}." in capsys.readouterr().err and len(kept.read_text().splitlines()) == 2
    assert not existed or file.read_text() == "old\n"


def test_the_command_writes_a_bank_or_one_puzzle(tmp_path):
    for name, count in (("bank.jsonl", 2), ("one.toml", 1)):
        (tmp_path / name).write_text("old")
        assert main(["generate", "--size", "4", "-n", str(count), "--score", "-2", "-o", str(tmp_path / name)]) == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bank.jsonl", "one.toml"]
    assert main(["check", str(tmp_path / "one.toml")]) == 0
    assert [len(json.loads(line)["puzzle"]) for line in (tmp_path / "bank.jsonl").read_text().splitlines()] == [16, 16]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"count": 0}, "not a count"),
        ({"jobs": 0}, "not a number of jobs"),
        ({"seed": "x"}, "not a seed"),
        ({"size": 17}, "not a size"),
        ({"rules": ["killer"]}, "Did you mean 'killer-cage'"),
        ({"band": "hrad"}, "Did you mean 'hard'"),
        ({"band": "hard", "score": (1, 2)}, "not both"),
        ({"score": (3, 2)}, "not a range"),
        ({"needs": "what-if"}, "is a what-if"),
        ({"needs": "x-wing", "band": "easy"}, "scores 3.2 or more"),
        ({"needs": "kropki-dot"}, "never used in a classic"),
        ({"symmetry": "halfturn"}, "Did you mean 'half-turn'"),
        ({"like": Puzzle.build(size=4), "size": 6}, "has size 4"),
        ({"like": Puzzle.build(size=4, fog={"lit": "r1c1"})}, "has fog"),
    ],
)
def test_a_bad_order_is_refused_at_once(order, message):
    with pytest.raises(PuzzleError, match=message):
        generate(**order)
