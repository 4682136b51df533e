"""Streams the puzzles of a file that may hold one or many."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO, NamedTuple

from ..errors import PuzzleError
from ..puzzle import Puzzle
from .classic import SeveralPuzzles
from .classic_lines import SIZE_OF, strings_in, tidy
from .encoding import lines_of
from .limits import MOST_TEXT
from .recognise import ADDRESS, JSON_START, PAYLOAD, SDK_HEADING, TOML_LINE, read

#: What a table of puzzles calls their column.
_COLUMN = r"(?i)(?:^|[,;\t|])[\s\"']*+(?:puzzles?|quiz|quizzes|sudokus?|inputs?|givens|grids?|boards?|questions?|links?|urls?)[\s\"']*+(?:$|[,;\t|])"  # noqa: E501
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
            # A line of a file is read alone, as line 1 of its own text.
            problem = str(error) if "\n" in self.text else str(error).removeprefix("line 1: ")
            raise PuzzleError(f"{self.place}: {problem}") from None


def entries(file: BinaryIO, name: str) -> Iterator[Entry]:
    """Each line of a bank, or the whole of any other file. No more is read ahead than it takes to tell which."""
    try:
        yield from _entries(lines_of(file), name)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def _entries(lines: Iterator[str], name: str) -> Iterator[Entry]:
    held: list[str] = []
    length = seen = wholes = 0
    opened = False
    for line in lines:
        held.append(line)
        length += len(line) + 1
        if _is_filler(line):
            pass
        elif not wholes and (re.match(TOML_LINE, line) or re.match(SDK_HEADING, line)) and not _is_whole(line, True):
            yield Entry(name, _joined(chain(held, lines)))
            return
        elif _is_whole(line, opened):
            seen, wholes = seen + 1, wholes + 1
            if seen <= _EARLY or wholes >= _EARLY:
                yield from _bank(held, lines, name)
                return
        else:
            seen, opened = seen + 1, opened or bool(re.match(JSON_START, line))
        if length > MOST_TEXT:
            if (seen == 1 and not opened) or not seen or _looks_like_bank(held, opened):
                yield from _bank(held, lines, name)
            else:
                yield from _long_or_bank(held, lines, name)
            return
    if seen:
        yield from _whole_file(held, opened, name)


def _long_or_bank(held: list[str], lines: Iterator[str], name: str) -> Iterator[Entry]:
    """More is held than one puzzle may have. If its last line alone is to blame, puzzles may still follow."""
    if len(held[-1]) > MOST_TEXT:
        yield from _bank(held, lines, name)
    else:
        yield Entry(name, _joined(held))


def _whole_file(held: list[str], opened: bool, name: str) -> Iterator[Entry]:
    whole = Entry(name, _joined(held))
    try:
        if not opened:
            read(whole.text)
    except SeveralPuzzles as several:
        if any(first < last for first, last in several.spans):
            for first, last in several.spans:
                yield Entry(f"{name}:{first}", "\n".join(held[first - 1 : last]))
            return
    except PuzzleError:
        pass
    else:
        if not (opened and _looks_like_bank(held, opened)):
            yield whole
            return
    yield from _bank(held, [], name) if _looks_like_bank(held, opened) else [whole]


def _bank(held: Sequence[str], rest: Iterable[str], name: str) -> Iterator[Entry]:
    """A line that is no puzzle is an entry too, so that it is reported; but a table's heading is not."""
    start = next((number for number, line in enumerate(held[:20], 1) if _is_heading(line)), 0)
    for number, line in enumerate(chain(held, rest), 1):
        if number > start and not _is_filler(line):
            # Spaces may be empty cells.
            yield Entry(f"{name}:{number}", line if len(line) == 81 else line.strip(" "))


def _joined(lines: Iterable[str]) -> str:
    """The lines as one text, cut off where it is already too long to be read."""
    kept, length = [], 0
    for line in lines:
        kept.append(line)
        length += len(line) + 1
        if length > MOST_TEXT + 1:
            break
    return "\n".join(kept)


def _is_filler(line: str) -> bool:
    text = line.strip()
    return text.startswith(("#", "//", "```", "sep=")) or not text.strip(',;\t []"')


def _is_heading(line: str) -> bool:
    if len(line) > 5000 or _is_whole(line, False):
        return False
    cells = re.split("[,;\t]", line.strip())
    return bool(re.search(_COLUMN, line)) or (len(cells) >= 81 and len(set(cells)) == len(cells))


def _is_whole(line: str, opened: bool) -> bool:
    """Whether a line is a puzzle by itself. Inside an `opened` JSON object only an unindented record is."""
    if len(line) > MOST_TEXT:
        return False
    if re.match(r'\{.*"(?:puzzle|input|grid)"', line) and line.rstrip().rstrip(",").endswith("}"):
        return True
    if opened:
        return False
    if re.search(PAYLOAD, line):
        return _reads(line)  # It may be the first line of a link that was wrapped.
    if re.search(r"[?&]q=(?:\.|%2[Ee])", line):
        return False
    return bool(strings_in(tidy(line))) or (len(re.findall(r"[^\s,;]", line)) >= 81 > line.count("~") * 81 and _reads(line))


def _reads(line: str) -> bool:
    try:
        read(line)
    except PuzzleError:
        return False
    return True


def _looks_like_bank(lines: Sequence[str], opened: bool) -> bool:
    """Whether lines that are not one puzzle together were meant as one each."""
    lines = [line for line in lines if not _is_filler(line)][:100]
    if opened:
        return len(lines) > 1 and all(line.startswith("{") for line in lines[:2])
    sign = rf"{PAYLOAD}|(?:{ADDRESS.removeprefix('(?i)')})|^\s*+3x3:|[\w.<>^]{{36}}"
    meant = sum(bool(re.search(sign, line[:2000])) or _is_small(line) for line in lines)
    return len(lines) > 1 and meant > (0 if len(lines) <= _EARLY else 1) and not lines[0].lstrip().startswith(".~")


def _is_small(line: str) -> bool:
    return len(line.strip()) in SIZE_OF and not line.strip().strip(".01234")
