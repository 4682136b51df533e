"""Reads a setter's rules text: which rule each sentence gives to which figures, and what is left of both."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...core.figures import Figure
from ...core.grid import Grid
from ...core.registry import blaming_plugins, installed
from ...core.wording import Said
from .accounts import Accounts
from .bulbless import BULBLESS, as_thermometer
from .claims import figures_of
from .doubts import rival_sentences
from .grammar import Grammar
from .statements import Reader
from .tables import Ledger, Table, written
from .text import stems
from .thesaurus import stemmed
from .values import settle_values

#: An unread sentence with one of these may say that the rules which share some figures are options.
_CHOOSING = stemmed("either or which type kind ambiguous")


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
    #: Every sentence, with the types of rule that it speaks of, typed ones included.
    topics: dict[str, set[str]]


@lru_cache(1)
def _grammar(types: tuple[str, ...]) -> Grammar:
    return Grammar([installed().rules[name] for name in types])


def read(text: str, figures: Sequence[Figure], grid: Grid, typed: Sequence[Table] = ()) -> Reading:
    """`typed` are the tables that the source states for itself. A sentence is applied whole or not at all."""
    with blaming_plugins():
        kinds = frozenset(seen.kind for figure in figures for seen in (figure, as_thermometer(figure), *figure.parts))
        reader = Reader(_grammar(tuple(sorted(installed().rules))), grid.size, text, kinds)
        accounts, ledger = _settled(reader, figures, grid, typed)
        if hard := (ledger.unread - ledger.dragged).union(
            claim.sentence for claim in accounts.claims if not claim.figures
        ):
            reader.read(hard)
            accounts, ledger = _settled(reader, figures, grid, typed)
        settle_values(accounts.claims, reader.sentences, ledger, typed, grid)
    if hints := _CHOOSING & {word for at in ledger.unread for word in stems(reader.sentences[at][:2000])}:
        ledger.unread |= rival_sentences(accounts.claims, 1, cages=hints != {"or"})
    kept = [(at, table, taken) for at, table, taken in ledger.made if at not in ledger.unread]
    used = accounts.decoration.union(*(taken for _, _, taken in kept))
    used |= {figure.parts[0] for figure in used if figure.style == BULBLESS}
    found: dict[str, Found] = {}
    for at, table, taken in sorted(kept, key=lambda made: made[0]):
        found.setdefault(repr(sorted(table.items())), Found(table, reader.sentences[at], taken))
    topics = {sentence: set[str]() for sentence in reader.sentences}
    for claim in accounts.claims:
        topics[reader.sentences[claim.sentence]].add(claim.entry.rule.type)
    return Reading(
        list(found.values()),
        [reader.sentences[at] for at in sorted(ledger.unread)],
        list(dict.fromkeys(_left(figures, used))),
        ledger.doubted,
        topics,
    )


def _settled(reader: Reader, figures: Sequence[Figure], grid: Grid, typed: Sequence[Table]) -> tuple[Accounts, Ledger]:
    """Where a bulb is said to be at either end, the lines that no rule takes are offered again as thermometers."""
    accounts = Accounts(reader.statements, figures, grid)
    if any("_end" in way.notes for statement in reader.statements for way in statement.ways):
        taken = figures_of(accounts.claims)
        accounts = Accounts(reader.statements, [f if f in taken else as_thermometer(f) for f in figures], grid)
    return accounts, Ledger(accounts, grid, typed, reader.unread | accounts.unread)


def tables_for(rule_type: str, figure: Figure, grid: Grid) -> list[Table]:
    """The tables that give a figure, or else its line, this rule with its defaults; none if the rule cannot take it."""
    rule = installed().rules[rule_type]
    for seen in (figure, *figure.parts[:1]):
        for wording in vars(rule).get("wordings", ()):
            if seen.kind in wording.takes.split() and (found := list(wording.tables(seen, Said({}, [seen], grid)))):
                return [written(keys, rule, grid) for keys in found]
    return []


def _left(figures: Sequence[Figure], used: set[Figure]) -> Iterator[Figure]:
    for figure in figures:
        if not figure.typed and figure not in used:
            # An arrow's only part is its bulb, so its shafts would be lost.
            is_split = not used.isdisjoint(figure.parts) and figure.kind != "arrow"
            yield from (part for part in figure.parts if part not in used) if is_split else [figure]
