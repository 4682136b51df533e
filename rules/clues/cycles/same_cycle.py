"""One cycle of all the digits in one direction."""

from collections.abc import Iterator

from deduce.plugin import DIRECTIONS, Distinct, Fact, Filled, Model, Name, Proposal, Sketch, Spec, Wording

from .cycles import LINE, NOUNS, Cycles, Directed, cycles_of, lines
from .relations import Copy, Lap, Run, links, stepped_successors
from .tours import Tour

_ALONG = {"right": "across", "down": "down", "up-right": "up", "down-right": "down"}


class SameCycle(Directed):
    """One cycle through all the digits gives the next digit in `direction`, everywhere. Needs the torus."""

    type = "same-cycle"
    wordings = (Wording("", f"follow same #_size cycle [across | down | up] {LINE}"),)
    has_successors = whole_cycle = True

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.sentence = f"Digits follow the same {self.grid.size}-cycle {_ALONG[self.direction]} every {self.noun}."

    @property
    def name(self) -> str:
        return Name(f"{self.noun} cycle")

    def holds(self, digits: Filled) -> bool:
        import networkx as nx

        graph = self.successor_graph(digits)
        return graph.number_of_edges() == self.grid.size and nx.is_strongly_connected(graph)

    def facts(self, model: Model) -> Iterator[Fact]:
        cycles, direction = cycles_of(model), self.direction
        if self is cycles.leader:
            yield from _shared(cycles)
        if direction not in ("right", "down"):
            for line in lines(self.grid, direction):
                yield Distinct(line, self._line_name(line))
        if cycles.rigid and direction != cycles.base:
            yield Lap(cycles, direction, self.grid.size, "holds every digit")
        yield from stepped_successors(cycles, direction)
        yield Tour(cycles.successors(direction), reason=f"{self.name} passes through every digit before it closes")
        yield from links(cycles, direction)

    def _line_name(self, line: tuple[int, ...]) -> str:
        return Name(self.noun, "through", self.grid.name(line[0]))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        directions = sketch.random.sample(list(DIRECTIONS), sketch.random.choice((1, 2)))
        return [{"direction": directions[0]}, *({"type": cls.type, "direction": d} for d in directions[1:])]


def _shared(cycles: Cycles) -> Iterator[Fact]:
    """What k and the shift mean for the cells."""
    grid, base, noun = cycles.grid, cycles.base, NOUNS[cycles.base]
    if cycles.rigid:
        reason = f"digits go up by k along each {noun}, and by m for each move {cycles.across}"
        yield Run(cycles, [cycles.k, cycles.shift], grid.cells, tag="grid", reason=reason)
        for direction in ("right", "down"):
            if direction not in cycles.whole:
                yield Lap(cycles, direction, grid.size, "holds every digit")
        first = lines(grid, base)[0]
        yield from (Copy(cycles, cell) for cell in grid.cells if cell not in first)
    for line in lines(grid, base):
        yield Run(cycles, [cycles.k], line, tag="line", reason=f"digits go up by k from {grid.name(line[0])}")
    reason = f"the {noun} cycle passes through every digit, and k is uneven only if its steps differ"
    yield Tour(cycles.successors(base), cycles.k, tag="uneven", reason=reason)
