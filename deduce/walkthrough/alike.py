"""One argument on many clues: its steps are brought together, and its reason is given once.

The steps are those that a clue allows on an empty grid. They rest on no other step, so they can be told early.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from ..core.bits import bits, union
from ..core.facts import Relation, Sum
from ..solve.loop import Move, words_for
from ..tables.board import Board
from ..words import Words
from .glances import allowed_beside, clue_of, is_derived
from .premises import scope_of
from .subjects import named_together

_FEWEST_ALIKE = 2
#: A longer clue takes too long to work through on an empty grid.
_LONGEST_CLUE = 9


def _supports(board: Board) -> Callable[[Relation], int]:
    return cache(lambda clue: allowed_beside(board, clue, 0))


def argument(board: Board, move: Move) -> object:
    """For a step that needs nothing but its clue, a value that it shares with such steps on like clues; else None."""
    clue, deduction = clue_of(move), move.deduction
    if clue is None or clue.rule is None or is_derived(clue) or len(clue.variables) > _LONGEST_CLUE:
        return None
    if deduction.placed or deduction.contradiction or clue.scope & (move.known | ~board.model.cell_candidates):
        return None
    if deduction.removed & (board.table(_supports)(clue) | ~clue.scope):
        return None
    numbers = tuple(value for value in clue.rule.table.values() if isinstance(value, int))
    return move.technique.name, clue.rule.sentence, clue.name.noun, clue.name.label, numbers


def _points(board: Board, move: Move) -> set[object]:
    """Each digit that such a step removes, with the part that its cell plays: its weight, and what it can hold."""
    clue, model = clue_of(move), board.model
    assert clue is not None
    weights, support = clue.weights if isinstance(clue, Sum) else {}, board.table(_supports)(clue)
    lost = ((model.variable_of[c], model.value_of[c]) for c in bits(move.deduction.removed))
    return {(weights.get(cell), tuple(model.values_in(support, cell)), digit) for cell, digit in lost}


def _repeats(board: Board, moves: Sequence[Move]) -> Iterator[bool]:
    """For each move of one argument, whether the earlier ones have made all its points."""
    made = set[object]()
    for move in moves:
        points = _points(board, move)
        yield points <= made
        made |= points


def _is_repetitive(board: Board, moves: Sequence[Move]) -> bool:
    return len(moves) >= _FEWEST_ALIKE and any(_repeats(board, moves))


def is_one_argument(board: Board, moves: Sequence[Move]) -> bool:
    kinds = {argument(board, move) for move in moves} if moves[1:] else {None}
    return len(kinds) == 1 and None not in kinds and _is_repetitive(board, moves)


def gathered(board: Board, moves: Sequence[Move]) -> list[Move]:
    """The moves, with those of each repeated argument brought forward to the first of them."""
    told = list(moves)
    for at in range(len(told)):
        if (kind := argument(board, told[at])) is None or (at and argument(board, told[at - 1]) == kind):
            continue
        alike, passed = list[Move](), list[Move]()
        for move in told[at:]:
            joins = argument(board, move) == kind and all(_may_pass(board, move, other) for other in passed)
            (alike if joins else passed).append(move)
        alike.sort(key=lambda move: -len(_points(board, move)))
        if _is_repetitive(board, alike):
            first, gone = told[at], 0
            ordered = sorted(zip(_repeats(board, alike), alike, strict=True), key=lambda entry: entry[0])
            del told[at:]
            for _, move in ordered:
                told.append(move._replace(candidates=first.candidates & ~gone, known=first.known))
                gone |= move.deduction.removed
            told += [move._replace(candidates=move.candidates & ~gone) for move in passed]
    return told


def _may_pass(board: Board, move: Move, other: Move) -> bool:
    """Whether the other step reads as well after this one. If it is harder, the solve made it after this one too."""
    if other.deduction.reveals or other.deduction.removed & move.deduction.removed:
        return False
    if clue_of(other) or other.deduction.difficulty > move.deduction.difficulty:
        return True
    return not scope_of(board, other.deduction) & move.deduction.removed


def by_line(board: Board, moves: Sequence[Move]) -> Iterator[tuple[bool, list[Move]]]:
    """For each line that tells one argument: whether it only repeats a point, and its moves."""
    for repeats, entries in groupby(zip(_repeats(board, moves), moves, strict=True), lambda entry: entry[0]):
        run = [move for _, move in entries]
        yield from [(True, run)] if repeats else ((False, [move]) for move in run)


def alike_lines(board: Board, moves: Sequence[Move], said: set[str] | None) -> Iterator[str]:
    """The moves that make a new point, in full; and the others by their clues and results."""
    for repeats, run in by_line(board, moves):
        yield (
            _likewise(board, run, moves)
            if repeats
            else run[0].deduction.say(_in_general(words_for(board, run[0], said)))
        )


def _likewise(board: Board, moves: Sequence[Move], every: Sequence[Move]) -> str:
    w, model = words_for(board, moves[0]), board.model
    clues = [clue for clue in map(clue_of, moves) if clue]
    removed = union(move.deduction.removed for move in moves)
    barred = union(clue.scope & ~board.table(_supports)(clue) for clue in clues)
    results = w.concluding(removed).barring(barred).result()
    # A clue that is one cell, such as "the odd cell r1c1", is named by its result.
    named = (c.name for c in clues if c.name.link or [c.name.place] != [model.names[v] for v in c.variables])
    names = named_together(dict.fromkeys(named)) * (len({clue.name for clue in map(clue_of, every) if clue}) > 1)
    return f"Likewise{names and ' for '}{names}: {results}."


def _in_general(w: Words) -> Words:
    """An empty grid, so that the reason suits the other clues too, unless the result would then read differently."""
    empty = Words(w.board, w.model.everything, 0, w.removed, 0, w.said)
    return empty if empty.result() == w.result() else w
