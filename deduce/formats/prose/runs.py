"""Finds a run of clauses that takes up a sentence, and works out which figures each one speaks of."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from . import choices
from .clauses import Clause, is_pet
from .examples import has_bound, is_example, is_restatement, phrase_at, stretch
from .idle import is_idle
from .mentions import Mention
from .parse import Parse
from .text import PAUSE
from .thesaurus import OPENINGS, PUNCTUATION, RESTATING, VERBS, stemmed

_JOINTS = PUNCTUATION | stemmed("; : and but so while whereas though although")
_RELATIVES = stemmed("which that whose")
_BREAKS = frozenset([";", ":", "(", ")", "-", PAUSE, "and", "so"])
_CONDITIONS = stemmed("if when where only which that whose while once")
_OUTSIDE = Mention(frozenset(["outside", "pointer"]))
_LEAVING_OPEN = stemmed("same equal different letter n x constant identical common single unknown")
_OF_BULBS = stemmed("bulb thermo thermometer increase direction orientation")
_SIDES = stemmed("side end direction way order")
_POINTING_BACK = stemmed("they them these those this such it its their")


class Option(NamedTuple):
    """Which of a sentence's options a statement belongs to, from 1; 0 if it holds outright."""

    number: int = 0
    #: How many of them hold; 0 for at least one.
    holding: int = 0
    among: int = 0


class Statement(NamedTuple):
    """A clause in its context. The figures may yet choose between its `ways`, which have one mention at most."""

    ways: tuple[Clause, ...]
    sentence: int = 0
    option: Option = Option()

    @property
    def gives_rule(self) -> bool:
        """Whether it may spell out a rule, or name one."""
        return any(way.role in ("says", "names") for way in self.ways)


class Context(NamedTuple):
    #: The figures last spoken of.
    about: tuple[Mention, ...] = ()
    #: They were spoken of in this sentence, or in its heading.
    is_near: bool = False
    #: The clause before was about neighbours, so a clause with no subject of its own is too.
    neighbours: bool = False
    is_heading: bool = False
    #: The types of rule that the sentence may have stated. What follows "i.e." must be one of them.
    rules: frozenset[str] = frozenset()
    is_same_paragraph: bool = False
    #: What came last: a rule that this sentence spelt out and did not just name, or an example.
    is_spelt: bool = False
    is_example: bool = False


class Taken(NamedTuple):
    statements: list[Statement]
    context: Context


class Manner(NamedTuple):
    """How a sentence is tried."""

    #: Restatements and idle remarks may be passed over.
    is_lenient: bool = False
    #: A whole clause in a rule's own words goes before a longer one of a last resort.
    is_wary: bool = False


class Run:
    """The search tries the longest clause first."""

    def __init__(self, parse: Parse, follows_rule: bool, is_bounded: bool, manner: Manner) -> None:
        self._manner, self._is_bounded = manner, is_bounded
        self._parse, self._words, self._follows_rule = parse, parse.words, follows_rule
        self._failed: set[tuple[int, Context]] = set()

    def onward(self, at: int, context: Context, is_first: bool = False) -> Taken | None:
        if (at, context) in self._failed:
            return None
        start, restates = self._past_joints(at)
        if start == len(self._words):
            return Taken([], context)
        is_joined = is_first or start > at or self._words[start] in _RELATIVES
        for end, clauses in self._stretches(start):
            if _cuts_option(self._words[start:end], self._words[end:]):
                continue
            points_back = restates or not _POINTING_BACK.isdisjoint(self._words[start:end])
            ways = _in_context(self._possible(clauses, start, is_joined, context), context, points_back)
            if restates and context.rules and any(way.role == "says" for way in ways):
                ways = [way for way in ways if way.entry and way.entry.rule.type in context.rules]
            elif restates and context.is_spelt:
                ways = [way for way in ways if way.role != "names" or way.rules <= context.rules]
            if (statements := _one_by_one(ways)) and (rest := self.onward(end, _after(ways, context))):
                return Taken(statements + rest.statements, rest.context)
        end = stretch(self._words, start)
        shows = is_example(self._words[:start], self._words[start:end], restates, context.is_example)
        shows &= self._follows_rule or not is_first
        shows &= self._is_bounded or has_bound(self._words[:start]) or not has_bound(self._words[start:end])
        is_passed = shows or (
            self._manner.is_lenient and end > start and self._is_passed(at, start, end, restates, context)
        )
        if is_passed and (rest := self.onward(end, context._replace(is_example=shows))):
            return rest
        self._failed.add((at, context))
        return None

    def _stretches(self, start: int) -> list[tuple[int, list[Clause]]]:
        """The clauses from here, after where they end, in the order in which to try them.

        In "each cage is a killer cage, to be determined", the remark must not take the rule for a mention.
        """
        found = self._parse.clauses(start)
        namings = [end for end in found if any(clause.about and clause.called for clause in found[end])]
        namings = [end for end in namings if not {"is", "are"}.isdisjoint(self._words[start:end])]
        limit = min(namings) if namings and not self._parse.starts(start, "digit", "in") else len(self._words) + 1

        def rank(end: int) -> tuple[bool, int]:
            is_plain = any(clause.role in ("says", "names") and not clause.is_last_resort for clause in found[end])
            return not (self._manner.is_wary and is_plain and _JOINTS.issuperset(self._words[end : end + 1])), -end

        def is_kept(clause: Clause, end: int) -> bool:
            return end < limit or clause.role in ("says", "names") or not any(m.names for m in clause.about)

        return [(end, [clause for clause in found[end] if is_kept(clause, end)]) for end in sorted(found, key=rank)]

    def _possible(self, clauses: list[Clause], at: int, is_joined: bool, context: Context) -> list[Clause]:
        """Those of the clauses that can start as this one does."""
        starts, first = self._parse.starts, self._words[at]
        roles = {clause.role for clause in clauses}
        if not is_joined:
            # "In any order" needs no comma before it, but a verb or a second rule does.
            if (
                first in VERBS
                or starts(at, "not", "may", "different")
                or roles.isdisjoint(("also", "aside", "not all given", "open", "bulb", "explaining"))
            ):
                return []
            roles -= {"names"} if starts(at, "with", "without") else {"names", "says"}
        if _LEAVING_OPEN.isdisjoint(self._words[:at]):
            clauses = [clause for clause in clauses if "_subjectless" not in clause.notes]
        if context.rules and first in _CONDITIONS - _RELATIVES:
            roles -= {"remark"}
        # "On some lines, ..." says more than that there are some lines.
        if starts(at, "in", "for"):
            clauses = [clause for clause in clauses if "_some" not in clause.notes]
        if _OF_BULBS.isdisjoint(self._words):
            clauses = [clause for clause in clauses if clause.role != "bulb"]
        if context.is_near and any(mention.noun or mention.colours for mention in context.about):
            clauses = [c for c in clauses if all(not is_pet(m) or m in context.about for m in c.about)]
        if context.neighbours and not starts(at, "digit"):
            clauses = [clause for clause in clauses if clause.role != "says" or clause.about]
        # "In cages, ..." names no rule, and "killer, renban" does not say that one is the other.
        lists = [clause for clause in clauses if clause.role == "names" and not clause.about]
        is_list = lists and (starts(at, "@name") or not starts(at, "digit", "in"))
        named = lists if is_list else [c for c in clauses if c.called and c.about]
        return [clause for clause in clauses if clause.role in roles and (clause.role != "names" or clause in named)]

    def _past_joints(self, at: int) -> tuple[int, bool]:
        """Where the next clause starts, and whether it is to restate the last."""
        restates = False
        while at < len(self._words):
            if length := phrase_at(self._words, at, RESTATING):
                restates = True
            elif not (length := phrase_at(self._words, at, OPENINGS) or int(self._words[at] in _JOINTS)):
                break
            at += length
        return at, restates

    def _is_passed(self, at: int, start: int, end: int, restates: bool, context: Context) -> bool:
        """Whether a stretch is a restatement, or is idle and stands apart from the last clause."""
        before, shown = self._words[:start], self._words[start:end]
        mentioned = self._parse.mentions(start, end)
        if restates and context.is_spelt and is_restatement(before, shown):
            return not self._parse.says(start, end) and all(any(map(m.both, context.about)) for m in mentioned)
        is_apart = not at or (not _BREAKS.isdisjoint(self._words[at - 1 : start]) and shown[0] not in _CONDITIONS)
        return is_apart and not any(mention.names for mention in mentioned) and is_idle(shown)


def _cuts_option(clause: Sequence[str], rest: Sequence[str]) -> bool:
    """In "either A and B, or C" and "either A, or B and C", what "and" joins is one option, and holds of no other."""
    opens = [at for at, pair in enumerate(pairwise(clause)) if pair[0] == "either" and pair[1] not in _SIDES]
    if not opens or rest[:1] != ["and"]:
        return False
    options = clause[opens[-1] :]
    return (",", "or") in pairwise(options) if "or" in options else "or" in rest


def _in_context(clauses: Sequence[Clause], context: Context, points_back: bool) -> list[Clause]:
    """The ways that make sense here. Those that need no help from the context are preferred."""
    own, helped = list[Clause](), list[Clause]()
    is_close = context.is_near or points_back
    for clause in _clear_of_doubt(clauses, context):
        if clause.role == "also" and not clause.is_of_figures:
            # It may go with a rule over the whole grid, but displaces no reading of the last figures.
            helped += [] if clause.about else [clause]
        elif not clause.is_of_figures:
            # "Green lines: adjacent digits are not consecutive" may well not be meant of the whole grid.
            is_headed = clause.role == "says" and context.is_heading and not context.about[0].names
            own += [] if clause.about or is_headed else [clause]
        elif _is_vague(clause):
            continue
        elif clause.about:
            own.append(clause._replace(about=tuple(_echoing(mention, context) for mention in clause.about)))
        elif clause.role in choices.BY_ROLE:
            own.append(clause)
        elif clause.role in ("aside", "names", "not all given"):
            is_told = is_close or clause.role == "not all given"
            own.append(clause._replace(about=context.about if is_told else (), source="near"))
        elif context.about or clause.role == "also":
            is_sure = is_close or bool(clause.entry and clause.entry.takes == _OUTSIDE.kinds)
            helped.append(clause._replace(about=context.about, source="near" if is_sure else "far"))
    ways = [way for way in own if any(map(way.fits, way.about or [Mention()]))]
    if all(way.role in choices.BY_ROLE for way in ways):
        ways += [way for way in helped if way.role == "also" or (not ways and any(map(way.fits, way.about)))]
    # What only a clue outside the grid can have needs no mention of one.
    beyond = (way for way in clauses if way.entry and way.entry.takes == _OUTSIDE.kinds and not way.about)
    return sorted(ways or [way._replace(about=(_OUTSIDE,)) for way in beyond], key=Clause.order)


def _clear_of_doubt(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    """A last resort fits so much that, with no figure of its own, it must be plain whether it speaks of the last ones.

    In "cages add up to 10, and neighbours are not consecutive", that is plain of neither the cages nor the grid.
    """
    unsaid = [clause for clause in clauses if clause.is_last_resort and not clause.about]
    of_grid = [clause for clause in unsaid if not clause.is_of_figures]
    if not context.is_near:
        # Straight after a sentence on lines, "adjacent digits" may still be theirs.
        is_after_lines = context.is_same_paragraph and any("line" in mention.kinds for mention in context.about)
        is_along = is_after_lines and any("_along" in clause.notes for clause in unsaid)
        doubtful = [clause for clause in unsaid if clause.is_of_figures or is_along]
    elif of_grid and context.is_heading and _is_title(context.about[0]):
        doubtful = [clause for clause in unsaid if clause.is_of_figures or any("_along" in c.notes for c in unsaid)]
    elif of_grid and not context.is_heading and not all("line" in mention.kinds for mention in context.about):
        doubtful = unsaid
    else:
        doubtful = of_grid
    return [clause for clause in clauses if clause not in doubtful]


def _is_title(heading: Mention) -> bool:
    """As "Entropy:" is, which need not point at anything drawn."""
    return heading.is_bare and not heading.noun


def _is_vague(naming: Clause) -> bool:
    """As "lines are renbans or whispers" is, and "green and blue lines are whispers and renbans"."""
    if naming.role != "names":
        return naming.role == "explaining" and any(mention.names for mention in naming.about)
    several = sum(max(1, len(mention.colours)) for mention in naming.about) > 1
    is_choice = any(mention.names for mention in naming.about[1:]) or bool(naming.about and "_or" in naming.notes)
    return is_choice or (several and len({name.entry for called in naming.called for name in called.names}) > 1)


def _one_by_one(ways: Sequence[Clause]) -> list[Statement]:
    """A statement for each figure of "in cages or on diagonals". None at all if nothing can be said of one of them."""
    listed = max((way.about for way in ways), key=len, default=())
    if len(listed) < 2:
        return [Statement(tuple(ways))] if ways else []
    each = [tuple(way._replace(about=(m,)) for way in ways if way.about == listed and way.fits(m)) for m in listed]
    return [Statement(found) for found in each] if all(each) else []


def _echoing(mention: Mention, context: Context) -> Mention:
    """Straight after "green lines", "the line" means those."""
    if not mention.is_bare or len(context.about) != 1 or mention.scope == "all":
        return mention
    before = context.about[0]
    is_echo = context.is_near or (mention.scope == "those" and before.kinds <= mention.kinds)
    # So does "a renban line" under the heading "Green lines:".
    is_same = mention.names <= before.names or (context.is_heading and not before.names)
    return (is_echo and is_same and before._replace(how_many=0).both(mention)) or mention


def _after(ways: Sequence[Clause], context: Context) -> Context:
    way = min(ways, key=lambda way: (way.role not in ("says", "names"), not way.about))
    about, neighbours = way.about, "_neighbours" in way.notes or bool(way.source and context.neighbours)
    if way.role == "names":
        about = tuple(mention.called(way.called[0]) for mention in about) or way.called[-1:]
    elif way.source:
        about = context.about
    rules, is_spelt = context.rules.union(*(way.rules for way in ways)), context.is_spelt and way.role == "also"
    return Context(about, bool(about), neighbours, rules=rules, is_spelt=is_spelt or way.role == "says")
