"""The key idea, and the first level of a hint: an argument without its eliminations."""

import re

import pytest
from fogs import fogged
from positions import Position
from reading import puzzle, small, trace

import deduce
from deduce.core.facts import Distinct
from deduce.core.name import Name
from deduce.core.proof import HasDigit
from deduce.core.technique import Technique
from deduce.solve.deduction import Deduction
from deduce.solve.loop import Move, words_for
from deduce.tables.board import board_of
from deduce.walkthrough import Walkthrough
from deduce.walkthrough.insight import insight
from deduce.words.typesetting import gist


@pytest.mark.parametrize("name", ["streets", "cascade", "chains"])
def test_the_key_idea_points_at_a_step_and_gives_none_of_its_results(name):
    idea = Walkthrough(trace(name)).key_idea
    assert re.search(r"\(Step \d+\.\)$", idea) and not re.search("[=≠]", idea)


def test_a_puzzle_of_singles_has_no_key_idea():
    assert Walkthrough(trace("easy")).key_idea == "There is no single key idea: each digit takes one look."


def test_a_sum_is_hinted_by_its_houses_and_the_cells_that_are_left():
    move = next(move for move in trace("streets")._moves if move.technique.name == "rule-of-45")
    idea = insight(words_for(trace("streets")._end.board, move), move)
    assert re.fullmatch(r"add up (row|column|box) \d, using .*cage.*\. Everything cancels but r\dc\d.*\.", idea)


@pytest.mark.parametrize("cited, place", [(2, "where 3 can go in row 1"), (0, "r1c2")])
def test_a_strangers_technique_is_hinted_from_its_citations_and_its_lesson(cited, place):
    model = small().model()
    row = Distinct(range(4), Name("row", place="1", article=""), "row")
    deduction = Deduction(4.0, None, [HasDigit(row, 3, 0)] * cited, removed=model.only(1, [3]))
    move = Move(Technique("moonbeam", 4.0, "A moonbeam bends."), deduction, model.everything, 0)
    assert insight(words_for(board_of(model), move), move) == f"look at {place}. A moonbeam bends."


@pytest.mark.parametrize(
    "technique, marks, question",
    [
        ("clue-pointing", "", "ask which digits the 7 cage at r1c1 cannot do without, and which cells see them."),
        ("pointing", "5 in box 9 at r9c7 r9c8", "ask where 5 can go in box 9, and what all those places see."),
        ("clue-against-cell", "r1c9 16", "ask which ways of filling the 7 cage at r1c1 would leave r1c9 no digit."),
    ],
)
def test_a_common_argument_is_hinted_as_the_question_that_finds_it(technique, marks, question):
    cells = "r1c1 r1c2" + " r1c3" * (technique == "clue-pointing")
    position = Position(marks, rule=[{"type": "killer-cage", "cells": cells, "sum": 7}])
    move = position.first(technique)._move
    assert insight(words_for(position.state.board, move), move) == question


def test_a_chain_is_hinted_by_where_it_starts():
    move = next(move for move in trace("chains")._moves if move.deduction.chain)
    idea = insight(words_for(trace("chains")._end.board, move), move)
    assert re.match(r"try r\dc\d.* with and without \d|follow the \ds of |try each candidate of r\dc\d", idea)


@pytest.mark.parametrize(
    "technique, marks, idea",
    [
        ("naked-triple", "r1c4 12, r5c4 23, r8c4 13", "find three cells in column 4 with only three digits between"),
        ("hidden-pair", "8 in row 1 at r1c1 r1c5, 9 in row 1 at r1c1 r1c5", "8 and 9 can go in row 1. They have only"),
        (
            "x-wing",
            "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c5",
            "rows 1 and 5. All its places lie in two columns",
        ),
        ("skyscraper", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c6", "follow the 5s of rows 1 and 5."),
        ("xy-wing", "r1c1 12, r1c5 13, r5c1 23", "try each candidate of r1c1."),
    ],
)
def test_a_pattern_is_hinted_by_its_own_digits_and_houses(technique, marks, idea):
    position = Position(marks)
    move = position.first(technique)._move
    told = insight(words_for(position.state.board, move), move)
    assert idea in told and move.technique.lesson not in told


def test_the_first_level_of_a_hint_offers_the_idea_and_not_a_count_of_steps():
    hint = deduce.hint(puzzle("streets"))
    key = max(hint.steps, key=lambda step: (not step._move.technique.single, step._move.deduction.difficulty))
    assert key._move.technique.lesson in hint.text and "takes" not in hint.text


def test_under_fog_only_a_step_that_is_lit_at_the_start_is_told():
    withheld = 0
    for seed in range(6):
        made, _ = fogged(seed, ["killer-cage", "arrow", "thermometer"], givens=0.15)
        walkthrough = Walkthrough(deduce.explain(made, time_limit=None, max_difficulty=3.5))
        withheld += "under the fog" in walkthrough.key_idea
        for number in re.findall(r"\(Step (\d+)", walkthrough.key_idea):
            passage = walkthrough.passages[int(number) - 1]
            assert not passage.under and not any(
                m.deduction.reveals for p in walkthrough.passages[: int(number)] for m in p.moves
            )
    assert withheld


def test_a_long_lesson_is_cut_to_its_first_sentence():
    assert gist("It bends. " + "And so on. " * 12) == "It bends." and gist("It bends. So?") == "It bends. So?"
