"""What-ifs are a last resort: flagged, never nested, printed in full, and free of inferences that they do not need."""

import json

import pytest
from clues import puzzle, rule
from positions import Position

import deduce
from deduce.checker.logic import Rejected
from deduce_rules.techniques.what_ifs.progress import promise

HARD = "..78...4......97.....23....4.17..6...56.1.....3......8..5.6.....1.....3.9....4.5."


@pytest.fixture(scope="module", params=[(), ("what-if",)], ids=["short", "long"])
def trace(request):
    return deduce.explain(deduce.load(HARD), time_limit=None, without=request.param)


def what_ifs(trace):
    found = [step for step in json.loads(trace.to_json())["steps"] if step["what_if"]]
    assert found
    return found


def test_what_ifs_finish_a_hard_classic_and_verify(trace):
    assert trace.status == "solved"
    assert deduce.verify(trace.to_json())


def test_every_inference_has_a_line_and_none_is_a_what_if(trace):
    for step in what_ifs(trace):
        cases = step["proof"]["cases"]
        inferences = [inference for case in cases for inference in case["steps"]]
        assert all("cases" not in inference["proof"] for inference in inferences)
        assert len(step["text"].splitlines()) == len(cases) + len(inferences) + (2 if cases[1:] else 1)


def test_without_what_ifs_the_solve_stops_where_the_first_began(trace):
    plain = deduce.explain(trace.puzzle, no_what_if=True)
    assert plain.status == "stuck"
    assert len(plain.steps) == [step.what_if for step in trace.steps].index(True)


def test_a_long_what_if_comes_only_when_no_short_one_does(trace):
    used = {step.technique for step in trace.steps}
    assert ("long-what-if" in used) == ("what-if" in trace._options.without)


DOTS = {"rule": [rule("kropki", white=["r1c1 r1c2"])]}
MARKS = "r1c1 15, r1c2 246, r9c2 24, r9c1 14"


def test_a_what_if_needs_each_of_its_inferences():
    position = Position(MARKS, **DOTS)
    deduction = position.first("what-if")._move.deduction
    for number, case in enumerate(deduction.cases):
        for left_out in range(len(case.steps)):
            cases = list(deduction.cases)
            cases[number] = case._replace(steps=case.steps[:left_out] + case.steps[left_out + 1 :])
            with pytest.raises(Rejected):
                position.check(deduction._replace(cases=cases))


def test_a_clue_inside_a_what_if_says_what_it_rests_on():
    assert Position(MARKS, **DOTS).first("what-if").text.splitlines() == [
        "r9c1 is {1,4}.",
        "Suppose r9c1 = 1. Then r1c1 ≠ 1 at once.",
        "Suppose r9c1 = 4.",
        "r9c2 = 2 (last candidate).",
        "r1c2 ≠ 2, so r1c1 = 5 by the white dot at r1c1-r1c2.",
        "In every case r1c1 ≠ 1.",
    ]


def test_a_value_of_an_unknown_with_many_can_be_weighed():
    state = Position("", rule=[rule("sandwich", line="r1", sum="A")]).state
    assert promise(state, state.model.only(state.model.numbers["A"], [35])) > 0


def test_an_open_puzzle_ends_stuck_without_a_guess():
    trace = deduce.explain(puzzle(rule("killer-cage", "r1c1 r1c2", sum=5), size=4), time_limit=None)
    assert trace.status == "stuck"
    assert not any(step.what_if or step.placed for step in trace.steps)
