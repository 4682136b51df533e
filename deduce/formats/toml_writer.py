"""Writes a puzzle as TOML that reads back as the same puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from ..core.puzzle import Puzzle

_WIDTH = 100
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def to_toml(puzzle: Puzzle) -> str:
    """Each rule stands under the words that gave it. What was not read follows in comments."""
    table = puzzle.to_table()
    rules, fog = table.pop("rule", []), table.pop("fog", None)
    blocks = [_pairs(table), *([["[fog]", *_pairs(fog)]] if fog else [])]
    for index, rule in enumerate(rules):
        origin = wrap(puzzle._origins.get(index, ""), _WIDTH, break_on_hyphens=False)
        blocks.append([*map(_comment, origin), "[[rule]]", *_pairs(rule)])
    blocks += _comments(puzzle)
    return "\n\n".join("\n".join(block).strip("\n") for block in blocks) + "\n"


def _comments(puzzle: Puzzle) -> Iterator[list[str]]:
    for warning in puzzle.warnings:
        yield [_comment(line) for line in wrap(warning, _WIDTH, break_on_hyphens=False)]
    if "[[rule]]" in puzzle.comments:
        yield ['# To make a drawing a rule, remove the # before its lines and put a type in place of "?".']
    if puzzle.comments:
        yield [_comment(line) if line else "" for line in puzzle.comments]
    if puzzle.stored_solution:
        gap = " " if puzzle.grid.size > 9 else ""
        yield [_comment("The stored solution: " + gap.join(str(digit or ".") for digit in puzzle.stored_solution))]


def _comment(line: str) -> str:
    return "# " + "".join(character if character.isprintable() else _escaped(character) for character in line)


def _pairs(table: dict[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value, block=True)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any, block: bool = False) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        if block and "\n" in value:
            return '"""\n' + "\n".join("".join(map(_escaped, line)) for line in value.split("\n")) + '"""'
        return '"' + "".join(map(_escaped, value)) + '"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)} = {_value(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, list | tuple):
        return _list([_value(entry) for entry in value], block)
    return str(value)


def _list(entries: list[str], block: bool) -> str:
    flat = ", ".join(entries)
    if not block or len(flat) <= _WIDTH:
        return f"[{flat}]"
    each = max(1, _WIDTH // (max(map(len, entries)) + 2))
    rows = (", ".join(entries[start : start + each]) for start in range(0, len(entries), each))
    return "[\n" + "".join(f"    {row},\n" for row in rows) + "]"


def _escaped(character: str) -> str:
    """Whatever is invisible is spelt out, so that no editor or terminal can change it."""
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    code = 0xFFFD if "\ud800" <= character <= "\udfff" else ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
