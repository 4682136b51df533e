"""Reads a setter's rules text: which rule each sentence gives to which figures, and what is left of both."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...core.figures import Figure
from ...core.grid import Grid
from ...core.registry import blaming_plugins, installed
from ...core.wording import Said
from .. import colours
from .accounts import WHOLE_GRID, Accounts, Claim
from .grammar import Grammar
from .statements import Reader
from .tables import Gist, Table, gathered, gist, restates, written


class Found(NamedTuple):
    table: Table
    sentence: str
    figures: tuple[Figure, ...]


class Reading(NamedTuple):
    #: The rules that the prose adds to the typed ones.
    rules: list[Found]
    #: The sentences that may be rules, and were not applied.
    unread: list[str]
    #: The untyped figures, or parts of them, that no sentence explains.
    left: list[Figure]
    #: The typed figures to which the prose gives another meaning.
    doubted: list[Figure]


@lru_cache(1)
def _grammar(types: tuple[str, ...]) -> Grammar:
    return Grammar([installed().rules[name] for name in types])


def read(text: str, figures: Sequence[Figure], grid: Grid, typed: Sequence[Table] = ()) -> Reading:
    """`typed` are the tables that the source states for itself. A sentence is applied whole or not at all."""
    with blaming_plugins():
        reader = Reader(_grammar(tuple(sorted(installed().rules))), grid.size, text)
        accounts = Accounts(reader.statements, figures, grid)
        ledger = _Ledger(accounts, grid, typed, reader.unread | accounts.unread)
    kept = [(at, table, taken) for at, table, taken in ledger.made if at not in ledger.unread]
    used = accounts.decoration.union(*(taken for _, _, taken in kept))
    used |= _markings(figures, used, [table for _, table, taken in kept if not taken], grid)
    return Reading(
        [Found(table, reader.sentences[at], taken) for at, table, taken in sorted(kept, key=lambda made: made[0])],
        [reader.sentences[at] for at in sorted(ledger.unread)],
        list(dict.fromkeys(_left(figures, used))),
        ledger.doubted,
    )


def tables_for(rule_type: str, figure: Figure, grid: Grid) -> list[Table]:
    """The tables that give a figure, or else its line, this rule with its defaults; none if the rule cannot take it."""
    rule = installed().rules[rule_type]
    for seen in (figure, *figure.parts[:1]):
        for wording in vars(rule).get("wordings", ()):
            if seen.kind in wording.takes.split() and (found := list(wording.tables(seen, Said({}, [seen], grid)))):
                return [written(keys, rule, grid) for keys in found]
    return []


def _markings(figures: Sequence[Figure], used: set[Figure], tables: Sequence[Table], grid: Grid) -> set[Figure]:
    """What only points out a rule that is read: shading on the cells that it names, or a blob at a line's middle."""
    named = {name for table in tables for name in str(table.get("cells")).split()}
    middles = {
        frozenset(line.path[(len(line.path) - 1) // 2 : len(line.path) // 2 + 1]): line.colour
        for line in used
        if line.kind == "line" and colours.name(line.colour) != "grey"
    }
    return {
        figure
        for figure in (*figures, *(part for whole in figures for part in whole.parts))
        if (figure.kind == "shade" and named.issuperset(map(grid.name, figure.cells)))
        or (figure.shape and not figure.text and any(
            middle <= set(figure.cells) and colours.alike(colour, figure.colour) for middle, colour in middles.items()
        ))
    }  # fmt: skip


def _left(figures: Sequence[Figure], used: set[Figure]) -> Iterator[Figure]:
    for figure in figures:
        if not figure.typed and figure not in used:
            # An arrow's only part is its bulb, so its shafts would be lost.
            is_split = not used.isdisjoint(figure.parts) and figure.kind != "arrow"
            yield from (part for part in figure.parts if part not in used) if is_split else [figure]


class _Ledger:
    """The tables of all claims, each with its sentence and figures."""

    def __init__(self, accounts: Accounts, grid: Grid, typed: Sequence[Table], unread: set[int]) -> None:
        self._rules, self._grid, self.unread = installed().rules, grid, unread
        self._typed: list[Gist] = [found for table in typed if (found := gist(table, self._rules, grid))]
        self.made: list[tuple[int, Table, tuple[Figure, ...]]] = []
        self.doubted: list[Figure] = []
        claims = accounts.claims
        self._confirmed = {f for claim in claims for f in claim.figures if f.typed and self._repeats(claim, f)}
        for claim in claims:
            self._add(claim)
        for entry in dict.fromkeys(claim.entry for claim in claims):
            covered = [claim for claim in claims if claim.entry is entry and claim.all_given is not None]
            if covered and entry.wording.negative:
                for keys in entry.wording.negative([claim.said for claim in covered]):
                    self._keep(covered[0].all_given or 0, written(keys, entry.rule, grid), ())

    def _tables(self, claim: Claim, figure: Figure) -> list[Table]:
        return [written(keys, claim.entry.rule, self._grid) for keys in claim.tables(figure)]

    def _repeats(self, claim: Claim, figure: Figure) -> bool:
        gists = [gist(table, self._rules, self._grid) for table in self._tables(claim, figure)]
        return all(found and restates(found, self._typed) for found in gists)

    def _add(self, claim: Claim) -> None:
        made = []
        for figure in claim.figures:
            if figure.typed and figure not in self._confirmed:
                self.doubted.append(figure)
                self.unread.add(claim.sentence)
            elif not figure.typed or not self._repeats(claim, figure):
                made += [(table, figure) for table in self._tables(claim, figure)]
        for table, figures in gathered(made):
            self._keep(claim.sentence, table, tuple(figure for figure in figures if figure is not WHOLE_GRID))

    def _keep(self, sentence: int, table: Table, figures: tuple[Figure, ...]) -> None:
        found = gist(table, self._rules, self._grid)
        if found is None:
            self.unread.add(sentence)
        elif figures or not (restates(found, self._typed) or any(table == other for _, other, _ in self.made)):
            self.made.append((sentence, table, figures))
