"""Cuts a solve down to the steps that its ending needs, each told just before it is used.

The engine makes every easy step at once, and most are never used. Here the placements are goals, taken in
order. To reach one, find the few absent candidates that it rests on, and reach the steps that removed those
first. What the reader already knows costs nothing, so a digit placed in the meantime often makes a whole
run of early eliminations needless.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ..core.bits import bits, union
from ..core.clock import collecting_seldom
from ..core.errors import OutOfTime
from ..core.facts import Relation
from ..core.proof import Grave
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..solve.state import State
from ..words import Words, word_count
from ..words.memory import Memory
from .again import Refinder, on_clues
from .glances import Glances, clue_of
from .premises import Premises, clues_cited, scope_of, sole_relation
from .prune import hardest_first, prune
from .unknowns import details

#: How many more words a step may take to say all that its clue shows.
_WORTH_SAYING = 2
_MOST_DRAFTS = 4
#: A step on a clue with more ways than this takes too long to word twice, unless its difficulty is fixed.
_MOST_WAYS = 2000
#: The seconds that shortening may take beyond the time limit.
GRACE = 0.15


def shorten(moves: Sequence[Move], first: State, end: State, status: str, owed: int = 0) -> list[Move]:
    """Moves that go from the same first state to the same ending, each with the candidates now before it.

    They rule out the `owed` candidates too. If the first state's deadline passes, they are the shortest found by then.
    """
    premises, refinder = Premises(end.board, first.tick), Refinder(first)

    def pruned(moves: Sequence[Move], tried: Sequence[Move]) -> list[Move]:
        premises.credit(moves, first.candidates)
        return prune(moves, first, end, status, owed, premises, tried)

    def told(moves: Sequence[Move], last_only: bool = False) -> list[Move]:
        premises.credit(moves, first.candidates)
        return _Shortener(moves, first, end, status, owed, premises, refinder, last_only).run()

    draft = list(moves)
    with collecting_seldom(), suppress(OutOfTime):
        digits_only = status == "solved" and not owed and not end.model.answers
        if digits_only and moves and (last := refinder.filling_all(moves[-1], end)):
            # The digits placed on the way are then no goals: only what this one step rests on need be told.
            return told([*moves[:-1], last], last_only=True)
        draft = told(pruned(moves, hardest_first(moves)))
        # Only once the steps stand next to those that need them is it plain which lead up to which.
        twinned, doubted = refinder.with_early_twins(draft)
        if doubted and _reasoned(fewer := pruned(twinned, doubted)) < _reasoned(draft):
            return min(told(fewer), draft, key=_reasoned)
    return draft


def _cut(move: Move, lost: int) -> Deduction:
    """The step with no more of its argument than these removals need."""
    deduction = move.deduction
    wanted = lost & deduction.removed
    return deduction.only(wanted) if deduction.only and 0 != wanted != deduction.removed else deduction


def _is_clues_own(move: Move) -> bool:
    """Whether it takes some relations under their own technique, whose words suit any candidates."""
    cites = move.deduction.cites
    return bool(cites) and all(isinstance(cite, Relation) and cite.technique is move.technique for cite in cites)


def _reasoned(moves: Sequence[Move]) -> int:
    return sum(not move.technique.single for move in moves)


class _Shortener:
    def __init__(
        self,
        moves: Sequence[Move],
        first: State,
        end: State,
        status: str,
        owed: int,
        premises: Premises,
        refinder: Refinder,
        last_only: bool,
    ) -> None:
        self.moves, self.first, self.end, self.status, self.premises = moves, first, end, status, premises
        self.board, self.glances, self.refinder = end.board, Glances(moves, end), refinder
        self.owed = owed
        self.told: list[Move] = []
        #: Whether the last move is the only goal.
        self.last_only = last_only or status == "contradiction"
        #: The moves that are told in their first places: a pattern is best shown while it is whole.
        self.punctual = {i for i, move in enumerate(moves) if any(isinstance(c, Grave) for c in move.deduction.cites)}
        #: By move, all that a draft wanted of it. The next draft says it at once, and need not come back.
        self.wanted: dict[int, int] = {}
        #: Whether the last draft learnt something that would make the next one better.
        self.revised = False

    def run(self) -> list[Move]:
        for _ in range(_MOST_DRAFTS):
            told = self._draft()
            if not self.revised:
                break
        return told

    def _draft(self) -> list[Move]:
        moves, gone, punctual = self.moves, self.premises.gone, set(self.punctual)
        self.told, self.visited, self.revised = [], set[int](), False
        state = self.state = self.glances.ready(self.first)
        if self.last_only:
            self._reach(len(moves) - 1, -1)
            return self.told
        for index, move in enumerate(moves):
            if self._due(index, punctual) and not self._plain_to_see(move):
                self.told += self.glances.place(state, self.end.placed if index not in punctual else move.known)
            if self._due(index, punctual):
                aim = self.board.struck_by(move.deduction.placed) or self.wanted.get(index, gone[index])
                self._reach(index, aim)
        model = self.board.model
        shown = self.owed | (model.scope(model.answers) if self.status == "solved" else ~details(model))
        for index, candidates in enumerate(gone):
            if candidates & shown & state.candidates:
                self._reach(index, candidates & shown)
        return self.told

    def _due(self, index: int, punctual: set[int]) -> bool:
        return index in punctual or bool(self.moves[index].deduction.placed & ~self.state.placed)

    def _plain_to_see(self, move: Move) -> bool:
        """Whether a goal is a single already. If not, the digits that need no reasoning go first."""
        deduction = move.deduction
        return move.technique.single and deduction.cites[0].scope & self.state.candidates == deduction.placed

    def _reach(self, index: int, wanted: int) -> None:
        """Tell a move, after whatever it needs, so that the wanted candidates are gone."""
        stack = [(index, wanted)]
        is_fixed = self.last_only or index in self.punctual
        goal = 0 if is_fixed else self.moves[index].deduction.placed & ~self.state.placed
        while stack:
            self.first.tick()
            index, wanted = stack[-1]
            move = self.moves[index]
            if len(stack) > 1 and not wanted & self.state.candidates:
                stack.pop()
                continue
            lost, placed = self._conclusions(move, wanted, self.wanted.get(index, 0))
            lacking = self.glances.premises(move)
            if lacking is None or move.known & scope_of(self.board, move.deduction) & ~self.state.placed:
                lacking = self.premises.lacking(_cut(move, lost), lost, move.candidates, self.state.candidates)
            if lacking & self.state.candidates:
                sources = self.premises.by_source(lacking & self.state.candidates)
                # A digit placed in a cell makes whatever narrowed the cell before needless.
                placing = [i for i in sources if self.moves[i].deduction.placed & (move.deduction.looks_at or 0)]
                stack.append((source := min(placing or sources), sources[source]))
            else:
                stack.pop()
                self.revised |= index in self.visited
                self.visited.add(index)
                self.wanted[index] = self.wanted.get(index, 0) | lost & move.deduction.removed
                self._tell(index, lost, placed)
                if goal and stack and self.state.singles:
                    # What has been told on the way may leave the digit a single, and the rest needless.
                    self.told += self.glances.place(self.state, goal)
                    if not goal & ~self.state.placed:
                        return

    def _conclusions(self, move: Move, wanted: int, later: int) -> tuple[int, int]:
        """What the move must rule out, and place, for the wanted candidates to go, and those wanted later."""
        deduction, state, model = move.deduction, self.state, self.board.model
        placed = deduction.placed & ~state.placed
        removed = deduction.removed & state.candidates
        lost = (wanted | later) & removed
        if deduction.looks_at is not None:
            # Its words may speak of all the cells at once, but take the unknowns one by one.
            lost |= removed & (model.cell_candidates | model.scope(model.variables_in(lost)))
        elif sole_relation(deduction) is None:
            # A pattern's removals are all told if they are few, and so is whatever it shows of an unknown.
            few = len(model.variables_in(removed & ~lost)) <= _WORTH_SAYING
            few = few and not (deduction.only or on_clues(move))
            lost |= removed if few else removed & ~model.cell_candidates
            # All that a refuted case supposes goes with it.
            lost |= removed & union(case.options for case in deduction.cases if case.options & lost)
        return lost | model.scope(model.variables_in(placed)) & ~placed, placed

    def _tell(self, index: int, lost: int, placed: int) -> None:
        move, state = self.moves[index], self.state
        clue = None if move.deduction.contradiction else clue_of(move)
        ways = self.premises.ways(clue, state.candidates) if clue else None
        if clue and ways and ways.support:
            deduction = self._retold(move.deduction, clue, lost & state.candidates, placed, ways.support)
            move = Move(move.technique, deduction, state.candidates, state.placed)
        else:
            move = self._as_found(index, lost, placed)
        if move.deduction.contradiction or move.deduction.removed or move.deduction.placed:
            self.told.append(move)
            state.apply(move.deduction)

    def _as_found(self, index: int, lost: int, placed: int) -> Move:
        """A step whose words rest on what its technique saw. If some of that has gone, it must be found again."""
        move, model, candidates, known = self.moves[index], self.board.model, self.state.candidates, self.state.placed
        deduction, relation = _cut(move, lost & candidates), sole_relation(move.deduction)
        ways = self.premises.ways(relation, candidates) if relation else None
        lost |= deduction.removed & ~ways.support if ways else 0
        deduction = deduction._replace(removed=deduction.removed & lost & candidates, placed=placed)
        scope = scope_of(self.board, deduction)
        missing, filled = scope & move.candidates & ~candidates, 0 if relation else scope & known & ~move.known
        if not (missing or filled) or move.technique.single or (lost & candidates and _is_clues_own(move)):
            return Move(move.technique, self._rounded_off(move, deduction), candidates, known)
        new = self.refinder.again(move, candidates, known)
        if new and new.placed == placed and not deduction.removed & ~new.removed:
            return Move(move.technique, new._replace(removed=new.removed & move.deduction.removed), candidates, known)
        self.revised |= index not in self.punctual
        self.punctual.add(index)
        known &= ~filled & (move.known | ~model.scope(model.variables_in(missing)))
        return Move(move.technique, deduction, candidates | missing, known)

    def _rounded_off(self, move: Move, told: Deduction) -> Deduction:
        """A step that shows less than its reason plainly gives reads as a slip. Say it all, if that comes cheap."""
        state = self.state
        if sole_relation(told) or told.looks_at is not None or told.cases or not told.removed:
            return told
        by_ways = (clue for clue in clues_cited(told) if clue.difficulty is None)
        if any(not (ways := state.ways(clue)) or ways.count > _MOST_WAYS for clue in by_ways):
            return told
        options = [told, told._replace(removed=move.deduction.removed & state.candidates)]
        wider = scope_of(self.board, told) & state.candidates & ~move.candidates
        whole = self.refinder.again(move, state.candidates, state.placed) if wider and on_clues(move) else None
        if whole and whole.placed == told.placed and not told.removed & ~whole.removed:
            options.append(whole._replace(removed=whole.removed & (move.deduction.removed | ~move.candidates)))
        whole = max(options, key=lambda option: option.removed.bit_count())
        cheap = whole.removed != told.removed and self._length(whole) <= self._length(told) + 2 * _WORTH_SAYING
        return whole if cheap else told

    def _length(self, deduction: Deduction) -> int:
        state = self.state
        w = Words(self.board, state.candidates, state.placed, deduction.removed, deduction.placed, Memory())
        return word_count(deduction.say(w))

    def _retold(self, deduction: Deduction, clue: Relation, lost: int, placed: int, support: int) -> Deduction:
        """A clue's step with all that it shows of the cells wanted, and of the others if that comes cheap."""
        state, model = self.state, self.board.model
        every = lost | clue.scope & ~support & state.candidates & ~self.end.candidates
        chosen = every & model.scope(model.variables_in(lost))
        removed, settled = state.outcome(chosen)
        if chosen != every:
            digits = {model.value_of[candidate] for candidate in bits(chosen & model.cell_candidates)}
            is_same_reason = not every & ~chosen & ~union(self.board.digit_masks[digit] for digit in digits)
            if (more := state.outcome(every))[1] != settled or is_same_reason:
                chosen, (removed, settled) = every, more
        if settled & ~self.end.placed:
            removed, settled = chosen & ~model.scope(model.variables_in(placed)), 0
        return deduction._replace(removed=removed, placed=settled | placed)
