"""Matches statements to figures. A statement that cannot be settled leaves its sentence unread."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from ...core.figures import Figure
from ...core.grid import NO_REGION, Grid
from ...core.wording import Keys
from . import choices
from .bulbless import BULBLESS
from .claims import WHOLE_GRID, Claim, figures_of
from .clauses import Clause, is_pet
from .doubts import doubted
from .grammar import Entry
from .mentions import Mention
from .patterns import Budget, Exhausted
from .runs import Option, Statement
from .scene import Scene
from .selection import Selection

_MOST_WORK = 200_000
_WITH_PARTS = {"thermometer", "arrow", "tether", "dot"}


class Accounts:
    def __init__(self, statements: Sequence[Statement], figures: Sequence[Figure], grid: Grid) -> None:
        self._grid, self._budget = grid, Budget(_MOST_WORK)
        self._scene = Scene(figures, grid, (m for statement in statements for m in _mentions(statement)), self._budget)
        self._all_wrong = any(w.role == "lying" and "_count" not in w.notes for s in statements for w in s.ways)
        self.claims: list[Claim] = []
        self.decoration: set[Figure] = set()
        self._selection = Selection(self._scene, self.claims, self.decoration)
        self.unread: set[int] = set()
        #: The clauses that say which clues lie, or that a type of clue repeats no digit, each after its sentence.
        self.about_rules: list[tuple[int, Clause]] = []
        for statement in sorted(statements, key=_turn):
            with suppress(Exhausted):
                self._budget.spend(len(statement.ways) * (len(figures) + len(self.claims)))
                if self._settle(statement) and self._keeps_names(statement):
                    continue
            self.unread.add(statement.sentence)
        self.unread |= doubted(self.claims)

    def _settle(self, statement: Statement) -> bool:
        roles = {way.role: way for way in reversed(statement.ways)}
        if statement.option.number and "names" in roles:
            return self._option(statement, roles["names"])
        if "says" in roles or "also" in roles:
            is_settled = self._also(statement) if "also" in roles else self._says(statement)
            return is_settled or ("says" not in roles and self._remark(statement, roles))
        return self._remark(statement, roles)

    def _keeps_names(self, statement: Statement) -> bool:
        """In "the lines are renbans and may cross", the remark must not pass over the rule."""
        if statement.gives_rule:
            return True
        for mention in (mention for way in statement.ways if not way.source for mention in way.about):
            for name in (name for name in mention.senses if "line" in name.entry.takes & mention.kinds):
                figures = self._scene.looking(mention, name.entry.takes)
                if figures and not any(c.entry.rule is name.entry.rule and c.meets(figures) for c in self.claims):
                    return False
        return True

    def _remark(self, statement: Statement, roles: Mapping[str, Clause]) -> bool:
        """A clause in none of the rules' own phrasings."""
        if "sudoku" in roles:
            return NO_REGION not in self._grid.layout or not any("_regions" in way.notes for way in statement.ways)
        if "remark" in roles:
            return True
        if "all given" in roles:
            return self._all_given(statement, roles["all given"])
        if "not all given" in roles:
            for claim in self._covered(roles["not all given"]):
                claim.not_all_given = statement.sentence
            return True
        if "decoration" in roles:
            self.decoration.update(found := self.described(roles["decoration"]))
            return bool(found)
        if "aside" in roles:
            return self._is_true(roles["aside"])
        if "names" in roles:
            return self._names(statement, roles["names"])
        for role in ("lying", "unique"):
            if role in roles:
                self.about_rules.append((statement.sentence, roles[role]))
                return True
        if "unlike" in roles:
            return not any(claim.entry.rule.type.startswith("equal-") for claim in self.claims)
        if "among" in roles:
            return self._among(statement.sentence, roles["among"])
        is_worded = any(claim.entry.rule.type == "either" for claim in self.claims)
        if "bulb" in roles and (is_worded or self._lacks_bulbs()):
            return True
        has_choice = is_worded or self.about_rules or self._lacks_bulbs() or any(c.option.number for c in self.claims)
        return "open" in roles or ("explaining" in roles and bool(has_choice))

    def _among(self, sentence: int, way: Clause) -> bool:
        """As in "each line is one of these types". Each rule that the lines have must be defined under its name."""
        options = [claim for claim in self.claims if claim.meets(self.described(way))]
        if not 1 < len(options) == way.notes.get("_among", len(options)):
            return False
        if not all(claim.is_named and not claim.option.number for claim in options):
            return False
        for number, claim in enumerate(options, 1):
            claim.choice, claim.option = sentence, Option(number, "_only" in way.notes, len(options))
        return True

    def _lacks_bulbs(self) -> bool:
        """Whether lines of one colour are taken as thermometers, and no bulb is drawn on any."""
        taken = [figure for figure in figures_of(self.claims) if figure.kind == "thermometer"]
        return {figure.style for figure in taken} == {BULBLESS} and len({figure.colour for figure in taken}) == 1

    def _is_true(self, aside: Clause) -> bool:
        """What it says of lengths, or of having "both rules", must be so of the figures as they were seen."""
        length, figures = aside.notes.get("_length"), self.described(aside) if aside.notes.keys() - {"_some"} else []
        if "_both" in aside.notes:
            return bool(figures) and all(sum(claim.meets([f]) for claim in self.claims) == 2 for f in figures)
        return all(len(figure.cells) == length for figure in figures)

    def described(self, way: Clause) -> list[Figure]:
        return [figure for mention in way.about for figure in self._selection.meant(mention, mention.kinds)]

    def _says(self, statement: Statement, spared: Collection[Figure] = ()) -> bool:
        """Exactly one rule must fit the figures, or be the one that they are named after."""
        options: dict[Entry, Claim] = {}
        for way in statement.ways:
            if way.role == "says" and way.entry and not (way.entry in options and options[way.entry].figures):
                claim = self._claim(statement, way.entry, way.notes, *way.about)
                # A sentence that mentions no figure may only go on about the rule that the last ones have.
                is_echo = claim.is_named or claim.mention.noun == way.entry.rule.type
                is_echo |= any(o.entry is way.entry and o.meets(claim.figures) for o in self.claims)
                if way.source != "far" or is_echo:
                    options[way.entry] = claim
        fitting = [claim for claim in options.values() if claim.figures]
        # A last resort words a denial better, unless it only spells out that all clues are wrong.
        fitting = [claim for claim in fitting if self._all_wrong or not claim.is_denied] or fitting
        fitting = [claim for claim in fitting if not claim.entry.is_last_resort] or fitting
        if fitting[1:]:
            fitting = [claim for claim in fitting if claim.is_named]
        elif not fitting and not spared:
            fitting = sorted(options.values(), key=lambda c: (c.entry.is_last_resort, not c.entry.wording.negative))[:1]
        return len(fitting) == 1 and self._enter(fitting[0], spared)

    def _enter(self, claim: Claim, spared: Collection[Figure] = ()) -> bool:
        """False if it is at odds with what has been said. Figures that have its rule already are left out of it."""
        had_figures = bool(claim.figures)
        if claim.entry.takes:
            claim.figures = [figure for figure in claim.figures if figure not in spared]
            same = [other for other in self.claims if other.entry is claim.entry and other.meets(claim.figures)]
            # A last resort is many rules, and a figure may have several.
            same = [other for other in same if not claim.entry.is_last_resort or other.notes == claim.notes]
            # An option takes in its own definition, and nothing else.
            same = [other for other in same if not other.option.number or other.is_meant_by(claim.mention)]
            same = [] if claim.option.number else same
            if not all(other.is_denied == claim.is_denied and other.agrees(claim.notes) for other in same):
                return False
            settled = figures_of(same)
            claim.figures = [figure for figure in claim.figures if figure not in settled]
        if claim.figures or not had_figures:
            self.claims.append(claim)
        return True

    def _names(self, statement: Statement, way: Clause) -> bool:
        """As in "the lines are palindromic" or "killer rules apply". A rule that is also spelt out stays as spelt."""
        for called in way.called:
            mention = way.about[0].called(called) if way.about else called
            for name in mention.senses:
                claim = self._claim(statement, name.entry, dict(name.notes), mention)
                spelt = [other for other in self.claims if other.entry.rule is name.entry.rule]
                if not spelt or (way.about and not way.source) or not mention.is_bare:
                    self._enter(claim, figures_of(spelt))
        return True

    def _option(self, statement: Statement, way: Clause) -> bool:
        """An option by name. In "a look-and-say cage", the noun names no rule of its own."""
        claims = []
        for mention in (way.about[0].called(called) for called in way.called) if way.about else ():
            claims += [(self._claim(statement, n.entry, dict(n.notes), mention), n) for n in mention.senses]
        proper = [claim for claim, name in claims if "_noun" not in dict(name.notes)] or [claim for claim, _ in claims]
        self.claims += {claim.entry: claim for claim in proper if claim.figures}.values()
        return any(claim.figures for claim in proper)

    def _also(self, statement: Statement) -> bool:
        """A clause that goes with a rule. For other figures it may be a rule itself, as "no repeats" is."""
        riders = [way for way in statement.ways if way.role == "also"]
        # "Digits on a renban line do not repeat" makes it a renban, if nothing else has said what it is.
        for mention in max((way.about for way in riders), key=len):
            for name in mention.senses:
                if (claim := self._claim(statement, name.entry, dict(name.notes), mention)).figures:
                    self._enter(claim, figures_of(self.claims))
        pairs = [(way, claim) for way in riders for claim in self.claims if claim.entry is way.entry]
        pairs = [(way, claim) for way, claim in pairs if _may_go_with(statement, way, claim)]
        met = [(way, claim) for way, claim in pairs if self._concerns(way, claim)]
        is_rule = any(way.role == "says" for way in statement.ways)
        if not met and not is_rule and all(way.source == "far" or not way.about for way in riders):
            met = pairs
        if not all(claim.agrees(way.notes) for way, claim in met):
            return False
        # What is said of all the figures holds whichever option they take.
        done = [c for way, c in met if c.option == statement.option or any(map(c.is_meant_by, way.about))]
        return (is_rule and self._says(statement, figures_of(done))) or bool(done if is_rule else met)

    def _concerns(self, way: Clause, claim: Claim) -> bool:
        kinds = claim.entry.takes
        if any(is_pet(mention) and mention.noun != claim.mention.noun for mention in way.about):
            return False
        return not kinds or any(claim.meets(self._scene.looking(mention, kinds)) for mention in way.about)

    def _all_given(self, statement: Statement, way: Clause) -> bool:
        if not self._covered(way):
            self._names(statement, Clause("names", called=way.about))
        for claim in (claims := self._covered(way)):
            claim.all_given = statement.sentence
        # Cages that are all given might be of any size.
        return bool(claims) and ("_dominoes" in way.notes or all(f.kind != "cage" for f in figures_of(claims)))

    def _covered(self, way: Clause) -> list[Claim]:
        """The claims on the sort of figure that it speaks of, whether or not any are drawn."""
        return [claim for claim in self.claims if any(map(claim.is_on_sort, way.about))]

    def _claim(self, statement: Statement, entry: Entry, notes: Keys, mention: Mention | None = None) -> Claim:
        claim = Claim(statement, entry, notes, mention or Mention(), self._scene)
        claim.figures = self._selection.meant(claim.mention, entry.takes, claim) if entry.takes else [WHOLE_GRID]
        # A rule may hold each figure against all the others.
        self._budget.spend(len(claim.figures) ** 2)
        claim.figures = [figure for figure in claim.figures if entry.wording.together or claim.tables(figure)]
        return claim


def _may_go_with(statement: Statement, rider: Clause, claim: Claim) -> bool:
    """A rider that is part of an option, or that names one, leaves the other options alone."""
    if statement.option.number:
        return (claim.sentence, claim.option) == (statement.sentence, statement.option)
    return not claim.option.number or all(claim.is_meant_by(mention) for mention in rider.about if mention.names)


def _mentions(statement: Statement) -> list[Mention]:
    named = [mention.called(called) for way in statement.ways for mention in way.about for called in way.called]
    return [*named, *(mention for way in statement.ways for mention in (*way.about, *way.called))]


def _turn(statement: Statement) -> tuple[bool, ...]:
    """Rules go before what is said besides; among them, those for figures that have parts, then those in colours.

    Options go before their definitions.
    """
    roles = {way.role for way in statement.ways}
    entries = [way.entry for way in statement.ways if way.entry]
    entries += [name.entry for way in statement.ways for called in way.called for name in called.names]
    is_rider = "also" in roles or roles == {"aside"}
    needs_rule = is_rider and "says" not in roles
    is_of_parts = any(mention.noun in _WITH_PARTS for mention in _mentions(statement))
    has_parts = any(entry.takes & _WITH_PARTS and (is_of_parts or not entry.is_last_resort) for entry in entries)
    is_bare = all(mention.is_bare for mention in _mentions(statement))
    is_last = bool(roles & {"all given", "not all given", "explaining"}) or roles <= choices.BY_ROLE.keys()
    is_plain = not statement.option.number
    has_pet = any(map(is_pet, _mentions(statement)))
    late = is_last, "explaining" in roles, is_rider, needs_rule
    return *late, has_pet, not has_parts, is_bare, is_plain, "says" not in roles
