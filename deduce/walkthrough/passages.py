"""Groups moves into lines, and lines into numbered passages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core.bits import union
from ..solve.loop import Leg, Move, words_for
from ..tables.board import Board
from ..words.memory import Memory
from .again import on_clues
from .alike import alike_lines, argument, by_line, is_one_argument
from .glances import AT_A_GLANCE, clue_of, is_derived
from .premises import lost_by, scope_of
from .sequels import is_sequel, line_text
from .singles import IN_ITS_REGION, closing_text, legend, like_digits, region_noun, run_text, where_to_look
from .subjects import subjects

#: The most digits in one passage of singles, and the most reasons in any other.
_LONGEST_RUN, _MOST_JOINED, _MOST_NIBBLES = 16, 3, 4
#: A harder pattern needs a picture to itself.
_HARDEST_JOINED = 3.0
#: Whoever takes on a puzzle knows the techniques that are this much easier than its hardest; on a variant,
#: pairs and triples too.
_WELL_BELOW, _KNOWN_TO_VARIANT_SOLVERS = 1.0, 3.6


class Passage(NamedTuple):
    """One numbered paragraph. Its text has a line for each reason that it joins, or each inference of a what-if."""

    number: int
    heading: str
    text: str
    #: What the technique is, where it first appears.
    lesson: str
    #: For each line before any inferences, the moves that it tells.
    by_line: tuple[tuple[Move, ...], ...]
    board: Board
    folded: bool = False
    #: The fogged cells that it peeks at.
    under: frozenset[int] = frozenset()

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for line in self.by_line for move in line)

    @property
    def headline(self) -> str:
        """The heading with its full stop, unless it is a question."""
        return self.heading + "." * (not self.heading.endswith("?"))

    @property
    def lines(self) -> list[str]:
        """The text that stands under the heading, before any inferences."""
        return self.text.split("\n")[: len(self.by_line)]

    @property
    def inferences(self) -> list[str]:
        return self.text.split("\n")[len(self.by_line) :]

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


class _Line(NamedTuple):
    """A step and its sequels; or digits that one look each gives, with where to look."""

    moves: list[Move]
    glances: list[str]
    #: Whether these digits finish the grid, after the last step that takes any thought.
    closing: bool = False


class _Group(NamedTuple):
    lines: list[_Line]
    #: Whether it is one argument on many clues.
    alike: bool = False
    #: If it is the argument for one digit, that digit.
    goal: int = 0


def passages(board: Board, moves: Sequence[Move], *, short: bool, fold: bool = True) -> list[Passage]:
    """The moves as passages: one for each unless `short`. Without `fold`, each single and lesson is told in full."""
    return _passages([(board, moves, frozenset())], short, fold)


def passages_of(legs: Iterable[Leg], *, short: bool) -> list[Passage]:
    return _passages([(leg.end.board, leg.moves, leg.under) for leg in legs], short, True)


def _passages(legs: Sequence[tuple[Board, Sequence[Move], frozenset[int]]], short: bool, fold: bool) -> list[Passage]:
    found: list[Passage] = []
    taught, met = set[str](), set[str]()
    said = Memory() if short else None
    hardest = max((move.deduction.difficulty for _, moves, _ in legs for move in moves), default=0)
    for board, moves, under in legs:
        for group in _groups(board, moves, fold, met) if short else (_Group([_Line([move], [])]) for move in moves):
            told = [move for line in group.lines for move in line.moves]
            first, folded = told[0], bool(group.lines[0].glances)
            if said is not None:
                said.step = len(found) + 1
            if group.alike:
                texts, lines = list(alike_lines(board, told, said)), [run for _, run in by_line(board, told)]
            else:
                texts = [_text(board, line, said, folded) for line in group.lines]
                lines = [line.moves for line in group.lines]
            heading = "Singles" if folded else first.technique.heading
            if group.goal:
                heading = f"Why {words_for(board, first).one_of(group.goal)}"
            heading += " (peeking)" * (bool(under) and not first.deduction.reveals)
            leads = (line.moves[0] for line in group.lines if not line.glances)
            lessons = [
                move.technique.lesson for move in leads if not (short and fold) or _needs_lesson(board, move, hardest)
            ]
            lessons += [legend(board)] * folded
            lesson = " ".join(dict.fromkeys(each for each in lessons if each not in taught))
            taught.update(lessons)
            parts = tuple(map(tuple, lines))
            found.append(Passage(len(found) + 1, heading, "\n".join(texts), lesson, parts, board, folded, under))
    return found


def _needs_lesson(board: Board, move: Move, hardest: float) -> bool:
    """A step on clues spells its argument out, and the rules say what the clues mean. A named pattern may be new."""
    known = max(hardest - _WELL_BELOW, _KNOWN_TO_VARIANT_SOLVERS if board.model.rules else 0)
    return not on_clues(move) and not move.deduction.cases and move.deduction.difficulty > known


def _text(board: Board, line: _Line, said: Memory | None, folded: bool) -> str:
    if not line.glances:
        return line_text(board, line.moves, said)
    if folded:
        return (closing_text if line.closing else run_text)(board, line.moves, line.glances) + "."
    reason = region_noun(board) if line.glances[0] == IN_ITS_REGION else line.glances[0]
    return f"Then {run_text(board, line.moves, [reason])}."


def _groups(board: Board, moves: Sequence[Move], fold: bool, met: set[str]) -> Iterator[_Group]:
    """The lines of each passage. It adds to the techniques `met`."""
    runs = (list(run) for _, run in groupby(moves, lambda move: argument(board, move)))
    for alike, stretch in groupby(runs, lambda run: is_one_argument(board, run)):
        if alike:
            for run in stretch:
                met.add(run[0].technique.name)
                yield _Group([_Line(run, [])], alike=True)
        else:
            lines = _lines(board, [move for run in stretch for move in run], fold, met)
            if fold and met and lines[-1].glances and _fills_the_grid(board, lines[-1].moves[-1]):
                lines[-1] = lines[-1]._replace(closing=True)
            yield from _with_goals(board, lines) if fold else _by_topic(board, lines, loosely=False)


def _fills_the_grid(board: Board, move: Move) -> bool:
    return ((move.known | move.deduction.placed) & board.model.cell_candidates).bit_count() == board.model.cell_count


def _lines(board: Board, moves: Sequence[Move], fold: bool, met: set[str]) -> list[_Line]:
    lines: list[_Line] = []
    for move in moves:
        glance = where_to_look(board, move, move.technique.name in met) if fold else ""
        last = lines[-1] if lines else None
        if not (last and (last.glances if glance else not last.glances and is_sequel(board, last.moves, move))):
            lines.append(_Line([], []))
        lines[-1].moves.append(move)
        if glance:
            lines[-1].glances.append(glance)
        else:
            met.add(move.technique.name)
    return lines


def _with_goals(board: Board, lines: Sequence[_Line]) -> Iterator[_Group]:
    """Small steps that lead to one digit are the argument for that digit. The others go by topic."""
    waiting: list[_Line] = []
    for line in lines:
        first = line.moves[0]
        if not first.deduction.placed:
            waiting.append(line)
            continue
        ending = _Line([first], line.glances[:1]) if line.glances else line
        nibbles = _leading_to(board, waiting, first) if line.glances or _is_nibble(first) else []
        if len(nibbles) + (not line.glances) > 1:
            yield from _by_topic(board, waiting[: -len(nibbles)], loosely=True)
            yield _Group([*nibbles, ending], goal=first.deduction.placed & -first.deduction.placed)
            waiting = [_Line(line.moves[1:], line.glances[1:], line.closing)] * bool(line.glances[1:])
        else:
            waiting.append(line)
    yield from _by_topic(board, waiting, loosely=True)


def _is_nibble(move: Move) -> bool:
    deduction, clue = move.deduction, clue_of(move)
    small = deduction.difficulty <= _HARDEST_JOINED and not (clue and is_derived(clue))
    return small and not (deduction.cases or deduction.chain or deduction.reveals)


def _leading_to(board: Board, lines: Sequence[_Line], goal: Move) -> list[_Line]:
    """The last few lines, as far back as each is small and takes away something that a later one looks at."""
    looked_at, count = scope_of(board, goal.deduction), 0
    for line in reversed(lines[-_MOST_NIBBLES:]):
        lost = union(lost_by(board, move.deduction) for move in line.moves)
        if any(move.deduction.placed or not _is_nibble(move) for move in line.moves) or not lost & looked_at:
            break
        looked_at |= union(scope_of(board, move.deduction) for move in line.moves)
        count += 1
    return list(lines[len(lines) - count :])


def _by_topic(board: Board, lines: Sequence[_Line], loosely: bool) -> Iterator[_Group]:
    for topic, entries in groupby(lines, lambda line: None if line.glances else _topic(board, line.moves[0], loosely)):
        run = list(entries)
        if topic is None:
            yield from (_Group([piece]) for line in run for piece in ([line] if line.closing else _pieces(board, line)))
        else:
            parts = -(-len(run) // _MOST_JOINED)
            yield from (_Group(run[len(run) * n // parts : len(run) * (n + 1) // parts]) for n in range(parts))


def _pieces(board: Board, line: _Line) -> Iterator[_Line]:
    """A run of singles in even parts, each of which ends with a digit's sweep."""
    total, start, end = len(line.moves), 0, 0
    length = total / -(-total // _LONGEST_RUN)
    for count in like_digits(board, line.moves, line.glances):
        end += count
        if end == total or (end - start >= length and total - end > length / 2):
            yield _Line(line.moves[start:end], line.glances[start:end])
            start = end


def _topic(board: Board, move: Move, loosely: bool) -> object:
    """Steps in a row with one topic share a passage: those on one clue or house, or `loosely` easy ones of a kind."""
    clue, deduction = clue_of(move), move.deduction
    if clue is None:
        plain = _is_nibble(move) and not deduction.placed
        about = [] if loosely else subjects(words_for(board, move), deduction)[:1]
        return (move.technique.name, about) if plain else object()
    if is_derived(clue):
        return object()
    return move.technique.name, None if loosely and deduction.difficulty <= AT_A_GLANCE else clue.name
