"""A puzzle taken apart into the clues that a setter could remove one at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..core.bits import union
from ..core.facts import Fact
from ..core.puzzle import Puzzle, from_table
from ..core.rule import Rule


class Clue(NamedTuple):
    """A given, a whole rule, or one of a rule's dots."""

    name: str
    #: What the search may use only without this clue: a given's other digits, or a switch for the facts.
    freedom: int
    cell: int | None = None
    #: The index of its rule.
    rule: int | None = None
    facts: tuple[Fact, ...] = ()
    #: For a dot, its key and index in the rule's table.
    entry: tuple[str, int] | None = None
    #: Whether it is only what a rule with dots says of the rest, such as a missing dot, and so cannot be deleted.
    implied: bool = False
    #: Whether it is a rule over the whole grid. Such rules may state facts that follow from several of them
    #: together, so one is never switched off, only deleted.
    general: bool = False


def clues_of(puzzle: Puzzle) -> list[Clue]:
    model = puzzle.model()
    clues = [
        Clue(f"the given {digit} in {model.names[cell]}", model.masks[cell] ^ model.only(cell, [digit]), cell)
        for cell, digit in enumerate(puzzle.givens)
        if digit
    ]
    by_rule: dict[Rule | None, list[Fact]] = {}
    for fact in model.facts:
        by_rule.setdefault(fact.rule, []).append(fact)
    for index, rule in enumerate(puzzle.rules):
        for clue in _parts(rule, by_rule.get(rule, [])):
            clues.append(clue._replace(freedom=model.everything + 1 << len(clues), rule=index))
    uses = Counter(clue.name for clue in clues)
    return [
        c if c.rule is None or uses[c.name] == 1 else c._replace(name=f"{c.name} (rule {c.rule + 1})") for c in clues
    ]


def _parts(rule: Rule, facts: Sequence[Fact]) -> Iterator[Clue]:
    """The rule whole; or, if its table lists groups of cells and its facts name them, each by itself."""
    entries: dict[frozenset[str], list[tuple[str, int]]] = {}
    for key, value in rule.table.items():
        for index, entry in enumerate(value if isinstance(value, list) else ()):
            if isinstance(entry, str):
                entries.setdefault(frozenset(entry.split()), []).append((key, index))
    named: dict[str, list[Fact]] = {}
    for fact in facts:
        named.setdefault(fact.name, []).append(fact)
    parts = []
    for name, group in named.items():
        matching = entries.get(frozenset(rule.grid.name(v) for fact in group for v in fact.variables))
        entry = matching.pop(0) if matching else None
        parts.append(Clue(name, 0, facts=tuple(group), entry=entry, implied=entry is None))
    if any(part.entry for part in parts) or rule.table.get("negative"):
        yield from parts
    else:
        yield Clue(rule.name, 0, facts=tuple(facts), general=not rule.cells)


def switches_of(clues: Sequence[Clue]) -> dict[Fact, int]:
    return {fact: clue.freedom for clue in clues if not clue.general for fact in clue.facts}


def allowed_by(puzzle: Puzzle) -> int:
    """The candidates that the givens leave in their own cells, and all others."""
    model = puzzle.model()
    givens = [(cell, digit) for cell, digit in enumerate(puzzle.givens) if digit]
    return model.everything ^ union(model.masks[cell] ^ model.only(cell, [digit]) for cell, digit in givens)


def without(puzzle: Puzzle, clues: Collection[Clue]) -> Puzzle:
    """The puzzle with these clues deleted from its file. Raises `PuzzleError` if another rule needs one."""
    cells, tables = {clue.cell for clue in clues}, []
    for index, rule in enumerate(puzzle.rules):
        entries = {clue.entry for clue in clues if clue.rule == index}
        table = dict(rule.table)
        for key, place in sorted(filter(None, entries), reverse=True):
            table[key] = table[key][:place] + table[key][place + 1 :]
        # A table goes with its last dot, unless it says something of the pairs without dots.
        if not entries or (None not in entries and (table.get("negative") or _has_groups(table))):
            tables.append(table)
    rules = from_table(puzzle.to_table() | {"rule": tables}).rules
    return Puzzle(puzzle.grid, [0 if cell in cells else digit for cell, digit in enumerate(puzzle.givens)], rules)


def _has_groups(table: dict[str, object]) -> bool:
    return any(isinstance(value, list) and value and isinstance(value[0], str) for value in table.values())
