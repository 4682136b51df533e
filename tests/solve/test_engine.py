"""The loop, its options and its endings."""

import gc
import weakref

import pytest
from clues import explained, puzzle, rule
from fogs import MIST

import deduce
from deduce.solve.loop import Options

MEDIUM = "6...7.25....5..718......9.6..9..45....4.26....6...81...9..8.......247....32......"


@pytest.mark.parametrize(("total", "status"), [(0, "stuck"), (1, "contradiction")])
def test_a_sum_whose_terms_cancel_is_a_contradiction_only_if_false(total, status):
    assert explained(rule("sum", "r1c1 r2c2", weights=[0, 0], sum=total), size=4).status == status


def test_no_step_is_harder_than_the_ceiling():
    classic = deduce.load(MEDIUM)
    score = deduce.explain(classic).rating.score
    assert deduce.explain(classic, max_difficulty=score).status == "solved"
    below = deduce.explain(classic, max_difficulty=score - 0.1)
    assert below.status == "stuck"
    assert max(step.difficulty for step in below.steps) < score


def test_options_do_not_leak_between_puzzles_that_share_a_grid():
    first = deduce.explain(deduce.load(MEDIUM)).to_json()
    without = deduce.explain(deduce.load(MEDIUM), without=["hidden-single"])
    assert "hidden-single" not in {step.technique for step in without.steps}
    assert deduce.explain(deduce.load(MEDIUM)).to_json() == first


def test_an_unknown_technique_suggests_the_nearest():
    with pytest.raises(deduce.PuzzleError, match="x-wing"):
        deduce.explain(deduce.load(MEDIUM), without=["xwing"])


def test_a_sum_with_more_combinations_is_harder():
    def first_step(total):
        return explained(rule("killer-cage", "r1c1 r1c2 r1c3 r1c4", sum=total), upto=3).steps[0].difficulty

    assert (first_step(10), first_step(14)) == (2.4, 2.6)


def test_a_variant_s_tables_go_with_its_puzzle():
    trace = deduce.explain(puzzle(rule("killer-cage", "r1c1 r1c2", sum=3), size=4))
    board = weakref.ref(trace.puzzle.model().board)
    del trace
    gc.collect()
    assert board() is None


@pytest.mark.parametrize("text", [MEDIUM, MIST])
def test_a_watcher_sees_each_move_of_the_solve_and_no_other(text):
    seen = []
    trace = deduce.Trace._solving(deduce.load(text), Options(), seen.append)
    assert seen and seen == trace._moves
