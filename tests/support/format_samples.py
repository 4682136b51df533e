"""Small puzzles in each format, and links of them."""

import json
from pathlib import Path

from deduce.formats.lzstring import encode as compressed

LINE = ".6..3.1..97.4.5.6.5......4....2...14.8...7...1.3..6.........2.76..8....1...9..6.."
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
TOML = '''title = "Café"
size = 4
givens = """
1...
..2.
....
...3
"""

[[rule]]
type = "killer-cage"
cells = "r2c1 r2c2"
sum = 7

[[rule]]
type = "kropki"
white = ["r1c1 r1c2"]
'''
#: A file of each rule, as version 1 of the format wrote it, with a grid that it accepts and one that it rejects.
VERSION_1 = [
    json.loads(line)
    for file in sorted((Path(__file__).parents[1] / "data/puzzles").glob("*.jsonl"))
    for line in file.read_text().splitlines()
]
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def fpuzzles(size=6, **keys):
    return {"size": size, "grid": [[{} for _ in range(size)] for _ in range(size)], **keys}


def cells(names):
    """f-puzzles' names for "11 12"."""
    return [f"R{name[0]}C{name[1]}" for name in names.split()]


FPUZZLES = fpuzzles(
    title="Knight ♞ 🎉",
    antiknight=True,
    killercage=[{"cells": cells("11 12"), "value": "7"}],
    thermometer=[{"lines": [cells("31 32 33")]}],
    sandwichsum=[{"cell": "R0C2", "value": "0"}],
)


def packed(numbers):
    """The payload that holds these numbers, each given with its width in bits."""
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in numbers)
    return "".join(_BASE64[int(bits[start : start + 6].ljust(6, "0"), 2)] for start in range(0, len(bits), 6))


def link(document):
    return "https://f-puzzles.com/?load=" + compressed(json.dumps(document, separators=(",", ":"), ensure_ascii=False))


def bomb(pieces):
    """A payload whose every piece is a letter longer than the last, so that it decodes to `pieces`² / 2 letters."""
    return packed([(0, 2), (ord("{"), 8), *((code, code.bit_length()) for code in range(4, pieces)), (2, 20)])
