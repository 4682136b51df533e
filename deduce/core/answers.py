"""The settings of a puzzle's answer unknowns that go with a finished grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from .bits import bits, mask_of
from .facts import Relation
from .model import Model

#: From a node, by some candidates, to a node.
_Edge = tuple[int, int, int]


def settings(model: Model, digits: Sequence[int]) -> Iterator[dict[str, int]]:
    """Each setting that the relations leave. With every digit known they leave few, for the definitions to judge."""
    first = mask_of(map(model.candidate, model.grid.cells, digits)) | model.everything & ~model.cell_candidates
    diagrams = {relation: _diagram(model, relation, first) for relation in model.relations}
    masks, failures = model.masks, Counter[int]()

    def narrowed(live: int, changed: int) -> int:
        while changed:
            before = live
            for relation, edges in diagrams.items():
                if relation.scope & changed:
                    kept = _support(edges, live)
                    if not kept:
                        failures.update(relation.variables)
                        return 0
                    live &= kept | ~relation.scope
            changed = before ^ live
        return live

    waiting = [(first, -1)]
    while waiting:
        if live := narrowed(*waiting.pop()):
            undecided = [variable for variable in model.answers if (live & masks[variable]).bit_count() > 1]
            if undecided:
                mask = masks[max(undecided, key=failures.__getitem__)]
                waiting += [(live & ~mask | 1 << candidate, mask) for candidate in bits(live & mask)]
            else:
                yield model.answer_in(live)


def _diagram(model: Model, relation: Relation, live: int) -> list[_Edge]:
    """The relation's fillings, as paths from the last node to node 0. Each edge follows those that it leads to."""
    edges: list[_Edge] = []

    @cache
    def node(state: Any, unread: int) -> int | None:
        variable = relation.ask(state)
        if variable is None:
            onward = [(unread, 0)] * bool(unread)
        else:
            rest = unread & ~model.masks[variable]
            told = ((c, relation.tell(state, model.value_of[c])) for c in bits(unread ^ rest))
            onward = [(1 << c, to) for c, after in told if after is not None and (to := node(after, rest)) is not None]
        number = len(edges) + 1
        edges.extend((number, mask, to) for mask, to in onward)
        return number if onward else 0 if variable is None else None

    return [] if node(relation.start, live & relation.scope) is None else edges


def _support(edges: Sequence[_Edge], live: int) -> int:
    onward = {0: 0}
    for node, mask, after in edges:
        if mask & live and after in onward:
            onward[node] = onward.get(node, 0) | mask | onward[after]
    return onward.get(edges[-1][0], 0) & live if edges else 0
