"""The checker's reasoning: what a few cited clauses and relations allow, within a budget."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from ..core.bits import bits
from ..core.facts import Automaton, Relation, Sum
from ..core.model import Model

#: The work that one step may cost, and a whole trace, in states of relations and premises consulted.
BUDGET, WHOLE_BUDGET = 2_000_000, 40_000_000


class Rejected(Exception):
    """A step does not hold. The message says why."""


class Logic:
    """Knows only that a variable has one value, and that cells of one group differ."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._work, self._limit = 0, BUDGET
        self._clashes: dict[int, int] = {}
        self._supports: dict[tuple[Relation, bool, int], int] = {}
        self._seen = [0] * model.cell_count
        for group in model.groups:
            for cell in group.variables:
                self._seen[cell] |= group.scope
        self.ones = sum(1 << first for first in model.first[: model.cell_count])

    def clashes(self, candidate: int) -> int:
        """The candidates that cannot be true together with this one."""
        if candidate not in self._clashes:
            variable = self.model.variable_of[candidate]
            mask = self.model.masks[variable]
            if variable < self.model.cell_count:
                mask |= self._seen[variable] & self.ones << self.model.value_of[candidate] - 1
            self._clashes[candidate] = mask & ~(1 << candidate)
        return self._clashes[candidate]

    def renew_budget(self) -> None:
        self._limit = min(self._work + BUDGET, WHOLE_BUDGET)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > self._limit:
            raise Rejected("it is unverified: its proof takes more work than the checker allows")

    def support(self, relation: Relation, apart: bool, live: int) -> int:
        """The live candidates that occur in some filling of the relation; -1 if it has no variables."""
        if not relation.variables:
            return 0 if isinstance(relation, Sum) and relation.absurd else -1
        key = (relation, apart, live & relation.scope)
        if key not in self._supports:
            if isinstance(relation, Sum) and not relation.modulus:
                relation = self._bounded(relation, live)
            self._supports[key] = self._walk(relation, *key[1:])
        return self._supports[key]

    def _bounded(self, fact: Sum, live: int) -> Relation:
        """An exact sum, read settled variables first, that gives up once the rest cannot make the total."""
        values = {variable: self.model.values_in(live, variable) for variable in fact.variables}
        order, digits = sorted(values, key=lambda variable: len(values[variable]) > 1), fact.counting
        worths = [{n: fact.weights[v] * (n if digits is None else n in digits) for n in values[v]} for v in order]
        windows = [(fact.total, fact.total)]
        for worth in worths[:0:-1]:
            low, high = windows[0]
            windows.insert(0, (low - max(worth.values(), default=0), high - min(worth.values(), default=0)))

        def add(running: int, index: int, value: int) -> int | None:
            running += worths[index][value]
            return running if windows[index][0] <= running <= windows[index][1] else None

        return Automaton(order, 0, add)

    def _walk(self, relation: Relation, apart: bool, live: int) -> int:
        masks, value_of = self.model.masks, self.model.value_of
        used = 0
        finishes: dict[tuple[Any, int, int], bool] = {}

        def can_finish(state: Any, unread: int, waiting: int) -> bool:
            """Given the live candidates of the variables that are still to read, and all of their candidates."""
            nonlocal used
            variable = relation.ask(state)
            if variable is None:
                # The rest may hold anything, but must hold something.
                used |= unread
                return bool(unread or not waiting)
            known = finishes.get((state, unread, waiting))
            if known is None:
                self.spend(relation.cost)
                known = False
                rest, later = unread & ~masks[variable], waiting & ~masks[variable]
                for candidate in bits(unread ^ rest):
                    after = relation.tell(state, value_of[candidate])
                    left = rest & ~self.clashes(candidate) if apart else rest
                    if after is not None and can_finish(after, left, later):
                        used |= 1 << candidate
                        known = True
                finishes[state, unread, waiting] = known
            return known

        can_finish(relation.start, live, relation.scope)
        return used


class Premises:
    """What one step cites. Each relation comes with whether its cells that see each other must differ.

    Each of `variables`, which are the relations' own, is known to have some value. The `squeezed` candidates
    are already shown to be false.
    """

    def __init__(
        self,
        logic: Logic,
        clauses: list[int],
        relations: list[tuple[Relation, bool]],
        variables: Iterable[int] = (),
        squeezed: int = 0,
    ) -> None:
        self.logic, self.clauses, self.relations, self.squeezed = logic, clauses, relations, squeezed
        self.variables = [logic.model.masks[variable] for variable in dict.fromkeys(variables)]
        #: The branches that `refutes` may still take. It is below 0 once they have run out.
        self.branches = inf

    def settle(self, live: int) -> int:
        """What is left once each premise has had its say, over and over; 0 if one cannot be met."""
        logic, before, live = self.logic, -1, live & ~self.squeezed
        while live != before:
            before = live
            logic.spend(1 + len(self.clauses) + len(self.variables) + len(self.relations))
            for clause in self.clauses + self.variables:
                members, common = clause & live, live
                if not members:
                    return 0
                while members and common:
                    candidate = members.bit_length() - 1
                    members ^= 1 << candidate
                    common &= logic.clashes(candidate)
                live ^= common
            for relation, apart in self.relations:
                support = logic.support(relation, apart, live)
                if not support:
                    return 0
                live &= support | ~relation.scope
        return live

    def survivors(self, live: int, split: Sequence[int]) -> int:
        """The candidates that `settle` leaves under some values of these variables.

        It settles only once all have a value, since a clue on an open line is far dearer than on a full one.
        """
        if not split:
            return self.settle(live)
        found = 0
        for candidate in bits(live & self.logic.model.masks[split[0]]):
            found |= self.survivors(live & ~self.logic.clashes(candidate), split[1:])
        return found

    def is_idle(self, clause: int, live: int) -> bool:
        """Whether a clause has a member that costs nothing to take, as a placed digit does."""
        return any(not self.logic.clashes(member) & live for member in bits(clause & live))

    def _is_met(self, members: int, live: int) -> bool:
        """Whether a clause has one member left, or one that costs nothing to take."""
        return members.bit_count() == 1 or self.is_idle(members, live)

    def refutes(self, live: int, split: Sequence[int] = ()) -> bool:
        """Whether the premises cannot all be met by these candidates. It branches first on the `split` variables."""
        while live := self.settle(live):
            choices = [m for variable in split if (m := self.logic.model.masks[variable] & live).bit_count() > 1]
            choices = choices or [m for clause in self.clauses if not self._is_met(m := clause & live, live)]
            choices = choices or [m for variable in self.variables if (m := variable & live).bit_count() > 1]
            self.branches -= bool(choices)
            if not choices or self.branches < 0:
                return False
            candidate = min(choices, key=int.bit_count).bit_length() - 1
            if not self.refutes(live & ~self.logic.clashes(candidate), split):
                return False
            live ^= 1 << candidate
        return True
