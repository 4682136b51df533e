"""Finds the puzzle inside a link, however it was wrapped and whatever it met on the way. Nothing is downloaded."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import Puzzle
from . import lzstring
from .drawn_lines import Meaning
from .fetch import ShortLink, name_on_sudokupad
from .json_text import parse_json, read_document
from .recognise import ADDRESS

_PREFIX = (
    r"\bload=|fpuzzles(?!\.com)|fpuz(?!zles)|(?<![\w+-])(?:scl|ctc)(?=N4)|sudokumaker\.app/?\?(?:\w++=\w*+&)*+puzzle="
)
_BARE = r"(?<![\w+/-])(?=N4[IS])"
_SEVERAL = "there are several links here. Give one, or give them all to `deduce rate`, one to a line."
_INSTEAD = "Give its SudokuPad or f-puzzles link or its digits, or type the puzzle in as TOML."
#: More data than any name has, or the key of a site that packs its givens.
_PACKED = r"[A-Za-z0-9+]{32}|[?&#](?:bd|s|p|puzzle)=[\w+/-]{16}|\b(?:scf|pack)[\w+-]{16}"
#: A setter's own name for a puzzle.
_TITLE = r"(?!scf)[\w.-]{1,30}/[\w.-]{1,80}|[a-z]++(?:-[a-z0-9]++)++"
#: How many characters of payload all attempts at repair may decode between them.
_REPAIR_BUDGET = 200_000


def read_link(text: str, meanings: Sequence[Meaning]) -> Puzzle | None:
    """The puzzle in a link of f-puzzles, SudokuPad or SudokuMaker; None if the text has no such link."""
    data = unpacked(text)
    return read_document(parse_json(data, "the link's JSON"), meanings) if data else None


def unpacked(text: str) -> str:
    """The data that a link holds compressed; empty if it holds none."""
    # A link that passed through a redirect or a mail filter is encoded more than once.
    for _ in range(3):
        text = re.sub(r"%\n|(%\w)\n", lambda cut: cut[1] or "%", text)
        text = unquote(text) if re.search("%[0-9A-Fa-f]{2}", text) else text
    text = text.replace("\\/", "/")
    start = _start(text)
    if start is None:
        return ""
    if len(re.findall(rf"(?:{_PREFIX}|(?<!\S))N4(?:Ig|S)", text)) > 1:
        raise PuzzleError(_SEVERAL)
    return _decoded(text[start:])


def _start(text: str) -> int | None:
    """Where the payload begins."""
    found = re.search(rf"(?:{_PREFIX})(?=[ \n]*+[A-Za-z0-9+/]{{3}})|{_BARE}", text)
    return found.end() if found else None


def refusal(text: str) -> PuzzleError:
    """What to say of a link from which no puzzle was read."""
    found = re.search(ADDRESS, text)
    address = (found[0] if found else text).rstrip(").,;!]")
    link = quoted(address)
    if re.search(r"(?:load=|puzzle=|fpuz(?:zles)?)\w{0,2}\s*+$|/(?:scl|ctc)N?\s*+$", text):
        return PuzzleError(f"the link {link} is cut short before its puzzle. Copy it again, to its very end.")
    if "penpa" in text.lower():
        return PuzzleError(f"{link} is a Penpa link, which deduce does not read. {_INSTEAD}")
    name = name_on_sudokupad(address)
    if re.search(_PACKED, unquote(address)) and not (name and re.fullmatch(_TITLE, name)):
        return PuzzleError(f"{link} holds its puzzle in a packing that deduce does not read. {_INSTEAD}")
    if name and len(set(re.findall(ADDRESS, text))) > 1:
        return PuzzleError(_SEVERAL)
    if name:
        return ShortLink.to(link, name)
    return PuzzleError(
        f"{link} is a short link, or none to a puzzle: it holds no puzzle, and deduce downloads only from SudokuPad. "
        "Open it in a browser and copy the address that it leads to, or type the puzzle in as TOML."
    )


def _decoded(text: str) -> str:
    """The JSON in the payload that the text starts with. Whatever follows the payload's end code is ignored."""
    payloads = list(dict.fromkeys(_readings(text)))
    reached = []
    for payload in payloads:
        result = _attempt(payload)
        if isinstance(result, str):
            return result
        reached.append(result)
    payload, sound = max(zip(payloads, reached, strict=True), key=lambda attempt: attempt[1])
    if repaired := _with_slashes_restored(payload, sound):
        return repaired
    if sound >= len(payload):
        raise PuzzleError(f"the link is cut short after {sound:,} characters of data. Copy it again, to its very end.")
    raise PuzzleError(f"the link is damaged within its first {sound + 1:,} characters of data. Copy it again.")


def _readings(text: str) -> Iterator[str]:
    """A space is a + that was form-decoded, unless it came with a line break; and a break may have replaced one."""
    text = text.lstrip()
    bare_breaks = "\n".join(line.strip(" \t").lstrip("> \t") for line in text.split("\n"))
    for reading in (text.replace("\n", ""), bare_breaks.replace("\n", ""), bare_breaks.replace("\n", " ")):
        yield re.split(r"[^A-Za-z0-9+/-]", reading.replace(" ", "+"), maxsplit=1)[0]


def _attempt(payload: str) -> str | int:
    """The JSON object in a payload, or how many of its characters seemed sound."""
    try:
        text = lzstring.decode(payload)
    except lzstring.Damaged as damage:
        return damage.sound
    return text if text.lstrip().startswith("{") and text.rstrip().endswith("}") else max(0, len(payload) - 1)


def _with_slashes_restored(payload: str, sound: int) -> str | None:
    """Some hosts turn // into /. Damage shows soon after it, so try doubling the last slashes before that."""
    budget = _REPAIR_BUDGET
    while budget > 0:
        best = payload, sound
        slashes = [found.start() for found in re.finditer("/", payload[: sound + 1])]
        for slash in reversed(slashes[-12:]):
            mended = payload[:slash] + "/" + payload[slash:]
            budget -= max(len(mended), 2000)
            if budget < 0:
                return None
            result = _attempt(mended)
            if isinstance(result, str):
                return result
            if result > best[1] + 1:
                best = mended, result
        if best[1] == sound:
            break
        payload, sound = best
    return None
