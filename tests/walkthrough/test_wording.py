"""Sentences that a reader can check by eye: one test for each kind of fault."""

import re
from pathlib import Path
from random import Random

import pytest
from clues import rule
from positions import Position

import deduce
from deduce.core.puzzle import from_table
from deduce.plugin import DerivedSum, Stages, Sum, Table, house_names, introduction, why_needed, why_unmet
from deduce.render.text import Text
from deduce.solve.loop import words_for
from deduce.walkthrough import Passage, Walkthrough
from deduce.walkthrough.resolved import after
from deduce.words import Words
from deduce.words.clue import clue_text
from deduce.words.memory import Memory
from deduce.words.sums import sum_text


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
    assert long == "the German whisper from r1c1 to r2c2 through r3c1" and short.endswith("straight to r2c2")


def test_a_sum_is_not_derived_through_a_cage_that_is_full():
    state = Position("", rule=[cage(3, "r1c1 r1c2"), cage(30, "r1c3 r1c4 r1c5 r1c6")]).state
    model, row = state.model, next(house for house in state.board.houses if house.kind == "row")
    rest = DerivedSum(model, ((row, 1), *((clue, -1) for clue in model.relations)))
    state.change(0, model.only(0, [1]) | model.only(1, [2]))
    text = introduction(Words(state.board, state.candidates, state.placed), [rest])
    assert "less its 30 cage and the placed digits (3) leaves r1c7 + r1c8 + r1c9 = 12" in text


def test_what_a_digit_leaves_of_a_long_sum_is_given_as_a_set():
    marks = "r1c1 1235, r1c2 123468, r1c3 123468, r1c4 23456789, r1c5 23456789"
    position = Position(marks, rule=[cage(30, "r1c1 r1c2 r1c3 r1c4 r1c5")])
    move, state = position.first("clue")._move, position.state
    text = move.deduction.say(Words(state.board, state.candidates, 0, state.model.only(0, [1])))
    assert "1 in r1c1 leaves {5,7,8,9}, which the rest cannot take" in text


def told_in_part(position, technique, lost):
    """A technique's first step, worded for only some of its conclusions."""
    move, state = position.first(technique)._move, position.state
    removed = sum(state.model.only(state.model.numbers[cell], digits) for cell, digits in lost.items())
    return move.deduction.say(Words(state.board, state.candidates, state.placed, removed))


@pytest.mark.parametrize(
    "technique, marks",
    [("clue", "r1c1 12356, r1c2 23"), ("clue-against-cell", "r1c1 1234, r1c2 1234, r1c9 14")],
)
def test_a_result_does_not_offer_a_digit_that_its_reason_rules_out(technique, marks):
    lost = {"r1c1": [5, 6]} if technique == "clue" else {"r1c1": [1], "r1c2": [4]}
    text = told_in_part(Position(marks, rule=[cage(5, "r1c1 r1c2")]), technique, lost)
    assert "r1c1 ≠" in text and "r1c1 is {" not in text


def test_a_sum_that_another_clue_breaks_is_shown_by_its_bounds_and_not_by_its_sets():
    position = Position("", rule=[cage(23, "r1c1 r1c2 r1c3"), cage(15, "r1c8 r1c9")])
    state = position.state
    w = Words(state.board, state.candidates, 0)
    assert why_unmet(w, state.model.relations[0], ~state.board.digit_masks[9]) == "at most 6+7+8 = 21, not 23"


def test_a_pattern_that_fills_the_clue_which_it_breaks_is_not_said_twice():
    position = Position("r1c1 456789, r1c2 456789", rule=[cage(13, "r1c1 r1c2"), {"type": "non-consecutive"}])
    text = position.first("two-clues").text
    assert text.count("break the non-consecutive rule") == 1 and "(" not in text


def test_that_a_cell_lacks_a_digit_is_not_given_as_the_reason_why_a_quadruple_needs_it():
    text = Position("r1c1 123", rule=[rule("quadruple", "r1c1 r1c2 r2c1 r2c2", digits=[6])]).first("clue-pointing").text
    assert text.startswith("The quadruple at r1c1 needs 6 in r1c2, r2c1 or r2c2, so")


def test_counting_circles_say_the_digit_that_they_place():
    position = Position("r1c1 = 1, r4c4 12", rule=[rule("counting-circles", "r1c1 r4c4 r5c7 r6c2 r7c5 r8c8 r9c3")])
    assert any(step.text.endswith("no other circle holds it: r4c4 = 2.") for step in position.steps("clue"))


def test_like_clues_with_one_number_and_runs_of_houses_are_named_together():
    state = Position("", rule=[cage(13, "r1c1 r1c2"), cage(13, "r3c1 r3c2"), cage(9, "r5c1 r5c2")]).state
    assert house_names(state.model.relations) == "the 13 cages at r1c1 and r3c1 and the 9 cage at r5c1"
    assert house_names([house for house in state.board.houses if house.kind == "row"][1:6]) == "rows 2 to 6"


def test_the_totals_of_two_lines_have_different_names():
    lines = [rule("region-sum-line", f"r{row}c2 r{row}c3 r{row}c4 r{row}c5") for row in (1, 2)]
    unknowns = from_table({"rule": lines}).model().unknowns.values()
    assert [unknown.spoken for unknown in unknowns] == ["total(r1c2)", "total(r2c2)"]


def test_the_lengths_that_an_x_sum_cannot_have_share_a_sentence():
    position = Position("r1c1 1234, r1c2 56, r1c3 56", rule=[rule("x-sum", line="r1", sum=14)])
    state = position.state
    w = Words(state.board, state.candidates, 0, state.model.only(0, [1, 2, 4]))
    text = clue_text(state.model.relations[-1], w)
    assert (
        "X = 1 makes only 1, and the digits other than X cannot make 12 in r1c2 (X = 2) or 10 in r1c2 to r1c4" in text
    )


def test_patterns_in_the_same_cells_name_them_once():
    marks = "r1c1 123456, r1c2 123456, r1c3 123456, r1c4 12789, r1c8 1234, r1c9 1234"
    position = Position(marks, rule=[cage(18, "r1c1 r1c2 r1c3 r2c4"), cage(5, "r1c8 r1c9")])
    texts = [step.text for step in position.steps("two-clues")]
    assert any("would need {1,2}, {1,3} or {3,4} among r1c1, r1c2 and r1c3, and break" in text for text in texts)


@pytest.mark.parametrize(
    "allows, totals", [(lambda *d: sum(d) in (4, 9, 16, 25), True), (lambda a, b, c: a + b + c == 9 and a < b, False)]
)
def test_a_clue_with_no_words_of_its_own_gives_its_totals_if_nothing_else_matters(allows, totals):
    state = Position("r1c1 = 2, r1c2 = 6").state
    clue = state.model.adopt(Table(range(3), allows, name="the red line"))
    text = clue_text(clue, Words(state.board, state.candidates, state.placed, state.model.only(2, [3, 4])))
    assert ("The total can be 9 or 16, leaving 1 or 8 for r1c3. " in text) == totals == ("total" in text)


def test_a_heading_that_is_a_question_takes_no_full_stop():
    passage = Passage(1, "Where can it go?", "Here.", "", ((),), None)
    assert Text().passages([passage]) == " 1. Where can it go? Here."


def test_a_clue_that_must_take_a_digit_is_not_supposed_cell_by_cell():
    position = Position("2 in row 2 at r2c1 r2c2", rule=[rule("quadruple", "r2c1 r2c2 r3c1 r3c2", digits=[7, 8, 9])])
    assert position.first("locked-in-clue").text.startswith("Row 2's 2 is on the quadruple, in r2c1 or r2c2")


def test_a_premise_does_not_run_on_into_the_result():
    steps = Position("r1c1 456", rule=[rule("split-pea-line", "r1c1 r1c2 r1c3 r1c4")]).steps("clue")
    assert any("Here r1c1 is {4,5,6}, so r1c4 = 1" in step.text for step in steps)


def test_two_pieces_of_one_line_are_told_apart():
    line = rule("region-sum-line", "r1c2 r1c3 r1c4 r1c5 r1c6 r1c7")
    texts = [step.text for step in Position("r1c7 6", rule=[line]).steps("two-clues")]
    assert any("break its part in r1c" in text for text in texts)
    assert not any(text.count("region-sum line") > 1 or " a 1" in text for text in texts)


def test_a_two_sided_sum_is_worded_whatever_its_bounds_place_and_asks_a_cell_only_for_digits():
    state, random = Position("", rule=[rule("arrow", "r1c2 r1c3 r1c4", bulb="r1c1")]).state, Random(1)
    (arrow,), model, circles = state.model.relations, state.model, 0
    for _ in range(300):
        live = sum(model.only(cell, random.sample(range(1, 10), 5 if cell else 2)) for cell in arrow.variables)
        w = Words(state.board, live | model.everything & ~arrow.scope, 0)
        if (ways := w.ways(arrow)).support and ways.support != live:
            placed = sum(
                left for cell in arrow.variables if (left := ways.support & model.masks[cell]).bit_count() == 1
            )
            text = sum_text(w.concluding(live & ~ways.support & ~state.board.struck_by(placed), placed), arrow, ways)
            circles += bool(placed & model.masks[0])
            assert not re.search(r"to be [^.;]*\d\d", text)
    assert circles


def test_a_sum_that_balances_only_with_a_repeat_shows_it():
    marks = "r1c1 4789, r1c2 35, r1c3 67, r1c4 1578"
    text = Position(marks, rule=[rule("double-arrow", "r1c1 r1c2 r1c3 r1c4")]).first("clue").text
    assert "7 in r1c1 would repeat a digit, in 5+7 = 5+7" in text


def test_a_cage_s_own_total_is_not_named_for_the_cage():
    text = Position("r1c3 67, r1c4 47", rule=[rule("inexact-total", "r1c3 r1c4") | {"is": "13/14"}]).first("clue").text
    assert "r1c3 + r1c4 = its total (13 or 14)" in text


def test_a_result_that_is_the_next_reason_is_said_once():
    model = (state := Position("").state).model
    stages = Stages(Words(state.board, state.candidates, 0, model.only(0, [1]) | model.only(1, [2])))
    stages.extend([("it is so", model.masks[0]), ("r1c1 ≠ 1", model.masks[1])])
    assert str(stages) == "it is so, so r1c1 ≠ 1, and then r1c2 ≠ 2"


BANS = [{"type": "non-consecutive"}]


@pytest.mark.parametrize("marks, opening", [("r5c5 4", "r5c5 can only be 4. By"), ("r5c5 = 4", "r5c5 = 4. By")])
def test_a_walkthrough_does_not_call_a_last_candidate_placed(marks, opening):
    position = Position(marks, rule=BANS)
    move = position.first("neighbours")._move
    assert move.deduction.say(words_for(position.state.board, move, Memory())).startswith(opening)


def test_a_sweep_that_is_retold_from_both_ends_gives_both_reasons():
    position = Position("r1c1 678, r1c2 678, r2c1 13489", rule=BANS)
    move, model = position.first("neighbours")._move, position.state.model
    text = move.deduction.say(words_for(position.state.board, move).concluding(model.only(0, [7]) | model.only(1, [7])))
    assert text == "r1c1, r1c2 are {6,7,8}, so by the non-consecutive rule, r1c1, r1c2 ≠ 7."


def test_no_step_under_a_negative_rule_brings_back_a_candidate():
    givens, live = "......\n" * 4 + ".....4\n.6....", -1
    trace = deduce.explain(
        from_table({"size": 6, "givens": givens, "rule": [*BANS, cage(18, "r1c2 r1c3 r2c1 r2c2 r2c3")]})
    )
    for passage in Walkthrough(trace).passages:
        for move in passage.moves:
            assert not move.candidates & ~live, passage.text
            live = after(passage.board, move)
    assert live != -1


def test_a_pair_across_a_missing_mark_is_told_as_a_pair():
    position = Position("r1c1 12, r1c2 12", rule=[rule("xv", x=["r9c1 r9c2"], negative=True)])
    assert position.first("clue-pointing").text.startswith("r1c1 and r1c2 use up {1,2}, so r1c3, ")


def test_a_sum_shows_why_it_needs_a_digit():
    position = Position("r1c1 789, r1c2 789, r1c3 789, r5c4 123, r5c5 123, r5c6 123")
    model = position.state.model
    sides = model.adopt(Sum([(0, 1), (1, 1), (2, 1), (39, -1), (40, -1), (41, -1)], 18))
    w = Words(position.state.board, position.state.candidates, 0)
    twos = sum(model.only(cell, [2]) for cell in (39, 40, 41))
    assert why_needed(w, sides, [twos]) == " (only 7+8+9 = 1+2+3+18 fits, in some order)"
    cage = model.adopt(Sum([(cell, 1) for cell in (72, 73, 74)], 8))
    assert (
        why_needed(w, cage, [sum(model.only(cell, [1]) for cell in cage.variables)])
        == " (or else at least 2+3+4 = 9, not 8)"
    )


def test_houses_are_named_in_order():
    houses = Position("").state.board.houses
    assert house_names([houses[8], houses[1], houses[0]]) == "boxes 1, 2 and 9"


@pytest.mark.parametrize(
    "weight, total, why", [(1, 15, "an even total, not 15"), (-1, 1, "one side odd and the other even"), (1, 14, "")]
)
def test_a_sum_that_fails_by_parity_alone_says_so(weight, total, why):
    state = Position("r1c1 2468, r1c2 2468, r1c3 2468").state
    clue = state.model.adopt(Sum([(0, 1), (1, 1), (2, weight)], total))
    assert why_unmet(Words(state.board, state.candidates, 0), clue, -1, clue.variables) == why


def test_an_option_that_works_through_two_clues_says_what_each_does():
    clues = [rule("kropki", white=["r5c5 r5c4", "r5c5 r5c6"]), cage(19, "r5c4 r5c5 r5c6 r5c7")]
    assert Position("r5c5 238", rule=clues).first("common-exclusion").text == (
        "r5c5 is either {2,3}, so the white dot at r5c5-r5c4 leaves r5c4 only {1,2,3,4}, and the white dot at "
        "r5c5-r5c6 leaves r5c6 only {1,2,3,4}; or 8, so the 19 cage leaves r5c4 and r5c6 only {1-7}. "
        "Either way r5c4, r5c6 ≠ 9."
    )


def test_a_step_on_a_long_coloured_line_keeps_all_that_its_words_show():
    trace = deduce.explain(deduce.load(Path(deduce.__file__).parent / "examples" / "streets.toml"))
    walkthrough, model = Walkthrough(trace), trace.puzzle.model()
    move = next(move for move in walkthrough.moves if move.technique.name == "colours-meet-clue")
    left = move.candidates & ~move.deduction.removed
    assert [model.values_in(left, model.numbers[cell]) for cell in ("r4c3", "r4c4")] == [[3, 6], [3, 6]]
