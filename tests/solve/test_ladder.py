"""Patterns and chains in whole solves: all that they offer is true, and the score does not depend on the layout."""

from random import Random

import pytest

import deduce
from deduce.core.grid import Grid, box_layout
from deduce.core.registry import installed
from deduce.plugin import Deduction
from deduce.solve.loop import Options, easiest, start

CLASSICS = {
    "4............1..76..52..9...8...475...3.7....1...2.3.9...34.2.56.........481.....": 7.0,
    "....197...6...5..........838.569....72.3.....6...........7...4...9.2...5....58...": 7.3,
    "...4.9.....3.82....2.6...7.3...4..98..7.....1.89....62.5.7..1.......398........2.": 7.2,
}
SCATTERED_REGIONS = (
    "ABABBBAICAABBBBCFCAACDGBCCCDDCEEHFFFDDAEEEFFIDDDEEEFFFGEGHHHCHIGGGAHHDIIGGGIHHIII",
    "49..........8.......8.......4.7..6...6..83........9....5.......3......7.7.1...5..",
)


@pytest.mark.parametrize(("layout", "givens"), [*((box_layout(9), text) for text in CLASSICS), SCATTERED_REGIONS])
def test_every_step_on_offer_keeps_the_solution_and_makes_progress(layout, givens):
    puzzle = deduce.Puzzle(Grid(9, layout), [int(mark.replace(".", "0")) for mark in givens])
    trace = deduce.explain(puzzle, no_what_if=True)
    assert trace.status == "solved"
    assert deduce.verify(trace.to_json())
    solution = sum(1 << cell * 9 + digit - 1 for cell, digit in enumerate(sum(trace.grid, [])))
    state, offered = start(puzzle, Options(time_limit=None, assume_unique=True, no_what_if=True)), set()
    while not state.finished:
        move = easiest(state)
        for technique in state.techniques if move.deduction.difficulty >= 6.5 else ():
            for step in technique.find(state):
                if isinstance(step, Deduction):
                    assert not step.removed & solution and not step.placed & ~solution, technique.name
                    assert step.removed & state.candidates or step.placed & ~state.placed, technique.name
                    assert step.difficulty >= move.deduction.difficulty, technique.name
                    offered.add(technique.name)
        state.apply(move.deduction)
    assert offered >= {"grouped-aic", "als-xz", "als-chain"}


@pytest.mark.parametrize(("text", "score"), CLASSICS.items())
def test_relabelling_permuting_and_transposing_keep_the_score(text, score):
    random = Random(0)
    for down, across in (9, 1), (1, 9), (9, 1), (1, 9):
        rows, columns = ([3 * band + line for band in random.sample(range(3), 3) for line in range(3)] for _ in "rc")
        labels = str.maketrans("123456789", "".join(random.sample("123456789", 9)))
        copy = "".join(text[row * down + column * across] for row in rows for column in columns).translate(labels)
        assert deduce.explain(deduce.load(copy), assume_unique=True).rating.score == score


def test_a_banned_name_is_never_reported():
    text = list(CLASSICS)[2]
    assert "continuous-loop" in deduce.explain(deduce.load(text), assume_unique=True).rating.techniques
    trace = deduce.explain(deduce.load(text), assume_unique=True, without=["continuous-loop"])
    assert trace.status == "solved"
    assert "continuous-loop" not in trace.rating.techniques


def test_every_technique_has_a_lesson():
    assert all(technique.lesson.endswith(".") for technique in installed().techniques.values())
