"""SudokuPad's compact notation: JSON with short keys, single quotes and empty slots. It is respelt, never evaluated."""

import re

_KEYS = {
    "ce": "cells", "re": "regions", "ca": "cages", "v": "value", "cs": "cellSize", "r": "rounded", "hl": "headLength",
    "l": "lines", "a": "arrows", "o": "overlays", "u": "underlays", "wp": "wayPoints", "th": "thickness",
    "c": "color", "c1": "borderColor", "c2": "backgroundColor", "ct": "center", "w": "width", "h": "height",
    "te": "text", "fs": "fontSize", "t": "title", "vd": "videos", "d": "duration", "d2": "d",
}  # fmt: skip
_WORDS = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
# An unclosed string matches to the end, so that no text is scanned twice.
_TOKEN = re.compile(
    r"'(?P<string>(?:[^'\\]++|\\.)*+)(?P<closed>')?"
    r"|(?<![A-Za-z0-9])(?P<key>[A-Za-z0-9]++):"
    r"|(?<=:)(?P<word>[tf]|#[0F]|[0-9A-Fa-f]{6})(?=[,}])"
    r"|(?<=[\[,])(?=[,\]])",
    re.DOTALL,
)


def as_json(text: str) -> str:
    return _TOKEN.sub(_respelt, text)


def _respelt(token: re.Match[str]) -> str:
    if token["key"]:
        return f'"{_KEYS.get(token["key"], token["key"])}":'
    if word := token["word"]:
        # Six digits are a colour, except as a value or a text.
        is_number = word.isdecimal() and re.search(
            r"[{,](?:v|te):$", token.string[max(0, token.start() - 4) : token.start()]
        )
        return _WORDS.get(word) or (f'"{word}"' if is_number else f'"#{word}"')
    if token["string"] is None:
        return "{}"
    inside = re.sub(r'\\.|"', lambda found: {"\\'": "'", '"': '\\"'}.get(found[0], found[0]), token["string"])
    return f'"{inside}"' if token["closed"] else f'"{inside}'
