"""A formula, studied once when its puzzle is loaded: whether it can fail, and what is left of it as digits arrive."""

import ast
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from random import Random

from . import _terms as t
from ._interpreter import Run
from ._language import Refusal, parse
from ._operations import Fault
from ._terms import Term, Value

#: The work allowed for all of a puzzle's formulas, and for one's search for digits on which it fails.
_PUZZLE_WORK, _SEARCH_WORK = 600_000, 60_000
_ADVICE = "A formula needs a value for all digits: correct it, or guard that part with 'and' or 'if'."


class Allowance:
    """The work left for loading a puzzle's formulas, and those that have been studied."""

    def __init__(self) -> None:
        self.left = _PUZZLE_WORK
        self._studies: dict[tuple[str, tuple[int, ...]], Study] = {}

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Refusal("is one too many: together the formulas take too much work. Remove or shorten some.")

    def study(self, text: str, places: tuple[int, ...], size: int) -> "Study":
        if (text, places) not in self._studies:
            self._studies[text, places] = Study(text, places, size, self)
        return self._studies[text, places]


class _GaveUp(Exception):
    pass


class Study:
    """`places` numbers the cell of each entry of `d`, from 0. They differ unless a cell is listed twice."""

    def __init__(self, text: str, places: tuple[int, ...], size: int, allowance: Allowance) -> None:
        allowance.spend(len(text) + len(places))
        self._tree, self._places, self._size, self._allowance = parse(text), places, size, allowance
        count, random, run = max(places) + 1, Random(0), Run()
        samples = [[1] * count, [size] * count, [1 + int(random.random() * size) for _ in range(count)]]
        #: About the work of one evaluation.
        self.work = max(self._evaluate([digits[place] for place in places])[1] for digits in samples)
        allowance.spend(self.work * len(samples))
        whole = run.holds(self._tree, (t.digit(place, size) for place in places))
        allowance.spend(run.work)
        #: The tests that must all be true.
        self.parts = t.conjuncts(whole)
        #: The ways to fail that were neither found nor ruled out, and so are watched for while solving.
        self.doubts: dict[Term, ast.expr] = {}
        self._harmless: set[Value] = {0}
        self._left = min(_SEARCH_WORK, allowance.left // 10)
        for hazard, node in run.hazards.items():
            try:
                found = self._witness(hazard)
            except _GaveUp:
                self.doubts[hazard] = node
                continue
            if found is not None:
                self.allows([found.get(place, 1) for place in places])
                raise failure(node)
        del self._harmless
        #: By test, the work of reading a digit into it.
        self.costs = {test: self._cost(test, samples[-1]) for test in (*self.parts, *self.doubts)}

    def allows(self, digits: Sequence[int]) -> bool:
        return self._evaluate(digits)[0]

    @cached_property
    def is_reversible(self) -> bool:
        """Whether it is known to be the same from either end. Only a short formula is tried."""
        fillings = product(range(1, self._size + 1), repeat=len(self._places))
        is_short = self._size ** len(self._places) * self.work <= _SEARCH_WORK * 10
        return is_short and all(self.allows(d) == self.allows(d[::-1]) for d in fillings if d < d[::-1])

    def _evaluate(self, digits: Sequence[int]) -> tuple[bool, int]:
        run = Run()
        try:
            return bool(run.holds(self._tree, digits)), run.work
        except Fault as fault:
            shown = ", ".join(map(str, digits[:20])) + ", ..." * (len(digits) > 20)
            raise Refusal(f"{fault.problem} when d is ({shown}). {_ADVICE}", fault.span) from None

    def _witness(self, hazard: Value) -> dict[int, int] | None:
        """Digits that make a hazard true. Its first part is the failure itself, so that is settled first."""
        if hazard == 1 or hazard in self._harmless:
            return {} if hazard == 1 else None
        place = t.conjuncts(hazard)[0].next_cell
        for digit in range(1, self._size + 1):
            if self._left < 0:
                raise _GaveUp
            run = Run()
            left = run.given(hazard, {place: digit})
            self._left -= run.work
            self._allowance.spend(run.work)
            if (found := self._witness(left)) is not None:
                return found | {place: digit}
        self._harmless.add(hazard)
        return None

    def _cost(self, test: Value, digits: Sequence[int]) -> int:
        most = 0
        while type(test) is Term:
            run = Run()
            test = run.given(test, {test.next_cell: digits[test.next_cell]})
            self._allowance.spend(run.work)
            most = max(most, run.work)
        return most


def failure(node: ast.expr) -> Refusal:
    return Refusal(f"fails on some digits. {_ADVICE}").at(node)


@lru_cache(1 << 17)
def after(test: Term, digit: int) -> Value:
    """What is left of a test once its next cell has this digit."""
    # States that differ only in a running total wrap the same term, so that is worked out once for them all.
    if t.wraps(test):
        return t.wrapped(test, after(test.parts[0], digit))
    return Run().given(test, {test.next_cell: digit})
