"""Cycle steps tell their cases, are rated by them, and rest on nothing that a walkthrough leaves out."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from cascades import cascade, layout
from reading import puzzle, trace

import deduce
from deduce.core.puzzle import from_table
from deduce.plugin import State
from deduce.render.saved import to_json
from deduce.walkthrough import Walkthrough

DATA = Path(__file__).parents[2] / "data"
CAGES = tomllib.loads((DATA / "faults" / "cycle-fit-of-96-grids.toml").read_text())


def stored(name):
    return deduce.load(DATA / "cascades" / f"{name}.toml")


@cache
def cages():
    return deduce.explain(from_table(CAGES), time_limit=None, no_what_if=True)


def small(*clues, weights=(1, -2, 1), size=5, **keys):
    rules = [*CAGES["rule"][:2], CAGES["rule"][2] | {"weights": list(weights), "modulus": size}, *clues]
    return from_table(CAGES | {"size": size, "rule": rules} | keys)


def crossing_sandwiches():
    """No solution, which only the grids themselves show."""
    clues = [{"type": "sandwich", "line": line, "sum": name} for line, name in (("r1", "A"), ("c2", "B"))]
    return small(*clues, {"type": "unknown-difference", "between": ["A", "B"], "value": 1})


def named(trace, technique):
    return [step for step in trace.steps if step.technique == technique]


def test_cages_are_argued_by_their_sums_and_not_by_trying_grids():
    assert cages().status == "solved" and deduce.verify(cages().to_json())
    first = named(cages(), "cycle-fit")[0]
    assert "For the 17 cage at r8c2, 3x + 2k + m ≡ 17 (mod 9)." in first.text
    assert "With k = +1, +4 or −2 and m = 2k, 3x ≡ 4, 1 or 7, which no x gives." in first.text
    assert first.removed == [("row step", k) for k in (1, 4, 7)]


def test_every_case_of_a_value_that_goes_is_told():
    model, checked = cages().puzzle.model(), 0
    k, m = model.numbers["row step"], model.numbers["column shift"]
    for move, step in zip(cages()._moves, cages().steps, strict=True):
        if step.technique == "cycle-fit":
            steps, shifts = model.values_in(move.candidates, k), model.values_in(move.candidates, m)
            gone = {(a, b) for a in steps for b in shifts if {("row step", a), ("column shift", b)} & {*step.removed}}
            told = set()
            for some, shift in re.findall(r"With (?:k = ([−+\d, or]+?))?(?: and )?(?:m = (\d)k)?, (?![−+])", step.text):
                values = [int(value.replace("−", "-")) % 9 for value in re.findall(r"[−+]\d", some)]
                told |= {(a, b) for a in values or steps for b in ([int(shift)] if shift else shifts)}
            assert gone <= told
            checked += len(gone)
    assert checked == 17


def test_a_step_with_more_cases_is_harder():
    by_cases = {step.text.count("would be"): step.difficulty for step in named(cages(), "cycle-fit")}
    assert 3.8 <= by_cases[1] < by_cases[4]


def test_too_many_cases_make_a_what_if_that_shows_them_all():
    solved = deduce.explain(crossing_sandwiches(), time_limit=None)
    assert solved.status == "contradiction" and deduce.verify(solved.to_json())
    step = named(solved, "cycle-what-if")[0]
    assert step.what_if and step.difficulty == 8.3 and step.text.count("if r1c1 = ") == 4 * 5
    assert deduce.explain(crossing_sandwiches(), time_limit=None, no_what_if=True).status == "stuck"


def test_no_step_takes_the_grids_as_one_clue():
    solved = deduce.explain(from_table(CAGES), time_limit=None, max_difficulty=5.1, without=["cycle-fit"])
    assert solved.status == "stuck" and len(solved.candidates["row step"]) == 6


def test_a_window_rule_without_algebra_tells_each_dead_end_or_is_a_what_if():
    (step,) = named(deduce.explain(small(weights=(1, -3, 3, -1)), time_limit=None), "cycle-windows")
    assert "cannot go on from 1→2→3→4→5, 1→2→4, 1→2→5, 1→3→2," in step.text
    larger = small(weights=(1, -4, 6, -4, 1), size=7)
    searched = deduce.explain(larger, time_limit=None, without=["cycle", "what-if", "long-what-if"])
    assert [(step.what_if, step.difficulty) for step in named(searched, "cycle-tour")] == [(True, 8.3)]
    assert deduce.verify(searched.to_json()) and not named(searched, "cycle-windows")


def test_the_cascade_is_rated_by_its_theorems():
    assert (trace("cascade").rating.score, trace("cascade").rating.band) == (5.0, "expert")
    limited = deduce.explain(small(givens="1" + "." * 24), time_limit=None, max_difficulty=3.5)
    assert not {"cycle-windows", "commuting-cycles", "cycle-shift", "cycle-fit"} & set(limited.rating.techniques)


def test_the_first_step_to_use_the_shift_is_as_hard_as_the_theorem():
    solved = deduce.explain(puzzle("cascade-2"), time_limit=None, without=["commuting-cycles"])
    first = next(step for step in solved.steps if "column shift" in dict(step.removed))
    assert first.difficulty == 5.0 and "either order" in first.text


def test_taking_the_least_cost_is_as_hard_as_the_steps_that_finish_the_grid():
    hard, easy = stored("least-cost-hard"), stored("least-cost-easy")
    solved = deduce.explain(hard, time_limit=None)
    assert [step.difficulty for step in named(solved, "least-cost")] == [named(solved, "what-if")[0].difficulty]
    assert not named(deduce.explain(hard, time_limit=None, max_difficulty=8), "least-cost")
    assert [step.difficulty for step in named(deduce.explain(easy, time_limit=None), "least-cost")] == [5.4]
    assert not named(deduce.explain(easy, time_limit=None, no_what_if=True), "least-cost")


def test_refuting_the_least_cost_is_rated_as_a_what_if():
    solved = deduce.explain(cascade(9).puzzle, time_limit=None)
    refutations = [step for step in named(solved, "least-cost") if step.text.startswith("Suppose")]
    assert refutations and {step.difficulty for step in refutations} == {8.3}


@pytest.mark.parametrize("source", ["cascade-2", "cascade-least-1", 2])
def test_a_short_walkthrough_shows_both_steps_before_it_fills_the_grid(source):
    solved = trace(source) if isinstance(source, str) else deduce.explain(layout(source).puzzle, time_limit=None)
    told = Walkthrough(solved)
    model, fill = solved.puzzle.model(), told.proof()._moves[-1]
    state = State(told.end.board, solved.puzzle.givens)
    for move in told.moves[:-1]:
        state.apply(move.deduction)
    left = state.candidates
    assert fill.technique.name == "cycle-fill" and deduce.verify(to_json(told.proof()))
    assert all(len(model.values_in(left, model.numbers[name])) == 1 for name in ("row step", "column shift"))
    assert solved.rating.hardest in [move.technique.name for move in told.moves]
    assert all("cycle" in move.technique.name for move in told.moves)
    lines = [line for line in solved.render().splitlines() if not line.startswith(("    +-", "    | "))]
    assert len(" ".join(lines).split()) < 800


def test_a_rating_says_so_if_its_hardest_step_is_left_out():
    solved = deduce.explain(stored("hardest-left-out"), time_limit=None)
    short, full = Walkthrough(solved), Walkthrough(solved, full=True)
    assert solved.rating.hardest not in [move.technique.name for move in short.moves]
    assert dict(short.closing)["Rating"].endswith("The hardest step is shown only by --full.")
    assert "--full" not in dict(full.closing)["Rating"] + dict(Walkthrough(trace("cascade")).closing)["Rating"]
