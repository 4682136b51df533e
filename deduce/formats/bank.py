"""Sorts the lines of a bank into puzzles. Its solutions, titles and statistics are no puzzles."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator

from .bank_pieces import Kind, Piece, reads
from .classic_lines import COMMENT, VARIANT
from .iss_lines import has_givens, is_substantial

#: How far back a solution's puzzle is looked for, since a booklet prints its solutions at the end.
_REMEMBERED = 1000
#: Words that no heading or note would be. They may be what is left of a puzzle.
_STRAY = r"[a-z][^:=]*+(?<! \d)(?<! \d\d)|[\d.]{5,}+|[^\w\s]{1,4}+(?<![-=*~_\]}])"
_NAMED = (
    r"""(?i)^\W*+(?:title|name)\s*+[:=]\s*+(.+)|<(?:title|name)>([^<]++)|<\w[^<>]*?\s(?:title|name)=["']([^"<]*)["']"""
)


def puzzles(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A puzzle is held back until the next begins, in case its rules follow; or until the input makes us wait."""
    held: Piece | None = None
    unsolved: deque[Piece] = deque(maxlen=_REMEMBERED)
    # Once a puzzle has had several sections, no other is given out early.
    given = sectioned = False
    for piece in _headed(pieces):
        if piece.kind is Kind.PAUSE:
            if held and not (given or sectioned or held.full):
                given = True
                yield held
        elif held and _belongs_with(held, piece):
            held.join(piece)
            given, sectioned = False, sectioned or piece.kind is not Kind.WORDS
        elif piece.kind is not Kind.WORDS and not _shown_before(piece, held, unsolved):
            if held and not given and not (held.full and _keeps(held, piece) and not piece.full):
                yield held
            if not piece.full:
                unsolved.append(piece)
            held, given = piece, False
    if held and not given:
        yield held


def _headed(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Give each puzzle the title above it. Of the other words, only those about a variant are passed on."""
    # A variant named at the head of the file holds `everywhere`. `last` is the text of the last puzzle.
    title = variant = everywhere = last = ""
    # Whether the bank has words; whether it starts with them; whether `title` has had no puzzle yet.
    wordy = titled = fresh = False
    for piece in pieces:
        words = piece.text.strip()
        if piece.kind is Kind.WORDS and not re.match(COMMENT, words):
            # Among nothing but puzzles, or among records, such words are more likely a slip than a note.
            if last and not wordy and (last.startswith("{") or re.fullmatch(_STRAY, words)):
                yield Piece(piece.number, words, Kind.OTHER)
                continue
            wordy, titled = True, titled or not last
            if titled and (name := _title_in(words)):
                # Of several lines above a puzzle the first is its title, unless a later one counts the puzzles.
                title = title if fresh and not name[-1].isdigit() else name
                variant, fresh = variant * fresh, True
        if piece.kind is Kind.PAUSE:
            yield piece
        elif piece.kind is not Kind.WORDS:
            last, fresh = words, False
            piece.title, piece.variant = piece.title or title, variant or everywhere
            yield piece
        elif found := re.search(VARIANT, words[:1000]):
            if not last:
                everywhere = found[0]
            elif titled:
                variant = found[0]
            else:
                yield Piece(piece.number, found[0], Kind.WORDS)
    if variant:
        yield Piece(0, variant, Kind.WORDS)


def _title_in(words: str) -> str:
    """What a line calls the puzzles below it. A statistic, a sentence or mere markup calls them nothing."""
    if named := re.search(_NAMED, words[:1000]):
        from html import unescape

        return unescape(named[named.lastindex or 0]).strip(' "')
    words = words.strip(' \t,;"=-*[]').removesuffix(":")
    other = re.search(r"^[<%]|[=\t]|: *\S+$|\.$|(?i:^solution)", words[:101]) or len(words) > 100
    return words if re.search(r"[^\W\d_]{2}", words[:101]) and not other else ""


def _belongs_with(held: Piece, piece: Piece) -> bool:
    """Whether a piece is a further section of a puzzle: its rules, its regions, or the grid for its rules."""
    if piece.kind is Kind.WORDS:
        return held.kind in (Kind.LINE, Kind.DRAWN)
    if piece.kind is Kind.REGIONS:
        return held.kind not in (Kind.REGIONS, Kind.OTHER) and not held.joined
    # A bank may mix classics with other whole puzzles. An empty line is how ISS parts the sections of one.
    parted = piece.number > held.last + 1
    if {held.kind, piece.kind} in ({Kind.KILLER, Kind.LINE}, {Kind.KILLER, Kind.DRAWN}):
        return parted and not (held.joined or held.full or piece.full)
    rules, grid = (piece, held) if piece.kind is Kind.ISS else (held, piece)
    if rules.kind is not Kind.ISS or grid.kind in (Kind.ISS, Kind.OTHER) or grid.full:
        return False
    if rules is held and held.joined or has_givens(rules.text):
        return False
    section = parted or grid.kind is Kind.DRAWN or not is_substantial(rules.text)
    return section and (".Shape~" not in rules.text or reads(f"{held.text}\n{piece.text}"))


def _shown_before(piece: Piece, held: Piece | None, unsolved: deque[Piece]) -> bool:
    """Whether a grid is an earlier puzzle again: solved, further on, or written in another way."""
    if piece.full:
        if held and not held.full and held.kind is not Kind.OTHER and not held.puzzle:
            return True  # The puzzle above is damaged, and is reported.
        return any(_keeps(piece, earlier) for earlier in reversed(unsolved))
    kinds = {piece.kind, held.kind if held else None}
    if not held or Kind.DRAWN not in kinds or not kinds <= {Kind.LINE, Kind.DRAWN}:
        return False
    repeated = held.kind is piece.kind and piece.text in held.text  # A bank may have one puzzle twice.
    return not repeated and not held.joined and _keeps(piece, held)


def _keeps(later: Piece, earlier: Piece) -> bool:
    """Whether one grid has all the givens of another and, if it is full, meets its rules."""
    grid, puzzle = later.puzzle, earlier.puzzle
    if not grid or not puzzle or len(grid.givens) != len(puzzle.givens):
        return False
    kept = all(given in (0, digit) for given, digit in zip(puzzle.givens, grid.givens, strict=True))
    return kept and (any(puzzle.givens) or later.full and bool(puzzle.rules) and puzzle.accepts(grid.givens))
