"""Values in a drawing program's JSON, which come in more than one type."""

from __future__ import annotations

from typing import Any

from ...core.errors import PuzzleError, quoted
from ...core.puzzle import check_rule_count

_FARTHEST = 1000


def listed(owner: dict[str, Any], key: str) -> list[Any]:
    """The list under a key, without the empty objects that the compact notation leaves in it."""
    values = owner.get(key) or []
    if not isinstance(values, list):
        raise PuzzleError(f"{key}: {quoted(values)} is not a list. Copy the puzzle's data again.")
    check_rule_count(len(values))
    return [value for value in values if value != {} and value is not None]


def objects(owner: dict[str, Any], key: str) -> list[dict[str, Any]]:
    values = listed(owner, key)
    for value in values:
        if not isinstance(value, dict):
            raise PuzzleError(f"{key}: {quoted(value)} is not an object. Copy the puzzle's data again.")
    return values


def table(owner: dict[str, Any], key: str) -> dict[str, Any]:
    value = owner.get(key)
    return value if isinstance(value, dict) else {}


def number(value: Any, default: float = 0) -> float:
    """A length or a coordinate, or the default if it is no such thing."""
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        return default
    return result if abs(result) <= _FARTHEST else default


def text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, str) or type(value) in (int, float) else ""


def is_on(value: Any) -> bool:
    return str(value).strip().lower() not in ("", "none", "false", "0", "no", "[]", "{}")
