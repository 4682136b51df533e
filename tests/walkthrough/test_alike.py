"""One argument on many clues is one passage, with its reason given once."""

from functools import cache

import deduce
from deduce.core.puzzle import from_table
from deduce.render.saved import to_json
from deduce.testing.claims import false_in_trace
from deduce.walkthrough import Walkthrough, alike
from deduce.walkthrough.alike import alike_lines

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


def test_a_likewise_line_is_held_against_all_of_its_moves(monkeypatch):
    assert list(false_in_trace(arrows(4))) == []
    likewise = alike._likewise
    monkeypatch.setattr(alike, "_likewise", lambda *given: likewise(*given).replace("≠ 1,2", "≠ 1,2,3"))
    (fault,) = false_in_trace(arrows(4))
    assert fault.startswith("'r2c4, r4c1, r5c4 ≠ 1,2,3' is not true")


def test_the_full_solve_is_told_clue_by_clue():
    assert "Likewise for the arrow at r2c4" in arrows(2).render()
    assert "Likewise" not in arrows(4).render(full=True)


def test_cages_with_other_totals_each_keep_their_reason():
    cages = [
        {"type": "killer-cage", "cells": cells[:9], "sum": total}
        for cells, total in zip(ARROWS, (3, 4, 10, 11), strict=True)
    ]
    text = deduce.explain(from_table({"size": 6, "rule": cages}), time_limit=None, max_difficulty=2.3).render()
    assert "{1,2}" in text and "{5,6}" in text and "Likewise" not in text


def test_outside_clues_are_alike_only_if_their_numbers_are():
    def told(totals):
        clues = [
            {"type": "x-sum", "line": f"r{row}", "sum": total} for row, total in zip((1, 3, 5), totals, strict=True)
        ]
        return deduce.explain(from_table({"size": 6, "rule": clues}), time_limit=None, max_difficulty=2.3).render()

    assert "Likewise" in told([12, 12, 12]) and "Likewise" not in told([11, 12, 13])


def test_a_cell_is_not_said_to_keep_a_digit_that_the_shared_reason_rules_out():
    cages = [{"type": "killer-cage", "cells": cells, "sum": 7} for cells in ARROWS[:2]]
    solve = deduce.explain(from_table({"rule": cages}), time_limit=None, max_difficulty=2.3)
    board, (first, second, *_) = solve._end.board, solve._moves
    some = second.deduction._replace(removed=board.model.only(12, [3, 5, 6, 7, 8]))
    _, likewise = alike_lines(board, [first, second._replace(deduction=some)], None)
    assert likewise == "Likewise for the 7 cage at r2c4: r2c4 ≠ 3,5,6,7,8."
