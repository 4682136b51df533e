"""The loop under fog: work from what is lit, take in each reveal, and peek only when nothing else will do."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from ..core.clock import deadline_after, ticker
from ..core.puzzle import Puzzle
from ..core.technique import Technique
from ..core.views import Views
from .deduction import Deduction
from .loop import Leg, Move, Options, Status, Watch, carry, easiest, easiest_by, is_solved, make, next_single, start
from .reveals import PEEK, REVEAL, peek, reveal
from .state import State

#: Singles this easy are always placed before the solver stops to see what they have lit.
_AT_A_GLANCE = 1.5
#: The hardest steps that are tried on a peek at one clue; and on a wider one, or on what is lit between peeks.
_EASY, _PLAIN = 3.5, 5.0
_MOST_CLUES_TRIED, _MOST_STEPS_TRIED = 30, 40
#: What-ifs on what is lit are dear and seldom help. They stop after so many without a digit, and after so many peeks.
_MOST_WHAT_IFS, _MOST_PEEKS = 20, 2


class FogSolver:
    def __init__(self, puzzle: Puzzle, options: Options) -> None:
        self.puzzle, self.options, self.deadline = puzzle, options, deadline_after(options.time_limit)
        self.views = Views(puzzle)
        self.moves: list[Move] = []
        self._legs: list[Leg] = []
        self._latest: list[Move] = []
        self._peeks = 0
        #: The cells that were lit at the last reveal, and the view that it gave.
        self._told, self._seen = puzzle._lit_by(()), puzzle

    @property
    def legs(self) -> list[Leg]:
        """The first, whose view the solve opens with, and the others that have moves."""
        return self._legs[:1] + [leg for leg in self._legs[1:] if leg.moves]

    @property
    def state(self) -> State:
        return self._legs[-1].end

    def run(self, most: int | None = None, watch: Watch | None = None) -> Status:
        """Make steps until none is left, or `most` are made. May raise `OutOfTime`."""
        self._seen = self._view(self._told)
        self._enter(self._seen)
        found = self._found()
        while not is_solved(self.state, self.puzzle.rules):
            move = None if len(self.moves) == most else next(found, None)
            if move is None:
                return "stuck"
            self.moves.append(move)
            self._latest.append(move)
            if watch:
                watch(move)
            if move.deduction.contradiction:
                return "contradiction"
            if not move.deduction.reveals:
                make(self.state, move)
        return "solved"

    def _found(self) -> Iterator[Move]:
        """Each move, found once the one before it is made."""
        while True:
            yield from self._in_the_light()
            fogged = frozenset(self.puzzle.grid.cells) - self._lit()
            if not fogged:
                return
            self._peeks += 1
            least = self._least_peek(fogged)
            if not (least and (yield from self._peeking(least))) and not (yield from self._peeking(fogged)):
                return

    def _in_the_light(self) -> Iterator[Move]:
        placed, what_ifs = -1, 0
        if self._legs[-1].under:
            self._enter(self._seen)
        while True:
            if placed != (placed := self.state.placed & self.state.model.cell_candidates):
                lit, what_ifs = self._lit(), 0
                if single := self._before_looking(lit):
                    yield single
                    continue
                if (view := self._view(lit)) is not self._seen:
                    before, self._told, self._seen = self._told, lit, view
                    yield self._showing(REVEAL, reveal(self.views, before, lit, self._enter(view)))
                    continue
            is_patient = self._seen is self.puzzle or (what_ifs < _MOST_WHAT_IFS and self._peeks < _MOST_PEEKS)
            move = easiest(self.state) if is_patient else easiest_by(self.state, lambda each: not each.what_if)
            if move is None:
                return
            what_ifs += move.technique.what_if
            yield move

    def _before_looking(self, lit: frozenset[int]) -> Move | None:
        """A single, which cannot raise the score. A run of them is followed by one reveal, not by one each."""
        digits = self.state.digits()
        if any(self.puzzle.givens[cell] and not digits[cell] for cell in lit):
            return None
        return next_single(self.state, max([_AT_A_GLANCE, *(move.deduction.difficulty for move in self.moves)]))

    def _least_peek(self, fogged: frozenset[int]) -> frozenset[int]:
        """Few fogged cells that lead to a digit: those of one clue, or else a band along the edge of the fog."""
        grid, lit = self.puzzle.grid, self._lit()
        clues = [frozenset(shape.cells) for rule in self.puzzle.rules for shape in rule.draw()]
        clues.sort(key=lambda cells: (cells <= fogged, len(cells & fogged), sorted(cells)))
        clues += [frozenset([cell]) for cell in sorted(fogged) if self.puzzle.givens[cell]]
        tries = [(cells, _EASY) for cells in dict.fromkeys(cells & fogged for cells in clues) if cells]
        del tries[_MOST_CLUES_TRIED:]
        band = lit
        while lit and (band := band.union(*map(grid.neighbours, band))) < lit | fogged:
            tries.append((band - lit, _PLAIN))
        for cells, ceiling in tries:
            view = self._view(lit | cells)
            if view is not self._seen and self._trial(view, ceiling, digit=True) is not None:
                return cells
        return frozenset()

    def _peeking(self, under: frozenset[int]) -> Generator[Move, None, bool]:
        """Moves up to the next digit, and whether one came. After each peek, what is lit has the first turn."""
        lit, digits = self._lit(), self.state.digits()
        view = self._view(lit | under)
        yield self._showing(PEEK, peek(self.views, lit, under, self._enter(view, under)))
        while self.state.digits() == digits:
            if moves := self._trial(self._seen, _PLAIN, digit=False):
                self._enter(self._seen)
                yield from moves
                continue
            if not self._legs[-1].under:
                self._enter(view, under)
            before = _progress(self.state)
            while _progress(self.state) == before:
                move = easiest(self.state)
                if move is None:
                    return False
                yield move
        return True

    def _trial(self, view: Puzzle, ceiling: float, *, digit: bool) -> list[Move] | None:
        """The moves in another view that lead to a digit, or else to any change in a cell; None if none do."""
        state, moves = self._state_in(view), list[Move]()
        state.ceiling = min(ceiling, state.ceiling)
        measure = State.digits if digit else _progress
        while measure(state) == measure(self.state):
            move = easiest(state) if len(moves) < _MOST_STEPS_TRIED else None
            if move is None:
                return None
            moves.append(move)
            if move.deduction.contradiction:
                break
            make(state, move)
        return moves

    def _view(self, lit: frozenset[int]) -> Puzzle:
        return self.views.at(lit, ticker(self.deadline))

    def _lit(self) -> frozenset[int]:
        return self.puzzle._lit_by({cell for cell, digit in enumerate(self.state.digits()) if digit})

    def _state_in(self, view: Puzzle) -> State:
        """What is known so far, in another view."""
        state = start(view, self.options, fogged=view is not self.puzzle)
        state.deadline = self.deadline
        if self._legs:
            carry(self.state, state)
        return state

    def _enter(self, view: Puzzle, under: frozenset[int] = frozenset()) -> int:
        """Begin a leg, and give the givens that are new in it."""
        state = self._state_in(view)
        givens = state.givens & ~self.state.placed if self._legs else 0
        self._latest = []
        self._legs.append(Leg(view, self._latest, state, under))
        return givens

    def _showing(self, technique: Technique, deduction: Deduction) -> Move:
        return Move(technique, deduction, self.state.candidates, self.state.placed & ~deduction.placed)


def _progress(state: State) -> tuple[int, int]:
    return state.candidates & state.model.cell_candidates, state.placed & state.model.cell_candidates
