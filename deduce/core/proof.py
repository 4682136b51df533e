"""What a step cites: clauses and relations. `docs/traces.md` gives their saved form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .bits import bits
from .facts import Distinct, Relation, Sum

if TYPE_CHECKING:
    from .model import Model


class Clause:
    """At least one of the candidates in `mask` is true."""

    __slots__ = ("mask",)
    mask: int

    @property
    def scope(self) -> int:
        """The candidates whose absence a step that cites this clause may rest on."""
        return self.mask

    def cite(self, model: Model) -> dict[str, Any]:
        raise NotImplementedError


class HasValue(Clause):
    """A cell or unknown has some value."""

    __slots__ = ("variable",)

    def __init__(self, variable: int, mask: int) -> None:
        self.variable, self.mask = variable, mask

    def cite(self, model: Model) -> dict[str, Any]:
        return {"variable": model.names[self.variable]}


class HasDigit(Clause):
    """A house holds a digit somewhere."""

    __slots__ = ("digit", "house")

    def __init__(self, house: Distinct, digit: int, mask: int) -> None:
        self.house, self.digit, self.mask = house, digit, mask

    def cite(self, model: Model) -> dict[str, Any]:
        return {"house": model.keys[self.house], "digit": self.digit}


class Needs(Clause):
    """A relation cannot be met without one of these candidates, as a cage may need a 9."""

    __slots__ = ("relation",)

    def __init__(self, relation: Relation, mask: int) -> None:
        self.relation, self.mask = relation, mask

    @property
    def scope(self) -> int:
        return self.relation.scope

    def cite(self, model: Model) -> dict[str, Any]:
        return {"needs": pairs(model, self.mask), "by": cite(model, self.relation)}


class Rectangle(Clause):
    """In a puzzle with one solution, one of these four cells holds neither of two digits.

    The cells are listed going round the rectangle.
    """

    __slots__ = ("cells", "digits")

    def __init__(self, model: Model, cells: Sequence[int], digits: Sequence[int]) -> None:
        self.cells, self.digits = cells, digits
        self.mask = sum(model.masks[cell] ^ model.only(cell, digits) for cell in cells)

    def cite(self, model: Model) -> dict[str, Any]:
        return {"rectangle": [model.names[cell] for cell in self.cells], "digits": list(self.digits)}


class Grave(Clause):
    """In a puzzle with one solution, one of these holds: without them, a bivalue universal grave is left."""

    __slots__ = ()

    def __init__(self, mask: int) -> None:
        self.mask = mask

    @property
    def scope(self) -> int:
        return -1

    def cite(self, model: Model) -> dict[str, Any]:
        return {"grave": pairs(model, self.mask)}


Citation = Clause | Relation


def pairs(model: Model, candidates: int) -> list[list[Any]]:
    return [list(model.pair(candidate)) for candidate in bits(candidates)]


def cite(model: Model, citation: Citation) -> dict[str, Any]:
    if isinstance(citation, Clause):
        return citation.cite(model)
    entry: dict[str, Any] = {}
    plain = citation.on_values or citation
    if isinstance(plain, Sum) and plain.parts:
        entry["add"] = [[model.keys[fact], times] for fact, times in plain.parts if times]
        if plain.shares:
            entry["shares"] = [
                {"terms": [[model.names[variable], weight] for variable, weight in terms]}
                | {"remainder" if plain.modulus else "least": number}
                | ({"by": cite(model, clue)} if clue else {})
                for terms, number, clue in plain.shares
            ]
        if plain.modulus:
            entry["modulus"] = plain.modulus
        if plain.counting is not None:
            entry["counting"] = sorted(plain.counting)
    else:
        entry["fact"] = model.keys[citation.strict or citation]
    if not citation.apart:
        entry["repeats"] = True
    return entry
