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
    called,
    capital,
    digit_sets,
    listed,
    open_part,
    together,
    union,
    why_needed,
)

from .chain_words import by, introduction, named, rules_of_sight, wanted
from .twins import equates

#: Some of a clause's candidates, and the clues by which each of them rules out what the step removes.
Option = tuple[int, Sequence[Relation]]
#: The most unlike cells that are each told what they are left, and the most sets that a sum is said to be.
_FEW_CELLS, _FEW_SETS = 2, 4
_FEW_MEMBERS = 3


def _left(w: Words, given: int, clue: Relation) -> int:
    """The clue's candidates that can go with one of the given ones."""
    ways, strikes = w.ways(clue), w.board.strikes
    return union(ways.within(~strikes[one]).support for one in bits(given)) & w.candidates if ways else clue.scope


def effect(w: Words, given: int, clue: Relation, targets: int, among: Iterable[Relation]) -> str:
    """What a clue comes to, once one of the given candidates is true, that rules out the targets.

    If another of its kind is `among` the step's clues, it is told by its place, or as the given cell's own.
    """
    model, strikes, left = w.model, w.board.strikes, _left(w, given, clue)
    targets &= ~w.board.struck_by_all(given)
    if not left:
        return f"{called(w, clue)} cannot be met"
    inside = targets & clue.scope & ~left
    alike: dict[str, list[int]] = {}
    for variable in model.variables_in(inside):
        alike.setdefault(w.choice(variable, model.values_in(left, variable)), []).append(variable)
    told = []
    if len(alike) > _FEW_CELLS:
        told.append(f"rules out {w.supposing(inside)}")
    elif alike:
        told.append(f"leaves {listed(f'{w.names(cells)} only {values}' for values, cells in alike.items())}")
    every = dict.fromkeys(strikes[target] & left for target in bits(targets & ~inside))
    if least := [some for some in every if not any(other != some and not other & ~some for other in every)]:
        sights = by(rule for some in least for rule in rules_of_sight(w, some, targets))
        told.append(f"needs {listed(map(w.supposing, least))}{sights}")
    name = called(w, clue, given | inside | union(least))
    rivals = [other for other in among if other.name != clue.name and other.name.kind == clue.name.kind]
    if clue.rule and rivals and name != clue.name:
        is_own = not given & ~clue.scope and not any(given & other.scope for other in rivals)
        name = f"its {clue.name.kind}" if is_own else clue.name
    return f"{name} {', and '.join(told)}"


def _sets(w: Words, clue: Relation, having: int) -> str:
    """If a sum of different digits has few sets that use one of these candidates, those sets."""
    is_exact = isinstance(clue, Sum) and not clue.modulus and clue.counting is None
    weights, ways = open_part(w, clue)[0] if isinstance(clue, Sum) and is_exact else {}, w.ways(clue)
    if not ways or set(weights.values()) != {1} or not w.all_differ(list(weights)):
        return ""
    sets = {tuple(some) for one in bits(having) for some in digit_sets(w, ways.within(~w.board.strikes[one]))}
    return listed(map(braces, sorted(sets)), "or") if len(sets) <= _FEW_SETS else ""


def _subject(w: Words, clause: Clause, pronoun: bool) -> tuple[str, str]:
    """The words before a clause's options; and why a sum needs one of them, unless those words list its sets."""
    if isinstance(clause, HasDigit):
        return f"In {clause.house.name}, {clause.digit} is", ""
    if not isinstance(clause, Needs):
        return f"{capital(w.name(_variable(w, clause.mask)))} is", ""
    clue = clause.relation
    name = "It" if pronoun else capital(called(w, clue, clause.mask))
    if sets := _sets(w, clue, clause.mask & w.candidates):
        return f"{name} is {sets}, and needs", ""
    return f"{name} needs", why_needed(w, clue, [clause.mask])


def _effects(w: Words, members: int, clues: Sequence[Relation], among: Sequence[Relation]) -> list[str]:
    """What each clue does, if between them they rule out all that is removed, whichever of the members is true."""
    if any(equates(w.board, clue) and members & ~clue.scope for clue in clues):
        return []
    if len(clues) == 1:
        return [effect(w, members, clues[0], w.removed, among)]
    owed, barred, told = w.removed & ~w.board.struck_by_all(members), 0, []
    for clue in clues:
        gone = clue.scope & ~_left(w, members, clue)
        if owed & gone & ~barred:
            told.append(effect(w, members, clue, owed & gone & ~barred, among))
            barred |= gone
    is_emptied = any(not w.candidates & w.model.masks[v] & ~barred for v in w.model.variables_in(owed))
    return [] if owed & ~barred else told + ["no digit is left"] * (is_emptied and len(told) > 1)


def _outcomes(w: Words, members: int, clues: Sequence[Relation], among: Sequence[Relation]) -> dict[int, str]:
    """What follows an option's name. A few members that work through different clues are taken one by one."""
    if not clues:
        return {members: ""}
    told = {members: _effects(w, members, clues, among)}
    if not told[members] and members.bit_count() <= _FEW_MEMBERS:
        told = {1 << one: _effects(w, 1 << one, clues, among) for one in bits(members)}
    if all(told.values()):
        return {some: f", so {', and '.join(effects)}" for some, effects in told.items()}
    return {members: f" (using {listed(together(named(w, clues, members | w.removed)))})"}


def say_options(w: Words, clause: Clause, options: Sequence[Option]) -> str:
    merged: dict[frozenset[Relation], tuple[int, Sequence[Relation]]] = {}
    for members, clues in sorted(options, key=lambda option: bool(option[1])):
        if members := members & w.candidates:
            merged[frozenset(clues)] = members | merged.get(frozenset(clues), (0,))[0], clues
    used = list(dict.fromkeys(clue for _, clues in merged.values() for clue in clues))
    every, opening = clause.mask & w.candidates, introduction(w, [clause, *used])
    subject, why = _subject(w, clause, bool(opening) and all(clue.rule for clue in used))
    opening += subject
    sights, choice = rules_of_sight(w, every, w.removed), f"{opening} {_option(w, clause, every)}{why}"
    if not used:
        return f"{choice}, so {w.result()}{by(sights)}."
    # Equal cells only lend each other their sight, and one clue that holds every option needs no cases.
    is_alike = len(merged) == 1 or (len({clue.name for clue in used}) == 1 and frozenset() not in merged)
    if not (is_alike or all(equates(w.board, clue) for clue in used)):
        outcomes: dict[str, int] = {}
        for members, clues in merged.values():
            for some, outcome in _outcomes(w, members, clues, used).items():
                outcomes[outcome] = outcomes.get(outcome, 0) | some
        told = [_option(w, clause, members) + outcome for outcome, members in outcomes.items()]
        sights = [rule for rule in sights if all(rule != clue.name for clue in used)]
        cases = f"{'either ' * (len(told) > 1)}{'; or '.join(told)}"
        return f"{f'{choice}:' if why else opening} {cases}. {_whichever(len(told))} {w.result()}{by(sights)}."
    ending = f"{w.result()}{by(named(w, used, every, sights))}"
    if not used[1:] and not equates(w.board, used[0]):
        if (every | w.removed & ~w.board.struck_by_all(every)) & ~used[0].scope:
            ending = f"{effect(w, every, used[0], w.removed, used)}, so {w.result()}"
        elif sets := _sets(w, used[0], every):
            ending = f"{called(w, used[0], every)} is {sets}, so {w.result()}"
    return f"{choice}. {_whichever(every.bit_count())} {ending}."


def _whichever(count: int) -> str:
    return {1: "So", 2: "Either way"}.get(count, "Whichever it is,")


def _variable(w: Words, members: int) -> int:
    return w.model.variables_in(members)[0]


def _option(w: Words, clause: Clause, members: int) -> str:
    if isinstance(clause, HasDigit):
        return f"in {w.places(members)}"
    if isinstance(clause, Needs):
        return wanted(w, members)
    return w.choice(_variable(w, members), w.values_of(members))
