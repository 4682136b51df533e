"""Follows a supposition in waves. A wave takes at once every single, and every clue alone, that the last one opened.

How many waves a consequence takes does not depend on the order of cells or digits, so it can rate a what-if.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from deduce.plugin import Deduction, HasDigit, HasValue, NumberedWays, Relation, State, Ways, bits, scarce

#: A relation with more edges than this is too slow to ask again in every wave.
_MOST_EDGES = 12_000
#: One with more than this is asked only by a wave that takes at least a few of its candidates.
_MANY_EDGES, _FEW_LOST = 500, 5


class _Clue(NamedTuple):
    """A relation as a wave asks it."""

    unplaced: int
    ways: Ways
    #: By the live candidates in its scope, those that its ways use.
    known: dict[int, int]
    support: Callable[[int], int]
    #: What it costs to ask, in edges.
    cost: int

    @classmethod
    def of(cls, state: State, ways: Ways, known: dict[int, int]) -> _Clue:
        unplaced = ways.relation.scope & state.open
        if 0 < ways.count <= NumberedWays.MOST:
            return cls(unplaced, ways, known, state.numbered(ways).support, ways.support.bit_count())
        return cls(unplaced, ways, known, lambda live: ways.within(live).support, len(ways.edges))


def _supports(state: State) -> dict[Relation, dict[int, int]]:
    """By clue and live candidates, those that its ways use. A known one costs a search none of its budget of work."""
    return {}


class BranchPoint:
    """What the branches from one state share."""

    def __init__(self, state: State) -> None:
        self.state, self.board = state, state.board
        lone = (state.ways(relation) for relation in state.model.relations if relation.alone)
        usable = [ways for ways in (*state.clues(), *lone) if ways and len(ways.edges) <= _MOST_EDGES]
        #: The ways that each relation has before anything is supposed.
        self.ways = {ways.relation: ways for ways in usable}
        #: The work that its branches have done, in edges of clues' ways.
        self.work = 0
        known = state.notes(_supports)
        if sum(map(len, known.values())) > 200_000:
            known.clear()
        self.clues = [_Clue.of(state, ways, known.setdefault(ways.relation, {})) for ways in usable]


class Wave(NamedTuple):
    before: int
    #: The guard bits of the clauses that were down to one candidate.
    singles: int
    #: Each relation that lost candidates, with those that it keeps.
    narrowed: list[tuple[Ways, int]]


class Branch:
    """A state cut down to what a wave needs. `log` holds its waves, and any other steps that it was given."""

    __slots__ = ("broken", "fresh", "point", "live", "log", "singles", "tally", "unmet", "waves")

    def __init__(self, point: BranchPoint, removed: int, placed: int) -> None:
        state = point.state
        self.point, self.live, self.tally, self.unmet = point, state.candidates, state.tally, state.unmet
        self.log: list[Wave | tuple[int, Deduction]] = []
        self.broken, self.fresh, self.waves = False, 0, 0
        self._change(removed, placed)

    @property
    def moving(self) -> bool:
        return not self.broken and bool(self.singles or (self.fresh and self.point.clues))

    def _change(self, removed: int, placed: int) -> None:
        board = self.point.board
        live, tally, unmet, placing = self.live, self.tally, self.unmet, board.placing
        if removed:
            live &= ~removed
            tally &= ~board.tally_of(removed)
        while placed:
            candidate = placed.bit_length() - 1
            placed ^= 1 << candidate
            kept, kept_tally, still_unmet = placing(candidate)
            live &= kept
            tally &= kept_tally
            unmet &= still_unmet
        self.fresh |= self.live ^ live
        self.live, self.tally, self.unmet = live, tally, unmet
        empty, self.singles = scarce(board, tally, unmet)
        self.broken |= bool(empty)

    def advance(self) -> None:
        """Take one wave."""
        board, live, fresh = self.point.board, self.live, self.fresh
        clauses, width, singles = board.clauses, board.width, self.singles
        removed = placed = 0
        narrowed = []
        self.fresh, self.waves = 0, self.waves + 1
        self.point.state.tick()
        self.point.work += len(self.point.clues)
        for scope, ways, supports, find_support, cost in self.point.clues:
            if scope & fresh and (cost <= _MANY_EDGES or (scope & fresh).bit_count() >= _FEW_LOST):
                here = live & ways.relation.scope
                support = supports.get(here)
                if support is None:
                    self.point.work += cost
                    support = supports[here] = find_support(live)
                if support != here or not here:
                    narrowed.append((ways, support))
                    removed |= here ^ support
                    self.broken |= not support
        self.log.append(Wave(live, singles, narrowed))
        while singles:
            guard = singles.bit_length() - 1
            singles ^= 1 << guard
            placed |= clauses[guard // width].mask
        self._change(removed, placed & live)

    def settle(self) -> Branch:
        """Take waves until nothing more follows."""
        while self.moving:
            self.advance()
        return self

    def take(self, deduction: Deduction, before: int = 0) -> None:
        """Take a step that was found in this branch: just now, or while it had the candidates `before`."""
        self.log.append((before or self.live, deduction))
        self._change(deduction.removed, deduction.placed)
        self.broken |= deduction.contradiction

    def clauses(self, guards: int) -> Iterator[HasValue | HasDigit]:
        board = self.point.board
        return (board.clauses[guard // board.width] for guard in bits(guards))
