"""A clue's ways, numbered, so that a set of ways is an int and can be held against the rest of the grid."""

from __future__ import annotations

from functools import cached_property, reduce
from operator import and_

from ..core.bits import bits, union
from ..core.facts import Relation
from .board import Board
from .ways import Ways


def _strike_lists(board: Board) -> dict[int, list[int]]:
    """By candidate, those that it strikes. It is filled as they are asked for."""
    return {}


class NumberedWays:
    """Way n is `ways.fillings[n]`."""

    #: More ways than this are too many to number.
    MOST = 20_000

    def __init__(self, board: Board, ways: Ways) -> None:
        self.board, self.ways = board, ways
        self.everything = (1 << ways.count) - 1
        counts, offsets = {0: 1}, []
        for node, _, after, _ in ways.edges:
            offsets.append(counts.get(node, 0))
            counts[node] = offsets[-1] + counts[after]
        #: By candidate, the ways that use it.
        self.users: dict[int, int] = {}
        # The ways through an edge are runs of one length; these are the numbers at which a node's runs begin.
        starts = {ways.root: 1}
        unread: dict[int, int] = {}
        for (node, mask, after, candidate), offset in zip(reversed(ways.edges), reversed(offsets), strict=True):
            firsts = starts[node] << offset
            starts[after] = starts.get(after, 0) | firsts
            table, key = (self.users, candidate) if candidate >= 0 else (unread, mask)
            table[key] = table.get(key, 0) | (firsts << counts[after]) - firsts
        #: Whether some ways do not read every variable.
        self.leaves_unread = bool(unread)
        self._supporters = [*((1 << candidate, users) for candidate, users in self.users.items()), *unread.items()]
        self._barred: dict[Relation, tuple[Ways, int]] = {}
        #: A tally, and what `emptying` found for it.
        self._emptying: tuple[int, dict[int, int]] = 0, {}

    @cached_property
    def reach(self) -> int:
        """The candidates that some way strikes."""
        return union([self.board.strikes[candidate] for candidate in self.users])

    @cached_property
    def _beyond(self) -> int:
        """The tally of the candidates that no way strikes."""
        return reduce(and_, [self.board.placing(candidate)[1] for candidate in self.users], self.board.full_tally)

    @cached_property
    def clashes(self) -> list[int]:
        """By candidate, the ways that strike it."""
        found = [0] * len(self.board.strikes)
        lists = self.board.table(_strike_lists)
        for candidate, users in self.users.items():
            if candidate not in lists:
                lists[candidate] = bits(self.board.strikes[candidate])
            for struck in lists[candidate]:
                found[struck] |= users
        return found

    def striking(self, candidates: int) -> int:
        """The ways that strike all of these."""
        barred, clashes = self.everything, self.clashes
        while barred and candidates:
            candidate = candidates.bit_length() - 1
            candidates ^= 1 << candidate
            barred &= clashes[candidate]
        return barred

    def emptying(self, candidates: int, tally: int) -> dict[int, int]:
        """By the number of each clause that some ways strike entirely, the ways that do.

        The tally is of the unmet clauses. Only those that have changed since the last call are tried again.
        """
        board, (before, found) = self.board, self._emptying
        changed = board.filled(tally ^ before)
        doubtful = changed & board.filled(tally) & ~board.filled(tally & self._beyond)
        width, clauses = board.width, board.clauses
        found = {number: barred for number, barred in found.items() if not changed >> (number + 1) * width - 1 & 1}
        while doubtful:
            guard = doubtful.bit_length() - 1
            doubtful ^= 1 << guard
            if barred := self.striking(clauses[guard // width].mask & candidates):
                found[guard // width] = barred
        self._emptying = tally, found
        return found

    def support(self, live: int) -> int:
        """The candidates of the ways that use only live ones. As `Ways.within`, and far quicker."""
        users, lost, dead = self.users, self.ways.support & ~live, 0
        while lost:
            candidate = lost.bit_length() - 1
            lost ^= 1 << candidate
            dead |= users.get(candidate, 0)
        alive, support = self.everything ^ dead, 0
        for candidates, ways in self._supporters:
            if ways & alive:
                support |= candidates
        return support & live & self.ways.support

    def filling(self, number: int) -> int:
        return self.used_by(1 << number)

    def used_by(self, ways: int) -> int:
        """The candidates that any of these ways uses."""
        return union([1 << candidate for candidate, users in self.users.items() if users & ways])

    def using(self, candidates: int) -> int:
        """The ways that use any of these candidates."""
        return union([self.users.get(candidate, 0) for candidate in bits(candidates & self.ways.support)])

    @cached_property
    def samples(self) -> list[list[int]]:
        """A few unlike ways."""
        last = self.ways.count - 1
        return [bits(self.filling(number)) for number in dict.fromkeys((0, last, last // 2, last // 3))]

    def barred_by(self, other: NumberedWays) -> int:
        """The ways that strike a candidate of every way of another clue."""
        seen, barred = self._barred.get(other.ways.relation, (None, 0))
        if seen is not other.ways:
            barred, clashes = -1, self.clashes
            for sample in other.samples:
                barred &= union([clashes[candidate] for candidate in sample])
                if not barred:
                    break
            else:
                barred = other.ways.always(clashes)
            self._barred[other.ways.relation] = other.ways, barred
        return barred
