"""The candidates that a search has left, each removal that led there, and all that a removal forces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from .filters import Filter
from .network import Network

#: Filters that cost no more than this run one after another, without a look for singles between them.
_CHEAP = 100

# What was live before, what was removed, all that the reason rules out, and the reason; None for a guess.
_Removal = tuple[int, int, int, int | Filter | None]


class Trail:
    """The half of `Solver` that makes no choices."""

    def __init__(self, network: Network, tick: Callable[[], None]) -> None:
        self.model, self._network, self._tick = network.model, network, tick
        #: The cost of the filters that have been run.
        self._filtered = 0
        self._mask_of, self._outside = self._network.mask_of, self._network.outside
        self._live = self._pending = self._dirty = self._watched = 0
        #: The clauses of the network's shapes that are known to have one member; and the same before each guess.
        self._singles = 0
        self._singles_before: list[int] = []
        self._trail: list[_Removal] = []
        #: Where each guess stands in the trail.
        self._guesses: list[int] = []
        #: By candidate, the clauses that watch it, as [clause, a watched candidate, another of another variable].
        self._watchers: dict[int, list[list[int]]] = {}

    def _start(self, allowed: int, clauses: Iterable[int]) -> int | None:
        """Forget every removal. Gives a clause that these candidates already break, if there is one."""
        everything = self.model.everything
        self._live, self._pending, self._dirty = allowed, everything, (1 << len(self._network.filters)) - 1
        self._trail, self._guesses, self._watched = [], [], 0
        self._singles, self._singles_before, self._watchers = 0, [], defaultdict(list)
        for clause in clauses:
            members = clause & self._live
            if not members:
                return clause
            if members <= everything:
                first = members.bit_length() - 1
                if members & self._outside[first]:
                    self._watch(clause, first, (members & self._outside[first]).bit_length() - 1)
                else:
                    self._restrict(clause, self._mask_of[first])
        return None

    def _suppose(self, removed: int) -> None:
        self._guesses.append(len(self._trail))
        self._singles_before.append(self._singles)
        self._remove(removed, None)

    def _undo(self, level: int) -> None:
        """Take back all but this many guesses."""
        if level < len(self._guesses):
            place = self._guesses[level]
            self._live, self._singles = self._trail[place][0], self._singles_before[level]
            del self._trail[place:], self._guesses[level:], self._singles_before[level:]
        self._pending = self._dirty = 0

    def _watch(self, clause: int, first: int, second: int) -> None:
        entry = [clause, first, second]
        self._watchers[first].append(entry)
        self._watchers[second].append(entry)
        self._watched |= 1 << first | 1 << second

    def _remove(self, ruled_out: int, reason: int | Filter | None) -> None:
        removed = ruled_out & self._live
        if removed:
            self._trail.append((self._live, removed, ruled_out, reason))
            self._live ^= removed
            self._pending |= removed

    def _restrict(self, clause: int, variable: int) -> None:
        """Apply a clause whose only live members are among one variable's candidates."""
        self._remove(variable & ~clause, clause & ~variable)

    def _propagate(self) -> int | None:
        """Follow up every removal. Gives a clause with no member left, if one turns up."""
        network, variable_of, outside = self._network, self.model.variable_of, self._outside
        filters, readers = network.filters, network.readers
        while self._pending or self._dirty:
            while pending := self._pending:
                self._pending = 0
                if broken := self._take_singles():
                    return broken
                read = pending & network.read
                while read:
                    candidate = read.bit_length() - 1
                    read &= outside[candidate]
                    self._dirty |= readers[variable_of[candidate]]
                    if not self._live & self._mask_of[candidate]:
                        return self._mask_of[candidate]
                gone = pending & self._watched & ~self._live
                while gone:
                    candidate = gone.bit_length() - 1
                    gone ^= 1 << candidate
                    if broken := self._visit(candidate):
                        return broken
            while self._dirty:
                index = self._dirty.bit_length() - 1
                each = filters[index]
                if self._pending and each.cost > _CHEAP:
                    break
                self._dirty ^= 1 << index
                if not each.switch & self._live:
                    live = self._live & each.scope
                    lost = each.losses.get(live)
                    if lost is None:
                        self._tick()
                        self._filtered += each.cost
                        lost = each.lost(live)
                    if lost:
                        self._remove(lost, each)
                        if lost == live:
                            return self._mask_of[lost.bit_length() - 1]
        return None

    def _take_singles(self) -> int:
        """Place each cell's last digit, and each digit's last place in a house. Gives a broken clause, or 0."""
        network, live, singles = self._network, self._live, 0
        for offsets, anchors, place in network.shapes:
            once = twice = 0
            for offset in offsets:
                members = live >> offset
                twice |= once & members
                once |= members
            if once & anchors != anchors:
                return network.shaped[place + (anchors & ~once).bit_length()]
            singles |= (anchors & ~twice) << place
        fresh, self._singles = singles ^ self._singles, singles
        while fresh:
            top = fresh.bit_length()
            fresh ^= 1 << top - 1
            clause = network.shaped[top]
            if not (member := clause & self._live):
                return clause
            candidate = member.bit_length() - 1
            if self._live & self._mask_of[candidate] != member:
                self._restrict(clause, self._mask_of[candidate])
            elif clause != self._mask_of[candidate]:
                continue
            for struck, reason in network.strikes[candidate]:
                if struck & self._live and not reason & self._live:
                    self._remove(struck, reason)
        return 0

    def _visit(self, candidate: int) -> int:
        """Find other members for the clauses that watch a removed candidate. Gives a broken clause, or 0."""
        watchers, outside, live = self._watchers, self._outside, self._live
        staying, broken, watched = [], 0, self._watched
        for entry in watchers[candidate]:
            clause, first, second = entry
            other = second if first == candidate else first
            members = clause & live
            spare = members & outside[other]
            if spare:
                entry[1] = first = spare.bit_length() - 1
                entry[2] = other
                if not watchers[first]:
                    watched |= 1 << first
                watchers[first].append(entry)
            else:
                staying.append(entry)
                if not members:
                    broken = clause
                elif live & self._mask_of[other] != members:
                    self._restrict(clause, self._mask_of[other])
                    live = self._live
        watchers[candidate] = staying
        self._watched = watched if staying else watched ^ 1 << candidate
        return broken
