"""Turns a file's bytes into text."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from io import IncrementalNewlineDecoder
from typing import BinaryIO

from ..core.errors import PuzzleError
from .limits import MOST_TEXT, too_long

#: The longest text that is allowed, in the widest encoding.
MOST_BYTES = 4 * MOST_TEXT + 4

_CHUNK = 1 << 18
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_PICTURE = "a picture, which deduce cannot read. Type the puzzle in as text or TOML"
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or zip archive. Save the grid as CSV or plain text",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): _PICTURE,
    (b"%PDF-",): "a PDF, which deduce cannot read. Type the puzzle in as text or TOML",
    (b"{\\rtf",): "rich text (RTF). Save it as plain text",
    (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "a compressed file. Unpack it first",
}


def encoding_of(start: bytes) -> str:
    """The encoding of a file that starts so. A byte order mark is left to come through as U+FEFF."""
    for signatures, kind in _NOT_TEXT.items():
        if start.startswith(signatures):
            raise PuzzleError(f"this is {kind}.")
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside each ASCII character.
    even, odd = start[:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) > len(start[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise too_long()
    encoding = encoding_of(data[:400])
    return narrow(data) if encoding == "utf-8" else data.decode(encoding, "replace")


def narrow(data: bytes) -> str:
    """UTF-8 if it is that; otherwise the code page that Windows and its spreadsheets save in."""
    with suppress(UnicodeDecodeError):
        return data.decode()
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def parts_of(file: BinaryIO) -> Iterator[str]:
    """A stream's lines with their line ends, each as soon as it is whole. A very long one comes in parts.

    An empty part says that the next may be long in coming, since the stream is a pipe or a terminal.
    """
    take = getattr(file, "read1", file.read)
    data = b""
    while len(data) < 8 and (more := take(_CHUNK)):
        data += more
    encoding = encoding_of(data[:400])
    # Each line of a narrow file has its own code page, since banks are put together from many sources.
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    newlines, begun, cut = IncrementalNewlineDecoder(decoder, translate=True), "", False
    while True:
        *lines, begun = (begun + newlines.decode(data, final=not data)).split("\n")
        for line in lines + [begun] * bool((begun or cut) and not data):
            yield _mended(line) + "\n"
        if not data:
            return
        if len(begun) > MOST_TEXT:
            yield _mended(begun)
            begun, cut = "", True
        elif not begun and not file.seekable():
            yield ""
        data = take(_CHUNK)


def _mended(line: str) -> str:
    text = line if line.isascii() else narrow(line.encode(errors="surrogateescape"))
    return text.lstrip("\ufeff").rstrip("\x1a")
