"""The candidates that are left, and the views of them that techniques ask for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.bits import bits
from ..core.errors import OutOfTime
from ..core.facts import Relation
from ..core.proof import HasDigit, HasValue, Needs
from ..tables.board import Board
from ..tables.numbered import NumberedWays
from ..tables.ways import Ways, find_ways

if TYPE_CHECKING:
    from ..core.technique import Technique
    from .deduction import Deduction

T = TypeVar("T")


class State:
    """Techniques read a state and never change it; one that looks ahead works on a `fork`."""

    def __init__(self, board: Board, givens: Sequence[int], deadline: float = float("inf")) -> None:
        self.board, self.model, self.deadline = board, board.model, deadline
        #: Every candidate left, placed ones included.
        self.candidates = self.model.everything
        self.placed = 0
        self.tally = board.full_tally
        #: The guard bits of the clauses that no placed digit meets.
        self.unmet = board.guards
        #: The techniques that this run may use, easiest first, and the names that it may not report.
        self.techniques: Sequence[Technique] = ()
        self.banned: frozenset[str] = frozenset()
        #: The hardest step that this run may take.
        self.ceiling = float("inf")
        #: Untyped storage for plugins that lasts as long as the run. `cache` and `notes` are the typed ways.
        self.memo: dict[Hashable, Any] = {}
        #: The relations that `stated_clues` draws on. A search for one known step needs only its own.
        self._stated: Sequence[Relation] = self.model.relations
        self._views: dict[Hashable, Any] = {}
        self._caches: dict[Hashable, Any] = {}
        self._notes: dict[Hashable, Any] = {}
        self._attained = 0
        self._ways: dict[Relation, tuple[int, int, Ways | None]] = {}
        self._numbered: dict[Relation, NumberedWays] = {}
        size = board.size
        self.change(0, sum([1 << cell * size + digit - 1 for cell, digit in enumerate(givens) if digit]))
        self.givens = self.placed

    def change(self, removed: int, placed: int) -> None:
        """Remove and place candidates. A placement strikes its digit from the cells that see it."""
        board = self.board
        candidates, tally = self.candidates, self.tally
        if removed:
            candidates &= ~removed
            tally &= ~board.tally_of(removed)
        self.placed |= placed
        while placed:
            candidate = placed.bit_length() - 1
            placed ^= 1 << candidate
            kept, kept_tally, still_unmet = board.placing(candidate)
            candidates &= kept
            tally &= kept_tally
            self.unmet &= still_unmet
        self.candidates, self.tally = candidates, tally
        #: The guard bits of the clauses with no candidate, and of the unmet ones with at most one.
        self.empty, self.singles = scarce(board, tally, self.unmet)
        self._views = {}

    def apply(self, deduction: Deduction) -> None:
        self.change(deduction.removed, deduction.placed)

    def fork(self) -> State:
        """A copy to look ahead with. It shares nothing that a technique remembers."""
        other = State.__new__(State)
        vars(other).update(vars(self))
        other.memo, other._views, other._caches, other._notes, other._attained = {}, {}, {}, {}, 0
        other._ways, other._numbered = dict(self._ways), dict(self._numbered)
        return other

    def tick(self) -> None:
        """Call this in any long loop, so that the time limit is kept."""
        if monotonic() > self.deadline:
            raise OutOfTime

    @property
    def open(self) -> int:
        """The candidates left that are not placed."""
        return self.candidates & ~self.placed

    @property
    def finished(self) -> bool:
        """Whether every cell has its digit, and every unknown of the answer one value."""
        return not self.unmet and not self.empty and len(self.answer()) == len(self.model.answers)

    @property
    def attained(self) -> bool:
        """Whether a technique has seen each candidate in a grid that meets every rule, so that none can go.

        It says so with `attain`, or by setting `memo["attained"]`. No step rests on it: it only spares long searches.
        """
        return self.candidates in (self._attained, self.memo.get("attained"))

    def attain(self, candidates: int) -> None:
        """Say that each of these candidates is in some grid that meets every rule."""
        self._attained = candidates

    def digits(self) -> list[int]:
        """The digit placed in each cell, or 0."""
        size = self.board.size
        digits = [0] * size**2
        for candidate in bits(self.placed & self.model.cell_candidates):
            digits[candidate // size] = candidate % size + 1
        return digits

    def answer(self) -> dict[str, int]:
        """By name, the value of each unknown of the answer that is settled."""
        return self.model.answer_in(self.candidates)

    def values(self, variable: int) -> list[int]:
        return self.model.values_in(self.candidates, variable)

    def view(self, make: Callable[[State], T]) -> T:
        """`make(state)`, worked out once for these candidates and shared between techniques."""
        if make not in self._views:
            self._views[make] = make(self)
        view: T = self._views[make]
        return view

    def cache(self, make: Callable[[State], T]) -> T:
        """`make(state)`, made once a run, for a technique to save work in. Losing it must change no step."""
        if make not in self._caches:
            self._caches[make] = make(self)
        cache: T = self._caches[make]
        return cache

    def notes(self, make: Callable[[State], T]) -> T:
        """`make(state)`, made once a run, for what a technique learns. It may decide which steps are found later."""
        if make not in self._notes:
            self._notes[make] = make(self)
        notes: T = self._notes[make]
        return notes

    def fields(self) -> tuple[int, ...]:
        """The tally's fields as small sets, in the order of `board.clauses`. A met clause reads 0."""
        return self.view(_fields)

    def open_tally(self) -> int:
        """The tally, in which a met clause reads 0."""
        return self.view(_open_tally)

    def open_clauses(self) -> list[HasValue | HasDigit]:
        """The clauses of cells and houses that no placed digit meets, in the order of `board.clauses`."""
        return [clause for clause, field in zip(self.board.clauses, self.fields(), strict=True) if field]

    def outcome(self, removed: int) -> tuple[int, int]:
        """Removals restated as (removed, placed): a cell that they leave with one digit is placed.

        Use it only where the step cites a relation over each cell that loses a candidate.
        """
        model, placed = self.model, 0
        for cell in model.variables_in(removed & model.cell_candidates):
            left = self.candidates & model.masks[cell] & ~removed
            if left.bit_count() == 1:
                placed |= left
                removed &= ~model.masks[cell]
        return removed & ~self.board.struck_by(placed), placed

    def ways(self, relation: Relation) -> Ways | None:
        """The ways left to fill a relation, or None while they are too many to follow."""
        live = self.candidates & relation.scope
        seen, retry, ways = self._ways.get(relation, (-1, live.bit_count(), None))
        if seen == live:
            return ways
        self.tick()
        if live.bit_count() <= retry:
            ways = find_ways(self.board, relation, live, self.tick)
            # A failed attempt is dear, so the next waits until a quarter of the candidates have gone.
            retry = -1 if ways and ways.relation is relation else live.bit_count() * 3 // 4
        elif ways:
            ways = ways.within(live)
        self._ways[relation] = live, retry, ways
        return ways

    def numbered(self, ways: Ways) -> NumberedWays:
        """These ways numbered, and kept so for as long as they do not change."""
        kept = self._numbered.get(ways.relation)
        if kept is None or kept.ways is not ways:
            self.tick()
            kept = self._numbered[ways.relation] = NumberedWays(self.board, ways)
        return kept

    def stated_clues(self) -> list[Ways]:
        """The ways of each of the rules' relations that is still open, and may be set against something else."""
        return self.view(_stated_clues)

    def derived_clues(self) -> list[Ways]:
        """The ways of the sums that this run's techniques derive, which serve as cages of their own."""
        return self.view(_derived_clues)

    def clues(self) -> list[Ways]:
        """Both kinds."""
        return self.stated_clues() + self.derived_clues()

    def ways_within(self, relation: Relation, candidates: int) -> Ways | None:
        """The ways that a relation would have with other candidates than these."""
        self.tick()
        return find_ways(self.board, relation, candidates, self.tick)

    def needs(self, relation: Relation) -> list[Needs]:
        """For each digit that the relation's open cells must contain, the clause that says so."""
        ways = self.ways(relation)
        if not ways:
            return []
        needed = ways.needed_digits(self.board)
        masks = (ways.support & self.board.digit_masks[digit] for digit in bits(needed))
        return [Needs(ways.relation, mask) for mask in masks if not mask & self.placed]

    def open_count(self, relation: Relation) -> int:
        """How many of a relation's variables are not placed."""
        return len(relation.variables) - relation.uncounted - (self.placed & relation.scope).bit_count()


def scarce(board: Board, tally: int, unmet: int) -> tuple[int, int]:
    """The guard bits of a tally's empty fields, and of its unmet ones with at most one member."""
    guards, lows = board.guards, board.lows
    less_one = (tally | guards) - lows
    return less_one & guards ^ guards, (((tally & less_one | guards) - lows) & unmet) ^ unmet


def _stated_clues(state: State) -> list[Ways]:
    found = (state.ways(r) for r in state._stated if not r.alone and state.open_count(r))
    return [ways for ways in found if ways and ways.count > 1]


def _derived_clues(state: State) -> list[Ways]:
    return [ways for technique in state.techniques if technique.derives for ways in technique.derives(state)]


def _open_tally(state: State) -> int:
    return state.tally & state.unmet - (state.unmet >> state.board.width - 1)


def _fields(state: State) -> tuple[int, ...]:
    fields = state.board.fields
    return fields.unpack(_open_tally(state).to_bytes(fields.size, "little"))
