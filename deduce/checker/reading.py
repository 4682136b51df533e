"""Reads a saved trace's JSON, within the limits on its size, density and depth."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NoReturn

from ..core.errors import PuzzleError, quoted

MOST_BYTES = 64 * 2**20
_MOST_PUZZLE_BYTES, _DEEPEST = 4 * 2**20, 50
#: The most commas, colons and opening brackets: for the puzzle and the ending, for each proof, and in all.
_MARKS, _MARKS_A_PROOF, _MOST_MARKS = 2 * 2**20, 200, MOST_BYTES // 4
_REMEDY = "Save one with `deduce explain --format json`."
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")


def read_trace(saved: str | bytes) -> dict[str, Any]:
    """The trace's top table, with a `puzzle` and a list of `steps`. Raises `PuzzleError`."""
    if not isinstance(saved, str | bytes):
        raise TypeError("verify takes a trace's JSON text. Get it from `trace.to_json()`.")
    with suppress(MemoryError):
        return _read(saved)
    raise PuzzleError("the trace is too large to read in the memory that there is.")


def _read(saved: str | bytes) -> dict[str, Any]:
    import json

    data = _as_utf8(saved) if len(saved) <= MOST_BYTES else None
    if data is None or len(data) > MOST_BYTES:
        raise PuzzleError("the trace is larger than 64 MB, the most that is read.")
    if _too_dense(data):
        raise PuzzleError(f"this JSON has far more values than steps could hold, so it is not a trace. {_REMEDY}")
    if _too_deep(data):
        raise PuzzleError(f"this JSON is nested more than {_DEEPEST} deep, so it is not a trace. {_REMEDY}")
    try:
        trace = json.loads(data.decode(errors="surrogatepass"), object_pairs_hook=_table, parse_constant=_not_json)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"this is not JSON ({error}). {_REMEDY}") from None
    if not isinstance(trace, dict) or trace.get("format") != "deduce-trace":
        raise PuzzleError(f'this is not a trace: it lacks "format": "deduce-trace". {_REMEDY}')
    if type(trace.get("version")) is not int or trace["version"] != 1:
        raise PuzzleError(f"the trace has version {quoted(trace.get('version'))}; this deduce reads version 1.")
    if not isinstance(trace.get("puzzle"), dict) or not isinstance(trace.get("steps"), list):
        raise PuzzleError(f'the trace needs a "puzzle" table and a list of "steps". {_REMEDY}')
    if len(data) > _MOST_PUZZLE_BYTES and len(json.dumps(trace["puzzle"], ensure_ascii=False)) > _MOST_PUZZLE_BYTES:
        raise PuzzleError("the trace's puzzle is larger than 4 MB, the most that is read.")
    return trace


def _as_utf8(saved: str | bytes) -> bytes:
    """Some shells save a redirected output as UTF-16, or with a byte-order mark."""
    if isinstance(saved, bytes) and saved.startswith((b"\xff\xfe", b"\xfe\xff")):
        saved = saved.decode("utf-16", errors="replace")
    return (saved.encode(errors="surrogatepass") if isinstance(saved, str) else saved).removeprefix(b"\xef\xbb\xbf")


def _too_dense(data: bytes) -> bool:
    """A value takes a few bytes of text and some tens of memory, so values are counted before they are made."""
    marks = sum(map(data.count, b",:[{"))
    return marks > min(_MARKS + _MARKS_A_PROOF * data.count(b'"proof"'), _MOST_MARKS)


def _too_deep(data: bytes) -> bool:
    """Strip all but the brackets outside strings, then peel off the innermost pairs, a layer at a time."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_AS_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    for _ in range(_DEEPEST):
        if b"[" * (_DEEPEST + 1) in brackets:
            return True
        brackets = brackets.replace(b"[]", b"")
        if not brackets:
            return False
    return b"[]" in brackets


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader might believe the first of two equal keys while the checker took the last."""
    table = dict(pairs)
    if len(table) < len(pairs):
        key = next(key for key, _ in pairs if table.pop(key, pairs) is pairs)
        raise ValueError(f"the key {quoted(key)} appears twice in one table")
    return table


def _not_json(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")
