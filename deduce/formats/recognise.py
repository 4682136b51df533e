"""Tells the formats apart. Each reader is imported only when its format is met."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.errors import PuzzleError
from ..core.grid import Grid, box_layout
from ..core.puzzle import Puzzle
from ..core.spec import plain
from .limits import check_length

if TYPE_CHECKING:
    from .drawn_lines import Meaning

_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_CLASSIC = Grid(9, box_layout(9))

#: A line that only TOML would have.
TOML_LINE = (
    r"""(?im)^[ \t]*+(?:\[\[?[ \t]*+["']?rules?\b|\[\[[ \t]*+[a-z_-]++[ \t]*+\]|[\w-]++[ \t]*+=[ \t]*+(?:"{3}|'{3})"""
    r"""|["']?(?:title|author|notes|version|size|topology|regions|givens|rule|type|cells)["']?[ \t]*+=)"""
)
#: A brace before a digit or another brace opens pencil marks or a C array.
JSON_START = r"\s*+\{(?!\s*+[\d{])"
#: The start of SudokuPad's compact notation.
COMPACT = r"\s*+\{(?:id|cs|ce):"
#: The heading over the givens in a .sdk file.
SDK_HEADING = r"(?im)^[ \t]*+\[puzzle\][ \t]*+$"
#: The start of a compressed puzzle, bare or in a link.
PAYLOAD = r"(?:\bload(?:=|%(?:25)?3[Dd])|fpuz(?:zles)?|(?<![\w+/-])(?:scl|ctc)?)N4[IS]"
ADDRESS = r"(?i)\b(?:https?://|www\.)[^\s<>\"']++|(?<![\w.-])(?:[\w-]++\.)+[a-z]{2,6}/[^\s<>\"']*+"
_ISS_LINK = r"[?&]q=(?=\.|%2[Ee]|%23|%0[Aa]|%20|\+)"
#: A link that holds a puzzle as text, as those of ISS do.
QUERY = rf"{_ISS_LINK}|[?&]q=(?=[^\s&#]{{16}})"
#: The start of a whole ISS string, which may be wrapped anywhere or have lost its first full stop.
ISS_START = (
    r"(?:\.[.A-Za-z\s]*+|[A-Za-z]*+)~[~\s]*+[\w-]|(?:\.\s*+[A-Za-z][a-z][A-Za-z]{4,}+\s*+)++\.?$|\.(?:And|Or|End)\b"
)
#: An item of ISS that starts a line, or follows a grid.
ISS_ITEM = r"""(?:(?<![^\s",;])|(?<=[\d.]{16}))\.(?:[A-Za-z]*+~++[\w-]|[A-Z][a-z][A-Za-z]{4,}+\b|(?:And|Or|End)\b)"""
#: A killer string of either kind, and a game ID or seed of Solo, anywhere in a text.
KILLER = r"(?m)3x3:d?:k:(?:\s*+[\d:]++(?<=:))*+[^\s.]*+|^[ \t]*+(?=\S*[<>^])[0-9A-Za-j<>^v`',.]{81}(?=[ \t]*+$)"
SOLO = (
    r"(?<![\w.:])(?P<height>\d\d?)(?:x(?P<width>\d\d?)|(?=[jk]))(?P<flags>[a-z][a-z\d]{0,11}|)"
    r"(?P<mark>:|%3[Aa]|#|%23)(?P<cells>(?:[a-z\d_,]|%2[Cc]){5,}+)(?![\w:]|\.[\d.])"
)
KSUDOKU = r"\s*+(?:<\?xml[^<>]*+>\s*+)?<(?:!DOCTYPE )?ksudoku\b"


def read(text: str, drawn_lines: Sequence[str] = ()) -> Puzzle:
    """The puzzle in a text of any known format."""
    meanings: Sequence[Meaning] = ()
    if drawn_lines:
        from .drawn_lines import read_meanings

        meanings = read_meanings(drawn_lines)
    if "#" in text and "://" in text[:100]:
        from .app_link import source_in

        # Here and not in `read_any`, so that links within links cost nothing.
        text = source_in(text) or text
    return read_any(text, meanings)


def _bare_classic(text: str) -> Puzzle | None:
    """The commonest input by far, so it is read without a search."""
    if 81 <= len(text) <= 90 and len(line := text.strip()) == 81 and not line.strip(".0123456789"):
        return Puzzle(_CLASSIC, line.encode().translate(_DIGITS))
    return None


def read_any(text: str, meanings: Sequence[Meaning]) -> Puzzle:
    if puzzle := _bare_classic(text):
        return puzzle
    text = normal(text)
    body = re.sub(r"(?m)^[ \t]*+(?:#(?![A-Z/0]{3,7}[!?]?[,;\t])|//[ \t]).*", "", text).strip()
    if not body:
        raise PuzzleError("there is no puzzle here: the text is empty. Give a grid, a link or TOML.")
    if re.match(JSON_START, body):
        return _json_or_record(text, meanings)
    if is_toml(body):
        from .toml_reader import read_toml

        return read_toml(text)
    if re.match(KSUDOKU, body):
        from .games import read_ksudoku

        return read_ksudoku(body)
    return _link_or_text(text, plain(body), meanings)


def _json_or_record(text: str, meanings: Sequence[Meaning]) -> Puzzle:
    from .json_text import parse_json, read_document
    from .records import collection, record_of

    text = re.sub(r"\A(?:\s*+(?:#|//).*)++", lambda comments: "\n" * comments[0].count("\n"), text)
    document = parse_json(text, "the JSON")
    record = record_of(document)
    if record is None:
        held = collection(text)
        if not held:
            return read_document(document, meanings)
        if held[1:]:
            raise PuzzleError(f"there are {len(held):,} puzzles here. Give one, or give them all to `deduce rate`.")
        record = held[0]
    puzzle = read_any(record.text, meanings)
    puzzle.title = puzzle.title or record.title
    if record.unread:
        from .draft import not_applied

        puzzle.unread += record.unread
        puzzle.warnings.append(not_applied(record.unread))
    return puzzle


def is_classic(text: str) -> bool:
    """Whether a text can be nothing but a grid of digits and marks."""
    others = (r'\{\s*+"', PAYLOAD, QUERY, ISS_ITEM, KILLER, SOLO, f"^{KSUDOKU}", r"^\s*+\w++://")
    return bool(text.strip()) and not is_toml(text) and not any(re.search(other, text) for other in others)


def is_toml(text: str) -> bool:
    """A .sdk file may have settings that look like TOML, but no string over several lines above its heading."""
    heading = re.search(SDK_HEADING, text)
    return bool(re.search(TOML_LINE, text) and (not heading or re.search("\"{3}|'{3}", text[: heading.start()])))


def normal(text: str) -> str:
    """The text with plain line ends, and without the Markdown fence that it may have come in. Line numbers are kept."""
    check_length(text)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise PuzzleError("this is not text: it has zero bytes in it. Save the puzzle as plain text, in UTF-8.")
    return re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text) if text.lstrip().startswith("```") else text


def _link_or_text(text: str, body: str, meanings: Sequence[Meaning]) -> Puzzle:
    if re.search(QUERY, body) and not re.search(PAYLOAD, body) and (puzzle := _in_query(body)):
        return puzzle
    linked = re.search(PAYLOAD, body) or re.search(ADDRESS, body) or body.startswith(("fpuz", "load=", "scf"))
    if not linked or re.match(ISS_START, body):
        return _text(text, body)
    from .links import read_link, refusal

    if puzzle := read_link(body, meanings):
        if other := re.search(ISS_ITEM, body) or re.search(KILLER, body) or re.search(r"\.[.\d]{60}", body):
            puzzle.unread.append(body[other.start() :][:200].partition("\n")[0])
            puzzle.warnings.append("Only the link is read, and not the puzzle or rules that stand beside it.")
        return puzzle
    try:
        return _text(text, body)
    except PuzzleError:
        if len(re.findall(r"(?m)^.*[0-9]", body)) >= 4 or re.search(SOLO, body):
            raise  # A grid that names its source, or a link that holds a faulty game.
        if (cells := re.search(r"[=/#]([\d.]{50,}+)(?!\w)", body)) and len(cells[1]) != 81:
            raise PuzzleError(f"the link holds {len(cells[1]):,} cells. A 9x9 grid needs 81. Copy it again.") from None
        raise refusal(body) from None


def _in_query(body: str) -> Puzzle | None:
    """The puzzle in a link's `q`. None if that may as well be a search, in the address of a grid's source."""
    from urllib.parse import unquote_plus

    first, *others = re.finditer(QUERY, body)
    if others:
        raise PuzzleError("there are several links here. Give one, or give them all to `deduce rate`, one to a line.")
    # A link may be wrapped over lines, or set in a sentence; but a grid may end in full stops of its own.
    query = re.split('[&#"]', body[first.end() :], maxsplit=1)[0]
    word, errors = query.split(maxsplit=1)[0] if query.strip() else "", []
    for reading in dict.fromkeys((query, query.rstrip("').,;> \n"), word, word.rstrip("'),;>"), word[:-1])):
        try:
            return _text(inner := unquote_plus(reading).replace("\r", ""), inner.strip())
        except PuzzleError as error:
            errors.append(error)
    if re.search(_ISS_LINK, body) or "interactive-sudoku-solver" in body.lower():
        raise errors[0]
    return None


def _text(text: str, body: str) -> Puzzle:
    """A puzzle that is in neither a link nor a document."""
    if re.match(ISS_START, body) or re.search(ISS_ITEM, body) or re.search(KILLER, body):
        from .sections import read_sections

        return read_sections(text)
    if re.search(SOLO, body):
        from .games import read_solo

        return read_solo(body)
    from .classic import read_classic

    return read_classic(text)
