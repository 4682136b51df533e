"""Holds what a trace says of its end against what its steps reached."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from ..core.bits import bits
from ..core.errors import quoted
from .logic import Rejected

if TYPE_CHECKING:
    from .replay import Replay


def check_ending(trace: dict[str, Any], replay: Replay) -> None:
    """The status and grid must be there. Candidates, a rating or a code must be right if they are."""
    model, size, status = replay.model, replay.model.size, trace.get("status")
    digits = [0] * size**2
    for candidate in bits(replay.placed & model.cell_candidates):
        digits[candidate // size] = candidate % size + 1
    rows = [digits[row * size : (row + 1) * size] for row in range(size)]
    if replay.broken:
        reached = ["contradiction"]
    else:
        answer = model.answer_in(replay.live)
        solved = len(answer) == len(model.answers) and replay.puzzle.accepts(digits, answer)
        reached = ["solved"] if solved else ["stuck", "timeout"]
    if status not in reached:
        raise Rejected(f"the steps end {reached[0]!r}, but it records the status {quoted(status)}")
    if repr(trace.get("grid")) != repr(rows):
        raise Rejected("the steps do not reach the grid that it records")
    if "answer" in trace and trace["answer"] != model.answer_in(replay.live):
        raise Rejected("the steps do not reach the answer that it records")
    for name, values in trace.get("candidates", {}).items():
        if values != model.values_in(replay.live, replay.citations.variable(name)):
            raise Rejected(f"the steps do not leave {name} with the candidates that it records")
    if trace.get("code") is not None:
        _check_code(trace["code"], rows)
    _check_rating(trace.get("rating", {}), trace["steps"], status)


def _check_code(code: str, rows: list[list[int]]) -> None:
    lines = {"".join(map(str, line)) for line in (*rows, *zip(*rows, strict=True)) if all(line)}
    length = len("".join(map(str, range(1, len(rows) + 1))))
    if any(code[start : start + length] not in lines for start in range(0, len(code), length)):
        raise Rejected("its solution code is not made of the grid's rows and columns")


def _check_rating(rating: dict[str, Any], steps: list[dict[str, Any]], status: str) -> None:
    """Difficulties, bands and effort are opinions, but the score must be what the steps' own difficulties give."""
    broken, unfinished = status == "contradiction", status in ("stuck", "timeout")
    score = max((step["difficulty"] for step in steps), default=0.0)
    hardest = [step["technique"] for step in steps if step["difficulty"] == score and not broken]
    right: dict[str, list[Any]] = {
        "score": [None if broken else score],
        "hardest": hardest or [None],
        "at_least": [unfinished],
        "techniques": [Counter(step["technique"] for step in steps)],
    }
    if unfinished and not steps:
        del right["score"]  # With no step to go by, a lower bound is an opinion too.
    for key, values in right.items():
        if key in rating.keys() and rating[key] not in values:  # noqa: SIM118
            raise Rejected(f"its rating records {key} {quoted(rating[key])}, which is not what its steps give")
    if rating.get("longest_what_if", 0) is None and any(step["what_if"] for step in steps):
        raise Rejected("its rating records no what-if, but it has one")
