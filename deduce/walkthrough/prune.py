"""Finds steps that a solve can do without, by trying it again with each one left out.

The engine goes back to a clue whenever anything near it changes. A reader can often wait, and take in at one
visit all that the clue shows by then. So in a replay each step on a clue removes whatever that clue rules out at
the time, and so does a step that can be argued `again`, if it stays within the score. Any other step counts only while
its premises hold, and digits that one look gives are free.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ..core.facts import Relation
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..solve.state import State
from ..tables.ways import Ways
from .glances import Glances, clue_of, open_count
from .premises import Premises, clues_cited, lost_by, scope_of

#: The most work for one solve, in about microseconds. Past it, the steps not yet tried all stay.
_BUDGET = 600_000
_PER_STEP, _PER_DIGIT, _PER_ARGUMENT, _PER_SEARCH, _PER_EDGE, _EDGES_PER_UNIT = 4, 20, 200, 100_000, 2, 5
_MOST_FINDS = 3
#: A replay in which so many visits in a row fall short of their steps hardly ever recovers.
_MOST_BLOCKED = 4


class _Visit(NamedTuple):
    """A step of the solve. Unless it takes one `clue` alone, it `needs` some candidates to be gone."""

    move: Move
    clue: Relation | None
    needs: int
    #: What the step looked at, and what it ruled out.
    scope: int
    lost: int


class _Stage(NamedTuple):
    """A visit that achieved something in a replay: its move, and the state after that and the glances that follow."""

    visit: _Visit
    move: Move
    #: The digits that those glances may place.
    permitted: int
    state: State


def hardest_first(moves: Iterable[Move]) -> list[Move]:
    """Hard steps are the ones most worth losing. Among equals the early go first, as a later visit shows more."""
    return sorted(moves, key=lambda move: -move.deduction.difficulty)


def prune(
    moves: Sequence[Move],
    first: State,
    end: State,
    status: str,
    owed: int,
    premises: Premises,
    tried: Sequence[Move],
) -> list[Move]:
    """Fewer moves that go from the same first state to the same ending. Only the `tried` may be dropped, in turn."""
    if all(move.technique.single for move in moves):
        return list(moves)
    return _Pruner(moves, first, end, status, owed, premises).run(tried) or list(moves)


class _Pruner:
    def __init__(
        self, moves: Sequence[Move], first: State, end: State, status: str, owed: int, premises: Premises
    ) -> None:
        self.board, self.end, self.status, self.premises = end.board, end, status, premises
        self.owed = owed
        self.glances = Glances(moves, end)
        self.first = self.glances.ready(first)
        self.visits = [self._visit(move) for move in moves]
        self._on_clue: dict[Relation, list[Move]] = {}
        for move, clue, *_ in self.visits:
            if clue:
                self._on_clue.setdefault(clue, []).append(move)
        self._supports: dict[tuple[Relation, int], int] = {}
        self._widest: dict[Relation, tuple[int, Ways]] = {}
        self._ceiling = max(move.deduction.difficulty for move in moves)
        self._argued: dict[tuple[object, int, int], Deduction | None] = {}
        self._ending = moves[-1]._replace(candidates=end.candidates, known=end.placed)
        self._work = 0

    def _visit(self, move: Move) -> _Visit:
        deduction = move.deduction
        scope, lost = scope_of(self.board, deduction), lost_by(self.board, deduction)
        if not deduction.contradiction and (clue := clue_of(move)):
            return _Visit(move, clue, 0, scope, lost)
        absent = scope & ~move.candidates
        if move.technique.single:
            return _Visit(move, None, absent, scope, lost)
        left = self.first.candidates & ~self.board.struck_by(move.known)
        lacking = self.premises.lacking(deduction, lost, move.candidates, left)
        return _Visit(move, None, lacking | absent & ~left, scope, lost)

    def run(self, tried: Sequence[Move]) -> list[Move]:
        state = self.first.fork()
        made = list(self.glances.place(state, self._limits(self.visits)[0].known))
        stages = self._replay(state, self.visits, [])
        if stages is None:
            return []
        made_something = {id(stage.visit.move) for stage in stages}
        for move in (move for move in tried if id(move) in made_something):
            index = next((index for index, stage in enumerate(stages) if stage.visit.move is move), None)
            if self._work > _BUDGET:
                break
            if index is not None:
                later = stages[index + 1 :]
                replayed = self._replay(stages[index - 1].state if index else state, [s.visit for s in later], later)
                if replayed is not None:
                    stages[index:] = replayed
        for _, move, permitted, _ in stages:
            if state.candidates & ~move.candidates:
                # Taken one by one, a glance at a clue may turn into a naked single, which this solve does not use.
                return []
            state.apply(move.deduction)
            made += [move, *(() if move.deduction.contradiction else self.glances.place(state, permitted))]
        return made

    def _limits(self, visits: Sequence[_Visit]) -> list[Move]:
        """Before each visit and after the last, how far a replay may go: no pattern is broken up before it is used."""
        limits = [self._ending]
        for visit in reversed(visits):
            move = visit.move
            limits.append(limits[-1] if visit.clue or move.technique.single or move.deduction.again else move)
        return limits[::-1]

    def _replay(self, start: State, visits: Sequence[_Visit], before: Sequence[_Stage]) -> list[_Stage] | None:
        """The stages that these visits go through, if they reach the ending. `before` is their last good replay."""
        state, stages, limits = start, list[_Stage](), self._limits(visits)
        blocked, settled = 0, -1
        start.tick()
        for index, visit in enumerate(visits):
            self._work += _PER_STEP
            move = self._made(visit, state, limits[index])
            blocked = blocked + 1 if move is None and visit.lost & state.candidates else 0
            if before and blocked == _MOST_BLOCKED:
                return None
            if move is None:
                continue
            if move.deduction.contradiction:
                return [*stages, _Stage(visit, move, 0, state)]
            removed, placed, permitted = move.deduction.removed, move.deduction.placed, limits[index + 1].known
            state = self.glances.after(state, removed, placed, permitted, settled == permitted)
            settled = permitted
            self._work += _PER_DIGIT * (1 + (state.placed & ~move.known & ~placed).bit_count())
            stages.append(_Stage(visit, move, permitted, state))
            old = before[index].state if before else None
            if old and (old.candidates, old.placed) == (state.candidates, state.placed):
                return [*stages, *before[index + 1 :]]
        reached = (state.placed, state.answer()) == (self.end.placed, self.end.answer())
        reached = reached and self.status != "contradiction" and not state.candidates & self.owed
        return stages if reached and (self.status == "solved" or state.candidates == self.end.candidates) else None

    def _made(self, visit: _Visit, state: State, limit: Move) -> Move | None:
        """What a visit achieves from this state, if anything."""
        move, clue, needs, _, _ = visit
        deduction, candidates = move.deduction, state.candidates
        if deduction.again and (argued := self._argued_again(visit, state, limit)):
            return Move(move.technique, argued, candidates, state.placed)
        if clue is None:
            removed, placed = deduction.removed & candidates, deduction.placed & ~state.placed
            if not (removed or placed or deduction.contradiction):
                return None
            if needs & candidates:
                on_unknowns = needs & candidates & ~self.board.model.cell_candidates
                found = None if on_unknowns else self._found_again(move, state)
                if found is None:
                    return None
                deduction = found
        else:
            spare = clue.scope & candidates & ~limit.candidates
            like = self._like(move, clue, state.placed) if spare else None
            if like is None:
                return None
            lost = spare & ~self._support(clue, candidates & clue.scope)
            if not clue.scope & candidates & ~move.candidates:
                lost |= visit.lost & candidates
            if not lost:
                return None
            deduction, (removed, placed) = like.deduction, state.outcome(lost)
            if placed & ~limit.known:
                removed, placed = lost, 0
        return Move(move.technique, deduction._replace(removed=removed, placed=placed), candidates, state.placed)

    def _argued_again(self, visit: _Visit, state: State, limit: Move) -> Deduction | None:
        """What the step's argument shows in this state, unless the step as it stands holds here and shows more."""
        old, candidates = visit.move.deduction, state.candidates
        key = old.again, candidates & visit.scope, state.placed & visit.scope
        if key not in self._argued and old.again and not old.contradiction and self._work <= _BUDGET:
            self._argued[key] = old.again(state)
            ways = filter(None, map(state.ways, clues_cited(old)))
            self._work += _PER_ARGUMENT + _PER_EDGE * len(old.cites) * sum(len(each.edges) for each in ways)
        new = self._argued.get(key)
        if new is None or new.contradiction or new.difficulty > self._ceiling or new.placed & ~limit.known:
            return None
        lost = lost_by(self.board, new) & candidates & ~limit.candidates
        if not lost or (not visit.needs & candidates and visit.lost & candidates & ~lost):
            return None
        return new._replace(removed=new.removed & lost, placed=new.placed & ~state.placed)

    def _found_again(self, move: Move, state: State) -> Deduction | None:
        """A step by cases cites whole clues, but may rest on little of them. Its technique can tell."""
        wanted, find = move.deduction, move.technique.find
        if not wanted.split or wanted.cases or wanted.contradiction or wanted.looks_at is not None:
            return None
        if find is None or self._work > _BUDGET:
            return None
        self._work += _PER_SEARCH
        for found in islice(find(state.fork()), _MOST_FINDS):
            if isinstance(found, Deduction) and found.difficulty <= wanted.difficulty and not found.cases:
                lacking = (wanted.removed & state.candidates & ~found.removed) | wanted.placed & ~found.placed
                if not lacking and found.technique is wanted.technique:
                    return found
        return None

    def _like(self, move: Move, clue: Relation, known: int) -> Move | None:
        """A step of the solve that held at least as many of the clue's cells in mind, and so was as hard."""
        count = open_count(clue, known)
        if clue.difficulty is not None or count <= open_count(clue, move.known):
            return move
        return next((other for other in self._on_clue[clue][::-1] if count <= open_count(clue, other.known)), None)

    def _support(self, clue: Relation, live: int) -> int:
        if (clue, live) not in self._supports:
            wide, ways = self._widest.get(clue, (0, None))
            if ways is None or live & ~wide:
                ways = self.premises.ways(clue, live | wide) if self._work <= _BUDGET else None
                self._work += _PER_EDGE * clue.cost * len(ways.edges) if ways else _BUDGET // 20
                if ways:
                    self._widest[clue] = live | wide, ways
            self._work += len(ways.edges) // _EDGES_PER_UNIT if ways else 0
            self._supports[clue, live] = self.premises.support(ways, live) if ways else -1
        return self._supports[clue, live]
