"""One argument on many clues is one passage, with its reason given once."""

from functools import cache

import deduce
from deduce.core.puzzle import from_table
from deduce.render.saved import to_json
from deduce.walkthrough import Walkthrough

ARROWS = ["r1c1 r1c2 r1c3", "r2c4 r2c5 r2c6", "r4c1 r4c2 r4c3", "r5c4 r5c5 r5c6"]


@cache
def arrows(count):
    rules = [{"type": "arrow", "bulb": cells[:4], "cells": cells[5:]} for cells in ARROWS[:count]]
    return deduce.explain(from_table({"size": 6, "rule": rules}), time_limit=None, max_difficulty=2.3)


def test_the_bounds_of_like_arrows_are_one_passage_that_is_still_a_proof():
    walkthrough = Walkthrough(arrows(4))
    (passage,) = walkthrough.passages
    assert len(passage.moves) == 4 and passage.text.count("at least 3") == 1 and not passage.inferences
    assert passage.lines[1] == (
        "Likewise for the arrows at r2c4, r4c1 and r5c4: "
        "r2c4, r4c1, r5c4 ≠ 1,2; r2c5, r2c6, r4c2, r4c3, r5c5, r5c6 ≠ 6."
    )
    assert deduce.verify(to_json(walkthrough.proof()))


def test_two_clues_and_the_full_solve_are_told_clue_by_clue():
    assert "Likewise" not in arrows(2).render() + arrows(4).render(full=True)


def test_cages_with_other_totals_each_keep_their_reason():
    cages = [
        {"type": "killer-cage", "cells": cells[:9], "sum": total}
        for cells, total in zip(ARROWS, (3, 4, 10, 11), strict=True)
    ]
    text = deduce.explain(from_table({"size": 6, "rule": cages}), time_limit=None, max_difficulty=2.3).render()
    assert "{1,2}" in text and "{5,6}" in text and "Likewise" not in text
