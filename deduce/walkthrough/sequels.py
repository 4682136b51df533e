"""Steps that only carry on from another: they are brought up behind it, and do not give its reason again.

Cells that are resolved clear their houses; a pattern is used once, for all that is wanted of it; and a house that
locks several digits in the same cells does so in one breath.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ..core.bits import union
from ..core.facts import Relation
from ..core.proof import Citation, Clause, HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move, words_for
from ..tables.board import Board
from ..words import Words, braces, listed
from .glances import clue_of
from .premises import scope_of

#: By its size, how hard it is to spot a set among cells that no step has pointed at; and to use any other.
_UNAIDED, _AIDED = {2: 3.0, 3: 3.6}, 2.6
_SETS = {2: "pair", 3: "triple"}


def followed_up(board: Board, moves: Sequence[Move]) -> list[Move]:
    """The moves, with each sequel straight after the step that it follows from."""
    told, at = list(moves), 0
    hardest = max((move.deduction.difficulty for move in moves), default=0)
    while at < len(told):
        lead, resolved, passed, end = told[at], _Resolved(board, told[at], hardest), 0, at + 1
        live, known = _after(board, lead), lead.known | lead.deduction.placed
        for index in range(end, len(told) if resolved.cells or _is_plain(lead.deduction) else 0):
            move = told[index]
            removed = move.deduction.removed
            repeats = _is_same(board, lead, move) or _is_other_digit(board, lead, move)
            if removed & passed or not (repeats or resolved.covers(move)):
                # A step on one clue can be worded for any candidates. Any other must find its pattern whole.
                passed |= 0 if clue_of(move) else scope_of(board, move.deduction)
                continue
            told[end:index] = [other._replace(candidates=other.candidates & ~removed) for other in told[end:index]]
            deduction = move.deduction if repeats else resolved.citing(move.deduction)
            told[end : index + 1] = [Move(move.technique, deduction, live, known), *told[end:index]]
            live, end = live & ~removed, end + 1
        at = end
    return told


def _after(board: Board, move: Move) -> int:
    return move.candidates & ~move.deduction.removed & ~board.struck_by(move.deduction.placed)


def _is_plain(deduction: Deduction) -> bool:
    """Whether it only removes candidates, and rests on nothing but cells, houses, or what a clue needs."""
    simple = not (deduction.placed or deduction.cases or deduction.chain or deduction.split or deduction.looks_at)
    clauses = all(isinstance(cite, HasValue | HasDigit | Needs) for cite in deduction.cites)
    return simple and clauses and bool(deduction.removed and deduction.cites)


def _is_same(board: Board, lead: Move, move: Move) -> bool:
    """Whether they are one pattern, used twice for different candidates."""
    if lead.technique is not move.technique or not (_is_plain(lead.deduction) and _is_plain(move.deduction)):
        return False
    one, other = ([(c.mask, c.scope) for c in m.deduction.cites if isinstance(c, Clause)] for m in (lead, move))
    return one == other and not scope_of(board, move.deduction) & (lead.candidates ^ move.candidates)


def _locked_digit(move: Move) -> HasDigit | None:
    """The clause of a step that rests on one digit's places in one house."""
    cites = move.deduction.cites
    return cites[0] if len(cites) == 1 and isinstance(cites[0], HasDigit) and _is_plain(move.deduction) else None


def _is_other_digit(board: Board, lead: Move, move: Move) -> bool:
    """Whether the lead's house locks a second digit in the same house or cells."""
    one, other = _locked_digit(lead), _locked_digit(move)
    if not (one and other) or one.house is not other.house or one.digit == other.digit:
        return False
    places, others = (board.model.variables_in(clause.mask & lead.candidates) for clause in (one, other))
    group = board.shared_group(*places, *board.model.variables_in(lead.deduction.removed))
    is_alike = set(others) <= set(group.variables if group else places)
    return is_alike and not move.deduction.removed & ~board.struck_by_all(other.mask & lead.candidates)


class _Resolved:
    """The pair, triple or larger set that a step completes, or shows that a clue holds; no cells if there is none."""

    def __init__(self, board: Board, lead: Move, hardest: float) -> None:
        self.board, self.cells, self.digits = board, list[int](), list[int]()
        model, deduction = board.model, lead.deduction
        self._changed = model.variables_in(deduction.removed & model.cell_candidates)
        self._cleared, self._difficulty, self._clue = 0, deduction.difficulty, _needy_clue(deduction)
        if self._clue:
            self._of_clue(words_for(board, lead), deduction, self._clue)
        if self._changed and not self.cells and not deduction.cases:
            self._clue = None
            self._of_cells(Words(board, _after(board, lead), lead.known | deduction.placed))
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
        """The words of a step that it covers."""
        if self._clue:
            return f"Also {w.result()}."
        groups = (self.board.shared_group(*self.cells, target) for target in w.model.variables_in(w.removed))
        houses, digits = listed(dict.fromkeys(group.name for group in groups if group)), braces(self.digits)
        if self.cells == self._changed:
            return f"That {digits} {_SETS.get(len(self.cells), 'set')} clears {houses}: {w.result()}."
        return f"Then {w.names(self.cells)} use up {digits} in {houses}: {w.result()}."


def _needy_clue(deduction: Deduction) -> Relation | None:
    """The clue, if a step rests only on digits that one clue needs."""
    clues = {cite.relation if isinstance(cite, Needs) else None for cite in deduction.cites}
    return clues.pop() if len(clues) == 1 and _is_plain(deduction) else None


def is_sequel(board: Board, lead: Move, move: Move) -> bool:
    """Whether a move, told straight after the lead or its other sequels, carries on from it."""
    return (
        _is_same(board, lead, move) or _is_other_digit(board, lead, move) or isinstance(move.deduction.say, _Resolved)
    )


def line_text(board: Board, moves: Sequence[Move], said: set[str] | None) -> str:
    """A step and its sequels."""
    lead, *sequels = moves
    same = union(move.deduction.removed for move in sequels if _is_same(board, lead, move))
    alike = union(move.deduction.removed for move in sequels if _is_other_digit(board, lead, move))
    cleared = union(move.deduction.removed for move in sequels) & ~same & ~alike
    w = words_for(board, lead, said)
    texts = [lead.deduction.say(w.concluding(w.removed | same, w.placed))]
    w = Words(board, _after(board, lead) & ~same, lead.known | lead.deduction.placed)
    if alike:
        digits = w.values_of(alike)
        cells = {tuple(board.model.variables_in(alike & board.digit_masks[digit])) for digit in digits}
        is_as_before = cells == {tuple(board.model.variables_in(lead.deduction.removed | same))}
        texts.append(f"Likewise {listed(digits)}{'' if is_as_before else f': {w.concluding(alike).result()}'}.")
    if cleared:
        say = next(move.deduction.say for move in sequels if isinstance(move.deduction.say, _Resolved))
        texts.append(say(Words(board, w.candidates & ~alike, w.known, cleared)))
    return " ".join(texts)
