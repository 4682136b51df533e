"""Reads f-puzzles JSON."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION, box_layout
from ..core.puzzle import SIZES, Puzzle, check_rule_count
from .draft import Draft, few
from .drawings import DRAWN, MARKS, Drawings, Meaning
from .fpuzzles_clues import CLUES, SWITCHES, add_negatives
from .fpuzzles_item import Item, is_blank, items, whole_number

_ABOUT = {"title": "title", "author": "author", "ruleset": "notes"}
_SETTINGS = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage"}
_FOG = ("fogofwar", "foglight")
_KNOWN = {"size", "grid", "solution", "nonconsecutive", "negative"}.union(
    _ABOUT, _SETTINGS, _FOG, SWITCHES, CLUES, DRAWN
)
_COLOURS = ("c", "cArray", "highlight", "highlightArray")
_CELL_KEYS = {"value", "given", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "region", *_COLOURS}
_STYLE = {"outlineC", "baseC", "fontC", "width", "height", "size", "angle", *MARKS}
#: SudokuPad keeps its settings in cages.
_METADATA = re.compile(r"\s*+([a-z]{3,30}):\s*+(.*)|FOW|FOGLIGHT", re.DOTALL | re.IGNORECASE)
_SUDOKUPAD = {
    **{name: name for name in ("title", "author", "solution", "foglight")},
    "rules": "ruleset",
    "msgcorrect": "successMessage",
}


class _Cell(Item):
    @property
    def place(self) -> str:
        return f"grid, {self.key}"


def read_fpuzzles(document: dict[str, Any], meanings: Sequence[Meaning]) -> Puzzle:
    check_rule_count(sum(len(listed) for key in CLUES if isinstance(listed := document.get(key), list)))
    cells = _cells(document)
    draft = Draft(len(document["grid"]))
    drawings = Drawings(draft)
    unknown = [quoted(key) for key, value in document.items() if key not in _KNOWN and not is_blank(value)]
    document = _without_metadata(document, draft)
    _read_cells(draft, cells, drawings)
    unknown += [f"{quoted(key)} in a cell" for key in _unknown_fields(cells, _CELL_KEYS)]
    for key, rule in SWITCHES.items():
        if _switch(document, key):
            draft.add(key, **rule)
    unknown += _read_clues(draft, document, drawings)
    unknown += _read_negatives(draft, document)
    _read_regions(draft, cells)
    drawings.read(document, meanings)
    if unknown:
        draft.warnings.append(f"Unknown keys are left out, and any rule in them is not applied: {few(unknown, 12)}.")
    if any(document.get(key) for key in _FOG):
        draft.warnings.append("The fog ('fogofwar', 'foglight') is left out: steps may use clues that it would hide.")
    for key, ours in _ABOUT.items():
        if isinstance(text := document.get(key), str | int | float) and not is_blank(text):
            draft.describe(ours, str(text))
    draft.stored_solution = _solution(document.get("solution"), draft.size)
    return draft.finish()


def _cells(document: dict[str, Any]) -> list[Item]:
    rows = document["grid"]
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise PuzzleError("grid: this is not a list of rows. In f-puzzles JSON each row is a list of objects.")
    stated = len(rows) if is_blank(document.get("size")) else document["size"]
    size = whole_number(stated)
    if size is None or size not in SIZES:
        wrong = quoted(stated)
        raise PuzzleError(f"size: {wrong} is not a size that deduce reads. Sizes run from {SIZES[0]} to {SIZES[-1]}.")
    if len(rows) != size:
        raise PuzzleError(f"grid: there are {len(rows)} rows. A grid of size {size} needs {size}.")
    cells: list[Item] = []
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise PuzzleError(f"grid: row {number} has {len(row)} cells. It needs {size}, with {{}} for an empty one.")
        for column, fields in enumerate(row, 1):
            cells.append(_Cell(f"R{number}C{column}", 0, fields or {}, size))
            if not isinstance(fields, dict | None):
                cells[-1].fail(f'{quoted(fields)} is not a cell. Write {{}} or {{"value": 5, "given": true}}.')
    return cells


def _truth(value: Any, place: str) -> bool:
    word = str(value).strip().lower() if isinstance(value, str | int) else None
    if not is_blank(value) and word not in ("true", "false", "1", "0"):
        raise PuzzleError(f"{place}: {quoted(value)} is not true or false. Write one of those.")
    return word in ("true", "1")


def _switch(document: dict[str, Any], key: str) -> bool:
    return _truth(document.get(key), key)


def _read_cells(draft: Draft, cells: Sequence[Item], drawings: Drawings) -> None:
    for number, cell in enumerate(cells):
        if not cell.fields:
            continue
        value = cell.get("value")
        if _truth(cell.get("given"), f"{cell.place}, 'given'") and value is not None:
            draft.givens[number] = whole_number(value) or 0
            if not 1 <= draft.givens[number] <= draft.size:
                cell.fail(f"the given {quoted(value)} is not a digit from 1 to {draft.size}.")
        if digits := cell.digits("givenPencilMarks"):
            draft.restrict(cell.place, number, digits)
        for key in _COLOURS:
            drawings.colour(number, cell.get(key))


def _read_regions(draft: Draft, cells: Sequence[Item]) -> None:
    size, boxes = draft.size, box_layout(draft.size)
    rows = [cell // size for cell in draft.grid.cells]
    regions: list[int | None] = [*rows] if NO_REGION in boxes else [ord(letter) - ord("A") for letter in boxes]
    for number, cell in enumerate(cells):
        if "region" in cell.fields:
            regions[number] = whole_number(given := cell.fields["region"])
            if regions[number] is None and not is_blank(given):
                cell.fail(f"the region {quoted(given)} is not a number from 0 up, or null for none.")
    counts = Counter(region for region in regions if region is not None)
    for region, count in counts.items():
        if count > size:
            raise PuzzleError(
                f"grid: region {region} (at {cells[regions.index(region)].key}) has {count} cells, and may have at "
                f"most {size}. A board with a frame or several grids is not a plain sudoku; type its grid in as TOML."
            )
    if len(counts) > 52:
        raise PuzzleError(f"grid: there are {len(counts)} regions. A grid of size {size} has about {size}.")
    if small := [f"{region} (at {cells[regions.index(region)].key})" for region in counts if counts[region] < size]:
        draft.warnings.append(f"Regions with fewer than {size} cells only forbid repeats: region {few(small)}.")
    letters = {region: chr(65 + rank + 6 * (rank >= 26)) for rank, region in enumerate(sorted(counts))}
    draft.layout = "".join(NO_REGION if region is None else letters[region] for region in regions)
    # Rows as regions are how f-puzzles says "no boxes", unless a rule asks which region a cell is in.
    needed = any(r["type"] in ("disjoint-groups", "region-sum-line") or r.get("kind") == "box" for r in draft.rules)
    if not needed and len(set(zip(regions, rows, strict=True))) == len(counts) == size:
        draft.layout = NO_REGION * size**2


def _read_clues(draft: Draft, document: dict[str, Any], drawings: Drawings) -> list[str]:
    """Add every typed clue, and name the fields that no reader knows."""
    unknown = []
    for key, reader in CLUES.items():
        typed = []
        for item in items(document, key, draft.size):
            if not item.is_erased and reader(draft, item):
                typed.append(item)
                drawings.typed(item)
            else:
                drawings.empty(item)
        unknown += [f"{quoted(field)} in {key}" for field in _unknown_fields(typed, _STYLE)]
    return unknown


def _unknown_fields(listed: Sequence[Item], known: set[str]) -> list[str]:
    fields = (
        field
        for item in listed
        for field, value in item.fields.items()
        if field not in known and field not in item.used and (value is False or not is_blank(value))
    )
    return list(dict.fromkeys(fields))


def _read_negatives(draft: Draft, document: dict[str, Any]) -> list[str]:
    negatives = document.get("negative") or []
    if not isinstance(negatives, list):
        raise PuzzleError(f'negative: {quoted(negatives)} is not a list. Write ["ratio"], ["xv"] or both.')
    add_negatives(draft, _switch(document, "nonconsecutive"), negatives)
    return [f"{quoted(name)} in negative" for name in negatives if name not in ("ratio", "xv")]


def _without_metadata(document: dict[str, Any], draft: Draft) -> dict[str, Any]:
    """Move what SudokuPad keeps in cages to the keys where it belongs. The cages leave gaps, to keep the numbering."""
    document = dict(document)
    for key in ("cage", "killercage"):
        listed = document.get(key)
        kept: Any = list(listed) if isinstance(listed, list) else listed
        document[key] = kept
        for item in items(document, key, draft.size):
            value = item.fields.get("value")
            found = _METADATA.fullmatch(value) if isinstance(value, str) else None
            name = (found[1] or "foglight").lower() if found else ""
            if found and (name in _SUDOKUPAD or key == "cage" or not item.get("cells")):
                kept[item.number - 1] = {}
                if name in _SUDOKUPAD and not document.get(_SUDOKUPAD[name]):
                    document[_SUDOKUPAD[name]] = found[2] or True
    return document


def _solution(stored: Any, size: int) -> tuple[int, ...]:
    """It is only ever compared, so one that makes no sense is dropped."""
    if isinstance(stored, str):
        stored = stored.split(",") if "," in stored else list("".join(stored.split()))
    if isinstance(stored, list) and len(stored) == size and all(isinstance(row, list) for row in stored):
        stored = [entry for row in stored for entry in row]
    if not isinstance(stored, list) or len(stored) != size**2:
        return ()
    digits = tuple(digit if (digit := whole_number(entry) or 0) <= size else 0 for entry in stored)
    return digits if any(digits) else ()
