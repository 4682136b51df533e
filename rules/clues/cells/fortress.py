"""What minimum and maximum cells share."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import ClassVar

from deduce.plugin import (
    Automaton,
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
    Sight,
    Sketch,
    Spec,
    Stages,
    Technique,
    Ways,
    Words,
    listed,
)


class Fortress(Rule):
    """Each cell beats its neighbours, apart from those that a rule of the same type lists."""

    #: 1 if the cell is the greater, -1 if it is the smaller.
    sign: ClassVar[int]
    technique: Technique
    _exempt: frozenset[int] = frozenset()

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")

    def join(self, rules: Sequence[Rule]) -> None:
        if not self._exempt:
            kin = [rule for rule in rules if isinstance(rule, Fortress) and rule.type == self.type]
            exempt = frozenset(cell for rule in kin for cell in rule.cells)
            for rule in kin:
                rule._exempt = exempt

    @property
    def name(self) -> str:
        return self._name(self.cells[0]) if len(self.cells) == 1 else Name(f"{self.type} cells")

    def _name(self, cell: int) -> str:
        return Name(f"{self.type} cell", place=self.grid.name(cell))

    def _beaten(self, cell: int) -> list[int]:
        return [other for other in self.grid.neighbours(cell) if other not in self._exempt and other not in self.fogged]

    def holds(self, digits: Filled) -> bool:
        return all(
            self.sign * (digits[cell] - digits[other]) > 0 for cell in self.cells for other in self._beaten(cell)
        )

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """A fogged neighbour may be another of its kind."""
        for cell in sight.lit.intersection(self.cells):
            fogged = [other for other in self.grid.neighbours(cell) if other not in sight.lit]
            yield self.table | {"cells": self.grid.name(cell), "fogged": fogged}

    def facts(self, model: Model) -> Iterator[Fact]:
        for cell in self.cells:
            beaten = self._beaten(cell)
            side = "above" if self.sign > 0 else "below"
            reason = f"it is {side} {listed(map(self.grid.name, beaten))}"
            star = partial(
                Automaton,
                [cell, *beaten],
                0,
                self._step,
                name=self._name(cell),
                reason=reason,
                technique=self.technique,
            )
            crowded = any(self.grid.sees(a, b) for a in beaten for b in beaten if a < b)
            if beaten:
                yield star(tag="bounds", say=self._say, difficulty=1.3, apart=False, alone=crowded)
            if crowded:
                yield star(tag="room", say=self._say_room)

    def _step(self, centre: int, index: int, digit: int) -> int | None:
        if not index:
            return digit
        return centre if self.sign * (centre - digit) > 0 else None

    def _say(self, w: Words, ways: Ways) -> str | None:
        cell, *beaten = ways.relation.variables
        if not all(map(w.values, ways.relation.variables)):
            return None
        hardest = max(beaten, key=lambda other: min(self.sign * digit for digit in w.values(other)))
        side, name = "above" if self.sign > 0 else "below", f"The {self.type} cell {w.name(cell)}"
        rival, own = f"{w.name(hardest)}, which is {w.reach(hardest, self.sign)}", w.reach(cell, -self.sign)
        if not ways.support:
            return f"{name} is {own}, so it cannot be {side} {rival}."
        plain = w.model.values_in(w.lost, cell) == [1 if self.sign > 0 else w.model.size]
        stages = Stages(w, [(f"is {side} {'its neighbours' if plain else rival}", w.model.masks[cell])])
        if not stages:
            return f"{name} is {own}, and {side} its neighbours, so {w.result()}."
        stages.add(f"it is {own}")
        return f"{name} {stages}."

    def _say_room(self, w: Words, ways: Ways) -> str | None:
        """A step that rests on some of the neighbours differing."""
        cell, *beaten = ways.relation.variables
        side, bound = ("above", "least") if self.sign > 0 else ("below", "most")
        if not ways.support or w.lost & ~w.model.masks[cell]:
            return None
        worst = max(w.model.values_in(w.lost, cell), key=lambda digit: self.sign * digit)
        for crowd in (crowd for count in range(2, len(beaten) + 1) for crowd in combinations(beaten, count)):
            digits = w.digits_in(crowd)[:: self.sign]
            if w.all_differ(crowd) and len(digits) >= len(crowd) and self.sign * (digits[len(crowd) - 1] - worst) >= 0:
                return (
                    f"The {self.type} cell {w.name(cell)} is {side} {w.names(crowd)}. They differ, "
                    f"so one is at {bound} {digits[len(crowd) - 1]}: {w.result()}."
                )
        return None

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {"cells": sketch.names(sketch.area(1, 3))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("shade", self.cells, fill="#d9d9d9" if self.sign > 0 else "#c4e4e8")
        for cell in self.cells:
            for other in self._beaten(cell):
                yield Shape("chevron", (cell, other)[:: self.sign], colour="#555555")


THAN_NEIGHBOURS = """than [4 | other]*
    ((orthogonal | surround | share edge/side)* & [4] [white | unshaded | non (shaded | fortress)]) [surround]"""


def unless(wedges: str) -> Callable[[Figure, Said], list[Keys]]:
    """The tables for a marked cell, unless its wedges point the wrong way."""
    return lambda figure, said: [] if figure.text or figure.shape == wedges else [{"cells": figure.cells}]
