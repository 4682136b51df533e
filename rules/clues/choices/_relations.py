"""Relations made of other rules' facts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import prod
from typing import Any, Unpack

from deduce.plugin import Model, Relation, Telling

#: How far one fact has been read: its state, and the values that it has yet to ask for. None once it is met.
_Progress = tuple[Any, frozenset[tuple[int, int]]] | None
_Thread = tuple[_Progress, ...]
_MOST_REMEMBERED, _MOST_THREADS = 20_000, 500
_ACCEPTED = "accepted"


class Switch(Relation):
    """The value of `unknown` picks the relation that must hold. Any other value asks nothing.

    Where one is picked, the cells of each of `groups` differ too.
    """

    start = ()

    def __init__(
        self,
        unknown: int,
        cases: Mapping[int, Relation],
        groups: Sequence[Sequence[int]] = (),
        **telling: Unpack[Telling],
    ) -> None:
        super().__init__([unknown, *(variable for case in cases.values() for variable in case.variables)], **telling)
        self._cases, self._groups = cases, groups
        self.cost = max(case.cost for case in cases.values())

    def ask(self, state: Any) -> int | None:
        if not state:
            return self.variables[0]
        return None if state == _ACCEPTED else self._cases[state[0]].ask(state[1])

    def tell(self, state: Any, value: int) -> Any:
        if not state:
            if value not in self._cases:
                return _ACCEPTED
            return None if (start := self._cases[value].start) is None else (value, start, 0)
        picked, inner, used = state
        case = self._cases[picked]
        variable = case.ask(inner)
        for number, group in enumerate(self._groups):
            if variable in group:
                if used & (mark := 1 << value * len(self._groups) + number):
                    return None
                used |= mark
        after = case.tell(inner, value)
        return None if after is None else (picked, after, used)


class Verdict(Relation):
    """Over their cells alone: that some relations are all met, or with `met` false that they are not.

    The relations are read side by side. Their unknowns may be anything, so a state has a thread for each guess at them.
    If that would be too many, they are guessed only once every cell is read.
    """

    cost = 6

    def __init__(
        self, model: Model, relations: Sequence[Relation], hidden: set[int], met: bool, **telling: Unpack[Telling]
    ) -> None:
        longest = sorted(relations, key=lambda relation: -len(relation.variables))
        super().__init__((v for relation in longest for v in relation.variables if v not in hidden), **telling)
        self._values, self._relations, self._hidden, self._met = model.values, relations, hidden, met
        self._after = lru_cache(_MOST_REMEMBERED)(self._read)
        self._is_eager = prod(len(model.values[unknown]) for unknown in hidden) <= _MOST_THREADS
        starts = tuple((relation.start, frozenset[tuple[int, int]]()) for relation in relations)
        self.start = self._judged(0, [starts])

    def ask(self, state: Any) -> int | None:
        return None if state == _ACCEPTED else self.variables[state[0]]

    def tell(self, state: Any, value: int) -> Any:
        return self._after(*state, value)

    def _read(self, index: int, threads: frozenset[_Thread], value: int) -> Any:
        return self._judged(index + 1, [self._given(thread, self.variables[index], value) for thread in threads])

    def _judged(self, index: int, given: Sequence[_Thread]) -> Any:
        is_last = index == len(self.variables)
        onward = (after for thread in given for after in self._advanced(thread, self._is_eager or is_last))
        threads = frozenset(islice(onward, 1 if is_last else None))
        if threads and all(map(any, threads)):
            return index, threads
        return _ACCEPTED if bool(threads) == self._met else None

    def _given(self, thread: _Thread, variable: int, value: int) -> _Thread:
        return tuple(
            (progress[0], progress[1] | {(variable, value)})
            if progress and variable in relation.variables
            else progress
            for relation, progress in zip(self._relations, thread, strict=True)
        )

    def _advanced(self, thread: _Thread, may_fork: bool) -> Iterator[_Thread]:
        """Each relation reads all that it can. A thread ends if one is broken, and forks if one needs an unknown."""
        onward: list[_Progress] = []
        unknown = None
        for relation, progress in zip(self._relations, thread, strict=True):
            if progress:
                state, waiting = progress[0], dict(progress[1])
                while state is not None and (variable := relation.ask(state)) in waiting:
                    state = relation.tell(state, waiting.pop(variable))
                if state is None:
                    return
                progress = None if variable is None else (state, frozenset(waiting.items()))
                unknown = variable if variable in self._hidden else unknown
            onward.append(progress)
        if unknown is None or not may_fork:
            yield tuple(onward)
            return
        for value in self._values[unknown]:
            yield from self._advanced(self._given(tuple(onward), unknown, value), may_fork)
