"""How setters state a rule in prose. docs/prose.md describes the notation of the phrasings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .figures import Figure
from .grid import Grid

#: The keys of one `[[rule]]` table, with cells as tuples. The `type` is the rule's own unless it is given.
Keys = Mapping[str, Any]


class Said(NamedTuple):
    """What the prose says of some figures."""

    #: What the phrasings noted, such as `{"difference": 5}`.
    notes: Mapping[str, Any]
    #: All the figures that it is said of.
    figures: Sequence[Figure]
    grid: Grid
    #: What it calls them, such as "line", "cell" or "region"; empty if it does not say.
    noun: str = ""
    #: Everything that is drawn, parts included. A table lists those that it also explains under "with".
    scene: Sequence[Figure] = ()
    #: The colour that it gives them, if it gives just one.
    colour: str = ""
    #: The types of rule that it calls them after, as in "every killer cage".
    called: Collection[str] = ()


def _plainly(figure: Figure, said: Said) -> Iterable[Keys]:
    """The notes are the keys, and the figure gives the `cells`. A line must not fork, nor anything bear a text."""
    if len(figure.paths) < 2 and not figure.text:
        yield {"cells": figure.path or figure.cells, **said.notes} if figure.cells else said.notes


class Wording(NamedTuple):
    """One way to state a rule. `says`, `names` and `also` are each a phrasing, or a list of them."""

    #: The kinds of figure that it takes, with spaces between; none for a rule over the whole grid.
    takes: str
    #: The clauses that state the rule.
    says: Sequence[str]
    #: What setters call it.
    names: Sequence[str] = ""
    #: The clauses that may go with it, but do not state it.
    also: Sequence[str] = ""
    #: The tables for one figure; none if the rule cannot take it. With no `takes`, the figure has no cells.
    tables: Callable[[Figure, Said], Iterable[Keys]] = _plainly
    #: The tables that "all ... are given" adds, from each statement of this wording that it covers.
    negative: Callable[[Sequence[Said]], Iterable[Keys]] | None = None
    #: The notes of a clause, from those of every way that `says` fits it; None if it makes no sense. A wording that
    #: has this is a last resort: it is tried only on sentences that the others leave unread.
    meaning: Callable[[Sequence[Keys]], Keys | None] | None = None
    #: By name, the parts that a last resort has besides the shared ones.
    parts: Mapping[str, str] = {}
    #: In place of `tables`, for a rule that is told over several clauses: the tables from all of them, in order.
    together: Callable[[Sequence[Said]], Iterable[Keys]] | None = None
