"""What SudokuPad knows of a puzzle besides its picture. It may be kept in cages, even in an f-puzzles link."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ...core.errors import quoted
from . import values
from .sheet import Sheet

_SETTING = re.compile(r"\s*+([a-z]{3,30}):\s*+(.*)|FOW|FOGLIGHT", re.DOTALL | re.IGNORECASE)
_RULES = {"antiknight": "anti-knight", "antiking": "anti-king"}
_KEYS = ("title", "author", "rules", "solution", "foglight", "bgimage", "norowcol", *_RULES)
_COSMETIC = re.compile(r"msg.*|.*message|bgimage.+|source|customstyle|id|date|url|video.*")


def in_cage(label: Any) -> tuple[str, str] | None:
    """The key and value in a cage's label, if it has that form."""
    found = _SETTING.fullmatch(label) if isinstance(label, str) else None
    return ((found[1] or "foglight").lower(), found[2] or "") if found else None


def is_known(key: str) -> bool:
    return key in _KEYS or bool(_COSMETIC.fullmatch(key))


def read_metadata(sheet: Sheet, settings: Iterable[tuple[str, Any]], corner: tuple[int, int] = (0, 0)) -> Any:
    """Put the settings on the sheet, and give back the solution as it is stored."""
    draft, solution, prose = sheet.draft, None, dict[str, None]()
    for given, value in settings:
        key, text = _respelt(given.lower()), values.text(value)
        if key in ("title", "author"):
            if text and key not in draft.about:
                draft.describe(key, str(value))
        elif key == "rules":
            parts = filter(values.text, value if isinstance(value, list) else [value])
            prose |= dict.fromkeys(str(part).replace("\\n", "\n") for part in parts)
        elif key == "solution":
            solution = solution or value
        elif key == "foglight":
            sheet.light(named_cells(text, draft.size, corner))
        elif not values.is_on(value) or _COSMETIC.fullmatch(key):
            continue
        elif key in _RULES:
            if {"type": _RULES[key]} not in draft.rules:
                draft.add(key, _RULES[key])
        elif key == "bgimage":
            sheet.unread.append(f"A background picture ('bgimage'), which may hold clues: {quoted(text)}")
        elif key == "norowcol":
            sheet.unread.append("The setting 'norowcol', which lets digits repeat in rows and columns")
        else:
            sheet.unread.append(f"The unknown setting {quoted(given)}: {quoted(value)}")
    sheet.prose = "\n".join(prose)
    return solution


def _respelt(key: str) -> str:
    if is_known(key):
        return key
    from difflib import get_close_matches

    return next(iter(get_close_matches(key[:30], _KEYS[:4], n=1, cutoff=0.8)), key)


def named_cells(text: str, size: int, corner: tuple[int, int] = (0, 0)) -> list[int]:
    """The sudoku's cells in a text such as "r1c1r2c3" or "r1c1-r3c3", which counts from the board's corner."""
    cells: dict[int, None] = {}
    for found in set(re.findall(r"r(\d\d?)c(\d\d?)(?:-r(\d\d?)c(\d\d?))?", text[:5000].lower())):
        ends = [int(found[at] or found[at - 2]) - 1 - corner[at % 2] for at in range(4)]
        rows, columns = (range(max(0, min(pair)), min(size, max(pair) + 1)) for pair in (ends[::2], ends[1::2]))
        cells |= dict.fromkeys(row * size + column for row in rows for column in columns)
    return sorted(cells)
