"""No search passes for a plain step, and no step for an easier one than its proof allows."""

from random import Random

import pytest
from proved import assert_rejected, first, trace

import deduce
from deduce.checker.bounds import limits
from deduce.checker.chains import Chains
from deduce.checker.logic import Logic, Premises, Rejected
from deduce.checker.replay import Replay
from deduce.core.bits import bits, mask_of
from deduce.core.facts import Automaton
from deduce.core.puzzle import from_table
from deduce.search.solutions import digits_of
from deduce.search.solver import Solver
from deduce.tables.board import board_of
from deduce.tables.ways import find_ways
from deduce.testing.cases import blank, position, with_clues, with_givens
from deduce.testing.grids import solved_grid

TOO_LARGE = "neither a pattern nor a chain"
HOUSES = [f"{kind} {number}" for kind in ("row", "column", "box") for number in range(1, 10)]
CELLS = [{"variable": f"r{row}c{column}"} for row in range(1, 10) for column in range(1, 10)]
DIGITS = [{"house": house, "digit": digit} for house in HOUSES for digit in range(1, 10)]
ROWS = {"add": [[house, 1] for house in HOUSES[:9]]}


def plain(cites, difficulty, removed=(), placed=(), **more):
    kind = "local" if any("fact" in entry or "add" in entry for entry in cites) else "clauses"
    step = {"technique": "any", "difficulty": difficulty, "what_if": False, "removed": removed, "placed": placed}
    return step | {"proof": {"kind": kind, "cites": cites, **more}}


@pytest.mark.parametrize("difficulty", [1.2, 11])
@pytest.mark.parametrize(
    "cites, more, why",
    [
        (CELLS + DIGITS, {}, "324 citations"),
        (CELLS, {}, "open clauses"),
        ([], {"split": [cell["variable"] for cell in CELLS]}, "open clauses"),
        ([ROWS], {}, "adds up a sum"),
        ([{"add": ROWS["add"][:3], "repeats": True}], {}, "adds up a sum|do not force"),
        ([{"add": [[house, 1]]} for house in HOUSES[:9]], {}, f"adds up a sum|{TOO_LARGE}"),
        ([{"needs": [["r1c1", 1]], "by": ROWS}], {}, "adds up a sum"),
    ],
    ids=["every clause", "every cell", "a split", "one sum", "one loose sum", "nine sums", "a sum's needs"],
)
def test_a_whole_solution_is_no_step(cites, more, why, difficulty):
    puzzle = from_table(trace("what-ifs")["puzzle"])
    replay, model = Replay(puzzle), puzzle.model()
    digits = digits_of(model, Solver(model).solve(replay.live))
    placed = [[model.names[cell], digit] for cell, digit in enumerate(digits) if not puzzle.givens[cell]]
    with pytest.raises(Rejected, match=why):
        replay.take(plain(cites, difficulty, placed=placed, **more))


def inferences(step):
    return [inference for case in step["proof"].get("cases", ()) for inference in case["steps"]]


@pytest.mark.parametrize("difficulty", [1.2, 4.0, 8.3, 11])
def test_what_ifs_do_not_pass_for_plain_steps(difficulty):
    numbers = [number for number, step in enumerate(trace("what-ifs")["steps"], 1) if len(inferences(step)) > 7]
    assert numbers
    for number in numbers:
        forged = trace("what-ifs")
        step = forged["steps"][number - 1]
        cites = [entry for part in (step, *inferences(step)) for entry in part["proof"]["cites"]]
        step |= plain(cites, difficulty, step["removed"])
        assert_rejected(forged, number, "its difficulty allows")


def test_a_what_if_cannot_claim_to_be_easy():
    forged = trace("what-ifs")
    number, step = first(forged, lambda step: len(inferences(step)) > 2)
    step["difficulty"] = 2.3
    assert_rejected(forged, number, "inferences, and its difficulty allows 2")


def test_the_refutation_of_a_cost_may_be_long_at_any_difficulty():
    """The first release rates every one 5.0."""
    puzzle = from_table(trace("least")["puzzle"])
    model, (cost,) = puzzle.model(), {rule.objective for rule in puzzle.rules} - {None}

    def supposing(name):
        case = {"suppose": [name, model.values[model.numbers[name]][0]], "steps": [plain(CELLS[:1], None)] * 20}
        return plain([], 5.0) | {"what_if": True, "proof": {"kind": "what-if", "cites": [], "cases": [case]}}

    Replay(puzzle).take(supposing(cost))
    with pytest.raises(Rejected, match="20 inferences"):
        Replay(puzzle).take(supposing("r1c1"))


@pytest.mark.parametrize("seed", range(4))
def test_chains_through_every_premise_rule_out_false_candidates_only(seed):
    random = Random(seed)
    case = with_clues(random, blank(*solved_grid(random, 6, False, "boxes")), ["clone", "kropki", "killer-cage"])
    at = position(random, with_givens(random, case, 0, False), 0.6, 0)
    model, state = case.puzzle.model(), at.state()
    clauses, relations = [clause.mask for clause in state.board.clauses], [(fact, True) for fact in model.relations]
    chains = Chains(Premises(Logic(model), clauses, relations), at.candidates)
    refuted = mask_of(candidate for candidate in bits(state.open) if chains.refutes(candidate, 4))
    assert refuted and not refuted & at.truth


def marked(marks, **table):
    """A replay of an empty grid in which some cells have only these digits, and a citation of each."""
    replay = Replay(from_table(table))
    for name, digits in marks.items():
        cell = replay.model.numbers[name]
        replay.live &= ~replay.model.masks[cell] | replay.model.only(cell, map(int, str(digits)))
    return replay, [{"variable": name} for name in marks]


#: If r1c1 is not 1, each cell fixes the next, until r9c9 is 1.
STAIRS = {"r1c1": 12, "r1c4": 23, "r4c4": 34, "r4c2": 45, "r7c2": 56}
STAIRS |= {"r7c5": 67, "r5c5": 78, "r5c7": 89, "r8c7": 92, "r9c9": 21}


def test_a_long_chain_passes_until_one_link_needs_two_earlier_ones():
    for marks in (STAIRS, STAIRS | {"r4c2": 459, "r4c3": 49}):
        replay, cites = marked(marks)
        replay.take(plain(cites, 7.0, [["r1c9", 1]]))
    # r5c5 needs r4c4 to take its 4, as well as r7c5 to take its 7.
    replay, cites = marked(STAIRS | {"r5c5": 478})
    with pytest.raises(Rejected, match=TOO_LARGE):
        replay.take(plain(cites, 11, [["r1c9", 1]]))


def test_a_chain_cannot_claim_to_be_easy_even_inside_a_what_if():
    def supposing(cites, difficulty):
        case = {"suppose": ["r5c9", 5], "steps": [plain(cites, None, [["r1c9", 1]])]}
        return plain([], difficulty) | {"what_if": True, "proof": {"kind": "what-if", "cites": [], "cases": [case]}}

    replay, cites = marked(STAIRS)
    replay.take(supposing(cites, 7.0))
    for step, why in [
        (plain(cites, 2.6, [["r1c9", 1]]), "10 open clauses"),
        (supposing(cites, 2.6), "at inference 1: its proof has 10 open clauses"),
        (supposing(CELLS + DIGITS, 11), "at inference 1: its proof has 324 citations"),
    ]:
        with pytest.raises(Rejected, match=why):
            replay.take(step)


def test_a_long_chain_may_see_through_equal_cells():
    """r3c2 sees r1c1, and equals r6c9, which sees r9c9."""
    replay, cites = marked(STAIRS, rule=[{"type": "clone", "cells": "r3c2", "copy": "r6c9"}])
    with pytest.raises(Rejected, match=TOO_LARGE):
        replay.take(plain(cites, 7.0, [["r3c2", 1]]))
    replay.take(plain([*cites, {"fact": replay.model.keys[replay.model.relations[0]]}], 7.0, [["r3c2", 1]]))


def test_a_pattern_may_branch_only_so_far():
    """Finding by trial that a row's cells have one digit too few takes 8! branches for nine cells, and 5! for six."""
    replay, cites = marked(dict.fromkeys([f"r1c{column}" for column in range(1, 10)], 12345678))
    with pytest.raises(Rejected, match=TOO_LARGE):
        replay.take(plain(cites, 2.6) | {"contradiction": True})
    replay, cites = marked(dict.fromkeys([f"r1c{column}" for column in range(1, 7)], 12345))
    replay.take(plain(cites, 2.6) | {"contradiction": True})


def test_patterns_that_deduce_has_no_name_for_pass():
    """A death blossom, and a last digit that cites its whole row."""
    replay, cites = marked({"r5c5": 123, "r5c1": 14, "r4c1": 49, "r1c5": 25, "r1c4": 59, "r5c2": 36, "r3c2": 69})
    replay.take(plain(cites, 7.5, [["r1c1", 9]]))
    Replay(deduce.load("12345678" + "." * 73)).take(plain(CELLS[:9], 1.0, placed=[["r1c9", 9]]))


@pytest.mark.parametrize("size", [4, 9, 16])
def test_no_bound_falls_as_the_difficulty_rises(size):
    assert all(list(column) == sorted(column) for column in zip(*limits(size).rows, strict=True))


def test_a_way_that_leaves_the_unread_cells_nothing_is_no_way_for_the_checker_either():
    model = from_table({"size": 4}).model()
    clue = model.adopt(Automaton([0, 1], 0, lambda state, index, digit: Automaton.DONE))
    live, left = model.only(0, [1, 2]) | model.only(1, [1]), model.only(0, [2]) | model.only(1, [1])
    narrowed = find_ways(board_of(model), clue, model.everything, lambda: None).within(live)
    assert Logic(model).support(clue, True, live) == left == narrowed.support
