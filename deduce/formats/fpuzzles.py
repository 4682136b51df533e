"""Decodes f-puzzles JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION, box_layout
from ..core.puzzle import SIZES, check_rule_count
from . import colours
from .draft import Draft, few
from .fpuzzles_clues import CLUES, SWITCHES, add_negatives
from .fpuzzles_drawings import DRAWN, MARKS, add_colours, add_drawings
from .fpuzzles_item import Item, is_blank, items, whole_number
from .sheets import metadata, values
from .sheets.sheet import Sheet
from .sheets.typed import pictures

_ABOUT = {"title": "title", "author": "author", "ruleset": "rules", "solution": "solution"}
_SETTINGS = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage"}
_FOG = ("fogofwar", "foglight")
_KNOWN = {"size", "grid", "metadata", "nonconsecutive", "negative"}.union(
    _ABOUT, _SETTINGS, _FOG, SWITCHES, CLUES, DRAWN
)
_COLOURS = ("c", "cArray", "highlight", "highlightArray")
_CELL_KEYS = {"value", "given", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "region", *_COLOURS}
_STYLE = {"outlineC", "baseC", "fontC", "width", "height", "size", "angle", *MARKS}


class _Cell(Item):
    @property
    def place(self) -> str:
        return f"grid, {self.key}"


def decode_fpuzzles(document: dict[str, Any]) -> Sheet:
    for keys in (CLUES, DRAWN):
        check_rule_count(sum(len(listed) for key in keys if isinstance(listed := document.get(key), list)))
    cells = _cells(document)
    sheet = Sheet(len(document["grid"]), has_types=True)
    draft = sheet.draft
    unknown = [quoted(key) for key, value in document.items() if key not in _KNOWN and not is_blank(value)]
    settings = [(ours, document.get(key)) for key, ours in _ABOUT.items()]
    settings += values.table(document, "metadata").items()
    document = _without_settings(document, sheet, settings)
    _read_cells(sheet, cells)
    unknown += [f"{quoted(key)} in a cell" for key in _unknown_fields(cells, _CELL_KEYS)]
    for key, rule in SWITCHES.items():
        if _switch(document, key):
            draft.add(key, **rule)
    typed = _read_clues(sheet, document, unknown)
    unknown += _read_negatives(draft, document)
    _read_regions(draft, cells)
    draft.stored_solution = _solution(metadata.read_metadata(sheet, settings), draft.size)
    sheet.typed = [figure for rule in draft.rules for figure in pictures(draft.grid, rule)]
    add_drawings(sheet, document, typed)
    sheet.unread += [f"The unknown key {key}" for key in unknown]
    for key in filter(document.get, _FOG):
        lamps = metadata.named_cells(str(document[key]), draft.size)
        around = [near for lamp in lamps for near in draft.grid.neighbours(lamp, product((-1, 0, 1), (-1, 0, 1)))]
        sheet.light(lamps + around * (key == "fogofwar"))
    return sheet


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


def _read_cells(sheet: Sheet, cells: Sequence[Item]) -> None:
    draft = sheet.draft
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
            add_colours(sheet, number, cell.get(key))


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


def _read_clues(sheet: Sheet, document: dict[str, Any], unknown: list[str]) -> list[Item]:
    """Add every typed clue and give them back. Add to `unknown` the fields that no reader knows."""
    typed = []
    for key, reader in CLUES.items():
        stated, empty = list[Item](), list[Item]()
        for item in items(document, key, sheet.draft.size):
            (stated if not item.is_erased and reader(sheet.draft, item) else empty).append(item)
        if empty:
            sheet.unread.append(f"{key!r} clues that state nothing: {few([item.place for item in empty])}")
        unknown += [f"{quoted(field)} in {key}" for field in _unknown_fields(stated, _STYLE)]
        typed += stated
    return typed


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


def _without_settings(document: dict[str, Any], sheet: Sheet, settings: list[tuple[str, Any]]) -> dict[str, Any]:
    """Add to `settings` what SudokuPad keeps in cages. Those that are not drawn leave gaps, to keep the numbering."""
    document = dict(document)
    for key in ("cage", "killercage"):
        listed = document.get(key)
        kept: Any = list(listed) if isinstance(listed, list) else listed
        document[key] = kept
        for item in items(document, key, sheet.draft.size):
            if setting := metadata.in_cage(item.fields.get("value")):
                known = metadata.is_known(setting[0])
                rim = colours.on_paper(colours.tidy(item.get("outlineC") or ("" if known else "black")))
                if setting[0] == "foglight":
                    sheet.light(metadata.named_cells(str(item.get("cells")), sheet.draft.size))
                if not (rim and item.get("cells")) or setting[0] == "foglight" or (known and key == "killercage"):
                    kept[item.number - 1] = {}
                if known or not kept[item.number - 1]:
                    settings.append(setting)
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
