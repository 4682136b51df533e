"""Sentences that a reader can check by eye: one test for each kind of fault."""

import pytest
from clues import rule
from positions import Position

from deduce.core.puzzle import from_table
from deduce.plugin import DerivedSum, introduction
from deduce.words import Words
from deduce.words.clue import clue_text


def cage(total, cells):
    return rule("killer-cage", cells, sum=total)


@pytest.mark.parametrize("kind", ["renban", "thermometer", "whispers", "nabner"])
def test_a_clue_s_step_may_be_told_when_its_cell_has_nothing_else_left(kind):
    state = Position("r1c1 2", rule=[rule(kind, "r1c1 r1c2 r1c3")]).state
    w = Words(state.board, state.candidates, 0, 0, state.model.only(0, [2]))
    assert {clue_text(clue, w) for clue in state.model.relations} == {"Only one candidate is left: r1c1 = 2."}


def test_a_cage_is_not_offered_a_set_that_its_pencil_marks_have_ruled_out():
    text = Position("r1c1 12346789, r1c2 12346789", rule=[cage(14, "r1c1 r1c2")]).first("clue").text
    assert "{6,8}" in text and "{5,9}" not in text


def test_a_two_cell_renban_blames_the_missing_partner_and_not_a_repeat():
    text = Position("r1c1 68, r1c2 679", rule=[rule("renban", "r1c1 r1c2")]).first("clue").text
    assert text == "By the renban line, r1c2 is one away from r1c1, which is {6,8}: r1c2 ≠ 6."


def test_several_negative_rules_are_joined_as_prose():
    ratios = [{"type": "ratio", "value": ratio, "pairs": ["r9c1 r9c2"], "negative": True} for ratio in (3, 5)]
    text = " ".join(step.text for step in Position("r1c1 1", rule=ratios).steps("neighbours"))
    assert "1:3 with it, or in the ratio 1:5 with it" in text


def test_a_line_is_not_named_through_one_of_its_own_ends():
    lines = [rule("whispers", "r1c1 r1c2 r2c2 r2c1 r3c1 r3c2 r2c2"), rule("whispers", "r1c1 r2c2")]
    long, short = (line.name for line in from_table({"rule": lines}).rules)
    assert long == "the whisper line from r1c1 to r2c2 through r3c1" and short.endswith("straight to r2c2")


def test_a_sum_is_not_derived_through_a_cage_that_is_full():
    state = Position("", rule=[cage(3, "r1c1 r1c2"), cage(30, "r1c3 r1c4 r1c5 r1c6")]).state
    model, row = state.model, next(house for house in state.board.houses if house.kind == "row")
    rest = DerivedSum(model, ((row, 1), *((clue, -1) for clue in model.relations)))
    state.change(0, model.only(0, [1]) | model.only(1, [2]))
    text = introduction(Words(state.board, state.candidates, state.placed), [rest])
    assert "Take away the 30 cage at r1c3. With r1c1 = 1 and r1c2 = 2, that leaves r1c7 + r1c8 + r1c9 = 12" in text


def test_what_a_digit_leaves_of_a_long_sum_is_given_as_a_set():
    marks = "r1c1 1235, r1c2 123468, r1c3 123468, r1c4 23456789, r1c5 23456789"
    position = Position(marks, rule=[cage(30, "r1c1 r1c2 r1c3 r1c4 r1c5")])
    move, state = position.first("clue")._move, position.state
    text = move.deduction.say(Words(state.board, state.candidates, 0, state.model.only(0, [1])))
    assert "1 in r1c1 leaves {5,7,8,9}, which the rest cannot take" in text
