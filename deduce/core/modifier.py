"""Doublers and their like: cells, found while solving, whose value is not their digit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from .errors import PluginError, PuzzleError
from .facts import Automaton, Distinct, Fact, Relation
from .grid import Grid
from .name import Name
from .rule import Answer, Filled, Rule
from .spec import Spec

if TYPE_CHECKING:
    from .model import Model
    from .sight import Sight

_MOST_KINDS = 3
_MET = -1


class Modifier(Rule):
    """One cell of each row, column and box is a `noun`, and clues count it as its `worth`. A cell has one role."""

    noun: str
    #: Whether those cells hold every digit once between them.
    each_digit = False
    #: What such a cell is worth, to follow "its value is": "twice its digit".
    effect: str
    #: The puzzle's modifiers. A cell's role is the number of one, counted from 1, or 0 if the cell is ordinary.
    kin: Sequence[Modifier] = ()

    def read(self, spec: Spec) -> None:
        self.each_digit = spec.flag("each_digit")

    def worth(self, cell: int, digit: int) -> float:
        """The value of such a cell: a whole number or a half."""
        raise NotImplementedError(f"the rule {self.type!r} has no definition: give it a worth method")

    @property
    def name(self) -> str:
        return Name(f"{self.noun} rule")

    @property
    def label(self) -> str:
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"

    @property
    def role(self) -> int:
        return self.kin.index(self) + 1

    def join(self, rules: Sequence[Rule]) -> None:
        self.kin = modifiers_in(rules)
        if len({modifier.noun for modifier in self.kin}) < len(self.kin) or len(self.kin) > _MOST_KINDS:
            raise PuzzleError(f"a puzzle may have {_MOST_KINDS} kinds of modifier, each with a name of its own.")
        others = [rule for rule in rules if rule not in self.kin]
        for rule in others:
            if not rule.takes_values and rule.table.get("reads") != "digits":
                raise PuzzleError(
                    f"rule {rules.index(rule) + 1} ({rule.type}) cannot take the value of {self.label}. "
                    'If it is about digits, give it reads = "digits".'
                )
        houses = "row, column and box" if self.grid.has_boxes else "row, column and whole region"
        each = f", and the {self.noun}s hold each digit once" * self.each_digit
        self.sentence = f"Every {houses} has one {self.noun}{each}. The value of {self.label} is {self.effect}."
        if self is self.kin[-1]:
            self.sentence += " No cell is of two kinds." * (len(self.kin) > 1) + _scope(others)

    def glimpse(self, sight: Sight) -> Iterator[Mapping[str, Any]]:
        yield self.table

    def answer_unknowns(self) -> Iterator[Answer]:
        labels = ("ordinary", *(modifier.label for modifier in self.kin))
        return (Answer(role_name(self.grid, cell), labels, cell) for cell in self.grid.cells)

    def holds(self, digits: Filled) -> bool:
        grid = self.grid
        cells = {cell for cell in grid.cells if digits.unknowns[role_name(grid, cell)] == self.role}
        houses = [*map(grid.row, range(grid.size)), *map(grid.column, range(grid.size)), *grid.regions().values()]
        spread = all(len(cells.intersection(house)) == 1 for house in houses if len(house) == grid.size)
        return spread and (not self.each_digit or len(set(digits.at(cells))) == grid.size)

    def facts(self, model: Model) -> Iterator[Fact]:
        values = model.cell_values
        assert values is not None
        if self is self.kin[0]:
            yield from values.totals()
        for house in values.houses:
            roles = [values.roles[cell] for cell in house.variables]
            yield Lone(self, house, roles, None)
            if (self, house) in values.digits:
                yield Lone(self, house, roles, values.digits[self, house])
        if self.each_digit:
            yield Automaton(
                [values.digits[self, house] for house in values.homes],
                0,
                lambda used, index, digit: None if used >> digit & 1 else used | 1 << digit,
                reason=f"the {self.noun}s hold each digit once",
                tag="each digit",
                difficulty=inf,
            )


class Lone(Relation):
    """One cell of a house is of this kind. If `digit` is an unknown, it is that cell's digit."""

    #: The cells read so far, and what is known of the one: None, 0 while its digit is due, that digit, `_MET`.
    start = (0, None)

    def __init__(self, modifier: Modifier, house: Distinct, roles: Sequence[int], digit: int | None) -> None:
        self.modifier, self.house, self.roles, self.digit = modifier, house, roles, digit
        self._role, noun = modifier.role, modifier.noun
        super().__init__(
            roles if digit is None else (*roles, *house.variables, digit),
            name=Name(noun, "of", house.name),
            reason=f"{house.name} has one {noun}",
            tag=house.name,
            difficulty=inf,
            alone=digit is not None,
        )
        self.uncounted = len(self.variables) - 2 - len(roles) * (digit is not None)

    def ask(self, state: Any) -> int | None:
        count, found = state
        if found in (None, _MET):
            return self.roles[count] if count < len(self.roles) else None
        return self.digit if found else self.house.variables[count - 1]

    def tell(self, state: Any, value: int) -> Any:
        count, found = state
        if found == 0:
            return count, value
        if found not in (None, _MET):
            return (count, _MET) if value == found else None
        if value == self._role:
            return None if found else (count + 1, _MET if self.digit is None else 0)
        return (count + 1, found) if found or count + 1 < len(self.roles) else None


def modifiers_in(rules: Sequence[Rule]) -> list[Modifier]:
    return [rule for rule in rules if isinstance(rule, Modifier)]


def role_name(grid: Grid, cell: int) -> str:
    return f"the role of {grid.name(cell)}"


def value_of(modifier: Modifier, cell: int, digit: int) -> Any:
    """A modified cell's value: an int, or else a float, which holds a half exactly. Rules take either for an int."""
    value = modifier.worth(cell, digit)
    if value * 2 != int(value * 2):
        raise PluginError(f"the rule {modifier.type!r} gives a cell the value {value}, which is not whole or a half")
    return int(value) if value == int(value) else value


def wants_values(rule: Rule) -> bool:
    """Whether the rule is about values, if the puzzle has a modifier."""
    return rule.takes_values and rule.table.get("reads") != "digits"


def values_of(rules: Sequence[Rule], digits: Filled) -> Filled:
    """A finished grid as a rule that is about values sees it."""
    values, modifiers = digits, modifiers_in(rules)
    if modifiers:
        values = Filled(digits)
        values.unknowns, values.written = digits.unknowns, digits
        for cell, digit in enumerate(digits):
            if role := digits.unknowns[role_name(modifiers[0].grid, cell)]:
                values[cell] = value_of(modifiers[role - 1], cell, digit)
    return values


def broken(rules: Sequence[Rule], digits: Filled) -> Iterator[Rule]:
    """The rules whose definitions reject a finished grid."""
    values = values_of(rules, digits)
    return (rule for rule in rules if not rule.holds(values if wants_values(rule) else digits))


def _scope(rules: Sequence[Rule]) -> str:
    """Which clues count values, since their own sentences speak of digits."""
    kinds = dict.fromkeys(rule.type for rule in rules if wants_values(rule))
    but = dict.fromkeys(rule.name for rule in rules if rule.type in kinds and not wants_values(rule))
    named = ", ".join(kind.replace("-", " ") for kind in kinds) + f" (but not {', '.join(but)})" * bool(but)
    return f" These clues count values in place of digits: {named}." if kinds else ""
