"""A clause-learning search over sets of candidates.

A clause is a set of candidates of which one is true. Each removal records its reason: the candidates, all gone,
whose absence forced it. A conflict is traced back through the reasons to a new clause. Learnt clauses keep the
candidates that were gone from the start, so they hold whatever the start, and one solver serves many questions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from ..core.bits import bits
from ..core.facts import Fact
from ..core.model import Model
from .filters import Filter
from .network import network_of

_RESTART_AFTER, _MOST_LEARNT, _DECAY = 60, 2000, 1.06
#: The work of one conflict, in the unit of a filter's cost.
_CONFLICT = 2000
#: Filters that cost no more than this run one after another, without a look for singles between them.
_CHEAP = 100
#: After this many conflicts, the network is strengthened.
_HARD = 30

# What was live before, what was removed, all that the reason rules out, and the reason; None for a guess.
_Removal = tuple[int, int, int, int | Filter | None]


class GaveUp(Exception):
    """The search did more work than it was allowed."""


class Solver:
    """Finds values for a model's variables that meet its facts, or only `facts`. `Network` explains `switches`."""

    def __init__(
        self,
        model: Model,
        tick: Callable[[], None] = lambda: None,
        facts: Sequence[Fact] | None = None,
        switches: Mapping[Fact, int] | None = None,
        random: Random | None = None,
        patience: float = float("inf"),
    ) -> None:
        self.model, self._tick, self._random = model, tick, random or Random(0)
        self._network = network_of(model, facts, switches or {}, tick)
        self.conflicts, self._filtered, self._patience = 0, 0, patience
        #: After a failure, the candidates and switches that were not allowed and that the failure rests on.
        self.core = 0
        #: The candidates to try first.
        self.prefer = 0
        self._questions: dict[int, int] = {}
        self._spare = 1 << max([model.everything, *(switches or {}).values()]).bit_length()
        self._learnt: list[tuple[int, int]] = []
        self._activity, self._bump = [1.0 + readers.bit_count() for readers in self._network.readers], 1.0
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

    def solve(self, allowed: int, one_of: int | None = None) -> int | None:
        """A solution within the allowed candidates, as a set of them; None if there is none.

        With `one_of`, it holds one of those candidates. Raises `GaveUp` after the work of `patience` conflicts.
        """
        allowed = self._asking(one_of, allowed)
        limit, restart = self.conflicts + self._patience, self.conflicts + _RESTART_AFTER
        conflict, self._filtered = self._begin(allowed), 0
        while True:
            self._tick()
            if self.conflicts + self._filtered // _CONFLICT > limit:
                raise GaveUp
            conflict = self._propagate() if conflict is None else conflict
            if conflict is not None:
                self.conflicts += 1
                if not self._learn(conflict):
                    return None
                conflict = None
            elif self.conflicts >= _HARD and not self._network.strong:
                self._network.strengthen()
                conflict = self._begin(allowed)
            elif self.conflicts >= restart:
                restart = self.conflicts + _RESTART_AFTER
                if len(self._learnt) > _MOST_LEARNT:
                    conflict = self._begin(allowed)
                else:
                    self._undo(0)
            elif not self._guess():
                self.prefer = self._live & self.model.everything
                return self.prefer

    def others(self) -> list[int]:
        """Just after a solution, sets of candidates that share out every other answer that was allowed."""
        trail, answers, parts = self._trail, self.model.answer_candidates, []
        for place in self._guesses:
            before, removed = trail[place][:2]
            if not removed & answers:
                # The same answer may come of other values for this unknown, so each open variable is told apart.
                for candidate in bits(self._live & answers):
                    if before & self._mask_of[candidate] != 1 << candidate:
                        parts.append(before ^ 1 << candidate)
                        before &= ~self._mask_of[candidate] | 1 << candidate
                break
            parts.append(before & ~self._mask_of[removed.bit_length() - 1] | removed)
        return [part & self.model.everything for part in parts]

    def _asking(self, one_of: int | None, allowed: int) -> int:
        """Add a clause under a switch of its own, and switch off those of other questions."""
        if one_of is not None and one_of not in self._questions:
            self._questions[one_of] = self._spare << len(self._questions)
        return allowed | sum(switch for asked, switch in self._questions.items() if asked != one_of)

    def _begin(self, allowed: int) -> int | None:
        """Start afresh from these candidates. Gives a clause that they already break, if there is one."""
        if len(self._learnt) > _MOST_LEARNT:
            # Keep those that span the fewest guesses, and of those the newest.
            self._learnt.sort(key=lambda entry: -entry[0])
            del self._learnt[: -_MOST_LEARNT // 2]
        everything = self.model.everything
        self._live, self._pending, self._dirty = allowed, everything, (1 << len(self._network.filters)) - 1
        self._trail, self._guesses, self._watched = [], [], 0
        self._singles, self._singles_before, self._watchers = 0, [], defaultdict(list)
        asked = [one_of | switch for one_of, switch in self._questions.items()]
        for clause in self._network.clauses + asked + [clause for _, clause in self._learnt]:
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

    def _guess(self) -> bool:
        """Narrow the variable with the most conflicts for each value. False if all are settled."""
        live, best, choices = self._live, 0.0, 0
        for mask, activity in zip(self.model.masks, self._activity, strict=True):
            if activity > best * 2:
                count = (live & mask).bit_count()
                if count > 1 and activity > best * count:
                    best, choices = activity / count, live & mask
        if not choices:
            return False
        members = bits(choices)
        candidate = self._random.choice(bits(choices & self.prefer) or members)
        self.prefer = self.prefer & self._outside[candidate] | 1 << candidate
        self._guesses.append(len(self._trail))
        self._singles_before.append(self._singles)
        kept = 1 << candidate
        if self._network.strong and kept & self._network.read and len(members) > 3:
            # What is learnt of "low" and "high" carries further along a sum than what is learnt of one value.
            low = choices & (1 << members[len(members) // 2]) - 1
            kept = low if low & kept else choices ^ low
        self._remove(choices ^ kept, None)
        return True

    def _undo(self, level: int) -> None:
        """Take back all but this many guesses."""
        if level < len(self._guesses):
            place = self._guesses[level]
            self._live, self._singles = self._trail[place][0], self._singles_before[level]
            del self._trail[place:], self._guesses[level:], self._singles_before[level:]
        self._pending = self._dirty = 0

    def _learn(self, clause: int) -> bool:
        """Trace a broken clause back until it tells something new after fewer guesses. False if it rests on none."""
        trail, guesses = self._trail, self._guesses
        level, involved, root = len(guesses), clause, trail[guesses[0]][0] if guesses else 0
        for place in range(len(trail) - 1, -1, -1):
            before, removed, ruled_out, reason = trail[place]
            if not clause & removed:
                continue
            while level and guesses[level - 1] > place:
                level -= 1
            if level:
                recent = clause & trail[guesses[level - 1]][0]
                candidate = recent.bit_length() - 1
                if not recent & self._outside[candidate] and (before ^ removed) & self._mask_of[candidate]:
                    self._reward(involved & trail[guesses[0]][0])
                    self._keep(clause, candidate, guesses[level - 1])
                    return True
            if isinstance(reason, Filter):
                free = (clause | ~root) & reason.scope & ~before if level else 0
                reason = reason.reason(before & reason.scope, clause & removed, free) | reason.switch
                ruled_out = clause & removed
            assert reason is not None
            clause = clause & ~ruled_out | reason
            involved |= reason
        self.core = clause
        return False

    def _reward(self, involved: int) -> None:
        for variable in self.model.variables_in(involved):
            self._activity[variable] += self._bump
        self._bump *= _DECAY
        if self._bump > 1e50:
            self._activity = [max(activity / self._bump, 1e-50) for activity in self._activity]
            self._bump = 1.0

    def _keep(self, clause: int, candidate: int, end: int) -> None:
        """Shorten a learnt clause, go back to where it first bears on the candidate's variable, and apply it."""
        trail, guesses, outside = self._trail, self._guesses, self._outside[candidate]
        for _, removed, ruled_out, reason in reversed(trail[guesses[0] : end]):
            if clause & removed and isinstance(reason, int) and clause & reason == reason:
                clause &= ~(ruled_out & outside)
        # By guess, the other variables' members that were still live when it was made.
        members = [found for place in guesses if (found := clause & outside & trail[place][0])]
        self._undo(len(members))
        self._learnt.append((len(set(members)), clause))
        if members:
            self._watch(clause, candidate, members[-1].bit_length() - 1)
        self._restrict(clause, self._mask_of[candidate])
