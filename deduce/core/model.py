"""A puzzle's variables, candidates and facts. Techniques and the checker both start from here.

A candidate is a (variable, value) pair, numbered so that cell c holding digit d is c * size + d - 1; the
unknowns' candidates follow. A set of candidates is an int with a bit for each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .bits import bits, union
from .facts import Distinct, Fact, Relation, Sum
from .grid import Grid, house_name
from .modifier import modifiers_in, wants_values
from .values import CellValues

if TYPE_CHECKING:
    from .rule import Rule

F = TypeVar("F", bound=Fact)


class Unknown(NamedTuple):
    """A variable that a rule brings. `label` words a value, and `cells` are those that it colours."""

    name: str
    label: Callable[[int], str] = str
    cells: tuple[int, ...] = ()
    #: Unknowns that are shown together, such as the successors of one cycle, share a group.
    group: str = ""
    #: The name in a sentence, where that is shorter than `name`.
    spoken: str = ""


class Model:
    """Everything that the rules say, apart from the givens."""

    #: Its `Board`, once `deduce.tables` has built one.
    board: Any = None

    def __init__(self, grid: Grid, rules: Sequence[Rule], tick: Callable[[], None] = lambda: None) -> None:
        self.grid, self.rules, self.size = grid, tuple(rules), grid.size
        self.cell_count = grid.size**2
        #: How a saved trace numbers each rule. Under fog, a glimpse has the number of the rule that it is of.
        self.rule_numbers = {rule: number for number, rule in enumerate(self.rules, 1)}
        #: By variable: its name, values, first candidate and set of candidates.
        self.names: list[str] = []
        self.values: list[Sequence[int]] = []
        self.first: list[int] = []
        self.masks: list[int] = []
        #: By candidate: its variable and value.
        self.variable_of: list[int] = []
        self.value_of: list[int] = []
        self.numbers: dict[str, int] = {}
        self.unknowns: dict[int, Unknown] = {}
        for cell in grid.cells:
            self._add(grid.name(cell), grid.digits)
        self.cell_candidates = self.everything
        #: The unknowns that are part of the answer. They come first, so deleting a clue does not renumber them.
        self.answers = self._add_answers()
        #: The candidates that tell one solution from another.
        self.answer_candidates = self.everything
        self._add_named_unknowns()

        self.facts: list[Fact] = [self.adopt(group) for group in _groups(grid)]
        modifiers = modifiers_in(rules)
        self.cell_values = CellValues(self, modifiers, self.facts) if modifiers else None
        # What a modifier states depends on which clues there are.
        for rule in sorted(rules, key=modifiers.__contains__):
            for fact in self._stated(rule):
                tick()
                # A fact about no variable, such as a sum whose terms cancel, matters only if it is false.
                if fact.variables or (isinstance(fact, Sum) and fact.absurd):
                    fact.rule = rule
                    self.facts.append(self.adopt(fact))
        self.groups = [fact for fact in self.facts if isinstance(fact, Distinct)]
        self.relations = [fact for fact in self.facts if isinstance(fact, Relation)]

    @property
    def everything(self) -> int:
        return (1 << len(self.variable_of)) - 1

    def reads_values(self, rule: Rule) -> bool:
        """Whether a rule is about values here, so that whatever takes it to be about digits must stand aside."""
        return self.cell_values is not None and wants_values(rule)

    def answer_in(self, candidates: int) -> dict[str, int]:
        """By name, the value of each unknown of the answer that has just one among these candidates."""
        left = {self.names[variable]: self.values_in(candidates, variable) for variable in self.answers}
        return {name: values[0] for name, values in left.items() if len(values) == 1}

    def equal_values(self, pieces: Sequence[Sequence[int]], name: str, spoken: str) -> Iterable[Sum]:
        """For `value_facts`: that the values of each piece make one total, which is an unknown of this name."""
        assert self.cell_values is not None
        return self.cell_values.equal_sums(pieces, name, spoken)

    def unknown(
        self,
        name: str,
        values: Sequence[int],
        label: Callable[[int], str] = str,
        cells: tuple[int, ...] = (),
        group: str = "",
        spoken: str = "",
    ) -> int:
        """The variable of that name, made if it is new. Rules share an unknown by asking for one name."""
        if name not in self.numbers:
            self.unknowns[len(self.names)] = Unknown(name, label, cells, group, spoken)
            self._add(name, values)
        return self.numbers[name]

    def total(self, terms: Iterable[int], total: int | str) -> tuple[list[tuple[int, int]], int]:
        """The terms and total of a `Sum` whose total is a number or a named unknown."""
        weighted = [(term, 1) for term in terms]
        return ([*weighted, (self.numbers[total], -1)], 0) if isinstance(total, str) else (weighted, total)

    def adopt(self, fact: F) -> F:
        """Tie a fact to this model's candidates."""
        fact.scope = self.scope(fact.variables)
        if isinstance(fact, Sum):
            fact.bound(self.values)
        return fact

    def scope(self, variables: Iterable[int]) -> int:
        """Every candidate of these variables."""
        masks, whole = self.masks, 0
        for variable in variables:
            whole |= masks[variable]
        return whole

    def candidate(self, variable: int, value: int) -> int:
        return self.first[variable] + self.values[variable].index(value)

    def only(self, variable: int, values: Iterable[int]) -> int:
        """The variable's candidates with these values."""
        return union(1 << self.candidate(variable, value) for value in values)

    def values_in(self, candidates: int, variable: int) -> list[int]:
        """The variable's values among these candidates."""
        own = (candidates & self.masks[variable]) >> self.first[variable]
        if variable < self.cell_count:
            return list(_digits(own))
        values = self.values[variable]
        return [values[index] for index in bits(own)]

    def variables_in(self, candidates: int) -> list[int]:
        """The variables that these candidates belong to, in order."""
        found = []
        while candidates:
            variable = self.variable_of[candidates.bit_length() - 1]
            found.append(variable)
            candidates &= (1 << self.first[variable]) - 1
        return found[::-1]

    def pair(self, candidate: int) -> tuple[str, int]:
        return self.names[self.variable_of[candidate]], self.value_of[candidate]

    @cached_property
    def keys(self) -> dict[Fact, str]:
        """Each fact's name in a saved trace. It depends on no order, and on no other fact; twins share one."""
        from zlib import crc32

        keys = {fact: str(fact.name) for fact in self.facts if fact.rule is None}
        for fact in self.facts:
            if fact.rule is not None:
                plain = fact.on_values or fact
                names = sorted({self.names[variable] for variable in plain.variables})
                span, whole = ", ".join(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}", " ".join(names)
                if isinstance(plain, Sum):
                    terms = sorted((self.names[variable], weight) for variable, weight in plain.weights.items())
                    whole = f"{terms} {plain.total} {plain.modulus} {sorted(plain.counting or ())}"
                mark = f" #{crc32(whole.encode()) >> 8:06x}" if len(names) > 4 or isinstance(plain, Sum) else ""
                keys[fact] = f"rule {self.rule_numbers[fact.rule]} {fact.tag}: {span}{mark}"
        return keys

    def _add(self, name: str, values: Sequence[int]) -> None:
        variable, first = len(self.names), len(self.variable_of)
        self.numbers[name] = variable
        self.names.append(name)
        self.values.append(values)
        self.first.append(first)
        self.masks.append((1 << len(values)) - 1 << first)
        self.variable_of += [variable] * len(values)
        self.value_of += values

    def _stated(self, rule: Rule) -> Iterable[Fact]:
        if self.cell_values and wants_values(rule):
            return self.cell_values.stated(rule.value_facts(self), rule)
        return rule.facts(self)

    def _add_answers(self) -> list[int]:
        for name, labels, cell in (answer for rule in self.rules for answer in rule.answer_unknowns()):
            cells, spoken = ((), "") if cell is None else ((cell,), self.names[cell])
            self.unknown(name, range(len(labels)), labels.__getitem__, cells, spoken=spoken)
        return list(self.unknowns)

    def _add_named_unknowns(self) -> None:
        largest: dict[str, int] = {}
        for rule in self.rules:
            for name, most in rule.named_unknowns().items():
                largest[name] = max(most, largest.get(name, 0))
        for name, most in largest.items():
            self.unknown(name, range(most + 1))


@lru_cache(maxsize=1024)
def _digits(own: int) -> list[int]:
    return bits(own << 1)


def _groups(grid: Grid) -> Iterable[Distinct]:
    for name, cells in grid.regions().items():
        yield Distinct(cells, name, "region")
    for row in range(grid.size):
        yield Distinct(grid.row(row), house_name("row", row + 1), "row")
    for column in range(grid.size):
        yield Distinct(grid.column(column), house_name("column", column + 1), "column")


@lru_cache(maxsize=8)
def plain_model(grid: Grid) -> Model:
    """The model of a grid with no further rules, built once and shared between puzzles."""
    return Model(grid, ())
