"""A studied formula as facts: one for each test that it joins with `and` or `all`, of the plainest kind."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NoReturn, Unpack

from deduce.plugin import Distinct, Fact, Model, Relation, Sum, Telling, bits, braces, differing, pair_text

from . import _terms as t
from ._bonds import Pairs
from ._interpreter import Run
from ._language import Refusal, too_deep
from ._misfits import misfits
from ._study import Study, after, failure
from ._terms import Term, Value
from ._words import Voice

Cells = tuple[int, ...]
Refuse = Callable[[Refusal], NoReturn]
#: Tests of the same few cells are one fact, which says more than they do apart.
_MOST_MERGED = 4
#: A total that spans more than this is not made an unknown.
_WIDEST_TOTAL = 400
#: The work of reading one digit that the engine's limits allow for, and the most times dearer that it is told of.
_USUAL_WORK, _DEAREST = 100, 100
#: A test of two cells is tried on every pair of digits, unless reading a digit takes more work than this.
_MOST_FOR_PAIR = 500


class Residual(Relation):
    """A test of `cells`. Its state is what is left of the test, so it reads only the cells that still matter."""

    def __init__(self, test: Term, cells: Cells, work: int, refuse: Refuse, **telling: Unpack[Telling]) -> None:
        super().__init__([cells[place] for place in bits(test.cells)], **telling)
        self.start, self._cells, self._refuse = test, cells, refuse
        self.cost = min(1 + work // _USUAL_WORK, _DEAREST, 3000 // len(self.variables))

    def ask(self, state: Value) -> int | None:
        return self._cells[state.next_cell] if type(state) is Term else None

    def tell(self, state: Value, value: int) -> Value:
        try:
            return after(state, value) or None
        except Refusal as refusal:
            self._refuse(refusal)
        except RecursionError:
            self._refuse(too_deep())


class _Watch(Residual):
    """Rules nothing out, but refuses the puzzle on meeting digits that make a hazard true."""

    node: ast.expr

    def tell(self, state: Value, value: int) -> Value:
        left = super().tell(state, value)
        return self._refuse(failure(self.node)) if left == 1 else left or 1


def facts(model: Model, study: Study, copies: Sequence[Cells], voice: Voice, refuse: Refuse) -> Iterator[Fact]:
    if 0 in study.parts:
        yield _sum(model, (), (), voice)
        return
    groups: dict[frozenset[int], Cells] = {}
    totals: dict[tuple[tuple[int, int], ...], set[int]] = {}
    #: By cells, in the order that the tests number them: each test, and the work of reading a digit into it.
    tests: dict[Cells, dict[Term, int]] = {}
    orders = [tuple(dict.fromkeys(copy)) for copy in copies]
    for part in study.parts:
        places, different, total = bits(part.cells), _all_differ(part), _total(part)
        for order in orders:
            cells = tuple(order[place] for place in places)
            if different:
                groups.setdefault(frozenset(cells), cells)
            elif total and (len(total[1]) == 1 or (len(orders) == 1 and len(cells) > 2 and min(total[0]) > 0)):
                terms = tuple(zip(cells, total[0], strict=True))
                terms = tuple(sorted(terms)) if len(orders) > 1 else terms
                totals[terms] = totals.get(terms, {*total[1]}) & {*total[1]}
            elif len(cells) > _MOST_MERGED:
                tests.setdefault(order, {})[part] = study.costs[part]
            else:
                key = tuple(sorted(cells))
                moved = _renumbered(part, tuple(map(key.index, cells)), model.size)
                tests.setdefault(key, {})[moved] = study.costs[part]

    for cells in groups.values():
        yield from differing(model.grid, [cells]) if len(cells) == 2 else [Distinct(cells, voice.name(cells))]
    for terms, allowed in totals.items():
        yield _sum(model, terms, sorted(allowed), voice)
    # A saved trace cites a fact by its cells and its tag, so those over the same cells are counted in order.
    seen = Counter[frozenset[int]]()

    def tag(cells: Sequence[int]) -> str:
        seen[key := frozenset(cells)] += 1
        return f"formula {seen[key]}" if seen[key] > 1 else "formula"

    paired: dict[tuple[int, int], Pairs] = {}
    for cells, works in tests.items():
        merged = {t.every(*works): sum(works.values())} if len(cells) <= _MOST_MERGED else works
        for test, work in merged.items():
            own = [cells[place] for place in bits(test.cells)]
            pairs = _pairs(test, model.size) if len(own) == 2 and work <= _MOST_FOR_PAIR else frozenset()
            fact = voice.link(own, pairs) or Residual(test, cells, work, refuse, **voice.telling(own, cells))
            fact.tag = tag(own)
            yield fact
            if pairs and all(a != b for a, b in pairs) and frozenset(own) not in groups:
                yield from differing(model.grid, [own], fact.name)
            if pairs:
                paired[own[0], own[1]] = pairs
    yield from misfits(model.grid, paired, voice)
    for hazard, node in study.doubts.items():
        for order in orders:
            watch = _Watch(hazard, order, study.costs[hazard], refuse, tag="watch", alone=True, apart=False)
            watch.node = node
            yield watch


@lru_cache(1024)
def _pairs(test: Term, size: int) -> Pairs:
    """The digits that pass a test of two cells."""
    places, digits = bits(test.cells), range(1, size + 1)
    return frozenset(p for p in product(digits, digits) if Run().given(test, dict(zip(places, p, strict=True))))


@lru_cache(1024)
def _renumbered(test: Term, places: Cells, size: int) -> Value:
    return Run().given(test, {old: t.digit(new, size) for old, new in zip(bits(test.cells), places, strict=True)})


def _all_differ(test: Term) -> bool:
    if _total(t.negated(test)) == ((1, -1), [0]):
        return True
    count = test.parts[0]
    counted = test.make is t.among and t.made_by(t.variety, count) and t.of_digits(count)
    return counted and test.fixed == ({len(count.parts)},)


def _total(test: Term) -> tuple[Cells, list[int]] | None:
    """If a test looks only at one weighted sum of digits: the weights, and the totals that pass."""
    layers, core = [], test
    while not (core.make is t.linear and len(core.parts) > 1 and t.of_digits(core)):
        if not t.wraps(core):
            return None
        layers.append(core)
        core = core.parts[0]
    (constant, weights), (low, high) = core.fixed, t.bounds(core)
    exact = len(layers) == 1 and test.make is t.among
    if not exact and high - low > _WIDEST_TOTAL:
        return None
    passing = []
    for total in sorted(test.fixed[0]) if exact else range(low, high + 1):
        value = total
        for layer in reversed(layers):
            value = t.wrapped(layer, value)
        passing += [total - constant] * value
    return (weights, passing) if len(passing) < _WIDEST_TOTAL else None


def _sum(model: Model, terms: Sequence[tuple[int, int]], totals: Sequence[int], voice: Voice) -> Sum:
    """A sum that may make several totals has an unknown for its total, so that it can be added to other sums."""
    if not totals:
        return Sum([], 1, tag="impossible", say=voice.never)
    telling = voice.telling([cell for cell, _ in terms])
    if len(totals) == 1:
        if len(terms) == 2 and terms[0][1] == terms[1][1] == 1:
            pairs = frozenset((a, totals[0] - a) for a in model.grid.digits if totals[0] - a in model.grid.digits)
            if link := voice.link([cell for cell, _ in terms], pairs, may_ban=False):
                telling |= {"name": link.name, "reason": link.reason, "say": partial(pair_text, link.clue, link.bond)}
        return Sum(terms, totals[0], **telling)
    # The name says all that the unknown means, so rules that share it lose nothing.
    written = "+".join(f"{weight}×" * (weight > 1) + model.names[cell] for cell, weight in terms)
    total = model.unknown(f"{written} in {braces(totals)}", totals, spoken=f"the total at {model.names[terms[0][0]]}")
    return Sum([*terms, (total, -1)], 0, **telling)
