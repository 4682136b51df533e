"""What the page needs to start: what is installed, and all that it shows of a puzzle before any solving."""

from __future__ import annotations

import json
import tomllib
from base64 import b64decode
from hashlib import sha256

from .. import examples
from ..core.errors import PuzzleError
from ..core.fog import Fog
from ..core.puzzle import Puzzle
from ..core.registry import installed
from ..core.technique import summary
from ..formats.app_link import pack, source_in, unpack
from ..formats.draft import not_applied
from ..formats.encoding import decode
from ..formats.fetch import ShortLink
from ..formats.toml_writer import to_toml
from ..rating.score import BANDS
from ..render.pen import element
from ..render.picture import Picture
from ..render.svg import puzzle_svg
from .drawings import in_words, lacks_drawings, with_unread
from .reading import Reading
from .request import Reply, Request, loaded


def catalogue(request: Request) -> Reply:
    registry, puzzles = installed(), sorted(map(examples.load, examples.names()), key=lambda each: len(each.rules))
    return {
        "examples": [{"title": p.title, "packed": pack(to_toml(p)), "svg": puzzle_svg(p)} for p in puzzles],
        "rules": [{"type": name, "summary": summary(rule.__doc__)} for name, rule in sorted(registry.rules.items())],
        "bands": list(BANDS),
        "techniques": sorted(
            name for name, each in registry.techniques.items() if not (each.what_if or each.essential)
        ),
    }


def read(request: Request) -> Reply:
    text = _source(request)
    puzzle = loaded(text)
    grid, picture = puzzle.grid, Picture(with_unread(puzzle))
    reading, lines = Reading(puzzle, picture), (each(n) for each in (grid.row, grid.column) for n in range(grid.size))
    fog = element("g", "".join(picture.fog(frozenset())), mask="url(#veil)") if puzzle.fog else ""
    return {
        "packed": request.get("puzzle", str, pack(text)),
        "key": sha256(json.dumps([puzzle.to_table(), puzzle.unread], sort_keys=True).encode()).hexdigest()[:24],
        "title": puzzle.title or f"Sudoku, {grid.size}×{grid.size}",
        "author": puzzle.author,
        "notes": puzzle.notes.strip(),
        "toml": text if _is_toml(text) else to_toml(puzzle),
        "size": grid.size,
        "givens": puzzle.givens,
        "groups": [*lines, *grid.regions().values()],
        "fog": puzzle.fog and _lighting(puzzle, puzzle.fog),
        "svg": picture.frame(element("g", class_="beneath") + element("g", picture.clues()) + fog, "The grid"),
        "labelled": [min(d.shape.cells) for d in picture.drawn if d.shape.kind == "cage" and d.shape.text],
        "clues": in_words(picture),
        "rules": reading.rules,
        "reading": list(reading.lines()),
        "prose": bool(puzzle._topics),
        "unread": len(puzzle.unread),
        "undrawn": lacks_drawings(puzzle),
        "warnings": [warning for warning in puzzle.warnings if warning != not_applied(puzzle.unread)],
    }


def _source(request: Request) -> str:
    """The puzzle's text. Anyone can send a link to the app, so what it holds is never downloaded."""
    if "puzzle" in request:
        return unpack(request.get("puzzle", str))
    text = _file(request) if "file" in request else request.get("text", str)
    if (linked := source_in(text)) is not None:
        return linked
    try:
        loaded(text)
    except ShortLink as link:
        if not request.fetch:
            raise
        request.note("Downloading from SudokuPad", always=True)
        return link.download()
    except PuzzleError as error:
        name = request.get("name", str, "")
        raise PuzzleError(f"{name}: {error}" if name else str(error)) from None
    return text


def _file(request: Request) -> str:
    encoded = request.get("file", str)
    try:
        data = b64decode(encoded, validate=True)
    except ValueError:
        raise PuzzleError("the request's 'file' must be a file's bytes, in base64.") from None
    return decode(data).removeprefix("\ufeff")


def _is_toml(text: str) -> bool:
    """The editor keeps a setter's own layout and comments."""
    try:
        return bool(tomllib.loads(text))
    except (ValueError, RecursionError):
        return False


def _lighting(puzzle: Puzzle, fog: Fog) -> Reply:
    """Any fog as triggers, so that the page can lift it without asking."""
    triggers = fog.triggers or [((c,), tuple(puzzle._lit_by([c]) - fog.lit)) for c in puzzle.grid.cells]
    return {"lit": sorted(puzzle._lit_by(())), "triggers": triggers}
