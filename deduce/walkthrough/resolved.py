"""Cells that a step leaves with just as many digits, and so clear their houses."""

from __future__ import annotations

from math import inf

from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.proof import Citation, HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move, words_for
from ..tables.board import Board
from ..words import Words, braces, listed
from .premises import scope_of

#: By its size, how hard it is to spot a set among cells that no step has pointed at; and to use any other.
_UNAIDED, _AIDED = {2: 3.0, 3: 3.6}, 2.6
_SETS = {2: "pair", 3: "triple"}


def after(board: Board, move: Move) -> int:
    return move.candidates & ~move.deduction.removed & ~board.struck_by(move.deduction.placed)


def is_plain(deduction: Deduction) -> bool:
    """Whether it only removes candidates, and rests on nothing but cells, houses, or what a clue needs."""
    simple = not (deduction.placed or deduction.cases or deduction.chain or deduction.split or deduction.looks_at)
    clauses = all(isinstance(cite, HasValue | HasDigit | Needs) for cite in deduction.cites)
    return simple and clauses and bool(deduction.removed and deduction.cites)


class Resolved:
    """The pair, triple or larger set that a step completes, or shows that a clue holds; no cells if there is none."""

    def __init__(self, board: Board, lead: Move, hardest: float) -> None:
        self.board, self.cells, self.digits = board, list[int](), list[int]()
        model, deduction = board.model, lead.deduction
        self._changed = model.variables_in(deduction.removed & model.cell_candidates)
        self._cleared, self._difficulty, self._clue = 0, deduction.difficulty, _needy_clue(deduction)
        # A step that takes away just one digit need not have said what the set is.
        self._is_shown = len({model.value_of[candidate] for candidate in bits(deduction.removed)}) > 1
        if self._clue:
            self._of_clue(words_for(board, lead), deduction, self._clue)
        if self._changed and not self.cells and not deduction.cases:
            self._clue = None
            self._of_cells(Words(board, after(board, lead), lead.known | deduction.placed))
            seen = scope_of(board, deduction) | deduction.removed
            is_in_view = all(model.masks[cell] & seen for cell in self.cells)
            self._difficulty = _AIDED if is_in_view else _UNAIDED.get(len(self.cells), inf)
            self.cells = self.cells if self._difficulty <= hardest else []
        if self.cells:
            houses = (g.scope for g in board.groups_at[self.cells[0]] if set(self.cells) <= set(g.variables))
            own, held = model.scope(self.cells), union(board.digit_masks[digit] for digit in self.digits)
            self._cleared = union(houses) & ~own & held | own & ~held

    def _of_clue(self, w: Words, deduction: Deduction, clue: Relation) -> None:
        masks = (cite.mask for cite in deduction.cites if isinstance(cite, Needs))
        cells = w.model.variables_in(union(m for m in masks if w.board.struck_by_all(m) & w.removed) & w.candidates)
        ways = w.ways(clue)
        digits = w.values_of(ways.support & w.model.scope(cells)) if ways and ways.relation is clue else []
        if clue.apart and len(digits) == len(cells) and w.all_differ(cells):
            self.cells, self.digits = cells, digits

    def _of_cells(self, w: Words) -> None:
        for cell in sorted(self._changed, key=lambda cell: -len(w.values(cell))):
            digits = w.values(cell)
            others = w.candidates & ~union(w.board.digit_masks[digit] for digit in digits) | w.known
            for group in w.board.groups_at[cell] if 1 < len(digits) < w.model.size - 1 else ():
                cells = [other for other in group.variables if not w.model.masks[other] & others]
                if len(cells) == len(digits):
                    self.cells, self.digits = sorted(cells), digits
                    return

    def covers(self, move: Move) -> bool:
        """Whether all that the move does is to take the set's digits from its houses, or others from its cells."""
        deduction = move.deduction
        return bool(deduction.removed) and not (
            deduction.placed or deduction.cases or deduction.removed & ~self._cleared
        )

    def citing(self, deduction: Deduction) -> Deduction:
        cites: list[Citation] = [self._clue] if self._clue else [self.board.has_value[cell] for cell in self.cells]
        return Deduction(max(deduction.difficulty, self._difficulty), self, cites, deduction.removed)

    def __call__(self, w: Words) -> str:
        """The words of a step that it covers, if it needs any."""
        w = w.barring(self._cleared)
        if self._clue:
            # The step has given the set, which says what its own cells keep.
            if not (outside := w.removed & ~w.model.scope(self.cells)):
                return ""
            result = w.concluding(outside).result()
            if self._is_shown:
                return f"Also {result}."
            return f"In fact {w.names(self.cells)} use up {braces(self.digits)}: {result}."
        groups = (self.board.shared_group(*self.cells, target) for target in w.model.variables_in(w.removed))
        houses, digits = listed(dict.fromkeys(group.name for group in groups if group)), braces(self.digits)
        is_named, result = self.cells == self._changed and self._is_shown, w.result()
        if (cleared := w.cleared(self.cells)) != result:
            return f"So {cleared}." if is_named else f"Now {w.names(self.cells)} use up {digits}, so {cleared}."
        if is_named:
            return f"That {digits} {_SETS.get(len(self.cells), 'set')} clears {houses}: {result}."
        return f"Now {w.names(self.cells)} use up {digits} in {houses}: {result}."


def _needy_clue(deduction: Deduction) -> Relation | None:
    """The clue, if a step rests only on digits that one clue needs."""
    clues = {cite.relation if isinstance(cite, Needs) else None for cite in deduction.cites}
    return clues.pop() if len(clues) == 1 and is_plain(deduction) else None
