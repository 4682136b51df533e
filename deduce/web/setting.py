"""A setter's work: checking a draft, making a puzzle to order, and publishing one."""

from __future__ import annotations

from ..publish import convert
from ..setting import check
from .request import Reply, Request


def diagnose(request: Request) -> Reply:
    found = check(request.puzzle, time_limit=request.seconds, unneeded=request.get("unneeded", bool, False))
    return {
        "solutions": found.solutions,
        "grids": [[digit for row in grid for digit in row] for grid in found.grids],
        "answers": found._answers(),
        "conflict": found.conflict,
        "argument": found.argument,
        "unneeded": found.unneeded,
        "suggestions": None,
        "unfinished": bool(found.unfinished),
        "warnings": found.warnings,
    }


def publish(request: Request) -> Reply:
    return convert(request.puzzle, request.get("to", str))._asdict()
