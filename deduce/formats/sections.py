"""Reads a puzzle that comes in sections, as ISS allows: a grid, a killer string and an ISS string, in any order."""

from __future__ import annotations

import re
from contextlib import suppress

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from .draft import Draft
from .iss import read_iss
from .iss_lines import are_several, is_substantial, restate
from .killers import read_killer
from .recognise import ISS_ITEM, ISS_START, KILLER

_SEVERAL = "Give one, or give them all to `deduce rate`."


def read_sections(text: str) -> Puzzle:
    text = re.sub(r"(?m)^[ \t]*+(?:#|//[ \t]).*", "", text)
    grid, killers, iss = _sorted(text)
    if len(killers) > 1:
        raise PuzzleError(f"there are {len(killers):,} killer strings here. {_SEVERAL}")
    if restate(iss) and all(line.count(".") + line.count("_") > 1 for line in iss) and are_several(iss):
        raise PuzzleError(f"there are {len(iss):,} ISS strings here, one to a line. {_SEVERAL}")
    if re.match(ISS_START, text.lstrip()) and not killers:
        # A string may be wrapped anywhere, so that its later lines look like anything.
        try:
            return _finished(read_iss(text), iss)
        except PuzzleError as error:
            with suppress(PuzzleError):
                if draft := _grid(grid):
                    return _finished(read_iss("\n".join(iss), draft), iss)
            raise error from None
    draft = _grid(grid)
    if stray := re.search(r"\w~\w", grid):
        raise PuzzleError(f"line {grid.count(chr(10), 0, stray.start()) + 1}: each ISS item starts with a full stop.")
    for killer in killers:
        draft = read_killer(killer, draft)
    return _finished(read_iss("\n".join(iss), draft) if iss or not draft else draft, iss)


def _sorted(text: str) -> tuple[str, list[str], list[str]]:
    """What is left for the grid, with its line numbers kept; the killer strings; the lines of ISS."""
    killers = [found[0].strip() for found in re.finditer(KILLER, text)]
    rest, iss = [], list[str]()
    for line in re.sub(KILLER, lambda found: "\n" * found[0].count("\n"), text).split("\n"):
        found = re.search(ISS_ITEM, line) or (iss and re.match(r"\s*+~(?=\w)", line)) or None
        rest.append(line[: found.start()] if found else line)
        iss += [line[found.start() :].strip(' \t",;')] if found else []
    return "\n".join(rest), killers, iss


def _grid(text: str) -> Draft | None:
    """None if there are only words, such as a title."""
    from .classic import classic_draft

    cells = len(re.findall(r"[\d._*?-]", text)) >= 16 or re.search(r"\d{5}|([A-Pa-p])\1\1", text)
    return classic_draft(text, with_rules=True) if cells else None


def _finished(draft: Draft, iss: list[str]) -> Puzzle:
    if iss[1:] and all(map(is_substantial, iss)):
        draft.warnings.append(
            f"The {len(iss):,} lines of ISS are read as one puzzle. If they are several, start each with its Shape."
        )
    return draft.finish()
