"""Groups moves into numbered passages: steps about one clue are joined, and runs of singles folded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.proof import HasDigit
from ..solve.loop import Leg, Move, words_for
from ..tables.board import Board
from ..words import listed
from .alike import alike_lines, argument, is_one_argument
from .glances import AT_A_GLANCE, allowed_beside, clue_of, is_derived, open_count
from .subjects import subjects

#: The most digits in one passage of singles, and the most steps in any other.
_LONGEST_RUN, _MOST_JOINED = 12, 3
_MOST_CAUSES = 3
#: A harder pattern needs a picture to itself.
_HARDEST_JOINED = 2.9
_SINGLES_LESSON = 'Brackets name the house or clue that forces each digit; "naked" means a cell\'s last candidate.'


class Passage(NamedTuple):
    """One numbered paragraph. Its text has a line for each reason that it joins, or each inference of a what-if."""

    number: int
    heading: str
    text: str
    #: What the technique is, where it first appears.
    lesson: str
    moves: tuple[Move, ...]
    board: Board
    folded: bool = False
    #: The fogged cells that it peeks at.
    under: frozenset[int] = frozenset()

    @property
    def lines(self) -> list[str]:
        """The text that stands under the heading, before any inferences."""
        return self.text.split("\n")[: len(self.moves)]

    @property
    def inferences(self) -> list[str]:
        return self.text.split("\n")[len(self.moves) :]

    @property
    def reasoned(self) -> bool:
        """Whether it is more than a run of singles or a reveal."""
        return not (self.folded or self.moves[0].deduction.reveals)

    @property
    def difficulty(self) -> float:
        return max(move.deduction.difficulty for move in self.moves)

    @property
    def placed(self) -> int:
        return union(move.deduction.placed for move in self.moves)

    @property
    def removed(self) -> int:
        return union(move.deduction.removed for move in self.moves)


def passages(board: Board, moves: Sequence[Move], *, short: bool, fold: bool = True) -> list[Passage]:
    """The moves as passages: one for each unless `short`. Without `fold`, each single is told in full."""
    return _passages([(board, moves, frozenset())], short, fold)


def passages_of(legs: Iterable[Leg], *, short: bool) -> list[Passage]:
    return _passages([(leg.end.board, leg.moves, leg.under) for leg in legs], short, True)


def _passages(legs: Iterable[tuple[Board, Sequence[Move], frozenset[int]]], short: bool, fold: bool) -> list[Passage]:
    found: list[Passage] = []
    taught, met = set[str](), set[str]()
    said: set[str] | None = set() if short else None
    for board, moves, under in legs:
        for group, reasons in _groups(board, moves, fold, met) if short else (((move,), []) for move in moves):
            technique = group[0].technique
            if reasons:
                heading, lesson, text = "Singles", _SINGLES_LESSON, _run_text(board, group, reasons)
            else:
                heading, lesson = technique.heading, technique.lesson
                each = (move.deduction.say(words_for(board, move, said)) for move in group)
                text = "\n".join(alike_lines(board, group, said) if is_one_argument(board, group) else each)
            heading += " (peeking)" * (bool(under) and not group[0].deduction.reveals)
            new = "" if lesson in taught else lesson
            found.append(Passage(len(found) + 1, heading, text, new, group, board, bool(reasons), under))
            taught.add(lesson)
    return found


def _groups(
    board: Board, moves: Sequence[Move], fold: bool, met: set[str]
) -> Iterator[tuple[tuple[Move, ...], list[str]]]:
    """The moves of each passage; for a run of singles, with where to look for each. It adds to the techniques `met`."""
    runs = (tuple(run) for _, run in groupby(moves, lambda move: argument(board, move)))
    for alike, stretch in groupby(runs, lambda run: is_one_argument(board, run)):
        if alike:
            for run in stretch:
                met.add(run[0].technique.name)
                yield run, []
        else:
            yield from _joined(board, [move for run in stretch for move in run], fold, met)


def _joined(
    board: Board, moves: Sequence[Move], fold: bool, met: set[str]
) -> Iterator[tuple[tuple[Move, ...], list[str]]]:
    reasoned = []
    for move in moves:
        reason = _where_to_look(board, move, move.technique.name in met) if fold else ""
        reasoned.append((move, reason))
        if not reason:
            met.add(move.technique.name)
    for topic, entries in groupby(reasoned, lambda entry: None if entry[1] else _topic(board, entry[0], fold)):
        run = list(entries)
        parts = -(-len(run) // (_LONGEST_RUN if topic is None else _MOST_JOINED))
        for part in range(parts):
            piece = run[len(run) * part // parts : len(run) * (part + 1) // parts]
            yield tuple(move for move, _ in piece), [reason for _, reason in piece if reason]


def _topic(board: Board, move: Move, loosely: bool) -> object:
    """Steps in a row with one topic share a passage: those on one clue or house, or `loosely` easy ones of a kind."""
    clue = clue_of(move)
    if clue is None:
        deduction = move.deduction
        plain = deduction.difficulty <= _HARDEST_JOINED and not (deduction.cases or deduction.chain or deduction.placed)
        return (move.technique.name, subjects(words_for(board, move), move.deduction)[:1]) if plain else object()
    if is_derived(clue):
        return object()
    easy = loosely and move.deduction.difficulty <= AT_A_GLANCE
    return move.technique.name, None if easy else clue.name


def _where_to_look(board: Board, move: Move, familiar: bool) -> str:
    """For a digit that one look at a house, cell or clue gives, where to look; for any other step, nothing.

    A clue with other cells still open can be read at a glance only once its technique is `familiar`.
    """
    deduction, model = move.deduction, board.model
    if deduction.removed or deduction.placed.bit_count() != 1:
        return ""
    if move.technique.single:
        clause = deduction.cites[0]
        return clause.house.name.bare if isinstance(clause, HasDigit) else "naked"
    clue = clue_of(move)
    if clue is None or clue.rule is None or is_derived(clue):
        return ""
    (cell,) = model.variables_in(deduction.placed)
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


def _run_text(board: Board, moves: Sequence[Move], reasons: Sequence[str]) -> str:
    parts = []
    for reason, run in groupby(zip(moves, reasons, strict=True), lambda entry: entry[1]):
        parts.append(f"{', '.join(words_for(board, move).result() for move, _ in run)} ({reason})")
    return f"{'; '.join(parts)}."
