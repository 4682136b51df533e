"""Tells an ISS string that spans lines from several strings, one to a line. ISS itself writes each on one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

_GIVEN = r"~[Rr]\w[Cc]\w(?=_\d++(?!_))"
#: What one puzzle says only once: its shape, a rule of the whole grid, a cell's digit, or which cells make a cage.
_ONCE = rf"\.Shape~|\.(?:Anti|Strict|Disjoint|Windoku|NoBoxes)\w*+|(?<=\.Cage~)[^.]*+|{_GIVEN}"


def has_givens(text: str) -> bool:
    return bool(re.search(_GIVEN, text))


def is_substantial(line: str) -> bool:
    """Whether a line has about as many clues as the sparest puzzles have."""
    items, cells = line.count("."), len(re.findall(r"(?i)~R\wC\w", line))
    return items >= 8 or cells >= 17 or (len(_types(line)) > 1 and (has_givens(line) or ".Shape~" in line))


def restate(lines: Sequence[str]) -> bool:
    """Whether two lines say what one puzzle would say once."""
    said = Counter(part for line in lines for part in {p.lstrip("0123456789").upper() for p in re.findall(_ONCE, line)})
    return max(said.values(), default=0) > 1


def are_several(lines: Sequence[str]) -> bool:
    """A string that is laid out by hand has short or indented lines, or its givens on a line of their own."""
    if len(lines) < 2 or not all(line.lstrip().startswith(".") for line in lines):
        return False
    by_hand = lines[-1][0].isspace() or [_types(line) == {""} for line in lines].count(True) == 1
    shaped = any(".Shape~" in line and _types(line) - {"Shape", "NoBoxes"} for line in lines[1:])
    return shaped or restate(lines) or (not by_hand and all(map(is_substantial, lines)))


def _types(line: str) -> set[str]:
    return set(re.findall(r"\.(\w++|(?=~))", line))
