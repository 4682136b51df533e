"""What phrasings are made into, and how they match.

A sentence is a lattice: from each position lead words, some of them synonyms that span several, and skips over what
may be left out. A pattern finds every way through, with what it noted on each.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from ...core.bits import union
from .thesaurus import SPARE

Notes = frozenset[tuple[str, Any]]
#: A position in a sentence, and what was noted on the way there.
Way = tuple[int, Notes]
NOTHING: Notes = frozenset()
#: The labels of any number, and of a list of numbers.
NUMBER, NUMBERS = "#", "##"


#: A bit for each label that a pattern has used, so that a set of labels is an int.
_BITS: dict[str, int] = {}


def _bit(label: str) -> int:
    return _BITS.setdefault(label, 1 << len(_BITS))


#: Few sentences lack these, so needing one says little.
_COMMON = union(
    map(_bit, [*SPARE, "@mention", "@unknown", "@plain", "@any", NUMBER, "to", "and", "sum", "not", "same"])
)


class Exhausted(Exception):
    """The text has had its share of work."""


class Budget:
    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Exhausted


class Lattice:
    """Edges and skips all lead forwards."""

    def __init__(self, edges: list[dict[str, list[Way]]], skips: list[list[Way]], budget: Budget) -> None:
        self.budget = budget
        self.known: dict[tuple[Pattern, int], set[Way]] = {}
        #: For each position, the words that can come next, after any skips.
        self.next: list[dict[str, set[Way]]] = [{} for _ in edges]
        #: For each position, the labels of those words, and of all that are still to come.
        self.ahead, self.later = [0] * len(edges), [0] * len(edges)
        later = 0
        for at in reversed(range(len(edges))):
            here = self.next[at] = {label: set(ways) for label, ways in edges[at].items()}
            self.ahead[at] = union([_BITS.get(label, 0) for label in here])
            self.later[at] = later = later | self.ahead[at]
            for end, notes in skips[at]:
                self.ahead[at] |= self.ahead[end]
                for label, ways in self.next[end].items():
                    budget.spend(len(ways) * (3 if notes else 1))
                    here.setdefault(label, set()).update(_noting(ways, notes))


def _noting(ways: Iterable[Way], notes: Notes) -> Iterable[Way]:
    return [(end, notes | more) for end, more in ways] if notes else ways


class Pattern:
    #: The words that it can start with, and whether it can match no words at all.
    first = 0
    may_be_empty = True
    #: The patterns that must all match for it to.
    _items: Sequence[Pattern] = ()

    @cached_property
    def needs(self) -> tuple[int, ...]:
        """Sets of words. A match has one from each, so most patterns need not be tried on most sentences."""
        needs = {need: None for item in self._items for need in item.needs} or (
            [] if self.may_be_empty else [self.first]
        )
        return tuple(sorted(needs, key=lambda need: ((need & _COMMON).bit_count(), need.bit_count())))

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        return ((at, NOTHING),)

    def after(self, lattice: Lattice, ways: Iterable[Way]) -> set[Way]:
        found: set[Way] = set()
        for at, notes in ways:
            if self.may_be_empty or self.first & lattice.ahead[at]:
                onward = self.ways(lattice, at)
                lattice.budget.spend(1 + len(onward))
                found.update(_noting(onward, notes))
        return found


class Note(Pattern):
    def __init__(self, key: str, value: Hashable) -> None:
        self._notes: Notes = frozenset([(key, value)])

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        return ((at, self._notes),)


class Word(Pattern):
    """With a `key`, the value that the word carries is noted under it."""

    may_be_empty = False

    def __init__(self, label: str, key: str = "") -> None:
        self.first, self._label, self._key = _bit(label), label, key

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        ways = lattice.next[at].get(self._label, ())
        if not self._key:
            return ways
        return [(end, frozenset((key or self._key, value) for key, value in notes)) for end, notes in ways]


class Series(Pattern):
    def __init__(self, items: list[Pattern]) -> None:
        self._items = items
        for item in items:
            self.first |= item.first
            if not item.may_be_empty:
                self.may_be_empty = False
                break

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        ways = {(at, NOTHING)}
        for item in self._items:
            if not (ways := item.after(lattice, ways)):
                break
        return ways


class Choice(Pattern):
    def __init__(self, options: list[Pattern]) -> None:
        self._options = options
        self.first = union([option.first for option in options])
        self.may_be_empty = any(option.may_be_empty for option in options)

    @cached_property
    def needs(self) -> tuple[int, ...]:
        each = [] if self.may_be_empty else [option.needs for option in self._options]
        return tuple({union([needs[rank % len(needs)] for needs in each]): None for rank in (0, 1) if each})

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        if (self, at) not in lattice.known:
            ahead, later, found = lattice.ahead[at], lattice.later[at], set[Way]()
            for option in self._options:
                if option.first & ahead:
                    for need in option.needs:
                        if not need & later:
                            break
                    else:
                        found.update(option.ways(lattice, at))
                elif option.may_be_empty:
                    found.update(option.ways(lattice, at))
            lattice.known[self, at] = found
        return lattice.known[self, at]


class Repeat(Pattern):
    def __init__(self, item: Pattern) -> None:
        self._items, self.first, self.may_be_empty = [item], item.first, item.may_be_empty

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        found, new = set[Way](), {(at, NOTHING)}
        while new := self._items[0].after(lattice, new) - found:
            found |= new
        return found


class Unbroken(Pattern):
    """Passes over no mention of a figure."""

    def __init__(self, item: Pattern) -> None:
        self._items, self.first, self.may_be_empty = [item], item.first, item.may_be_empty

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        return [way for way in self._items[0].ways(lattice, at) if all(key != "_about" for key, _ in way[1])]


class AnyOrder(Pattern):
    def __init__(self, items: list[Pattern]) -> None:
        self._items = items
        self.first = union([item.first for item in items])
        self.may_be_empty = all(item.may_be_empty for item in items)

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        by_left = {frozenset(self._items): {(at, NOTHING)}}
        for _ in self._items:
            before, by_left = by_left, {}
            for left, ways in before.items():
                for item in left:
                    if found := item.after(lattice, ways):
                        by_left.setdefault(left - {item}, set()).update(found)
        return by_left.get(frozenset(), ())


class Nested(NamedTuple):
    """What was noted between a pair of braces, and where they close."""

    end: int
    notes: Notes


class Braces(Pattern):
    """The notes made inside become one note, but for the reader's own, which start with an underscore."""

    def __init__(self, key: str, item: Pattern) -> None:
        self._key, self._items, self.first, self.may_be_empty = key, [item], item.first, item.may_be_empty

    def ways(self, lattice: Lattice, at: int) -> Collection[Way]:
        found = set[Way]()
        for end, notes in self._items[0].ways(lattice, at):
            inside = frozenset(note for note in notes if note[0][0] != "_")
            if agreed(inside) is not None:
                found.add((end, notes - inside | {(self._key, Nested(end, inside))}))
        return found


def agreed(notes: Iterable[tuple[str, Any]]) -> dict[str, Any] | None:
    """The notes by key, with those from braces listed in the sentence's order. None if two are at odds."""
    said: dict[str, Any] = {}
    nested = []
    for key, value in notes:
        if type(value) is Nested:
            nested.append((value.end, key, agreed(value.notes)))
        elif key != "_" and said.setdefault(key, value) != value:
            return None
    for _, key, inside in sorted(nested, key=itemgetter(0)):
        said.setdefault(key, []).append(inside)
    return said
