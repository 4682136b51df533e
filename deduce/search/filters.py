"""Relations in the forms that the search runs fast: each says which candidates it supports, and why not others."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import prod
from typing import Any

from ..core.bits import bits, mask_of
from ..core.facts import Relation, Sum
from ..core.model import Model

MOST_STATES = 12000
#: A relation too large to compile waits until it has no more fillings than this.
_FEW_FILLINGS = 300
_MOST_REMEMBERED = 20_000

# (from node, candidates, to node). Node 0 accepts, and edges are listed after those that they lead to.
Edge = tuple[int, int, int]
#: By cell of a relation, its others that the cell sees.
Peers = Mapping[int, list[int]]


class Filter:
    """A relation that is too large to compile. It says nothing until few fillings are left."""

    def __init__(self, model: Model, relation: Relation, switch: int, tick: Callable[[], None]) -> None:
        self.model, self.relation, self.scope, self.tick = model, relation, relation.scope, tick
        #: The filter is off while any of these bits is live.
        self.switch = switch
        self.cost = MOST_STATES
        #: By the live candidates of the scope, those that have no support.
        self.losses: dict[int, int] = {}

    def lost(self, live: int) -> int:
        if len(self.losses) > _MOST_REMEMBERED:
            self.losses.clear()
        lost = self.losses[live] = live & ~self.support(live)
        return lost

    def support(self, live: int) -> int:
        model = self.model
        fillings = prod((live & model.masks[variable]).bit_count() for variable in self.relation.variables)
        if fillings > max(_FEW_FILLINGS // self.relation.cost, 1):
            return live
        edges, root = compiled(model, self.relation, live, {}, MOST_STATES**2, self.tick)
        return Diagram(self, edges, root).support(live)

    def reason(self, live: int, gone: int, free: int) -> int:
        """Candidates, none of them live, without which those that are `gone` have no support.

        Those that are `free` cost the caller nothing.
        """
        return self.scope & ~live


class Diagram(Filter):
    """The fillings as the paths of a reduced decision diagram."""

    def __init__(self, plain: Filter, edges: list[Edge], root: int) -> None:
        super().__init__(plain.model, plain.relation, plain.switch, plain.tick)
        self.cost, self._root = len(edges), root
        self._edges, self._downward = edges, edges[::-1]
        self._nodes = max(root, 0) + 1

    def _finishing(self, live: int) -> list[bool]:
        finishes = [False] * self._nodes
        finishes[0] = True
        for node, mask, after in self._edges:
            if finishes[after] and mask & live:
                finishes[node] = True
        return finishes

    def support(self, live: int) -> int:
        if self._root < 0:
            return 0
        reached = [False] * self._nodes
        reached[self._root] = True
        walked = []
        for edge in self._downward:
            if reached[edge[0]] and edge[1] & live:
                reached[edge[2]] = True
                walked.append(edge)
        finishes, support = {0}, 0
        for node, mask, after in reversed(walked):
            if after in finishes:
                finishes.add(node)
                support |= mask
        return support

    def reason(self, live: int, gone: int, free: int) -> int:
        """For each variable, a cut between the root and the nodes that could finish if it took a gone value."""
        reason = 0
        for variable in self.model.variables_in(gone) if self._root >= 0 else ():
            others = self.model.masks[variable] & ~gone
            finishes = self._finishing(live & ~others)
            reached = [False] * self._nodes
            reached[self._root] = True
            cut = reason | others | free & ~self.model.masks[variable]
            for node, mask, after in self._downward:
                if reached[node]:
                    if finishes[after]:
                        cut |= mask
                    elif mask & cut != mask:
                        reached[after] = True
            reason |= cut ^ others
        return reason


class Totals(Filter):
    """An exact sum, by the running totals that it can reach, held as the bits of an int."""

    def __init__(self, plain: Filter) -> None:
        super().__init__(plain.model, plain.relation, plain.switch, plain.tick)
        model, relation = self.model, self.relation
        assert isinstance(relation, Sum)
        self.cost = 30 * len(relation.variables)
        self._total = relation.total
        #: By variable, its candidates and each one's worth above the least, cheapest first.
        self._terms: list[list[tuple[int, int]]] = []
        for variable, weight in relation.weights.items():
            worths = sorted((weight * model.value_of[c], 1 << c) for c in bits(model.masks[variable]))
            self._total -= worths[0][0]
            self._terms.append([(worth - worths[0][0], bit) for worth, bit in worths])
        self._masks = [model.masks[variable] for variable in relation.variables]
        #: By some candidates of one variable, their entries in its term.
        self._options: dict[int, list[tuple[int, int]]] = {}
        self.span = sum(term[-1][0] for term in self._terms)

    def support(self, live: int) -> int:
        if not 0 <= self._total <= self.span:
            return 0
        if len(self._options) > _MOST_REMEMBERED:
            self._options.clear()
        layers, reach = [], 1
        for term, mask in zip(self._terms, self._masks, strict=True):
            options = self._options.get(live & mask)
            if options is None:
                options = self._options[live & mask] = [option for option in term if option[1] & live]
            layers.append((options, reach))
            before, reach = reach, 0
            for worth, _ in options:
                reach |= before << worth
        support, wanted = live, 1 << self._total
        for options, reach in reversed(layers):
            after, wanted = wanted, 0
            for worth, bit in options:
                if met := after >> worth & reach:
                    wanted |= met
                else:
                    support ^= bit
        return support

    def reason(self, live: int, gone: int, free: int) -> int:
        reason = 0
        for variable in self.model.variables_in(gone):
            mask = self.model.masks[variable]
            for candidate in bits(gone & mask):
                supposed = live & ~mask | 1 << candidate
                bound = self._bound(supposed, mask, 1)
                bound = self._bound(supposed, mask, -1) if bound is None else bound
                reason |= self.scope & ~live & ~mask if bound is None else bound
        return reason

    def _bound(self, live: int, fixed: int, sign: int) -> int | None:
        """If even the least (or most) total misses, the absent candidates that would bring it within reach."""
        terms = [term[::sign] for term in self._terms]
        ends = [next((worth for worth, bit in term if bit & live), 0) for term in terms]
        slack = sign * (sum(ends) - self._total) - 1
        if slack < 0:
            return None
        reason = 0
        for term, end in zip(terms, ends, strict=True):
            if term[0][1] & fixed:
                continue
            if abs(end - term[0][0]) <= slack:
                slack -= abs(end - term[0][0])
            else:
                reason |= sum(bit for worth, bit in term if sign * worth < sign * end)
        return reason


class TooLarge(Exception):
    pass


def compiled(
    model: Model, relation: Relation, live: int, peers: Peers, most: int, tick: Callable[[], None]
) -> tuple[list[Edge], int]:
    """The edges and root of the relation's diagram; the root is -1 if it has no filling."""
    masks, ask, tell = model.masks, relation.ask, relation.tell
    dear, options = relation.cost > 1, {}
    for variable in relation.variables:
        seen_ones = mask_of([model.first[peer] for peer in peers.get(variable, ())])
        options[variable] = [
            (1 << model.first[variable] + index, value, ~(seen_ones << index))
            for index, value in enumerate(model.values[variable])
        ]
    edges: list[Edge] = []
    seen: dict[tuple[Any, int], int] = {}
    shapes: dict[tuple[tuple[int, int], ...], int] = {}

    def visit(state: Any, rest: int, unread: int) -> int:
        variable = ask(state)
        onward: dict[int, int] = {}
        if variable is None:
            if not unread:
                return 0
            onward[0] = unread
        elif (state, rest) in seen:
            return seen[state, rest]
        else:
            unread ^= masks[variable]
            for bit, value, kept in options[variable]:
                # On a long clue, many dear digits may be read before any state is finished.
                if dear:
                    tick()
                if bit & rest and (after := tell(state, value)) is not None:
                    child = visit(after, rest & unread & kept, unread)
                    if child >= 0:
                        onward[child] = onward.get(child, 0) | bit
        shape = tuple(onward.items())
        if shape and shape not in shapes:
            node = shapes[shape] = len(shapes) + 1
            for child, mask in shape:
                edges.append((node, mask, child))
        node = shapes.get(shape, -1)
        if variable is not None:
            seen[state, rest] = node
            if dear or not len(seen) & 127:
                tick()
                if len(seen) * relation.cost > most:
                    raise TooLarge
        return node

    return edges, visit(relation.start, live, relation.scope)
