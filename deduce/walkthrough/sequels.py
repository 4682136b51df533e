"""Steps that only carry on from another: they are brought up behind it, and do not give its reason again.

Cells that are resolved clear their houses; a pattern is used once, for all that is wanted of it; and an argument that
holds for several digits or cells is made for one of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import eq

from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.proof import Clause, HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move, words_for
from ..tables.board import Board
from ..words import Words, listed
from ..words.typesetting import without_cells
from .glances import clue_of, is_derived
from .premises import scope_of
from .resolved import Resolved, after, is_plain


def followed_up(board: Board, moves: Sequence[Move]) -> list[Move]:
    """The moves, with each sequel straight after the step that it follows from."""
    told, at = list(moves), 0
    hardest = max((move.deduction.difficulty for move in moves), default=0)
    while at < len(told):
        lead, resolved, passed, end = told[at], Resolved(board, told[at], hardest), 0, at + 1
        live, known = after(board, lead), lead.known | lead.deduction.placed
        for index in range(end, len(told) if resolved.cells or is_plain(lead.deduction) else 0):
            move = told[index]
            removed = move.deduction.removed
            repeats = _repeats(board, lead, move)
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


def _repeats(board: Board, lead: Move, move: Move) -> bool:
    """Whether a move makes the lead's argument again, and so may be brought up behind it."""
    return _is_same(board, lead, move) or _is_other_digit(board, lead, move) or _is_same_shape(board, lead, move)


def _is_same(board: Board, lead: Move, move: Move) -> bool:
    """Whether they are one pattern, used twice for different candidates."""
    if lead.technique is not move.technique or not (is_plain(lead.deduction) and is_plain(move.deduction)):
        return False
    one, other = ([(c.mask, c.scope) for c in m.deduction.cites if isinstance(c, Clause)] for m in (lead, move))
    return one == other and not scope_of(board, move.deduction) & (lead.candidates ^ move.candidates)


def _locked_digit(move: Move) -> HasDigit | None:
    """The clause of a step that rests on one digit's places in one house."""
    cites = move.deduction.cites
    return cites[0] if len(cites) == 1 and isinstance(cites[0], HasDigit) and is_plain(move.deduction) else None


def _is_other_digit(board: Board, lead: Move, move: Move) -> bool:
    """Whether the lead's house locks a second digit in the same house or cells."""
    one, other = _locked_digit(lead), _locked_digit(move)
    if not (one and other) or one.house is not other.house or one.digit == other.digit:
        return False
    places, others = (board.model.variables_in(clause.mask & lead.candidates) for clause in (one, other))
    group = board.shared_group(*places, *board.model.variables_in(lead.deduction.removed))
    is_alike = set(others) <= set(group.variables if group else places)
    return is_alike and not move.deduction.removed & ~board.struck_by_all(other.mask & lead.candidates)


def _shape(board: Board, move: Move) -> list[object]:
    """For a pattern or chain on one digit, the cells of its clauses and of its nodes; for any other step, nothing."""
    deduction = move.deduction
    nodes = [cite.mask & move.candidates for cite in deduction.cites if isinstance(cite, HasDigit | Needs)]
    if not 1 < len(nodes) == len(deduction.cites) or deduction.placed or deduction.cases or not deduction.removed:
        return []
    if all((union(nodes) | deduction.removed) & ~digit for digit in board.digit_masks):
        return []
    return [board.model.variables_in(node) for node in (*nodes, *deduction.chain)]


def _is_same_shape(board: Board, lead: Move, move: Move) -> bool:
    """Whether a second digit makes the lead's pattern or chain, in the very same cells."""
    if lead.technique is not move.technique or not (shape := _shape(board, lead)) or shape != _shape(board, move):
        return False
    return not scope_of(board, move.deduction) & (after(board, lead) ^ move.candidates)


def _is_echo(board: Board, lead: Move, move: Move) -> bool:
    """Whether a step that comes straight after the lead makes the same argument for another cell."""
    one, other = lead.deduction, move.deduction
    if lead.technique is not move.technique or one.placed or other.placed or not other.removed:
        return False
    if clue_of(move):
        return _reads_alike(board, lead, move)
    if one.cases or other.cases:
        inferences = ([_gist(step) for case in each.cases for step in case.steps] for each in (one, other))
        return len(one.cases) == len(other.cases) == 1 and eq(*inferences) and _is_twin(board, lead, move, 0)
    if not one.cites or _gist(one)[0] != _gist(other)[0] or one.chain or is_plain(one):
        return False
    clue, *obstacles = one.cites
    if isinstance(clue, Relation) and obstacles and all(isinstance(each, HasValue) for each in obstacles):
        # The clue must leave that cell a digit, whichever of its own cells this is about.
        is_unchanged = not union(each.scope for each in obstacles) & (lead.candidates ^ move.candidates)
        return is_unchanged and not (one.removed | other.removed) & ~clue.scope
    return _is_twin(board, lead, move, scope_of(board, one))


def _reads_alike(board: Board, lead: Move, move: Move) -> bool:
    """Whether two steps on parts of one clue would be told in the same words, but for the cells that they name."""
    one, other = clue_of(lead), clue_of(move)
    if not (one and other) or one.name != other.name or is_derived(one) or is_derived(other):
        return False
    first, second = words_for(board, lead), words_for(board, move)
    if first.values_of(first.removed) != second.values_of(second.removed):
        return False
    return without_cells(lead.deduction.say(first)) == without_cells(move.deduction.say(second))


def _gist(deduction: Deduction) -> tuple[list[object], int, int]:
    cites = [(cite.mask, cite.scope) if isinstance(cite, Clause) else cite for cite in deduction.cites]
    return list(cites), deduction.removed, deduction.placed


def _is_twin(board: Board, lead: Move, move: Move, scope: int) -> bool:
    """Whether each takes the same digit from one cell, and the two stand alike to the clues and candidates in scope."""
    model, removed = board.model, lead.deduction.removed | move.deduction.removed
    if removed.bit_count() != 2 or removed & ~model.cell_candidates:
        return False
    one, other = bits(removed)
    clues = [cite.scope for cite in lead.deduction.cites if isinstance(cite, Relation)]
    apart = (board.strikes[one] ^ board.strikes[other]) & ~model.scope(model.variables_in(removed))
    is_alike = not apart & scope & lead.candidates and all((clue & removed) in (0, removed) for clue in clues)
    return is_alike and model.value_of[one] == model.value_of[other]


def is_sequel(board: Board, line: Sequence[Move], move: Move) -> bool:
    """Whether a move, told straight after a lead and its other sequels, carries on from that lead."""
    if _clears(move) or _repeats(board, line[0], move):
        return True
    # A line ends with what it clears, and an echo may rest on that.
    return not any(map(_clears, line)) and _is_echo(board, line[0], move)


def _clears(move: Move) -> bool:
    return isinstance(move.deduction.say, Resolved)


def line_text(board: Board, moves: Sequence[Move], said: set[str] | None) -> str:
    """A step and its sequels."""
    lead, *sequels = moves
    clearing: dict[Resolved, int] = {}
    for move in sequels:
        if isinstance(move.deduction.say, Resolved):
            clearing[move.deduction.say] = clearing.get(move.deduction.say, 0) | move.deduction.removed
    cleared = union(clearing.values())
    same = union(move.deduction.removed for move in sequels if _is_same(board, lead, move)) & ~cleared
    alike = union(move.deduction.removed for move in sequels) & ~cleared & ~same
    w = words_for(board, lead, said)
    texts = [lead.deduction.say(w.concluding(w.removed | same, w.placed))]
    w = Words(board, after(board, lead) & ~same, lead.known | lead.deduction.placed)
    if alike and _locked_digit(lead):
        digits = w.values_of(alike)
        cells = {tuple(board.model.variables_in(alike & board.digit_masks[digit])) for digit in digits}
        is_as_before = cells == {tuple(board.model.variables_in(lead.deduction.removed | same))}
        texts.append(f"Likewise {listed(digits)}{'' if is_as_before else f': {w.concluding(alike).result()}'}.")
    elif alike:
        texts.append(f"Likewise {w.none_of(alike)}.")
    live = w.candidates & ~alike
    for resolved, removed in clearing.items():
        texts.append(resolved(Words(board, live, w.known, removed)))
        live &= ~removed
    return " ".join(filter(None, texts))
