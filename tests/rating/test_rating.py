"""The score, the effort, and what a setter is told."""

import json
import random
import re

import pytest

import deduce
import deduce.examples
from deduce.core.puzzle import from_table
from deduce.core.registry import installed
from deduce.rating import band_of
from deduce.rating.effort import MINUTES, work
from deduce.render.saved import to_json
from deduce.walkthrough import Walkthrough

FILLED = "365..7.4...41.2596......87..7....682.46...73.2.367..156.72......3271....9.83.4..."
SINGLES = ".386...9...9...7.6.6.5....1.....6849.....3.......5.6..7.....4..91.3.8.......7..2."
NAKED = "6...7.25....5..718......9.6..9..45....4.26....6...81...9..8.......247....32......"
CLAIMING = "....6..3.2.......5..51..9.4473....1.8..4.1................2..7..8...5..3..683..4."
HARD = "8..295..3....4...15..........5..12.834.5...1.9......3...7.......9.4.6.......1.8.7"


def explain(text, **options):
    return deduce.explain(deduce.load(text), **options)


def with_rules(givens, *rules):
    return f'givens = "{givens}"\n' + "".join(f"[[rule]]\n{rule}\n" for rule in rules)


def disguised(puzzle, chance):
    """The same puzzle with its digits relabelled, its bands and lines permuted, and perhaps transposed."""

    def lines():
        return [band * 3 + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]

    rows, columns, (down, across) = lines(), lines(), chance.choice([(9, 1), (1, 9)])
    moved = "".join(puzzle[row * down + column * across] for row in rows for column in columns)
    return moved.translate(str.maketrans("123456789", "".join(chance.sample("123456789", 9))))


@pytest.mark.parametrize(
    "score, band",
    [(0, "easy"), (1.5, "easy"), (1.6, "medium"), (2.9, "medium"), (4.2, "hard"), (5, "expert"), (7.5, "extreme")],
)
def test_bands(score, band):
    assert band_of(score) == band


@pytest.mark.parametrize(
    "puzzle, expected",
    [(FILLED, (1.2, "easy", "hidden-single")), (NAKED, (2.3, "medium", "naked-single"))],
)
def test_the_score_is_the_hardest_step(puzzle, expected):
    rating = explain(puzzle).rating
    assert (rating.score, rating.band, rating.hardest) == expected and not rating.at_least


@pytest.mark.parametrize("puzzle", [SINGLES, NAKED, CLAIMING, HARD])
def test_a_disguise_changes_neither_number(puzzle):
    chance, original = random.Random(puzzle), explain(puzzle).rating
    for _ in range(5):
        copy = explain(disguised(puzzle, chance)).rating
        assert (copy.score, copy.effort) == (original.score, pytest.approx(original.effort, rel=0.001))


def test_effort_grows_from_a_full_grid_to_a_hard_one():
    full = "".join(str(digit) for row in explain(FILLED).grid for digit in row)
    efforts = [explain(puzzle).rating.effort for puzzle in (full, "." + full[1:], FILLED, SINGLES, CLAIMING, HARD)]
    assert efforts[0] == 0 and efforts == sorted(set(efforts))


def test_effort_tells_apart_puzzles_with_one_score():
    solution = "".join(str(digit) for row in explain(FILLED).grid for digit in row)
    fewer, more = explain(solution[:40] + FILLED[40:]).rating, explain(FILLED).rating
    assert fewer.score == more.score and fewer.effort < more.effort


def test_the_counts_of_a_puzzle_worked_by_hand():
    # Each of the three empty cells is single in four ways at once: as a cell, and in its row, column and box.
    trace = explain('size = 4\ngivens = "..34.41221434321"')
    counts = work(trace.puzzle, trace._moves, trace.rating.score)
    assert counts == (3, 3 * 3 / 12, 3, 0, 0)
    assert trace.rating.effort == round(3 * MINUTES.cells + 0.75 * MINUTES.search + 3 * MINUTES.passes, 2)


def test_what_singles_leave_is_priced_by_the_score():
    trace = explain(HARD, without=[each.name for each in installed().ladder if each.name.startswith("direct")])
    left = next(81 - move.known.bit_count() for move in trace._moves if not move.technique.name.endswith("single"))
    assert work(trace.puzzle, trace._moves, 5).beyond_singles == 5 * left > 0


@pytest.mark.parametrize(
    "options, status, bound", [({"max_difficulty": 1.5}, "stuck", 1.5), ({"time_limit": 1e-9}, "timeout", 1.0)]
)
def test_an_unfinished_solve_gives_only_a_lower_bound(options, status, bound):
    trace = explain(NAKED, **options)
    rating = trace.rating
    assert (trace.status, rating.score, rating.band, rating.effort) == (status, bound, "unfinished", None)
    assert rating.at_least and str(rating).startswith(f"at least {bound}")


@pytest.mark.parametrize("options, bound", [({"max_difficulty": 3}, 3), ({"max_difficulty": 0}, 1), ({}, 9.3)])
def test_with_no_step_at_all_the_bound_is_what_was_tried(options, bound):
    rating = explain("." * 16, **options).rating
    assert str(rating) == f"at least {bound:.1f} (stuck before a first step)" and rating.hardest is None


def test_a_broken_puzzle_has_no_rating():
    rating = explain("11" + "." * 79).rating
    assert (rating.score, rating.band, rating.hardest, rating.effort) == (None, "broken", None, None)
    assert rating.lines() == ["Rating: none, since the puzzle has no solution."]


def test_the_bottlenecks_are_the_steps_near_the_top():
    trace = explain(CLAIMING)
    rating, steps = trace.rating, trace.steps
    assert rating.bottlenecks == [index for index, step in enumerate(steps) if step.difficulty >= 2.3] != []
    assert sum(rating.techniques.values()) == len(steps) and next(iter(rating.techniques)) == "claiming"
    assert rating.longest_what_if is None and explain(SINGLES).rating.bottlenecks == []


def test_the_break_in_is_the_hardest_step_before_the_first_digit():
    trace = deduce.explain(deduce.examples.load("streets"))
    first = next(index for index, step in enumerate(trace.steps) if any(name[1].isdigit() for name, _ in step.placed))
    assert trace.rating.break_in <= first
    assert trace.steps[trace.rating.break_in].difficulty == max(step.difficulty for step in trace.steps[: first + 1])


def test_the_longest_what_if_has_the_most_inferences():
    banned = [each.name for each in installed().ladder if each.difficulty > 2.3 and not each.what_if]
    trace = explain(HARD, without=banned)
    saved = json.loads(trace.to_json())["steps"]
    lengths = [sum(len(case["steps"]) for case in step["proof"].get("cases", [])) for step in saved]
    assert lengths[trace.rating.longest_what_if] == max(lengths) > 0
    assert f"with {max(lengths)} inferences" in trace.rating.lines()[-1]


def test_lines_follow_the_walkthroughs_numbering():
    rating = explain(CLAIMING).rating
    assert re.match(rf"Bottlenecks: steps? {rating.bottlenecks[0] + 1}\b", rating.lines()[2])
    assert rating.lines(lambda index: 7)[2] == "Bottlenecks: step 7 (claiming, 2.8)."
    hidden = rating.lines(lambda index: None)
    assert [line.partition(":")[0] for line in hidden] == ["Rating", "Break-in", "Techniques"]
    assert "step" not in hidden[1]


def test_bottlenecks_of_one_kind_are_named_together_and_the_rest_counted():
    rating = explain(FILLED, without=["hidden-single"], max_difficulty=2.3).rating
    more = len(rating.bottlenecks) - 5
    assert re.fullmatch(rf"Bottlenecks: .*steps \d+, \d+.* and {more} more\.", rating.lines()[2])


#: A 4x4 grid in which the corners of a rectangle, r1c1, r1c2, r3c1 and r3c2, may hold 1 and 2 either way round.
TWO_WAYS = 'size = 4\ngivens = "..343412..434321"\n'


@pytest.mark.parametrize(
    "rules, uncited",
    [
        (['type = "killer-cage"\ncells = "r1c1 r2c1"\nsum = 4'], []),
        # A cage with no sum acts only by keeping r1c2 and r2c3 apart, which no step cites.
        (['type = "killer-cage"\ncells = "r1c2 r2c2 r2c3"'], []),
        (
            [
                'type = "killer-cage"\ncells = "r1c1 r2c1"\nsum = 4',
                'type = "killer-cage"\ncells = "r4c3 r4c4"\nsum = 3',
            ],
            ["the 3 cage at r4c3"],
        ),
        # The stretches of one line are not clues of their own.
        (['type = "modular-line"\ncells = "r1c2 r2c2"\nmodulus = 2'], []),
        (['type = "kropki"\nwhite = ["r1c3 r1c4"]\nblack = ["r1c2 r2c2"]'], ["the white dot at r1c3-r1c4"]),
    ],
)
def test_a_clue_is_uncited_only_if_the_path_does_without_it(rules, uncited):
    trace = explain(TWO_WAYS + "".join(f"[[rule]]\n{rule}\n" for rule in rules))
    assert (trace.status, trace.rating.uncited_clues) == ("solved", uncited)
    assert json.loads(trace.to_json())["rating"]["uncited_clues"] == uncited


def test_a_cycle_counts_as_cited_if_another_cycles_step_rests_on_it():
    head = 'size = 5\ntopology = "torus"\nregions = "none"\ngivens = "1234.3' + "." * 19 + '"\n'
    trace = explain(head + "".join(f'[[rule]]\ntype = "same-cycle"\ndirection = "{d}"\n' for d in ["right", "down"]))
    assert (trace.status, trace.rating.uncited_clues) == ("solved", [])


def test_the_rules_that_are_never_cited_can_all_be_dropped_together():
    trace = deduce.explain(deduce.examples.load("cascade"))
    kept = [rule.table for rule in trace.puzzle.rules if rule.name not in trace.rating.uncited_clues]
    assert len(kept) < len(trace.puzzle.rules)
    assert deduce.explain(from_table(trace.puzzle.to_table() | {"rule": kept})).grid == trace.grid


def test_a_trace_with_no_step_verifies():
    assert deduce.verify(explain("." * 16).to_json())


def test_a_walkthrough_with_no_step_can_be_saved_with_its_rating():
    assert deduce.verify(to_json(Walkthrough(explain("." * 16)).proof()))
