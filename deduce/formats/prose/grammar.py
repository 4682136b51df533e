"""The grammar of the installed rules: their phrasings, and the remarks that belong to none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property

from ...core.errors import PluginError
from ...core.rule import Rule
from ...core.wording import Wording
from . import choices, mentions, remarks
from .notation import Notation
from .parts import PARTS
from .patterns import Choice, Note, Pattern, Series
from .text import stem
from .thesaurus import EXAMPLES, OPENINGS, RESTATING, SOFT, SOFT_PHRASES, SYNONYMS, phrases, stemmed

#: Any other short word is too often one letter away from a real one, as "with" is from "width".
_OFTEN_MISSPELT = stemmed(
    "digit normal sudoku apply bulb appear arrow column circle repeat renban differ knight separate increase contain"
)


class Entry:
    """One wording of one rule. `rank` gives entries a fixed order."""

    def __init__(self, rule: type[Rule], wording: Wording, rank: int) -> None:
        self.rule, self.wording, self.rank = rule, wording, rank
        self.takes = frozenset(wording.takes.split())
        self.is_last_resort = wording.meaning is not None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise PluginError(f"a wording of the rule {self.rule.type!r} is badly written: {error}.") from None


class Grammar:
    """`clause` and `name` note, under "_as", the role and the entry of the phrasing that matched."""

    is_last_resort = False

    def __init__(self, rules: Sequence[type[Rule]]) -> None:
        notation = Notation(PARTS)
        roles = remarks.BY_ROLE | choices.BY_ROLE
        self._remarks = [found for role, phrasing in roles.items() for found in _noting(notation, phrasing, role)]
        self._clauses: dict[Entry, list[Pattern]] = {}
        names: list[Pattern] = []
        wordings = [(rule, wording) for rule in rules for wording in vars(rule).get("wordings", ())]
        self.entries = [Entry(rule, wording, rank) for rank, (rule, wording) in enumerate(wordings)]
        for entry in self.entries:
            with entry.blamed():
                if unknown := entry.takes - mentions.KINDS:
                    raise ValueError(f"there is no figure {min(unknown)!r}")
                if not entry.is_last_resort:
                    self._clauses[entry] = _clauses(notation, entry)
                    names += _noting(notation, entry.wording.names, "names", entry)
        self.name = Choice(names)
        self.mention, self.tie = notation.pattern(mentions.MENTION), notation.pattern(mentions.TIE)
        self.pet = notation.pattern("(the! | a! | an! | each! | every!) @coined [@unknown] [of! the! @unknown]")
        self.words = notation.words | SOFT | remarks.NOT_IN_LABELS | remarks.RULE_WORDS
        self.words.update(*OPENINGS, *RESTATING, *EXAMPLES)
        #: By first word: the rest of a phrase, and the word that it stands for, or "" if it may be left out.
        self.phrases: dict[str, list[tuple[list[str], str]]] = {}
        for head, listed in {"": SOFT_PHRASES, **SYNONYMS}.items():
            for first, *rest in phrases(listed):
                self.phrases.setdefault(first, []).append((rest, stem(head)))
                self.words.update([first, *rest])
        self._slippery = {word for word in self.words if len(word) > 7} | _OFTEN_MISSPELT
        self._well_spelt = self.words

    @cached_property
    def with_last_resorts(self) -> Grammar:
        """Their words stay unknown, so that they can still be a figure's pet name."""
        wider = copy(self)
        wider._clauses, wider.is_last_resort = dict(self._clauses), True
        notations: dict[int, Notation] = {}
        for entry in self.entries:
            if entry.is_last_resort:
                notation = notations.setdefault(id(entry.wording.parts), Notation({**PARTS, **entry.wording.parts}))
                with entry.blamed():
                    wider._clauses[entry] = _clauses(notation, entry)
        wider._well_spelt = self.words.union(*(notation.words for notation in notations.values()))
        return wider

    def clause(self, kinds: frozenset[str]) -> Pattern:
        """Any clause that could be true of a puzzle with these kinds of figure. Marks may be missing on purpose."""
        usable = (entry for entry in self._clauses if not entry.takes or entry.takes & kinds or entry.wording.negative)
        return Choice([*self._remarks, *(pattern for entry in usable for pattern in self._clauses[entry])])

    def respelt(self, word: str) -> str:
        """The one known word that an unknown one is a slip of the finger away from, or else the word itself."""
        if word in self._well_spelt or not 3 < len(word) < 20 or not word.isalpha():
            return word
        near = [known for known in self._slippery if known[0] == word[0] and _is_slip(word, known)]
        return near[0] if len(near) == 1 else word


def _noting(notation: Notation, phrasing: Sequence[str], role: str, entry: Entry | None = None) -> list[Pattern]:
    return [Series([notation.pattern(phrasing), Note("_as", (role, entry))])] if phrasing else []


def _clauses(notation: Notation, entry: Entry) -> list[Pattern]:
    return _noting(notation, entry.wording.says, "says", entry) + _noting(notation, entry.wording.also, "also", entry)


def _is_slip(one: str, other: str) -> bool:
    """Whether they differ by a letter added, dropped or changed, or by two swapped."""
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
