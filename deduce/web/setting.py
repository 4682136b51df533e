"""A setter's work: checking a draft, making a puzzle to order, and publishing one."""

from __future__ import annotations

from collections.abc import Collection

from ..core.puzzle import Puzzle
from ..formats.toml_writer import to_toml
from ..publish import convert
from ..search.clues import clues_of
from ..setting import check
from ..setting.generate import generate
from ..setting.quest import OrderUnmet
from ..words import capital
from .request import Reply, Request


def diagnose(request: Request) -> Reply:
    unneeded, suggest = (request.get(key, bool, False) for key in ("unneeded", "suggest"))
    found = check(request.puzzle, time_limit=request.seconds, unneeded=unneeded, suggest=suggest, progress=request.note)
    offers = [{"add": s.add, "toml": to_toml(s.puzzle), "rating": str(s.rating)} for s in found.suggestions or ()]
    return {
        "solutions": found.solutions,
        "grids": [[digit for row in grid for digit in row] for grid in found.grids],
        "answers": found._answers(),
        "conflict": found.conflict,
        "argument": found.argument,
        "unneeded": found.unneeded,
        "cells": _cells(request.puzzle, found.conflict or found.unneeded or ()),
        "suggestions": offers if suggest else None,
        "unfinished": bool(found.unfinished),
        "warnings": found.warnings,
    }


def _cells(puzzle: Puzzle, names: Collection[str]) -> list[int]:
    """Where these clues are. A rule over the whole grid is nowhere."""
    cells = set[int | None]()
    for clue in clues_of(puzzle) if names else ():
        if clue.name in names and not (clue.general or clue.implied):
            cells.update([clue.cell], *(fact.variables for fact in clue.facts))
    return [cell for cell in puzzle.grid.cells if cell in cells]


def make(request: Request) -> Reply:
    """A puzzle to order, with the size and rules of any `puzzle` that is given; or why not, and the nearest."""
    like = request.puzzle if "puzzle" in request else None
    made = generate(
        size=None if like else request.get("size", int),
        rules=request.get("rules", list, []),
        like=like,
        band=request.get("band", str, "") or None,
        needs=request.get("needs", str, "") or None,
        time_limit=request.seconds,
        progress=request.note,
    )
    try:
        return {"toml": to_toml(next(made).puzzle)}
    except OrderUnmet as unmet:
        return {"unmet": capital(str(unmet)), "toml": unmet.nearest and to_toml(unmet.nearest.puzzle)}


def publish(request: Request) -> Reply:
    return convert(request.puzzle, request.get("to", str))._asdict()
