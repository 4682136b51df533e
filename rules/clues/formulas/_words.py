"""Words for a step that takes one fact of a formula alone."""

from collections.abc import Sequence
from math import prod

from deduce.plugin import (
    Bond,
    Link,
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
from ._bonds import Pairs, bond_of

_MOST_SETS, _MOST_WAYS, _MOST_CELLS = 5, 5000, 8


class Voice:
    def __init__(self, rule: Rule, technique: Technique, name: Name) -> None:
        self._rule, self._technique, self._name = rule, technique, name
        self._bonds: dict[tuple[Pairs, bool], Bond | None] = {}

    def link(self, pair: Sequence[int], allowed: Pairs, may_ban: bool = True) -> Link | None:
        """Two cells under a bond, if a few words can say which pairs are allowed."""
        rule, key = self._rule, (allowed, may_ban and not self._rule.cells)
        name = self._name
        if key not in self._bonds:
            self._bonds[key] = bond_of(allowed, rule.grid.size, name.kind, self._technique, key[1])
        if bond := self._bonds[key]:
            return Link(rule.grid, pair, bond, "" if name.noun == "dot" and not name.more else name)
        return None

    def name(self, cells: Sequence[int]) -> str:
        """A fact about a few cells of a longer clue, or of a repeated formula, is named for those cells."""
        clue, names = self._rule.cells, [self._rule.grid.name(cell) for cell in cells]
        if not clue:
            place = ("on", "-".join(names)) if len(cells) < 4 else ("at", names[0])
            return Name("rule", *place, label=self._name.label)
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
            reason = _product_left(w, fact) + (
                _by_sets(w, ways) or _on_a_long_clue(w, ways) or support_text(w, fact, ways)
            )
            return f"{self._quote(name)} {capital(reason)}." if first else about("By", name, reason)
        weights, total = open_part(w, fact)
        if not weights:
            return f"{self._quote(name)} But {w.holdings(fact.variables)}."
        totals = f", which is {w.options(max(weights))}" * (max(weights) in w.model.unknowns and len(weights) > 1)
        if not first and not totals:
            return None
        subject = f"{self._quote(name)} That" if first else capital(name)
        return f"{subject} needs {equation(w, weights, total)}{totals}. {capital(sum_reason(w, fact, ways))}."


def _product_left(w: Words, fact: Relation) -> str:
    """For a product of digits, what the placed ones leave for the others to make."""
    test, cells = fact.start, [cell for cell in fact.variables if not w.is_placed(cell)]
    if test.make is not t.among or not t.made_by(t.product, factors := test.parts[0]) or not t.of_digits(factors):
        return ""
    placed = prod(w.values_of(w.known & w.model.masks[cell])[0] for cell in fact.variables if cell not in cells)
    left = sorted(total // placed for total in test.fixed[0] if not total % placed)
    if not 1 < len(cells) < len(fact.variables) == len(factors.parts) or not 0 < len(left) <= _MOST_SETS:
        return ""
    return f"{' × '.join(map(w.name, cells))} must make {listed(left, 'or')}: "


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


def _on_a_long_clue(w: Words, ways: Ways) -> str:
    """What the cells that change can hold together. To list every cell's candidates would only copy out the grid."""
    if len(ways.relation.variables) <= _MOST_CELLS or not ways.support:
        return ""
    changed, reason = w.model.variables_in(w.lost), "with the candidates that are left on it"
    scope = w.model.scope(changed)
    marks = [1 << candidate & scope for candidate in range(w.model.size**3)]
    parts = ways.collections(marks) if 1 < len(changed) < 4 else set()
    if 1 < len(parts) <= _MOST_SETS:
        rows = sorted(w.filling(part, changed) for part in parts)
        return f"{reason}, {', '.join(map(w.name, changed))} can only be {listed(rows, 'or')}, so {w.result()}"
    return f"{reason}, {w.result()} in every way to meet it"
