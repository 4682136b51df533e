"""Steps found again among other candidates, so that they can be told earlier or later than they were made."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, islice

from ..core.facts import Relation
from ..core.proof import HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..solve.state import State
from .glances import clue_of
from .premises import clues_cited, lost_by
from .prune import hardest_first

#: Harder steps take too long to look for, and a technique is heard out only for so many finds.
_HARDEST, _MOST_FINDS, _MOST_SEARCHES = 4.0, 40, 100


def _subject(deduction: Deduction) -> set[object]:
    cites, clues = deduction.cites, clues_cited(deduction)
    houses = {(citation.house, citation.digit) for citation in cites if isinstance(citation, HasDigit)}
    return {*clues, *houses} if clues else {*houses, *(c.variable for c in cites if isinstance(c, HasValue))}


def on_clues(move: Move) -> bool:
    return any(isinstance(citation, Relation | Needs) for citation in move.deduction.cites)


class Refinder:
    def __init__(self, first: State) -> None:
        self._first = self._last = first
        self._found: dict[tuple[object, int, int], Deduction | None] = {}

    def again(self, move: Move, candidates: int, known: int) -> Deduction | None:
        """What the move's technique makes of the same clues and houses with these candidates, if that is no harder."""
        old, find = move.deduction, move.technique.find
        if find is None or old.difficulty > _HARDEST or old.cases or old.contradiction or clue_of(move):
            return None
        if old.looks_at is not None:
            return None
        key, subject = (old.say, candidates, known), _subject(old)
        if key not in self._found and subject and len(self._found) < _MOST_SEARCHES:
            state = self._state(candidates, known)
            state._stated = [clue for clue in state._stated if clue in subject]
            self._found[key] = None
            for new in islice(find(state), _MOST_FINDS):
                if (new.difficulty if isinstance(new, Deduction) else new) > old.difficulty:
                    break
                if isinstance(new, Deduction) and new.technique is old.technique and _subject(new) == subject:
                    self._found[key] = None if new.contradiction else new
                    break
        return self._found.get(key)

    def filling_all(self, move: Move, end: State) -> Move | None:
        """The move made from no more than it looks at, if it then fills the grid. It places every digit but those."""
        old, find = move.deduction, move.technique.find
        if find is None or old.looks_at is None or not old.placed:
            return None
        state = self._state(move.candidates | ~old.looks_at, move.known & old.looks_at)
        new = next(find(state), None)
        if isinstance(new, Deduction) and new.looks_at == old.looks_at and new.placed | state.placed == end.placed:
            return move._replace(deduction=new)
        return None

    def _state(self, candidates: int, known: int) -> State:
        """A state with these candidates. It narrows the ways that the last one found, where those are wide enough."""
        state = self._first.fork()
        state.change(state.candidates & ~candidates, known & ~state.placed)
        found = self._last._ways.items()
        state._ways = {clue: entry for clue, entry in found if not candidates & clue.scope & ~entry[0]}
        self._last = state
        return state

    def with_early_twins(self, moves: Sequence[Move]) -> tuple[list[Move], list[Move]]:
        """The moves, with a twin of each step between clues before the single clues that lead to it; and
        those that the twins put in doubt, with the twins last.

        The engine goes to and fro between neighbouring clues before it takes a harder step that may need none
        of that. Pruning then keeps whichever twin leaves less to tell.
        """
        twins: dict[int, list[Move]] = {}
        start, doubted = 0, set[int]()
        for index, move in enumerate(moves):
            early, after = moves[start], move.candidates & ~lost_by(self._first.board, move.deduction)
            new = self.again(move, early.candidates, early.known) if index > start and on_clues(move) else None
            if new and (new.removed & ~after or new.placed) and not new.placed & ~move.deduction.placed:
                new = new._replace(removed=new.removed & ~after)
                twins.setdefault(start, []).append(early._replace(technique=move.technique, deduction=new))
                doubted.update(range(start, index + 1))
            if move.deduction.placed or not clue_of(move):
                start = index + 1
        merged = [made for index, move in enumerate(moves) for made in (*twins.get(index, ()), move)]
        return merged, [
            *hardest_first(moves[index] for index in sorted(doubted)),
            *hardest_first(chain(*twins.values())),
        ]
