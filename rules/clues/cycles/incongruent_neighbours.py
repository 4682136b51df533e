"""Neighbours in different classes."""

from collections.abc import Iterator

from deduce.plugin import (
    DIRECTIONS,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Sketch,
    Spec,
    Table,
    Technique,
    Wording,
    listed,
)

from .cycles import CYCLE, LINE, NOUNS, OWN, Cycles, cycles_of, steps
from .relations import when_even

INCONGRUENT = Technique(
    "incongruent-neighbours", 1.3, "Once a cell's class is known, its neighbours lose every digit of that class."
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    yield {"directions": [line["direction"] for line in said.notes["lines"]], "modulus": said.notes["modulus"]}


class IncongruentNeighbours(Rule):
    """Neighbours in the `directions` differ mod `modulus`. On a plane, they stop at the edge."""

    type = "incongruent-neighbours"
    wordings = (Wording("", f"neighbours along ({{lines {LINE}}} [or])* differ mod #modulus", tables=_tables),)

    def read(self, spec: Spec) -> None:
        self.directions = spec.choices("directions", DIRECTIONS)
        if not self.directions:
            spec.fail("directions", 'the list is empty. Name at least one, such as ["right", "down"].')
        self.modulus = spec.number("modulus", least=1)
        along = listed((NOUNS[direction] for direction in self.directions), "or")
        self.sentence = f"Neighbours along a {along} differ mod {self.modulus}."

    @property
    def name(self) -> str:
        return Name(f"mod-{self.modulus} rule")

    def _differ(self, a: int, b: int) -> bool:
        return (a - b) % self.modulus != 0

    def holds(self, digits: Filled) -> bool:
        return all(self._differ(*digits.at(pair)) for way in self.directions for pair in steps(self.grid, way))

    def facts(self, model: Model) -> Iterator[Fact]:
        cycles = cycles_of(model)
        for direction in self.directions:
            yield from self._on_the_cycle(cycles, direction)
            for pair in steps(self.grid, direction):
                reason = f"the neighbours {listed(map(self.grid.name, pair))} differ mod {self.modulus}"
                fact = Table(pair, self._differ, reason=reason, technique=INCONGRUENT)
                fact.pattern = f"differ mod {self.modulus}"
                if cycles.base:
                    fact.difficulty, fact.alone = OWN, direction in cycles.whole
                yield fact

    def _on_the_cycle(self, cycles: Cycles, direction: str) -> Iterator[Fact]:
        def fits(step: int) -> bool:
            return all(self._differ(digit, cycles.after(digit, step)) for digit in self.grid.digits)

        reason = f"the step along a {NOUNS[direction]} must change every digit's class"
        yield from when_even(cycles, direction, fits, tag=f"{direction} step", reason=reason)
        if direction in cycles.whole:
            for digit, successor in cycles.successors(direction).items():
                fact = Table([successor], lambda after, digit=digit: self._differ(digit, after), technique=CYCLE)
                fact.difficulty, fact.reason = OWN, f"a digit and its successor differ mod {self.modulus}"
                yield fact

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        directions = sketch.random.sample(list(DIRECTIONS), sketch.random.choice((1, 2)))
        own = {"directions": directions, "modulus": sketch.random.choice((2, 3, 4))}
        return [own, {"type": "same-cycle", "direction": directions[0]}] if sketch.chance() else own
