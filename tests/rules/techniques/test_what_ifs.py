"""What-ifs are a last resort: flagged, never nested, printed in full, and free of inferences that they do not need."""

import json

import pytest
from clues import puzzle, rule
from positions import Position

import deduce
from deduce.checker.logic import Rejected
from deduce.core.registry import installed
from deduce.plugin import Move, Needs, Words
from deduce.render.moments import moments, places
from deduce.walkthrough.passages import passages
from deduce.words.memory import Memory
from deduce_rules.techniques.what_ifs import choice, long_what_if
from deduce_rules.techniques.what_ifs.branch import Branch, BranchPoint
from deduce_rules.techniques.what_ifs.further import Further
from deduce_rules.techniques.what_ifs.progress import promise
from deduce_rules.techniques.what_ifs.trials import Supposition, Trials, splits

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
        assert len(step["text"].splitlines()) == len(cases) + len(inferences) + 1 + bool(step["proof"]["cites"])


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
        "r1c2 ≠ 2, so r1c1 = 5 by the white dot.",
        "Either way r1c1 ≠ 1.",
    ]


VEE = {"rule": [rule("killer-cage", "r1c1 r1c2", sum=5)]}
SETS = "r1c1 1234, r1c2 1234, r1c5 15, r2c3 26, r2c5 5678, r2c9 67, r5c5 57"


def test_a_cage_is_split_into_its_sets():
    step = Position(SETS, **VEE).first("what-if")
    assert step.technique == "clue-forcing-chain" and step.what_if
    assert step.text.splitlines() == [
        "The 5 cage at r1c1 is {1,4} or {2,3}.",
        "Suppose r1c1 or r1c2 is 1.",
        "r1c5 = 5 (last candidate).",
        "r5c5 = 7 (last candidate).",
        "Suppose r1c1 or r1c2 is 2.",
        "r2c3 = 6 (last candidate).",
        "r2c9 = 7 (last candidate).",
        "Either way r2c5, r5c9 ≠ 7.",
    ]


@pytest.mark.parametrize(
    "spoil",
    [lambda case: case._replace(others=0), lambda case: case._replace(others=case.others | 1 << 700)],
    ids=["the cases no longer cover the cage", "the inferences no longer follow"],
)
def test_a_case_must_suppose_just_what_it_says(spoil):
    position = Position(SETS, **VEE)
    deduction = position.first("what-if")._move.deduction
    with pytest.raises(Rejected):
        position.check(deduction._replace(cases=[spoil(deduction.cases[0]), deduction.cases[1]]))


def test_candidates_that_fail_alike_are_one_supposition():
    marks = "r1c1 1234789, r1c2 1234789, r2c1 78, r2c2 89, r1c5 79, r2c3 12345678"
    lines = Position(marks, rule=[rule("whispers", "r1c1 r1c2")]).first("what-if").text.splitlines()
    assert lines[0] == "Suppose r1c3, r2c3, r3c1, r3c2 or r3c3 is 7."
    assert lines[-1] == "So r1c3, r2c3, r3c1, r3c2, r3c3 ≠ 7."


def test_a_long_what_if_says_which_digits_a_clue_needs():
    step = Position("r1c1 1234, r1c2 1234, r1c5 145, r2c3 236, r2c5 56", **VEE).first("long-what-if")
    assert "The 5 cage at r1c1 is {1,4}, so r1c5 ≠ 4." in step.text.splitlines()


def test_a_value_of_an_unknown_with_many_can_be_weighed():
    state = Position("", rule=[rule("sandwich", line="r1", sum="A")]).state
    assert promise(state, state.model.only(state.model.numbers["A"], [35])) > 0


def test_an_open_puzzle_ends_stuck_without_a_guess():
    trace = deduce.explain(puzzle(rule("killer-cage", "r1c1 r1c2", sum=5), size=4), time_limit=None)
    assert trace.status == "stuck"
    assert not any(step.what_if or step.placed for step in trace.steps)


def test_a_loose_draft_is_given_up_long_before_every_candidate_is_followed_to_its_end(monkeypatch):
    followed, follow = [], long_what_if.follow
    monkeypatch.setattr(long_what_if, "follow", lambda *arguments: followed.append(follow(*arguments)))
    draft = Position("", rule=[rule("kropki", white=[f"r{r}c{c} r{r}c{c + 1}" for r in (1, 4, 7) for c in (1, 5)])])
    assert not list(draft.steps("long-what-if"))
    assert 0 < len(followed) < draft.state.open.bit_count() // 4


def in_a_walkthrough(position, deduction):
    state = position.state
    return deduction.say(Words(state.board, state.candidates, state.placed, deduction.removed, said=Memory()))


def test_a_walkthrough_folds_the_singles_of_a_case():
    position = Position(SETS, **VEE)
    lines = in_a_walkthrough(position, position.first("what-if")._move.deduction).splitlines()
    assert lines[1:3] == ["Suppose r1c1 or r1c2 is 1.", "r1c5 = 5, r5c5 = 7 (naked)."]


def test_a_forcing_chain_keeps_only_the_inferences_that_the_wanted_conclusions_need():
    position = Position(f"{SETS}, r6c6 78, r9c9 78", **VEE)
    model, point = position.state.model, BranchPoint(position.state)
    (split,) = (split for split in splits(point) if isinstance(split.clause, Needs))
    near, far = (model.only(model.numbers[name], [digit]) for name, digit in [("r5c9", 7), ("r6c9", 8)])
    whole = choice.deduction(Trials(point, Branch.settle), choice.Finding(near | far, split.cases, split.clause), 8.3)
    for wanted, length in [(near, 2), (far, 3)]:
        part = whole.only(wanted)
        position.check(part)
        assert part.removed == wanted and [len(case.steps) for case in part.cases] == [length, length]


STAR = {"rule": [rule("kropki", white=["r2c2 r1c2", "r2c2 r2c1", "r2c2 r2c3"])]}


def mirrored():
    """Whichever arm of a star is 1, the other two would both be 3."""
    position = Position("r2c2 25, r1c2 1346, r2c1 1346, r2c3 1346", **STAR)
    trials = Trials(point := BranchPoint(position.state), Further(point).follow)
    cases = [Supposition(point.board.model.only(cell, [1])) for cell in (9, 11)]
    return position, choice.deduction(trials, choice.Finding(cases[0].options | cases[1].options, cases), 9.3)


def test_a_case_that_mirrors_the_last_is_not_told_again():
    position, step = mirrored()
    position.check(step)
    lines = in_a_walkthrough(position, step).splitlines()
    assert lines[0] == "Suppose r2c1 = 1." and lines[-2:] == ["Likewise if r2c3 = 1.", "So r2c1, r2c3 ≠ 1."]


def test_the_page_finds_each_inference_in_its_own_case():
    position, step = mirrored()
    state = position.state
    move = Move(installed().techniques["what-if"], step, state.candidates, state.placed)
    (passage,) = passages(state.board, [move], short=True)
    told = moments(passage)
    spans = places(passage.text, told)[::-1]
    first, second = (1 + len(case.steps) for case in step.cases)
    assert [start < end for start, end in spans] == [True] * (first + 1) + [False] * (second - 1) + [True]
    assert passage.text[slice(*spans[first])] == "r2c3 = 1" and spans == sorted(spans)
