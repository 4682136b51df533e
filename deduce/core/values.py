"""Cells' values in a puzzle with modifiers, and relations that are read on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

from .bits import mask_of
from .facts import Distinct, Fact, Relation, Sum
from .modifier import Modifier, role_name, value_of

if TYPE_CHECKING:
    from .model import Model
    from .rule import Rule

F = TypeVar("F", bound=Fact)
#: In a clue with more cells than this, it is too dear to remember which digits have been modified.
_FEW_CELLS = 4
#: The most cells of two sets with one total that are weighed directly against each other.
_MOST_COMPARED = 5
#: How many times fewer states a long sum may pass through once it is loosened.
_SPLIT_COST = 20


class CellValues:
    """A model's account of its modifiers. A value is no variable: it follows from a cell's digit and its role."""

    def __init__(self, model: Model, modifiers: Sequence[Modifier], groups: Sequence[Fact]) -> None:
        self.model, self.modifiers, grid = model, modifiers, model.grid
        self.houses = [group for group in groups if isinstance(group, Distinct) and len(group.variables) == grid.size]
        regions = [house for house in self.houses if house.kind == "region"]
        #: Houses that cover the grid once.
        self.homes = regions if len(regions) == grid.size else [house for house in self.houses if house.kind == "row"]
        #: By cell, the variable of its role.
        self.roles = [model.numbers[role_name(grid, cell)] for cell in grid.cells]
        #: By cell, role and digit, the value.
        self.worths = [
            [{d: value_of(m, cell, d) if m else d for d in grid.digits} for m in (None, *modifiers)]
            for cell in grid.cells
        ]
        #: By cell, every value that it could have.
        self.ranges = [sorted({value for row in table for value in row.values()}) for table in self.worths]
        self.is_whole = all(type(value) is int for values in self.ranges for value in values)
        #: By modifier and house, the unknown that is the modified digit there.
        self.digits: dict[tuple[Modifier, Distinct], int] = {}
        self._add_digits(self.homes)
        self._caged: set[int] = set()

    def _add_digits(self, houses: Sequence[Distinct]) -> None:
        for modifier, house in product(self.modifiers, houses):
            name = f"{house.name}'s {modifier.noun.removesuffix(' cell')} digit"
            self.digits[modifier, house] = self.model.unknown(name, self.model.grid.digits)

    def read(self, fact: F) -> F | Valued:
        """The fact with its cells standing for their values. What must differ is still the digits."""
        return Valued(self, fact) if isinstance(fact, Relation) and fact.variables else fact

    def stated(self, facts: Iterable[Fact], rule: Rule) -> Iterator[Fact]:
        """A rule's `value_facts` as the model has them. A long sum is also one of digits, and of what modifiers add."""
        for fact in facts:
            yield (found := self.read(fact))
            if not isinstance(found, Valued) or not isinstance(fact, Sum) or not found.is_cage:
                continue
            self._caged.update(found.cells)
            if self.is_whole and len(found.cells) > _FEW_CELLS:
                found._is_split, cells, fact.rule = True, found.cells, rule
                bonus = self._bonus(cells, fact.name)
                yield Sum([*cells, bonus], fact.total, name=fact.name, tag="digits")
                yield Bonus(self, Sum([*cells, (bonus, -1)], 0, name=fact.name, tag="bonus"))

    def _bonus(self, cells: Sequence[int], clue: str) -> int:
        """The unknown that is what modifiers add to the total of these cells."""
        count = sum(not set(cells).isdisjoint(house.variables) for house in self.homes)
        least = most = 0
        for role in range(1, len(self.modifiers) + 1):
            gains = [0, *(value - digit for cell in cells for digit, value in self.worths[cell][role].items())]
            least, most = least + count * min(gains), most + count * max(gains)
        name = f"the bonus of {self.model.grid.names(sorted(cells))}"
        kind = "modifier" if self.modifiers[1:] else self.modifiers[0].noun.removesuffix(" cell")
        return self.model.unknown(name, range(least, most + 1), spoken=f"the {kind} bonus of {clue}")

    def totals(self) -> Iterator[HouseTotal]:
        """What houses' values add up to, if there are cages and a modified value is linear in its digit.

        That takes each house's modified digit, which for rows and columns is worth following only among many cages.
        """
        first, gains = self.worths[0], []
        for role in range(1, len(first)):
            slope = first[role][2] - first[role][1] - 1
            gains.append((slope, first[role][1] - 1 - slope))
            if any(v != d + slope * d + gains[-1][1] for table in self.worths for d, v in table[role].items()):
                return
        if 2 * len(self._caged) >= self.model.cell_count and any(slope for slope, _ in gains):
            self._add_digits(self.houses)
        total = self.model.grid.house_total + sum(constant for _, constant in gains)
        for house in self.houses if self._caged else ():
            digits = [(self.digits.get((m, house)), -k) for m, (k, _) in zip(self.modifiers, gains, strict=True) if k]
            if all(digit for digit, _ in digits):
                yield HouseTotal(house, _sum([*((cell, 1) for cell in house.variables), *digits], total))

    def equal_sums(self, pieces: Sequence[Sequence[int]], name: str, spoken: str) -> Iterator[Sum]:
        """For `value_facts`: that some sets of cells have one total, which is an unknown of this name."""
        pieces = sorted({tuple(sorted(piece)): piece for piece in pieces}.values(), key=len)
        for piece in pieces[1:]:
            if len(piece) + len(pieces[0]) <= _MOST_COMPARED:
                yield Sum([*piece, *((cell, -1) for cell in pieces[0])], 0)
        if len(pieces) < 2 or (len(pieces) == 2 and sum(map(len, pieces)) <= _MOST_COMPARED):
            return
        parts = 1 if self.is_whole else 2
        least = max(sum(self.ranges[cell][0] for cell in piece) for piece in pieces)
        most = min(sum(self.ranges[cell][-1] for cell in piece) for piece in pieces)
        totals = range(int(least * parts), int(max(least, most) * parts) + 1)
        total = self.model.unknown(name, totals, str if parts == 1 else lambda n: f"{n / 2:g}", spoken=spoken)
        yield from (_sum([*((cell, 1) for cell in piece), (total, -1 if parts == 1 else -0.5)], 0) for piece in pieces)


class HouseTotal(Fact):
    """What a house's values add up to. It is too long to work through, and is only added to other sums."""

    on_values: Sum

    def __init__(self, house: Distinct, inner: Sum) -> None:
        self.house, self.on_values, self.variables = house, inner, inner.variables
        self._name, self.tag = house.name, "total"


class Valued(Relation):
    """`inner`, told each cell's value: this reads the cell's role, its digit and, if modified, its house's unknown.

    No way has two cells of one kind in a house, nor in a short clue one digit modified twice where that is forbidden.
    """

    #: Whether it is a long sum that is also stated in two parts, which say more than it does once it is loosened.
    _is_split = False

    def __init__(self, values: CellValues, inner: Relation) -> None:
        model, self.values, self.inner, self.on_values = values.model, values, inner, inner
        self.cells = [variable for variable in inner.variables if variable < model.cell_count]
        if isinstance(inner, Sum):
            inner.bound([*values.ranges, *model.values[model.cell_count :]])
        #: By cell and role: its bit, the bits that it bars, the unknown to read, and those that `inner` reads later.
        self._effects: dict[int, list[tuple[int, int, int | None, list[int]]]] = {cell: [] for cell in self.cells}
        count, own = len(self.cells), mask_of(self.cells)
        houses = [house for house in values.houses if mask_of(house.variables) & own]
        for index, cell in enumerate(self.cells):
            around = [house for house in houses if cell in house.variables]
            seen = mask_of(at for at, other in enumerate(self.cells) if any(other in h.variables for h in around))
            for number, modifier in enumerate(values.modifiers):
                digits = [(h, values.digits[modifier, h]) for h in around if (modifier, h) in values.digits]
                read = next((d for h, d in digits if h in values.homes and d not in inner.variables), None)
                later = [digit for _, digit in digits if digit in inner.variables]
                self._effects[cell].append((1 << number * count + index, seen << number * count, read, later))
        self._done = {cell: sum(effect[0] for effect in effects) for cell, effects in self._effects.items()}
        unknowns = [effect[2] for effects in self._effects.values() for effect in effects if effect[2]]
        super().__init__([*inner.variables, *(values.roles[cell] for cell in self.cells), *unknowns])
        for key in ("_name", "reason", "tag", "extra", "apart", "alone", "ties", "cost"):
            setattr(self, key, getattr(inner, key))
        self.difficulty, self.uncounted = inf, len(self.variables) - len(inner.variables) - 1
        #: The state of `inner`, the roles that are barred, what is owed or used up, and this cell's role and digit.
        self.start = (inner.start, 0, frozenset(), ())

    @property
    def is_cage(self) -> bool:
        """Whether it says just that its cells' values add up to a number."""
        plain = self.on_values
        if not isinstance(plain, Sum) or plain.modulus or plain.counting is not None:
            return False
        return plain.weights == dict.fromkeys(self.cells, 1)

    @cached_property
    def loosened(self) -> Relation:
        loose = super().loosened
        loose.cost *= _SPLIT_COST if self._is_split else 1
        return loose

    def _worth(self, cell: int, role: int, digit: int) -> Any:
        return self.values.worths[cell][role][digit]

    def unknown_of(self, cell: int, role: int) -> int | None:
        """The unknown that a cell's digit must match, if the cell has this role."""
        return self._effects[cell][role - 1][2] if role else None

    def ask(self, state: Any) -> int | None:
        variable, read = self.inner.ask(state[0]), state[3]
        if variable not in self._done or len(read) == 1:
            return variable
        return self.unknown_of(variable, read[0]) if read else self.values.roles[variable]

    def tell(self, state: Any, value: int) -> Any:
        inner, barred, notes, read = state
        cell = self.inner.ask(inner)
        assert cell is not None
        if cell not in self._done:
            owed = {note for note in notes if note[0] == cell}
            after = self.inner.tell(inner, value) if owed <= {(cell, value)} else None
            return None if after is None else (after, barred, notes - owed, ())
        if not read:
            return None if value and barred & self._effects[cell][value - 1][0] else (inner, barred, notes, (value,))
        role = read[0]
        after = self.inner.tell(inner, self._worth(cell, role, value))
        if after is None or (read[1:] and value != read[1]):
            return None
        if role:
            _, bars, unknown, later = self._effects[cell][role - 1]
            if (-role, value) in notes:
                return None
            if unknown and not read[1:]:
                return inner, barred, notes, (role, value)
            barred, notes = barred | bars, notes.union((digit, value) for digit in later)
            if len(self.cells) <= _FEW_CELLS and self.values.modifiers[role - 1].each_digit:
                notes |= {(-role, value)}
        return after, barred | self._done[cell], notes, ()


class Bonus(Valued):
    """`inner` is told what modifiers add to each cell's digit, so an ordinary cell's digit is never read."""

    def __init__(self, values: CellValues, inner: Sum) -> None:
        super().__init__(values, inner)
        self.on_values = None
        gains = [[v - digit for row in table for digit, v in row.items()] for table in values.worths]
        inner.bound([*gains, *values.model.values[values.model.cell_count :]])

    def _worth(self, cell: int, role: int, digit: int) -> Any:
        return super()._worth(cell, role, digit) - digit

    def tell(self, state: Any, value: int) -> Any:
        after = super().tell(state, value)
        return super().tell(after, 1) if after and after[3] == (0,) else after


def _sum(terms: Any, total: Any) -> Sum:
    """A sum whose weights and total may be halves."""
    return Sum(terms, total)
