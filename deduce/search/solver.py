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
from .network import network_of
from .trail import Trail

_RESTART_AFTER, _MOST_LEARNT, _DECAY = 60, 2000, 1.06
#: The work of one conflict, in the unit of a filter's cost.
_CONFLICT = 2000
#: After this many conflicts, the network is strengthened.
_HARD = 30


class GaveUp(Exception):
    """The search did more work than it was allowed."""


class Solver(Trail):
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
        super().__init__(network_of(model, facts, switches or {}, tick), tick)
        self.conflicts, self._patience, self._random = 0, patience, random or Random(0)
        #: After a failure, the candidates and switches that were not allowed and that the failure rests on.
        self.core = 0
        #: The candidates to try first.
        self.prefer = 0
        self._questions: dict[int, int] = {}
        self._spare = 1 << max([model.everything, *(switches or {}).values()]).bit_length()
        self._learnt: list[tuple[int, int]] = []
        self._activity, self._bump = [1.0 + readers.bit_count() for readers in self._network.readers], 1.0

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
        asked = [one_of | switch for one_of, switch in self._questions.items()]
        return self._start(allowed, self._network.clauses + asked + [clause for _, clause in self._learnt])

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
        kept = 1 << candidate
        if kept & self._network.summed and len(members) > 3:
            # What is learnt of "low" and "high" carries further along a sum than what is learnt of one value.
            low = choices & (1 << members[len(members) // 2]) - 1
            kept = low if low & kept else choices ^ low
        self._suppose(choices ^ kept)
        return True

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
                free = clause & reason.scope & ~before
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
