"""Keeps titles, labels and other people's text from acting as anything but text."""

from __future__ import annotations

# Control characters, the marks that reorder text, lone surrogates, and what XML forbids.
_UNSAFE = (
    range(0x00, 0x0A),
    range(0x0B, 0x20),
    range(0x7F, 0xA0),
    range(0x2028, 0x202F),
    range(0x2066, 0x206A),
    range(0xD800, 0xE000),
    range(0xFFFE, 0x10000),
)
_MARKUP = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


def printable(text: str) -> str:
    """Text that cannot steer a terminal. Line breaks stay."""
    if text.replace("\n", "").isprintable():
        return text
    text = text.replace("\r\n", "\n").replace("\t", " ")
    return "".join("\ufffd" if any(ord(c) in span for span in _UNSAFE) else c for c in text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def escaped(text: str) -> str:
    """Text for HTML or SVG, as content or in a quoted attribute."""
    return printable(text).translate(_MARKUP)
