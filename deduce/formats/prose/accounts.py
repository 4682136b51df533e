"""Matches statements to figures, so that each of both is accounted for or known not to be."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from ...core.figures import Figure
from ...core.grid import NO_REGION, Grid
from ...core.wording import Keys, Said
from .grammar import Clause, Entry
from .mentions import Mention, matching
from .statements import Statement

#: What a rule over the whole grid is said of.
WHOLE_GRID = Figure("other", ())


class Claim:
    """A rule that a sentence gives to some figures."""

    def __init__(self, sentence: int, entry: Entry, notes: Mapping[str, Any], mention: Mention, grid: Grid) -> None:
        self.sentence, self.entry, self.mention, self._grid = sentence, entry, mention, grid
        self.notes = {key: value for key, value in notes.items() if key[0] != "_"}
        self.figures: list[Figure] = []
        #: The sentence that says that all such figures are given.
        self.all_given: int | None = None

    @property
    def said(self) -> Said:
        return Said(self.notes, self.figures, self._grid)

    def tables(self, figure: Figure) -> list[Keys]:
        return list(self.entry.wording.tables(figure, self.said))

    def agrees(self, notes: Mapping[str, Any]) -> bool:
        """Take in some more notes, unless they differ."""
        return all(self.notes.setdefault(key, value) == value for key, value in notes.items() if key[0] != "_")


class Accounts:
    def __init__(self, statements: Sequence[Statement], figures: Sequence[Figure], grid: Grid) -> None:
        self._grid, self._statements = grid, statements
        self._pool = list(dict.fromkeys([*figures, *(part for figure in figures for part in figure.parts)]))
        self._coloured = {m for s in statements for way in s.ways for m in _mentioned(way) if m.colours}
        self.claims: list[Claim] = []
        self.decoration: set[Figure] = set()
        self.unread: set[int] = set()
        for statement in sorted(statements, key=_turn):
            if not self._settle(statement):
                self.unread.add(statement.sentence)
        self._check()

    def _settle(self, statement: Statement) -> bool:
        roles = {way.role: way for way in reversed(statement.ways)}
        if "sudoku" in roles:
            return NO_REGION not in self._grid.layout
        if "remark" in roles or ("aside" in roles and "says" not in roles):
            return True
        if "all given" in roles:
            return self._all_given(statement.sentence, roles["all given"])
        if "decoration" in roles:
            found = [self._select(mention, mention.kinds) for mention in roles["decoration"].about]
            self.decoration.update(*found)
            return all(found)
        if "also" in roles:
            return self._also(statement)
        if "says" in roles and self._says(statement):
            return True
        return "names" in roles and self._names(statement.sentence, roles["names"])

    def _says(self, statement: Statement, spared: Collection[Figure] = ()) -> bool:
        """Exactly one rule must fit the figures."""
        options: dict[Entry, list[Claim]] = {}
        for way in statement.ways:
            if way.role == "says" and way.entry and not any(c.figures for c in options.get(way.entry, ())):
                claims = [self._claim(statement.sentence, way.entry, way.notes, m) for m in way.about or [Mention()]]
                is_echo = self._has(way.entry, claims[0].figures) or way.entry in dict(claims[0].mention.names)
                if is_echo or not way.notes.get("_far"):
                    options[way.entry] = claims
        fitting = [claims for claims in options.values() if any(claim.figures for claim in claims)]
        if len(fitting) > 1:
            fitting = [claims for claims in fitting if claims[0].entry in dict(claims[0].mention.names)]
            return len(fitting) == 1 and self._enter(fitting[0], spared, statement.restates)
        return bool(options) and self._enter((fitting or [*options.values()])[0], spared, statement.restates)

    def _enter(self, claims: Iterable[Claim], spared: Collection[Figure] = (), restates: bool = False) -> bool:
        for claim in claims:
            had, claim.figures = bool(claim.figures), [f for f in claim.figures if f not in spared]
            before = [other for other in self.claims if not set(other.figures).isdisjoint(claim.figures)]
            same = [other for other in before if other.entry is claim.entry]
            if claim.entry.takes and not all(other.agrees(claim.notes) for other in same):
                return False
            if restates and not same and any(other.sentence == claim.sentence for other in before):
                return False
            if claim.entry.takes:
                claim.figures = [f for f in claim.figures if not any(f in other.figures for other in same)]
            if claim.figures or not (had or spared):
                self.claims.append(claim)
        return True

    def _has(self, entry: Entry, figures: Iterable[Figure]) -> bool:
        return any(
            claim.entry.rule is entry.rule and not set(figures).isdisjoint(claim.figures) for claim in self.claims
        )

    def _names(self, sentence: int, way: Clause) -> bool:
        """ "Grey lines are palindromes", or "Killer rules apply". A rule that is also spelt out is left as spelt."""
        for called in sorted(way.notes["_called"], key=repr):
            for entry, notes in _senses(called):
                for mention in way.about or [called]:
                    both = mention.both(called._replace(kinds=mention.kinds)) or mention
                    claim = self._claim(sentence, entry, dict(notes), both)
                    spelt = [other for other in self.claims if other.entry.rule is entry.rule]
                    if not spelt or (way.about and claim.figures) or (called.colours and claim.figures):
                        self._enter([claim], {figure for other in spelt for figure in other.figures})
        return True

    def _also(self, statement: Statement) -> bool:
        """A clause that goes with a rule. For other figures it may be a rule itself, as "no repeats" is."""
        self._take_names(statement)
        riders = [way for way in statement.ways if way.role == "also"]
        met: set[Figure] = set()
        for anywhere in (False, True):
            for way in riders:
                for claim in self.claims:
                    if claim.entry is way.entry and (anywhere or self._concerns(way, claim)):
                        if not claim.agrees(way.notes):
                            return False
                        met.update(claim.figures or [WHOLE_GRID])
            stated = not anywhere and any(way.role == "says" for way in statement.ways) and self._says(statement, met)
            if met or stated or not riders[0].notes.get("_inferred") or _is_said(statement):
                return bool(met or stated)
        return False

    def _concerns(self, way: Clause, claim: Claim) -> bool:
        if not claim.entry.takes:
            return True
        return any(not set(self._looking(m, claim.entry.takes)).isdisjoint(claim.figures) for m in way.about)

    def _take_names(self, statement: Statement) -> None:
        """ "Digits on a renban line do not repeat" makes it a renban, if nothing else has said what it is."""
        for mention in statement.ways[0].about:
            for entry, notes in _senses(mention):
                claim = self._claim(statement.sentence, entry, dict(notes), mention)
                if claim.figures:
                    self._enter([claim], self._taken())

    def _all_given(self, sentence: int, way: Clause) -> bool:
        for mention in way.about:
            claims = [claim for claim in self.claims if claim.entry.takes and claim.mention.both(mention)]
            if not claims or not all(claim.entry.wording.negative for claim in claims):
                return False
            for claim in claims:
                claim.all_given = sentence
        return True

    def _claim(self, sentence: int, entry: Entry, notes: Mapping[str, Any], mention: Mention) -> Claim:
        claim = Claim(sentence, entry, notes, mention, self._grid)
        claim.figures = self._select(mention, entry.takes, claim) if entry.takes else [WHOLE_GRID]
        claim.figures = [figure for figure in claim.figures if claim.tables(figure)]
        return claim

    def _looking(self, mention: Mention, kinds: frozenset[str]) -> list[Figure]:
        """The figures of these kinds that look as it says."""
        figures = [figure for figure in self._pool if figure.kind in mention.kinds & kinds]
        if "line" in kinds and mention.kinds == {"thermometer"}:
            figures = list({f.parts[0]: None for f in self._pool if f.kind == "thermometer" and f.parts})
        rivals = [c for other in self._coloured if other.kinds & mention.kinds & kinds for c in other.colours]
        return matching(mention, figures, rivals, self._grid.size)

    def _select(self, mention: Mention, kinds: frozenset[str], claim: Claim | None = None) -> list[Figure]:
        """The figures that it means. A bare "line" leaves alone those that other words single out."""
        figures = self._looking(mention, kinds)
        if claim:
            claim.figures = figures
            figures = [figure for figure in figures if claim.tables(figure)]
        if mention.scope != "all" or mention.mark:
            inside = {part for other in self.claims for figure in other.figures for part in figure.parts}
            figures = [f for f in figures if f not in inside] or figures * (mention.mark == "")
        if claim and any(figure.typed for figure in figures):
            typed = [f for f in figures if f.typed in ("", claim.entry.rule.type)]
            figures = typed if any(f.typed for f in typed) or (typed and mention.is_bare) else figures
        if mention.is_bare and mention.scope != "all":
            figures = self._unspoken(mention, figures, claim)
        return figures if mention.how_many in (0, len(figures)) else []

    def _unspoken(self, mention: Mention, figures: list[Figure], claim: Claim | None) -> list[Figure]:
        rules = {entry.rule for entry, _ in mention.names}
        singled = [other for other in self.claims if not other.mention.is_bare]
        coloured = [other for other in self._coloured if rules & {entry.rule for entry, _ in other.names}]
        called = {figure for other in coloured for figure in self._looking(other, other.kinds)}
        called.update(f for other in singled if other.entry.rule in rules for f in other.figures)
        if named := [figure for figure in figures if figure in called]:
            return named
        spoken = self.decoration.union(*(other.figures for other in singled))
        if free := [figure for figure in figures if figure not in spoken]:
            return free
        # All are spoken for, so it can only be saying more of them.
        own = {f for other in singled if claim and other.entry.rule is claim.entry.rule for f in other.figures}
        earlier = [o for o in singled if claim and o.sentence <= claim.sentence and set(o.figures) & set(figures)]
        meant = own or (set(max(earlier, key=lambda other: other.sentence).figures) if earlier else set(figures))
        return [figure for figure in figures if figure in meant]

    def _taken(self) -> set[Figure]:
        return {figure for claim in self.claims for figure in claim.figures}

    def _check(self) -> None:
        """A rule needs figures, unless its kin have some or their absence is the point. No two may vie for them."""
        for claim in self.claims:
            kin = [other for other in self.claims if other.entry is claim.entry and other.figures]
            if not claim.figures and claim.all_given is None and not (kin and claim.entry.wording.negative):
                self.unread.add(claim.sentence)
        bare = [claim for claim in self.claims if claim.mention.is_bare and not claim.mention.scope]
        for one, other in combinations(bare, 2):
            shared = set(one.figures) & set(other.figures)
            is_rival = one.sentence != other.sentence and one.entry.rule is not other.entry.rule
            if is_rival and len({(figure.colour, figure.size) for figure in shared if not figure.typed}) > 1:
                self.unread |= {one.sentence, other.sentence}


def _is_said(statement: Statement) -> bool:
    return any(way.role == "says" for way in statement.ways)


def _senses(mention: Mention) -> list[tuple[Entry, Any]]:
    return sorted(mention.names, key=lambda name: (name[0].rank, sorted(name[1])))


def _mentioned(way: Clause) -> list[Mention]:
    called = list(way.notes.get("_called", ()))
    return [*way.about, *called, *filter(None, (a.both(c._replace(kinds=a.kinds)) for a in way.about for c in called))]


def _turn(statement: Statement) -> tuple[bool, bool, bool, bool, bool]:
    """Rules go before what is said besides; among them, those for figures that have parts, then those in colours."""
    roles = {way.role for way in statement.ways}
    entries = [way.entry for way in statement.ways if way.entry]
    entries += [entry for way in statement.ways for called in way.notes.get("_called", ()) for entry, _ in called.names]
    is_whole = any(
        entry.takes & {"thermometer", "arrow", "tether", "dot"} and "line" not in entry.takes for entry in entries
    )
    is_bare = all(mention.is_bare for way in statement.ways for mention in _mentioned(way))
    return "all given" in roles, "also" in roles, not is_whole, is_bare, "says" not in roles
