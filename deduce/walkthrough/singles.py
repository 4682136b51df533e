"""Runs of digits that each take one look, ordered and told as a solver scans: one digit at a time, box by box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.proof import HasDigit
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..tables.board import Board
from ..words import Words, in_words, listed
from .glances import AT_A_GLANCE, allowed_beside, clue_of, is_derived, open_count
from .subjects import clues_in_brief

#: Where to look for a digit that has one place in its region. It is the commonest reason, and needs no bracket.
IN_ITS_REGION = "its region"
_MOST_CAUSES, _FIRST_FEW = 3, 5


def region_noun(board: Board) -> str:
    return "box" if board.model.grid.has_boxes else "region"


def legend(board: Board) -> str:
    """How to read a run. Whoever takes on a variant knows what a naked single is."""
    plain = f"Without brackets, it is the digit's last place in its {region_noun(board)}." * bool(board.region_guards)
    terms = 'Brackets name the line that has no other place for it; "naked" is a cell\'s last candidate.'
    return plain if board.model.rules and plain else f"{plain} {terms}".strip()


def _in_regions(board: Board) -> list[list[HasDigit]]:
    """By digit, its clause in each region."""
    regions = [number for number, house in enumerate(board.houses) if house.kind == "region"]
    return [[], *([board.has_digit(number, digit) for number in regions] for digit in board.model.grid.digits)]


def _is_glance(move: Move) -> bool:
    deduction = move.deduction
    if deduction.removed or deduction.placed.bit_count() != 1:
        return False
    clue = clue_of(move)
    return move.technique.single or bool(clue and not is_derived(clue) and deduction.difficulty <= AT_A_GLANCE)


def _in_region(move: Move) -> bool:
    clause = move.deduction.cites[0] if move.technique.single else None
    return isinstance(clause, HasDigit) and clause.house.kind == "region"


def scanned(board: Board, moves: Sequence[Move]) -> list[Move]:
    """The moves, with each run of singles in an order that follows one digit as far as it goes."""
    model = next(filter(_in_region, moves), None)
    if model is None:
        return list(moves)
    runs = groupby(moves, _is_glance)
    return [move for glances, run in runs for move in (_scan(board, list(run), model) if glances else run)]


def _scan(board: Board, run: Sequence[Move], model: Move) -> Iterator[Move]:
    """The same digits, found in regions where they can be. `model` is such a step, and lends its technique."""
    candidates, known = run[0].candidates, run[0].known
    wanted, digit = union(move.deduction.placed for move in run), 0
    while wanted:
        left = (other for other in board.model.grid.digits if board.digit_masks[other] & wanted)
        sweep = _sweep(board, digit, candidates, wanted) or max(
            (_sweep(board, other, candidates, wanted) for other in left), key=len
        )
        found = [
            (model.technique, Deduction(model.deduction.difficulty, partial(_say, clause), (clause,), 0, place))
            for clause, place in sweep
        ]
        # All that came before the first of the other moves is placed by now, so it still holds.
        for technique, deduction in found or [next(move[:2] for move in run if move.deduction.placed & wanted)]:
            yield Move(technique, deduction, candidates, known)
            placed = deduction.placed
            candidates, known, wanted = candidates & ~board.struck_by(placed), known | placed, wanted & ~placed
            digit = board.model.value_of[placed.bit_length() - 1]


def _sweep(board: Board, digit: int, candidates: int, wanted: int) -> list[tuple[HasDigit, int]]:
    """The regions in which a digit has one wanted place, each once those before it are filled."""
    found: list[tuple[HasDigit, int]] = []
    waiting = [clause for clause in board.table(_in_regions)[digit] if clause.mask & wanted]
    while ready := [each for each in waiting if (each.mask & candidates).bit_count() == 1]:
        found.append((ready[0], place := ready[0].mask & candidates))
        waiting.remove(ready[0])
        candidates &= ~board.strikes[place.bit_length() - 1]
    return found


def _say(clause: HasDigit, w: Words) -> str:
    return f"In {clause.house.name}, {clause.digit} has one place: {w.result()}."


def where_to_look(board: Board, move: Move, familiar: bool) -> str:
    """For a digit that one look at a house, cell or clue gives, where to look; for any other step, nothing.

    A clue with other cells still open can be read at a glance only once its technique is `familiar`.
    """
    deduction, model = move.deduction, board.model
    if deduction.removed or deduction.placed.bit_count() != 1:
        return ""
    if move.technique.single:
        clause = deduction.cites[0]
        if not isinstance(clause, HasDigit):
            return "naked"
        return IN_ITS_REGION if _in_region(move) else clause.house.name.bare if clause.house.rule else clause.house.kind
    clue = clue_of(move)
    if clue is None or clue.rule is None or is_derived(clue):
        return ""
    (cell,) = model.variables_in(deduction.placed)
    if move.candidates & model.masks[cell] == deduction.placed:
        return "naked"
    alike = {other.name for other in board.relations_at[cell] if other.name.kind == clue.name.kind}
    # A clue that is one cell, such as "the odd cell r1c1", need not name it twice.
    own_cell = "" if clue.name.link else clue.name.place
    name = clue.name.noun if own_cell == model.names[cell] else clue.name.kind if len(alike) == 1 else clue.name.bare
    if open_count(clue, move.known) == 1:
        return name
    causes = _causes(board, move, clue, cell) if familiar and deduction.difficulty <= AT_A_GLANCE else []
    if len(causes) == 1 and any({cell, *causes} <= set(unknown.cells) for unknown in model.unknowns.values()):
        return f"coloured like {model.names[causes[0]]}"
    if not 0 < len(causes) <= _MOST_CAUSES:
        return ""
    others = [model.names[cause] for cause in causes if model.names[cause] != own_cell]
    return f"{name}, with {listed(others)}" if others else name


def _causes(board: Board, move: Move, clue: Relation, cell: int) -> list[int]:
    """A few filled cells of a clue that by themselves leave the cell one of its candidates; none if none do."""
    others = move.candidates & board.model.masks[cell] & ~move.deduction.placed
    digits = move.known & clue.scope
    if not digits or allowed_beside(board, clue, digits) & others:
        return []
    # One digit may be enough where dropping them in turn would keep two.
    for candidate in bits(digits):
        if not allowed_beside(board, clue, 1 << candidate) & others:
            return [board.model.variable_of[candidate]]
    for candidate in bits(digits):
        if not allowed_beside(board, clue, digits ^ 1 << candidate) & others:
            digits ^= 1 << candidate
    return board.model.variables_in(digits)


def like_digits(board: Board, moves: Sequence[Move], reasons: Sequence[str]) -> list[int]:
    """The lengths of the stretches that place one digit for one reason, and so are told as one."""
    digits = (board.model.value_of[move.deduction.placed.bit_length() - 1] for move in moves)
    return [len(list(same)) for _, same in groupby(zip(digits, reasons, strict=True))]


def run_text(board: Board, moves: Sequence[Move], reasons: Sequence[str]) -> str:
    """The digits in order: "r1c1, r2c4 = 5; r3c3 = 2, r7c1 = 4 (naked)"."""
    model, parts = board.model, []
    places = [move.deduction.placed.bit_length() - 1 for move in moves]
    for reason, run in groupby(zip(places, reasons, strict=True), lambda entry: entry[1]):
        digits = groupby((place for place, _ in run), model.value_of.__getitem__)
        told = [f"{', '.join(model.names[model.variable_of[c]] for c in same)} = {digit}" for digit, same in digits]
        parts += told if reason == IN_ITS_REGION else [f"{', '.join(told)} ({reason})"]
    return "; ".join(parts)


def closing_text(board: Board, moves: Sequence[Move], reasons: Sequence[str]) -> str:
    """The run that fills the grid: how it starts, and where to look for the rest, which the solution shows."""
    count = next(
        count for count in accumulate(like_digits(board, moves, reasons)) if count >= min(_FIRST_FEW, len(moves))
    )
    rest = moves[count:]
    if len(rest) <= _FIRST_FEW:
        return run_text(board, moves, reasons)
    names = dict.fromkeys(clue.name for clue in map(clue_of, rest) if clue)
    by_clues = f", some by {clues_in_brief(names, 1)}" * bool(names)
    return (
        f"{run_text(board, moves[:count], reasons[:count])}. The other {in_words(len(rest))} are singles too{by_clues}"
    )
