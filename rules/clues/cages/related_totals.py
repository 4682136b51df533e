"""Totals that are compared with each other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from deduce.plugin import Fact, Filled, Model, Name, Proposal, Shape, Sketch, Spec, Sum, Table, Technique, listed

from ._related_prose import WORDINGS
from ._total_words import comparing
from ._totals import Totals
from .distinct_totals import all_different

RELATED = Technique(
    "related-totals", 1.6, "Each value of one total needs a value of the other that stands in the right relation to it."
)


class _Relation(NamedTuple):
    #: Of two totals, and the rule's value.
    allows: Callable[[int, int, int], bool]
    #: What one total is to the next.
    phrase: str
    sentence: str
    #: Whether it holds between every two totals, and not only between each and the next.
    of_all: bool = False


_RELATIONS = {
    "equal": _Relation(lambda a, b, _: a == b, "equals", "An equals sign joins two {noun}s with the same total."),
    "less": _Relation(lambda a, b, _: a < b, "is less than", "A sign between two {noun}s points at the smaller total."),
    "step": _Relation(
        lambda a, b, step: a + step == b, "is {value} less than", "Of linked {noun}s, one total is {value} more."
    ),
    "difference": _Relation(
        lambda a, b, gap: abs(a - b) == gap, "is {value} away from", "The totals of linked {noun}s differ by {value}."
    ),
    "gap": _Relation(
        lambda a, b, gap: abs(a - b) >= gap,
        "is at least {value} away from",
        "The totals of linked {noun}s differ by at least {value}.",
    ),
    "ratio": _Relation(
        lambda a, b, times: a == times * b or b == times * a,
        "is in the ratio 1:{value} with",
        "The totals of linked {noun}s are in the ratio 1:{value}.",
    ),
    "different": _Relation(lambda a, b, _: a != b, "differs from", "The {noun}s have different totals.", True),
    "run": _Relation(
        lambda a, b, count: 0 < abs(a - b) < count,
        "is in a run of {value} with",
        "The totals of the {noun}s are a run of consecutive numbers, in any order.",
        True,
    ),
}


class RelatedTotals(Totals):
    """The totals of the `groups`, which are cells or unknowns, stand in a `relation`, such as "less" or "different"."""

    type = "related-totals"
    wordings = WORDINGS

    def read(self, spec: Spec) -> None:
        self.read_groups(spec)
        self._kind = spec.choice("relation", _RELATIONS)
        self._relation, self.is_mutual = _RELATIONS[self._kind], self._kind in ("equal", "different")
        self.value: int | str = len(self.groups)
        if self._kind == "difference":
            self.value = spec.total("value") if spec.has("value") else 1
            if isinstance(self.value, str) and any(isinstance(group, str) for group in self.groups):
                spec.fail("value", "an unknown difference needs groups of cells. Give a number.")
        elif self._kind in ("step", "gap", "ratio"):
            self.value = spec.number("value", 1 if self._kind == "step" else 2, 1)
        self.sentence = self._relation.sentence.format(noun=self.noun, value=self.value)

    def _pairs(self, totals: Sequence[int]) -> Iterator[tuple[int, int]]:
        return combinations(totals, 2) if self._relation.of_all else pairwise(totals)

    @property
    def name(self) -> str:
        places = [group if isinstance(group, str) else self.called(group).place for group in self.groups]
        if self._relation.of_all and places[2:]:
            return Name(f"{self._kind} totals", "from", places[0])
        return Name("comparison", "of", listed(places))

    def holds(self, digits: Filled) -> bool:
        return all(self._relation.allows(*pair, digits.value(self.value)) for pair in self._pairs(self.totals(digits)))

    def named_unknowns(self) -> Mapping[str, int]:
        if not isinstance(self.value, str):
            return {}
        return {self.value: self.grid.size * max(map(len, self.groups))}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        if not isinstance(self.value, str):
            return {}
        one, other, *_ = self.totals(Filled(digits))
        return {self.value: abs(one - other)}

    def facts(self, model: Model) -> Iterator[Fact]:
        totals = []
        for group in self.groups:
            totals.append((yield from self.total(model, group)))
        if self._kind == "different":
            yield from all_different(model, totals, "total")
            return
        value, (allows, phrase, *_) = self.value, self._relation
        say = comparing(phrase.format(value=value))
        for one, other in self._pairs(totals):
            if isinstance(value, str):
                yield Table([one, other, model.numbers[value]], allows, technique=RELATED, say=say)
            elif self._kind in ("equal", "step"):
                yield Sum([one, (other, -1)], -value * (self._kind == "step"), technique=RELATED, say=say)
            else:
                tag = f"from {model.names[one]}"
                yield Table([one, other], lambda a, b: allows(a, b, value), tag=tag, technique=RELATED, say=say)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        areas = sorted((sketch.area(1, 3) for _ in range(2 + sketch.chance(0.3))), key=lambda a: sum(sketch.at(a)))
        keys = {"groups": [*map(sketch.names, areas)], "relation": sketch.random.choice([*_RELATIONS])}
        first, second, *_ = (sum(sketch.at(area)) for area in areas)
        if keys["relation"] == "difference":
            return keys | {"value": sketch.total(second - first)}
        if keys["relation"] in ("step", "gap"):
            return keys | {"value": second - first}
        if sketch.chance(0.8):
            return keys
        groups = [f"S{first}", *keys["groups"][1:]]
        return [keys | {"groups": groups}, {"type": "sum", "cells": keys["groups"][0], "sum": groups[0]}]

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        for one, other in () if self._relation.of_all or self._kind in ("step", "gap") else pairwise(self.parts):
            edges = [(cell, beside) for cell in other for beside in self.grid.neighbours(cell) if beside in one]
            yield from map(self._sign, edges[:1])

    def _sign(self, edge: tuple[int, int]) -> Shape:
        if self._kind == "less":
            return Shape("chevron", edge, size=0.4)
        if self._kind == "equal":
            return Shape("text", edge, "=")
        is_ratio = self._kind == "ratio"
        text = "" if self.value == 1 + is_ratio else str(self.value)
        return Shape("circle", edge, text, colour="black", fill="black" if is_ratio else "white", size=0.3)
