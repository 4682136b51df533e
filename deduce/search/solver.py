"""A clause-learning search over sets of candidates.

A clause is a set of candidates of which one is true. Each removal records its reason: the candidates, all gone,
whose absence forced it. A conflict is traced back through the reasons to a new clause. Learnt clauses keep the
candidates that were gone from the start, so they hold whatever the start, and one solver serves many questions.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random

from ..core.bits import bits
from ..core.facts import Fact
from ..core.model import Model
from .filters import Filter
from .network import Network

_RESTART_AFTER, _MOST_LEARNT, _DECAY = 60, 2000, 1.06
#: The work of one conflict, in the unit of a filter's cost.
_CONFLICT = 2000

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
        self._network = Network(model, model.facts if facts is None else facts, switches or {}, tick)
        self.conflicts, self._filtered, self._patience = 0, 0, patience
        #: After a failure, the candidates and switches that were not allowed and that the failure rests on.
        self.core = 0
        #: The candidates to try first.
        self.prefer = 0
        self._clauses = list(self._network.clauses)
        self._questions: dict[int, int] = {}
        self._spare = 1 << max([model.everything, *(switches or {}).values()]).bit_length()
        self._learnt: list[tuple[int, int]] = []
        self._activity, self._bump = [1.0 + readers.bit_count() for readers in self._network.readers], 1.0
        self._mask_of = [model.masks[variable] for variable in model.variable_of]
        self._outside = [model.everything ^ mask for mask in self._mask_of]
        self._live = self._pending = self._dirty = self._watched = 0
        self._trail: list[_Removal] = []
        #: Where each guess stands in the trail.
        self._guesses: list[int] = []
        #: By candidate, the clauses that watch it, as [clause, a watched candidate, another of another variable].
        self._watchers: list[list[list[int]]] = []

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
            elif self.conflicts >= restart:
                restart = self.conflicts + _RESTART_AFTER
                if len(self._learnt) > _MOST_LEARNT:
                    conflict = self._begin(allowed)
                else:
                    self._undo(0)
            elif not self._guess():
                self.prefer = self._live & self.model.everything
                return self.prefer

    def _asking(self, one_of: int | None, allowed: int) -> int:
        """Add a clause under a switch of its own, and switch off those of other questions."""
        if one_of is not None and one_of not in self._questions:
            self._questions[one_of] = self._spare << len(self._questions)
            self._clauses.append(one_of | self._questions[one_of])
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
        self._watchers = [[] for _ in self._mask_of]
        for clause in self._clauses + [clause for _, clause in self._learnt]:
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
        filters, readers, strikes = self._network.filters, self._network.readers, self._network.strikes
        variable_of, masks = self.model.variable_of, self.model.masks
        while self._pending or self._dirty:
            while self._pending:
                variable = variable_of[self._pending.bit_length() - 1]
                mask = masks[variable]
                gone, left = self._pending & mask, self._live & mask
                self._pending ^= gone
                self._dirty |= readers[variable]
                if left.bit_count() < 2:
                    if not left:
                        return mask
                    for struck, reason in strikes[left.bit_length() - 1]:
                        if struck & self._live and not reason & self._live:
                            self._remove(struck, reason)
                gone &= self._watched
                while gone:
                    candidate = gone.bit_length() - 1
                    gone ^= 1 << candidate
                    if not left >> candidate & 1 and (broken := self._visit(candidate)):
                        return broken
            while self._dirty and not self._pending:
                index = self._dirty.bit_length() - 1
                self._dirty ^= 1 << index
                each = filters[index]
                if not each.switch & self._live:
                    live = self._live & each.scope
                    lost = each.losses.get(live)
                    if lost is None:
                        self._tick()
                        self._filtered += each.cost
                        lost = each.lost(live)
                    if lost:
                        self._remove(lost, each)
        return None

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
        """Settle the variable with the most conflicts for each value. False if all are settled."""
        live, best, choices = self._live, 0.0, 0
        for mask, activity in zip(self.model.masks, self._activity, strict=True):
            if activity > best * 2:
                count = (live & mask).bit_count()
                if count > 1 and activity > best * count:
                    best, choices = activity / count, live & mask
        if not choices:
            return False
        candidate = self._random.choice(bits(choices & self.prefer or choices))
        self.prefer = self.prefer & self._outside[candidate] | 1 << candidate
        self._guesses.append(len(self._trail))
        self._remove(choices ^ 1 << candidate, None)
        return True

    def _undo(self, level: int) -> None:
        """Take back all but this many guesses."""
        if level < len(self._guesses):
            place = self._guesses[level]
            self._live = self._trail[place][0]
            del self._trail[place:], self._guesses[level:]
        self._pending = self._dirty = 0

    def _learn(self, clause: int) -> bool:
        """Trace a broken clause back until it tells something new after fewer guesses. False if it rests on none."""
        trail, guesses = self._trail, self._guesses
        level, involved = len(guesses), clause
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
                reason = reason.reason(before & reason.scope, clause & removed) | reason.switch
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
