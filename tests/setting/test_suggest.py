"""`check --count` and `check --suggest`."""

import json
from itertools import product

import pytest

import deduce
from deduce import Puzzle, examples
from deduce.cli import main

CAGED = Puzzle.build(size=4, givens={"r1c1": 1}, rules=[{"type": "killer-cage", "cells": "r2c1 r3c1", "sum": 7}])


@pytest.mark.parametrize(
    ("limit", "count", "words"), [(500, 288, "exactly"), (288, 288, "exactly"), (5, 5, "more than")]
)
def test_counting(limit, count, words):
    result = deduce.check(Puzzle.build(size=4), count=limit)
    assert (result.solutions, result.count, result.counted_all) == (2, count, words == "exactly")
    assert f"Counted: {words} {count} solutions." in str(result) and json.loads(result.to_json())["count"] == count


@pytest.mark.parametrize(("text", "count"), [("1..4.4....4..3.1", 1), ("11..............", 0)])
def test_counting_one_or_none(text, count):
    result = deduce.check(deduce.load(text), count=9, suggest=True)
    assert (result.count, result.counted_all, result.suggestions, result.unfinished) == (count, True, [], [])


def suggested(draft):
    result = deduce.check(draft, suggest=True, time_limit=None)
    assert 1 <= len(result.suggestions) <= 3 and not result.unfinished
    for each in result.suggestions:
        assert (
            deduce.check(each.puzzle).solutions == 1 and each.rating.score == deduce.explain(each.puzzle).rating.score
        )
        assert all(old in (0, new) for old, new in zip(draft.givens, each.puzzle.givens, strict=True))
        assert [rule.table for rule in each.puzzle.rules[: len(draft.rules)]] == [rule.table for rule in draft.rules]
        assert each.add[0] in str(result)
    return result.suggestions


def test_one_given_is_found_among_many_solutions():
    whole = next(deduce.generate(size=6, seed=1, symmetry="none")).puzzle
    for cell in [cell for cell, digit in enumerate(whole.givens) if digit][:3]:
        draft = deduce.load("".join(str(digit * (at != cell)) for at, digit in enumerate(whole.givens)))
        assert {len(each.add) for each in suggested(draft)} == {1}


def test_no_one_given_would_do_if_more_are_offered():
    draft = deduce.load("1..4.4..........")
    assert {len(each.add) for each in suggested(draft)} == {2}
    for cell, digit in product(range(16), range(1, 5)):
        more = draft.replace(givens=[given or digit * (at == cell) for at, given in enumerate(draft.givens)])
        assert deduce.check(more, count=2).count != 1


def test_clues_of_the_drafts_own_kinds_keep_out_of_its_cages():
    offered = [each.puzzle for each in suggested(CAGED) if each.puzzle.rules[1:]]
    assert offered
    for puzzle in offered:
        cells = [cell for rule in puzzle.rules for cell in rule.cells]
        assert {rule.type for rule in puzzle.rules} == {"killer-cage"} and len(set(cells)) == len(cells)


def test_a_stored_solution_is_the_one_kept():
    draft = CAGED.replace()
    draft.stored_solution = tuple(digit for row in deduce.check(draft).grids[1] for digit in row)
    assert all(each.puzzle.accepts(draft.stored_solution) for each in suggested(draft))


def test_a_bottleneck_is_removed():
    draft = examples.load("classic")
    score = deduce.explain(draft).rating.score
    assert all(len(each.add) == 1 and each.rating.score < score - 0.5 for each in suggested(draft))


def test_the_command(capsys):
    assert main(["check", "12343412........", "--suggest", "--format", "json"]) == 1
    for each in json.loads(capsys.readouterr().out)["suggestions"]:
        assert each["add"][0].startswith("the given") and each["rating"]["band"] == "easy"
        assert deduce.check(deduce.load(each["puzzle"])).solutions == 1
    assert main(["check", "12343412........", "--count", "0"]) == 2
