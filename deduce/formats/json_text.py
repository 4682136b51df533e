"""Parses JSON within the limits, and tells whose JSON it is."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.errors import PuzzleError, quoted
from ..core.puzzle import Puzzle, from_table
from .limits import check_brackets
from .recognise import read_any

if TYPE_CHECKING:
    from .drawings import Meaning

_INSTEAD = "Ask the setter for the f-puzzles link (it has ?load= or /fpuz in it), or type the puzzle in as TOML."
SUDOKUPAD = f"this is SudokuPad's own format, which holds drawings and no rules. {_INSTEAD}"
SUDOKUMAKER = f"this is SudokuMaker's own format, which deduce does not read. {_INSTEAD}"


def read_json(text: str, meanings: Sequence[Meaning]) -> Puzzle:
    """An f-puzzles puzzle, our own table of keys, or a record with a puzzle under `puzzle` or `input`."""
    if re.match(r"\s*+\{(?:id|cs|ce):", text):
        raise PuzzleError(SUDOKUPAD)
    document = parse_json(re.sub(r"(?m)^[ \t]*+(?:#|//).*", "", text), "the JSON")
    key = next((key for key in ("puzzle", "input") if document.get(key)), None)
    if key is None or "formatVersion" in document or ("size" in document and "grid" in document):
        return read_document(document, meanings)
    inner = document[key]
    if isinstance(inner, dict):
        return read_document(inner, meanings)
    if isinstance(inner, list):
        inner = json.dumps(inner)
    if not isinstance(inner, str):
        raise PuzzleError(f"key {key!r}: {quoted(inner)} is not a puzzle. Give its text or link, in quotes.")
    return read_any(inner, meanings)


def read_document(document: dict[str, Any], meanings: Sequence[Meaning]) -> Puzzle:
    if "formatVersion" in document:
        raise PuzzleError(SUDOKUMAKER)
    if "grid" in document:
        from .fpuzzles import read_fpuzzles

        return read_fpuzzles(document, meanings)
    if "cells" in document:
        raise PuzzleError(SUDOKUPAD)
    if "givens" in document or "rule" in document:
        return from_table(document)
    raise PuzzleError(
        "the JSON has no key 'grid', so it is not an f-puzzles puzzle; nor has it a puzzle under 'puzzle' or 'input'."
    )


def parse_json(text: str, what: str) -> dict[str, Any]:
    """The object in a text that starts with a brace."""
    # An unclosed string matches to the end, so that no text is scanned twice.
    check_brackets(re.sub(r'(?s)"(?:[^"\\]++|\\.)*+"?', "", text))
    try:
        document: dict[str, Any] = json.loads(text.replace("\u00a0", " "), object_pairs_hook=_object, strict=False)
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
