"""A step's argument without its conclusions: where to look, and what to notice there."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.proof import Citation, HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..words import Words, listed
from ..words.derived import house_names, source
from ..words.phrases import braces
from ..words.typesetting import gist
from .subjects import clues_in_brief

#: More clues than this are counted by kind, and more houses or cells are cut short.
_MOST_CLUES, _MOST_PLACES = 3, 5


def insight(w: Words, move: Move) -> str:
    """An instruction, without its capital, and what it will show: the step's own, or one made from its citations."""
    if move.deduction.idea:
        return move.deduction.idea(w)
    cites = move.deduction.cites
    if cites and isinstance(cites[0], Sum) and cites[0].parts and (cites[0].modulus or not cites[1:]):
        return _adding_up(w, cites[0])
    if move.technique.what_if and move.deduction.cases:
        outcome = "Every choice rules out the same candidate" if cites else "One choice fails"
        return f"{_looking(w, move)}. {outcome}."
    return (
        _chain(w, move.deduction) or _question(w, move) or f"{_looking(w, move)}. {gist(move.technique.lesson)}".strip()
    )


def _chain(w: Words, deduction: Deduction) -> str:
    """Where a chain starts or turns; "" for any other step."""
    nodes, cites = deduction.chain, deduction.cites
    if not nodes or nodes[0] & ~w.model.cell_candidates:
        return ""
    clues = [clue for clue in _relations(cites) if clue.rule]
    through = f", with an eye on {_clues(clues)}" * bool(clues)
    homes = [cite for cite in cites if isinstance(cite, HasDigit)]
    if len(homes) == len(cites) <= _MOST_PLACES and len({home.digit for home in homes}) == 1:
        digit, houses = homes[0].digit, _houses([home.house for home in homes])
        return f"follow the {digit}s of {houses}. They link up, so that one of two ends must be {digit}."
    pivots = w.model.variables_in(nodes[2] | nodes[3]) if len(nodes) == 6 else []
    if len(pivots) == 1 and w.model.masks[pivots[0]] & w.candidates == nodes[2] | nodes[3]:
        return f"try each candidate of {w.name(pivots[0])}{through}. Each forces a digit that rules out the same thing."
    start = f"{w.places(nodes[0], 'and')} with and without {listed(w.values_of(nodes[0]), 'or')}"
    return f"try {start}{through}. Both lead, link by link, to the same elimination."


def _question(w: Words, move: Move) -> str:
    """What to ask, for the commonest shapes of argument on cells; "" for any other."""
    deduction, relations = move.deduction, _relations(move.deduction.cites)
    if deduction.cases or deduction.chain or not deduction.cites or deduction.looks_at is not None:
        return ""
    first, *others = deduction.cites
    clauses = [cite for cite in others if not isinstance(cite, Relation)]
    if isinstance(first, Needs) and len(set(relations)) == 1 and all(isinstance(cite, Needs) for cite in others):
        return f"ask which digits {_sights(w, [first])} cannot do without, and which cells see them."
    if isinstance(first, Needs) and others and not clauses:
        where = f"where {listed(w.values_of(first.mask), 'or')} can go in {_sights(w, [first])}"
        return f"ask {where}, and follow each choice through {_sights(w, others)}."
    if isinstance(first, HasDigit | HasValue) and not clauses and deduction.removed:
        then = f"follow each choice through {_sights(w, others)}" if others else "what all those places see"
        return f"ask {_sights(w, [first])}, and {then}."
    if any(relation.scope & ~w.model.cell_candidates for relation in relations):
        return ""
    if isinstance(first, Relation) and others[1:] and deduction.again:
        return f"ask which ways of filling {_sights(w, [first])} survive, given {_sights(w, others)}."
    if isinstance(first, Relation) and len(others) == 1:
        (other,), ways = others, f"ask which ways of filling {_sights(w, [first])} would"
        if isinstance(other, HasDigit):
            return f"{ways} leave {other.house.name} no place for {other.digit}."
        if isinstance(other, HasValue):
            return f"{ways} leave {w.name(other.variable)} no digit."
        is_own = len({relation.name for relation in relations}) == 1
        return f"{ways} break {'another part of it' if is_own else _sights(w, others)}."
    return ""


def _looking(w: Words, move: Move) -> str:
    deduction, model = move.deduction, w.model
    if not deduction.cases:
        return f"look at {_sights(w, deduction.cites) or _few(map(w.name, model.variables_in(w.lost)))}"
    tried = dict.fromkeys(w.name(model.variable_of[case.supposed]) for case in deduction.cases)
    met = _relations(cite for case in deduction.cases for step in case.steps for cite in step.cites)
    clues = [clue for clue in met if clue.rule]
    return f"try out {_few(tried)}" + f", with an eye on {_clues(clues)}" * bool(clues)


def _relations(cites: Iterable[Citation]) -> list[Relation]:
    facts = (cite.relation if isinstance(cite, Needs) else cite for cite in cites)
    return [fact.strict or fact for fact in facts if isinstance(fact, Relation)]


def _sights(w: Words, cites: Sequence[Citation]) -> str:
    """The clues, the digits' places and the cells that are cited."""
    relations = _relations(cites)
    sums = [relation for relation in relations if isinstance(relation, Sum) and relation.parts]
    sights = [_clues([relation for relation in relations if relation not in sums])]
    sights += dict.fromkeys(f"the sum from {source(derived)}" for derived in sums)
    if homes := [cite for cite in cites if isinstance(cite, HasDigit)]:
        digits, houses = sorted({home.digit for home in homes}), list(dict.fromkeys(home.house for home in homes))
        where = _houses(houses) if len(houses) <= _MOST_PLACES else f"{_houses(houses[:_MOST_CLUES])}, among others"
        sights.append(f"where {listed(digits)} can go in {where}")
    if cells := sorted({cite.variable for cite in cites if isinstance(cite, HasValue)}):
        sights.append(f"what {_few(map(w.name, cells))} can be")
    *others, last = [sight for sight in sights if sight] or [""]
    return f"{', '.join(others)}, and {last}" if others else last


def _adding_up(w: Words, whole: Sum) -> str:
    """Which houses and clues to add up, or to count digits in."""
    houses = [(fact, times) for fact, times in whole.parts if isinstance(fact, Distinct)]
    plus, minus = (_houses([fact for fact, times in houses if times * sign > 0]) for sign in (1, -1))
    clues = _clues([fact for fact, _ in whole.parts if not isinstance(fact, Distinct)])
    sets = " against ".join(filter(None, (plus, minus)))
    using = f", using {clues}" * bool(sets and clues)
    if whole.modulus:
        kind = "odd and even totals" if whole.modulus == 2 else f"remainders by {whole.modulus}"
        kind = kind if whole.counting is None else f"odd and even counts of {braces(sorted(whole.counting))}"
        where = _houses([fact for fact, _ in houses]) or clues
        return f"follow {kind} round {where}{using}. Nearly every cell drops out."
    if whole.counting is not None:
        digits = sorted(whole.counting)
        what = braces(digits) if digits[1:] else f"the {digits[0]}s"
        return f"count {what} in {sets or clues}{using}. The count can only just be met."
    opening = f"{'weigh' if plus and minus else 'add up'} {sets}{using}" if sets else f"put together {clues}"
    if whole.shares:
        return f"{opening}. Even with the remaining cells at their extremes, the totals only just balance."
    left = [variable for variable in whole.variables if not w.is_placed(variable) and variable < w.model.cell_count]
    if len(left) > _MOST_PLACES or not left:
        return f"{opening}. See what the cells that do not cancel can make."
    return f"{opening}. Everything cancels but {w.names(left)}."


def _houses(houses: Sequence[Fact]) -> str:
    return house_names(sorted(houses, key=lambda house: house.variables))


def _clues(facts: Sequence[Fact]) -> str:
    return clues_in_brief((fact.name for fact in facts), _MOST_CLUES)


def _few(names: Iterable[str]) -> str:
    told = list(names)
    return listed(told if len(told) <= _MOST_PLACES else [*told[:_MOST_CLUES], "others"])
