"""A rule that a sentence gives to some figures."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ...core.figures import Figure
from ...core.wording import Keys, Said
from .bulbless import BULBLESS, turnings
from .grammar import Entry
from .mentions import Mention
from .runs import Statement
from .scene import Scene

#: What a rule over the whole grid is said of.
WHOLE_GRID = Figure("other", ())


class Claim:
    def __init__(self, statement: Statement, entry: Entry, notes: Keys, mention: Mention, scene: Scene) -> None:
        self.sentence, self.option = statement.sentence, statement.option
        #: The sentence that makes it an option.
        self.choice = statement.sentence
        self.entry, self.mention, self._scene = entry, mention, scene
        self.notes = _public(notes.items())
        #: The sentence says that the figures break the rule.
        self.is_denied = "_denied" in notes
        #: Its "circles" may be another rule's too, as an arrow's bulb is; it speaks of a figure's whole total.
        self.shares, self.is_of_total = "_shares" in notes, "_total" in notes
        self.figures: list[Figure] = []
        #: The sentence that says that all such figures are given, or that they are not.
        self.all_given: int | None = None
        self.not_all_given: int | None = None

    @property
    def said(self) -> Said:
        colour = "" if len(self.mention.colours) != 1 else min(self.mention.colours)
        called, scene = {name.entry.rule.type for name in self.mention.names}, self._scene
        return Said(self.notes, self.figures, scene.grid, self.mention.noun, scene.figures, colour, called)

    @property
    def is_named(self) -> bool:
        return any(name.entry is self.entry for name in self.mention.names)

    def is_meant_by(self, mention: Mention) -> bool:
        """Whether a mention calls the figures what this claim does, as the definition of an option must."""
        ours, theirs = ([(n.entry.rule, _public(n.notes)) for n in each.senses] for each in (self.mention, mention))
        rule = self.entry.rule
        return any(name in ours and name[0] is rule for name in theirs) or mention.noun == rule.type

    def is_on_sort(self, mention: Mention) -> bool:
        """Whether its figures are of this sort. A "circle" may be a dot, but one that fills a cell is none."""
        both = self.mention.both(mention)
        return both is not None and both.may_be(frozenset(figure.kind for figure in self.figures) or self.entry.takes)

    def tables(self, figure: Figure) -> list[Keys]:
        make, said = self.entry.wording.tables, self.said
        if figure.style != BULBLESS:
            return list(make(figure, said))
        options = [[{"type": self.entry.rule.type, **keys} for keys in make(way, said)] for way in turnings(figure)]
        return [{"type": "either", "options": list(map(as_one, options))}] if all(options) else []

    def explains(self, figure: Figure) -> bool:
        """Whether it says what a figure's text means. A last resort does so only by showing the text."""
        if figure not in self.figures:
            return False
        return not self.entry.is_last_resort or any(figure.text in keys.values() for keys in self.tables(figure))

    def meets(self, figures: Collection[Figure]) -> bool:
        return not set(figures).isdisjoint(self.figures)

    def agrees(self, notes: Mapping[str, Any]) -> bool:
        """Take in some more notes, unless they differ."""
        return all(self.notes.setdefault(key, value) == value for key, value in _public(notes.items()).items())


def figures_of(claims: Iterable[Claim]) -> set[Figure]:
    return {figure for claim in claims for figure in claim.figures}


def as_one(tables: list[Any]) -> Any:
    """Tables that hold together, as a rule about other rules lists them."""
    return tables if tables[1:] else tables[0]


def _public(notes: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in notes if key[0] != "_"}
