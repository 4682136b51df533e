"""Kinds of clue, and what can be done with any rule's table without knowing the rule."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from ..core.grid import Grid
from ..core.puzzle import read_rule
from ..core.registry import installed
from ..core.rule import Rule
from ..core.spec import Spec
from .hand import Hand
from .room import Room
from .symmetry import MOTIONS, image

Table = dict[str, Any]
_PLACE = re.compile(r"\br(\d+)c(\d+)\b|^([rc])\d+$")
#: Where new clues may come from, best first: proposals in the rule's usual form, or in any; proposals with the
#: patterns' settings; the patterns themselves, in new places.
SOURCES = ("usual", "any", "refitted", "moved")


class Kind(NamedTuple):
    """Clues that one sentence explains. `patterns` are examples, and `share` is how many there should be, by ratio."""

    patterns: Sequence[Sequence[Rule]]
    share: int = 1
    #: Whether new clues should be as long as the patterns.
    sized: bool = False
    source: str = SOURCES[0]

    @property
    def rule(self) -> Rule:
        return self.patterns[0][0]

    def refitted(self, table: Table) -> Table:
        """A table with just the patterns' keys, and their values wherever they agree on one that names no place."""
        fitted = dict(self.rule.table)
        for key, value in fitted.items():
            varies = any(pattern[0].table.get(key) != value for pattern in self.patterns)
            if key in table and (varies or rewritten(value, _PLACE, "") != value):
                fitted[key] = table[key]
        return fitted


class Clue(NamedTuple):
    """What is added to a layout or taken from it in one go: a given or a drawing, and its images under a symmetry."""

    #: The index of its kind; None for givens.
    kind: int | None
    cells: tuple[int, ...]
    rules: tuple[Rule, ...] = ()
    room: Room = frozenset()
    #: Whether it is a dot, which shares a table with the others of its kind.
    is_dot: bool = False


def proposed(name: str, hand: Hand) -> list[Table]:
    hand.loose = 0
    proposal = installed().rules[name].propose(hand)
    return [{"type": name, **keys} for keys in (proposal if isinstance(proposal, list) else [proposal])]


def read(tables: Sequence[Table], grid: Grid) -> list[Rule]:
    rules = [read_rule(table, grid, "") for table in tables]
    for rule in rules:
        rule.join(rules)
    return rules


def elsewhere(rules: Sequence[Rule], random: Random) -> list[Table]:
    """The tables of the same clue turned and shifted at random. It may have left the grid."""
    grid = rules[0].grid
    turn, down, right = image(grid.size, random.choice(MOTIONS)), *(random.randrange(grid.size) for _ in "12")
    anchor = grid.position(turn[next((cell for rule in rules for cell in rule.cells), 0)])

    def place(match: re.Match[str]) -> str:
        if match[3]:
            return f"{match[3]}{random.randrange(grid.size) + 1}"
        row, column = grid.position(turn[grid.cell(int(match[1]) - 1, int(match[2]) - 1) % len(turn)])
        return f"r{row - anchor[0] + down + 1}c{column - anchor[1] + right + 1}"

    return [rewritten(rule.table, _PLACE, place) for rule in rules]


def rewritten(value: Any, pattern: re.Pattern[str], by: Any) -> Any:
    """A table with a pattern replaced in all of its texts."""
    if isinstance(value, dict):
        return {key: rewritten(entry, pattern, by) for key, entry in value.items()}
    if isinstance(value, list):
        return [rewritten(entry, pattern, by) for entry in value]
    return pattern.sub(by, value) if isinstance(value, str) else value


class _Noting(Spec):
    """Learns the defaults of a rule's keys as the rule reads them."""

    defaults: Table

    def raw(self, key: str, default: Any = None) -> Any:
        if default is not None:
            self.defaults[key] = default
        return super().raw(key, default)


def defaults(table: Table, grid: Grid) -> Table:
    spec = _Noting(table, grid, "")
    spec.defaults = {}
    installed().rules[table["type"]](spec)
    return spec.defaults


def plainest(table: Table, grid: Grid) -> Table:
    """The table with every key that has a default left to it: a modular line is mod 3."""
    usual = defaults(table, grid)
    return {key: value for key, value in table.items() if key not in usual or isinstance(value, list)}


def dots_in(table: Table) -> list[str]:
    return [entry for value in table.values() if isinstance(value, list) for entry in value if isinstance(entry, str)]


def kinds_in(rules: Sequence[Rule]) -> list[Kind]:
    """The kinds of these clues, each with its share."""
    groups: dict[tuple[str, ...], list[Rule]] = {}
    for rule in rules:
        groups.setdefault((rule.type, rule.sentence, str(rule.table.get("reads"))), []).append(rule)
    return [
        Kind([[rule] for rule in group], sum(len(dots_in(rule.table)) or 1 for rule in group), sized=True)
        for group in groups.values()
    ]
