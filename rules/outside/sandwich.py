"""Sandwich sums."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from deduce.plugin import (
    Fact,
    Filled,
    Model,
    Proposal,
    Relation,
    Rule,
    Shape,
    Sketch,
    Spec,
    Sum,
    Technique,
    Ways,
    Words,
    bits,
    braces,
    capital,
    digit_marks,
    listed,
)

SANDWICH = Technique(
    "sandwich",
    1.6,
    "The lowest and highest digits are the crusts. The sum tells how far apart they are, and what lies between.",
)
_MOST_LISTED = 5
_CLOSED, _MET = ("closed",), ("met",)


def filling(digits: Sequence[int]) -> int:
    """The sum of the digits between the lowest and the highest."""
    first, last = sorted((digits.index(min(digits)), digits.index(max(digits))))
    return sum(digits[first + 1 : last])


class _Filling(Relation):
    """Reads the line as far as its second crust, then the sum if that is an unknown.

    A state is (cells read, the first crust or 0, the sum since).
    """

    tag = "sandwich"
    start = (0, 0, 0)

    def __init__(self, rule: "Sandwich", unknown: int | None) -> None:
        terms = rule.cells if unknown is None else (*rule.cells, unknown)
        reason = f"the digits between the 1 and the {len(rule.cells)} add up to {rule.sum}"
        super().__init__(terms, technique=SANDWICH, say=rule.say, reason=reason, extra=0.2)
        self._cells, self._unknown = rule.cells, unknown
        self._total = rule.sum if isinstance(rule.sum, int) else None

    def ask(self, state: Any) -> int | None:
        if state is _MET:
            return None
        return self._unknown if state[0] is _CLOSED else self._cells[state[0]]

    def tell(self, state: Any, value: int) -> Any:
        index, crust, running = state
        if index is _CLOSED:
            return _MET if value == running else None
        if value == crust:
            return None
        if value not in (1, len(self._cells)):
            running += value if crust else 0
        elif not crust:
            crust = value
        elif self._total is None:
            return _CLOSED, 0, running
        else:
            return _MET if running == self._total else None
        if index + 1 == len(self._cells) or (self._total is not None and running > self._total):
            return None
        return index + 1, crust, running


class Sandwich(Rule):
    """In a row or column, `line`, the digits between the lowest and the highest add up to `sum`. It never wraps."""

    type = "sandwich"

    def read(self, spec: Spec) -> None:
        self.line, self.cells = spec.line("line")
        self.sum = spec.total("sum")
        self.sentence = (
            f"A sandwich clue is the sum of the digits between the 1 and the {self.grid.size} of its row or column"
            f"{', without wrapping' if self.grid.torus else ''}."
        )

    def join(self, rules: Sequence[Rule]) -> None:
        # Two numbers for one line disagree before any digit is read.
        self._rival = None
        if isinstance(self.sum, int):
            twins = (rule for rule in rules if isinstance(rule, Sandwich) and rule.cells == self.cells)
            first = next(rule for rule in twins if isinstance(rule.sum, int))
            self._rival = first if first.sum != self.sum else None

    @property
    def name(self) -> str:
        return f"the {self.sum} sandwich in {self.line}"

    def holds(self, digits: Filled) -> bool:
        return filling(digits.at(self.cells)) == digits.value(self.sum)

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: self.grid.house_total - 1 - self.grid.size} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), filling([digits[cell] for cell in self.cells]))

    def facts(self, model: Model) -> Iterator[Fact]:
        yield _Filling(self, model.numbers[self.sum] if isinstance(self.sum, str) else None)
        if self._rival:
            text = f"{capital(self._rival.name)} and {self.name} give two different sums to the same digits."
            yield Sum([], 1, tag="rival", technique=SANDWICH, say=lambda w, ways: text)

    def say(self, w: Words, ways: Ways) -> str | None:
        if isinstance(self.sum, str):
            totals = w.values(w.model.numbers[self.sum])
            if len(totals) > 1:
                return None
        else:
            totals = [self.sum]
        opening = f"{capital(self.name)} {self._menu(totals[0])}."
        if not ways.support:
            return f"{opening} No places for the crusts fit the candidates of {self.line}."
        places = sorted(map(bits, ways.collections(self._crust_marks(w))))
        if len(places) > _MOST_LISTED:
            return f"{opening} Trying the crusts that far apart, with what {self.line} has left: {w.result()}."
        options = [self._option(w, ways, *pair) for pair in places]
        return f"{opening} The crusts can only be {listed(options, 'or')}, so {w.result()}."

    def _menu(self, total: int) -> str:
        """What can lie between the crusts, on an empty line."""
        if not total:
            return "puts the crusts side by side"
        inner = range(2, self.grid.size)
        sets = [s for count in range(len(inner)) for s in combinations(inner, count + 1) if sum(s) == total]
        if not sets:
            return f"cannot be made from the digits {braces(inner)}"
        if len(sets) <= 4:
            return f"is {listed(map(braces, sets), 'or')}"
        return f"takes {listed(sorted({len(digits) for digits in sets}), 'or')} cells"

    def _crust_marks(self, w: Words) -> list[int]:
        marks = [0] * len(w.model.value_of)
        for index, cell in enumerate(self.cells):
            for candidate in bits(w.model.only(cell, (1, self.grid.size))):
                marks[candidate] = 1 << index
        return marks

    def _option(self, w: Words, ways: Ways, first: int, last: int) -> str:
        """One pair of places for the crusts, with the digits between if the step turns on them."""
        model, crusts = w.model, w.board.digit_masks[1] | w.board.digit_masks[-1]
        ends, between = (self.cells[first], self.cells[last]), model.scope(self.cells[first + 1 : last])
        marks = [mark if between >> c & 1 else 0 for c, mark in enumerate(digit_marks(w.board))]
        sets = sorted(map(bits, ways.within(~(model.scope(ends) & ~crusts)).collections(marks)))
        shown = between & w.lost & ~crusts and len(sets) <= 3
        return "-".join(map(w.name, ends)) + (f" round {'/'.join(map(braces, sets))}" if shown else "")

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, str(self.sum))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        line, cells = sketch.line()
        return {"line": line, "sum": sketch.total(filling(sketch.at(cells)))}
