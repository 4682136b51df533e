"""The settings of a puzzle's answer unknowns that go with a finished grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from .bits import bits, mask_of
from .facts import Relation
from .model import Model


def settings(model: Model, digits: Sequence[int]) -> Iterator[dict[str, int]]:
    """Each setting that the relations leave. With every digit known they leave few, for the definitions to judge."""
    support, masks = cache(partial(_support, model)), model.masks
    failures = Counter[int]()

    def narrowed(live: int, changed: int) -> int:
        while changed:
            before = live
            for relation in model.relations:
                if relation.scope & changed:
                    kept = support(relation, live & relation.scope)
                    if not kept:
                        failures.update(relation.variables)
                        return 0
                    live &= kept | ~relation.scope
            changed = before ^ live
        return live

    cells = mask_of(model.candidate(cell, digit) for cell, digit in enumerate(digits))
    waiting = [(cells | model.everything & ~model.cell_candidates, -1)]
    while waiting:
        if live := narrowed(*waiting.pop()):
            undecided = [variable for variable in model.answers if (live & masks[variable]).bit_count() > 1]
            if undecided:
                mask = masks[max(undecided, key=failures.__getitem__)]
                waiting += [(live & ~mask | 1 << candidate, mask) for candidate in bits(live & mask)]
            else:
                yield model.answer_in(live)


def _support(model: Model, relation: Relation, live: int) -> int:
    @cache
    def onward(state: Any, unread: int) -> int:
        """The candidates of the fillings from here, or -1 if there is none."""
        variable = relation.ask(state)
        if variable is None:
            return unread
        used = 0
        for candidate in bits(unread & model.masks[variable]):
            after = relation.tell(state, model.value_of[candidate])
            if after is not None and (rest := onward(after, unread & ~model.masks[variable])) >= 0:
                used |= 1 << candidate | rest
        return used or -1

    return max(onward(relation.start, live), 0)
