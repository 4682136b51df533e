"""The shortest chains that pass through clues, which are far easier to see than long ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Clause,
    Deduction,
    Needs,
    Relation,
    State,
    Words,
    bits,
    has_clues,
    technique,
)

from .alternating import grouped_graph
from .chain import at_a_glance, shaped
from .chain_words import bearing_on
from .links import open_clauses, splits, weak_links
from .option_words import Option, say_options
from .search import Graph, Shape, any_shape

#: The most candidates in a clause that can be taken in at a glance.
_NARROW = 4


def _say_every_case(clause: Clause, options: Sequence[Option], w: Words) -> str:
    return say_options(w, clause, [(members, bearing_on(w, clues, members)) for members, clues in options])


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
            # With no clue on the way, it is plain pointing: a house's, or a clue's.
            if clues:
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
