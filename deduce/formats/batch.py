"""Streams the puzzles of a file that may hold one or many."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import BinaryIO, NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from .classic import SeveralPuzzles
from .classic_lines import strings_in, tidy
from .encoding import lines_of
from .limits import MOST_TEXT, check_brackets
from .recognise import ADDRESS, ISS_LINK, JSON_START, KILLER, PAYLOAD, SDK_HEADING, TOML_LINE, read

#: What a table of puzzles calls their column.
_COLUMN = r"(?i)(?:puzzle|quiz|quizze|sudoku|input|given|grid|board|question|link|url)s?"
#: A grid has at least four rows, so a whole puzzle among the first three lines cannot be part of one.
_EARLY = 3


class Entry(NamedTuple):
    """One puzzle, not yet read. The errors of `load` start with `place`."""

    place: str
    text: str

    def load(self, drawn_lines: Sequence[str] = ()) -> Puzzle:
        try:
            return read(self.text, drawn_lines)
        except PuzzleError as error:
            # A line of a bank is read alone, as line 1 of its own text.
            problem = str(error) if "\n" in self.text else re.sub(r"^(the JSON, )?line 1[:,] ", r"\1", str(error))
            raise PuzzleError(f"{self.place}: {problem}") from None


def entries(file: BinaryIO, name: str) -> Iterator[Entry]:
    """Each line of a bank, or the whole of any other file. No more is read ahead than it takes to tell which."""
    lines, held = lines_of(file), list[str]()
    try:
        if _read_ahead(lines, held):
            yield from _bank(held, lines, name)
        elif not all(map(_is_filler, held)):
            yield from _whole_file(held, lines, name)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def _read_ahead(lines: Iterator[str], held: list[str]) -> bool:
    """Hold lines until they prove to be a bank, or end, or are more than one puzzle may have."""
    length = seen = wholes = 0
    in_json = in_toml = False
    for line in lines:
        held.append(line)
        length += len(line) + 1
        if not in_toml and not _is_filler(line):
            seen += 1
            in_toml = not wholes and bool(re.match(TOML_LINE, line) or re.match(SDK_HEADING, line))
            if _is_record(line) or not (in_toml or in_json) and _is_whole(line):
                wholes += 1
                if seen <= _EARLY or wholes >= _EARLY:
                    return True
            else:
                in_json = in_json or _opens_json(line)
        if length > MOST_TEXT:
            return not in_toml and (not seen or seen == 1 and len(line) > MOST_TEXT)
    return False


def _whole_file(held: Sequence[str], rest: Iterator[str], name: str) -> Iterator[Entry]:
    """One puzzle over many lines, or several such; or a bank whose lines each need a closer look."""
    text, content = "\n".join(held), [line for line in held if not _is_filler(line)]
    if records := _listed_records(text):
        yield from (Entry(f"{name}, item {number}", record) for number, record in enumerate(records, 1))
        return
    if re.search(TOML_LINE, text) or len(content) == 1:
        is_bank = False
    elif _opens_json(content[0]):
        is_bank = all(line.startswith("{") for line in content[:2])
    elif all(re.match(r"\.(?:~|[A-Z][a-z]|[XV]~)", line) for line in content):
        # One ISS string may span lines, but it would not state its shape or a cell's digit on two of them.
        stated = [name for line in content for name in set(re.findall(r"\.Shape~|~R\wC\w(?=_\d++(?!_))", line))]
        is_bank = len(set(stated)) < len(stated)
    else:
        try:
            is_bank = not read(text)
        except PuzzleError as error:
            spans = error.spans if isinstance(error, SeveralPuzzles) else ()
            if any(first < last for first, last in spans):
                yield from (Entry(f"{name}:{first}", "\n".join(held[first - 1 : last])) for first, last in spans)
                return
            is_bank = sum(map(_looks_whole, content[:100])) >= (1 if len(content) <= _EARLY else 2)
    yield from _bank(held, rest, name) if is_bank else [Entry(name, text)]


def _bank(held: Sequence[str], rest: Iterable[str], name: str) -> Iterator[Entry]:
    """A line that is no puzzle is an entry too, so that it is reported; but a table's heading and title are not."""
    start = next((number for number, line in enumerate(held[:20], 1) if _is_heading(line)), 0)
    if any(map(_looks_whole, held[:start])):
        start = 0
    for number, line in enumerate(chain(held, rest), 1):
        if number > start and not _is_filler(line):
            # A record may end in a comma, as an item of a list.
            yield Entry(f"{name}:{number}", line.rstrip(" ,") if line.startswith("{") else line)


def _listed_records(text: str) -> list[str]:
    """The items of a JSON list of objects."""
    if re.match(r'\s*+\[\s*+\{\s*+"', text) and len(text) <= MOST_TEXT:
        with suppress(ValueError, RecursionError):
            check_brackets(text)
            return [json.dumps(record) for record in json.loads(text)]
    return []


def _opens_json(line: str) -> bool:
    return bool(re.match(JSON_START, line.lstrip(" [")))


def _is_filler(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "```", "sep=")) or not line.strip(',;\t []"')


def _is_heading(line: str) -> bool:
    cells = [cell.strip(" \"'") for cell in re.split("[,;\t|]", line[:5000])]
    return any(re.fullmatch(_COLUMN, cell) for cell in cells) or len(set(cells)) == len(cells) >= 81


def _is_record(line: str) -> bool:
    """An object inside a larger one would be indented."""
    whole = line.startswith("{") and line.rstrip(" \t,").endswith("}")
    return whole and bool(re.search('"(?:puzzle|input|grid)"', line))


def _is_whole(line: str) -> bool:
    """Whether a line is surely a puzzle by itself, and neither a row nor the start of a link that was wrapped."""
    if re.search(PAYLOAD, line) or re.search(ISS_LINK, line) or re.match(KILLER, line) or line.count(",") >= 80:
        return _reads(line)
    return "~" not in line and bool(strings_in(tidy(line)))


def _looks_whole(line: str) -> bool:
    """Whether a line was meant as a puzzle, though it may be a faulty one."""
    start = line[:2000]
    if re.search(PAYLOAD, start) or re.search(ADDRESS, start) or re.search(r"[\d.]{30}", start):
        return True
    return "~" not in start and bool(re.search("[1-9]", start)) and _reads(line)


def _reads(line: str) -> bool:
    with suppress(PuzzleError):
        return bool(read(line))
    return False
