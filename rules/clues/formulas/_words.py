"""Words for a step that takes one fact of a formula alone."""

from collections.abc import Sequence

from deduce.plugin import (
    Name,
    Relation,
    Rule,
    Sum,
    Technique,
    Telling,
    Ways,
    Words,
    about,
    braces,
    capital,
    digit_sets,
    equation,
    listed,
    open_part,
    sum_reason,
    support_text,
    union,
)

from . import _terms as t
from ._interpreter import Run

_MOST_SETS, _MOST_WAYS = 5, 5000


class Voice:
    def __init__(self, rule: Rule, technique: Technique) -> None:
        self._rule, self._technique = rule, technique

    def name(self, cells: Sequence[int]) -> str:
        """A fact about a few cells of a longer clue, or of a repeated formula, is named for those cells."""
        clue, names = self._rule.cells, [self._rule.grid.name(cell) for cell in cells]
        if not clue:
            return Name("rule", "on", "-".join(names)) if len(cells) < 4 else Name("rule", "at", names[0])
        if len(clue) > len(cells) in (2, 3):
            return Name("pair" if len(cells) == 2 else "three cells", "", "-".join(names))
        return self._rule.name

    def telling(self, cells: Sequence[int]) -> Telling:
        return {"name": self.name(cells), "technique": self._technique, "say": self._say}

    def never(self, w: Words, ways: Ways) -> str:
        return f"{self._quote(self._rule.name)} No digits can meet it."

    def _quote(self, name: str) -> str:
        sentence = self._rule.sentence
        return f"{capital(name)}: “{sentence}{'.' * (sentence[-1] not in '.!?')}”"

    def _say(self, w: Words, ways: Ways) -> str | None:
        """The sentence is quoted whenever a step stands alone, and in a walkthrough once for each clue."""
        fact, rule = ways.relation, self._rule
        name = rule.name if rule.cells else fact.name
        first = w.first_time(f"{rule.name} {rule.sentence}")
        if not isinstance(fact, Sum):
            reason = _product_left(w, fact) + (_by_sets(w, ways) or support_text(w, fact, ways))
            return f"{self._quote(name)} {capital(reason)}." if first else about("By", name, reason)
        weights, total = open_part(w, fact)
        if not first:
            return None
        if not weights:
            return f"{self._quote(name)} But {w.holdings(fact.variables)}."
        totals = f", which is {w.options(max(weights))}" * (max(weights) in w.model.unknowns and len(weights) > 1)
        reason = capital(sum_reason(w, fact, ways))
        return f"{self._quote(name)} That needs {equation(w, weights, total)}{totals}. {reason}."


def _product_left(w: Words, fact: Relation) -> str:
    """What the open cells must multiply to, if that is all that the placed digits leave of the test."""
    cells = getattr(fact, "cells", ())
    placed = {place: w.values(cell)[0] for place, cell in enumerate(cells) if w.is_placed(cell) and w.values(cell)}
    left = Run().given(fact.start, placed)
    if left is fact.start or not t.made_by(t.among, left) or not t.made_by(t.product, left.parts[0]):
        return ""
    if not t.of_digits(left.parts[0]) or len(left.fixed[0]) > _MOST_SETS:
        return ""
    factors = " × ".join(w.name(cells[factor.next_cell]) for factor in left.parts[0].parts)
    return f"{factors} must make {listed(sorted(left.fixed[0]), 'or')}: "


def _by_sets(w: Words, ways: Ways) -> str:
    """The few sets of digits that the open cells can hold, if those alone show the step."""
    cells = [cell for cell in ways.relation.variables if not w.is_placed(cell)]
    if len(cells) < 2 or not ways.support or not w.all_differ(cells) or ways.count > _MOST_WAYS:
        return ""
    sets = digit_sets(w, ways)
    used = union(w.board.digit_masks[digit] for digits in sets for digit in digits)
    if len(sets) > min(_MOST_SETS, ways.count - 1) or used & w.lost or any(len(s) < len(cells) for s in sets):
        return ""
    result = f", so {w.result()}" if len(sets) > 1 or w.placed else ""
    return f"{', '.join(map(w.name, cells))} can only be {listed(map(braces, sets), 'or')}{result}"
