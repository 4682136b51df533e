"""Which absent candidates a deduction rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.proof import HasDigit, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..tables.board import Board
from ..tables.numbered import NumberedWays
from ..tables.ways import Ways, find_ways

#: The edges of decision diagrams that one shortening may walk. Past it, premises are kept whole.
_BUDGET = 6_000_000
#: What it counts to build an edge, and to find that a relation has too many.
_PER_EDGE, _IN_VAIN = 20, 300_000
#: Ways with more edges than this are numbered, once they have been asked so many times.
_FEW_EDGES, _OFTEN = 60, 3


def sole_relation(deduction: Deduction) -> Relation | None:
    """The relation that a step takes alone, if it is that kind of step."""
    if len(deduction.cites) != 1 or deduction.cases or deduction.split or deduction.looks_at is not None:
        return None
    return deduction.cites[0] if isinstance(deduction.cites[0], Relation) else None


def clues_cited(deduction: Deduction) -> set[Relation]:
    cites = (citation.relation if isinstance(citation, Needs) else citation for citation in deduction.cites)
    return {citation.strict or citation for citation in cites if isinstance(citation, Relation)}


def lost_by(board: Board, deduction: Deduction) -> int:
    """What a step rules out by itself: its removals, and the other digits of the cells that it places."""
    model = board.model
    return deduction.removed | model.scope(model.variables_in(deduction.placed)) & ~deduction.placed


def scope_of(board: Board, deduction: Deduction) -> int:
    """Every candidate that a step looks at."""
    if deduction.looks_at is not None:
        return deduction.looks_at
    inner = [scope_of(board, step) for case in deduction.cases for step in case.steps]
    scope = union([*inner, *(citation.scope for citation in deduction.cites)]) | board.model.scope(deduction.split)
    if not _finds_a_place(deduction):
        scope |= board.model.scope(board.model.variables_in(deduction.placed))
    if deduction.witness:
        scope |= board.model.scope(board.model.variables_in(deduction.removed))
    return scope & board.model.everything


def _finds_a_place(deduction: Deduction) -> bool:
    """Whether a step places a digit because a house has no other place for it, whatever else the cell may hold."""
    houses = [citation.mask for citation in deduction.cites if isinstance(citation, HasDigit)]
    return len(houses) == len(deduction.cites) and not deduction.chain and not deduction.placed & ~union(houses)


class Premises:
    """Compares what a technique saw (`seen`) with what a reader has left (`left`), and finds what is lacking."""

    def __init__(self, board: Board, tick: Callable[[], None]) -> None:
        self.board, self._tick = board, tick
        self._ways: dict[tuple[Relation, int], Ways | None] = {}
        self._asked: Counter[Ways] = Counter()
        self._numbered: dict[Ways, NumberedWays] = {}
        self.credit((), 0)

    def credit(self, moves: Sequence[Move], left: int) -> None:
        """Take these moves, which start from the candidates `left`, as the source of each absence."""
        #: By move, the candidates that it was the first to rule out.
        self.gone: list[int] = []
        for move in moves:
            self.gone.append(left & (move.deduction.removed | self.board.struck_by(move.deduction.placed)))
            left ^= self.gone[-1]
        self._moves, self._source, self._work = moves, dict[int, int](), 0

    def by_source(self, absent: int) -> dict[int, int]:
        """Absent candidates, split by the number of the move that ruled them out."""
        if absent and not self._source:
            self._source = {candidate: index for index, gone in enumerate(self.gone) for candidate in bits(gone)}
        found: dict[int, int] = {}
        for candidate in bits(absent):
            found[self._source[candidate]] = found.get(self._source[candidate], 0) | 1 << candidate
        return found

    def _bundles(self, absent: int) -> list[int]:
        """The groups of absences that stand or fall together, dearest first."""
        by_source = self.by_source(absent)
        order = sorted(by_source, key=lambda index: (self._moves[index].deduction.difficulty, index), reverse=True)
        return [by_source[index] for index in order]

    def ways(self, relation: Relation, live: int) -> Ways | None:
        """The ways of this very relation, not of a loosened copy; None if they are too many."""
        key = relation, live & relation.scope
        if key not in self._ways:
            ways = find_ways(self.board, relation, key[1], self._tick)
            self._ways[key] = ways if ways and ways.relation is relation else None
            self._work += _PER_EDGE * len(ways.edges) if ways and ways.relation is relation else _IN_VAIN
        return self._ways[key]

    def support(self, ways: Ways, live: int) -> int:
        """The candidates of the ways that use only live ones. Many ways that are asked often are numbered."""
        if len(ways.edges) > _FEW_EDGES and ways not in self._numbered:
            self._asked[ways] += 1
            if self._asked[ways] == _OFTEN and ways.count <= NumberedWays.MOST:
                self._numbered[ways] = NumberedWays(self.board, ways)
        return self._numbered[ways].support(live) if ways in self._numbered else ways.within(live).support

    def lacking(self, deduction: Deduction, wanted: int, seen: int, left: int) -> int:
        """Candidates that the reader must lose before the step rules out those `wanted`."""
        if deduction.looks_at is not None:
            return deduction.looks_at & left & ~seen
        relation = sole_relation(deduction)
        if relation:
            return self._for_relation(relation, -1 if deduction.contradiction else wanted, seen, left)
        plain = [citation for citation in deduction.cites if not isinstance(citation, Needs)]
        lacking = scope_of(self.board, deduction._replace(cites=plain, cases=())) & left & ~seen
        for needs in deduction.cites:
            if isinstance(needs, Needs):
                lacking |= needs.mask & left & ~seen
                lacking |= self._for_relation(needs.relation, -1, seen, left & ~needs.mask & ~lacking)
        for case in deduction.cases:
            gone = self.board.struck_by_all(case.options)
            for step in case.steps:
                lacking |= self.lacking(step, lost_by(self.board, step), seen & ~gone, left & ~gone & ~lacking)
                gone |= step.removed | self.board.struck_by(step.placed)
        return lacking

    def _for_relation(self, relation: Relation, wanted: int, seen: int, left: int) -> int:
        """Few absences that leave the relation no way through a wanted candidate."""
        lacking = relation.scope & left & ~seen
        if not lacking or self._work > _BUDGET:
            return lacking
        widest = self.ways(relation, left)

        def enough(absent: int) -> bool:
            self._tick()
            if self._work > _BUDGET:
                return False
            if widest:
                self._work += len(widest.edges)
                return not self.support(widest, left & ~absent) & wanted
            ways = self.ways(relation, left & ~absent)
            return ways is not None and not ways.support & wanted

        if enough(0):
            return 0
        for bundle in self._bundles(lacking):
            if enough(lacking & ~bundle):
                lacking &= ~bundle
        for candidate in bits(lacking) if widest else ():
            if enough(lacking & ~(1 << candidate)):
                lacking ^= 1 << candidate
        return lacking
