"""The relation that follows a cycle round, successor by successor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from deduce.plugin import (
    Deduction,
    Model,
    Relation,
    State,
    Telling,
    Ways,
    Words,
    narrowing,
)

from .cycles import (
    BY_CELL,
    MOST_CASES,
    STEP,
    UNEVEN,
    by_cases,
)
from .relations import cycle_telling
from .successor_words import say_tour

_MET = ("met",)
#: A trail is told in one word, so two count as a case.
_MOST_TRAILS = 2 * MOST_CASES
#: Digits in the order that a cycle visits them, from the lowest.
Trail = tuple[int, ...]


class Tour(Relation):
    """Follows successors from the lowest digit, which must visit every one of them and return.

    With `k`, it accepts an even cycle's step at once, and otherwise demands an uneven cycle. A subclass judges the
    tour through `first`, `advance` and `close`, keeping what it needs as its memory.
    """

    tag = "tour"
    #: Whether it judges the tour, so that it can only be met by trying cycles one by one.
    judges = False

    def __init__(
        self, successors: Mapping[int, int], k: int | None = None, lead: int | None = None, **telling: Unpack[Telling]
    ) -> None:
        self._leads = [variable for variable in (k, lead) if variable is not None]
        super().__init__((*self._leads, *successors.values()), **cycle_telling(telling))
        self._successors, self._k, self._home = successors, k, min(successors)
        self.say = self.say or self._say
        # (leads read, digit, digits visited, the step so far or UNEVEN, memory)
        self.start = (0, self._home, 1 << self._home, None if k is not None else UNEVEN, self.first(0))

    def _say(self, w: Words, ways: Ways) -> str:
        trails = self.trails(w.model, w.candidates) if self.judges else None
        return say_tour(self, self._successors, self._k, trails or {}, w, ways)

    def trails(self, model: Model, live: int) -> dict[Trail, bool] | None:
        """Each way to follow the cycle as far as it goes, and whether it closes up. None if too many to tell."""
        found: dict[Trail, bool] = {}

        def onward(states: Iterable[Any], value: int) -> set[Any]:
            return {self.tell(state, value) for state in states} - {None}

        states = {self.start}
        for lead in self._leads:
            states = {after for value in model.values_in(live, lead) for after in onward(states, value)} - {_MET}
        stack: list[tuple[Trail, set[Any]]] = [((self._home,), states)] if states else []
        while stack and len(found) <= _MOST_TRAILS:
            trail, states = stack.pop()
            digits = () if _MET in states else model.values_in(live, self._successors[trail[-1]])
            longer = [((*trail, digit), after) for digit in digits if (after := onward(states, digit))]
            stack += longer[::-1]
            if not longer:
                found[trail] = _MET in states
        return found if len(found) <= _MOST_TRAILS else None

    def step(self, state: State) -> Deduction | None:
        """What follows from this tour alone, unless it takes more trails than can be told."""
        if not self.judges:
            doubtful = sum(len(state.values(unknown)) > 1 for unknown in self._successors.values())
            ways = state.ways(self)
            return narrowing(state, ways, round(BY_CELL + 0.1 * min(max(doubtful - 5, 0), 4), 1)) if ways else None
        trails = self.trails(state.model, state.candidates)
        if trails is None or not (ways := state.ways(self)):
            return None
        step = narrowing(state, ways, by_cases(STEP, len(trails) // 2 + 1))
        return step and step._replace(looks_at=self.scope)

    def first(self, lead: int) -> Any:
        """The memory to start with, given the value of the `lead` unknown."""
        return ()

    def advance(self, memory: Any, digit: int, following: int) -> Any:
        """The memory after one more move, or None to reject."""
        return memory

    def close(self, memory: Any) -> bool:
        return True

    def ask(self, state: Any) -> int | None:
        if state is _MET:
            return None
        return self._leads[state[0]] if state[0] < len(self._leads) else self._successors[state[1]]

    def tell(self, state: Any, value: int) -> Any:
        leads, digit, visited, step, memory = state
        if leads < len(self._leads):
            if self._leads[leads] == self._k:
                return (leads + 1, *state[1:]) if value == UNEVEN else _MET
            return leads + 1, digit, visited, step, self.first(value)
        last = visited.bit_count() == len(self._successors)
        if value != self._home if last else value not in self._successors or visited >> value & 1:
            return None
        memory = self.advance(memory, digit, value)
        if memory is None:
            return None
        this = (value - digit) % len(self._successors)
        step = this if step in (None, this) else UNEVEN
        if last:
            return _MET if step == UNEVEN and self.close(memory) else None
        return leads, value, visited | 1 << value, step, memory
