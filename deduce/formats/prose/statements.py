"""Takes a text sentence by sentence, each as a heading and a run of clauses that leaves no word over."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Sequence
from functools import cache

from . import remarks
from .clauses import CELL, Clause
from .examples import has_bound, has_instance
from .grammar import Grammar
from .idle import is_chat, is_idle, is_title
from .mentions import KINDS
from .parse import Parse
from .patterns import Budget, Exhausted
from .rewording import alternatives, asides_last, unzipped
from .runs import Context, Manner, Option, Run, Statement, Taken
from .text import PAUSE, Sentence, sentences, stem, stems
from .thesaurus import PUNCTUATION, stemmed

#: Past this much work, the rest of a text is unread. Each sentence costs something, even one that is too long.
_MOST_WORK, _WORK_TO_START = 400_000, 1_500
_MOST_WORDS, _LONGEST_HEADING, _LONGEST_LABEL = 250, 8, 5
#: A short name in quotes, or initials in brackets.
_NICKNAME = re.compile(r"""(?<=["“‘'])\w{2,20}(?: \w{2,20})?(?=["”’'])|(?<=\()[A-Z]{1,4}(?=\))""")
_OPEN_EXAMPLE = re.compile(r"\((?:for example|for instance|e\.?g)[^()]*$", re.IGNORECASE)
_SUM_OF_ALL = re.compile(
    r"(?i)\b(sum|total) of (([\w ]* (in|on) )?(all|both) (of )?(the )?(?!digit|number|cell)(\w+ )?(cage|line)s?\b"
    r"|the (\w+ )?(cages|lines) (is|must|equals) (?!given|shown))"
)
_COMPARING = stemmed("same equal identical different distinct unique")
_STRICT = Manner()
_ANNOUNCING = stemmed("following here below")
#: As in "Rule 2: ...".
_NUMBERED = stemmed("rule type constraint")
_SUPPOSING = stemmed("should would could")


class Reader:
    """`statements` and `unread` refer to `sentences` by number."""

    def __init__(self, grammar: Grammar, size: int, text: str, kinds: frozenset[str] = KINDS) -> None:
        self._plain, self._size, self._text = grammar, size, text
        self._clause, self._stems = cache(lambda grammar: grammar.clause(kinds)), cache(stems)
        #: By all that it depends on, how a sentence was taken, with the labels and the example that it left.
        self._known: dict[Hashable, tuple[Taken | None, frozenset[str], int]] = {}
        self.unread: set[int] = set()
        self.read(())

    def read(self, hard: Collection[int]) -> None:
        """Go over the text, trying last resorts on the `hard` sentences."""
        self._budget = Budget(_MOST_WORK)
        self.sentences: list[str] = []
        self.statements: list[Statement] = []
        unparsed, self.unread = self.unread, set()
        self._context = Context()
        #: The words of headings, which may then serve as names: "Orbit: digits on an orbit line ...".
        self._labels = frozenset[str]()
        #: The paragraph in which an example was announced.
        self._showing = paragraph = -1
        self._is_bounded = False
        for number, sentence in enumerate(sentences(self._text)):
            self._grammar = self._plain.with_last_resorts if number in hard else self._plain
            self._context = self._context._replace(is_same_paragraph=sentence.paragraph == paragraph)
            paragraph = sentence.paragraph
            self.sentences.append(sentence.text.replace("\n", " "))
            key = number, self._grammar, self._context, self._labels, self._showing, bool(self.statements)
            try:
                self._budget.spend(_WORK_TO_START)
                if key not in self._known:
                    self._known[key] = self._sentence(sentence, number in unparsed), self._labels, self._showing
            except Exhausted:
                self.sentences[number] += " [and all that follows]"
                self.unread.add(number)
                break
            taken, self._labels, self._showing = self._known[key]
            self._is_bounded |= has_bound(self._stems(sentence.text[:2000]))
            if taken:
                self.statements += [statement._replace(sentence=number) for statement in taken.statements]
            else:
                self.unread.add(number)
            context = taken.context if taken else Context()
            is_open = sentence.text.endswith(":")
            self._context = context if is_open else Context(context.about, is_example=context.is_example)

    def _sentence(self, sentence: Sentence, is_unparsed: bool) -> Taken | None:
        if len(sentence.text) > 12 * _MOST_WORDS or len(words := self._stems(sentence.text)) > _MOST_WORDS:
            return None
        # That may be one total, or that of each, unless totals are compared.
        if _SUM_OF_ALL.search(sentence.text) and _COMPARING.isdisjoint(words):
            return None
        if self._is_illustration(words, sentence.paragraph):
            return Taken([], self._context)
        self._labels |= {stem(word) for name in _NICKNAME.findall(sentence.text) for word in name.lower().split()}
        attempts = dict.fromkeys([tuple(words), asides_last(words), unzipped(words)])
        parse = cache(self._parse)
        # A list of rules by name comes first, since another clause might take it for a list of figures.
        is_choice = parse(tuple(words)).lists_rules()
        options = alternatives(words) if is_choice or self._grammar.is_last_resort else ()
        choice = next(filter(None, (self._choice(*each) for each in options)), None)
        if is_choice or (
            choice and any(w.role == "names" for s in choice.statements if s.option.number for w in s.ways)
        ):
            return choice
        if not self._grammar.is_last_resort:
            return next(filter(None, (self._headed(parse(each), 0, self._context) for each in attempts)), None)
        # Some phrasing fitted it, and came to nothing.
        if not is_unparsed and is_idle(words):
            return Taken([], self._context)
        for is_lenient in (False, True):
            for each in attempts:
                if taken := self._headed(parse(each), 0, self._context, Manner(is_lenient, is_unparsed)):
                    return taken
            if choice:
                return choice
        is_chatty = is_chat(sentence.text, words) and not parse(tuple(words)).mentions(0, len(words))
        rest = self._text.partition(sentence.text)[2]
        return Taken([], Context()) if is_chatty or is_title(sentence.text, words, rest) else None

    def _choice(self, holding: int, options: Sequence[Sequence[str]]) -> Taken | None:
        """Each option is read as a sentence. What they have in common holds outright, and each must add one rule."""
        each: list[Taken] = []
        for option in options:
            parses = (self._parse(option, grammar) for grammar in (self._plain, self._grammar))
            if not (taken := next(filter(None, (self._headed(parse, 0, self._context) for parse in parses)), None)):
                return None
            each.append(taken)
        common = [statement for statement in each[0].statements if all(statement in other.statements for other in each)]
        statements = list(common)
        for number, taken in enumerate(each, 1):
            own = [statement for statement in taken.statements if statement not in common]
            # What follows an option's name defines it, as a sentence of its own would.
            if own and any(way.role == "names" for way in own[0].ways) and any(s.gives_rule for s in own[1:]):
                own, statements = own[:1], statements + own[1:]
            if sum(s.gives_rule for s in own) != 1:
                return None
            statements += [statement._replace(option=Option(number, holding, len(each))) for statement in own]
        return Taken(statements, Context(tuple(m._replace(names=frozenset()) for m in each[0].context.about)))

    def _parse(self, words: Sequence[str], grammar: Grammar | None = None) -> Parse:
        grammar = grammar or self._grammar
        return Parse(grammar, self._clause(grammar), words, self._labels, self._size, self._budget)

    def _is_illustration(self, words: Sequence[str], paragraph: int) -> bool:
        """Whether it announces an example, or goes on with one that an earlier sentence began."""
        if not self.statements or not remarks.NOT_IN_EXAMPLES.isdisjoint(words):
            return False
        if not _ANNOUNCING.isdisjoint(words[:2]) and stem("example") in words[2:6] and len(words) < 14:
            self._showing = paragraph
            return True
        ends_bracket = words.count(")") > words.count("(") and any(map(CELL.fullmatch, words))
        if ends_bracket and len(self.sentences) > 1 and _OPEN_EXAMPLE.search(self.sentences[-2][-2000:]):
            return True
        return paragraph == self._showing and not _SUPPOSING.isdisjoint(words) and has_instance(words)

    def _headed(self, parse: Parse, at: int, context: Context, manner: Manner = _STRICT) -> Taken | None:
        """The sentence from here, where a heading may stand: one that mentions figures, or else a mere label."""
        ends = range(at + 1, min(at + 1 + _LONGEST_HEADING, len(parse.words)))
        end = next((end for end in ends if parse.words[end] in (":", "-", PAUSE)), 0)
        heading = parse.mention(at, end) if end else None
        below = Context((heading,), is_near=True, is_heading=True) if heading else None
        if heading and below and (taken := self._headed(parse, end + 1, below, manner)):
            if heading.names and not any(s.gives_rule for s in taken.statements):
                taken.statements.insert(0, Statement((Clause("names", called=(heading,)),)))
            return taken
        whole = Run(parse, bool(self.statements), self._is_bounded, manner).onward(at, context, is_first=True)
        label = set(parse.words[at:end]) - PUNCTUATION
        # In "Odd circles: a circle counts its odd neighbours", the title states no rule of its own.
        is_titled = end and parse.words[end] == ":" and not parse.starts(at, "digit") and _is_label(label)
        if whole and not (
            is_titled and "apply" not in label and end in parse.clauses(at) and _strays(whole.statements)
        ):
            return whole
        if end == at + 2 and parse.words[at] in _NUMBERED:
            label = {parse.words[at]}
        # "Anti-" or "non-consecutive" may turn a known rule about, but a last resort takes nothing from its name.
        is_turned = "anti" in label or parse.words[end - 2 : end] == ["non", stem("consecutive")]
        if end and is_turned and _is_label(label - {"anti", "non"}):
            taken = self._headed(parse, end + 1, Context())
            ways = [way for statement in taken.statements for way in statement.ways] if taken else []
            # Under "Anti-kropki lines:", a rule is not meant of the whole grid.
            is_free = not any(mention.noun not in ("", "x", "v", "diagonal") for mention in parse.mentions(at, end))
            if any(way.is_last_resort and (is_free or way.about) for way in ways):
                return taken
        if not end or parse.words[end] == PAUSE or (heading and not heading.names) or not _is_label(label):
            return None
        self._labels |= label
        return self._headed(self._parse(parse.words), end + 1, Context(), manner)


def _strays(statements: Sequence[Statement]) -> bool:
    """Whether the first gives a rule to some figures, and the second spells out another."""
    if not statements[1:] or not statements[0].gives_rule or all(way.role != "says" for way in statements[1].ways):
        return False
    first, second = ({entry for way in statement.ways for entry in way.entries} for statement in statements[:2])
    stated = {entry.rule for entry in second if not entry.is_last_resort}
    return all(entry.takes and entry.rule not in stated for entry in first if not entry.is_last_resort)


def _is_label(words: set[str]) -> bool:
    return len(words) <= _LONGEST_LABEL and words.isdisjoint(remarks.NOT_IN_LABELS) and not has_instance(words)
