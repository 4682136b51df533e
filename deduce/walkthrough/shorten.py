"""Cuts a solve down to the steps that its ending needs, each told just before it is used.

The engine makes every easy step at once, and most are never used. Here the placements are goals, taken in
order. To reach one, find the few absent candidates that it rests on, and reach the steps that removed those
first. What the reader already knows costs nothing, so a digit placed in the meantime often makes a whole
run of early eliminations needless.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..bits import bits
from ..board import Board
from ..engine import Move, easiest
from ..facts import Relation, Sum
from ..proof import Grave
from ..state import State
from ..technique import Deduction
from ..words import Words
from .premises import Premises, lost_by, scope_of, sole_relation, struck_by

SINGLES = ("hidden-single", "naked-single")
#: How many more words a step may take to say all that its clue shows, which may save coming back to it.
_WORTH_SAYING = 4


def clue_of(move: Move) -> Relation | None:
    """The relation of a step that takes one clue alone. Such a step can be worded for any candidates."""
    relation = sole_relation(move.deduction)
    if relation is None:
        return None
    derived = isinstance(relation, Sum) and bool(relation.parts)
    return relation if derived or move.technique is relation.technique or move.technique.name == "clue" else None


def shorten(moves: Sequence[Move], first: State, end: State, status: str) -> list[Move]:
    """Moves that go from the same first state to the same ending, each with the candidates now before it."""
    punctual = {i for i, move in enumerate(moves) if any(isinstance(c, Grave) for c in move.deduction.cites)}
    shortener = _Shortener(moves, first, end, status)
    told = shortener.run(punctual)
    if shortener.overtaken:
        # A pattern is best shown while it is whole, so those that waited too long go back to their places.
        told = shortener.run(punctual | shortener.overtaken)
    return told


class _Shortener:
    def __init__(self, moves: Sequence[Move], first: State, end: State, status: str) -> None:
        self.moves, self.first, self.end, self.status = moves, first, end, status
        self.board: Board = end.board
        self.premises = Premises(self.board, self._bundles)
        afters = [*(move.candidates for move in moves[1:]), end.candidates]
        #: By move, the candidates that it was the first to rule out.
        self.gone = [move.candidates & ~after for move, after in zip(moves, afters, strict=False)]
        self.source: dict[int, int] = {}
        self.told: list[Move] = []
        #: The moves that were told only after some of the candidates that they speak of had gone.
        self.overtaken: set[int] = set()

    def run(self, punctual: Collection[int]) -> list[Move]:
        moves = self.moves
        self.told, self.overtaken = [], set()
        self.state = self.first.fork()
        self.state.deadline = float("inf")
        self.state.techniques = [t for t in self.end.techniques if t.name in SINGLES]
        self.state.ceiling = max((move.deduction.difficulty for move in moves), default=0)
        if self.status == "contradiction":
            self._reach(len(moves) - 1, -1)
            return self.told
        for index, move in enumerate(moves):
            if index in punctual or move.deduction.placed & ~self.state.placed:
                self._take_singles(move)
                if index in punctual or move.deduction.placed & ~self.state.placed:
                    self._reach(index, struck_by(self.board, move.deduction.placed) or self.gone[index])
        if self.status != "solved":
            for index, gone in enumerate(self.gone):
                if gone & self.state.candidates:
                    self._reach(index, gone)
        return self.told

    def _take_singles(self, goal: Move) -> None:
        """Before any reasoning towards a goal, place the digits that need none."""
        state, deduction = self.state, goal.deduction
        if goal.technique.name in SINGLES and deduction.cites[0].scope & state.candidates == deduction.placed:
            return
        while (move := easiest(state)) and move.deduction.placed & self.end.placed:
            self.told.append(move)
            state.apply(move.deduction)

    def _bundles(self, absent: int) -> list[int]:
        by_source = self._by_source(absent)
        order = sorted(by_source, key=lambda index: (self.moves[index].deduction.difficulty, index), reverse=True)
        return [by_source[index] for index in order]

    def _by_source(self, absent: int) -> dict[int, int]:
        if absent and not self.source:
            self.source = {candidate: index for index, gone in enumerate(self.gone) for candidate in bits(gone)}
        found: dict[int, int] = {}
        for candidate in bits(absent):
            found[self.source[candidate]] = found.get(self.source[candidate], 0) | 1 << candidate
        return found

    def _reach(self, index: int, wanted: int) -> None:
        """Tell a move, after whatever it needs, so that the wanted candidates are gone."""
        stack = [(index, wanted)]
        while stack:
            index, wanted = stack[-1]
            move = self.moves[index]
            if len(stack) > 1 and not wanted & self.state.candidates:
                stack.pop()
                continue
            lost, placed = self._conclusions(move, wanted)
            lacking = self.premises.lacking(move.deduction, lost, move.candidates, self.state.candidates)
            if lacking:
                stack.append(min(self._by_source(lacking).items()))
            else:
                stack.pop()
                self._tell(index, lost, placed)

    def _conclusions(self, move: Move, wanted: int) -> tuple[int, int]:
        """What the move must rule out, and place, for the wanted candidates to go."""
        deduction, state, model = move.deduction, self.state, self.board.model
        placed = deduction.placed & ~state.placed
        if sole_relation(deduction) is None:
            return lost_by(self.board, deduction) & state.candidates, placed
        wanted &= state.candidates
        if wanted & ~deduction.removed or not wanted:
            return (wanted & deduction.removed | model.scope(model.variables_in(placed)) & ~placed), placed
        return wanted, 0

    def _tell(self, index: int, lost: int, placed: int) -> None:
        move, state = self.moves[index], self.state
        deduction, candidates, known = move.deduction, state.candidates, state.placed
        clue = None if deduction.contradiction else clue_of(move)
        ways = self.premises.ways(clue, candidates) if clue else None
        if clue and ways and ways.support:
            deduction = self._retold(deduction, lost & candidates, placed, clue.scope & ~ways.support)
        else:
            relation = sole_relation(deduction)
            ways = self.premises.ways(relation, candidates) if relation else None
            if relation:
                lost |= deduction.removed & ~ways.support if ways else 0
            deduction = deduction._replace(removed=deduction.removed & lost & candidates, placed=placed)
            missing = scope_of(self.board, deduction) & move.candidates & ~candidates
            if missing and move.technique.name not in SINGLES:
                self.overtaken.add(index)
                candidates |= missing
                known &= move.known | ~self.board.model.scope(self.board.model.variables_in(missing))
        if deduction.contradiction or deduction.removed or deduction.placed:
            self.told.append(Move(move.technique, deduction, candidates, known))
            state.apply(deduction)

    def _retold(self, deduction: Deduction, lost: int, placed: int, unsupported: int) -> Deduction:
        """A clue's step with as many conclusions as come cheap: those wanted, their whole cells, or all."""
        state, model = self.state, self.board.model
        free = unsupported & state.candidates & ~self.end.candidates
        best, fewest = deduction, float("inf")
        whole_cells = lost | free & model.scope(model.variables_in(lost))
        choices = list(dict.fromkeys([lost | free, whole_cells, lost]))
        for rank, choice in enumerate(choices):
            removed, settled = state.outcome(choice)
            if settled & ~self.end.placed:
                removed, settled = choice & ~model.scope(model.variables_in(placed)), 0
            option = deduction._replace(removed=removed, placed=settled | placed)
            if len(choices) == 1:
                return option
            text = option.say(Words(self.board, state.candidates, state.placed, option.removed, option.placed))
            cost = len(text.split()) + _WORTH_SAYING * (rank - 2 * option.placed.bit_count())
            if cost < fewest:
                best, fewest = option, cost
        return best
