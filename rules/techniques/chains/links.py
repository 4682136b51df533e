"""The links that chains are made of.

A *node* is a set of candidates, and is true if one of them is: one candidate, one digit in several cells, or
several digits of one cell. A *strong* link says that two nodes are not both false, a *weak* one that they
are not both true.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.plugin import Clause, Distinct, Relation, State, Ways, bits, mask_of, union

from .twins import twins


class AlmostLocked(NamedTuple):
    """Cells of one group with one more digit than cells, so that only one digit can be missing."""

    group: Distinct
    cells: Sequence[int]
    #: By digit, in order, its candidates in the cells.
    nodes: Sequence[int]


Source = Clause | AlmostLocked
#: Nodes of which at most one is false, so that any two are strongly linked, and the reason.
Strong = tuple[Sequence[int], Source]


class Link(NamedTuple):
    """A strong link as a chain reads it: if `start` is false, `end` is true."""

    start: int
    end: int
    source: Source


def _mutual(ways: Ways) -> dict[int, int]:
    """A clue's exclusions, both ways round. `Ways.excludes` has no entry for a candidate that some way never reads."""
    excludes = ways.excludes
    if ways.support.bit_count() == len(excludes):
        return excludes
    unread, found = ways.support & ~mask_of(excludes), dict(excludes)
    for candidate, excluded in excludes.items():
        for other in bits(excluded & unread):
            found[other] = found.get(other, 0) | 1 << candidate
    return found


class WeakLinks:
    """What each candidate rules out among those `within`: by sight and, if any are given, through clues."""

    def __init__(self, state: State, within: int, clues: Iterable[Ways] = ()) -> None:
        self.state, self.within = state, within
        self._clues = {ways.relation: _mutual(ways) for ways in clues}
        self._struck: dict[int, int] = {}
        self._excludes = twins(state.board).strikes.copy() if self._clues else state.board.strikes
        for excludes in self._clues.values():
            for candidate, excluded in excludes.items():
                self._excludes[candidate] |= excluded

    def struck(self, node: int) -> int:
        """The candidates that are false if the node is true."""
        common = self._struck.get(node)
        if common is None:
            common, excludes, rest = self.within, self._excludes, node
            while rest and common:
                top = rest.bit_length() - 1
                common &= excludes[top]
                rest ^= 1 << top
            self._struck[node] = common
        return common

    def clues_between(self, node: int, struck: int) -> list[Relation]:
        """The clues by which a true node rules out these candidates, where sight is not enough."""
        board = self.state.board
        owed = {c: rest for c in bits(node) if (rest := struck & ~board.strikes[c])} if self._clues else {}
        near = [clue for clue in self._clues if clue.scope & node] if owed else []
        used = []

        def merit(clue: Relation) -> tuple[int, bool, int]:
            covered = sum((rest & self._clues[clue].get(c, 0)).bit_count() for c, rest in owed.items())
            return covered, clue.rule is not None, -len(clue.variables)

        while owed and near and merit(best := max(near, key=merit))[0]:
            used.append(best)
            owed = {c: left for c, rest in owed.items() if (left := rest & ~self._clues[best].get(c, 0))}
        for candidate, rest in owed.items():
            for other in bits(rest):
                used += twins(board).between[candidate // board.size, other // board.size]
        return list(dict.fromkeys(used))


def open_clues(state: State) -> list[Ways]:
    """The ways of each clue that a chain may pass through."""
    if not state.model.relations:
        return []
    return [ways for ways in state.clues() if state.open_count(ways.relation) > 1]


def weak_links(state: State) -> WeakLinks:
    """Every weak link, for `State.view`."""
    return WeakLinks(state, state.open, state.view(open_clues))


def open_clauses(state: State) -> list[tuple[int, Clause]]:
    """Every clause with a choice left, and its candidates: of cells, houses, unknowns and clues."""
    board, live = state.board, state.open
    clauses: list[Clause] = [*state.open_clauses(), *board.has_value[state.model.cell_count :]]
    for ways in state.view(open_clues):
        clauses += state.needs(ways.relation.strict or ways.relation)
    return [(members, clause) for clause in clauses if (members := clause.mask & live) & members - 1]


def pairs(clauses: Iterable[tuple[int, Clause]]) -> list[Strong]:
    """The strong links of the clauses that have two candidates."""
    return [((low := m & -m, m ^ low), clause) for m, clause in clauses if m.bit_count() == 2]


def splits(clauses: Iterable[tuple[int, Clause]], weak: WeakLinks) -> Iterator[Strong]:
    """The strong links of the clauses, each cut in two wherever one candidate rules out just one of the parts."""
    for members, clause in clauses:
        if members.bit_count() == 2:
            yield (low := members & -members, members ^ low), clause
            continue
        weak.state.tick()
        groups = _groups(members, weak)
        for group in groups:
            rest = members ^ group
            # A cut into two groups is met from both sides, and wanted once.
            if rest and (rest > group or rest not in groups) and weak.struck(rest) & ~members:
                yield (group, rest), clause


def _groups(members: int, weak: WeakLinks) -> dict[int, None]:
    """For each candidate outside a clause, the part of the clause that it rules out."""
    #: By a part of the clause, the outsiders that rule out just that part, of the members seen so far.
    parts, rest = {0: weak.within & ~members}, members
    while rest:
        member = rest & -rest
        rest ^= member
        struck = weak.struck(member)
        for part, outsiders in list(parts.items()):
            if common := outsiders & struck:
                parts[part | member] = common
                parts[part] = outsiders ^ common
    return dict.fromkeys([part for part, outsiders in parts.items() if part and outsiders])


def in_pairs(state: State) -> int:
    """The candidates whose loss leaves a single, for `State.view`."""
    live = state.candidates
    fields = zip(state.board.clauses, state.fields(), strict=True)
    return live & union([clause.mask for clause, field in fields if field.bit_count() == 2])
