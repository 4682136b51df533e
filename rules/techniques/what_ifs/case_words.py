"""Words for the cases of a what-if, a line for each inference. A walkthrough folds the simple ones into runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, cast

from deduce.plugin import (
    Board,
    Case,
    Clause,
    Deduction,
    HasDigit,
    HasValue,
    Needs,
    Relation,
    Words,
    bits,
    braces,
    called,
    capital,
    digit_marks,
    introduction,
    listed,
    union,
)

_MOST_SETS = 4


def say_single(clause: HasValue | HasDigit, w: Words) -> str:
    return f"{w.result()} ({clause.house.name.bare if isinstance(clause, HasDigit) else 'last candidate'})."


def say_pointing(clause: HasDigit, w: Words) -> str:
    sights = w.odd_sights(w.model.variables_in(clause.mask & w.candidates), w.model.variables_in(w.removed))
    return f"{capital(clause.house.name)} has {clause.digit} in {w.places(clause.mask)}, so {w.result()}{sights}."


def say_naked_pair(cells: Sequence[int], w: Words) -> str:
    return f"{w.holdings(cells)}, so {w.result()}{w.odd_sights(cells, [*cells, *w.model.variables_in(w.removed)])}."


def say_hidden_pair(clause: HasDigit, places: int, w: Words) -> str:
    digits = listed(w.values_of(places))
    return f"{capital(clause.house.name)} has {digits} only in {w.places(places, 'and')}, so {w.result()}."


def _sets(w: Words, clue: Relation, having: int) -> list[str]:
    """The clue's sets of digits, in the ways that have one of some candidates; none if a digit may repeat in it."""
    ways, cells = w.ways(clue), [variable for variable in clue.variables if variable < w.model.cell_count]
    if not ways or not w.all_differ(cells):
        return []
    marks = [mark | having >> candidate & 1 for candidate, mark in enumerate(digit_marks(w.board))]
    return [braces(digits) for digits in sorted(bits(some ^ 1) for some in ways.collections(marks) if some & 1)]


def say_having(clue: Relation, places: int, w: Words) -> str:
    """The first inference from a supposition that a clue has some digit."""
    sets = _sets(w, clue, places)
    if not 0 < len(sets) <= _MOST_SETS:
        return f"With that digit on {clue.name}, {w.result()}."
    return f"{capital(clue.name)} is {listed(sets, 'or')}, so {w.result()}."


class ByClue(NamedTuple):
    """Words an inference from one clue, given the candidates that had to go before it."""

    relation: Relation
    gone: int = 0
    #: Whether the clue needs a digit in sight of what goes; or else a house's digit that it must hold, if any.
    points: bool = False
    holds: HasDigit | None = None

    def step(self, removed: int) -> Deduction:
        """The inference itself. If it removes nothing, the clue cannot be met."""
        cites = (self.relation, self.holds) if self.holds else (self.relation,)
        return Deduction(0, cast("Callable[[Words], str]", self), cites, removed, contradiction=not removed)

    def is_like(self, other: ByClue) -> bool:
        return self.relation is other.relation and self.holds is other.holds and not (self.points or other.points)

    def __call__(self, w: Words, outside: Words | None = None, just_lost: int = 0) -> str:
        """`outside` is what was known before the supposition, by which a derived sum was introduced.

        What the line before has `just_lost`, or rested on, is not said again, if it is the whole cause.
        """
        given, clue = listed(self.causes(w, just_lost)), self.name(w, outside or w)
        effect = f"{w.result()} by {clue}" if w.lost else f"{clue} cannot be met"
        if self.points:
            effect = f"{clue} {self._needing(w)}"
        return capital(f"{given}, so {effect}." if given else f"{'then ' * bool(self.gone & just_lost)}{effect}.")

    def name(self, w: Words, outside: Words) -> str:
        named = self.gone & ~w.model.scope(w.model.variables_in(w.known))
        return called(outside, self.relation, named | w.lost)

    def causes(self, w: Words, just_lost: int) -> list[str]:
        if not (self.gone & ~just_lost or self.holds):
            return []
        masks, narrowed, causes, lost = w.model.masks, [], [], 0
        for variable in w.model.variables_in(self.gone):
            left = w.values(variable)
            # The clue's name says to look at the digits that are on it.
            if w.is_placed(variable):
                continue
            # Say what a variable has lost, unless what it has left is no longer.
            if not 0 < len(left) <= (self.gone & masks[variable]).bit_count():
                lost |= self.gone & masks[variable]
            elif len(left) == 1 and variable < w.model.cell_count:
                causes.append(f"{w.name(variable)} can only be {left[0]}")
            else:
                narrowed.append(variable)
        causes += [w.holdings(narrowed)] if narrowed else []
        causes += [w.none_of(lost)] if lost else []
        if self.holds:
            causes.append(f"{self.holds.house.name} has {self.holds.digit} in {w.places(self.holds.mask)}")
        return causes

    def _needing(self, w: Words) -> str:
        homes = union(each := homes_of(w.board, self.relation, w.removed)) & w.candidates
        digits, cells = w.values_of(w.removed), w.model.variables_in(homes)
        every = union(w.board.digit_masks[digit] for digit in digits) & self.relation.scope & w.candidates
        if homes != every:
            need = "needs " + listed(f"{w.values_of(some)[0]} in {w.places(some)}" for some in each)
        elif self.relation.rule and 0 < len(sets := _sets(w, self.relation, -1)) <= 2:
            need = f"is {listed(sets, 'or')}"
        else:
            need = f"needs {listed(digits)}"
        return f"{need}: {w.result()}{w.odd_sights(cells, w.model.variables_in(w.removed))}"


def homes_of(board: Board, clue: Relation, lost: int) -> list[int]:
    """For each digit among some candidates outside a clue, the clue's candidates that see them all."""
    return [board.struck_by_all(lost & digit) & clue.scope for digit in board.digit_masks if lost & digit]


def placed_by(case: Case) -> int:
    """The candidate that a case supposes, unless it supposes only one of several."""
    return 0 if case.others else 1 << case.supposed


def _glance(step: Deduction, w: Words, outside: Words, just_lost: int) -> str:
    """If a word or two is all the reason that an inference needs, that reason."""
    say = step.say
    if isinstance(say, ByClue):
        is_plain = w.lost and not (say.points or say.causes(w, just_lost))
        return say.name(w, outside).removeprefix("the ") if is_plain else ""
    if not (isinstance(say, partial) and say.func is say_single):
        return ""
    (clause,) = step.cites
    if not isinstance(clause, HasDigit):
        return "naked"
    return clause.house.name.bare if clause.house.rule else clause.house.name.noun


def _run(glances: Iterable[tuple[str, Words]]) -> str:
    """Inferences with their reasons in brackets, as a run of singles is told."""
    runs = []
    for why, alike in groupby(glances, itemgetter(0)):
        told: list[str] = []
        for digit, some in groupby((w for _, w in alike), _lone_digit):
            *earlier, last = some
            told += [*(w.places(w.placed) if digit else w.result() for w in earlier), last.result()]
        runs.append(f"{', '.join(told)} ({why})")
    return f"{capital('; '.join(runs))}."


def _lone_digit(w: Words) -> int:
    """If an inference does no more than place a digit, that digit."""
    return (
        w.values_of(w.placed)[0]
        if w.placed.bit_count() == 1 and not w.removed and w.placed & w.model.cell_candidates
        else 0
    )


def _lines(w: Words, case: Case) -> list[str]:
    live = w.candidates & ~w.board.struck_by_all(case.options)
    known = w.known | placed_by(case) & w.model.cell_candidates
    found = [f"Suppose {w.one_of(case.options)}." + f" Then {w.none_of(w.removed)} at once." * (not case.steps)]
    glances, last = list[tuple[str, Words]](), 0
    for step in case.steps:
        inside = Words(w.board, live, known, step.removed, step.placed)
        say, just_lost = step.say, last
        last = step.removed | (say.gone if isinstance(say, ByClue) else 0)
        if w.said is not None and (glance := _glance(step, inside, w, just_lost)):
            glances.append((glance, inside))
        else:
            found += [_run(glances)] if glances else []
            found.append(say(inside, w, just_lost) if isinstance(say, ByClue) else say(inside).replace("\n", " "))
            glances = []
        live &= ~step.removed & ~w.board.struck_by(step.placed)
        known |= step.placed
    return found + ([_run(glances)] if glances else [])


def _shape(w: Words, case: Case) -> object:
    """What two refuted cases share if they go alike through the same cells, with those in other roles."""
    roles: dict[int, int] = {}

    def renamed(candidates: int) -> frozenset[tuple[int, int]]:
        pairs = ((w.model.variable_of[c], w.model.value_of[c]) for c in bits(candidates))
        return frozenset((roles.setdefault(variable, len(roles)), value) for variable, value in pairs)

    supposed = renamed(case.options)
    steps = [(renamed(s.removed), renamed(s.placed), tuple(map(type, s.cites)), s.contradiction) for s in case.steps]
    failing = w.model.variables_in(union(citation.scope for citation in case.steps[-1].cites))
    return supposed, steps, {*roles, *failing}


def _mirrors(w: Words, one: Case, other: Case) -> bool:
    if not (one.steps and other.steps):
        return one.steps == other.steps
    return one.steps[-1].contradiction and _shape(w, one) == _shape(w, other)


def _told(w: Words, cases: Sequence[Case], opening: Sequence[str], ending: str, split: Sequence[Relation] = ()) -> str:
    """The cases, after any derived sums that they use."""
    used = (step.say.relation for case in cases for step in case.steps if isinstance(step.say, ByClue))
    lines = [*filter(None, [introduction(w, [*split, *used]).strip()]), *opening]
    for last, case in zip([None, *cases], cases, strict=False):
        is_mirrored = last and w.said is not None and _mirrors(w, last, case)
        lines += [f"Likewise if {w.one_of(case.options)}."] if is_mirrored else _lines(w, case)
    return "\n".join([*lines, ending])


def say_refuted(cases: Sequence[Case], w: Words) -> str:
    return _told(w, cases, [], f"So {w.result()}.")


def say_forced(clause: Clause, cases: Sequence[Case], w: Words) -> str:
    options = w.one_of(union(case.options for case in cases))
    if isinstance(clause, HasDigit):
        options = f"In {clause.house.name}, {options}"
    elif isinstance(clause, Needs):
        sets = _sets(w, clause.relation, -1) if len(w.values_of(clause.mask)) > 1 else []
        clue = called(w, clause.relation)
        options = f"{clue} is {listed(sets, 'or')}" if len(sets) == len(cases) else f"For {clue}, {options}"
    split = [clause.relation] if isinstance(clause, Needs) else []
    return _told(
        w,
        cases,
        [f"{capital(options)}."],
        f"{'In every case' if cases[2:] else 'Either way'} {w.none_of(w.removed)}.",
        split,
    )
