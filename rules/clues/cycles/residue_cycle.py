"""Each class of digits in a cycle of its own."""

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
    Said,
    Sketch,
    Spec,
    Wording,
    braces,
    listed,
)

from .cycles import LINE, Directed, cycles_of
from .relations import Lap, links, stepped_successors, when_even
from .tours import Tour


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    classes = sorted(each["digits"] for each in said.notes["classes"])
    if classes == [tuple(said.grid.digits[first :: len(classes)]) for first in range(len(classes))]:
        yield {"direction": said.notes["direction"], "modulus": len(classes)}


class ResidueCycle(Directed):
    """The next digit in `direction` is in the same class mod `modulus`, and each class runs through all its digits
    in one cycle, the same everywhere. Needs the torus."""

    type = "residue-cycle"
    wordings = (
        Wording(
            "",
            f"{LINE} keeps to 1 ({{classes '(' ##digits ')'}} [or])* and runs through digits cycle same everywhere",
            tables=_tables,
        ),
    )
    has_successors = True

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.modulus = spec.number("modulus", least=1)
        digits = self.grid.digits
        self.classes = [tuple(digits[first :: self.modulus]) for first in range(min(self.modulus, len(digits)))]
        self.sentence = (
            f"Each {self.noun} keeps to one of {listed(map(braces, self.classes), 'or')}, and runs through its digits"
            " in a cycle that is the same everywhere."
        )

    @property
    def name(self) -> str:
        return Name(f"mod-{self.modulus} cycles", "on", f"{self.noun}s")

    def holds(self, digits: Filled) -> bool:
        import networkx as nx

        graph = self.successor_graph(digits)
        found = sorted(tuple(sorted(cycle)) for cycle in nx.strongly_connected_components(graph))
        return graph.number_of_edges() == self.grid.size and found == self.classes

    def facts(self, model: Model) -> Iterator[Fact]:
        cycles, direction = cycles_of(model), self.direction
        if cycles.rigid:
            for length in sorted(set(map(len, self.classes))):
                yield Lap(
                    cycles, direction, length, f"repeats every {length} cells" if length > 1 else "repeats one digit"
                )

        def fits(step: int) -> bool:
            return all(sorted(set(cycles.orbit(step, digits[0]))) == list(digits) for digits in self.classes)

        yield from when_even(cycles, direction, fits, reason="the step must keep each digit in its class")
        yield from stepped_successors(cycles, direction)
        successors = cycles.successors(direction)
        for digits in self.classes:
            yield Tour(
                {d: successors[d] for d in digits}, reason=f"{braces(digits)} make one cycle on the {self.noun}s"
            )
        yield from links(cycles, direction)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        size, directions = sketch.grid.size, sketch.random.sample(list(DIRECTIONS), 2)
        own = {
            "direction": directions[0],
            "modulus": sketch.random.choice([m for m in range(1, size) if size % m == 0]),
        }
        return [own, {"type": "same-cycle", "direction": directions[1]}] if sketch.chance() else own
