"""The ways left to fill a relation, held as a decision diagram so that they need not be listed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar
from weakref import ref

from ..core.bits import bits, union
from ..core.facts import Relation, Sum
from .board import Board, digit_marks

#: The most states that one relation may pass through. Past it, the relation waits for fewer candidates.
MOST_STATES = 6000
#: The most edges and steps that are remembered for one board: some 15 MB.
_MOST_KEPT = 120_000

# (from node, candidates, to node, candidate). Node 0 accepts. An edge whose candidate is -1 stands for the
# variables that the path never read, and carries what they may still hold.
Edge = tuple[int, int, int, int]


class _TooMany(Exception):
    pass


class Ways:
    """Each path from `root` to node 0 is a way. Edges are listed after those that they lead to."""

    def __init__(self, relation: Relation, edges: list[Edge], root: int, support: int) -> None:
        #: The relation to cite.
        self.relation = relation
        self.edges, self.root = edges, root
        #: The candidates that some way uses; empty if there is no way.
        self.support = support
        self._needed = -1

    def within(self, candidates: int) -> Ways:
        """The ways that use only these candidates."""
        if self.support & candidates == self.support:
            return self
        alive = {0}
        open_edges = []
        for edge in self.edges:
            if edge[2] in alive and edge[1] & candidates:
                alive.add(edge[0])
                open_edges.append(edge)
        reached = {self.root}
        kept, support = [], 0
        for edge in reversed(open_edges):
            if edge[0] in reached:
                reached.add(edge[2])
                support |= edge[1]
                kept.append(edge)
        kept.reverse()
        return Ways(self.relation, kept, self.root, support & candidates)

    @cached_property
    def count(self) -> int:
        counts = {0: 1}
        for node, _, after, _ in self.edges:
            counts[node] = counts.get(node, 0) + counts[after]
        return counts.get(self.root, 0)

    @cached_property
    def fillings(self) -> list[int]:
        """Every way, as the set of candidates that it reads. Look at `count` first."""
        found: dict[int, list[int]] = {0: [0]}
        for node, mask, after, candidate in self.edges:
            rest = found[after]
            found.setdefault(node, []).extend(rest if candidate < 0 else [mask | way for way in rest])
        return found.get(self.root, [])

    def always(self, marks: Sequence[int]) -> int:
        """Give each candidate a set of marks: these are the marks that every way collects."""
        common = {0: 0}
        for node, _, after, candidate in self.edges:
            collected = common[after] if candidate < 0 else common[after] | marks[candidate]
            common[node] = common.get(node, -1) & collected
        return common.get(self.root, 0)

    def needed_digits(self, board: Board) -> int:
        """The digits that every way has."""
        if self._needed < 0:
            self._needed = self.always(digit_marks(board))
        return self._needed

    def collections(self, marks: Sequence[int]) -> set[int]:
        """Give each candidate a set of marks: these are the different sets that the ways collect."""
        found: dict[int, set[int]] = {0: {0}}
        for node, _, after, candidate in self.edges:
            mark = 0 if candidate < 0 else marks[candidate]
            found.setdefault(node, set()).update([mark | rest for rest in found[after]])
        return found.get(self.root, set())

    def meeting(self, wanted: int) -> int:
        """The support of the ways that may hold one of the wanted candidates."""
        below, above = {0: False}, {self.root: False}
        for node, mask, after, _ in self.edges:
            below[node] = below.get(node) or below[after] or bool(mask & wanted)
        support = 0
        for node, mask, after, _ in reversed(self.edges):
            met = above[node] or bool(mask & wanted)
            above[after] = above.get(after) or met
            if met or below[after]:
                support |= mask
        return support & self.support

    @cached_property
    def excludes(self) -> dict[int, int]:
        """By candidate, the supported candidates that share no way with it."""
        below, above = {0: 0}, {self.root: 0}
        for node, mask, after, _ in self.edges:
            below[node] = below.get(node, 0) | mask | below[after]
        beside: dict[int, int] = {}
        unread = 0
        for node, mask, after, candidate in reversed(self.edges):
            before = above[node] | mask
            above[after] = above.get(after, 0) | before
            if candidate < 0:
                unread |= mask
            else:
                beside[candidate] = beside.get(candidate, 0) | before | below[after]
        return {c: self.support & ~others for c, others in beside.items() if not unread >> c & 1}


class _Step:
    """A state of a relation, with what the relation has said of it, so that it is asked nothing twice."""

    __slots__ = ("mask", "onward", "state")

    def __init__(self, state: Any, mask: int) -> None:
        #: The state, and the candidates of the variable that it reads; none if it accepts.
        self.state, self.mask = state, mask
        #: The candidates not yet tried; and each that leads on, as a number and as a set, with the step after it.
        self.onward: tuple[int, list[tuple[int, int, _Step]]] = mask, []


class _Memory:
    """What has been worked out on one board. The solve, its shortening and its words ask much the same."""

    #: Only the latest boards remember anything, as a program may hold thousands of puzzles.
    _latest: ClassVar[list[ref[_Memory]]] = []

    def __init__(self, board: Board) -> None:
        self._forget()

    def _forget(self) -> None:
        self.ways: dict[tuple[Relation, int], Ways | None] = {}
        self.steps: dict[Relation, dict[Any, _Step]] = {}
        self.size = 0

    def make_room(self) -> None:
        if self.size > _MOST_KEPT:
            self._forget()
        elif not self.size:
            self._latest.append(ref(self))
            if len(self._latest) > 3 and (oldest := self._latest.pop(0)()):
                oldest._forget()


def find_ways(board: Board, relation: Relation, candidates: int, tick: Callable[[], None]) -> Ways | None:
    """The relation's ways; its loosened form's if they take too many states; None if those do too."""
    memory, live = board.table(_Memory), candidates & relation.scope
    known, key = memory.ways, (relation, live)
    if key in known:
        return known[key]
    memory.make_room()
    ways: Ways | None
    try:
        if isinstance(relation, Sum) and not relation.modulus and relation.variables:
            ways = _build_sum(board, relation, live, tick)
        else:
            ways = _build(board, relation, live, tick)
    except _TooMany:
        ways = find_ways(board, relation.loosened, live, tick) if relation.apart else None
    memory.ways[key] = ways
    memory.size += 10 + (len(ways.edges) if ways else 0)
    return ways


def _build(board: Board, relation: Relation, candidates: int, tick: Callable[[], None]) -> Ways:
    masks, value_of, strikes, memory = board.model.masks, board.model.value_of, board.strikes, board.table(_Memory)
    ask, tell, apart, cost = relation.ask, relation.tell, relation.apart, relation.cost
    steps = memory.steps.setdefault(relation.strict or relation, {})
    edges: list[Edge] = []
    nodes: dict[tuple[_Step, int], int] = {}

    def step_for(state: Any) -> _Step:
        step = steps.get(state)
        if step is None:
            variable = ask(state)
            step = steps.setdefault(state, _Step(state, 0 if variable is None else masks[variable]))
            memory.size += 10
        return step

    def visit(step: _Step, rest: int) -> int:
        """A new node for a step with these candidates unread, or -1 if no way leads on."""
        here, (untried, options) = rest & step.mask, step.onward
        if here & untried:
            told = [(c, tell(step.state, value_of[c])) for c in bits(here & untried)]
            options = sorted(options + [(c, 1 << c, step_for(after)) for c, after in told if after is not None])
            step.onward = untried & ~here, options
        others = rest ^ here
        onward = [] if step.mask else [(rest, 0, -1)]
        for candidate, mask, after in options:
            if mask & here:
                left = others ^ (others & strikes[candidate]) if apart else others
                child = nodes.get((after, left)) if left or after.mask else 0
                if child is None:
                    child = visit(after, left)
                if child >= 0:
                    onward.append((mask, child, candidate))
        node = nodes[step, rest] = len(nodes) + 1 if onward else -1
        for mask, child, candidate in onward:
            edges.append((node, mask, child, candidate))
        if cost > 1 or not len(nodes) & 255:
            tick()
            if len(nodes) * cost > MOST_STATES:
                raise _TooMany
        return node

    if isinstance(relation, Sum) and relation.absurd:
        return Ways(relation, [], -1, 0)
    first = step_for(relation.start)
    try:
        root = visit(first, candidates) if first.mask or candidates else 0
    finally:
        # As `visit` refers to itself, these would wait for the garbage collector.
        nodes.clear()
    return Ways(relation, edges, root, union([edge[1] for edge in edges]))


def _build_sum(board: Board, relation: Sum, candidates: int, tick: Callable[[], None]) -> Ways:
    """As `_build`, for an exact sum: it reads settled variables first, and knows what the rest can still make.

    A state is the running total, and the digits struck from each cell to come, in a field for each cell.
    """
    model, counting = board.model, relation.counting
    masks, value_of, width = model.masks, model.value_of, board.size + 1
    order = sorted(relation.variables, key=lambda variable: (candidates & masks[variable]).bit_count() > 1)
    levels = []
    low = high = relation.total
    for index in reversed(range(len(order))):
        variable, weight = order[index], relation.weights[order[index]]
        peers = board.peers[variable] if relation.apart and variable < model.cell_count else 0
        seen = sum([1 << ahead * width for ahead, other in enumerate(order[index + 1 :]) if peers >> other & 1])
        options = []
        for candidate in bits(candidates & masks[variable]):
            value = value_of[candidate]
            digit = 1 << value if variable < model.cell_count else 0
            worth = weight * (value if counting is None else value in counting)
            options.append((digit, worth, seen * digit, 1 << candidate, candidate))
        if not options:
            return Ways(relation, [], -1, 0)
        levels.append((options, low, high))
        worths = [option[1] for option in options]
        low, high = low - max(worths), high - min(worths)

    layer, count, forward = {(0, 0): 1}, 1, []
    for options, low, high in reversed(levels):
        following: dict[tuple[int, int], int] = {}
        for (running, struck), node in layer.items():
            rest, least, most = struck >> width, low - running, high - running
            for digit, worth, strikes, mask, candidate in options:
                if least <= worth <= most and not struck & digit:
                    after = following.setdefault((running + worth, rest | strikes), count + len(following) + 1)
                    forward.append((node, mask, after, candidate))
            if count + len(following) > MOST_STATES:
                raise _TooMany
        layer, count = following, count + len(following)
        tick()
    if not layer:
        return Ways(relation, [], -1, 0)

    alive, edges, support = {count}, [], 0
    for edge in reversed(forward):
        if edge[2] in alive:
            alive.add(edge[0])
            support |= edge[1]
            edges.append(edge if edge[2] < count else (edge[0], edge[1], 0, edge[3]))
    return Ways(relation, edges, 1, support)
