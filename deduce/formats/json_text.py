"""Parses JSON within the limits, and tells whose JSON it is."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import Puzzle, from_table
from .limits import check_brackets
from .recognise import COMPACT

if TYPE_CHECKING:
    from .drawn_lines import Meaning

# An unclosed string matches to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"?'


def read_document(document: dict[str, Any], meanings: Sequence[Meaning]) -> Puzzle:
    if "formatVersion" in document or "grid" in document or "cells" in document:
        from .sheets.reading import read_published

        return read_published(document, meanings)
    if "givens" in document or "rule" in document:
        return from_table(document)
    raise PuzzleError(
        "the JSON has no key 'grid' or 'cells', so it is not an f-puzzles or SudokuPad puzzle; "
        "nor has it a puzzle under 'puzzle' or 'input'."
    )


def parse_json(text: str, what: str) -> dict[str, Any]:
    """The object in a text that starts with a brace: JSON with or without comment lines, or the compact notation."""
    if re.match(COMPACT, text):
        from .sheets.compact import as_json

        text, what = as_json(text), "SudokuPad's data"
    # Comment lines go, and so do the no-break spaces that a web page puts between the strings.
    text = re.sub(rf"({_STRING})|(?m:^[ \t]*+(?:#|//)[^\n]*+)|(\u00a0)", lambda m: m[1] or " " * bool(m[2]), text)
    check_brackets(re.sub(_STRING, "", text))
    try:
        document: dict[str, Any] = json.loads(text, object_pairs_hook=_object, strict=False)
    except json.JSONDecodeError as error:
        raise PuzzleError(f"{what}, line {error.lineno}, column {error.colno}: {_problem(error)}") from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError(f"{what} has a number with thousands of digits. Clues are small whole numbers.") from None
    return document


def _problem(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if error.msg == "Extra data":
        return "more follows the puzzle. Give one, or give many to `deduce rate`, one to a line."
    if not rest or error.msg.startswith("Unterminated"):
        return "the text is cut short. Copy it again, to its last }."
    if error.doc[: error.pos + 1].rstrip("}] \t\n").endswith(",") and rest.lstrip(", \t\n")[:1] in ("}", "]"):
        return "JSON allows no comma before a closing bracket. Remove it."
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, at {quoted(rest[:20])}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON lets the last of two equal keys win, which would drop a rule in silence."""
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result and result[key] != value:
            raise PuzzleError(f"the key {quoted(key)} is given twice, with different values. Merge the two.")
        result[key] = value
    return result
