"""What is remembered, or done in bulk, comes out as it would the slow way."""

import gc
import random

import pytest
from clues import puzzle as with_rules
from clues import rule
from reading import puzzle

import deduce
from deduce.core.bits import bits, mask_of
from deduce.solve.loop import Options, start
from deduce.tables import ways
from deduce.tables.board import board_of
from deduce.walkthrough.glances import Glances

LINE = "r1c2 r1c3 r1c4 r2c4"


def fresh_board(kind):
    return board_of(with_rules(rule(kind, LINE)).model())


def found(board, live):
    return ways.find_ways(board, board.model.relations[0], live, lambda: None)


@pytest.mark.parametrize("kind", ["whispers", "renban", "between-line"])
def test_a_clue_s_ways_do_not_depend_on_what_was_asked_before(kind):
    used, chance = fresh_board(kind), random.Random(1)
    for share in (0.3, 0.6, 0.4, 1, 0.7):
        live = mask_of(candidate for candidate in range(729) if chance.random() < share)
        assert found(used, live).edges == found(fresh_board(kind), live).edges


def test_ways_are_forgotten_once_there_are_too_many_or_other_boards_are_in_use(monkeypatch):
    board = fresh_board("whispers")
    first = found(board, -1)
    assert found(board, -1) is first
    for _ in range(3):
        found(fresh_board("whispers"), -1)
    assert (second := found(board, -1)) is not first
    monkeypatch.setattr(ways, "_MOST_KEPT", 10)
    found(board, ~(1 << 9))
    assert found(board, -1) is not second


def test_the_clauses_that_ways_empty_follow_the_candidates_down_and_up():
    source = puzzle("streets")
    first, moves = start(source, Options()), deduce.explain(source)._moves
    numbered, emptied = first.numbered(min(first.stated_clues(), key=lambda each: each.count)), 0
    for move in (moves[index] for index in (0, 10, 11, 30, 5, 20)):
        state = first.fork()
        state.change(state.candidates & ~move.candidates, move.known & ~state.placed)
        expected = {}
        for number, (clause, field) in enumerate(zip(state.board.clauses, state.fields(), strict=True)):
            left = (clause.mask & state.candidates & ~state.board.struck_by(way) for way in numbered.ways.fillings)
            if field and (barred := mask_of(index for index, some in enumerate(left) if not some)):
                expected[number] = barred
        assert numbered.emptying(state.candidates, state.open_tally()) == expected
        emptied += len(expected)
    assert emptied


def test_glances_taken_together_end_where_those_taken_in_turn_do():
    source = puzzle("streets")
    trace = deduce.explain(source)
    glances = Glances(trace._moves, trace._end)
    first, end = glances.ready(start(source, Options())), trace._end
    for move in trace._moves[::7]:
        for permitted in (end.placed, mask_of(bits(end.placed)[::2])):
            removed, slow = first.candidates & ~move.candidates, first.fork()
            slow.change(removed, move.known)
            list(glances.place(slow, permitted))
            quick = glances.after(first, removed, move.known, permitted)
            assert (quick.candidates, quick.placed) == (slow.candidates, slow.placed)


@pytest.mark.parametrize("young", [0, 700, 50_000])
def test_the_garbage_collector_is_left_as_it_was_found(young):
    usual = gc.get_threshold()
    gc.set_threshold(young, 5, 7)
    try:
        deduce.explain(puzzle("chains")).render()
        assert gc.get_threshold() == (young, 5, 7)
    finally:
        gc.set_threshold(*usual)
