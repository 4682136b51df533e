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
#: The heading over the givens in a .sdk file.
SDK_HEADING = r"(?im)^[ \t]*+\[puzzle\][ \t]*+$"
#: The start of a compressed puzzle, bare or in a link.
PAYLOAD = r"(?:\bload(?:=|%(?:25)?3[Dd])|fpuz(?:zles)?|(?<![\w+/-])(?:scl|ctc)?)N4[IS]"
ADDRESS = r"(?i)\b(?:https?://|www\.)[^\s<>\"']++|(?<![\w.-])(?:[\w-]++\.)+[a-z]{2,6}/[^\s<>\"']*+"
ISS_LINK = r"[?&]q=(?=\.|%2[Ee]|%23|%0[Aa]|%20|\+)"
_ISS = r"(?:\.[.A-Za-z\s]*+|[A-Za-z]*+)~[~\s]*+[\w-]|(?:\.\s*+[A-Za-z][a-z][A-Za-z]{4,}+\s*+)++\.?$"
KILLER = r"3x3:d?:k:|(?=.*[<>^])[0-9A-Za-j<>^v`',.]{81}$"


def read(text: str, drawn_lines: Sequence[str] = ()) -> Puzzle:
    """The puzzle in a text of any known format."""
    meanings: Sequence[Meaning] = ()
    if drawn_lines:
        from .drawn_lines import read_meanings

        meanings = read_meanings(drawn_lines)
    return read_any(text, meanings)


def _bare_classic(text: str) -> Puzzle | None:
    """The commonest input by far, so it is read without a search."""
    if 81 <= len(text) <= 90 and len(line := text.strip()) == 81 and not line.strip(".0123456789"):
        return Puzzle(_CLASSIC, line.encode().translate(_DIGITS))
    return None


def read_any(text: str, meanings: Sequence[Meaning]) -> Puzzle:
    if puzzle := _bare_classic(text):
        return puzzle
    check_length(text)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise PuzzleError("this is not text: it has zero bytes in it. Save the puzzle as plain text, in UTF-8.")
    text = _without_fences(text)
    body = re.sub(r"(?m)^[ \t]*+(?:#|//[ \t]).*", "", text).strip()
    if not body:
        raise PuzzleError("there is no puzzle here: the text is empty. Give a grid, a link or TOML.")
    if re.match(JSON_START, body):
        from .json_text import read_json

        return read_json(text, meanings)
    if is_toml(body):
        from .toml_reader import read_toml

        return read_toml(text)
    if re.match(_ISS, body):
        from .iss import read_iss

        return read_iss(text)
    if re.match(KILLER, body):
        from .killers import read_killer

        return read_killer(body)
    return _link_or_classic(text, plain(body), meanings)


def is_toml(text: str) -> bool:
    """A .sdk file may have settings that look like TOML, but no string over several lines above its heading."""
    heading = re.search(SDK_HEADING, text)
    return bool(re.search(TOML_LINE, text) and (not heading or re.search("\"{3}|'{3}", text[: heading.start()])))


def _without_fences(text: str) -> str:
    """Text copied from a chat or a README may come with its Markdown fence. Line numbers are kept."""
    return re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text) if text.lstrip().startswith("```") else text


def _link_or_classic(text: str, body: str, meanings: Sequence[Meaning]) -> Puzzle:
    from .classic import read_classic

    if not (re.search(PAYLOAD, body) or re.search(ADDRESS, body) or body.startswith(("fpuz", "load=", "?q="))):
        return read_classic(text)
    from .links import read_link, refusal

    if puzzle := read_link(body, meanings):
        return puzzle
    try:
        return read_classic(text)
    except PuzzleError:
        if len(re.findall(r"(?m)^.*[0-9]", body)) >= 4:
            raise  # A grid that names its source.
        raise refusal(body) from None
