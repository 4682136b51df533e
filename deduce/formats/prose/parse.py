"""Finds the clauses in one sentence: first the names of rules, then the mentions of figures, then what is said."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from . import mentions, remarks
from .clauses import CELL, Clause, clause_of, is_pet, meant_by, pet
from .examples import phrase_at
from .grammar import Grammar
from .mentions import Mention, Name
from .patterns import NOTHING, NUMBER, NUMBERS, Budget, Lattice, Notes, Pattern, Way
from .thesaurus import LIGHT, PET_NAMES, PUNCTUATION, SOFT, SPARE, VERBS, phrases, stemmed

_ORDINALS = phrases("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth")
_UNCLUED = phrases("with no sum, with no total, with no clue")
_POINTING_BACK = stemmed("this these those such that")
_LONGEST_LIST, _WORK_TO_MERGE = 6, 15
_BEING = stemmed("is are be either")
_PREDICATES = stemmed("sum consecutive odd even increase differ difference double ratio set #")
_LISTING, _RELISTING = stemmed(", and or nor /"), stemmed("in on within along a an the each every")


class Parse:
    """A mention may stand anywhere in a clause, so it is a skip that notes what it passed over."""

    def __init__(
        self,
        grammar: Grammar,
        clause: Pattern,
        words: Sequence[str],
        labels: Collection[str],
        size: int,
        budget: Budget,
    ) -> None:
        self._grammar, self._any_clause, self._size, self._budget = grammar, clause, size, budget
        budget.spend(40 * len(words))
        self.words = [word if word in labels else grammar.respelt(word) for word in words]
        self._edges: list[dict[str, list[Way]]] = [{} for _ in range(len(words) + 1)]
        self._skips: list[list[Way]] = [[] for _ in self._edges]
        #: The skips that may end a clause.
        self._tails: list[list[Way]] = [[] for _ in self._edges]
        for at, word in enumerate(self.words):
            self._add_word(at, word, word in labels)
            self._add_numbers(at, word)
        self._add_mentions()
        if grammar.is_last_resort:
            self._add_denials()
        self._lattice = Lattice(self._edges, self._skips, budget)

    def clauses(self, at: int) -> dict[int, list[Clause]]:
        """By where they end, the clauses that start here."""
        ways = new = self._any_clause.after(self._lattice, [(at, NOTHING)])
        while new := {(last, notes | more) for end, notes in new for last, more in self._tails[end]} - ways:
            self._budget.spend(len(new))
            ways = ways | new
        self._budget.spend(sum(_WORK_TO_MERGE * _mentions_in(notes) + 5 for _, notes in ways))
        found: dict[int, list[Clause]] = {}
        for end, notes in ways:
            if end > at and (clause := clause_of(notes, self._size)):
                found.setdefault(end, []).append(clause)
        return {end: meant for end, clauses in found.items() if (meant := meant_by(clauses))}

    def says(self, start: int, end: int) -> bool:
        """Whether just this stretch spells out a rule."""
        return any(way.role == "says" for way in self.clauses(start).get(end, ()))

    def mention(self, at: int, end: int) -> Mention | None:
        """The fullest mention that takes up just this stretch."""
        ways = [way for label in ("@called", "@mention") for way in self._edges[at].get(label, ())]
        found = [m for last, notes in ways if set(self.words[last:end]) <= PUNCTUATION for _, (m,) in notes]
        return min(found, key=Mention.order, default=None)

    def mentions(self, start: int, end: int) -> list[Mention]:
        """Of the figures that are mentioned from each place in this stretch, the fullest."""
        each = ([m for _, notes in edges.get("@mention", ()) for _, (m,) in notes] for edges in self._edges[start:end])
        return [min(found, key=Mention.order) for found in each if found and not all(map(is_pet, found))]

    def lists_rules(self) -> bool:
        """Whether it says that something is one rule or another, by their names."""
        named = [(at, way) for at, edges in enumerate(self._edges) for way in edges.get("@name", ())]
        for (at, (end, one)), (later, (_, other)) in combinations(named, 2):
            between = re.sub(r"\([^()]*\)", "", " ".join(self.words[end:later])).split()
            if one != other and "or" in between and len(between) < 6 and _BEING & {*self.words[max(0, at - 4) : at]}:
                return True
        return False

    def starts(self, at: int, *labels: str) -> bool:
        """Whether the first word from here that cannot be left out is one of these, or a synonym."""
        return not self._edges[self._past(at, SOFT)].keys().isdisjoint(labels)

    def _add(self, at: int, label: str, end: int, key: str = "", value: object = None) -> None:
        self._edges[at].setdefault(label, []).append((end, NOTHING if value is None else frozenset([(key, value)])))

    def _skip(self, at: int, end: int, may_end: bool = True, notes: Notes = NOTHING) -> None:
        self._skips[at].append((end, notes))
        if may_end:
            self._tails[at].append((end, notes))

    def _add_word(self, at: int, word: str, is_label: bool) -> None:
        is_unknown = word.isalpha() and word not in self._grammar.words
        past = at + phrase_at(self.words, at, PET_NAMES) if self._grammar.is_last_resort else at
        # "A multiple of the cage" is no "multiple cage", nor is "the average cage total" that of an "average cage".
        after = self.words[past : past + 3]
        is_of_total = after[:2] in (["cage", "sum"], ["cage", "total"]) and after[2:] != ["to"]
        if past > at and after[:1] != ["of"] and not is_of_total:
            self._add(at, "@label", past)
        labels = {
            word: True,
            "@any": True,
            "@plain": word not in remarks.RULE_WORDS and word.isascii() and not CELL.fullmatch(word),
            "@link": word.startswith(("http:", "https:")),
            "@letter": len(word) == 1 and word.isalpha(),
            "@unknown": is_unknown,
            "@label": is_unknown and is_label,
        }
        for label in filter(labels.get, labels):
            self._add(at, label, at + 1)
        if is_unknown:
            self._add(at, "@coined", at + 1, "word", word)
        if word in SOFT:
            self._skip(at, at + 1, word in LIGHT or word in ("(", ")"))
        # "The number of" counts, and is no digit.
        for rest, head in self._grammar.phrases.get(word, ()) if self.words[at : at + 2] != ["number", "of"] else ():
            if self.words[at + 1 : (end := at + 1 + len(rest))] == rest:
                self._add(at, head, end)
        # In "cages with no total are prime", the "no" picks out the cages, and denies nothing of them.
        if self.words[at : at + 3] in _UNCLUED:
            return
        for label in ("", *SPARE):
            for end, _ in self._edges[at].get(label, ()):
                self._skip(at, end, word not in VERBS)

    def _add_numbers(self, at: int, word: str) -> None:
        if CELL.fullmatch(word):
            self._add(at, "@cell", at + 1, "look", word)
        elif [word] in _ORDINALS:
            self._add(at, NUMBERS, at + 1, value=(_ORDINALS.index([word]) + 1,))
        elif sides := re.fullmatch(r"([0-9]{1,2})x([0-9]{1,2})", word):
            height, width = map(int, sides.groups())
            if height * width == self._size or height == width == self._size:
                self._add(at, "@dimensions", at + 1)
        numbers: list[int] = []
        for end, later in enumerate(self.words[at : at + 40], at + 1):
            if later.isascii() and later.isdecimal() and len(later) < 10:
                numbers.append(int(later))
                self._add(at, NUMBERS, end, value=tuple(numbers))
            elif not numbers or later not in _LISTING:
                break
        if numbers:
            self._add(at, NUMBER, at + 1, value=numbers[0])

    def _stretches(self, pattern: Pattern, skipping: Collection[str]) -> list[tuple[int, int, Notes]]:
        """Each stretch that fits the pattern, given which words it may skip after its first."""
        skips = [[(at + 1, NOTHING)] * (word in skipping) for at, word in enumerate([*self.words, ""])]
        lattice = Lattice(self._edges, skips, self._budget)
        starts = (at for at in range(len(self.words)) if not skips[at])
        return [(at, end, notes) for at in starts for end, notes in pattern.after(lattice, [(at, NOTHING)])]

    def _add_mentions(self) -> None:
        nouns = []
        for at, end, notes in self._stretches(self._grammar.name, ("of", "-", ")")):
            said = dict(notes)
            name = Name(said.pop("_as")[1], tuple(sorted(said.items())))
            # "Thermometer" names a rule only where that is the point of the clause.
            if "_noun" in said:
                nouns.append((at, end, Mention(name.entry.takes or mentions.KINDS, names=frozenset([name]))))
            else:
                self._add(at, "@name", end, "name", name)
        found: dict[int, list[tuple[int, Mention]]] = {}
        for at, end, notes in self._stretches(self._grammar.mention, ("(", ")", "of", "the", "a", "an", "each", "all")):
            self._budget.spend(20)
            if mention := mentions.from_notes(notes, self._scope(at)):
                found.setdefault(at, []).append((end, mention))
                if mention.names:
                    self._add(at, "@called", end, "_called", (mention,))
        for at, end, mention in nouns:
            for last in {end, *(last for last, _ in found.get(at, ()) if last > end)}:
                self._add(at, "@called", last, "_called", (mention,))
        for at, end, notes in self._stretches(self._grammar.pet, ()) if self._grammar.is_last_resort else ():
            found.setdefault(at + 1, []).append((end, pet(dict(notes)["word"])))
        if self._grammar.is_last_resort:
            self._add_echoes(found)
        lists = self._lists(found)
        for at, listed in lists.items():
            for end, about in listed:
                self._add(at, "@mentions" if about[1:] else "@mention", end, "_about", about)
                if not about[1:]:
                    self._add(at, f"@noun_{about[0].noun}", end, "_about", about)
                # In "digits have different parity", a rule's name ends the clause, but is no figure.
                self._skip(at, end, bool(about[0].noun) or self._is_placed(at), frozenset([("_about", about)]))
        for at, start, notes in self._stretches(self._grammar.tie, ()):
            for end, about in lists.get(self._past(start, LIGHT | {"("}), ()):
                if ("joins", True) in notes:
                    self._add(at, "@joined", end, "_about", about)
                self._skip(at, end, notes=frozenset([("_about", about)]))

    def _add_echoes(self, found: dict[int, list[tuple[int, Mention]]]) -> None:
        """After "a blue gauge" or "a bubble (circle)", the setter's own word alone means the same figures."""
        for at, end, mention in [(start, *way) for start, ways in found.items() for way in ways]:
            self._budget.spend(len(self.words))
            coined = {self.words[word] for word in range(at, end) if "@unknown" in self._edges[word]}
            for later in range(end, len(self.words)):
                if self.words[later] in coined and (later + 1, mention) not in found.setdefault(later, []):
                    found[later].append((later + 1, mention))

    def _add_denials(self) -> None:
        """Any rule may be denied, by a "not" between the figures and what is said of them."""
        ends = [end for edges in self._edges for end, _ in edges.get("@mention", ())]
        for at, word in enumerate(self.words):
            if word == "not" and any(end <= at for end in ends) and self.starts(at + 1, *_PREDICATES):
                self._skip(at, at + 1, False, frozenset([("_denied", at)]))

    def _lists(self, found: Mapping[int, list[tuple[int, Mention]]]) -> dict[int, set[tuple[int, tuple[Mention, ...]]]]:
        """By where they start, the mentions alone and in lists such as "Xs, Vs or dots"."""
        lists: dict[int, set[tuple[int, tuple[Mention, ...]]]] = {}
        for at in sorted(found, reverse=True):
            lists[at] = {(end, (mention,)) for end, mention in found[at]}
            for end, mention in found[at]:
                if (after := self._past(end, _LISTING)) > end or mention.noun in ("x", "v"):
                    following = lists.get(self._past(after, _RELISTING) if after > end else end, set())
                    self._budget.spend(20 * len(following))
                    lists[at].update((last, (mention, *more)) for last, more in following if len(more) < _LONGEST_LIST)
        return lists

    def _past(self, at: int, words: Collection[str]) -> int:
        while at < len(self.words) and self.words[at] in words:
            at += 1
        return at

    def _is_placed(self, at: int) -> bool:
        """Whether a preposition stands before this, articles apart."""
        while at and self.words[at - 1] in LIGHT and self.words[at - 1] != "of":
            at -= 1
        return at > 0 and not self._edges[at - 1].keys().isdisjoint(("in", "of", "for"))

    def _scope(self, at: int) -> str:
        before = [word for word in self.words[max(0, at - 3) : at] if word not in ("a", "of")]
        if before[-1:] == ["all"] or before[-2:] == ["all", "the"]:
            return "all"
        return "those" if _POINTING_BACK.intersection(before[-1:]) else ""


def _mentions_in(notes: Notes) -> int:
    return sum(len(value) for key, value in notes if key in ("_about", "_called"))
