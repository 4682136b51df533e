"""A variant's effort, and what any effort means in minutes."""

import json
import re
from functools import cache
from math import log
from types import SimpleNamespace

import pytest

import deduce
import deduce.examples
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.rating import times
from deduce.rating.variants import TIMED, toil

CLASSIC = ".386...9...9...7.6.6.5....1.....6849.....3.......5.6..7.....4..91.3.8.......7..2."
CAGE = {"type": "killer-cage", "cells": "r1c1 r1c2"}


@cache
def lines():
    return deduce.explain(deduce.examples.load("lines"))


def move(name, difficulty, spare):
    parts = {"technique": SimpleNamespace(name=name), "deduction": SimpleNamespace(difficulty=difficulty)}
    return SimpleNamespace(candidates=(1 << 81 + spare) - 1, **parts)


def test_the_counts_of_a_path_worked_by_hand():
    rules = [CAGE | {"sum": 3}, {"type": "renban", "cells": "r2c1 r2c2"}, {"type": "anti-king"}]
    path = [move("cage", 2.5, 540), move("pair", 3.5, 500), move("chain", 7.0, 400), move("pair", 3.0, 100)]
    assert toil(from_table({"rule": rules}), path)._asdict() == pytest.approx(
        {
            "cells": 54,
            "not_sums": 27,
            "break_in": 4 * 2.5 + 10 * 3.5 + 40 * 5,
            "resistance": 44 * 5 + 10 * 3,
            "ideas": log(3) + log(2),
            "unfamiliar": 1,
        }
    )


def test_an_idea_that_is_split_into_more_steps_adds_only_to_the_ideas():
    puzzle = from_table({"rule": [CAGE]})
    whole = toil(puzzle, [move("pair", 3.0, 600), move("single", 1.2, 300)])
    split = toil(puzzle, [move("pair", 3.0, 600), move("pair", 3.0, 450), move("single", 1.2, 300)])
    assert split == pytest.approx(whole._replace(ideas=log(3)))


def test_a_nearly_full_variant_takes_little_and_a_full_one_nothing():
    digits = [digit for row in lines().grid for digit in row]
    full, nearly = (deduce.explain(lines().puzzle.replace(givens=[first, *digits[1:]])) for first in (digits[0], 0))
    assert full.rating.effort == 0 < nearly.rating.effort < 3 and nearly.rating.extrapolated


def test_a_transposed_variant_takes_much_the_same_effort():
    puzzle = lines().puzzle
    rules = json.loads(re.sub(r"r(\d)c(\d)", r"r\2c\1", json.dumps(puzzle.to_table()["rule"])))
    copy = puzzle.replace(rules=rules, givens=[puzzle.givens[cell % 9 * 9 + cell // 9] for cell in range(81)])
    assert deduce.explain(copy).rating.effort == pytest.approx(lines().rating.effort, rel=0.02)


def test_a_variant_has_minutes_a_standing_and_says_whose_they_are():
    rating, saved = lines().rating, json.loads(lines().to_json())["rating"]
    low, high = rating.minutes
    assert 15 < low < rating.effort < high < 90 and 10 < rating.percentile < 90 and not rating.extrapolated
    assert (saved["minutes"], saved["percentile"]) == ([low, high], rating.percentile)
    told = " ".join(lines().render().split())
    assert f"Time: {low} to {high} minutes, four times in five, as a Cracking the Cryptic video with its talk" in told


def test_a_classic_has_the_apps_minutes_and_an_unfinished_solve_none():
    rating = deduce.explain(deduce.load(CLASSIC)).rating
    assert rating.minutes[0] < rating.effort < rating.minutes[1] and "app" in rating.time_words
    assert rating.percentile is None and not rating.extrapolated
    stuck = deduce.explain(deduce.load(CLASSIC), max_difficulty=1).rating
    assert (stuck.minutes, stuck.percentile, stuck.time_words, stuck.extrapolated) == (None, None, "", False)


@pytest.mark.parametrize(
    "table, effort, timed",
    [
        ({"rule": [CAGE]}, 30, True),
        ({"rule": [CAGE]}, 10, False),
        ({"rule": [CAGE], "size": 6}, 30, False),
        ({"rule": [CAGE], "topology": "torus"}, 30, False),
        ({"rule": [CAGE, {"type": "incongruent-neighbours", "directions": ["right"], "modulus": 3}]}, 30, False),
        ({"size": 6}, 3, False),
        ({"regions": "none"}, 10, False),
    ],
)
def test_effort_is_extrapolated_where_nothing_like_the_puzzle_was_timed(table, effort, timed):
    puzzle = from_table(table)
    assert times.is_timed(puzzle, effort) == ("four times in five" in times.time_words(puzzle, effort)) == timed


def test_the_standing_runs_through_the_deciles():
    assert [times.percentile(minutes) for minutes in (0, *times.FEATURED[1:-1], 999)] == [1, *range(10, 100, 10), 99]


def test_every_timed_type_is_a_rule():
    assert not TIMED - installed().rules.keys()
