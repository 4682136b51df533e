"""Digits that one look gives: singles, and what the digits already on a clue leave for one of its cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..core.bits import bits, union
from ..core.facts import Relation, Sum
from ..core.proof import HasDigit, HasValue
from ..solve.loop import Move, easiest
from ..solve.state import State
from ..tables.board import Board
from ..tables.ways import find_ways
from .premises import sole_relation

#: The hardest step on a clue that can still be taken in at a glance.
AT_A_GLANCE = 2.0


def clue_of(move: Move) -> Relation | None:
    """The relation of a step that takes one clue alone. Such a step can be worded for any candidates."""
    relation = sole_relation(move.deduction)
    if relation is None:
        return None
    own = move.technique is relation.technique or move.technique.one_clue
    return relation if own or is_derived(relation) else None


def is_derived(relation: Relation) -> bool:
    return isinstance(relation, Sum) and bool(relation.parts)


def open_count(relation: Relation, known: int) -> int:
    return len(relation.variables) - (known & relation.scope).bit_count()


def allowed_beside(board: Board, relation: Relation, digits: int) -> int:
    """What a clue allows its other cells once these digits are on it, whatever the pencil marks say."""
    model = board.model
    live = relation.scope & ~model.scope(model.variables_in(digits)) | digits
    ways = find_ways(board, relation, live, lambda: None)
    return ways.support if ways else live


def _kinds_of_single(moves: Sequence[Move]) -> set[str]:
    """Where a solve looked for singles: in cells, or in which kinds of house. A last cell takes no looking."""
    kinds = set[str]()
    for move in moves:
        clause = move.deduction.cites[0] if move.technique.single else None
        if isinstance(clause, HasValue):
            kinds.add("cell")
        elif isinstance(clause, HasDigit) and (clause.house.scope & move.candidates & ~move.known).bit_count() > 1:
            kinds.add(clause.house.kind)
    return kinds


class Glances:
    """Finds such digits, with no more than the solve itself used: the same clues, and nothing harder."""

    def __init__(self, moves: Sequence[Move], end: State) -> None:
        self.board = end.board
        self._singles = [technique for technique in end.techniques if technique.single]
        self._ceiling = max((move.deduction.difficulty for move in moves), default=0)
        is_any = not end.banned and all(each.difficulty <= self._ceiling for each in self._singles)
        #: The guards of the clauses whose singles may be taken; and by some digits, those that have one of them.
        self._guards = self.board.guards if is_any else union(map(self.board.guards_of, _kinds_of_single(moves)))
        self._clauses: dict[int, int] = {}
        #: By clue, the first easy step on it, which lends its name and words to the later ones.
        self._clues: dict[Relation, Move] = {}
        for move in moves:
            clue = clue_of(move)
            if clue and clue.rule and move.deduction.difficulty <= AT_A_GLANCE and not is_derived(clue):
                self._clues.setdefault(clue, move)
        self._filled = {clue: (move.known & clue.scope).bit_count() for clue, move in self._clues.items()}
        self._allowed: dict[tuple[Relation, int], int] = {}

    def ready(self, first: State) -> State:
        """A copy of a state on which `place` can work."""
        state = first.fork()
        state.techniques, state.ceiling = self._singles, self._ceiling
        return state

    def place(self, state: State, permitted: int) -> Iterator[Move]:
        """Place such digits, one after another, as long as they are among those `permitted`."""
        clauses = self._open_to(permitted)
        while not state.empty:
            # The techniques offer only their first find, so they are not shown the singles that must wait.
            every, state.singles = state.singles, state.singles & clauses
            move = easiest(state) if state.singles else None
            state.singles = every
            if not (move and move.deduction.placed & permitted):
                clue, digit = next(self._on_clues(state, permitted, -1), (None, 0))
                if clue is None:
                    return
                like = self._clues[clue]
                deduction = like.deduction._replace(removed=0, placed=digit, contradiction=False)
                move = Move(like.technique, deduction, state.candidates, state.placed)
            state.apply(move.deduction)
            yield move

    def after(self, start: State, removed: int, placed: int, permitted: int, settled: bool = False) -> State:
        """The state that a change and then `place` lead to. If the start is `settled`, `place` does nothing there."""
        state, clauses = start.fork(), self._open_to(permitted)
        state.change(removed, placed)
        seen = start.candidates ^ start.placed if settled else ~(state.candidates ^ state.placed)
        while not state.empty:
            singles = state.singles & clauses
            digits = singles and self.board.members(singles) & state.candidates & permitted
            if not digits and self._clues:
                changed, seen = seen ^ state.candidates ^ state.placed, state.candidates ^ state.placed
                digits = union([digit for _, digit in self._on_clues(state, permitted, changed)])
            if not digits:
                break
            state.change(0, digits)
        return state

    def _open_to(self, permitted: int) -> int:
        """The guards of the clauses that a permitted digit may be the single of."""
        if permitted not in self._clauses:
            self._clauses[permitted] = self._guards & self.board.filled(self.board.tally_of(permitted))
        return self._clauses[permitted]

    def _on_clues(self, state: State, permitted: int, changed: int) -> Iterator[tuple[Relation, int]]:
        """Each such digit that a clue gives, after the clue, for the clues in which something has changed."""
        masks, size, candidates, known = self.board.model.masks, self.board.size, state.candidates, state.placed
        wanted = permitted & ~known
        for clue in self._clues:
            scope = clue.scope
            if scope & changed and (digits := known & scope) and wanted & scope and self._as_easy(clue, known):
                left = self._beside(clue, digits) & candidates
                for candidate in bits(left & wanted) if left != candidates & scope else ():
                    if left & masks[candidate // size] == 1 << candidate != candidates & masks[candidate // size]:
                        yield clue, 1 << candidate

    def premises(self, move: Move) -> int | None:
        """If a move is a glance at a clue, the other candidates that its cell must already have lost."""
        clue, placed = clue_of(move), move.deduction.placed
        if clue is None or clue not in self._clues or move.deduction.removed or placed.bit_count() != 1:
            return None
        if not move.known & clue.scope or not self._as_easy(clue, move.known):
            return None
        model = self.board.model
        others = self._beside(clue, move.known & clue.scope) & model.scope(model.variables_in(placed)) & ~placed
        return None if others & move.candidates else others

    def _as_easy(self, clue: Relation, known: int) -> bool:
        return clue.difficulty is not None or (known & clue.scope).bit_count() >= self._filled[clue]

    def _beside(self, clue: Relation, digits: int) -> int:
        if (clue, digits) not in self._allowed:
            self._allowed[clue, digits] = allowed_beside(self.board, clue, digits)
        return self._allowed[clue, digits]
