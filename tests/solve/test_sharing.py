"""Results cross between processes, and puzzles between threads."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from reading import CLASSICS, puzzle, with_clue

import deduce
import deduce.examples
from deduce.core.registry import installed


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


def values(trace):
    steps = [(s.technique, s.difficulty, s.what_if, s.placed, s.removed, s.text) for s in trace.steps]
    return trace.status, trace.grid, trace.candidates, trace.warnings, steps, trace.rating.lines(), repr(trace)


@pytest.mark.parametrize("name", ["streets", "chains", "streets-broken-1"])
def test_a_trace_and_its_parts_can_be_pickled(name):
    trace = deduce.explain(puzzle(name))
    other = copied(copied(trace))
    assert isinstance(other, deduce.Trace) and values(other) == values(trace)
    assert "_moves" not in vars(other), "reading its values must not solve it again"
    assert other.to_json() == trace.to_json() and other.render() == trace.render()
    assert copied(trace.rating).to_table() == trace.rating.to_table()
    assert copied(trace.steps[0]).text == trace.steps[0].text


@pytest.mark.parametrize("options", [{"time_limit": 0}, {"max_difficulty": 1.5}])
def test_so_can_an_unfinished_one(options):
    trace = deduce.explain(deduce.examples.load("streets"), **options)
    assert trace.status != "solved" and copied(trace).to_json() == trace.to_json()


def test_a_trace_from_other_techniques_is_not_retold_wrongly():
    other = copied(deduce.explain(deduce.load(CLASSICS["chains"])))
    other._options = other._options._replace(without=("hidden-single",))
    with pytest.raises(deduce.PuzzleError, match="Explain it again"):
        other.render()


@pytest.mark.parametrize("kind", sorted(installed().rules))
def test_a_puzzle_of_any_rule_can_be_pickled_once_it_has_a_model(kind):
    source = with_clue(kind)
    facts = list(source.model().keys.values())
    for other in copied(source), copy.copy(source):
        assert other.to_table() == source.to_table() and list(other.model().keys.values()) == facts


def test_a_diagnosis_can_be_pickled():
    result = deduce.check(puzzle("streets"))
    assert str(copied(result)) == str(result)


def test_threads_may_share_a_fresh_puzzle():
    expected, interval = deduce.explain(puzzle("streets")).to_json(), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            traces = list(pool.map(deduce.explain, [deduce.examples.load("streets")] * 4))
            assert list(pool.map(deduce.Trace.to_json, traces)) == [expected] * 4
    finally:
        sys.setswitchinterval(interval)
