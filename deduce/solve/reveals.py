"""The steps that say what the fog has shown, or what is looked at beneath it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..core.name import Name, as_name
from ..core.technique import Technique
from ..core.views import Views
from ..words import Words, counted, listed
from ..words.phrases import together
from .deduction import Deduction

REVEAL = Technique("fog", 1.0, "Right digits lift the fog. A clue that is partly lit counts only for what can be seen.")
PEEK = Technique("peek", 1.0, "No step was found from what is lit. Those that use more are marked as peeking.")
_MOST_NAMED = 8

Lit = frozenset[int]


def reveal(views: Views, before: Lit, lit: Lit, givens: int) -> Deduction:
    """The step from one view to the next, which places the `givens` that have come to light."""

    def say(w: Words) -> str:
        news = _news(views, before, lit, w)
        lifts = "The last of the fog lifts" if len(lit) == w.model.cell_count else "The fog lifts"
        return f"{lifts}, showing {news}." if news else f"{lifts}. It shows no new clue, only where there is none."

    return Deduction(REVEAL.difficulty, say, (), placed=givens, reveals=True, pictured=[sorted(lit - before)])


def peek(views: Views, lit: Lit, under: Lit, givens: int) -> Deduction:
    def say(w: Words) -> str:
        where = w.names(sorted(under)) if len(under) <= _MOST_NAMED else f"{len(under)} cells"
        return f"Look under the fog at {where}. That shows {_news(views, lit, lit | under, w) or 'no new clue'}."

    return Deduction(PEEK.difficulty, say, (), placed=givens, reveals=True, pictured=[sorted(under)])


def _news(views: Views, before: Lit, lit: Lit, w: Words) -> str:
    givens = [f"the given{'s' * (w.placed.bit_count() > 1)} {w.result()}"] if w.placed else []
    news = [*new_clues(views, before, lit), *givens]
    return listed(news) if news else ""


class _Clue(NamedTuple):
    """One thing in sight, of the puzzle's rule with that number."""

    number: int
    name: Name
    cells: tuple[int, ...]
    #: For a line or cage, whether it runs into the fog.
    is_open: bool | None = None

    @property
    def gist(self) -> tuple[set[int], bool | None, str]:
        return set(self.cells), self.is_open, self.name.label


def new_clues(views: Views, before: Lit, lit: Lit) -> Iterator[str]:
    """In words, the clues of which more is seen once more cells are lit. Like clues are told together."""
    known, names = list(_clues(views, before)), views.puzzle.grid.names
    named: dict[str, list[Name]] = {}
    traced: dict[tuple[str, str], list[_Clue]] = {}
    for clue in _clues(views, lit):
        earlier = [other for other in known if other.number == clue.number]
        is_same = any({*clue.cells} == {*other.cells} for other in earlier)
        if clue.is_open is None and not is_same:
            fresh = [cell for cell in clue.cells if not any(cell in other.cells for other in earlier)]
            if len(clue.cells) <= 2 or not earlier:
                named.setdefault("", []).append(clue.name)
            elif fresh:
                yield f"more of {clue.name} ({names(fresh)})"
        elif clue.is_open is not None and not any(other.gist == clue.gist for other in earlier):
            lead = "part of " if clue.is_open else "all of " * any({*clue.cells} & {*other.cells} for other in earlier)
            if is_same or len(clue.cells) == 1:
                named.setdefault(lead, []).append(clue.name)
            else:
                traced.setdefault((lead, clue.name.kind), []).append(clue)
    yield from (lead + name for lead, some in named.items() for name in together(some))
    for (lead, kind), clues in traced.items():
        what = counted(len(clues), kind) if clues[1:] else clues[0].name
        yield f"{lead}{what} ({'; '.join(names(clue.cells) for clue in clues)})"


def _clues(views: Views, lit: Lit) -> Iterator[_Clue]:
    model, pieces = views.at(lit).model(), views.pieces(lit)
    outlined: dict[tuple[int, tuple[int, ...]], _Clue] = {}
    for rule, number in model.rule_numbers.items():
        drawn = {frozenset(shape.cells) for shape in rule.draw()}
        facts = (fact for fact in model.facts if fact.rule is rule and fact.name != rule.name)
        marks = {fact.name: fact.variables for fact in facts if frozenset(fact.variables) in drawn}
        if pieces[number - 1] and "cells" in rule.table:
            # Several rules may speak of one piece, and of cells that it only might take.
            piece = max(pieces[number - 1], key=lambda cells: len({*cells} & {*rule.cells}))
            is_totalled = any(shape.kind == "cage" and shape.text for shape in rule.draw())
            is_whole = lit.issuperset(piece) or (is_totalled and rule.table == views.puzzle.rules[number - 1].table)
            cells = rule.cells if is_whole or {*rule.cells} == {*piece} else min(piece, piece[::-1])
            clue = _Clue(number, as_name(rule.name), cells, not is_whole)
            other = outlined.setdefault((number, piece), clue)
            outlined[number, piece] = other if other.name.label else other._replace(name=clue.name)
        elif marks and "cells" not in rule.table:
            yield from (_Clue(number, name, cells) for name, cells in marks.items())
        elif drawn:
            yield _Clue(number, as_name(rule.name), rule.cells)
    yield from outlined.values()
