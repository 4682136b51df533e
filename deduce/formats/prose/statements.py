"""Takes a text sentence by sentence, each as a heading and a run of clauses that leaves no word over."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from . import remarks
from .grammar import Clause, Grammar, Parse
from .mentions import Mention
from .patterns import Budget, Exhausted
from .rewording import asides_last, unzipped
from .text import PAUSE, Sentence, sentences, stem, stems
from .thesaurus import PUNCTUATION, phrases, stemmed

#: Past these, the rest of a text is unread. A long published text takes a tenth of the work.
_MOST_WORK, _MOST_SENTENCES, _MOST_WORDS = 1_000_000, 300, 150
_JOINTS = PUNCTUATION | stemmed("; : and but so while whereas nor")
#: What may open a clause, and adds nothing to it.
_OPENINGS = phrases(
    "additionally, also, in addition, furthermore, moreover, finally, similarly, likewise, note that, please note, "
    "note, nb, as usual, as always, for clarity, to clarify, for the avoidance of doubt, however, therefore, thus, "
    "hence, of course, such that, so that, where, here, plus, in particular, specifically, reminder, clarification"
)
_RESTATING = phrases("ie, that is, in other words, meaning, this means, which means, that means")
_EXAMPLES = phrases("eg, for example, for instance, such as, example, as an example")
_ANNOUNCING = re.compile(r"(?:the follow|here|below) (?:is|are) (?:\w+ ){0,2}exampl\b")
#: A short name in quotes, or initials in brackets.
_NICKNAME = re.compile(r"""(?<=["“‘'])\w{2,20}(?: \w{2,20})?(?=["”’'])|(?<=\()[A-Z]{1,4}(?=\))""")
_SUPPOSING = stemmed("should would could")
_POINTING_BACK = stemmed("they them these those this such it its their")
#: The roles that state something of figures, so that a clause which mentions none must be given some.
_OF_FIGURES = ("says", "decoration", "all given")


class Statement(NamedTuple):
    """A clause in its context. `ways` are the ways to take it, which the figures may yet choose between."""

    sentence: int
    ways: tuple[Clause, ...]
    #: It follows "i.e.", so must say what went before.
    restates: bool = False


class Context(NamedTuple):
    #: The figures last spoken of.
    about: tuple[Mention, ...] = ()
    #: They were spoken of in this sentence, or in its heading.
    is_near: bool = False
    #: The clause before was about neighbours.
    neighbours: bool = False


class Reader:
    def __init__(self, grammar: Grammar, size: int) -> None:
        self._grammar, self._size, self._budget = grammar, size, Budget(_MOST_WORK)
        self.sentences: list[str] = []
        self.statements: list[Statement] = []
        self.unread: set[int] = set()
        self._context = Context()
        #: The words of headings, which may then serve as names: "Orbit: digits on an orbit line ...".
        self._labels: set[str] = set()
        #: The paragraph in which an example was announced.
        self._showing = -1

    def read(self, text: str) -> None:
        pending = sentences(text)
        for sentence in pending:
            self.sentences.append(sentence.text.replace("\n", " "))
            try:
                self._budget.spend(_MOST_WORK // _MOST_SENTENCES // 2)
                found = self._sentence(sentence)
            except Exhausted:
                self.sentences[-1] = " ".join([sentence.text, *(later.text for later in pending)])
                found = None
            if found is None:
                self.unread.add(len(self.sentences) - 1)
                self._context = Context()
            else:
                self.statements += found

    def _sentence(self, sentence: Sentence) -> list[Statement] | None:
        if len(sentence.text) > 12 * _MOST_WORDS or len(words := stems(sentence.text)) > _MOST_WORDS:
            return None
        if self._is_illustration(words, sentence.paragraph):
            return []
        self._labels.update(stem(word.lower()) for name in _NICKNAME.findall(sentence.text) for word in name.split())
        for attempt in dict.fromkeys([tuple(words), asides_last(words), unzipped(words)]):
            parse = Parse(self._grammar, attempt, self._labels, self._size, self._budget)
            if found := self._headed(parse, 0, self._context._replace(is_near=False, neighbours=False)):
                statements, self._context = found
                return statements
        return None

    def _is_illustration(self, words: Sequence[str], paragraph: int) -> bool:
        """ "The following is an example.", and what the same paragraph then supposes of it."""
        if not self.statements or not remarks.NOT_IN_EXAMPLES.isdisjoint(words):
            return False
        if _ANNOUNCING.match(" ".join(words)) and len(words) < 14:
            self._showing = paragraph
            return True
        return paragraph == self._showing and not _SUPPOSING.isdisjoint(words) and _has_instance(words)

    def _headed(self, parse: Parse, at: int, context: Context) -> tuple[list[Statement], Context] | None:
        """The sentence from here, where a heading may stand."""
        words = parse.words
        end = next((end for end in range(at + 1, min(at + 9, len(words))) if words[end] in (":", "-", PAUSE)), 0)
        named = sorted(parse.mentions(at, end), key=_richness) if end else []
        if named and (found := self._headed(parse, end + 1, Context((named[0],), True))):
            hint = Clause("names", None, {"_called": {named[0]}}, ())
            is_said = any(way.role in ("says", "names") for statement in found[0] for way in statement.ways)
            return found if is_said or not named[0].names else ([self._statement([hint]), *found[0]], found[1])
        if found := _Run(parse, len(self.sentences) - 1, bool(self.statements)).onward(at, context, True):
            return found
        label = set(words[at:end]) - PUNCTUATION
        if end and words[end] != PAUSE and len(label) < 6 and not label & remarks.NOT_IN_LABELS:
            if not any(map(str.isdecimal, label)) and not label <= self._labels:
                self._labels |= label
                parse = Parse(self._grammar, words, self._labels, self._size, self._budget)
            found = self._headed(parse, end + 1, Context())
            return found if found and (found[0] or label <= _SECTIONS) else None
        return None

    def _statement(self, ways: Sequence[Clause]) -> Statement:
        return Statement(len(self.sentences) - 1, tuple(ways))


_SECTIONS = stemmed("rules notes clarifications constraints")


class _Run:
    """The search for clauses that take up a sentence. It tries the longest clause first."""

    def __init__(self, parse: Parse, sentence: int, follows_rule: bool) -> None:
        self._parse, self._words, self._sentence, self._follows_rule = parse, parse.words, sentence, follows_rule
        self._failed: set[tuple[int, Context]] = set()

    def onward(self, at: int, context: Context, is_first: bool = False) -> tuple[list[Statement], Context] | None:
        if (at, context) in self._failed:
            return None
        words, start, restates = self._words, at, False
        while start < len(words):
            if length := _starts(words, start, _RESTATING):
                restates = True
            elif not (length := _starts(words, start, _OPENINGS) or int(words[start] in _JOINTS)):
                break
            start += length
        if start == len(words):
            return [], context
        is_joined = is_first or start > at or words[start] in ("which", "that", stem("whose"))
        for end, clauses in sorted(self._parse.clauses(start).items(), reverse=True):
            # "In any order" needs no comma before it, but a second rule does.
            if is_joined or any(clause.role in ("also", "aside") for clause in clauses):
                ways = self._in_context(clauses, context, not _POINTING_BACK.isdisjoint(words[start:end]) or restates)
                if ways and (rest := self.onward(end, _after(ways, context))):
                    return [Statement(self._sentence, tuple(ways), restates), *rest[0]], rest[1]
        end = self._example(start, restates) if self._follows_rule or not is_first else 0
        if end and (rest := self.onward(end, context)):
            return rest
        self._failed.add((at, context))
        return None

    def _example(self, start: int, restates: bool) -> int:
        """Where the worked example that starts here ends; 0 if there is none."""
        words, depth = self._words, 0
        end = start
        while end < len(words) and words[end] not in (";", PAUSE) and depth + (words[end] != ")") > 0:
            depth += (words[end] == "(") - (words[end] == ")")
            end += 1
        shown = words[start:end]
        names_cells = (restates or words[start - 1 : start + 1] == ["so", "if"]) and any(
            re.fullmatch(r"r[0-9]+c[0-9]+", word) for word in shown
        )
        is_example = _starts(words, start, _EXAMPLES) or names_cells
        return end if is_example and _has_instance(shown) and remarks.NOT_IN_EXAMPLES.isdisjoint(shown) else 0

    def _in_context(self, clauses: Sequence[Clause], context: Context, points_back: bool) -> list[Clause]:
        """The ways that make sense here. Those that need no help from the context are preferred."""
        own, helped = list[Clause](), list[Clause]()
        for clause in clauses:
            needs = bool(clause.entry.takes) if clause.entry else clause.role not in ("sudoku", "remark")
            if clause.about and not needs:
                continue
            if clause.role == "says" and context.neighbours and "_subject" not in clause.notes and not clause.about:
                continue
            if clause.about or not needs:
                own.append(clause._replace(about=tuple(_echoing(each, context) for each in clause.about)))
            elif clause.role not in _OF_FIGURES:
                is_told = clause.role != "names" or context.is_near or points_back
                told = clause._replace(about=context.about * is_told, notes={**clause.notes, "_inferred": True})
                (helped if clause.entry else own).append(told)
            elif context.about:
                notes = {**clause.notes, "_inferred": True, "_far": not (context.is_near or points_back)}
                helped.append(clause._replace(about=context.about, notes=notes))
        ways = [way for way in own if _fits(way)] or [way for way in helped if _fits(way) or way.role == "also"]
        return sorted(ways, key=lambda way: (way.entry.rank if way.entry else -1, way.role, _order(way)))


def _fits(clause: Clause) -> bool:
    entry = clause.entry
    return not entry or all(mention.kinds & entry.reach for mention in clause.about)


def _echoing(mention: Mention, context: Context) -> Mention:
    """ "The line", straight after "green lines", means those."""
    if (
        mention.is_bare
        and len(context.about) == 1
        and (mention.scope == "those" or context.is_near and not mention.scope)
    ):
        before = context.about[0]
        if mention.names <= before.names or not mention.names:
            return before._replace(names=frozenset(), how_many=0).both(mention) or mention
    return mention


def _after(ways: Sequence[Clause], context: Context) -> Context:
    way = min(ways, key=lambda way: (way.role not in ("says", "names"), not way.about))
    if way.role in ("sudoku", "remark") or (way.entry and not way.entry.takes):
        return Context()
    about = way.about or tuple(sorted(way.notes.get("_called", ()), key=_richness))[:1]
    if way.role == "names" and len(about) == 1:
        about = (next(filter(None, map(about[0].both, way.notes["_called"])), about[0]),)
    if way.notes.get("_inferred") and way.role != "names":
        return context._replace(is_near=bool(context.about))
    return Context(about, True, way.role == "says" and "_neighbours" in way.notes)


def _richness(mention: Mention) -> tuple[int, int, str]:
    detail = len(mention.colours) + len(mention.looks) + len(mention.names)
    names = sorted(f"{entry!r} {sorted(notes)}" for entry, notes in mention.names)
    return -detail, len(mention.kinds), repr((sorted(mention.kinds), sorted(mention.colours), names, mention[-2:]))


def _order(clause: Clause) -> object:
    """A fixed order, whatever the hashes, with the fullest account of the figures first."""
    called = sorted(map(_richness, clause.notes.get("_called", ())))
    notes = sorted((key, repr(value)) for key, value in clause.notes.items() if key != "_called")
    return -len(called), [*map(_richness, clause.about)], called, notes


def _starts(words: Sequence[str], at: int, phrases: Sequence[list[str]]) -> int:
    """The length of the phrase that stands here; 0 if none does."""
    return next((len(phrase) for phrase in phrases if words[at : at + len(phrase)] == phrase), 0)


def _has_instance(words: Sequence[str]) -> bool:
    return any(word[-1].isdecimal() for word in words)
