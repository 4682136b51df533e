"""The ways in which people write a row of cells. Each splitter offers one reading of the same lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .classic_lines import Line

_MARKS = r"[({\[][\w ,]{0,24}[)}\]]"
_GAP = r"""\s,;"'`()\[\]{}/"""
_WORD, _CHARACTER = rf"\||{_MARKS}|[^{_GAP}|]++", rf"\||{_MARKS}|^\s*+[rR]\d\d?\b|[^{_GAP}]"
_WIDEST = 400


class Row(NamedTuple):
    line: int
    cells: list[str]
    #: The places in `cells` that have a bar drawn before them.
    bars: frozenset[int] = frozenset()


class Reading(NamedTuple):
    rows: list[Row]
    #: Whether a cell can be empty by having nothing in it, so that an empty row may as well be padding.
    sheet: bool = False


def readings(lines: Sequence[Line]) -> Iterator[Reading]:
    """The likeliest first."""
    if listed := _listed(lines):
        yield Reading(listed)
        return
    # A # starts a spreadsheet's error, such as #REF!.
    barred = [line if "#" in line.text else Line(line.number, re.sub("[:!]", "|", line.text)) for line in lines]
    drawn = [line for line in barred if not _is_border(line.text)]
    for delimiter in "\t;,":
        if _mostly([delimiter in line.text for line in drawn]):
            rows = _delimited([line for line in barred if delimiter in line.text or line in drawn[:40]], delimiter)
            yield Reading(rows, True)
            if delimiter != "\t" and any("" in row.cells[:-1] for row in rows if any(row.cells)):
                return  # Any other reading would close up the empty cells.
    if _mostly([line.text.count("|") >= 3 for line in drawn]):
        yield Reading(_piped(drawn), True)
    # Where a dash is an empty cell, a line of dashes may be an empty row.
    dashed = any(re.search(r"[0-9]", text) and "-" in text for _, text in drawn)
    for kept in [drawn, [line for line in barred if not re.search("[+=]", line.text)]][: 1 + dashed]:
        for pattern in (_WORD, _CHARACTER):
            yield Reading([row for line in kept if (row := split(line, pattern)).cells])
    if aligned := _aligned(drawn):
        yield Reading(aligned)


def _mostly(truths: Sequence[bool]) -> bool:
    return sum(truths) >= 2 and sum(truths) * 2 > len(truths)


def _is_border(text: str) -> bool:
    if text.strip("-+=*|.'_~ \t\\/"):
        return False
    return bool(re.search(r"[-+=~]", text)) or (len(text.strip()) > 16 and not text.strip("_* "))


def split(line: Line, pattern: str) -> Row:
    cells, bars = list[str](), set()
    for found in re.findall(pattern, line.text):
        if found == "|":
            bars.add(len(cells))
        else:
            cells.append(found.strip())
    return Row(line.number, cells, frozenset(bars))


def flat(lines: Sequence[Line]) -> Iterator[list[str]]:
    """Readings of the lines as one run of cells: a grid on one line, or on a line that was wrapped."""
    text = " ".join(line.text for line in lines)
    if listed := re.fullmatch(r"\s*+[\[{(]([^][{}()]*+)[\]})];?\s*+", text):
        text = listed[1]
    for delimiter in "\t;,|" if len(lines) == 1 else "":
        if text.count(delimiter) >= 15:
            cells = _delimited([Line(0, text)], delimiter)[0].cells
            yield from (cells, cells[:-1]) if not cells[-1] else (cells,)
            if "" in cells and delimiter != "|":
                return
    words = split(Line(0, text), _WORD).cells
    if len(set(map(len, words))) > 1 or len(words[0] if words else "") != len(words):
        yield words
    # Groups of unequal length would hide a cell that is missing from one row and extra in the next.
    if len(set(map(len, words))) == 1 or len(words) == len(lines) <= 3:
        yield list("".join(words))
    if len(lines) == 1 and not text.strip(" 123456789") and " " * 2 in text:
        yield list(text)


def _delimited(lines: Sequence[Line], delimiter: str) -> list[Row]:
    import csv

    rows = []
    for number, text in lines:
        if delimiter == "," and re.search(r"[({\[]\d", text):
            text = re.sub(_MARKS, lambda marks: marks[0].replace(",", " "), text)
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        rows.append(Row(number, [cell.strip().strip("='\"`").strip() for cell in cells[:_WIDEST]]))
    return rows


def _piped(lines: Sequence[Line]) -> list[Row]:
    """A bar between every two cells, as in a Markdown table."""
    framed = all(text.strip().startswith("|") for _, text in lines)
    rows = [(text.strip() if framed else text).split("|")[:_WIDEST] for _, text in lines]
    if any(len(cell) > 2 or not cell.isdigit() for row in rows for cell in row if cell):
        # An empty cell would have something in it, so a bar with nothing after it is an edge or half of a thick bar.
        rows = [[cell.strip() for cell in row if cell] for row in rows]
    return [Row(line.number, row) for line, row in zip(lines, rows, strict=True)]


def _listed(lines: Sequence[Line]) -> list[Row]:
    """A list of lists, as programs print one."""
    inner = r"[\[{(]([^][{}()]*+)[\]})]"
    if any(re.search(r"\w", re.sub(inner, "", line.text)) for line in lines):
        return []
    rows = [
        Row(number, [cell.strip("\"'") for cell in re.split(r"\s*+,\s*+|\s++", row.strip().rstrip(","))])
        for number, text in lines
        for row in re.findall(inner, text)
    ]
    return rows if 4 <= len(rows) <= 16 and all(len(row.cells) >= 3 for row in rows) else []


def _aligned(lines: Sequence[Line]) -> list[Row]:
    """A drawing whose empty cells are spaces, so that only its place in the line says which cell a digit is in."""
    texts = [line.text for line in lines]
    if not 4 <= len(lines) <= 17 or any(len(text) > _WIDEST or re.search(r"[^\w |]|_|\b0", text) for text in texts):
        return []
    bars = {frozenset(found.start() for found in re.finditer(r"\|", text)) for text in texts} - {frozenset()}
    gappy = sum("  " in text or len(re.findall(r"\w", text)) < len(lines) for text in texts)
    if len(bars) > 1 or gappy < 2:
        return []
    walls = sorted(bars.pop()) if bars else []
    used = sorted({found.start() for text in texts for found in re.finditer(r"\w", text)})
    spans = [(place, place + 1) for place in used]
    if len(spans) > len(lines) + 1:
        runs = ([place for _, place in run] for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0]))
        spans = [(run[0], run[-1] + 1) for run in runs]
    elif len(spans) < len(lines) and walls:
        spans = _even_spans(walls, max(len(text.rstrip()) for text in texts), used, len(lines)) or spans
    after = frozenset(sum(end <= wall for _, end in spans) for wall in walls)
    return [Row(number, [text[start:end].strip() for start, end in spans], after) for number, text in lines]


def _even_spans(walls: Sequence[int], end: int, used: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Where the cells are if a whole column is empty: the room between two bars is shared out evenly."""
    rooms = [(a + 1, b) for a, b in pairwise(walls)]
    if len(set(widths := [b - a for a, b in rooms])) != 1 or not used:
        return []
    rooms = [(walls[0] - widths[0], walls[0])] * (used[0] < walls[0]) + rooms
    rooms += [(walls[-1] + 1, walls[-1] + 1 + widths[0])] * (end > walls[-1] + 1)
    each, spare = divmod(size, len(rooms))
    if spare or widths[0] < each:
        return []
    edges = [[max(0, start - -k * widths[0] // each) for k in range(each + 1)] for start, _ in rooms]
    spans = [span for room in edges for span in pairwise(room)]
    return spans if all(sum(a <= place < b for a, b in spans) == 1 for place in used) else []


def usual_width(rows: Sequence[Row]) -> int:
    return max(Counter(len(row.cells) for row in rows).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
