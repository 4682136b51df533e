"""From clues to a puzzle that is fit to read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

from ..core.puzzle import Puzzle
from .kinds import Clue, Table, defaults, rewritten


def with_clues(puzzle: Puzzle, digits: Sequence[int], clues: Sequence[Clue]) -> Puzzle:
    """The puzzle with these clues added. Raises `PuzzleError` if they cannot stand together."""
    givens = list(puzzle.givens)
    for cell in (cell for clue in clues if clue.kind is None for cell in clue.cells):
        givens[cell] = digits[cell]
    if tables := _tables([clue for clue in clues if clue.rules], puzzle):
        return puzzle.replace(givens=givens, rules=[*puzzle.rules, *tables])
    return puzzle.replace(givens=givens)


def _tables(clues: Sequence[Clue], puzzle: Puzzle) -> list[Table]:
    """Kind by kind in reading order, without keys that say nothing, and with the dots of a kind in one table."""
    tables: list[Table] = []
    dots: dict[int | None, Table] = {}
    for clue in sorted(clues, key=lambda clue: (clue.kind, min(clue.cells))):
        for rule in clue.rules:
            usual = defaults(rule.table, rule.grid)
            table = {key: value for key, value in rule.table.items() if value != usual.get(key, [])}
            if clue.is_dot and (shared := dots.setdefault(clue.kind, table)) is not table:
                listed = {key: value for key, value in table.items() if isinstance(value, list)}
                shared |= {k: shared.get(k, []) + value for k, value in listed.items() if isinstance(value[0], str)}
            else:
                tables.append(table)
    # A proposal may name an unknown after its value.
    names = dict.fromkeys(name for clue in clues for rule in clue.rules for name in rule.named_unknowns())
    used = {*names, *(name for rule in puzzle.rules for name in rule.named_unknowns())}
    letters = ("".join(word) for length in count(1) for word in product(ascii_uppercase, repeat=length))
    new = {name: next(word for word in letters if word not in used) for name in names if not name.isalpha()}
    return rewritten(tables, re.compile(r"\w+"), lambda word: new.get(word[0], word[0])) if new else tables
