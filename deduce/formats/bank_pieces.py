"""Cuts a bank into pieces: a puzzle on a line, a drawn grid, a section of rules, a line of words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from .classic_blocks import Block, Blocks
from .classic_lines import COMMENT, Line, beside_strings, row_of, strings_in, tidy
from .classic_regions import is_layout
from .iss_lines import are_several
from .limits import MOST_TEXT
from .recognise import ADDRESS, ISS_ITEM, ISS_START, JSON_START, KILLER, PAYLOAD, QUERY, SOLO, read
from .records import Record, collection

#: LINE and DRAWN are classics. A PAUSE is where the input has no more for the moment.
Kind = Enum("Kind", "LINE DRAWN REGIONS ISS KILLER OTHER WORDS PAUSE")
#: The most lines that are held without a gap. Grids of nine rows that touch are cut between two.
_MOST_HELD = 900
_BARE = re.compile(r"[.0-9]{81}")
#: What is left of a puzzle on one line: more cells than a row has, or a game in markup.
_DAMAGED = r'(?a)[\w.*?]{30}|^\s*+<game\b.* data="'
_SITES = r"(?i)sudokupad|f-puzzles|cracking|sudokumaker|penpa|tinyurl"


class Piece:
    """Text that starts on the line `number`, and is the `item`th of several there."""

    def __init__(self, number: int, text: str, kind: Kind, title: str = "", item: int = 0) -> None:
        self.number, self.text, self.kind, self.title, self.item = number, text, kind, title, item
        self.last = number + text.count("\n")
        self.joined = False
        #: Words near it that name a variant.
        self.variant = ""

    def join(self, section: Piece) -> None:
        if section.kind is Kind.WORDS:
            self.variant = section.text
            return
        self.text += "\n" * min(max(section.number - self.last, 1), 2) + section.text
        self.last, self.joined = section.last, True
        self.__dict__.pop("puzzle", None)

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """None if it is faulty. Most pieces are read only by the worker that rates them."""
        with suppress(PuzzleError):
            return read(self.text)
        return None

    @cached_property
    def full(self) -> bool:
        """Whether it is a grid with no empty cell."""
        if self.kind not in (Kind.LINE, Kind.DRAWN):
            return False
        if self.text.count(".") + self.text.count("0") > 16 and self.kind is Kind.LINE:
            strings = [self.text] if len(self.text) == 81 else strings_in(tidy(self.text))
            if not strings or any(re.search("[.0]", string) for string in strings):
                return False
        return bool(self.puzzle and all(self.puzzle.givens))


def reads(text: str) -> bool:
    return Piece(0, text, Kind.OTHER).puzzle is not None


def looks_whole(text: str) -> bool:
    """Whether a text was meant as a puzzle, though it may be a faulty one."""
    start = text[:2000].strip()
    if any(re.search(sign, start) for sign in (PAYLOAD, ADDRESS, SOLO, KILLER, r"[\d.]{30}")):
        return True
    return bool(re.match(ISS_START, start) or re.search("[1-9]", start) and reads(text))


def pieces(lines: Iterable[Line | Piece]) -> Iterator[Piece]:
    """The pieces of a bank's lines, in order. Whatever is a piece already passes through."""
    blocks, raw, iss, empty = Blocks(), dict[int, str](), list[Line](), 0

    def ended(wide: bool) -> Iterator[Piece]:
        if iss:
            yield from iss_strings(iss)
            iss.clear()
        if raw:
            for block in blocks.gap(wide):
                yield from _drawn(block, {line.number: raw.pop(line.number) for line in block.lines})

    for line in lines:
        if isinstance(line, Piece):
            yield from ended(True) if line.kind is not Kind.PAUSE else ()
            yield line
            continue
        empty = 0 if line.text.strip() else empty + 1
        if empty:
            yield from ended(empty > 1)
        elif re.match(ISS_START, line.text.strip(' \t"')[:200]) or iss and re.match(r"\s*+~\w", line.text):
            yield from ended(True) if raw or len(iss) >= _MOST_HELD else ()
            iss.append(line)
        elif found := _in_line(line):
            yield from ended(True)
            yield from found
        else:
            yield from ended(True) if iss or len(raw) >= _MOST_HELD else ()
            raw[line.number] = line.text
            blocks.paragraph.append(Line(line.number, row_of(line.text)))
    yield from ended(True)


def iss_strings(lines: Sequence[Line]) -> Iterator[Piece]:
    """Lines of ISS are one string, or one each; or each string starts with a line that has only its shape."""
    texts = [line.text for line in lines]
    starts = [0]
    if re.fullmatch(r"\s*+\.Shape~[^.]*+", texts[0]):
        starts = [index for index, text in enumerate(texts) if ".Shape~" in text]
    elif are_several(texts):
        starts = list(range(len(lines)))
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield Piece(lines[start].number, "\n".join(texts[start:end]), Kind.ISS)


def _in_line(line: Line) -> list[Piece]:
    """What a line holds by itself. Nothing, if it may be a row of a grid."""
    number, text = line
    if _BARE.fullmatch(text):
        return [Piece(number, text, Kind.REGIONS if "." not in text and is_layout(text) else Kind.LINE)]
    start = text.lstrip()
    if re.match(COMMENT, start):
        return [Piece(number, text, Kind.WORDS)]
    if len(text) > MOST_TEXT:
        return [Piece(number, text, Kind.OTHER)]
    if re.match(r'\[\s*+[\[{"]', start) or re.match(JSON_START, start):
        if records := collection(start.rstrip(" ,")):
            return _numbered([listed_piece(number, record) for record in records])
        if start.startswith("{"):
            return [Piece(number, start.rstrip(" ,"), Kind.OTHER)]  # A record may end in a comma, as in a list.
    if re.match("<[?!A-Za-z/]", start) and len(tags := re.split(r"(?<=>)\s*+(?=<[^/])", start)) > 1:
        return _numbered([piece for tag in tags for piece in _in_line(Line(number, tag))])
    if re.search(PAYLOAD, text) or re.search(QUERY, text) or re.search(SOLO, text):
        return [Piece(number, text, Kind.OTHER)]
    if re.search(ISS_ITEM, text):
        return [Piece(number, text, Kind.LINE if re.search(r"[\d.]{16}", text) else Kind.OTHER)]
    if re.search(KILLER, text):
        return [Piece(number, text, Kind.KILLER)]
    if strings := strings_in(tidy(text)):
        return _strings(line, strings)
    if re.search(ADDRESS, text):
        link = re.search(_SITES, text) or re.search(r"[\d.]{30}", text) or len(text.split()) == 1 and '="' not in text
        return [Piece(number, text, Kind.OTHER if link else Kind.WORDS)]
    cells = max(map(text.count, ",;\t")) >= 80 and len(re.findall("[0-9]", text[:2000])) > 8
    if cells or re.search(_DAMAGED, text) and re.search(r"[^\W_]|\.", text):
        return [Piece(number, text, Kind.LINE)]
    return [] if row_of(text) else [Piece(number, text, Kind.WORDS)]


def _strings(line: Line, strings: Sequence[str]) -> list[Piece]:
    """A line may have a puzzle with its name, solution or regions; or several puzzles."""
    puzzles = [string for string in strings if re.search(r"[\W_0xX]", string) and not is_layout(string)]
    whole = Piece(line.number, line.text, Kind.REGIONS if all(map(is_layout, strings)) else Kind.LINE)
    if len(puzzles) > 1 and not whole.puzzle and not re.search(ADDRESS, line.text):
        return _numbered([piece for string in strings for piece in _in_line(Line(line.number, string))])
    whole.title = beside_strings(line.text)
    return [whole]


def listed_piece(number: int, record: Record) -> Piece:
    """An item of a collection. It is meant as a puzzle, whatever it holds."""
    classic = record.text.startswith("[") or _BARE.fullmatch(record.text)
    return Piece(number, record.text, Kind.LINE if classic else Kind.OTHER, record.title)


def _numbered(found: list[Piece]) -> list[Piece]:
    puzzles = [piece for piece in found if piece.kind is not Kind.WORDS]
    for item, piece in enumerate(puzzles if puzzles[1:] else [], 1):
        piece.item = item
    return found


def _drawn(block: Block, raw: dict[int, str]) -> Iterator[Piece]:
    """A block's grids. Lines that are no grid are a puzzle each, a damaged grid, or only numbers and rules."""

    def piece(first: int, last: int, kind: Kind = Kind.DRAWN) -> Piece:
        return Piece(first, "\n".join(raw.get(number, "") for number in range(first, last + 1)), kind)

    first, last = min(raw), max(raw)
    filled = [line for line in block.lines if re.search(r"[^\W_]|^[?!]|^\.{16}", line.text)]
    small = len(filled) > 1 and all(re.fullmatch(r"\s*+[.0-4]{16}\s*+", line.text) for line in block.lines)
    if block.grids and not small:
        for rows in block.grids:
            regions = is_layout([cell for row in rows for cell in row.cells])
            span = (rows[0].line, rows[-1].line) if block.grids[1:] else (first, last)
            yield piece(*span, Kind.REGIONS if regions else Kind.DRAWN)
        return
    singly = [piece(line.number, line.number, Kind.LINE) for line in filled]
    if singly and sum(bool(alone.puzzle) for alone in singly[:20]) * 2 >= len(singly[:20]):
        yield from singly
    elif sum(len(re.findall(r"[\w.]", line.text)) for line in filled if not re.search("[=q-wyz]", line.text)) >= 12:
        yield piece(first, last)
    else:
        yield from (piece(line.number, line.number, Kind.WORDS) for line in filled)
