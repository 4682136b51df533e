"""Reads a bank that is a table with a heading, in which a quoted cell may span lines."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from .bank_pieces import Kind, Piece, looks_whole
from .classic_lines import COMMENT, VARIANT, Line, out_of_order, strings_in, tidy
from .classic_regions import is_layout
from .limits import MOST_TEXT
from .recognise import ADDRESS, ISS_START
from .records import TITLE, rank

#: A quote that is still open after this many lines is a slip, which must not cost the rest of the bank.
_TALLEST_ROW = 1000
_TOTAL = r"(?i)(?:grand )?totals?:?|sum|average|mean"


class Table:
    def __init__(self, delimiter: str, names: Sequence[str]) -> None:
        self._delimiter = delimiter
        ranks = {column: found for column, name in enumerate(names) if (found := rank(name)) is not None}
        self._puzzles = sorted(ranks, key=ranks.__getitem__)
        self._titles = [column for column, name in enumerate(names) if re.fullmatch(TITLE, name)]
        self._names = list(names)

    @classmethod
    def headed_by(cls, heading: Line) -> Table | None:
        """A heading names a column for the puzzles or their titles, or has a column for each cell."""
        line = heading.text[:5000]
        delimiter = max(",;\t|", key=line.count)
        names = [name.strip(" \"'") for name in line.split(delimiter)]
        table = cls(delimiter, names)
        named = table._puzzles or (table._titles and names[1:]) or len(set(names)) == len(names) >= 81
        # A sheet pads a title to the width of its grid.
        if not named or names[3:] and sum(map(bool, names)) == 1 or looks_whole(line):
            return None
        places = [[*map(int, numbers)] for name in names if (numbers := re.findall("[0-9]{1,3}", name))]
        if len(places) >= 81 and places != sorted(places):
            raise out_of_order(heading.number)
        return table

    def rows(self, lines: Iterator[Line | Piece]) -> Iterator[Line | Piece]:
        """A piece for each row. Lines that are no rows, such as comments and footers, are passed on."""
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MOST_TEXT))
        ahead: deque[Line] = deque()
        while line := ahead.popleft() if ahead else next(lines, None):
            if isinstance(line, Piece) or re.match(COMMENT, line.text) or not line.text.strip():
                yield line
                continue
            text, taken = line.text, list[Line]()
            while self._is_open(text) and len(taken) < _TALLEST_ROW and len(text) <= MOST_TEXT:
                more = ahead.popleft() if ahead else next((other for other in lines if isinstance(other, Line)), None)
                if more is None:
                    break
                taken.append(more)
                text += f"\n{more.text}"
            cells = self._cells(text)
            if cells is None:
                ahead.extendleft(reversed(taken))
                text, cells = line.text, line.text.split(self._delimiter)
            yield self._row(Line(line.number, text), [cell.strip() for cell in cells])

    def _is_open(self, text: str) -> bool:
        cell = rf'(?: *+"(?:[^"]++|"")*+"|(?! *+")[^{self._delimiter}]*+)'
        return '"' in text and bool(re.fullmatch(rf'(?:{cell}[{self._delimiter}])*+ *+"(?:[^"]++|"")*+', text))

    def _cells(self, text: str) -> list[str] | None:
        with suppress(csv.Error):
            return next(csv.reader([text], delimiter=self._delimiter, skipinitialspace=True, strict=True))
        return None

    def _row(self, line: Line, cells: list[str]) -> Line | Piece:
        filled = [cell for cell in cells if cell.strip("-: ")]
        totals = filled and re.fullmatch(_TOTAL, filled[0]) and not any(map(strings_in, cells))
        if not filled or totals or cells == self._names:
            return Line(line.number, "#")
        named = _under(self._puzzles, cells)
        title = "".join(_under(self._titles, cells)[:1]) if filled[1:] else ""
        if len(self._names) >= 81 and filled[1:]:
            skipped = {*self._titles, *(n for n, name in enumerate(self._names) if name.lower() in ("id", ""))}
            kept = (cell for column, cell in enumerate(cells) if column not in skipped)
            return Piece(line.number, self._delimiter.join(kept), Kind.LINE, title)
        puzzle = _puzzle_in(named, cells)
        if not puzzle and len(filled) == 1 and (not named or " " in filled[0] or len(cells) == 1):
            return line
        if "\n" in puzzle or not strings_in(tidy(puzzle)) or re.search(ADDRESS, puzzle):
            return Piece(line.number, puzzle or next(iter(named), line.text), Kind.OTHER, title)
        beside = [cell for cell in filled if cell is not puzzle and _bears_on_a_grid(cell)]
        return Piece(line.number, "\t".join([puzzle, *beside]).replace("\n", " "), Kind.LINE, title)


def _under(columns: Sequence[int], cells: Sequence[str]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells) and cells[column]]


def _puzzle_in(named: Sequence[str], cells: Sequence[str]) -> str:
    """A column with the right name may hold only the puzzle's number, or the page that it came from."""
    if found := next((cell for cell in named if looks_whole(cell) and not _is_mere_address(cell)), ""):
        return found
    if any(re.fullmatch(r"[\d.,]{8,}+(?:E\+\d\d)?", cell) for cell in named):
        return ""  # What is left of a puzzle, for which the solution beside it must not stand in.
    others = [cell for cell in cells if looks_whole(cell) and (not named or not _bears_on_a_grid(cell))]
    return min(others, key=lambda cell: (_is_mere_address(cell), _bears_on_a_grid(cell)), default="")


def _is_mere_address(cell: str) -> bool:
    return len(cell) < 81 and bool(re.match(ADDRESS, cell))


def _bears_on_a_grid(cell: str) -> bool:
    """Whether a cell may be a solution, regions or rules."""
    full = any(re.fullmatch("[1-9A-Pa-p]+", string) or is_layout(string) for string in strings_in(cell))
    return full or bool(re.match(ISS_START, cell) or re.search(VARIANT, cell[:1000]))
