"""A model's facts, laid out for the search."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from ..core.bits import bits, mask_of, union
from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model
from .filters import Filter
from .forms import quick_form, strong_form
from .leftovers import leftovers
from .rows import Rows


class Network:
    """`switches` gives some facts a bit above the candidates. Such a fact binds only while its bit is not live."""

    def __init__(
        self, model: Model, facts: Sequence[Fact], switches: Mapping[Fact, int], tick: Callable[[], None]
    ) -> None:
        self.model = model
        #: By candidate: those of its variable, and those of all the others.
        self.mask_of = [model.masks[variable] for variable in model.variable_of]
        others = [model.everything ^ mask for mask in model.masks]
        self.outside = [others[variable] for variable in model.variable_of]
        #: By cell, and then by switch, the 1s of the cells that it sees.
        self._sights: list[dict[int, int]] = [{} for _ in model.grid.cells]
        self.strikes = _Strikes(model, self._sights)
        #: Sets of which one member is true. Those with only switches are facts that nothing can meet.
        self.clauses: list[int] = []
        houses = [ones for fact in facts if isinstance(fact, Distinct) for ones in self._add(fact, switches)]
        self.shapes, self.shaped = _shapes(model.size, tuple(houses))

        self._facts, self._switches, self._tick = facts, switches, tick
        self.filters: list[Filter] = []
        self._take((fact, switches.get(fact, 0)) for fact in facts if isinstance(fact, Relation))
        #: Whether `strengthen` has nothing left to do.
        self.strong = not self.filters
        #: Once it is strengthened, the candidates of the variables that are in sums.
        self.summed = 0

    def strengthen(self) -> None:
        """Add what is dear to work out, and pays only in a long search."""
        self.filters = [strong_form(each, self._peers(each.relation, each.switch)) for each in self.filters]
        found = leftovers(self.model, self._facts, self._tick)
        self._take((each, union(self._switches.get(part, 0) for part in parts)) for each, parts in found)
        self.strong, self.summed = True, union(each.scope for each in self.filters if isinstance(each.relation, Sum))

    def _take(self, relations: Iterable[tuple[Relation, int]]) -> None:
        model, patterns = self.model, dict[str, Rows]()
        for relation, switch in relations:
            self._tick()
            if relation.variables:
                plain = Filter(model, relation, switch, self._tick)
                self.filters.append(quick_form(plain, self._peers(relation, switch), patterns))
            elif isinstance(relation, Sum) and relation.absurd:
                self.clauses.append(switch)
        self.filters.sort(key=lambda each: -each.cost)
        #: By variable, the filters that read it. The highest bit is the cheapest.
        self.readers = [0] * len(model.names)
        for index, each in enumerate(self.filters):
            for variable in each.relation.variables:
                self.readers[variable] |= 1 << index
        #: The candidates of the unknowns, and of the cells that a filter reads.
        self.read = union(each.scope for each in self.filters) | model.everything ^ model.cell_candidates

    def _add(self, group: Distinct, switches: Mapping[Fact, int]) -> list[int]:
        """Take a group in. Gives the 1s of its cells if it is a house that always binds."""
        switch, size = switches.get(group, 0), self.model.size
        ones = mask_of([cell * size for cell in group.variables])
        for cell in group.variables:
            self._sights[cell][switch] = self._sights[cell].get(switch, 0) | ones
        if ones.bit_count() > size:
            self.clauses.append(switch)
        elif ones.bit_count() == size:
            if not switch:
                return [ones]
            self.clauses += [ones << index | switch for index in range(size)]
        return []

    def _peers(self, relation: Relation, switch: int) -> dict[int, list[int]]:
        """By cell of a relation, its others that the cell sees while the relation is switched on."""
        cells, peers = [variable for variable in relation.variables if variable < self.model.cell_count], {}
        for cell in cells:
            seen = union([ones for needed, ones in self._sights[cell].items() if not needed & ~switch])
            if others := [other for other in cells if other != cell and seen & self.model.masks[other]]:
                peers[cell] = others
        return peers


class _Strikes(dict[int, list[tuple[int, int]]]):
    """By a cell's candidate: what placing it strikes, and the reason for that, which includes any switch."""

    def __init__(self, model: Model, sights: Sequence[Mapping[int, int]]) -> None:
        self._model, self._sights = model, sights

    def __missing__(self, candidate: int) -> list[tuple[int, int]]:
        cell, index = divmod(candidate, self._model.size)
        rest = self._model.masks[cell] ^ 1 << candidate
        found = [(ones << index ^ 1 << candidate, rest | switch) for switch, ones in self._sights[cell].items()]
        self[candidate] = found
        return found


@lru_cache(maxsize=8)
def _shapes(size: int, houses: tuple[int, ...]) -> tuple[list[tuple[list[int], int, int]], dict[int, int]]:
    """The clauses of the cells and the houses, gathered by shape so that a few shifts count the members of all.

    A shape is (each member's distance from the lowest, the lowest member of each clause, the shape's place in a set
    of clauses). The clauses come too, each under its bit's length in such a set.
    """
    clauses = [ones << index for ones in houses for index in range(size)]
    clauses += [(1 << size) - 1 << cell * size for cell in range(size**2)]
    anchors: dict[int, int] = {}
    for clause in clauses:
        low = clause & -clause
        anchors[clause // low] = anchors.get(clause // low, 0) | low
    shapes, shaped, place = [], {}, 0
    for shape, lows in anchors.items():
        shapes.append((bits(shape), lows, place))
        shaped.update({place + low + 1: shape << low for low in bits(lows)})
        place += lows.bit_length()
    return shapes, shaped


def network_of(
    model: Model, facts: Sequence[Fact] | None, switches: Mapping[Fact, int], tick: Callable[[], None]
) -> Network:
    """A grid with no rules has one network, which its puzzles share."""
    if facts is None and not model.rules:
        return _plain(model)
    return Network(model, model.facts if facts is None else facts, switches, tick)


@lru_cache(maxsize=8)
def _plain(model: Model) -> Network:
    return Network(model, model.facts, {}, lambda: None)
