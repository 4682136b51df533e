"""Text that is safe to print, whatever it holds and whatever the terminal can show."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from contextlib import suppress

#: Control characters other than tab and newline, marks that reorder or break a line, and lone surrogates.
_HARMFUL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_STAND_INS = {
    "≠": "!=", "≤": "<=", "≥": ">=", "≡": "==", "→": "->", "←": "<-", "↔": "<->", "⇒": "=>",
    "×": "x", "÷": "/", "±": "+/-", "−": "-", "–": "-", "—": "--", "·": ".", "•": "*",
    "‘": "'", "’": "'", "“": '"', "”": '"', "█": "#",
    **dict.fromkeys("─━═╌┄┈", "-"), **dict.fromkeys("│┃║╎┆┊", "|"),
}  # fmt: skip


def harmless(text: str) -> str:
    """The text with whatever could command a terminal spelt out, as JSON and TOML would spell it."""
    return re.sub(_HARMFUL, lambda found: f"\\u{ord(found[0]):04x}", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """A user's text, such as a title, made harmless and kept to one line."""
    return harmless(" ".join(text.split()))


def tell(message: str) -> None:
    """Write a line to standard error, if anyone is still reading it."""
    with suppress(OSError):
        print(harmless(message), file=sys.stderr, flush=True)


def prepare_streams() -> None:
    """Make the standard streams exist, and write plain stand-ins for symbols that their encoding lacks."""
    codecs.register_error("deduce", _stand_in)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="deduce")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(symbol: str) -> str:
    from unicodedata import normalize

    fallback = "+" if "\u2500" <= symbol <= "\u257f" else "?"
    return _STAND_INS.get(symbol) or normalize("NFKD", symbol).encode("ascii", "ignore").decode() or fallback
