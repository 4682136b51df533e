"""Groups moves into numbered passages: steps about one clue are joined, and runs of singles folded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..bits import union
from ..board import Board
from ..engine import Move
from ..facts import Relation
from ..proof import HasDigit
from ..words import Words
from .shorten import SINGLES, clue_of

#: The most digits in one passage of singles.
_LONGEST_RUN = 12
_SINGLES_LESSON = (
    "Each digit has only one place in the house named, or is all that the clue named allows, "
    "or is its cell's last candidate (naked)."
)


class Passage(NamedTuple):
    """One numbered paragraph. A what-if's text has a line for each inference."""

    number: int
    heading: str
    text: str
    #: What the technique is, where it first appears.
    lesson: str
    moves: tuple[Move, ...]
    folded: bool = False

    @property
    def difficulty(self) -> float:
        return max(move.deduction.difficulty for move in self.moves)

    @property
    def placed(self) -> int:
        return union(move.deduction.placed for move in self.moves)

    @property
    def removed(self) -> int:
        return union(move.deduction.removed for move in self.moves)


def words_for(board: Board, move: Move, said: set[str] | None = None) -> Words:
    return Words(board, move.candidates, move.known, move.deduction.removed, move.deduction.placed, said)


def passages(board: Board, moves: Sequence[Move], *, short: bool, fold: bool = True) -> list[Passage]:
    """The moves as passages: one for each unless `short`. Without `fold`, each single is told in full."""
    found: list[Passage] = []
    taught: set[str] = set()
    said: set[str] | None = set() if short else None
    for group, folded in _groups(board, moves, fold) if short else (((move,), False) for move in moves):
        technique = group[0].technique
        if folded:
            heading, lesson, text = "Singles", _SINGLES_LESSON, _run_text(board, group)
        else:
            heading, lesson = technique.heading, technique.lesson
            text = " ".join(move.deduction.say(words_for(board, move, said)) for move in group)
        found.append(Passage(len(found) + 1, heading, text, "" if lesson in taught else lesson, group, folded))
        taught.add(lesson)
    return found


def _groups(board: Board, moves: Sequence[Move], fold: bool) -> Iterator[tuple[tuple[Move, ...], bool]]:
    def topic(move: Move) -> object:
        if fold and single_reason(board, move):
            return None
        clue = clue_of(move)
        return (move.technique.name, clue.name) if clue else object()

    for key, run in groupby(moves, topic):
        group = tuple(run)
        if key is not None:
            yield group, False
            continue
        parts = -(-len(group) // _LONGEST_RUN)
        for part in range(parts):
            yield group[len(group) * part // parts : len(group) * (part + 1) // parts], True


def single_reason(board: Board, move: Move) -> str:
    """For a digit that one look at a house, cell or clue gives, where to look; for any other step, nothing."""
    deduction = move.deduction
    if deduction.removed or deduction.placed.bit_count() != 1:
        return ""
    if move.technique.name in SINGLES:
        clause = deduction.cites[0]
        return clause.house.name if isinstance(clause, HasDigit) else "naked"
    clue = clue_of(move)
    if clue is None or clue.rule is None:
        return ""
    model = board.model
    (cell,) = model.variables_in(deduction.placed)
    if any(v != cell and (move.candidates & model.masks[v]).bit_count() > 1 for v in clue.variables):
        return ""
    kind = _kind(clue)
    alike = {other.name for other in board.relations_at[cell] if _kind(other) == kind}
    return kind if len(alike) == 1 else clue.name.removeprefix("the ")


def _kind(clue: Relation) -> str:
    """A clue's name without its place: "15 cage"."""
    return clue.name.removeprefix("the ").split(" at r")[0]


def _run_text(board: Board, moves: Sequence[Move]) -> str:
    parts = []
    for reason, run in groupby(moves, lambda move: single_reason(board, move)):
        digits = " and ".join(words_for(board, move).result() for move in run)
        parts.append(f"{digits} ({reason})")
    return f"{', '.join(parts)}."
