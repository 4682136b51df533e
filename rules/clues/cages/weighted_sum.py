"""Plain sums, with or without weights."""

from collections.abc import Iterator, Mapping, Sequence

from deduce.plugin import (
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Shape,
    Sketch,
    Spec,
    Sum,
    Technique,
    Wording,
    with_total,
)

from ._prose import RIDERS

SUM = Technique("sum", 1.3, "A digit goes if the other cells of a sum cannot make up what it leaves.")
_MOST_UNKNOWN = 5000


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    keys, total = {"type": "sum", "cells": figure.cells}, said.notes.get("sum")
    if total is None:
        yield from with_total(keys, figure, said)
    elif figure.text in ("", str(total)):
        yield keys | {"sum": total}
    if said.notes.get("repeats") == 0 and (figure.text or total):
        yield {"type": "extra-region", "cells": figure.cells}


class WeightedSum(Rule):
    """The `cells`, each times its entry in `weights` if given, add up to `sum`. Digits may repeat."""

    type = "sum"
    takes_values = True
    wordings = (
        Wording(
            "dot corner",
            says=["($pair | $around) $sum_to $clue", "[$clue] $gives_sum ($around | $pair)"],
            also=[*RIDERS, "$legend"],
            tables=_tables,
        ),
        Wording("corner", "($pair | $around) $sum_to #sum", also=RIDERS, tables=_tables),
        Wording("cage", "sum outline $sum_to $clue", also="$may_repeat", tables=_tables),
        Wording("line shade diagonal", "$sum_to #sum", also="$may_repeat", tables=_tables),
    )

    def read(self, spec: Spec) -> None:
        self.terms = spec.cells("cells", repeats=True)
        self.cells = tuple(dict.fromkeys(self.terms))
        self.sum = spec.total("sum", -(10**6))
        self.takes_values = not isinstance(self.sum, str)
        self.weights = spec.numbers("weights") if spec.has("weights") else (1,) * len(self.terms)
        if len(self.weights) != len(self.terms):
            spec.fail("weights", f"there are {len(self.weights)}. Give {len(self.terms)}, one for each cell.")
        self._most = sum(weight * self.grid.size for weight in self.weights if weight > 0)
        if isinstance(self.sum, str) and self._most > _MOST_UNKNOWN:
            spec.fail(
                "sum", f"an unknown may reach {_MOST_UNKNOWN:,}, and this could be {self._most:,}. Give a number."
            )
        self.sentence = "The digits in a sum's outline add up to its clue, and may repeat."
        if set(self.weights) != {1} or self.cells != self.terms:
            self.sentence = f"{self._equation()}."

    def _equation(self) -> str:
        terms = (
            f"{'−' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight)}×'}{self.grid.name(cell)}"
            for cell, weight in zip(self.terms, self.weights, strict=True)
        )
        return f"{' '.join(terms).removeprefix('+ ')} = {self.sum}"

    @property
    def name(self) -> str:
        return Name("sum", "at", self.grid.name(self.cells[0]), label=self.sum)

    def _total(self, digits: Sequence[int]) -> int:
        return sum(digits[cell] * weight for cell, weight in zip(self.terms, self.weights, strict=True))

    def holds(self, digits: Filled) -> bool:
        total = self._total(digits)
        # An unknown is never negative.
        return total == digits.value(self.sum) and (total >= 0 or isinstance(self.sum, int))

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: self._most} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), self._total(digits))

    def facts(self, model: Model) -> Iterator[Fact]:
        unknown, total = model.total((), self.sum)
        fact = Sum([*zip(self.terms, self.weights, strict=True), *unknown], total, technique=SUM)
        if fact.variables or fact.absurd:
            yield fact

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.scatter(1, 5)
        cells += cells[: sketch.chance(0.2)]
        if sketch.chance():
            return {"cells": sketch.names(cells), "sum": sketch.total(sum(sketch.at(cells)))}
        weights = [sketch.random.randint(-3, 3) for _ in cells]
        total = sum(weight * digit for weight, digit in zip(weights, sketch.at(cells), strict=True))
        return {"cells": sketch.names(cells), "sum": sketch.total(total), "weights": weights}

    def draw(self) -> Iterator[Shape]:
        yield Shape("cage", self.cells, f"Σ{self.sum}", colour="#2a7f9e")
