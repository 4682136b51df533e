"""Wings, chains and almost locked sets: each step's words, rating and certificate."""

import pytest
from positions import JIGSAW, TORUS_KINGS, Position, assert_step, clue

from deduce.plugin import bits
from deduce_rules.techniques.chains.links import weak_links

CLASSIC = [
    ("skyscraper", 4.0, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c1 r5c6",
     "Row 1 has its 5 in r1c1 or r1c5, and row 5 in r5c1 or r5c6. They cannot both be in column 1, so r1c5 or r5c6"
     " is 5: r2c6, r3c6, r4c5, r6c5 ≠ 5. Eureka: (5)r1c5 = (5)r1c1 - (5)r5c1 = (5)r5c6."),
    ("two-string-kite", 4.1, {}, "5 in row 1 at r1c2 r1c7, 5 in column 1 at r2c1 r7c1",
     "Row 1 has its 5 in r1c2 or r1c7, and column 1 in r2c1 or r7c1. They cannot both be in box 1, so r1c7 or r7c1"
     " is 5: r7c7 ≠ 5. Eureka: (5)r1c7 = (5)r1c2 - (5)r2c1 = (5)r7c1."),
    ("turbot-fish", 4.2, {}, "5 in box 1 at r1c3 r3c1, 5 in row 7 at r7c1 r7c7",
     "Box 1 has its 5 in r1c3 or r3c1, and row 7 in r7c1 or r7c7. They cannot both be in column 1, so r1c3 or r7c7"
     " is 5: r1c7 ≠ 5. Eureka: (5)r1c3 = (5)r3c1 - (5)r7c1 = (5)r7c7."),
    ("empty-rectangle", 4.3, {}, "5 in box 1 at r1c2 r1c3 r2c1 r3c1, 5 in row 7 at r7c1 r7c7",
     "Row 7 has its 5 in r7c1 or r7c7, and box 1 in r1c2, r1c3, r2c1 or r3c1. They cannot both be in column 1, so "
     "r1c2, r1c3 or r7c7 is 5: r1c7 ≠ 5. Eureka: (5)r7c7 = (5)r7c1 - (5)r23c1 = (5)r1c23."),
    ("grouped-turbot-fish", 4.3, {}, "5 in row 1 at r1c2 r1c3 r1c7, 5 in column 1 at r2c1 r3c1 r7c1",
     "Row 1 has its 5 in r1c2, r1c3 or r1c7, and column 1 in r2c1, r3c1 or r7c1. They cannot both be in box 1, so "
     "r1c7 or r7c1 is 5: r7c7 ≠ 5. Eureka: (5)r1c7 = (5)r1c23 - (5)r23c1 = (5)r7c1."),
    ("x-chain", 5.4, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c5 r5c9, 5 in row 9 at r9c9 r9c2",
     "If r1c1 ≠ 5, then row 1 has its 5 in r1c5, so row 5 has its 5 in r5c9, so row 9 has its 5 in r9c2. So r1c1 "
     "or r9c2 is 5: r2c2, r3c2, r7c1, r8c1 ≠ 5. Eureka: (5)r1c1 = (5)r1c5 - (5)r5c5 = (5)r5c9 - (5)r9c9 = (5)r9c2."),
    ("x-chain/x-cycle", 5.4, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c5 r5c9, 5 in row 9 at r9c9 r9c1",
     "If r1c1 ≠ 5, then row 1 has its 5 in r1c5, so row 5 has its 5 in r5c9, so row 9 has its 5 in r9c1, so r1c1 ≠"
     " 5: a loop. If r1c1 = 5, it runs backwards. Either way r2c1, r2c5, r2c9, r3c1, r3c5, r3c9, r4c1, r4c5, r4c9,"
     " r6c1, r6c5, r6c9, r7c1, r7c5, r7c9, r8c1, r8c5, r8c9 ≠ 5. Eureka: (5)r1c1 = (5)r1c5 - (5)r5c5 = (5)r5c9 - "
     "(5)r9c9 = (5)r9c1 - loop."),
    ("grouped-x-chain", 5.7, {}, "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c5 r5c9, 5 in row 9 at r9c9 r9c2 r9c3",
     "If r1c1 ≠ 5, then row 1 has its 5 in r1c5, so row 5 has its 5 in r5c9, so row 9 has its 5 in r9c2 or r9c3. "
     "So r1c1, r9c2 or r9c3 is 5: r7c1, r8c1 ≠ 5. Eureka: (5)r1c1 = (5)r1c5 - (5)r5c5 = (5)r5c9 - (5)r9c9 = "
     "(5)r9c23."),
    ("xy-wing", 4.2, {}, "r1c1 12, r1c5 13, r5c1 23",
     "r1c1 is 1 or 2. If it is 1, then r1c5 = 3; if 2, then r5c1 = 3. Either way r5c5 ≠ 3. Eureka: (3=1)r1c5 - "
     "(1=2)r1c1 - (2=3)r5c1."),
    ("xyz-wing", 4.4, {}, "r1c1 123, r1c5 13, r2c2 23",
     "r1c1 is {1,2,3}, with wings r1c5 {1,3} and r2c2 {2,3}. Whichever digit it takes, r1c1, r1c5 or r2c2 is 3: "
     "r1c2, r1c3 ≠ 3. Eureka: (3=2)r1c15 - (2=3)r2c2."),
    ("w-wing", 6.5, {}, "r1c1 12, r5c5 12, 1 in row 9 at r9c1 r9c5",
     "r1c1 and r5c5 are both {1,2}. In row 9, 1 is in r9c1, which sees r1c1, or in r9c5, which sees r5c5. So r1c1 "
     "or r5c5 is 2: r1c5, r5c1 ≠ 2. Eureka: (2=1)r1c1 - (1)r9c1 = (1)r9c5 - (1=2)r5c5."),
    ("remote-pair", 4.0, {}, "r1c1 12, r1c5 12, r5c5 12, r5c9 12",
     "r1c1, r1c5, r5c5 and r5c9 are all {1,2}, and each sees the next, so they alternate. r1c1 and r5c9 hold one "
     "digit each: r1c9, r5c1 ≠ 1,2. Eureka: (1=2)r1c1 - (2=1)r1c5 - (1=2)r5c5 - (2=1)r5c9."),
    ("xy-chain", 6.8, {}, "r1c1 12, r1c5 23, r5c5 34, r5c9 14",
     "If r1c1 ≠ 1, then r1c1 = 2, so r1c5 = 3, so r5c5 = 4, so r5c9 = 1. So r1c1 or r5c9 is 1: r1c9, r5c1 ≠ 1. "
     "Eureka: (1=2)r1c1 - (2=3)r1c5 - (3=4)r5c5 - (4=1)r5c9."),
    ("xy-chain/xy-cycle", 6.8, {}, "r1c1 12, r1c5 23, r5c5 34, r5c1 14",
     "If r1c1 ≠ 1, then r1c1 = 2, so r1c5 = 3, so r5c5 = 4, so r5c1 = 1, so r1c1 ≠ 1: a loop. If r1c1 = 1, it runs"
     " backwards. Either way r1c2, r1c3, r1c4, r1c6, r1c7, r1c8, r1c9 ≠ 2; r2c1, r3c1, r4c1, r6c1, r7c1, r8c1, "
     "r9c1 ≠ 1; r2c5, r3c5, r4c5, r6c5, r7c5, r8c5, r9c5 ≠ 3; r5c2, r5c3, r5c4, r5c6, r5c7, r5c8, r5c9 ≠ 4. "
     "Eureka: (1=2)r1c1 - (2=3)r1c5 - (3=4)r5c5 - (4=1)r5c1 - loop."),
    ("aic/continuous-loop", 7.1, {}, "r1c1 12, 2 in row 5 at r5c1 r5c5, 1 in column 5 at r5c5 r1c5",
     "If r1c1 ≠ 1, then r1c1 = 2, so row 5 has its 2 in r5c5, so column 5 has its 1 in r1c5, so r1c1 ≠ 1: a loop. "
     "If r1c1 = 1, it runs backwards. Either way r1c2, r1c3, r1c4, r1c6, r1c7, r1c8, r1c9 ≠ 1; r2c1, r3c1, r4c1, "
     "r6c1, r7c1, r8c1, r9c1 ≠ 2; r5c5 ≠ 3-9. Eureka: (1=2)r1c1 - (2)r5c1 = (2)r5c5 - (1)r5c5 = (1)r1c5 - loop."),
    ("aic", 7.1, {}, "r1c1 12, 2 in row 5 at r5c1 r5c5, 1 in row 5 at r5c5 r5c9",
     "If r1c1 ≠ 1, then r1c1 = 2, so row 5 has its 2 in r5c5, so row 5 has its 1 in r5c9. So r1c1 or r5c9 is 1: "
     "r1c9 ≠ 1. Eureka: (1=2)r1c1 - (2)r5c1 = (2)r5c5 - (1)r5c5 = (1)r5c9."),
    ("aic", 7.1, {}, "1 in row 1 at r1c1 r1c5, 2 in column 5 at r1c5 r5c5, 3 in row 5 at r5c5 r5c1",
     "If r1c1 ≠ 1, then row 1 has its 1 in r1c5, so column 5 has its 2 in r5c5, so row 5 has its 3 in r5c1. So "
     "r1c1 = 1 or r5c1 = 3: r1c1 ≠ 3, r5c1 ≠ 1. Eureka: (1)r1c1 = (1)r1c5 - (2)r1c5 = (2)r5c5 - (3)r5c5 = (3)r5c1."),
    ("grouped-aic", 7.4, {}, "r1c1 12, 2 in row 5 at r5c1 r5c5, 1 in box 5 at r5c5 r4c6 r6c6",
     "If r1c1 ≠ 1, then r1c1 = 2, so row 5 has its 2 in r5c5, so box 5 has its 1 in r4c6 or r6c6. So r1c1, r4c6 or"
     " r6c6 is 1: r1c6 ≠ 1. Eureka: (1=2)r1c1 - (2)r5c1 = (2)r5c5 - (1)r5c5 = (1)r46c6."),
    ("als-xz", 5.5, {}, "r1c1 12, r1c2 234, r1c3 34, r5c1 13",
     "r1c1, r1c2 and r1c3 in row 1 have {1,2,3,4}, and r5c1 has {1,3}: each set lacks just one of its digits. They"
     " cannot both hold 1, since r1c1 sees r5c1. So one of them holds 3, in r1c2, r1c3 or r5c1: r2c1, r3c1 ≠ 3. "
     "Eureka: (3=1)r1c123 - (1=3)r5c1."),
    ("als-xz", 7.5, {}, "r1c1 123, r1c5 23, r5c1 14, r5c9 34",
     "r1c1 and r1c5 in row 1 have {1,2,3}, and r5c1 and r5c9 in row 5 have {1,3,4}: each set lacks just one of its"
     " digits. They cannot both hold 1, since r1c1 sees r5c1. So one of them holds 3, in r1c1, r1c5 or r5c9: r1c9 "
     "≠ 3. Eureka: (3=1)r1c15 - (1=3)r5c19."),
    ("als-chain", 8.0, {}, "r1c1 123, r1c2 23, 1 in row 5 at r5c1 r5c5, r9c5 12",
     "If r9c5 ≠ 2, then r9c5 = 1, so row 5 has its 1 in r5c1, so r1c1, r1c2 are {2,3}. So r1c1, r1c2 or r9c5 is 2:"
     " r1c5 ≠ 2. Eureka: (2=1)r9c5 - (1)r5c5 = (1)r5c1 - (1=2)r1c12."),
    ("als-xy-wing", 7.9, {}, "r1c1 12, r1c5 134, r2c5 34, r5c1 25, r5c2 35",
     "If r5c2 ≠ 3, then r5c2 = 5, so r1c1, r5c1 are {1,2} with 1 in r1c1, so r1c5, r2c5 are {3,4}. So r1c5, r2c5 "
     "or r5c2 is 3: r5c5 ≠ 3. Eureka: (3=5)r5c2 - (5=1)r15c1 - (1=3)r12c5."),
    ("als-xz", 5.5, {}, "r1c1 123, r1c2 124, r1c5 34, r2c3 12",
     "r1c1, r1c2 and r2c3 in box 1 have {1,2,3,4}, and r1c5 has {3,4}: each set lacks just one of its digits. They"
     " cannot both hold 3, nor both 4. So each lacks one of those two, and holds all its other digits: r1c3 ≠ "
     "1,2,3,4; r1c4, r1c6, r1c7, r1c8, r1c9 ≠ 3,4; r2c1, r2c2, r3c1, r3c2, r3c3 ≠ 1,2. Eureka: (4=3)r1c1,r1c2,r2c3"
     " - (3=4)r1c5 - loop."),
]  # fmt: skip

VARIANT = [
    ("two-string-kite", 4.1, JIGSAW, "5 in row 1 at r1c4 r1c7, 5 in column 1 at r3c1 r7c1",
     "Row 1 has its 5 in r1c4 or r1c7, and column 1 in r3c1 or r7c1. They cannot both be in region A, so r1c7 or "
     "r7c1 is 5: r7c7 ≠ 5. Eureka: (5)r1c7 = (5)r1c4 - (5)r3c1 = (5)r7c1."),
    ("xy-wing", 4.2, JIGSAW, "r1c4 12, r3c1 13, r5c4 23",
     "r1c4 is 1 or 2. If it is 1, then r3c1 = 3; if 2, then r5c4 = 3. Either way r3c4, r5c1 ≠ 3. Eureka: (3=1)r3c1"
     " - (1=2)r1c4 - (2=3)r5c4."),
    ("xy-wing", 4.2, TORUS_KINGS, "r1c1 12, r9c9 13, r1c5 23",
     "r1c1 is 1 or 2. If it is 1, then r9c9 = 3 (by the anti-king rule); if 2, then r1c5 = 3. Either way r1c8, "
     "r1c9, r9c4, r9c5, r9c6 ≠ 3 (by the anti-king rule). Eureka: (3=2)r1c5 - (2=1)r1c1 - (1=3)r9c9."),
    ("skyscraper", 4.0, TORUS_KINGS, "5 in row 1 at r1c1 r1c5, 5 in row 9 at r9c9 r9c4",
     "Row 1 has its 5 in r1c1 or r1c5, and row 9 in r9c4 or r9c9. r1c5 sees r9c4 (by the anti-king rule), so r1c1 "
     "or r9c9 is 5: r2c9, r8c1 ≠ 5 (by the anti-king rule). Eureka: (5)r1c1 = (5)r1c5 - (5)r9c4 = (5)r9c9."),
    ("xy-wing", 4.2, clue("kropki", white=["r1c1 r1c2"]), "r1c1 14, r1c2 25, r5c1 24",
     "r1c1 is 1 or 4. If it is 1, then r1c2 = 2 (by the white dot); if 4, then r5c1 = 2. Either way r2c1, r3c1, "
     "r4c2, r5c2, r6c2 ≠ 2. Eureka: (2=5)r1c2 - (1=4)r1c1 - (4=2)r5c1."),
    ("common-exclusion", 4.1, clue("kropki", white=["r1c2 r2c2", "r2c1 r2c2"]), "5 in box 1 at r1c2 r2c1",
     "In box 1, 5 is in r1c2 or r2c1, so its white dot leaves r2c2 only {4,6}. So r2c2 is {4,6}."),
    ("common-exclusion", 4.3, clue("whispers", cells="r1c3 r2c3 r1c4"), "8 in row 1 at r1c3 r1c4",
     "In row 1, 8 is in r1c3 or r1c4. Either way r1c3, r1c4 are {5-9}; r2c3 is {1,2,3,5}; r1c3 is high (by the "
     "German whisper)."),
    ("common-exclusion", 3.9, clue("thermometer", cells="r1c3 r2c3 r1c4"), "5 in row 1 at r1c3 r1c4",
     "In row 1, 5 is in r1c3 or r1c4. Either way r1c3 ≠ 4,6,7, r1c4 ≠ 3,4,6, r2c3 ≠ 5 (by the thermometer)."),
    ("clue-chain", 4.8, clue("whispers", cells="r1c1 r2c1"), "9 in row 1 at r1c1 r1c9, 8 in row 2 at r2c1 r2c9",
     "If r1c9 ≠ 9, then row 1 has its 9 in r1c1, so r2c1 ≠ 8 (by the German whisper) and row 2 has its 8 in r2c9. "
     "So r1c9 = 9 or r2c9 = 8: r1c9 ≠ 8, r2c9 ≠ 9. Eureka: (9)r1c9 = (9)r1c1 - (8)r2c1 = (8)r2c9."),
    ("clue-chain", 4.8, clue("kropki", white=["r1c1 r9c1"]) | {"topology": "torus"},
     "5 in row 1 at r1c1 r1c5, 8 in row 9 at r9c1 r9c5",
     "If r1c5 ≠ 5, then row 1 has its 5 in r1c1, so r9c1 ≠ 8 (by the white dot) and row 9 has its 8 in r9c5. So "
     "r1c5 = 5 or r9c5 = 8: r1c5 ≠ 8, r9c5 ≠ 5. Eureka: (5)r1c5 = (5)r1c1 - (8)r9c1 = (8)r9c5."),
    ("clue-chain", 4.8, clue("killer-cage", cells="r3c3 r3c4", sum=17), "9 in row 7 at r7c3 r7c7",
     "If r7c7 ≠ 9, then row 7 has its 9 in r7c3, so the 17 cage must have its 9 in r3c4. So r3c4 or r7c7 is 9: "
     "r3c7 ≠ 9. Eureka: (9)r7c7 = (9)r7c3 - (9)r3c3 = (9)r3c4."),
    ("aic", 7.1, clue("whispers", cells="r5c5 r6c5") | JIGSAW,
     "r1c1 12, 2 in row 5 at r5c1 r5c5, 1 in row 6 at r6c5 r6c9",
     "If r1c1 ≠ 1, then r1c1 = 2, so row 5 has its 2 in r5c5, so r6c5 ≠ 1 (by the German whisper) and row 6 has "
     "its 1 in r6c9. So r1c1 or r6c9 is 1: r1c9 ≠ 1. Eureka: (1=2)r1c1 - (2)r5c1 = (2)r5c5 - (1)r6c5 = (1)r6c9."),
]  # fmt: skip


@pytest.mark.parametrize("case", CLASSIC, ids=lambda case: case[0])
def test_a_chain_is_found_worded_and_proved_with_nothing_to_spare(case):
    assert assert_step(*case) == 0


@pytest.mark.parametrize("case", VARIANT, ids=lambda case: case[0])
def test_a_chain_follows_regions_the_torus_dots_and_lines(case):
    assert_step(*case)


def test_a_chain_through_a_derived_sum_first_says_where_the_sum_comes_from():
    cage = clue("killer-cage", cells="r1c1 r1c2 r2c1 r2c2 r2c3 r3c1 r3c2", sum=36)
    position = Position("5 in row 1 at r1c3 r1c9, 2 in row 3 at r3c3 r3c9", **cage)
    list(position.steps("rule-of-45"))
    step = position.first("clue-chain")
    derivation, chain = step.text.split(" If ")
    assert "r1c3 + r3c3 = 9" in derivation
    assert chain.startswith("r1c9 ≠ 5, then row 1 has its 5 in r1c3, so r3c3 ≠ 2 (by the sum r1c3 + r3c3 = 9) and")
    assert step.removed == [("r1c9", 2), ("r3c9", 5)]
    assert position.spare_citations(step) == 0


def test_a_cell_is_kept_apart_from_all_that_its_twin_sees():
    position = Position("5 in row 1 at r1c3 r1c9", **clue("palindrome", cells="r1c3 r2c4 r3c5 r4c6 r5c7"))
    step = position.first("common-exclusion")
    assert step.text == (
        "In row 1, 5 is in r1c3 or r1c9. Either way r2c7, r3c7, r4c9, r5c9, r6c9 ≠ 5 (by r1c3 = r5c7 on the "
        "palindrome)."
    )
    assert position.spare_citations(step) == 0


def test_two_cells_differ_if_their_twins_see_each_other():
    lines = [{"type": "palindrome", "cells": cells} for cells in ("r1c3 r2c4 r3c5", "r3c7 r4c8 r5c9")]
    position = Position("5 in row 1 at r1c3 r1c9", rule=lines)
    step = position.first("common-exclusion")
    assert ("r5c9", 5) in step.removed
    assert "r1c3 = r3c5" in step.text and "r3c7 = r5c9" in step.text


def test_weak_links_are_mutual_where_a_clue_does_not_read_every_cell():
    position = Position("r1c1 234", **clue("x-sum", line="r1", sum=10))
    weak = position.state.view(weak_links)
    for one in bits(position.state.open & position.state.model.relations[0].scope):
        assert all(weak.struck(1 << other) >> one & 1 for other in bits(weak.struck(1 << one)))


def test_a_large_group_is_left_to_the_grouped_x_chain():
    position = Position("5 in row 3 at r3c1 r3c4 r3c5 r3c6 r3c7, 5 in row 1 at r1c2 r1c5", **JIGSAW)
    assert not list(position.steps("grouped-turbot-fish"))
    step = position.first("grouped-x-chain")
    assert (step.difficulty, step.removed) == (5.7, [(f"r2c{column}", 5) for column in range(1, 7)])


def test_colouring_traps_a_cell_that_sees_both_colours():
    marks = "5 in row 1 at r1c2 r1c7, 5 in box 1 at r1c2 r2c1, 5 in column 1 at r2c1 r7c1"
    assert Position(marks).first("simple-colouring").text == (
        "5 has two places in each of column 1, box 1 and row 1. Colour them by turns: blue r1c2 and r7c1; green r1c7 "
        "and r2c1. One colour holds the 5s. r7c7 sees blue r7c1 and green r1c7: r7c7 ≠ 5."
    )


def test_a_colour_that_sees_itself_is_the_wrong_one():
    marks = "5 in row 1 at r1c2 r1c7, 5 in column 7 at r1c7 r7c7, 5 in row 7 at r7c7 r7c1, 5 in column 1 at r2c1 r7c1"
    endings = [step.text.rpartition(". ")[2] for step in Position(marks).steps("simple-colouring")]
    assert "Blue r1c2 and r2c1 see each other, so it is green: r1c2, r2c1, r7c7 ≠ 5." in endings


def test_the_shortest_chain_comes_first():
    marks = "r1c1 12, r1c5 23, r5c5 34, r5c9 45, r9c9 15, r7c2 67, r7c4 78, r2c4 68"
    steps = list(Position(marks).steps("xy-chain"))
    assert [(step.removed, step.difficulty) for step in steps] == [
        ([("r2c2", 6)], 6.7),
        ([("r1c9", 1), ("r9c1", 1)], 6.9),
    ]


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("skyscraper", "5 in row 1 at r1c1 r1c5, 5 in row 5 at r5c2 r5c6"),
        ("xy-wing", "r1c1 12, r1c5 13, r5c1 24"),
        ("w-wing", "r1c1 12, r5c5 12, 1 in row 9 at r9c1 r9c5 r9c9"),
        ("remote-pair", "r1c1 12, r1c5 12, r5c5 12, r9c9 12"),
        ("als-xz", "r1c1 123, r1c5 234, r5c1 14"),
    ],
)
def test_a_near_miss_gives_no_step(name, marks):
    assert not list(Position(marks).steps(name))
