"""Where can a digit go? Its places in one house or in a few, each followed through the clues that it touches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Citation,
    Clause,
    Deduction,
    Distinct,
    HasDigit,
    NumberedWays,
    Relation,
    State,
    Ways,
    Words,
    bits,
    house_names,
    listed,
    lowest,
    technique,
    union,
)

from .chain_words import by, introduction, rules_of_sight
from .links import open_clauses, open_clues
from .option_words import effect, say_options

ONE_HOUSE, _PER_HOUSE = 7.1, 0.2
#: The most houses, and the most houses and clues together.
_MOST_HOUSES, _MOST_PLACES = 4, 6

#: By a candidate and a clue, other candidates with which it leaves that clue no way.
_Links = dict[tuple[int, Relation], int]


def _known(state: State) -> dict[Relation, tuple[Ways, dict[int, int]]]:
    """By clue, its ways and the candidates that cannot be true together because of it."""
    return {}


def _between(numbered: NumberedWays, within: int) -> dict[int, int]:
    """By candidate, in the clue or in sight of it, the others that strike every way which it leaves."""
    alike: dict[int, int] = {}
    for candidate in bits(numbered.reach & within):
        left = numbered.everything ^ numbered.clashes[candidate]
        alike[left] = alike.get(left, 0) | 1 << candidate
    found: dict[int, int] = {}
    for left, candidates in alike.items():
        if opposed := union([others for theirs, others in alike.items() if not left & theirs]):
            found |= dict.fromkeys(bits(candidates), opposed)
    return found


class Conflicts:
    """What each candidate rules out: by sight, or because no way of one clue gets past both."""

    def __init__(self, state: State) -> None:
        self.strikes, self.excludes = state.board.strikes, state.board.strikes.copy()
        self.by_clue: dict[Relation, dict[int, int]] = {}
        known = state.cache(_known)
        for ways in sorted(state.view(open_clues), key=lambda ways: (ways.relation.rule is None, ways.count)):
            if ways.count <= NumberedWays.MOST:
                if known.get(ways.relation, (None,))[0] is not ways:
                    known[ways.relation] = ways, _between(state.numbered(ways), state.open)
                self.by_clue[ways.relation] = between = known[ways.relation][1]
                for candidate, opposed in between.items():
                    self.excludes[candidate] |= opposed

    def add_links(self, links: _Links, candidate: int, others: int) -> None:
        """Add the clues by which a candidate rules out those of the others that it does not see, used ones first."""
        others &= ~self.strikes[candidate]
        for clue in (*(clue for _, clue in links), *self.by_clue) if others else ():
            if hit := self.by_clue[clue].get(candidate, 0) & others:
                links[candidate, clue] = links.get((candidate, clue), 0) | hit
                others ^= hit


def _say_each(clause: Clause, links: _Links, w: Words) -> str:
    options = [(1 << member, [clue for given, clue in links if given == member]) for member in bits(clause.mask)]
    return say_options(w, clause, options)


def _is_short(houses: int, links: _Links) -> bool:
    return houses + len({clue for _, clue in links}) <= _MOST_PLACES


def _in_one(state: State, members: int, clause: Clause) -> Deduction | None:
    """What every member rules out: one such candidate, and any others that go by the same clues."""
    conflicts, lost = state.view(Conflicts), state.open
    for member in bits(members):
        lost &= conflicts.excludes[member]
    by_means: dict[tuple[tuple[int, Relation], ...], int] = {}
    for target in bits(lost):
        links: _Links = {}
        for member in bits(members):
            conflicts.add_links(links, member, 1 << target)
        if links and _is_short(1, links):
            by_means[tuple(links)] = by_means.get(tuple(links), 0) | 1 << target
    if not by_means:
        return None
    means, removed = min(by_means.items(), key=lambda entry: (len(entry[0]) + 2) / entry[1].bit_count())
    cites: list[Citation] = [clause, *dict.fromkeys(clue for _, clue in means)]
    return Deduction(ONE_HOUSE, partial(_say_each, clause, dict.fromkeys(means, removed)), cites, removed)


def _say_several(clauses: Sequence[HasDigit], homes: Sequence[int], links: _Links, w: Words) -> str:
    members, clues = union(clause.mask for clause in clauses) & w.candidates, [clue for _, clue in links]
    nodes, one_digit = [w.removed, *(1 << home for home in homes)], clauses[0].digit == clauses[1].digit

    def effects(node: int) -> str:
        used = ((clue, lost & members) for (candidate, clue), lost in links.items() if node >> candidate & 1)
        return ", and ".join(effect(w, node, clue, lost, clues) for clue, lost in used if lost)

    told = [effects(w.removed)]
    for number, clause in enumerate(clauses, 1):
        subject = f"{clause.house.name} has" if one_digit or number == 1 or clause.house.rule else "it has"
        sights = by(rule for node in nodes[:number] for rule in rules_of_sight(w, node, clause.mask & w.candidates))
        if number == len(clauses):
            told.append(f"{subject} no place for {clause.digit}{sights}")
        else:
            left = f"{subject} {clause.digit} only in {w.places(nodes[number])}{sights}"
            told.append(", so ".join(filter(None, (left, effects(nodes[number])))))
    steps = "; then ".join(filter(None, told))
    return f"{introduction(w, clues)}With {w.supposing(w.removed)}, {steps}. So {w.result()}."


def _several_idea(clauses: Sequence[HasDigit], w: Words) -> str:
    digits, houses = dict.fromkeys(c.digit for c in clauses), list(dict.fromkeys(c.house for c in clauses))
    return (
        f"see where {listed(sorted(digits))} can go in {house_names(houses)}. One candidate would leave too few places."
    )


def _too_few(excludes: Sequence[int], clauses: Sequence[HasDigit], live: int, most: int) -> list[tuple[HasDigit, int]]:
    """At most so many houses that these places cannot all serve, each with the one place that those before it leave."""
    places = [(clause, clause.mask & live) for clause in clauses]
    for clause, left in places:
        if not left:
            return [(clause, 0)]
    for clause, left in places if most > 1 else ():
        if left.bit_count() == 1:
            others = [other for other in clauses if not other.mask & left]
            if rest := _too_few(excludes, others, live & ~excludes[lowest(left)], most - 1):
                return [(clause, left), *rest]
    return []


def _runs_out(excludes: Sequence[int], masks: Sequence[int], live: int) -> bool:
    """Whether taking each house's last place ever leaves a house none. If not, `_too_few` has nothing to find."""
    while True:
        waiting = []
        for mask in masks:
            if not (left := mask & live):
                return True
            if left.bit_count() == 1:
                live &= ~excludes[left.bit_length() - 1] | left
            else:
                waiting.append(mask)
        if len(waiting) == len(masks):
            return False
        masks = waiting


def _promising(state: State, houses: Sequence[HasDigit], targets: int) -> list[int]:
    """The targets that may leave these houses too few places."""
    excludes, live = state.view(Conflicts).excludes, state.open
    state.tick()
    masks = [clause.mask for clause in houses]
    return [
        target
        for target in bits(targets & _leaving_one(excludes, houses, live))
        if _runs_out(excludes, [mask for mask in masks if not mask >> target & 1], live & ~excludes[target])
    ]


def _leaving_one(excludes: Sequence[int], clauses: Sequence[HasDigit], live: int) -> int:
    """The candidates that rule out all but one of some clause's."""
    found = 0
    for clause in clauses:
        every, all_but_one = live, 0
        for member in bits(clause.mask & live):
            every, all_but_one = every & excludes[member], every | all_but_one & excludes[member]
        found |= all_but_one
    return found


def _in_several(state: State, target: int, houses: Sequence[HasDigit], count: int) -> Deduction | None:
    conflicts, links = state.view(Conflicts), _Links()
    others = [clause for clause in houses if not clause.mask >> target & 1]
    found = _too_few(conflicts.excludes, others, state.open & ~conflicts.excludes[target], count)
    # A house that the target empties by itself is for `_in_one`.
    if len(found) < count or not found[-1][0].mask & state.open & ~conflicts.excludes[target]:
        return None
    clauses, homes = [clause for clause, _ in found], [lowest(home) for _, home in found[:-1]]
    fins = union(clause.mask & ~home for clause, home in found) & state.open
    for index, (clause, home) in enumerate(found):
        lost = clause.mask & state.open & ~home & ~union(conflicts.strikes[c] for c in (target, *homes[:index]))
        for candidate in (target, *homes[:index]):
            conflicts.add_links(links, candidate, lost & conflicts.excludes[candidate])
            lost &= ~conflicts.excludes[candidate]
    if not _is_short(count, links):
        return None
    fins &= conflicts.strikes[target]
    alone = any(candidate == target for candidate, _ in links) or clauses[0].digit != clauses[1].digit
    removed = 1 << target | (0 if alone else state.board.struck_by_all(fins) & state.open & _digit(state, clauses))
    cites: list[Citation] = [*clauses, *dict.fromkeys(clue for _, clue in links)]
    difficulty = round(ONE_HOUSE + _PER_HOUSE * (count - 1), 1)
    say = partial(_say_several, clauses, homes, links)
    return Deduction(difficulty, say, cites, removed, idea=partial(_several_idea, clauses))


def _digit(state: State, clauses: Sequence[HasDigit]) -> int:
    """The candidates for the digit of these houses, outside them."""
    return state.board.digit_masks[clauses[0].digit] & ~union(clause.mask for clause in clauses)


@technique("digit-homes", ONE_HOUSE, "Where can it go?", applies=lambda model: bool(model.rules))
def digit_homes(state: State) -> Iterator[Deduction | float]:
    """Each place for a digit in a house rules out the same candidate: it sees it, or makes a clue need a digit that
    does. Or the places that do not rule it out are too few to serve two to four houses, as in a finned fish, or two or
    three digits of one house.

    Each house has the digit in one of its places, and each clue is met in a way that those digits leave.
    """
    clauses = dict(reversed(state.view(open_clauses)))
    steps = filter(None, (_in_one(state, members, clause) for members, clause in reversed(clauses.items())))
    yield from sorted(steps, key=lambda step: (len(step.cites) + 1) / step.removed.bit_count())
    by_digit: dict[int, list[HasDigit]] = {}
    by_house: dict[Distinct, list[HasDigit]] = {}
    for _, clause in state.view(open_clauses):
        if isinstance(clause, HasDigit):
            by_digit.setdefault(clause.digit, []).append(clause)
            by_house.setdefault(clause.house, []).append(clause)
    families = [(some, state.board.digit_masks[digit]) for digit, some in by_digit.items()]
    families += [(some, state.open) for some in by_house.values()]
    tries = [(some, _promising(state, some, targets)) for some, targets in families]
    for count in range(2, _MOST_HOUSES + 1):
        yield round(ONE_HOUSE + _PER_HOUSE * (count - 1), 1)
        for some, targets in tries if count < _MOST_HOUSES else tries[: len(by_digit)]:
            state.tick()
            yield from filter(None, (_in_several(state, target, some, count) for target in targets))
