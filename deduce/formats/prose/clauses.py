"""One way to take a stretch of a sentence, made from what a phrasing noted."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from . import mentions
from .grammar import Entry
from .mentions import Mention
from .patterns import Notes, agreed

CELL = re.compile(r"r[0-9]+c[0-9]+")
_PET = "pet "


def pet(word: str) -> Mention:
    """A name of the setter's own, as in "along the vine"."""
    return Mention(frozenset(["line", "thermometer", "dot", "spot", "shade"]), noun=_PET + word)


def is_pet(mention: Mention) -> bool:
    return mention.noun.startswith(_PET)


class Clause(NamedTuple):
    #: "says" or "also" for an entry's phrasings, or a role of `remarks` or `choices`.
    role: str
    entry: Entry | None = None
    notes: Mapping[str, Any] = {}
    #: What it speaks of: several for "Xs and Vs", and none if it does not say.
    about: tuple[Mention, ...] = ()
    #: In the role "names", what it says that they are.
    called: tuple[Mention, ...] = ()
    #: "near" or "far" if `about` comes from this sentence or an earlier one, and not from the clause itself.
    source: str = ""

    @property
    def is_of_figures(self) -> bool:
        return bool(self.entry.takes) if self.entry else self.role not in ("sudoku", "remark", "open", "unique")

    @property
    def is_last_resort(self) -> bool:
        return self.role == "says" and bool(self.entry and self.entry.is_last_resort)

    @property
    def entries(self) -> set[Entry]:
        """The wordings that it has to do with."""
        names = [name for mention in (*self.about, *self.called) for name in mention.names]
        return {entry for entry in (self.entry, *(name.entry for name in names)) if entry}

    @property
    def rules(self) -> set[str]:
        return {entry.rule.type for entry in self.entries}

    def fits(self, mention: Mention) -> bool:
        return not self.entry or not self.entry.takes or mention.may_be(self.entry.takes)

    def order(self) -> tuple[Any, ...]:
        """A fixed order, whatever the hashes, with the fullest account of the figures first."""
        figures = [[mention.order() for mention in listed] for listed in (self.about, self.called)]
        notes = sorted((key, repr(value)) for key, value in self.notes.items())
        return self.entry.rank if self.entry else -1, self.role, -len(self.called), -len(self.about), figures, notes


def clause_of(notes: Notes, size: int) -> Clause | None:
    """None if the notes are at odds with each other, or with the grid."""
    said = agreed(note for note in notes if note[0] not in ("_about", "_called"))
    lists: dict[str, list[tuple[Mention, ...]]] = {"_about": [], "_called": []}
    for key, value in notes:
        if key in lists:
            lists[key].append(value)
    about = mentions.in_common(lists["_about"])
    if about is None or said is None or said.pop("_size", size) != size:
        return None
    role, entry = said.pop("_as")
    # A word that no phrasing has may stand for the figures of a rule, but must not qualify others unnoticed.
    spoken = {mention for listed in lists["_about"] for mention in listed}
    if any(map(is_pet, spoken)) and (len(spoken) > 1 or role not in ("says", "names", "also", "decoration")):
        return None
    return Clause(role, entry, said, about, tuple(sorted((m for (m,) in lists["_called"]), key=Mention.order)))


def meant_by(clauses: Sequence[Clause]) -> list[Clause]:
    """The ways in which a last resort fits one stretch become one clause, with the meaning that it finds in them.

    A denial is offered only where no rule's own words fit.
    """
    meant, denied = list[Clause](), list[Clause]()
    parses: dict[tuple[Entry, tuple[Mention, ...]], list[Mapping[str, Any]]] = {}
    for clause in clauses:
        if "_denied" in clause.notes:
            denied += [clause] * (clause.role == "says" and clause.is_of_figures and not clause.is_last_resort)
        elif clause.entry and clause.is_last_resort:
            parses.setdefault((clause.entry, clause.about), []).append(clause.notes)
        else:
            meant.append(clause)
    for (entry, about), found in parses.items():
        if entry.wording.meaning and (notes := entry.wording.meaning(found)) is not None:
            meant.append(Clause("says", entry, notes, about))
    return meant + denied * all(clause.is_last_resort for clause in meant)
