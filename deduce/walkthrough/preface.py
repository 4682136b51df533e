"""A puzzle's rules and clues in words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.fog import Form, outline
from ..core.name import as_name
from ..core.puzzle import Puzzle
from ..core.views import Views
from ..solve.reveals import new_clues
from ..words import capital, counted, listed

_CELLS = re.compile(r"r\d+c\d+(\s+r\d+c\d+)*", re.IGNORECASE)


def rule_sentences(puzzle: Puzzle) -> list[str]:
    grid = puzzle.grid
    sizes = {len(cells) for cells in grid.regions().values()}
    houses = ["row", "column", *(["box" if grid.has_boxes else "region"] if sizes == {grid.size} else [])]
    sentences = [f"Place 1 to {grid.size} once each in every {listed(houses)}."]
    if sizes - {grid.size}:
        sentences.append("Digits do not repeat in a region.")
    if grid.torus:
        sentences.append("The grid wraps round: its opposite edges meet.")
    seen = [rule.table for rule in Views(puzzle).at(puzzle._lit_by(())).rules] if puzzle.fog else None
    for rule in puzzle.rules:
        sentence = rule.sentence or f"{capital(rule.name)} applies."
        # The rules are no secret, but where a hidden clue lies is.
        if seen is None or rule.table in seen or not any(grid.name(cell) in sentence for cell in rule.cells):
            sentences.append(sentence)
    if puzzle.fog:
        lights = "the cells that the setter chose, if any" if puzzle.fog.triggers else "the 3x3 block around it"
        sentences.append(f"Fog hides clues. A right digit lights {lights}.")
        sentences += [sentence for form in puzzle.fog.forms for sentence in _form_sentences(form, puzzle)]
    return list(dict.fromkeys(sentences))


def _form_sentences(form: Form, puzzle: Puzzle) -> Iterator[str]:
    for rule in [rule for rule in puzzle.rules if rule.type == form.type][:1]:
        noun, shape = as_name(rule.name).noun, outline(rule)
        claims = [f"has {counted(form.length, 'cell')}"] * bool(form.length) + ["moves orthogonally"] * form.orthogonal
        if claims:
            yield f"Every {noun} {listed(claims)}."
        if form.apart:
            # Of cages, setters seldom say so.
            yield (
                "Cages are assumed not to overlap."
                if shape and shape.kind == "cage"
                else f"No {noun} overlaps another."
            )


def clue_lists(puzzle: Puzzle) -> list[tuple[str, str]]:
    """For a format with no picture: each type of clue, with where its clues are."""
    if puzzle.fog:
        views = Views(puzzle)
        in_sight = "; ".join(new_clues(views, frozenset(), puzzle._lit_by(())))
        return clue_lists(views.at(())) + [("In sight", f"{in_sight}.")] * bool(in_sight)
    by_type: dict[str, list[Mapping[str, Any]]] = {}
    for rule in puzzle.rules:
        if rule.cells and _clue(rule.table)[0]:
            by_type.setdefault(rule.type, []).append(rule.table)
    return [_clue_list(kind, tables) for kind, tables in by_type.items()]


def _clue_list(kind: str, tables: Sequence[Mapping[str, Any]]) -> tuple[str, str]:
    """Clues of one type. What they all have in their brackets, or else the one key that they all have, goes first."""
    clues = [_clue(table) for table in tables]
    if tables[1:] and len({notes for _, notes in clues}) == 1:
        return _spoken(kind) + clues[0][1], "; ".join(places for places, _ in clues) + "."
    for key in tables[0] if tables[1:] else ():
        if [f" ({key} {_value(table.get(key))})" for table in tables] == [notes for _, notes in clues]:
            entries = (f"{places} ({_value(table[key])})" for table, (places, _) in zip(tables, clues, strict=True))
            return f"{_spoken(kind)} ({key})", "; ".join(entries) + "."
    return _spoken(kind), "; ".join(places + notes for places, notes in clues) + "."


def _spoken(kind: str) -> str:
    """A rule's type as a label: "Killer cage", "XV", "X-sum"."""
    return kind.upper() if len(kind) <= 2 else re.sub(r"(?<=\w\w)-", " ", kind).capitalize()


def _clue(table: Mapping[str, Any]) -> tuple[str, str]:
    """A rule's table in brief: its places, and in brackets its own sentence or else its other keys."""
    places, notes = [], []
    for key, value in table.items():
        if key in ("type", "colour", "draw") or value is False or value == []:
            continue
        if key == "cells" and "within" in table:
            continue
        if key in ("cells", "line", "pairs", "within", "groups"):
            places.append(_value(value))
        elif inner := _tables(value):
            briefs = [(_spoken(each["type"]).lower(), *_clue(each)) for each in inner]
            spots = [re.findall(r"[rc]\d+(?:c\d+)?", where) for _, where, _ in briefs]
            if len(set(map(frozenset, spots))) == 1:
                places.append(" ".join(spots[0]))
                notes.append(listed(dict.fromkeys(kind + more for kind, _, more in briefs), "or"))
            else:
                places += [f"{kind} {where}{more}" for kind, where, more in briefs]
        elif _CELLS.match(_value(value)):
            places.append(f"{key.upper() if len(key) == 1 else key} {_value(value)}")
        else:
            notes.append(key if value is True else f"{key} {_value(value)}")
    if "sentence" in table:
        notes = [f"“{' '.join(table['sentence'].split())}”"]
    return ", ".join(places), f" ({', '.join(notes)})" if notes else ""


def _tables(value: Any) -> list[dict[str, Any]]:
    """The tables of other rules that a key holds."""
    if isinstance(value, list):
        return [table for item in value for table in _tables(item)]
    return [value] if isinstance(value, dict) else []


def _value(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return " ".join(str(value).split())
    return " ".join(_value(item).replace(" ", "-") for item in value)
