"""Turns claims into `[[rule]]` tables, and holds them against the clues that the source has typed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...core.errors import PuzzleError
from ...core.figures import Figure
from ...core.grid import Grid
from ...core.registry import installed
from ...core.rule import Rule
from ...core.spec import Spec
from ...core.wording import Keys
from .accounts import Accounts
from .claims import WHOLE_GRID, Claim
from .combining import Combined, combined
from .margins import in_margin, lacking_clues

Table = dict[str, Any]
#: A typed clue may have these flags though the prose does not speak of them.
_UNSAID = ("negative", "closed")


def written(keys: Keys, rule: type[Rule], grid: Grid) -> Table:
    """The keys as a puzzle file has them."""

    def value(given: Any) -> Any:
        if isinstance(given, list):
            return [*map(value, given)]
        if isinstance(given, Mapping):
            return {key: value(inner) for key, inner in given.items() if key != "with"}
        return grid.names(given) if isinstance(given, tuple) else given

    return {"type": rule.type} | dict(value(keys))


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


def _gist(table: Table, rules: Mapping[str, type[Rule]], grid: Grid) -> Gist | None:
    """None if the rule refuses the table."""
    spec = _Settings(table, grid)
    try:
        rule = rules[spec.choice("type", rules)](spec)
        spec.finish()
    except PuzzleError:
        return None
    return Gist(rule.type, frozenset(rule.cells), {k: v for k, v in spec.settings.items() if v != []})


def _gathered(made: Iterable[tuple[Table, Sequence[Figure]]]) -> Iterator[tuple[Table, tuple[Figure, ...]]]:
    """Tables that differ only in their lists of pairs become one, and so do equal ones."""
    groups: dict[str, tuple[Table, dict[Figure, None]]] = {}
    for table, taken in made:
        lists = {key: value for key, value in table.items() if key != "groups" and _is_pairs(value)}
        identity = repr([(key, key in lists or value) for key, value in table.items()])
        whole, figures = groups.setdefault(identity, (table | {key: [] for key in lists}, {}))
        for key, pairs in lists.items():
            whole[key] += pairs
        figures.update(dict.fromkeys(taken))
    return ((table, tuple(figures)) for table, figures in groups.values())


def _is_pairs(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) and " " in item for item in value)


def _restates(new: Gist, typed: Sequence[Gist]) -> bool:
    """Whether a typed clue already says as much."""
    return any(
        old.type == new.type
        and (new.cells <= old.cells or (new.cells & old.cells and len(new.cells) > 2))
        and all(
            old.settings.get(key) == value or value is False and key in _UNSAID for key, value in new.settings.items()
        )
        for old in typed
    )


class Ledger:
    """The tables of all claims, each with its sentence and figures."""

    def __init__(self, accounts: Accounts, grid: Grid, typed: Sequence[Table], unread: set[int]) -> None:
        self._rules, self._grid, self.unread = installed().rules, grid, unread
        self._gists: dict[str, Gist | None] = {}
        self._typed: list[Gist] = [found for table in typed if (found := self._gist(table))]
        self.made: list[tuple[int, Table, tuple[Figure, ...]]] = []
        self.doubted: list[Figure] = []
        #: The sentences that are unread only because they are combined with one that is.
        self.dragged: set[int] = set()
        combinations = list(combined(accounts))
        claims = [claim for claim in accounts.claims if not any(claim in each.claims for each in combinations)]
        self._confirmed = {f for claim in claims for f in claim.figures if f.typed and self._repeats(claim, f)}
        self._confirmed -= {figure for figure in self._confirmed if self._is_retold(figure, claims)}
        for claim in claims:
            if not claim.entry.wording.together:
                self._add(claim, claims)
        for entry in dict.fromkeys(claim.entry for claim in claims):
            if entry.wording.together:
                told = sorted((claim for claim in claims if claim.entry is entry), key=lambda claim: claim.sentence)
                tables = [written(k, entry.rule, grid) for k in entry.wording.together([claim.said for claim in told])]
                if not tables or not all(map(self._gist, tables)):
                    self.unread.update(claim.sentence for claim in told)
                self.made += [(told[0].sentence, table, ()) for table in tables]
            covered = [claim for claim in claims if claim.entry is entry and claim.all_given is not None]
            if covered and entry.wording.negative:
                for keys in entry.wording.negative([claim.said for claim in covered]):
                    self._keep(covered[0].all_given or 0, written(keys, entry.rule, grid), ())
        for each in combinations:
            self._add_combined(each)
        self.unread.update(lacking_clues([made for made in self.made if made[0] not in self.unread]))

    def _add_combined(self, each: Combined) -> None:
        """A typed clue stands as typed, so it can be neither an option nor a liar. Nor can a figure in the margin."""
        sentences = {each.sentence, *(claim.sentence for claim in each.claims)}
        is_fixed = any(figure.typed or figure.margin for _, taken in each.tables for figure in taken)
        if not each.tables or sentences & self.unread or is_fixed:
            self.dragged |= sentences - self.unread - {each.sentence}
            self.unread |= sentences
        for keys, figures in each.tables:
            self._keep(each.sentence, written(keys, Rule, self._grid), tuple(figures))

    def _gist(self, table: Table) -> Gist | None:
        if (key := repr(table)) not in self._gists:
            self._gists[key] = _gist(table, self._rules, self._grid)
        return self._gists[key]

    def _is_typed(self, table: Table) -> bool:
        found = self._gist(table)
        return bool(found and _restates(found, self._typed))

    def _repeats(self, claim: Claim, figure: Figure) -> bool:
        return any(self._is_typed(written(keys, claim.entry.rule, self._grid)) for keys in claim.tables(figure))

    def _is_retold(self, figure: Figure, claims: Sequence[Claim]) -> bool:
        """Whether the prose gives a typed clue's number another meaning, and nowhere its own."""
        telling = (claim for claim in claims if not claim.is_of_total and claim.explains(figure))
        tables = [written(keys, claim.entry.rule, self._grid) for claim in telling for keys in claim.tables(figure)]
        typed = [table for table in tables if self._is_typed(table)]
        is_kept = any(figure.number in table.values() for table in typed)
        return figure.number is not None and typed != tables and not is_kept

    def _add(self, claim: Claim, claims: Sequence[Claim]) -> None:
        made = []
        for figure in claim.figures:
            if figure.typed and figure not in self._confirmed:
                self.doubted.append(figure)
                self.unread.add(claim.sentence)
            elif not (tables := claim.tables(figure)):
                # A later clause has changed what the rule can take.
                self.unread.add(claim.sentence)
            else:
                # "The totals all differ" takes a cage's number for its total, unless another sentence says what it is.
                is_told = any(not other.is_of_total and other.explains(figure) for other in claims)
                if claim.is_of_total and figure.number is not None and is_told:
                    tables = [keys for keys in tables if "sum" not in keys]
                for keys in tables:
                    table = written(keys, claim.entry.rule, self._grid)
                    if not (figure.typed and self._is_typed(table)):
                        taken = (figure, *keys.get("with", ()))
                        made.append((in_margin(table, taken, self._grid), taken))
        is_negative = any(old.type == claim.entry.rule.type and old.settings.get("negative") for old in self._typed)
        if is_negative and claim.not_all_given is not None:
            self.unread.add(claim.not_all_given)
        for table, figures in _gathered(made):
            self._keep(claim.sentence, table, tuple(figure for figure in figures if figure is not WHOLE_GRID))

    def _keep(self, sentence: int, table: Table, figures: tuple[Figure, ...]) -> None:
        found = self._gist(table)
        if found is None:
            self.unread.add(sentence)
        elif figures or not (_restates(found, self._typed) or any(table == other for _, other, _ in self.made)):
            self.made.append((sentence, table, figures))
