"""Reads one table of a puzzle file, with a clear error for anything wrong in it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from .errors import PuzzleError, quoted, suggestion
from .grid import Grid, house_name
from .name import Name

_CELL = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})")
_LINE = re.compile(r"([rc])([0-9]{1,3})")
_UNKNOWN = re.compile(r"[^\W\d]\w{0,19}")
_LARGEST = 10**6
_MOST_CELLS = 1024


def plain(text: str) -> str:
    """The text with full-width and other look-alike characters as ASCII, and without invisible ones."""
    if text.isascii():
        return text
    from unicodedata import normalize

    # Some ligatures stand for whole phrases. They are left alone, so that a text cannot grow far past its limit.
    table = {ord(character): form for character in set(text) if len(form := normalize("NFKC", character)) <= 3}
    return re.sub("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]", "", text.translate(table))


class Spec:
    """A rule's keys. Each getter checks one; a key that no getter asks for is an error.

    A getter with no default requires its key. `table` collects the values in their tidy form.
    """

    def __init__(self, given: Mapping[str, Any], grid: Grid, place: str, foreign: bool = False) -> None:
        self.grid = grid
        self.table: dict[str, Any] = {}
        self._given = given
        self._place = place
        #: The table was translated from another format, so its keys would mean nothing to the user.
        self._foreign = foreign
        self._asked: set[str] = set()

    def fail(self, key: str | None, problem: str) -> NoReturn:
        """Refuse the puzzle. `problem` says what is wrong and what would be right."""
        place = ", ".join(filter(None, [self._place, f"key {key!r}" if key and not self._foreign else ""]))
        raise PuzzleError(f"{place}: {problem}" if place else problem)

    def has(self, key: str) -> bool:
        self._asked.add(key)
        return key in self._given

    def raw(self, key: str, default: Any = None) -> Any:
        """The value unchecked, for a shape that no other getter reads."""
        if self.has(key):
            self.table[key] = self._given[key]
            return self._given[key]
        if default is None:
            from difflib import get_close_matches

            for near in get_close_matches(key, [k for k in self._given if k not in self._asked], n=1):
                self.fail(None, f"unknown key {quoted(near)}. Did you mean {key!r}?")
            where = " in the TOML that `deduce convert` writes" if self._foreign else ""
            self.fail(None, f"the key {key!r} is missing. Add it{where}.")
        return default

    def finish(self) -> None:
        for key in self._given:
            if key not in self._asked:
                self.fail(None, f"unknown key {quoted(key)}. {suggestion(key, self._asked)}")

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key, default)
        if not isinstance(value, bool):
            self.fail(key, f"{quoted(value)} is not true or false. Write one of those, without quotes.")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.raw(key, default)
        if not isinstance(value, str):
            self.fail(key, f"{quoted(value)} is not text. Put it in quotes.")
        return value

    def number(self, key: str, default: int | None = None, least: int = 0, most: int = _LARGEST) -> int:
        return self.as_number(key, self.raw(key, default), least, most)

    def numbers(self, key: str, least: int = -_LARGEST, most: int = _LARGEST) -> tuple[int, ...]:
        return tuple(self.as_number(key, value, least, most) for value in self.items(key))

    def digits(self, key: str) -> tuple[int, ...]:
        return self.numbers(key, 1, self.grid.size)

    def items(self, key: str) -> list[Any]:
        values = self.raw(key)
        if not isinstance(values, list):
            self.fail(key, f"{quoted(values)} is not a list. Put it in square brackets.")
        return values

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self.as_choice(key, self.raw(key, default), choices)

    def choices(self, key: str, choices: Collection[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.as_choice(key, value, choices) for value in self.items(key)))

    def total(self, key: str, least: int = 0) -> int | str:
        """A number, or the name of an unknown."""
        value = self.raw(key)
        return self.as_unknown(key, value) if isinstance(value, str) else self.as_number(key, value, least)

    def cell(self, key: str) -> int:
        return self.cells(key, most=1)[0]

    def cells(self, key: str, least: int = 1, most: int = _MOST_CELLS, repeats: bool = False) -> tuple[int, ...]:
        cells = self.as_cells(key, self.raw(key), least, most, repeats)
        self.table[key] = self.grid.names(cells)
        return cells

    def groups(self, key: str, least: int = 1, most: int = _MOST_CELLS) -> tuple[tuple[int, ...], ...]:
        """A list of groups of cells, such as dots; empty if the key is absent."""
        if not self.has(key):
            return ()
        groups = tuple(self.as_cells(key, value, least, most) for value in self.items(key))
        self.table[key] = [self.grid.names(group) for group in groups]
        return groups

    def line(self, key: str) -> tuple[Name, tuple[int, ...]]:
        """A row or column, written "r3" or "c7": its name in words, and its cells."""
        value, size = self.text(key), self.grid.size
        match = _LINE.fullmatch(plain(value).strip().lower())
        if not match or not 1 <= int(match[2]) <= size:
            self.fail(key, f"{quoted(value)} is not a row or column. Write r1 to r{size}, or c1 to c{size}.")
        number = int(match[2])
        self.table[key] = f"{match[1]}{number}"
        if match[1] == "r":
            return house_name("row", number), self.grid.row(number - 1)
        return house_name("column", number), self.grid.column(number - 1)

    def as_number(self, key: str, value: Any, least: int = 0, most: int = _LARGEST) -> int:
        if type(value) is not int or not least <= value <= most:
            advice = " Write it without quotes." if isinstance(value, str) and value.strip().isdecimal() else ""
            self.fail(key, f"{quoted(value)} is not a whole number from {least} to {most}.{advice}")
        return value

    def as_choice(self, key: str, value: Any, choices: Collection[str]) -> str:
        word = plain(value).strip().lower() if isinstance(value, str) else quoted(value)
        if not isinstance(value, str) or word not in choices:
            self.fail(key, f"{quoted(value)} is not allowed. {suggestion(word, choices)}")
        return word

    def as_unknown(self, key: str, value: Any) -> str:
        if not isinstance(value, str) or not _UNKNOWN.fullmatch(value) or _CELL.fullmatch(value.lower()):
            self.fail(key, f'{quoted(value)} is not the name of an unknown, such as "A". Numbers take no quotes.')
        return value

    def as_cells(
        self, key: str, value: Any, least: int = 1, most: int = _MOST_CELLS, repeats: bool = False
    ) -> tuple[int, ...]:
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = " ".join(value)
        if not isinstance(value, str):
            self.fail(key, f'{quoted(value)} is not a list of cells. Write them like "r1c1 r1c2".')
        words, size = plain(value).lower().replace(",", " ").replace(";", " ").split(), self.grid.size
        if not least <= len(words) <= most:
            wanted = least if least == most else f"at least {least}" if len(words) < least else f"at most {most}"
            self.fail(key, f"{quoted(value)} names {len(words)} cell(s). Give {wanted}.")
        cells: list[int] = []
        for word in words:
            match = _CELL.fullmatch(word)
            if not match or not (1 <= int(match[1]) <= size and 1 <= int(match[2]) <= size):
                self.fail(key, f"{quoted(word)} is not a cell. Cells run from r1c1 to r{size}c{size}.")
            cell = self.grid.cell(int(match[1]) - 1, int(match[2]) - 1)
            if not repeats and cell in cells:
                self.fail(key, f"{word} is listed twice. List each cell once.")
            cells.append(cell)
        return tuple(cells)
