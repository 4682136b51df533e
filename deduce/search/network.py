"""A model's facts, laid out for the search."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ..core.bits import bits, mask_of, union
from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model
from .filters import Filter, make_filter
from .leftovers import leftovers


class Network:
    """`switches` gives some facts a bit above the candidates. Such a fact binds only while its bit is not live."""

    def __init__(
        self, model: Model, facts: Sequence[Fact], switches: Mapping[Fact, int], tick: Callable[[], None]
    ) -> None:
        self.model, self._switches = model, switches
        ones = mask_of(model.first[: model.cell_count])
        self._digit = [ones << value - 1 for value in model.value_of[: model.size**3]]
        groups = [fact for fact in facts if isinstance(fact, Distinct)]
        #: By cell, and then by switch, the candidates of the cells that it sees.
        self._sights: list[dict[int, int]] = [{0: 0} for _ in model.grid.cells]
        #: Sets of which one member is true. Those with only switches are facts that nothing can meet.
        self.clauses: list[int] = []
        for group in groups:
            self._add_group(group)

        relations = [(fact, switches.get(fact, 0)) for fact in facts if isinstance(fact, Relation)]
        for leftover, parts in leftovers(model, facts, tick):
            relations.append((leftover, union(switches.get(part, 0) for part in parts)))
        self.filters: list[Filter] = []
        for relation, switch in relations:
            tick()
            if relation.variables:
                self.filters.append(make_filter(model, relation, switch, self._clashes(relation, switch), tick))
            elif isinstance(relation, Sum) and relation.absurd:
                self.clauses.append(switch)
        self.filters.sort(key=lambda each: -each.cost)
        #: By variable, the filters that read it. The highest bit is the cheapest.
        self.readers = [0] * len(model.names)
        for index, each in enumerate(self.filters):
            for variable in each.relation.variables:
                self.readers[variable] |= 1 << index
        #: By candidate: what placing it strikes, and the reason for that, which includes any switch.
        self.strikes: list[list[tuple[int, int]]] = [[] for _ in model.value_of]
        for candidate in range(model.size**3):
            cell = model.variable_of[candidate]
            for switch, seen in self._sights[cell].items():
                struck = seen & self._digit[candidate] & ~model.masks[cell]
                self.strikes[candidate].append((struck, model.masks[cell] ^ 1 << candidate | switch))

    def _add_group(self, group: Distinct) -> None:
        switch, cells = self._switches.get(group, 0), set(group.variables)
        for cell in cells:
            self._sights[cell][switch] = self._sights[cell].get(switch, 0) | group.scope
        if len(cells) == self.model.size:
            self.clauses += [group.scope & self._digit[index] | switch for index in range(self.model.size)]
        elif len(cells) > self.model.size:
            self.clauses.append(switch)

    def _clashes(self, relation: Relation, switch: int) -> dict[int, int]:
        """By candidate of a relation, those that cannot join it while the relation is switched on."""
        clashes = dict.fromkeys(bits(relation.scope), 0)
        for cell in relation.variables:
            if cell < self.model.cell_count:
                seen = union(scope for needed, scope in self._sights[cell].items() if not needed & ~switch)
                clashes.update((c, seen & self._digit[c]) for c in bits(self.model.masks[cell]))
        return clashes
