"""The shares of an added sum: each has a least, as in a squeeze, or leaves a remainder."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import ge
from typing import Any

from ..core.facts import Relation, Share, Sum
from .logic import Logic, Rejected


class _Making(Relation):
    """The fillings of a share's clue, if it has one, in which what its terms make passes a test."""

    def __init__(self, whole: Sum, share: Share, passes: Callable[[int], bool]) -> None:
        terms, _, self._clue = share
        self._weights, self._counting, self._passes = dict(terms), whole.counting, passes
        super().__init__([*self._weights, *(self._clue.variables if self._clue else ())])
        self.start = self._clue and self._clue.start, tuple(self._weights), 0
        self.cost = self._clue.cost if self._clue else 1

    def ask(self, state: Any) -> int | None:
        asked = self._clue.ask(state[0]) if self._clue else None
        return next(iter(state[1]), None) if asked is None else asked

    def tell(self, state: Any, value: int) -> Any:
        (inner, unread, running), variable = state, self.ask(state)
        if self._clue and self._clue.ask(inner) is not None and (inner := self._clue.tell(inner, value)) is None:
            return None
        if variable is not None and variable in unread:
            running += self._weights[variable] * (value if self._counting is None else value in self._counting)
            unread = tuple(other for other in unread if other != variable)
        return (inner, unread, running) if unread or self._passes(running) else None


def squeezed_out(logic: Logic, whole: Sum, shares: Sequence[Share], live: int) -> int:
    """The candidates that would take a share too far above its least. Each is judged once, among the `live`."""
    model, rest = logic.model, dict(whole.weights)
    for terms, _, _ in shares:
        for variable, weight in dict(terms).items():
            rest[variable] = rest.get(variable, 0) - weight
    every = list(shares)
    for variable, weight in rest.items():
        values = model.values_in(live, variable)
        worths = values if whole.counting is None else [value in whole.counting for value in values]
        every.append((((variable, weight),), min((weight * worth for worth in worths), default=0), None))
    spare, lost = whole.total - sum(least for _, least, _ in every), 0
    for share in every:
        under, within = (model.adopt(_Making(whole, share, partial(ge, share[1] + more))) for more in (-1, spare))
        if logic.support(under, True, live):
            raise Rejected(f"a share of its sum can make less than {share[1]}")
        lost |= within.scope & ~logic.support(within, True, live)
    return lost


def check_remainder(logic: Logic, whole: Sum, share: Share, live: int) -> None:
    """Raise `Rejected` unless the share always leaves its remainder."""
    other = _Making(whole, share, lambda made: bool((made - share[1]) % whole.modulus))
    if logic.support(logic.model.adopt(other), True, live):
        raise Rejected(f"a share of its sum need not leave the remainder {share[1]}")
