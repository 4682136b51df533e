"""The search, held against plain enumeration."""

from itertools import permutations, product
from random import Random

import pytest

from deduce.core.bits import bits, mask_of
from deduce.core.puzzle import from_table
from deduce.search import solver
from deduce.search.network import Network
from deduce.search.solutions import Solutions, digits_of


def all_grids():
    grids = [()]
    for _ in range(4):
        grids = [(*g, *row) for g in grids for row in permutations(range(1, 5)) if all(map(int.__ne__, g, row * 3))]
    return grids


@pytest.mark.parametrize("hard", [0, 10**6])
@pytest.mark.parametrize(
    "rules",
    [
        [],
        [{"type": "killer-cage", "cells": "r1c1 r1c2 r2c1", "sum": 7}, {"type": "diagonal", "direction": "down-right"}],
        [{"type": "killer-cage", "cells": cells, "sum": "A"} for cells in ("r1c1 r2c1", "r2c2 r2c3 r3c3")],
        [
            {"type": "whispers", "cells": "r1c1 r2c2 r2c3", "difference": 2},
            {"type": "sandwich", "line": "r4", "sum": 0},
        ],
    ],
)
def test_each_solution_comes_once(monkeypatch, rules, hard):
    monkeypatch.setattr(solver, "_HARD", hard)
    puzzle = from_table({"size": 4, "rule": rules})
    found = [tuple(digits_of(puzzle.model(), each)) for each in Solutions(puzzle, lambda: None).each()]
    assert found and sorted(found) == [grid for grid in all_grids() if puzzle.accepts(grid)]


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "killer-cage", "cells": "r1c1 r1c2 r2c2 r3c2", "sum": 12},
        {"type": "arrow", "bulb": "r1c1", "cells": "r2c2 r3c3 r3c4"},
        {"type": "renban", "cells": "r1c1 r2c2 r3c3 r3c4"},
        {"type": "between-line", "cells": "r1c1 r2c2 r3c3 r3c4"},
    ],
)
def test_a_table_keeps_what_some_filling_uses_and_its_reasons_suffice(rule):
    model, random = from_table({"size": 6, "rule": [rule]}).model(), Random(0)
    for each in Network(model, model.facts, {}, lambda: None).filters:
        for _ in range(40):
            live = mask_of(candidate for candidate in bits(each.scope) if random.random() < 0.6)
            choices = [bits(live & model.masks[variable]) for variable in each.relation.variables]
            ways = [way for way in map(mask_of, product(*choices)) if each.support(way)]
            assert set(bits(each.support(live))) == {candidate for way in ways for candidate in bits(way)}
            if ways and (gone := each.lost(live)):
                reason = each.reason(live, gone, 0)
                assert not reason & live and not each.support(each.scope & ~reason) & gone
