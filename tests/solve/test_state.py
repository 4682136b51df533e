"""What a state keeps for techniques, and its clock."""

import pytest
from reading import puzzle

import deduce
from deduce.core.errors import OutOfTime
from deduce.solve.loop import Options, easiest, start


@pytest.mark.parametrize("name", ["streets-hard-1", "streets-medium-2", "chains"])
def test_losing_the_caches_changes_no_step(name):
    source = puzzle(name)
    state = start(source, Options())
    for move in deduce.explain(source)._moves:
        state._caches.clear()
        state._numbered.clear()
        again = easiest(state)
        assert again.technique is move.technique
        assert (again.deduction.removed, again.deduction.placed) == (move.deduction.removed, move.deduction.placed)
        state.apply(again.deduction)
    assert state.finished and not state.memo and not state.board.memo


def test_derived_sums_are_on_offer_from_the_start_unless_their_technique_is_left_out():
    assert start(puzzle("streets"), Options()).derived_clues()
    assert not start(puzzle("streets"), Options(without=("rule-of-45",))).derived_clues()


def test_a_fork_shares_no_cache_or_note():
    state = start(puzzle("streets"), Options())

    def empty(state):
        return []

    state.cache(empty).append(1), state.notes(empty).append(2), state.attain(state.candidates)
    assert (state.cache(empty), state.notes(empty), state.attained) == ([1], [2], True)
    assert (state.fork().cache(empty), state.fork().notes(empty), state.fork().attained) == ([], [], False)


def test_even_the_smallest_relation_looks_at_the_clock():
    state = start(deduce.load('size = 4\n[[rule]]\ntype = "kropki"\nwhite = ["r1c1 r1c2"]'), Options())
    state.deadline = 0
    with pytest.raises(OutOfTime):
        state.ways(state.model.relations[0])
    with pytest.raises(OutOfTime):
        state.ways_within(state.model.relations[0], state.candidates)
