"""A digit that counts some other cells: the odd ones on its line, say, or the greater ones around it."""

from collections.abc import Callable, Iterator
from functools import partial

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Name,
    Proposal,
    Rule,
    Shape,
    Sketch,
    Spec,
    Technique,
    Ways,
    Words,
    capital,
    counted,
    support_text,
)

from .count_wordings import AROUND, BOTH_ENDS, COUNTER, ENDS
from .flatmate_wordings import FLATMATES
from .pointing_wordings import POINTING

COUNTING = Technique(
    "counter", 1.3, "A counter is at least the cells that surely count, and at most those that still can."
)


#: By kind: what is counted, and whether a digit counts, given the counter's own digit and the `value`.
_TESTS: dict[str, tuple[str, Callable[[int, int, int], bool]]] = {
    "odd": ("odd digits", lambda value, own, digit: digit % 2 == 1),
    "even": ("even digits", lambda value, own, digit: digit % 2 == 0),
    "prime": ("primes", lambda value, own, digit: digit in (2, 3, 5, 7, 11, 13)),
    "equal": ("copies of its digit", lambda value, own, digit: digit == own),
    "greater": ("greater digits", lambda value, own, digit: digit > own),
    "less": ("smaller digits", lambda value, own, digit: digit < own),
    "consecutive": ("digits consecutive with it", lambda value, own, digit: abs(digit - own) == 1),
    "apart": ("digits at least {} from it", lambda value, own, digit: abs(digit - own) >= value),
    "same-parity": ("digits of its own parity", lambda value, own, digit: (digit - own) % 2 == 0),
    "other-parity": ("digits of the other parity", lambda value, own, digit: (digit - own) % 2 == 1),
    "congruent": ("digits equal to it mod {}", lambda value, own, digit: (digit - own) % value == 0),
    "different": ("different digits", lambda value, own, digit: True),
}
_WITH_VALUE = ("apart", "congruent")
_PLACES = {"line": "on its line", "arrow": "along its arrow", "cage": "in its cage", "none": ""}
_MOST_CELLS, _MOST_CASES = 48, 3


class Counter(Rule):
    """The digit in `cell` says how many of the `cells` hold the kind of digit that it `counts`."""

    type = "counter"
    wordings = (COUNTER, BOTH_ENDS, ENDS, POINTING, FLATMATES)

    def read(self, spec: Spec) -> None:
        self.cell, self.among = spec.cell("cell"), spec.cells("cells", most=_MOST_CELLS)
        self.cells = tuple(dict.fromkeys((self.cell, *self.among)))
        self.counts, self._picture = spec.choice("counts", _TESTS), spec.choice("draw", _PLACES, "none")
        words, test = _TESTS[self.counts]
        value = spec.number("value", least=1) if self.counts in _WITH_VALUE else 0
        self._passes = partial(test, value)
        if self._picture == "line" and len(self.among) < 2:
            spec.fail("draw", 'one cell makes no line. Choose "arrow", "cage" or "none".')
        self._what = f"the {words.format(value)} {_PLACES[self._picture] or self._place()}"
        if any(self._passes(digit, digit) for digit in self.grid.digits):
            own = self.cell in self.among
            self._what += ", itself included" if own else ", but not itself" * (self._picture in ("line", "cage"))
        self.sentence = f"A circled digit counts {self._what}."

    def _place(self) -> str:
        grid, others = self.grid, set(self.cells[1:])
        ring = set(grid.neighbours(self.cell, AROUND))
        places = {
            "around it": ring,
            "beside it": set(grid.neighbours(self.cell)),
            "around it in its region": {cell for cell in ring if grid.layout[cell] == grid.layout[self.cell]},
        }
        return next((words for words, cells in places.items() if cells == others), f"in {grid.names(self.among)}")

    @property
    def name(self) -> str:
        return Name("counter", "at", self.grid.name(self.cell))

    def holds(self, digits: Filled) -> bool:
        own, held = digits[self.cell], digits.at(self.among)
        return own == sum(self._passes(own, digit) for digit in (set(held) if self.counts == "different" else held))

    def facts(self, model: Model) -> Iterator[Fact]:
        order, reason = (self.cell, *self.among), f"{self.grid.name(self.cell)} counts {self._what}"
        for tag, apart in (("count", False), ("room", True)):
            yield Automaton(
                order,
                (0, 0),
                self._step,
                tag=tag,
                reason=reason,
                technique=COUNTING,
                say=self._say,
                difficulty=2.8 if apart else 1.8,
                apart=apart,
                alone=not apart,
            )

    def _step(self, state: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        """The state has the counter's digit, and the count so far, or the set of digits that have been seen."""
        own, seen = state
        if not index:
            own, count = digit, 0
        elif self.counts == "different":
            seen |= 1 << digit
            count = seen.bit_count()
        else:
            count = seen = seen + self._passes(own, digit)
        return (own, seen) if count <= own <= count + len(self.among) - index else None

    def _say(self, w: Words, ways: Ways) -> str:
        opening = f"{w.name(self.cell)} counts {self._what}."
        cases = self._cases(w) if ways.support and not ways.relation.apart and self.counts != "different" else ""
        return f"{opening} {capital(cases or support_text(w, ways.relation, ways))}."

    def _cases(self, w: Words) -> str:
        """For each of the counter's digits that matters, the cells that surely count and those that can."""
        groups: dict[tuple[tuple[int, ...], tuple[int, ...]], list[int]] = {}
        for own in w.values(self.cell):
            tests = {c: [self._passes(own, d) for d in ([own] if c == self.cell else w.values(c))] for c in self.among}
            sure, able = (tuple(cell for cell in tests if some(tests[cell])) for some in (all, any))
            groups.setdefault((sure, able), []).append(own)
        parts = []
        for (sure, able), digits in groups.items():
            # A step that changes only the counter says nothing of the digits that it keeps.
            if w.model.variables_in(w.lost) == [self.cell]:
                digits = [digit for digit in digits if w.model.only(self.cell, [digit]) & w.lost]
            bounds = []
            if sure and digits and min(digits) <= len(sure):
                bounds.append(f"{w.names(sure)} surely count{'s' * (len(sure) == 1)}")
            if digits and max(digits) >= len(able):
                named = w.names(able) if len(able) < len(self.among) else counted(len(able), "cell")
                bounds.append(f"only {named} can count" if able else "no cell can count")
            if bounds and (len(groups) > 1 or w.lost & ~w.model.masks[self.cell]):
                bounds[0] = f"with {w.holding(self.cell, digits, verb='in')}, {bounds[0]}"
            parts += [" and ".join(bounds)] * bool(bounds)
        return f"{'; '.join(parts)}. So {w.result()}" if 0 < len(parts) <= _MOST_CASES else ""

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        counts, cells = sketch.random.choice(list(_TESTS)), sketch.path(3, 7)
        held, passes = sketch.at(cells), partial(_TESTS[counts][1], 3)
        counted = set(held) if counts == "different" else held
        cell = next((c for c, own in zip(cells, held, strict=True) if own == sum(passes(own, d) for d in counted)), 0)
        keys = {"counts": counts, "draw": sketch.random.choice(["line", "none"])}
        value = {"value": 3} if counts in _WITH_VALUE else {}
        return {"cell": sketch.names([cell]), "cells": sketch.names(cells), **keys, **value}

    def draw(self) -> Iterator[Shape]:
        ink = "#d98a2b"
        if self._picture == "cage":
            yield Shape("cage", self.cells, colour=ink)
        elif self._picture == "arrow":
            yield Shape("arrow", self.cells, colour=ink, size=0.06)
        elif self._picture == "line":
            yield Shape("line", self.among, colour=ink, size=0.12)
        yield Shape("circle", (self.cell,), colour=ink, fill="white", size=0.8)
