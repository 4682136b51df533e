"""Words for a step that takes one fact of a formula alone."""

from collections.abc import Sequence
from functools import partial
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
    word_count,
)

from . import _terms as t
from ._bonds import Pairs, bond_of
from ._counts import by_counting
from ._working import by_working

_MOST_SETS, _MOST_WAYS, _FEW_CELLS, _MOST_CELLS, _MOST_WORDS, _MOST_TRIES = 5, 5000, 4, 8, 45, 24


class Voice:
    def __init__(self, rule: Rule, technique: Technique, name: Name, topic: str) -> None:
        self._topic = topic
        self._rule, self.technique, self._name = rule, technique, name
        self._bonds: dict[tuple[Pairs, bool], Bond | None] = {}

    def link(self, pair: Sequence[int], allowed: Pairs, may_ban: bool = True) -> Link | None:
        """Two cells under a bond, if a few words can say which pairs are allowed."""
        rule, key = self._rule, (allowed, may_ban and not self._rule.cells)
        if key not in self._bonds:
            self._bonds[key] = bond_of(allowed, rule.grid.size, self._name.kind, self.technique, key[1])
        if not (bond := self._bonds[key]):
            return None
        is_dot = self._name.noun == "dot" and len(rule.cells) == 2
        # Unless a dot is drawn between the cells, a step is not "across" anything, and always says what they must be.
        bond = bond if is_dot or bond.ban else bond._replace(converse=bond.phrase)
        link = Link(rule.grid, pair, bond, "" if is_dot else self._name)
        link._name = self.name(pair) if rule.cells else self._name
        return link

    def name(self, cells: Sequence[int]) -> str:
        """A fact about a few cells of a longer clue, or of a repeated formula, is named for those cells."""
        clue, names = self._rule.cells, [self._rule.grid.name(cell) for cell in cells]
        if not clue:
            place = ("on", "-".join(names)) if len(cells) < 4 else ("at", names[0])
            return Name("rule", *place, label=self._name.label)
        if len(clue) > len(cells) in (2, 3):
            return Name(self._name.noun, "at", "-".join(names), label=self._name.label)
        return self._rule.name

    def telling(self, cells: Sequence[int], order: tuple[int, ...] = ()) -> Telling:
        """`order` has the cells that the places of the fact's test stand for."""
        return {"name": self.name(cells), "technique": self.technique, "say": partial(self._say, order)}

    def never(self, w: Words, ways: Ways) -> str:
        return f"{self._quote(self._rule.name)} No digits can meet it."

    def _quote(self, name: str) -> str:
        sentence = self._rule.sentence
        return f"{capital(name)}: “{sentence}{'.' * (sentence[-1] not in '.!?')}”"

    def _is_new(self, w: Words) -> bool:
        """The sentence is quoted whenever a step stands alone, and in a walkthrough once for each topic."""
        return w.first_time(f"{self._topic} {self._rule.sentence}")

    def told(self, w: Words, reason: str, name: str = "") -> str:
        name = name or self._name
        return f"{self._quote(name)} {capital(reason)}." if self._is_new(w) else about("By", name, reason)

    def _say(self, cells: tuple[int, ...], w: Words, ways: Ways) -> str | None:
        fact = ways.relation
        name = self._rule.name if self._rule.cells else fact.name
        if not isinstance(fact, Sum):
            return self.told(w, _product_left(w, fact) + _reason(w, ways, cells), name)
        first = self._is_new(w)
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


def _reason(w: Words, ways: Ways, cells: tuple[int, ...]) -> str:
    """The first of these tellings that shows the step, and is short enough to follow."""
    fact = ways.relation
    if not ways.support:
        return support_text(w, fact, ways)
    is_long = len(fact.variables) > _MOST_CELLS
    if (
        told := by_working(w, ways, cells)
        or _by_sets(w, ways)
        or (by_counting(w, ways, cells) if len(fact.variables) > _FEW_CELLS else "")
    ):
        return told
    if not is_long and word_count(told := support_text(w, fact, ways)) <= _MOST_WORDS:
        return told
    return _by_fillings(w, ways) or told or _by_causes(w, fact)


def _by_fillings(w: Words, ways: Ways) -> str:
    """What the open cells, or else those that change, can hold together."""
    for cells in ([v for v in ways.relation.variables if not w.is_placed(v)], w.model.variables_in(w.lost)):
        scope = w.model.scope(cells)
        if 1 < len(cells) <= _MOST_CELLS and ways.count <= _MOST_WAYS:
            parts = ways.collections([1 << candidate & scope for candidate in range(w.model.size**3)])
            if len(parts) <= _MOST_SETS and all(part.bit_count() == len(cells) for part in parts):
                rows = listed(sorted(w.filling(part, cells) for part in parts), "or")
                return f"{', '.join(map(w.name, cells))} can only be {rows}, so {w.result()}"
    return ""


def _by_causes(w: Words, fact: Relation) -> str:
    """The cells whose candidates force the step. Halves are let go at once, so that a long clue takes few tries."""
    changed, candidates, needed = w.model.variables_in(w.lost), w.candidates, list[int]()
    narrowed = [v for v in fact.variables if w.model.masks[v] & ~w.candidates and changed != [v]]
    waiting = [sorted(narrowed, key=lambda v: -len(w.values(v)))]
    for _ in range(_MOST_TRIES):
        if waiting and (some := waiting.pop()):
            wider = candidates | w.model.scope(some)
            if (ways := w.ways(fact, wider)) and not ways.support & w.lost:
                candidates = wider
            elif some[1:]:
                waiting += [some[len(some) // 2 :], some[: len(some) // 2]]
            else:
                needed += some
    causes = sorted(needed + sum(waiting, []))
    return f"{w.holdings(causes)}, so {w.result()}" if causes else f"whatever the other cells hold, {w.result()}"
