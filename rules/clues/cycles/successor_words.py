"""Words for steps from one fact of a cycle. "4→6" says that 6 follows 4."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product

from deduce.plugin import Relation, Ways, Words, about, braces, capital, listed

from .cycles import NOUNS, UNEVEN, Cycles, ending, multiple_of_k

_MOST_LISTED = 6


def _trail(digits: Iterable[int]) -> str:
    return "→".join(map(str, digits))


def _arrow(digit: int, following: list[int]) -> str:
    return f"{digit}→{braces(following) if following[1:] else following[0]}"


def concluded(w: Words, successors: Mapping[int, int]) -> str:
    """A step's conclusions, with those about successors as arrows."""
    model, own = w.model, w.model.scope(successors.values())
    lost = {digit: gone for digit, unknown in successors.items() if (gone := model.values_in(w.lost, unknown))}
    kept = {digit: model.values_in(w.candidates & ~w.lost, successors[digit]) for digit in lost}
    parts = [w.concluding(w.removed & ~own, w.placed & ~own).result()]
    if len(lost) > 2 and all(gone == [digit] for digit, gone in lost.items()):
        parts.append("no digit follows itself")
    else:
        narrow = [digit for digit in lost if 0 < len(kept[digit]) <= len(lost[digit]) + 1]
        had = listed(_arrow(digit, kept[digit]) for digit in narrow)
        lacked = listed((_arrow(digit, gone) for digit, gone in lost.items() if digit not in narrow), "or")
        claims = [f"has {had}"] * bool(had) + [f"cannot have {lacked}"] * bool(lacked)
        parts.append(f"the cycle {', and '.join(claims)}" * bool(claims))
    return "; ".join(filter(None, parts))


def say_link(link: Relation, successors: Mapping[int, int], w: Words, ways: Ways) -> str:
    cell, after = link.variables[0], link.variables[-1]
    moves = {d: [e for e in w.values(successors[d]) if e in w.values(after) and e != d] for d in w.values(cell)}
    arrows = [_arrow(digit, following) for digit, following in moves.items() if following]
    opening = f"{w.name(cell)} to {w.name(after)} is a move of {link.name}"
    if not arrows:
        return f"{opening}, but {w.holding(cell)} and {w.holding(after)}, and the cycle has no such move."
    return f"{opening}, and can only be {listed(arrows, 'or')}. So {concluded(w, successors)}."


def say_tour(
    tour: Relation,
    successors: Mapping[int, int],
    k: int | None,
    trails: Mapping[tuple[int, ...], bool],
    w: Words,
    ways: Ways,
) -> str:
    """Any `trails` that were tried; and the cycles that are left, if they are few and nothing else is in doubt."""
    model, opening = w.model, f"{capital(tour.reason)}."
    leads = [variable for variable in tour.variables if variable not in successors.values()]
    known = listed(w.holding(variable) for variable in leads if len(w.values(variable)) == 1)
    opening += f" Here {known}." * bool(known)
    broken = listed((_trail(trail) for trail, closes in trails.items() if not closes), "or")
    opening += f" Followed round, {'an uneven' if k else 'the'} cycle cannot go on from {broken}." * bool(broken)
    if not ways.support:
        return f"{opening} No such cycle can close up."
    if k is not None and UNEVEN in model.values_in(w.lost, k):
        return f"{opening} No uneven cycle can close up, so {concluded(w, successors)}."
    tours = [trail for trail, closes in trails.items() if closes]
    plain = all(len(w.values(variable)) == 1 for variable in leads)
    if not tours and plain and ways.count <= _MOST_LISTED and ways.fillings[0].bit_count() >= len(successors):
        for filling in ways.fillings:
            digits = [min(successors)]
            for _ in successors:
                digits += model.values_in(filling, successors[digits[-1]])
            tours.append(tuple(digits))
    if not tours:
        return f"{opening} So {concluded(w, successors)}."
    return f"{opening} Only {listed(map(_trail, tours), 'or')} can close up, so {concluded(w, successors)}."


def say_unfit(cycles: Cycles, direction: str, fits: Callable[[int], bool], w: Words, ways: Ways) -> str:
    """The steps that a rule forbids in one direction, each with the values of k and m that would give it."""
    steering, lost = cycles.steering(direction), w.lost if ways.support else -1
    failing: dict[tuple[int, ...], list[int]] = {}
    for values in product(*map(w.values, steering)):
        wanted = any(lost >> candidate & 1 for candidate in map(w.model.candidate, steering, values))
        if wanted and values[0] != UNEVEN and not fits(cycles.step(direction, *values)):
            failing.setdefault(values[1:], []).append(values[0])
    cases = (
        cycles.told(sorted({cycles.step(direction, k, *shift) for k in steps}))
        + "".join(f" (k = {cycles.told(steps)}, m = {multiple_of_k(m)})" for m in shift)
        for shift, steps in failing.items()
    )
    even = f"If the {NOUNS[cycles.base]} cycle has one step k, that" if UNEVEN in w.values(cycles.k) else "That"
    meaning = cycles.introduction(w) if steering[1:] else ""
    return (
        f"{meaning}{about('By', ways.relation.name, ways.relation.reason)} {even} rules out a step"
        f" {cycles.step_name(direction)} of {listed(cases, 'or')}. {ending(w, ways)}"
    )
