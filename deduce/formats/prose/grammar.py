"""The grammar of the installed rules, and the clauses that it finds in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...core.errors import PluginError
from ...core.rule import Rule
from ...core.wording import Wording
from . import mentions, remarks
from .mentions import Mention
from .parts import PARTS
from .patterns import NOTHING, NUMBER, NUMBERS, Budget, Choice, Lattice, Notation, Note, Notes, Pattern, Series, Way
from .text import stem
from .thesaurus import LIGHT, PUNCTUATION, SOFT, SOFT_PHRASES, SPARE, SYNONYMS, phrases

_CELL = re.compile(r"r[0-9]+c[0-9]+")
_ORDINALS = phrases("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth")
_POINTING_BACK = ("this", stem("these"), stem("those"), "such", "that")
_NAMING = """[they] [act as | apply] [normal] [rules for] [sudoku [rules] [and | with]] [normal] @called
    [normal | and | '/' | as well as | as | rules | sudoku | with | @called]* [apply]"""
_REMARKS = {
    "sudoku": remarks.SUDOKU,
    "remark": f"{remarks.FOG} | {remarks.COURTESY}",
    "aside": f"{remarks.NOT_ALL_GIVEN} | {remarks.DRAWING}",
    "all given": remarks.ALL_GIVEN,
    "decoration": remarks.DECORATION,
    "names": _NAMING,
}


class Entry:
    """One wording of one rule."""

    def __init__(self, rule: type[Rule], wording: Wording, rank: int) -> None:
        self.rule, self.wording, self.rank = rule, wording, rank
        self.takes = frozenset(wording.takes.split())
        #: What a mention may call them: a rule for lines can also be said of thermometers.
        self.reach = self.takes | {"thermometer"} if "line" in self.takes else self.takes

    def __repr__(self) -> str:
        return f"{self.rule.type} {self.rank}"


class Clause(NamedTuple):
    """One way to take a stretch of a sentence."""

    #: "says" or "also" for an entry's phrasings, or one of `_REMARKS`.
    role: str
    entry: Entry | None
    notes: Mapping[str, Any]
    #: What it speaks of: several for "Xs and Vs", and none if it does not say.
    about: tuple[Mention, ...]


class Grammar:
    def __init__(self, rules: Sequence[type[Rule]]) -> None:
        notation = Notation(PARTS)
        wordings = [(rule, wording) for rule in rules for wording in vars(rule).get("wordings", ())]
        self.entries = [Entry(rule, wording, rank) for rank, (rule, wording) in enumerate(wordings)]
        clauses: list[Pattern] = [Series([notation.pattern(t), Note("_as", (r, None))]) for r, t in _REMARKS.items()]
        names: list[Pattern] = []
        for entry in self.entries:
            try:
                if unknown := entry.takes - mentions.KINDS:
                    raise ValueError(f"there is no figure {min(unknown)!r}")
                for role, found in (("says", clauses), ("also", clauses), ("names", names)):
                    if phrasing := getattr(entry.wording, role):
                        found.append(Series([notation.pattern(phrasing), Note("_as", (role, entry))]))
            except ValueError as error:
                raise PluginError(f"a wording of the rule {entry.rule.type!r} is badly written: {error}.") from None
        self.clause, self.name = Choice(clauses), Choice(names)
        self.mention = notation.pattern(mentions.MENTION)
        self.placing, self.joining = notation.pattern(mentions.PLACING), notation.pattern(mentions.JOINING)
        #: By first word: the rest of a phrase, and the word that it stands for, or "" if it may be left out.
        self.phrases: dict[str, list[tuple[list[str], str]]] = {}
        self.words = notation.words | SOFT | remarks.NOT_IN_LABELS
        for head, listed in {"": SOFT_PHRASES, **SYNONYMS}.items():
            for first, *rest in phrases(listed):
                self.phrases.setdefault(first, []).append((rest, stem(head)))
                self.words.update([first, *rest])

    def respelt(self, word: str) -> str:
        """The one known word that a long unknown one is a slip of the finger away from, or else the word itself."""
        if word in self.words or not 5 < len(word) < 20 or not word.isalpha():
            return word
        near = [known for known in self.words if known[0] == word[0] and len(known) > 4 and _is_slip(word, known)]
        return near[0] if len(near) == 1 else word


def _is_slip(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


class Parse:
    """The clauses of one sentence. Names are found first, then mentions, which a clause may have anywhere in it."""

    def __init__(self, grammar: Grammar, words: Sequence[str], labels: set[str], size: int, budget: Budget) -> None:
        self._grammar, self._size, self._budget = grammar, size, budget
        self.words = [word if word in labels else grammar.respelt(word) for word in words]
        self._edges: list[dict[str, list[Way]]] = [{} for _ in range(len(words) + 1)]
        self._skips: list[list[Way]] = [[] for _ in self._edges]
        #: The skips that may end a clause.
        self._tails: list[list[Way]] = [[] for _ in self._edges]
        for at in range(len(words)):
            self._add_word(at, labels)
        self._add_mentions()
        self._lattice = Lattice(self._edges, self._skips, budget)

    def _add(self, at: int, label: str, end: int, notes: Notes = NOTHING) -> None:
        self._edges[at].setdefault(label, []).append((end, notes))

    def _add_word(self, at: int, labels: set[str]) -> None:
        word, words = self.words[at], self.words
        kinds = {
            "@any": True,
            "@plain": word not in remarks.RULE_WORDS and word.isascii() and not _CELL.fullmatch(word),
            "@cell": _CELL.fullmatch(word),
            "@link": word.startswith(("http:", "https:")),
            "@label": word in labels and word not in self._grammar.words,
            "@unknown": word.isalpha() and word not in self._grammar.words and word not in remarks.RULE_WORDS,
        }
        for label in [word, *(kind for kind, fits in kinds.items() if fits)]:
            self._add(at, label, at + 1)
        if sides := re.fullmatch(r"([0-9]{1,2})x([0-9]{1,2})", word):
            if self._size in (int(sides[1]) * int(sides[2]), int(sides[1]) * (sides[1] == sides[2])):
                self._add(at, "@dimensions", at + 1)
            if sides[1] == sides[2] == "3":
                self._add(at, "@dimensions", at + 1)
        if word in SOFT:
            self._skips[at].append((at + 1, NOTHING))
            self._tails[at] += [(at + 1, NOTHING)] * (word in LIGHT)
        for rest, head in self._grammar.phrases.get(word, ()):
            # "The number of" counts, and is no digit.
            if words[at + 1 : (end := at + 1 + len(rest))] == rest and (head, *words[at : at + 2]) != _COUNTING:
                if head:
                    self._add(at, head, end)
                else:
                    self._skips[at].append((end, NOTHING))
                    self._tails[at] += [(end, NOTHING)] * (word == "in")
        for spare in SPARE:
            self._skips[at] += self._edges[at].get(spare, ())
            self._tails[at] += self._edges[at].get(spare, ())
        numbers: list[int] = []
        for end in range(at, min(len(words), at + 40)):
            if words[end].isascii() and words[end].isdecimal() and len(words[end]) < 10:
                numbers.append(int(words[end]))
                self._add(at, NUMBERS, end + 1, frozenset([("", tuple(numbers))]))
            elif not numbers or words[end] not in (",", "and", "or", "/"):
                break
        if [word] in _ORDINALS:
            self._add(at, NUMBERS, at + 1, frozenset([("", (_ORDINALS.index([word]) + 1,))]))
        if numbers:
            self._add(at, NUMBER, at + 1, frozenset([("", numbers[0])]))

    def _matches(self, pattern: Pattern, skipping: Sequence[str]) -> Iterator[tuple[int, int, Notes]]:
        """Each stretch that fits the pattern, given which words it may skip after its first."""
        skips = [[(at + 1, NOTHING)] * (word in skipping) for at, word in enumerate([*self.words, ""])]
        lattice = Lattice(self._edges, skips, self._budget)
        for at in range(len(self.words)):
            if not skips[at]:
                yield from ((at, end, notes) for end, notes in pattern.after(lattice, [(at, NOTHING)]))

    def _add_mentions(self) -> None:
        for at, end, notes in list(self._matches(self._grammar.name, ("of", "-"))):
            said = dict(notes)
            name = (said.pop("_as")[1], frozenset(said.items()))  # type: ignore[index]
            # "Thermometer" names a rule only where that is the point of the clause.
            label = "@noun" if said.get("_noun") else "@name"
            self._add(at, label, end, frozenset([("name", name)]))
        found: dict[int, list[tuple[int, Mention]]] = {}
        for at, end, notes in self._matches(self._grammar.mention, ("(", ")", "of", "the", "each", "all")):
            if mention := mentions.from_notes(notes, self._scope(at)):
                found.setdefault(at, []).append((end, mention))
                if mention.names:
                    self._add(at, "@called", end, frozenset([("_called", mention)]))
        for at, edges in enumerate(self._edges):
            for end, notes in edges.get("@noun", ()):
                for last in {end, *(last for last, _ in found.get(at, ()) if last > end)}:
                    self._add(at, "@called", last, frozenset([("_called", mentions.from_notes(notes, ""))]))
        lists: dict[int, list[tuple[int, tuple[Mention, ...]]]] = {}
        for at in sorted(found, reverse=True):
            lists[at] = [(end, (mention,)) for end, mention in found[at]]
            for end, mention in found[at]:
                after = self._past(end, (",", "and", "or", "/", "nor"))
                following = lists.get(self._past(after, ("in", "on", "a", "an", "the", "within", "along")), [])
                if after > end or mention.mark in ("X", "V"):
                    lists[at] += [(last, (mention, *more)) for last, more in following]
            self._budget.spend(20 * len(lists[at]))
            for end, about in lists[at]:
                notes = frozenset([("_about", about)])
                self._add(at, "@mentions" if about[1:] else "@mention", end, notes)
                self._skips[at].append((end, notes))
                self._tails[at].append((end, notes))
        for tie, trails in ((self._grammar.placing, True), (self._grammar.joining, False)):
            for at, start, _ in list(self._matches(tie, ("of",))):
                for end, about in lists.get(self._past(start, LIGHT), ()):
                    way = (end, frozenset([("_about", about)]))
                    self._skips[at].append(way)
                    self._tails[at] += [way] * trails
                    if not trails:
                        self._add(at, "@joined", *way)

    def _past(self, at: int, words: Sequence[str] | frozenset[str]) -> int:
        while at < len(self.words) and self.words[at] in words:
            at += 1
        return at

    def _scope(self, at: int) -> str:
        while at and self.words[at - 1] in ("the", "a", "of"):
            at -= 1
            if self.words[at] == "the":
                return "all" if "all" in self.words[max(0, at - 2) : at] else ""
        before = self.words[at - 1] if at else ""
        return "all" if before == "all" else "those" if before in _POINTING_BACK else ""

    def mentions(self, at: int, end: int) -> list[Mention]:
        """The mentions that take up just this stretch."""
        ways = [way for label in ("@called", "@mention") for way in self._edges[at].get(label, ())]
        noted = [value for last, notes in ways if set(self.words[last:end]) <= PUNCTUATION for _, value in notes]
        return [each if isinstance(each, Mention) else each[0] for each in noted]  # type: ignore[index]

    def clauses(self, at: int) -> dict[int, list[Clause]]:
        """By where they end, the clauses that start here."""
        ways = new = self._grammar.clause.after(self._lattice, [(at, NOTHING)])
        while new := {(last, notes | more) for end, notes in new for last, more in self._tails[end]} - ways:
            self._budget.spend(len(new))
            ways = ways | new
        found: dict[int, list[Clause]] = {}
        for end, notes in ways:
            if end > at and (clause := self._clause(notes)):
                found.setdefault(end, []).append(clause)
        return found

    def _clause(self, notes: Notes) -> Clause | None:
        """None if the notes are at odds with each other, or with the grid."""
        said: dict[str, Any] = {}
        spoken: list[Any] = []
        for key, value in notes:
            if key == "_about":
                spoken.append(value)
            elif key == "_called":
                said[key] = said.get(key, frozenset()) | {value}
            elif key != "_" and said.setdefault(key, value) != value:
                return None
        role, entry = said.pop("_as")
        several = [about for about in spoken if about[1:]]
        one = mentions.as_one(about[0] for about in spoken if not about[1:])
        if said.pop("_size", self._size) != self._size or one is None or several[1:]:
            return None
        about = tuple(one.both(each) for each in several[0]) if several else (one,) * bool(spoken)
        return None if None in about else Clause(role, entry, said, about)  # type: ignore[arg-type]


_COUNTING = ("digit", "number", "of")
