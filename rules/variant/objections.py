"""Why some ways of a clue fail: short patterns that each obstacle forbids, and the words for them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deduce.plugin import HasDigit, HasValue, Ways, Words, bits, capital, listed, lowest, union

from ..basic.misfit_words import all_differ
from .clue_words import called, holds, introduction, open_variables, options
from .roster import Obstacle, Roster

_MOST_SURVIVORS = 6


class Objection(NamedTuple):
    """An obstacle forbids the `ways` that use a candidate from each of the `pattern`'s sets.

    With no pattern, it is a house's digit that lies wholly in the clue, and forbids the ways that lack it.
    """

    obstacle: Obstacle
    pattern: tuple[int, ...]
    ways: int


def _defeats(obstacle: Obstacle, live: int) -> bool:
    return not (obstacle.within(live).support if isinstance(obstacle, Ways) else obstacle.mask & live)


def _objection(roster: Roster, obstacle: Obstacle, barred: int, number: int, live: int) -> Objection:
    """As wide a pattern as can be found that covers one barred way."""
    board, support = roster.board, roster.ways.support
    if isinstance(obstacle, HasDigit) and not obstacle.mask & live & ~roster.ways.relation.scope:
        return Objection(obstacle, (), barred)
    culprits = bits(roster.filling(number) & live)
    for candidate in culprits.copy():
        if _defeats(obstacle, live & ~union([board.strikes[c] for c in culprits if c != candidate])):
            culprits.remove(candidate)
    pattern = [1 << candidate for candidate in culprits]
    target = (obstacle.support if isinstance(obstacle, Ways) else obstacle.mask) & live
    # Each culprit widens to the candidates that would strike as much: its digit elsewhere, or its cell's others.
    for index, candidate in enumerate(culprits):
        model, struck = board.model, board.strikes[candidate] & target
        kin = board.digit_masks[model.value_of[candidate]] if candidate < board.size**3 else 0
        for family in (kin, model.masks[model.variable_of[candidate]]):
            if pattern[index] == 1 << candidate:
                others = bits(family & support & live)
                pattern[index] |= union([1 << c for c in others if board.strikes[c] & struck == struck])
    ways = roster.everything
    for members in pattern:
        ways &= roster.using(members)
    return Objection(obstacle, tuple(pattern), ways)


def objections(
    roster: Roster, obstacles: Sequence[tuple[Obstacle, int]], wanted: int, live: int, most: int
) -> list[Objection] | None:
    """Objections that cover the wanted ways, given the ways that each obstacle bars; None if it takes too many."""
    found: list[Objection] = []
    for obstacle, barred in obstacles:
        while wanted & barred:
            if len(found) == most:
                return None
            found.append(_objection(roster, obstacle, barred, lowest(wanted & barred), live))
            wanted &= ~found[-1].ways
    return found


def _pattern_text(w: Words, pattern: Sequence[int], cells: Sequence[int], support: int) -> str:
    """A pattern after "cannot have": "both 1 and 9", "5 in r1c1 or r1c2 with r1c3 = 4"."""
    model = w.model
    homes: dict[tuple[int, ...], list[int]] = {}
    pieces = []
    for members in pattern:
        variables, digit = model.variables_in(members), model.value_of[lowest(members)]
        if len(variables) == 1:
            pieces.append(w.holding(variables[0], model.values_in(members, variables[0])).replace(" is ", " in "))
        else:
            anywhere = members == support & w.board.digit_masks[digit] & model.scope(cells)
            homes.setdefault(() if anywhere else tuple(variables), []).append(digit)
    for variables_, digits in homes.items():
        some = f"{'both ' * (len(digits) == 2)}{listed(sorted(digits))}"
        pieces.insert(
            0, f"{some} in {w.names(variables_, 'or' if len(digits) == 1 else 'and')}" if variables_ else some
        )
    return pieces[0] + (f" with {listed(pieces[1:])}" if pieces[1:] else "")


def _obstacle_text(w: Words, obstacle: Obstacle) -> str:
    if isinstance(obstacle, HasDigit):
        return f"{obstacle.house.name} needs its {obstacle.digit} in {w.places(obstacle.mask)}"
    if isinstance(obstacle, HasValue):
        return w.holding(obstacle.variable)
    assert isinstance(obstacle, Ways)
    variables = open_variables(w, obstacle.relation)
    rows = options(w, obstacle, variables, by_sets=False) if obstacle.count <= 3 else options(w, obstacle, variables)
    failing = f"{called(w, obstacle.relation)} could not then be met"
    return f"{failing} ({', '.join(map(w.name, variables))} are {rows})" if rows and variables[1:] else failing


def _demands(w: Words, roster: Roster, found: Sequence[Objection]) -> list[str]:
    """A sentence for each obstacle, with "It" for the clue."""
    variables, sentences = open_variables(w, roster.ways.relation), []
    for obstacle in dict.fromkeys(objection.obstacle for objection in found):
        patterns = [objection.pattern for objection in found if objection.obstacle is obstacle]
        if isinstance(obstacle, HasDigit) and not patterns[0]:
            where = f"{w.places(obstacle.mask)}, its only place{'s' * ((obstacle.mask & w.candidates).bit_count() > 1)}"
            sentences.append(f"It must have {obstacle.digit} in {where} in {obstacle.house.name}.")
        else:
            texts = dict.fromkeys(_pattern_text(w, pattern, variables, roster.ways.support) for pattern in patterns)
            sentences.append(f"It cannot have {', or '.join(texts)}, as {_obstacle_text(w, obstacle)}.")
    return sentences


def _ending(w: Words, roster: Roster, left: int) -> str:
    """What the remaining ways are, or else what they have in common, and the conclusions."""
    model, relation = w.model, roster.ways.relation
    if not left:
        return "That leaves it no way at all."
    variables = open_variables(w, relation)
    unused = union([1 << candidate for candidate, users in roster.users.items() if not users & left])
    rest = Ways(relation, [], 0, 0)
    rest.count, rest.fillings = (
        left.bit_count(),
        [roster.filling(n) for n in bits(left)] if left.bit_count() < 2000 else [],
    )
    used = roster.ways.support & ~unused & ~w.known
    inside, outside = w.lost & relation.scope, w.lost & ~relation.scope
    digits = union([w.board.digit_masks[model.value_of[c]] for c in bits(used & model.cell_candidates)])
    by_sets = bool(rest.fillings) and all_differ(w, variables)
    rows = options(w, rest, variables) if by_sets and not inside & digits else ""
    if not rows and rest.count <= _MOST_SURVIVORS:
        rows = options(w, rest, variables, by_sets=False)
    if rows:
        return f"So {', '.join(map(w.name, variables))} are {rows}: {w.result()}."
    if outside:
        homes = union([w.board.strikes[candidate] for candidate in bits(outside)]) & roster.ways.support & ~unused
        places: dict[int, int] = {}
        for candidate in bits(homes):
            places[model.value_of[candidate]] = places.get(model.value_of[candidate], 0) | 1 << candidate
        puts = listed(f"{digit} in {w.places(members)}" for digit, members in sorted(places.items()))
        return f"Every other way to meet it puts {puts}, so {w.result()}."
    rows = options(w, rest, variables) if by_sets else ""
    if rows:
        return f"So its digits are {rows}, and in the orders that fit, {w.result()}."
    return f"In every other way to meet it, {w.result()}."


def clash_text(roster: Roster, found: Sequence[Objection], w: Words) -> str:
    relation = roster.ways.relation
    others = dict.fromkeys(o.obstacle.relation for o in found if isinstance(o.obstacle, Ways))
    variables = open_variables(w, relation)
    rows = options(w, roster.ways, variables, by_sets=roster.ways.count > 4) if variables[1:] else ""
    short = rows and rows.count(", ") < 4
    opening = f"{capital(holds(w, relation, variables, rows))}." if short else f"Take {called(w, relation)}."
    left = roster.everything & ~union([objection.ways for objection in found])
    sentences = [opening, *_demands(w, roster, found), _ending(w, roster, left)]
    return introduction(w, [relation, *others]) + " ".join(sentences)
