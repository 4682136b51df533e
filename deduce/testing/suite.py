"""Every property, for everything that is installed. Run it with `pytest --pyargs deduce.testing.suite`."""

from __future__ import annotations

from collections import Counter

import pytest
from hypothesis import strategies as st

from ..core.registry import installed
from .cases import Case, Position, puzzle_with
from .conformance import assert_agrees, assert_conforms, assert_counted
from .profiles import attack, deep_seconds
from .properties import assert_explained, assert_sound, assert_traces
from .strategies import SIZES, positions, puzzles

RULES = sorted(installed().rules)
#: The quick profile solves beside each rule on small grids, and leaves 9x9 grids to the mixed tests.
_SIZES = SIZES if deep_seconds() else SIZES[:2]
_each_rule = pytest.mark.parametrize("rule", RULES)


@_each_rule
def test_facts_agree_with_the_definition(rule: str) -> None:
    assert_conforms(rule, examples=12, sizes=SIZES[:2], share=0.1 / len(RULES))
    assert_conforms(rule, examples=2, sizes=SIZES[2:], share=0.1 / len(RULES))


def test_facts_agree_with_the_definitions_when_rules_are_mixed() -> None:
    attack(puzzles(unique=False), assert_agrees, 15, 0.05)


@_each_rule
def test_techniques_are_sound_beside_the_rule(rule: str) -> None:
    cases = puzzles(rule, most_others=4, sizes=_SIZES)
    attack(positions(cases), lambda at: assert_sound(at, seconds=0.2), 3, 0.25 / len(RULES))


@_each_rule
def test_traces_with_the_rule_verify(rule: str) -> None:
    attack(puzzles(rule, most_others=4, sizes=_SIZES), lambda case: assert_traces(case, 0.5), 3, 0.2 / len(RULES))


def test_steps_and_traces_are_sound_on_full_size_mixtures() -> None:
    def check(at: Position) -> None:
        assert_sound(at, seconds=0.2)
        assert_traces(at.case, 0.5)

    attack(positions(puzzles(sizes=(9,))), check, 8, 0.1)


def test_techniques_are_sound_on_classics() -> None:
    found = Counter[str]()
    attack(positions(puzzles(others=[], sizes=(9, 9, 6))), lambda at: found.update(assert_sound(at)), 25, 0.1)
    print("Steps attacked:", dict(found.most_common()))
    assert found


@st.composite
def _drafts(draw: st.DrawFn, sizes: tuple[int, ...]) -> Case:
    """A puzzle with one given changed, or added, so that it is often broken."""
    case = draw(puzzles(sizes=sizes))
    givens, grid = list(case.puzzle.givens), case.puzzle.grid
    givens[draw(st.sampled_from(grid.cells))] = draw(st.sampled_from(grid.digits))
    return Case(puzzle_with(case.puzzle, givens), ())


def test_traces_of_broken_drafts_verify() -> None:
    attack(_drafts((4, 6, 9)), lambda case: assert_explained(case.puzzle, 0.5), 20, 0.05)


def test_search_and_logic_agree_with_brute_force() -> None:
    attack(_drafts((4,)), lambda case: assert_counted(case.puzzle), 30, 0.05)
