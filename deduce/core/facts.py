"""The facts that rules state, and that techniques and the checker read.

A variable is a cell's number, or the number that `Model.unknown` gave an unknown.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from .name import Name, as_name

if TYPE_CHECKING:
    from .rule import Rule
    from .technique import Technique

#: Given a step's `Words` and the relation's `Ways`, which belong to the layers above, the step's text.
Say = Callable[[Any, Any], str | None]


class Fact:
    """Something true of every solution. The model fills in `rule` and `scope`."""

    variables: tuple[int, ...]
    #: With the rule's number and the variables, this identifies the fact in a saved trace.
    tag: str
    rule: Rule | None = None
    #: Every candidate of the variables.
    scope: int = 0
    #: For a fact about cells' values, the relation that those values meet.
    on_values: Relation | None = None
    _name: str = ""

    @property
    def name(self) -> Name:
        """How a sentence refers to the fact: "row 3", "the white dot at r1c1-r1c2"."""
        return as_name(self._name or (self.rule.name if self.rule else Name("grid")))


class Distinct(Fact):
    """These cells hold different digits. As many cells as there are digits make a house."""

    tag = "distinct"

    def __init__(self, cells: Iterable[int], name: str = "", kind: str = "extra") -> None:
        self.variables = tuple(cells)
        self._name = name
        #: "region", "row" or "column" for the grid's own groups; "extra" for a rule's.
        self.kind = kind


class Telling(TypedDict, total=False):
    """The optional keywords of every relation; `Relation` says what each means."""

    name: str
    reason: str
    tag: str
    technique: Technique
    say: Say
    difficulty: float
    extra: float
    apart: bool
    alone: bool
    ties: bool


class Relation(Fact):
    """The ways in which some variables may be filled, read one variable at a time.

    From `start`, `ask` names the variable to read next, or None to accept whatever the rest hold; `tell`
    takes its value and returns the next state, or None to reject. States are hashable, and fillings that
    reach equal states are worked through once, so a long clue is never enumerated. No variable is read
    twice on one path.
    """

    start: Any
    tag = "relation"
    #: What the relation demands, as a clause: "the digits differ by 1". By default, the rule's sentence.
    reason: str = ""
    #: The name under which a step from this relation alone is reported.
    technique: Technique | None = None
    #: Words such a step in the rule's own terms. Returning None leaves it to the general wording.
    say: Say | None = None
    #: Such a step is rated by its open cells, plus `extra`, unless `difficulty` fixes the rating. An infinite one
    #: leaves such steps to the rule's own techniques.
    difficulty: float | None = None
    extra: float = 0.0
    #: Whether fillings respect that cells which see each other differ.
    apart: bool = True
    #: Whether only techniques that take one clue at a time should use it.
    alone: bool = False
    #: Whether its ways make sense only beside its `reason`, as when it covers just some of its clue's cells.
    ties: bool = False
    #: How many times dearer than usual a call of `tell` is. So many times fewer states are followed.
    cost: int = 1
    #: How many of its variables a reader does not count among its open ones.
    uncounted: int = 0
    #: Relations with one `pattern` accept the same values, each in the order of its own variables, so the search
    #: works through only one of them.
    pattern: str = ""
    #: On a loosened copy, the relation that it was copied from.
    strict: Relation | None = None

    def __init__(self, variables: Iterable[int], **telling: Unpack[Telling]) -> None:
        self.variables = tuple(dict.fromkeys(variables))
        self._name = telling.pop("name", "")
        vars(self).update(telling)

    def ask(self, state: Any) -> int | None:
        raise NotImplementedError

    def tell(self, state: Any, value: int) -> Any:
        raise NotImplementedError

    @cached_property
    def loosened(self) -> Relation:
        """The same relation, forgetting which cells see each other: weaker, and far cheaper."""
        loose = copy(self)
        loose.apart, loose.strict = False, self
        return loose


class Automaton(Relation):
    """Reads its variables in order. `step(state, index, value)` gives the next state, or None to reject.

    `accept` judges the last state. A step may return `Automaton.DONE` to accept at once. A variable may be
    listed more than once, as on a line that crosses itself.
    """

    DONE: Any = ("done",)
    tag = "automaton"

    def __init__(
        self,
        variables: Sequence[int],
        start: Any,
        step: Callable[[Any, int, int], Any],
        accept: Callable[[Any], bool] = lambda state: True,
        **telling: Unpack[Telling],
    ) -> None:
        super().__init__(variables, **telling)
        self._order, self._step, self._accept = tuple(variables), step, accept
        self._repeated = {v for v in self.variables if self._order.count(v) > 1}
        self.start = (0, start, ())

    def ask(self, state: Any) -> int | None:
        index: int = state[0]
        return self._order[index] if index < len(self._order) else None

    def tell(self, state: Any, value: int) -> Any:
        index, inner, remembered = state
        order = self._order
        if order[index] in self._repeated:
            remembered += ((order[index], value),)
        while True:
            inner = self._step(inner, index, value)
            index += 1
            if inner is None:
                return None
            if inner is self.DONE or index == len(order):
                return (len(order),) if inner is self.DONE or self._accept(inner) else None
            if not remembered or order[index] not in dict(remembered):
                return index, inner, remembered
            value = dict(remembered)[order[index]]


class Table(Relation):
    """A few variables whose values, in order, must satisfy `allows`."""

    tag = "table"
    start = ()

    def __init__(self, variables: Sequence[int], allows: Callable[..., bool], **telling: Unpack[Telling]) -> None:
        super().__init__(variables, **telling)
        self._allows = allows
        if len(self.variables) < len(variables):
            places = [self.variables.index(variable) for variable in variables]
            self._allows = lambda *values: allows(*(values[place] for place in places))

    def ask(self, state: Any) -> int | None:
        return None if state is True else self.variables[len(state)]

    def tell(self, state: Any, value: int) -> Any:
        values = (*state, value)
        if len(values) < len(self.variables):
            return values
        return True if self._allows(*values) else None


#: Some terms of a sum, the least that they can make, and the clue that keeps them so high, if it takes one.
Share = tuple[tuple[tuple[int, int], ...], int, Relation | None]


class Sum(Relation):
    """The variables, each times its weight, add up to `total`: exactly, or mod `modulus`.

    `terms` lists variables, or (variable, weight) pairs. With `counting`, a variable is worth 1 if it
    holds one of those digits and 0 if not.
    """

    tag = "sum"
    start = (0, 0)

    def __init__(
        self,
        terms: Iterable[int | tuple[int, int]],
        total: int,
        modulus: int = 0,
        counting: Collection[int] | None = None,
        **telling: Unpack[Telling],
    ) -> None:
        weights: dict[int, int] = {}
        for term in terms:
            variable, weight = (term, 1) if isinstance(term, int) else term
            weights[variable] = weights.get(variable, 0) + weight
        self.weights = {variable: weight for variable, weight in weights.items() if weight}
        super().__init__(self.weights, **telling)
        self.total, self.modulus, self.counting = total, modulus, counting
        #: For a sum that a technique derived, the houses and sums that add up to it, with multipliers.
        self.parts: tuple[tuple[Fact, int], ...] = ()
        #: For a squeeze, the shares that it is cut into. Their clues stand among its `parts`, with the multiplier 0.
        self.shares: tuple[Share, ...] = ()
        self._weights = list(self.weights.values())
        self._values: Sequence[Sequence[Any]] = ()

    def bound(self, values: Sequence[Sequence[Any]]) -> None:
        """Take each variable's values, which say what running totals can still reach the total."""
        self._values = values
        vars(self).pop("_windows", None)

    @cached_property
    def _windows(self) -> list[tuple[int, int]]:
        low = high = self.total
        windows = []
        for variable in reversed(self.variables):
            windows.append((low, high))
            worths = (0, 1) if self.counting is not None else self._values[variable]
            ends = min(worths) * self.weights[variable], max(worths) * self.weights[variable]
            low, high = low - max(ends), high - min(ends)
        return windows[::-1]

    @property
    def absurd(self) -> bool:
        """Whether everything has cancelled, leaving a false statement about numbers."""
        return not self.variables and bool(self.total % self.modulus if self.modulus else self.total)

    def ask(self, state: Any) -> int | None:
        index: int = state[0]
        return self.variables[index] if index < len(self.variables) else None

    def tell(self, state: Any, value: int) -> Any:
        index, running = state
        running += self._weights[index] * (value if self.counting is None else value in self.counting)
        if self.modulus:
            running %= self.modulus
            if index + 1 == len(self.variables) and running != self.total % self.modulus:
                return None
            return index + 1, running
        low, high = self._windows[index]
        return (index + 1, running) if low <= running <= high else None
