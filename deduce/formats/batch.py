"""Streams the puzzles of a file that may hold one or many."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, filterfalse, islice
from typing import BinaryIO, NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from . import load
from .bank import puzzles
from .bank_pieces import Kind, Piece, listed_piece, looks_whole, pieces, reads
from .bank_table import Table
from .classic_lines import COMMENT, Line, strings_in, tidy
from .encoding import parts_of
from .iss_lines import are_several
from .limits import MOST_TEXT
from .recognise import COMPACT, JSON_START, KILLER, KSUDOKU, PAYLOAD, QUERY, SDK_HEADING, SOLO, TOML_LINE, is_toml
from .records import Record, collection, values_in

#: A grid has at least four rows, so a whole puzzle among the first three lines cannot be part of one.
_EARLY = 3
#: How many lines of titles may stand above a table's heading.
_MOST_ABOVE = 20


class Entry(NamedTuple):
    """One puzzle, not yet read, with what its bank calls it. The errors of `load` start with `place`."""

    place: str
    text: str
    title: str = ""

    def load(self, drawn_lines: Sequence[str] = (), fetch: bool = False, strict: bool = False) -> Puzzle:
        try:
            puzzle = load(self.text, drawn_lines=drawn_lines, fetch=fetch, strict=strict)
        except PuzzleError as error:
            # A line of a bank is read alone, as line 1 of its own text.
            problem = str(error) if "\n" in self.text else re.sub(r"^(the JSON, )?line 1[:,] ", r"\1", str(error))
            raise PuzzleError(f"{self.place}: {problem}") from None
        puzzle.title = puzzle.title or self.title
        return puzzle


def entries(file: BinaryIO, name: str) -> Iterator[Entry]:
    """Each puzzle of a bank, or the whole of any other file. No more is read ahead than it takes to tell which."""
    parts, held = parts_of(file), list[str]()
    try:
        if _read_ahead(parts, held):
            yield from (_entry(piece, name) for piece in _pieces(chain(held, parts)))
        elif not all(map(_is_filler, held)):
            yield from _whole_file(held, parts, name)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def _read_ahead(parts: Iterator[str], held: list[str]) -> bool:
    """Hold lines until they prove to be a bank, or end, or are more than one puzzle may have."""
    length = seen = wholes = 0
    in_json = in_document = False
    for part in parts:
        held.append(part)
        line, length = part.rstrip("\n"), length + len(part)
        if not in_document and not _is_filler(line):
            seen += 1
            in_document = not wholes and any(re.match(start, line) for start in (TOML_LINE, SDK_HEADING, KSUDOKU))
            in_json = in_json or not wholes and _opens_json(line) and not _is_record(line)
            if _is_record(line) or not (in_document or in_json) and _is_whole(line):
                wholes += 1
                if seen <= _EARLY or wholes >= _EARLY:
                    return True
        if length > MOST_TEXT:
            return not (in_document or in_json)
    return False


def _whole_file(held: Sequence[str], rest: Iterator[str], name: str) -> Iterator[Entry]:
    """One puzzle over many lines, or a collection in JSON, or a bank whose lines each need a closer look."""
    text = "".join(held).removesuffix("\n")
    body = list(dropwhile(_is_blank, held))
    opening = "".join(body[:3]).lstrip()
    in_json = _opens_json(opening) and not re.match(r"\{.*\n\{|\[.*\]\n\[", "".join(body[:2]))
    if in_json and (listed := _listed(values_in(filterfalse(_is_blank, chain(body, rest))), opening.startswith("["))):
        yield from (Entry(f"{name}, item {piece.number}", piece.text, piece.title) for piece in listed)
    elif in_json and opening.startswith("{") or len(text) > MOST_TEXT or _is_document(text):
        yield Entry(name, text)
    elif _is_bank(text, found := list(_pieces(held))):
        yield from (_entry(piece, name) for piece in found)
    else:
        yield Entry(name, text, found[0].title if found else "")


def _is_bank(text: str, found: Sequence[Piece]) -> bool:
    """Whether a text is better taken as the puzzles that were found in it than as one."""
    if all(piece.kind is Kind.ISS and not piece.joined for piece in found):
        return are_several([piece.text.replace("\n", "") for piece in found])
    if not reads(text):
        return any(piece.puzzle for piece in found[:100]) or sum(looks_whole(piece.text) for piece in found[:100]) > 1
    # Sixteen small puzzles look like a large one, and a damaged puzzle like a remark on the one above.
    apart = len(found) > 1 and all(piece.kind is Kind.LINE or piece.joined for piece in found)
    return apart and any(piece.puzzle for piece in found)


def _listed(values: Iterator[str], in_list: bool) -> Iterator[Piece] | None:
    """The puzzles in JSON values. None if these are one puzzle, or the rows of one."""
    start = list(islice(values, 2))
    if in_list:
        several = any(collection(value) or re.match(JSON_START, value) or looks_whole(value) for value in start)
    else:
        several = any(map(collection, start[:1])) or any(re.match(JSON_START, value) for value in start[1:])
    found = (record for value in chain(start, values) for record in collection(value) or [Record(value)])
    return puzzles(listed_piece(number, record) for number, record in enumerate(found, 1)) if several else None


def _pieces(parts: Iterable[str]) -> Iterator[Piece]:
    return puzzles(pieces(_with_table(_lines(parts))))


def _entry(piece: Piece, name: str) -> Entry:
    place = f"{name}:{piece.number}" + f", item {piece.item}" * bool(piece.item)
    # As a comment, words about a variant get the warning that they would get in a file of one puzzle.
    noted = piece.variant and piece.kind in (Kind.LINE, Kind.DRAWN) and not piece.joined
    return Entry(place, f"{piece.text}\n# {piece.variant}" if noted else piece.text, piece.title)


def _lines(parts: Iterable[str]) -> Iterator[Line | Piece]:
    """A line that is too long for a puzzle is cut, but stays too long."""
    number, begun = 1, ""
    for part in parts:
        begun = (begun + part.rstrip("\n"))[: MOST_TEXT + 1]
        if part.endswith("\n"):
            yield Line(number, begun)
            number, begun = number + 1, ""
        elif not part:
            yield Piece(number, "", Kind.PAUSE)


def _with_table(lines: Iterator[Line | Piece]) -> Iterator[Line | Piece]:
    for line in lines:
        if isinstance(line, Line):
            if not _is_filler(line.text) and (table := Table.headed_by(line)):
                yield from table.rows(lines)
                return
            if line.number > _MOST_ABOVE or looks_whole(line.text):
                yield from chain([line], lines)
                return
        yield line


def _is_document(text: str) -> bool:
    return is_toml(text) or bool(re.match(KSUDOKU, text) or re.search(SDK_HEADING, text))


def _opens_json(line: str) -> bool:
    return bool(re.match(JSON_START, line.lstrip(" \t\n[")) or re.match(r'\s*+\[\s*+["\[]', line))


def _is_blank(line: str) -> bool:
    return not line.strip() or bool(re.match(COMMENT, line))


def _is_filler(line: str) -> bool:
    return _is_blank(line) or not line.strip(',;\t []"\n')


def _is_record(line: str) -> bool:
    """An object inside a larger one would be indented."""
    whole = line.startswith("{") and line.rstrip(" \t,").endswith("}")
    return whole and bool(re.search(f'"(?:puzzle|input|grid|cells)"|^{COMPACT}', line) or strings_in(line))


def _is_whole(line: str) -> bool:
    """Whether a line is surely a puzzle by itself, and neither a row nor the start of a link that was wrapped."""
    if any(re.search(sign, line) for sign in (PAYLOAD, QUERY, KILLER, SOLO)) or line.count(",") >= 80:
        return reads(line)
    return "~" not in line and bool(strings_in(tidy(line)))
