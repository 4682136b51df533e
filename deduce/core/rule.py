"""What a rule plugin is: a definition, the facts that follow from it, and its words and picture."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from .facts import Distinct, Fact, Table
from .name import Name
from .spec import Spec

if TYPE_CHECKING:
    from .model import Model
    from .sight import Sight
    from .sketch import Proposal, Sketch
    from .wording import Wording


class Filled(list[int]):
    """A finished grid: the digit in each cell, and the value of each unknown that is named or part of the answer.

    A rule that is about values gets those in place of the digits.
    """

    unknowns: dict[str, int]
    written: Filled | None = None

    @property
    def digits(self) -> Filled:
        """The digits themselves, even for a rule that is about values."""
        return self.written or self

    def at(self, cells: Iterable[int]) -> list[int]:
        return [self[cell] for cell in cells]

    def value(self, total: int | str) -> int:
        """A clue's number, looked up if it is the name of an unknown."""
        return self.unknowns[total] if isinstance(total, str) else total


class Answer(NamedTuple):
    """An unknown that is part of the answer, so the digits need not fix it. Its values count its `labels` from 0."""

    name: str
    #: Each follows "is". The first is the plain one, which is neither drawn nor listed.
    labels: Sequence[str]
    #: The cell that it is about, if any. Steps then call it by the cell's name.
    cell: int | None = None


class Shape(NamedTuple):
    """One piece of a clue's picture. Sizes are in cells, and colours are CSS colours.

    - `cage`: a dashed outline round the cells, with `text` in its corner.
    - `shade`: the cells tinted. With a `size` they are one group: outlined so wide, and tinted unlike other clues.
    - `line`, `arrow`: a path through the cells, `size` wide; an arrow ends in a head.
    - `circle`, `square`, `diamond`, `text`: at the middle of the cells, `size` across, holding `text`.
    - `pill`: a rounded outline from the first cell to the last.
    - `chevron`: a wedge on the edge between two cells, pointing at the second.
    - `outside`: `text` beyond the edge, before the first of the cells that it reads along.
    - `wrap`: small arrows where a step from the first cell to the second leaves a torus, and where it comes back.
    """

    kind: Literal[
        "cage", "shade", "line", "arrow", "circle", "square", "diamond", "text", "pill", "chevron", "outside", "wrap"
    ]
    cells: tuple[int, ...]
    text: str = ""
    colour: str = ""
    fill: str = ""
    size: float = 0


class Rule:
    """One `[[rule]]` table of a puzzle. A subclass that sets `type` is installed under that name.

    The first paragraph of its docstring is its line in `deduce rules`.
    """

    type: ClassVar[str] = ""
    #: The rule in words, for the head of a walkthrough. Equal sentences are printed once.
    sentence: str = ""
    #: The cells that the clue is drawn on; none for a rule over the whole grid.
    cells: tuple[int, ...] = ()
    #: For a minimising rule, the name of the unknown that holds its cost.
    objective: str | None = None
    #: Whether it can be about cells' values, in a puzzle with doublers or the like. See `value_facts`.
    takes_values: bool = False
    #: How setters state the rule in prose, and the figures that it takes. A subclass does not inherit them.
    wordings: ClassVar[Sequence[Wording]] = ()
    #: The cells of which this rule must assume nothing, if the `glimpse` that made it listed some under "fogged".
    fogged: frozenset[int] = frozenset()

    def __init__(self, spec: Spec) -> None:
        self.grid = spec.grid
        self.table = spec.table
        self.read(spec)

    def read(self, spec: Spec) -> None:
        """Take the rule's keys from its table."""

    def join(self, rules: Sequence[Rule]) -> None:
        """Meet the puzzle's other rules. Raise `PuzzleError` if one that this rule needs is missing."""

    @property
    def name(self) -> str:
        """How a sentence refers to this clue: "the 15 cage at r1c1". A `Name` lets sentences shorten and group it."""
        kind = self.type.replace("-", " ")
        return Name(kind, "at", self.grid.name(self.cells[0])) if self.cells else Name(f"{kind} rule")

    def holds(self, digits: Filled) -> bool:
        """The definition: does this finished grid satisfy the rule?"""
        raise NotImplementedError(f"the rule {self.type!r} has no definition: give it a holds method")

    def facts(self, model: Model) -> Iterable[Fact]:
        """Facts that together admit exactly the finished grids that the definition does."""
        raise NotImplementedError(f"the rule {self.type!r} states no facts: give it a facts method")

    def value_facts(self, model: Model) -> Iterable[Fact]:
        """The facts when the rule is about values. In a relation, each cell then stands for its value.

        A value may be 0, negative, a half or above the highest digit, and equal digits may differ in value. A
        `Distinct` is still about digits. By default these are the usual relations, without the `Distinct`s.
        """
        return (fact for fact in self.facts(model) if not isinstance(fact, Distinct))

    def answer_unknowns(self) -> Iterable[Answer]:
        """The unknowns that a solver must find besides the digits. `model.numbers` and `Filled.unknowns` have them."""
        return ()

    def named_unknowns(self) -> Mapping[str, int]:
        """The unknowns, such as "A", whose value this clue fixes, with the most that each could be."""
        return {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        """The value that a finished grid gives each named unknown, and the objective."""
        return {}

    def glimpse(self, sight: Sight) -> Iterable[Mapping[str, Any]]:
        """Under fog: tables of rules, of any type, that say what a solver can see of this clue.

        They must follow from the clue, and be the same whatever the fog hides. By default a clue says nothing until it
        is wholly in sight. A class that overrides `join` may rest on hidden clues, so unless it overrides this too, it
        says nothing while any fog is left.
        """
        return [self.table] if sight.shows(self) else []

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        """For the tests and `generate`: random keys for a clue of this type, at best true of the sketch's grid."""
        return sketch.anything()

    def draw(self) -> Iterable[Shape]:
        """The clue's picture. By default, its cells outlined and labelled with its type."""
        if self.cells:
            yield Shape("cage", self.cells, self.type, colour="#7a3fb0")


class SimpleRule(Rule):
    """A rule over a few cells, which needs only `type`, `sentence` and `allows`."""

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")

    def allows(self, digits: Sequence[int]) -> bool:
        """May the cells, in the order listed, hold these digits?"""
        raise NotImplementedError(f"the rule {self.type!r} has no definition: give it an allows method")

    def holds(self, digits: Filled) -> bool:
        return self.allows(digits.at(self.cells))

    def facts(self, model: Model) -> Iterable[Fact]:
        yield Table(self.cells, lambda *digits: self.allows(digits))
