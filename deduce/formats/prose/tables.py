"""Turns claims into `[[rule]]` tables, and holds them against the clues that the source has typed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...core.errors import PuzzleError
from ...core.figures import Figure
from ...core.grid import Grid
from ...core.rule import Rule
from ...core.spec import Spec
from ...core.wording import Keys

Table = dict[str, Any]


def written(keys: Keys, rule: type[Rule], grid: Grid) -> Table:
    """The keys as a puzzle file has them."""

    def value(given: Any) -> Any:
        if isinstance(given, list):
            return [*map(value, given)]
        return grid.names(given) if isinstance(given, tuple) else given

    return {"type": rule.type} | {key: value(given) for key, given in keys.items()}


class Gist(NamedTuple):
    """What two tables must share to be the same clue, however they are written."""

    type: str
    cells: frozenset[int]
    #: Every key that is not cells, with its default if it was left out.
    settings: Mapping[str, Any]


class _Settings(Spec):
    """Notes what a rule reads."""

    def __init__(self, table: Mapping[str, Any], grid: Grid) -> None:
        super().__init__(table, grid, "")
        self.settings: dict[str, Any] = {}

    def raw(self, key: str, default: Any = None) -> Any:
        return self.settings.setdefault(key, super().raw(key, default))

    def as_cells(self, key: str, *others: Any, **limits: Any) -> tuple[int, ...]:
        self.settings.pop(key, None)
        return super().as_cells(key, *others, **limits)


def gist(table: Table, rules: Mapping[str, type[Rule]], grid: Grid) -> Gist | None:
    """None if the rule refuses the table."""
    spec = _Settings(table, grid)
    try:
        rule = rules[spec.choice("type", rules)](spec)
        spec.finish()
    except PuzzleError:
        return None
    return Gist(rule.type, frozenset(rule.cells), {k: v for k, v in spec.settings.items() if v != []})


def gathered(made: Iterable[tuple[Table, Figure]]) -> Iterator[tuple[Table, tuple[Figure, ...]]]:
    """Tables that differ only in their lists of pairs become one, and so do equal ones."""
    groups: dict[str, tuple[Table, dict[Figure, None]]] = {}
    for table, figure in made:
        lists = {key: value for key, value in table.items() if _is_pairs(value)}
        identity = repr([(key, key in lists or value) for key, value in table.items()])
        whole, figures = groups.setdefault(identity, (table | {key: [] for key in lists}, {}))
        for key, pairs in lists.items():
            whole[key] += pairs
        figures[figure] = None
    return ((table, tuple(figures)) for table, figures in groups.values())


def _is_pairs(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) and " " in item for item in value)


def restates(new: Gist, typed: Sequence[Gist]) -> bool:
    """Whether a typed clue already says as much. It may say more: a flag that the prose is silent on."""
    return any(
        old.type == new.type
        and (new.cells <= old.cells or (new.cells & old.cells and len(new.cells) > 2))
        and all(
            old.settings.get(key) == value or value is False and key in _UNSAID for key, value in new.settings.items()
        )
        for old in typed
    )


_UNSAID = ("negative", "closed")
