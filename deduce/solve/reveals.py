"""The steps that say what the fog has shown, or what is looked at beneath it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from ..core.puzzle import Puzzle
from ..core.technique import Technique
from ..words import Words, listed
from .deduction import Deduction

REVEAL = Technique("fog", 1.0, "Right digits lift the fog. A clue that is partly lit counts only for what can be seen.")
PEEK = Technique("peek", 1.0, "No step was found from what is lit. Those that use more are marked as peeking.")
_MOST_NAMED = 8


def reveal(old: Puzzle, new: Puzzle, lit: Collection[int], givens: int) -> Deduction:
    """The step from one view to the next, which places the `givens` that have come to light."""

    def say(w: Words) -> str:
        news = _news(old, new, lit, w)
        lifts = "The last of the fog lifts" if len(lit) == w.model.cell_count else "The fog lifts"
        return f"{lifts}, showing {listed(news)}." if news else f"{lifts}, and shows no new clue."

    return Deduction(REVEAL.difficulty, say, (), placed=givens, reveals=True)


def peek(old: Puzzle, new: Puzzle, lit: frozenset[int], under: frozenset[int], givens: int) -> Deduction:
    def say(w: Words) -> str:
        where = f"at {w.names(sorted(under))}" if len(under) <= _MOST_NAMED else f"at {len(under)} cells"
        return f"Look under the fog {where}. It hides {listed(_news(old, new, lit | under, w) or ['no new clue'])}."

    return Deduction(PEEK.difficulty, say, (), placed=givens, reveals=True)


def _news(old: Puzzle, new: Puzzle, lit: Collection[int], w: Words) -> list[str]:
    several = w.placed.bit_count() > 1
    return [*new_clues(old, new, lit), *[f"the given{'s' * several} {w.result()}"] * bool(w.placed)]


def new_clues(old: Puzzle, new: Puzzle, lit: Collection[int]) -> list[str]:
    """In words, the clues of which one view shows more than another."""
    known = list(_clues(old))
    told = []
    for clue in _clues(new):
        part = not all(cell in lit for cell in clue.cells)
        # A fogged end may come to light, and show only that the clue stops there.
        same = [other for other in known if (other.number, {*other.cells}) == (clue.number, {*clue.cells})]
        if not any(other.name == clue.name and other.tables == clue.tables for other in same):
            cells = f" ({new.grid.names(clue.cells)})" * (clue.is_drawn and (not same or same[0].name != clue.name))
            told.append(f"{'part of ' if part and clue.is_drawn else 'all of ' * bool(same)}{clue.name}{cells}")
    return told


class _Clue(NamedTuple):
    """One thing in sight, of the puzzle's rule with that number. Several of a view's rules may be about it."""

    number: int
    name: str
    cells: tuple[int, ...]
    #: Whether it is drawn over cells that its name does not give.
    is_drawn: bool = False
    tables: tuple[Mapping[str, Any], ...] = ()


def _clues(view: Puzzle) -> Iterator[_Clue]:
    model, wholes = view.model(), list[_Clue]()
    for rule, number in model.rule_numbers.items():
        drawn = {frozenset(shape.cells) for shape in rule.draw() if shape.kind != "outside"}
        facts = (fact for fact in model.facts if fact.rule is rule and fact.name != rule.name)
        marks = {fact.name: cells for fact in facts if (cells := frozenset(fact.variables)) in drawn}
        if "cells" not in rule.table and marks:
            yield from (_Clue(number, name, tuple(sorted(cells))) for name, cells in marks.items())
        elif drawn or not rule.fogged:
            clue = _Clue(number, rule.name, rule.cells, bool(drawn and rule.cells[1:]), (rule.table,))
            for other in [
                other for other in wholes if other.number == number and len({*other.cells} & {*rule.cells}) > 1
            ]:
                wholes.remove(other)
                both = tuple(dict.fromkeys(other.cells + clue.cells))
                clue = _Clue(number, max(other.name, clue.name, key=len), both, True, other.tables + clue.tables)
            wholes.append(clue)
    yield from wholes
