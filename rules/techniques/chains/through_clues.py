"""The shortest chains that pass through clues, which are far easier to see than long ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Clause,
    Deduction,
    HasDigit,
    Needs,
    Relation,
    State,
    Words,
    bits,
    capital,
    has_clues,
    listed,
    technique,
    union,
)

from .alternating import grouped_graph
from .chain import at_a_glance, shaped
from .chain_words import bearing_on, by, called, introduction, rules_of_sight
from .links import open_clauses, splits, weak_links
from .search import Graph, Shape, any_shape
from .twins import equates

#: The most candidates in a clause that can be taken in at a glance.
_NARROW = 4

#: Some of a clause's candidates, and the clues by which each of them rules out what the step removes.
_Case = tuple[int, Sequence[Relation]]


def _leaves(w: Words, members: int, clues: Sequence[Relation]) -> str:
    """What one clue leaves of a step's few targets in these cases; nothing if that is not so simple."""
    model, targets = w.model, w.model.variables_in(w.removed)
    if len(clues) != 1 or len(targets) > 2 or (members | w.removed) & ~clues[0].scope or equates(w.board, clues[0]):
        return ""
    ways = w.ways(clues[0])
    left = union(ways.within(~w.board.strikes[member]).support for member in bits(members)) if ways else 0
    if not left or left & w.removed:
        return ""
    kept = (f"{w.name(target)} only {w.choice(target, model.values_in(left, target))}" for target in targets)
    return f"{called(w, clues[0])} leaves {listed(kept)}"


def choice(w: Words, clause: Clause) -> str:
    if isinstance(clause, HasDigit):
        return f"In {clause.house.name}, {clause.digit} is in {w.places(clause.mask)}"
    if isinstance(clause, Needs):
        return f"{capital(called(w, clause.relation))} needs {w.supposing(clause.mask & w.candidates)}"
    return capital(w.one_of(clause.mask & w.candidates))


def _say_every_case(clause: Clause, cases: Sequence[_Case], w: Words) -> str:
    cases = [(m, bearing_on(w, clues, w.removed & ~w.board.struck_by_all(m))) for m, clues in cases]
    opening = introduction(w, [clause, *(clue for _, clues in cases for clue in clues)]) + choice(w, clause)
    effects = [_leaves(w, members, clues) for members, clues in cases]
    if len(cases) == 1 and effects[0]:
        return f"{opening}. Whichever it is, {effects[0]}."
    if all(effects):
        told = (f"{w.one_of(members)}, {effect}" for (members, _), effect in zip(cases, effects, strict=True))
        return f"{opening}. If {'; if '.join(told)}. So {w.result()}."
    by_means: dict[str, int] = {}
    for members, clues in cases:
        names = [*(called(w, clue) for clue in clues), *rules_of_sight(w, members, w.removed)]
        means = listed(sorted(set(names)))
        by_means[means] = by_means.get(means, 0) | members
    if len(by_means) == 1:
        return f"{opening}. Whichever it is, {w.result()}{by(by_means)}."
    told = (f"{f'by {means}' if means else 'at once'} if {w.one_of(members)}" for means, members in by_means.items())
    return f"{opening}. Whichever it is, {w.result()}: {'; '.join(told)}."


@technique("common-exclusion", 3.9, applies=has_clues)
def common_exclusion(state: State) -> Iterator[Deduction]:
    """Every place for a digit in a house, or every digit for a cell, rules out the same candidate, by sight or
    through a clue.

    It is pointing with a clue's exclusions counted as lines of sight, and the shortest chain of all. Each clue
    after the first makes it harder, and so do many options that work in different ways.
    """
    weak, steps = state.view(weak_links), []
    for members, clause in sorted(state.view(open_clauses), key=lambda entry: entry[0].bit_count()):
        if removed := weak.struck(members):
            by_clues: dict[tuple[Relation, ...], int] = {}
            for member in bits(members):
                needed = tuple(weak.clues_between(1 << member, removed))
                by_clues[needed] = by_clues.get(needed, 0) | 1 << member
            clues = dict.fromkeys(clue for needed in by_clues for clue in needed)
            if clues or isinstance(clause, Needs):
                say = partial(_say_every_case, clause, [(cases, needed) for needed, cases in by_clues.items()])
                crowd = max(0, members.bit_count() - _NARROW) if len(by_clues) > 1 else 0
                load = 0.2 * min(3, max(0, len(clues) - 1)) + 0.1 * min(5, crowd)
                difficulty = round(common_exclusion.difficulty + load, 1)
                steps.append(Deduction(difficulty, say, (clause, *clues), removed))
    return iter(sorted(steps, key=lambda step: step.difficulty))


def _narrow_graph(state: State) -> Graph:
    weak = state.view(weak_links)
    return Graph(splits([entry for entry in state.view(open_clauses) if entry[0].bit_count() <= _NARROW], weak), weak)


@technique("clue-chain", 4.8, "Chain through a clue", applies=has_clues)
def clue_chain(state: State) -> Iterator[Deduction | float]:
    """A short chain that passes through a clue: the clue keeps two candidates apart, or needs one of a few.

    Two candidates that share no way of meeting a clue are weakly linked, like two that see each other.
    """
    levels: list[tuple[float, Callable[[State], Graph], int, Shape]] = [
        (4.8, _narrow_graph, 2, any_shape),
        (6.0, _narrow_graph, 3, any_shape),
        (6.4, grouped_graph, 2, partial(at_a_glance, state.board)),
        (6.8, grouped_graph, 2, any_shape),
    ]
    for difficulty, graph, length, shape in levels:
        yield difficulty
        for step in shaped(state.view(graph), length, difficulty, shape):
            if any(isinstance(citation, Relation | Needs) for citation in step.cites):
                yield step
