"""Words for a choice of which every option rules out the same thing: each option once, with what it does."""

from collections.abc import Iterable, Sequence

from deduce.plugin import (
    Clause,
    HasDigit,
    Needs,
    Relation,
    Sum,
    Words,
    bits,
    braces,
    capital,
    digit_sets,
    listed,
    open_part,
    union,
)

from .chain_words import by, called, introduction, named, rules_of_sight
from .twins import equates

#: Some of a clause's candidates, and the clues by which each of them rules out what the step removes.
Option = tuple[int, Sequence[Relation]]
#: The most digits that a cell is said to be left, and the most sets that a sum is said to be.
_FEW_DIGITS, _FEW_SETS = 3, 4


def effect(w: Words, given: int, clue: Relation, targets: int, among: Iterable[Relation]) -> str:
    """What a clue comes to, once one of the given candidates is true, that rules out the targets.

    It is told by its place if another of its kind is `among` the step's clues.
    """
    model, strikes, ways = w.model, w.board.strikes, w.ways(clue)
    left = union(ways.within(~strikes[one]).support for one in bits(given)) & w.candidates if ways else clue.scope
    targets &= ~w.board.struck_by_all(given)
    if not left:
        return f"{called(w, clue)} cannot be met"
    if equates(w.board, clue) and given.bit_count() == 1 and given & clue.scope:
        return f"{w.one_of(left & ~given)} too"
    inside = targets & clue.scope & ~left
    kept = {variable: model.values_in(left, variable) for variable in model.variables_in(inside)}
    alike: dict[str, list[int]] = {}
    for variable, values in kept.items():
        alike.setdefault(w.choice(variable, values), []).append(variable)
    told = []
    if len(alike) > 2 or any(len(values) > _FEW_DIGITS for values in kept.values()):
        told.append(f"rules out {w.supposing(inside)}")
    elif alike:
        told.append(f"leaves {listed(f'{w.names(cells)} only {values}' for values, cells in alike.items())}")
    every = dict.fromkeys(strikes[target] & left for target in bits(targets & ~inside))
    if least := [some for some in every if not any(other != some and not other & ~some for other in every)]:
        sights = by(rule for some in least for rule in rules_of_sight(w, some, targets))
        told.append(f"needs {listed(map(w.supposing, least))}{sights}")
    has_rival = any(other.name != clue.name and other.name.kind == clue.name.kind for other in among)
    return f"{called(w, clue, 0 if has_rival else given | inside | union(least))} {', and '.join(told)}"


def _sets(w: Words, clue: Relation, having: int) -> str:
    """If a sum of different digits has few sets that use one of these candidates, those sets."""
    is_exact = isinstance(clue, Sum) and not clue.modulus and clue.counting is None
    weights, ways = open_part(w, clue)[0] if isinstance(clue, Sum) and is_exact else {}, w.ways(clue)
    if not ways or set(weights.values()) != {1} or not w.all_differ(list(weights)):
        return ""
    sets = {tuple(some) for one in bits(having) for some in digit_sets(w, ways.within(~w.board.strikes[one]))}
    return listed(map(braces, sorted(sets)), "or") if len(sets) <= _FEW_SETS else ""


def _subject(w: Words, clause: Clause, pronoun: bool) -> str:
    """The words before a clause's options. A sum that needs one of them shows why, if it has few sets."""
    if isinstance(clause, HasDigit):
        return f"In {clause.house.name}, {clause.digit} is"
    if isinstance(clause, Needs):
        sets = _sets(w, clause.relation, clause.mask & w.candidates)
        name = "It" if pronoun else capital(called(w, clause.relation, clause.mask))
        return f"{name}{f' is {sets}, and' * bool(sets)} needs"
    return f"{capital(w.name(_variable(w, clause.mask)))} is"


def _outcome(w: Words, members: int, clues: Sequence[Relation], among: Sequence[Relation]) -> str:
    """What follows an option's name."""
    sights, rest = rules_of_sight(w, members, w.removed), w.removed & ~w.board.struck_by_all(members)
    if not clues:
        return by(sights)
    # Equal cells may carry a sight from the far end.
    if clues[1:] or (equates(w.board, clues[0]) and (members & ~clues[0].scope or members.bit_count() > 1)):
        return f", so {w.none_of(rest)}{by(named(w, clues, members | rest, sights))}"
    return f"{by(rule for rule in sights if rule != clues[0].name)}, so {effect(w, members, clues[0], rest, among)}"


def say_options(w: Words, clause: Clause, options: Sequence[Option]) -> str:
    merged: dict[tuple[Relation, ...], int] = {}
    for members, clues in sorted(options, key=lambda option: bool(option[1])):
        if members & w.candidates:
            merged[tuple(clues)] = merged.get(tuple(clues), 0) | members & w.candidates
    used, every = list(dict.fromkeys(clue for clues in merged for clue in clues)), union(merged.values())
    opening = introduction(w, [clause, *used])
    opening += _subject(w, clause, bool(opening) and not used)
    whichever = "Either way" if 2 in (len(merged), every.bit_count()) else "Whichever it is,"
    sights = rules_of_sight(w, every, w.removed)
    if not used:
        return f"{opening} {_option(w, clause, every)}, so {w.result()}{by(sights)}."
    is_one_clue = () not in merged and len({clue.name for clue in used}) == 1 and not equates(w.board, used[0])
    if not is_one_clue or (every | w.removed) & ~union(clue.scope for clue in used):
        told = [_option(w, clause, members) + _outcome(w, members, clues, used) for clues, members in merged.items()]
        return f"{opening}{' either' * (len(told) > 1)} {'; or '.join(told)}. {whichever} {w.result()}."
    sets = "" if used[1:] else _sets(w, used[0], every)
    ending = f"{w.result()}{by(named(w, used, every, sights))}"
    ending = f"{called(w, used[0], every)} is {sets}, so {w.result()}" if sets else ending
    return f"{opening} {_option(w, clause, every)}. {whichever} {ending}."


def _variable(w: Words, members: int) -> int:
    return w.model.variables_in(members)[0]


def _option(w: Words, clause: Clause, members: int) -> str:
    if isinstance(clause, HasDigit):
        return f"in {w.places(members)}"
    if isinstance(clause, Needs):
        return w.supposing(members)
    return w.choice(_variable(w, members), w.values_of(members))
