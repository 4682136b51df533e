"""Finds puzzles in other people's JSON: under a key of a record, and in lists of any depth."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import SIZES
from .classic_lines import SIZE_OF, VARIANT, strings_in
from .limits import MOST_DEPTH, MOST_TEXT

#: What a record or a table calls its puzzle, the likeliest first; its title; and its solution.
_NAMES = ("puzzle", "input", "quiz", "quizze", "sudoku", "given", "grid", "board", "question", "link", "url")
TITLE = r"(?i)(?:puzzle[ _-]?)?(?:title|name)"
_SOLUTION = r"(?i)solu|solved|answer|output|target|label"
#: Text that is meant as a puzzle, and is more than a row of one.
_MEANT = r"://|~|N4I|[\w.]{25}|\n"
_RULES = r"(?i)rules?|constraints?|regions?|topology|variants?"


class Record(NamedTuple):
    text: str
    title: str = ""
    #: The keys beside the puzzle that may hold rules.
    unread: tuple[str, ...] = ()


def rank(name: str) -> int | None:
    """How likely a key or a column is to hold the puzzle; 0 is the likeliest."""
    word = name.strip(" \"'").lower().removesuffix("s")
    return _NAMES.index(word) if word in _NAMES else None


def record_of(document: dict[str, Any]) -> Record | None:
    """The puzzle that an object holds under one key. None if it holds none, or is itself a puzzle of some format."""
    key = _key_of(document)
    if key is None:
        return None
    inner = document[key]
    if not isinstance(inner, str | list | dict):
        raise PuzzleError(f"key {key!r}: {quoted(inner)} is not a puzzle. Give its text or link, in quotes.")
    text = inner if isinstance(inner, str) else json.dumps(inner, ensure_ascii=False)
    # Beside a link or a table, such keys only describe what it holds.
    others = document.items() if _is_grid(inner) else ()
    unread = tuple(f"{name}: {quoted(value)}" for name, value in others if name != key and _may_be_rule(name, value))
    return Record(text, _title_of(document), unread)


def _key_of(document: dict[str, Any]) -> str | None:
    if _is_format(document):
        return None
    named = sorted((key for key in document if rank(key) is not None and document[key]), key=lambda k: rank(k) or 0)
    if any(isinstance(document[key], list) and key.endswith("s") and not _is_grid(document[key]) for key in named):
        return None  # A collection.
    grids = [key for key, value in document.items() if _is_grid(value) and not re.search(_SOLUTION, key)]
    # A key with the right name may hold only the puzzle's number, or the page that it came from.
    held = (key for key in named if key in grids or (rank(key) or 0) < 2 and len(str(document[key])) > 15)
    return next(held, None) or (grids[0] if len(grids) == 1 else next(iter(named), None))


def _is_format(document: dict[str, Any]) -> bool:
    if "formatVersion" in document or "size" in document and "grid" in document and not _is_grid(document["grid"]):
        return True
    if document.get("puzzle") or document.get("input"):
        return False
    ours = {"rule", "rules", "regions", "topology", "size"}.intersection(document)
    if "givens" in document and (ours or document.keys() <= {"givens", "title", "author", "notes", "version"}):
        return True
    drawn = any(isinstance(document.get(key), list) and not _is_grid(document[key]) for key in ("grid", "cells"))
    return drawn or "rule" in document


def _is_grid(value: object) -> bool:
    """Whether a value is a classic: one string, a list of cells, or a list of rows."""
    if isinstance(value, str):
        return len(value) < 1000 and any(len(string) + 2 >= len(value) for string in strings_in(value))
    if not isinstance(value, list):
        return False
    if len(value) in SIZES and all(isinstance(row, str | list) and len(row) == len(value) for row in value):
        value = [cell for row in value for cell in row]
    cells = all(cell is None or isinstance(cell, int | float | str) and len(str(cell)) < 10 for cell in value)
    return cells and len(value) in SIZE_OF and any(value)


def _may_be_rule(name: str, value: object) -> bool:
    if re.fullmatch(r"(?i)type|kind|mode|variant|rules", name) and isinstance(value, str):
        return bool(re.search(VARIANT, value[:1000]))
    return bool(
        value and (re.fullmatch(_RULES, name) or re.search(VARIANT.removesuffix(r"\b"), name.replace("_", " ")))
    )


def _title_of(document: dict[str, Any]) -> str:
    titles = (document[key] for key in sorted(document, reverse=True) if re.fullmatch(TITLE, key))
    return next((str(title) for title in titles if title and isinstance(title, str | int)), "")


def collection(text: str) -> list[Record]:
    """The puzzles that a JSON value holds. None if it is itself a puzzle or a record, or is faulty."""
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return []
    if isinstance(value, str):
        return [Record(value)] if re.search(_MEANT, value) else []
    return [] if _is_one(value) else _puzzles_in(value, "", 0)


def _puzzles_in(value: object, title: str, depth: int) -> list[Record]:
    """Each has the title of the collection round it. A list of puzzles keeps its faulty items, for their errors."""
    if _is_one(value):
        return [_as_record(value, title)]
    if isinstance(value, dict) and depth < MOST_DEPTH:
        title, parts = _title_of(value) or title, [key for key in value if not re.search(_SOLUTION, key)]
        titles = (key if _is_grid(value[key]) and rank(key) is None else title for key in parts)
        return [found for key, t in zip(parts, titles, strict=True) for found in _puzzles_in(value[key], t, depth + 1)]
    if isinstance(value, list) and depth < MOST_DEPTH:
        held = [_puzzles_in(item, title, depth + 1) for item in value]
        if any(held) or any(isinstance(item, str) and re.search(_MEANT, item) for item in value):
            return [one for item, found in zip(value, held, strict=True) for one in found or [_as_record(item, title)]]
    return []


def _is_one(value: object) -> bool:
    if not isinstance(value, dict):
        return _is_grid(value)
    key = _key_of(value)
    return _is_format(value) if key is None else not isinstance(value[key], list) or _is_grid(value[key])


def _as_record(value: object, title: str) -> Record:
    return Record(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), title)


def values_in(pieces: Iterable[str]) -> Iterator[str]:
    """The text of each item of a JSON list of any length, or of each object where several follow one another."""
    depth, level, start, at, text = 0, None, 0, 0, ""
    for piece in pieces:
        text, at, start = text[start:] + piece, at - start, 0
        for token in re.compile(r'"(?:[^"\\]++|\\.)*+("?)|[][{},]').finditer(text, at):
            if token[1] == "":
                break  # The string goes on in the next piece.
            at, level = token.end(), int(token[0] == "[") if level is None else level
            depth += (token[0] in "[{") - (token[0] in "]}")
            if token[0] == "[" and depth == level:
                start = at
            elif depth < level or depth == level and token[0] in ",}]":
                yield from filter(None, [text[start : at - (depth < level or token[0] == ",")].strip()])
                start = at
        if len(text) - start > MOST_TEXT:
            break
    yield from filter(None, [text[start:].strip()])
